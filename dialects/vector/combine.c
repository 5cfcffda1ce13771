// The kinds of combining two elements, and the loop that runs reductions and products.
#include "combine.h"

#include <mica/arith.h>

// How each kind combines integers, and floats.
#define NONE MICA_REDUCE_ASSIGN
static const struct {
  mica_reduction integers, floats;
} kinds[] = {
    [MICA_COMBINE_ADD] = {MICA_REDUCE_ADDI, MICA_REDUCE_ADDF},
    [MICA_COMBINE_MUL] = {MICA_REDUCE_MULI, MICA_REDUCE_MULF},
    [MICA_COMBINE_MINUI] = {MICA_REDUCE_MINU, NONE},
    [MICA_COMBINE_MINSI] = {MICA_REDUCE_MINS, NONE},
    [MICA_COMBINE_MINNUMF] = {NONE, MICA_REDUCE_MINNUMF},
    [MICA_COMBINE_MAXUI] = {MICA_REDUCE_MAXU, NONE},
    [MICA_COMBINE_MAXSI] = {MICA_REDUCE_MAXS, NONE},
    [MICA_COMBINE_MAXNUMF] = {NONE, MICA_REDUCE_MAXNUMF},
    [MICA_COMBINE_AND] = {MICA_REDUCE_ANDI, NONE},
    [MICA_COMBINE_OR] = {MICA_REDUCE_ORI, NONE},
    [MICA_COMBINE_XOR] = {MICA_REDUCE_XORI, NONE},
    [MICA_COMBINE_MINIMUMF] = {NONE, MICA_REDUCE_MINIMUMF},
    [MICA_COMBINE_MAXIMUMF] = {NONE, MICA_REDUCE_MAXIMUMF},
};

// On any other op, an attribute of this name means nothing.
static const mica_attr *fastmath_of(const mica_op *op) {
  return mica_op_is(op, "vector.reduction") ? mica_op_attr(op, "fastmath") : NULL;
}

static mica_vector_kind combining_kind(const mica_op *op) {
  return (mica_vector_kind)mica_attr_int_value(mica_op_attr(op, "kind"));
}

bool combining_verify(const mica_op *op, const mica_type *type) {
  const mica_vector_kind kind = combining_kind(op);
  const mica_type *element = mica_type_scalar(type);
  const char *bound = kinds[kind].floats == NONE ? "fixed" : kinds[kind].integers != NONE ? "number" : "float";
  return mica_type_is_a(element, bound) || MICA_OP_ERROR(op, "cannot combine elements of type {} by '{}'", element,
                                                         mica_enum_case_name(mica_op_context(op), "vector.kind", kind));
}

mica_value *combining_build(mica_builder *builder, const mica_op *op, mica_value *a, mica_value *b) {
  const mica_vector_kind kind = combining_kind(op);
  if (!mica_type_is_a(mica_type_scalar(mica_value_type(a)), "float"))
    return MICA_BUILD_VALUE(builder, mica_arith_reduction_op(kinds[kind].integers), MICA_OPERANDS(a, b));
  return MICA_BUILD_VALUE(builder, mica_arith_reduction_op(kinds[kind].floats), MICA_OPERANDS(a, b),
                          MICA_NAMED_ATTRS({"fastmath", fastmath_of(op)}));
}

// Arithmetic

// The elements that an op makes, and the machine that keeps them.
typedef struct arithmetic {
  mica_machine *machine;
  const mica_type *element;
  uint32_t width; // Less than the element's for a narrow index.
  int64_t fastmath;
} arithmetic;

static arithmetic arithmetic_of(const mica_op *op, mica_machine *machine) {
  const mica_value *result = mica_op_result(op, 0);
  return (arithmetic){machine, mica_type_scalar(mica_value_type(result)), mica_value_width(result),
                      mica_attr_int_value(fastmath_of(op))};
}

// Hands a number over to the machine.
static mica_datum keep(const arithmetic *in, mica_number *number) {
  if (in->width != number->width) {
    mica_int_resize(number, number, in->width, MICA_AS_SIGNED);
    mica_int_resize(number, number, mica_type_width(in->element), MICA_AS_SIGNED);
  }
  mica_datum datum;
  mica_datum_set_number(&datum, in->machine, number);
  mica_number_clear(number);
  return datum;
}

// Whether an element is poison, or is a float that the op promises not to meet.
static bool is_poison(const arithmetic *in, mica_datum element) {
  if (element.kind != MICA_DATUM_NUMBER || !in->fastmath || !element.as.number.format)
    return element.kind != MICA_DATUM_NUMBER;
  const mica_float_class kind = mica_float_classify(&element.as.number);
  return (kind == MICA_CLASS_NAN && in->fastmath & MICA_FASTMATH_NNAN) ||
         (kind == MICA_CLASS_INFINITE && in->fastmath & MICA_FASTMATH_NINF);
}

static mica_datum combine(const arithmetic *in, mica_vector_kind kind, mica_datum a, mica_datum b) {
  if (is_poison(in, a) || is_poison(in, b))
    return (mica_datum){0};
  const mica_reduction reduction = a.as.number.format ? kinds[kind].floats : kinds[kind].integers;
  mica_number number = {0};
  mica_reduction_combine(reduction, &number, &a.as.number, &b.as.number);
  const mica_datum result = keep(in, &number);
  return is_poison(in, result) ? (mica_datum){0} : result;
}

mica_datum combining_apply(const mica_op *op, mica_machine *machine, mica_datum a, mica_datum b) {
  const arithmetic in = arithmetic_of(op, machine);
  return combine(&in, combining_kind(op), a, b);
}

static mica_datum fuse(const arithmetic *in, mica_datum a, mica_datum b, mica_datum c) {
  if (is_poison(in, a) || is_poison(in, b) || is_poison(in, c))
    return (mica_datum){0};
  mica_number result = {0};
  mica_float_fma(&result, &a.as.number, &b.as.number, &c.as.number, MICA_ROUND_NEAREST_EVEN);
  return keep(in, &result);
}

// The element that leaves any other as it is.
static mica_datum neutral(const arithmetic *in, mica_vector_kind kind) {
  const bool is_float = mica_type_float_format(in->element);
  const mica_type *type = is_float ? in->element : mica_type_int(mica_type_context(in->element), in->width);
  mica_number number = {0};
  mica_attr_get_number(mica_reduction_start(is_float ? kinds[kind].floats : kinds[kind].integers, type), &number);
  if (!number.format)
    mica_int_resize(&number, &number, mica_type_width(in->element), MICA_AS_SIGNED);
  return keep(in, &number);
}

// Converts an element of a factor to the type of the accumulator. Integers are read as signed.
static mica_datum promote(const arithmetic *in, mica_datum given) {
  const mica_float_format format = mica_type_float_format(in->element);
  const mica_number *number = &given.as.number;
  if (given.kind != MICA_DATUM_NUMBER || (number->format == format && number->width == mica_type_width(in->element)))
    return given;
  mica_number result = {0};
  if (number->format && format)
    mica_float_convert(&result, number, format, MICA_ROUND_NEAREST_EVEN);
  else if (number->format)
    mica_float_to_int(&result, number, mica_type_width(in->element), MICA_AS_SIGNED, MICA_ROUND_TOWARD_ZERO);
  else if (format)
    mica_float_from_int(&result, number, MICA_AS_SIGNED, format, MICA_ROUND_NEAREST_EVEN);
  else
    mica_int_resize(&result, number, mica_type_width(in->element), MICA_AS_SIGNED);
  return keep(in, &result);
}

// The loop

// A value's elements, in the shape of the loop nest.
static window spread(const indexed *value, const mica_type *nest) {
  window elements = window_whole(nest, 1);
  const window own = window_whole(value->type, 1);
  elements.strides = MICA_SCRATCH(mica_type_context(nest), int64_t, elements.rank);
  for (size_t i = 0; i < own.rank; i++)
    elements.strides[value->dimensions ? (size_t)value->dimensions[i] : i] = own.strides[i];
  return elements;
}

static mica_datum element_at(const indexed *value, window elements, const int64_t *point) {
  return vector_datum_get(value->datum, value->type, (uint64_t)window_index(elements, point));
}

// What an element of the result becomes. `so_far` is NULL if nothing has started it.
static mica_datum accumulate(const arithmetic *in, mica_vector_kind kind, const accumulation *work, mica_datum lhs,
                             mica_datum rhs, const mica_datum *so_far) {
  if (so_far && work->is_fused && kind == MICA_COMBINE_ADD && mica_type_float_format(in->element))
    return fuse(in, lhs, rhs, *so_far);
  const mica_datum term = work->rhs.datum ? combine(in, MICA_COMBINE_MUL, promote(in, lhs), promote(in, rhs)) : lhs;
  return so_far ? combine(in, kind, *so_far, term) : term;
}

static void run_nest(const mica_op *op, const arithmetic *in, const accumulation *work, mica_datum *result) {
  const mica_vector_kind kind = combining_kind(op);
  const mica_type *type = work->acc.type;
  const indexed mask = {masking_op(op) ? mica_machine_state(in->machine, masking_op(op)) : NULL, .type = work->nest};
  const window nest = window_whole(work->nest, 1), lhs = spread(&work->lhs, work->nest);
  const window rhs = work->rhs.datum ? spread(&work->rhs, work->nest) : lhs, acc = spread(&work->acc, work->nest);
  bool *is_started = MICA_SCRATCH(mica_op_context(op), bool, (size_t)window_count(window_whole(type, 1)));
  int64_t *point = window_position(mica_op_context(op), nest, 0);
  do {
    const uint64_t index = (uint64_t)window_index(acc, point);
    mica_datum element = mask.datum ? element_at(&mask, nest, point) : (mica_datum){0};
    if (element.kind == MICA_DATUM_NUMBER && mica_int_is(&element.as.number, 0))
      continue;
    if (!mask.datum || element.kind == MICA_DATUM_NUMBER) { // Otherwise the mask is poison here, and so is the element.
      const mica_datum so_far = vector_datum_get(result, type, index);
      element = accumulate(in, kind, work, element_at(&work->lhs, lhs, point),
                           work->rhs.datum ? element_at(&work->rhs, rhs, point) : (mica_datum){0},
                           work->acc.datum || is_started[index] ? &so_far : NULL);
    }
    vector_datum_set(result, type, index, element);
    is_started[index] = true;
  } while (window_advance(nest, point));
}

bool accumulation_run(const mica_op *op, mica_machine *machine, const accumulation *work, mica_datum *result) {
  enum { MOST_POINTS = INT32_MAX };
  const arithmetic in = arithmetic_of(op, machine);
  const mica_type *type = work->acc.type;
  if (!window_can_measure(work->nest) || mica_type_element_count(work->nest) > MOST_POINTS)
    return MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "combines more than {} elements", MOST_POINTS);
  if (!vector_datum_create(result, machine, type))
    return false;
  const uint64_t count = (uint64_t)window_count(window_whole(type, 1));
  for (uint64_t i = 0; i < count; i++)
    vector_datum_set(result, type, i,
                     work->acc.datum ? vector_datum_get(work->acc.datum, type, i) : neutral(&in, combining_kind(op)));
  run_nest(op, &in, work, result);
  return true;
}
