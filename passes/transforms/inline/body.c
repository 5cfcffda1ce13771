// Putting the body of a function in the place of a call, and knowing when that would be wrong.
#include "transforms/inline/body.h"

#include "analysis/references.h"
#include "ir/change.h"
#include "ir/tags.h"
#include "ir/walk.h"

#include <mica/analysis.h>
#include <mica/builder.h>

// Call sites nest this deep in a location. Beyond that the frames in the middle are dropped.
enum { CALL_SITE_DEPTH_LIMIT = 32 };

// What a body is like

static bool is_return(const mica_op *op, const mica_op *function) {
  return op_has(op, MICA_TRAIT_RETURN) && op_parent(op) == function;
}

static const mica_op_kind *jump_for(const mica_op *leaving) {
  mica_context *context = op_context(leaving);
  const mica_inline_interface *interface = mica_op_interface(leaving, MICA_INTERFACE_INLINE);
  const mica_str name = mica_str_from(interface ? interface->jump : NULL);
  return name.size && mica_op_kind_exists(context, name) ? mica_op_kind_get(context, name) : NULL;
}

static const char *op_obstacle(const mica_op *op, const mica_op *function) {
  if (op_has(op, MICA_TRAIT_UNREGISTERED))
    return "it holds an unregistered op";
  if (op_has(op, MICA_TRAIT_NO_INLINE) || op_has(op, MICA_TRAIT_SYMBOL) ||
      (op_has(op, MICA_TRAIT_PARENT) && op_parent(op) == function && !op_has(op, MICA_TRAIT_RETURN)))
    return "it holds an op that must stay in it";
  return NULL;
}

static const mica_callable_interface *rules_of(const mica_op *function) {
  static const mica_callable_interface none = {0};
  const mica_callable_interface *rules = kind_interface(function->kind, MICA_INTERFACE_CALLABLE);
  return rules ? rules : &none;
}

static bool minds_place(const mica_op *op) {
  const mica_inline_interface *interface = kind_interface(op->kind, MICA_INTERFACE_INLINE);
  return interface && interface->stays_valid;
}

static bool region_may_cycle(const mica_region *region) {
  tagger positions = tagger_open(context_thread(region->first->context));
  uint32_t position = 0;
  bool goes_back = false;
  for (const mica_block *block = region->first; block; block = block->next)
    block_set_tag(&positions, block, position++);
  for (const mica_block *block = region->first; block && !goes_back; block = block->next)
    for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
      goes_back |= block_tag(&positions, edge->op->block) >= block_tag(&positions, block);
  tagger_close(&positions);
  return goes_back;
}

body_summary body_summarize(const mica_op *function, mica_symbols *symbols) {
  const mica_block *entry = op_first_block(function);
  body_summary body = {.needs_blocks = entry->next || !is_return(entry->last, function),
                       .may_cycle = region_may_cycle(entry->region)};
  const mica_callable_interface *rules = rules_of(function);
  body.obstacle = rules->body_obstacle ? rules->body_obstacle(function, symbols) : NULL;
  if (mica_op_attr(function, "no_inline"))
    body.obstacle = "it is marked 'no_inline'";
  if (mica_attr_contains(mica_type_as_attr(mica_op_function_type(function)), MICA_CONTENT_TYPE_VARIABLE))
    body.obstacle = "it is generic";
  for (const mica_op *op = entry->first; op; op = walk_next(op, function, true), body.op_count++) {
    body.obstacle = body.obstacle ? body.obstacle : op_obstacle(op, function);
    const bool is_hoisted = op_has(op, MICA_TRAIT_ON_STACK) && rules->hoists && rules->hoists(op);
    body.adds_frame |= is_hoisted;
    body.uses_stack |= op_has(op, MICA_TRAIT_ON_STACK) && !is_hoisted;
    body.minds_place |= minds_place(op);
    body.has_references |= op_has_references(op);
    if (body.needs_blocks && is_return(op, function) && !(body.jump = jump_for(op)))
      body.obstacle = "its returns cannot become branches";
  }
  return body;
}

// What a call is like

static bool types_agree(const mica_op *call, const mica_op *callee) {
  const mica_type *signature = mica_op_function_type(callee);
  mica_range passed;
  bool agree = mica_call_arguments(call, &passed) && passed.count == mica_type_input_count(signature) &&
               op_result_count(call) == mica_type_result_count(signature);
  for (size_t i = 0; agree && i < passed.count; i++)
    agree = op_operand(call, passed.start + i)->type == mica_type_inputs(signature)[i];
  for (size_t i = 0; agree && i < op_result_count(call); i++)
    agree = op_result(call, i)->type == mica_type_results(signature)[i];
  return agree;
}

// Whether the call may run more than once before its function returns.
static bool may_repeat(const mica_op *op, bool function_may_cycle) {
  for (const mica_op *parent; !op_has(parent = op_parent(op), MICA_TRAIT_FUNCTION); op = parent)
    if (op->block->previous || kind_interface(parent->kind, MICA_INTERFACE_LOOP) ||
        !kind_interface(parent->kind, MICA_INTERFACE_REGION_FLOW))
      return true;
  return function_may_cycle && op->block->previous;
}

static bool stays_valid(const mica_op *call, const mica_op *callee) {
  mica_arena *scratch = mica_context_scratch(op_context(call));
  const mica_mark mark = arena_mark(scratch);
  bool is_valid = true;
  for (const mica_op *op = op_first_block(callee)->first; op && is_valid; op = walk_next(op, callee, true)) {
    const mica_inline_interface *interface = kind_interface(op->kind, MICA_INTERFACE_INLINE);
    is_valid = !minds_place(op) || interface->stays_valid(op, call, callee);
    arena_rewind(scratch, mark);
  }
  return is_valid;
}

const char *call_obstacle(const mica_op *call, const mica_op *callee, const body_summary *body, bool caller_may_cycle) {
  if (body->obstacle)
    return body->obstacle;
  if (mica_op_attr(call, "no_inline"))
    return "the call is marked 'no_inline'";
  if (op_has(call, MICA_TRAIT_TERMINATOR) || op_region_count(call) || !types_agree(call, callee))
    return "the call does more than pass its arguments";
  if (op_has(op_parent(call), MICA_TRAIT_UNREGISTERED))
    return "the call is in an unregistered op";
  if (body->needs_blocks && mica_region_is_single_block(call->block->region))
    return "it has several blocks, and the call is in a region of one";
  if (body->uses_stack && may_repeat(call, caller_may_cycle))
    return "its stack memory would pile up in a loop";
  const char *obstacle = rules_of(callee)->call_obstacle ? rules_of(callee)->call_obstacle(call, callee) : NULL;
  if (obstacle)
    return obstacle;
  if (body->minds_place && !stays_valid(call, callee))
    return "it holds an op that would be invalid here";
  return NULL;
}

// Inlining

// How many frames a location has, counting no further than `most`.
static size_t frame_count(mica_loc loc, size_t most) {
  if (most < 2 || mica_loc_kind_of(loc) != MICA_LOC_KIND_CALL_SITE)
    return 1;
  const size_t inner = frame_count(mica_loc_part(loc, 0), most - 1);
  return inner + frame_count(mica_loc_part(loc, 1), most - inner);
}

// A location may also be deep by its debug information, which loses nothing.
static mica_loc shortened(mica_loc loc, size_t kept_part) {
  const bool is_deep =
      loc && !loc_is_packed(loc) && ((const mica_attr *)(uintptr_t)loc)->depth >= CALL_SITE_DEPTH_LIMIT;
  return is_deep && frame_count(loc, CALL_SITE_DEPTH_LIMIT) == CALL_SITE_DEPTH_LIMIT ? mica_loc_part(loc, kept_part)
                                                                                     : loc;
}

typedef struct adoption {
  thread_state *thread;
  mica_loc site;
  mica_list *calls;
} adoption;

static mica_loc at_site(const adoption *work, mica_loc loc) {
  return mica_loc_call_site(work->thread->context, shortened(loc, 0), work->site);
}

static void adopt_arguments(const adoption *work, const mica_block *block) {
  for (size_t i = 0; i < block->argument_count; i++)
    change_set_loc(work->thread, NULL, &block->arguments[i]->value, at_site(work, block->arguments[i]->loc));
}

// Says in each location of an op and those inside it where it was called from.
static void adopt(const adoption *work, mica_op *root) {
  for (mica_op *op = root; op; op = walk_next(op, root, true)) {
    change_set_loc(work->thread, op, NULL, at_site(work, op->loc));
    if (work->calls && op_has(op, MICA_TRAIT_CALL))
      mica_list_push(work->calls, op);
    for (const mica_block *block = op_first_block(op); block; block = block_following(block))
      adopt_arguments(work, block);
  }
}

static void inline_one_block(const adoption *work, mica_op *call, mica_block *body, mica_value **arguments) {
  mica_op *leaving = body->last;
  for (size_t i = 0; i < body->argument_count; i++)
    mica_value_replace_uses(&body->arguments[i]->value, arguments[i]);
  for (mica_op *op; (op = body->first) != leaving;) {
    adopt(work, op);
    mica_op_move(op, call->block, call);
  }
  mica_op_replace(call, mica_op_operands(leaving), op_result_count(call));
  mica_block_erase(body);
}

// The blocks from `entry` up to `rest` are the body, and `rest` has what came after the call.
static void inline_blocks(const adoption *work, mica_op *call, mica_block *entry, mica_block *rest,
                          const mica_op_kind *jump, mica_value **arguments) {
  for (size_t i = 0; i < op_result_count(call); i++)
    mica_value_replace_uses(op_result(call, i), mica_block_append_argument(rest, op_result(call, i)->type, call->loc));
  for (mica_block *block = entry; block != rest; block = block->next) {
    adopt_arguments(work, block);
    for (mica_op *op = block->first; op; op = op->next)
      adopt(work, op);
    mica_op *last = block->last;
    if (!op_has(last, MICA_TRAIT_RETURN))
      continue;
    MICA_BUILD(mica_builder_before(last), NULL, .kind = jump, .operands = mica_op_operands(last),
               .operand_count = op_operand_count(last), MICA_SUCCESSORS(rest));
    mica_op_erase(last);
  }
  mica_block_merge(entry, call->block, NULL, arguments, entry->argument_count);
  mica_op_erase(call);
}

void call_inline(mica_op *call, mica_op *callee, const body_summary *body, bool moves, mica_list *calls) {
  const adoption work = {context_thread(op_context(call)), shortened(call->loc, 1), calls};
  const mica_mark mark = arena_mark(&work.thread->scratch);
  mica_block *home = call->block, *rest = body->needs_blocks ? mica_block_split(home, call->next) : home->next;
  if (moves)
    mica_region_move_blocks(op_regions(callee), home->region, rest);
  else
    mica_region_clone_blocks(op_regions(callee), home->region, rest, NULL);
  if (rules_of(callee)->adapt)
    rules_of(callee)->adapt(call, callee, home->next, rest);
  mica_range passed;
  mica_call_arguments(call, &passed);
  mica_value **arguments = mica_op_operands(call) + passed.start;
  if (body->needs_blocks)
    inline_blocks(&work, call, home->next, rest, body->jump, arguments);
  else
    inline_one_block(&work, call, home->next, arguments);
  arena_rewind(&work.thread->scratch, mark);
}
