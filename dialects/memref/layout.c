// Where the elements of each view lie, and how the interpreter makes a view from that.
#include "ops.h"

static const mica_index zero = {.constant = 0}, one = {.constant = 1};

static mica_index multiply_add(const mica_index_arithmetic *arithmetic, mica_index a, mica_index b, mica_index c) {
  return arithmetic->multiply_add(a, b, c, arithmetic->user_data);
}

static mica_index if_one(const mica_index_arithmetic *arithmetic, mica_index size, mica_index a, mica_index b) {
  return arithmetic->if_one(size, a, b, arithmetic->user_data);
}

// Gives a run of dimensions the strides that leave no gaps between them.
static void pack(mica_layout *view, mica_range run, mica_index innermost, const mica_index_arithmetic *arithmetic) {
  for (size_t last = run.start + run.count - 1, i = last + 1; i-- > run.start;)
    view->strides[i] = i == last ? innermost : multiply_add(arithmetic, view->strides[i + 1], view->sizes[i + 1], zero);
}

static bool describe_same(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                          mica_layout *view) {
  (void)op, (void)arithmetic;
  for (size_t i = 0; i < view->rank && i < source->rank; i++) {
    view->sizes[i] = source->sizes[i];
    view->strides[i] = source->strides[i];
  }
  return view->rank == source->rank;
}

static bool describe_subview(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                             mica_layout *view) {
  mica_slice slice;
  if (!mica_op_get_slice(op, &slice))
    return false;
  for (size_t i = 0, kept = 0; i < slice.rank; i++) {
    view->offset = multiply_add(arithmetic, slice.offsets[i], source->strides[i], view->offset);
    if (slice.is_dropped[i])
      continue;
    view->sizes[kept] = slice.sizes[i];
    view->strides[kept++] = multiply_add(arithmetic, slice.strides[i], source->strides[i], zero);
  }
  return true;
}

static bool describe_reinterpreted(const mica_op *op, const mica_layout *source,
                                   const mica_index_arithmetic *arithmetic, mica_layout *view) {
  (void)source, (void)arithmetic;
  view->offset = *mica_op_indices(op, "offsets", NULL);
  view->sizes = mica_op_indices(op, "sizes", NULL);
  view->strides = mica_op_indices(op, "strides", NULL);
  return true;
}

static bool describe_transposed(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                                mica_layout *view) {
  (void)arithmetic;
  const mica_attr *permutation = mica_op_attr(op, "permutation");
  for (size_t i = 0; i < view->rank; i++) {
    const int64_t from = mica_affine_value(mica_attr_child(permutation, i));
    view->sizes[i] = source->sizes[from];
    view->strides[i] = source->strides[from];
  }
  return true;
}

// A dimension with one element may have any stride, so a group takes that of its innermost other one.
static bool describe_collapsed(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                               mica_layout *view) {
  const mica_range *groups = mica_groups_read(mica_op_attr(op, "reassociation"));
  for (size_t i = 0; i < view->rank; i++) {
    view->sizes[i] = source->sizes[groups[i].start];
    view->strides[i] = source->strides[groups[i].start];
    for (size_t j = groups[i].start + 1; j < groups[i].start + groups[i].count; j++) {
      view->sizes[i] = multiply_add(arithmetic, view->sizes[i], source->sizes[j], zero);
      view->strides[i] = if_one(arithmetic, source->sizes[j], view->strides[i], source->strides[j]);
    }
  }
  return true;
}

static bool describe_expanded(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                              mica_layout *view) {
  const mica_range *groups = mica_groups_read(mica_op_attr(op, "reassociation"));
  view->sizes = mica_op_indices(op, "output_shape", NULL);
  for (size_t i = 0; i < source->rank; i++)
    pack(view, groups[i], source->strides[i], arithmetic);
  for (size_t i = 0; !source->rank && i < view->rank; i++)
    view->strides[i] = one;
  return true;
}

static bool describe_bytes(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                           mica_layout *view) {
  (void)source;
  const int64_t *shape = mica_type_shape(mica_op_field_type(op, "result"));
  mica_value **sizes = mica_op_field_values(op, "sizes", NULL);
  for (size_t i = 0; i < view->rank; i++)
    view->sizes[i] = (mica_index){shape[i] == MICA_DYNAMIC ? *sizes++ : NULL, shape[i]};
  pack(view, (mica_range){0, view->rank}, one, arithmetic);
  view->byte_shift = (mica_index){mica_op_field(op, "byte_shift"), MICA_DYNAMIC};
  return true;
}

static bool describe_base(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                          mica_layout *view) {
  (void)op, (void)source, (void)arithmetic;
  view->offset = zero;
  return true;
}

#define VIEW(hook)                                                                                                     \
  { MICA_IMPLEMENT_VIEW, .source = "source", .describe = (hook) }

const mica_view_interface memref_same_view = VIEW(describe_same), memref_subview_view = VIEW(describe_subview),
                          memref_reinterpreted_view = VIEW(describe_reinterpreted),
                          memref_transposed_view = VIEW(describe_transposed),
                          memref_collapsed_view = VIEW(describe_collapsed),
                          memref_expanded_view = VIEW(describe_expanded), memref_byte_view = VIEW(describe_bytes),
                          memref_base_view = VIEW(describe_base);

// Running. These ops may be speculated, so a faulty view is undefined only once it is used.

typedef struct run {
  const mica_op *op;
  const mica_datum *operands; // The source, and then numbers.
  mica_array *source;
} run;

static int64_t number_of(const run *self, mica_index index) {
  for (size_t i = 1; index.value && i < mica_op_operand_count(self->op); i++)
    if (mica_op_operand(self->op, i) == index.value)
      return mica_int_get(&self->operands[i].as.number);
  return index.constant;
}

static int64_t *numbers_of(const run *self, const mica_index *indices, size_t count) {
  int64_t *numbers = MICA_SCRATCH(mica_op_context(self->op), int64_t, count);
  for (size_t i = 0; i < count; i++)
    numbers[i] = number_of(self, indices[i]);
  return numbers;
}

static mica_index compute(mica_index a, mica_index b, mica_index c, void *self) {
  const uint64_t product = (uint64_t)number_of(self, a) * (uint64_t)number_of(self, b);
  return (mica_index){.constant = (int64_t)(product + (uint64_t)number_of(self, c))};
}

static mica_index choose(mica_index size, mica_index a, mica_index b, void *self) {
  return number_of(self, size) == 1 ? a : b;
}

static mica_layout layout_of(const run *self) {
  const size_t rank = mica_array_rank(self->source);
  mica_index *entries = MICA_SCRATCH(mica_op_context(self->op), mica_index, 2 * rank);
  for (size_t i = 0; i < rank; i++) {
    entries[i].constant = mica_array_shape(self->source)[i];
    entries[rank + i].constant = mica_array_stride(self->source, i);
  }
  return (mica_layout){rank, entries, entries + rank, .offset.constant = mica_array_offset(self->source)};
}

static bool slice_fits(const run *self, const mica_slice *slice) {
  for (size_t i = 0; i < slice->rank; i++) {
    const uint64_t extent = (uint64_t)mica_array_shape(self->source)[i];
    const int64_t first = number_of(self, slice->offsets[i]), size = number_of(self, slice->sizes[i]);
    int64_t last;
    if (size > 0 &&
        (__builtin_mul_overflow(size - 1, number_of(self, slice->strides[i]), &last) ||
         __builtin_add_overflow(first, last, &last) || (uint64_t)first >= extent || (uint64_t)last >= extent))
      return false;
  }
  return true;
}

// Whether a group of dimensions has `size` elements that are all the same distance apart.
static bool is_one_dimension(const run *self, const mica_layout *expanded, mica_range group, int64_t size) {
  uint64_t count = 1, step = 0;
  for (size_t i = group.start + group.count; i-- > group.start;) {
    const uint64_t stride = (uint64_t)number_of(self, expanded->strides[i]);
    const uint64_t length = (uint64_t)number_of(self, expanded->sizes[i]);
    step = count == 1 ? stride : step;
    if (length > 1 && stride != step * count)
      return false;
    count *= length;
  }
  return count == (uint64_t)size;
}

static bool stays_within_source(const run *self, const mica_layout *source, const mica_layout *view) {
  mica_slice slice;
  if (mica_op_get_slice(self->op, &slice))
    return slice_fits(self, &slice);
  if (!mica_op_interface(self->op, MICA_INTERFACE_REGROUPING))
    return true;
  const mica_range *groups = mica_groups_read(mica_op_attr(self->op, "reassociation"));
  const mica_layout *expanded = view->rank > source->rank ? view : source;
  const mica_layout *collapsed = expanded == view ? source : view;
  for (size_t i = 0; i < collapsed->rank; i++)
    if (!is_one_dimension(self, expanded, groups[i], number_of(self, collapsed->sizes[i])))
      return false;
  return true;
}

// Whether an expansion has as many elements in each group as the dimension that it comes from. Folds count on that.
static bool keeps_sizes(const run *self, const mica_layout *view) {
  if (!mica_op_interface(self->op, MICA_INTERFACE_REGROUPING) || view->rank < mica_array_rank(self->source))
    return true;
  const mica_range *groups = mica_groups_read(mica_op_attr(self->op, "reassociation"));
  for (size_t i = 0; i < mica_array_rank(self->source); i++) {
    uint64_t count = 1;
    for (size_t j = 0; j < groups[i].count; j++)
      count *= (uint64_t)number_of(self, view->sizes[groups[i].start + j]);
    if (count != (uint64_t)mica_array_shape(self->source)[i])
      return false;
  }
  return true;
}

static bool make_view(run *self, mica_datum *result) {
  const mica_layout source = layout_of(self);
  mica_layout view;
  const mica_index_arithmetic numbers = {MICA_INDEX_ARITHMETIC, .multiply_add = compute, .if_one = choose,
                                         .user_data = self};
  if (!mica_op_describe_view(self->op, &source, &numbers, &view) || !keeps_sizes(self, &view))
    return true;
  const mica_view_spec spec = {MICA_VIEW_SPEC,
                               .element = mica_type_element(mica_value_type(mica_op_result(self->op, 0))),
                               .rank = view.rank,
                               .shape = numbers_of(self, view.sizes, view.rank),
                               .strides = numbers_of(self, view.strides, view.rank),
                               .offset = number_of(self, view.offset),
                               .byte_shift = number_of(self, view.byte_shift),
                               .is_stray = !stays_within_source(self, &source, &view)};
  for (size_t i = 0; i < spec.rank; i++)
    if (spec.shape[i] < 0)
      return true;
  return mica_datum_set_array(result, mica_array_view(self->source, &spec));
}

// It fills in the first result, which is poison if an operand is or the sizes cannot be.
static bool evaluate_view(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)machine;
  *results = (mica_datum){0};
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (operands[i].kind != (i ? MICA_DATUM_NUMBER : MICA_DATUM_ARRAY))
      return true;
  return make_view(&(run){op, operands, operands->as.array}, results);
}

const mica_evaluation_interface memref_view_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_view};
