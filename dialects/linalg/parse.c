// Reading the structured ops. All have `ins(...) outs(...)`, and most leave their body out of the text.
#include "ops.h"

#include <mica/parse.h>

static const mica_attr *parse_dictionary(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *attr = mica_parse_attr(parser);
  if (!attr || mica_attr_kind_of(attr) == MICA_ATTR_DICTIONARY)
    return attr;
  MICA_ERROR_AT(mica_parser_context(parser), loc, "expected a dictionary of attributes, but found {}", attr);
  return NULL;
}

static bool parse_attributes(mica_parser *parser) {
  const mica_attr *dictionary = parse_dictionary(parser);
  for (size_t i = 0; i < mica_dictionary_count(dictionary); i++)
    mica_parser_set_attr(parser, mica_attr_string_value(mica_dictionary_name(dictionary, i)).data,
                         mica_dictionary_value(dictionary, i));
  return dictionary != NULL;
}

// Operands and results

static bool parse_group(mica_parser *parser, const char *keyword, const char *field) {
  const mica_type **types = NULL;
  size_t count = 0;
  if (!mica_parser_accept(parser, keyword))
    return true;
  if (!mica_parse_token(parser, "(") || !mica_parse_operands(parser, field, NULL) || !mica_parse_token(parser, ":") ||
      !mica_parse_types(parser, &types, &count))
    return false;
  mica_parser_add_types(parser, field, types, count);
  return mica_parse_token(parser, ")");
}

static bool parse_groups(mica_parser *parser) {
  return parse_group(parser, "ins", "inputs") && parse_group(parser, "outs", "outputs");
}

// `<{properties}> {attributes} ins(...) outs(...)`, of which each part may be left out.
static bool parse_operands(mica_parser *parser) {
  return (!mica_parser_accept(parser, "<") || (parse_attributes(parser) && mica_parse_token(parser, ">"))) &&
         mica_parse_attr_dict(parser, false) && parse_groups(parser);
}

// `name = [0, 2] {attributes}`
static bool parse_dimensions(mica_parser *parser, const char *name) {
  mica_context *context = mica_parser_context(parser);
  MICA_VECTOR(int64_t) *list = mica_vector_create(mica_context_scratch(context));
  if (!mica_parse_token(parser, name) || !mica_parse_token(parser, "=") || !mica_parse_token(parser, "["))
    return false;
  for (bool has_more = !mica_parser_peek(parser, "]"); has_more; has_more = mica_parser_accept(parser, ","))
    if (!mica_parse_int(parser, MICA_VECTOR_PUSH(list, 0)))
      return false;
  mica_parser_set_attr(parser, name, mica_attr_int_array(mica_type_int(context, 64), list->items, list->count));
  return mica_parse_token(parser, "]") && mica_parse_attr_dict(parser, false);
}

// Bodies that are not in the text. They have the locations that MLIR gives them, which are mostly unknown.

static mica_builder *start_body(mica_parser *parser) {
  size_t input_count, output_count;
  const mica_type **inputs = mica_parser_types(parser, "inputs", &input_count);
  const mica_type **outputs = mica_parser_types(parser, "outputs", &output_count);
  const mica_type **types = MICA_SCRATCH(mica_parser_context(parser), const mica_type *, input_count + output_count);
  for (size_t i = 0; i < input_count + output_count; i++)
    types[i] = type_in_body(i < input_count ? inputs[i] : outputs[i - input_count]);
  if (output_count)
    return mica_parser_build_region(parser, "body", types, input_count + output_count);
  MICA_ERROR_AT(mica_parser_context(parser), mica_parser_op_loc(parser), "the op needs 'outs(...)' to write into");
  return NULL;
}

// Errors are reported at the builder's location, so the body is built with that. Returns true.
static bool drop_locs(const mica_builder *builder, bool of_ops) {
  const mica_block *body = mica_builder_block(builder);
  for (size_t i = 0; i < mica_block_argument_count(body); i++)
    mica_value_set_loc(mica_block_argument(body, i), MICA_LOC_UNKNOWN);
  for (mica_op *op = of_ops ? mica_block_first_op(body) : NULL; op; op = mica_op_next(op))
    mica_op_set_loc(op, MICA_LOC_UNKNOWN);
  return true;
}

static mica_builder *build_row_body(mica_parser *parser) {
  mica_builder *builder = start_body(parser);
  return builder && linalg_build_row_body(builder, mica_parser_user_data(parser), mica_parser_attr(parser, "cast"))
             ? builder
             : NULL;
}

// For an op with one input and one output, whose locations its arguments take.
static bool build_copying_body(mica_parser *parser) {
  static const char *const fields[] = {"inputs", "outputs"};
  const mica_builder *builder = build_row_body(parser);
  for (size_t i = 0; builder && i < MICA_COUNT(fields); i++)
    mica_value_set_loc(mica_block_argument(mica_builder_block(builder), i),
                       mica_parser_operand_loc(parser, fields[i], 0));
  return builder;
}

static bool parse_signature(mica_parser *parser) {
  return parse_operands(parser) && mica_parse_attr_dict(parser, false) && mica_parse_arrow_types(parser, "results");
}

bool mica_linalg_parse(mica_parser *parser) {
  const mica_builder *builder = parse_signature(parser) ? build_row_body(parser) : NULL;
  return builder && drop_locs(builder, true);
}

bool linalg_parse_transpose(mica_parser *parser) {
  return parse_operands(parser) && parse_dimensions(parser, "permutation") && build_copying_body(parser);
}

bool linalg_parse_broadcast(mica_parser *parser) {
  return parse_operands(parser) && parse_dimensions(parser, "dimensions") && build_copying_body(parser);
}

// Ops that may state their maps

static bool parse_assigned(mica_parser *parser, const char *name) {
  const mica_attr *value =
      mica_parse_token(parser, name) && mica_parse_token(parser, "=") ? mica_parse_attr(parser) : NULL;
  if (value)
    mica_parser_set_attr(parser, name, value);
  return value != NULL;
}

static bool parse_optional_maps(mica_parser *parser) {
  return !mica_parser_peek(parser, "indexing_maps") || parse_assigned(parser, "indexing_maps");
}

bool linalg_parse_contract(mica_parser *parser) {
  return parse_assigned(parser, "indexing_maps") && mica_linalg_parse(parser);
}

bool linalg_parse_matmul(mica_parser *parser) {
  if (!parse_optional_maps(parser) || !mica_linalg_parse(parser))
    return false;
  if (!mica_parser_attr(parser, "indexing_maps"))
    mica_parser_set_attr(parser, "indexing_maps",
                         linalg_signature_maps(mica_parser_context(parser), mica_parser_user_data(parser), NULL));
  return true;
}

bool linalg_parse_elementwise(mica_parser *parser) {
  mica_builder *builder = parse_assigned(parser, "kind") && parse_optional_maps(parser) && parse_signature(parser)
                              ? start_body(parser)
                              : NULL;
  if (!builder || !linalg_build_elementwise_body(builder, mica_parser_attr(parser, "kind")))
    return false;
  const size_t rank = indexed_rank(*mica_parser_types(parser, "outputs", NULL));
  const size_t count = mica_block_argument_count(mica_builder_block(builder));
  if (!mica_parser_attr(parser, "indexing_maps"))
    mica_parser_set_attr(parser, "indexing_maps", linalg_identity_maps(mica_parser_context(parser), rank, count));
  return drop_locs(builder, true);
}

// `linalg.generic`

// The text has strings, and the op has cases of an enum.
static bool convert_iterator_types(mica_parser *parser, mica_loc loc) {
  mica_context *context = mica_parser_context(parser);
  const mica_attr *given = mica_parser_attr(parser, "iterator_types");
  if (mica_attr_kind_of(given) != MICA_ATTR_ARRAY)
    return MICA_ERROR_AT(context, loc, "'linalg.generic' needs an array 'iterator_types' in these braces");
  const size_t count = mica_attr_child_count(given);
  const mica_attr **kinds = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++) {
    uint64_t kind;
    kinds[i] = mica_attr_child(given, i);
    if (mica_enum_find_case(context, "linalg.iterator_type", mica_attr_string_value(kinds[i]), &kind))
      kinds[i] = mica_attr_enum(context, "linalg.iterator_type", kind);
    if (!mica_attr_is(kinds[i], "linalg.iterator_type"))
      return MICA_ERROR_AT(context, loc, "a loop is \"parallel\" or a \"reduction\", not {}", kinds[i]);
  }
  mica_parser_set_attr(parser, "iterator_types", mica_attr_array(context, kinds, count));
  return true;
}

bool linalg_parse_generic(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  return parse_attributes(parser) && convert_iterator_types(parser, loc) && parse_groups(parser) &&
         (!mica_parser_accept(parser, "attrs") || (mica_parse_token(parser, "=") && parse_attributes(parser))) &&
         mica_parse_region(parser, "body") && mica_parse_arrow_types(parser, "results");
}

// `linalg.map` and `linalg.reduce`, whose body is spelled out or is one op

typedef struct payload {
  const mica_op_kind *kind; // NULL if the body is spelled out.
  const mica_attr *attributes;
} payload;

// `{ arith.addf {attributes} }`
static bool parse_payload(mica_parser *parser, payload *parsed) {
  *parsed = (payload){0};
  if (!mica_parser_accept(parser, "{"))
    return true;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_str name = mica_parser_accept_keyword(parser);
  mica_capture *capture = mica_capture_begin(mica_parser_context(parser));
  if (name.size)
    parsed->kind = mica_op_kind_get(mica_parser_context(parser), name);
  else
    MICA_ERROR_AT(mica_parser_context(parser), loc, "expected the name of the op to apply");
  mica_capture_locate(capture, loc);
  mica_capture_end(capture, true);
  return parsed->kind && (!mica_parser_peek(parser, "{") || (parsed->attributes = mica_parse_attr(parser))) &&
         mica_parse_token(parser, "}");
}

// The op takes the inputs, and before them the last output if it `accumulates`.
static bool build_payload(mica_parser *parser, const payload *parsed, bool accumulates) {
  mica_builder *builder = start_body(parser);
  if (!builder)
    return false;
  const mica_block *body = mica_builder_block(builder);
  const size_t last = mica_block_argument_count(body) - 1;
  mica_value **operands = mica_block_arguments(body);
  for (size_t i = 0; accumulates && i <= last; i++)
    operands[i] = mica_block_argument(body, i ? i - 1 : last);
  mica_value *result =
      MICA_BUILD_VALUE(builder, NULL, .kind = parsed->kind, .operands = operands, .operand_count = last + accumulates,
                       MICA_RESULTS(mica_value_type(mica_block_argument(body, last))));
  for (size_t i = 0; result && i < mica_dictionary_count(parsed->attributes); i++)
    mica_op_set_attr(mica_value_op(result), mica_attr_string_value(mica_dictionary_name(parsed->attributes, i)).data,
                     mica_dictionary_value(parsed->attributes, i));
  return MICA_BUILD(builder, "linalg.yield", MICA_OPERANDS(result)) && drop_locs(builder, false);
}

static bool parse_argument(mica_parser *parser) {
  mica_argument *argument = mica_parse_argument(parser);
  const mica_type *type = argument && mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
  if (type)
    mica_argument_set_type(argument, type);
  return type && mica_parse_argument_loc(parser, argument);
}

// `(%x: f32, %y: f32) {...}`
static bool parse_spelled_body(mica_parser *parser) {
  if (!mica_parse_token(parser, "("))
    return false;
  for (bool has_more = !mica_parser_peek(parser, ")"); has_more; has_more = mica_parser_accept(parser, ","))
    if (!parse_argument(parser))
      return false;
  return mica_parse_token(parser, ")") && mica_parse_region(parser, "body");
}

bool linalg_parse_map(mica_parser *parser) {
  payload parsed;
  return parse_payload(parser, &parsed) && parse_operands(parser) && mica_parse_attr_dict(parser, false) &&
         (parsed.kind ? build_payload(parser, &parsed, false) : parse_spelled_body(parser));
}

bool linalg_parse_reduce(mica_parser *parser) {
  payload parsed;
  return parse_payload(parser, &parsed) && parse_operands(parser) && parse_dimensions(parser, "dimensions") &&
         (parsed.kind ? build_payload(parser, &parsed, true) : parse_spelled_body(parser));
}
