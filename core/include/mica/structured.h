// Structured ops: a nest of loops that is stated and not spelled out. Each loop counts up from zero, and at each point
// of the nest a scalar body gets one element of every operand, chosen by that operand's indexing map, and gives the new
// element of each init. docs/structured.md has examples.
//
//     .operands = "inputs*: any, inits*: shaped",
//     .results = "results*: tensor",
//     .regions = "body: block",
//     .traits = "recursive_effects",
//     .interfaces = MICA_INTERFACES(&structure),
//     .verify_regions = mica_structured_verify,
//
// The inits are all tensors, each tied to a result, or all memrefs. An input that is neither is passed whole, and its
// map has no results. An op without operands that is directly in the body may depend on the point.
#ifndef MICA_STRUCTURED_H
#define MICA_STRUCTURED_H

#include <mica/shape.h>

#define MICA_IMPLEMENT_STRUCTURED MICA_IMPLEMENT(mica_structured_interface, "mica.structured")

// From this follow the op's destinations, effects, speculation, escapes and evaluation, unless it states its own.
// The hooks must go only by the op's attributes and the ranks of its operands, since their answers are kept for all
// ops that agree in those.
typedef struct mica_structured_interface {
  MICA_INTERFACE_HEADER;
  // An array with an affine map for each operand, from the loops to its dimensions. It is asked only of an op that has
  // passed its `verify` hook, or by that hook, and may return NULL after a diagnostic.
  const mica_attr *(*indexing_maps)(const mica_op *op);
  const char *inits; // The last operand field. All operands before it are inputs.
  // Optional. Whether a loop's turns must stay in order. Without it, those are the loops that no init's map uses.
  bool (*is_reduction)(const mica_op *op, size_t loop);
  void *user_data;
} mica_structured_interface;

// Later releases may add fields at the end.
typedef struct mica_structure {
  size_t input_count, operand_count, loop_count;
  const mica_attr *const *maps; // For each operand.
  const bool *is_reduction;     // For each loop.
  // For each loop, the size of the first dimension that it alone indexes. Any other such must be the same.
  const mica_size *sizes;
  mica_block *body; // With an argument for each operand.
} mica_structure;

// Describes a structured op, in the scratch arena. NULL for any other op, and after a diagnostic if the maps do not
// suit the operands.
MICA_API const mica_structure *mica_op_structure(const mica_op *op);
// Whether an operand of a valid op is an init whose every element is written once and never read, so that it gives
// only a shape.
MICA_API bool mica_structure_overwrites(const mica_structure *nest, size_t operand);
// The `verify_regions` hook of such an op. It checks the maps, the body's arguments and terminator, the results, and
// the shapes if every loop has a static size.
MICA_API bool mica_structured_verify(const mica_op *op);

#endif
