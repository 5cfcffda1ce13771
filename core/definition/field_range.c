// Where the fields of a table lie among an op's operands, results, regions and successors.
#include "definition/plan.h"

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

// From this index on, the sum of the sizes before it is looked up, so that a switch with many cases is not quadratic.
enum { FIRST_INDEXED_SIZE = 32 };

// Threads that race here store equal arrays.
static NOINLINE const size_t *partial_sums(const mica_attr *attr, size_list sizes) {
  _Atomic uintptr_t *memo = &((mica_attr *)attr)->memo;
  if (!*memo) {
    size_t *sums = MICA_NEW(mica_context_arena(attr_context(attr)), size_t, sizes.count + 1);
    for (size_t i = 0; i < sizes.count; i++)
      sums[i + 1] = sums[i] + (uint32_t)sizes.items[i];
    *memo = (uintptr_t)sums;
  }
  return (const size_t *)*memo;
}

static inline mica_range range_in_sizes(const mica_attr *attr, size_t index, mica_range whole) {
  const size_list sizes = size_list_of(attr);
  const size_t before = least(index, sizes.count);
  size_t start = 0;
  if (UNLIKELY(before >= FIRST_INDEXED_SIZE))
    start = partial_sums(attr, sizes)[before];
  else
    for (size_t i = 0; i < before; i++)
      start += (uint32_t)sizes.items[i];
  start = least(start, whole.count);
  const size_t count = index < sizes.count ? (uint32_t)sizes.items[index] : 0;
  return (mica_range){whole.start + start, least(count, whole.count - start)};
}

mica_range field_share(const field_list *list, const field *wanted, size_t total) {
  const size_t fixed = list->count - list->varying, rest = total > fixed ? total - fixed : 0;
  const size_t share = list->varying > 1 ? rest / list->varying : rest;
  size_t start = wanted->index;
  for (size_t i = 0; list->varying && i < wanted->index; i++)
    start += list->items[i].arity == ARITY_ONE ? 0 : share - 1;
  start = least(start, total);
  return (mica_range){start, least(wanted->arity == ARITY_ONE ? 1 : share, total - start)};
}

static NOINLINE mica_range range_among_varying(const mica_op *op, const field *wanted, size_t total) {
  const int32_t segments = kind_segments(op->kind, wanted->role);
  if (segments != NO_FIELD)
    return range_in_sizes(op_slot(op, (size_t)segments), wanted->index, (mica_range){0, total});
  return field_share(&op->kind->fields[wanted->role], wanted, total);
}

mica_range op_field_range(const mica_op *op, const field *wanted) {
  const size_t total = op_count_of(op, wanted->role);
  if (op->kind->fields[wanted->role].varying)
    return range_among_varying(op, wanted, total);
  return (mica_range){least(wanted->index, total), wanted->index < total};
}

mica_range op_group_range(const mica_op *op, const field *wanted, size_t group) {
  return range_in_sizes(op_slot(op, (size_t)wanted->group_sizes), group, op_field_range(op, wanted));
}
