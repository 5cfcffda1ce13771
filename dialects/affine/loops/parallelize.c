// Parallelizing: a loop that carries no dependence becomes an `affine.parallel`. A carried value that each turn only
// combines with a term is a reduction. That starts from its identity, so the initial value is combined in afterwards.
#include "loops.h"

#include <mica/arith.h>

#define PARALLELIZED "parallelized"

// The op by which a turn combines a carried value, or NULL if that is no reduction.
static mica_op *find_combiner(const mica_op *loop, size_t index, mica_reduction *kind) {
  const mica_value *so_far = mica_block_argument(mica_op_entry(loop, 0), 1 + index);
  const mica_value *next = mica_op_operand(loop_yield(loop), index);
  mica_op *op = mica_value_op(next);
  if (!mica_value_has_one_use(so_far) || !mica_value_has_one_use(next) ||
      mica_use_op(mica_value_first_use(so_far)) != op)
    return NULL;
  for (*kind = 0; mica_reduction_name(*kind); ++*kind)
    if (mica_arith_reduction_op(*kind) && mica_op_is(op, mica_arith_reduction_op(*kind)))
      return mica_reduction_admits(*kind, mica_value_type(next)) ? op : NULL;
  return NULL;
}

static bool can_parallelize(const mica_op *loop, bool reduces) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(loop));
  for (const mica_dependence *each = mica_dependences_carried(scratch, loop); each; each = each->next)
    if (each->kind != MICA_DEPENDENCE_VALUE || !reduces)
      return loop_refuse_for(loop, PARALLELIZED, each);
  for (size_t i = 0; i < mica_op_result_count(loop); i++)
    if (!find_combiner(loop, i, &(mica_reduction){0}))
      return REFUSE(loop, PARALLELIZED, "it carries a value that is no reduction");
  return true;
}

static const mica_attr *one_group(const mica_attr *map) {
  mica_context *context = mica_attr_context(map);
  const int32_t count = (int32_t)mica_attr_child_count(map);
  return mica_attr_dense(mica_type_tensor(mica_type_int(context, 32), (const int64_t[]){1}, 1, NULL),
                         MICA_BYTES(count));
}

// Builds an `affine.parallel` with the bounds of a loop, and no body.
static mica_op *build_parallel(mica_builder *builder, const mica_op *loop, const mica_attr *const *reductions) {
  mica_context *context = mica_op_context(loop);
  const size_t count = mica_op_result_count(loop);
  const applied_map lower = affine_get_map(loop, LOWER_BOUND), upper = affine_get_map(loop, UPPER_BOUND);
  const mica_attr *step = mica_attr_int(mica_type_int(context, 64), affine_counter_step(loop, 0));
  return MICA_BUILD(builder, "affine.parallel",
                    MICA_FIELDS({"inputs", lower.inputs, lower.count}, {"inputs", upper.inputs, upper.count}),
                    MICA_NAMED_ATTRS({"reductions", mica_attr_array(context, reductions, count)},
                                     {"lowerBoundsMap", lower.map}, {"lowerBoundsGroups", one_group(lower.map)},
                                     {"upperBoundsMap", upper.map}, {"upperBoundsGroups", one_group(upper.map)},
                                     {"steps", mica_attr_array(context, &step, 1)}),
                    .result_types = mica_value_types(mica_op_results(loop), count), .result_count = count);
}

// Has the body yield a term in the place of a combination, and builds the combination of all with the initial value.
static mica_value *move_combiner(mica_builder *builder, mica_op *parallel, size_t index, mica_op *combiner,
                                 mica_value *initial) {
  const size_t carried = mica_op_operand(combiner, 1) == mica_block_argument(mica_op_entry(parallel, 0), 1 + index);
  mica_op_set_operand(loop_yield(parallel), index, mica_op_operand(combiner, 1 - carried));
  // A new op, since a promise that the old one made of its partial sums may not hold for these.
  mica_value *total =
      MICA_BUILD_VALUE(builder, mica_op_name(combiner), MICA_OPERANDS(initial, mica_op_result(parallel, index)));
  mica_op_erase(combiner);
  return total;
}

static mica_op *parallelize(mica_op *loop) {
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, "is " PARALLELIZED);
  mica_context *context = mica_op_context(loop);
  const size_t count = mica_op_result_count(loop);
  mica_op **combiners = MICA_SCRATCH(context, mica_op *, count + 1);
  const mica_attr **reductions = MICA_SCRATCH(context, const mica_attr *, count + 1);
  bool *is_carried = MICA_SCRATCH(context, bool, count + 1);
  for (size_t i = 0; i < count; i++) {
    mica_reduction kind = 0;
    combiners[i] = find_combiner(loop, i, &kind);
    reductions[i] = mica_attr_int(mica_type_int(context, 64), kind);
    is_carried[1 + i] = true;
  }
  mica_builder *builder = mica_builder_before(loop);
  mica_op *parallel = build_parallel(builder, loop, reductions);
  mica_op_set_discardable(parallel, mica_op_discardable(loop));
  mica_region_move_blocks(mica_op_region(loop, 0), mica_op_region(parallel, 0), NULL);
  mica_value **values = mica_op_field_values(loop, "initial", NULL);
  for (size_t i = 0; i < count; i++)
    values[i] = move_combiner(builder, parallel, i, combiners[i], values[i]);
  mica_block_erase_arguments(mica_op_entry(parallel, 0), is_carried);
  mica_op_replace(loop, values, count);
  return parallel;
}

mica_op *mica_affine_loop_parallelize(mica_op *loop, bool reduces) {
  return loop_expect(loop, 1, __func__) && can_parallelize(loop, reduces) ? parallelize(loop) : NULL;
}

// The pass

static bool may_nest(const mica_op *loop, int64_t most) {
  int64_t around = 0;
  for (const mica_op *op = mica_op_parent(loop); op && around < most; op = mica_op_parent(op))
    around += mica_op_is(op, "affine.parallel");
  return around < most || REFUSE(loop, PARALLELIZED, "enough parallel loops are around it");
}

static void visit(mica_op *loop, mica_pass *pass) {
  mica_context *context = mica_op_context(loop);
  if (!can_parallelize(loop, mica_pass_option_int(pass, "parallel-reductions")) ||
      !may_nest(loop, mica_pass_option_int(pass, "max-nested")) || !mica_rewrite_begin(loop, "parallelize-loop"))
    return;
  parallelize(loop);
  loop_end_rewrite(context, pass, "loops parallelized");
}

bool loop_run_parallelizing(mica_op *root, mica_pass *pass) {
  return loop_visit(root, LOOPS_OUTSIDE_IN, visit, pass);
}
