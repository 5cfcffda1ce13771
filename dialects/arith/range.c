// The ranges of the integers that ops give, and the ops that ranges show to do nothing.
#include "parts.h"

#include <mica/range.h>

// The user data of an op's hooks.
typedef struct reading {
  mica_range_operation operation;
  mica_sign sign;
} reading;

static const reading *reading_of(const mica_op *op) {
  const mica_int_range_interface *table = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  return table->user_data;
}

static void infer_binary(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  const reading *kind = reading_of(op);
  mica_int_range_apply(out, kind->operation, &in[0], &in[1], kind->sign,
                       kind->operation <= MICA_RANGE_SHL ? ruled_out(op) : 0);
}

static void infer_cast(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  mica_int_range_resize(out, in, out->width, reading_of(op)->sign);
}

static void infer_cmpi(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  const arith_comparison asked = arith_comparison_of(op);
  const uint32_t possible = mica_int_range_compare(&in[0], &in[1], asked.sign);
  mica_int_range_bound_unsigned(out, !(possible & ~asked.orders), (possible & asked.orders) != 0);
}

static void infer_select(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  (void)op;
  *out = in[in[0].umax ? 1 : 2];
  mica_int_range_include(out, &in[in[0].umin ? 1 : 2]);
}

// Whether the mask is one value whose low ones cover all of `range`.
static bool keeps_all(const mica_int_range *mask, const mica_int_range *range) {
  return mask->umin == mask->umax && range->umax <= (mask->umin & ~(mask->umin + 1));
}

static mica_value *simplify_binary(const mica_op *op, const mica_int_range *in) {
  const reading *kind = reading_of(op);
  const uint32_t orders = mica_int_range_compare(&in[0], &in[1], kind->sign);
  const uint32_t losing = kind->operation == MICA_RANGE_MIN ? MICA_ORDER_GREATER : MICA_ORDER_LESS;
  switch (kind->operation) {
  case MICA_RANGE_REM:
    return orders == MICA_ORDER_LESS && (kind->sign == MICA_AS_UNSIGNED || in[0].smin >= 0) ? lhs_of(op) : NULL;
  case MICA_RANGE_AND:
    return keeps_all(&in[1], &in[0]) ? lhs_of(op) : keeps_all(&in[0], &in[1]) ? rhs_of(op) : NULL;
  case MICA_RANGE_MIN:
  case MICA_RANGE_MAX:
    return !(orders & losing) ? lhs_of(op) : !(orders & ~(losing | MICA_ORDER_EQUAL)) ? rhs_of(op) : NULL;
  default:
    return NULL;
  }
}

#define READING(operation, sign) .user_data = (void *)(&(const reading){operation, MICA_AS_##sign})
#define AS_BINARY(operation, sign)                                                                                     \
  {                                                                                                                    \
    MICA_IMPLEMENT_INT_RANGE, .infer = infer_binary, .simplify = simplify_binary,                                      \
                              READING(MICA_RANGE_##operation, sign)                                                    \
  }
#define AS_CAST(sign)                                                                                                  \
  { MICA_IMPLEMENT_INT_RANGE, .infer = infer_cast, READING(0, sign) }

static const struct {
  const char *op;
  mica_int_range_interface table;
} ranges[] = {
    {"arith.addi", AS_BINARY(ADD, SIGNED)},
    {"arith.subi", AS_BINARY(SUB, SIGNED)},
    {"arith.muli", AS_BINARY(MUL, SIGNED)},
    {"arith.shli", AS_BINARY(SHL, SIGNED)},
    {"arith.divsi", AS_BINARY(DIV, SIGNED)},
    {"arith.divui", AS_BINARY(DIV, UNSIGNED)},
    {"arith.ceildivsi", AS_BINARY(CEIL_DIV, SIGNED)},
    {"arith.ceildivui", AS_BINARY(CEIL_DIV, UNSIGNED)},
    {"arith.floordivsi", AS_BINARY(FLOOR_DIV, SIGNED)},
    {"arith.remsi", AS_BINARY(REM, SIGNED)},
    {"arith.remui", AS_BINARY(REM, UNSIGNED)},
    {"arith.shrsi", AS_BINARY(SHR, SIGNED)},
    {"arith.shrui", AS_BINARY(SHR, UNSIGNED)},
    {"arith.minsi", AS_BINARY(MIN, SIGNED)},
    {"arith.minui", AS_BINARY(MIN, UNSIGNED)},
    {"arith.maxsi", AS_BINARY(MAX, SIGNED)},
    {"arith.maxui", AS_BINARY(MAX, UNSIGNED)},
    {"arith.andi", AS_BINARY(AND, UNSIGNED)},
    {"arith.ori", AS_BINARY(OR, UNSIGNED)},
    {"arith.xori", AS_BINARY(XOR, UNSIGNED)},
    {"arith.extsi", AS_CAST(SIGNED)},
    {"arith.extui", AS_CAST(UNSIGNED)},
    {"arith.trunci", AS_CAST(UNSIGNED)},
    {"arith.index_cast", AS_CAST(SIGNED)},
    {"arith.index_castui", AS_CAST(UNSIGNED)},
    {"arith.cmpi", {MICA_IMPLEMENT_INT_RANGE, .infer = infer_cmpi}},
    {"arith.select", {MICA_IMPLEMENT_INT_RANGE, .infer = infer_select}},
};

bool arith_attach_ranges(mica_context *context) {
  for (size_t i = 0; i < MICA_COUNT(ranges); i++)
    if (!mica_interface_attach(context, ranges[i].op, &ranges[i].table))
      return false;
  return true;
}
