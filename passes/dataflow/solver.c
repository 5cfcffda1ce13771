// The iteration to a fixed point. Ops are visited in the order that facts flow, so that code without loops is visited
// once, and a loop settles before the code after it is looked at.
#include "dataflow/solver.h"

#include "context/missing.h"
#include "ir/misuse.h"
#include "support/arena.h"
#include "support/table.h"

#include <string.h>

// Up to this many operands or results need no allocation.
enum { FEW = 4 };

// The worklist

// The place of a site in the order of visits, and the other way round.
static size_t mirror(const mica_dataflow *flow, size_t position) {
  return flow->def.backward ? flow->site_count - 1 - position : position;
}

static void heap_push(mica_dataflow *flow, size_t rank) {
  size_t hole = flow->heap.count;
  VECTOR_PUSH(flow->context, flow->heap, rank);
  for (; hole && flow->heap.items[(hole - 1) / 2] > rank; hole = (hole - 1) / 2)
    flow->heap.items[hole] = flow->heap.items[(hole - 1) / 2];
  flow->heap.items[hole] = rank;
}

static size_t heap_pop(mica_dataflow *flow) {
  size_t *items = flow->heap.items, hole = 0;
  const size_t least = items[0], last = VECTOR_POP(flow->heap), count = flow->heap.count;
  for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
    child += child + 1 < count && items[child + 1] < items[child];
    if (items[child] > last)
      break;
    items[hole] = items[child];
  }
  items[hole] = last;
  return least;
}

void dataflow_wake(mica_dataflow *flow, site *woken) {
  if (!woken || !woken->is_reached || woken->is_queued)
    return;
  woken->is_queued = true;
  const size_t rank = mirror(flow, (size_t)(woken - flow->sites));
  if (rank < flow->swept)
    heap_push(flow, rank);
}

static site *take_site(mica_dataflow *flow) {
  while (flow->heap.count || flow->swept < flow->site_count) {
    site *next = &flow->sites[mirror(flow, flow->heap.count ? heap_pop(flow) : flow->swept++)];
    if (next->is_queued) {
      next->is_queued = false;
      return next;
    }
  }
  return NULL;
}

void dataflow_reach(mica_dataflow *flow, const mica_block *block) {
  site *at = NULL;
  for (const mica_op *op = block->first; op; op = op->next) {
    at = at && at[1].op == op ? at + 1 : site_of(flow, op);
    if (at->is_reached)
      return;
    at->is_reached = true;
    dataflow_wake(flow, at);
  }
}

// Facts

static void tell_of_growth(mica_dataflow *flow, cell *grown) {
  if (flow->def.backward) {
    if (grown->suppliers)
      VECTOR_PUSH(flow->context, flow->grown, grown);
    if (grown->value)
      dataflow_wake(flow, site_of(flow, value_op(grown->value)));
  } else if (grown->value) {
    for (const mica_use *use = grown->value->first_use; use; use = use->next)
      dataflow_wake(flow, site_of(flow, use_op(use)));
  }
}

bool dataflow_raise(mica_dataflow *flow, cell *target, const mica_value *like, const void *fact, bool closes_loop) {
  if (!target || !fact || fact == target->fact || target->growths == MICA_DATAFLOW_GROWTH_LIMIT)
    return false;
  if (target->fact && (fact = flow->def.join(flow, target->fact, fact)) == target->fact)
    return false;
  if (++target->growths == MICA_DATAFLOW_GROWTH_LIMIT)
    fact = flow->def.unknown(flow, like);
  else if (closes_loop && target->has_looped && flow->def.widen)
    fact = flow->def.widen(flow, target->fact, fact);
  target->has_looped |= closes_loop;
  target->fact = fact;
  tell_of_growth(flow, target);
  return true;
}

void dataflow_give_up(mica_dataflow *flow, const mica_value *value) {
  dataflow_raise(flow, cell_of(flow, value), value, flow->def.unknown(flow, value), false);
}

// A function's result has no value of its own, so the nearest one along the way stands for it.
static void tell_suppliers(mica_dataflow *flow) {
  while (flow->grown.count) {
    const cell *grown = VECTOR_POP(flow->grown);
    for (const supplier *link = grown->suppliers; link; link = link->next)
      dataflow_raise(flow, link->source, link->source->value ? link->source->value : grown->value, grown->fact,
                     link->closes_loop);
  }
}

// Visits

static const void **room_for(const mica_dataflow *flow, const void **few, size_t count) {
  return count <= FEW ? few : MICA_SCRATCH(flow->context, const void *, count);
}

static void transfer(mica_dataflow *flow, const mica_op *op, const void *const *inputs, size_t output_count) {
  const void *few[FEW] = {0}, **outputs = room_for(flow, few, output_count);
  const bool is_known = output_count && flow->def.transfer(flow, op, inputs, outputs);
  for (size_t i = 0; i < output_count; i++) {
    const mica_value *value = flow->def.backward ? op_operand(op, i) : op_result(op, i);
    dataflow_raise(flow, cell_of(flow, value), value, is_known ? outputs[i] : flow->def.unknown(flow, value), false);
  }
}

// Most ops are plainly not concerned with control.
static bool may_route(const site *at) {
  return at->op->has_tail || at->callee || !at->op->next;
}

static const mica_attr *const *find_constants(mica_dataflow *flow, const mica_op *op, const void *const *facts) {
  if (!flow->def.constant)
    return NULL;
  const mica_attr **constants = MICA_SCRATCH(flow->context, const mica_attr *, op_operand_count(op));
  for (size_t i = 0; i < op_operand_count(op); i++)
    constants[i] = flow->def.constant(flow, op_operand(op, i), facts[i]);
  return constants;
}

// An op cannot run before all its operands have come.
static void visit_forwards(mica_dataflow *flow, site *at) {
  const mica_op *op = at->op;
  const void *few[FEW] = {0}, **facts = room_for(flow, few, op_operand_count(op));
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (!(facts[i] = fact_of(flow, op_operand(op, i))))
      return;
  if (!may_route(at) || !dataflow_route(flow, at, find_constants(flow, op, facts)))
    transfer(flow, op, facts, op_result_count(op));
}

static void visit_backwards(mica_dataflow *flow, site *at) {
  if (at->is_routed)
    return;
  const void *few[FEW] = {0}, **facts = room_for(flow, few, op_result_count(at->op));
  for (size_t i = 0; i < op_result_count(at->op); i++)
    facts[i] = fact_of(flow, op_result(at->op, i));
  transfer(flow, at->op, facts, op_operand_count(at->op));
  tell_suppliers(flow);
}

static void lay_routes_backwards(mica_dataflow *flow) {
  mica_arena *scratch = mica_context_scratch(flow->context);
  site *const end = flow->sites + flow->site_count;
  for (site *at = flow->sites + 1; at < end; at++)
    at->is_reached = at->is_queued = true;
  for (site *at = flow->sites + 1; at < end; at++) {
    const mica_mark mark = arena_mark(scratch);
    at->is_routed = dataflow_route(flow, at, NULL);
    arena_rewind(scratch, mark);
  }
  tell_suppliers(flow);
}

// Stand-ins for missing hooks, since on some programs an analysis never calls them.

static const void *refuse_join(mica_dataflow *flow, const void *known, const void *arriving) {
  (void)arriving;
  missing_report("mica_dataflow_solve", flow->context, MICA_ERROR, "join");
  return known;
}

static bool transfer_nothing(mica_dataflow *flow, const mica_op *op, const void *const *inputs, const void **outputs) {
  (void)flow, (void)op, (void)inputs, (void)outputs;
  return false;
}

mica_dataflow *mica_dataflow_solve(const mica_dataflow_def *def, const mica_op *root, mica_arena *arena) {
  if (!USABLE(root) || !GIVEN(arena->context, def))
    return NULL;
  mica_dataflow *flow = MICA_NEW(arena, mica_dataflow, 1);
  *flow =
      (mica_dataflow){.arena = arena, .context = op_context(root), .root = root, .sites_by_op = mica_map_create(arena)};
  table_read(&flow->def, sizeof flow->def, def);
  def = &flow->def;
  if (!GIVEN(flow->context, def->unknown))
    return NULL;
  if (!EXPECTED(flow->context, def->join))
    flow->def.join = refuse_join;
  if (!EXPECTED(flow->context, def->transfer))
    flow->def.transfer = transfer_nothing;
  flow->tags = tagger_open(context_thread(flow->context));
  dataflow_survey(flow);
  if (flow->def.backward)
    lay_routes_backwards(flow);
  else
    dataflow_open_regions(flow, root);
  mica_arena *scratch = mica_context_scratch(flow->context);
  for (site *at = take_site(flow); at; at = take_site(flow)) {
    const mica_mark mark = arena_mark(scratch);
    (flow->def.backward ? visit_backwards : visit_forwards)(flow, at);
    arena_rewind(scratch, mark);
  }
  tagger_close(&flow->tags);
  VECTOR_FREE(flow->context, flow->heap);
  VECTOR_FREE(flow->context, flow->grown);
  return flow;
}

// The solution

const void *mica_dataflow_fact(const mica_dataflow *flow, const mica_value *value) {
  return USABLE(value) ? fact_of(flow, value) : NULL;
}

const mica_attr *mica_dataflow_constant(mica_dataflow *flow, const mica_value *value) {
  const void *fact = USABLE(value) ? fact_of(flow, value) : NULL;
  return fact && flow->def.constant ? flow->def.constant(flow, value, fact) : NULL;
}

bool mica_dataflow_reaches(const mica_dataflow *flow, const mica_op *op) {
  const site *found = USABLE(op) ? site_of(flow, op) : NULL;
  return found && found->is_reached;
}

mica_arena *mica_dataflow_arena(const mica_dataflow *flow) {
  return flow->arena;
}

void *mica_dataflow_user_data(const mica_dataflow *flow) {
  return flow->def.user_data;
}
