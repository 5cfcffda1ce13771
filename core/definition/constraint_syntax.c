// Reading constraints on types and attributes, and the bounds of type variables.
#include "definition/constraint_tree.h"
#include "definition/reader.h"
#include "definition/schema.h"
#include "lattice/lattice.h"

#include <stdlib.h>
#include <string.h>

enum { NESTING_LIMIT = 100 };

typedef constraint *(*operand_reader)(table_reader *reader);

static constraint *make(const table_reader *reader, constraint_form form, const constraint *inner,
                        const constraint *other) {
  constraint *made = MICA_NEW(reader->arena, constraint, 1);
  made->form = (uint8_t)form;
  made->inner = inner;
  made->other = other;
  made->variables = (uint16_t)((inner ? inner->variables : 0) | (other ? other->variables : 0));
  return made;
}

// Sets the text of a constraint that was read from `start`, unless it has one.
static constraint *spelled(const table_reader *reader, constraint *made, const char *start) {
  if (made && !made->text.data) {
    start += strspn(start, " \t\n");
    made->text = (mica_str){start, (size_t)(reader->next - start)};
    while (made->text.size && strchr(" \t\n", start[made->text.size - 1]))
      made->text.size--;
  }
  return made;
}

static constraint *read_chain(table_reader *reader, operand_reader read_operand, constraint_form form) {
  const char *start = reader->next;
  constraint *chain = NULL;
  do {
    const char *operand_start = reader->next;
    constraint *operand = form == FORM_EITHER ? read_chain(reader, read_operand, FORM_BOTH) : read_operand(reader);
    if (!spelled(reader, operand, operand_start))
      return NULL;
    chain = chain ? spelled(reader, make(reader, form, chain, operand), start) : operand;
  } while (reader_accept(reader, form == FORM_EITHER ? '|' : '&'));
  return chain;
}

static constraint *read_alternatives(table_reader *reader, operand_reader read_operand) {
  if (reader->depth == NESTING_LIMIT)
    return MISTAKE(reader, "constraints nest more than {} deep", NESTING_LIMIT), NULL;
  reader->depth++;
  constraint *made = read_chain(reader, read_operand, FORM_EITHER);
  reader->depth--;
  return made;
}

static constraint *read_until(table_reader *reader, operand_reader read_operand, char closing) {
  constraint *made = read_alternatives(reader, read_operand);
  return made && reader_expect(reader, closing) ? made : NULL;
}

static constraint *read_predicate(table_reader *reader) {
  const mica_str name = reader_word(reader);
  const mica_predicate_def *predicate = dialect_find_predicate(reader->dialect, name);
  if (!predicate || !predicate->holds)
    return reader_fail_unknown(reader, "predicate", name, NULL), NULL;
  constraint *made = make(reader, FORM_PREDICATE, NULL, NULL);
  made->predicate = predicate;
  return made;
}

static constraint *make_schema(const table_reader *reader, name_space space, mica_str name) {
  const bool is_type = space == SPACE_TYPE;
  if (!schema_exists(reader->context, is_type, name))
    return reader_fail_unknown(reader, is_type ? "type" : "attribute constraint", name,
                               definition_nearest(reader->context, space, name)),
           NULL;
  constraint *made = make(reader, FORM_SCHEMA, NULL, NULL);
  made->schema = schema_get(reader->context, is_type, name, reader->loc);
  return made->schema ? made : NULL;
}

// Types

static constraint *read_type_operand(table_reader *reader);

static constraint *make_node(const table_reader *reader, const lattice_entry *node) {
  constraint *made = make(reader, FORM_NODE, NULL, NULL);
  made->node = node;
  made->type = lattice_sole_type(reader->context, node);
  return made;
}

static constraint *make_named_node(const table_reader *reader, const char *id) {
  return make_node(reader, lattice_find(reader->context, mica_str_from(id)));
}

// The type for `iN`, `siN` or `uiN`, or NULL.
static const mica_type *integer_type_named(mica_context *context, mica_str word) {
  const mica_signedness signedness = *word.data == 's'   ? MICA_SIGNED
                                     : *word.data == 'u' ? MICA_UNSIGNED
                                                         : MICA_SIGNLESS;
  const size_t prefix = signedness == MICA_SIGNLESS ? 1 : 2;
  if (word.size <= prefix || word.size > prefix + 7 || word.data[prefix - 1] != 'i' ||
      strspn(word.data + prefix, "0123456789") != word.size - prefix)
    return NULL;
  return mica_type_integer(context, (uint32_t)strtoul(word.data + prefix, NULL, 10), signedness);
}

// A node of the lattice or an integer type, or quietly NULL.
static constraint *find_named_type(const table_reader *reader, mica_str word) {
  const lattice_entry *node = lattice_find(reader->context, word);
  if (node)
    return make_node(reader, node);
  const mica_type *type = integer_type_named(reader->context, word);
  constraint *made = type ? make(reader, FORM_EXACT, NULL, NULL) : NULL;
  if (made)
    made->type = type;
  return made;
}

static table_variable *find_variable(table_reader *reader, mica_str name) {
  for (size_t i = 0; i < reader->variable_count; i++)
    if (mica_str_equal(reader->variables[i].name, name))
      return &reader->variables[i];
  return NULL;
}

static table_variable *add_variable(table_reader *reader, mica_str name, const char *bound_text) {
  if (reader->variable_count == VARIABLE_LIMIT)
    return MISTAKE(reader, "a table has at most {} type variables", VARIABLE_LIMIT), NULL;
  reader->variables[reader->variable_count] = (table_variable){.name = name, .bound_text = bound_text};
  return &reader->variables[reader->variable_count++];
}

// A bound is read when its variable is first mentioned, so that bounds may use each other in any order.
static const constraint *read_bound(table_reader *reader, table_variable *variable) {
  if (variable->is_being_read)
    return MISTAKE(reader, "the bound of '{}' depends on itself", variable->name), NULL;
  const char *resume = reader->next;
  reader->next = variable->bound_text ? variable->bound_text : "any";
  variable->is_being_read = true;
  const constraint *bound = reader_type_constraint(reader);
  reader->next = resume;
  return bound;
}

// One capital letter needs no declaration. A longer word that has none is more likely a slip.
static constraint *read_variable(table_reader *reader, mica_str name) {
  table_variable *variable = find_variable(reader, name);
  if (!variable && name.size > 1)
    return MISTAKE(reader, "the type variable '{}' has no bound in .where", name), NULL;
  variable = variable ? variable : add_variable(reader, name, NULL);
  if (!variable || variable->variable)
    return variable ? (constraint *)variable->variable : NULL;
  const constraint *bound = read_bound(reader, variable);
  constraint *made = bound ? make(reader, FORM_VARIABLE, bound, NULL) : NULL;
  if (made) {
    made->variable = (uint8_t)(variable - reader->variables);
    made->variables |= (uint16_t)(1U << made->variable);
    made->text = name;
  }
  variable->variable = made;
  return made;
}

static bool is_variable_name(mica_str word) {
  return word.size && *word.data >= 'A' && *word.data <= 'Z';
}

static bool need_variable_name(table_reader *reader, mica_str *name) {
  return reader_need_word(reader, "a type variable", name) &&
         (is_variable_name(*name) || MISTAKE(reader, "the type variable '{}' must start with a capital", *name));
}

// `element(T)` or `shape(T, C)`, after the parenthesis.
static constraint *read_derived(table_reader *reader, constraint_form form) {
  mica_str name;
  const constraint *variable = need_variable_name(reader, &name) ? read_variable(reader, name) : NULL;
  if (!variable || !reader_expect(reader, form == FORM_SHAPE_OF ? ',' : ')'))
    return NULL;
  const constraint *element = form == FORM_SHAPE_OF ? read_until(reader, read_type_operand, ')') : NULL;
  return element || form == FORM_ELEMENT_OF ? make(reader, form, element, variable) : NULL;
}

// `vector<C>` and its kin, after the bracket.
static constraint *read_container(table_reader *reader, mica_str word) {
  static const char *const containers[] = {"like", "vector", "tensor", "memref", "shaped", "complex"};
  size_t which = 0;
  while (which < MICA_COUNT(containers) && !mica_str_is(word, containers[which]))
    which++;
  if (which == MICA_COUNT(containers))
    return reader_fail_unknown(reader, "container", word, mica_nearest_name(word, containers, which)), NULL;
  const constraint *element = read_until(reader, read_type_operand, '>');
  constraint *made = element ? make(reader, which ? FORM_CONTAINER : FORM_LIKE, element, NULL) : NULL;
  if (made && which)
    made->node = lattice_find(reader->context, word);
  return made;
}

static constraint *read_named_type(table_reader *reader, mica_str word) {
  static const char *const usual[] = {
      "any",    "number",  "fixed", "integer",          "integer.signless", "integer.signed", "index",
      "float",  "complex", "tuple", "integer.unsigned", "function",         "shaped",         "vector",
      "memref", "tensor",  "none"};
  constraint *made = find_named_type(reader, word);
  if (!made)
    reader_fail_unknown(reader, "type constraint", word, mica_nearest_name(word, usual, MICA_COUNT(usual)));
  return made;
}

static constraint *read_type_operand(table_reader *reader) {
  if (reader_accept(reader, '('))
    return read_until(reader, read_type_operand, ')');
  if (reader_accept(reader, '@'))
    return read_predicate(reader);
  if (reader_accept(reader, '!'))
    return make_schema(reader, SPACE_TYPE, reader_word(reader));
  mica_str word;
  if (!reader_need_word(reader, "a type constraint", &word))
    return NULL;
  if (is_variable_name(word))
    return read_variable(reader, word);
  if ((mica_str_is(word, "element") || mica_str_is(word, "shape")) && reader_accept(reader, '('))
    return read_derived(reader, *word.data == 'e' ? FORM_ELEMENT_OF : FORM_SHAPE_OF);
  return reader_accept(reader, '<') ? read_container(reader, word) : read_named_type(reader, word);
}

const constraint *reader_type_constraint(table_reader *reader) {
  return read_alternatives(reader, read_type_operand);
}

static bool declare_variable(table_reader *reader, void *unused) {
  (void)unused;
  if (!need_variable_name(reader, &reader->item) || !reader_expect(reader, ':'))
    return false;
  if (find_variable(reader, reader->item))
    return MISTAKE(reader, "the variable has two bounds; join them with '&'");
  const char *bound_text = reader->next;
  for (int depth = 0; *reader->next && (depth || *reader->next != ','); reader->next++)
    depth += (*reader->next == '(') - (*reader->next == ')');
  return add_variable(reader, reader->item, bound_text) != NULL;
}

static bool define_variable(table_reader *reader, void *unused) {
  (void)unused;
  reader->item = reader_word(reader);
  return reader_expect(reader, ':') && read_variable(reader, reader->item) && reader_type_constraint(reader);
}

bool reader_variables(table_reader *reader, const char *where) {
  return reader_list(reader, "where", where, declare_variable, NULL) &&
         reader_list(reader, "where", where, define_variable, NULL);
}

// Attributes

#define KIND(name) (1U << MICA_ATTR_##name)
#define ELEMENTS (KIND(DENSE) | KIND(DENSE_STRINGS) | KIND(DENSE_RESOURCE) | KIND(SPARSE))

static const struct attr_word {
  const char *word;
  uint32_t kinds;
  attr_sort sort;
  const char *type; // The constraint on its type if none is written. NULL if none may be.
} attr_words[] = {
    {"unit", KIND(UNIT), SORT_UNIT, NULL},
    {"string", KIND(STRING), SORT_STRING, NULL},
    {"symbol_name", KIND(STRING), SORT_SYMBOL_NAME, NULL},
    {"symbol", KIND(SYMBOL_REF), SORT_SYMBOL_REF, NULL},
    {"dictionary", KIND(DICTIONARY), SORT_DICTIONARY, NULL},
    {"array", KIND(ARRAY), SORT_ARRAY, NULL},
    {"affine_map", KIND(AFFINE_MAP), SORT_OTHER, NULL},
    {"affine_set", KIND(AFFINE_SET), SORT_OTHER, NULL},
    {"location", KIND(LOCATION), SORT_OTHER, NULL},
    {"bool", KIND(INTEGER), SORT_NUMBER, "i1"},
    {"int", KIND(INTEGER), SORT_NUMBER, "any"},
    {"float", KIND(FLOAT), SORT_NUMBER, "any"},
    {"type", KIND(TYPE), SORT_TYPE, "any"},
    {"typed", ~KIND(TYPE), SORT_OTHER, "any"},
    {"elements", ELEMENTS, SORT_OTHER, "any"},
    {"dense", KIND(DENSE) | KIND(DENSE_STRINGS), SORT_OTHER, "any"},
    {"dense_array", KIND(DENSE_ARRAY), SORT_DENSE_ARRAY, "any"},
};

static constraint *make_kind(const table_reader *reader, uint32_t kinds, attr_sort sort, const constraint *type) {
  constraint *made = make(reader, FORM_KIND, type, NULL);
  made->kinds = kinds;
  made->sort = (uint8_t)sort;
  return made;
}

static constraint *read_attr_word(table_reader *reader, const struct attr_word *word) {
  if (!word->type)
    return make_kind(reader, word->kinds, word->sort, NULL);
  const bool is_written = reader_accept(reader, '<');
  constraint *type = is_written ? read_until(reader, read_type_operand, '>') : make_named_node(reader, word->type);
  if (type && !(word->kinds & ~ELEMENTS)) {
    type = make(reader, FORM_CONTAINER, type, NULL);
    type->node = lattice_find(reader->context, MICA_STR("shaped"));
  }
  return type ? make_kind(reader, word->kinds, word->sort, type) : NULL;
}

static constraint *read_other_attr(table_reader *reader, mica_str word) {
  if (schema_exists(reader->context, false, word))
    return make_schema(reader, SPACE_ATTR, word);
  const constraint *number = find_named_type(reader, word);
  if (number && mica_type_width(number->type))
    return make_kind(reader, KIND(INTEGER) | KIND(FLOAT), SORT_NUMBER, number);
  const char *words[MICA_COUNT(attr_words)];
  for (size_t i = 0; i < MICA_COUNT(attr_words); i++)
    words[i] = attr_words[i].word;
  const char *nearest = mica_nearest_name(word, words, MICA_COUNT(words));
  reader_fail_unknown(reader, "attribute constraint", word,
                      nearest ? nearest : definition_nearest(reader->context, SPACE_ATTR, word));
  return NULL;
}

static constraint *read_attr_operand(table_reader *reader) {
  if (reader_accept(reader, '('))
    return read_until(reader, read_attr_operand, ')');
  if (reader_accept(reader, '@'))
    return read_predicate(reader);
  if (reader_accept(reader, '#'))
    return make_schema(reader, SPACE_ATTR, reader_word(reader));
  mica_str word;
  if (!reader_need_word(reader, "an attribute constraint", &word))
    return NULL;
  if (mica_str_is(word, "any") || mica_str_is(word, "flat_symbol"))
    return make(reader, *word.data == 'a' ? FORM_ANY : FORM_FLAT_SYMBOL, NULL, NULL);
  if (mica_str_is(word, "array") && reader_accept(reader, '<')) {
    const constraint *element = read_until(reader, read_attr_operand, '>');
    return element ? make(reader, FORM_ARRAY, element, NULL) : NULL;
  }
  for (size_t i = 0; i < MICA_COUNT(attr_words); i++)
    if (mica_str_is(word, attr_words[i].word))
      return read_attr_word(reader, &attr_words[i]);
  return read_other_attr(reader, word);
}

const constraint *reader_attr_constraint(table_reader *reader) {
  return read_alternatives(reader, read_attr_operand);
}
