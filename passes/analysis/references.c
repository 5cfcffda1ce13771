// Finding the symbols that ops refer to, and the analysis that lists each symbol's users.
//
// Few ops define a symbol or refer to one, so nearly all the work is to find them. Several threads do that, each in its
// shares of the root's ops, and the visitor then hears of them in order.
#include "analysis/references.h"

#include "analysis/group.h"
#include "analysis/tasks.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "verify/symbol.h"

#include <mica/analysis.h>

enum { OPS_PER_SHARE = 16 };

typedef struct finding {
  mica_op *op, *scope, *holder; // The last two are around it.
} finding;

typedef struct share {
  const reference_visitor *visitor;
  finding first;
  VECTOR(finding) findings;
} share;

static bool is_named_symbol(const mica_op *op) {
  return op_has(op, MICA_TRAIT_SYMBOL) && mica_symbol_name(op);
}

// The search

typedef struct descent {
  share *into;
  finding at;
} descent;

static bool search_inside(void *user_data);

static inline void search_op(descent step) {
  if (op_has(step.at.op, MICA_TRAIT_SYMBOL) || op_has_references(step.at.op))
    VECTOR_PUSH(op_context(step.at.op), step.into->findings, step.at);
  if (op_region_count(step.at.op))
    mica_descend(search_inside, &(descent){step.into, step.at});
}

static bool search_inside(void *user_data) {
  const descent *outer = user_data;
  mica_op *parent = outer->at.op;
  const reference_visitor *visitor = outer->into->visitor;
  if (visitor->skips && op_has(parent, MICA_TRAIT_SYMBOL) && visitor->skips(parent, visitor->user_data))
    return true;
  mica_op *scope = op_may_be_symbol_table(parent) ? parent : outer->at.scope;
  mica_op *holder = is_named_symbol(parent) ? parent : outer->at.holder;
  for (mica_op *op = op_first_child(parent); op; op = op_following(op))
    search_op((descent){outer->into, {op, scope, holder}});
  return true;
}

static bool search_share(size_t index, void *shares) {
  share *own = (share *)shares + index;
  finding at = own->first;
  for (size_t i = 0; at.op && i < OPS_PER_SHARE; i++, at.op = op_following(at.op))
    search_op((descent){own, at});
  return true;
}

// The visit

typedef struct visit {
  const reference_visitor *visitor;
  finding at;
} visit;

static void resolve(const visit *step, const mica_attr *reference) {
  const reference_visitor *visitor = step->visitor;
  mica_op *found = symbols_starting_table(visitor->symbols, step->at.scope, reference);
  for (size_t i = 0; i < reference->child_count && found && op_may_be_symbol_table(found); i++)
    if ((found = mica_symbols_find(visitor->symbols, found, reference->children[i])))
      visitor->on_reference(found, step->at.op, step->at.holder, visitor->user_data);
}

// A substitution that keeps everything, and so meets each distinct part once.
static const mica_attr *look_at(const mica_attr *attr, void *step) {
  if (attr->kind == MICA_ATTR_SYMBOL_REF)
    resolve(step, attr);
  return attr->kind == MICA_ATTR_SYMBOL_REF || !(attr->contents & MICA_CONTENT_SYMBOL_REF) ? attr : NULL;
}

static void visit_op(visit step) {
  mica_op *op = step.at.op;
  if (is_named_symbol(op)) {
    if (step.visitor->on_symbol)
      step.visitor->on_symbol(op, step.at.holder, step.visitor->user_data);
    step.at.holder = op;
  }
  for (size_t i = 0; i < kind_slot_count(op->kind); i++)
    if (op_slot(op, i) && !look_at(op_slot(op, i), &step))
      mica_attr_substitute(op_slot(op, i), look_at, &step);
}

void references_visit(const mica_op *root, const reference_visitor *visitor) {
  mica_context *context = op_context(root);
  mica_op *scope = op_may_be_symbol_table(root) ? (mica_op *)root : mica_symbol_scope(root);
  VECTOR(share) shares = {0};
  size_t position = 0;
  for (mica_op *op = op_first_child(root); op; op = op_following(op))
    if (position++ % OPS_PER_SHARE == 0)
      VECTOR_PUSH(context, shares, (share){visitor, .first = {op, scope, NULL}});
  tasks_run(context, shares.count, search_share, shares.items);
  for (size_t i = 0; i < shares.count; i++) {
    for (size_t j = 0; j < shares.items[i].findings.count; j++)
      visit_op((visit){visitor, shares.items[i].findings.items[j]});
    VECTOR_FREE(context, shares.items[i].findings);
  }
  VECTOR_FREE(context, shares);
}

// Visibility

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
