// Finds the joins that are no real choice, such as a buffer that a loop changes in place and hands from turn to turn.
// Nearly all that bufferization makes are of this kind, and as views they cost the passes nothing.
//
// The joins of one op that feed each other form a group, by union-find. If all that enters a group comes from one root
// outside the op, each member is a view of that root.
#include "buffers/graph.h"

typedef struct group {
  buffer *member;
  struct group *leader; // NULL for the leader itself.
  buffer *source;
  bool has_choice;
} group;

static group *leader_of(group *member) {
  for (; member->leader; member = member->leader)
    if (member->leader->leader)
      member->leader = member->leader->leader;
  return member;
}

static void unite(group *a, group *b) {
  if (b && leader_of(a) != leader_of(b))
    leader_of(a)->leader = leader_of(b);
}

static buffer *source_of(const buffer_graph *graph, const buffer_use *use) {
  return buffer_root(buffer_of(graph, mica_op_operand(use->op, use->operand)));
}

static void add_joins(const buffer_graph *graph, mica_value *const *values, size_t count, mica_list *groups) {
  for (size_t i = 0; i < count; i++) {
    buffer *node = mica_map_get(graph->by_value, values[i]);
    if (!node || node->kind != BUFFER_JOIN)
      continue;
    group *single = MICA_SCRATCH(mica_arena_context(graph->arena), group, 1);
    single->member = node;
    mica_list_push(groups, single);
  }
}

static mica_list *list_joins(const buffer_graph *graph, const mica_op *op) {
  mica_list *groups = mica_list_create(mica_context_scratch(mica_op_context(op)));
  add_joins(graph, mica_op_results(op), mica_op_result_count(op), groups);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    if (mica_op_entry(op, i))
      add_joins(graph, mica_block_arguments(mica_op_entry(op, i)), mica_block_argument_count(mica_op_entry(op, i)),
                groups);
  return groups;
}

void find_invariant_joins(const buffer_graph *graph, const mica_op *op) {
  if (!mica_op_region_count(op) && !mica_op_is(op, "arith.select"))
    return;
  const mica_list *groups = list_joins(graph, op);
  mica_map *by_member = mica_map_create(mica_context_scratch(mica_op_context(op)));
  EACH_IN (group, join, groups)
    mica_map_set(by_member, join->member, join);
  EACH_IN (group, join, groups)
    EACH_IN (const buffer_use, use, join->member->sources) {
      unite(join, mica_map_get(by_member, source_of(graph, use)));
      unite(join, mica_map_get(by_member, mica_list_at(use->targets, 0))); // So a use has only views, or none.
    }
  EACH_IN (group, join, groups)
    EACH_IN (const buffer_use, use, join->member->sources) {
      buffer *source = source_of(graph, use);
      group *leader = leader_of(join);
      if (mica_map_get(by_member, source))
        continue;
      // What a terminator can name is either of one of the op's own regions, or outside the op.
      const bool is_inside = mica_block_parent(mica_value_block(source->value)) == op;
      leader->has_choice |= is_inside || (leader->source && leader->source != source);
      leader->source = source;
    }
  EACH_IN (group, join, groups)
    join->member->viewed = leader_of(join)->has_choice ? NULL : leader_of(join)->source;
}

void find_invariant_result(const buffer_graph *graph, buffer *result, const mica_op *function) {
  const buffer_use *first = mica_list_at(result->sources, 0);
  buffer *source = first ? source_of(graph, first) : NULL;
  bool is_argument =
      source && !mica_value_op(source->value) && mica_value_block(source->value) == mica_op_entry(function, 0);
  EACH_IN (const buffer_use, use, result->sources)
    is_argument &= source_of(graph, use) == source;
  result->viewed = is_argument ? source : NULL;
}
