// The parts of a dialect: entering the names of their tables, finding the words that they define, and checking them.
//
// A part that gives way stays dormant until a name is sought in its dialect and not found, so that a context pays
// nothing for dialects that it does not use. Then all such parts wake together. Which patterns apply thus changes only
// once, and never because of what one of those patterns builds.
#include "definition/misspelling.h"
#include "definition/schema.h"
#include "definition/table_array.h"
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

// Entering names

// The table comes last, since other threads take that as the sign that all is there.
static void define(mica_dialect *dialect, const dialect_part *part, definition *entry, const void *table,
                   bool is_enum) {
  REGISTRATION_SAVE(dialect->context, entry->meaning);
  entry->meaning.dialect = dialect;
  entry->meaning.is_enum = is_enum;
  entry->meaning.gives_way = part->def.gives_way;
  entry->meaning.compiled = NULL; // It may have been met as an unregistered op.
  entry->meaning.table = table;
}

static bool define_table(mica_dialect *dialect, const dialect_part *part, const struct table_array *array,
                         const named_table *table) {
  mica_context *context = dialect->context;
  const mica_str name = mica_str_from(table->name);
  if (!mica_str_equal(name_dialect(name), dialect->name) || name.size == dialect->name.size + 1)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the {} '{}' is in dialect '{}', so its name must be '{}.NAME'",
                         array->what, name, dialect->name, dialect->name);
  definition *entry = definition_get(context, array->space, name);
  if (entry->meaning.table && entry->meaning.gives_way == part->def.gives_way)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the {} '{}' is defined twice; rename one of them", array->what,
                         name);
  if (entry->meaning.table) {
    REGISTRATION_SAVE(context, dialect->is_overridden);
    dialect->is_overridden = true;
    if (part->def.gives_way)
      return true;
  }
  define(dialect, part, entry, table, array->offset == offsetof(mica_dialect_def, enums));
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

static bool enter_names(mica_dialect *dialect, const dialect_part *part) {
  if (!arrays_are_sound(dialect->context, &part->def))
    return false;
  bool is_sound = !part->def.nodes || lattice_add_nodes(dialect->context, part->def.nodes);
  for (const struct table_array *array = table_arrays; array < table_arrays + MICA_COUNT(table_arrays); array++)
    for (size_t i = 0; table_in(part, array->offset, i); i++)
      is_sound &= define_table(dialect, part, array, table_in(part, array->offset, i));
  return is_sound;
}

// Types take their places in the lattice at once. And an op that has been met as unregistered is never sought again.
static bool may_stay_dormant(const struct registry *registry, const mica_dialect_def *def) {
  return def->gives_way && !def->types && !def->nodes && !registry->kind_count;
}

bool part_define(mica_dialect *dialect, dialect_part *part) {
  struct registry *registry = dialect->context->registry;
  part->is_dormant = may_stay_dormant(registry, &part->def);
  if (part->is_dormant)
    registry->has_dormant_parts = true;
  return part->is_dormant || enter_names(dialect, part);
}

void dialect_undefine(const mica_dialect *dialect) {
  for (const dialect_part *part = &dialect->parts; part; part = part->next)
    for (const struct table_array *array = table_arrays; array < table_arrays + MICA_COUNT(table_arrays); array++)
      for (size_t i = 0; !part->is_dormant && table_in(part, array->offset, i); i++) {
        definition *entry =
            definition_get(dialect->context, array->space, mica_str_from(table_in(part, array->offset, i)->name));
        REGISTRATION_SAVE(dialect->context, entry->meaning);
        memset(&entry->meaning, 0, sizeof entry->meaning);
      }
}

// Waking

static bool has_dormant_part(const mica_dialect *dialect) {
  const dialect_part *part = &dialect->parts;
  while (part && !part->is_dormant)
    part = part->next;
  return part != NULL;
}

static void wake_all(mica_context *context) {
  for (mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    for (dialect_part *part = &dialect->parts; part; part = part->next)
      if (part->is_dormant) {
        REGISTRATION_SAVE(context, part->is_dormant);
        part->is_dormant = false;
        enter_names(dialect, part);
      }
  REGISTRATION_SAVE(context, context->registry->has_dormant_parts);
  context->registry->has_dormant_parts = false;
}

void registry_wake(mica_context *context, const mica_dialect *dialect) {
  pthread_mutex_lock(&context->lock);
  if (!dialect || has_dormant_part(dialect))
    wake_all(context);
  pthread_mutex_unlock(&context->lock);
}

// A pattern that was written for one op must not meet another of that name.
bool part_has_live_patterns(const mica_dialect *dialect, const dialect_part *part) {
  if (!part->def.patterns || !part->def.gives_way)
    return part->def.patterns != NULL;
  bool is_live = !part->is_dormant && !dialect->is_overridden;
  const char *rest = dialect->parts.def.depends;
  for (mica_str name = next_dependency(&rest); is_live && name.size; name = next_dependency(&rest)) {
    const mica_dialect *other = registry_find_dialect(dialect->context, name);
    is_live = other && !other->is_overridden;
  }
  return is_live;
}

// Words

typedef struct word_query {
  size_t offset; // Of the array that would hold it.
  mica_str name;
  bool gives_way; // Which parts to look in.
} word_query;

static const void *find_own_word(const mica_dialect *dialect, const word_query *query) {
  for (const dialect_part *part = dialect ? &dialect->parts : NULL; part; part = part->next)
    for (size_t i = 0; part->def.gives_way == query->gives_way && table_in(part, query->offset, i); i++)
      if (mica_str_is(query->name, table_in(part, query->offset, i)->name))
        return table_in(part, query->offset, i);
  return NULL;
}

static const void *find_visible_word(const mica_dialect *dialect, const word_query *query) {
  const void *table = find_own_word(dialect, query);
  const char *rest = dialect->parts.def.depends;
  for (mica_str other = next_dependency(&rest); other.size && !table; other = next_dependency(&rest))
    table = find_own_word(registry_find_dialect(dialect->context, other), query);
  return table ? table : find_own_word(registry_find_dialect(dialect->context, MICA_STR("builtin")), query);
}

static bool table_gives_way(const mica_context *context, const char *name) {
  for (name_space space = SPACE_OP; space <= SPACE_ATTR; space++) {
    const definition *entry = definition_find(context, space, mica_str_from(name));
    if (entry && entry->meaning.table)
      return entry->meaning.gives_way;
  }
  return false;
}

// A copy, of `size` bytes, of the table with this name in one array of a dialect, a dependency or `builtin`. A plugin
// and a part that gives way may each have a word of one name, and then each of their tables gets its own side's.
static const void *find_word(const mica_dialect *dialect, const char *user, size_t offset, mica_str name, size_t size) {
  const bool gives_way = table_gives_way(dialect->context, user);
  const void *table = find_visible_word(dialect, &(word_query){offset, name, gives_way});
  table = table ? table : find_visible_word(dialect, &(word_query){offset, name, !gives_way});
  void *copy = table ? arena_take(mica_context_arena(dialect->context), size) : NULL;
  if (copy)
    table_read(copy, size, table);
  return copy;
}

const mica_directive_def *dialect_find_directive(const mica_dialect *dialect, const char *user, mica_str name) {
  return find_word(dialect, user, offsetof(mica_dialect_def, directives), name, sizeof(mica_directive_def));
}

const mica_predicate_def *dialect_find_predicate(const mica_dialect *dialect, const char *user, mica_str name) {
  return find_word(dialect, user, offsetof(mica_dialect_def, predicates), name, sizeof(mica_predicate_def));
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
