// Symbols, and the cache of tables that finds them by name.
#include "verify/symbol.h"

#include "ir/misuse.h"
#include "ir/walk.h"

#include <stdio.h>
#include <string.h>

static const char *const visibilities[] = {
    [MICA_PUBLIC] = "public", [MICA_PRIVATE] = "private", [MICA_NESTED] = "nested"};

// An unregistered op may keep the attribute among its properties.
static const mica_attr *symbol_string(const mica_op *op, const char *name) {
  const bool is_unregistered = op_has(op, MICA_TRAIT_UNREGISTERED);
  const mica_attr *found = is_unregistered ? mica_dictionary_find(mica_op_properties(op), mica_str_from(name)) : NULL;
  if (!found && (is_unregistered || op_has(op, MICA_TRAIT_SYMBOL)))
    found = mica_op_attr(op, name);
  return found && found->kind == MICA_ATTR_STRING ? found : NULL;
}

static void set_symbol_string(mica_op *op, const char *name, const mica_attr *value) {
  const mica_attr *properties = op_has(op, MICA_TRAIT_UNREGISTERED) ? mica_op_properties(op) : NULL;
  if (mica_dictionary_find(properties, MICA_STR("sym_name")))
    mica_op_set_properties(
        op, mica_dictionary_with(properties, mica_attr_string(op_context(op), mica_str_from(name)), value));
  else
    mica_op_set_attr(op, name, value);
}

const mica_attr *mica_symbol_name(const mica_op *op) {
  return USABLE(op) ? symbol_string(op, "sym_name") : NULL;
}

void symbol_set_name(mica_op *symbol, const mica_attr *name) {
  set_symbol_string(symbol, "sym_name", name);
}

mica_visibility mica_symbol_visibility(const mica_op *op) {
  const mica_str word = mica_attr_string_value(USABLE(op) ? symbol_string(op, "sym_visibility") : NULL);
  return mica_str_is(word, visibilities[MICA_PRIVATE])  ? MICA_PRIVATE
         : mica_str_is(word, visibilities[MICA_NESTED]) ? MICA_NESTED
                                                        : MICA_PUBLIC;
}

void mica_symbol_set_visibility(mica_op *op, mica_visibility visibility) {
  if (USABLE(op) && OP_HAS_INDEX(op, (size_t)visibility, MICA_COUNT(visibilities)))
    set_symbol_string(
        op, "sym_visibility",
        visibility == MICA_PUBLIC ? NULL : mica_attr_string(op_context(op), mica_str_from(visibilities[visibility])));
}

mica_op *mica_symbol_scope(const mica_op *op) {
  mica_op *scope = USABLE(op) ? op_parent(op) : NULL;
  while (scope && !op_may_be_symbol_table(scope))
    scope = op_parent(scope);
  return scope;
}

// The cache

typedef struct table_index {
  const mica_op *table;
  mica_map *by_name;
  const mica_op *repeated; // The first symbol whose name was taken.
  uint64_t next_suffix;
} table_index;

struct mica_symbols {
  pthread_mutex_t lock; // Guards the two below.
  mica_arena arena;
  mica_map *indexes;
  table_index *_Atomic latest; // Most IR has one table, which is then found without the lock.
};

static void release(void *data) {
  mica_symbols *symbols = data;
  arena_clear(&symbols->arena);
  pthread_mutex_destroy(&symbols->lock);
}

mica_symbols *mica_symbols_create(mica_arena *arena) {
  mica_symbols *symbols = MICA_NEW(arena, mica_symbols, 1);
  pthread_mutex_init(&symbols->lock, NULL);
  symbols->arena.context = arena->context;
  symbols->indexes = mica_map_create(arena);
  mica_arena_defer(arena, release, symbols);
  return symbols;
}

static table_index *build_index(mica_arena *arena, const mica_op *table) {
  table_index *index = MICA_NEW(arena, table_index, 1);
  *index = (table_index){.table = table, .by_name = mica_map_create(arena)};
  for (const mica_op *op = op_first_child(table); op; op = op_following(op)) {
    const mica_attr *name = symbol_string(op, "sym_name");
    if (name && !mica_map_get(index->by_name, name))
      mica_map_set(index->by_name, name, op);
    else if (name && !index->repeated)
      index->repeated = op;
  }
  return index;
}

static table_index *index_of(mica_symbols *symbols, const mica_op *table) {
  table_index *index = symbols->latest;
  if (LIKELY(index && index->table == table))
    return index;
  pthread_mutex_lock(&symbols->lock);
  if (!(index = mica_map_get(symbols->indexes, table)))
    mica_map_set(symbols->indexes, table, index = build_index(&symbols->arena, table));
  symbols->latest = index;
  pthread_mutex_unlock(&symbols->lock);
  return index;
}

void symbols_forget(mica_symbols *symbols, const mica_op *table) {
  if (mica_map_set(symbols->indexes, table, NULL))
    symbols->latest = NULL;
}

mica_op *mica_symbols_find(mica_symbols *symbols, const mica_op *table, const mica_attr *name) {
  return USABLE(table) && name ? mica_map_get(index_of(symbols, table)->by_name, name) : NULL;
}

mica_op *mica_symbols_resolve(mica_symbols *symbols, const mica_op *user, const mica_attr *reference) {
  if (!USABLE(user))
    return NULL;
  mica_op *found = reference && reference->kind == MICA_ATTR_SYMBOL_REF ? mica_symbol_scope(user) : NULL;
  for (size_t i = 0; found && i < reference->child_count; i++)
    found = op_may_be_symbol_table(found) ? mica_symbols_find(symbols, found, reference->children[i]) : NULL;
  return found;
}

mica_op *symbols_starting_table(mica_symbols *symbols, mica_op *scope, const mica_attr *reference) {
  while (scope && !op_has(scope, MICA_TRAIT_SYMBOL_TABLE) && !mica_symbols_find(symbols, scope, reference->children[0]))
    scope = mica_symbol_scope(scope);
  return scope;
}

static const mica_attr *free_name(table_index *index, const mica_attr *wanted) {
  mica_arena *scratch = mica_context_scratch(attr_context(wanted));
  const mica_mark mark = arena_mark(scratch);
  const size_t room = sizeof "_18446744073709551615";
  char *text = memcpy(arena_take(scratch, wanted->size + room), attr_bytes(wanted), wanted->size);
  const mica_attr *name = wanted;
  while (mica_map_get(index->by_name, name)) {
    const int suffix = snprintf(text + wanted->size, room, "_%llu", (unsigned long long)index->next_suffix++);
    name = mica_attr_string(attr_context(wanted), (mica_str){text, wanted->size + (size_t)suffix});
  }
  arena_rewind(scratch, mark);
  return name;
}

void mica_symbols_insert(mica_symbols *symbols, mica_op *table, mica_op *symbol, mica_op *before) {
  if (before && !USABLE(before))
    return;
  if (!USABLE(table) || !USABLE(symbol))
    return;
  const mica_attr *wanted = mica_symbol_name(symbol);
  if (!wanted || symbol->block || !op_first_block(table)) {
    MISUSE(op_context(symbol), symbol->loc, "needs a detached symbol, and a table that has a block");
    return;
  }
  table_index *index = index_of(symbols, table);
  const mica_attr *name = free_name(index, wanted);
  if (name != wanted)
    symbol_set_name(symbol, name);
  mica_op_insert(symbol, before ? before->block : op_first_block(table), before);
  mica_map_set(index->by_name, name, symbol);
}

void mica_symbols_erase(mica_symbols *symbols, mica_op *symbol) {
  if (!USABLE(symbol))
    return;
  const mica_attr *name = mica_symbol_name(symbol);
  if (op_parent(symbol) && mica_symbols_find(symbols, op_parent(symbol), name) == symbol)
    mica_map_set(index_of(symbols, op_parent(symbol))->by_name, name, NULL);
  // A new table may come to lie at the address of one that goes now.
  for (const mica_op *op = op_may_be_symbol_table(symbol) ? symbol : NULL; op; op = walk_next(op, symbol, true))
    if (op_may_be_symbol_table(op))
      symbols_forget(symbols, op);
  mica_op_erase(symbol);
}

bool symbols_check_names(mica_symbols *symbols, const mica_op *table) {
  const mica_op *repeated = index_of(symbols, table)->repeated;
  if (!repeated)
    return true;
  const mica_attr *name = mica_symbol_name(repeated);
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(repeated, MICA_ERROR, "defines the symbol {} a second time", name);
  MICA_ADD_NOTE(error, mica_symbols_find(symbols, table, name)->loc, "the first definition is here");
  return mica_diagnostic_emit(error);
}
