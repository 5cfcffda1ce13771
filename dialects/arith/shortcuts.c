// How the interpreter does the commonest ops on machine words: as its own primitives, or by shortcuts. The `compute`
// hooks stay the definition. Whatever could be poison, undefined or a NaN is left to them, and tests hold the rest to
// their results.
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

// clang-format off
SHORTCUT(same, (*result = a, true))
SHORTCUT(both, (*result = a & b, true))
SHORTCUT(either, (*result = a | b, true))
SHORTCUT(differing, (*result = a ^ b, true))
SHORTCUT(divide, b > 0 && (*result = a / b, true))
SHORTCUT(rest, b > 0 && (*result = a % b, true))
SHORTCUT(divide_doubles, set_double(result, as_double(a) / as_double(b)))
SHORTCUT(to_double, set_double(result, (double)a))
// clang-format on

// Whether the op has no flags, and gives an integer or an `f64`.
static bool is_plain(const mica_op *op) {
  const mica_float_format format = mica_type_float_format(type_of(op));
  return !mica_attr_int_value(mica_op_attr(op, "overflowFlags")) &&
         !mica_attr_int_value(mica_op_attr(op, "fastmath")) && !mica_op_attr(op, "isExact") &&
         (format == MICA_FLOAT_NONE || format == MICA_FLOAT_F64);
}

typedef struct quick_way {
  const char *op;
  mica_machine_primitive primitive;
  mica_shortcut_fn shortcut;
} quick_way;

static const quick_way ways[] = {
    {"arith.addi", .primitive = MICA_PRIMITIVE_ADD},
    {"arith.subi", .primitive = MICA_PRIMITIVE_SUBTRACT},
    {"arith.muli", .primitive = MICA_PRIMITIVE_MULTIPLY},
    {"arith.addf", .primitive = MICA_PRIMITIVE_ADD},
    {"arith.subf", .primitive = MICA_PRIMITIVE_SUBTRACT},
    {"arith.mulf", .primitive = MICA_PRIMITIVE_MULTIPLY},
    {"arith.cmpi", .primitive = MICA_PRIMITIVE_EQ},
    {"arith.index_cast", .primitive = MICA_PRIMITIVE_IDENTITY, .shortcut = same},
    {"arith.extsi", .shortcut = same},
    {"arith.trunci", .shortcut = same},
    {"arith.divsi", .shortcut = divide},
    {"arith.remsi", .shortcut = rest},
    {"arith.andi", .shortcut = both},
    {"arith.ori", .shortcut = either},
    {"arith.xori", .shortcut = differing},
    {"arith.divf", .shortcut = divide_doubles},
    {"arith.sitofp", .shortcut = to_double},
};

static const quick_way *way_of(const mica_op *op) {
  const mica_evaluation_interface *evaluation = mica_op_interface(op, MICA_INTERFACE_EVALUATION);
  return evaluation->user_data;
}

static mica_shortcut_fn choose_shortcut(const mica_op *op) {
  return way_of(op)->shortcut && is_plain(op) ? way_of(op)->shortcut : NULL;
}

static bool casts_word_to_word(const mica_op *op) {
  return mica_type_width(type_of(op)) == 64 && mica_type_width(mica_value_type(mica_op_operand(op, 0))) == 64;
}

// The primitives that compare are in the order of the predicates.
static mica_machine_primitive choose_primitive(const mica_op *op) {
  const mica_machine_primitive primitive = way_of(op)->primitive;
  if (primitive == MICA_PRIMITIVE_EQ)
    return (mica_machine_primitive)(primitive + mica_attr_int_value(mica_op_attr(op, "predicate")));
  const bool applies = primitive == MICA_PRIMITIVE_IDENTITY ? casts_word_to_word(op) : primitive && is_plain(op);
  return applies ? primitive : MICA_PRIMITIVE_NONE;
}

bool arith_attach_shortcuts(mica_context *context) {
  mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .shortcut = choose_shortcut,
                                          .primitive = choose_primitive};
  for (size_t i = 0; i < MICA_COUNT(ways); i++) {
    evaluation.user_data = (void *)&ways[i];
    if (!mica_interface_attach(context, ways[i].op, &evaluation))
      return false;
  }
  return true;
}
