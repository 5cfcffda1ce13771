// `loop-invariant-code-motion`: moves an op out of the loops around it, if it has no effect, is safe to run when they
// would not have run it, and uses nothing that they define.
//
// One walk does it, and each op moves once, straight to its last place. A level is a region on the way down, known by
// its depth. An op must stay at the deepest level whose values it uses, or its regions do. So each level keeps a heap
// of the depths that its ops use, which is handed up with the op that holds it.
#include <mica/analysis.h>
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

// A leftist heap, with the greatest depth on top.
typedef struct depth_heap {
  size_t depth, rank;
  struct depth_heap *left, *right;
} depth_heap;

static size_t rank_of(const depth_heap *heap) {
  return heap ? heap->rank : 0;
}

static depth_heap *meld(depth_heap *a, depth_heap *b) {
  if (!a || !b)
    return a ? a : b;
  depth_heap *top = a->depth < b->depth ? b : a;
  depth_heap *merged = meld(top->right, top == a ? b : a);
  const bool goes_left = rank_of(merged) > rank_of(top->left);
  top->right = goes_left ? top->left : merged;
  top->left = goes_left ? merged : top->left;
  top->rank = rank_of(top->right) + 1;
  return top;
}

// What the ops that stay in a region ask of the op that holds it.
typedef struct demands {
  depth_heap *depths;
  bool is_pinned; // One of them may not be speculated.
} demands;

typedef struct level {
  size_t depth;
  size_t floor;     // The least depth that can be reached from here by leaving loops alone.
  mica_op *current; // The op of this region that the walk is in.
  demands contents;
} level;

typedef struct hoister {
  mica_arena *arena;
  mica_list *levels;
  mica_map *level_of; // By region.
  uint64_t hoisted;
} hoister;

// Values from outside the pass's op are at depth zero.
static size_t depth_of(const hoister *walk, const mica_value *value) {
  const level *home = mica_map_get(walk->level_of, mica_block_region(mica_value_block(value)));
  return home ? home->depth : 0;
}

// The same as asking for the op's effects and whether it is speculatable, without walking its regions again.
static bool is_pure(const mica_op *op, const demands *inside) {
  if (!mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS))
    return !mica_op_effects(op) && mica_op_is_speculatable(op);
  const mica_speculation_interface *speculation = mica_op_interface(op, MICA_INTERFACE_SPECULATION);
  return !inside->is_pinned && !mica_op_own_effects(op) && (!speculation || speculation->is_speculatable(op));
}

static size_t least_depth(const hoister *walk, const mica_op *op, const level *here, const depth_heap *used_inside) {
  size_t depth = used_inside && used_inside->depth > here->floor ? used_inside->depth : here->floor;
  for (size_t i = 0; depth < here->depth && i < mica_op_operand_count(op); i++) {
    const size_t needed = depth_of(walk, mica_op_operand(op, i));
    depth = needed > depth ? needed : depth;
  }
  return depth;
}

// Notes what an op asks of those around the level where it stays.
static void settle(hoister *walk, const mica_op *op, level *home, demands inside) {
  home->contents.is_pinned |= inside.is_pinned;
  home->contents.depths = meld(home->contents.depths, inside.depths);
  for (size_t i = 0; home->depth && i < mica_op_operand_count(op); i++) {
    const size_t depth = depth_of(walk, mica_op_operand(op, i));
    if (!depth || depth == home->depth || (home->contents.depths && home->contents.depths->depth == depth))
      continue;
    depth_heap *single = MICA_NEW(walk->arena, depth_heap, 1);
    *single = (depth_heap){.depth = depth, .rank = 1};
    home->contents.depths = meld(home->contents.depths, single);
  }
}

static void place(hoister *walk, mica_op *op, level *here, demands inside) {
  while (inside.depths && inside.depths->depth > here->depth)
    inside.depths = meld(inside.depths->left, inside.depths->right);
  inside.is_pinned = !is_pure(op, &inside);
  const bool may_move = !inside.is_pinned && !mica_op_has_trait(op, MICA_TRAIT_TERMINATOR);
  level *home = may_move ? mica_list_at(walk->levels, least_depth(walk, op, here, inside.depths)) : here;
  if (home != here && mica_rewrite_begin(op, "hoist-out-of-loop")) {
    MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is moved out of '{}'", mica_op_name(home->current));
    mica_op_move(op, mica_op_block(home->current), home->current);
    mica_rewrite_end(mica_op_context(op));
    walk->hoisted++;
    here = home;
  }
  settle(walk, op, here, inside);
}

typedef struct visit {
  hoister *walk;
  const mica_op *op;
  demands inside;
} visit;

static bool visit_regions(void *data);

static demands visit_region(hoister *walk, const mica_op *holder, const mica_region *region) {
  const size_t depth = mica_list_count(walk->levels);
  const level *outer = depth ? mica_list_at(walk->levels, depth - 1) : NULL;
  const bool is_loop =
      mica_op_interface(holder, MICA_INTERFACE_LOOP) && !mica_op_has_trait(holder, MICA_TRAIT_ISOLATED);
  level here = {.depth = depth, .floor = outer && is_loop ? outer->floor : depth};
  mica_list_push(walk->levels, &here);
  mica_map_set(walk->level_of, region, &here);
  MICA_EACH_BLOCK (block, region)
    MICA_EACH_OP (op, block) {
      visit nested = {.walk = walk, .op = op};
      here.current = op;
      if (mica_op_region_count(op))
        mica_descend(visit_regions, &nested);
      if (depth)
        place(walk, op, &here, nested.inside);
    }
  mica_map_set(walk->level_of, region, NULL);
  mica_list_pop(walk->levels);
  return here.contents;
}

static bool visit_regions(void *data) {
  visit *step = data;
  for (size_t i = 0; i < mica_op_region_count(step->op); i++) {
    const demands contents = visit_region(step->walk, step->op, mica_op_region(step->op, i));
    step->inside.depths = meld(step->inside.depths, contents.depths);
    step->inside.is_pinned |= contents.is_pinned;
  }
  return true;
}

static bool run(mica_op *op, mica_pass *pass) {
  mica_arena *arena = mica_arena_create(mica_op_context(op));
  hoister walk = {.arena = arena, .levels = mica_list_create(arena), .level_of = mica_map_create(arena)};
  visit_regions(&(visit){.walk = &walk, .op = op});
  mica_pass_count(pass, "hoisted ops", walk.hoisted);
  mica_arena_destroy(arena);
  return true;
}

const mica_pass_def licm_pass = {
    MICA_PASS("loop-invariant-code-motion", "Moves ops that give the same result on every turn out of loops."),
    .run = run,
};
