// Dialects: registering one, extending it, its hooks, and what it depends on.
#include "context/missing.h"
#include "definition/misspelling.h"
#include "ir/misuse.h"
#include "support/table.h"

#include <mica/location.h>

// Registering

static void link_by_name(mica_dialect *dialect) {
  mica_dialect **place = &dialect->context->registry->first;
  while (*place && strcmp((*place)->name.data, dialect->name.data) < 0)
    place = &(*place)->next;
  registration_save(dialect->context, (void *)place, sizeof(mica_dialect *));
  dialect->next = *place;
  *place = dialect;
}

static void withdraw(const mica_dialect *dialect) {
  mica_dialect **place = &dialect->context->registry->first;
  while (*place != dialect)
    place = &(*place)->next;
  registration_save(dialect->context, (void *)place, sizeof(mica_dialect *));
  *place = dialect->next;
  dialect_undefine(dialect);
}

static bool initialize(mica_dialect *dialect) {
  const mica_dialect_def *def = &dialect->parts.def;
  for (size_t i = 0; def->parts && def->parts[i]; i++)
    if (!mica_dialect_extend(dialect, def->parts[i]))
      return false;
  return !def->initialize || def->initialize(dialect);
}

// A hook that these add has run at once, so the list is followed only as far as it went before.
static bool run_hooks(mica_dialect *dialect, const definition *entry) {
  size_t count = 0;
  for (const addition *hook = entry->additions; hook; hook = hook->next)
    count++;
  dialect->is_initializing = true;
  const bool is_initialized = initialize(dialect);
  dialect->is_initializing = false;
  if (!is_initialized)
    return false;
  for (const addition *hook = entry->additions; hook && count--; hook = hook->next)
    if (!hook->hook(dialect, hook->user_data))
      return false;
  return true;
}

// A part that is added while its dialect initializes is covered by the promises of the first.
static void note_promises(mica_dialect *dialect, const mica_dialect_def *part) {
  const mica_dialect_def *cover = dialect->is_initializing ? &dialect->parts.def : part;
  const bool has_syntax = part->ops || part->types || part->attrs || part->directives;
  const bool has_rewrites = part->ops || part->patterns;
  REGISTRATION_SAVE(dialect->context, dialect->in_turn);
  dialect->in_turn.parses |= has_syntax && !part->parses_in_parallel && !cover->parses_in_parallel;
  dialect->in_turn.rewrites |= has_rewrites && !part->rewrites_in_parallel && !cover->rewrites_in_parallel;
}

static mica_dialect *create_dialect(mica_context *context, definition *entry, const mica_dialect_def *def) {
  mica_dialect *dialect = MICA_NEW(mica_context_arena(context), mica_dialect, 1);
  *dialect = (mica_dialect){.context = context, .name = entry->name};
  table_read(&dialect->parts.def, sizeof dialect->parts.def, def);
  note_promises(dialect, &dialect->parts.def);
  REGISTRATION_SAVE(context, entry->meaning);
  dialect->is_overridden = dialect->is_substitute = entry->meaning.table != NULL;
  entry->meaning.dialect = dialect;
  entry->meaning.table = def;
  link_by_name(dialect);
  const uint64_t errors = context_thread(context)->error_count;
  if (!part_define(dialect, &dialect->parts) || !run_hooks(dialect, entry))
    return misuse_if_silent(context, errors, MICA_LOC_UNKNOWN, "a hook of the dialect", def->name), NULL;
  dialect->older = context->registry->newest;
  context->registry->newest = dialect;
  return dialect;
}

static bool gives_way(const mica_dialect_def *table) {
  mica_dialect_def def;
  table_read(&def, sizeof def, table);
  return def.gives_way;
}

mica_dialect *mica_dialect_register(mica_context *context, const mica_dialect_def *def) {
  const mica_str name = mica_str_from(def && def->size >= offsetof(mica_dialect_def, summary) ? def->name : NULL);
  if (!name.size || memchr(name.data, '.', name.size)) {
    MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                  "'{}' cannot name a dialect; open its table with MICA_DIALECT and a name that has no dot", name);
    return NULL;
  }
  definition *entry = definition_get(context, SPACE_DIALECT, name);
  mica_dialect *namesake = entry->meaning.dialect;
  if (namesake && (entry->meaning.table == def || gives_way(def))) {
    namesake->is_substitute |= entry->meaning.table != def;
    namesake->is_overridden |= namesake->is_substitute;
    return namesake;
  }
  if (namesake && !namesake->parts.def.gives_way) {
    MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                  "another dialect called '{}' is registered already; rename one, or load only one", name);
    return NULL;
  }
  registration open;
  if (!registration_begin(context, &open))
    return NULL;
  if (namesake)
    withdraw(namesake);
  mica_dialect *dialect = create_dialect(context, entry, def);
  registration_end(context, &open, dialect != NULL);
  return dialect;
}

bool mica_dialect_extend(mica_dialect *dialect, const mica_dialect_def *part) {
  WARN_IF_NULL(mica_dialect_context(dialect), part);
  registration open;
  if (!dialect || !registration_begin(dialect->context, &open))
    return false;
  dialect_part *last = &dialect->parts;
  while (last->next)
    last = last->next;
  registration_save(dialect->context, (void *)&last->next, sizeof(dialect_part *));
  last->next = MICA_NEW(mica_context_arena(dialect->context), dialect_part, 1);
  table_read(&last->next->def, sizeof last->next->def, part);
  mica_dialect_def *added = &last->next->def;
  added->gives_way |= dialect->is_initializing && dialect->parts.def.gives_way;
  note_promises(dialect, added);
  return registration_end(dialect->context, &open, part_define(dialect, last->next));
}

bool mica_dialect_add_hook(mica_context *context, const char *name,
                           bool (*hook)(mica_dialect *dialect, void *user_data), void *user_data) {
  if (!EXPECTED(context, hook))
    return true;
  WARN_IF_NULL(context, name);
  registration open;
  if (!registration_begin(context, &open))
    return false;
  definition *entry = definition_get(context, SPACE_DIALECT, mica_str_from(name));
  definition_add(context, entry, (addition){.hook = hook, .user_data = user_data});
  return registration_end(context, &open, !entry->meaning.dialect || hook(entry->meaning.dialect, user_data));
}

// Finding

mica_dialect *registry_find_dialect(const mica_context *context, mica_str name) {
  const definition *entry = definition_find(context, SPACE_DIALECT, name);
  return entry ? entry->meaning.dialect : NULL;
}

mica_dialect *mica_dialect_find(const mica_context *context, const char *name) {
  WARN_IF_NULL((mica_context *)context, name);
  return registry_find_dialect(context, mica_str_from(name));
}

mica_dialect *mica_dialect_first(const mica_context *context) {
  return context->registry->first;
}

mica_dialect *mica_dialect_next(const mica_dialect *dialect) {
  return USABLE(dialect) ? dialect->next : NULL;
}

const char *mica_dialect_name(const mica_dialect *dialect) {
  return USABLE(dialect) ? dialect->name.data : NULL;
}

mica_context *mica_dialect_context(const mica_dialect *dialect) {
  return USABLE(dialect) ? dialect->context : NULL;
}

void *mica_dialect_user_data(const mica_dialect *dialect) {
  return USABLE(dialect) ? dialect->parts.def.user_data : NULL;
}

bool mica_dialect_is_substitute(const mica_dialect *dialect) {
  return dialect && dialect->is_substitute;
}

const mica_dialect_def *mica_dialect_part(const mica_dialect *dialect, size_t index) {
  const dialect_part *part = USABLE(dialect) ? &dialect->parts : NULL;
  while (part && index--)
    part = part->next;
  return part ? &part->def : NULL;
}

mica_loc dialect_locate(const mica_dialect *dialect, const char *table, const char *member, const char *at,
                        mica_loc otherwise) {
  const mica_dialect_def *def = &dialect->parts.def;
  const mica_loc loc = def->locate ? def->locate(dialect, table, member, at) : MICA_LOC_UNKNOWN;
  return mica_loc_kind_of(loc) == MICA_LOC_KIND_UNKNOWN ? otherwise : loc;
}

const mica_attr *registry_poison(mica_context *context) {
  for (const mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    if (dialect->parts.def.poison)
      return dialect->parts.def.poison(context, dialect->parts.def.user_data);
  return NULL;
}

mica_str next_dependency(const char **rest) {
  const char *start = *rest ? *rest + strspn(*rest, ", ") : "";
  const size_t size = strcspn(start, ", ");
  *rest = start + size;
  return (mica_str){start, size};
}

mica_str registry_missing_dependency(const mica_context *context, const char *depends) {
  mica_str name = next_dependency(&depends);
  while (name.size && registry_find_dialect(context, name))
    name = next_dependency(&depends);
  return name;
}

bool dialect_has_dependencies(const mica_dialect *dialect, mica_loc loc) {
  const mica_str missing = registry_missing_dependency(dialect->context, dialect->parts.def.depends);
  return !missing.size ||
         MICA_ERROR_AT(dialect->context, loc, "dialect '{}' depends on '{}'; register that, or load its plugin",
                       dialect->name, missing);
}
