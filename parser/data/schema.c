// Interprets the compiled formats of dialects' types, attributes and enums.
#include "data/data.h"

static bool run_elements(mica_parser *parser, const format_element *element, const format_element *end,
                         const mica_attr **parameters);

// Parameters

static bool is_member_next(mica_parser *parser) {
  const cursor before = parser->cursor;
  const bool is_member = mica_parser_accept_keyword(parser).size && peek(parser) == '=';
  parser->cursor = before;
  return is_member;
}

// Takes a comma unless it belongs to what follows the list.
static bool list_goes_on(mica_parser *parser, const format_element *list, bool is_member) {
  const cursor before = parser->cursor;
  if (!accept(parser, ','))
    return false;
  if (!list->is_closed && (!is_styled_attr_next(parser, list) || (is_member && is_member_next(parser))))
    parser->cursor = before;
  return parser->cursor.at != before.at;
}

static const mica_attr *parse_list(mica_parser *parser, const format_element *list, bool is_member) {
  const place where = here(parser);
  size_t count, base = parser->attrs.count;
  do {
    if (!push_attr(parser, parse_styled_attr(parser, list)))
      return NULL;
  } while (list_goes_on(parser, list, is_member));
  const mica_attr *const *items = pop_attrs(parser, base, &count);
  return made(parser, where, mica_attr_array(parser->context, items, count));
}

static bool read_value(mica_parser *parser, const format_element *element, bool is_member,
                       const mica_attr **parameters) {
  const mica_attr *value =
      element->field->arity == ARITY_MANY ? parse_list(parser, element, is_member) : parse_styled_attr(parser, element);
  parameters[element->field->index] = value;
  return value != NULL;
}

static bool may_be_absent(const field *parameter) {
  return parameter->arity == ARITY_OPTIONAL || parameter->default_value;
}

// No dimensions at all are a rank of zero, so those that are absent have a text of their own.
static bool read_parameter(mica_parser *parser, const format_element *element, const mica_attr **parameters) {
  if (element->style == STYLE_DIMENSIONS && element->field->arity == ARITY_OPTIONAL && accept(parser, '*'))
    return expect(parser, 'x');
  if (element->style != STYLE_DIMENSIONS && may_be_absent(element->field) && !is_styled_attr_next(parser, element))
    return true;
  return read_value(parser, element, false, parameters);
}

static bool read_params(mica_parser *parser, const format_element *list, const mica_attr **parameters) {
  bool needs_comma = false;
  for (const format_element *element = list + 1; element < element_next(list); element = element_next(element)) {
    if (needs_comma && peek(parser) != ',' && may_be_absent(element->field))
      continue;
    if ((needs_comma && !expect(parser, ',')) || !read_parameter(parser, element, parameters))
      return false;
    needs_comma = parameters[element->field->index] != NULL || element->style == STYLE_DIMENSIONS;
  }
  return true;
}

static const format_element *find_member(const format_element *list, mica_str name) {
  for (const format_element *element = list + 1; element < element_next(list); element = element_next(element))
    if (mica_str_is(name, element->field->name))
      return element;
  return NULL;
}

static COLD bool refuse_member(mica_parser *parser, const format_element *list, mica_str name) {
  const char **names = MICA_NEW(parser->scratch, const char *, list->length);
  for (size_t i = 1; i < list->length; i++)
    names[i - 1] = list[i].field->name;
  const char *nearest = mica_nearest_name(name, names, list->length - 1);
  return nearest ? FAIL(parser, "there is no parameter '{}'; did you mean '{}'?", name, nearest)
                 : fail_wanting(parser, "the name of a parameter");
}

static bool read_struct(mica_parser *parser, const format_element *list, const mica_attr **parameters) {
  for (bool more = peek_word(parser).size; more; more = accept(parser, ',')) {
    const mica_str name = peek_word(parser);
    const format_element *member = find_member(list, name);
    if (!member)
      return refuse_member(parser, list, name);
    if (parameters[member->field->index])
      return FAIL(parser, "the parameter '{}' is given twice", name);
    take(parser, name);
    if (!expect(parser, '=') || !read_value(parser, member, true, parameters))
      return false;
  }
  return true;
}

static bool run_directive(mica_parser *parser, const format_element *element, const mica_attr **parameters) {
  const format_element *arguments = element + 1;
  const size_t count = element->length - 1;
  const mica_attr **values = MICA_NEW(parser->scratch, const mica_attr *, count);
  for (size_t i = 0; i < count; i++) {
    const field *parameter = arguments[i].field;
    if (!parameter)
      values[i] = mica_attr_string(parser->context, mica_str_from(element->arguments[i]));
    else if (arguments[i].is_reference)
      values[i] = parameters[parameter->index] ? parameters[parameter->index] : parameter->default_value;
  }
  if (!element->directive->parse_parameters(parser, values, count, element->directive->user_data))
    return false;
  for (size_t i = 0; i < count; i++)
    if (arguments[i].field && !arguments[i].is_reference)
      parameters[arguments[i].field->index] = values[i];
  return true;
}

// Elements

static bool opens_group(mica_parser *parser, const format_element *element) {
  if (element->kind == ELEMENT_LITERAL)
    return is_literal_next(parser, element);
  if (element->kind == ELEMENT_STRUCT)
    return find_member(element, peek_word(parser)) != NULL;
  if (element->kind == ELEMENT_PARAMS)
    return element->length > 1 && is_styled_attr_next(parser, element + 1);
  return element->kind == ELEMENT_ATTR && is_styled_attr_next(parser, element);
}

// A directive opens its group by reading something.
static bool run_optional(mica_parser *parser, const format_element *group, const mica_attr **parameters) {
  const format_element *opener = group_opener(group), *otherwise = group + 1 + group->then_length;
  const char *const start = parser->cursor.at;
  if (opener->kind == ELEMENT_CUSTOM && !run_directive(parser, opener, parameters))
    return false;
  if (parser->cursor.at != start)
    return run_elements(parser, element_next(opener), otherwise, parameters);
  return opens_group(parser, opener) ? run_elements(parser, opener, otherwise, parameters)
                                     : run_elements(parser, otherwise, element_next(group), parameters);
}

static bool run_element(mica_parser *parser, const format_element *element, const mica_attr **parameters) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return expect_literal(parser, element);
  case ELEMENT_ATTR:
    return read_parameter(parser, element, parameters);
  case ELEMENT_UNIT:
    parameters[element->field->index] = mica_attr_unit(parser->context);
    return true;
  case ELEMENT_PARAMS:
    return read_params(parser, element, parameters);
  case ELEMENT_STRUCT:
    return read_struct(parser, element, parameters);
  case ELEMENT_CUSTOM:
    return run_directive(parser, element, parameters);
  case ELEMENT_OPTIONAL:
    return run_optional(parser, element, parameters);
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

typedef struct open_type {
  const mica_type *type;
  struct open_type *outer;
} open_type;

bool mica_parser_is_recurring(mica_parser *parser, const mica_type *type) {
  for (const open_type *open = parser->open_types; open; open = open->outer)
    if (type && open->type == type)
      return true;
  if (parser->open_types)
    parser->open_types->type = type;
  return false;
}

static const mica_attr *run_hook(mica_parser *parser, const attr_schema *schema) {
  void *const outer_data = parser->user_data;
  open_type self = {.outer = parser->open_types};
  parser->open_types = &self;
  parser->user_data = schema->def.user_data;
  const mica_attr *attr = schema->def.parse(parser);
  parser->user_data = outer_data;
  parser->open_types = self.outer;
  return attr;
}

// The case that a format of its own gives, or `<case>`, which is also read without its brackets.
static const mica_attr *parse_enum_body(mica_parser *parser, const attr_schema *schema) {
  const mica_attr *value = NULL;
  if (schema->format)
    return run_elements(parser, schema->format->elements, schema->format->end, &value) ? value : NULL;
  return peek(parser) == '<' ? parse_angled_cases(parser, schema) : parse_cases(parser, schema, false);
}

const mica_attr *parse_schema_body(mica_parser *parser, const void *hint) {
  const attr_schema *schema = hint;
  const place where = here(parser);
  if (!may_read_syntax(parser, schema->dialect))
    return NULL;
  if (schema->kind == SCHEMA_ENUM)
    return parse_enum_body(parser, schema);
  if (schema->def.parse)
    return made(parser, where, run_hook(parser, schema));
  if (!schema->format)
    return FAIL(parser, "'{}' cannot be in a default that its own table depends on", schema->name), NULL;
  const mica_attr **parameters = MICA_NEW(parser->scratch, const mica_attr *, schema->parameters.count);
  if (!run_elements(parser, schema->format->elements, schema->format->end, parameters))
    return NULL;
  return schema_instance(schema, parameters, schema->parameters.count, loc_of(parser, where));
}

const mica_attr *parse_typed_body(mica_parser *parser, const attr_schema *schema, bool is_enclosed,
                                  const mica_type *type) {
  const place where = here(parser);
  const mica_attr **parameters = MICA_NEW(parser->scratch, const mica_attr *, schema->parameters.count);
  if (!may_read_syntax(parser, schema->dialect) ||
      !run_elements(parser, schema->format->elements, schema->format->end, parameters) ||
      (is_enclosed && !expect(parser, '>')) || (!type && accept(parser, ':') && !(type = mica_parse_type(parser))))
    return NULL;
  parameters[schema->format->trailing_type->index] = as_attr(type);
  return schema_instance(schema, parameters, schema->parameters.count, loc_of(parser, where));
}

bool is_schema_body_next(mica_parser *parser, const attr_schema *schema) {
  const format_element *first = format_opener(schema);
  return first && opens_group(parser, first);
}
