// Seeded nests of loops must compute the same after each transformation.
#include "writers.h"

#include <mica/affine_loops.h>
#include <mica/pass.h>

TEST_IN_CONTEXT(tiling_keeps_what_nests_compute) {
  check_programs(context, &nests, "affine-loop-tile{tile-size=2}");
  check_programs(context, &nests, "affine-loop-tile{tile-sizes=3,4 separate},affine-loop-unroll{unroll-factor=-1}");
}

TEST_IN_CONTEXT(unrolling_keeps_what_nests_compute) {
  check_programs(context, &nests, "affine-loop-unroll{unroll-factor=3 unroll-num-reps=2 cleanup-unroll}");
}

TEST_IN_CONTEXT(jamming_keeps_what_nests_compute) {
  check_programs(context, &nests, "affine-loop-unroll-jam{unroll-jam-factor=2}");
}

// The interpreter runs the turns of a parallel loop in order, so this pass runs them backwards.
static bool reverse_parallel_loops(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_context *context = mica_op_context(root);
  const mica_attr *mirror = mica_attr_from_text(context, MICA_STR("affine_map<(i)[n] -> (n - 1 - i)>"));
  MICA_EACH_NESTED_OP (op, root) {
    mica_counter counter;
    if (!mica_op_is(op, "affine.parallel") || !mica_op_loop_counter(op, 0, &counter) || !counter.upper.constant ||
        !mica_attr_is_int(counter.lower.constant, 0))
      continue;
    mica_builder *builder = mica_builder_before(mica_block_first_op(mica_op_entry(op, 0)));
    mica_value *turns = mica_builder_constant(builder, NULL, counter.upper.constant, NULL);
    mica_value *last =
        MICA_BUILD_VALUE(builder, "affine.apply", MICA_OPERANDS(turns, turns), MICA_NAMED_ATTRS({"map", mirror}));
    mica_value_replace_uses(counter.value, last);
    mica_op_set_operand(mica_value_op(last), 0, counter.value);
  }
  return true;
}

static bool interchange_and_peel(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_list *loops = mica_list_create(mica_context_scratch(mica_op_context(root)));
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_is(op, "affine.for"))
      mica_list_push(loops, op);
  for (mica_op *loop; (loop = mica_list_pop(loops));)
    if (!mica_affine_loop_interchange(loop) && !mica_affine_loop_inner(loop) && mica_op_result_count(loop))
      mica_affine_loop_peel(loop, 4);
  return true;
}

static const mica_pass_def own_passes[] = {
    {MICA_PASS("reverse", "Reverses normal parallel loops."), .run = reverse_parallel_loops},
    {MICA_PASS("interchange", "Interchanges loops, or else peels them."), .run = interchange_and_peel},
    {0},
};

TEST_IN_CONTEXT(parallelizing_and_normalizing_keep_what_nests_compute) {
  ck_assert(mica_pass_register(context, own_passes));
  check_programs(context, &nests,
                 "affine-parallelize{parallel-reductions},affine-loop-normalize{promote-single-iter},reverse");
}

TEST_IN_CONTEXT(interchanging_and_peeling_keep_what_nests_compute) {
  ck_assert(mica_pass_register(context, own_passes));
  check_programs(context, &nests, "interchange");
}
