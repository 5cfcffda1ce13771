// Dictionaries: names and values in turn, sorted by name.
#include "attr/store.h"
#include "context/missing.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
  const mica_attr *name, *value;
  size_t order;
} entry;

int dictionary_compare_names(mica_str a, mica_str b) {
  const size_t shared = a.size < b.size ? a.size : b.size;
  if (shared && *a.data != *b.data)
    return (uint8_t)*a.data - (uint8_t)*b.data;
  const int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_names(const mica_attr *a, const mica_attr *b) {
  return dictionary_compare_names(attr_str(a), attr_str(b));
}

static int compare_entries(const void *left, const void *right) {
  const entry *a = left, *b = right;
  const int order = compare_names(a->name, b->name);
  return order ? order : (a->order > b->order) - (a->order < b->order);
}

// Fills `children` if the names are in order and differ, as they usually do. Returns their count, or SIZE_MAX.
static size_t gather_sorted(const mica_attr **children, const mica_attr *const *names, const mica_attr *const *values,
                            size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (i && compare_names(names[i - 1], names[i]) >= 0)
      return SIZE_MAX;
    children[kept] = names[i];
    children[kept + 1] = values[i];
    kept += values[i] ? 2 : 0;
  }
  return kept;
}

static size_t gather_unsorted(mica_arena *scratch, const mica_attr **children, const mica_attr *const *names,
                              const mica_attr *const *values, size_t count) {
  entry *entries = arena_take(scratch, count * sizeof *entries);
  for (size_t i = 0; i < count; i++)
    entries[i] = (entry){names[i], values[i], i};
  qsort(entries, count, sizeof *entries, compare_entries);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (!entries[i].value || (i + 1 < count && compare_names(entries[i].name, entries[i + 1].name) == 0))
      continue;
    children[kept++] = entries[i].name;
    children[kept++] = entries[i].value;
  }
  return kept;
}

const mica_attr *mica_attr_dictionary(mica_context *context, const mica_attr *const *names,
                                      const mica_attr *const *values, size_t count) {
  if (!GIVEN_ARRAY(context, names, count) || !GIVEN_ARRAY(context, values, count))
    return NULL;
  if (!attrs_are_kind(names, count, MICA_ATTR_STRING, "a name in a dictionary", "a string"))
    return NULL;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **children = arena_take(scratch, 2 * count * sizeof *children);
  size_t kept = gather_sorted(children, names, values, count);
  if (kept == SIZE_MAX)
    kept = gather_unsorted(scratch, children, names, values, count);
  const mica_attr *dictionary = attr_make(context, MICA_ATTR_DICTIONARY, children, kept, NULL, 0);
  arena_rewind(scratch, mark);
  return dictionary;
}

size_t mica_dictionary_count(const mica_attr *dictionary) {
  return attr_is(dictionary, MICA_ATTR_DICTIONARY) ? dictionary->child_count / 2 : 0;
}

const mica_attr *mica_dictionary_name(const mica_attr *dictionary, size_t index) {
  return index < mica_dictionary_count(dictionary) ? dictionary->children[2 * index] : NULL;
}

const mica_attr *mica_dictionary_value(const mica_attr *dictionary, size_t index) {
  return index < mica_dictionary_count(dictionary) ? dictionary->children[2 * index + 1] : NULL;
}

// Finds the entry with this name, or where it would go.
static bool search(const mica_attr *dictionary, mica_str name, size_t *position) {
  size_t low = 0, high = mica_dictionary_count(dictionary);
  while (low < high) {
    *position = low + (high - low) / 2;
    const int order = dictionary_compare_names(name, attr_str(dictionary->children[2 * *position]));
    if (!order)
      return true;
    if (order < 0)
      high = *position;
    else
      low = *position + 1;
  }
  *position = low;
  return false;
}

const mica_attr *mica_dictionary_find(const mica_attr *dictionary, mica_str name) {
  size_t position;
  return search(dictionary, name, &position) ? dictionary->children[2 * position + 1] : NULL;
}

const mica_attr *mica_dictionary_with(const mica_attr *dictionary, const mica_attr *name, const mica_attr *value) {
  if (!attrs_are_kind(&name, 1, MICA_ATTR_STRING, "a name in a dictionary", "a string"))
    return NULL;
  size_t position, kept = 0;
  const bool replaces = search(dictionary, attr_str(name), &position);
  const size_t count = 2 * mica_dictionary_count(dictionary);
  mica_arena *scratch = mica_context_scratch(attr_context(name));
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **children = arena_take(scratch, (count + 2) * sizeof *children);
  for (size_t i = 0; i < 2 * position; i++)
    children[kept++] = dictionary->children[i];
  if (value) {
    children[kept++] = name;
    children[kept++] = value;
  }
  for (size_t i = 2 * (position + replaces); i < count; i++)
    children[kept++] = dictionary->children[i];
  const mica_attr *changed = attr_make(attr_context(name), MICA_ATTR_DICTIONARY, children, kept, NULL, 0);
  arena_rewind(scratch, mark);
  return changed;
}
