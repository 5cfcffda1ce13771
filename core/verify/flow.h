// The rules for where control goes, and for the values that go with it. Each returns false after a diagnostic.
#ifndef MICA_VERIFY_FLOW_H
#define MICA_VERIFY_FLOW_H

#include "ir/layout.h"

// For an op that is a terminator or has successors.
bool flow_check_placement(const mica_op *op);
// For a branch whose table holds.
bool flow_check_branch(const mica_op *op);
// Before the ops in a region, and after those in a block.
bool flow_check_region(const mica_region *region);
bool flow_check_block_end(const mica_block *block);
// For an op with the `region_flow` interface, once all else about it holds.
bool flow_check_region_flows(const mica_op *op, const mica_region_flow_interface *interface);

// What `flow_check_block_end` refuses. A detached block needs none.
bool block_lacks_terminator(const mica_block *block);

#endif
