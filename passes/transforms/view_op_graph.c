// The pass that draws the IR, with the options that MLIR's has.
#include <mica/pass.h>
#include <mica/print.h>

#include <stdio.h>

static bool run(mica_op *op, mica_pass *pass) {
  const int64_t limit = mica_pass_option_int(pass, "max-label-len");
  const mica_graph_options options = {MICA_GRAPH_OPTIONS,
                                      .no_data_flow = !mica_pass_option_int(pass, "print-data-flow-edges"),
                                      .control_flow = mica_pass_option_int(pass, "print-control-flow-edges"),
                                      .no_attrs = !mica_pass_option_int(pass, "print-attrs"),
                                      .no_types = !mica_pass_option_int(pass, "print-result-types"),
                                      .label_limit = limit > 0 ? (uint64_t)limit : 1};
  // Other threads may be drawing the op's siblings.
  flockfile(stderr);
  const bool is_written = mica_op_print_graph(op, &options, mica_write_file, stderr);
  funlockfile(stderr);
  return is_written || MICA_OP_ERROR(op, "could not be drawn, since standard error takes no more text");
}

const mica_pass_def view_op_graph_pass = {
    MICA_PASS("view-op-graph", "Writes the IR to standard error as a Graphviz graph."),
    .options = "max-label-len: int = 20, print-attrs: bool = true, print-control-flow-edges: bool = false, "
               "print-data-flow-edges: bool = true, print-result-types: bool = true",
    .run = run,
};
