// How types, attributes and locations are stored: each is a class, children and bytes, uniqued on those three.
#ifndef MICA_ATTR_STORAGE_H
#define MICA_ATTR_STORAGE_H

#include "context/context.h"

#include <mica/attribute.h>
#include <mica/dialect.h>
#include <mica/location.h>
#include <mica/type.h>

// What the types or attributes of one name share in a context.
typedef struct attr_class {
  mica_context *context;
  const char *name; // "builtin.integer", "shader.pointer"
  uint32_t name_size;
  uint8_t kind;                     // A `mica_attr_kind`.
  uint8_t type_kind;                // A `mica_type_kind`.
  uint8_t contents;                 // What each instance adds to the `contents` of its children.
  uint32_t element;                 // Which child is the element, in a shaped or complex type.
  const struct attr_schema *schema; // For one that a dialect's table defines: see definition/schema.h.
  const struct lattice_entry *node; // For a dialect's type, its place in the lattice. NULL stands for `any`.
} attr_class;

// Beside the public `mica_content`s.
enum {
  CONTENT_ALIAS = 4,       // Something that may print as an alias, or that the printer numbers or lists at the end.
  CONTENT_UNKNOWN = 8,     // A type variable with no name.
  CONTENT_LATE_CHECK = 16, // A type or attribute with a `verify_late` hook.
};

struct mica_attr {
  uint32_t hash;
  uint8_t kind, type_kind; // Copies of the class's.
  uint16_t contents : 6, depth : 10;
  uint32_t child_count;
  uint32_t size; // Of the bytes, which follow the children and have a zero after them.
  const attr_class *class;
  // A fact that is worked out once: a type's lattice entry, a string's number as a file name, a divisor of an affine
  // expression, or the partial sums of a long list of sizes.
  _Atomic uintptr_t memo;
  const mica_attr *children[];
};

// A `mica_type` is never complete: it is a `mica_attr` whose kind is MICA_ATTR_TYPE.
static inline const mica_attr *as_attr(const mica_type *type) {
  return (const mica_attr *)type;
}

static inline const mica_type *as_type(const mica_attr *attr) {
  return (const mica_type *)attr;
}

static inline const void *attr_bytes(const mica_attr *attr) {
  return attr->children + attr->child_count;
}

static inline mica_str attr_str(const mica_attr *attr) {
  return (mica_str){attr_bytes(attr), attr->size};
}

static inline mica_context *attr_context(const mica_attr *attr) {
  return attr->class->context;
}

// False if no op of the context has ever held a type or attribute with CONTENT_ALIAS. Any that is made counts as held,
// but for a location, which is mostly an op's own. So whoever makes one an op's attribute says so.
static inline bool ops_may_have_aliases(mica_context *context) {
  return atomic_load_explicit(&context->has_alias_content, memory_order_relaxed);
}

static inline void attr_note_held(const mica_attr *attr) {
  if (attr && attr->contents & CONTENT_ALIAS && !ops_may_have_aliases(attr_context(attr)))
    attr_context(attr)->has_alias_content = true;
}

// The one attribute with these parts. A child may be NULL. Returns NULL after a diagnostic if it nests too deeply.
const mica_attr *attr_intern(const attr_class *class, const mica_attr *const *children, size_t child_count,
                             const void *bytes, size_t size);

// An attribute like `attr` with other children, under the rules of its kind. NULL after a diagnostic.
const mica_attr *attr_rebuild(const mica_attr *attr, const mica_attr *const *children);

// The same, faster, for an integer or float of up to 64 bits.
const mica_attr *attr_intern_word(mica_attr_kind kind, const mica_type *type, uint64_t word);

// The order of a dictionary's entries, in the manner of `strcmp`.
int dictionary_compare_names(mica_str a, mica_str b);

// Layouts that code outside core/attr relies on:
//
//   string              bytes: the text; children: none, or its type
//   integer, float      child: the type; bytes: the 64-bit words of the number
//   enum                bytes: a uint64_t
//   array, tuple        children: the elements
//   dictionary          children: name, value, name, value ... in order of name
//   function type       children: inputs, then results; bytes: the number of inputs, as a uint32_t
//   opaque              bytes: the text; children: the dialect's name, then for an attribute its type or NULL
//   dense array         child: the element type; bytes: the raw data
//   dense               child: the type; bytes: a `mica_constant_id`
//   dense strings       children: the type, then the strings
//   dense resource      children: the type and the name
//   distinct            child: the content; bytes: a serial number
//   strided             bytes: the offset, then the strides, as int64_t
//   sparse              children: the type, the indices and the values
//   symbol reference    children: the names
//   affine expression   bytes: an `affine_node`; children: the two sides, if it is binary
//   affine map, set     bytes: an `affine_space`, then for a set a bool for each equality; children: the expressions
//   location            see attr/location.h
//   other types         see attr/types.h
//   dialect's own       children: the parameters; bytes: for a shaped type, a `shaped_layout`

typedef struct affine_node {
  int64_t kind, value; // A `mica_affine_kind`, and the value or position of a leaf.
} affine_node;

typedef struct affine_space {
  uint64_t dimensions, symbols;
} affine_space;

// Like `mica_attr_dense`, for `size` bytes in a reservation of the pool, which it commits or abandons.
const mica_attr *attr_dense_from_reservation(const mica_type *type, void *reservation, size_t size);

// A location with its low bit set is a packed file position. Any other, but for unknown, is an attribute's address.
enum { LOC_COLUMN_BITS = 20, LOC_LINE_BITS = 28, LOC_FILE_BITS = 15 };

static inline bool loc_is_packed(mica_loc loc) {
  return loc & 1;
}

#endif
