// Summaries of functions: how one is drawn from a body, and how a call applies it.
#include "transforms/bufferize/summary.h"

#include <mica/analysis.h>

const mica_attr *function_argument_hint(const mica_op *function, size_t index, const char *name) {
  const mica_attr *lists = function ? mica_op_attr(function, "arg_attrs") : NULL;
  return index < mica_attr_child_count(lists) ? mica_dictionary_find(mica_attr_child(lists, index), mica_str_from(name))
                                              : NULL;
}

static const mica_type *passage_type(const summary *known, size_t index) {
  const size_t inputs = mica_type_input_count(known->type);
  return index < inputs ? mica_type_inputs(known->type)[index] : mica_type_results(known->type)[index - inputs];
}

// Assumptions

void summary_assume_best(summary *known) {
  for (size_t i = 0; i < summary_passage_count(known); i++)
    known->passages[i] = (passage){.group = i, .same_as = i};
}

static uint32_t stated_use(const mica_op *function, size_t index) {
  const mica_str text = mica_attr_string_value(function_argument_hint(function, index, "bufferization.access"));
  return mica_str_is(text, "none")    ? 0
         : mica_str_is(text, "read")  ? MICA_TENSOR_READ
         : mica_str_is(text, "write") ? MICA_TENSOR_WRITTEN
                                      : MICA_TENSOR_READ | MICA_TENSOR_WRITTEN;
}

// Any result may be any argument, or a constant.
void summary_assume_worst(summary *known, const mica_op *function) {
  bool gives_tensors = false;
  for (size_t i = mica_type_input_count(known->type); i < summary_passage_count(known); i++)
    gives_tensors |= is_tensor_type(passage_type(known, i));
  for (size_t i = 0; i < summary_passage_count(known); i++)
    known->passages[i] = (passage){stated_use(function, i), gives_tensors ? 0 : i, gives_tensors, i};
}

// From a body

static tensor *passage_tensor(const body *self, size_t index) {
  const size_t inputs = mica_type_input_count(self->summary->type);
  return index < inputs ? mica_map_get(self->tensor_of, mica_block_argument(mica_op_entry(self->root, 0), index))
                        : self->results[index - inputs];
}

void body_describe_boundary(body *self) {
  const mica_type *converted = mica_op_function_type(self->root);
  for (size_t i = 0; i < mica_type_input_count(converted); i++) {
    tensor *argument = passage_tensor(self, i);
    if (!argument)
      continue;
    argument->is_converted = argument->is_origin = argument->has_fixed_type = true;
    argument->buffer_type = mica_type_inputs(converted)[i];
    argument->is_read_only = mica_attr_is_int(function_argument_hint(self->root, i, "bufferization.writable"), 0);
  }
  self->results = MICA_NEW(self->arena, tensor *, mica_type_result_count(converted));
  for (size_t i = 0; i < mica_type_result_count(converted); i++) {
    if (!is_tensor_type(mica_type_results(self->summary->type)[i]))
      continue;
    tensor *result = self->results[i] = body_add_hub(self, NULL, false);
    result->type = mica_type_results(self->summary->type)[i];
    result->has_fixed_type = self->summary->has_fixed_results;
    result->buffer_type = result->has_fixed_type ? mica_type_results(converted)[i] : NULL;
  }
}

// The leaders of the classes that the caller may not write. It knows best whether it may write what it passed.
static const mica_map *find_read_only(const body *self) {
  mica_map *leaders = mica_map_create(self->arena);
  EACH_IN (tensor, each, self->tensors)
    if (each->is_read_only && !(each->value && !mica_value_op(each->value) && each->is_origin))
      mica_map_set(leaders, tensor_leader(each), each);
  return leaders;
}

bool summary_update(summary *known, body *self) {
  const mica_map *read_only = find_read_only(self);
  mica_map *first_passages = mica_map_create(self->arena);
  bool has_changed = false;
  for (size_t i = 0; i < summary_passage_count(known); i++) {
    tensor *own = passage_tensor(self, i), *leader = own ? tensor_leader(own) : NULL;
    if (!own)
      continue;
    if (!mica_map_get(first_passages, leader))
      mica_map_set(first_passages, leader, &known->passages[i]);
    const passage old = known->passages[i],
                  found = {(own->is_needed ? MICA_TENSOR_READ : 0) |
                               (leader->class.writes && !own->is_read_only ? MICA_TENSOR_WRITTEN : 0),
                           (size_t)((passage *)mica_map_get(first_passages, leader) - known->passages),
                           mica_map_get(read_only, leader) != NULL, i};
    has_changed |= found.use != old.use || found.group != old.group || found.is_read_only != old.is_read_only;
    known->passages[i] = found;
  }
  return has_changed;
}

void summary_find_forwarded(summary *known, body *self) {
  for (size_t i = mica_type_input_count(known->type); i < summary_passage_count(known); i++) {
    tensor *result = passage_tensor(self, i);
    const size_t first = known->passages[i].group;
    tensor *argument = result && first < mica_type_input_count(known->type) ? passage_tensor(self, first) : NULL;
    if (argument && place_equals(&result->place, &argument->place))
      known->passages[i].same_as = first;
  }
}

// At a call

// Finds the summary of what a call calls, and its type with buffers. Any function may be behind a value.
static const summary *find_callee(const body *self, const mica_op *call, mica_range passed,
                                  const mica_type **converted) {
  const mica_attr *name = mica_call_callee(call);
  const mica_op *callee = name ? mica_symbols_resolve(self->shared->symbols, call, name) : NULL;
  if (callee) {
    *converted = mica_op_function_type(callee);
    return mica_map_get(self->shared->summaries, callee);
  }
  const char *field = mica_op_trait_arguments(call, MICA_TRAIT_CALL)[0];
  const mica_value *function = name || !field ? NULL : mica_op_field(call, field);
  *converted = function ? mica_value_type(function) : NULL;
  if (!self->shared->options.converts_functions || mica_type_kind_of(*converted) != MICA_TYPE_FUNCTION)
    return NULL;
  const size_t results = mica_op_result_count(call);
  summary *unknown = MICA_NEW(self->arena, summary, 1);
  unknown->type =
      mica_type_function(self->shared->context, mica_value_types(mica_op_operands(call) + passed.start, passed.count),
                         passed.count, mica_value_types(mica_op_results(call), results), results);
  unknown->passages = MICA_NEW(self->arena, passage, passed.count + results);
  summary_assume_worst(unknown, NULL);
  return unknown;
}

static tensor *hub_for(body *self, const site *call, const passage *member, tensor **hubs) {
  if (!hubs[member->group])
    hubs[member->group] = body_add_hub(self, call, member->is_read_only);
  return hubs[member->group];
}

void body_describe_call(body *self, site *call) {
  mica_range passed;
  const mica_type *converted;
  const summary *known =
      mica_call_arguments(call->op, &passed) ? find_callee(self, call->op, passed, &converted) : NULL;
  if (!known || passed.count != mica_type_input_count(converted) ||
      mica_op_result_count(call->op) != mica_type_result_count(converted))
    return;
  tensor **hubs = MICA_NEW(self->arena, tensor *, summary_passage_count(known));
  size_t *group_sizes = MICA_NEW(self->arena, size_t, summary_passage_count(known));
  for (size_t i = 0; i < summary_passage_count(known); i++)
    group_sizes[known->passages[i].group]++;
  for (size_t i = 0; i < mica_op_result_count(call->op); i++) {
    tensor *result = mica_map_get(self->tensor_of, mica_op_result(call->op, i));
    const passage *own = &known->passages[passed.count + i];
    if (!result)
      continue;
    result->is_converted = result->has_fixed_type = true;
    result->buffer_type = mica_type_results(converted)[i];
    result->is_origin = group_sizes[own->group] == 1 && !own->is_read_only;
    tensor_unite(result, hub_for(self, call, own, hubs));
    if (own->same_as < passed.count)
      body_link(self, call->operands[passed.start + own->same_as], result, LINK_SAME);
  }
  EACH_OPERAND (each, call) {
    const size_t index = each->index - passed.start;
    if (index >= passed.count)
      continue;
    each->is_converted = true;
    each->use = known->passages[index].use;
    each->wanted = mica_type_inputs(converted)[index];
    if (hubs[known->passages[index].group] || known->passages[index].is_read_only)
      body_link(self, each, hub_for(self, call, &known->passages[index], hubs), LINK_MAYBE);
  }
}
