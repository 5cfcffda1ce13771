// How an array lies in memory.
#ifndef MICA_DATA_ARRAY_H
#define MICA_DATA_ARRAY_H

#include "machine/machine.h"

struct mica_array {
  box header;
  mica_machine *machine;
  const mica_op *maker, *freer; // For notes. Either may be NULL.
  mica_storage storage;
  bool is_sealed;
  // Numbers of up to 64 bits are packed, each as a word, with a bit that says whether it is set. `model` is then a
  // zero of their type. Otherwise it is poison, and the elements are datums.
  mica_datum model;
  void *elements; // NULL once it is freed.
  uint64_t *is_set;
  uint64_t count;
  size_t rank;
  int64_t shape[];
};

static inline bool array_is_packed(const mica_array *array) {
  return array->model.kind == MICA_DATUM_NUMBER;
}

// Frees the elements, and leaves the rest to tell of any later use.
void array_release(mica_array *array);

#endif
