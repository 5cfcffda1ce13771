// The `llvm` dialect: LLVM's types, instructions and globals as IR. mica/llvm.h writes them as LLVM's own text.
//
// Integers, floats and vectors of rank one are the builtin types. The makers and accessors here follow the conventions
// of mica/attribute.h. `mica_type_is(type, "llvm.ptr")` tells a kind, and likewise "llvm.array", "llvm.struct",
// "llvm.func", "llvm.void" and "llvm.target".
#ifndef MICA_LLVM_DIALECT_H
#define MICA_LLVM_DIALECT_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_llvm_dialect(void);

// Whether LLVM has this type and all that it is made of.
MICA_API bool mica_llvm_type_is_compatible(const mica_type *type);

// `!llvm.ptr<address_space>`, and that number again.
MICA_API const mica_type *mica_llvm_type_pointer(mica_context *context, uint32_t address_space);
MICA_API uint32_t mica_llvm_address_space(const mica_type *pointer);

// Aggregates

// `!llvm.array<count x element>`
MICA_API const mica_type *mica_llvm_type_array(const mica_type *element, uint64_t count);
// A literal struct, which equals any other with the same members.
MICA_API const mica_type *mica_llvm_type_struct(mica_context *context, const mica_type *const *members, size_t count,
                                                bool is_packed);
// The identified struct of this name. `mica_type_set_body` gives it a literal struct as its body, or the unit attribute
// to keep it opaque.
MICA_API const mica_type *mica_llvm_type_identified_struct(mica_context *context, mica_str name);
// The name of an identified struct, as a string. NULL for a literal one.
MICA_API const mica_attr *mica_llvm_struct_name(const mica_type *type);
// Whether a struct has no padding between its members, and whether it has no body.
MICA_API bool mica_llvm_struct_is_packed(const mica_type *type);
MICA_API bool mica_llvm_struct_is_opaque(const mica_type *type);
// How many members an array or struct has, and the type of one. An array gives its element for any index, and a struct
// NULL past its end.
MICA_API uint64_t mica_llvm_member_count(const mica_type *aggregate);
MICA_API const mica_type *mica_llvm_member(const mica_type *aggregate, uint64_t index);

// Functions

// The `!llvm.func` for a builtin function type with at most one result. With none, it returns `void`.
MICA_API const mica_type *mica_llvm_type_function(const mica_type *signature, bool is_variadic);
// That builtin type again, which is also what `mica_op_function_type` gives for an `llvm.func`.
MICA_API const mica_type *mica_llvm_signature(const mica_type *function);
MICA_API bool mica_llvm_is_variadic(const mica_type *function);

// Sizes

// How a type lies in memory, in bytes. This layout is fixed.
typedef struct mica_llvm_layout {
  uint64_t size;   // What a store writes.
  uint64_t stride; // From one element of an array to the next: the size, rounded up to the alignment.
  uint64_t alignment;
} mica_llvm_layout;

// Lays out a type by the data layout around the op `at`, which may be NULL. Where that says nothing, a pointer has 64
// bits and a scalar or vector is aligned to its size. Quietly false for a type with no fixed size, or one of 2^60
// bytes.
MICA_API bool mica_llvm_type_layout(const mica_op *at, const mica_type *type, mica_llvm_layout *layout);
// Finds where a member of an array or struct starts, likewise.
MICA_API bool mica_llvm_member_offset(const mica_op *at, const mica_type *aggregate, uint64_t index, uint64_t *offset);

#endif
