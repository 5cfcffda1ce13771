// Dialects: registering one, extending it, its hooks, and finding the words that its tables may use.
#include "context/missing.h"
#include "definition/misspelling.h"
#include "definition/schema.h"
#include "definition/table_array.h"
#include "ir/misuse.h"
#include "lattice/lattice.h"
#include "support/table.h"

// Every table of a dialect starts so.
typedef struct named_table {
  size_t size;
  const char *name;
} named_table;

// The arrays whose tables have names of their own in the context.
static const struct table_array {
  size_t offset;
  name_space space;
  const char *what;
} table_arrays[] = {
    {offsetof(mica_dialect_def, enums), SPACE_ATTR, "enum"},
    {offsetof(mica_dialect_def, types), SPACE_TYPE, "type"},
    {offsetof(mica_dialect_def, attrs), SPACE_ATTR, "attribute"},
    {offsetof(mica_dialect_def, traits), SPACE_TRAIT, "trait"},
    {offsetof(mica_dialect_def, ops), SPACE_OP, "op"},
};

static const named_table *table_in(const dialect_part *part, size_t offset, size_t index) {
  return table_at(*(const void *const *)((const char *)&part->def + offset), index);
}

// Registering

static void define(mica_dialect *dialect, definition *entry, const void *table) {
  REGISTRATION_SAVE(dialect->context, entry->meaning);
  entry->meaning.table = table;
  entry->meaning.dialect = dialect;
  entry->meaning.compiled = NULL; // It may have been met as an unregistered op.
}

static bool define_table(mica_dialect *dialect, const struct table_array *array, const named_table *table) {
  mica_context *context = dialect->context;
  const mica_str name = mica_str_from(table->name);
  if (!mica_str_equal(name_dialect(name), dialect->name) || name.size == dialect->name.size + 1)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the {} '{}' is in dialect '{}', so its name must be '{}.NAME'",
                         array->what, name, dialect->name, dialect->name);
  definition *entry = definition_get(context, array->space, name);
  if (entry->meaning.table)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the {} '{}' is defined twice; rename one of them", array->what,
                         name);
  define(dialect, entry, table);
  entry->meaning.is_enum = array->offset == offsetof(mica_dialect_def, enums);
  if (array->space == SPACE_TYPE) {
    mica_attr_def def;
    table_read(&def, sizeof def, table);
    if (!def.node)
      lattice_implicit_leaf(context, entry->name.data, def.shape ? "shaped" : "any");
  }
  return true;
}

static bool arrays_are_sound(mica_context *context, const mica_dialect_def *def) {
  const struct {
    const void *tables;
    const char *macro;
  } arrays[] = {{def->ops, "MICA_OP"},
                {def->types, "MICA_TYPE"},
                {def->attrs, "MICA_ATTR"},
                {def->enums, "MICA_ENUM"},
                {def->nodes, "MICA_NODE"},
                {def->traits, "MICA_TRAIT"},
                {def->predicates, "MICA_PREDICATE"},
                {def->directives, "MICA_DIRECTIVE"},
                {def->passes, "MICA_PASS"}};
  for (size_t i = 0; i < MICA_COUNT(arrays); i++)
    if (!tables_are_sound(context, arrays[i].tables, arrays[i].macro, 0))
      return false;
  return true;
}

static bool define_part(mica_dialect *dialect, const dialect_part *part) {
  if (!arrays_are_sound(dialect->context, &part->def))
    return false;
  bool is_sound = !part->def.nodes || lattice_add_nodes(dialect->context, part->def.nodes);
  for (const struct table_array *array = table_arrays; array < table_arrays + MICA_COUNT(table_arrays); array++)
    for (size_t i = 0; table_in(part, array->offset, i); i++)
      is_sound &= define_table(dialect, array, table_in(part, array->offset, i));
  return is_sound;
}

static void link_by_name(mica_dialect *dialect) {
  mica_dialect **place = &dialect->context->registry->first;
  while (*place && strcmp((*place)->name.data, dialect->name.data) < 0)
    place = &(*place)->next;
  registration_save(dialect->context, (void *)place, sizeof(mica_dialect *));
  dialect->next = *place;
  *place = dialect;
}

// A hook that these add has run at once, so the list is followed only as far as it went before.
static bool run_hooks(mica_dialect *dialect, const definition *entry) {
  size_t count = 0;
  for (const addition *hook = entry->additions; hook; hook = hook->next)
    count++;
  if (dialect->parts.def.initialize && !dialect->parts.def.initialize(dialect))
    return false;
  for (const addition *hook = entry->additions; hook && count--; hook = hook->next)
    if (!hook->hook(dialect, hook->user_data))
      return false;
  return true;
}

static mica_dialect *create_dialect(mica_context *context, definition *entry, const mica_dialect_def *def) {
  mica_dialect *dialect = MICA_NEW(mica_context_arena(context), mica_dialect, 1);
  *dialect = (mica_dialect){.context = context, .name = entry->name};
  table_read(&dialect->parts.def, sizeof dialect->parts.def, def);
  define(dialect, entry, def);
  link_by_name(dialect);
  const uint64_t errors = context_thread(context)->error_count;
  if (!define_part(dialect, &dialect->parts) || !run_hooks(dialect, entry))
    return misuse_if_silent(context, errors, MICA_LOC_UNKNOWN, "a hook of the dialect", def->name), NULL;
  dialect->older = context->registry->newest;
  context->registry->newest = dialect;
  return dialect;
}

mica_dialect *mica_dialect_register(mica_context *context, const mica_dialect_def *def) {
  const mica_str name = mica_str_from(def && def->size >= sizeof(named_table) ? def->name : NULL);
  if (!name.size || memchr(name.data, '.', name.size)) {
    MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                  "'{}' cannot name a dialect; open its table with MICA_DIALECT and a name that has no dot", name);
    return NULL;
  }
  definition *entry = definition_get(context, SPACE_DIALECT, name);
  if (entry->meaning.table == def)
    return entry->meaning.dialect;
  if (entry->meaning.table) {
    MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                  "another dialect called '{}' is registered already; rename one, or load only one", name);
    return NULL;
  }
  registration open;
  if (!registration_begin(context, &open))
    return NULL;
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
  return registration_end(dialect->context, &open, define_part(dialect, last->next));
}

bool mica_dialect_add_hook(mica_context *context, const char *name,
                           bool (*hook)(mica_dialect *dialect, void *user_data), void *user_data) {
  if (!EXPECTED(context, hook))
    return false;
  WARN_IF_NULL((mica_context *)context, name);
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

const mica_dialect_def *mica_dialect_part(const mica_dialect *dialect, size_t index) {
  const dialect_part *part = &dialect->parts;
  while (part && index--)
    part = part->next;
  return part ? &part->def : NULL;
}

const mica_attr *registry_poison(mica_context *context) {
  for (const mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    if (dialect->parts.def.poison)
      return dialect->parts.def.poison(context, dialect->parts.def.user_data);
  return NULL;
}

// Takes the next name from a `depends` string, or gives an empty one.
static mica_str next_dependency(const char **rest) {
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

static const void *find_own_word(const mica_dialect *dialect, size_t offset, mica_str name) {
  for (const dialect_part *part = dialect ? &dialect->parts : NULL; part; part = part->next)
    for (size_t i = 0; table_in(part, offset, i); i++)
      if (mica_str_is(name, table_in(part, offset, i)->name))
        return table_in(part, offset, i);
  return NULL;
}

// A copy, of `size` bytes, of the table with this name in one array of a dialect, a dependency or `builtin`.
static const void *find_word(const mica_dialect *dialect, size_t offset, mica_str name, size_t size) {
  mica_context *context = dialect->context;
  const void *table = find_own_word(dialect, offset, name);
  const char *rest = dialect->parts.def.depends;
  for (mica_str other = next_dependency(&rest); other.size && !table; other = next_dependency(&rest))
    table = find_own_word(registry_find_dialect(context, other), offset, name);
  table = table ? table : find_own_word(registry_find_dialect(context, MICA_STR("builtin")), offset, name);
  void *copy = table ? arena_take(mica_context_arena(context), size) : NULL;
  if (copy)
    table_read(copy, size, table);
  return copy;
}

const mica_directive_def *dialect_find_directive(const mica_dialect *dialect, mica_str name) {
  return find_word(dialect, offsetof(mica_dialect_def, directives), name, sizeof(mica_directive_def));
}

const mica_predicate_def *dialect_find_predicate(const mica_dialect *dialect, mica_str name) {
  return find_word(dialect, offsetof(mica_dialect_def, predicates), name, sizeof(mica_predicate_def));
}

// Checking

static bool compiles(mica_context *context, name_space space, mica_str name) {
  if (space == SPACE_OP)
    return op_kind_get(context, name, MICA_LOC_UNKNOWN) != NULL;
  return space == SPACE_TRAIT || schema_get(context, space == SPACE_TYPE, name, MICA_LOC_UNKNOWN);
}

bool mica_dialect_check(mica_dialect *dialect) {
  if (!dialect || !dialect_has_dependencies(dialect, MICA_LOC_UNKNOWN))
    return false;
  bool is_sound = true;
  for (const dialect_part *part = &dialect->parts; part; part = part->next)
    for (const struct table_array *array = table_arrays; array < table_arrays + MICA_COUNT(table_arrays); array++)
      for (size_t i = 0; table_in(part, array->offset, i); i++)
        is_sound &= compiles(dialect->context, array->space, mica_str_from(table_in(part, array->offset, i)->name));
  misspelling_check_awaited(dialect->context);
  return is_sound;
}
