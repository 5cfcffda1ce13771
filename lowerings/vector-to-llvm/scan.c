// `vector.scan`. Its dimension is moved to the front, where each step combines whole rows with those of the one before.
#include "combining.h"

bool lower_scan(mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source");
  const shape sizes = shape_of(mica_value_type(source));
  const size_t along = (size_t)mica_attr_int_value(mica_op_attr(site->op, "reduction_dim"));
  if (sizes.is_scalable && along + 1 == sizes.rank)
    return decline(site, "it runs along a scalable dimension");
  if (!has_native_elements(site, source))
    return false;
  int64_t *order = SCRATCH(site, int64_t, sizes.rank + 1), *places = SCRATCH(site, int64_t, sizes.rank);
  for (size_t i = 0; i < sizes.rank; i++) {
    places[i] = i == along ? 0 : (int64_t)i + (i < along);
    order[places[i]] = (int64_t)i;
  }
  order[sizes.rank] = MICA_VECTOR_BROADCAST; // With one dimension, each element is made a row.
  const shape turned = shape_select(site, sizes, order, sizes.rank + (sizes.rank == 1));
  const rows terms = rows_rearrange(site, rows_of(site, source), sizes, turned, order);
  const rows totals = rows_create(site, terms.type, terms.count);
  const size_t step = terms.count / (size_t)sizes.sizes[along];
  const bool is_inclusive = mica_attr_int_value(mica_op_attr(site->op, "inclusive"));
  const rows start = is_inclusive ? terms : rows_of(site, mica_op_field(site->op, "initial_value"));
  for (size_t i = 0; i < terms.count; i++)
    totals.items[i] =
        i < step ? start.items[i] : combine(site, totals.items[i - step], terms.items[is_inclusive ? i : i - step]);
  return give_rows(site, 0, rows_rearrange(site, totals, turned, sizes, places)) &&
         give_rows(site, 1, (rows){totals.type, step, totals.items + totals.count - step});
}
