// Copies. Elements that lie side by side move as bytes, and others in loops, so that no library is needed.
#include "lower.h"

static bool is_packed(const mica_type *type) {
  const size_t rank = mica_type_rank(type);
  if (rank == MICA_UNRANKED || !mica_type_layout(type))
    return rank != MICA_UNRANKED;
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, rank), offset, count = 1;
  bool has_no_gaps = mica_type_get_strides(type, strides, &offset);
  for (size_t i = rank; has_no_gaps && i-- > 0;) {
    const int64_t size = mica_type_shape(type)[i];
    has_no_gaps = size == 1 || (count != MICA_DYNAMIC && strides[i] == count);
    if (count == MICA_DYNAMIC || size == MICA_DYNAMIC || __builtin_mul_overflow(count, size, &count))
      count = MICA_DYNAMIC;
  }
  return has_no_gaps;
}

static bool copy_packed(const mica_llvm_site *site, mica_value *source, mica_value *target) {
  mica_index count = CONSTANT(1);
  for (size_t i = 0; i < mica_type_rank(mica_value_type(source)); i++)
    count = product(site, count, mica_llvm_memref_read(site, source, MICA_LLVM_SIZE, i));
  mica_value *size = mica_llvm_size_of(site, element_type(site, mica_value_type(source)), count);
  mica_value *read = first_element(site, source);
  return copy_bytes(site, "llvm.intr.memmove", first_element(site, target), read, size);
}

static bool copy_ranked(const mica_llvm_site *site, mica_value *source, mica_value *target) {
  const size_t rank = mica_type_rank(mica_value_type(source));
  loop *loops = MICA_SCRATCH(mica_op_context(site->op), loop, rank);
  mica_value **indices = MICA_SCRATCH(mica_op_context(site->op), mica_value *, rank);
  for (size_t i = 0; i < rank; i++) {
    loops[i] = begin_loop(site, mica_llvm_memref_read(site, source, MICA_LLVM_SIZE, i), NULL);
    indices[i] = loops[i].counter;
  }
  mica_value *element =
      load(site, mica_llvm_element_address(site, source, indices, true), element_type(site, mica_value_type(source)));
  const bool is_stored = store(site, element, mica_llvm_element_address(site, target, indices, true));
  for (size_t i = rank; i-- > 0;)
    end_loop(site, &loops[i], NULL);
  return is_stored;
}

// With no rank at all

static mica_value *read_entry(const mica_llvm_site *site, size_t operand, mica_llvm_memref_part part,
                              mica_value *dimension) {
  const mica_type *type = mica_value_type(mica_op_operand(site->op, operand));
  return load(site, unranked_entry(site, type, site->operands[operand], part, VALUE(dimension)), site->index);
}

// The address of an operand's element with this number, by the digits that the sizes give it, first dimension first.
static mica_value *nth_element(const mica_llvm_site *site, size_t operand, mica_value *number, mica_value *rest) {
  mica_value *memref = mica_op_operand(site->op, operand);
  store(site, number, rest);
  const loop digits = begin_loop(site, rank_of(site, memref), mica_llvm_index(site, CONSTANT(0)));
  mica_value *size = read_entry(site, operand, MICA_LLVM_SIZE, digits.counter), *left = load(site, rest, site->index);
  mica_value *digit = MICA_BUILD_VALUE(site->builder, "llvm.urem", MICA_OPERANDS(left, size));
  store(site, MICA_BUILD_VALUE(site->builder, "llvm.udiv", MICA_OPERANDS(left, size)), rest);
  mica_value *stride = read_entry(site, operand, MICA_LLVM_STRIDE, digits.counter);
  end_loop(site, &digits, mica_llvm_multiply_add(site, VALUE(digit), VALUE(stride), VALUE(digits.carried)).value);
  return step_over(site, first_element(site, as_ranked(site, memref, 0)), element_type(site, mica_value_type(memref)),
                   VALUE(digits.carried));
}

static bool copy_unranked(const mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source"), *rest = mica_llvm_stack_slot(site, site->index);
  const loop sizes = begin_loop(site, rank_of(site, source), mica_llvm_index(site, CONSTANT(1)));
  end_loop(site, &sizes,
           product(site, VALUE(sizes.carried), VALUE(read_entry(site, 0, MICA_LLVM_SIZE, sizes.counter))).value);
  const loop elements = begin_loop(site, VALUE(sizes.carried), NULL);
  mica_value *element =
      load(site, nth_element(site, 0, elements.counter, rest), element_type(site, mica_value_type(source)));
  const bool is_stored = store(site, element, nth_element(site, 1, elements.counter, rest));
  end_loop(site, &elements, NULL);
  return is_stored;
}

// Where there can be no branch, as inside an `scf.for`, it is left to MLIR's runner utilities.
static bool call_library(const mica_llvm_site *site) {
  mica_value *arguments[3] = {
      mica_llvm_size_of(site, element_type(site, mica_op_field_type(site->op, "source")), CONSTANT(1))};
  for (size_t i = 0; i < 2; i++) {
    mica_value *unranked = as_unranked(site, mica_op_operand(site->op, i), false);
    arguments[i + 1] = unranked ? mica_llvm_stack_slot(site, mica_value_type(unranked)) : NULL;
    store(site, unranked, arguments[i + 1]);
  }
  return mica_llvm_call(site, "memrefCopy", arguments, MICA_COUNT(arguments), NULL) != NULL;
}

bool lower_copy(mica_llvm_site *site) {
  if (is_packed(mica_op_field_type(site->op, "source")) && is_packed(mica_op_field_type(site->op, "target")))
    return copy_packed(site, mica_op_field(site->op, "source"), mica_op_field(site->op, "target"));
  if (mica_region_is_single_block(mica_op_parent_region(site->op)))
    return call_library(site);
  mica_block *rest = mica_llvm_split_block(site);
  mica_value *source = mica_op_field(site->op, "source"), *target = mica_op_field(site->op, "target");
  const size_t rank = mica_type_rank(mica_value_type(is_unranked(source) ? target : source));
  source = rank == MICA_UNRANKED ? NULL : as_ranked(site, source, rank);
  return (source ? copy_ranked(site, source, as_ranked(site, target, rank)) : copy_unranked(site)) &&
         jump(site, rest, NULL, 0);
}

// A transfer is done at once. Its runs lie a stride apart in the memory whose space has the lower number.
bool lower_dma_start(mica_llvm_site *site) {
  mica_block *rest = mica_llvm_split_block(site);
  mica_value **source = mica_op_operands(site->op), **target = source + 1 + mica_type_rank(mica_value_type(*source));
  const mica_type *from = mica_value_type(*source), *to = mica_value_type(*target), *element = element_type(site, from);
  mica_value **count = target + 1 + mica_type_rank(to),
             **stride = count + 2 + mica_type_rank(mica_value_type(count[1]));
  if (!rest || !is_packed(from) || !is_packed(to) || mica_type_element(from) != mica_type_element(to))
    return rest && mica_rewriter_decline(site->rewriter, "it needs buffers with one element type and no gaps");
  mica_value *read = mica_llvm_element_address(site, *source, source + 1, false);
  mica_value *written = mica_llvm_element_address(site, *target, target + 1, false);
  const loop elements = begin_loop(site, VALUE(*count), NULL);
  const mica_index packed = VALUE(elements.counter);
  mica_index spread = packed;
  if (stride < source + mica_op_operand_count(site->op)) {
    mica_value *length = mica_llvm_index(site, VALUE(stride[1]));
    mica_value *run = MICA_BUILD_VALUE(site->builder, "llvm.udiv", MICA_OPERANDS(elements.counter, length));
    mica_value *within = MICA_BUILD_VALUE(site->builder, "llvm.urem", MICA_OPERANDS(elements.counter, length));
    spread = mica_llvm_multiply_add(site, VALUE(run), VALUE(stride[0]), VALUE(within));
  }
  const bool scatters =
      mica_attr_int_value(mica_type_memory_space(to)) < mica_attr_int_value(mica_type_memory_space(from));
  mica_value *value = load(site, step_over(site, read, element, scatters ? packed : spread), element);
  const bool is_stored = store(site, value, step_over(site, written, element, scatters ? spread : packed));
  end_loop(site, &elements, NULL);
  return is_stored && jump(site, rest, NULL, 0);
}
