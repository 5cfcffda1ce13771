// Reductions and products. Each is a nest of loops that combines terms into an accumulator.
//
// One loop of the nest runs along rows, and the others are unrolled in order. Usually that is the accumulator's last,
// so whole rows are combined, and each element meets its terms in the order that the interpreter has. Otherwise it is
// the innermost loop that is reduced, and each row of terms is reduced to a scalar, from its first element to its last.
#include "combining.h"

enum { NO_LOOP = -1 };

// An operand, and the loop that runs through each of its dimensions.
typedef struct indexed {
  mica_value *value; // NULL if it is absent.
  shape sizes;
  int64_t *loops;
} indexed;

typedef struct nest {
  const mica_llvm_site *site;
  const mica_type *scalar; // Of the result.
  shape sizes;
  indexed lhs, rhs, acc, mask;
  int64_t row_loop;
  bool reduces_rows; // The accumulator lacks that loop.
} nest;

// The loops

// The loops are the first ones in order, unless the caller changes that.
static indexed index_in_order(const mica_llvm_site *site, mica_value *value, const mica_value *like) {
  const shape sizes = like ? shape_of(mica_value_type(like)) : (shape){0};
  const indexed operand = {value, sizes, SCRATCH(site, int64_t, sizes.rank)};
  for (size_t i = 0; i < sizes.rank; i++)
    operand.loops[i] = (int64_t)i;
  return operand;
}

static bool reduces_dimension(const mica_attr *reduced, int64_t dimension) {
  for (uint64_t i = 0; i < mica_elements_count(reduced); i++)
    if (mica_elements_int(reduced, i) == dimension)
      return true;
  return false;
}

// Sets the loops of the operands, and returns how many there are.
static size_t find_loops(nest *work) {
  const mica_op *op = work->site->op;
  if (mica_op_is(op, "vector.contract")) {
    const indexed *const operands[] = {&work->lhs, &work->rhs, &work->acc};
    for (size_t i = 0; i < MICA_COUNT(operands); i++)
      for (size_t j = 0; j < operands[i]->sizes.rank; j++)
        operands[i]->loops[j] =
            mica_affine_value(mica_attr_child(mica_attr_child(mica_op_attr(op, "indexing_maps"), i), j));
    return mica_attr_child_count(mica_op_attr(op, "iterator_types"));
  }
  if (mica_op_is(op, "vector.outerproduct")) {
    if (work->rhs.sizes.rank)
      work->rhs.loops[0] = 1;
    return work->acc.sizes.rank;
  }
  for (size_t i = 0, loop = 0; i < work->acc.sizes.rank; i++, loop++) {
    while (reduces_dimension(mica_op_attr(op, "reduction_dims"), (int64_t)loop))
      loop++;
    work->acc.loops[i] = (int64_t)loop;
  }
  return work->lhs.sizes.rank ? work->lhs.sizes.rank : 1;
}

static int64_t dimension_of(const indexed *operand, int64_t loop) {
  for (size_t i = 0; i < operand->sizes.rank; i++)
    if (operand->loops[i] == loop)
      return (int64_t)i;
  return MICA_VECTOR_BROADCAST;
}

static int64_t last_loop(const indexed *operand) {
  return operand->sizes.rank ? operand->loops[operand->sizes.rank - 1] : NO_LOOP;
}

// Reducing rows needs no transposition where the factors lie along the reduced loop, but is slow if it must keep order.
static void choose_row_loop(nest *work) {
  int64_t reduced = (int64_t)work->sizes.rank - 1;
  while (reduced != NO_LOOP && dimension_of(&work->acc, reduced) != MICA_VECTOR_BROADCAST)
    reduced--;
  const int64_t kept = last_loop(&work->acc);
  const bool is_along_factors =
      last_loop(&work->lhs) == reduced && (!work->rhs.value || last_loop(&work->rhs) == reduced);
  const bool is_quicker = kept != NO_LOOP && is_along_factors && !work->acc.sizes.is_scalable &&
                          !combining_is_ordered(work->site, work->scalar) &&
                          work->sizes.sizes[reduced] >= work->sizes.sizes[kept];
  work->reduces_rows = kept == NO_LOOP || is_quicker || (is_along_factors && work->lhs.sizes.is_scalable);
  work->row_loop = work->reduces_rows ? reduced : kept;
}

static bool make_nest(const mica_llvm_site *site, nest *work) {
  mica_value *result = mica_op_result(site->op, 0), *lhs = mica_op_operand(site->op, 0);
  mica_value *rhs = optional_field(site->op, "rhs"), *mask = masking_operand(site, "mask");
  *work = (nest){site,
                 mica_llvm_convert_type(site, mica_type_scalar(mica_value_type(result))),
                 .lhs = index_in_order(site, lhs, lhs),
                 .rhs = index_in_order(site, rhs, rhs),
                 .acc = index_in_order(site, mica_op_field(site->op, "acc"), result),
                 .mask = index_in_order(site, mask, mask)};
  work->sizes.rank = find_loops(work);
  work->sizes.sizes = SCRATCH(site, int64_t, work->sizes.rank);
  work->sizes.sizes[0] = 1;
  const indexed *const operands[] = {&work->lhs, &work->rhs, &work->acc, &work->mask};
  for (size_t i = 0; i < MICA_COUNT(operands); i++)
    for (size_t j = 0; j < operands[i]->sizes.rank; j++)
      work->sizes.sizes[operands[i]->loops[j]] = operands[i]->sizes.sizes[j];
  choose_row_loop(work);
  for (size_t i = 0; i < MICA_COUNT(operands); i++)
    work->sizes.is_scalable |= operands[i]->sizes.is_scalable;
  for (size_t i = 0; i < MICA_COUNT(operands) && work->sizes.is_scalable; i++) {
    const bool has_row_loop = dimension_of(operands[i], work->row_loop) != MICA_VECTOR_BROADCAST;
    if (operands[i]->sizes.is_scalable ? last_loop(operands[i]) != work->row_loop : has_row_loop)
      return decline(site, "LLVM can have only one scalable loop, which runs along rows");
  }
  uint64_t count = 1;
  for (size_t i = 0; i < work->sizes.rank && count <= MOST_ELEMENTS; i++)
    count *= (uint64_t)work->sizes.sizes[i];
  return count <= MOST_ELEMENTS || decline(site, TOO_LARGE);
}

// Operands

// Some values, and how far apart they are for each loop.
typedef struct table {
  rows values;
  int64_t *strides;
} table;

static mica_value **entry_at(const nest *work, table values, const int64_t *point) {
  int64_t index = 0;
  for (size_t i = 0; i < work->sizes.rank; i++)
    index += point[i] * values.strides[i];
  return &values.values.items[index];
}

// A table with room for each point of an operand's loops, but for the one along rows.
static table make_table(const nest *work, const indexed *operand, const mica_type *type) {
  int64_t *strides = SCRATCH(work->site, int64_t, work->sizes.rank), count = 1;
  for (size_t i = operand->sizes.rank; i-- > 0;)
    if (operand->loops[i] != work->row_loop) {
      strides[operand->loops[i]] = count;
      count *= operand->sizes.sizes[i];
    }
  return (table){rows_create(work->site, type, (size_t)count), strides};
}

// An operand as rows of `scalar` along the row loop. If it lacks that loop they are splats.
static table spread(const nest *work, const indexed *operand, const mica_type *scalar) {
  const mica_llvm_site *site = work->site;
  if (!operand->value)
    return (table){0};
  rows source = rows_of(site, operand->value);
  for (size_t i = 0; i < source.count; i++)
    source.items[i] = convert_elements(site, source.items[i], scalar);
  source.type = mica_type_with_scalar(source.type, scalar);
  int64_t *dimensions = SCRATCH(site, int64_t, operand->sizes.rank + 1);
  size_t rank = 0;
  for (size_t i = 0; i < operand->sizes.rank; i++)
    if (operand->loops[i] != work->row_loop)
      dimensions[rank++] = (int64_t)i;
  dimensions[rank] = dimension_of(operand, work->row_loop);
  shape wanted = shape_select(site, operand->sizes, dimensions, rank + 1);
  wanted.sizes[rank] = work->sizes.sizes[work->row_loop];
  wanted.is_scalable = work->sizes.is_scalable;
  return (table){rows_rearrange(site, source, operand->sizes, wanted, dimensions),
                 make_table(work, operand, NULL).strides};
}

// The accumulator as rows, or as scalars if rows are reduced. The entries are NULL if there is none.
static table start_totals(const nest *work) {
  if (!work->reduces_rows && work->acc.value)
    return spread(work, &work->acc, work->scalar);
  const table totals = make_table(work, &work->acc, NULL);
  const rows acc = rows_of(work->site, work->acc.value);
  for (size_t i = 0; acc.count && i < totals.values.count; i++) {
    const element start = rows_element(acc, i);
    totals.values.items[i] = row_extract(work->site, start.row, (mica_index){.constant = start.index});
  }
  return totals;
}

// Accumulating

// An outer product rounds once. A contraction does so only if the pass is told to treat it as outer products.
static bool is_fused(const nest *work) {
  enum { AS_OUTER_PRODUCTS = 1 };
  const mica_llvm_site *site = work->site;
  return work->rhs.value && combining_adds_floats(site, work->scalar) &&
         (mica_op_is(site->op, "vector.outerproduct") ||
          mica_llvm_option(site->pass, "vector-contract-lowering") == AS_OUTER_PRODUCTS);
}

// What a sum of floats with no accumulator gives where nothing arrives: +0, though it is -0 that changes no term.
static mica_value *empty_total(const nest *work, const mica_type *type) {
  if (combining_adds_floats(work->site, type))
    return MICA_BUILD_VALUE(work->site->builder, "llvm.mlir.zero", MICA_RESULTS(type));
  return combining_neutral(work->site, type);
}

// Combines a row of terms into another. `so_far`, `rhs` and `mask` may be NULL.
static mica_value *accumulate(const nest *work, mica_value *so_far, mica_value *lhs, mica_value *rhs,
                              mica_value *mask) {
  const mica_llvm_site *site = work->site;
  mica_value *total = so_far && is_fused(work) ? BUILD(site, "llvm.intr.fma", lhs, rhs, so_far)
                                               : combine(site, so_far, rhs ? multiply(site, lhs, rhs) : lhs);
  if (mask && !so_far)
    so_far =
        work->reduces_rows ? combining_neutral(site, mica_value_type(lhs)) : empty_total(work, mica_value_type(lhs));
  return mask ? BUILD(site, "llvm.select", mask, total, so_far) : total;
}

// Where the order is free, the rows for one scalar are combined with each other first, and reduced once.
static rows run_nest(const nest *work) {
  const mica_llvm_site *site = work->site;
  const table lhs = spread(work, &work->lhs, work->scalar), rhs = spread(work, &work->rhs, work->scalar);
  const table mask = spread(work, &work->mask, mica_type_int(mica_op_context(site->op), 1));
  const table totals = start_totals(work), pending = work->reduces_rows ? make_table(work, &work->acc, NULL) : totals;
  const bool reduces_each = work->reduces_rows && combining_is_ordered(site, work->scalar);
  int64_t *point = SCRATCH(site, int64_t, work->sizes.rank), *sizes = SCRATCH(site, int64_t, work->sizes.rank);
  for (size_t i = 0; i < work->sizes.rank; i++)
    sizes[i] = (int64_t)i == work->row_loop ? 1 : work->sizes.sizes[i];
  do {
    mica_value **row = entry_at(work, pending, point), **total = entry_at(work, totals, point);
    mica_value *terms =
        accumulate(work, *row, *entry_at(work, lhs, point), rhs.strides ? *entry_at(work, rhs, point) : NULL,
                   mask.strides ? *entry_at(work, mask, point) : NULL);
    if (reduces_each)
      *total = combine_row(site, *total, terms);
    else
      *row = terms;
  } while (shape_advance((shape){.sizes = sizes}, work->sizes.rank, point));
  for (size_t i = 0; work->reduces_rows && !reduces_each && i < totals.values.count; i++)
    totals.values.items[i] = combine_row(site, totals.values.items[i], pending.values.items[i]);
  return totals.values;
}

static mica_value *join_scalars(const nest *work, rows scalars) {
  const mica_llvm_site *site = work->site;
  if (work->mask.value && !work->acc.value && combining_adds_floats(site, work->scalar)) {
    mica_value *mask = rows_of(site, work->mask.value).items[0];
    mica_value *has_any =
        BUILD_TYPED(site, "llvm.intr.vector.reduce.or", mica_type_element(mica_value_type(mask)), mask);
    return BUILD(site, "llvm.select", has_any, scalars.items[0], empty_total(work, work->scalar));
  }
  if (site->types[0] == work->scalar)
    return scalars.items[0];
  element *elements = SCRATCH(site, element, scalars.count);
  for (size_t i = 0; i < scalars.count; i++)
    elements[i].row = scalars.items[i];
  return rows_join(site, rows_gather(site, elements, scalars.count, shape_row_type(work->acc.sizes, work->scalar)),
                   site->types[0]);
}

bool lower_accumulation(mica_llvm_site *site) {
  nest work;
  if (!has_native_elements(site, mica_op_operand(site->op, 0)) ||
      !has_native_elements(site, mica_op_result(site->op, 0)) || !make_nest(site, &work))
    return false;
  const rows totals = run_nest(&work);
  site->results[0] = work.reduces_rows ? join_scalars(&work, totals) : rows_join(site, totals, site->types[0]);
  return site->results[0] != NULL;
}
