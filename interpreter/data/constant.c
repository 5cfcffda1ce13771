// Datums from constants. Dense, resource and sparse elements all come down to raw data, as mica/elements.h lays it out.
#include "attr/types.h"
#include "data/array.h"
#include "ir/data_layout.h"

#include <mica/elements.h>

#include <string.h>

enum { COMPLEX_PARTS = 2 };

static bool is_complex(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_COMPLEX;
}

// Raw data that is NULL stands for zero.
static void load_number(mica_datum *datum, mica_machine *machine, const mica_type *type, const char *raw) {
  mica_number number = {0};
  if (raw)
    mica_number_load(&number, mica_type_width(type), mica_type_float_format(type), raw);
  else
    mica_number_set_words(&number, mica_type_width(type), mica_type_float_format(type), NULL, 0);
  mica_datum_set_number(datum, machine, &number);
  mica_number_clear(&number);
}

static mica_datum load_element(mica_machine *machine, const mica_type *type, const char *raw) {
  mica_datum datum;
  if (!is_complex(type)) {
    load_number(&datum, machine, type, raw);
    return datum;
  }
  const mica_type *part = mica_type_element(type);
  mica_array *parts = mica_array_create(machine, part, &(int64_t){COMPLEX_PARTS}, 1, MICA_STORAGE_VALUE);
  for (size_t i = 0; i < COMPLEX_PARTS; i++) {
    load_number(&datum, machine, part, raw ? raw + i * type_raw_size(part) : NULL);
    mica_array_set(parts, i, &datum);
  }
  return (mica_datum){MICA_DATUM_ARRAY, .as.array = parts};
}

// A complex number is a value, so all the elements can share one.
static void fill_with_one(mica_array *array, const char *raw) {
  const mica_datum element = load_element(array->machine, array->element, raw);
  const uint64_t count = array->count;
  if (array_is_packed(array)) {
    uint64_t *words = array->elements;
    for (uint64_t i = 0; i < count; i++)
      words[i] = element.as.number.bits.words[0];
    memset(array->is_set, UINT8_MAX, (count / 64 + 1) * sizeof *array->is_set);
  } else {
    for (uint64_t i = 0; i < count; i++)
      mica_array_set(array, i, &element);
  }
}

static void fill_with_each(mica_array *array, const char *raw) {
  const size_t size = type_raw_size(array->element);
  for (uint64_t i = 0; i < array->count; i++) {
    const mica_datum element = load_element(array->machine, array->element, raw + i * size);
    mica_array_set(array, i, &element);
  }
}

// Where an index is given twice the first value counts, so they are placed last first.
static void fill_sparsely(mica_array *array, const mica_attr *indices, const mica_attr *values) {
  const size_t step = mica_elements_is_splat(values) ? 0 : type_raw_size(array->element);
  const uint64_t count = mica_elements_count(values);
  const bool has_one_place = !array->rank || mica_elements_is_splat(indices);
  fill_with_one(array, NULL);
  for (uint64_t row = count && has_one_place ? 1 : count; row--;) {
    uint64_t position = 0;
    for (size_t i = 0; i < array->rank; i++)
      position = position * (uint64_t)array->shape[i] + (uint64_t)mica_elements_int(indices, row * array->rank + i);
    const mica_datum element =
        load_element(array->machine, array->element, mica_elements_data(values).data + row * step);
    mica_array_set(array, position, &element);
  }
}

static mica_str blob_of(const mica_attr *resource) {
  return mica_resource_get(mica_attr_context(resource), mica_resource_name(resource), NULL);
}

static bool check_blob(mica_machine *machine, const mica_attr *resource) {
  const mica_type *type = mica_attr_type(resource);
  const mica_str blob = blob_of(resource), name = mica_resource_name(resource);
  const uint64_t count = (uint64_t)mica_type_element_count(type), size = type_raw_size(mica_type_element(type));
  if (!blob.data)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "needs the resource '{}', whose data is missing", name);
  return blob.size / size >= count ||
         MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED,
                           "needs {} elements of {} bytes from the resource '{}', which has only {} bytes", count, size,
                           name, blob.size);
}

static bool set_elements(mica_datum *datum, mica_machine *machine, const mica_attr *elements) {
  const mica_type *type = mica_attr_type(elements);
  *datum = (mica_datum){0};
  if (elements->kind == MICA_ATTR_DENSE_RESOURCE && !check_blob(machine, elements))
    return false;
  mica_array *array = mica_array_create(machine, mica_type_element(type), mica_type_shape(type), mica_type_rank(type),
                                        MICA_STORAGE_VALUE);
  if (!array)
    return false;
  if (elements->kind == MICA_ATTR_SPARSE)
    fill_sparsely(array, mica_attr_child(elements, 1), mica_attr_child(elements, 2));
  else if (elements->kind == MICA_ATTR_DENSE_RESOURCE)
    fill_with_each(array, blob_of(elements).data);
  else
    (mica_elements_is_splat(elements) ? fill_with_one : fill_with_each)(array, mica_elements_data(elements).data);
  return mica_datum_set_array(datum, array);
}

static bool has_raw_elements(const mica_attr *constant) {
  if (constant->kind != MICA_ATTR_DENSE && constant->kind != MICA_ATTR_DENSE_RESOURCE &&
      constant->kind != MICA_ATTR_SPARSE)
    return false;
  const mica_type *type = mica_attr_type(constant), *element = mica_type_element(type);
  const mica_type *number = is_complex(element) ? mica_type_element(element) : element;
  return (mica_type_width(number) || mica_type_kind_of(number) == MICA_TYPE_INTEGER) &&
         (constant->kind != MICA_ATTR_DENSE_RESOURCE || mica_type_element_count(type) != MICA_DYNAMIC);
}

static bool set_as_written(mica_datum *datum, mica_machine *machine, const mica_attr *constant) {
  mica_number number = {0};
  if (has_raw_elements(constant))
    return set_elements(datum, machine, constant);
  if (mica_attr_get_number(constant, &number))
    mica_datum_set_number(datum, machine, &number);
  else
    *datum = mica_attr_is_poison(constant) ? (mica_datum){0} : (mica_datum){MICA_DATUM_ATTR, .as.attr = constant};
  mica_number_clear(&number);
  return true;
}

bool mica_datum_set_constant(mica_datum *datum, mica_machine *machine, const mica_attr *constant) {
  const bool is_set = set_as_written(datum, machine, constant);
  if (is_set && machine->running && context_may_have_layout(machine->context))
    datum_wrap_indices(datum, mica_attr_type(constant), machine->running->op);
  return is_set;
}
