// How an array lies in memory.
#ifndef MICA_DATA_ARRAY_H
#define MICA_DATA_ARRAY_H

#include "machine/machine.h"

typedef struct view {
  mica_array *base; // Which is no view.
  int64_t origin;   // In bytes from the start of the base.
  int64_t offset;
  uint64_t first; // If it is direct, the position of its first element in the base.
  bool is_direct; // Each of its elements is one of the base's.
  bool is_stray;
  int64_t strides[];
} view;

struct mica_array {
  box header;
  mica_machine *machine;
  const mica_op *maker, *freer; // For notes. Either may be NULL.
  mica_storage storage;
  bool is_sealed;
  bool is_judged; // It has been through a check for leaks.
  // Numbers of up to 64 bits are packed, each as a word, with a bit that says whether it is set. `model` is then a
  // zero of their type. Otherwise it is poison, and the elements are datums.
  mica_datum model;
  void *elements; // NULL in a view, and once it is freed.
  uint64_t *is_set;
  uint64_t count;
  uint64_t word_count;      // The same if it has packed elements of its own that are not freed, and otherwise zero.
  const mica_type *element; // May be NULL.
  uint64_t address;         // Zero until it is asked for.
  const view *view;         // NULL unless it is one. It lies after the shape.
  size_t rank;
  int64_t shape[];
};

static inline bool array_is_packed(const mica_array *array) {
  return array->model.kind == MICA_DATUM_NUMBER;
}

// These two take an index that is below the array's `word_count`.
static inline void array_get_word(const mica_array *array, uint64_t index, mica_datum *element) {
  if (LIKELY(array->is_set[index / 64] >> index % 64 & 1))
    datum_set_word(element, &array->model, ((const uint64_t *)array->elements)[index]);
  else
    element->kind = MICA_DATUM_POISON;
}

static inline void array_set_word(mica_array *array, uint64_t index, const mica_datum *element) {
  if (LIKELY(element->kind == MICA_DATUM_NUMBER))
    array->is_set[index / 64] |= (uint64_t)1 << index % 64;
  else
    array->is_set[index / 64] &= ~((uint64_t)1 << index % 64);
  ((uint64_t *)array->elements)[index] = element->as.number.bits.words[0];
}

static inline const mica_array *array_base(const mica_array *array) {
  return array->view ? array->view->base : array;
}

// An array with a shape and no elements, and `extra` zeroed bytes after it. NULL if the machine has stopped.
mica_array *array_create_empty(mica_machine *machine, const mica_type *element, const int64_t *shape, size_t rank,
                               size_t extra);
// Stops the machine with "VERB WHAT" and notes on where the memory came from. Returns false.
bool array_refuse(const mica_array *array, const char *verb, const char *what);

// These take an index that is below the view's count.
bool view_get(const mica_array *array, uint64_t index, mica_datum *element);
bool view_set(const mica_array *array, uint64_t index, const mica_datum *element);

// Frees the elements, and leaves the rest to tell of any later use.
void array_release(mica_array *array);

#endif
