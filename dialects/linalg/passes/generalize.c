// `linalg-generalize-named-ops`: writes out what the structured interface says of an op, as a `linalg.generic`.
#include "passes/nest.h"

mica_op *mica_linalg_generalize(mica_op *op) {
  const mica_structure *nest = mica_op_structure(op);
  if (!nest || mica_op_is(op, "linalg.generic"))
    return nest ? op : NULL;
  const draft made = draft_of(op, nest);
  mica_op *generic = draft_build(mica_builder_before(op), &made);
  if (generic)
    mica_op_replace(op, mica_op_results(generic), mica_op_result_count(generic));
  return generic;
}

static bool generalize(mica_op *op, mica_rewriter *rewriter) {
  return (!mica_op_is(op, "linalg.generic") && mica_linalg_generalize(op)) ||
         mica_rewriter_decline(rewriter, "it is no named structured op");
}

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  static const mica_pattern_def patterns[] = {{MICA_PATTERN("generalize", ANY_STRUCTURED), .rewrite = generalize}, {0}};
  mica_patterns *set = mica_patterns_create(mica_context_scratch(mica_op_context(root)));
  return mica_patterns_add(set, patterns) && mica_rewrite_greedily(root, set, NULL);
}

static const mica_pass_def passes[] = {
    {MICA_PASS("linalg-generalize-named-ops", "Rewrites every structured op as a `linalg.generic`."),
     .title = "LinalgGeneralizeNamedOpsPass", .run = run},
    {0},
};

const mica_dialect_def linalg_generalizing_part = {MICA_DIALECT_PART, .passes = passes};
