// A dialect `k` with slices of the ops of `tensor`, `affine`, `vector`, `llvm`, `linalg` and a hardware dialect. Under
// their own names, `mlir-opt` prints the same text for them.
#ifndef MICA_TESTS_KIT_H
#define MICA_TESTS_KIT_H

#include "fixture.h"

// Registers the dialect and reads ops, which must verify, as the body of a function. Its arguments are
// `%arg0: tensor<8x16xf32>`, `%arg1: memref<?x?xf32>`, the indices `%arg2` to `%arg4`, and `%arg5: i32`.
mica_op *parse_body(mica_context *context, const char *ops);
// Checks that the ops print as `printed`, and that the generic form has `generic` in it and reads back the same.
void expect_text(mica_context *context, const char *ops, const char *printed, const char *generic);
// Checks that the ops do not parse, or do not verify, for this reason.
void expect_refusal(mica_context *context, const char *ops, const char *reason);
// Checks that the table of an op `m.op` is refused for this reason.
void expect_mistake(const mica_op_def *op, const char *reason);

// The parts of the dialect, each from the file that tests it.
extern const mica_dialect_def index_ops, affine_ops, body_ops, name_ops, result_ops;

#endif
