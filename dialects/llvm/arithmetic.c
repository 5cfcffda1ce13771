// Arithmetic and comparisons. Where a flag such as `nsw` would make a constant result poison, folding gives the wrapped
// value instead, which is one of those that poison stands for.
#include "parts.h"

typedef struct operation {
  mica_flags (*wrapping)(mica_number *result, const mica_number *a, const mica_number *b);
  void (*bitwise)(mica_number *result, const mica_number *a, const mica_number *b);
  mica_flags (*signed_or_not)(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign);
  mica_flags (*rounding)(mica_number *result, const mica_number *a, const mica_number *b, mica_rounding rounding);
  mica_sign sign;
  const int64_t *neutral, *absorbing; // On the right. Either may be NULL.
} operation;

static mica_flags divide(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign) {
  return mica_int_div(result, a, b, sign, MICA_ROUND_TOWARD_ZERO);
}

static mica_outcome compute_integers(const mica_op *op, const mica_number *in, mica_number *out) {
  const operation *how = mica_op_user_data(op);
  if (how->bitwise)
    how->bitwise(out, &in[0], &in[1]);
  else if (how->wrapping)
    return how->wrapping(out, &in[0], &in[1]) & MICA_FLAG_INVALID ? MICA_DECLINED : MICA_COMPUTED;
  else if (how->signed_or_not(out, &in[0], &in[1], how->sign) &
           (MICA_FLAG_INVALID | MICA_FLAG_DIVIDE_BY_ZERO | MICA_FLAG_SIGNED_OVERFLOW))
    return MICA_DECLINED;
  return MICA_COMPUTED;
}

static bool fold_integers(const mica_op *op, mica_fold *fold) {
  const operation *how = mica_op_user_data(op);
  const mica_attr *rhs = mica_fold_constant(fold, 1);
  if (how->neutral && mica_attr_is_int(rhs, *how->neutral))
    return mica_fold_to_value(fold, mica_op_operand(op, 0));
  return how->absorbing && mica_attr_is_int(rhs, *how->absorbing) && mica_fold_to_constant(fold, rhs);
}

// Machines trap on the remainder of the least integer by -1 as they do on its quotient.
static bool has_safe_divisor(const mica_op *op) {
  const operation *how = mica_op_user_data(op);
  const mica_attr *divisor = mica_value_constant(mica_op_operand(op, 1));
  int64_t value;
  return mica_attr_get_int(divisor, &value) && value && !(how->sign == MICA_AS_SIGNED && value == -1);
}

static const mica_speculation_interface by_safe_divisor = {MICA_IMPLEMENT_SPECULATION,
                                                           .is_speculatable = has_safe_divisor};

// Targets differ in the NaN that they make, and a function may flush subnormal numbers to zero.
static bool is_portable(const mica_number *number) {
  return mica_float_classify(number) != MICA_CLASS_NAN && mica_float_classify(number) != MICA_CLASS_SUBNORMAL;
}

static mica_outcome compute_floats(const mica_op *op, const mica_number *in, mica_number *out) {
  const operation *how = mica_op_user_data(op);
  if (how->rounding)
    how->rounding(out, &in[0], &in[1], MICA_ROUND_NEAREST_EVEN);
  else
    how->wrapping(out, &in[0], &in[1]);
  return is_portable(&in[0]) && is_portable(&in[1]) && is_portable(out) ? MICA_COMPUTED : MICA_DECLINED;
}

static mica_outcome compute_fneg(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_float_neg(out, in);
  return MICA_COMPUTED;
}

// Comparisons. A predicate is the set of orders in which it holds.

enum {
  LESS = MICA_ORDER_LESS,
  EQUAL = MICA_ORDER_EQUAL,
  GREATER = MICA_ORDER_GREATER,
  UNORDERED = MICA_ORDER_UNORDERED,
  FIRST_UNSIGNED_PREDICATE = 6,
};

static uint64_t predicate_of(const mica_op *op) {
  return (uint64_t)mica_attr_int_value(mica_op_property(op, 0));
}

static bool icmp_holds(const mica_op *op, uint32_t order) {
  static const uint8_t orders[] = {EQUAL,           LESS | GREATER, LESS,         LESS | EQUAL, GREATER,
                                   GREATER | EQUAL, LESS,           LESS | EQUAL, GREATER,      GREATER | EQUAL};
  return orders[predicate_of(op) % MICA_COUNT(orders)] & order;
}

static mica_outcome compute_icmp(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_sign sign = predicate_of(op) < FIRST_UNSIGNED_PREDICATE ? MICA_AS_SIGNED : MICA_AS_UNSIGNED;
  const int order = mica_int_compare(&in[0], &in[1], sign);
  mica_int_set(out, 1, icmp_holds(op, order < 0 ? LESS : order ? GREATER : EQUAL));
  return MICA_COMPUTED;
}

// Outside the first address space, memory may well start at zero.
static bool is_stack_against_null(const mica_op *op, const mica_fold *fold, size_t side) {
  const mica_value *address = mica_op_operand(op, side);
  return mica_op_is(mica_value_op(address), "llvm.alloca") && !mica_llvm_address_space(mica_value_type(address)) &&
         mica_attr_is(mica_fold_constant(fold, !side), "llvm.zero");
}

static bool fold_icmp(const mica_op *op, mica_fold *fold) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  if (mica_op_operand(op, 0) == mica_op_operand(op, 1))
    return mica_fold_to_constant(fold, mica_attr_int(type, icmp_holds(op, EQUAL)));
  return icmp_holds(op, LESS) == icmp_holds(op, GREATER) &&
         (is_stack_against_null(op, fold, 0) || is_stack_against_null(op, fold, 1)) &&
         mica_fold_to_constant(fold, mica_attr_int(type, icmp_holds(op, LESS)));
}

static mica_outcome compute_fcmp(const mica_op *op, const mica_number *in, mica_number *out) {
  // clang-format off
  static const uint8_t orders[] = {
      0, EQUAL, GREATER, GREATER | EQUAL, LESS, LESS | EQUAL, LESS | GREATER, LESS | EQUAL | GREATER,
      UNORDERED | EQUAL, UNORDERED | GREATER, UNORDERED | GREATER | EQUAL, UNORDERED | LESS,
      UNORDERED | LESS | EQUAL, UNORDERED | LESS | GREATER, UNORDERED, UNORDERED | LESS | EQUAL | GREATER,
  };
  // clang-format on
  mica_int_set(out, 1, (orders[predicate_of(op) % MICA_COUNT(orders)] & mica_float_compare(&in[0], &in[1])) != 0);
  return is_portable(&in[0]) && is_portable(&in[1]) ? MICA_COMPUTED : MICA_DECLINED;
}

// A predicate is in quotes. The directive's user data names its enum.
static bool parse_predicate(mica_parser *parser, const char *const *fields, void *user_data) {
  if (!mica_parser_peek(parser, "\""))
    return mica_parse_string(parser) != NULL;
  const mica_attr *predicate = mica_parse_enum(parser, user_data);
  mica_parser_set_attr(parser, fields[0], predicate);
  return predicate != NULL;
}

static void print_predicate(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields;
  mica_print_text(printer, "\"");
  mica_print_enum(printer, user_data, predicate_of(op));
  mica_print_text(printer, "\"");
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("IntegerPredicate"), .parse = parse_predicate, .print = print_predicate,
     .user_data = "llvm.icmp_predicate"},
    {MICA_DIRECTIVE("FloatPredicate"), .parse = parse_predicate, .print = print_predicate,
     .user_data = "llvm.fcmp_predicate"},
    {0},
};

// Choices

static bool fold_select(const mica_op *op, mica_fold *fold) {
  const mica_attr *condition = mica_fold_constant(fold, 0);
  if (mica_op_operand(op, 1) == mica_op_operand(op, 2) || mica_attr_is_int(condition, 1))
    return mica_fold_to_value(fold, mica_op_operand(op, 1));
  return mica_attr_is_int(condition, 0) && mica_fold_to_value(fold, mica_op_operand(op, 2));
}

static bool fold_freeze(const mica_op *op, mica_fold *fold) {
  const mica_attr_kind kind = mica_attr_kind_of(mica_fold_constant(fold, 0));
  return (kind == MICA_ATTR_INTEGER || kind == MICA_ATTR_FLOAT || kind == MICA_ATTR_DENSE) &&
         mica_fold_to_value(fold, mica_op_operand(op, 0));
}

// The table

static const int64_t zero = 0, one = 1, ones = -1;

#define BY(...) .user_data = (void *)(&(const operation){__VA_ARGS__})
#define BINARY(class, before, after)                                                                                   \
  .operands = "lhs: T, rhs: T", .results = "res: T", .where = "T: " class,                                             \
  .format = before " $lhs `,` $rhs " after " attr-dict `:` type($res)"
#define INTEGERS(before, after) BINARY("@integers", before, after), .fold = fold_integers, .compute = compute_integers
#define PLAIN INTEGERS("", "")
#define WRAPPING INTEGERS("", LLVM_OVERFLOW_SYNTAX), .attributes = LLVM_OVERFLOW
#define EXACT INTEGERS("(`exact` $isExact^)?", ""), .attributes = "isExact?: unit"
#define MAY_TRAP .traits = "no_effects", .interfaces = MICA_INTERFACES(&by_safe_divisor)
#define FLOATS BINARY("@floats", "", ""), .attributes = LLVM_FASTMATH, .traits = "pure", .compute = compute_floats
#define COMPARISON(class, predicate)                                                                                   \
  .operands = "lhs: T, rhs: T", .results = "res: shape(T, i1)", .where = "T: " class, .traits = "pure",                \
  .format = "custom<" predicate ">($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"

static const mica_op_def ops[] = {
    {MICA_OP("llvm.add", "Adds integers."), WRAPPING, .traits = "pure, commutative, native_properties(overflowFlags)",
     BY(.wrapping = mica_int_add, .neutral = &zero)},
    {MICA_OP("llvm.sub", "Subtracts integers."), WRAPPING, .traits = "pure, native_properties(overflowFlags)",
     BY(.wrapping = mica_int_sub, .neutral = &zero)},
    {MICA_OP("llvm.mul", "Multiplies integers."), WRAPPING,
     .traits = "pure, commutative, native_properties(overflowFlags)",
     BY(.wrapping = mica_int_mul, .neutral = &one, .absorbing = &zero)},
    {MICA_OP("llvm.udiv", "Divides unsigned integers."), EXACT, MAY_TRAP, BY(.signed_or_not = divide, .neutral = &one)},
    {MICA_OP("llvm.sdiv", "Divides signed integers, rounding toward zero."), EXACT, MAY_TRAP,
     BY(.signed_or_not = divide, .sign = MICA_AS_SIGNED, .neutral = &one)},
    {MICA_OP("llvm.urem", "The remainder of unsigned integers."), PLAIN, MAY_TRAP, BY(.signed_or_not = mica_int_rem)},
    {MICA_OP("llvm.srem", "The remainder of signed integers, which has the sign of `lhs`."), PLAIN, MAY_TRAP,
     BY(.signed_or_not = mica_int_rem, .sign = MICA_AS_SIGNED)},
    {MICA_OP("llvm.and", "The bits that both have."), PLAIN, .traits = "pure, commutative, idempotent",
     BY(.bitwise = mica_int_and, .neutral = &ones, .absorbing = &zero)},
    {MICA_OP("llvm.or", "The bits that either has. With `disjoint`, it is poison if they share one."),
     INTEGERS("(`disjoint` $isDisjoint^)?", ""), .attributes = "isDisjoint?: unit",
     .traits = "pure, commutative, idempotent", BY(.bitwise = mica_int_or, .neutral = &zero, .absorbing = &ones)},
    {MICA_OP("llvm.xor", "The bits in which they differ."), PLAIN, .traits = "pure, commutative",
     BY(.bitwise = mica_int_xor, .neutral = &zero)},
    {MICA_OP("llvm.shl", "Shifts left."), WRAPPING, .traits = "pure, native_properties(overflowFlags)",
     BY(.wrapping = mica_int_shl, .neutral = &zero)},
    {MICA_OP("llvm.lshr", "Shifts right, filling with zeros."), EXACT, .traits = "pure",
     BY(.signed_or_not = mica_int_shr, .neutral = &zero)},
    {MICA_OP("llvm.ashr", "Shifts right, filling with the sign."), EXACT, .traits = "pure",
     BY(.signed_or_not = mica_int_shr, .sign = MICA_AS_SIGNED, .neutral = &zero)},

    {MICA_OP("llvm.fadd", "Adds floats."), FLOATS, BY(.rounding = mica_float_add)},
    {MICA_OP("llvm.fsub", "Subtracts floats."), FLOATS, BY(.rounding = mica_float_sub)},
    {MICA_OP("llvm.fmul", "Multiplies floats."), FLOATS, BY(.rounding = mica_float_mul)},
    {MICA_OP("llvm.fdiv", "Divides floats."), FLOATS, BY(.rounding = mica_float_div)},
    {MICA_OP("llvm.frem", "The remainder of floats, as C's `fmod`."), FLOATS, BY(.wrapping = mica_float_rem)},
    {MICA_OP("llvm.fneg", "Flips a float's sign."), .operands = "operand: T", .results = "res: T",
     .attributes = LLVM_FASTMATH, .where = "T: @floats", .traits = "pure, involution",
     .format = "$operand attr-dict `:` type($res)", .compute = compute_fneg},

    {MICA_OP("llvm.icmp", "Compares integers or pointers."), COMPARISON("@integers | @pointers", "IntegerPredicate"),
     .attributes = "predicate: llvm.icmp_predicate", .fold = fold_icmp, .compute = compute_icmp},
    {MICA_OP("llvm.fcmp", "Compares floats."), COMPARISON("@floats", "FloatPredicate"),
     .attributes = "predicate: llvm.fcmp_predicate, " LLVM_FASTMATH, .compute = compute_fcmp},

    {MICA_OP("llvm.select", "One of two values, or with a vector of conditions each element from one of two."),
     .operands = "condition: @bools, trueValue: T, falseValue: T", .results = "res: T", .attributes = LLVM_FASTMATH,
     .where = "T: @type", .traits = "pure", .format = "operands attr-dict `:` type($condition) `,` type($res)",
     .fold = fold_select},
    {MICA_OP("llvm.freeze", "Its operand, or some fixed value if that is undefined or poison."), .operands = "val: T",
     .results = "res: T", .where = "T: @type", .traits = "pure, idempotent", .format = "$val attr-dict `:` type($val)",
     .fold = fold_freeze},
    {0},
};

const mica_dialect_def llvm_arithmetic_part = {MICA_DIALECT_PART, .ops = ops, .directives = directives,
                                               .gives_way = true};
