// Numbers the ops and blocks of a body, and makes a node for each tensor. Isolated ops inside are bodies of their own.
#include "transforms/bufferize/body.h"

#include <mica/promote.h>

// The graph

static tensor *add_tensor(body *self, mica_value *value, zone *in, point defined) {
  tensor *made = MICA_NEW(self->arena, tensor, 1);
  *made = (tensor){.value = value, .type = value ? mica_value_type(value) : NULL, .zone = in, .defined = defined};
  mica_list_push(self->tensors, made);
  if (value)
    mica_map_set(self->tensor_of, value, made);
  return made;
}

tensor *body_add_hub(body *self, const site *at, bool is_read_only) {
  tensor *hub = add_tensor(self, NULL, at ? at->zone : NULL, at ? at->end + 1 : self->last_point);
  hub->giver = at ? at->op : NULL;
  hub->is_read_only = is_read_only;
  return hub;
}

tensor *tensor_leader(tensor *member) {
  for (; member->leader; member = member->leader)
    if (member->leader->leader)
      member->leader = member->leader->leader;
  return member;
}

void tensor_unite(tensor *a, tensor *b) {
  if (tensor_leader(a) != tensor_leader(b))
    tensor_leader(a)->leader = tensor_leader(b);
}

// The targets of one operand get one buffer, whether that is a copy or not.
void body_link(body *self, operand *source, tensor *target, link_kind kind) {
  if (source->targets)
    tensor_unite(target, source->targets->target);
  link *made = MICA_NEW(self->arena, link, 1);
  *made = (link){kind, source, target, source->targets, target->sources};
  source->targets = target->sources = made;
}

operand *site_operand_from(const site *at, size_t index) {
  for (; at->operands && index < mica_op_operand_count(at->op); index++)
    if (at->operands[index])
      return at->operands[index];
  return NULL;
}

// Control

static bool goes_back(const mica_op *op, const mica_region_flow_interface *interface) {
  mica_flow *flows = MICA_SCRATCH(mica_op_context(op), mica_flow, mica_op_region_count(op) + 1);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i)) {
      const mica_op *last = mica_block_last_op(block);
      const bool leaves = mica_op_has_trait(last, MICA_TRAIT_TERMINATOR) && !mica_op_successor_count(last);
      for (size_t count = leaves ? interface->flows(op, last, NULL, flows) : 0; count--;)
        if (flows[count].target)
          return true;
    }
  return false;
}

static bool may_repeat(const mica_op *op) {
  const mica_block *entry = mica_op_entry(op, 0);
  if (mica_op_has_trait(op, MICA_TRAIT_WRAPPER) ||
      (entry && mica_op_interface(mica_block_first_op(entry), MICA_INTERFACE_COMBINING)))
    return false;
  const mica_region_flow_interface *interface = mica_op_interface(op, MICA_INTERFACE_REGION_FLOW);
  return !interface || mica_op_interface(op, MICA_INTERFACE_LOOP) || goes_back(op, interface);
}

// Only an op that can carry any value from turn to turn is known to run them in order.
static bool may_run_at_once(const site *at) {
  return at->repeats && !mica_op_interface(at->op, MICA_INTERFACE_CARRY);
}

// The walk

static bool has_tensors(const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (is_tensor_type(mica_value_type(mica_op_operand(op, i))))
      return true;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (is_tensor_type(mica_value_type(mica_op_result(op, i))))
      return true;
  return false;
}

typedef struct descent {
  body *self;
  const mica_op *op;
  site *owner; // NULL for the root.
} descent;

static bool survey_regions(void *user_data);

static void survey_op(body *self, mica_op *op, zone *in) {
  const bool is_entered = mica_op_region_count(op) && !mica_op_has_trait(op, MICA_TRAIT_ISOLATED);
  if (!is_entered && !has_tensors(op))
    return;
  site *at = MICA_NEW(self->arena, site, 1);
  *at = (site){.op = op, .zone = in, .start = ++self->last_point, .repeats = is_entered && may_repeat(op)};
  mica_list_push(self->sites, at);
  if (is_entered)
    mica_descend(survey_regions, &(descent){self, op, at});
  at->end = ++self->last_point;
  self->last_point++;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (is_tensor_type(mica_value_type(mica_op_result(op, i))))
      add_tensor(self, mica_op_result(op, i), in, self->last_point);
}

static point earlier(point a, point b) {
  return a < b ? a : b;
}

static void find_stretches(const body *self, const mica_region *region) {
  stretch *current = NULL;
  MICA_EACH_BLOCK (block, region) {
    zone *in = mica_map_get(self->zone_of, block);
    if (!current || current->end < in->start) {
      current = MICA_NEW(self->arena, stretch, 1);
      *current = (stretch){in->start, in->end};
    }
    in->stretch = current;
    MICA_EACH_EDGE (edge, block) {
      const zone *from = mica_map_get(self->zone_of, mica_op_block(mica_edge_op(edge)));
      current->end = from->end > current->end ? from->end : current->end;
    }
  }
}

static void survey_region(body *self, const mica_region *region, site *owner) {
  zone outer = owner ? *owner->zone : (zone){.cycle_start = UINT32_MAX};
  if (owner && owner->repeats)
    outer.cycle_start = earlier(outer.cycle_start, owner->start);
  if (mica_region_first_block(region) != mica_region_last_block(region))
    outer.cycle_start = earlier(outer.cycle_start, self->last_point);
  MICA_EACH_BLOCK (block, region) {
    zone *in = MICA_NEW(self->arena, zone, 1);
    *in = (zone){block, owner, owner && may_run_at_once(owner) ? owner : outer.parallel, ++self->last_point,
                 .cycle_start = outer.cycle_start};
    mica_map_set(self->zone_of, block, in);
    MICA_EACH_OP (op, block)
      survey_op(self, op, in);
    in->end = ++self->last_point;
  }
  find_stretches(self, region);
}

static void add_arguments(body *self, const mica_block *block) {
  zone *in = mica_map_get(self->zone_of, block);
  for (size_t i = 0; i < mica_block_argument_count(block); i++)
    if (is_tensor_type(mica_value_type(mica_block_argument(block, i))))
      add_tensor(self, mica_block_argument(block, i), in, in->start);
}

static bool survey_regions(void *user_data) {
  const descent *step = user_data;
  for (size_t i = 0; i < mica_op_region_count(step->op); i++)
    survey_region(step->self, mica_op_region(step->op, i), step->owner);
  for (size_t i = mica_op_region_count(step->op); i--;)
    MICA_EACH_BLOCK (block, mica_op_region(step->op, i))
      add_arguments(step->self, block);
  return true;
}

static void add_operands(body *self, site *at) {
  for (size_t i = 0; i < mica_op_operand_count(at->op); i++) {
    tensor *used = mica_map_get(self->tensor_of, mica_op_operand(at->op, i));
    if (!used)
      continue;
    if (!at->operands)
      at->operands = MICA_NEW(self->arena, operand *, mica_op_operand_count(at->op));
    at->operands[i] = MICA_NEW(self->arena, operand, 1);
    *at->operands[i] = (operand){at, i, used, .next_use = used->uses};
    used->uses = at->operands[i];
  }
}

body *body_survey(const bufferizer *shared, mica_op *root) {
  mica_arena *arena = mica_context_scratch(shared->context);
  body *self = MICA_NEW(arena, body, 1);
  *self = (body){shared,
                 arena,
                 root,
                 .summary = mica_map_get(shared->summaries, root),
                 .sites = mica_list_create(arena),
                 .tensors = mica_list_create(arena),
                 .tensor_of = mica_map_create(arena),
                 .zone_of = mica_map_create(arena),
                 .dominance = mica_dominance_create(arena)};
  survey_regions(&(descent){self, root, NULL});
  self->last_point++;
  EACH_IN (site, at, self->sites)
    add_operands(self, at);
  return self;
}
