// What the files of the `memref` dialect share.
#ifndef MICA_MEMREF_OPS_H
#define MICA_MEMREF_OPS_H

#include <mica/core.h>
#include <mica/rewrite.h>
#include <mica/run.h>

// Whether `memref.cast` may go from one type to the other.
bool memref_can_cast(const mica_type *source, const mica_type *target);
// Whether a type is known to have a dimension at this index.
bool memref_has_dimension(const mica_type *type, int64_t dimension);
// How many of the numbers are MICA_DYNAMIC.
size_t memref_count_dynamic(const int64_t *numbers, size_t count);

// simplify.c
extern const mica_pattern_def memref_patterns[];

bool memref_fold_access(const mica_op *op, mica_fold *fold);
bool memref_fold_copy(const mica_op *op, mica_fold *fold);
bool memref_fold_cast(const mica_op *op, mica_fold *fold);
bool memref_fold_dim(const mica_op *op, mica_fold *fold);

// global.c
bool memref_verify_global(const mica_op *op);
bool memref_verify_get_global(const mica_op *op, mica_symbols *symbols);
bool memref_parse_contents(mica_parser *parser, const char *const *fields, void *user_data);
void memref_print_contents(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);

// evaluate.c
extern const mica_evaluation_interface memref_alloc_evaluation, memref_dealloc_evaluation, memref_load_evaluation,
    memref_store_evaluation, memref_copy_evaluation, memref_cast_evaluation, memref_dim_evaluation,
    memref_get_global_evaluation;

#endif
