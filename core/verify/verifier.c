// The verifier: one walk for each isolated op, and those of siblings at the same time.
//
// An op is checked in three stages, so that each hook can rely on the ones before: the op alone, then the op with what
// it holds, and last, when its symbol table is done, the symbols that it refers to.
#include "verify/verifier.h"

#include "ir/misuse.h"
#include "verify/dialect_attrs.h"
#include "verify/flow.h"
#include "verify/late.h"
#include "verify/scope.h"
#include "verify/symbol.h"

typedef struct verifier {
  mica_context *context;
  mica_arena *scratch;
  const mica_op *root;
  const mica_map *listed; // NULL unless it is shallow: see `op_verify_shallow`.
  scope open;
  late_memory late;
  op_vector isolated;     // Put off until the op around them is done.
  op_vector symbol_users; // Put off until their symbol table is done.
  // The first use of a value that is out of reach. Other faults tend to be its cause, so it is reported last.
  const mica_op *stray_user;
  size_t stray_operand;
  uint64_t errors_before;
} verifier;

static bool verify_isolated(const mica_op *root, const tagger *tags, const mica_map *listed, op_vector *symbol_users);

static COLD bool refuse(const verifier *walk, const mica_op *op) {
  return misuse_if_silent(walk->context, walk->errors_before, op->loc, "a verifier of", op->kind->name.data);
}

static bool run_hook(const verifier *walk, bool (*hook)(const mica_op *op), const mica_op *op) {
  const mica_mark mark = arena_mark(walk->scratch);
  const bool holds = hook(op);
  arena_rewind(walk->scratch, mark);
  return holds;
}

static bool check_operands(verifier *walk, const mica_op *op) {
  const mica_use *uses = op_uses(op);
  for (size_t i = 0, count = op_operand_count(op); i < count; i++) {
    if (UNLIKELY(!uses[i].value))
      return MICA_OP_ERROR(op, "has no value for operand {}", i);
    if (op != walk->root && UNLIKELY(!scope_reaches(&walk->open, uses[i].value, op)) && !walk->stray_user) {
      walk->stray_user = op;
      walk->stray_operand = i;
    }
  }
  return true;
}

static inline bool check_alone(verifier *walk, const mica_op *op) {
  const mica_op_def *def = &op->kind->def;
  if ((op_has(op, MICA_TRAIT_TERMINATOR) || op_successor_count(op)) && !flow_check_placement(op))
    return false;
  if (!op_verify_table(op) || (def->verify && !run_hook(walk, def->verify, op)))
    return false;
  if (UNLIKELY(op_may_have_dialect_attrs(op)) && !run_hook(walk, verify_dialect_attrs, op))
    return false;
  if (UNLIKELY(late_may_apply(op)) && !late_check(&walk->late, op))
    return false;
  if (UNLIKELY(def->verify_symbols))
    VECTOR_PUSH(walk->context, walk->symbol_users, op);
  return !op_has(op, MICA_TRAIT_BRANCH) || flow_check_branch(op);
}

// Isolated ops

typedef struct batch {
  const mica_op *const *ops;
  const tagger *tags;
  op_vector *symbol_users; // For each op.
} batch;

static bool verify_in_batch(size_t index, void *user_data) {
  const batch *work = user_data;
  return verify_isolated(work->ops[index], work->tags, NULL, &work->symbol_users[index]);
}

static void add_symbol_users(verifier *walk, const op_vector *users) {
  for (size_t i = 0; i < users->count; i++)
    VECTOR_PUSH(walk->context, walk->symbol_users, users->items[i]);
}

static bool verify_together(verifier *walk, const mica_op *const *ops, size_t count) {
  batch work = {ops, &walk->open.tags, MICA_NEW(walk->scratch, op_vector, count)};
  const bool holds = mica_context_run_parallel(walk->context, count, verify_in_batch, &work);
  for (size_t i = 0; i < count; i++) {
    add_symbol_users(walk, &work.symbol_users[i]);
    VECTOR_FREE(walk->context, work.symbol_users[i]);
  }
  return holds;
}

void op_list_symbol_users(const mica_op *root, op_vector *users) {
  for (const mica_op *op = root; op; op = walk_next(op, root, !op_may_be_symbol_table(op)))
    if (op->kind->def.verify_symbols)
      VECTOR_PUSH(op_context(op), *users, op);
}

static bool gather_symbol_users(verifier *walk, const mica_op *root) {
  const op_vector *users = mica_map_get(walk->listed, root);
  if (users)
    add_symbol_users(walk, users);
  else
    op_list_symbol_users(root, &walk->symbol_users);
  return true;
}

// Reports on every one of them, so that the diagnostics do not depend on the number of threads.
static bool verify_put_off(verifier *walk, size_t first) {
  const size_t count = walk->isolated.count - first;
  walk->isolated.count = first;
  if (count > 1 && !walk->listed && context_is_worth_threads(walk->context))
    return verify_together(walk, walk->isolated.items + first, count);
  bool holds = true;
  for (size_t i = first; i < first + count; i++)
    holds &= walk->listed ? gather_symbol_users(walk, walk->isolated.items[i])
                          : verify_isolated(walk->isolated.items[i], &walk->open.tags, NULL, &walk->symbol_users);
  return holds;
}

// Symbols

static bool check_symbol_table(const verifier *walk, const mica_op *table, size_t first_user) {
  mica_symbols *symbols = mica_symbols_create(walk->scratch);
  bool holds = symbols_check_names(symbols, table);
  const mica_mark mark = arena_mark(walk->scratch);
  for (size_t i = first_user; holds && i < walk->symbol_users.count; i++) {
    const mica_op *user = walk->symbol_users.items[i];
    holds = user->kind->def.verify_symbols(user, symbols) || refuse(walk, user);
    arena_rewind(walk->scratch, mark);
  }
  return holds;
}

// Nothing is known of the names in an unregistered op that might be a table, so their uses pass.
static bool settle_symbol_users(verifier *walk, const mica_op *op, size_t first_user) {
  const bool holds = !op_has(op, MICA_TRAIT_SYMBOL_TABLE) || check_symbol_table(walk, op, first_user);
  if (op_may_be_symbol_table(op))
    walk->symbol_users.count = first_user;
  return holds;
}

// The walk

static bool verify_op(verifier *walk, const mica_op *op);

static bool verify_block(verifier *walk, const mica_block *block) {
  for (const mica_op *op = block->first; op; op = op->next) {
    prefetch_after(op);
    if (!check_operands(walk, op))
      return false;
    if (UNLIKELY(op_has(op, MICA_TRAIT_ISOLATED)) && op_region_count(op))
      VECTOR_PUSH(walk->context, walk->isolated, op);
    else if (!verify_op(walk, op))
      return false;
  }
  return flow_check_block_end(block);
}

static bool verify_region(verifier *walk, const mica_region *region) {
  if (!flow_check_region(region))
    return false;
  scope_enter(&walk->open, region);
  for (const mica_block *block = region->first; block; block = block->next)
    if (!verify_block(walk, block))
      return false;
  scope_leave(&walk->open);
  return true;
}

typedef struct visit {
  verifier *walk;
  const mica_op *op;
} visit;

static bool check_with_regions(const mica_op *op) {
  const mica_region_flow_interface *flow = kind_interface(op->kind, MICA_INTERFACE_REGION_FLOW);
  const mica_op_def *def = &op->kind->def;
  return (!def->verify_regions || def->verify_regions(op)) && (!flow || flow_check_region_flows(op, flow));
}

static bool verify_contents(void *data) {
  verifier *walk = ((const visit *)data)->walk;
  const mica_op *op = ((const visit *)data)->op;
  const size_t first_isolated = walk->isolated.count, first_user = walk->symbol_users.count;
  for (size_t i = 0; i < op_region_count(op); i++)
    if (op_regions(op)[i].first && !verify_region(walk, &op_regions(op)[i]))
      return false;
  const mica_mark mark = arena_mark(walk->scratch);
  const bool holds =
      verify_put_off(walk, first_isolated) && check_with_regions(op) && settle_symbol_users(walk, op, first_user);
  arena_rewind(walk->scratch, mark);
  return holds || refuse(walk, op);
}

static bool verify_op(verifier *walk, const mica_op *op) {
  if (!check_alone(walk, op))
    return refuse(walk, op);
  return (!op_region_count(op) && !op->kind->def.verify_regions) || mica_descend(verify_contents, &(visit){walk, op});
}

// Adds to `symbol_users` the ops whose symbol table is further out.
static bool verify_isolated(const mica_op *root, const tagger *tags, const mica_map *listed, op_vector *symbol_users) {
  mica_context *context = op_context(root);
  thread_state *thread = context_thread(context);
  verifier walk = {.context = context,
                   .scratch = mica_context_scratch(context),
                   .root = root,
                   .listed = listed,
                   .open = {.context = context, .tags = tagger_open_part(thread, tags)},
                   .symbol_users = *symbol_users,
                   .errors_before = thread->error_count};
  const bool holds = check_operands(&walk, root) && verify_op(&walk, root) &&
                     (!walk.stray_user || scope_report(walk.stray_user, walk.stray_operand));
  *symbol_users = walk.symbol_users;
  VECTOR_FREE(context, walk.isolated);
  scope_free(&walk.open);
  late_forget(&walk.late);
  return holds;
}

static bool verify_root(const mica_op *root, const mica_map *listed, op_vector *symbol_users) {
  op_vector unwanted = {0};
  tagger tags = tagger_open(context_thread(op_context(root)));
  const bool holds = verify_isolated(root, &tags, listed, symbol_users ? symbol_users : &unwanted);
  tagger_close(&tags);
  VECTOR_FREE(op_context(root), unwanted);
  return holds;
}

bool mica_op_verify(const mica_op *op) {
  return USABLE(op) && verify_root(op, NULL, NULL);
}

bool op_verify_and_list(const mica_op *root, op_vector *users) {
  return verify_root(root, NULL, users);
}

bool op_verify_shallow(const mica_op *op, const mica_map *listed) {
  return verify_root(op, listed, NULL);
}

// One op

static verifier verifier_of(const mica_op *op) {
  mica_context *context = op_context(op);
  return (verifier){.context = context,
                    .scratch = mica_context_scratch(context),
                    .root = op,
                    .errors_before = context_thread(context)->error_count};
}

bool op_verify_alone(const mica_op *op) {
  verifier walk = verifier_of(op);
  bool holds = check_operands(&walk, op) && check_alone(&walk, op);
  for (size_t i = 0; holds && i < op_region_count(op); i++)
    holds = !op_regions(op)[i].first || flow_check_region(&op_regions(op)[i]);
  VECTOR_FREE(walk.context, walk.symbol_users);
  late_forget(&walk.late);
  return holds || refuse(&walk, op);
}

bool op_verify_around(const mica_op *op) {
  const verifier walk = verifier_of(op);
  for (size_t i = 0; i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
      if (!flow_check_block_end(block))
        return false;
  return run_hook(&walk, check_with_regions, op) || refuse(&walk, op);
}
