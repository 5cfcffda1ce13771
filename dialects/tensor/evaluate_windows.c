// How the interpreter slices, pads, joins, gathers and scatters. Each comes down to copying windows of a tensor.
#include "step.h"

// Windows

static int64_t stride_of(const window *view, size_t dimension) {
  return view->strides ? view->strides[dimension] : 1;
}

static bool check_window(const step *run, const mica_array *whole, const window *view) {
  for (size_t i = 0; i < mica_array_rank(whole); i++) {
    const int64_t first = view->offsets[i], size = view->sizes[i], extent = mica_array_shape(whole)[i];
    if (first == MICA_DYNAMIC || size == MICA_DYNAMIC || stride_of(view, i) == MICA_DYNAMIC)
      return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "uses poison as an offset, size or stride");
    if (!tensor_is_inside(first, size, stride_of(view, i), extent))
      return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED,
                               "is out of bounds: offset {}, size {} and stride {} in dimension {}, whose size is {}",
                               first, size, stride_of(view, i), i, extent);
  }
  return true;
}

// Where the window's element with this row-major index is in the whole.
static uint64_t place_in(const mica_array *whole, const window *view, uint64_t index) {
  uint64_t place = 0, scale = 1;
  for (size_t i = mica_array_rank(whole); i-- > 0; scale *= (uint64_t)mica_array_shape(whole)[i]) {
    place += scale * (uint64_t)(view->offsets[i] + (int64_t)(index % (uint64_t)view->sizes[i]) * stride_of(view, i));
    index /= (uint64_t)view->sizes[i];
  }
  return place;
}

static uint64_t window_count(const mica_array *whole, const window *view) {
  return (uint64_t)sizes_product(view->sizes, mica_array_rank(whole));
}

// These copy between a checked window and the elements of `part` from `start` on. The first takes NULL for a result
// that is poison.

static bool read_window(const mica_array *whole, const window *view, mica_array *part, uint64_t start) {
  mica_datum element = {0};
  for (uint64_t i = 0, count = part ? window_count(whole, view) : 0; i < count; i++)
    if (!mica_array_get(whole, place_in(whole, view, i), &element) || !mica_array_set(part, start + i, &element))
      return false;
  return true;
}

static bool write_window(mica_array *whole, const window *view, const mica_array *part, uint64_t start) {
  mica_datum element = {0};
  for (uint64_t i = 0, count = window_count(whole, view); i < count; i++)
    if (!mica_array_get(part, start + i, &element) || !mica_array_set(whole, place_in(whole, view, i), &element))
      return false;
  return true;
}

// Slices

// Reads the op's window, and returns the shape of its part.
static const int64_t *read_slice(const step *run, window *view) {
  *view = (window){step_list(run, "offsets"), step_list(run, "sizes"), step_list(run, "strides")};
  mica_slice slice;
  mica_op_get_slice(run->op, &slice);
  int64_t *shape = step_new_numbers(run, slice.rank);
  for (size_t i = 0, kept = 0; i < slice.rank; i++)
    if (!slice.is_dropped[i])
      shape[kept++] = view->sizes[i];
  return shape;
}

static bool run_extract_slice(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  window view;
  const int64_t *shape = read_slice(run, &view);
  return check_window(run, source, &view) && step_make_result(run, shape, mica_type_rank(result_type(run->op))) &&
         read_window(source, &view, datum_array(run->result), 0);
}

static bool put_slice(const step *run, mica_array *whole) {
  const mica_array *source = step_tensor(run, "source");
  window view;
  const int64_t *shape = read_slice(run, &view);
  if (!sizes_equal(shape, mica_array_shape(source), mica_array_rank(source)))
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "inserts a tensor whose sizes are not the slice's");
  for (size_t i = 0; whole && i < mica_array_rank(whole); i++)
    if (!view.strides[i] && view.sizes[i] > 1)
      return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "inserts several elements with a stride of 0");
  return whole ? check_window(run, whole, &view) && write_window(whole, &view, source, 0)
               : MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "inserts into poison");
}

static bool run_insert_slice(const step *run) {
  return step_take_destination(run, "dest") && put_slice(run, datum_array(run->result));
}

// The result that a loop builds from its body's argument `shared`, or NULL.
static const mica_value *built_result(const mica_value *shared) {
  const mica_op *loop = mica_block_parent(mica_value_block(shared));
  mica_carried carried;
  for (size_t i = 0; mica_op_loop_carried(loop, i, &carried); i++)
    if (carried.argument == shared)
      return carried.result;
  return NULL;
}

static bool run_parallel_insert_slice(const step *run) {
  const mica_value *built = built_result(mica_op_field(run->op, "dest"));
  return built ? put_slice(run, datum_array(mica_machine_datum(run->machine, built)))
               : MICA_MACHINE_STOP(run->machine, MICA_RUN_UNSUPPORTED, "inserts into a tensor that no loop builds");
}

// Padding and joining

static bool run_pad(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  if (!source)
    return true;
  const window view = {step_list(run, "low"), mica_array_shape(source), NULL};
  int64_t *shape = step_list(run, "high");
  for (size_t i = 0; i < mica_array_rank(source); i++)
    if (view.offsets[i] < 0 || shape[i] < 0 || __builtin_add_overflow(shape[i], view.offsets[i], &shape[i]) ||
        __builtin_add_overflow(shape[i], view.sizes[i], &shape[i]))
      return true;
  return step_make_result(run, shape, mica_array_rank(source)) && step_fill_from_body(run, &view) &&
         (!datum_array(run->result) || write_window(run->result->as.array, &view, source, 0));
}

static bool run_concat(const step *run) {
  const mica_datum *inputs = step_operands(run, "inputs");
  const size_t count = mica_op_field_count(run->op, "inputs"), rank = mica_type_rank(result_type(run->op));
  const size_t along = (size_t)mica_attr_int_value(mica_op_attr(run->op, "dim"));
  int64_t *shape = step_new_numbers(run, rank), *offsets = step_new_numbers(run, rank);
  for (size_t i = 0; i < count; i++)
    for (size_t d = 0; d < rank; d++) {
      const int64_t size = datum_array(&inputs[i]) ? mica_array_shape(inputs[i].as.array)[d] : -1;
      if (size < 0 || (d == along ? __builtin_add_overflow(shape[d], size, &shape[d]) : i && shape[d] != size))
        return true;
      shape[d] = d == along ? shape[d] : size;
    }
  bool is_running = step_make_result(run, shape, rank);
  for (size_t i = 0; is_running && datum_array(run->result) && i < count; i++) {
    const window view = {offsets, mica_array_shape(inputs[i].as.array), NULL};
    is_running = write_window(run->result->as.array, &view, inputs[i].as.array, 0);
    offsets[along] += view.sizes[along];
  }
  return is_running;
}

// Gathering and scattering

// The shape that a tensor of slices with this rank must have.
static const int64_t *slices_shape(const step *run, const char *name, const mica_array *whole, size_t rank) {
  const mica_array *indices = step_tensor(run, "indices");
  const size_t outer = mica_array_rank(indices) - 1;
  return tensor_slices_shape(mica_op_attr(run->op, name), mica_array_shape(indices), outer, mica_array_shape(whole),
                             mica_array_rank(whole), rank < outer + mica_array_rank(whole));
}

static bool move_slices(const step *run, const char *name, mica_array *whole, mica_array *slices, bool writes_whole) {
  const mica_attr *dimensions = mica_op_attr(run->op, name);
  const mica_array *indices = step_tensor(run, "indices");
  const size_t rank = mica_array_rank(whole), width = mica_elements_count(dimensions);
  int64_t *offsets = step_new_numbers(run, rank);
  const window view = {offsets, tensor_slices_shape(dimensions, NULL, 0, mica_array_shape(whole), rank, false), NULL};
  mica_string_map *seen = mica_string_map_create(mica_context_scratch(mica_op_context(run->op)));
  for (uint64_t i = 0; i < mica_array_count(indices) / width; i++) {
    const int64_t *coordinates = step_read_integers(run, indices, i * width, width);
    for (size_t j = 0; j < width; j++)
      offsets[mica_elements_int(dimensions, j)] = coordinates[j];
    if (!check_window(run, whole, &view))
      return false;
    const mica_str key = {(const char *)coordinates, width * sizeof *coordinates};
    if (mica_op_attr(run->op, "unique") && mica_string_map_set(seen, key, seen))
      return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "repeats coordinates that it says are unique");
    const uint64_t start = i * window_count(whole, &view);
    if (writes_whole ? !write_window(whole, &view, slices, start) : !read_window(whole, &view, slices, start))
      return false;
  }
  return true;
}

static bool run_gather(const step *run) {
  mica_array *source = step_tensor(run, "source");
  const size_t rank = mica_type_rank(result_type(run->op));
  return step_make_result(run, slices_shape(run, "gather_dims", source, rank), rank) &&
         move_slices(run, "gather_dims", source, datum_array(run->result), false);
}

static bool run_scatter(const step *run) {
  mica_array *source = step_tensor(run, "source"), *dest = step_tensor(run, "dest");
  if (!sizes_equal(slices_shape(run, "scatter_dims", dest, mica_array_rank(source)), mica_array_shape(source),
                   mica_array_rank(source)))
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "scatters a tensor whose sizes are not the slices'");
  return step_take_destination(run, "dest") &&
         (!datum_array(run->result) || move_slices(run, "scatter_dims", run->result->as.array, source, true));
}

ACCESS_EVALUATION(extract_slice);
ACCESS_EVALUATION(insert_slice);
ACCESS_EVALUATION(parallel_insert_slice);
EVALUATION(pad);
EVALUATION(concat);
ACCESS_EVALUATION(gather);
ACCESS_EVALUATION(scatter);
