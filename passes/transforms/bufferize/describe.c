// Asks each op what it does with its tensors, and links them. An operand or a value that nothing here explains stays a
// tensor: such an operand is read, and such a value is read-only and may be any operand of its op.
#include "transforms/bufferize/summary.h"

#include "analysis/region_flow.h"

static tensor *tensor_of(const body *self, const mica_value *value) {
  return value ? mica_map_get(self->tensor_of, value) : NULL;
}

static void convey(body *self, operand *source, tensor *target, link_kind kind) {
  if (!source || !target)
    return;
  source->is_converted = target->is_converted = true;
  body_link(self, source, target, kind);
}

static bool is_excluded(const body *self, const mica_op *op) {
  const mica_bufferize_options *options = &self->shared->options;
  return options->excludes && options->excludes(op, options->user_data);
}

static const mica_bufferization_interface *stated_table(const body *self, const mica_op *op) {
  const mica_bufferize_options *options = &self->shared->options;
  const mica_bufferization_interface *table = mica_op_interface(op, self->shared->interface);
  return !table && options->find ? options->find(op, options->user_data) : table;
}

// Control flow

// A parallel loop and the ops that write its shared tensors get buffers together, or not at all.
static bool can_share_buffers(const body *self, const mica_op *loop) {
  const mica_op *exit =
      mica_op_interface(loop, MICA_INTERFACE_DESTINATION) ? mica_block_last_op(mica_op_entry(loop, 0)) : NULL;
  if (!exit || !mica_op_region_count(exit))
    return false;
  MICA_EACH_OP (write, mica_op_entry(exit, 0))
    if (is_excluded(self, write) || !stated_table(self, write))
      return false;
  return true;
}

static bool writes_unshared(const body *self, const mica_op *op) {
  const mica_combining_interface *combining = mica_op_interface(op, MICA_INTERFACE_COMBINING);
  const tensor *written = combining ? tensor_of(self, mica_op_field(op, combining->destination)) : NULL;
  return written && !written->is_shared;
}

// Where the values of `from` go. That is the op that has the regions, or a terminator in one.
typedef struct handover {
  body *self;
  site *from;
} handover;

static void hand_over(mica_use *source, mica_value *target, void *user_data) {
  const handover *step = user_data;
  convey(step->self, step->from->operands[mica_use_index(source)], tensor_of(step->self, target), LINK_SAME);
}

// A loop that knows how often it runs leaves out some flows, but its types must agree along those too.
static bool describe_carried(body *self, const mica_op *loop, site *from) {
  const bool shares = mica_op_interface(loop, MICA_INTERFACE_LOOP) && can_share_buffers(self, loop);
  mica_carried carried;
  size_t i = 0;
  for (; mica_op_loop_carried(loop, i, &carried) && carried.argument && (carried.next || shares); i++) {
    mica_use *source = from->op == loop ? carried.initial : carried.next;
    tensor *argument = tensor_of(self, carried.argument);
    if (!argument || !source || mica_use_op(source) != from->op)
      continue;
    hand_over(source, carried.argument, &(handover){self, from});
    hand_over(source, carried.result, &(handover){self, from});
    argument->is_shared = !carried.next;
  }
  return i > 0;
}

static void describe_region_flow(body *self, const mica_op *op, site *from) {
  if (!describe_carried(self, op, from))
    handovers_from(op, from->op, hand_over, &(handover){self, from});
}

static void describe_branch(body *self, site *at) {
  mica_range passed;
  for (size_t i = 0; i < mica_op_successor_count(at->op) && mica_branch_operands(at->op, i, &passed); i++) {
    const mica_block *target = mica_op_successor(at->op, i);
    const size_t first = mica_block_argument_count(target) - passed.count;
    for (size_t j = 0; j < passed.count; j++)
      hand_over(mica_op_use(at->op, passed.start + j), mica_block_argument(target, first + j), &(handover){self, at});
  }
}

static void describe_exit(body *self, site *at) {
  const mica_op *parent = mica_op_parent(at->op);
  const bool returns = mica_op_has_trait(at->op, MICA_TRAIT_RETURN);
  if (parent == self->root) {
    if (self->summary && returns && mica_op_operand_count(at->op) == mica_type_result_count(self->summary->type))
      EACH_OPERAND (each, at) {
        convey(self, each, self->results[each->index], LINK_SAME);
        each->use = MICA_TENSOR_READ;
      }
  } else if (mica_op_has_trait(parent, MICA_TRAIT_WRAPPER)) {
    EACH_OPERAND (each, at)
      if (each->tensor->is_converted && each->index < mica_op_result_count(parent))
        convey(self, each, tensor_of(self, mica_op_result(parent, each->index)), LINK_SAME);
  } else if (!is_excluded(self, parent)) {
    describe_region_flow(self, parent, at);
  }
}

// Ops on tensors

static bool admits_buffers(const site *at) {
  EACH_OPERAND (each, at) {
    const char *name = mica_use_field(mica_op_use(at->op, each->index), NULL);
    const mica_type *buffer = buffer_type_plain(each->tensor->type, NULL);
    if (!buffer ||
        !mica_field_admits(mica_op_kind_find_field(mica_op_kind_of(at->op), name), mica_type_as_attr(buffer)))
      return false;
  }
  for (size_t i = 0; i < mica_op_result_count(at->op); i++) {
    const mica_value *result = mica_op_result(at->op, i);
    if (is_tensor_type(mica_value_type(result)) && !mica_value_tied_init(result))
      return false;
  }
  return true;
}

static const mica_bufferization_interface *find_table(const body *self, const site *at) {
  static const mica_bufferization_interface same_op = {MICA_IMPLEMENT_BUFFERIZATION};
  const mica_bufferization_interface *table = stated_table(self, at->op);
  const bool works_on_both = !table && mica_op_interface(at->op, MICA_INTERFACE_DESTINATION) &&
                             !mica_op_interface(at->op, MICA_INTERFACE_LOOP) && admits_buffers(at);
  return works_on_both ? &same_op : table;
}

static uint32_t use_in_structure(const mica_structure *nest, size_t index) {
  if (index >= nest->input_count)
    return MICA_TENSOR_WRITTEN | (mica_structure_overwrites(nest, index) ? 0 : MICA_TENSOR_READ);
  if (!mica_value_first_use(mica_block_argument(nest->body, index)))
    return 0;
  bool is_elementwise = mica_affine_is_permutation(nest->maps[index]);
  for (size_t i = nest->input_count; i < nest->operand_count; i++)
    is_elementwise &= nest->maps[i] == nest->maps[index];
  return MICA_TENSOR_READ | (is_elementwise ? MICA_TENSOR_ELEMENTWISE : 0);
}

static bool is_in_field(const mica_use *use, const char *name) {
  return mica_str_is(mica_str_from(mica_use_field(use, NULL)), name);
}

static uint32_t use_in_slice(operand *each, const mica_slice *slice) {
  const mica_op *op = each->site->op;
  const mica_slice_interface *fields = mica_op_interface(op, MICA_INTERFACE_SLICE);
  const mica_use *use = mica_op_use(op, each->index);
  if (!is_in_field(use, fields->whole))
    return MICA_TENSOR_READ | (is_in_field(use, fields->part) ? MICA_TENSOR_MOVED : 0);
  each->slice = slice;
  if (mica_value_op(slice->part) == op)
    return 0;
  return MICA_TENSOR_WRITTEN | (slice_takes_all(slice) ? 0 : MICA_TENSOR_READ);
}

static void find_usual_uses(const body *self, const site *at) {
  const mica_structure *nest = mica_op_structure(at->op);
  const mica_combining_interface *combining = mica_op_interface(at->op, MICA_INTERFACE_COMBINING);
  mica_slice *slice = mica_op_interface(at->op, MICA_INTERFACE_SLICE) ? MICA_NEW(self->arena, mica_slice, 1) : NULL;
  const bool is_slice = slice && mica_op_get_slice(at->op, slice);
  EACH_OPERAND (each, at) {
    const mica_use *use = mica_op_use(at->op, each->index);
    const bool is_combined = combining && is_in_field(use, combining->destination);
    each->use = nest                                                   ? use_in_structure(nest, each->index)
                : is_slice                                             ? use_in_slice(each, slice)
                : mica_op_interface(at->op, MICA_INTERFACE_REGROUPING) ? MICA_TENSOR_REGROUPED
                : is_combined || mica_use_is_init(use)                 ? MICA_TENSOR_READ | MICA_TENSOR_WRITTEN
                                                                       : MICA_TENSOR_READ;
    each->use |= is_combined ? MICA_TENSOR_STAYS : 0;
  }
}

static void link_operand(body *self, operand *each) {
  const mica_op *op = each->site->op;
  tensor *first = mica_op_result_count(op) ? tensor_of(self, mica_op_result(op, 0)) : NULL;
  tensor *tied =
      each->use & MICA_TENSOR_WRITTEN ? tensor_of(self, mica_use_tied_result(mica_op_use(op, each->index))) : NULL;
  each->is_converted = true;
  if (tied)
    convey(self, each, tied, LINK_SAME);
  else if (each->use & (MICA_TENSOR_FORWARDED | MICA_TENSOR_REGROUPED))
    convey(self, each, first, each->use & MICA_TENSOR_FORWARDED ? LINK_SAME : LINK_REGROUPING);
  else if (each->slice && !(each->use & MICA_TENSOR_WRITTEN))
    convey(self, each, first, LINK_SLICE);
  if (each->use & MICA_TENSOR_ESCAPES)
    body_link(self, each, body_add_hub(self, each->site, true), LINK_MAYBE);
}

static bool describe_origin(const site *at, tensor *made) {
  made->buffer_type = buffer_type_plain(made->type, NULL);
  const mica_tensor_origin origin =
      made->buffer_type && at->table->origin ? at->table->origin(made->value, &made->buffer_type) : MICA_TENSOR_FILLED;
  made->is_converted = made->is_origin = made->has_fixed_type = true;
  made->is_undefined = origin == MICA_TENSOR_UNDEFINED;
  made->is_read_only = origin == MICA_TENSOR_READ_ONLY;
  return made->buffer_type || MICA_OP_ERROR(at->op, "gives {}, which no buffer can hold", made->type);
}

static bool describe_by_table(body *self, site *at) {
  tensor *moved = NULL;
  find_usual_uses(self, at);
  EACH_OPERAND (each, at) {
    if (at->table->use)
      each->use = at->table->use(mica_op_use(at->op, each->index), each->use);
    link_operand(self, each);
    moved = each->use & MICA_TENSOR_MOVED ? each->tensor : moved;
  }
  EACH_OPERAND (each, at)
    each->moved = each->use & MICA_TENSOR_WRITTEN ? moved : NULL;
  for (size_t i = 0; i < mica_op_result_count(at->op); i++) {
    tensor *result = tensor_of(self, mica_op_result(at->op, i));
    if (result && !result->sources && !describe_origin(at, result))
      return false;
  }
  return true;
}

static bool has_tensors(const body *self, const site *at) {
  for (size_t i = 0; !at->operands && i < mica_op_result_count(at->op); i++)
    if (tensor_of(self, mica_op_result(at->op, i)))
      return true;
  return at->operands != NULL;
}

static bool describe_op(body *self, site *at) {
  const mica_op *op = at->op;
  if (!has_tensors(self, at))
    return true;
  if (mica_op_has_trait(op, MICA_TRAIT_CALL))
    body_describe_call(self, at);
  else if (mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) && !mica_op_successor_count(op))
    describe_exit(self, at);
  else if (is_excluded(self, op) || writes_unshared(self, op))
    return true;
  else if ((at->table = find_table(self, at)))
    return describe_by_table(self, at);
  else if (at->operands && mica_op_successor_count(op))
    describe_branch(self, at);
  else if (at->operands)
    describe_region_flow(self, op, at);
  return true;
}

// What stays a tensor

static tensor *hub_of(body *self, site *at) {
  if (!at->hub)
    at->hub = body_add_hub(self, at, true);
  return at->hub;
}

static bool may_keep_tensors(const body *self, const mica_op *op) {
  if ((mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) && !mica_op_successor_count(op)) || writes_unshared(self, op))
    return true;
  return self->shared->options.allows_unknown_ops || self->shared->options.excludes || mica_op_is_dead(op) ||
         (mica_op_has_trait(op, MICA_TRAIT_CALL) && !self->shared->options.converts_functions);
}

static bool describe_unknown(body *self, site *at) {
  bool keeps_tensors = false;
  for (size_t i = 0; i < mica_op_result_count(at->op); i++) {
    tensor *result = tensor_of(self, mica_op_result(at->op, i));
    if (result && !result->is_converted)
      tensor_unite(result, hub_of(self, at));
  }
  const site *giver = mica_op_has_trait(at->op, MICA_TRAIT_TERMINATOR) ? at->zone->owner : at;
  EACH_OPERAND (each, at) {
    if (each->is_converted)
      continue;
    keeps_tensors = true;
    each->use = MICA_TENSOR_READ;
    if (giver && giver->hub && each->tensor->is_converted)
      body_link(self, each, giver->hub, LINK_MAYBE);
    else if (giver && giver->hub)
      tensor_unite(each->tensor, giver->hub);
  }
  return !(keeps_tensors || at->hub) || may_keep_tensors(self, at->op) ||
         MICA_OP_ERROR(at->op, "has tensors, and nothing says how it would work on buffers");
}

// No branch leads to such an argument's block.
static bool is_unreached(const tensor *each) {
  return each->value && !each->sources && !mica_value_op(each->value) && mica_block_previous(each->zone->block) &&
         !mica_block_first_edge(each->zone->block);
}

bool body_describe(body *self) {
  if (self->summary)
    body_describe_boundary(self);
  EACH_IN (site, at, self->sites)
    if (!describe_op(self, at))
      return false;
  EACH_IN (tensor, each, self->tensors) {
    each->is_converted |= is_unreached(each);
    each->is_read_only |= each->value && !each->is_converted;
  }
  EACH_IN (site, at, self->sites)
    if (!describe_unknown(self, at))
      return false;
  return true;
}
