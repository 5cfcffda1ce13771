// `ownership-based-buffer-deallocation`: frees each buffer on the heap once, soon after its last use.
//
// A family is the allocations and joins that may stand for each other. Each gets the first of these that serves:
//
// 1. Moving. Wherever a member is handed on, it has had its last use, so the join takes it over. If a join may instead
//    be memory that is not to be freed, such as an argument, a flag goes along with it.
// 2. Lending. The outermost allocations outlive the joins that may refer to them, and are freed after the last use of
//    any. The other members are moved.
// 3. Counting. A count of references goes along with each member. This always works, and needs neither addresses to be
//    compared nor anything to be known of aliases, so the code that it makes is linear in the IR.
#include "buffers/lifetime.h"

typedef struct planner {
  mica_arena *arena;
  mica_dominance *dominance;
  release_vector *releases;
} planner;

static void add_member(mica_list *family, buffer *node) {
  if ((node->marks & (MAY_BE_HEAP | IS_PLANNED)) != MAY_BE_HEAP)
    return;
  node->marks |= IS_PLANNED;
  mica_list_push(family, node);
}

static mica_list *gather_family(const planner *plan, buffer *first) {
  mica_list *family = mica_list_create(plan->arena);
  add_member(family, first);
  EACH_IN (const buffer, member, family) {
    EACH_IN (const buffer_use, source, member->sources)
      add_member(family, source->root);
    EACH_IN (const buffer_use, use, member->uses)
      EACH_IN (buffer, target, use->targets)
        add_member(family, target);
  }
  return family;
}

static void start_over(const planner *plan, const mica_list *family, size_t release_count) {
  plan->releases->count = release_count;
  EACH_IN (buffer, member, family) {
    member->marks &= MAY_BE_HEAP | IS_PLANNED;
    EACH_IN (buffer_use, use, member->uses)
      use->is_move = false;
  }
}

// Moving

// Makes owners of the allocations that are not lent, and of their joins. Returns whether each is only ever moved.
static bool plan_owners(const planner *plan, const mica_list *family) {
  mica_list *owners = mica_list_create(plan->arena);
  EACH_IN (buffer, member, family)
    if (member->kind == BUFFER_HEAP && !(member->marks & MAY_BE_LENT))
      mica_list_push(owners, member);
  buffers_mark_onward(owners, OWNS);
  bool is_only_moved = true;
  EACH_IN (const buffer, owner, owners) {
    mica_list *alone = mica_list_create(plan->arena);
    mica_list_push(alone, owner);
    find_releases(alone, owner->uses, true, plan->releases);
    EACH_IN (const buffer_use, use, owner->uses)
      is_only_moved &= use->is_move || !mica_list_count(use->targets) || buffer_use_returns(use);
  }
  return is_only_moved;
}

static void plan_flags(const planner *plan, const mica_list *family) {
  mica_list *doubtful = mica_list_create(plan->arena);
  EACH_IN (buffer, member, family) {
    bool may_not_own = false;
    EACH_IN (const buffer_use, source, member->sources)
      may_not_own |= !(source->root->marks & OWNS);
    if (may_not_own && member->marks & OWNS)
      mica_list_push(doubtful, member);
  }
  buffers_mark_onward(doubtful, HAS_FLAG);
}

// Lending

// The allocations in a block that no other's dominates, with the latest one last.
static mica_list *choose_lenders(const planner *plan, const mica_list *family) {
  const mica_block *home = NULL;
  EACH_IN (const buffer, member, family)
    if (member->kind == BUFFER_HEAP &&
        (!home || mica_dominance_blocks(plan->dominance, mica_value_block(member->value), home)))
      home = mica_value_block(member->value);
  mica_list *lenders = mica_list_create(plan->arena);
  const buffer *latest = NULL;
  EACH_IN (const buffer, member, family) {
    if (member->kind != BUFFER_HEAP || mica_value_block(member->value) != home)
      continue;
    const bool is_later = !latest || mica_op_is_before(mica_value_op(latest->value), mica_value_op(member->value));
    if (latest)
      mica_list_push(lenders, is_later ? latest : member);
    latest = is_later ? member : latest;
  }
  mica_list_push(lenders, latest);
  return lenders;
}

// Whether a use hands its buffer to where the allocations of `home` may have been made anew, or are out of scope.
static bool goes_too_far(const planner *plan, const buffer_use *use, const mica_block *home) {
  if (!mica_list_count(use->targets) || mica_op_parent_region(use->op) != mica_block_region(home))
    return false;
  const mica_block *next = mica_op_successor_count(use->op) ? mica_op_successor(use->op, use->successor) : NULL;
  return next ? next == home || !mica_dominance_blocks(plan->dominance, home, next) : op_leaves_region(use->op);
}

static bool plan_lenders(const planner *plan, const mica_list *family) {
  const mica_list *lenders = choose_lenders(plan, family);
  const mica_block *home = mica_value_block(((const buffer *)mica_list_at(lenders, 0))->value);
  mica_list *lent = mica_list_create(plan->arena), *uses = mica_list_create(plan->arena);
  EACH_IN (const buffer, lender, lenders)
    mica_list_push(lent, lender);
  buffers_mark_onward(lent, MAY_BE_LENT);
  // A join further inside is within an op that has a use already.
  EACH_IN (const buffer, member, lent)
    EACH_IN (const buffer_use, use, member->uses) {
      if (goes_too_far(plan, use, home))
        return false;
      if (mica_op_parent_region(use->outer) == mica_block_region(home))
        mica_list_push(uses, use);
    }
  find_releases(lenders, uses, false, plan->releases);
  return true;
}

// The pass

static void plan_family(const planner *plan, const mica_list *family) {
  const size_t release_count = plan->releases->count;
  bool is_planned = plan_owners(plan, family);
  if (!is_planned) {
    start_over(plan, family, release_count);
    is_planned = plan_lenders(plan, family) && plan_owners(plan, family);
  }
  if (is_planned) {
    plan_flags(plan, family);
    return;
  }
  start_over(plan, family, release_count);
  plan_owners(plan, family);
  EACH_IN (buffer, member, family)
    member->marks |= HAS_COUNT;
}

static void remark_plan(const buffer *allocation) {
  const mica_op *op = mica_value_op(allocation->value);
  if (allocation->marks & HAS_COUNT)
    MICA_REMARK_AT(op, MICA_REMARK_PASSED, "has its references counted, since only a run can tell which is the last");
  else
    MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is freed after its last use, unless it is returned");
}

static void deallocate(const buffer_graph *graph) {
  mica_arena *arena = graph->arena;
  const planner plan = {arena, mica_dominance_create(arena), mica_vector_create(arena)};
  mica_list *heap = mica_list_create(arena);
  EACH_IN (buffer, root, graph->roots)
    if (root->kind == BUFFER_HEAP && root->obstacle.culprit)
      buffer_remark_obstacle(root, "is left alone");
    else if (root->kind == BUFFER_HEAP)
      mica_list_push(heap, root);
  buffers_mark_onward(heap, MAY_BE_HEAP);
  EACH_IN (buffer, root, heap) {
    if (!(root->marks & IS_PLANNED))
      plan_family(&plan, gather_family(&plan, root));
    if (root->kind == BUFFER_HEAP)
      remark_plan(root);
  }
  build_releases(graph, plan.releases);
}

// Marks. Those that the pass makes have a value, which tells them from the user's own.

static const mica_attr *own_mark(mica_context *context) {
  return mica_attr_string(context, MICA_STR("inferred"));
}

// What an op or a result that has the mark `old`, or NULL, is to have.
static const mica_attr *next_mark(mica_context *context, const mica_attr *old, bool is_marking) {
  return old && old != own_mark(context) ? old : is_marking ? own_mark(context) : NULL;
}

static bool gives_memref(const mica_op *op) {
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (value_is_memref(mica_op_result(op, i)))
      return true;
  return false;
}

static void mark_results(mica_op *function, bool is_marking) {
  mica_context *context = mica_op_context(function);
  const mica_type *type = mica_op_function_type(function);
  const mica_attr **dictionaries = function_attr_list(function, "res_attrs", mica_type_result_count(type));
  const mica_attr *name = mica_attr_string(context, MICA_STR(MANUAL_DEALLOCATION));
  bool has_memref = false;
  for (size_t i = 0; i < mica_type_result_count(type); i++)
    if (mica_type_kind_of(mica_type_results(type)[i]) == MICA_TYPE_MEMREF) {
      const mica_attr *old = mica_dictionary_find(dictionaries[i], MICA_STR(MANUAL_DEALLOCATION));
      dictionaries[i] = mica_dictionary_with(dictionaries[i], name, next_mark(context, old, is_marking));
      has_memref = true;
    }
  if (has_memref)
    function_set_attr_list(function, "res_attrs", dictionaries, mica_type_result_count(type));
}

static bool may_give_heap_memory(const mica_op *op) {
  if (mica_op_has_trait(op, MICA_TRAIT_CALL))
    return !mica_call_callee(op);
  return !mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS) && !mica_op_has_trait(op, MICA_TRAIT_ON_STACK) &&
         mica_op_effects(op) & MICA_EFFECT_ALLOCATE;
}

static void set_marks(mica_op *root, bool is_marking) {
  for (mica_op *op = root; op; op = mica_op_walk_next(op, root, true)) {
    const mica_attr *old = mica_op_attr(op, MANUAL_DEALLOCATION);
    if (mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && mica_op_function_type(op))
      mark_results(op, is_marking);
    else if (old || (is_marking && gives_memref(op) && may_give_heap_memory(op)))
      mica_op_set_attr(op, MANUAL_DEALLOCATION, next_mark(mica_op_context(op), old, is_marking));
  }
}

static bool run_marking(mica_op *root, mica_pass *pass) {
  (void)pass;
  set_marks(root, true);
  return true;
}

static bool run_deallocation(mica_op *root, mica_pass *pass) {
  mica_arena *arena = mica_arena_create(mica_op_context(root));
  const buffer_graph graph =
      buffer_graph_create(root, arena, mica_pass_option_int(pass, "private-function-dynamic-ownership"));
  deallocate(&graph);
  mica_arena_destroy(arena);
  if (mica_pass_option_int(pass, "drop-marks"))
    set_marks(root, false);
  return true;
}

#define OPTIONS "private-function-dynamic-ownership: bool, drop-marks: bool"

static const mica_pass_def passes[] = {
    {MICA_PASS("ownership-based-buffer-deallocation", "Frees each buffer on the heap once, soon after its last use."),
     .description = "With `private-function-dynamic-ownership`, a private function returns an argument without copying "
                    "it. `drop-marks` then removes the marks that `buffer-mark-manual-deallocation` has made.",
     .options = OPTIONS, .depends = "arith, cf, memref, scf", .run = run_deallocation, .gives_way = true},
    {MICA_PASS("buffer-deallocation-pipeline", "Frees each buffer on the heap once, and simplifies before and after."),
     .options = OPTIONS, .pipeline = "canonicalize,ownership-based-buffer-deallocation{$options},mem2reg,canonicalize",
     .gives_way = true},
    {MICA_PASS("buffer-mark-manual-deallocation", "Keeps deallocation away from the buffers that the program has now."),
     .run = run_marking, .gives_way = true},
    {0},
};

const mica_dialect_def buffer_deallocation_part = {MICA_DIALECT_PART, .passes = passes, .gives_way = true};
