// The ranges of the indices that ops give. A range holds the value on a 64-bit target, and its truncation holds the
// value on a narrow one, so each is inferred at both widths and made to cover both. With a narrow data layout
// the two are one.
#include "parts.h"

static mica_int_range narrowed(const mica_int_range *range) {
  mica_int_range narrow;
  mica_int_range_resize(&narrow, range, narrowest_target(range->width), MICA_AS_SIGNED);
  return narrow;
}

static void infer_binary(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  const index_binary *kind = mica_op_user_data(op);
  const mica_int_range a = narrowed(&in[0]), b = narrowed(&in[1]);
  mica_int_range narrow;
  mica_int_range_apply(out, kind->operation, &in[0], &in[1], kind->sign, 0);
  mica_int_range_apply(&narrow, kind->operation, &a, &b, kind->sign, 0);
  mica_int_range covered = narrowed(out);
  if (mica_int_range_include(&covered, &narrow)) {
    mica_int_range_resize(&narrow, &narrow, out->width, kind->sign);
    mica_int_range_include(out, &narrow);
  }
}

static void infer_cast(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  const mica_sign sign = *(const mica_sign *)mica_op_user_data(op);
  mica_int_range_resize(out, in, out->width, sign);
  if (mica_type_is_a(mica_value_type(mica_op_operand(op, 0)), "index")) {
    mica_int_range narrow = narrowed(in);
    mica_int_range_resize(&narrow, &narrow, out->width, sign);
    mica_int_range_include(out, &narrow);
  }
}

static void infer_cmp(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  const index_comparison asked = index_comparison_of(op);
  const mica_int_range a = narrowed(&in[0]), b = narrowed(&in[1]);
  const uint32_t possible =
      mica_int_range_compare(&in[0], &in[1], asked.sign) | mica_int_range_compare(&a, &b, asked.sign);
  mica_int_range_bound_unsigned(out, !(possible & ~asked.orders), (possible & asked.orders) != 0);
}

static void infer_sizeof(const mica_op *op, const mica_int_range *in, mica_int_range *out) {
  (void)op, (void)in;
  mica_int_range_bound(out, narrowest_target(out->width), out->width);
}

const mica_int_range_interface index_binary_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_binary};
const mica_int_range_interface index_cast_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_cast};
const mica_int_range_interface index_cmp_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_cmp};
const mica_int_range_interface index_sizeof_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_sizeof};
