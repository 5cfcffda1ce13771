// What the files of the `llvm` dialect share. Each file with tables is a part, which dialect.c lists.
#ifndef MICA_LLVM_PARTS_H
#define MICA_LLVM_PARTS_H

#include <mica/core.h>
#include <mica/llvm_dialect.h>
#include <mica/parse.h>
#include <mica/print.h>

extern const mica_dialect_def llvm_types_part, llvm_attributes_part;
extern const mica_dialect_def llvm_metadata_part, llvm_debug_info_part;
extern const mica_dialect_def llvm_math_intrinsics_part, llvm_memory_intrinsics_part;

// types.c. Tables name these classes of types as predicates:
//
//     @type       any type of LLVM's, whatever it holds    @integers   an integer, or a vector of them
//     @float      a float that LLVM has                    @floats     likewise
//     @vector     a vector that LLVM has                   @pointers   likewise
//     @aggregate  an array or struct                       @bools      likewise, of i1
//     @sized      what can be loaded and stored

bool llvm_is_type(const mica_type *type);
bool llvm_is_float(const mica_type *type);
bool llvm_is_vector(const mica_type *type);
bool llvm_is_aggregate(const mica_type *type);

static inline bool llvm_is_pointer(const mica_type *type) {
  return mica_type_is(type, "llvm.ptr");
}

static inline bool llvm_is_integer(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_INTEGER && mica_type_signedness(type) == MICA_SIGNLESS;
}

// type_syntax.c
extern const mica_directive_def llvm_type_directives[];
const mica_attr *llvm_parse_struct(mica_parser *parser);
void llvm_print_struct(mica_printer *printer, const mica_attr *attr);
const mica_attr *llvm_parse_function_type(mica_parser *parser);
void llvm_print_function_type(mica_printer *printer, const mica_attr *attr);
const mica_attr *llvm_parse_target(mica_parser *parser);
void llvm_print_target(mica_printer *printer, const mica_attr *attr);

#endif
