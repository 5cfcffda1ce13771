// What each reduction is called, what it starts from and what it computes.
#include <mica/reduction.h>

#include <mica/lattice.h>
#include <mica/type.h>

#include <math.h>

static const struct {
  const char *name;
  const char *admitted; // A node of the lattice.
  double start;         // But for `maxs` and `mins`, where it depends on the width.
} reductions[] = {
    [MICA_REDUCE_ADDF] = {"addf", "float", 0},
    [MICA_REDUCE_ADDI] = {"addi", "integer", 0},
    [MICA_REDUCE_ANDI] = {"andi", "integer", -1},
    [MICA_REDUCE_ASSIGN] = {"assign", "any", 0},
    [MICA_REDUCE_MAXIMUMF] = {"maximumf", "float", -INFINITY},
    [MICA_REDUCE_MAXNUMF] = {"maxnumf", "float", NAN},
    [MICA_REDUCE_MAXS] = {"maxs", "integer", 0},
    [MICA_REDUCE_MAXU] = {"maxu", "integer", 0},
    [MICA_REDUCE_MINIMUMF] = {"minimumf", "float", INFINITY},
    [MICA_REDUCE_MINNUMF] = {"minnumf", "float", NAN},
    [MICA_REDUCE_MINS] = {"mins", "integer", 0},
    [MICA_REDUCE_MINU] = {"minu", "integer", -1},
    [MICA_REDUCE_MULF] = {"mulf", "float", 1},
    [MICA_REDUCE_MULI] = {"muli", "integer", 1},
    [MICA_REDUCE_ORI] = {"ori", "integer", 0},
    [MICA_REDUCE_XORI] = {"xori", "integer", 0},
};

const char *mica_reduction_name(mica_reduction reduction) {
  return (size_t)reduction < MICA_COUNT(reductions) ? reductions[reduction].name : NULL;
}

bool mica_reduction_admits(mica_reduction reduction, const mica_type *type) {
  return type && mica_reduction_name(reduction) && mica_type_is_a(type, reductions[reduction].admitted);
}

const mica_attr *mica_reduction_start(mica_reduction reduction, const mica_type *type) {
  if (reduction == MICA_REDUCE_ASSIGN || !mica_reduction_admits(reduction, type))
    return NULL;
  if (mica_type_float_format(type))
    return mica_attr_float(type, reductions[reduction].start);
  if (reduction != MICA_REDUCE_MAXS && reduction != MICA_REDUCE_MINS)
    return mica_type_kind_of(type) == MICA_TYPE_INTEGER ? mica_attr_int(type, (int64_t)reductions[reduction].start)
                                                        : NULL;
  mica_number number = {0};
  (reduction == MICA_REDUCE_MAXS ? mica_int_set_min : mica_int_set_max)(&number, mica_type_width(type), MICA_AS_SIGNED);
  const mica_attr *start = mica_attr_number(type, &number);
  mica_number_clear(&number);
  return start;
}

// clang-format off
void mica_reduction_combine(mica_reduction reduction, mica_number *result, const mica_number *a, const mica_number *b) {
  switch (reduction) {
  case MICA_REDUCE_ADDF: mica_float_add(result, a, b, MICA_ROUND_NEAREST_EVEN); break;
  case MICA_REDUCE_MULF: mica_float_mul(result, a, b, MICA_ROUND_NEAREST_EVEN); break;
  case MICA_REDUCE_MAXIMUMF: mica_float_maximum(result, a, b); break;
  case MICA_REDUCE_MINIMUMF: mica_float_minimum(result, a, b); break;
  case MICA_REDUCE_MAXNUMF: mica_float_maxnum(result, a, b); break;
  case MICA_REDUCE_MINNUMF: mica_float_minnum(result, a, b); break;
  case MICA_REDUCE_ADDI: mica_int_add(result, a, b); break;
  case MICA_REDUCE_MULI: mica_int_mul(result, a, b); break;
  case MICA_REDUCE_ANDI: mica_int_and(result, a, b); break;
  case MICA_REDUCE_ORI: mica_int_or(result, a, b); break;
  case MICA_REDUCE_XORI: mica_int_xor(result, a, b); break;
  case MICA_REDUCE_MAXS: mica_number_copy(result, mica_int_compare(a, b, MICA_AS_SIGNED) > 0 ? a : b); break;
  case MICA_REDUCE_MAXU: mica_number_copy(result, mica_int_compare(a, b, MICA_AS_UNSIGNED) > 0 ? a : b); break;
  case MICA_REDUCE_MINS: mica_number_copy(result, mica_int_compare(a, b, MICA_AS_SIGNED) < 0 ? a : b); break;
  case MICA_REDUCE_MINU: mica_number_copy(result, mica_int_compare(a, b, MICA_AS_UNSIGNED) < 0 ? a : b); break;
  case MICA_REDUCE_ASSIGN: mica_number_copy(result, b); break;
  }
}
// clang-format on
