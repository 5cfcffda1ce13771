// Building constants, index arithmetic, comparisons, members of aggregates, sizes, and room on the stack or for
// branches.
#include "run.h"

#include <string.h>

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

mica_value *mica_llvm_compare(mica_builder *builder, const char *predicate, mica_value *a, mica_value *b) {
  mica_context *context = mica_builder_context(builder);
  if (!a || !IS_GIVEN(context, predicate))
    return NULL;
  const bool is_float = llvm_is_float(mica_type_scalar(mica_value_type(a)));
  const char *enumeration = is_float ? "llvm.fcmp_predicate" : "llvm.icmp_predicate";
  uint64_t number;
  if (!mica_enum_find_case(context, enumeration, mica_str_from(predicate), &number))
    return MICA_ERROR_AT(context, mica_builder_loc(builder), "'{}' is no case of '{}'", predicate, enumeration), NULL;
  return MICA_BUILD_VALUE(builder, is_float ? "llvm.fcmp" : "llvm.icmp", MICA_OPERANDS(a, b),
                          MICA_NAMED_ATTRS({"predicate", mica_attr_enum(context, enumeration, number)}));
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
                                 MICA_RESULTS(mica_llvm_type_pointer(mica_type_context(type), 0)),
                                 MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}))
              : NULL;
}

// Nearly every architecture with pointers of 64 bits says so in its name.
static uint32_t pointer_width_of(const char *triple) {
  static const char *const wide[] = {"64", "s390x", "sparcv9", "amdgcn", "bpf"};
  for (size_t i = 0; i < MICA_COUNT(wide); i++) {
    const char *found = strstr(triple, wide[i]);
    if (found && found < triple + strcspn(triple, "-"))
      return 64;
  }
  return 32;
}

static uint32_t pointer_width(const mica_op *op, const mica_type *pointer) {
  const mica_attr *triple = NULL;
  for (const mica_op *scope = op; !triple && (scope = mica_symbol_scope(scope));)
    triple = mica_op_attr(scope, "llvm.target_triple");
  mica_llvm_layout layout;
  if (mica_attr_string_value(triple).size && !mica_op_data_layout_entry(op, mica_type_as_attr(pointer)))
    return pointer_width_of(mica_attr_string_value(triple).data);
  return mica_llvm_type_layout(op, pointer, &layout) ? 8 * (uint32_t)layout.size : 64;
}

// It is the address of what follows them, so that the size is whatever LLVM makes it on the target.
mica_value *mica_llvm_size_of(const mica_llvm_site *site, const mica_type *type, mica_index count) {
  mica_context *context = run_of(site)->context;
  const mica_type *pointer = mica_llvm_type_pointer(context, 0);
  mica_value *null = type ? MICA_BUILD_VALUE(site->builder, "llvm.mlir.zero", MICA_RESULTS(pointer)) : NULL;
  mica_value *end =
      MICA_BUILD_VALUE(site->builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", null)),
                       MICA_INDEX_LISTS(MICA_INDICES("dynamicIndices", {mica_llvm_index(site, count), MICA_DYNAMIC})),
                       MICA_RESULTS(pointer), MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}));
  return MICA_BUILD_VALUE(site->builder, "llvm.ptrtoint", MICA_OPERANDS(end),
                          MICA_RESULTS(mica_type_int(context, pointer_width(site->op, pointer))));
}

// The ops before move, and not those after, so that splitting one block many times in order takes linear time.
mica_block *mica_llvm_split_block(const mica_llvm_site *site) {
  mica_block *rest = mica_op_block(site->op);
  if (mica_region_is_single_block(mica_block_region(rest)))
    return mica_rewriter_decline(site->rewriter, "it needs a branch, but its region can have only one block"), NULL;
  mica_block *head = mica_block_create(mica_block_context(rest), NULL, NULL, 0);
  mica_block_insert(head, mica_block_region(rest), rest);
  mica_block_replace_uses(rest, head);
  for (size_t i = 0; i < mica_block_argument_count(rest); i++) {
    mica_value *old = mica_block_argument(rest, i);
    mica_value_replace_uses(old, mica_block_append_argument(head, mica_value_type(old), mica_value_loc(old)));
  }
  for (size_t i = 0; i < mica_op_operand_count(site->op); i++)
    if (!mica_value_op(site->operands[i]) && mica_value_block(site->operands[i]) == rest)
      site->operands[i] = mica_block_argument(head, mica_value_index(site->operands[i]));
  for (size_t i = mica_block_argument_count(rest); i-- > 0;)
    mica_block_erase_argument(rest, i);
  while (mica_block_first_op(rest) != site->op)
    mica_op_move(mica_block_first_op(rest), head, NULL);
  mica_builder_set_point(site->builder, head, NULL);
  return rest;
}
