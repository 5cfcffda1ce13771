// Small pieces of `llvm` code that several rules build.
#include "lower.h"

const mica_type *element_type(const mica_llvm_site *site, const mica_type *memref) {
  return mica_llvm_convert_type(site, mica_type_element(memref));
}

const mica_type *pointer_type(const mica_llvm_site *site, const mica_type *memref) {
  const mica_type *point = mica_type_memref(mica_type_element(memref), NULL, 0, NULL, mica_type_memory_space(memref));
  return mica_llvm_member(mica_llvm_descriptor_type(site, point), MICA_LLVM_ALIGNED);
}

mica_value *in_address_space(const mica_llvm_site *site, mica_value *pointer, const mica_type *type) {
  return pointer && mica_value_type(pointer) != type
             ? MICA_BUILD_VALUE(site->builder, "llvm.addrspacecast", MICA_OPERANDS(pointer), MICA_RESULTS(type))
             : pointer;
}

mica_value *step_over(const mica_llvm_site *site, mica_value *pointer, const mica_type *type, mica_index count) {
  if (!pointer || !type || (!count.value && !count.constant))
    return type ? pointer : NULL;
  return MICA_BUILD_VALUE(
      site->builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", pointer)),
      MICA_INDEX_LISTS(MICA_INDICES("dynamicIndices", {mica_llvm_index(site, count), MICA_DYNAMIC})),
      MICA_RESULTS(mica_value_type(pointer)), MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}));
}

mica_value *first_element(const mica_llvm_site *site, mica_value *memref) {
  mica_value *aligned = mica_llvm_memref_read(site, memref, MICA_LLVM_ALIGNED, 0).value;
  return step_over(site, aligned, element_type(site, mica_value_type(memref)),
                   mica_llvm_memref_read(site, memref, MICA_LLVM_OFFSET, 0));
}

mica_value *load(const mica_llvm_site *site, mica_value *pointer, const mica_type *type) {
  return MICA_BUILD_VALUE(site->builder, "llvm.load", MICA_OPERANDS(pointer), MICA_RESULTS(type));
}

mica_op *store(const mica_llvm_site *site, mica_value *value, mica_value *pointer) {
  return MICA_BUILD(site->builder, "llvm.store", MICA_OPERANDS(value, pointer));
}

bool copy_bytes(const mica_llvm_site *site, const char *name, mica_value *target, mica_value *source,
                mica_value *size) {
  return MICA_BUILD(site->builder, name, MICA_OPERANDS(target, source, size),
                    MICA_NAMED_ATTRS({"isVolatile", mica_attr_bool(mica_op_context(site->op), false)})) != NULL;
}

// Layouts

mica_index product(const mica_llvm_site *site, mica_index a, mica_index b) {
  return mica_llvm_multiply_add(site, a, b, CONSTANT(0));
}

mica_layout new_layout(const mica_llvm_site *site, size_t rank) {
  mica_index *entries = MICA_SCRATCH(mica_op_context(site->op), mica_index, 2 * rank);
  return (mica_layout){.rank = rank, .sizes = entries, .strides = entries + rank};
}

mica_index pack_strides(const mica_llvm_site *site, const mica_layout *layout) {
  mica_index count = CONSTANT(1);
  for (size_t i = layout->rank; i-- > 0; count = product(site, count, layout->sizes[i]))
    layout->strides[i] = count;
  return count;
}

// Loops

mica_block *add_block(const mica_llvm_site *site, const mica_type *const *arguments, size_t count) {
  mica_block *block = mica_block_create(mica_op_context(site->op), NULL, NULL, 0), *rest = mica_op_block(site->op);
  for (size_t i = 0; i < count; i++)
    mica_block_append_argument(block, arguments[i], mica_op_loc(site->op));
  mica_block_insert(block, mica_block_region(rest), rest);
  return block;
}

bool jump(const mica_llvm_site *site, mica_block *target, mica_value *const *arguments, size_t count) {
  return MICA_BUILD(site->builder, "llvm.br", .operands = arguments, .operand_count = count, MICA_SUCCESSORS(target)) !=
         NULL;
}

loop begin_loop(const mica_llvm_site *site, mica_index count, mica_value *initial) {
  mica_value *end = mica_llvm_index(site, count), *first[] = {mica_llvm_index(site, CONSTANT(0)), initial};
  const size_t width = initial ? 2 : 1;
  loop made = {.header = add_block(site, mica_value_types(first, width), width)};
  mica_block *body = add_block(site, NULL, 0);
  made.exit = add_block(site, NULL, 0);
  made.counter = mica_block_argument(made.header, 0);
  made.carried = initial ? mica_block_argument(made.header, 1) : NULL;
  jump(site, made.header, first, width);
  mica_builder_set_point(site->builder, made.header, NULL);
  MICA_BUILD(site->builder, "llvm.cond_br",
             MICA_FIELDS(MICA_FIELD("condition", mica_llvm_compare(site->builder, "slt", made.counter, end))),
             MICA_SUCCESSORS(body, made.exit));
  mica_builder_set_point(site->builder, body, NULL);
  return made;
}

// The exit moves after the blocks of inner loops, so that they read in the order in which they run.
void end_loop(const mica_llvm_site *site, const loop *self, mica_value *next) {
  mica_value *counter = mica_llvm_multiply_add(site, CONSTANT(1), CONSTANT(1), VALUE(self->counter)).value;
  jump(site, self->header, (mica_value *[]){counter, next}, self->carried ? 2 : 1);
  mica_block_move(self->exit, mica_block_region(self->exit), mica_op_block(site->op));
  mica_builder_set_point(site->builder, self->exit, NULL);
}
