// Index lists: fields whose entries are each a constant or a value, such as the `[%i, 0]` of a slice.
//
//     .operands = "source: tensor, offsets[]: index, sizes[]: index"
//
// As in MLIR, the op's operands hold only the values. An attribute, here `static_offsets`, has an element for every
// entry, with a mark in the place of each value. These calls take the operand field's name and keep the two in step.
#ifndef MICA_INDICES_H
#define MICA_INDICES_H

#include <mica/builder.h>

typedef struct mica_fold mica_fold; // mica/fold.h

// One entry: `value`, or `constant` if that is NULL. Write `{value, MICA_DYNAMIC}` for a value that may be NULL after a
// failure, since no list takes that constant. This layout is fixed.
typedef struct mica_index {
  mica_value *value;
  int64_t constant; // Beside a value it is ignored, and is read as MICA_DYNAMIC.
} mica_index;

// One list of a new op, for the `index_lists` of a `mica_op_spec`. This layout is fixed.
typedef struct mica_named_indices {
  const char *name;
  const mica_index *indices;
  size_t count;
} mica_named_indices;

// These fill that array, as `MICA_FIELDS` and `MICA_FIELD` fill theirs:
//
//     MICA_INDEX_LISTS({"offsets", offsets, rank}, MICA_INDICES("sizes", {.constant = 4}, {.value = n}))
#define MICA_INDEX_LISTS(...) MICA_SPEC_ARRAY(index_lists, index_list_count, const mica_named_indices, __VA_ARGS__)
#define MICA_INDICES(field, ...)                                                                                       \
  { .name = (field), MICA_SPEC_ARRAY(indices, count, const mica_index, __VA_ARGS__) }

// The entries of an index list, in the scratch arena. `count` may be NULL. NULL if the op has no such list.
MICA_API mica_index *mica_op_indices(const mica_op *op, const char *field, size_t *count);
// Replaces them. Returns false after a diagnostic, with the op as it was, if the attribute cannot hold a constant.
MICA_API bool mica_op_set_indices(mica_op *op, const char *field, const mica_index *indices, size_t count);

// Constants that stay values when a list is folded, since the op would be invalid with them as constant entries.
typedef enum mica_index_refusal {
  MICA_REFUSE_NONE = 0,
  MICA_REFUSE_NEGATIVE = 1, // For sizes.
  MICA_REFUSE_ZERO = 2,     // For steps.
} mica_index_refusal;

// Turns each value that is a constant into a constant entry, and says whether there was any. `refused` is a union of
// `mica_index_refusal`s. It serves a pattern that builds a new op, because the types depend on the list.
MICA_API bool mica_indices_absorb_constants(mica_index *indices, size_t count, uint32_t refused);
// The same to a list of the op that a `fold` hook is folding. Returns false also if the caller only asks what the op
// would fold to.
MICA_API bool mica_fold_indices(mica_fold *fold, const char *field, uint32_t refused);

#endif
