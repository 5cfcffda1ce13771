// Adding, subtracting and multiplying integers, and their minima and maxima.
#include "parts.h"

#include <mica/print.h>

#include <inttypes.h>
#include <stdio.h>

// Wrapping arithmetic

static mica_outcome compute_addi(const mica_op *op, const mica_number *in, mica_number *out) {
  return unless_ruled_out(op, mica_int_add(out, &in[0], &in[1]));
}

static mica_outcome compute_subi(const mica_op *op, const mica_number *in, mica_number *out) {
  return unless_ruled_out(op, mica_int_sub(out, &in[0], &in[1]));
}

static mica_outcome compute_muli(const mica_op *op, const mica_number *in, mica_number *out) {
  return unless_ruled_out(op, mica_int_mul(out, &in[0], &in[1]));
}

// The `a` of a `difference` that is `a - subtrahend`, or NULL.
static mica_value *minuend(const mica_value *difference, const mica_value *subtrahend) {
  const mica_op *subtraction = defined_by(difference, "arith.subi");
  return subtraction && rhs_of(subtraction) == subtrahend ? lhs_of(subtraction) : NULL;
}

static bool fold_addi(const mica_op *op, mica_fold *fold) {
  if (rhs_is(fold, 0))
    return mica_fold_to_value(fold, lhs_of(op));
  return mica_fold_to_value(fold, minuend(lhs_of(op), rhs_of(op))) ||
         mica_fold_to_value(fold, minuend(rhs_of(op), lhs_of(op)));
}

static bool fold_subi(const mica_op *op, mica_fold *fold) {
  if (lhs_of(op) == rhs_of(op))
    return fold_to_int(op, fold, 0);
  if (rhs_is(fold, 0))
    return mica_fold_to_value(fold, lhs_of(op));
  const mica_op *inner = defined_by(rhs_of(op), "arith.subi");
  if (inner && lhs_of(inner) == lhs_of(op)) // a - (a - b)
    return mica_fold_to_value(fold, rhs_of(inner));
  return mica_fold_to_value(fold, operand_beside(defined_by(lhs_of(op), "arith.addi"), rhs_of(op)));
}

static bool fold_muli(const mica_op *op, mica_fold *fold) {
  if (rhs_is(fold, 0))
    return fold_to_int(op, fold, 0);
  return rhs_is(fold, 1) && mica_fold_to_value(fold, lhs_of(op));
}

// Arithmetic that also gives what wrapping loses

static mica_outcome compute_addui_extended(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_int_set(&out[1], 1, (mica_int_add(&out[0], &in[0], &in[1]) & MICA_FLAG_UNSIGNED_OVERFLOW) != 0);
  return MICA_COMPUTED;
}

static mica_outcome compute_mul_extended(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_int_mul(&out[0], &in[0], &in[1]);
  mica_int_mul_high(&out[1], &in[0], &in[1],
                    mica_op_is(op, "arith.mulsi_extended") ? MICA_AS_SIGNED : MICA_AS_UNSIGNED);
  return MICA_COMPUTED;
}

static bool fold_to_lhs_and_zero(const mica_op *op, mica_fold *fold) {
  return mica_fold_to_value(fold, lhs_of(op)) &&
         mica_fold_to_constant(fold, mica_attr_int(mica_value_type(mica_op_result(op, 1)), 0));
}

static bool fold_addui_extended(const mica_op *op, mica_fold *fold) {
  return rhs_is(fold, 0) && fold_to_lhs_and_zero(op, fold);
}

static bool fold_mulsi_extended(const mica_op *op, mica_fold *fold) {
  return rhs_is(fold, 0) && fold_to_int(op, fold, 0) && mica_fold_to_value(fold, rhs_of(op));
}

static bool fold_mului_extended(const mica_op *op, mica_fold *fold) {
  return rhs_is(fold, 1) ? fold_to_lhs_and_zero(op, fold) : fold_mulsi_extended(op, fold);
}

// The pattern's data names the op that gives the first result alone.
static bool drop_unused_half(mica_op *op, mica_rewriter *rewriter) {
  if (mica_value_first_use(mica_op_result(op, 1)))
    return mica_rewriter_decline(rewriter, "the second result is used");
  mica_value *low = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), mica_rewriter_user_data(rewriter),
                                     MICA_OPERANDS(lhs_of(op), rhs_of(op)));
  mica_op_replace(op, (mica_value *[]){low, NULL}, 2);
  return true;
}

// The high half of x * 1 is the sign of x in every bit. In an i1, "one" is -1.
static bool multiply_signed_by_one(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *type = type_of(op);
  if (!mica_attr_is_int(mica_value_constant(rhs_of(op)), 1) || width_of(lhs_of(op)) < 2 ||
      !mica_type_is_a(mica_type_scalar(type), "integer"))
    return mica_rewriter_decline(rewriter, "it is no product of a fixed width with one");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *top = mica_builder_constant(builder, NULL, mica_attr_int(type, width_of(lhs_of(op)) - 1), type);
  mica_value *sign = MICA_BUILD_VALUE(builder, "arith.shrsi", MICA_OPERANDS(lhs_of(op), top));
  mica_op_replace(op, (mica_value *[]){lhs_of(op), sign}, 2);
  return true;
}

// Whether a value is what scalable sizes are multiplied by. The first test spares most ops the search for the trait.
static bool is_scale(const mica_value *value) {
  const mica_op *op = mica_value_op(value);
  return op && !mica_op_operand_count(op) && mica_op_has_trait(op, mica_trait_get(mica_op_context(op), "arith.scale"));
}

static void name_product(mica_printer *printer, const mica_op *op) {
  if (mica_type_kind_of(type_of(op)) != MICA_TYPE_INDEX)
    return;
  int64_t factor;
  for (size_t i = 0; i < 2; i++)
    if (mica_attr_get_int(mica_value_constant(mica_op_operand(op, i)), &factor) &&
        is_scale(mica_op_operand(op, 1 - i))) {
      char name[32];
      snprintf(name, sizeof name, "c%" PRId64 "_vscale", factor);
      mica_printer_name_value(printer, mica_op_result(op, 0), mica_str_from(name));
    }
}

// Minima and maxima

typedef struct extremum {
  mica_sign sign;
  bool is_maximum;
} extremum;

static mica_outcome compute_extremum(const mica_op *op, const mica_number *in, mica_number *out) {
  const extremum *wanted = mica_op_user_data(op);
  mica_number_copy(out, &in[(mica_int_compare(&in[0], &in[1], wanted->sign) < 0) == wanted->is_maximum]);
  return MICA_COMPUTED;
}

// An end of the range either always wins or never does.
static bool fold_extremum(const mica_op *op, mica_fold *fold) {
  const extremum *wanted = mica_op_user_data(op);
  mica_number bound = {0};
  if (!mica_attr_get_number(mica_fold_constant(fold, 1), &bound))
    return false;
  const bool is_max = mica_int_is_max(&bound, wanted->sign), is_min = mica_int_is_min(&bound, wanted->sign);
  mica_number_clear(&bound);
  return (is_max || is_min) && mica_fold_to_value(fold, mica_op_operand(op, is_max == wanted->is_maximum));
}

#define EXTREMUM(sign, is_maximum)                                                                                     \
  INTEGER_BINARY, .traits = "pure, elementwise, commutative, idempotent", .fold = fold_extremum,                       \
                  .compute = compute_extremum, .user_data = (void *)(&(const extremum){sign, is_maximum})

#define WIDE_PRODUCT                                                                                                   \
  .operands = "lhs: T, rhs: T", .results = "low: T, high: T", .where = "T: " INTEGER_LIKE,                             \
  .traits = "pure, elementwise, commutative, result_names(low, high)",                                                 \
  .format = "$lhs `,` $rhs attr-dict `:` type($lhs)", .compute = compute_mul_extended

#define WRAPS "The result wraps. It is poison instead if it overflows in a way that `nsw` or `nuw` rules out."

static const mica_op_def ops[] = {
    {MICA_OP("arith.addi", "Adds integers."), .description = WRAPS, WRAPPING_BINARY,
     .traits = "pure, elementwise, commutative", .fold = fold_addi, .compute = compute_addi},
    {MICA_OP("arith.subi", "Subtracts integers."), .description = WRAPS, WRAPPING_BINARY, .traits = "pure, elementwise",
     .fold = fold_subi, .compute = compute_subi},
    {MICA_OP("arith.muli", "Multiplies integers."), .description = WRAPS, WRAPPING_BINARY,
     .traits = "pure, elementwise, commutative", .fold = fold_muli, .compute = compute_muli,
     .name_values = name_product},
    {MICA_OP("arith.addui_extended", "Adds unsigned integers, and gives the carry too."), .operands = "lhs: T, rhs: T",
     .results = "sum: T, overflow: shape(T, i1)", .where = "T: " INTEGER_LIKE,
     .traits = "pure, elementwise, commutative, result_names(sum, overflow)",
     .format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)", .fold = fold_addui_extended,
     .compute = compute_addui_extended},
    {MICA_OP("arith.mulsi_extended", "Gives both halves of the product of signed integers."), WIDE_PRODUCT,
     .fold = fold_mulsi_extended},
    {MICA_OP("arith.mului_extended", "Gives both halves of the product of unsigned integers."), WIDE_PRODUCT,
     .fold = fold_mului_extended},
    {MICA_OP("arith.maxsi", "The greater of two signed integers."), EXTREMUM(MICA_AS_SIGNED, true)},
    {MICA_OP("arith.maxui", "The greater of two unsigned integers."), EXTREMUM(MICA_AS_UNSIGNED, true)},
    {MICA_OP("arith.minsi", "The lesser of two signed integers."), EXTREMUM(MICA_AS_SIGNED, false)},
    {MICA_OP("arith.minui", "The lesser of two unsigned integers."), EXTREMUM(MICA_AS_UNSIGNED, false)},
    {0},
};

// (x + a) + b keeps a promise only if both ops made it and a + b keeps it too; and likewise for products.
static bool bind_kept_flags(const mica_op *op, mica_rewriter *rewriter) {
  const mica_op *inner = mica_value_op(lhs_of(op));
  mica_number a = {0}, b = {0};
  mica_flags kept = 0;
  if (mica_attr_get_number(mica_value_constant(rhs_of(inner)), &a) &&
      mica_attr_get_number(mica_value_constant(rhs_of(op)), &b)) {
    mica_int_resize(&a, &a, width_of(rhs_of(op)), MICA_AS_SIGNED);
    mica_int_resize(&b, &b, a.width, MICA_AS_SIGNED);
    kept = ruled_out(op) & ruled_out(inner) & ~(mica_op_is(op, "arith.addi") ? mica_int_add : mica_int_mul)(&a, &a, &b);
  }
  mica_number_clear(&a);
  mica_number_clear(&b);
  return inner != op &&
         mica_rewriter_bind(rewriter, "kept", mica_attr_enum(mica_op_context(op), "arith.overflow", kept));
}

#define A "$a:(constant $_)"
#define B "$b:(constant $_)"

// The ops that a rule makes have no overflow flags unless it gives them some.
static const mica_pattern_def patterns[] = {
    {MICA_RULE("(arith.addi (arith.addi $x " A ") " B
               ") -> (arith.addi $x (arith.addi $a $b) {overflowFlags = $kept})"),
     .guard = bind_kept_flags},
    {MICA_RULE("(arith.muli (arith.muli $x " A ") " B
               ") -> (arith.muli $x (arith.muli $a $b) {overflowFlags = $kept})"),
     .guard = bind_kept_flags},
    {MICA_RULE("(arith.addi (arith.subi $x " A ") " B ") -> (arith.addi $x (arith.subi $b $a))")},
    {MICA_RULE("(arith.addi (arith.subi " A " $x) " B ") -> (arith.subi (arith.addi $a $b) $x)")},
    {MICA_RULE("(arith.addi $x (arith.muli $y (constant -1))) -> (arith.subi $x $y)")},
    {MICA_RULE("(arith.addi (arith.muli $x (constant -1)) $y) -> (arith.subi $y $x)")},
    {MICA_RULE("(arith.subi (arith.addi $x " A ") " B ") -> (arith.addi $x (arith.subi $a $b))")},
    {MICA_RULE("(arith.subi (arith.subi $x " A ") " B ") -> (arith.subi $x (arith.addi $a $b))")},
    {MICA_RULE("(arith.subi (arith.subi " A " $x) " B ") -> (arith.subi (arith.subi $a $b) $x)")},
    {MICA_RULE("(arith.subi " B " (arith.addi $x " A ")) -> (arith.subi (arith.subi $b $a) $x)")},
    {MICA_RULE("(arith.subi " B " (arith.subi $x " A ")) -> (arith.subi (arith.addi $a $b) $x)")},
    {MICA_RULE("(arith.subi " B " (arith.subi " A " $x)) -> (arith.addi $x (arith.subi $b $a))")},
    {MICA_RULE("(arith.subi (arith.subi $x $y) $x) -> (arith.subi (constant 0) $y)")},
    {MICA_PATTERN("drop-unused-carry", "arith.addui_extended"), .rewrite = drop_unused_half, .user_data = "arith.addi"},
    {MICA_PATTERN("drop-unused-high-half", "arith.mulsi_extended, arith.mului_extended"), .rewrite = drop_unused_half,
     .user_data = "arith.muli"},
    {MICA_PATTERN("multiply-signed-by-one", "arith.mulsi_extended"), .rewrite = multiply_signed_by_one},
    {0},
};

static const mica_trait_def traits[] = {
    {MICA_TRAIT("arith.scale", "Has no operands, and gives the factor of scalable sizes. Its product with a constant "
                               "is printed with a name such as `%c4_vscale`.")},
    {0},
};

const mica_dialect_def arith_integer_part = {MICA_DIALECT_PART, .ops = ops, .traits = traits, .patterns = patterns};
