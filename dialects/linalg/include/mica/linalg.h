// The `linalg` dialect: structured ops (mica/structured.h) on tensors and buffers. A named op is a row, which gives its
// indexing maps as a signature and its scalar body as a formula. docs/structured.md has both notations.
//
//     {MICA_LINALG_OP("linalg.matvec", "Multiplies a matrix by a vector.",
//                     "(m, k): a[m, k], b[k] -> out[m]", "add(out, mul(cast(a), cast(b)))")},
//
// A plugin whose dialect depends on `linalg` writes rows in the same way.
#ifndef MICA_LINALG_H
#define MICA_LINALG_H

#include <mica/dialect.h>
#include <mica/structured.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_linalg_dialect(void);

// Gives a body to an op that a builder has just made, and returns the op. It may be a row, a transpose, a broadcast or
// a `linalg.elementwise`. Returns NULL, having erased the op, after a diagnostic, and quietly if given NULL.
MICA_API mica_op *mica_linalg_add_body(mica_op *op);
// Replaces any structured op by a `linalg.generic`, unless it is one, and returns that. NULL for any other op.
MICA_API mica_op *mica_linalg_generalize(mica_op *op);

// Opens the table of a row, which has the operand fields `inputs` and `outputs`. It may go on with `.attributes` and a
// `.verify` hook. The last two arguments are string literals.
#define MICA_LINALG_OP(name_, summary_, signature_, body_)                                                             \
  MICA_OP(name_, summary_), MICA_LINALG_ROW(signature_, body_),                                                        \
      .operands = "inputs*: any, outputs*: shaped", .results = "results*: tensor & @ranked", .regions = "body: block", \
      .traits = "recursive_effects", .verify_regions = mica_structured_verify,                                         \
      .infer_results = mica_linalg_infer_results, .parse = mica_linalg_parse, .print = mica_linalg_print,              \
      .interfaces = MICA_INTERFACES(&(const mica_structured_interface){                                                \
          MICA_IMPLEMENT_STRUCTURED, .indexing_maps = mica_linalg_indexing_maps, .inits = "outputs"})

// What that is made of, for a table that differs in some way.

#define MICA_LINALG_ROW(signature_, body_)                                                                             \
  .description = "On `" signature_ "` it computes `" body_ "`.", .user_data = &(mica_linalg_row) {                     \
    .size = sizeof(mica_linalg_row), .signature = (signature_), .body = (body_)                                        \
  }

// The `user_data` of a row's table, which the hooks below read.
typedef struct mica_linalg_row {
  size_t size;
  const char *signature;
  const char *body;
} mica_linalg_row;

// The op's attribute `indexing_maps` if it has that property, and otherwise what its signature says.
MICA_API const mica_attr *mica_linalg_indexing_maps(const mica_op *op);
// Gives the op a result for each of its `outputs` that is a tensor.
MICA_API bool mica_linalg_infer_results(mica_relation *relation);
// `{attributes} ins(%a, %b : A, B) outs(%c : C) -> C`
MICA_API bool mica_linalg_parse(mica_parser *parser);
MICA_API void mica_linalg_print(mica_printer *printer, const mica_op *op);

#endif
