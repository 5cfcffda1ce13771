// What the files share that take stack memory apart, for `mem2reg` (slots.c) and `sroa` (pieces.c).
#ifndef MICA_LLVM_PLACES_H
#define MICA_LLVM_PLACES_H

#include "parts.h"

// places.c

// An address, and the bytes to which it is known to be aligned.
typedef struct llvm_place {
  mica_value *address;
  uint64_t alignment;
} llvm_place;

llvm_place llvm_allocated_place(const mica_op *alloca);
// The alignment of what lies this many bytes on.
uint64_t llvm_alignment_at(uint64_t alignment, int64_t offset);
llvm_place llvm_build_offset(mica_builder *builder, llvm_place place, int64_t offset);
mica_value *llvm_build_load(mica_builder *builder, llvm_place place, const mica_type *type);
void llvm_build_store(mica_builder *builder, llvm_place place, mica_value *value);
// Finds by how many bytes an op's result lies after its first operand. False if that is not so, or not constant.
bool llvm_constant_offset(const mica_op *op, int64_t *offset);
// The type that is loaded or stored through a use, or NULL.
const mica_type *llvm_accessed_type(const mica_use *use);

// Lists the numbers, pointers and vectors in a type, and returns their count. Zero if they are too many, or if any part
// is empty or has no size.
size_t llvm_list_scalars(const mica_op *at, const mica_type *type, mica_touch scalars[MICA_TOUCH_LIMIT]);
// The bits of a type that can be cast to an integer, or zero.
uint32_t llvm_bit_count(const mica_op *at, const mica_type *type);
// Casts between two such types of one size.
mica_value *llvm_build_cast(mica_builder *builder, mica_value *value, const mica_type *type);

// Whether an op only says something of the memory at its operand, as a mark of its lifetime does.
bool llvm_is_marker(const mica_op *op);
// Has such an op do without its address, which is going away.
void llvm_drop_marker(mica_op *op);

// byte_runs.c

// No run of more bytes becomes an integer.
enum { LLVM_LONGEST_VALUE = 256 };

// The bytes that a `memset`, `memcpy` or their kin covers. Zero for any other op, or if it is volatile or varies.
int64_t llvm_run_length(const mica_op *op);
// How many of such an op's first operands are addresses, and one of those.
size_t llvm_run_place_count(const mica_op *op);
llvm_place llvm_run_place(const mica_op *op, size_t operand);
// Whether a value of a type can do the op's work on `size` bytes.
bool llvm_run_suits(const mica_op *op, int64_t size, const mica_type *type);
// Each does what the op does, at other places: by a value of a type that suits, or by a shorter op of its kind.
void llvm_build_run_by_value(mica_builder *builder, const mica_op *op, const llvm_place *places, const mica_type *type);
void llvm_build_shorter_run(mica_builder *builder, const mica_op *op, const llvm_place *places, int64_t size);

// fragments.c

// The bytes that an `llvm.intr.dbg.declare` describes, or zero if they are not plainly those at its address.
int64_t llvm_declared_size(const mica_op *op);
// Declares each piece that lies within those bytes as its part of the variable.
void llvm_declare_pieces(mica_op *op, const mica_piece *pieces, size_t count);

#endif
