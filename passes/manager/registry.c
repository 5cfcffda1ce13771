// The passes that a context knows: Mica's own, those of its dialects and those that were registered alone. Core knows
// nothing of passes, so a dialect's are picked up here whenever one is looked for.
#include "context/context.h"
#include "context/missing.h"
#include "definition/table_array.h"
#include "support/table.h"

#include <mica/dialect.h>
#include <mica/location.h>
#include <mica/pass.h>

#define PASS(def) extern const mica_pass_def def;
#include "transforms/passes.def"
#undef PASS

static const mica_pass_def *const own_passes[] = {
#define PASS(def) &(def),
#include "transforms/passes.def"
#undef PASS
};

typedef struct pass_registry {
  mica_arena *arena;
  mica_list *passes; // In order of name.
  mica_map *arrays;  // The arrays of tables that have been added.
  // Those that have been added and not yet sorted in. Passes that give way clash with none, so they stay here until one
  // is looked for, which most contexts never do.
  mica_list *unsorted;
} pass_registry;

// How many passes have a name that comes before this one.
static size_t position_of(const pass_registry *registry, const char *name) {
  const mica_pass_def **passes = mica_list_items(registry->passes);
  size_t low = 0, high = mica_list_count(registry->passes);
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (strcmp(passes[middle]->name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static const mica_pass_def *find(const pass_registry *registry, const char *name) {
  const mica_pass_def *def = mica_list_at(registry->passes, position_of(registry, name));
  return def && strcmp(def->name, name) == 0 ? def : NULL;
}

static void insert(pass_registry *registry, const mica_pass_def *def) {
  const size_t position = position_of(registry, def->name), count = mica_list_count(registry->passes);
  const mica_pass_def *next = mica_list_at(registry->passes, position);
  if (!next || strcmp(next->name, def->name) != 0) {
    mica_list_push(registry->passes, def);
    const mica_pass_def **passes = mica_list_items(registry->passes);
    memmove(&passes[position + 1], &passes[position], (count - position) * sizeof(const mica_pass_def *));
  } else if (!next->gives_way) {
    return;
  }
  ((const mica_pass_def **)mica_list_items(registry->passes))[position] = def;
}

static const char *fault_of(const pass_registry *registry, const mica_pass_def *defs, size_t index) {
  const mica_pass_def *def = &defs[index];
  if (!def->name || !*def->name || strpbrk(def->name, " ,(){}="))
    return "needs a name that is one word";
  if (!def->run == !def->pipeline)
    return "needs either a 'run' hook or a 'pipeline'";
  const mica_pass_def *namesake = def->gives_way ? NULL : find(registry, def->name);
  bool is_taken = namesake && !namesake->gives_way;
  for (size_t i = 0; i < index; i++)
    is_taken |= strcmp(defs[i].name, def->name) == 0;
  return is_taken ? "has the name of another pass, so rename one of them" : NULL;
}

// Adds all of the tables or none. They must be sound.
static bool add_array(pass_registry *registry, const mica_pass_def *tables) {
  size_t count = 0;
  while (table_at(tables, count))
    count++;
  mica_pass_def *defs = MICA_NEW(registry->arena, mica_pass_def, count);
  for (size_t i = 0; i < count; i++) {
    table_read(&defs[i], sizeof *defs, table_at(tables, i));
    const char *fault = fault_of(registry, defs, i);
    if (fault)
      return MICA_ERROR_AT(registry->arena->context, MICA_LOC_UNKNOWN, "the pass '{}' {}", defs[i].name, fault);
  }
  for (size_t i = 0; i < count; i++)
    mica_list_push(registry->unsorted, &defs[i]);
  return true;
}

static void sort_in(pass_registry *registry) {
  for (size_t i = 0; i < mica_list_count(registry->unsorted); i++)
    insert(registry, mica_list_at(registry->unsorted, i));
  mica_list_truncate(registry->unsorted, 0);
}

static void *create(mica_context *context, void *user_data) {
  (void)user_data;
  mica_arena *arena = mica_arena_create(context);
  pass_registry *registry = MICA_NEW(arena, pass_registry, 1);
  *registry = (pass_registry){arena, mica_list_create(arena), mica_map_create(arena), mica_list_create(arena)};
  for (size_t i = 0; i < MICA_COUNT(own_passes); i++)
    mica_list_push(registry->unsorted, own_passes[i]);
  return registry;
}

static void release(void *registry) {
  mica_arena_destroy(((pass_registry *)registry)->arena);
}

static pass_registry *lock_registry(mica_context *context) {
  static const mica_attachment_def attachment = {MICA_ATTACHMENT, .create = create, .release = release};
  pass_registry *registry = mica_context_attachment(context, &attachment);
  pthread_mutex_lock(&context->lock);
  return registry;
}

// Locks the context, and brings the registry up to date with its dialects.
static pass_registry *open_registry(mica_context *context) {
  pass_registry *registry = lock_registry(context);
  sort_in(registry);
  for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect)) {
    const mica_dialect_def *part;
    for (size_t i = 0; (part = mica_dialect_part(dialect, i)); i++)
      if (part->passes && !mica_map_set(registry->arrays, part->passes, part) &&
          tables_are_sound(context, part->passes, "MICA_PASS", 0) && add_array(registry, part->passes))
        sort_in(registry);
  }
  return registry;
}

static bool all_give_way(const mica_pass_def *defs) {
  mica_pass_def def = {.gives_way = true};
  for (size_t i = 0; def.gives_way && table_at(defs, i); i++)
    table_read(&def, sizeof def, table_at(defs, i));
  return def.gives_way;
}

bool mica_pass_register(mica_context *context, const mica_pass_def *defs) {
  WARN_IF_NULL(context, defs);
  if (!tables_are_sound(context, defs, "MICA_PASS", 0))
    return false;
  pass_registry *registry = all_give_way(defs) ? lock_registry(context) : open_registry(context);
  const bool added = mica_map_get(registry->arrays, defs) || add_array(registry, defs);
  if (added)
    mica_map_set(registry->arrays, defs, defs);
  pthread_mutex_unlock(&context->lock);
  return added;
}

const mica_pass_def *mica_pass_find(mica_context *context, const char *name) {
  if (!GIVEN(context, name))
    return NULL;
  const mica_pass_def *def = find(open_registry(context), name);
  pthread_mutex_unlock(&context->lock);
  return def;
}

const mica_pass_def *mica_pass_at(mica_context *context, size_t index) {
  const mica_pass_def *def = mica_list_at(open_registry(context)->passes, index);
  pthread_mutex_unlock(&context->lock);
  return def;
}
