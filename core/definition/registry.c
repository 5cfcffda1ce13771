// The registry's names, and the journal with which a failed registration leaves the context as it was.
#include "definition/registry.h"

#include "definition/misspelling.h"
#include "lattice/lattice.h"
#include "support/hash.h"

#include <string.h>

void registry_create(mica_context *context) {
  context->registry = heap_allocate_zeroed(context, sizeof *context->registry);
  mica_dialect_register(context, builtin_dialect());
}

void registry_destroy(mica_context *context) {
  struct registry *registry = context->registry;
  for (const mica_dialect *dialect = registry->newest; dialect; dialect = dialect->older)
    if (dialect->parts.def.release)
      dialect->parts.def.release(dialect->parts.def.user_data);
  plugins_unload(context);
  intern_free(context, &registry->names);
  VECTOR_FREE(context, registry->journal);
  heap_free(context, registry);
}

// Names

typedef struct name_key {
  name_space space;
  mica_str name;
} name_key;

static uint32_t hash_name(name_space space, mica_str name) {
  return (uint32_t)hash_bytes(name.data, name.size) + space;
}

static bool has_key(const void *entry, const void *key) {
  const definition *found = entry;
  const name_key *wanted = key;
  return found->space == wanted->space && mica_str_equal(found->name, wanted->name);
}

definition *definition_find(const mica_context *context, name_space space, mica_str name) {
  return intern_find(&context->registry->names, hash_name(space, name), has_key, &(name_key){space, name});
}

definition *definition_get(mica_context *context, name_space space, mica_str name) {
  const uint32_t hash = hash_name(space, name);
  pthread_mutex_lock(&context->lock);
  definition *entry = intern_find(&context->registry->names, hash, has_key, &(name_key){space, name});
  if (!entry) {
    mica_arena *arena = mica_context_arena(context);
    entry = arena_take(arena, sizeof *entry);
    *entry = (definition){.entry = {hash}, .space = space, .name = mica_arena_copy(arena, name)};
    intern_insert(context, &context->registry->names, &entry->entry);
  }
  pthread_mutex_unlock(&context->lock);
  return entry;
}

static definition *find_defined(const mica_context *context, name_space space, mica_str name) {
  definition *entry = definition_find(context, space, name);
  return entry && entry->meaning.table ? entry : NULL;
}

definition *definition_with_table(const mica_context *context, name_space space, mica_str name) {
  const bool may_be_dormant = context->registry->has_dormant_parts;
  definition *entry = find_defined(context, space, name);
  const mica_dialect *owner = !entry && may_be_dormant ? registry_find_dialect(context, name_dialect(name)) : NULL;
  if (!owner)
    return entry;
  registry_wake(owner->context, owner);
  return find_defined(context, space, name);
}

// A thread has draft bodies just while it reads ahead.
bool definition_may_compile(mica_context *context, definition *entry, mica_loc loc) {
  const thread_state *thread = context_thread(context);
  if (!thread->draft_bodies)
    return true;
  entry->meaning.waits_for_turn |= mica_capture_first(thread->capture) != NULL;
  return !entry->meaning.waits_for_turn || MICA_ERROR_AT(context, loc, "'{}' must be read in its turn", entry->name);
}

void definition_add(mica_context *context, definition *entry, addition added) {
  addition **end = &entry->additions;
  while (*end)
    end = &(*end)->next;
  registration_save(context, (void *)end, sizeof(addition *));
  *end = MICA_NEW(mica_context_arena(context), addition, 1);
  **end = added;
  // To judge the name would wake a dialect that is only adding to its own dormant tables.
  const mica_dialect *owner = entry->meaning.table ? NULL : registry_find_dialect(context, name_dialect(entry->name));
  if (!entry->meaning.table && !(owner && owner->is_initializing && owner->parts.def.gives_way))
    misspelling_await(context, entry);
}

mica_str name_dialect(mica_str name) {
  const char *dot = name.size ? memchr(name.data, '.', name.size) : NULL;
  return (mica_str){name.data, dot ? (size_t)(dot - name.data) : 0};
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Within a dialect that exists, only what follows the dot is compared, or short names would all seem near.
const char *definition_nearest(mica_context *context, name_space space, mica_str typed) {
  const mica_str prefix = name_dialect(typed);
  const mica_dialect *dialect = registry_find_dialect(context, prefix);
  if (space != SPACE_DIALECT && space != SPACE_INTERFACE)
    registry_wake(context, dialect);
  const size_t skipped = dialect ? prefix.size : 0;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  mica_list *names = mica_list_create(scratch);
  intern_slots *table = atomic_load(&context->registry->names.current);
  for (size_t i = 0; i <= table->mask; i++) {
    const definition *entry = intern_address(atomic_load(&table->slots[i]));
    if (entry && entry->space == space && entry->meaning.table && (!dialect || entry->meaning.dialect == dialect))
      mica_list_push(names, entry->name.data + skipped);
  }
  const size_t count = mica_list_count(names);
  if (count)
    qsort(mica_list_items(names), count, sizeof(char *), compare_names);
  const char *nearest =
      mica_nearest_name((mica_str){typed.data + skipped, typed.size - skipped}, mica_list_items(names), count);
  // The name may be right, but lack its dialect.
  for (size_t i = 0; !nearest && !dialect && i < count; i++) {
    const char *name = mica_list_at(names, i), *dot = strchr(name, '.');
    nearest = dot && mica_str_is(typed, dot + 1) ? name : NULL;
  }
  arena_rewind(scratch, mark);
  return nearest ? nearest - skipped : NULL;
}

bool definition_refuse(mica_context *context, name_space space, const char *what, mica_str name, mica_loc loc) {
  const mica_str prefix = name_dialect(name);
  const bool has_dialect = !prefix.size || registry_find_dialect(context, prefix);
  const char *nearest = definition_nearest(context, space, name);
  mica_diagnostic *error = MICA_DIAGNOSTIC(context, MICA_ERROR, loc, "unknown {} '{}'", what, name);
  if (!has_dialect)
    MICA_APPEND(error, ": no dialect '{}' is registered", prefix);
  if (nearest)
    MICA_APPEND(error, "; did you mean '{}'?", nearest);
  else if (!has_dialect && !mica_context_option(context, MICA_OPTION_ALLOW_UNREGISTERED))
    MICA_APPEND(error, "; load its plugin, or allow unregistered dialects (--allow-unregistered-dialect)");
  return mica_diagnostic_emit(error);
}

// Registrations

bool registration_begin(mica_context *context, registration *open) {
  if (atomic_load(&context->running_pipelines))
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                         "dialects cannot change while a pipeline runs; register and attach before running it");
  pthread_mutex_lock(&context->lock);
  context_thread(context)->locked_hooks++;
  context->registry->open_registrations++;
  *open = (registration){context->registry->journal.count, lattice_added_count(context)};
  return true;
}

bool registration_end(mica_context *context, const registration *open, bool keep) {
  struct registry *registry = context->registry;
  while (!keep && registry->journal.count > open->journal_count) {
    const saved_bytes saved = VECTOR_POP(registry->journal);
    memcpy(saved.place, saved.bytes, saved.size);
  }
  if (!keep)
    lattice_forget_since(context, open->node_count);
  if (!--registry->open_registrations)
    registry->journal.count = 0;
  context_thread(context)->locked_hooks--;
  pthread_mutex_unlock(&context->lock);
  return keep;
}

void registration_save(mica_context *context, void *place, size_t size) {
  if (!context->registry->open_registrations)
    return;
  saved_bytes saved = {.place = place, .size = size};
  memcpy(saved.bytes, place, size);
  VECTOR_PUSH(context, context->registry->journal, saved);
}
