// Interprets the compiled formats of dialects' types and attributes, and the styles in which any format spells one.
#include "data/data.h"

#include "definition/constraint.h"

// Enums

static bool parse_case(mica_parser *parser, const attr_schema *schema, uint64_t *value) {
  const place where = here(parser);
  mica_str spelling;
  if (!parse_word_or_text(parser, "the name of a case", &spelling))
    return false;
  const enum_case *found = enum_find_case(schema, spelling);
  *value |= found ? found->value : 0;
  return found || enum_refuse_case(schema, spelling, loc_of(parser, where));
}

// Outside brackets, a comma may also belong to what follows the flags.
static bool accept_separator(mica_parser *parser, const attr_schema *schema, bool is_enclosed) {
  const cursor before = parser->cursor;
  if (!schema->separator || !accept(parser, schema->separator[strspn(schema->separator, " ")]))
    return false;
  if (!is_enclosed && *before.at == ',' && !enum_find_case(schema, peek_word(parser)))
    parser->cursor = before;
  return parser->cursor.at != before.at;
}

static const mica_attr *parse_cases(mica_parser *parser, const attr_schema *schema, bool is_enclosed) {
  uint64_t value = 0;
  do {
    if (!parse_case(parser, schema, &value))
      return NULL;
  } while (accept_separator(parser, schema, is_enclosed));
  return enum_instance(schema, value);
}

static const mica_attr *parse_angled_cases(mica_parser *parser, const attr_schema *schema) {
  const mica_attr *attr = expect(parser, '<') ? parse_cases(parser, schema, true) : NULL;
  return attr && expect(parser, '>') ? attr : NULL;
}

static const attr_schema *find_schema(mica_parser *parser, bool is_type, const char *name) {
  return schema_get(parser->context, is_type, mica_str_from(name), mica_parser_loc(parser));
}

const mica_attr *mica_parse_enum(mica_parser *parser, const char *name) {
  const attr_schema *schema = find_schema(parser, false, name);
  if (schema && schema->kind != SCHEMA_ENUM)
    return FAIL(parser, "'{}' is no enum", name), NULL;
  return schema ? parse_cases(parser, schema, false) : NULL;
}

// Styles

const mica_type *parse_stripped_type(mica_parser *parser, const char *name) {
  if (peek(parser) == '!')
    return mica_parse_type(parser);
  const attr_schema *schema = find_schema(parser, true, name);
  return schema ? as_type(parse_nested(parser, parse_schema_body, schema)) : NULL;
}

const mica_attr *parse_styled_attr(mica_parser *parser, const format_element *element) {
  if (element->style == STYLE_FULL || element->style == STYLE_WITHOUT_TYPE)
    return mica_parse_attr_of_type(parser, element->style == STYLE_FULL ? NULL : element->type);
  if (element->style == STYLE_SYMBOL_NAME)
    return mica_parse_symbol_name(parser);
  if (peek(parser) == '#' || peek(parser) == '!' || (element->style == STYLE_DENSE_ARRAY && peek(parser) == 'a'))
    return mica_parse_attr(parser);
  if (element->style == STYLE_DENSE_ARRAY)
    return expect(parser, '[') ? parse_dense_array_values(parser, element->type, ']') : NULL;
  const attr_schema *schema = constraint_summarize(element->field->constraint).schema;
  if (element->style == STYLE_STRIPPED)
    return parse_nested(parser, parse_schema_body, schema);
  return element->style == STYLE_ENUM_ANGLED ? parse_angled_cases(parser, schema) : parse_cases(parser, schema, false);
}

static bool is_sort_next(const mica_parser *parser, attr_sort sort) {
  const char first = peek(parser);
  switch (first == '#' ? SORT_OTHER : sort) {
  case SORT_STRING:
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
  const constraint_summary summary = constraint_summarize(element->field->constraint);
  const char first = peek(parser);
  switch (element->style) {
  case STYLE_SYMBOL_NAME:
    return first == '@';
  case STYLE_ENUM_CASE:
    return first == '"' || enum_find_case(summary.schema, peek_word(parser));
  case STYLE_ENUM_ANGLED:
  case STYLE_STRIPPED:
    return first == '<' || first == (summary.sort == SORT_TYPE ? '!' : '#');
  case STYLE_DENSE_ARRAY:
    return first == '[' || is_next(parser, MICA_STR("array"));
  default:
    return is_sort_next(parser, summary.sort);
  }
}

// Formats

static bool run_elements(mica_parser *parser, const format_element *element, const format_element *end,
                         const mica_attr **parameters);

static bool may_be_absent(const field *parameter) {
  return parameter->arity == ARITY_OPTIONAL || parameter->default_value;
}

static bool read_parameter(mica_parser *parser, const format_element *element, const mica_attr **parameters) {
  if (may_be_absent(element->field) && !is_styled_attr_next(parser, element))
    return true;
  return (parameters[element->field->index] = parse_styled_attr(parser, element)) != NULL;
}

static bool read_params(mica_parser *parser, const format_element *list, const mica_attr **parameters) {
  bool needs_comma = false;
  for (const format_element *element = list + 1; element < element_next(list); element = element_next(element)) {
    if (needs_comma && peek(parser) != ',' && may_be_absent(element->field))
      continue;
    if ((needs_comma && !expect(parser, ',')) || !read_parameter(parser, element, parameters))
      return false;
    needs_comma = parameters[element->field->index] != NULL;
  }
  return true;
}

static const format_element *find_member(const format_element *list, mica_str name) {
  for (const format_element *element = list + 1; element < element_next(list); element = element_next(element))
    if (mica_str_is(name, element->field->name))
      return element;
  return NULL;
}

static bool read_struct(mica_parser *parser, const format_element *list, const mica_attr **parameters) {
  for (bool more = peek_word(parser).size; more; more = accept(parser, ',')) {
    const mica_str name = peek_word(parser);
    const format_element *member = find_member(list, name);
    if (!member)
      return fail_wanting(parser, "the name of a parameter");
    if (parameters[member->field->index])
      return FAIL(parser, "the parameter '{}' is given twice", name);
    take(parser, name);
    if (!expect(parser, '=') || !(parameters[member->field->index] = parse_styled_attr(parser, member)))
      return false;
  }
  return true;
}

static bool opens_group(mica_parser *parser, const format_element *element) {
  if (element->kind == ELEMENT_LITERAL)
    return is_next(parser, element->token);
  if (element->kind == ELEMENT_STRUCT)
    return find_member(element, peek_word(parser)) != NULL;
  if (element->kind == ELEMENT_PARAMS)
    return element->length > 1 && is_styled_attr_next(parser, element + 1);
  return element->kind == ELEMENT_ATTR && is_styled_attr_next(parser, element);
}

static bool run_element(mica_parser *parser, const format_element *element, const mica_attr **parameters) {
  const format_element *otherwise = element + 1 + element->then_length;
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return expect_token(parser, element->token);
  case ELEMENT_ATTR:
    return read_parameter(parser, element, parameters);
  case ELEMENT_UNIT:
    parameters[element->field->index] = mica_attr_unit(parser->context);
    return true;
  case ELEMENT_PARAMS:
    return read_params(parser, element, parameters);
  case ELEMENT_STRUCT:
    return read_struct(parser, element, parameters);
  case ELEMENT_OPTIONAL:
    return opens_group(parser, group_opener(element))
               ? run_elements(parser, element + 1, otherwise, parameters)
               : run_elements(parser, otherwise, element_next(element), parameters);
  default:
    return true;
  }
}

static bool run_elements(mica_parser *parser, const format_element *element, const format_element *end,
                         const mica_attr **parameters) {
  for (; element < end; element = element_next(element))
    if (!run_element(parser, element, parameters))
      return false;
  return true;
}

static const mica_attr *run_hook(mica_parser *parser, const attr_schema *schema) {
  void *const outer_data = parser->user_data;
  parser->user_data = schema->def.user_data;
  const mica_attr *attr = schema->def.parse(parser);
  parser->user_data = outer_data;
  return attr;
}

const mica_attr *parse_schema_body(mica_parser *parser, const void *hint) {
  const attr_schema *schema = hint;
  const place where = here(parser);
  if (schema->kind == SCHEMA_ENUM)
    return peek(parser) == '<' ? parse_angled_cases(parser, schema) : parse_cases(parser, schema, false);
  if (!schema->format)
    return made(parser, where, run_hook(parser, schema));
  const mica_attr **parameters = MICA_NEW(parser->scratch, const mica_attr *, schema->parameters.count);
  if (!run_elements(parser, schema->format->elements, schema->format->end, parameters))
    return NULL;
  return schema_instance(schema, parameters, schema->parameters.count, loc_of(parser, where));
}
