// What the files of the `llvm` dialect share. Each file with tables is a part, which dialect.c lists.
#ifndef MICA_LLVM_PARTS_H
#define MICA_LLVM_PARTS_H

#include <mica/core.h>
#include <mica/llvm_dialect.h>
#include <mica/parse.h>
#include <mica/print.h>
#include <mica/promote.h>

extern const mica_dialect_def llvm_types_part, llvm_attributes_part, llvm_constants_part, llvm_arithmetic_part,
    llvm_casts_part, llvm_aggregates_part, llvm_memory_part, llvm_branches_part, llvm_calls_part, llvm_function_part,
    llvm_globals_part;
extern const mica_dialect_def llvm_metadata_part, llvm_debug_info_part, llvm_lowering_part;
extern const mica_dialect_def llvm_math_intrinsics_part, llvm_memory_intrinsics_part;

// Fields that several tables have, and their syntax

#define LLVM_FASTMATH "fastmathFlags: llvm.fastmath = none"
#define LLVM_OVERFLOW "overflowFlags: llvm.overflow_flags = none"
#define LLVM_OVERFLOW_SYNTAX "(`overflow` `<` $overflowFlags^ `>`)?"
#define LLVM_DEREFERENCEABLE "dereferenceable?: #llvm.dereferenceable"
#define LLVM_DEREFERENCEABLE_SYNTAX "(`dereferenceable` `` $dereferenceable^)?"
#define LLVM_WEIGHTS "branch_weights?: dense_array<i32>"
#define LLVM_VISIBLE "dso_local?: unit, visibility_: llvm.visibility = default"
#define LLVM_ALIASING                                                                                                  \
  "access_groups?: array<#llvm.access_group>, alias_scopes?: array<#llvm.alias_scope>, "                               \
  "noalias_scopes?: array<#llvm.alias_scope>, tbaa?: array<#llvm.tbaa_tag>"

// Cases of the enums in attributes.c

typedef enum llvm_linkage {
  LLVM_EXTERNAL,
  LLVM_AVAILABLE_EXTERNALLY,
  LLVM_LINKONCE,
  LLVM_LINKONCE_ODR,
  LLVM_WEAK,
  LLVM_WEAK_ODR,
  LLVM_APPENDING,
  LLVM_INTERNAL,
  LLVM_PRIVATE,
  LLVM_EXTERN_WEAK,
  LLVM_COMMON,
} llvm_linkage;

enum { LLVM_TAIL = 1, LLVM_MUST_TAIL };

static inline llvm_linkage llvm_linkage_of(const mica_op *symbol) {
  return (llvm_linkage)mica_attr_int_value(mica_op_attr(symbol, "linkage"));
}

// The type of an op's result, or NULL if it has none.
static inline const mica_type *llvm_result_type(const mica_op *op) {
  return mica_op_result_count(op) ? mica_value_type(mica_op_result(op, 0)) : NULL;
}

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
bool llvm_is_sized(const mica_type *type);
bool llvm_target_has_zero(const mica_type *type);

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

// constants.c
const mica_type *llvm_string_type(const mica_attr *string);
// A number if the type is one or a vector of them, and otherwise `#llvm.zero`.
const mica_attr *llvm_zero(const mica_type *type);
mica_value *llvm_build_undefined(mica_builder *builder, const mica_type *type);
// A constant of type i64.
mica_value *llvm_build_size(mica_builder *builder, int64_t size);
mica_value *llvm_materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data);

// memory.c
// MLIR keeps 29 bits of a constant index.
enum { LLVM_INDEX_LIMIT = 1 << 28 };

bool llvm_is_volatile(const mica_op *op);
mica_named_attr llvm_alignment(mica_context *context, uint64_t bytes);
bool llvm_verify_dereferenceable(const mica_op *op);

// slots.c
extern const mica_slot_interface llvm_stack_slot;
extern const mica_access_interface llvm_slot_load, llvm_slot_store, llvm_slot_declaration;

// pieces.c
extern const mica_split_interface llvm_split_view, llvm_split_access, llvm_split_run, llvm_split_marker;
int64_t llvm_alloca_extent(const mica_op *op);
mica_value *llvm_build_piece(mica_builder *builder, const mica_op *op, const mica_piece *piece);

// branches.c
// `(%a, %b : i32, f32)` or `()`. Reading starts after the opening parenthesis.
bool llvm_parse_typed_values(mica_parser *parser, const char *field);
void llvm_print_typed_values(mica_printer *printer, mica_value *const *values, size_t count);
// `^block`, and then any values that it is passed.
bool llvm_parse_edge(mica_parser *parser, const char *successors, const char *operands);
void llvm_print_edge(mica_printer *printer, const mica_op *op, size_t successor);
bool llvm_verify_weights(const mica_op *op);

// calls.c and call_syntax.c
// ` ["tag"(%a : i32), ...]`, if the op has any `op_bundle_operands`.
bool llvm_parse_bundles(mica_parser *parser);
void llvm_print_bundles(mica_printer *printer, const mica_op *op);
bool llvm_verify_bundles(const mica_op *op);
bool llvm_parse_call(mica_parser *parser);
void llvm_print_call(mica_printer *printer, const mica_op *op);
bool llvm_parse_invoke(mica_parser *parser);
void llvm_print_invoke(mica_printer *printer, const mica_op *op);
bool llvm_parse_intrinsic_call(mica_parser *parser);
void llvm_print_intrinsic_call(mica_printer *printer, const mica_op *op);
bool llvm_parse_landingpad(mica_parser *parser);
void llvm_print_landingpad(mica_printer *printer, const mica_op *op);

// function.c and globals.c
extern const mica_linkage_interface llvm_linked;
mica_op *llvm_enclosing_function(const mica_op *op);
// What a function or call says of one argument under a name, or NULL.
const mica_attr *llvm_argument_attr(const mica_op *op, size_t index, const char *name);
bool llvm_verify_attr(const mica_op *op, mica_str name, const mica_attr *value, mica_attr_holder holder,
                      const mica_type *type);
bool llvm_verify_comdat(const mica_op *op, mica_symbols *symbols);

// inlining.c
extern const mica_callable_interface llvm_callable;

// symbol_syntax.c

// An attribute that is written as a word before a symbol: a case of an enum, or else a unit. A list ends with `{0}`.
typedef struct llvm_keyword {
  const char *attribute;
  const char *enumeration;
  const char *spelling; // Of a unit.
  bool shows_zero;      // Otherwise the enum's first case is left out.
} llvm_keyword;

// Any of the keywords, in their order. Each is printed with a space after it.
bool llvm_parse_keywords(mica_parser *parser, const llvm_keyword *keywords);
void llvm_print_keywords(mica_printer *printer, const mica_op *op, const llvm_keyword *keywords);
bool llvm_parse_function(mica_parser *parser);
void llvm_print_function(mica_printer *printer, const mica_op *op);
bool llvm_parse_global(mica_parser *parser);
void llvm_print_global(mica_printer *printer, const mica_op *op);
bool llvm_parse_alias(mica_parser *parser);
void llvm_print_alias(mica_printer *printer, const mica_op *op);
extern const mica_directive_def llvm_symbol_directives[];

#endif
