// Ways to get a window's elements straight from the value that it lies on.
#ifndef DIALECTS_VECTOR_SHORTCUT_H
#define DIALECTS_VECTOR_SHORTCUT_H

#include "movement.h"

#include <mica/rewrite.h>

// The result that is to be replaced.
typedef struct goal {
  mica_value *result;
  int64_t vscale;
  // The position of an extraction, if it holds values. A window then has a dimension for each entry, and after those
  // the dimensions of the result.
  mica_index *position;
  size_t position_count;
} goal;

// Where its elements are.
typedef struct place {
  mica_value *value; // NULL if they are poison.
  window elements;
} place;

typedef struct shortcut_form shortcut_form;

typedef struct shortcut {
  const shortcut_form *form; // NULL if the source itself will do.
  mica_value *source;
  mica_index *entries; // The new op's position, permutation, offsets or elements.
  size_t count;
} shortcut;

// Each leaves `found` alone if it returns false.

// The value itself, or poison.
bool shortcut_find_existing(const goal *wanted, place at, shortcut *found);
// An op on the value.
bool shortcut_find_op(const goal *wanted, place at, shortcut *found);
// The scalars from which the value was built.
bool shortcut_find_elements(const goal *wanted, place at, shortcut *found);

bool shortcut_equal(const shortcut *a, const shortcut *b);
mica_value *shortcut_build(mica_builder *builder, const shortcut *found, const mica_type *type);

#endif
