// Reconciling casts. Where one cast takes exactly the results of another, the two are links of a chain, and chains form
// trees. A cast back to types that its chain has had is not needed. One walk down each tree, with a map from types to
// the nearest link that takes them, finds all of those in linear time.
#include "conversion/conversion.h"
#include "ir/walk.h"

#include <mica/container.h>
#include <mica/pass.h>

typedef struct chain_link {
  mica_op *cast;
  struct chain_link *parent, *first_child, *sibling;
  const void *inputs, *outputs;      // Stand for their types.
  const struct chain_link *shadowed; // What the map had for `inputs` before this link.
  bool is_live;
} chain_link;

typedef struct forest {
  mica_arena *arena;
  mica_list *links;
  mica_map *by_op, *by_inputs;
} forest;

static const void *types_key(mica_context *context, mica_value *const *values, size_t count) {
  return mica_type_tuple(context, mica_value_types(values, count), count);
}

static chain_link *link_of_maker(const forest *casts, const mica_value *value) {
  return value_op(value) ? mica_map_get(casts->by_op, value_op(value)) : NULL;
}

static chain_link *feeding_link(const forest *casts, const mica_op *cast) {
  const size_t count = op_operand_count(cast);
  chain_link *feeder = count ? link_of_maker(casts, op_operand(cast, 0)) : NULL;
  if (!feeder || op_result_count(feeder->cast) != count)
    return NULL;
  for (size_t i = 0; i < count; i++)
    if (op_operand(cast, i) != op_result(feeder->cast, i))
      return NULL;
  return feeder;
}

// A conversion leaves most of its casts unused, and those need no link.
static void grow_forest(const forest *casts, const mica_list *ops) {
  mica_context *context = casts->arena->context;
  for (size_t i = 0; i < mica_list_count(ops); i++) {
    mica_op *op = mica_list_at(ops, i);
    if (!op_is_used(op)) {
      mica_op_erase(op);
      continue;
    }
    chain_link *added = MICA_NEW(casts->arena, chain_link, 1);
    *added = (chain_link){.cast = op,
                          .inputs = types_key(context, mica_op_operands(op), op_operand_count(op)),
                          .outputs = types_key(context, mica_op_results(op), op_result_count(op))};
    mica_list_push(casts->links, added);
    mica_map_set(casts->by_op, op, added);
  }
  for (size_t i = mica_list_count(casts->links); i-- > 0;) {
    chain_link *child = mica_list_at(casts->links, i);
    child->parent = feeding_link(casts, child->cast);
    if (child->parent) {
      child->sibling = child->parent->first_child;
      child->parent->first_child = child;
    }
  }
}

static void enter(const forest *casts, chain_link *current) {
  if (!current->inputs || !current->outputs)
    return;
  current->shadowed = mica_map_set(casts->by_inputs, current->inputs, current);
  const chain_link *source = mica_map_get(casts->by_inputs, current->outputs);
  for (size_t i = 0; source && i < op_result_count(current->cast); i++)
    if (value_op(op_operand(source->cast, i)) != current->cast)
      mica_value_replace_uses(op_result(current->cast, i), op_operand(source->cast, i));
}

static void shorten_tree(const forest *casts, chain_link *top) {
  for (chain_link *current = top; current;) {
    enter(casts, current);
    chain_link *next = current->first_child;
    for (; !next && current; current = current->parent) {
      if (current->inputs && current->outputs)
        mica_map_set(casts->by_inputs, current->inputs, current->shadowed);
      next = current->sibling;
    }
    current = next;
  }
}

static bool has_other_user(const forest *casts, const mica_op *cast) {
  for (size_t i = 0; i < op_result_count(cast); i++)
    for (const mica_use *use = op_result(cast, i)->first_use; use; use = use->next)
      if (!mica_map_get(casts->by_op, use_op(use)))
        return true;
  return false;
}

static void mark_live(const forest *casts) {
  mica_list *pending = mica_list_create(casts->arena);
  for (size_t i = 0; i < mica_list_count(casts->links); i++)
    if (has_other_user(casts, ((const chain_link *)mica_list_at(casts->links, i))->cast))
      mica_list_push(pending, mica_list_at(casts->links, i));
  for (chain_link *live; (live = mica_list_pop(pending)); live->is_live = true)
    for (size_t i = 0; !live->is_live && i < op_operand_count(live->cast); i++)
      if (link_of_maker(casts, op_operand(live->cast, i)))
        mica_list_push(pending, link_of_maker(casts, op_operand(live->cast, i)));
}

// In a graph region dead casts may use each other, so all let go before any is erased.
static mica_list *erase_dead(const forest *casts) {
  mica_list *live = mica_list_create(casts->arena), *dead = mica_list_create(casts->arena);
  for (size_t i = 0; i < mica_list_count(casts->links); i++) {
    const chain_link *current = mica_list_at(casts->links, i);
    mica_list_push(current->is_live ? live : dead, current->cast);
    for (size_t j = 0; !current->is_live && j < op_operand_count(current->cast); j++)
      mica_op_set_operand(current->cast, j, NULL);
  }
  for (mica_op *cast; (cast = mica_list_pop(dead));)
    mica_op_erase(cast);
  return live;
}

mica_list *casts_reconcile(mica_context *context, const mica_list *ops) {
  mica_arena *arena = mica_context_scratch(context);
  const forest casts = {arena, mica_list_create(arena), mica_map_create(arena), mica_map_create(arena)};
  grow_forest(&casts, ops);
  for (size_t i = 0; i < mica_list_count(casts.links); i++)
    if (!((const chain_link *)mica_list_at(casts.links, i))->parent)
      shorten_tree(&casts, mica_list_at(casts.links, i));
  mark_live(&casts);
  return erase_dead(&casts);
}

// Sharing

static void move_after_operand(mica_op *cast) {
  const mica_value *value = op_operand(cast, 0);
  mica_op *before = value_op(value) ? value_op(value)->next : value_block(value)->first;
  if (before != cast)
    mica_op_move(cast, value_block(value), before);
}

static bool can_be_shared(const mica_op *cast) {
  if (op_operand_count(cast) != 1 || op_result_count(cast) != 1 || op_discardable(cast))
    return false;
  const mica_op *maker = value_op(op_operand(cast, 0));
  return !maker || !op_has(maker, MICA_TRAIT_TERMINATOR);
}

void casts_share(mica_context *context, const mica_list *casts) {
  mica_string_map *first_casts = mica_string_map_create(mica_context_scratch(context));
  for (size_t i = 0; i < mica_list_count(casts); i++) {
    mica_op *cast = mica_list_at(casts, i);
    if (!can_be_shared(cast))
      continue;
    const void *key[] = {op_operand(cast, 0), op_result(cast, 0)->type};
    mica_op *first = mica_string_map_get(first_casts, MICA_BYTES(key));
    if (first) {
      move_after_operand(first);
      mica_op_replace(cast, mica_op_results(first), 1);
    } else {
      mica_string_map_set(first_casts, MICA_BYTES(key), cast);
    }
  }
}

// The pass

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_context *context = op_context(root);
  if (!mica_rewrite_begin(root, "reconcile casts"))
    return true;
  const mica_op_kind *kind = mica_op_kind_get(context, MICA_STR(CAST_NAME));
  mica_list *casts = mica_list_create(mica_context_scratch(context));
  for (const mica_op *op = root; (op = walk_next(op, root, true));)
    if (op->kind == kind)
      mica_list_push(casts, op);
  casts_reconcile(context, casts);
  mica_rewrite_end(context);
  return true;
}

const mica_pass_def reconcile_casts_pass = {
    MICA_PASS("reconcile-unrealized-casts", "Removes conversion casts that cancel out or are unused."),
    .title = "ReconcileUnrealizedCastsPass",
    .run = run,
};
