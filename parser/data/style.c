// The styles in which a format spells an attribute or a type.
#include "data/data.h"

#include "context/missing.h"
#include "definition/constraint.h"

#include <mica/elements.h>

const mica_type *parse_stripped_type(mica_parser *parser, const char *name) {
  if (peek(parser) == '!')
    return mica_parse_type(parser);
  const attr_schema *schema = schema_get(parser->context, true, mica_str_from(name), mica_parser_loc(parser));
  return schema ? as_type(parse_nested(parser, parse_schema_body, schema)) : NULL;
}

const mica_type *mica_parse_short_type(mica_parser *parser, const char *dialect) {
  if (!GIVEN(parser->context, dialect))
    return NULL;
  const mica_str keyword = peek_word(parser), prefix = mica_str_from(dialect);
  if (!keyword.size || is_type_next(parser))
    return mica_parse_type(parser);
  char *text = arena_take(parser->scratch, prefix.size + 1 + keyword.size);
  memcpy(text, prefix.data, prefix.size);
  text[prefix.size] = '.';
  memcpy(text + prefix.size + 1, keyword.data, keyword.size);
  const mica_str name = {text, prefix.size + 1 + keyword.size};
  const attr_schema *schema = schema_get(parser->context, true, name, mica_parser_loc(parser));
  take(parser, keyword);
  return schema ? as_type(parse_nested(parser, parse_schema_body, schema)) : NULL;
}

// Before a glued `x`, `0xf32` is a zero and what follows. It is in hexadecimal only if that `x` comes after it.
static const mica_attr *parse_glued_number(mica_parser *parser, const mica_type *type) {
  const char *text = parser->cursor.at;
  if (text[0] != '0' || text[1] != 'x' || type_kind(type) == MICA_TYPE_FLOAT ||
      strncmp(skip_class(text + 2, CHAR_HEX), " x", 2) == 0)
    return mica_parse_attr_of_type(parser, type);
  advance(parser, text + 1);
  return mica_attr_int(type, 0);
}

const mica_attr *mica_parse_keyword_or_string(mica_parser *parser) {
  mica_str text;
  return parse_word_or_text(parser, "a keyword or a string", &text) ? mica_attr_string(parser->context, text) : NULL;
}

static const mica_attr *parse_dimensions(mica_parser *parser) {
  int64_t *sizes;
  size_t count;
  return mica_parse_dimensions(parser, &sizes, &count)
             ? mica_attr_int_array(mica_type_int(parser->context, 64), sizes, count)
             : NULL;
}

// The styles whose full form is read too.
static const mica_attr *parse_abridged(mica_parser *parser, const format_element *element) {
  if (peek(parser) == '#' || peek(parser) == '!' || (element->style == STYLE_DENSE_ARRAY && peek(parser) == 'a'))
    return mica_parse_attr(parser);
  switch (element->style) {
  case STYLE_DENSE_ARRAY:
    return expect(parser, '[') ? parse_dense_array_values(parser, element->type, ']') : NULL;
  case STYLE_STRIPPED:
    return parse_nested(parser, parse_schema_body, element->schema);
  case STYLE_ENUM_ANGLED:
    return parse_angled_cases(parser, element->schema);
  default:
    return parse_cases(parser, element->schema, false);
  }
}

const mica_attr *parse_styled_attr(mica_parser *parser, const format_element *element) {
  switch (element->style) {
  case STYLE_FULL:
    return mica_parse_attr(parser);
  case STYLE_WITHOUT_TYPE:
    return element->is_glued && type_is_number(element->type) ? parse_glued_number(parser, element->type)
                                                              : mica_parse_attr_of_type(parser, element->type);
  case STYLE_SYMBOL_NAME:
    return mica_parse_symbol_name(parser);
  case STYLE_KEYWORD:
    return mica_parse_keyword_or_string(parser);
  case STYLE_DIMENSIONS:
    return parse_dimensions(parser);
  default:
    return parse_abridged(parser, element);
  }
}

static bool is_sort_next(const mica_parser *parser, attr_sort sort) {
  const char first = peek(parser);
  switch (first == '#' ? SORT_OTHER : sort) {
  case SORT_STRING:
  case SORT_KEYWORD:
    return first == '"';
  case SORT_SYMBOL_NAME:
  case SORT_SYMBOL_REF:
    return first == '@';
  case SORT_TYPE:
    return is_type_next(parser);
  case SORT_NUMBER:
    return char_is(first, CHAR_DIGIT) || is_next(parser, MICA_STR("-")) || is_next(parser, MICA_STR("true")) ||
           is_next(parser, MICA_STR("false"));
  case SORT_ARRAY:
    return first == '[';
  case SORT_DICTIONARY:
    return first == '{';
  default: // A brace opens the op's own attributes or a region.
    return first != '{' && is_attr_next(parser);
  }
}

bool is_styled_attr_next(mica_parser *parser, const format_element *element) {
  const constraint_summary summary = constraint_summarize(constraint_of_item(element->field));
  const char first = peek(parser);
  switch (element->style) {
  case STYLE_SYMBOL_NAME:
    return first == '@';
  case STYLE_KEYWORD:
    return first == '"' || char_is(first, CHAR_LETTER);
  case STYLE_DIMENSIONS:
    return first == '?' || char_is(first, CHAR_DIGIT);
  case STYLE_ENUM_CASE:
    return first == '"' || enum_find_case(summary.schema, peek_word(parser));
  case STYLE_ENUM_ANGLED:
  case STYLE_STRIPPED:
    return first == '<' || first == (summary.sort == SORT_TYPE ? '!' : '#') ||
           (!element->keeps_name && is_schema_body_next(parser, summary.schema));
  case STYLE_DENSE_ARRAY:
    return first == '[' || is_next(parser, MICA_STR("array"));
  default:
    return is_sort_next(parser, summary.sort);
  }
}
