// `convert-complex-to-standard`: chooses each op's formula and the format in which to compute it.
#include <mica/pass.h>

#include "formulas.h"

#include <mica/arith.h>
#include <mica/convert.h>

enum { ALL_FINITE = MICA_FASTMATH_NNAN | MICA_FASTMATH_NINF };

static const mica_type *part_type(const mica_op *op) {
  return mica_type_element(mica_value_type(mica_op_operand(op, 0)));
}

static uint64_t flags_of(const mica_op *op) {
  return (uint64_t)mica_attr_int_value(mica_op_attr(op, "fastmath"));
}

static const formula *choose_formula(const mica_op *op, const mica_pass *pass) {
  if (!mica_op_is(op, "complex.div"))
    return formula_for(op);
  if (mica_pass_option_int(pass, "complex-range"))
    return &algebraic_division;
  return (flags_of(op) & ALL_FINITE) == ALL_FINITE ? &finite_division : formula_for(op);
}

// The library is called in double precision.
static bool relies_on_library(const mica_op *op, const mica_pass *pass) {
  return mica_pass_option_int(pass, "keep-library-functions") && mica_type_width(part_type(op)) <= 64;
}

static bool may_stay(const mica_op *op, const mica_conversion *conversion, void *pass) {
  (void)conversion;
  const formula *usual = formula_for(op);
  return !usual || (usual->kind == FORMULA_LIBRARY && relies_on_library(op, pass) && choose_formula(op, pass) == usual);
}

// An approximation needs at least the range of `f32`.
static const mica_type *working_type(const mica_op *op, const formula *chosen, const mica_pass *pass) {
  if (chosen->kind == FORMULA_DERIVED && relies_on_library(op, pass))
    return mica_type_float(mica_op_context(op), MICA_FLOAT_F64);
  if (chosen->kind != FORMULA_EXACT && mica_type_width(part_type(op)) < 32)
    return mica_type_float(mica_op_context(op), MICA_FLOAT_F32);
  return part_type(op);
}

// That an op's operands and result are finite says nothing of the steps of an approximation, or of its constants.
static const mica_attr *working_flags(const mica_op *op, const formula *chosen) {
  const uint64_t dropped = chosen->kind == FORMULA_EXACT ? 0 : ALL_FINITE;
  return mica_attr_enum(mica_op_context(op), "arith.fastmath", flags_of(op) & ~dropped);
}

static complex_term convert_parts(const char *cast, complex_term z, const mica_type *type) {
  return (complex_term){term_cast(cast, z.re, type), z.im ? term_cast(cast, z.im, type) : NULL};
}

// An integer counts as a real number.
static complex_term read_operand(mica_value *operand, const mica_type *type) {
  if (mica_type_kind_of(mica_value_type(operand)) == MICA_TYPE_COMPLEX)
    return convert_parts("arith.extf", term_split(term_of(operand)), type);
  term *real = term_cast("arith.sitofp", term_of(operand), type);
  return (complex_term){real, term_constant(real, 0)};
}

static bool lower(mica_op *op, mica_rewriter *rewriter) {
  const mica_pass *pass = mica_rewriter_user_data(rewriter);
  const formula *chosen = choose_formula(op, pass);
  if (!chosen || !mica_type_float_format(part_type(op)))
    return mica_rewriter_decline(rewriter, "the format of its parts is not known");
  const mica_type *type = working_type(op, chosen, pass);
  complex_term operands[2];
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    operands[i] = read_operand(mica_op_operand(op, i), type);
  complex_term parts = chosen->compute(operands);
  if (type != part_type(op))
    parts = convert_parts("arith.truncf", parts, part_type(op));
  mica_value *result =
      term_build(mica_rewriter_builder(rewriter), parts.im ? term_join(parts) : parts.re, working_flags(op, chosen));
  return mica_rewriter_replace(rewriter, op, &result, 1);
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_conversion *conversion = mica_conversion_create(scratch);
  mica_conversion_set_legal(conversion, NULL);
  mica_conversion_set_dynamic(conversion, "complex", may_stay, pass);
  const mica_pattern_def patterns[] = {{MICA_PATTERN("lower complex op", NULL), .rewrite = lower, .user_data = pass},
                                       {0}};
  mica_patterns *set = mica_patterns_create(scratch);
  return mica_patterns_add(set, patterns) && mica_conversion_apply(conversion, root, set, MICA_CONVERT_PARTIALLY);
}

const mica_pass_def complex_to_standard_passes[] = {
    {
        MICA_PASS("convert-complex-to-standard", "Turns complex arithmetic into `arith` and `math` ops on the parts."),
        .title = "ConvertComplexToStandardPass",
        .description = "Quotients and elementary functions may differ from the interpreter's in their last digits. "
                       "`keep-library-functions` avoids that: it leaves those that C's library has, for "
                       "`convert-complex-to-llvm` to call. A `complex-range` other than `improved` divides by the "
                       "schoolbook formula, which overflows early.",
        .options = "complex-range: improved | basic | none = improved, keep-library-functions: bool = false",
        .depends = "arith, complex, math",
        .run = run,
        .gives_way = true,
    },
    {0},
};
