// What the files of the `memref` dialect share.
#ifndef MICA_MEMREF_OPS_H
#define MICA_MEMREF_OPS_H

#include <mica/core.h>
#include <mica/rewrite.h>
#include <mica/run.h>

// Whether `memref.cast` may go from one type to the other.
bool memref_can_cast(const mica_type *source, const mica_type *target);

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
