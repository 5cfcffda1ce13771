// Clears a reshape from between two ops that could otherwise be fused. The one on the collapsed side gets a loop for
// each expanded dimension, and its other operands are reshaped instead. Loops are split and not reordered, so a
// reduction combines its elements as before.
#include "passes/nest.h"

// Each step adds loops to an op, so this bounds how often one is rebuilt.
enum { MOST_LOOPS = 8 };

// How the loops of an op are split.
typedef struct splitting {
  mica_op *op;
  const mica_structure *nest;
  size_t operand;               // The one that is reshaped.
  const mica_type *expanded;    // Its type on the other side.
  const mica_range *groups;     // For each of its dimensions, those of `expanded`.
  size_t count;                 // Of the new loops.
  mica_range parts[MOST_LOOPS]; // For each old loop, the new ones.
  mica_index sizes[MOST_LOOPS]; // For each new loop that is a part of a split one.
} splitting;

// Every operand must be reshaped alike, so their types have to agree on the size of a loop that is split.
static bool can_follow(const splitting *split, size_t operand) {
  const mica_attr *map = split->nest->maps[operand];
  const mica_type *type = mica_value_type(mica_op_operand(split->op, operand));
  if (!mica_affine_is_projected_permutation(map, false) || (is_tensor(type) && mica_type_encoding(type)))
    return false;
  for (size_t i = 0; i < mica_attr_child_count(map); i++)
    if (split->parts[chosen_by(map, i)].count > 1 &&
        mica_type_shape(type)[i] != split->nest->sizes[chosen_by(map, i)].index.constant)
      return false;
  return true;
}

static bool plan_split(splitting *split) {
  const mica_attr *map = split->nest->maps[split->operand];
  split->count = mica_type_rank(split->expanded);
  if (!split->nest->loop_count || split->count <= split->nest->loop_count || split->count > MOST_LOOPS ||
      !mica_affine_is_permutation(map) || !body_can_move(split->nest->body))
    return false;
  for (size_t i = 0; i < split->nest->loop_count; i++)
    split->parts[chosen_by(map, i)].count = split->groups[i].count;
  for (size_t loop = 1; loop < split->nest->loop_count; loop++)
    split->parts[loop].start = split->parts[loop - 1].start + split->parts[loop - 1].count;
  for (size_t i = 0; i < split->nest->operand_count; i++)
    if (!can_follow(split, i))
      return false;
  return true;
}

static void take_sizes(splitting *split, mica_builder *builder, const mica_index *sizes) {
  for (size_t i = 0; i < split->nest->loop_count; i++) {
    const size_t first = split->parts[chosen_by(split->nest->maps[split->operand], i)].start;
    for (size_t j = 0, at = split->groups[i].start; j < split->groups[i].count; j++, at++) {
      const int64_t stated = mica_type_shape(split->expanded)[at];
      split->sizes[first + j] =
          (mica_index){stated == MICA_DYNAMIC ? mica_builder_index(builder, sizes[at]) : NULL, stated};
    }
  }
}

// The groups of an operand, and its new map.
static const mica_attr *regroup(const splitting *split, size_t operand, const mica_attr **map) {
  const mica_attr *old = split->nest->maps[operand];
  mica_range groups[MOST_LOOPS];
  int64_t loops[MOST_LOOPS];
  size_t rank = 0;
  for (size_t i = 0; i < mica_attr_child_count(old); i++) {
    const mica_range parts = split->parts[chosen_by(old, i)];
    groups[i] = (mica_range){rank, parts.count};
    for (size_t j = 0; j < parts.count; j++)
      loops[rank++] = (int64_t)(parts.start + j);
  }
  *map = mica_affine_projection(mica_attr_context(old), split->count, loops, rank);
  return mica_attr_groups(mica_attr_context(old), groups, mica_attr_child_count(old));
}

static mica_value *build_expanded(const splitting *split, mica_builder *builder, size_t operand,
                                  const mica_attr *groups) {
  mica_value *value = mica_op_operand(split->op, operand);
  const mica_type *type = mica_value_type(value);
  mica_index sizes[MOST_LOOPS];
  int64_t shape[MOST_LOOPS];
  size_t rank = 0;
  for (size_t i = 0; i < indexed_rank(type); i++) {
    const mica_range parts = split->parts[chosen_by(split->nest->maps[operand], i)];
    for (size_t j = 0; j < parts.count; j++, rank++) {
      sizes[rank] = parts.count > 1 ? split->sizes[parts.start + j] : mica_builder_sizes(builder, value)[i];
      shape[rank] = sizes[rank].constant;
    }
  }
  if (rank == indexed_rank(type))
    return value;
  if (mica_op_is(mica_value_op(value), "tensor.empty"))
    return mica_builder_empty(builder, type, sizes, rank);
  return MICA_BUILD_OR_FOLD(builder, "tensor.expand_shape", MICA_FIELDS(MICA_FIELD("source", value)),
                            MICA_INDEX_LISTS({"output_shape", sizes, rank}),
                            MICA_NAMED_ATTRS({"reassociation", groups}),
                            MICA_RESULTS(mica_type_with_shape(type, shape, rank)));
}

// Each old loop counts through its parts in row-major order.
static void reindex(const splitting *split) {
  mica_context *context = mica_op_context(split->op);
  const mica_attr *sums[MOST_LOOPS];
  mica_value *symbols[MOST_LOOPS];
  size_t symbol_count = 0;
  for (size_t loop = 0; loop < split->nest->loop_count; loop++) {
    const mica_range parts = split->parts[loop];
    sums[loop] = mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)parts.start);
    for (size_t part = parts.start + 1; part < parts.start + parts.count; part++) {
      const mica_index size = split->sizes[part];
      const mica_attr *factor = size.value ? mica_affine_leaf(context, MICA_AFFINE_SYMBOL, (int64_t)symbol_count)
                                           : mica_affine_leaf(context, MICA_AFFINE_CONSTANT, size.constant);
      if (size.value)
        symbols[symbol_count++] = size.value;
      sums[loop] = mica_affine_binary(MICA_AFFINE_ADD, mica_affine_binary(MICA_AFFINE_MUL, sums[loop], factor),
                                      mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)part));
    }
  }
  body_reindex(split->nest->body,
               mica_attr_affine_map(context, split->count, symbol_count, sums, split->nest->loop_count), symbols);
}

// The first operand with the same value and map, among a few.
static size_t first_like(const splitting *split, size_t operand) {
  enum { MOST_COMPARED = 64 };
  for (size_t i = 0; i < operand && i < MOST_COMPARED; i++)
    if (mica_op_operand(split->op, i) == mica_op_operand(split->op, operand) &&
        split->nest->maps[i] == split->nest->maps[operand])
      return i;
  return operand;
}

// `given` is the reshaped operand on the expanded side, or NULL to build that too. The old op is left without a body.
static mica_op *build_split(const splitting *split, mica_builder *builder, mica_value *given) {
  draft made = draft_of(split->op, split->nest);
  for (size_t i = 0; i < made.operand_count; i++) {
    const mica_attr *groups = regroup(split, i, &made.maps[i]);
    const size_t first = first_like(split, i);
    if (first < i)
      made.operands[i] = made.operands[first];
    else
      made.operands[i] =
          given && first == first_like(split, split->operand) ? given : build_expanded(split, builder, i, groups);
  }
  made.loop_count = split->count;
  made.is_reduction = MICA_SCRATCH(mica_op_context(split->op), bool, split->count);
  for (size_t loop = 0; loop < split->nest->loop_count; loop++)
    for (size_t j = 0; j < split->parts[loop].count; j++)
      made.is_reduction[split->parts[loop].start + j] = split->nest->is_reduction[loop];
  reindex(split);
  mica_builder_set_loc(builder, mica_op_loc(split->op));
  return draft_build(builder, &made);
}

// The use by which a tensor is an input of the one op that uses it, which reads each element once. It may also give
// that op the shape of an init.
static mica_use *only_read(const mica_value *tensor) {
  const mica_op *consumer = mica_value_first_use(tensor) ? mica_use_op(mica_value_first_use(tensor)) : NULL;
  const mica_structure *nest = consumer && can_consume(consumer) ? mica_op_structure(consumer) : NULL;
  mica_use *read = NULL;
  MICA_EACH_USE (use, tensor) {
    const size_t operand = mica_use_index(use);
    if (!nest || mica_use_op(use) != consumer || !mica_affine_is_permutation(nest->maps[operand]) ||
        nest->maps[operand] != nest->maps[mica_use_index(mica_value_first_use(tensor))] ||
        (operand >= nest->input_count && !mica_structure_overwrites(nest, operand)))
      return NULL;
    read = operand < nest->input_count ? use : read;
  }
  return read;
}

// The use by which a reshape is the input of a consumer that could take in its producer, or NULL.
static mica_use *find_consumer(const mica_op *reshape) {
  const mica_value *source = mica_op_field(reshape, "source");
  const mica_op *producer = mica_value_op(source);
  if (!mica_op_interface(producer, MICA_INTERFACE_STRUCTURED) || mica_op_result_count(producer) != 1 ||
      !mica_value_has_one_use(source))
    return NULL;
  mica_use *use = only_read(mica_op_result(reshape, 0));
  return use && mica_use_op(use) != producer && mica_op_block(mica_use_op(use)) == mica_op_block(producer) &&
                 !producer_obstacle(producer, mica_op_structure(producer))
             ? use
             : NULL;
}

static bool plan_for(const mica_op *reshape, const mica_use *use, const char *expanded, splitting *split) {
  *split = (splitting){mica_use_op(use), mica_op_structure(mica_use_op(use)), mica_use_index(use),
                       mica_op_field_type(reshape, expanded),
                       .groups = mica_groups_read(mica_op_attr(reshape, "reassociation"))};
  return plan_split(split);
}

static bool split_producer(mica_op *expand, mica_rewriter *rewriter) {
  splitting split;
  if (!find_consumer(expand) ||
      !plan_for(expand, mica_value_tied_init(mica_op_field(expand, "source")), "result", &split))
    return mica_rewriter_decline(rewriter, "it is not all that keeps two ops from being fused");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  take_sizes(&split, builder, mica_op_indices(expand, "output_shape", NULL));
  mica_value *result = mica_op_result(build_split(&split, builder, NULL), 0);
  mica_op_replace_by(expand, mica_builder_cast(builder, result, split.expanded));
  mica_op_erase(split.op);
  return true;
}

static bool split_consumer(mica_op *collapse, mica_rewriter *rewriter) {
  const mica_use *use = find_consumer(collapse);
  splitting split;
  if (!use || !plan_for(collapse, use, "source", &split))
    return mica_rewriter_decline(rewriter, "it is not all that keeps two ops from being fused");
  mica_builder *builder = mica_builder_before(split.op);
  mica_value *source = mica_op_field(collapse, "source");
  take_sizes(&split, builder, mica_builder_sizes(builder, source));
  mica_value **results = mica_op_results(build_split(&split, builder, source));
  for (size_t i = 0; i < mica_op_result_count(split.op); i++) {
    const mica_type *type = mica_value_type(mica_op_result(split.op, i));
    const mica_attr *map, *groups = regroup(&split, split.nest->input_count + i, &map);
    if (mica_value_type(results[i]) != type)
      results[i] = MICA_BUILD_VALUE(builder, "tensor.collapse_shape", MICA_OPERANDS(results[i]), MICA_RESULTS(type),
                                    MICA_NAMED_ATTRS({"reassociation", groups}));
  }
  mica_op_replace(split.op, results, mica_op_result_count(split.op));
  return true;
}

const mica_pattern_def reshape_sinking_patterns[] = {
    {MICA_PATTERN("split-loops-of-producer", "tensor.expand_shape"), .rewrite = split_producer},
    {MICA_PATTERN("split-loops-of-consumer", "tensor.collapse_shape"), .rewrite = split_consumer},
    {0},
};
