// A plugin whose type and ops lower to `llvm`: a fraction is a struct of two integers.
#include <mica/core.h>
#include <mica/llvm_lowering.h>

static const mica_attr_def types[] = {
    {MICA_TYPE("fraction.value", "A numerator and a denominator.")},
    {0},
};

static const mica_op_def ops[] = {
    {MICA_OP("fraction.make", "A fraction of two integers."), .operands = "above: i64, below: i64",
     .results = "result: !fraction.value", .traits = "pure", .format = "$above `,` $below attr-dict"},
    {MICA_OP("fraction.truncate", "The whole part of a fraction."), .operands = "value: !fraction.value",
     .results = "result: i64", .traits = "no_effects", .format = "$value attr-dict"},
    {MICA_OP("fraction.round", "The whole number nearest to a float."), .operands = "value: T", .results = "result: T",
     .where = "T: like<float>", .traits = "pure, elementwise", .format = "$value attr-dict `:` type($value)"},
    {0},
};

static const mica_type *convert_fraction(const mica_type *type, void *user_data) {
  (void)user_data;
  mica_context *context = mica_type_context(type);
  const mica_type *parts[] = {mica_type_int(context, 64), mica_type_int(context, 64)};
  return mica_type_is(type, "fraction.value") ? mica_llvm_type_struct(context, parts, 2, false) : NULL;
}

static mica_value *build_fraction(mica_llvm_site *site) {
  mica_value *whole = MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(site->types[0]));
  for (int64_t i = 0; i < 2; i++)
    whole = mica_llvm_insert(site->builder, whole, site->operands[i], &i, 1);
  return whole;
}

static mica_value *build_quotient(mica_llvm_site *site) {
  mica_value *above = mica_llvm_extract(site->builder, site->operands[0], &(int64_t){0}, 1);
  mica_value *below = mica_llvm_extract(site->builder, site->operands[0], &(int64_t){1}, 1);
  return MICA_BUILD_VALUE(site->builder, "llvm.sdiv", MICA_OPERANDS(above, below));
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("fraction.make"), .build = build_fraction},
    {MICA_LLVM_RULE("fraction.truncate"), .build = build_quotient},
    {MICA_LLVM_ROW("fraction.round", "llvm.intr.round")},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("fraction"), .rules = rules,
                                            .convert_type = convert_fraction};

static const mica_pass_def passes[] = {
    {MICA_PASS("convert-fraction-to-llvm", "Turns fractions into structs."), MICA_LLVM_PASS(&lowering),
     .depends = "llvm"},
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("fraction", "Fractions."), .types = types, .ops = ops, .passes = passes, .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("fractions", load)
