// The first walk of a function: finds what each memref value is, and where control or a call hands it on.
#include "buffers/survey.h"

buffer_use *survey_use_of(const survey *s, mica_op *op, size_t operand) {
  buffer_use *use = mica_map_get(s->uses, mica_op_use(op, operand));
  if (!use) {
    mica_map_set(s->uses, mica_op_use(op, operand), use = MICA_NEW(s->graph.arena, buffer_use, 1));
    *use = (buffer_use){op, operand, .targets = mica_list_create(s->graph.arena)};
  }
  return use;
}

// Handing on

static void hand_over(const survey *s, mica_op *op, size_t operand, buffer *target, size_t successor) {
  if (!value_is_memref(mica_op_operand(op, operand)) || (target->value && !level_of(s, mica_op_block(op))->has_stack))
    leave_alone(s, target, op, NOT_UNDERSTOOD);
  if (!value_is_memref(mica_op_operand(op, operand)))
    return;
  buffer_use *use = survey_use_of(s, op, operand);
  use->successor = successor;
  mica_list_push(use->targets, target);
  mica_list_push(target->sources, use);
  if (target->value)
    target->kind = BUFFER_JOIN;
}

// The inputs from `first` on get `passed`, and the op makes up the others.
static void hand_over_all(const survey *s, mica_op *op, mica_range passed, size_t successor, mica_value *const *inputs,
                          size_t count, size_t first) {
  for (size_t i = 0; i < count; i++)
    if (value_is_memref(inputs[i]) && i - first < passed.count)
      hand_over(s, op, passed.start + i - first, buffer_of(&s->graph, inputs[i]), successor);
    else if (value_is_memref(inputs[i]))
      leave_alone(s, buffer_of(&s->graph, inputs[i]), op, NOT_UNDERSTOOD);
}

static void link_branch(const survey *s, mica_op *op) {
  for (size_t i = 0; i < mica_op_successor_count(op); i++) {
    const mica_block *next = mica_op_successor(op, i);
    mica_range passed = {0};
    mica_branch_operands(op, i, &passed);
    hand_over_all(s, op, passed, i, mica_block_arguments(next), mica_block_argument_count(next), 0);
  }
}

// No code can be put on just one of these ways, so each must pass the same operands.
static void link_flows(const survey *s, const mica_op *op, mica_op *from) {
  size_t count;
  const mica_flow *flows = op_region_flows(op, from, &count);
  bool agree = true;
  for (size_t i = 1; i < count; i++)
    agree &= flows[i].operands.start == flows->operands.start && flows[i].operands.count == flows->operands.count;
  const mica_range passed = agree && count ? flows->operands : (mica_range){0};
  for (const mica_flow *flow = flows; flow < flows + count; flow++) {
    const mica_block *entry = flow->target ? mica_region_first_block(flow->target) : NULL;
    if (entry)
      hand_over_all(s, from, passed, 0, mica_block_arguments(entry), mica_block_argument_count(entry),
                    flow->first_input);
    else if (!flow->target)
      hand_over_all(s, from, passed, 0, mica_op_results(op), mica_op_result_count(op), flow->first_input);
  }
}

// Functions and calls

buffer **survey_results_of(const survey *s, const mica_op *function) {
  buffer **results = mica_map_get(s->results, function);
  if (results)
    return results;
  const mica_type *type = mica_op_function_type(function);
  const size_t count = mica_type_result_count(type);
  const mica_attr *const *attrs = function_attr_list(function, "res_attrs", count);
  mica_map_set(s->results, function, results = MICA_NEW(s->graph.arena, buffer *, count + 1));
  for (size_t i = 0; i < count; i++) {
    results[i] = mica_type_kind_of(mica_type_results(type)[i]) == MICA_TYPE_MEMREF ? buffer_of(&s->graph, NULL) : NULL;
    if (results[i] && mica_dictionary_find(attrs[i], MICA_STR(MANUAL_DEALLOCATION)))
      leave_alone(s, results[i], function, "is marked for manual deallocation");
  }
  return results;
}

static void link_return(const survey *s, mica_op *op, const mica_op *function) {
  const size_t count = mica_type_result_count(mica_op_function_type(function));
  buffer *const *results = survey_results_of(s, function);
  const bool is_plain = mica_op_has_trait(op, MICA_TRAIT_RETURN) && mica_op_operand_count(op) == count;
  for (size_t i = 0; i < count && mica_op_operand_count(op); i++)
    if (results[i] && is_plain)
      hand_over(s, op, i, results[i], 0);
    else if (results[i])
      leave_alone(s, results[i], op, NOT_UNDERSTOOD);
}

// `inside` is what the callee calls the buffer, or NULL if it takes it for something else.
static void follow(const survey *s, const mica_op *call, mica_value *value, buffer *inside) {
  if (inside)
    mica_list_push(inside->followers, buffer_of(&s->graph, value));
  else
    leave_alone(s, buffer_of(&s->graph, value), call, NOT_UNDERSTOOD);
}

static void link_known_call(const survey *s, const mica_op *call, mica_range passed, const mica_op *callee) {
  const mica_block *entry = is_function(callee) ? mica_op_entry(callee, 0) : NULL;
  for (size_t i = 0; i < passed.count && (entry || !is_function(callee)); i++) {
    mica_value *given = mica_op_operand(call, passed.start + i);
    mica_value *taken = entry && i < mica_block_argument_count(entry) ? mica_block_argument(entry, i) : NULL;
    if (value_is_memref(given))
      follow(s, call, given, taken && value_is_memref(taken) ? buffer_of(&s->graph, taken) : NULL);
  }
  const size_t count = is_function(callee) ? mica_type_result_count(mica_op_function_type(callee)) : 0;
  for (size_t i = 0; i < mica_op_result_count(call); i++) {
    mica_value *value = mica_op_result(call, i);
    buffer *result = i < count ? survey_results_of(s, callee)[i] : NULL;
    if (result && result->viewed)
      buffer_view(&s->graph, value, mica_op_operand(call, passed.start + mica_value_index(result->viewed->value)));
    else if (value_is_memref(value))
      follow(s, call, value, result);
  }
}

// A callee that cannot be seen is taken to keep the contract.
static void link_call(const survey *s, const mica_op *call, mica_range passed) {
  const mica_attr *name = mica_call_callee(call);
  const mica_op *callee = name && s->symbols ? mica_symbols_resolve(s->symbols, call, name) : NULL;
  if (callee)
    link_known_call(s, call, passed, callee);
  for (size_t i = 0; !name && i < passed.count + mica_op_result_count(call); i++) {
    mica_value *value =
        i < passed.count ? mica_op_operand(call, passed.start + i) : mica_op_result(call, i - passed.count);
    if (value_is_memref(value))
      follow(s, call, value, s->indirect);
  }
}

void survey_link_indirect_calls(const survey *s, const mica_op *function) {
  const mica_block *entry = mica_op_entry(function, 0);
  for (size_t i = 0; entry && i < mica_block_argument_count(entry); i++)
    if (value_is_memref(mica_block_argument(entry, i)))
      mica_list_push(buffer_of(&s->graph, mica_block_argument(entry, i))->followers, s->indirect);
  for (size_t i = 0; i < mica_type_result_count(mica_op_function_type(function)); i++)
    if (survey_results_of(s, function)[i])
      mica_list_push(survey_results_of(s, function)[i]->followers, s->indirect);
}

// The walk

typedef struct effect_visit {
  const survey *survey;
  const mica_op *op;
} effect_visit;

static void note_effects(uint32_t effects, mica_value *target, void *user_data) {
  const survey *s = ((const effect_visit *)user_data)->survey;
  const mica_op *op = ((const effect_visit *)user_data)->op;
  const bool is_new = effects & MICA_EFFECT_ALLOCATE && target && mica_value_op(target) == op;
  if (is_new && value_is_memref(target) && !mica_op_has_trait(op, MICA_TRAIT_ON_STACK))
    buffer_of(&s->graph, target)->kind = BUFFER_HEAP;
  for (size_t i = 0; effects & MICA_EFFECT_FREE && i < (target ? 1 : mica_op_operand_count(op)); i++) {
    mica_value *freed = target ? target : mica_op_operand(op, i);
    if (value_is_memref(freed))
      leave_alone(s, buffer_of(&s->graph, freed), op, target ? "frees it" : NOT_UNDERSTOOD);
  }
}

static void open_regions(const survey *s, const mica_op *op, level inner) {
  level *kept = MICA_NEW(s->graph.arena, level, 1);
  *kept = inner;
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    mica_map_set(s->levels, mica_op_region(op, i), kept);
}

static void link_regions(const survey *s, mica_op *op, const level *outer) {
  const bool is_ordered = !mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED) && !mica_op_has_trait(op, MICA_TRAIT_GRAPH);
  const bool is_known =
      is_ordered && (mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS) ||
                     mica_op_interface(op, MICA_INTERFACE_REGION_FLOW) || mica_op_effects(op) != MICA_EFFECT_ANY);
  open_regions(s, op,
               (level){outer->depth + 1, is_known ? outer->barrier_depth : outer->depth + 1,
                       is_known ? outer->barrier : op, is_ordered,
                       outer->has_stack && !mica_op_has_trait(op, MICA_TRAIT_ISOLATED)});
  if (is_known)
    link_flows(s, op, op);
}

static void link_results(const survey *s, mica_op *op, const level *here) {
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_value *value = mica_op_result(op, i), *source = mica_value_view_source(value);
    if (!value_is_memref(value))
      continue;
    buffer *node = buffer_of(&s->graph, value);
    if (!here->is_ordered)
      leave_alone(s, node, mica_op_parent(op), NOT_UNDERSTOOD);
    if (source && value_is_memref(source))
      buffer_view(&s->graph, value, source);
    else if (mica_op_attr(op, MANUAL_DEALLOCATION))
      node->kind = BUFFER_FOREIGN;
    else if (mica_op_has_trait(op, MICA_TRAIT_CALL))
      node->kind = BUFFER_HEAP;
    for (size_t j = 1; mica_op_is(op, "arith.select") && j < mica_op_operand_count(op); j++)
      hand_over(s, op, j, node, 0);
  }
}

static void link_op(const survey *s, mica_op *op, const mica_op *function) {
  const level *here = level_of(s, mica_op_block(op));
  const mica_op *parent = mica_op_parent(op);
  mica_range passed;
  if (mica_call_arguments(op, &passed))
    link_call(s, op, passed);
  else if (!mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS) || mica_op_has_trait(op, MICA_TRAIT_FREES))
    mica_op_list_effects(op, note_effects, &(effect_visit){s, op});
  link_results(s, op, here);
  link_branch(s, op);
  if (mica_op_region_count(op) && !is_function(op))
    link_regions(s, op, here);
  if (parent == function && !mica_op_next(op) && !mica_op_successor_count(op))
    link_return(s, op, function);
  else if (op_leaves_region(op) && here->barrier != parent)
    link_flows(s, parent, op);
}

void survey_link_function(const survey *s, const mica_op *function, mica_list *path) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(function));
  open_regions(s, function,
               (level){.is_ordered = !mica_op_has_trait(function, MICA_TRAIT_GRAPH),
                       .has_stack = mica_op_has_trait(function, MICA_TRAIT_ALLOCATION_SCOPE)});
  mica_op *op = mica_op_walk_next(function, function, true);
  while (op) {
    const mica_mark mark = mica_arena_mark(scratch);
    link_op(s, op, function);
    mica_list_push(path, op);
    op = mica_op_walk_next(op, function, !is_function(op));
    while (mica_list_count(path) > (op ? level_of(s, mica_op_block(op))->depth : 0))
      find_invariant_joins(&s->graph, mica_list_pop(path));
    mica_arena_rewind(scratch, mark);
  }
}
