// Aliases, in MLIR's order: by how deeply other aliases nest in them, types before attributes, then by stem, and then
// as they were met. Those that agree in the first three form a group, so there is no need to sort the aliases, of
// which there may be one for each op.
#include "attrs/alias.h"

#include "attr/location.h"
#include "attrs/attrs.h"
#include "definition/schema.h"
#include "support/hash.h"

#include <stdlib.h>

// A tuple with more members than this has an alias.
enum { SHORT_TUPLE = 16 };

// An attribute's address, or a `mica_loc`, so that a packed location need not become an attribute.
typedef uint64_t alias_key;

typedef struct alias_stem {
  mica_str text;
  uint32_t used;
} alias_stem;

typedef struct alias_group {
  alias_stem *stem;
  uint32_t depth;
  bool is_type;
  uint32_t first_number;
  VECTOR(uint32_t) members;
} alias_group;

// Something that was visited. It may have no alias itself, but hold what does.
typedef struct alias_entry {
  alias_key key;
  uint32_t position; // In its group.
  uint32_t group;    // From one, or zero if it has no alias.
  uint32_t depth;
  bool is_deferred, is_defined;
} alias_entry;

typedef struct aliases {
  mica_context *context;
  VECTOR(alias_entry) entries;
  uint32_t *slots; // Open addressing; an entry's index plus one.
  size_t slot_count;
  VECTOR(alias_group) groups;
  mica_map *stems;         // By their text as a string attribute.
  mica_map *latest_groups; // For each stem, a map from depth and sort to the group.
  alias_stem *loc_stem;
  uint32_t file_group;   // That of file locations, once there is one.
  uint32_t *group_order; // Once all is visited.
} aliases;

// The table

static uint32_t *slot_of(const aliases *table, alias_key key) {
  const size_t mask = table->slot_count - 1;
  size_t i = hash_mix(0, key) & mask;
  while (table->slots[i] && table->entries.items[table->slots[i] - 1].key != key)
    i = (i + 1) & mask;
  return &table->slots[i];
}

static void resize_slots(aliases *table, size_t count) {
  heap_free(table->context, table->slots);
  table->slots = heap_allocate_zeroed(table->context, count * sizeof *table->slots);
  table->slot_count = count;
  for (size_t i = 0; i < table->entries.count; i++)
    *slot_of(table, table->entries.items[i].key) = (uint32_t)i + 1;
}

static alias_entry *find_entry(const aliases *table, alias_key key) {
  const uint32_t slot = *slot_of(table, key);
  return slot ? &table->entries.items[slot - 1] : NULL;
}

static void release(void *data) {
  aliases *table = data;
  for (size_t i = 0; i < table->groups.count; i++)
    VECTOR_FREE(table->context, table->groups.items[i].members);
  VECTOR_FREE(table->context, table->groups);
  VECTOR_FREE(table->context, table->entries);
  heap_free(table->context, table->slots);
}

// Stems and groups

static alias_stem *stem_named(mica_printer *printer, const char *suggested) {
  const mica_str name = mica_str_from(suggested);
  const mica_attr *key = mica_attr_string(printer->context, name);
  alias_stem *stem = mica_map_get(printer->aliases->stems, key);
  if (stem)
    return stem;
  char *text = mica_arena_allocate(printer->arena, 2 * name.size + 2);
  const mica_str legal = {text, (size_t)(spell_legal_name(text, name, "$_-") - text)};
  const mica_attr *legal_key = mica_attr_string(printer->context, legal);
  stem = mica_map_get(printer->aliases->stems, legal_key);
  if (!stem) {
    stem = MICA_NEW(printer->arena, alias_stem, 1);
    stem->text = legal;
  }
  mica_map_set(printer->aliases->stems, key, stem);
  mica_map_set(printer->aliases->stems, legal_key, stem);
  return stem;
}

static const char *suggest_stem(const mica_attr *attr) {
  const attr_schema *schema = attr->class->schema;
  if (schema)
    return schema->def.alias ? schema->def.alias(attr) : NULL;
  if (attr->kind == MICA_ATTR_AFFINE_MAP || attr->kind == MICA_ATTR_AFFINE_SET)
    return attr->kind == MICA_ATTR_AFFINE_MAP ? "map" : "set";
  if (attr->type_kind == MICA_TYPE_VARIABLE)
    return mica_type_variable_name(as_type(attr)).data;
  if (attr->kind == MICA_ATTR_DISTINCT)
    return attr->children[0]->kind == MICA_ATTR_UNIT ? NULL : "distinct";
  return attr->type_kind == MICA_TYPE_TUPLE && attr->child_count > SHORT_TUPLE ? "tuple" : NULL;
}

// `attr` is NULL for a location that is no attribute.
static alias_stem *stem_of(mica_printer *printer, const mica_attr *attr) {
  if (!attr || attr->kind == MICA_ATTR_LOCATION)
    return printer->aliases->loc_stem;
  const mica_mark mark = arena_mark(printer->scratch);
  const char *suggested = suggest_stem(attr);
  alias_stem *stem = suggested && *suggested ? stem_named(printer, suggested) : NULL;
  arena_rewind(printer->scratch, mark);
  return stem;
}

static uint32_t group_of(mica_printer *printer, alias_stem *stem, uint32_t depth, bool is_type) {
  aliases *table = printer->aliases;
  mica_map *groups = mica_map_get(table->latest_groups, stem);
  if (!groups)
    mica_map_set(table->latest_groups, stem, groups = mica_map_create(printer->arena));
  const void *key = (const void *)((uintptr_t)depth << 1 | is_type);
  if (!mica_map_get(groups, key)) {
    VECTOR_PUSH(table->context, table->groups, (alias_group){.stem = stem, .depth = depth, .is_type = is_type});
    mica_map_set(groups, key, (const void *)table->groups.count);
  }
  return (uint32_t)(uintptr_t)mica_map_get(groups, key);
}

static void join_group(aliases *table, uint32_t index, uint32_t group_number) {
  alias_group *group = &table->groups.items[group_number - 1];
  table->entries.items[index].group = group_number;
  table->entries.items[index].position = (uint32_t)group->members.count;
  VECTOR_PUSH(table->context, group->members, index);
}

// Visiting

static alias_key key_of(const mica_attr *attr) {
  return attr->kind == MICA_ATTR_LOCATION ? mica_attr_as_loc(attr) : (uintptr_t)attr;
}

static const mica_attr *attr_of(alias_key key) {
  return loc_is_packed(key) ? NULL : (const mica_attr *)(uintptr_t)key;
}

static uint32_t visit(mica_printer *printer, alias_key key, bool may_defer);

static bool is_shown(const mica_attr *parent, const mica_attr *child) {
  const bool is_name = parent->kind == MICA_ATTR_LOCATION && loc_attr_layout(parent)->kind == MICA_LOC_KIND_NAME;
  return child && child->contents & CONTENT_ALIAS && !(is_name && key_of(child) == MICA_LOC_UNKNOWN);
}

// In MLIR a type that stands for an attribute is wrapped in one, which counts as a level.
static bool is_wrapped(const mica_attr *parent, const mica_attr *child) {
  return child->kind == MICA_ATTR_TYPE && (parent->kind == MICA_ATTR_ARRAY || parent->kind == MICA_ATTR_DICTIONARY ||
                                           parent->kind == MICA_ATTR_DISTINCT || parent->kind == MICA_ATTR_LOCATION);
}

// Returns the greatest depth among them.
static uint32_t visit_children(mica_printer *printer, const mica_attr *attr, bool may_defer) {
  uint32_t deepest = 0;
  for (size_t i = 0; attr && i < attr->child_count; i++) {
    const mica_attr *child = attr->children[i];
    uint32_t depth = is_shown(attr, child) ? visit(printer, key_of(child), may_defer) : 0;
    depth += depth && is_wrapped(attr, child);
    deepest = depth > deepest ? depth : deepest;
  }
  return deepest;
}

static uint32_t revisit(mica_printer *printer, uint32_t index, bool may_defer) {
  alias_entry *entry = &printer->aliases->entries.items[index];
  if (entry->is_deferred && !may_defer) {
    entry->is_deferred = false;
    visit_children(printer, attr_of(entry->key), false);
  }
  return entry->depth;
}

// Returns the depth: zero if there is no alias inside, and otherwise one more than that of the children.
static uint32_t visit(mica_printer *printer, alias_key key, bool may_defer) {
  aliases *table = printer->aliases;
  uint32_t *slot = slot_of(table, key);
  if (*slot)
    return revisit(printer, *slot - 1, may_defer);
  const uint32_t index = (uint32_t)table->entries.count;
  *slot = index + 1;
  VECTOR_PUSH(table->context, table->entries, (alias_entry){.key = key, .is_deferred = may_defer, .depth = 1});
  if (2 * table->entries.count > table->slot_count)
    resize_slots(table, 4 * table->slot_count);
  const mica_attr *attr = attr_of(key);
  if (!attr && table->file_group) {
    join_group(table, index, table->file_group);
    return 1;
  }
  alias_stem *stem = stem_of(printer, attr);
  const uint32_t below = visit_children(printer, attr, may_defer), depth = below + (below || stem);
  table->entries.items[index].depth = depth;
  if (stem)
    join_group(table, index, group_of(printer, stem, depth, attr && attr->kind == MICA_ATTR_TYPE));
  if (!attr)
    table->file_group = table->entries.items[index].group;
  return depth;
}

void alias_visit(mica_printer *printer, const mica_attr *attr) {
  if (attr->contents & CONTENT_ALIAS)
    visit(printer, key_of(attr), false);
}

void alias_visit_loc(mica_printer *printer, mica_loc loc, bool may_defer) {
  visit(printer, loc, may_defer);
}

void aliases_create(mica_printer *printer) {
  aliases *table = printer->aliases = MICA_NEW(printer_arena(printer), aliases, 1);
  table->context = printer->context;
  table->stems = mica_map_create(printer->arena);
  table->latest_groups = mica_map_create(printer->arena);
  table->loc_stem = stem_named(printer, "loc");
  resize_slots(table, 64);
  mica_arena_defer(printer->arena, release, table);
}

// Writing

static void put_alias(output *out, const alias_group *group, uint32_t position) {
  const mica_str stem = group->stem->text;
  put_char(out, group->is_type ? '!' : '#');
  put_str(out, stem);
  if (!group->first_number && !position)
    return;
  put_short(out, "_", is_digit(stem.data[stem.size - 1]));
  put_unsigned(out, group->first_number + position);
}

static int compare_groups(const void *left, const void *right, void *groups) {
  const alias_group *a = (alias_group *)groups + *(const uint32_t *)left;
  const alias_group *b = (alias_group *)groups + *(const uint32_t *)right;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return a->is_type != b->is_type ? b->is_type - a->is_type : strcmp(a->stem->text.data, b->stem->text.data);
}

static void number_groups(mica_printer *printer) {
  aliases *table = printer->aliases;
  table->group_order = MICA_NEW(printer->arena, uint32_t, table->groups.count + 1);
  for (uint32_t i = 0; i < table->groups.count; i++)
    table->group_order[i] = i;
  qsort_r(table->group_order, table->groups.count, sizeof(uint32_t), compare_groups, table->groups.items);
  for (size_t i = 0; i < table->groups.count; i++) {
    alias_group *group = &table->groups.items[table->group_order[i]];
    group->first_number = group->stem->used;
    group->stem->used += (uint32_t)group->members.count;
  }
}

static void define(mica_printer *printer, const alias_group *group, alias_entry *entry) {
  put_alias(&printer->out, group, entry->position);
  PUT(&printer->out, " = ");
  if (attr_of(entry->key))
    spell_attr(printer, attr_of(entry->key), TYPE_ALWAYS);
  else
    spell_loc(printer, entry->key);
  put_char(&printer->out, '\n');
  entry->is_defined = true;
}

static void define_all(mica_printer *printer, bool is_deferred) {
  const aliases *table = printer->aliases;
  for (size_t i = 0; i < table->groups.count; i++) {
    const alias_group *group = &table->groups.items[table->group_order[i]];
    for (size_t member = 0; member < group->members.count; member++) {
      alias_entry *entry = &table->entries.items[group->members.items[member]];
      if (entry->is_deferred == is_deferred)
        define(printer, group, entry);
    }
  }
}

void print_leading_aliases(mica_printer *printer) {
  number_groups(printer);
  define_all(printer, false);
}

void print_deferred_aliases(mica_printer *printer) {
  define_all(printer, true);
}

static bool print_entry(mica_printer *printer, const alias_entry *entry) {
  const alias_group *group = &printer->aliases->groups.items[entry->group - 1];
  paint_begin(printer, group->is_type ? PAINT_TYPE : PAINT_ATTR);
  put_alias(&printer->out, group, entry->position);
  paint_end(printer);
  return true;
}

bool print_defined_alias(mica_printer *printer, const mica_attr *attr) {
  const alias_entry *entry = find_entry(printer->aliases, key_of(attr));
  return entry && entry->is_defined && print_entry(printer, entry);
}

bool print_loc_alias(mica_printer *printer, mica_loc loc) {
  const alias_entry *entry = printer->aliases ? find_entry(printer->aliases, loc) : NULL;
  return entry && print_entry(printer, entry);
}
