// What a solution of integer ranges says about an op.
#ifndef MICA_DATAFLOW_RANGES_H
#define MICA_DATAFLOW_RANGES_H

#include <mica/range.h>

// A value that the op's one result equals whenever its operands are in their ranges, or NULL.
mica_value *ranges_simplify(mica_dataflow *flow, const mica_op *op);
// Narrows the range of an argument of one of the op's regions, such as a counter, given those of the op's operands.
void ranges_infer_argument(const mica_op *op, const mica_int_range *operands, const mica_value *argument,
                           mica_int_range *range);

#endif
