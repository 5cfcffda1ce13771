// How builtin types are laid out, with inline twins of the public accessors. These do not check the kind.
//
//   integer, index, float   bytes: a `scalar_layout`
//   complex                 child: the element
//   vector, tensor, memref  children: as SHAPED_* lists; bytes: a `shaped_layout`, then a bool for each scalable size
//   a dialect's, if shaped  children: the parameters; bytes: a `shaped_layout`, which repeats one of them
//   variable                children: the name and the bound's id, as strings
#ifndef MICA_ATTR_TYPES_H
#define MICA_ATTR_TYPES_H

#include "attr/storage.h"

typedef struct scalar_layout {
  uint32_t width;
  uint16_t signedness, format;
} scalar_layout;

typedef struct shaped_layout {
  size_t rank; // May be MICA_UNRANKED.
  int64_t sizes[];
} shaped_layout;

// A vector has the first child, a tensor two and a memref three.
enum { SHAPED_ELEMENT, SHAPED_ENCODING, SHAPED_LAYOUT = SHAPED_ENCODING, SHAPED_MEMORY_SPACE };

static inline mica_type_kind type_kind(const mica_type *type) {
  return as_attr(type)->type_kind;
}

// Whether this is an integer, an index or a float.
static inline bool type_is_number(const mica_type *type) {
  return type_kind(type) >= MICA_TYPE_INTEGER && type_kind(type) <= MICA_TYPE_FLOAT;
}

static inline bool type_is_shaped(const mica_type *type) {
  return (type_kind(type) >= MICA_TYPE_VECTOR && type_kind(type) <= MICA_TYPE_MEMREF) ||
         (type_kind(type) == MICA_TYPE_DIALECT && as_attr(type)->size);
}

// Whether this is an unknown itself, and not merely holds one.
static inline bool type_is_unknown(const mica_type *type) {
  return type_kind(type) == MICA_TYPE_VARIABLE && as_attr(type)->contents & CONTENT_UNKNOWN;
}

static inline const scalar_layout *type_scalar_layout(const mica_type *number) {
  return (const scalar_layout *)as_attr(number)->children;
}

static inline const shaped_layout *type_shaped_layout(const mica_type *shaped) {
  return attr_bytes(as_attr(shaped));
}

static inline const mica_type *type_element(const mica_type *shaped_or_complex) {
  const mica_attr *container = as_attr(shaped_or_complex);
  return as_type(container->children[container->class->element]);
}

// The flags of a vector's sizes, or NULL if none is scalable.
static inline const bool *type_scalable_flags(const mica_type *vector) {
  const shaped_layout *layout = type_shaped_layout(vector);
  const bool *flags = (const bool *)(layout->sizes + layout->rank);
  return (const char *)flags == (const char *)layout + as_attr(vector)->size ? NULL : flags;
}

// The bytes of one element of this type in raw data, or zero if it is not a number or a complex one.
size_t type_raw_size(const mica_type *element);

// A type of the kind of `shaped`, with its other parts where they still apply, but another element and shape.
// NULL after a diagnostic.
const mica_type *type_reshaped(const mica_type *shaped, const mica_type *element, const int64_t *shape, size_t rank);

#endif
