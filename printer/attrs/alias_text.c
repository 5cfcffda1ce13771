// Numbers the aliases that were chosen, and writes their definitions and uses.
#include "attrs/alias_table.h"
#include "attrs/attrs.h"
#include "ops/shares.h"

#include <stdlib.h>

static void put_alias(output *out, const alias_group *group, uint32_t number) {
  const mica_str stem = group->stem->text;
  put_char(out, group->is_type ? '!' : '#');
  put_padded(out, stem);
  if (!number)
    return;
  if (is_digit(stem.data[stem.size - 1]))
    put_char(out, '_');
  put_unsigned(out, number);
}

static int compare_groups(const void *left, const void *right, void *groups) {
  const alias_group *a = (alias_group *)groups + *(const uint32_t *)left;
  const alias_group *b = (alias_group *)groups + *(const uint32_t *)right;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return a->is_type != b->is_type ? b->is_type - a->is_type : strcmp(a->stem->text.data, b->stem->text.data);
}

// Only a stem that ends as a numbered alias might can clash with another's.
static bool may_clash(const aliases *table) {
  for (size_t i = 0; i < table->groups.count; i++) {
    const mica_str stem = table->groups.items[i].stem->text;
    if (is_digit(stem.data[stem.size - 1]) || stem.data[stem.size - 1] == '_')
      return true;
  }
  return false;
}

static bool take_name(mica_printer *printer, mica_map *taken, const alias_group *group, uint32_t number) {
  output name = output_in_memory();
  put_alias(&name, group, number);
  const bool is_free = !mica_map_set(taken, mica_attr_string(printer->context, output_since(&name, 0)), group);
  output_finish(&name);
  return is_free;
}

// `taken` is NULL if no names can clash.
static void number_members(mica_printer *printer, const alias_group *group, mica_map *taken) {
  for (size_t i = 0; i < group->members.count; i++) {
    while (taken && !take_name(printer, taken, group, group->stem->used))
      group->stem->used++;
    printer->aliases->entries.items[group->members.items[i]].number = group->stem->used++;
  }
}

static void rank_members(aliases *table, const alias_group *group, bool is_deferred) {
  for (size_t i = 0; i < group->members.count; i++) {
    alias_entry *entry = &table->entries.items[group->members.items[i]];
    if (entry->is_deferred == is_deferred) {
      entry->rank = (uint32_t)table->definitions.count;
      VECTOR_PUSH(table->context, table->definitions, group->members.items[i]);
    }
  }
}

// Returns how many are defined before the IR.
static size_t number_and_rank(mica_printer *printer) {
  aliases *table = printer->aliases;
  const alias_group *groups = table->groups.items;
  uint32_t *order = MICA_NEW(printer->arena, uint32_t, table->groups.count + 1);
  for (uint32_t i = 0; i < table->groups.count; i++)
    order[i] = i;
  qsort_r(order, table->groups.count, sizeof *order, compare_groups, table->groups.items);
  mica_map *taken = may_clash(table) ? mica_map_create(printer->arena) : NULL;
  VECTOR_RESERVE(table->context, table->definitions, table->entries.count + 1);
  for (size_t i = 0; i < table->groups.count; i++) {
    number_members(printer, &groups[order[i]], taken);
    rank_members(table, &groups[order[i]], false);
  }
  const size_t leading = table->definitions.count;
  for (size_t i = 0; i < table->groups.count; i++)
    rank_members(table, &groups[order[i]], true);
  return leading;
}

static void define(mica_printer *printer, const alias_entry *entry) {
  printer->aliases->defined_count = entry->rank;
  put_alias(&printer->out, &printer->aliases->groups.items[entry->group - 1], entry->number);
  PUT(&printer->out, " = ");
  if (attr_of(entry->key))
    spell_attr(printer, attr_of(entry->key), TYPE_ALWAYS);
  else
    spell_loc(printer, entry->key);
  put_char(&printer->out, '\n');
}

static void define_run(mica_printer *printer, const void *first, const void *end) {
  for (const uint32_t *index = first; index != end; index++)
    define(printer, &printer->aliases->entries.items[*index]);
}

static void define_up_to(mica_printer *printer, size_t rank) {
  aliases *table = printer->aliases;
  const uint32_t *first = table->definitions.items + table->defined_count;
  const size_t count = rank - table->defined_count;
  if (!printer->can_share || !print_array_in_shares(printer, first, count, sizeof *first, define_run))
    define_run(printer, first, first + count);
  table->defined_count = rank;
}

void print_leading_aliases(mica_printer *printer) {
  define_up_to(printer, number_and_rank(printer));
}

void print_deferred_aliases(mica_printer *printer) {
  define_up_to(printer, printer->aliases->definitions.count);
}

static bool print_entry(mica_printer *printer, const alias_entry *entry) {
  const alias_group *group = &printer->aliases->groups.items[entry->group - 1];
  paint_begin(printer, group->is_type ? PAINT_TYPE : PAINT_ATTR);
  put_alias(&printer->out, group, entry->number);
  paint_end(printer);
  return true;
}

bool print_defined_alias(mica_printer *printer, const mica_attr *attr) {
  const alias_entry *entry = alias_find(printer->aliases, key_of(attr));
  return entry && entry->group && entry->rank < printer->aliases->defined_count && print_entry(printer, entry);
}

bool print_loc_alias(mica_printer *printer, mica_loc loc) {
  aliases *table = printer->aliases;
  if (!table)
    return false;
  const size_t next = table->next_op_entry;
  const bool is_next = next < table->entries.count && table->entries.items[next].key == loc;
  const alias_entry *entry = is_next ? &table->entries.items[next] : alias_find(table, loc);
  if (entry && entry >= table->entries.items + next)
    table->next_op_entry = (size_t)(entry - table->entries.items) + 1;
  return entry && print_entry(printer, entry);
}
