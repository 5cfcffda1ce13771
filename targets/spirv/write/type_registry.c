// The type registry. An entry's name and structure are spelled as one attribute, so the context's uniquer compares
// them.
#include <mica/core.h>
#include <mica/type_registry.h>

#include <string.h>

typedef struct record {
  mica_type_entry entry;
  mica_type_handle handle;
  bool is_appended;
  struct record *hidden; // The one that had this name and structure before it was renamed to them.
} record;

struct mica_type_registry {
  mica_arena *arena;
  MICA_VECTOR(record *) * records;
  mica_map *by_key;
};

mica_type_registry *mica_type_registry_create(mica_arena *arena, size_t capacity) {
  enum { MOST_IN_ADVANCE = 1 << 20 };
  mica_type_registry *registry = MICA_NEW(arena, mica_type_registry, 1);
  *registry =
      (mica_type_registry){.arena = arena, .records = mica_vector_create(arena), .by_key = mica_map_create(arena)};
  MICA_VECTOR_APPEND(registry->records, NULL, capacity < MOST_IN_ADVANCE ? capacity : MOST_IN_ADVANCE);
  registry->records->count = 0;
  return registry;
}

size_t mica_type_registry_count(const mica_type_registry *registry) {
  return registry->records->count;
}

const mica_type_entry *mica_type_registry_at(const mica_type_registry *registry, mica_type_handle handle) {
  return handle < registry->records->count ? &registry->records->items[handle]->entry : NULL;
}

// The caller's table may be from another release.
static mica_type_entry read_entry(const mica_type_entry *given) {
  mica_type_entry entry;
  mica_table_read(&entry, sizeof entry, given);
  entry.size = sizeof entry;
  return entry;
}

static const mica_attr *key_of(const mica_type_registry *registry, const mica_type_entry *entry) {
  mica_context *context = mica_arena_context(registry->arena);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = mica_arena_mark(scratch);
  const uint64_t head[] = {entry->kind,
                           (uintptr_t)entry->type,
                           entry->element,
                           entry->length,
                           entry->stride,
                           entry->space,
                           (uintptr_t)mica_attr_string(context, entry->name)};
  const size_t count = MICA_COUNT(head) + 2 * entry->member_count;
  uint64_t *words = memcpy(MICA_NEW(scratch, uint64_t, count), head, sizeof head), *next = words + MICA_COUNT(head);
  for (size_t i = 0; i < entry->member_count; i++) {
    *next++ = (uintptr_t)mica_attr_string(context, entry->members[i].name);
    *next++ = (uint64_t)entry->members[i].type << 32 | entry->members[i].offset;
  }
  const mica_attr *key = mica_attr_string(context, (mica_str){(const char *)words, count * sizeof *words});
  mica_arena_rewind(scratch, mark);
  return key;
}

static bool check_handle(const mica_type_registry *registry, mica_type_handle handle) {
  return handle < registry->records->count || MICA_ERROR_AT(mica_arena_context(registry->arena), MICA_LOC_UNKNOWN,
                                                            "the type registry has no handle {}", handle);
}

static record *add(mica_type_registry *registry, const mica_type_entry *entry) {
  const bool has_element = entry->kind == MICA_ENTRY_ARRAY || entry->kind == MICA_ENTRY_POINTER;
  if (has_element && !check_handle(registry, entry->element))
    return NULL;
  mica_type_member *members = MICA_NEW(registry->arena, mica_type_member, entry->member_count);
  for (size_t i = 0; i < entry->member_count; i++) {
    if (!check_handle(registry, entry->members[i].type))
      return NULL;
    members[i] = entry->members[i];
    members[i].name = mica_arena_copy(registry->arena, members[i].name);
  }
  record *made = MICA_NEW(registry->arena, record, 1);
  *made = (record){.entry = *entry, .handle = (mica_type_handle)registry->records->count};
  made->entry.name = mica_arena_copy(registry->arena, entry->name);
  made->entry.members = members;
  MICA_VECTOR_PUSH(registry->records, made);
  return made;
}

mica_type_handle mica_type_registry_find(const mica_type_registry *registry, const mica_type_entry *entry) {
  const mica_type_entry whole = read_entry(entry);
  const record *found = mica_map_get(registry->by_key, key_of(registry, &whole));
  return found ? found->handle : MICA_TYPE_HANDLE_NONE;
}

mica_type_handle mica_type_registry_get(mica_type_registry *registry, const mica_type_entry *entry) {
  const mica_type_entry whole = read_entry(entry);
  const mica_attr *key = key_of(registry, &whole);
  const record *found = mica_map_get(registry->by_key, key);
  if (!found && (found = add(registry, &whole)))
    mica_map_set(registry->by_key, key, found);
  return found ? found->handle : MICA_TYPE_HANDLE_NONE;
}

mica_type_handle mica_type_registry_append(mica_type_registry *registry, const mica_type_entry *entry) {
  const mica_type_entry whole = read_entry(entry);
  record *made = add(registry, &whole);
  if (!made)
    return MICA_TYPE_HANDLE_NONE;
  made->is_appended = true;
  return made->handle;
}

static void forget(mica_type_registry *registry, const record *leaving) {
  const mica_attr *key = key_of(registry, &leaving->entry);
  record *first = mica_map_get(registry->by_key, key), **link = &first;
  while (*link != leaving)
    link = &(*link)->hidden;
  *link = leaving->hidden;
  mica_map_set(registry->by_key, key, first);
}

bool mica_type_registry_rename(mica_type_registry *registry, mica_type_handle handle, mica_str name) {
  if (!check_handle(registry, handle))
    return false;
  record *renamed = registry->records->items[handle];
  if (!renamed->is_appended)
    forget(registry, renamed);
  renamed->entry.name = mica_arena_copy(registry->arena, name);
  if (!renamed->is_appended)
    renamed->hidden = mica_map_set(registry->by_key, key_of(registry, &renamed->entry), renamed);
  return true;
}
