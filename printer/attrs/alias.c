// Chooses aliases, by visiting each type, attribute and location that the rehearsal meets.
#include "attr/location.h"
#include "attrs/alias_table.h"
#include "definition/schema.h"
#include "support/hash.h"

// A tuple with more members than this has an alias.
enum { SHORT_TUPLE = 16 };

// The table

// What is met together mostly lies together, in memory or in a source file. So keys that are neighbours get
// neighbouring buckets: only the tile that a key is in is hashed, which is a page of memory or 32 lines by 32 columns.
static uint32_t *bucket_of(const aliases *table, alias_key key) {
  const uint64_t in_tile = loc_is_packed(key) ? ((uint64_t)31 << LOC_COLUMN_BITS | 31) << 1 : 4095;
  const size_t place =
      loc_is_packed(key) ? loc_packed_line(key) % 32 * 8 + loc_packed_column(key) % 32 / 4 : key % 4096 / 32;
  return &table->buckets[(hash_mix(0, key & ~in_tile) + place) & (table->bucket_count - 1)];
}

static void link_entry(aliases *table, uint32_t index) {
  uint32_t *bucket = bucket_of(table, table->entries.items[index].key);
  table->entries.items[index].older = *bucket;
  *bucket = index + 1;
}

static void grow_buckets(aliases *table) {
  heap_free(table->context, table->buckets);
  table->bucket_count = table->bucket_count ? 4 * table->bucket_count : 64;
  table->buckets = heap_allocate_zeroed(table->context, table->bucket_count * sizeof *table->buckets);
  for (uint32_t i = 0; i < table->entries.count; i++)
    link_entry(table, i);
}

static uint32_t add_entry(aliases *table, alias_key key, bool is_deferred) {
  if (2 * table->entries.count == table->bucket_count)
    grow_buckets(table);
  VECTOR_RESERVE(table->context, table->entries, 1);
  const uint32_t index = (uint32_t)table->entries.count++;
  table->entries.items[index] = (alias_entry){.key = key, .is_deferred = is_deferred, .depth = 1};
  link_entry(table, index);
  return index;
}

alias_entry *alias_find(const aliases *table, alias_key key) {
  for (uint32_t number = *bucket_of(table, key); number; number = table->entries.items[number - 1].older)
    if (table->entries.items[number - 1].key == key)
      return &table->entries.items[number - 1];
  return NULL;
}

void alias_expect_loc(const aliases *table, mica_loc loc) {
  __builtin_prefetch(bucket_of(table, loc));
}

static void release(void *data) {
  aliases *table = data;
  for (size_t i = 0; i < table->groups.count; i++)
    VECTOR_FREE(table->context, table->groups.items[i].members);
  VECTOR_FREE(table->context, table->groups);
  VECTOR_FREE(table->context, table->entries);
  VECTOR_FREE(table->context, table->definitions);
  heap_free(table->context, table->buckets);
}

// Stems and groups

static alias_stem *stem_named(aliases *table, const char *suggested) {
  const mica_str name = mica_str_from(suggested);
  const mica_attr *key = mica_attr_string(table->context, name);
  alias_stem *stem = mica_map_get(table->stems, key);
  if (stem)
    return stem;
  char *text = mica_arena_allocate(table->arena, 2 * name.size + 2 + TEXT_PADDING);
  const mica_str legal = {text, (size_t)(spell_legal_name(text, name, "$_-") - text)};
  const mica_attr *legal_key = mica_attr_string(table->context, legal);
  stem = mica_map_get(table->stems, legal_key);
  if (!stem) {
    stem = MICA_NEW(table->arena, alias_stem, 1);
    *stem = (alias_stem){.text = legal, .groups = mica_map_create(table->arena)};
  }
  mica_map_set(table->stems, key, stem);
  mica_map_set(table->stems, legal_key, stem);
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
static alias_stem *stem_of(aliases *table, const mica_attr *attr) {
  if (!attr || attr->kind == MICA_ATTR_LOCATION)
    return table->loc_stem;
  mica_arena *scratch = mica_context_scratch(table->context);
  const mica_mark mark = arena_mark(scratch);
  const char *suggested = suggest_stem(attr);
  alias_stem *stem = suggested && *suggested ? stem_named(table, suggested) : NULL;
  arena_rewind(scratch, mark);
  return stem;
}

static uint32_t group_of(aliases *table, alias_stem *stem, uint32_t depth, bool is_type) {
  const void *key = (const void *)((uintptr_t)depth << 1 | is_type);
  const uintptr_t known = (uintptr_t)mica_map_get(stem->groups, key);
  if (known)
    return (uint32_t)known;
  VECTOR_PUSH(table->context, table->groups, (alias_group){.stem = stem, .depth = depth, .is_type = is_type});
  mica_map_set(stem->groups, key, (const void *)table->groups.count);
  return (uint32_t)table->groups.count;
}

static void join_group(aliases *table, uint32_t index, uint32_t group_number) {
  alias_group *group = &table->groups.items[group_number - 1];
  table->entries.items[index].group = group_number;
  VECTOR_PUSH(table->context, group->members, index);
}

// Visiting

static uint32_t visit(aliases *table, alias_key key, bool may_defer);

static bool is_shown(const mica_attr *parent, const mica_attr *child) {
  const bool is_name = parent->kind == MICA_ATTR_LOCATION && loc_attr_layout(parent)->kind == MICA_LOC_KIND_NAME;
  return child && child->contents & CONTENT_ALIAS && !(is_name && key_of(child) == MICA_LOC_UNKNOWN);
}

// In MLIR a type that stands for an attribute is wrapped in one, which counts as a level.
static bool is_wrapped(const mica_attr *parent, const mica_attr *child) {
  return child->kind == MICA_ATTR_TYPE && (parent->kind == MICA_ATTR_ARRAY || parent->kind == MICA_ATTR_DICTIONARY ||
                                           parent->kind == MICA_ATTR_DISTINCT || parent->kind == MICA_ATTR_LOCATION);
}

// And the items of a list parameter are in no array, so that does not count.
static bool is_list(const mica_attr *parent, size_t index) {
  const attr_schema *schema = parent->class->schema;
  return schema && schema->parameters.items[index].arity == ARITY_MANY;
}

// Returns the greatest depth among them.
static uint32_t visit_children(aliases *table, const mica_attr *attr, bool may_defer) {
  uint32_t deepest = 0;
  for (size_t i = 0; attr && i < attr->child_count; i++) {
    const mica_attr *child = attr->children[i];
    if (!is_shown(attr, child))
      continue;
    uint32_t depth =
        is_list(attr, i) ? visit_children(table, child, may_defer) : visit(table, key_of(child), may_defer);
    depth += depth && is_wrapped(attr, child);
    deepest = depth > deepest ? depth : deepest;
  }
  return deepest;
}

static uint32_t revisit(aliases *table, alias_entry *entry, bool may_defer) {
  if (entry->is_deferred && !may_defer) {
    entry->is_deferred = false;
    visit_children(table, attr_of(entry->key), false);
  }
  return entry->depth;
}

// Returns the depth: zero if there is no alias inside, and otherwise one more than that of the children.
static uint32_t visit(aliases *table, alias_key key, bool may_defer) {
  alias_entry *known = alias_find(table, key);
  if (known)
    return revisit(table, known, may_defer);
  const uint32_t index = add_entry(table, key, may_defer);
  const mica_attr *attr = attr_of(key);
  if (!attr && table->file_group) {
    join_group(table, index, table->file_group);
    return 1;
  }
  alias_stem *stem = stem_of(table, attr);
  const uint32_t below = visit_children(table, attr, may_defer), depth = below + (below || stem);
  table->entries.items[index].depth = depth;
  if (stem)
    join_group(table, index, group_of(table, stem, depth, attr && attr->kind == MICA_ATTR_TYPE));
  if (!attr)
    table->file_group = table->entries.items[index].group;
  return depth;
}

struct alias_visit {
  alias_key key;
  bool may_defer;
};

static void visit_in_turn(mica_printer *printer, alias_key key, bool may_defer) {
  alias_visits *visits = printer->visits;
  if (!visits)
    visit(printer->aliases, key, may_defer);
  else if (!visits->list.count || VECTOR_LAST(visits->list).key != key || !may_defer)
    VECTOR_PUSH(printer->context, visits->list, (struct alias_visit){key, may_defer});
}

void alias_visit(mica_printer *printer, const mica_attr *attr) {
  if (attr->contents & CONTENT_ALIAS)
    visit_in_turn(printer, key_of(attr), false);
}

void alias_visit_loc(mica_printer *printer, mica_loc loc, bool may_defer) {
  visit_in_turn(printer, loc, may_defer);
}

void alias_replay(aliases *table, alias_visits *visits) {
  enum { LOOK_AHEAD = 8 };
  for (size_t i = 0; i < visits->list.count; i++) {
    const alias_key coming = visits->list.items[i + LOOK_AHEAD < visits->list.count ? i + LOOK_AHEAD : i].key;
    alias_expect_loc(table, coming);
    __builtin_prefetch(attr_of(coming));
    visit(table, visits->list.items[i].key, visits->list.items[i].may_defer);
  }
  visits->list.count = 0;
}

void aliases_create(mica_printer *printer) {
  aliases *table = printer->aliases = MICA_NEW(printer_arena(printer), aliases, 1);
  table->context = printer->context;
  table->arena = printer->arena;
  table->stems = mica_map_create(printer->arena);
  table->loc_stem = stem_named(table, "loc");
  grow_buckets(table);
  mica_arena_defer(printer->arena, release, table);
}
