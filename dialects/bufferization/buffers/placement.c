// The passes that change where a buffer is allocated: `buffer-hoisting`, `buffer-loop-hoisting` and
// `promote-buffers-to-stack`. They run before deallocation, and leave alone whatever that would.
#include "buffers/graph.h"

#include <mica/rewrite.h>

// No more aliases are followed, and no more loops or branches passed, which keeps the work for each allocation
// constant.
enum { MOST_ALIASES = 64, MOST_LEVELS = 64 };

typedef struct placer {
  mica_pass *pass;
  const buffer_graph *graph;
  mica_dominance *dominance;
  mica_loops *loops;
  buffer *allocation;
  mica_op *op;
  mica_list *aliases; // The allocation, and then the joins and the results of calls and functions that it may become.
  bool has_more;
} placer;

static void add_alias(const placer *p, mica_map *seen, const buffer *alias) {
  if (!mica_map_set(seen, alias, alias))
    mica_list_push(p->aliases, alias);
}

// Until buffers are freed, any function may return what it was given.
static void add_aliases_by(const placer *p, mica_map *seen, const buffer_use *use) {
  EACH_IN (const buffer, target, use->targets)
    add_alias(p, seen, target);
  for (size_t i = 0; mica_op_has_trait(use->op, MICA_TRAIT_CALL) && i < mica_op_result_count(use->op); i++)
    if (value_is_memref(mica_op_result(use->op, i)))
      add_alias(p, seen, buffer_of(p->graph, mica_op_result(use->op, i)));
}

static void list_aliases(placer *p) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(p->op));
  mica_map *seen = mica_map_create(scratch);
  mica_list_push(p->aliases = mica_list_create(scratch), p->allocation);
  for (size_t i = 0; i < mica_list_count(p->aliases) && !(p->has_more = i == MOST_ALIASES); i++)
    EACH_IN (const buffer_use, use, ((const buffer *)mica_list_at(p->aliases, i))->uses)
      add_aliases_by(p, seen, use);
}

// Whether no join has the buffer outside the blocks that `block` dominates, or keeps it until `block` starts again.
static bool joins_stay_within(const placer *p, const mica_block *block) {
  EACH_IN (const buffer, alias, p->aliases) {
    const mica_block *home = alias->kind == BUFFER_JOIN ? mica_value_block(alias->value) : NULL;
    if (home && ((home == block && !mica_value_op(alias->value)) || !mica_dominance_blocks(p->dominance, block, home)))
      return false;
  }
  return !p->has_more;
}

static bool stays_within(const placer *p, const mica_block *block) {
  EACH_IN (const buffer, alias, p->aliases)
    if (alias->kind == BUFFER_RESULT)
      return false;
  return joins_stay_within(p, block);
}

// Hoisting

// Any other size may be negative or vast where the allocation would not have run.
static bool is_size_of_memory(const mica_value *size) {
  const mica_op *op = mica_value_op(size);
  return mica_op_is(op, "memref.dim") || mica_op_is(op, "tensor.dim") ||
         (mica_value_constant(size) && mica_attr_int_value(mica_value_constant(size)) >= 0);
}

// Why the allocation cannot go before `op`, or NULL.
static const char *find_size_obstacle(const placer *p, const mica_op *op, bool surely_runs) {
  for (size_t i = 0; i < mica_op_operand_count(p->op); i++) {
    if (!mica_dominance_reaches(p->dominance, mica_op_operand(p->op, i), op))
      return "its size is computed there";
    if (!surely_runs && !is_size_of_memory(mica_op_operand(p->op, i)))
      return "its size may be wrong if it would not have run";
  }
  return NULL;
}

static void remark_blocked(const placer *p, const mica_op *op, const char *reason) {
  MICA_REMARK_AT(p->op, MICA_REMARK_MISSED, "is not moved before '{}', since {}", mica_op_name(op), reason);
}

// Each finds the next op that the allocation might pass, once it is at `at`. NULL if there is none, or no need.
typedef mica_op *(*next_fn)(const placer *p, const mica_op *at);

static mica_op *next_choice(const placer *p, const mica_op *at) {
  const mica_block *block = mica_op_block(at);
  const mica_edge *edge = mica_block_first_edge(block);
  if (p->has_more || joins_stay_within(p, block) || !mica_dominance_is_reachable(p->dominance, block))
    return NULL;
  if (edge) // With one way in, the branch runs anew each time that the block does.
    return mica_edge_next(edge) ? NULL : mica_edge_op(edge);
  mica_op *parent = mica_block_parent(block);
  return op_is_conditional(parent) && !mica_op_has_trait(parent, MICA_TRAIT_ISOLATED) ? parent : NULL;
}

// A loop that can carry a value from turn to turn runs them in order.
static mica_op *next_loop(const placer *p, const mica_op *at) {
  mica_op *loop = mica_op_parent(at);
  if (!mica_op_interface(loop, MICA_INTERFACE_LOOP) || !mica_op_interface(loop, MICA_INTERFACE_CARRY) ||
      mica_op_has_trait(loop, MICA_TRAIT_ISOLATED) || mica_block_previous(mica_op_block(at)))
    return NULL;
  if (at != p->op || stays_within(p, mica_op_block(at)))
    return loop;
  remark_blocked(p, loop, "it may outlive its turn");
  return NULL;
}

static void hoist(const placer *p, next_fn find_next) {
  mica_op *at = p->op;
  bool surely_runs = true;
  size_t levels = 0;
  for (mica_op *next; (next = find_next(p, at)); at = next) {
    uint64_t trips;
    surely_runs = surely_runs && mica_op_trip_count(next, &trips) && trips;
    const char *reason = ++levels > MOST_LEVELS ? "that is too far" : find_size_obstacle(p, next, surely_runs);
    if (reason) {
      remark_blocked(p, next, reason);
      break;
    }
  }
  if (at == p->op || !mica_rewrite_begin(p->op, "hoist-allocation"))
    return;
  MICA_REMARK_AT(p->op, MICA_REMARK_PASSED, "is moved before '{}'", mica_op_name(at));
  mica_op_move(p->op, mica_op_block(at), at);
  mica_rewrite_end(mica_op_context(at));
}

static void hoist_above_joins(const placer *p) {
  hoist(p, next_choice);
}

static void hoist_out_of_loops(const placer *p) {
  hoist(p, next_loop);
}

// The stack

// In bytes, or a negative number if it is not known.
static double size_of(const mica_type *type) {
  if (mica_type_kind_of(type) == MICA_TYPE_COMPLEX)
    return 2 * size_of(mica_type_element(type));
  if (!mica_type_is_shaped(type))
    return mica_type_width(type) ? (int32_t)((mica_type_width(type) + 7) / 8) : -1;
  const bool is_nested = mica_type_kind_of(mica_type_element(type)) == MICA_TYPE_MEMREF;
  if (is_nested || mica_type_element_count(type) == MICA_DYNAMIC || mica_type_layout(type))
    return -1;
  return (double)mica_type_element_count(type) * size_of(mica_type_element(type));
}

// A rank is a small number, so a few of them make a small buffer.
static bool is_small(const placer *p) {
  const mica_type *type = mica_value_type(p->allocation->value);
  for (size_t i = 0; i < mica_op_operand_count(p->op); i++)
    if (!mica_op_is(mica_value_op(mica_op_operand(p->op, i)), "memref.rank"))
      return false;
  if (mica_op_operand_count(p->op))
    return (int64_t)mica_type_rank(type) <= mica_pass_option_int(p->pass, "max-rank-of-allocated-memref");
  return size_of(type) >= 0 && size_of(type) <= (double)mica_pass_option_int(p->pass, "max-alloc-size-in-bytes");
}

static const char *find_stack_obstacle(const placer *p) {
  if (!is_small(p))
    return "it may be too large";
  const mica_op *op = p->op;
  for (size_t levels = 0; levels <= MOST_LEVELS; levels++, op = mica_op_parent(op)) {
    const mica_op *parent = mica_op_parent(op);
    const bool is_scope = mica_op_has_trait(parent, MICA_TRAIT_ALLOCATION_SCOPE);
    if (mica_loops_find(p->loops, mica_op_block(op)) || (!is_scope && !op_is_conditional(parent)))
      return "it would pile up there";
    if (is_scope)
      return stays_within(p, mica_region_first_block(mica_op_parent_region(op))) ? NULL : "it may outlive its scope";
  }
  return "its scope is too far";
}

static void promote(const placer *p) {
  const char *reason = find_stack_obstacle(p);
  if (reason) {
    MICA_REMARK_AT(p->op, MICA_REMARK_MISSED, "is not put on the stack, since {}", reason);
  } else if (mica_rewrite_begin(p->op, "promote-to-stack")) {
    MICA_REMARK_AT(p->op, MICA_REMARK_PASSED, "is put on the stack");
    mica_context *context = mica_op_context(p->op);
    mica_value *memory =
        MICA_BUILD_VALUE(mica_builder_before(p->op), "memref.alloca", .like = p->op,
                         MICA_FIELDS({"sizes", mica_op_operands(p->op), mica_op_field_count(p->op, "sizes")}),
                         MICA_RESULTS(mica_value_type(p->allocation->value)));
    mica_op_replace(p->op, &memory, 1);
    mica_rewrite_end(context);
  }
}

// The passes

static void place_each(mica_op *root, mica_pass *pass, void (*place)(const placer *p)) {
  mica_arena *arena = mica_arena_create(mica_op_context(root)), *scratch = mica_context_scratch(mica_op_context(root));
  const buffer_graph graph = buffer_graph_create(root, arena, false);
  placer p = {pass, &graph, .dominance = mica_dominance_create(arena), .loops = mica_loops_create(arena)};
  EACH_IN (buffer, allocation, graph.roots) {
    if (allocation->kind != BUFFER_HEAP || !mica_op_is(p.op = mica_value_op(allocation->value), "memref.alloc"))
      continue;
    if (allocation->obstacle.culprit) {
      buffer_remark_obstacle(allocation, "stays as it is");
      continue;
    }
    const mica_mark mark = mica_arena_mark(scratch);
    p.allocation = allocation;
    list_aliases(&p);
    place(&p);
    mica_arena_rewind(scratch, mark);
  }
  mica_arena_destroy(arena);
}

static bool run_hoisting(mica_op *root, mica_pass *pass) {
  place_each(root, pass, hoist_above_joins);
  return true;
}

static bool run_loop_hoisting(mica_op *root, mica_pass *pass) {
  place_each(root, pass, hoist_out_of_loops);
  return true;
}

static bool run_promotion(mica_op *root, mica_pass *pass) {
  place_each(root, pass, promote);
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("buffer-hoisting", "Moves allocations out of the branches that hand them on."), .run = run_hoisting,
     .gives_way = true},
    {MICA_PASS("buffer-loop-hoisting", "Moves allocations that last for one turn out of sequential loops."),
     .run = run_loop_hoisting, .gives_way = true},
    {MICA_PASS("promote-buffers-to-stack", "Puts small buffers on the stack."),
     .options = "max-alloc-size-in-bytes: int = 1024, max-rank-of-allocated-memref: int = 1", .run = run_promotion,
     .gives_way = true},
    {0},
};

const mica_dialect_def buffer_placement_part = {MICA_DIALECT_PART, .passes = passes, .gives_way = true};
