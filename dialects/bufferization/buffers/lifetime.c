// Finds where a buffer has had its last use, on every path through the region that defines it.
//
// A use inside an op counts as one by that op, so what a loop uses is released after the loop. But if the last use is
// in a conditional that may hand the buffer on, each region of that adopts it, as if it had been defined there. Then
// one branch can yield the buffer and the other free it, with no flag.
//
// Among blocks, liveness is found by walking back from each use, so the cost is that of the blocks where it is live.
#include "buffers/lifetime.h"

enum { MOST_ADOPTIONS = 32 }; // One inside another. Each looks at the uses again.

typedef struct placed_use {
  buffer_use *use;
  mica_op *outer; // The op that has or holds it, in the region of the lifetime.
} placed_use;

typedef MICA_VECTOR(placed_use) use_vector;

// What a lifetime has in one block.
typedef struct stretch {
  mica_block *block;
  mica_op *last; // The last op that uses or defines the buffer, or NULL.
  bool is_live_in, is_live_out;
  size_t direct_uses, nested_uses; // By `last`, and inside it.
  bool is_handed_on_inside, is_moved;
  bool *is_moved_to; // By successor. NULL if to none.
} stretch;

typedef struct lifetime {
  const mica_list *buffers;
  release_vector *releases;
  bool may_move;
  size_t adoptions;
  mica_block *home;
  const use_vector *uses;
  mica_arena *arena;
  mica_list *stretches;
  mica_map *by_block;
} lifetime;

static stretch *stretch_of(const lifetime *life, mica_block *block) {
  stretch *found = mica_map_get(life->by_block, block);
  if (!found) {
    mica_map_set(life->by_block, block, found = MICA_NEW(life->arena, stretch, 1));
    *found = (stretch){block, .is_live_in = block != life->home};
    mica_list_push(life->stretches, found);
  }
  return found;
}

static bool is_live_in(const lifetime *life, const mica_block *block) {
  const stretch *found = mica_map_get(life->by_block, block);
  return found && found->is_live_in;
}

static void explore(const lifetime *life) {
  for (const placed_use *at = life->uses->items; at < life->uses->items + life->uses->count; at++) {
    stretch *here = stretch_of(life, mica_op_block(at->outer));
    if (!here->last || (here->last != at->outer && mica_op_is_before(here->last, at->outer)))
      *here = (stretch){here->block, at->outer, .is_live_in = here->is_live_in};
    if (here->last != at->outer)
      continue;
    const bool is_nested = at->use->op != at->outer;
    here->nested_uses += is_nested;
    here->direct_uses += !is_nested;
    here->is_handed_on_inside |= is_nested && mica_list_count(at->use->targets);
  }
  EACH_IN (const stretch, here, life->stretches)
    for (const mica_edge *edge = here->is_live_in ? mica_block_first_edge(here->block) : NULL; edge;
         edge = mica_edge_next(edge))
      stretch_of(life, mica_op_block(mica_edge_op(edge)))->is_live_out = true;
}

// Moves

// Of the uses that could take a buffer along one way, the first does.
static bool try_move(const lifetime *life, const buffer_use *use) {
  stretch *here = stretch_of(life, mica_op_block(use->op));
  const size_t successors = mica_op_successor_count(use->op);
  if (successors && !here->is_moved_to)
    here->is_moved_to = MICA_NEW(life->arena, bool, successors);
  bool *is_moved = successors ? &here->is_moved_to[use->successor] : &here->is_moved;
  const bool is_sole_use = mica_op_region_count(use->op) && here->direct_uses + here->nested_uses == 1;
  const bool is_last = successors
                           ? !is_live_in(life, mica_op_successor(use->op, use->successor))
                           : use->op == here->last && !here->is_live_out && (op_leaves_region(use->op) || is_sole_use);
  return is_last && !*is_moved && (*is_moved = true);
}

// Adoption

static void settle(lifetime *life, mica_op *definer);

static bool always_enters_a_region(const mica_op *op) {
  size_t count;
  const mica_flow *flows = op_region_flows(op, op, &count);
  while (count && flows[count - 1].target && mica_region_first_block(flows[count - 1].target))
    count--;
  return !count;
}

static void adopt(const lifetime *life, const mica_op *conditional, const mica_map *by_region) {
  for (size_t i = 0; i < mica_op_region_count(conditional); i++) {
    const use_vector *uses = mica_map_get(by_region, mica_op_region(conditional, i));
    lifetime inner = *life;
    inner.adoptions++;
    inner.home = mica_op_entry(conditional, i);
    inner.uses = uses ? uses : mica_vector_create(life->arena);
    if (inner.home)
      settle(&inner, NULL);
  }
}

// The uses inside the last op of each stretch, by the region of that op that has them.
static const mica_map *split_uses(const lifetime *life) {
  mica_map *by_region = mica_map_create(life->arena);
  for (const placed_use *at = life->uses->items; at < life->uses->items + life->uses->count; at++) {
    if (at->use->op == at->outer || at->outer != stretch_of(life, mica_op_block(at->outer))->last)
      continue;
    mica_op *inner = at->use->op;
    while (mica_op_parent(inner) != at->outer)
      inner = mica_op_parent(inner);
    use_vector *uses = mica_map_get(by_region, mica_op_parent_region(inner));
    if (!uses)
      mica_map_set(by_region, mica_op_parent_region(inner), uses = mica_vector_create(life->arena));
    MICA_VECTOR_PUSH(uses, {at->use, inner});
  }
  return by_region;
}

static bool is_adopted(const lifetime *life, const stretch *here) {
  return life->may_move && life->adoptions < MOST_ADOPTIONS && here->is_handed_on_inside && !here->direct_uses &&
         op_is_conditional(here->last) && always_enters_a_region(here->last);
}

// Releases

static void release_before(const lifetime *life, mica_block *block, mica_op *op) {
  MICA_VECTOR_PUSH(life->releases, {life->buffers, block, op, 0});
}

static void release_on_edges(const lifetime *life, const stretch *here) {
  mica_op *branch = mica_block_last_op(here->block);
  for (size_t i = 0; i < mica_op_successor_count(branch); i++) {
    mica_block *next = mica_op_successor(branch, i);
    if (is_live_in(life, next) || (here->is_moved_to && here->is_moved_to[i]))
      continue;
    if (mica_edge_next(mica_block_first_edge(next)) || next == life->home)
      MICA_VECTOR_PUSH(life->releases, {life->buffers, NULL, branch, i});
    else
      release_before(life, next, mica_block_first_op(next));
  }
}

// `definer` is NULL if the lifetime starts with its block.
static void settle(lifetime *life, mica_op *definer) {
  life->stretches = mica_list_create(life->arena);
  life->by_block = mica_map_create(life->arena);
  stretch_of(life, life->home)->last = definer;
  explore(life);
  for (const placed_use *at = life->uses->items; life->may_move && at < life->uses->items + life->uses->count; at++)
    at->use->is_move = at->use->op == at->outer && mica_list_count(at->use->targets) && try_move(life, at->use);
  const mica_map *by_region = NULL;
  EACH_IN (const stretch, here, life->stretches)
    if (here->is_live_out || (here->last && mica_op_successor_count(here->last)))
      release_on_edges(life, here);
    else if (is_adopted(life, here))
      adopt(life, here->last, by_region ? by_region : (by_region = split_uses(life)));
    else if (!here->last)
      release_before(life, here->block, mica_block_first_op(here->block));
    else if (!here->is_moved)
      release_before(life, here->block, op_leaves_region(here->last) ? here->last : mica_op_next(here->last));
}

void find_releases(const mica_list *buffers, const mica_list *uses, bool may_move, release_vector *releases) {
  const mica_value *value = ((const buffer *)mica_list_at(buffers, mica_list_count(buffers) - 1))->value;
  mica_arena *scratch = mica_context_scratch(mica_type_context(mica_value_type(value)));
  const mica_mark mark = mica_arena_mark(scratch);
  use_vector *placed = mica_vector_create(scratch);
  EACH_IN (buffer_use, use, uses)
    MICA_VECTOR_PUSH(placed, {use, use->outer});
  settle(&(lifetime){buffers, releases, may_move, .home = mica_value_block(value), .uses = placed, .arena = scratch},
         mica_value_op(value));
  mica_arena_rewind(scratch, mark);
}
