// The sizes of tensors and buffers: what ops say of them, how to ask, and how to build the ops that any dialect needs
// on them. mica/slice.h and mica/regrouping.h have the two common ways to make one shape from another.
#ifndef MICA_SHAPE_H
#define MICA_SHAPE_H

#include <mica/indices.h>
#include <mica/interfaces.h>

// Sizes

// The size of a dimension: that of `dimension` of `source`, or `index` if `source` is NULL. This layout is fixed.
typedef struct mica_size {
  mica_index index;
  mica_value *source;
  size_t dimension;
} mica_size;

#define MICA_IMPLEMENT_SHAPE MICA_IMPLEMENT(mica_shape_interface, "mica.shape")

// Says what the dynamic sizes of an op's ranked results are. The first member that answers counts. A slice, a
// regrouping and an op with destinations need none.
typedef struct mica_shape_interface {
  MICA_INTERFACE_HEADER;
  // Optional. Returns false if the size would have to be computed. `size` comes empty.
  bool (*find_size)(const mica_value *result, size_t dimension, mica_size *size);
  const char *like;          // Optional. An operand field whose value, if it has one, has the shape of each result.
  const char *dynamic_sizes; // Optional. An operand field with a value for each dynamic size of the first result.
  void *user_data;
} mica_shape_interface;

// Traces the size of a dimension back through the ops that made a value. If nothing is known, `size` is that dimension
// of the value itself. Returns false if the value has no rank, or no such dimension.
MICA_API bool mica_value_find_size(const mica_value *value, size_t dimension, mica_size *size);
// Whether two sizes are known to be the same, once each is traced back.
MICA_API bool mica_size_equal(const mica_size *a, const mica_size *b);
// The `fold` hook of an op that gives the size of the dimension `index` of `source`, which are its operand fields.
MICA_API bool mica_size_fold(const mica_op *op, mica_fold *fold);
// Moves the constants among an op's `dynamic_sizes` into its result's type, which is then cast back for the users.
// Returns false if there are none.
MICA_API bool mica_op_absorb_sizes(mica_op *op);

// Casts

// Whether two ranked tensor or memref types differ only in that `precise` may know sizes, strides or an offset that are
// dynamic in `vague`.
MICA_API bool mica_type_refines(const mica_type *precise, const mica_type *vague);
// The operand of the cast that made this value, if its type refines the value's. Otherwise NULL.
MICA_API mica_value *mica_value_before_cast(const mica_value *value);
// Gives a shaped result another type, and its users a cast back to the old one. False after a diagnostic.
MICA_API bool mica_value_retype(mica_value *result, const mica_type *type);

// Destinations

#define MICA_IMPLEMENT_DESTINATION MICA_IMPLEMENT(mica_destination_interface, "mica.destination")

// For an op that writes into some of its operands, its inits. A buffer is changed in place. Each tensor among them is
// tied, in order, to a result of its own type and shape, which is the tensor as changed.
typedef struct mica_destination_interface {
  MICA_INTERFACE_HEADER;
  const char *inits; // Their operand field.
  bool keeps_casts;  // Whether `mica_op_absorb_casts` leaves the op alone, as it does any loop.
  void *user_data;
} mica_destination_interface;

// The `list` hook of the effects interface, for such an op that does no more than read its buffers and write its inits.
MICA_API void mica_destination_list_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data);

// Whether a use is one of the inits of an op with destinations.
MICA_API bool mica_use_is_init(const mica_use *use);
// The result that an init is tied to, and the reverse. NULL if there is none.
MICA_API mica_value *mica_use_tied_result(const mica_use *use);
MICA_API mica_use *mica_value_tied_init(const mica_value *value);
// Has an op with destinations take its operands from before the casts that hide sizes, and casts its results back.
// Returns false, with nothing changed, if there is no such cast or the op would no longer be valid.
MICA_API bool mica_op_absorb_casts(mica_op *op);

#define MICA_IMPLEMENT_COMBINING MICA_IMPLEMENT(mica_combining_interface, "mica.combining")

// For an op without results by which one turn of a parallel loop writes to a tensor that all turns build. It names that
// tensor by an argument of the loop's body, and when it runs it changes the array of the matching result in place.
typedef struct mica_combining_interface {
  MICA_INTERFACE_HEADER;
  const char *destination; // The field of that operand.
  const char *sequential;  // Optional. An op with the same fields that gives the changed tensor as its result.
  void *user_data;
} mica_combining_interface;

// Building

#define MICA_IMPLEMENT_SHAPED_OPS MICA_IMPLEMENT(mica_shaped_ops_interface, "mica.shaped_ops")

// For a shaped type: the names of the ops that the calls below build. The dialects `tensor` and `memref` attach it to
// `!builtin.tensor` and `!builtin.memref`.
typedef struct mica_shaped_ops_interface {
  MICA_INTERFACE_HEADER;
  const char *cast;  // Takes a value, and gives it with another type.
  const char *dim;   // Optional. Takes a value and an index, and gives that dimension's size.
  const char *empty; // Optional. Takes the dynamic sizes in its first field, and gives a value with no contents.
  void *user_data;
} mica_shaped_ops_interface;

// Each builds an op only if it must. They fail after a diagnostic if no dialect has the op, and quietly if given the
// result of a call that failed, which is NULL or the index `{NULL, MICA_DYNAMIC}`.

// An entry of an index list as a value.
MICA_API mica_value *mica_builder_index(mica_builder *builder, mica_index index);
// The size of one dimension of a value.
MICA_API mica_index mica_builder_size(mica_builder *builder, mica_value *value, size_t dimension);
// Those of all dimensions of a ranked value, in the scratch arena. Just the static ones are constant entries.
MICA_API mica_index *mica_builder_sizes(mica_builder *builder, mica_value *value);
// A value with no contents, whose type is `like` with these sizes and no layout.
MICA_API mica_value *mica_builder_empty(mica_builder *builder, const mica_type *like, const mica_index *sizes,
                                        size_t rank);
// A shaped value with another type.
MICA_API mica_value *mica_builder_cast(mica_builder *builder, mica_value *value, const mica_type *type);

#endif
