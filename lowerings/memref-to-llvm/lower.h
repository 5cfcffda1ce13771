// What the files of the lowering of `memref` share. Each has the hooks of some rules, which rules.c lists.
#ifndef MICA_MEMREF_TO_LLVM_LOWER_H
#define MICA_MEMREF_TO_LLVM_LOWER_H

#include <mica/convert.h>
#include <mica/core.h>
#include <mica/llvm_lowering.h>

#define CONSTANT(number) ((mica_index){.constant = (number)})
#define VALUE(pointer) ((mica_index){(pointer), MICA_DYNAMIC})

static inline bool is_unranked(const mica_value *memref) {
  return mica_type_rank(mica_value_type(memref)) == MICA_UNRANKED;
}

// build.c

// What an element of a memref type becomes, and a pointer to one.
const mica_type *element_type(const mica_llvm_site *site, const mica_type *memref);
const mica_type *pointer_type(const mica_llvm_site *site, const mica_type *memref);
mica_value *in_address_space(const mica_llvm_site *site, mica_value *pointer, const mica_type *type);
// The address that lies `count` values of `type` after another.
mica_value *step_over(const mica_llvm_site *site, mica_value *pointer, const mica_type *type, mica_index count);
// The address of a ranked memref's first element.
mica_value *first_element(const mica_llvm_site *site, mica_value *memref);
mica_value *load(const mica_llvm_site *site, mica_value *pointer, const mica_type *type);
mica_op *store(const mica_llvm_site *site, mica_value *value, mica_value *pointer);
// `name` is "llvm.intr.memcpy" or "llvm.intr.memmove".
bool copy_bytes(const mica_llvm_site *site, const char *name, mica_value *target, mica_value *source, mica_value *size);
mica_index product(const mica_llvm_site *site, mica_index a, mica_index b);
// A layout with room for its sizes and strides.
mica_layout new_layout(const mica_llvm_site *site, size_t rank);
// Gives a layout the strides that leave no gaps, and returns how many elements it has.
mica_index pack_strides(const mica_llvm_site *site, const mica_layout *layout);

// A loop that counts from zero, and may carry one value. It is for after `mica_llvm_split_block`.
typedef struct loop {
  mica_block *header, *exit;
  mica_value *counter, *carried;
} loop;

// The builder goes into the body, and then to what follows the loop. `initial` and `next` may both be NULL.
loop begin_loop(const mica_llvm_site *site, mica_index count, mica_value *initial);
void end_loop(const mica_llvm_site *site, const loop *self, mica_value *next);
// A new block before the site's op, and a branch to one.
mica_block *add_block(const mica_llvm_site *site, const mica_type *const *arguments, size_t count);
bool jump(const mica_llvm_site *site, mica_block *target, mica_value *const *arguments, size_t count);

// unranked.c

// A ranked memref itself, or an unranked one as one of this rank. At rank zero any has its pointers and offset.
mica_value *as_ranked(const mica_llvm_site *site, mica_value *memref, size_t rank);
// The converted form of a memref, as that of an unranked one. Its descriptor lasts until the function returns if
// `escapes`, and otherwise until control comes here again.
mica_value *as_unranked(const mica_llvm_site *site, mica_value *memref, bool escapes);
mica_index rank_of(const mica_llvm_site *site, mica_value *memref);
// The address of a size or stride in the converted form of an unranked memref of `type`.
mica_value *unranked_entry(const mica_llvm_site *site, const mica_type *type, mica_value *unranked,
                           mica_llvm_memref_part part, mica_index dimension);
mica_value *build_unranked_cast(mica_llvm_site *site);
mica_value *build_unranked_reshape(mica_llvm_site *site);

// views.c
mica_value *build_view(mica_llvm_site *site);
mica_value *build_reshape(mica_llvm_site *site);
// One entry of a `memref.reshape`'s shape, as an index.
mica_value *read_new_size(const mica_llvm_site *site, mica_value *dimension);
mica_value *build_dim(mica_llvm_site *site);
mica_value *build_rank(mica_llvm_site *site);
mica_value *build_pointer_as_index(mica_llvm_site *site);
bool lower_metadata(mica_llvm_site *site);

// allocation.c
mica_value *build_alloc(mica_llvm_site *site);
mica_value *build_alloca(mica_llvm_site *site);
mica_value *build_realloc(mica_llvm_site *site);
bool lower_dealloc(mica_llvm_site *site);
bool lower_global(mica_llvm_site *site);
mica_value *build_get_global(mica_llvm_site *site);

// atomics.c
mica_value *build_atomic(mica_llvm_site *site);
mica_value *build_generic_atomic(mica_llvm_site *site);

// copies.c
bool lower_copy(mica_llvm_site *site);
bool lower_dma_start(mica_llvm_site *site);

// rules.c
// The address of the element that an op's `memref` and `indices` name.
mica_value *accessed_address(const mica_llvm_site *site);

#endif
