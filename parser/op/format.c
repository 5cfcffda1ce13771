// Interprets an op's compiled format, adding what it reads to the draft.
#include "op/op.h"

#include "definition/index_list.h"

static bool run_elements(mica_parser *parser, const format_element *element, const format_element *end);

static uint32_t tag_of(const format_element *element) {
  return element->field ? element->field->index : ALL_FIELDS;
}

static field_arity arity_of(const format_element *element) {
  return element->field ? element->field->arity : ARITY_MANY;
}

// Reads as many parts as the element's arity allows. Each starts with `opener`.
static bool read_repeated(mica_parser *parser, const format_element *element, char opener,
                          bool (*read)(mica_parser *, uint32_t)) {
  const field_arity arity = arity_of(element);
  if (arity != ARITY_ONE && peek(parser) != opener)
    return true;
  do {
    if (!read(parser, tag_of(element)))
      return false;
  } while (arity > ARITY_OPTIONAL && accept(parser, ','));
  return true;
}

static bool read_operand_group(mica_parser *parser, uint32_t tag) {
  const size_t before = parser->parts.count;
  if (!expect(parser, '(') || !read_operands(parser, tag))
    return false;
  const size_t size = parser->parts.count - before;
  add_part(parser, PART_GROUP, tag)->group_size = size;
  return expect(parser, ')');
}

// Types

static inline bool read_type(mica_parser *parser, const format_element *element) {
  const mica_type *type =
      element->style == STYLE_STRIPPED ? parse_stripped_type(parser, element->name) : mica_parse_type(parser);
  if (type)
    add_types(parser, element->role, tag_of(element), &type, 1);
  return type != NULL;
}

static bool are_types_next(const mica_parser *parser, const format_element *element) {
  return is_type_next(parser) || (element->style == STYLE_STRIPPED && peek(parser) == '<');
}

static bool has_operands(const mica_parser *parser, const format_element *element) {
  for (size_t i = parser->draft->first_part; element->role == FIELD_OPERAND && i < parser->parts.count; i++)
    if (parser->parts.items[i].kind == PART_OPERAND &&
        (!element->field || parser->parts.items[i].field == tag_of(element)))
      return true;
  return false;
}

static bool read_type_list(mica_parser *parser, const format_element *element) {
  do {
    if (!read_type(parser, element))
      return false;
  } while (arity_of(element) != ARITY_OPTIONAL && accept(parser, ','));
  return true;
}

static bool read_type_groups(mica_parser *parser, const format_element *element) {
  for (bool more = peek(parser) == '('; more; more = accept(parser, ','))
    if (!expect(parser, '(') || (peek(parser) != ')' && !read_type_list(parser, element)) || !expect(parser, ')'))
      return false;
  return true;
}

static bool read_types(mica_parser *parser, const format_element *element) {
  if (arity_of(element) == ARITY_ONE)
    return read_type(parser, element);
  if (arity_of(element) == ARITY_GROUPS)
    return read_type_groups(parser, element);
  return !(are_types_next(parser, element) || has_operands(parser, element)) || read_type_list(parser, element);
}

static bool read_function_type(mica_parser *parser, const format_element *element) {
  const format_element *from = element + 1, *to = element_next(from);
  size_t inputs, count, base = parser->attrs.count;
  if (!push_signature(parser, &inputs))
    return false;
  const mica_type *const *types = pop_attrs(parser, base, &count);
  if (!inputs && has_operands(parser, from))
    return DRAFT_FAIL(parser, "lists no types for its operands");
  add_types(parser, from->role, tag_of(from), types, inputs);
  add_types(parser, to->role, tag_of(to), types + inputs, count - inputs);
  return true;
}

// Choices

static bool run_directive(mica_parser *parser, const format_element *element) {
  if (!element->directive->parse)
    return MICA_ERROR_AT(parser->context, mica_parser_loc(parser), "the directive '{}' has no 'parse' hook",
                         element->directive->name);
  return element->directive->parse(parser, element->arguments, element->directive->user_data);
}

static bool opens_group(mica_parser *parser, const format_element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return is_literal_next(parser, element);
  case ELEMENT_OPERANDS:
    if (is_index_list(element->field))
      return is_index_next(parser);
    return peek(parser) == (arity_of(element) == ARITY_GROUPS ? '(' : '%');
  case ELEMENT_AFFINE_EXPRS:
    return is_affine_expr_next(parser);
  case ELEMENT_AFFINE_APPLY:
    return is_styled_attr_next(parser, element + 1);
  case ELEMENT_TYPES:
    return are_types_next(parser, element);
  case ELEMENT_REGIONS:
    return peek(parser) == '{';
  case ELEMENT_SUCCESSORS:
    return peek(parser) == '^';
  default:
    return element->kind == ELEMENT_ATTR && is_styled_attr_next(parser, element);
  }
}

static bool is_surely_absent(const mica_parser *parser, const format_element *group) {
  return group[1].kind == ELEMENT_LITERAL && *group[1].token.data != peek(parser) &&
         group->length == 1 + group->then_length;
}

// A directive opens its group by reading something.
static bool run_optional(mica_parser *parser, const format_element *group) {
  const format_element *opener = group_opener(group), *otherwise = group + 1 + group->then_length;
  const char *const start = parser->cursor.at;
  if (opener->kind == ELEMENT_CUSTOM && !run_directive(parser, opener))
    return false;
  if (parser->cursor.at != start)
    return run_elements(parser, element_next(opener), otherwise);
  return opens_group(parser, opener) ? run_elements(parser, opener, otherwise)
                                     : run_elements(parser, otherwise, element_next(group));
}

static bool run_oilist(mica_parser *parser, const format_element *list) {
  bool *is_seen = MICA_NEW(parser->scratch, bool, list->length);
  for (const format_element *clause = list + 1; clause < element_next(list);) {
    if (!is_literal_next(parser, clause + 1)) {
      clause = element_next(clause);
      continue;
    }
    if (is_seen[clause - list])
      return FAIL(parser, "'{}' can be given only once", clause[1].token);
    is_seen[clause - list] = true;
    if (!run_elements(parser, clause + 1, element_next(clause)))
      return false;
    clause = list + 1;
  }
  return true;
}

// Elements

static bool read_attr(mica_parser *parser, const format_element *element) {
  const field *attr = element->field;
  if (attr->arity == ARITY_OPTIONAL && !is_styled_attr_next(parser, element))
    return true;
  return (parser->draft->properties[attr->index] = parse_styled_attr(parser, element)) != NULL;
}

static bool read_affine(mica_parser *parser, const format_element *element) {
  const mica_attr **map = &parser->draft->properties[element[1].field->index];
  if (element->kind == ELEMENT_AFFINE_EXPRS)
    return (*map = read_affine_exprs(parser, element[2].field)) != NULL;
  return read_attr(parser, element + 1) && (!*map || read_affine_operands(parser, element[2].field, *map));
}

static NOINLINE bool run_rare_element(mica_parser *parser, const format_element *element) {
  switch (element->kind) {
  case ELEMENT_AFFINE_EXPRS:
  case ELEMENT_AFFINE_APPLY:
    return read_affine(parser, element);
  case ELEMENT_OPERANDS:
    if (is_index_list(element->field))
      return read_indices(parser, element->field);
    if (arity_of(element) == ARITY_GROUPS)
      return read_repeated(parser, element, '(', read_operand_group);
    return read_repeated(parser, element, '%', read_operand);
  case ELEMENT_TYPES:
    return read_types(parser, element);
  case ELEMENT_REGIONS:
    return read_repeated(parser, element, '{', read_custom_region);
  case ELEMENT_SUCCESSORS:
    return read_repeated(parser, element, '^', read_successor);
  case ELEMENT_FUNCTION_TYPE:
    return read_function_type(parser, element);
  case ELEMENT_UNIT:
    parser->draft->properties[element->field->index] = mica_attr_unit(parser->context);
    return true;
  case ELEMENT_ATTR_DICT:
    return mica_parse_attr_dict(parser, element->has_keyword);
  case ELEMENT_PROP_DICT:
    return peek(parser) != '<' || read_properties(parser);
  case ELEMENT_CUSTOM:
    return run_directive(parser, element);
  case ELEMENT_OPTIONAL:
    return run_optional(parser, element);
  case ELEMENT_OILIST:
    return run_oilist(parser, element);
  default:
    return true;
  }
}

// Settles what most formats are made of, and what is mostly absent.
static inline bool run_element(mica_parser *parser, const format_element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return expect_literal(parser, element);
  case ELEMENT_OPERANDS:
    return arity_of(element) == ARITY_ONE ? read_operand(parser, element->field->index)
                                          : run_rare_element(parser, element);
  case ELEMENT_TYPES:
    return arity_of(element) == ARITY_ONE ? read_type(parser, element) : run_rare_element(parser, element);
  case ELEMENT_ATTR:
    return read_attr(parser, element);
  case ELEMENT_ATTR_DICT:
    return (peek(parser) != '{' && !element->has_keyword) || run_rare_element(parser, element);
  case ELEMENT_OPTIONAL:
    return is_surely_absent(parser, element) || run_rare_element(parser, element);
  default:
    return run_rare_element(parser, element);
  }
}

static bool run_elements(mica_parser *parser, const format_element *element, const format_element *end) {
  for (; element < end; element = element_next(element))
    if (!run_element(parser, element))
      return false;
  return true;
}

bool run_op_format(mica_parser *parser) {
  const format *syntax = parser->draft->kind->format;
  return run_elements(parser, syntax->elements, syntax->end);
}
