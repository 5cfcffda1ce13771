// What a solution of integer ranges says about an op.
#ifndef MICA_DATAFLOW_RANGES_H
#define MICA_DATAFLOW_RANGES_H

#include <mica/dataflow.h>

// A value that the op's one result equals whenever its operands are in their ranges, or NULL.
mica_value *ranges_simplify(mica_dataflow *flow, const mica_op *op);

#endif
