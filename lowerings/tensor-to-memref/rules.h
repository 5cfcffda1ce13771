// How the ops of Mica's dialects work on buffers, where that does not follow from their interfaces.
#ifndef LOWERINGS_TENSOR_TO_MEMREF_RULES_H
#define LOWERINGS_TENSOR_TO_MEMREF_RULES_H

#include <mica/arith.h>
#include <mica/bufferize.h>
#include <mica/core.h>
#include <mica/pass.h>

typedef struct buffer_rule {
  const char *op; // NULL ends an array.
  mica_bufferization_interface table;
} buffer_rule;

#define RULE(op, ...)                                                                                                  \
  {                                                                                                                    \
    op, {                                                                                                              \
      MICA_IMPLEMENT_BUFFERIZATION, __VA_ARGS__                                                                        \
    }                                                                                                                  \
  }

// The ops that become views, copies or the like, and those that become loops.
extern const buffer_rule buffer_rules[], buffer_loop_rules[];
// For any op with the trait `elementwise`.
extern const mica_bufferization_interface buffer_elementwise_table;

static inline const mica_type *type_of_result(const mica_op *op) {
  return mica_value_type(mica_op_result(op, 0));
}

static inline bool is_field(const mica_use *use, const char *field) {
  return mica_str_is(mica_str_from(mica_use_field(use, NULL)), field);
}

// build.c

// Replaces an op by its one result's buffer, or erases one that has none. False if `buffer` is NULL.
bool buffer_replace(mica_op *op, mica_value *buffer);
// Allocates a ranked buffer. Of `sizes`, only those are read that the type leaves dynamic.
mica_value *buffer_allocate(mica_builder *builder, const mica_type *type, const mica_index *sizes);
// The same for an op's result, whose dynamic sizes are in the field `sizes`.
mica_value *buffer_allocate_sized(mica_builder *builder, const mica_op *op);
// Allocates a buffer of a type that has no rank, in the shape of another.
mica_value *buffer_allocate_unranked(mica_builder *builder, mica_value *like, const mica_type *type);
bool buffer_copy(mica_builder *builder, mica_value *source, mica_value *target);
bool buffer_copy_into_slice(mica_builder *builder, mica_value *source, const mica_slice *slice);
// Allocates the buffer of an op's result, as a copy of another. NULL after a diagnostic.
mica_value *buffer_copy_to_result(mica_builder *builder, const mica_op *op, mica_value *source);
// Copies a buffer into another, from these offsets on.
bool buffer_copy_at(mica_builder *builder, mica_value *source, mica_value *target, mica_index *offsets);
mica_value *buffer_constant(mica_builder *builder, int64_t number);

// dealloc.c
bool buffer_lower_dealloc(mica_op *op, mica_builder *builder);

// empty.c
bool buffer_eliminate_empty_tensors(mica_op *root, mica_pass *pass);

#endif
