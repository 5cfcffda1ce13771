// Builds the scalar body of a row, by reading its formula from left to right and making each op as it is reached.
#include "notation.h"

enum { MOST_ARGUMENTS = 4 };

typedef struct formula_reader {
  mica_builder *builder;
  signature outline;
  const char *whole, *text;
  const mica_type *element; // Of the output that the present formula gives.
  mica_sign sign;           // Of a plain `cast`.
} formula_reader;

// A value, or a number that is waiting for its type. It is neither after a diagnostic.
typedef struct term {
  mica_value *value;
  mica_str number;
} term;

static mica_value *refuse(const formula_reader *reader, const char *place, const char *expected) {
  notation_refuse(mica_builder_context(reader->builder), mica_builder_loc(reader->builder), reader->whole, place,
                  expected);
  return NULL;
}

static mica_value *value_of(const formula_reader *reader, term read, const mica_type *type) {
  if (!read.number.size)
    return read.value;
  mica_number number = {0};
  const mica_flags flags = mica_type_is_a(type, "float") && mica_type_width(type)
                               ? mica_float_parse(&number, mica_type_float_format(type), read.number)
                           : mica_type_width(type) ? mica_int_parse(&number, mica_type_width(type), read.number)
                                                   : MICA_FLAG_INVALID;
  const mica_attr *constant = flags & MICA_FLAG_INVALID ? NULL : mica_attr_number(type, &number);
  mica_number_clear(&number);
  if (constant)
    return MICA_BUILD_VALUE(reader->builder, "arith.constant", MICA_NAMED_ATTRS({"value", constant}));
  MICA_ERROR_AT(mica_builder_context(reader->builder), mica_builder_loc(reader->builder),
                "the op's body needs the number {}, which is no {}", read.number, type);
  return NULL;
}

static mica_value *build_name(const formula_reader *reader, mica_str name) {
  const signature *outline = &reader->outline;
  const size_t operand = notation_find(outline->operands, outline->operand_count, name);
  const size_t loop = notation_find(outline->loops, outline->loop_count, name);
  if (operand < outline->operand_count)
    return mica_block_argument(mica_builder_block(reader->builder), operand);
  if (loop == outline->loop_count)
    return refuse(reader, name.data, "an operand, a loop, a number or a call");
  return linalg_build_index(reader->builder, loop);
}

static mica_value *build_call(const formula_reader *reader, mica_str name, mica_value *const *arguments, size_t count) {
  mica_context *context = mica_builder_context(reader->builder);
  if (linalg_function_arity(name) == count)
    return linalg_build_function(reader->builder, name, arguments);
  const bool is_unsigned = mica_str_is(name, "cast_unsigned");
  if (count == 1 && (is_unsigned || mica_str_is(name, "cast")))
    return linalg_build_cast(reader->builder, *arguments, reader->element,
                             is_unsigned ? MICA_AS_UNSIGNED : reader->sign);
  const char *spelled = mica_arena_copy(mica_context_scratch(context), name).data;
  if (mica_op_kind_exists(context, name))
    return MICA_BUILD_VALUE(reader->builder, spelled, .operands = arguments, .operand_count = count);
  const mica_node_def *node = mica_node_find(context, spelled);
  const mica_type *type = node && count == 1 ? mica_node_type(context, node) : NULL;
  return type ? linalg_build_cast(reader->builder, *arguments, type, MICA_AS_SIGNED)
              : refuse(reader, name.data, "a function of this many arguments, an op or a type");
}

static term read_term(formula_reader *reader);

// A number has the type of the last argument that is no number, or else that of the output's elements.
static mica_value *read_call(formula_reader *reader, mica_str name) {
  term terms[MOST_ARGUMENTS];
  size_t count = 0;
  const mica_type *type = reader->element;
  do {
    const term read = terms[count++] = read_term(reader);
    if (!read.value && !read.number.size)
      return NULL;
    type = read.value ? mica_value_type(read.value) : type;
  } while (count < MOST_ARGUMENTS && notation_accept(&reader->text, ","));
  if (!notation_accept(&reader->text, ")"))
    return refuse(reader, reader->text, "')'");
  mica_value *arguments[MOST_ARGUMENTS];
  for (size_t i = 0; i < count; i++)
    if (!(arguments[i] = value_of(reader, terms[i], type)))
      return NULL;
  return build_call(reader, name, arguments, count);
}

static term read_term(formula_reader *reader) {
  const mica_str number = notation_accept_number(&reader->text);
  if (number.size)
    return (term){.number = number};
  const mica_str name = notation_accept_word(&reader->text);
  return (term){.value = notation_accept(&reader->text, "(") ? read_call(reader, name) : build_name(reader, name)};
}

static bool takes(const mica_builder *builder, size_t count) {
  const size_t given = mica_block_argument_count(mica_builder_block(builder));
  return given == count || MICA_ERROR_AT(mica_builder_context(builder), mica_builder_loc(builder),
                                         "the op takes {} inputs and outputs in all, but has {}", count, given);
}

bool linalg_build_row_body(mica_builder *builder, const mica_linalg_row *row, const mica_attr *cast) {
  mica_context *context = mica_builder_context(builder);
  const bool is_unsigned = mica_attr_is(cast, "linalg.type_fn") && mica_attr_int_value(cast);
  formula_reader reader = {builder, .whole = row->body, .text = row->body,
                           .sign = is_unsigned ? MICA_AS_UNSIGNED : MICA_AS_SIGNED};
  if (!signature_read(context, mica_builder_loc(builder), row->signature, &reader.outline) ||
      !takes(builder, reader.outline.operand_count))
    return false;
  const size_t count = reader.outline.operand_count - reader.outline.input_count;
  mica_value **results = MICA_SCRATCH(context, mica_value *, count);
  for (size_t i = 0; i < count; i++) {
    if (i && !notation_accept(&reader.text, ","))
      return refuse(&reader, reader.text, "a formula for each output");
    reader.element = mica_value_type(mica_block_argument(mica_builder_block(builder), reader.outline.input_count + i));
    if (!(results[i] = value_of(&reader, read_term(&reader), reader.element)))
      return false;
  }
  if (*reader.text)
    return refuse(&reader, reader.text, "the end");
  return MICA_BUILD(builder, "linalg.yield", .operands = results, .operand_count = count);
}

bool linalg_build_elementwise_body(mica_builder *builder, const mica_attr *kind) {
  if (!mica_attr_is(kind, "linalg.elementwise_kind"))
    return MICA_ERROR_AT(mica_builder_context(builder), mica_builder_loc(builder),
                         "'linalg.elementwise' needs a kind such as #linalg.elementwise_kind<add>");
  const mica_str name = linalg_kind_name(kind);
  if (!takes(builder, linalg_function_arity(name) + 1))
    return false;
  mica_value *result = linalg_build_function(builder, name, mica_block_arguments(mica_builder_block(builder)));
  return MICA_BUILD(builder, "linalg.yield", MICA_OPERANDS(result));
}

static bool build_body(mica_builder *builder, const mica_op *op) {
  const bool is_elementwise = mica_op_is(op, "linalg.elementwise");
  if (!is_elementwise && (!mica_op_user_data(op) || !mica_op_interface(op, MICA_INTERFACE_STRUCTURED)))
    return MICA_OP_ERROR(op, "has no row that gives its body");
  const size_t count = mica_op_operand_count(op);
  const mica_type **types = mica_value_types(mica_op_operands(op), count);
  for (size_t i = 0; i < count; i++)
    types[i] = type_in_body(types[i]);
  mica_builder_set_loc(builder, mica_op_loc(op));
  mica_builder_add_block(builder, mica_op_region(op, 0), types, count);
  return is_elementwise ? linalg_build_elementwise_body(builder, mica_op_attr(op, "kind"))
                        : linalg_build_row_body(builder, mica_op_user_data(op), mica_op_attr(op, "cast"));
}

mica_op *mica_linalg_add_body(mica_op *op) {
  if (!op || build_body(mica_builder_create(mica_context_scratch(mica_op_context(op))), op))
    return op;
  mica_op_erase(op);
  return NULL;
}
