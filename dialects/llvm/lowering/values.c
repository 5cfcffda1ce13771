// Building constants, index arithmetic, members of aggregates and places on the stack.
#include "run.h"

mica_value *mica_llvm_int(mica_builder *builder, const mica_type *type, int64_t value) {
  const mica_attr *number = mica_attr_int(type, value);
  return number
             ? MICA_BUILD_VALUE(builder, "llvm.mlir.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", number}))
             : NULL;
}

mica_value *mica_llvm_index(const mica_llvm_site *site, mica_index index) {
  if (index.value)
    return mica_rewriter_convert_value(site->rewriter, index.value);
  return index.constant == MICA_DYNAMIC ? NULL : mica_llvm_int(site->builder, site->index, index.constant);
}

static bool is_known(mica_index index) {
  return !index.value && index.constant != MICA_DYNAMIC;
}

static bool is_just(mica_index index, int64_t constant) {
  return !index.value && index.constant == constant;
}

static mica_index combine(const mica_llvm_site *site, const char *name, mica_index a, mica_index b) {
  mica_value *lhs = mica_llvm_index(site, a), *rhs = mica_llvm_index(site, b);
  return (mica_index){MICA_BUILD_VALUE(site->builder, name, MICA_OPERANDS(lhs, rhs)), MICA_DYNAMIC};
}

static mica_index multiply(const mica_llvm_site *site, mica_index a, mica_index b) {
  if (is_known(a) && is_known(b))
    return (mica_index){.constant = (int64_t)((uint64_t)a.constant * (uint64_t)b.constant)};
  return is_just(a, 0) || is_just(b, 1) ? a : is_just(b, 0) || is_just(a, 1) ? b : combine(site, "llvm.mul", a, b);
}

static mica_index add(const mica_llvm_site *site, mica_index a, mica_index b) {
  if (is_known(a) && is_known(b))
    return (mica_index){.constant = (int64_t)((uint64_t)a.constant + (uint64_t)b.constant)};
  return is_just(b, 0) ? a : is_just(a, 0) ? b : combine(site, "llvm.add", a, b);
}

mica_index mica_llvm_multiply_add(const mica_llvm_site *site, mica_index a, mica_index b, mica_index c) {
  return add(site, c, multiply(site, a, b));
}

static const mica_attr *position_attr(const mica_builder *builder, const int64_t *position, size_t count) {
  return mica_attr_int_array(mica_type_int(mica_builder_context(builder), 64), position, count);
}

mica_value *mica_llvm_extract(mica_builder *builder, mica_value *whole, const int64_t *position, size_t count) {
  const mica_type *type = whole ? mica_value_type(whole) : NULL;
  for (size_t i = 0; i < count; i++)
    type = mica_llvm_member(type, (uint64_t)position[i]);
  return count ? MICA_BUILD_VALUE(builder, "llvm.extractvalue", MICA_OPERANDS(whole), MICA_RESULTS(type),
                                  MICA_NAMED_ATTRS({"position", position_attr(builder, position, count)}))
               : whole;
}

mica_value *mica_llvm_insert(mica_builder *builder, mica_value *whole, mica_value *member, const int64_t *position,
                             size_t count) {
  return count ? MICA_BUILD_VALUE(builder, "llvm.insertvalue", MICA_OPERANDS(whole, member),
                                  MICA_RESULTS(whole ? mica_value_type(whole) : NULL),
                                  MICA_NAMED_ATTRS({"position", position_attr(builder, position, count)}))
               : member;
}

// A parallel loop is an allocation scope, so each of its turns still gets a place of its own.
mica_value *mica_llvm_stack_slot(const mica_llvm_site *site, const mica_type *type) {
  mica_builder *builder = mica_builder_before(site->op);
  mica_block *entry = mica_op_allocation_entry(site->op);
  if (entry)
    mica_builder_set_point(builder, entry, mica_block_first_op(entry));
  return type ? MICA_BUILD_VALUE(builder, "llvm.alloca", MICA_OPERANDS(mica_llvm_int(builder, site->index, 1)),
                                 MICA_RESULTS(mica_llvm_pointer(mica_type_context(type), 0)),
                                 MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}))
              : NULL;
}
