// How the interpreter runs the ops that make, read and reshape whole tensors.
#include "step.h"

// Making tensors

// The result's shape, with the dynamic sizes from the operands.
static const int64_t *read_sizes(const step *run) {
  const mica_type *type = result_type(run->op);
  const mica_datum *next = step_operands(run, "sizes");
  int64_t *shape = step_new_numbers(run, mica_type_rank(type));
  for (size_t i = 0; i < mica_type_rank(type); i++)
    shape[i] = mica_type_shape(type)[i] == MICA_DYNAMIC ? datum_integer(next++) : mica_type_shape(type)[i];
  return shape;
}

static bool run_empty(const step *run) {
  return step_make_result(run, read_sizes(run), mica_type_rank(result_type(run->op)));
}

// Fills the result from operands that are `distance` apart.
static bool fill_result(const step *run, const mica_datum *first, size_t distance) {
  mica_array *array = datum_array(run->result);
  for (uint64_t i = 0; array && i < mica_array_count(array); i++)
    if (!mica_array_set(array, i, first + i * distance))
      return false;
  return true;
}

static bool run_splat(const step *run) {
  return run_empty(run) && fill_result(run, step_operands(run, "input"), 0);
}

static bool run_from_elements(const step *run) {
  const mica_type *type = result_type(run->op);
  return step_make_result(run, mica_type_shape(type), mica_type_rank(type)) &&
         fill_result(run, step_operands(run, "elements"), 1);
}

bool step_fill_from_body(const step *run, const window *skipped) {
  const mica_region *body = mica_op_region(run->op, 0);
  mica_array *array = datum_array(run->result);
  for (uint64_t i = 0; array && i < mica_array_count(array); i++) {
    mica_datum *indices = mica_machine_arguments(run->machine, body);
    bool is_skipped = skipped != NULL;
    for (uint64_t d = mica_array_rank(array), rest = i; d-- > 0; rest /= (uint64_t)mica_array_shape(array)[d]) {
      const int64_t index = (int64_t)(rest % (uint64_t)mica_array_shape(array)[d]);
      mica_datum_set_index(&indices[d], index);
      is_skipped = is_skipped && index >= skipped->offsets[d] && index - skipped->offsets[d] < skipped->sizes[d];
    }
    const mica_datum *element = is_skipped ? NULL : mica_machine_enter(run->machine, body);
    if (!is_skipped && !(element && mica_array_set(array, i, element)))
      return false;
  }
  return true;
}

static bool run_generate(const step *run) {
  return run_empty(run) && step_fill_from_body(run, NULL);
}

// Sizes and elements

static bool run_rank(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  if (source)
    mica_datum_set_index(run->result, (int64_t)mica_array_rank(source));
  return true;
}

static bool run_dim(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  const int64_t dimension = datum_integer(step_operands(run, "index"));
  if (dimension == MICA_DYNAMIC)
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "uses poison as an index");
  const size_t rank = source ? mica_array_rank(source) : mica_type_rank(mica_op_field_type(run->op, "source"));
  if (rank == MICA_UNRANKED)
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "uses poison as a tensor with no rank");
  if ((uint64_t)dimension >= rank)
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "asks for dimension {} of a tensor that has {}",
                             dimension, rank);
  if (source)
    mica_datum_set_index(run->result, mica_array_shape(source)[dimension]);
  return true;
}

static bool run_extract(const step *run) {
  const mica_datum *tensor = step_operands(run, "tensor");
  uint64_t position;
  return mica_array_locate(run->machine, tensor, step_operands(run, "indices"), &position) &&
         mica_array_get(tensor->as.array, position, run->result);
}

static bool run_insert(const step *run) {
  uint64_t position;
  return step_take_destination(run, "tensor") &&
         mica_array_locate(run->machine, run->result, step_operands(run, "indices"), &position) &&
         mica_array_set(run->result->as.array, position, step_operands(run, "scalar"));
}

// Changing the type

static bool run_cast(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  if (source && sizes_fit(result_type(run->op), mica_array_shape(source), mica_array_rank(source)))
    *run->result = *step_operands(run, "source");
  return true;
}

static bool run_bitcast(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  if (source && !step_make_result(run, mica_array_shape(source), mica_array_rank(source)))
    return false;
  mica_datum element = {0};
  for (uint64_t i = 0; source && datum_array(run->result) && i < mica_array_count(source); i++) {
    if (!mica_array_get(source, i, &element))
      return false;
    element.as.number.format = mica_type_float_format(mica_type_element(result_type(run->op)));
    mica_array_set(run->result->as.array, i, &element);
  }
  return true;
}

static bool run_reshape(const step *run) {
  const mica_array *shape = step_tensor(run, "shape");
  const size_t rank = shape ? mica_array_count(shape) : 0;
  return !shape || step_copy_result(run, step_tensor(run, "source"), step_read_integers(run, shape, 0, rank), rank);
}

static const int64_t *collapse(const step *run, const int64_t *shape) {
  const mica_attr *attr = mica_op_attr(run->op, "reassociation");
  const mica_range *groups = mica_groups_read(attr);
  int64_t *collapsed = step_new_numbers(run, mica_attr_child_count(attr));
  for (size_t i = 0; i < mica_attr_child_count(attr); i++)
    collapsed[i] = sizes_product(shape + groups[i].start, groups[i].count);
  return collapsed;
}

static bool run_collapse_shape(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  return !source ||
         step_copy_result(run, source, collapse(run, mica_array_shape(source)), mica_type_rank(result_type(run->op)));
}

static bool run_expand_shape(const step *run) {
  const mica_array *source = step_tensor(run, "source");
  const int64_t *shape = step_list(run, "output_shape");
  return !source || !sizes_equal(collapse(run, shape), mica_array_shape(source), mica_array_rank(source)) ||
         step_copy_result(run, source, shape, mica_type_rank(result_type(run->op)));
}

EVALUATION(empty);
EVALUATION(splat);
EVALUATION(from_elements);
EVALUATION(generate);
EVALUATION(rank);
EVALUATION(dim);
ACCESS_EVALUATION(extract);
ACCESS_EVALUATION(insert);
SHARING_EVALUATION(cast);
EVALUATION(bitcast);
EVALUATION(reshape);
EVALUATION(collapse_shape);
EVALUATION(expand_shape);
