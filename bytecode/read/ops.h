// What the files that read the section of ops share. What returns false or NULL has failed the reading.
#ifndef MICA_READ_OPS_H
#define MICA_READ_OPS_H

#include "read/decoder.h"

// Each adds to the end of a block. The second reads ops of the commonest shapes until it meets another, or has read
// `most`, and returns how many. It never fails.
bool decode_op(decoder *reader, mica_block *block);                           // ops.c
uint64_t decode_plain_ops(decoder *reader, mica_block *block, uint64_t most); // plain_ops.c

// regions.c

bool decode_regions(decoder *reader, mica_op *op, bool is_isolated);
// Regions count on bytes that are yet to come, and nested ones must not count on the same. Returns `count`, or zero.
size_t claim_room(decoder *reader, uint64_t count);
// Whether the region has counted this many more values, each of which may then be defined.
bool check_room_for_values(decoder *reader, size_t count);
void define_value(decoder *reader, mica_value *value);

// fields.c

// A reference to a record of properties, as the slots of an op with this name.
const mica_attr *const *take_properties(decoder *reader, op_name *name);
// The same for an index, if that record has been decoded for such an op. It reports nothing.
const mica_attr *const *find_properties(const decoder *reader, op_name *name, uint64_t index);
// Gives a new op the properties in `slots`, which may be NULL.
void store_properties(thread_state *thread, mica_op *op, const mica_attr *const *slots);
// Gives an op its dictionary, of which the entries that its table names are properties.
bool store_dictionary(decoder *reader, mica_op *op, const mica_attr *dictionary);

// use_order.c

// Passes over the orders of the uses of some of `count` values. With `values`, it notes them for later.
void take_use_orders(decoder *reader, mica_value *const *values, size_t count);
// Applies and drops the orders from `first` on.
bool apply_use_orders(decoder *reader, size_t first);

#endif
