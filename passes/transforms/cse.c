// `cse`: replaces an op by an equivalent one that dominates it, and erases dead ops on the way.
//
// The ops in scope are a stack that is threaded into hash chains, so leaving a scope is popping. Effects are counted as
// they are passed: a read can be reused if the count of writes has not moved, and a region's effects are the difference
// between two counts, which saves walking it again at each level of nesting.
#include "analysis/tasks.h"
#include "ir/change.h"
#include "ir/walk.h"
#include "rewrite/monitor.h"

#include <mica/analysis.h>
#include <mica/dominance.h>
#include <mica/pass.h>

// A bound on comparisons for each op, against many whose regions differ only deep inside.
enum { COMPARISON_LIMIT = 16, FIRST_BUCKET_COUNT = 256 };

typedef struct known_op {
  mica_op *op;
  uint32_t hash;
  uint32_t older;  // The next in its chain, counting from one.
  uint64_t writes; // How many had been passed.
} known_op;

typedef struct effect_counts {
  uint64_t any, writes;
} effect_counts;

typedef struct eliminator {
  stepper steps;
  mica_dominance *dominance;
  VECTOR(known_op) known;
  uint32_t *buckets;
  size_t bucket_count;
  size_t floor; // Known ops below this are outside the nearest isolated op.
  effect_counts passed;
  const mica_op *divided; // The module whose parts have been simplified already, or NULL.
  uint64_t merged, erased;
} eliminator;

// The table

static void link_known(eliminator *state, size_t index) {
  uint32_t *bucket = &state->buckets[state->known.items[index].hash & (state->bucket_count - 1)];
  state->known.items[index].older = *bucket;
  *bucket = (uint32_t)index + 1;
}

static void resize_table(eliminator *state, size_t bucket_count) {
  mica_context *context = state->steps.thread->context;
  heap_free(context, state->buckets);
  state->buckets = heap_allocate_zeroed(context, bucket_count * sizeof *state->buckets);
  state->bucket_count = bucket_count;
  for (size_t i = 0; i < state->known.count; i++)
    link_known(state, i);
}

static void remember(eliminator *state, mica_op *op, uint32_t hash) {
  if (2 * state->known.count >= state->bucket_count)
    resize_table(state, 4 * state->bucket_count);
  VECTOR_PUSH(state->steps.thread->context, state->known, (known_op){op, hash, 0, state->passed.writes});
  link_known(state, state->known.count - 1);
}

static void forget_down_to(eliminator *state, size_t count) {
  while (state->known.count > count) {
    const known_op *entry = &VECTOR_POP(state->known);
    state->buckets[entry->hash & (state->bucket_count - 1)] = entry->older;
  }
}

// The latest equivalent op in scope, or NULL.
static const known_op *look_up(const eliminator *state, const mica_op *op, uint32_t hash) {
  size_t comparisons = 0;
  for (uint32_t place = state->buckets[hash & (state->bucket_count - 1)]; place > state->floor;) {
    const known_op *entry = &state->known.items[place - 1];
    if (entry->hash == hash && comparisons++ < COMPARISON_LIMIT && mica_op_is_equivalent(entry->op, op, NULL))
      return entry;
    place = entry->older;
  }
  return NULL;
}

// One op

// In a graph region, an op that is known already may use `op`, and must keep the operands that it was hashed with.
static void redirect_unvisited_uses(eliminator *state, mica_op *op, const mica_op *original) {
  for (size_t i = 0; i < op_result_count(op); i++)
    MICA_EACH_USE (use, op_result(op, i))
      if (use_op(use)->block != op->block || op_is_before(op, use_op(use)))
        change_set_operand(state->steps.thread, use, op_result(original, i));
}

static void merge(eliminator *state, mica_op *op, mica_op *original) {
  thread_state *thread = state->steps.thread;
  if (!step_begin(&state->steps, op, "reuse equivalent op"))
    return;
  if (original->loc == MICA_LOC_UNKNOWN)
    change_set_loc(thread, original, NULL, op->loc);
  const bool is_in_graph = op_has(op_parent(op), MICA_TRAIT_GRAPH) || op_has(op_parent(op), MICA_TRAIT_UNREGISTERED);
  if (is_in_graph)
    redirect_unvisited_uses(state, op, original);
  for (size_t i = 0; i < op_result_count(op) && !is_in_graph; i++)
    while (op_result(op, i)->first_use)
      change_set_operand(thread, op_result(op, i)->first_use, op_result(original, i));
  if (!is_in_graph || !mica_op_is_used(op))
    change_erase_op(thread, op);
  state->merged++;
  step_end(&state->steps);
}

static bool erase_if_dead(eliminator *state, mica_op *op) {
  if ((op_result_count(op) && op_result(op, 0)->first_use) || !mica_op_is_dead(op) ||
      !step_begin(&state->steps, op, "erase dead op"))
    return false;
  change_erase_op(state->steps.thread, op);
  state->erased++;
  step_end(&state->steps);
  return true;
}

static bool is_mergeable(const mica_op *op) {
  for (size_t i = 0; i < op_region_count(op); i++)
    if (op_regions(op)[i].first != op_regions(op)[i].last)
      return false;
  return !op_has(op, MICA_TRAIT_TERMINATOR) && !op_has(op, MICA_TRAIT_SYMBOL);
}

static void count_effects(eliminator *state, uint32_t effects) {
  state->passed.any += effects != 0;
  state->passed.writes += (effects & (MICA_EFFECT_WRITE | MICA_EFFECT_FREE)) != 0;
}

static bool has_only_inner_effects(const mica_op *op) {
  const uint64_t own =
      1ULL << MICA_TRAIT_READS | 1ULL << MICA_TRAIT_WRITES | 1ULL << MICA_TRAIT_FREES | 1ULL << MICA_TRAIT_ALLOCATES;
  return op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS) && !(op->kind->traits & own) &&
         !kind_interface(op->kind, MICA_INTERFACE_EFFECTS);
}

// An op without operands in the body of a structured op may tell of that op's loops, and so of no other's.
static bool is_tied_to_block(const mica_op *op) {
  return !op_operand_count(op) && !op_has(op, MICA_TRAIT_CONSTANT) &&
         kind_interface(op_parent(op)->kind, MICA_INTERFACE_STRUCTURED);
}

static bool can_stand_for(const eliminator *state, const known_op *original, const mica_op *op, bool reads) {
  if (original->op->block != op->block)
    return !reads && !is_tied_to_block(op);
  return !reads || original->writes == state->passed.writes;
}

// `before` is what had been passed before the op's regions.
static void simplify_op(eliminator *state, mica_op *op, effect_counts before) {
  const bool is_container = has_only_inner_effects(op);
  const uint32_t effects = is_container || op_has(op, MICA_TRAIT_NO_EFFECTS) ? 0 : mica_op_effects(op);
  if (!is_container)
    state->passed = before;
  if (state->passed.writes == before.writes && erase_if_dead(state, op)) {
    state->passed = before;
    return;
  }
  const bool has_inner_effects = state->passed.any != before.any;
  count_effects(state, effects);
  if (has_inner_effects || effects & ~(uint32_t)MICA_EFFECT_READ || !is_mergeable(op))
    return;
  const uint32_t hash = (uint32_t)mica_op_hash(op, NULL);
  const known_op *original = look_up(state, op, hash);
  if (original && can_stand_for(state, original, op, effects))
    merge(state, op, original->op);
  else
    remember(state, op, hash);
}

// Traversal

typedef struct descent {
  eliminator *state;
  mica_op *op;
} descent;

static bool simplify_regions(void *user_data);

// Nothing inside such an op matters outside it, or the other way round.
static bool is_part(const mica_op *op) {
  return op_has(op, MICA_TRAIT_ISOLATED) && !op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS) && op_first_block(op);
}

static void simplify_block(eliminator *state, const mica_block *block) {
  for (mica_op *op = block->first, *next; op; op = next) {
    next = op->next;
    prefetch_after(op);
    const effect_counts before = state->passed;
    if (op_region_count(op) && !(is_part(op) && op_parent(op) == state->divided))
      mica_descend(simplify_regions, &(descent){state, op});
    simplify_op(state, op, before);
  }
}

// Walks the dominator tree, and returns how many blocks are in it.
static size_t simplify_tree(eliminator *state, mica_block *block) {
  mica_context *context = block->context;
  VECTOR(size_t) scopes = {0};
  size_t count = 0;
  for (; block; count++) {
    VECTOR_PUSH(context, scopes, state->known.count);
    simplify_block(state, block);
    mica_block *next = mica_dominance_first_child(state->dominance, block);
    for (; !next && block; block = mica_dominance_parent(state->dominance, block)) {
      forget_down_to(state, VECTOR_POP(scopes));
      next = mica_dominance_next_sibling(state->dominance, block);
    }
    block = next;
  }
  VECTOR_FREE(context, scopes);
  return count;
}

static void simplify_region(eliminator *state, const mica_region *region) {
  if (region->first == region->last) {
    const size_t scope = state->known.count;
    simplify_block(state, region->first);
    forget_down_to(state, scope);
    return;
  }
  size_t reached = simplify_tree(state, region->first);
  for (const mica_block *block = region->first; block; block = block->next)
    reached--;
  // Unreachable blocks are not looked into, so they might do anything.
  count_effects(state, reached ? MICA_EFFECT_ANY : 0);
}

static bool simplify_regions(void *user_data) {
  eliminator *state = ((descent *)user_data)->state;
  const mica_op *op = ((descent *)user_data)->op;
  const size_t floor = state->floor;
  if (op_has(op, MICA_TRAIT_ISOLATED) || op_has(op, MICA_TRAIT_UNREGISTERED) || op_has(op, MICA_TRAIT_WRAPPER))
    state->floor = state->known.count;
  for (size_t i = 0; i < op_region_count(op); i++)
    if (op_regions(op)[i].first)
      simplify_region(state, &op_regions(op)[i]);
  state->floor = floor;
  return true;
}

// The pass

typedef struct job {
  mica_list *parts;
  _Atomic uint64_t merged, erased;
} job;

static void simplify(job *work, mica_op *op, bool are_parts_done) {
  mica_context *context = op_context(op);
  mica_arena *arena = mica_arena_create(context);
  eliminator state = {
      .steps = stepper_for(context), .dominance = mica_dominance_create(arena), .divided = are_parts_done ? op : NULL};
  resize_table(&state, FIRST_BUCKET_COUNT);
  simplify_regions(&(descent){&state, op});
  heap_free(context, state.buckets);
  VECTOR_FREE(context, state.known);
  mica_arena_destroy(arena);
  work->merged += state.merged;
  work->erased += state.erased;
}

static bool simplify_part(size_t index, void *work) {
  simplify(work, mica_list_at(((job *)work)->parts, index), false);
  return true;
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_context *context = op_context(root);
  job work = {.parts = mica_list_create(mica_context_scratch(context))};
  const bool divides = op_has(root, MICA_TRAIT_SYMBOL_TABLE) && dialects_rewrite_in_parallel(context);
  for (const mica_op *op = divides ? op_first_child(root) : NULL; op; op = op_following(op))
    if (is_part(op))
      mica_list_push(work.parts, op);
  tasks_run(context, mica_list_count(work.parts), simplify_part, &work);
  simplify(&work, root, divides);
  mica_pass_count(pass, "merged ops", work.merged);
  mica_pass_count(pass, "dead ops", work.erased);
  return true;
}

const mica_pass_def cse_pass = {
    MICA_PASS("cse", "Reuses the results of equivalent ops, and erases dead ones."),
    .title = "CSE",
    .run = run,
};
