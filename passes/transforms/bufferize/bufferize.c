// Bufferizes a module, one body at a time. Callees go before their callers, so that a call knows what it does, and
// those that do not depend on each other go in parallel. Functions that call each other start from the assumption that
// they do nothing, which is corrected until it bears itself out.
#include "transforms/bufferize/summary.h"

#include "analysis/tasks.h"

#include <mica/analysis.h>
#include <mica/rewrite.h>

// After this many corrections the worst is assumed.
enum { MOST_ROUNDS = 6 };

// Bodies

static body *analyze(const bufferizer *self, mica_op *root) {
  body *analyzed = body_survey(self, root);
  if (!body_describe(analyzed))
    return NULL;
  body_find_places(analyzed);
  body_find_spans(analyzed);
  body_choose_copies(analyzed);
  return analyzed;
}

static bool finish(body *analyzed, postponed_vector *postponed) {
  if (!analyzed || !body_infer_layouts(analyzed))
    return false;
  body_find_places(analyzed);
  if (analyzed->summary) {
    summary_find_forwarded(mica_map_get(analyzed->shared->summaries, analyzed->root), analyzed);
    body_infer_results(analyzed);
  }
  return body_rewrite(analyzed, postponed);
}

static bool has_body(const mica_op *op) {
  return mica_op_region_count(op) && mica_op_entry(op, 0);
}

// Analyzes each function once, and says through `has_changed` whether a summary had to be corrected.
static bool analyze_all(const bufferizer *self, mica_op *const *functions, size_t count, body **bodies,
                        bool *has_changed) {
  for (size_t i = 0; i < count; i++) {
    summary *known = mica_map_get(self->summaries, functions[i]);
    if (!(bodies[i] = analyze(self, functions[i])))
      return false;
    if (known && has_changed)
      *has_changed |= summary_update(known, bodies[i]);
  }
  return true;
}

static void assume(const bufferizer *self, mica_op *const *functions, size_t count, bool is_best) {
  for (size_t i = 0; i < count; i++) {
    summary *known = mica_map_get(self->summaries, functions[i]);
    if (!known)
      continue;
    known->has_fixed_results = true;
    if (is_best)
      summary_assume_best(known);
    else
      summary_assume_worst(known, NULL);
  }
}

// Functions that call each other, or one that is in no such cycle.
typedef struct component {
  const bufferizer *shared;
  mica_op *const *functions;
  size_t count;
  bool is_recursive;
  size_t level; // Above those of all that it calls.
  postponed_vector *postponed;
} component;

static bool bufferize_component(const component *each) {
  const bufferizer *self = each->shared;
  body **bodies = MICA_SCRATCH(self->context, body *, each->count);
  bool has_changed = true;
  if (each->is_recursive)
    assume(self, each->functions, each->count, true);
  for (size_t round = 0; has_changed; round++) {
    has_changed = false;
    if (round == MOST_ROUNDS)
      assume(self, each->functions, each->count, false);
    if (!analyze_all(self, each->functions, each->count, bodies, round == MOST_ROUNDS ? NULL : &has_changed))
      return false;
    has_changed &= each->is_recursive;
  }
  for (size_t i = 0; i < each->count; i++)
    if (!finish(bodies[i], each->postponed))
      return false;
  return true;
}

// The order

typedef struct schedule {
  mica_list *components; // Callees first.
  mica_list *levels;     // Each is a list of components that do not depend on each other.
  mica_map *by_function;
  size_t floor; // No further component may join a level below this.
} schedule;

// A function that is not directly in the root may be inside another, so it has a level to itself.
static void find_level(schedule *order, const mica_call_graph *graph, component *added, const mica_op *root) {
  added->level = order->floor;
  for (size_t i = 0; i < added->count; i++) {
    size_t count;
    mica_op *const *callees = mica_call_graph_callees(graph, added->functions[i], &count);
    for (size_t j = 0; j < count; j++) {
      const component *callee = mica_map_get(order->by_function, callees[j]);
      if (callee && callee->level >= added->level)
        added->level = callee->level + 1;
    }
    if (mica_op_parent(added->functions[i]) != root) {
      added->level = mica_list_count(order->levels);
      order->floor = added->level + 1;
    }
  }
}

static schedule make_schedule(const bufferizer *self, mica_arena *arena, const mica_op *root) {
  const mica_call_graph *graph = mica_call_graph_create(arena, root);
  schedule order = {mica_list_create(arena), mica_list_create(arena), mica_map_create(arena), 0};
  size_t count;
  mica_op *const *functions;
  for (size_t i = 0; (functions = mica_call_graph_component(graph, i, &count)); i++) {
    if (!has_body(*functions))
      continue;
    component *added = MICA_NEW(arena, component, 1);
    *added = (component){self, functions, count, mica_call_graph_is_recursive(graph, *functions),
                         .postponed = mica_vector_create(arena)};
    find_level(&order, graph, added, root);
    if (added->level == mica_list_count(order.levels))
      mica_list_push(order.levels, mica_list_create(arena));
    mica_list_push(mica_list_at(order.levels, added->level), added);
    mica_list_push(order.components, added);
    while (count--)
      mica_map_set(order.by_function, functions[count], added);
  }
  return order;
}

static bool run_task(size_t index, void *level) {
  return bufferize_component(mica_list_at(level, index));
}

static bool bufferize_functions(const bufferizer *self, mica_arena *arena, const mica_op *root) {
  const schedule order = make_schedule(self, arena, root);
  EACH_IN (mica_list, level, order.levels)
    if (!tasks_run(self->context, mica_list_count(level), run_task, level))
      return false;
  EACH_IN (const component, each, order.components)
    if (!rewrite_postponed(self, each->postponed))
      return false;
  return true;
}

// The whole

static bool run(bufferizer *self, mica_arena *arena, const mica_op *root, const census *found) {
  self->interface = mica_interface_get(self->context, "mica.bufferization");
  self->symbols = mica_symbols_create(arena);
  self->summaries = mica_map_create(arena);
  if ((self->options.converts_functions && !convert_boundaries(self, arena, found)) ||
      !bufferize_functions(self, arena, root))
    return false;
  // Inner ones go first, since the op itself may be replaced.
  for (mica_op *op; (op = mica_list_pop(found->other_bodies));) {
    postponed_vector *postponed = mica_vector_create(arena);
    if (!finish(analyze(self, op), postponed) || !rewrite_postponed(self, postponed))
      return false;
  }
  return true;
}

bool mica_op_bufferize(mica_op *root, const mica_bufferize_options *options) {
  bufferizer self = {.context = mica_op_context(root)};
  if (!self.context)
    return false;
  mica_table_read(&self.options, sizeof self.options, options);
  if (!self.options.copy || !self.options.convert)
    return MICA_OP_ERROR(root, "cannot be bufferized unless the options say how to copy and to convert");
  mica_arena *arena = mica_arena_create(self.context), *scratch = mica_context_scratch(self.context);
  const mica_mark mark = mica_arena_mark(scratch);
  const census found = census_take(arena, root);
  bool is_done = true;
  if (found.has_tensors && mica_rewrite_begin(root, "bufferize")) {
    is_done = run(&self, arena, root, &found);
    mica_rewrite_end(self.context);
  }
  mica_arena_rewind(scratch, mark);
  mica_arena_destroy(arena);
  return is_done;
}
