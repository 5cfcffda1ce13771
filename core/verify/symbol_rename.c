// Giving symbols' references other names. One walk serves any number of symbols, and a checkpoint takes back a
// renaming that turns out to be wrong.
#include "ir/change.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "verify/symbol.h"

#include <mica/attribute.h>

typedef struct renamer {
  mica_arena *arena;
  mica_symbols *symbols;
  const mica_map *names;
  mica_map *rebuilt; // By distinct attribute, so that all its holders go on sharing one.
  mica_op *scope;    // Where the references of the op at hand start.
  bool has_failed;
} renamer;

static bool has_valid_name(const renamer *work, const mica_op *op) {
  const mica_attr *name = mica_map_get(work->names, op);
  return !name || (name->kind == MICA_ATTR_STRING && mica_symbol_name(op)) ||
         MICA_OP_ERROR(op, "cannot be given the name {}: only a symbol can have one, and it must be a string", name);
}

static const mica_attr *rename_path(renamer *work, const mica_attr *reference) {
  const mica_attr **path = MICA_SCRATCH(attr_context(reference), const mica_attr *, reference->child_count);
  const mica_op *found = symbols_starting_table(work->symbols, work->scope, reference);
  for (size_t i = 0; i < reference->child_count; i++) {
    found =
        found && op_may_be_symbol_table(found) ? mica_symbols_find(work->symbols, found, reference->children[i]) : NULL;
    const mica_attr *name = found ? mica_map_get(work->names, found) : NULL;
    work->has_failed = work->has_failed || (name && !has_valid_name(work, found));
    path[i] = name && !work->has_failed ? name : reference->children[i];
  }
  return mica_attr_symbol_ref(path, reference->child_count);
}

static const mica_attr *rename_part(const mica_attr *attr, void *user_data) {
  renamer *work = user_data;
  if (!(attr->contents & MICA_CONTENT_SYMBOL_REF))
    return attr;
  if (attr->kind != MICA_ATTR_DISTINCT)
    return attr->kind == MICA_ATTR_SYMBOL_REF ? rename_path(work, attr) : NULL;
  const mica_attr *content = mica_attr_substitute(attr->children[0], rename_part, user_data);
  if (!content || content == attr->children[0])
    return content ? attr : NULL;
  if (!mica_map_get(work->rebuilt, attr))
    mica_map_set(work->rebuilt, attr, mica_attr_distinct(content));
  return mica_map_get(work->rebuilt, attr);
}

static const mica_attr *rename_in_attr(renamer *work, const mica_op *op, const mica_attr *attr) {
  const mica_attr *renamed = mica_attr_substitute(attr, rename_part, work);
  if (!renamed)
    MICA_OP_ERROR(op, "has {}, which is not valid with the symbols' new names", attr);
  return renamed;
}

static bool rename_in_type(renamer *work, const mica_op *op, mica_value *value) {
  const mica_attr *renamed = rename_in_attr(work, op, as_attr(value->type));
  if (renamed && as_type(renamed) != value->type)
    mica_value_set_type(value, as_type(renamed));
  return renamed != NULL;
}

static bool rename_in_op(renamer *work, mica_op *op) {
  for (size_t i = 0; i < kind_slot_count(op->kind); i++) {
    const mica_attr *attr = op_slot(op, i), *renamed = attr ? rename_in_attr(work, op, attr) : NULL;
    if (attr && !renamed)
      return false;
    if (renamed != attr)
      change_set_slot(context_thread(op_context(op)), op, i, renamed);
  }
  for (size_t i = 0; i < op_result_count(op); i++)
    if (!rename_in_type(work, op, op_result(op, i)))
      return false;
  for (const mica_block *block = op_first_block(op); block; block = block_following(block))
    for (size_t i = 0; i < block->argument_count; i++)
      if (!rename_in_type(work, op, &block->arguments[i]->value))
        return false;
  return true;
}

static bool rename_references(renamer *work, mica_op *root) {
  mica_map *inner_scopes = mica_map_create(work->arena); // By op with regions.
  mica_map_set(inner_scopes, root, op_may_be_symbol_table(root) ? root : mica_symbol_scope(root));
  MICA_EACH_NESTED_OP (op, root) {
    work->scope = mica_map_get(inner_scopes, op_parent(op));
    if (op_region_count(op))
      mica_map_set(inner_scopes, op, op_may_be_symbol_table(op) ? op : work->scope);
    if (!has_valid_name(work, op) || !rename_in_op(work, op) || work->has_failed)
      return false;
  }
  return true;
}

// The cache forgets each table that changes: before looking for a clash there, and again if that is to be taken back.
static bool rename_definitions(const renamer *work, mica_op *root) {
  mica_list *tables = mica_list_create(work->arena);
  mica_map *is_listed = mica_map_create(work->arena);
  MICA_EACH_NESTED_OP (op, root) {
    if (!mica_map_get(work->names, op))
      continue;
    symbol_set_name(op, mica_map_get(work->names, op));
    if (op_may_be_symbol_table(op_parent(op)) && !mica_map_set(is_listed, op_parent(op), op))
      mica_list_push(tables, op_parent(op));
  }
  bool are_free = true;
  for (size_t i = 0; i < mica_list_count(tables) && are_free; i++) {
    symbols_forget(work->symbols, mica_list_at(tables, i));
    are_free = symbols_check_names(work->symbols, mica_list_at(tables, i));
  }
  while (!are_free && mica_list_count(tables))
    symbols_forget(work->symbols, mica_list_pop(tables));
  return are_free;
}

static bool apply_names(mica_symbols *symbols, mica_op *root, const mica_map *names, bool renames_definitions) {
  mica_context *context = op_context(root);
  mica_arena *arena = mica_arena_create(context);
  renamer work = {.arena = arena, .symbols = symbols, .names = names, .rebuilt = mica_map_create(arena)};
  mica_checkpoint_open(context);
  const bool is_done = rename_references(&work, root) && (!renames_definitions || rename_definitions(&work, root));
  (is_done ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  mica_arena_destroy(arena);
  return is_done;
}

bool mica_symbols_replace_uses(mica_symbols *symbols, mica_op *root, const mica_map *names) {
  return USABLE(root) && USABLE(names) && apply_names(symbols, root, names, false);
}

bool mica_symbols_rename(mica_symbols *symbols, mica_op *root, const mica_map *names) {
  return USABLE(root) && USABLE(names) && apply_names(symbols, root, names, true);
}
