// Arrays: the vectors, tensors and memory of a running program, which know when they are misused.
#include "data/array.h"

#include "context/missing.h"

#include <string.h>

static size_t element_size(uint32_t width) {
  return width ? sizeof(uint64_t) : sizeof(mica_datum);
}

static bool count_elements(mica_machine *machine, const int64_t *shape, size_t rank, uint64_t *count) {
  bool overflows = false;
  *count = 1;
  for (size_t i = 0; i < rank; i++) {
    if (shape[i] < 0)
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "makes an array with the size {}", shape[i]);
    overflows = shape[i] && (__builtin_mul_overflow(*count, (uint64_t)shape[i], count) || overflows);
    *count = shape[i] ? *count : 0;
  }
  *count = overflows ? UINT64_MAX : *count;
  return true;
}

static bool has_room(mica_machine *machine, uint64_t count, size_t size) {
  const uint64_t limit = machine->options.element_limit;
  if (limit && count > limit)
    return MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "makes an array of more than {} elements", limit);
  mica_capture *quiet = mica_capture_begin(machine->context);
  const bool fits = mica_context_has_room(machine->context, MICA_LOC_UNKNOWN, count, size);
  mica_capture_end(quiet, false);
  return fits || MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "makes an array that does not fit in memory");
}

// Every element starts as poison. Packed ones are left untouched, which spares the pages that are never written.
static void allocate_elements(mica_array *array) {
  mica_context *context = array->machine->context;
  const uint64_t count = array->count;
  const size_t bit_words = count / 64 + 1;
  if (array_is_packed(array)) {
    array->elements = heap_allocate(context, (count + bit_words) * sizeof(uint64_t));
    array->is_set = memset((uint64_t *)array->elements + count, 0, bit_words * sizeof(uint64_t));
    array->word_count = count;
  } else {
    array->elements = heap_allocate_zeroed(context, count * sizeof(mica_datum));
  }
}

mica_array *array_create_empty(mica_machine *machine, const mica_type *element, const int64_t *shape, size_t rank,
                               size_t extra) {
  uint64_t count;
  if (!count_elements(machine, shape, rank, &count))
    return NULL;
  mica_array *array = box_create(machine, sizeof *array + rank * sizeof *shape + extra, true);
  array->machine = machine;
  array->maker = machine->running ? machine->running->op : NULL;
  array->element = element;
  array->count = count;
  for (array->rank = 0; array->rank < rank; array->rank++)
    array->shape[array->rank] = shape[array->rank];
  return array;
}

mica_array *mica_array_create(mica_machine *machine, const mica_type *element, const int64_t *shape, size_t rank,
                              mica_storage storage) {
  if (!GIVEN_ARRAY(machine->context, shape, rank))
    return NULL;
  enum { ALWAYS_FITS = 1024 };
  const uint32_t width = mica_type_width(element) <= 64 ? mica_type_width(element) : 0;
  mica_array *array = array_create_empty(machine, element, shape, rank, 0);
  if (!array || (array->count > ALWAYS_FITS && !has_room(machine, array->count, element_size(width))))
    return NULL;
  array->storage = storage;
  if (width)
    array->model =
        (mica_datum){MICA_DATUM_NUMBER, .as.number = {.width = width, .format = mica_type_float_format(element)}};
  allocate_elements(array);
  box_resize(machine, &array->header, array->header.size + array->count * element_size(width));
  if (storage == MICA_STORAGE_STACK)
    VECTOR_PUSH(machine->context, machine->on_stack, array);
  return array;
}

void array_release(mica_array *array) {
  heap_free(array->machine->context, array->elements);
  array->elements = NULL;
  array->word_count = 0;
  box_resize(array->machine, &array->header, sizeof *array);
}

size_t mica_array_rank(const mica_array *array) {
  return array->rank;
}

const int64_t *mica_array_shape(const mica_array *array) {
  return array->shape;
}

uint64_t mica_array_count(const mica_array *array) {
  return array->count;
}

void mica_array_seal(mica_array *array) {
  mica_array_base(array)->is_sealed = true;
}

COLD bool array_refuse(const mica_array *array, const char *verb, const char *what) {
  mica_diagnostic *error = machine_error(array->machine, MICA_MESSAGE("{} {}", verb, what));
  if (array->view && array->maker && array->maker != array->view->base->maker)
    MICA_ADD_NOTE(error, array->maker->loc, "the view was made here");
  array = array_base(array);
  if (array->freer)
    MICA_ADD_NOTE(error, array->freer->loc, "the memory was freed here");
  if (array->maker)
    MICA_ADD_NOTE(error, array->maker->loc, "the memory was allocated here");
  return machine_fail(array->machine, MICA_RUN_UNDEFINED, error);
}

static COLD bool refuse_access(const mica_array *array, const char *verb) {
  return array_refuse(array, verb,
                      array->elements || array->view ? "past the end of an array"
                      : array->freer                 ? "memory that has been freed"
                                                     : "stack memory whose scope has ended");
}

static NOINLINE bool get_elsewhere(const mica_array *array, uint64_t index, mica_datum *element) {
  return array->view && index < array->count ? view_get(array, index, element) : refuse_access(array, "reads");
}

static NOINLINE bool set_elsewhere(const mica_array *array, uint64_t index, const mica_datum *element) {
  return array->view && index < array->count ? view_set(array, index, element) : refuse_access(array, "writes");
}

bool mica_array_get(const mica_array *array, uint64_t index, mica_datum *element) {
  if (UNLIKELY(!array->elements || index >= array->count))
    return get_elsewhere(array, index, element);
  if (LIKELY(array_is_packed(array)))
    array_get_word(array, index, element);
  else
    *element = ((const mica_datum *)array->elements)[index];
  return true;
}

bool mica_array_set(mica_array *array, uint64_t index, const mica_datum *element) {
  if (UNLIKELY(!array->elements || index >= array->count))
    return set_elsewhere(array, index, element);
  if (UNLIKELY(array->is_sealed))
    return array_refuse(array, "writes", "constant memory");
  if (LIKELY(array_is_packed(array)))
    array_set_word(array, index, element);
  else
    ((mica_datum *)array->elements)[index] = *element;
  return true;
}

bool mica_array_copy(mica_array *target, const mica_array *source) {
  if (source->word_count && source->word_count == target->word_count && !target->is_sealed) {
    memmove(target->elements, source->elements, source->count * sizeof(uint64_t));
    memmove(target->is_set, source->is_set, (source->count / 64 + 1) * sizeof(uint64_t));
    return true;
  }
  mica_datum element = {0};
  for (uint64_t i = 0; i < source->count; i++)
    if (!mica_array_get(source, i, &element) || !mica_array_set(target, i, &element))
      return false;
  return true;
}

bool mica_array_free(mica_array *array) {
  array = mica_array_base(array);
  if (array->storage != MICA_STORAGE_HEAP)
    return array_refuse(array, "frees", "memory that is not on the heap");
  if (!array->elements)
    return refuse_access(array, "frees");
  array->freer = array->machine->running ? array->machine->running->op : NULL;
  array_release(array);
  return true;
}

static bool is_below(const mica_datum *index, int64_t size) {
  return index->kind == MICA_DATUM_NUMBER && index->as.number.bits.words[0] < (uint64_t)size;
}

static COLD bool refuse_index(const mica_array *array, const mica_datum *index, size_t dimension) {
  if (index->kind != MICA_DATUM_NUMBER)
    return MICA_MACHINE_STOP(array->machine, MICA_RUN_UNDEFINED, "uses poison as an index or size");
  return MICA_MACHINE_STOP(array->machine, MICA_RUN_UNDEFINED,
                           "is out of bounds: index {} in dimension {}, whose size is {}",
                           (int64_t)index->as.number.bits.words[0], dimension, array->shape[dimension]);
}

static COLD bool refuse_poison(mica_machine *machine) {
  return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "uses poison as a buffer");
}

bool mica_array_locate(mica_machine *machine, const mica_datum *array, const mica_datum *indices, uint64_t *position) {
  if (UNLIKELY(array->kind != MICA_DATUM_ARRAY))
    return refuse_poison(machine);
  const mica_array *held = array->as.array;
  uint64_t found = 0;
  for (size_t i = 0; i < held->rank; i++) {
    if (UNLIKELY(!is_below(&indices[i], held->shape[i])))
      return refuse_index(held, &indices[i], i);
    found = found * (uint64_t)held->shape[i] + indices[i].as.number.bits.words[0];
  }
  *position = found;
  return true;
}
