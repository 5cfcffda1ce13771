// `linalg-generalize-named-ops`: writes out what the structured interface says of an op, as a `linalg.generic`.
#include "ops.h"

#include <mica/pass.h>

static const mica_attr *iterator_types(mica_context *context, const mica_structure *nest) {
  const mica_attr **kinds = MICA_SCRATCH(context, const mica_attr *, nest->loop_count);
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    kinds[loop] = mica_attr_enum(context, "linalg.iterator_type", nest->is_reduction[loop]);
  return mica_attr_array(context, kinds, nest->loop_count);
}

static void use_own_terminator(mica_op *terminator) {
  if (!mica_op_is(terminator, "linalg.yield") &&
      MICA_BUILD(mica_builder_before(terminator), "linalg.yield", .operands = mica_op_operands(terminator),
                 .operand_count = mica_op_operand_count(terminator)))
    mica_op_erase(terminator);
}

mica_op *mica_linalg_generalize(mica_op *op) {
  const mica_structure *nest = mica_op_structure(op);
  if (!nest || mica_op_is(op, "linalg.generic"))
    return nest ? op : NULL;
  mica_context *context = mica_op_context(op);
  mica_op *generic = MICA_BUILD(
      mica_builder_before(op), "linalg.generic", .operands = mica_op_operands(op), .operand_count = nest->operand_count,
      MICA_SEGMENTS(nest->input_count, nest->operand_count - nest->input_count),
      MICA_NAMED_ATTRS({"indexing_maps", mica_attr_array(context, nest->maps, nest->operand_count)},
                       {"iterator_types", iterator_types(context, nest)}));
  if (!generic)
    return NULL;
  mica_region_move_blocks(mica_op_region(op, 0), mica_op_region(generic, 0), NULL);
  use_own_terminator(mica_block_last_op(nest->body));
  mica_op_replace(op, mica_op_results(generic), mica_op_result_count(generic));
  return generic;
}

static bool generalize(mica_op *op, mica_rewriter *rewriter) {
  return (!mica_op_is(op, "linalg.generic") && mica_linalg_generalize(op)) ||
         mica_rewriter_decline(rewriter, "it is no named structured op");
}

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  static const mica_pattern_def patterns[] = {{MICA_PATTERN("generalize", NULL), .rewrite = generalize}, {0}};
  mica_patterns *set = mica_patterns_create(mica_context_scratch(mica_op_context(root)));
  return mica_patterns_add(set, patterns) && mica_rewrite_greedily(root, set, NULL);
}

static const mica_pass_def passes[] = {
    {MICA_PASS("linalg-generalize-named-ops", "Rewrites every structured op as a `linalg.generic`."),
     .title = "LinalgGeneralizeNamedOpsPass", .run = run},
    {0},
};

const mica_dialect_def linalg_generalizing_part = {MICA_DIALECT_PART, .passes = passes};
