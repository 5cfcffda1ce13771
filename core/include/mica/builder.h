// Making ops. A builder knows where new ops go and what location they get:
//
//     mica_value *sum = MICA_BUILD_VALUE(builder, "arith.addi", MICA_OPERANDS(x, y));
//     MICA_BUILD(builder, "func.return", MICA_OPERANDS(sum));
#ifndef MICA_BUILDER_H
#define MICA_BUILDER_H

#include <mica/base.h>

// Makes a builder with no insertion point, whose ops are therefore detached. It lives as long as `arena`.
MICA_API mica_builder *mica_builder_create(mica_arena *arena);
// Makes a builder in the scratch arena that inserts before `op`, with its location.
MICA_API mica_builder *mica_builder_before(mica_op *op);
MICA_API mica_context *mica_builder_context(const mica_builder *builder);

// New ops go into `block`, before the op `before` or else last. Erasing or moving that op calls for a new point.
MICA_API void mica_builder_set_point(mica_builder *builder, mica_block *block, mica_op *before);
// The same, next to an op that is in a block. The location stays as it is.
MICA_API void mica_builder_set_before(mica_builder *builder, mica_op *op);
MICA_API void mica_builder_set_after(mica_builder *builder, mica_op *op);
MICA_API mica_block *mica_builder_block(const mica_builder *builder);
// The op that new ops go before, or NULL.
MICA_API mica_op *mica_builder_next_op(const mica_builder *builder);
MICA_API void mica_builder_set_loc(mica_builder *builder, mica_loc loc);
MICA_API mica_loc mica_builder_loc(const mica_builder *builder);

// An attribute for a new op. A NULL value is left out. This layout is fixed.
typedef struct mica_named_attr {
  const char *name;
  const mica_attr *value;
} mica_named_attr;

// The operands of one field of a new op. This layout is fixed.
typedef struct mica_named_values {
  const char *name;
  mica_value *const *values;
  size_t count;
} mica_named_values;

typedef struct mica_named_indices mica_named_indices; // mica/indices.h

// What an op is made from. Nothing here is kept.
typedef struct mica_op_spec {
  size_t size;
  const char *name;
  const mica_op_kind *kind; // Stands in for `name`, and saves looking it up.
  mica_value *const *operands;
  size_t operand_count;
  // With none, they come from the op's `infer_results` hook, or else those that its table requires are inferred.
  const mica_type *const *result_types;
  size_t result_count;
  const mica_named_attr *attrs;
  size_t attr_count;
  mica_block *const *successors;
  size_t successor_count;
  // How many operands each operand field takes. Needed only if more than one field varies in length.
  const size_t *segments;
  size_t segment_count;
  size_t region_count; // Zero for as many as the table requires. Regions start empty.
  // Supplies the kind, if none is named, and the attributes that `attrs` does not set.
  const mica_op *like;
  // Stands in for `operands` and `segments`, in any order. A field that is left out has the operands of the same field
  // of `like`, or none. Naming one again adds to it, and adds a group if it has groups.
  const mica_named_values *fields;
  size_t field_count;
  // The same for index lists, each with all its entries. One that is only among `fields` keeps the constants that
  // `attrs` or `like` gives it, or has none.
  const mica_named_indices *index_lists;
  size_t index_list_count;
} mica_op_spec;

// Makes and inserts an op, which is not verified. Returns NULL after a diagnostic if its name is unknown or its result
// types cannot be inferred, and quietly if an operand or type is NULL, so that one check covers a chain of calls.
MICA_API mica_op *mica_builder_build(mica_builder *builder, const mica_op_spec *spec);
// The same for an op with one result, which is returned. If the op folds, none is made, and this is the value that it
// folds to.
MICA_API mica_value *mica_builder_build_or_fold(mica_builder *builder, const mica_op_spec *spec);
// Makes an op with at least one result, without folding, and returns the first.
MICA_API mica_value *mica_builder_build_value(mica_builder *builder, const mica_op_spec *spec);

// Inserts a detached op, and returns it.
MICA_API mica_op *mica_builder_insert(mica_builder *builder, mica_op *op);
// Adds a block at the end of a region, with arguments at the builder's location, and moves the builder into it.
MICA_API mica_block *mica_builder_add_block(mica_builder *builder, mica_region *region, const mica_type *const *types,
                                            size_t count);
// Has `dialect`, or failing that any dialect, make a constant of `type`. `dialect` may be NULL, and so may `type` if
// the value has one. Returns NULL, quietly, if `value` is NULL or no dialect can.
MICA_API mica_value *mica_builder_constant(mica_builder *builder, const mica_dialect *dialect, const mica_attr *value,
                                           const mica_type *type);

// The calls above, given a name and then fields of a `mica_op_spec`.
#define MICA_BUILD(builder, ...) mica_builder_build(builder, MICA_SPEC(__VA_ARGS__))
#define MICA_BUILD_VALUE(builder, ...) mica_builder_build_value(builder, MICA_SPEC(__VA_ARGS__))
#define MICA_BUILD_OR_FOLD(builder, ...) mica_builder_build_or_fold(builder, MICA_SPEC(__VA_ARGS__))
#define MICA_SPEC(...) (&(const mica_op_spec){.size = sizeof(mica_op_spec), .name = __VA_ARGS__})

// Each fills an array of a `mica_op_spec` and its count.
#define MICA_OPERANDS(...) MICA_SPEC_ARRAY(operands, operand_count, mica_value *const, __VA_ARGS__)
#define MICA_RESULTS(...) MICA_SPEC_ARRAY(result_types, result_count, const mica_type *const, __VA_ARGS__)
#define MICA_NAMED_ATTRS(...) MICA_SPEC_ARRAY(attrs, attr_count, const mica_named_attr, __VA_ARGS__)
#define MICA_SUCCESSORS(...) MICA_SPEC_ARRAY(successors, successor_count, mica_block *const, __VA_ARGS__)
#define MICA_SEGMENTS(...) MICA_SPEC_ARRAY(segments, segment_count, const size_t, __VA_ARGS__)
#define MICA_FIELDS(...) MICA_SPEC_ARRAY(fields, field_count, const mica_named_values, __VA_ARGS__)
// One of those fields, given its name and then its values.
#define MICA_FIELD(field, ...)                                                                                         \
  { .name = (field), MICA_SPEC_ARRAY(values, count, mica_value *const, __VA_ARGS__) }
#define MICA_SPEC_ARRAY(array, count, type, ...)                                                                       \
  .array = (type[]){__VA_ARGS__}, .count = sizeof((type[]){__VA_ARGS__}) / sizeof(type)

// The low level, for readers of other formats. Make each slot of a new op once, in any order, and then finish the op.

// A detached op whose slots are empty and whose properties have their defaults.
MICA_API mica_op *mica_op_allocate(const mica_op_kind *kind, mica_loc loc, size_t operands, size_t results,
                                   size_t successors, size_t regions);
// The operand is on its value's use list at once.
MICA_API mica_use *mica_op_make_operand(mica_op *op, size_t index, mica_value *value);
MICA_API mica_value *mica_op_make_result(mica_op *op, size_t index, const mica_type *type);
MICA_API mica_edge *mica_op_make_successor(mica_op *op, size_t index, mica_block *block);
// Tells listeners and checkpoints of the op. Call it before changing anything else.
MICA_API void mica_op_finish(mica_op *op);

#endif
