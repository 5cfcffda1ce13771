// Stacks, which grow and are shared by the functions that they are passed to. No memref does that, so they are lowered
// straight to `llvm`. A stack is a pointer to `struct { element *items; int64_t count; }`.
#include "flint.h"

enum { ITEMS, COUNT, LOG_ELEMENT_SIZE = 3 };

static const mica_type *pointer_type(const mica_llvm_site *site) {
  return mica_llvm_type_pointer(mica_op_context(site->op), 0);
}

static const mica_type *int_type(const mica_llvm_site *site) {
  return mica_type_int(mica_op_context(site->op), 64);
}

static const mica_type *record_type(const mica_llvm_site *site) {
  const mica_type *members[] = {[ITEMS] = pointer_type(site), [COUNT] = int_type(site)};
  return mica_llvm_type_struct(mica_op_context(site->op), members, MICA_COUNT(members), false);
}

static const mica_type *convert_type(const mica_type *type, void *user_data) {
  (void)user_data;
  return mica_type_is(type, "flint.stack") ? mica_llvm_type_pointer(mica_type_context(type), 0) : NULL;
}

// Small pieces of IR

static mica_value *build_load(const mica_llvm_site *site, mica_value *address, const mica_type *type) {
  return MICA_BUILD_VALUE(site->builder, "llvm.load", MICA_OPERANDS(address), MICA_RESULTS(type));
}

static bool build_store(const mica_llvm_site *site, mica_value *value, mica_value *address) {
  return MICA_BUILD(site->builder, "llvm.store", MICA_OPERANDS(value, address)) != NULL;
}

static mica_value *read_member(const mica_llvm_site *site, int64_t member) {
  return mica_llvm_extract(site->builder, build_load(site, site->operands[0], record_type(site)), &member, 1);
}

static bool write_member(const mica_llvm_site *site, int64_t member, mica_value *value) {
  mica_value *record = build_load(site, site->operands[0], record_type(site));
  return build_store(site, mica_llvm_insert(site->builder, record, value, &member, 1), site->operands[0]);
}

static mica_value *item_address(const mica_llvm_site *site, mica_value *index, const mica_type *element) {
  return MICA_BUILD_VALUE(
      site->builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", read_member(site, ITEMS))),
      MICA_INDEX_LISTS(MICA_INDICES("dynamicIndices", {index, MICA_DYNAMIC})),
      MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(element)}), MICA_RESULTS(pointer_type(site)));
}

static mica_value *build_int(const mica_llvm_site *site, int64_t value) {
  return mica_llvm_int(site->builder, int_type(site), value);
}

static mica_value *build_binary(const mica_llvm_site *site, const char *op, mica_value *lhs, mica_value *rhs) {
  return MICA_BUILD_VALUE(site->builder, op, MICA_OPERANDS(lhs, rhs));
}

// The least power of two above `count`, in bytes. It changes seldom, so `realloc` seldom has anything to do.
static mica_value *build_room(const mica_llvm_site *site, mica_value *count) {
  const mica_attr *no = mica_attr_bool(mica_op_context(site->op), false);
  mica_value *zeros =
      MICA_BUILD_VALUE(site->builder, "llvm.intr.ctlz", MICA_OPERANDS(count), MICA_NAMED_ATTRS({"is_zero_poison", no}));
  return build_binary(site, "llvm.shl", build_int(site, 1),
                      build_binary(site, "llvm.sub", build_int(site, 64 + LOG_ELEMENT_SIZE), zeros));
}

// Rules

static mica_value *lower_new(mica_llvm_site *site) {
  mica_value *stack = mica_llvm_stack_slot(site, record_type(site));
  build_store(site, MICA_BUILD_VALUE(site->builder, "llvm.mlir.zero", MICA_RESULTS(record_type(site))), stack);
  return stack;
}

static mica_value *lower_count(mica_llvm_site *site) {
  return read_member(site, COUNT);
}

static bool lower_push(mica_llvm_site *site) {
  mica_value *value = site->operands[1], *count = read_member(site, COUNT);
  mica_value *arguments[] = {read_member(site, ITEMS), build_room(site, count)};
  const mica_op *grown = mica_llvm_call(site, "realloc", arguments, MICA_COUNT(arguments), pointer_type(site));
  return grown && write_member(site, ITEMS, mica_op_result(grown, 0)) &&
         build_store(site, value, item_address(site, count, mica_value_type(value))) &&
         write_member(site, COUNT, build_binary(site, "llvm.add", count, build_int(site, 1)));
}

static mica_value *lower_pop(mica_llvm_site *site) {
  mica_value *last = build_binary(site, "llvm.sub", read_member(site, COUNT), build_int(site, 1));
  write_member(site, COUNT, last);
  return build_load(site, item_address(site, last, site->types[0]), site->types[0]);
}

static bool lower_drop(mica_llvm_site *site) {
  return mica_llvm_call(site, "free", (mica_value *[]){read_member(site, ITEMS)}, 1, NULL) != NULL;
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("flint.new_stack"), .build = lower_new}, {MICA_LLVM_RULE("flint.count"), .build = lower_count},
    {MICA_LLVM_RULE("flint.push"), .lower = lower_push},     {MICA_LLVM_RULE("flint.pop"), .build = lower_pop},
    {MICA_LLVM_RULE("flint.drop"), .lower = lower_drop},     {0},
};

const mica_llvm_lowering flint_stack_lowering = {MICA_LLVM_LOWERING("flint"), .rules = rules,
                                                 .convert_type = convert_type};
