// Finding the symbols that ops refer to, and the analysis that lists each symbol's users.
#include "analysis/references.h"

#include "analysis/group.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "verify/symbol.h"

#include <mica/analysis.h>

typedef struct reference_search {
  const reference_visitor *visitor;
  mica_op *op, *scope, *holder;
} reference_search;

static void resolve(const reference_search *search, const mica_attr *reference) {
  const reference_visitor *visitor = search->visitor;
  mica_op *found = symbols_starting_table(visitor->symbols, search->scope, reference);
  for (size_t i = 0; i < reference->child_count && found && op_may_be_symbol_table(found); i++)
    if ((found = mica_symbols_find(visitor->symbols, found, reference->children[i])))
      visitor->on_reference(found, search->op, search->holder, visitor->user_data);
}

// A substitution that keeps everything, and so meets each distinct part once.
static const mica_attr *look_at(const mica_attr *attr, void *search) {
  if (attr->kind == MICA_ATTR_SYMBOL_REF)
    resolve(search, attr);
  return attr->kind == MICA_ATTR_SYMBOL_REF || !(attr->contents & MICA_CONTENT_SYMBOL_REF) ? attr : NULL;
}

static bool visit_inside(void *user_data);

static void visit_op(reference_search search) {
  const mica_op *op = search.op;
  if (op_has(op, MICA_TRAIT_SYMBOL) && mica_symbol_name(op)) {
    if (search.visitor->on_symbol)
      search.visitor->on_symbol(search.op, search.holder, search.visitor->user_data);
    search.holder = search.op;
  }
  for (size_t i = 0; i < kind_slot_count(op->kind); i++)
    if (op_slot(op, i) && !look_at(op_slot(op, i), &search))
      mica_attr_substitute(op_slot(op, i), look_at, &search);
  if (op_region_count(op))
    mica_descend(visit_inside, &search);
}

static bool visit_inside(void *user_data) {
  reference_search search = *(const reference_search *)user_data;
  if (op_may_be_symbol_table(search.op))
    search.scope = search.op;
  for (search.op = op_first_child(search.op); search.op; search.op = op_following(search.op))
    if (search.op->has_tail || op_has(search.op, MICA_TRAIT_SYMBOL) || op_has_references(search.op))
      visit_op(search);
  return true;
}

void references_visit(const mica_op *root, const reference_visitor *visitor) {
  visit_inside(&(reference_search){.visitor = visitor, .op = (mica_op *)root, .scope = mica_symbol_scope(root)});
}

mica_visibility symbol_effective_visibility(const mica_op *symbol) {
  const mica_linkage_interface *linkage = kind_interface(symbol->kind, MICA_INTERFACE_LINKAGE);
  return linkage && linkage->is_private(symbol) ? MICA_PRIVATE : mica_symbol_visibility(symbol);
}

const mica_attr *symbol_group(const mica_op *symbol) {
  const mica_linkage_interface *linkage = kind_interface(symbol->kind, MICA_INTERFACE_LINKAGE);
  return linkage && linkage->group ? linkage->group(symbol) : NULL;
}

bool symbol_is_confined(const mica_op *symbol, const mica_op *root) {
  if (symbol_effective_visibility(symbol) == MICA_PUBLIC || symbol == root || !mica_op_is_within(symbol, root))
    return false;
  // A nested symbol is reached from outside only through a chain of named tables that are not private.
  for (const mica_op *link = symbol; link != op_parent(root); link = op_parent(link))
    if (!link->block || !mica_symbol_name(link) || symbol_effective_visibility(link) == MICA_PRIVATE)
      return true;
  return false;
}

// The analysis

struct mica_symbol_uses {
  mica_arena *arena;
  const mica_op *root;
  mica_map *users; // A group for each symbol that has any.
};

static void add_user(mica_op *symbol, mica_op *user, mica_op *holder, void *user_data) {
  (void)holder;
  mica_symbol_uses *uses = user_data;
  group *users = mica_map_get(uses->users, symbol);
  if (!users)
    mica_map_set(uses->users, symbol, users = MICA_NEW(uses->arena, group, 1));
  group_add(uses->arena, users, user);
}

mica_symbol_uses *mica_symbol_uses_create(mica_arena *arena, const mica_op *root) {
  if (!USABLE(root))
    return NULL;
  mica_symbol_uses *uses = MICA_NEW(arena, mica_symbol_uses, 1);
  *uses = (mica_symbol_uses){arena_create_within(arena), root, mica_map_create(arena)};
  references_visit(root, &(reference_visitor){mica_symbols_create(arena), add_user, .user_data = uses});
  return uses;
}

mica_op *const *mica_symbol_uses_of(const mica_symbol_uses *uses, const mica_op *symbol, size_t *count) {
  return group_view(USABLE(symbol) ? mica_map_get(uses->users, symbol) : NULL, count);
}

bool mica_symbol_uses_are_complete(const mica_symbol_uses *uses, const mica_op *symbol) {
  return USABLE(symbol) && symbol_is_confined(symbol, uses->root);
}
