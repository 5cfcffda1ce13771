// Reading constraints on attributes.
#include "definition/constraint_syntax.h"

#include "definition/schema.h"
#include "lattice/lattice.h"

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
    {"keyword", KIND(STRING), SORT_KEYWORD, NULL},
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
  constraint *made = syntax_node(reader, FORM_KIND, type, NULL);
  made->kinds = kinds;
  made->sort = (uint8_t)sort;
  return made;
}

static constraint *read_attr_word(table_reader *reader, const struct attr_word *word) {
  if (!word->type)
    return make_kind(reader, word->kinds, word->sort, NULL);
  const bool is_written = reader_accept(reader, '<');
  constraint *type =
      is_written ? syntax_enclosed(reader, syntax_type_operand, '>') : syntax_lattice_node(reader, word->type);
  if (type && !(word->kinds & ~ELEMENTS)) {
    type = syntax_node(reader, FORM_CONTAINER, type, NULL);
    type->node = lattice_find(reader->context, MICA_STR("shaped"));
  }
  return type ? make_kind(reader, word->kinds, word->sort, type) : NULL;
}

static constraint *read_other_attr(table_reader *reader, mica_str word) {
  if (schema_exists(reader->context, false, word))
    return syntax_schema(reader, SPACE_ATTR, word);
  const constraint *number = syntax_named_type(reader, word);
  if (number && mica_type_width(number->type))
    return make_kind(reader, KIND(INTEGER) | KIND(FLOAT), SORT_NUMBER, number);
  if (number)
    return MISTAKE(reader, "'{}' is a constraint on types; write 'type<{}>' for a type or 'typed<{}>' for a value",
                   word, word, word),
           NULL;
  const char *words[MICA_COUNT(attr_words)];
  for (size_t i = 0; i < MICA_COUNT(attr_words); i++)
    words[i] = attr_words[i].word;
  const char *nearest = mica_nearest_name(word, words, MICA_COUNT(words));
  nearest = nearest ? nearest : definition_nearest(reader->context, SPACE_ATTR, word);
  if (nearest)
    reader_fail_unknown(reader, "attribute constraint", word, nearest);
  else
    MISTAKE(reader,
            "there is no attribute constraint '{}'; write one such as 'i32', 'string' or 'type<any>', or add "
            "its table to the dialect's .enums or .attrs",
            word);
  return NULL;
}

static constraint *read_attr_operand(table_reader *reader) {
  if (reader_accept(reader, '('))
    return syntax_enclosed(reader, read_attr_operand, ')');
  if (reader_accept(reader, '@'))
    return syntax_predicate(reader, read_attr_operand);
  if (reader_accept(reader, '#'))
    return syntax_schema(reader, SPACE_ATTR, reader_word(reader));
  mica_str word;
  if (!reader_need_word(reader, "an attribute constraint", &word))
    return NULL;
  if (mica_str_is(word, "any"))
    return syntax_node(reader, FORM_ANY, NULL, NULL);
  if (mica_str_is(word, "flat_symbol"))
    return syntax_node(reader, FORM_FLAT_SYMBOL, NULL, NULL);
  if (syntax_opens_measure(reader, word))
    return syntax_measure(reader, word);
  if (mica_str_is(word, "dimensions"))
    return syntax_node(reader, FORM_DIMENSIONS, NULL, NULL);
  if (mica_str_is(word, "array") && reader_accept(reader, '<')) {
    const constraint *element = syntax_enclosed(reader, read_attr_operand, '>');
    return element ? syntax_node(reader, FORM_ARRAY, element, NULL) : NULL;
  }
  for (size_t i = 0; i < MICA_COUNT(attr_words); i++)
    if (mica_str_is(word, attr_words[i].word))
      return read_attr_word(reader, &attr_words[i]);
  return read_other_attr(reader, word);
}

const constraint *reader_attr_constraint(table_reader *reader) {
  return syntax_alternatives(reader, read_attr_operand);
}
