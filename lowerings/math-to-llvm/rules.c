// `convert-math-to-llvm`. An op is an intrinsic if LLVM has one, and otherwise a call of the C library's function for
// each element. Those are the functions that the interpreter calls, so the results are the same.

#include "power.h"

#include <mica/arith.h>

#include <string.h>

enum { MOST_OPERANDS = 3 };

// Narrow floats

// The interpreter rounds a narrow float's functions correctly. Going through `f64` does too, and through `f32` does
// not.
static const mica_type *working_type(const mica_llvm_site *site, const mica_type *type) {
  if (mica_type_width(mica_type_scalar(type)) >= 32)
    return type;
  const bool may_be_close = mica_attr_int_value(mica_op_attr(site->op, "fastmath")) & MICA_FASTMATH_AFN;
  return mica_type_with_scalar(
      type, mica_type_float(mica_type_context(type), may_be_close ? MICA_FLOAT_F32 : MICA_FLOAT_F64));
}

static mica_value *widen(const mica_llvm_site *site, mica_value *value) {
  const mica_type *type = mica_value_type(value), *wide = working_type(site, type);
  return wide == type ? value : MICA_BUILD_VALUE(site->builder, "llvm.fpext", MICA_OPERANDS(value), MICA_RESULTS(wide));
}

static mica_value *narrow(const mica_llvm_site *site, mica_value *value, const mica_type *type) {
  return !value || mica_value_type(value) == type
             ? value
             : MICA_BUILD_VALUE(site->builder, "llvm.fptrunc", MICA_OPERANDS(value), MICA_RESULTS(type));
}

// Calls

typedef mica_value *(*element_fn)(const mica_llvm_site *site, const char *name, mica_value *const *operands);

static mica_value *build_each_element(const mica_llvm_site *site, element_fn build, const char *name) {
  const mica_type *type = site->types[0];
  if (!mica_type_is_shaped(type))
    return build(site, name, site->operands);
  if (mica_type_is_scalable(type, 0)) {
    mica_rewriter_decline(site->rewriter, "it is a call for each element, and a scalable vector has no fixed number");
    return NULL;
  }
  mica_context *context = mica_type_context(type);
  mica_value *whole = MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(type));
  for (int64_t index = 0; whole && index < mica_type_shape(type)[0]; index++) {
    mica_value *position = mica_llvm_int(site->builder, mica_type_int(context, 64), index), *operands[MOST_OPERANDS];
    for (size_t i = 0; i < mica_op_operand_count(site->op); i++)
      operands[i] = MICA_BUILD_VALUE(site->builder, "llvm.extractelement", MICA_OPERANDS(site->operands[i], position));
    mica_value *element = mica_context_is_halted(context) ? NULL : build(site, name, operands);
    whole = MICA_BUILD_VALUE(site->builder, "llvm.insertelement", MICA_OPERANDS(whole, element, position));
  }
  return whole;
}

// `name` has no suffix for the type yet.
static mica_value *call_library(const mica_llvm_site *site, const char *name, mica_value *const *operands) {
  const mica_type *type = mica_type_scalar(site->types[0]), *wide = working_type(site, type);
  const size_t count = mica_op_operand_count(site->op);
  mica_value *arguments[MOST_OPERANDS];
  for (size_t i = 0; i < count; i++)
    arguments[i] = widen(site, operands[i]);
  name = mica_llvm_math_function(site, name, wide, NULL);
  const mica_op *call = name ? mica_llvm_call(site, name, arguments, count, wide) : NULL;
  return call ? narrow(site, mica_llvm_carry_flags(site, mica_op_result(call, 0)), type) : NULL;
}

static const char *last_word(const char *name) {
  return strrchr(name, '.') + 1;
}

static mica_value *build_library_calls(mica_llvm_site *site) {
  return build_each_element(site, call_library, last_word(mica_op_name(site->op)));
}

static mica_value *call_power(const mica_llvm_site *site, const char *name, mica_value *const *operands) {
  (void)name;
  return math_llvm_call_power(site, operands);
}

static mica_value *build_power(mica_llvm_site *site) {
  return build_each_element(site, call_power, NULL);
}

// Intrinsics. Each has the name of the function that LLVM may call for it, and is of no use if the module takes that.

static bool is_usable(const mica_llvm_site *site, const char *intrinsic, const mica_type *type) {
  bool is_usual;
  return mica_llvm_math_function(site, last_word(intrinsic), type, &is_usual) && is_usual;
}

static mica_value *apply_intrinsic(const mica_llvm_site *site, const char *intrinsic) {
  if (!is_usable(site, intrinsic, working_type(site, site->types[0])))
    return build_each_element(site, call_library, last_word(intrinsic));
  mica_value *operands[MOST_OPERANDS] = {0};
  const size_t count = mica_op_operand_count(site->op);
  for (size_t i = 0; i < count; i++)
    operands[i] = widen(site, site->operands[i]);
  mica_value *result = MICA_BUILD_VALUE(site->builder, intrinsic, .operands = operands, .operand_count = count);
  return narrow(site, mica_llvm_carry_flags(site, result), site->types[0]);
}

// One that rounds at most once needs no wider type.
static mica_value *build_exact_intrinsic(mica_llvm_site *site) {
  if (!is_usable(site, site->user_data, site->types[0]))
    return build_library_calls(site);
  const mica_op *made = mica_llvm_build_like(site, site->user_data);
  return made ? mica_op_result(made, 0) : NULL;
}

static mica_value *build_intrinsic(mica_llvm_site *site) {
  return apply_intrinsic(site, site->user_data);
}

static bool lower_sincos(mica_llvm_site *site) {
  site->results[0] = apply_intrinsic(site, "llvm.intr.sin");
  site->results[1] = apply_intrinsic(site, "llvm.intr.cos");
  return site->results[0] && site->results[1];
}

static mica_value *build_binary(const mica_llvm_site *site, const char *name, mica_value *a, mica_value *b) {
  return mica_llvm_carry_flags(site, MICA_BUILD_VALUE(site->builder, name, MICA_OPERANDS(a, b)));
}

static mica_value *build_one(const mica_llvm_site *site, const mica_type *type) {
  return MICA_BUILD_VALUE(site->builder, "llvm.mlir.constant", MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"value", mica_attr_float(type, 1)}));
}

static mica_value *build_reciprocal_root(mica_llvm_site *site) {
  mica_value *operand = widen(site, site->operands[0]), *one = build_one(site, mica_value_type(operand));
  mica_value *root = MICA_BUILD_VALUE(site->builder, "llvm.intr.sqrt", MICA_OPERANDS(operand));
  return narrow(site, build_binary(site, "llvm.fdiv", one, mica_llvm_carry_flags(site, root)), site->types[0]);
}

// Exact ops

// The intrinsics do not compile for the widest floats, which `arith` has other means for.
static mica_value *build_clamp(mica_llvm_site *site) {
  const bool is_wide = mica_type_width(mica_type_scalar(site->types[0])) > 64;
  mica_value *below =
      build_binary(site, is_wide ? "arith.minimumf" : "llvm.intr.minimum", site->operands[0], site->operands[2]);
  return build_binary(site, is_wide ? "arith.maximumf" : "llvm.intr.maximum", below, site->operands[1]);
}

// An intrinsic on one operand that also takes a constant.
typedef struct tuned_intrinsic {
  const char *op, *attribute;
  uint32_t width;
  int64_t value;
} tuned_intrinsic;

static mica_value *build_tuned(mica_llvm_site *site) {
  const tuned_intrinsic *tuned = site->user_data;
  const mica_attr *value = mica_attr_int(mica_type_int(mica_op_context(site->op), tuned->width), tuned->value);
  return MICA_BUILD_VALUE(site->builder, tuned->op, MICA_OPERANDS(site->operands[0]), MICA_RESULTS(site->types[0]),
                          MICA_NAMED_ATTRS({tuned->attribute, value}));
}

// The classes of `llvm.is.fpclass`, each with both signs or both kinds.
enum { CLASS_NAN = 0x003, CLASS_INFINITE = 0x204, CLASS_NORMAL = 0x108, CLASS_FINITE = 0x1F8 };

#define FUNCTION(name) MICA_LLVM_RULE("math." name), .build = build_intrinsic, .user_data = "llvm.intr." name
#define EXACT_FUNCTION(name)                                                                                           \
  MICA_LLVM_RULE("math." name), .build = build_exact_intrinsic, .user_data = "llvm.intr." name
#define TUNED(...) .build = build_tuned, .user_data = (void *)(&(const tuned_intrinsic){__VA_ARGS__})
#define IN_CLASSES(set) TUNED("llvm.intr.is.fpclass", "bit", 32, set)

static const mica_llvm_rule rules[] = {
    {FUNCTION("exp")},
    {FUNCTION("exp2")},
    {FUNCTION("log")},
    {FUNCTION("log2")},
    {FUNCTION("log10")},
    {FUNCTION("sin")},
    {FUNCTION("cos")},
    {FUNCTION("tan")},
    {FUNCTION("asin")},
    {FUNCTION("acos")},
    {FUNCTION("atan")},
    {FUNCTION("atan2")},
    {FUNCTION("sinh")},
    {FUNCTION("cosh")},
    {FUNCTION("tanh")},
    {MICA_LLVM_RULE("math.powf"), .build = build_intrinsic, .user_data = "llvm.intr.pow"},
    {MICA_LLVM_RULE("math.sincos"), .lower = lower_sincos},
    {MICA_LLVM_RULE("math.rsqrt"), .build = build_reciprocal_root},
    {MICA_LLVM_RULE("math.asinh, math.acosh, math.atanh, math.cbrt, math.erf, math.erfc, math.expm1, math.log1p"),
     .build = build_library_calls},
    {MICA_LLVM_RULE("math.ipowi, math.fpowi"), .build = build_power},

    {EXACT_FUNCTION("ceil")},
    {EXACT_FUNCTION("floor")},
    {EXACT_FUNCTION("trunc")},
    {EXACT_FUNCTION("round")},
    {EXACT_FUNCTION("roundeven")},
    {EXACT_FUNCTION("fma")},
    {MICA_LLVM_ROW("math.sqrt", "llvm.intr.sqrt")},
    {MICA_LLVM_ROW("math.absf", "llvm.intr.fabs")},
    {MICA_LLVM_ROW("math.copysign", "llvm.intr.copysign")},
    {MICA_LLVM_RULE("math.clampf"), .build = build_clamp},
    {MICA_LLVM_RULE("math.isnan"), IN_CLASSES(CLASS_NAN)},
    {MICA_LLVM_RULE("math.isinf"), IN_CLASSES(CLASS_INFINITE)},
    {MICA_LLVM_RULE("math.isnormal"), IN_CLASSES(CLASS_NORMAL)},
    {MICA_LLVM_RULE("math.isfinite"), IN_CLASSES(CLASS_FINITE)},

    {MICA_LLVM_ROW("math.ctpop", "llvm.intr.ctpop")},
    {MICA_LLVM_RULE("math.absi"), TUNED("llvm.intr.abs", "is_int_min_poison", 1, false)},
    {MICA_LLVM_RULE("math.ctlz"), TUNED("llvm.intr.ctlz", "is_zero_poison", 1, false)},
    {MICA_LLVM_RULE("math.cttz"), TUNED("llvm.intr.cttz", "is_zero_poison", 1, false)},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("math"), .rules = rules,
                                            .expand = math_llvm_define_powers};

const mica_pass_def math_to_llvm_passes[] = {
    {MICA_PASS("convert-math-to-llvm", "Turns each op of `math` into LLVM's intrinsic, or else into calls."),
     MICA_LLVM_PASS(&lowering), .title = "ConvertMathToLLVMPass",
     .description = "`approximate-log1p` has no effect: `math.log1p` is always the C library's.",
     .options = "approximate-log1p: bool = true", .depends = "arith, llvm, math", .gives_way = true},
    {0},
};
