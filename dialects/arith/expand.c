// The `arith-expand` pass, which rewrites the ops that few targets have into ones that all do. An expansion gives the
// same result as the op on every input, signed zeros included.
#include "expand.h"

#include <mica/pass.h>

mica_value *arith_make_comparison(mica_builder *builder, const char *predicate, mica_value *lhs, mica_value *rhs) {
  mica_context *context = mica_builder_context(builder);
  const bool is_float = format_of(lhs);
  uint64_t value = 0;
  mica_enum_find_case(context, is_float ? "arith.cmpf_predicate" : "arith.cmpi_predicate", mica_str_from(predicate),
                      &value);
  return MICA_BUILD_VALUE(builder, is_float ? "arith.cmpf" : "arith.cmpi", MICA_OPERANDS(lhs, rhs),
                          MICA_NAMED_ATTRS({"predicate", mica_attr_int(mica_type_int(context, 64), (int64_t)value)}));
}

mica_value *arith_make_conversion(mica_builder *builder, mica_value *value, mica_float_format format) {
  if (format_of(value) == format)
    return value;
  const uint32_t width = mica_float_format_width(format);
  if (width_of(value) == width)
    value = arith_make_conversion(builder, value, MICA_FLOAT_F32);
  return make_cast(builder, width_of(value) < width ? "arith.extf" : "arith.truncf", value,
                   mica_type_float(mica_builder_context(builder), format));
}

// Whether constants can be made in the op's type.
static bool has_constants(const mica_op *op) {
  return mica_attr_int(mica_type_with_scalar(type_of(op), mica_type_int(mica_op_context(op), 1)), 0);
}

typedef struct expansion expansion;

struct expansion {
  const char *op;
  // Makes nothing if it returns NULL.
  mica_value *(*expand)(mica_builder *builder, const mica_op *op, const expansion *how);
  const char *predicate, *combine;
};

// a / b, and one more or less if that left a remainder and the exact quotient lies on that side.
static mica_value *expand_rounding_division(mica_builder *builder, const mica_op *op, const expansion *how) {
  if (!has_constants(op))
    return NULL;
  mica_value *a = lhs_of(op), *b = rhs_of(op);
  mica_value *quotient = make(builder, how->predicate ? "arith.divsi" : "arith.divui", a, b);
  mica_value *adjusts = arith_make_comparison(builder, "ne", a, make(builder, "arith.muli", quotient, b));
  if (how->predicate) {
    mica_value *signs = make(builder, "arith.xori", a, b);
    adjusts = make(builder, "arith.andi", adjusts,
                   arith_make_comparison(builder, how->predicate, signs, make_int(builder, a, 0)));
  }
  return make_select(builder, adjusts, make_with(builder, how->combine, quotient, 1), quotient);
}

static mica_value *choose(mica_builder *builder, const mica_op *op, const expansion *how) {
  return make_select(builder, arith_make_comparison(builder, how->predicate, lhs_of(op), rhs_of(op)), lhs_of(op),
                     rhs_of(op));
}

// The predicate settles what a NaN on the left does. Floats that compare equal differ at most in the sign of a zero,
// which combining their bits gets right.
static mica_value *expand_float_extremum(mica_builder *builder, const mica_op *op, const expansion *how) {
  mica_value *a = lhs_of(op), *b = rhs_of(op), *result = choose(builder, op, how);
  if (!has_fastmath(op, MICA_FASTMATH_NSZ)) {
    mica_value *a_bits = make_bits(builder, a), *bits = make(builder, how->combine, a_bits, make_bits(builder, b));
    mica_value *tie = make_cast(builder, "arith.bitcast", bits, mica_type_scalar(type_of(op)));
    result = make_select(builder, arith_make_comparison(builder, "oeq", a, b), tie, result);
  }
  if (has_fastmath(op, MICA_FASTMATH_NNAN))
    return result;
  return make_select(builder, arith_make_comparison(builder, "uno", b, b), *how->predicate == 'u' ? b : a, result);
}

static mica_value *make_rounded(mica_builder *builder, mica_value *value, const mica_type *scalar,
                                const mica_attr *rounding) {
  mica_value *rounded = make_cast(builder, "arith.truncf", value, scalar);
  mica_op_set_attr(mica_value_op(rounded), "roundingmode", rounding);
  return rounded;
}

static mica_value *make_scale(mica_builder *builder, mica_value *scale, mica_float_format format) {
  mica_context *context = mica_builder_context(builder);
  if (format_of(scale) != MICA_FLOAT_F8E8M0FNU)
    scale = make_rounded(builder, width_of(scale) > 8 ? scale : arith_make_conversion(builder, scale, MICA_FLOAT_F32),
                         mica_type_float(context, MICA_FLOAT_F8E8M0FNU),
                         mica_attr_int(mica_type_int(context, 32), MICA_ROUND_TOWARD_ZERO));
  return arith_make_conversion(builder, scale, format);
}

// One scale for all elements has no expansion, since no op here repeats a value.
static mica_value *expand_scaling(mica_builder *builder, const mica_op *op, const expansion *how) {
  mica_value *in = lhs_of(op), *scale = rhs_of(op);
  if (!format_of(in) || !format_of(scale) ||
      mica_type_with_scalar(mica_value_type(scale), mica_type_scalar(type_of(op))) != type_of(op))
    return NULL;
  const bool widens = width_of(in) < width_of(mica_op_result(op, 0));
  if (widens)
    in = arith_make_conversion(builder, in, format_of(mica_op_result(op, 0)));
  mica_value *scaled = make(builder, how->combine, in, make_scale(builder, scale, format_of(in)));
  mica_op_set_attr(mica_value_op(scaled), "fastmath", mica_op_attr(op, "fastmath"));
  return widens ? scaled
                : make_rounded(builder, scaled, mica_type_scalar(type_of(op)), mica_op_attr(op, "roundingmode"));
}

static const expansion expansions[] = {
    {"arith.ceildivui", expand_rounding_division, NULL, "arith.addi"},
    {"arith.ceildivsi", expand_rounding_division, "sge", "arith.addi"},
    {"arith.floordivsi", expand_rounding_division, "slt", "arith.subi"},
    {"arith.maxsi", choose, "sgt", NULL},
    {"arith.maxui", choose, "ugt", NULL},
    {"arith.minsi", choose, "slt", NULL},
    {"arith.minui", choose, "ult", NULL},
    {"arith.maximumf", expand_float_extremum, "ugt", "arith.andi"},
    {"arith.minimumf", expand_float_extremum, "ult", "arith.ori"},
    {"arith.maxnumf", expand_float_extremum, "ogt", "arith.andi"},
    {"arith.minnumf", expand_float_extremum, "olt", "arith.ori"},
    {"arith.scaling_extf", expand_scaling, NULL, "arith.mulf"},
    {"arith.scaling_truncf", expand_scaling, NULL, "arith.divf"},
};

// The formats whose conversions are expanded on request.
static const struct {
  const char *option;
  mica_float_format format;
} optional_formats[] = {
    {"include-bf16", MICA_FLOAT_BF16},
    {"include-f8e8m0", MICA_FLOAT_F8E8M0FNU},
    {"include-f4e2m1", MICA_FLOAT_F4E2M1FN},
};

static mica_value *expand_conversion(mica_builder *builder, const mica_op *op, const expansion *how) {
  (void)how;
  return has_constants(op) && width_of(lhs_of(op)) ? arith_expand_conversion(builder, op) : NULL;
}

// With no pass, each is.
static bool is_requested(const mica_op *conversion, const mica_pass *pass) {
  const mica_value *narrow = mica_op_is(conversion, "arith.extf") ? lhs_of(conversion) : mica_op_result(conversion, 0);
  for (size_t i = 0; i < MICA_COUNT(optional_formats); i++)
    if (format_of(narrow) == optional_formats[i].format)
      return !pass || mica_pass_option_int(pass, optional_formats[i].option);
  return false;
}

static const expansion *find_expansion(const mica_op *op, const mica_pass *pass) {
  static const expansion conversion = {"expand conversion", expand_conversion, NULL, NULL};
  for (size_t i = 0; i < MICA_COUNT(expansions); i++)
    if (mica_op_is(op, expansions[i].op))
      return &expansions[i];
  return (mica_op_is(op, "arith.extf") || mica_op_is(op, "arith.truncf")) && is_requested(op, pass) ? &conversion
                                                                                                    : NULL;
}

mica_value *mica_arith_expand_op(mica_builder *builder, const mica_op *op) {
  const expansion *how = find_expansion(op, NULL);
  return how && width_of(mica_op_result(op, 0)) ? how->expand(builder, op, how) : NULL;
}

// Returns the first op of the expansion, which may need expanding in turn, or NULL if the op stays.
static mica_op *expand(mica_op *op, const expansion *how, mica_builder *builder) {
  if (!width_of(mica_op_result(op, 0)) || !mica_rewrite_begin(op, "expand op"))
    return NULL;
  const mica_op *previous = mica_op_previous(op);
  const mica_block *block = mica_op_block(op);
  mica_builder_set_before(builder, op);
  mica_builder_set_loc(builder, mica_op_loc(op));
  mica_value *result = how->expand(builder, op, how);
  if (result)
    mica_op_replace(op, &result, 1);
  mica_rewrite_end(mica_builder_context(builder));
  return !result ? NULL : previous ? mica_op_next(previous) : mica_block_first_op(block);
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_builder *builder = mica_builder_create(scratch);
  for (mica_op *op = mica_op_walk_next(root, root, true); op;) {
    const mica_mark mark = mica_arena_mark(scratch);
    const expansion *how = find_expansion(op, pass);
    mica_op *first = how ? expand(op, how, builder) : NULL;
    op = first ? first : mica_op_walk_next(op, root, true);
    mica_arena_rewind(scratch, mark);
  }
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("arith-expand", "Rewrites rounding divisions, minima, maxima and scaling casts into simpler ops."),
     .title = "ArithExpandOpsPass",
     .description = "Each option also turns the conversions of one float format into integer ops. An op stays if its "
                    "expansion needs a constant that its type cannot have, as a tensor of unknown size cannot.",
     .options = "include-bf16: bool = false, include-f8e8m0: bool = false, include-f4e2m1: bool = false", .run = run},
    {0},
};

const mica_dialect_def arith_expand_part = {MICA_DIALECT_PART, .passes = passes};
