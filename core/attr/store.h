// What a context keeps for its attributes: the uniquer, and tables that answer the commonest requests without it.
#ifndef MICA_ATTR_STORE_H
#define MICA_ATTR_STORE_H

#include "attr/types.h"
#include "context/create.h"
#include "number/formats.h"

enum {
  ATTR_KINDS = MICA_ATTR_OPAQUE + 1,
  TYPE_KINDS = MICA_TYPE_OPAQUE + 1,
  TABLED_WIDTHS = 129,
  // Small integers are tabled for index, i1, i8, i16, i32 and i64.
  SMALL_INTEGER_TYPES = 6,
  SMALL_INTEGER_LEAST = -16,
  SMALL_INTEGER_COUNT = 288,
  FILES_PER_SHELF = 128,
};

// Inside affine expressions: there is a dimension.
enum { CONTENT_DIMENSION = 32 };

// A table entry that is filled on first use. Threads that race store the same value.
typedef const mica_attr *_Atomic attr_slot;

// The uniquer is cut into shards by hash, so that threads which make new attributes seldom wait for each other.
enum { SHARD_BITS = 3 };

typedef struct attr_shard {
  intern_set uniqued;
  pthread_mutex_t lock; // Guards writes.
  char apart[CACHE_LINE];
} attr_shard;

typedef struct attr_store {
  attr_shard shards[1 << SHARD_BITS];
  attr_class attr_classes[ATTR_KINDS], type_classes[TYPE_KINDS];

  const mica_attr *unit, *index, *none;
  attr_slot integers[MICA_UNSIGNED + 1][TABLED_WIDTHS];
  attr_slot floats[FLOAT_FORMAT_COUNT];
  attr_slot small_integers[SMALL_INTEGER_TYPES][SMALL_INTEGER_COUNT];

  _Atomic uint64_t distinct_count;
  pthread_mutex_t lock; // Guards the next four. Nothing is called under it that could report.
  mica_arena arena;
  mica_map *resources; // From a name to its blob.
  uint32_t file_count;
  const mica_attr **files[(1 << LOC_FILE_BITS) / FILES_PER_SHELF];
  attr_reader read_text; // For the defaults in tables.
} attr_store;

static inline const mica_attr *slot_read(attr_slot *slot) {
  return atomic_load_explicit(slot, memory_order_acquire);
}

static inline const mica_attr *slot_fill(attr_slot *slot, const mica_attr *attr) {
  atomic_store_explicit(slot, attr, memory_order_release);
  return attr;
}

static inline bool attr_is(const mica_attr *attr, mica_attr_kind kind) {
  return attr && attr->kind == kind;
}

static inline bool type_is(const mica_type *type, mica_type_kind kind) {
  return type && type_kind(type) == kind;
}

static inline mica_context *type_context(const mica_type *type) {
  return attr_context(as_attr(type));
}

static inline const mica_attr *attr_make(mica_context *context, mica_attr_kind kind, const mica_attr *const *children,
                                         size_t child_count, const void *bytes, size_t size) {
  return attr_intern(&context->attrs->attr_classes[kind], children, child_count, bytes, size);
}

static inline const mica_type *type_make(mica_context *context, mica_type_kind kind, const mica_attr *const *children,
                                         size_t child_count, const void *bytes, size_t size) {
  return as_type(attr_intern(&context->attrs->type_classes[kind], children, child_count, bytes, size));
}

// A dialect's type has one more word, for its body.
static inline attr_slot *type_body_slot(const mica_attr *type) {
  return (attr_slot *)((const char *)attr_bytes(type) + align_word(type->size + 1));
}

// Reports why an attribute cannot be made, and is NULL.
#define REFUSE(context, ...) (MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, __VA_ARGS__), NULL)

// Whether none of these is NULL.
bool attrs_are_present(const mica_attr *const *attrs, size_t count);
// Whether all are of one kind. If one is of another, reports that `what` must be `wanted`.
bool attrs_are_kind(const mica_attr *const *attrs, size_t count, mica_attr_kind kind, const char *what,
                    const char *wanted);
// Like `mica_attr_parameter`, for a name that the table may well lack.
const mica_attr *attr_find_parameter(const mica_attr *attr, const char *name);
// Whether a shaped type has a rank and no dynamic size.
bool type_has_static_shape(const mica_type *shaped);
// Reads a number of an integer, index or float type from raw data.
void number_from_raw(mica_number *number, const mica_type *type, const void *raw);
// The low 64 bits of an integer of this type, extended as `mica_attr_int_value` says.
int64_t integer_extend(const mica_type *type, uint64_t low_word);
// A location attribute with other children. NULL after a diagnostic.
const mica_attr *loc_rebuild(const mica_attr *location, const mica_attr *const *children);

#endif
