// The pass over the type solver, which is in core/lattice.
#include <mica/ir.h>
#include <mica/lattice.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

static bool run(mica_op *op, mica_pass *pass) {
  (void)pass;
  if (!mica_rewrite_begin(op, "infer types"))
    return true;
  const bool inferred = mica_op_infer_types(op);
  mica_rewrite_end(mica_op_context(op));
  return inferred;
}

const mica_pass_def infer_types_pass = {
    MICA_PASS("infer-types", "Resolves unknown types, ranks and sizes through the relations of ops."),
    .run = run,
};
