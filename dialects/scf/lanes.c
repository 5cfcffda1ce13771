// Simplifies the values that a loop or a conditional carries, knowing the op only by its flows.
//
// A channel is a set of sources (an op's operands, from some index on) that all flow to the same sinks (a region's
// arguments or the op's results). `scf.while` has two channels, and the other ops one. A lane is one position in a
// channel, such as one `iter_args` entry with its initial value, argument, yielded value and result.
#include "ops.h"

typedef struct source {
  mica_op *op;
  size_t start;
  struct channel *channel;
} source;

typedef struct lane {
  struct channel *channel;
  mica_value *only; // The one value that the lane is known to carry so far, if any.
  bool varies, is_live;
} lane;

typedef struct channel {
  mica_list *sources;
  mica_flow sinks[2];
  size_t sink_count, width;
  lane *lanes;
} channel;

typedef struct network {
  mica_op *op;
  mica_arena *arena;
  channel channels[2];
  size_t count;
  mica_map *source_of; // By op.
  mica_list *pending;  // Lanes that have news for others.
  // The ops of a wide loop that have no effects, in order; those not yet found to be needed; and those just found to
  // be.
  mica_list *harmless;
  mica_map *idle;
  mica_list *needed;
} network;

static size_t lane_index(const lane *item) {
  return (size_t)(item - item->channel->lanes);
}

static mica_value *source_value(const lane *item, size_t index) {
  const source *from = mica_list_at(item->channel->sources, index);
  return mica_op_operand(from->op, from->start + lane_index(item));
}

static mica_value *sink_value(const network *net, const lane *item, size_t index) {
  const mica_flow *sink = &item->channel->sinks[index];
  const size_t position = sink->first_input + lane_index(item);
  return sink->target ? mica_block_argument(mica_region_first_block(sink->target), position)
                      : mica_op_result(net->op, position);
}

// The lane that a use feeds, or NULL.
static lane *lane_fed_by(const network *net, const mica_use *use) {
  const source *from = mica_map_get(net->source_of, mica_use_op(use));
  return from && mica_use_index(use) >= from->start ? &from->channel->lanes[mica_use_index(use) - from->start] : NULL;
}

// The lane whose sink is this argument, or NULL.
static lane *lane_of_argument(const network *net, const mica_value *value) {
  if (mica_value_op(value))
    return NULL;
  for (const channel *way = net->channels; way < net->channels + net->count; way++)
    if (way->sinks[0].target == mica_block_region(mica_value_block(value)) && way->sinks[0].target &&
        mica_value_index(value) >= way->sinks[0].first_input)
      return &way->lanes[mica_value_index(value) - way->sinks[0].first_input];
  return NULL;
}

// Finding the channels

static channel *channel_for(network *net, const mica_flow *flows, size_t count) {
  for (channel *way = net->channels; way < net->channels + net->count; way++)
    if (way->sinks[0].target == flows[0].target)
      return way;
  channel *way = &net->channels[net->count++];
  *way = (channel){mica_list_create(net->arena), {flows[0], flows[count - 1]}, count, flows[0].operands.count, NULL};
  way->lanes = MICA_NEW(net->arena, lane, way->width);
  for (size_t i = 0; i < way->width; i++)
    way->lanes[i].channel = way;
  return way;
}

static void add_source(network *net, mica_op *op, mica_flow *flows) {
  const mica_region_flow_interface *interface = mica_op_interface(net->op, MICA_INTERFACE_REGION_FLOW);
  const size_t count = interface->flows(net->op, op, NULL, flows);
  if (!flows[0].operands.count)
    return;
  source *from = MICA_NEW(net->arena, source, 1);
  *from = (source){op, flows[0].operands.start, channel_for(net, flows, count)};
  mica_list_push(from->channel->sources, from);
  mica_map_set(net->source_of, op, from);
}

// Returns false if the op carries nothing, or an unknown terminator might carry something too.
static bool find_channels(network *net, mica_op *op) {
  if (!mica_op_result_count(op) && !(mica_op_is(op, "scf.while") && mica_op_operand_count(op)))
    return false;
  mica_arena *arena = mica_context_scratch(mica_op_context(op));
  *net = (network){.op = op, .arena = arena, .source_of = mica_map_create(arena), .pending = mica_list_create(arena)};
  mica_flow *flows = MICA_NEW(arena, mica_flow, mica_op_region_count(op) + 1);
  add_source(net, op, flows);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i)) {
      mica_op *last = mica_block_last_op(block);
      if (mica_op_has_trait(last, MICA_TRAIT_RETURN) || mica_op_is(last, "scf.condition"))
        add_source(net, last, flows);
      else if (!mica_op_successor_count(last) && mica_op_has_trait(last, MICA_TRAIT_UNREGISTERED))
        return false;
    }
  return true;
}

#define EACH_LANE(item, net)                                                                                           \
  for (channel *way = (net).channels; way < (net).channels + (net).count; way++)                                       \
    for (lane * (item) = way->lanes; (item) < way->lanes + way->width; (item)++)

// Lanes that always carry the same value from outside the op

// Notes that a lane may carry `value`, or with NULL anything.
static void meet(network *net, lane *item, mica_value *value) {
  if (item->varies || (value && item->only == value))
    return;
  item->varies = item->only || !value;
  item->only = item->varies ? NULL : value;
  mica_list_push(net->pending, item);
}

static void find_invariants(network *net) {
  EACH_LANE(item, *net)
  for (size_t i = 0; i < mica_list_count(item->channel->sources); i++) {
    mica_value *value = source_value(item, i);
    if (!lane_of_argument(net, value))
      meet(net, item, scf_is_local(value, net->op) ? NULL : value);
  }
  for (const lane *item; (item = mica_list_pop(net->pending));)
    if (item->channel->sinks[0].target)
      MICA_EACH_USE (use, sink_value(net, item, 0))
        if (lane_fed_by(net, use))
          meet(net, lane_fed_by(net, use), item->only);
}

static bool forward_invariants(network *net) {
  bool has_changed = false;
  find_invariants(net);
  EACH_LANE(item, *net)
  for (size_t i = 0; item->only && i < item->channel->sink_count; i++)
    has_changed |= scf_replace_if_used(sink_value(net, item, i), item->only);
  return has_changed;
}

// Lanes that carry what an earlier one does

static bool have_same_sources(const lane *a, const lane *b) {
  for (size_t i = 0; a->channel == b->channel && i < mica_list_count(a->channel->sources); i++)
    if (source_value(a, i) != source_value(b, i))
      return false;
  return a->channel == b->channel;
}

// The first lane with the same sources, found by their hash.
static const lane *find_original(mica_map *originals, const lane *item) {
  uintptr_t hash = (uintptr_t)item->channel;
  for (size_t i = 0; i < mica_list_count(item->channel->sources); i++)
    hash = hash * 1000003 + (uintptr_t)source_value(item, i);
  for (;; hash += 2) {
    const void *key = (const void *)(hash | 1); // NOLINT(performance-no-int-to-ptr)
    const lane *found = mica_map_get(originals, key);
    if (!found)
      mica_map_set(originals, key, item);
    if (!found || have_same_sources(found, item))
      return found ? found : item;
  }
}

static bool merge_duplicates(network *net) {
  mica_map *originals = mica_map_create(net->arena);
  bool has_changed = false;
  EACH_LANE(item, *net) {
    const lane *original = item->channel->width > 1 ? find_original(originals, item) : item;
    for (size_t i = 0; original != item && i < item->channel->sink_count; i++)
      has_changed |= scf_replace_if_used(sink_value(net, item, i), sink_value(net, original, i));
  }
  return has_changed;
}

// Lanes that feed nothing but each other. Dropping one can leave an op unused, and that the next lane. A loop with many
// lanes would be rebuilt for each, so there the search also goes through the ops that have no effects.

enum { MANY_LANES = 32 };

static void list_harmless_ops(network *net) {
  net->harmless = mica_list_create(net->arena);
  net->needed = mica_list_create(net->arena);
  net->idle = mica_map_create(net->arena);
  for (const channel *way = net->channels; way < net->channels + net->count; way++)
    if (way->sinks[0].target && way->width > MANY_LANES)
      MICA_EACH_OP (op, mica_region_first_block(way->sinks[0].target))
        if (mica_op_has_trait(op, MICA_TRAIT_NO_EFFECTS) && mica_op_result_count(op) && !mica_op_region_count(op)) {
          mica_list_push(net->harmless, op);
          mica_map_set(net->idle, op, op);
        }
}

static void mark_live(network *net, lane *item) {
  if (!item || item->is_live)
    return;
  item->is_live = true;
  mica_list_push(net->pending, item);
}

static void mark_needed(network *net, const mica_value *value) {
  mark_live(net, lane_of_argument(net, value));
  if (mica_value_op(value) && mica_map_set(net->idle, mica_value_op(value), NULL))
    mica_list_push(net->needed, mica_value_op(value));
}

static bool has_real_use(const network *net, const mica_value *value) {
  MICA_EACH_USE (use, value)
    if (!lane_fed_by(net, use) && !mica_map_get(net->idle, mica_use_op(use)))
      return true;
  return false;
}

static void mark_really_used(network *net) {
  EACH_LANE(item, *net)
  for (size_t i = 0; i < item->channel->sink_count; i++)
    if (item->channel->sinks[i].target ? has_real_use(net, sink_value(net, item, i))
                                       : mica_value_first_use(sink_value(net, item, i)) != NULL)
      mark_live(net, item);
  const mica_op *op;
  for (size_t i = 0; (op = mica_list_at(net->harmless, i)); i++)
    for (size_t j = 0; j < mica_op_result_count(op); j++)
      if (has_real_use(net, mica_op_result(op, j)))
        mark_needed(net, mica_op_result(op, j));
}

static bool find_dead(network *net) {
  list_harmless_ops(net);
  mark_really_used(net);
  while (mica_list_count(net->pending) || mica_list_count(net->needed)) {
    const lane *item = mica_list_pop(net->pending);
    for (size_t i = 0; item && i < mica_list_count(item->channel->sources); i++)
      mark_needed(net, source_value(item, i));
    const mica_op *op = mica_list_pop(net->needed);
    for (size_t i = 0; op && i < mica_op_operand_count(op); i++)
      mark_needed(net, mica_op_operand(op, i));
  }
  EACH_LANE(item, *net)
  if (!item->is_live)
    return true;
  return false;
}

// Moves the values of live lanes to the front, and returns how many there are.
static size_t keep_live(const channel *way, mica_value **values) {
  size_t kept = 0;
  for (size_t i = 0; i < way->width; i++)
    if (way->lanes[i].is_live)
      values[kept++] = values[i];
  return kept;
}

static void narrow_sources(const channel *way) {
  for (size_t i = 0; i < mica_list_count(way->sources); i++) {
    const source *from = mica_list_at(way->sources, i);
    mica_value **values = mica_op_operands(from->op) + from->start;
    size_t start;
    const char *field = mica_use_field(mica_op_use(from->op, from->start), &start);
    mica_op_splice_field(from->op, field, start, way->width, values, keep_live(way, values));
  }
}

static void narrow_arguments(const network *net, const channel *way) {
  const mica_flow *sink = &way->sinks[0];
  bool *erased = MICA_NEW(net->arena, bool, sink->first_input + way->width);
  for (size_t i = 0; i < way->width; i++)
    erased[sink->first_input + i] = !way->lanes[i].is_live;
  mica_block_erase_arguments(mica_region_first_block(sink->target), erased);
}

static void narrow_results(mica_op *op, const channel *way) {
  mica_value **results = mica_op_results(op);
  const size_t count = keep_live(way, results);
  if (count == way->width)
    return;
  const mica_op *rebuilt = scf_rebuild(op, mica_value_types(results, count), count);
  for (size_t i = 0; i < count; i++)
    mica_value_replace_uses(results[i], mica_op_result(rebuilt, i));
  mica_op_erase(op);
}

static bool erase_dead(network *net) {
  if (!find_dead(net))
    return false;
  for (size_t i = 0; i < net->count; i++)
    narrow_sources(&net->channels[i]);
  for (mica_op *op; (op = mica_list_pop(net->harmless));)
    if (mica_map_get(net->idle, op))
      mica_op_erase(op);
  for (size_t i = 0; i < net->count; i++)
    if (net->channels[i].sinks[0].target)
      narrow_arguments(net, &net->channels[i]);
  for (size_t i = 0; i < net->count; i++)
    if (!net->channels[i].sinks[net->channels[i].sink_count - 1].target)
      narrow_results(net->op, &net->channels[i]);
  return true;
}

bool scf_simplify_lanes(mica_op *op, mica_rewriter *rewriter) {
  network net;
  if (mica_op_is_used_early(op) || !find_channels(&net, op))
    return mica_rewriter_decline(rewriter, "it passes on no values that can be followed");
  const bool has_forwarded = forward_invariants(&net), has_merged = merge_duplicates(&net);
  return erase_dead(&net) || has_forwarded || has_merged ||
         mica_rewriter_decline(rewriter, "no value that it passes on is unused, invariant or a duplicate");
}
