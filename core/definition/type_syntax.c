// Reading constraints on types, and the bounds of type variables.
#include "definition/constraint_syntax.h"

#include "attr/store.h"
#include "definition/schema.h"
#include "lattice/lattice.h"

#include <stdlib.h>
#include <string.h>

static constraint *make_node(const table_reader *reader, const lattice_entry *node) {
  constraint *made = syntax_node(reader, FORM_NODE, NULL, NULL);
  made->node = node;
  made->type = lattice_sole_type(reader->context, node);
  return made;
}

constraint *syntax_lattice_node(const table_reader *reader, const char *id) {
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

constraint *syntax_named_type(const table_reader *reader, mica_str word) {
  const lattice_entry *node = lattice_find(reader->context, word);
  if (node)
    return make_node(reader, node);
  const mica_type *type = integer_type_named(reader->context, word);
  constraint *made = type ? syntax_node(reader, FORM_EXACT, NULL, NULL) : NULL;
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
    return MISTAKE(reader,
                   "the type variable '{}' has no bound in .where; constraints are in lower case, such as 'any'", name),
           NULL;
  variable = variable ? variable : add_variable(reader, name, NULL);
  if (!variable || variable->variable)
    return variable ? (constraint *)variable->variable : NULL;
  const constraint *bound = read_bound(reader, variable);
  constraint *made = bound ? syntax_node(reader, FORM_VARIABLE, bound, NULL) : NULL;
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
  const constraint *element = form == FORM_SHAPE_OF ? syntax_enclosed(reader, syntax_type_operand, ')') : NULL;
  return element || form == FORM_ELEMENT_OF ? syntax_node(reader, form, element, variable) : NULL;
}

// `vector<4xi32>` and its kin, after the bracket.
static constraint *read_sized_type(table_reader *reader, mica_str word) {
  for (size_t depth = 0; *reader->next && (depth || *reader->next != '>'); reader->next++)
    depth += (size_t)(*reader->next == '<') - (size_t)(*reader->next == '>');
  if (!reader_expect(reader, '>'))
    return NULL;
  const mica_str text = {word.data, (size_t)(reader->next - word.data)};
  constraint *made = syntax_node(reader, FORM_EXACT, NULL, NULL);
  made->type = mica_attr_as_type(reader->context->attrs->read_text(reader->context, text));
  return made->type || MISTAKE(reader, "'{}' has sizes, so it must be a whole type", text) ? made : NULL;
}

// `vector<C>` and its kin, after the bracket.
static constraint *read_container(table_reader *reader, mica_str word) {
  static const char *const containers[] = {"like", "vector", "tensor", "memref", "shaped", "complex"};
  size_t which = 0;
  while (which < MICA_COUNT(containers) && !mica_str_is(word, containers[which]))
    which++;
  if (which == MICA_COUNT(containers))
    return reader_fail_unknown(reader, "container", word, mica_nearest_name(word, containers, which)), NULL;
  if (!reader_peek(reader, 0) && strchr("0123456789[?*", *reader->next))
    return read_sized_type(reader, word);
  const constraint *element = syntax_enclosed(reader, syntax_type_operand, '>');
  constraint *made = element ? syntax_node(reader, which ? FORM_CONTAINER : FORM_LIKE, element, NULL) : NULL;
  if (made && which)
    made->node = lattice_find(reader->context, word);
  return made;
}

static constraint *read_named_type(table_reader *reader, mica_str word) {
  static const char *const usual[] = {
      "any",    "number",  "fixed", "integer",          "integer.signless", "integer.signed", "index",
      "float",  "complex", "tuple", "integer.unsigned", "function",         "shaped",         "vector",
      "memref", "tensor",  "none"};
  constraint *made = syntax_named_type(reader, word);
  const char *nearest = made ? NULL : mica_nearest_name(word, usual, MICA_COUNT(usual));
  if (nearest)
    reader_fail_unknown(reader, "type constraint", word, nearest);
  else if (!made)
    MISTAKE(reader, "there is no type constraint '{}'; write one such as 'any', 'integer', 'i32' or '!dialect.type'",
            word);
  return made;
}

// After the `!`.
static constraint *read_dialect_type(table_reader *reader) {
  constraint *made = syntax_schema(reader, SPACE_TYPE, reader_word(reader));
  if (!made || !reader_accept(reader, '<'))
    return made;
  if (!made->schema->def.parameters)
    return MISTAKE(reader, "'!{}' has no parameter to constrain", made->schema->name), NULL;
  made->inner = syntax_enclosed(reader, syntax_type_operand, '>');
  made->variables = made->inner ? made->inner->variables : 0;
  return made->inner ? made : NULL;
}

constraint *syntax_type_operand(table_reader *reader) {
  if (reader_accept(reader, '('))
    return syntax_enclosed(reader, syntax_type_operand, ')');
  if (reader_accept(reader, '@'))
    return syntax_predicate(reader, syntax_type_operand);
  if (reader_accept(reader, '!'))
    return read_dialect_type(reader);
  mica_str word;
  if (!reader_need_word(reader, "a type constraint", &word))
    return NULL;
  if (is_variable_name(word))
    return read_variable(reader, word);
  if (syntax_opens_measure(reader, word))
    return syntax_measure(reader, word);
  if (mica_str_is(word, "element") && reader_accept(reader, '('))
    return read_derived(reader, FORM_ELEMENT_OF);
  if (mica_str_is(word, "shape") && reader_accept(reader, '('))
    return read_derived(reader, FORM_SHAPE_OF);
  return reader_accept(reader, '<') ? read_container(reader, word) : read_named_type(reader, word);
}

const constraint *reader_type_constraint(table_reader *reader) {
  return syntax_alternatives(reader, syntax_type_operand);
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
