// The values that control carries into, between and out of an op's regions.
#ifndef MICA_ANALYSIS_REGION_FLOW_H
#define MICA_ANALYSIS_REGION_FLOW_H

#include "ir/layout.h"

// Hears that an operand becomes `target`: an argument of a region or a result of the op.
typedef void (*handover_fn)(mica_use *source, mica_value *target, void *user_data);

// Lists those of `from`, which is `op` or a terminator in it. Nothing is listed if `op` lacks the interface or control
// stays in the region.
void handovers_from(const mica_op *op, const mica_op *from, handover_fn receive, void *user_data);
// Lists all of an op's.
void handovers_in(const mica_op *op, handover_fn receive, void *user_data);

#endif
