// What the files of the `memref` dialect share.
#ifndef MICA_MEMREF_OPS_H
#define MICA_MEMREF_OPS_H

#include <mica/core.h>
#include <mica/promote.h>
#include <mica/rewrite.h>
#include <mica/run.h>

// The parts of the dialect, each in the file of its name.
extern const mica_dialect_def memref_atomic_part, memref_lifetime_part, memref_metadata_part, memref_transfer_part,
    memref_view_part;

// A buffer's type may be a type variable, and then the rules on its shape wait until it is known.
static inline bool is_known(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

static inline bool has_rank(const mica_type *type) {
  return is_known(type) && mica_type_rank(type) != MICA_UNRANKED;
}

// memref.c
extern const mica_escape_interface memref_keeps_no_address;
extern const mica_shape_interface memref_has_dynamic_sizes;

// Whether a type is known to have a dimension at this index.
bool memref_has_dimension(const mica_type *type, int64_t dimension);
// How many of the numbers are MICA_DYNAMIC.
size_t memref_count_dynamic(const int64_t *numbers, size_t count);
// A ranked memref's strides and then its offset, in the scratch arena. NULL for any other type or layout.
int64_t *memref_strides(const mica_type *type);
// Checks that a field has as many values as a type wants.
bool memref_verify_count(const mica_op *op, const char *field, size_t wanted, const mica_type *type);
// Checks that there are as many `sizes` as the result has dynamic ones.
bool memref_verify_sizes(const mica_op *op);
// Checks that there are as many `indices` as `memref` has dimensions.
bool memref_verify_indices(const mica_op *op);
// Checks that `source` and `result` have one memory space and, unless the op `retypes`, one element type.
bool memref_verify_memory(const mica_op *op, bool retypes);
// Checks that the memref in a field has no layout, or the one stride 1.
bool memref_verify_no_layout(const mica_op *op, const char *field);

// cast.c

// Whether `memref.cast` may go from one type to the other.
bool memref_can_cast(const mica_type *source, const mica_type *target);
bool memref_verify_cast(const mica_op *op);

// permutation.c
bool memref_parse_permutation(mica_parser *parser, const char *const *fields, void *user_data);
void memref_print_permutation(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);

// simplify.c
extern const mica_pattern_def memref_patterns[];

// The buffer that a cast was made from, if it has a rank. NULL for any other value.
mica_value *memref_before_cast(const mica_value *value);
// Moves the constants among an op's `sizes` into the type of its result.
bool memref_make_sizes_static(mica_op *op, mica_rewriter *rewriter);
// Erases the users of a buffer if they only store to it and free it. Otherwise it changes nothing and returns false.
bool memref_erase_if_unread(const mica_value *buffer);
bool memref_fold_access(const mica_op *op, mica_fold *fold);
bool memref_fold_copy(const mica_op *op, mica_fold *fold);
bool memref_fold_cast(const mica_op *op, mica_fold *fold);
bool memref_fold_dim(const mica_op *op, mica_fold *fold);

// slots.c
extern const mica_slot_interface memref_stack_slot;
extern const mica_split_interface memref_touches_element;

// global.c
bool memref_verify_global(const mica_op *op);
bool memref_verify_get_global(const mica_op *op, mica_symbols *symbols);
bool memref_parse_contents(mica_parser *parser, const char *const *fields, void *user_data);
void memref_print_contents(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);

// layout.c
extern const mica_view_interface memref_same_view, memref_subview_view, memref_reinterpreted_view,
    memref_transposed_view, memref_collapsed_view, memref_expanded_view, memref_byte_view, memref_base_view;
extern const mica_evaluation_interface memref_view_evaluation;

// view_simplify.c
extern const mica_pattern_def memref_view_patterns[];

bool memref_fold_subview(const mica_op *op, mica_fold *fold);
bool memref_fold_reinterpret_cast(const mica_op *op, mica_fold *fold);
bool memref_fold_transpose(const mica_op *op, mica_fold *fold);
bool memref_fold_view(const mica_op *op, mica_fold *fold);
bool memref_fold_memory_space_cast(const mica_op *op, mica_fold *fold);
bool memref_fold_assume_alignment(const mica_op *op, mica_fold *fold);

// evaluate.c
extern const mica_evaluation_interface memref_alloc_evaluation, memref_dealloc_evaluation, memref_load_evaluation,
    memref_store_evaluation, memref_copy_evaluation, memref_cast_evaluation, memref_dim_evaluation,
    memref_get_global_evaluation, memref_identity_evaluation, memref_reshape_evaluation;

// These two stop the machine if the datum is poison.
mica_array *memref_read_buffer(mica_machine *machine, const mica_datum *memref);
bool memref_read_index(mica_machine *machine, const mica_datum *datum, int64_t *index);

#endif
