// Shortcuts for the interpreter: the commonest ops on machine words. The `compute` hooks stay the definition. Whatever
// could be poison, undefined or a NaN is left to them, and a test holds the rest to their results.
#include "parts.h"

#include <mica/run.h>

#include <math.h>
#include <string.h>

static double as_double(int64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static bool set_double(int64_t *result, double value) {
  memcpy(result, &value, sizeof value);
  return !isnan(value);
}

#define SHORTCUT(name, answer)                                                                                         \
  static bool name(int64_t a, int64_t b, int64_t *result) {                                                            \
    (void)b;                                                                                                           \
    return answer;                                                                                                     \
  }
#define INTEGER(name, expression) SHORTCUT(name, (*result = (int64_t)(expression), true))
#define DOUBLE(name, expression) SHORTCUT(name, set_double(result, expression))

// clang-format off
INTEGER(same, a)
INTEGER(add, (uint64_t)a + (uint64_t)b)
INTEGER(subtract, (uint64_t)a - (uint64_t)b)
INTEGER(multiply, (uint64_t)a * (uint64_t)b)
INTEGER(both, a & b)
INTEGER(either, a | b)
INTEGER(differing, a ^ b)
INTEGER(equal, a == b)
INTEGER(unequal, a != b)
INTEGER(less, a < b)
INTEGER(at_most, a <= b)
INTEGER(greater, a > b)
INTEGER(at_least, a >= b)
INTEGER(below, (uint64_t)a < (uint64_t)b)
INTEGER(not_above, (uint64_t)a <= (uint64_t)b)
INTEGER(above, (uint64_t)a > (uint64_t)b)
INTEGER(not_below, (uint64_t)a >= (uint64_t)b)
SHORTCUT(divide, b > 0 && (*result = a / b, true))
SHORTCUT(rest, b > 0 && (*result = a % b, true))
DOUBLE(add_doubles, as_double(a) + as_double(b))
DOUBLE(subtract_doubles, as_double(a) - as_double(b))
DOUBLE(multiply_doubles, as_double(a) * as_double(b))
DOUBLE(divide_doubles, as_double(a) / as_double(b))
DOUBLE(to_double, (double)a)
// clang-format on

static const struct {
  const char *op;
  mica_shortcut_fn shortcut;
} shortcuts[] = {
    {"arith.addi", add},
    {"arith.subi", subtract},
    {"arith.muli", multiply},
    {"arith.divsi", divide},
    {"arith.remsi", rest},
    {"arith.andi", both},
    {"arith.ori", either},
    {"arith.xori", differing},
    {"arith.extsi", same},
    {"arith.trunci", same},
    {"arith.index_cast", same},
    {"arith.cmpi", NULL},
    {"arith.addf", add_doubles},
    {"arith.subf", subtract_doubles},
    {"arith.mulf", multiply_doubles},
    {"arith.divf", divide_doubles},
    {"arith.sitofp", to_double},
};

static const mica_shortcut_fn comparisons[] = {
    [MICA_CMPI_EQ] = equal,    [MICA_CMPI_NE] = unequal,    [MICA_CMPI_SLT] = less,  [MICA_CMPI_SLE] = at_most,
    [MICA_CMPI_SGT] = greater, [MICA_CMPI_SGE] = at_least,  [MICA_CMPI_ULT] = below, [MICA_CMPI_ULE] = not_above,
    [MICA_CMPI_UGT] = above,   [MICA_CMPI_UGE] = not_below,
};

static mica_shortcut_fn choose(const mica_op *op) {
  const mica_float_format format = mica_type_float_format(type_of(op));
  if (mica_attr_int_value(mica_op_attr(op, "overflowFlags")) || mica_attr_int_value(mica_op_attr(op, "fastmath")) ||
      mica_op_attr(op, "isExact") || (format != MICA_FLOAT_NONE && format != MICA_FLOAT_F64))
    return NULL;
  if (mica_op_is(op, "arith.cmpi"))
    return comparisons[mica_attr_int_value(mica_op_attr(op, "predicate"))];
  size_t i = 0;
  while (!mica_op_is(op, shortcuts[i].op))
    i++;
  return shortcuts[i].shortcut;
}

bool arith_attach_shortcuts(mica_context *context) {
  static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .shortcut = choose};
  for (size_t i = 0; i < MICA_COUNT(shortcuts); i++)
    if (!mica_interface_attach(context, shortcuts[i].op, &evaluation))
      return false;
  return true;
}
