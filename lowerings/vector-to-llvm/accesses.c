// The ops that read or write a buffer. One rule serves them all, from the dialect's description of their access.
//
// The vector is seen in the order of the base and without its broadcast dimensions. That is the shape of the mask, and
// gives rows that are adjacent in memory if any are. Each row is then one load or store, and whatever keeps elements
// from being accessed, be it a mask or the end of a dimension, goes into that one's mask.
#include "memory.h"

typedef struct plan {
  const mica_llvm_site *site;
  const mica_vector_access *access;
  shape vector, ordered;
  int64_t *order; // The dimension of the vector for each of `ordered`.
  size_t outer;   // How many of those go from one row to the next, through the base.
  bool is_packed;
  // For each of `ordered` that runs through the base: its stride, and if it is guarded, how far the end is.
  mica_index *strides;
  mica_value **room;
} plan;

// Planning

static bool has_vector_elements(const mica_vector_access *access) {
  return access->rank < mica_type_rank(access->type);
}

// A scalable dimension stays last, wherever it lies in the base.
static size_t find_order(const plan *work) {
  const mica_vector_access *access = work->access;
  const size_t movable = work->vector.rank - work->vector.is_scalable;
  size_t rank = 0;
  for (size_t dimension = 0; dimension < mica_type_rank(mica_value_type(access->base)); dimension++)
    for (size_t i = 0; i < access->rank && i < movable; i++)
      if (access->dimensions[i] == (int64_t)dimension)
        work->order[rank++] = (int64_t)i;
  for (size_t i = access->rank < movable ? access->rank : movable; i < work->vector.rank; i++)
    if (i >= access->rank || access->dimensions[i] != MICA_VECTOR_BROADCAST)
      work->order[rank++] = (int64_t)i;
  return rank;
}

static void measure_base(plan *work) {
  const mica_llvm_site *site = work->site;
  const mica_vector_access *access = work->access;
  for (size_t i = 0; i < work->ordered.rank && (size_t)work->order[i] < access->rank; i++) {
    const size_t dimension = (size_t)access->dimensions[work->order[i]];
    work->strides[i] = mica_llvm_memref_read(site, access->base, MICA_LLVM_STRIDE, dimension);
    work->outer += i + 1 < work->ordered.rank;
    if (!access->is_guarded[work->order[i]])
      continue;
    mica_value *size = mica_llvm_index(site, mica_llvm_memref_read(site, access->base, MICA_LLVM_SIZE, dimension));
    work->room[i] =
        BUILD(site, "llvm.sub", size, mica_llvm_index(site, (mica_index){.value = access->indices[dimension]}));
  }
}

// The rows of a gather, a scatter or a packed access all count from one address, along the base's last dimension.
static plan make_plan(const mica_llvm_site *site, const mica_vector_access *access, bool is_packed) {
  const shape vector = shape_of(access->type);
  const size_t base_rank = mica_type_rank(mica_value_type(access->base));
  plan work = {site,
               access,
               vector,
               vector,
               SCRATCH(site, int64_t, vector.rank),
               .is_packed = is_packed,
               .strides = SCRATCH(site, mica_index, vector.rank + 1),
               .room = SCRATCH(site, mica_value *, vector.rank + 1)};
  if (is_packed || optional_field(site->op, "offsets")) {
    for (size_t i = 0; i < vector.rank; i++)
      work.order[i] = (int64_t)i;
    if (base_rank)
      work.strides[0] = mica_llvm_memref_read(site, access->base, MICA_LLVM_STRIDE, base_rank - 1);
    return work;
  }
  work.ordered = shape_select(site, vector, work.order, find_order(&work));
  measure_base(&work);
  return work;
}

// Vectors in the order of the base

static rows order_rows(const plan *work, mica_value *vector) {
  return rows_rearrange(work->site, rows_of(work->site, vector), work->vector, work->ordered, work->order);
}

static rows restore_rows(const plan *work, rows ordered) {
  int64_t *places = SCRATCH(work->site, int64_t, work->vector.rank);
  for (size_t i = 0; i < work->vector.rank; i++)
    places[i] = MICA_VECTOR_BROADCAST;
  for (size_t i = 0; i < work->ordered.rank; i++)
    places[work->order[i]] = (int64_t)i;
  return rows_rearrange(work->site, ordered, work->ordered, work->vector, places);
}

// What is written, or else what a read gives where it accesses nothing. None if there is no such place.
static rows data_rows(const plan *work, const mica_type *type, size_t count, bool is_masked) {
  const mica_llvm_site *site = work->site;
  mica_value *given = work->access->written ? work->access->written : optional_field(site->op, "pass_thru");
  if (given)
    return order_rows(work, given);
  const rows data = rows_create(site, type, count);
  if (!is_masked)
    return data;
  const rows padding = rows_of(site, mica_op_field(site->op, "padding"));
  if (!has_vector_elements(work->access))
    padding.items[0] = row_splat(site, row_extract(site, padding.items[0], (mica_index){0}), type);
  for (size_t i = 0; i < count; i++)
    data.items[i] = padding.items[i % padding.count];
  return data;
}

// The mask of each row, or NULL.
static rows mask_rows(const plan *work, const mica_type *type, size_t count) {
  const mica_llvm_site *site = work->site;
  const rows own = rows_of(site, work->access->mask), around = rows_of(site, masking_operand(site, "mask"));
  const rows masks = rows_create(site, NULL, count);
  mica_value *inside = work->room[work->outer] ? mask_prefix(site, work->room[work->outer], type) : NULL;
  int64_t *position = SCRATCH(site, int64_t, work->ordered.rank);
  for (size_t i = 0; i < count; i++, shape_advance(work->ordered, work->ordered.rank - (count > 1), position)) {
    mica_value *mask = mask_both(site, own.count ? own.items[i] : NULL, around.count ? around.items[i] : NULL);
    masks.items[i] = mask_both(site, mask, inside);
    for (size_t j = 0; j < work->outer; j++)
      if (work->room[j])
        masks.items[i] = mask_if_below(site, masks.items[i], position[j], work->room[j], type);
  }
  return masks;
}

// The rule

// Accesses each row, and leaves what is read in `data`.
static bool move_rows(const plan *work, row_access row, rows data, rows masks) {
  const mica_llvm_site *site = work->site;
  const mica_vector_access *access = work->access;
  const rows offsets = rows_of(site, optional_field(site->op, "offsets"));
  const size_t rows_per_element = data.count / shape_count(work->ordered, work->outer);
  mica_value *start = mica_llvm_element_address(site, access->base, access->indices, false);
  int64_t *position = SCRATCH(site, int64_t, work->outer);
  for (size_t i = 0; start && i < data.count; i++) {
    mica_index offset = {0};
    for (size_t j = 0; j < work->outer; j++)
      offset = mica_llvm_multiply_add(site, (mica_index){.constant = position[j]}, work->strides[j], offset);
    row.address = advance_pointer(site, start, row.element, offset);
    if (has_vector_elements(access))
      row.address =
          advance_pointer(site, row.address, row.type, (mica_index){.constant = (int64_t)(i % rows_per_element)});
    row.offsets = offsets.count ? offsets.items[i] : NULL;
    row.mask = masks.items[i];
    row.data = data.items[i];
    data.items[i] = access_row(site, row);
    if (work->is_packed && i + 1 < data.count)
      start = advance_past_selected(site, row);
    if (!offsets.count)
      row.alignment = NULL; // It is that of the first row.
    if ((i + 1) % rows_per_element == 0)
      shape_advance(work->ordered, work->outer, position);
  }
  return start != NULL;
}

// Where the `vector.mask` around a read has a passthru, that fills the elements which its mask leaves off.
static void pass_through(const plan *work, rows result) {
  const mica_llvm_site *site = work->site;
  const rows others = rows_of(site, masking_operand(site, "passthru"));
  const rows mask = others.count ? restore_rows(work, rows_of(site, masking_operand(site, "mask"))) : others;
  for (size_t i = 0; i < others.count; i++)
    result.items[i] = BUILD(site, "llvm.select", mask.items[i], result.items[i], others.items[i]);
}

static const char *find_obstacle(const mica_llvm_site *site, const mica_vector_access *access, bool is_packed) {
  if (!access)
    return "the vector's elements are not those of the base";
  const bool is_block = !is_packed && !optional_field(site->op, "offsets") && !mica_op_attr(site->op, "in_bounds");
  if (is_block && access->rank > mica_type_rank(mica_value_type(access->base)))
    return "the vector has more dimensions than the base";
  return has_vector_elements(access) && masking_operand(site, "mask") ? "the elements of its base are vectors" : NULL;
}

bool lower_access(mica_llvm_site *site) {
  const mica_vector_access *access = mica_vector_access_of(site->op);
  const bool is_packed = mica_op_is(site->op, "vector.expandload") || mica_op_is(site->op, "vector.compressstore");
  const char *obstacle = find_obstacle(site, access, is_packed);
  if (obstacle)
    return decline(site, obstacle);
  const plan work = make_plan(site, access, is_packed);
  const row_access row = {
      .type = shape_row_type(work.ordered, mica_llvm_convert_type(site, mica_type_element(access->type))),
      .element = mica_llvm_convert_type(site, mica_type_element(mica_value_type(access->base))),
      .stride = work.strides[work.outer],
      .is_whole_element = has_vector_elements(access),
      .is_packed = is_packed,
      .is_write = access->written != NULL,
      .alignment = mica_op_attr(site->op, "alignment")};
  const size_t count = shape_count(work.ordered, work.ordered.rank) / row_length(row.type);
  const rows masks = mask_rows(&work, row.type, count), data = data_rows(&work, row.type, count, masks.items[0]);
  if (!can_access_row(site, row, masks.items[0]) || !move_rows(&work, row, data, masks))
    return false;
  if (access->written)
    return true;
  const rows result = restore_rows(&work, data);
  pass_through(&work, result);
  return give_rows(site, 0, result);
}
