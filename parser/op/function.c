// The syntax that all functions share: `private @name(%a: type {attrs}) -> (type {attrs}) attributes {...} {body}`.
#include "op/op.h"

// Pushes a type and then its dictionary, which may be empty.
static bool push_typed_slot(mica_parser *parser) {
  return push_attr(parser, mica_parse_type(parser)) &&
         push_attr(parser,
                   peek(parser) == '{' ? parse_dictionary(parser) : pop_dictionary(parser, parser->entries.count));
}

static bool push_input(mica_parser *parser, bool is_named) {
  mica_argument *argument = NULL;
  if (is_named != (peek(parser) == '%') && (!is_named || is_type_next(parser)))
    return FAIL(parser, "either all of a function's arguments have names, or none has");
  if ((is_named && !((argument = mica_parse_argument(parser)) && expect(parser, ':'))) || !push_typed_slot(parser))
    return false;
  if (argument)
    argument->type = as_type(parser->attrs.items[parser->attrs.count - 2]);
  return mica_parse_argument_loc(parser, argument);
}

static bool push_inputs(mica_parser *parser, bool *is_variadic) {
  if (!expect(parser, '('))
    return false;
  const bool is_named = peek(parser) == '%';
  if (is_named && !parser->draft->kind->fields[FIELD_REGION].count)
    return fail_expecting(parser, "a type");
  for (bool more = peek(parser) != ')'; more; more = accept(parser, ',')) {
    if (is_variadic && (*is_variadic = accept_token(parser, MICA_STR("..."))))
      break;
    if (!push_input(parser, is_named))
      return false;
  }
  return expect(parser, ')');
}

static bool push_results(mica_parser *parser) {
  if (!accept_token(parser, MICA_STR("->")))
    return true;
  if (!accept(parser, '('))
    return push_attr(parser, mica_parse_type(parser)) &&
           push_attr(parser, pop_dictionary(parser, parser->entries.count));
  for (bool more = peek(parser) != ')'; more; more = accept(parser, ','))
    if (!push_typed_slot(parser))
      return false;
  return expect(parser, ')');
}

// Sets an array of dictionaries, unless all are empty.
static bool set_dictionaries(mica_parser *parser, const char *name, const mica_attr *const *dictionaries,
                             size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (dictionaries[i]->child_count) {
      const mica_attr *array = mica_attr_array(parser->context, dictionaries, count);
      mica_parser_set_attr(parser, name, array);
      return array != NULL;
    }
  }
  return true;
}

NOINLINE const mica_type *mica_parse_signature(mica_parser *parser, bool *is_variadic) {
  size_t count, base = parser->attrs.count;
  if (!parser->draft)
    return FAIL(parser, "only an op has a signature"), NULL;
  if (is_variadic)
    *is_variadic = false;
  if (!push_inputs(parser, is_variadic))
    return NULL;
  const size_t inputs = (parser->attrs.count - base) / 2;
  if (!push_results(parser))
    return NULL;
  const mica_attr *const *pairs = pop_attrs(parser, base, &count);
  count /= 2;
  const mica_type **types = MICA_NEW(parser->scratch, const mica_type *, count);
  const mica_attr **dictionaries = MICA_NEW(parser->scratch, const mica_attr *, count);
  for (size_t i = 0; i < count; i++) {
    types[i] = as_type(pairs[2 * i]);
    dictionaries[i] = pairs[2 * i + 1];
  }
  const mica_type *type = mica_type_function(parser->context, types, inputs, types + inputs, count - inputs);
  const bool is_read = type && set_dictionaries(parser, "arg_attrs", dictionaries, inputs) &&
                       set_dictionaries(parser, "res_attrs", dictionaries + inputs, count - inputs);
  return is_read ? type : NULL;
}

static bool parse_signature(mica_parser *parser) {
  const mica_type *type = mica_parse_signature(parser, NULL);
  mica_parser_set_attr(parser, "function_type", as_attr(type));
  return type != NULL;
}

static bool parse_name(mica_parser *parser) {
  const mica_str keyword = peek_word(parser);
  if (IS_WORD(keyword, "private") || IS_WORD(keyword, "public") || IS_WORD(keyword, "nested")) {
    take(parser, keyword);
    mica_parser_set_attr(parser, "sym_visibility", mica_attr_string(parser->context, keyword));
  }
  const mica_attr *name = mica_parse_symbol_name(parser);
  mica_parser_set_attr(parser, "sym_name", name);
  return name != NULL;
}

// `<types>`, for a generic function.
static bool parse_type_parameters(mica_parser *parser) {
  size_t count, base = parser->attrs.count;
  if (peek(parser) != '<' || !op_kind_field(parser->draft->kind, "type_parameters"))
    return true;
  if (!expect(parser, '<') || (peek(parser) != '>' && !push_types(parser)) || !expect(parser, '>'))
    return false;
  const mica_attr *const *types = pop_attrs(parser, base, &count);
  const mica_attr *array = mica_attr_array(parser->context, types, count);
  mica_parser_set_attr(parser, "type_parameters", array);
  return array != NULL;
}

static bool parse_body(mica_parser *parser) {
  const place where = here(parser);
  if (!read_region(parser, 0))
    return false;
  return VECTOR_LAST(parser->parts).region->first ||
         FAIL_AT(parser, where, "a function's body cannot be empty; to declare one, leave out the braces");
}

bool mica_parse_function(mica_parser *parser) {
  if (!parser->draft || !parser->draft->kind->fields[FIELD_REGION].count)
    return FAIL(parser, "only an op with a region can be read as a function");
  return parse_name(parser) && parse_type_parameters(parser) && parse_signature(parser) &&
         mica_parse_attr_dict(parser, true) && (peek(parser) != '{' || parse_body(parser));
}
