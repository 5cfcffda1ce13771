// Finds the spans of points in which each tensor's contents must be kept: from its definition to each use that needs
// them, along every path. A use in a loop keeps a tensor from outside through the whole loop, for the next turn.
//
// The spans of a class are in a treap by their starts, in which each node knows the latest end below it.
#include "transforms/bufferize/body.h"

// How many branches are followed, for each point of a body, before the spans across them are only estimated.
enum { BRANCHES_PER_POINT = 32 };

// The tree

static void refresh(span *node) {
  node->latest_end = node->end;
  for (size_t side = 0; side < 2; side++)
    if (node->children[side] && node->children[side]->latest_end > node->latest_end)
      node->latest_end = node->children[side]->latest_end;
}

static void insert(span **tree, span *item) {
  span *top = *tree;
  if (!top) {
    *tree = item;
    return;
  }
  const bool side = item->start >= top->start;
  insert(&top->children[side], item);
  span *child = top->children[side];
  if (child->priority > top->priority) {
    top->children[side] = child->children[!side];
    child->children[!side] = top;
    *tree = child;
  }
  refresh(top);
  refresh(*tree);
}

static uint32_t scramble(uint64_t number) {
  for (size_t i = 0; i < 2; i++)
    number = (number ^ number >> 31) * 0x9e3779b97f4a7c15;
  return (uint32_t)(number >> 32);
}

void class_add(alias_class *class, span *item, bool is_write) {
  item->children[0] = item->children[1] = NULL;
  item->latest_end = item->end;
  item->priority = scramble(++class->size);
  insert(is_write ? &class->writes : &class->kept, item);
}

// Which contents matter

static void need(operand *source, mica_list *pending) {
  source->is_needed = true;
  if (!source->tensor->is_needed)
    mica_list_push(pending, source->tensor);
  source->tensor->is_needed = true;
}

// An op that writes says itself whether it reads. Any other needs what is needed of its targets.
static void find_needed(const body *self) {
  mica_list *pending = mica_list_create(self->arena);
  EACH_IN (tensor, each, self->tensors)
    for (operand *use = each->uses; use; use = use->next_use)
      if (use->use & MICA_TENSOR_READ)
        need(use, pending);
  for (const tensor *next; (next = mica_list_pop(pending));)
    for (const link *way = next->sources; way; way = way->next_of_target)
      if (way->kind != LINK_MAYBE && !(way->source->use & MICA_TENSOR_WRITTEN))
        need(way->source, pending);
}

static bool is_view_of_undefined(const tensor *each) {
  const link *way = each->sources;
  return way && !way->next_of_target && way->source->site->table && way->source->tensor->is_undefined &&
         !(way->source->use & MICA_TENSOR_WRITTEN);
}

// Spans

static void keep(const body *self, span way) {
  span *made = MICA_NEW(self->arena, span, 1);
  *made = way;
  if (made->start <= made->end)
    class_add(&tensor_leader(made->tensor)->class, made, false);
}

// Leaves the blocks that branch to this one in `pending`, to be kept to their ends. If many tensors live through many
// blocks that costs too much, and one span covers the stretches from the definition to here, as any path must.
static void follow_branches(body *self, span way, const zone *in, mica_list *pending) {
  if (self->branches_followed < (size_t)BRANCHES_PER_POINT * self->last_point) {
    MICA_EACH_EDGE (edge, in->block) {
      mica_list_push(pending, mica_map_get(self->zone_of, mica_op_block(mica_edge_op(edge))));
      self->branches_followed++;
    }
    return;
  }
  const mica_region *region = mica_block_region(in->block);
  const zone *first = way.tensor->zone;
  if (mica_block_region(first->block) != region)
    mica_list_push(pending, first = mica_map_get(self->zone_of, mica_region_first_block(region)));
  way.start =
      first == way.tensor->zone && first->stretch->start == first->start ? way.tensor->defined : first->stretch->start;
  way.end = in->stretch->end;
  keep(self, way);
}

// Keeps a tensor from its definition up to a point of a block.
static void keep_until(body *self, span way, zone *in, mica_list *pending) {
  const tensor *kept = way.tensor;
  for (;; in = in->owner->zone) {
    way.start = in == kept->zone ? kept->defined : in->start;
    keep(self, way);
    if (in == kept->zone || in->reached == kept)
      return;
    // A slice's indices may have other values in another turn of a loop.
    way.is_direct &= way.cause->slice && in->owner && !in->owner->repeats && !mica_block_previous(in->block);
    if (!way.is_direct)
      in->reached = kept;
    if (mica_block_previous(in->block))
      follow_branches(self, way, in, pending);
    if (mica_block_previous(in->block) || !in->owner)
      return;
    way.end = in->owner->repeats ? in->owner->end : in->owner->start;
  }
}

// Control leaves an op with regions at its start, but any other may still be reading as it writes.
static point read_point(const operand *use) {
  return use->site->table || !mica_op_region_count(use->site->op) ? use->site->end : use->site->start;
}

static bool is_defined_inside(const tensor *each, const site *at) {
  return at->start < each->defined && each->defined <= at->end;
}

// Even if its contents do not matter, a buffer cannot be written for two operands, or by turns that run at once.
static void reserve(const body *self, operand *use) {
  const site *at = use->site, *parallel = at->zone->parallel;
  const bool is_written = use->use & MICA_TENSOR_WRITTEN;
  if (is_written)
    keep(self, (span){at->start, at->end, use->tensor, use, .is_direct = true});
  if ((is_written || use->targets) && parallel && !is_defined_inside(use->tensor, parallel))
    keep(self, (span){parallel->start, parallel->end, use->tensor, .cause = use});
}

static void find_spans(body *self, tensor *each, mica_list *pending) {
  bool is_combined = false;
  for (operand *use = each->uses; use; use = use->next_use) {
    is_combined |= mica_op_interface(use->site->op, MICA_INTERFACE_COMBINING) && use->use & MICA_TENSOR_STAYS;
    if (!use->is_needed || each->is_undefined) {
      reserve(self, use);
      continue;
    }
    keep_until(self, (span){0, read_point(use), each, use, .is_direct = true}, use->site->zone, pending);
    for (zone *in; (in = mica_list_pop(pending));)
      keep_until(self, (span){0, in->end, each, .cause = use}, in, pending);
  }
  if (each->is_shared && !is_combined)
    keep(self, (span){each->defined, each->zone->end, each, .cause = each->sources->source});
  if (each->is_read_only) {
    const point start = each->defined < each->zone->cycle_start ? each->defined : each->zone->cycle_start;
    keep(self, (span){start, self->last_point, .tensor = each});
  }
}

void body_find_spans(body *self) {
  mica_list *pending = mica_list_create(self->arena);
  find_needed(self);
  EACH_IN (tensor, each, self->tensors) {
    each->is_undefined |= is_view_of_undefined(each);
    find_spans(self, each, pending);
  }
}
