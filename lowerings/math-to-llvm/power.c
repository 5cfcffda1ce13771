// Repeated squaring, in the interpreter's order. `llvm.powi` would not do: it takes only 32 bits, and LLVM folds it in
// another way than it runs it.
#include "power.h"

#include <mica/print.h>

// The types that a function works in. Few serve all ops, since narrow numbers are widened for the call.
typedef struct power_types {
  const mica_type *base, *exponent;
} power_types;

static const mica_type *working_type(const mica_value *value, const mica_pass *pass) {
  const mica_type *type = mica_type_scalar(mica_value_type(value));
  mica_context *context = mica_type_context(type);
  if (mica_type_float_format(type))
    return mica_type_width(type) < 32 ? mica_type_float(context, MICA_FLOAT_F64) : type;
  const uint32_t width = mica_type_kind_of(type) == MICA_TYPE_INDEX ? (uint32_t)mica_llvm_option(pass, "index-bitwidth")
                                                                    : mica_type_width(type);
  return mica_type_int(context, width > 64 ? width : 64);
}

static power_types types_of(const mica_op *op, const mica_pass *pass) {
  return (power_types){working_type(mica_op_operand(op, 0), pass), working_type(mica_op_operand(op, 1), pass)};
}

static const mica_attr *function_name(power_types types) {
  mica_context *context = mica_type_context(types.base);
  mica_buffer *name = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_append(name, MICA_STR("mica.power."));
  mica_type_print(types.base, mica_write_buffer, name);
  mica_buffer_printf(name, ".i%u", (unsigned)mica_type_width(types.exponent));
  return mica_attr_string(context, mica_buffer_text(name));
}

// The function

static mica_value *build(mica_builder *builder, const char *name, mica_value *a, mica_value *b) {
  return MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(a, b));
}

static mica_value *build_select(mica_builder *builder, mica_value *condition, mica_value *a, mica_value *b) {
  return MICA_BUILD_VALUE(builder, "llvm.select", MICA_OPERANDS(condition, a, b));
}

static mica_value *build_comparison(mica_builder *builder, mica_value *a, const char *predicate, int64_t constant) {
  return mica_llvm_compare(builder, predicate, a, mica_llvm_int(builder, mica_value_type(a), constant));
}

static mica_value *build_magnitude(mica_builder *builder, mica_value *integer) {
  return MICA_BUILD_VALUE(
      builder, "llvm.intr.abs", MICA_OPERANDS(integer), MICA_RESULTS(mica_value_type(integer)),
      MICA_NAMED_ATTRS({"is_int_min_poison", mica_attr_bool(mica_builder_context(builder), false)}));
}

static mica_value *build_one(mica_builder *builder, const mica_type *type) {
  const mica_attr *one = mica_type_float_format(type) ? mica_attr_float(type, 1) : mica_attr_int(type, 1);
  return MICA_BUILD_VALUE(builder, "llvm.mlir.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", one}));
}

// Of an integer's reciprocal nothing is left, unless the base is 1 or -1.
static mica_value *build_reciprocal(mica_builder *builder, mica_value *power, mica_value *base) {
  const mica_type *type = mica_value_type(base);
  if (mica_type_float_format(type))
    return build(builder, "llvm.fdiv", build_one(builder, type), power);
  mica_value *is_unit = build_comparison(builder, build_magnitude(builder, base), "eq", 1);
  return build_select(builder, is_unit, power, mica_llvm_int(builder, type, 0));
}

enum { POWER, SQUARE, BITS_LEFT, CARRIED };

// Fills the block that the builder is in, which takes one bit of the exponent. Returns the power so far.
static mica_value *build_turn(mica_builder *builder, power_types types, mica_block *done) {
  mica_block *turn = mica_builder_block(builder);
  mica_value **now = mica_block_arguments(turn), *next[CARRIED], *one = build_one(builder, types.exponent);
  const char *multiply = mica_type_float_format(types.base) ? "llvm.fmul" : "llvm.mul";
  mica_value *is_odd = build_comparison(builder, build(builder, "llvm.and", now[BITS_LEFT], one), "ne", 0);
  next[POWER] = build_select(builder, is_odd, build(builder, multiply, now[POWER], now[SQUARE]), now[POWER]);
  next[SQUARE] = build(builder, multiply, now[SQUARE], now[SQUARE]);
  next[BITS_LEFT] = build(builder, "llvm.lshr", now[BITS_LEFT], one);
  MICA_BUILD(builder, "llvm.cond_br", MICA_SUCCESSORS(turn, done),
             MICA_FIELDS(MICA_FIELD("condition", build_comparison(builder, next[BITS_LEFT], "ne", 0)),
                         {"trueDestOperands", next, CARRIED}));
  return next[POWER];
}

static void build_body(mica_builder *builder, mica_region *body, power_types types) {
  const mica_type *carried[CARRIED] = {[POWER] = types.base, [SQUARE] = types.base, [BITS_LEFT] = types.exponent};
  mica_block *entry = mica_builder_add_block(builder, body, &carried[SQUARE], 2);
  mica_value *base = mica_block_argument(entry, 0), *exponent = mica_block_argument(entry, 1);
  mica_value *one = build_one(builder, types.base), *magnitude = build_magnitude(builder, exponent);
  mica_block *turn = mica_builder_add_block(builder, body, carried, CARRIED);
  mica_block *done = mica_builder_add_block(builder, body, NULL, 0);
  mica_builder_set_point(builder, entry, NULL);
  MICA_BUILD(builder, "llvm.br", MICA_OPERANDS(one, base, magnitude), MICA_SUCCESSORS(turn));
  mica_builder_set_point(builder, turn, NULL);
  mica_value *power = build_turn(builder, types, done);
  mica_builder_set_point(builder, done, NULL);
  mica_value *is_negative = build_comparison(builder, exponent, "slt", 0);
  MICA_BUILD(builder, "llvm.return",
             MICA_OPERANDS(build_select(builder, is_negative, build_reciprocal(builder, power, base), power)));
}

static mica_op *create_function(power_types types, mica_loc loc) {
  mica_context *context = mica_type_context(types.base);
  mica_builder *builder = mica_builder_create(mica_context_scratch(context));
  mica_builder_set_loc(builder, loc);
  const mica_type *signature =
      mica_type_function(context, (const mica_type *[]){types.base, types.exponent}, 2, &types.base, 1);
  mica_op *function =
      MICA_BUILD(builder, "llvm.func",
                 MICA_NAMED_ATTRS({"sym_name", function_name(types)},
                                  {"function_type", mica_type_as_attr(mica_llvm_type_function(signature, false))},
                                  {"linkage", mica_attr_enum_case(context, "llvm.linkage", "internal")}));
  build_body(builder, mica_op_region(function, 0), types);
  return function;
}

bool math_llvm_define_powers(mica_op *root, const mica_pass *pass, void *user_data) {
  (void)user_data;
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(mica_op_context(root)));
  MICA_EACH_NESTED_OP (op, root) {
    mica_op *module = mica_op_is(op, "math.ipowi") || mica_op_is(op, "math.fpowi") ? mica_symbol_scope(op) : NULL;
    if (!module || !mica_op_is_within(module, root))
      continue;
    const power_types types = types_of(op, pass);
    if (mica_llvm_type_is_compatible(types.base) && !mica_symbols_find(symbols, module, function_name(types)))
      mica_symbols_insert(symbols, module, create_function(types, mica_op_loc(op)),
                          mica_block_first_op(mica_op_entry(module, 0)));
  }
  return true;
}

// The call

static mica_value *resize(mica_builder *builder, mica_value *value, const mica_type *type) {
  static const char *const casts[2][2] = {{"llvm.trunc", "llvm.sext"}, {"llvm.fptrunc", "llvm.fpext"}};
  if (!value || mica_value_type(value) == type)
    return value;
  const bool widens = mica_type_width(mica_value_type(value)) < mica_type_width(type);
  return MICA_BUILD_VALUE(builder, casts[mica_type_float_format(type) != MICA_FLOAT_NONE][widens], MICA_OPERANDS(value),
                          MICA_RESULTS(type));
}

mica_value *math_llvm_call_power(const mica_llvm_site *site, mica_value *const *operands) {
  const power_types types = types_of(site->op, site->pass);
  mica_value *arguments[2];
  arguments[0] = resize(site->builder, operands[0], types.base);
  arguments[1] = resize(site->builder, operands[1], types.exponent);
  const mica_op *call =
      mica_llvm_call(site, mica_attr_string_value(function_name(types)).data, arguments, 2, types.base);
  return call ? resize(site->builder, mica_op_result(call, 0), mica_value_type(operands[0])) : NULL;
}
