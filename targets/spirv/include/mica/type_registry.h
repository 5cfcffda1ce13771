// A back end's own numbered table of types, over the context's uniqued ones. It adds what a target cares about and the
// IR does not: names, strides and offsets. A registry belongs to one thread at a time.
#ifndef MICA_TYPE_REGISTRY_H
#define MICA_TYPE_REGISTRY_H

#include <mica/base.h>

typedef struct mica_type_registry mica_type_registry;

// Dense from zero, in order of insertion, so the handles below the count list all entries.
typedef uint32_t mica_type_handle;
#define MICA_TYPE_HANDLE_NONE UINT32_MAX
// The offset of a member of a struct that has no layout.
#define MICA_OFFSET_NONE UINT32_MAX

typedef enum mica_entry_kind {
  MICA_ENTRY_LEAF,
  MICA_ENTRY_ARRAY,
  MICA_ENTRY_STRUCT,
  MICA_ENTRY_POINTER
} mica_entry_kind;

// This layout is fixed.
typedef struct mica_type_member {
  mica_str name;
  mica_type_handle type;
  uint32_t offset;
} mica_type_member;

#define MICA_ENTRY(kind_) .size = sizeof(mica_type_entry), .kind = (kind_)

// All but the name is the entry's structure. Leave what does not apply to its kind as zero.
typedef struct mica_type_entry {
  size_t size;
  mica_entry_kind kind;
  mica_str name;            // May be empty.
  const mica_type *type;    // Of a leaf.
  mica_type_handle element; // Of an array or pointer.
  uint32_t length;          // Of an array, or zero if it is known only at run time.
  uint32_t stride;          // Of an array or a matrix in a buffer.
  uint32_t space;           // Of a pointer, in the target's own numbers.
  const mica_type_member *members;
  size_t member_count;
} mica_type_entry;

// An empty registry that lives as long as `arena`, with room for `capacity` entries, which may be zero, before it
// grows.
MICA_API mica_type_registry *mica_type_registry_create(mica_arena *arena, size_t capacity);
MICA_API size_t mica_type_registry_count(const mica_type_registry *registry);
// The entry for a handle, which never moves, or NULL if the handle is unknown.
MICA_API const mica_type_entry *mica_type_registry_at(const mica_type_registry *registry, mica_type_handle handle);

// The entry with this name and structure, or MICA_TYPE_HANDLE_NONE.
MICA_API mica_type_handle mica_type_registry_find(const mica_type_registry *registry, const mica_type_entry *entry);
// The same, but adds a copy if there is none. Returns MICA_TYPE_HANDLE_NONE after a diagnostic if a child is unknown.
MICA_API mica_type_handle mica_type_registry_get(mica_type_registry *registry, const mica_type_entry *entry);
// Always adds a copy, which the two calls above never return. It fails in the same way.
MICA_API mica_type_handle mica_type_registry_append(mica_type_registry *registry, const mica_type_entry *entry);

// Changes an entry's name, by which it is then found. One that had that name and structure already keeps its handle,
// and is found again if this one is renamed away. Returns false after a diagnostic if the handle is unknown.
MICA_API bool mica_type_registry_rename(mica_type_registry *registry, mica_type_handle handle, mica_str name);

#endif
