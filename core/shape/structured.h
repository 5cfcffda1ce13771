// What the rest of the library needs of structured ops.
#ifndef MICA_SHAPE_STRUCTURED_H
#define MICA_SHAPE_STRUCTURED_H

#include <mica/structured.h>

// The interfaces that follow from being structured.
extern const mica_effects_interface structured_effects;
extern const mica_speculation_interface structured_speculation;
extern const mica_escape_interface structured_escape;

// Whether the body gets elements of an operand of this type, and not the operand itself.
bool structured_indexes(const mica_type *type);
// The loop that alone indexes a dimension, or SIZE_MAX.
size_t structured_loop_at(const mica_attr *map, size_t dimension);
void structured_read_size(mica_value *value, size_t dimension, mica_size *size);
size_t structured_input_count(const mica_op *op, const mica_structured_interface *interface);
// Whether a map is sure to stay within `shape`, given the size of each loop. Those may be MICA_DYNAMIC, but not zero.
bool structured_stays_within(const mica_attr *map, const int64_t *loop_sizes, const int64_t *shape);

#endif
