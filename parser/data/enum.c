// The cases of enums, and unions of flags.
#include "data/data.h"

static bool add_case(mica_parser *parser, const attr_schema *schema, mica_str spelling, place where, uint64_t *value) {
  const enum_case *found = enum_find_case(schema, spelling);
  *value |= found ? found->value : 0;
  return found || enum_refuse_case(schema, spelling, loc_of(parser, where));
}

static char separator_of(const attr_schema *schema) {
  return schema->separator[strspn(schema->separator, " ")];
}

// A string may hold several flags, or none.
static bool add_flags(mica_parser *parser, const attr_schema *schema, mica_str text, place where, uint64_t *value) {
  for (size_t start = 0, end = 0; start < text.size; start = ++end) {
    while (end < text.size && text.data[end] != ' ' && text.data[end] != separator_of(schema))
      end++;
    if (end > start && !add_case(parser, schema, (mica_str){text.data + start, end - start}, where, value))
      return false;
  }
  return true;
}

static bool parse_case(mica_parser *parser, const attr_schema *schema, uint64_t *value) {
  const place where = here(parser);
  const bool may_be_several = schema->separator && peek(parser) == '"';
  mica_str spelling;
  return parse_word_or_text(parser, "the name of a case", &spelling) &&
         (may_be_several ? add_flags : add_case)(parser, schema, spelling, where, value);
}

static bool accept_separator(mica_parser *parser, const attr_schema *schema, bool is_enclosed) {
  const cursor before = parser->cursor;
  if (!schema->separator || !accept(parser, separator_of(schema)))
    return false;
  if (!is_enclosed && *before.at == ',' && !enum_find_case(schema, peek_word(parser)))
    parser->cursor = before;
  return parser->cursor.at != before.at;
}

const mica_attr *parse_cases(mica_parser *parser, const attr_schema *schema, bool is_enclosed) {
  uint64_t value = 0;
  do {
    if (!parse_case(parser, schema, &value))
      return NULL;
  } while (accept_separator(parser, schema, is_enclosed));
  return enum_instance(schema, value);
}

const mica_attr *parse_angled_cases(mica_parser *parser, const attr_schema *schema) {
  if (!expect(parser, '<'))
    return NULL;
  const bool is_empty = schema->separator && peek(parser) == '>';
  const mica_attr *attr = is_empty ? enum_instance(schema, 0) : parse_cases(parser, schema, true);
  return attr && expect(parser, '>') ? attr : NULL;
}

const mica_attr *mica_parse_enum(mica_parser *parser, const char *name) {
  const attr_schema *schema = schema_get(parser->context, false, mica_str_from(name), mica_parser_loc(parser));
  if (schema && schema->kind != SCHEMA_ENUM)
    return FAIL(parser, "'{}' is no enum", name), NULL;
  return schema ? parse_cases(parser, schema, false) : NULL;
}
