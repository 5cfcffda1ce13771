// How `mem2reg` promotes an `llvm.alloca`. The pass knows only loads and stores of a whole slot at its own type. So a
// slot whose other uses can all be said in those terms is rewritten first: accesses to a part or at another type,
// `memset` and `memcpy`, and marks of its lifetime.
#include "places.h"

#include <mica/rewrite.h>

// An op with an address in the slot.
typedef struct user {
  mica_op *op;
  int64_t offset;
} user;

typedef struct slot {
  mica_op *alloca;
  const mica_type *type;
  MICA_VECTOR(user) * users; // That are to be rewritten, each after the one that makes its address.
} slot;

static const mica_type *held_type(const mica_op *op) {
  const mica_type *type = mica_attr_as_type(mica_op_attr(op, "elem_type"));
  return llvm_is_sized(type) ? type : NULL;
}

// Which uses can be rewritten

static bool is_part(const slot *variable, const mica_type *type, int64_t offset) {
  if (type == variable->type)
    return !offset;
  const int64_t whole = llvm_bit_count(variable->alloca, variable->type), part = llvm_bit_count(variable->alloca, type);
  if (part == whole)
    return part && !offset;
  return part && part < whole && part % 8 == 0 && whole % 8 == 0 && offset >= 0 && offset <= (whole - part) / 8;
}

// The type of the value that can stand for a `memset` or `memcpy`, or NULL.
static const mica_type *run_type(const slot *variable, const user *run) {
  const int64_t size = llvm_run_length(run->op);
  if (!size || size > LLVM_LONGEST_VALUE)
    return NULL;
  const mica_type *type = llvm_run_suits(run->op, size, variable->type)
                              ? variable->type
                              : mica_type_int(mica_op_context(run->op), 8 * (uint32_t)size);
  return is_part(variable, type, run->offset) ? type : NULL;
}

// Notes the users of an address that the pass does not yet understand. False if one cannot be rewritten.
static bool note_users(const slot *variable, const mica_value *address, int64_t offset) {
  MICA_EACH_USE (use, address) {
    user found = {mica_use_op(use), offset};
    const mica_type *type = llvm_accessed_type(use);
    int64_t step;
    const bool can_rewrite = type ? !llvm_is_volatile(found.op) && is_part(variable, type, offset)
                             : llvm_constant_offset(found.op, &step)
                                 ? !__builtin_add_overflow(offset, step, &found.offset)
                                 : llvm_is_marker(found.op) || run_type(variable, &found);
    if (!can_rewrite)
      return false;
    const bool is_plain = type ? type == variable->type && mica_value_op(address) == variable->alloca
                               : !offset && mica_op_is(found.op, "llvm.intr.dbg.declare");
    if (!is_plain)
      MICA_VECTOR_PUSH(variable->users, found);
  }
  return true;
}

static bool is_view(const mica_op *op) {
  return llvm_constant_offset(op, &(int64_t){0});
}

static bool gather_users(const slot *variable) {
  variable->users->count = 0;
  bool can_rewrite = note_users(variable, mica_op_result(variable->alloca, 0), 0);
  for (size_t i = 0; can_rewrite && i < variable->users->count; i++) {
    const user *next = &variable->users->items[i];
    can_rewrite = !is_view(next->op) || note_users(variable, mica_op_result(next->op, 0), next->offset);
  }
  return can_rewrite;
}

// Parts of a value

static const mica_type *integer_for(const slot *variable, const mica_type *type) {
  return mica_type_int(mica_type_context(type), llvm_bit_count(variable->alloca, type));
}

// Nothing if `rhs` is zero.
static mica_value *build_with(mica_builder *builder, const char *name, mica_value *lhs, const mica_attr *rhs) {
  if (mica_attr_is_int(rhs, 0))
    return lhs;
  return MICA_BUILD_OR_FOLD(builder, name,
                            MICA_OPERANDS(lhs, llvm_materialize(builder, rhs, mica_attr_type(rhs), NULL)));
}

// How far the bits of a part are from the slot's lowest.
static const mica_attr *shift_of(const slot *variable, const mica_type *part, int64_t offset) {
  const mica_type *whole = integer_for(variable, variable->type);
  const mica_attr *key = mica_attr_string(mica_type_context(part), MICA_STR("dlti.endianness"));
  const bool is_big = mica_str_is(mica_attr_string_value(mica_op_data_layout_entry(variable->alloca, key)), "big");
  return mica_attr_int(whole, is_big ? mica_type_width(whole) - mica_type_width(part) - 8 * offset : 8 * offset);
}

// All bits but those of a part.
static const mica_attr *mask_around(const mica_type *part, const mica_attr *shift) {
  mica_number mask = {0}, distance = {0};
  mica_attr_get_number(shift, &distance);
  mica_int_set_max(&mask, mica_type_width(part), MICA_AS_UNSIGNED);
  mica_int_resize(&mask, &mask, distance.width, MICA_AS_UNSIGNED);
  mica_int_shl(&mask, &mask, &distance);
  mica_int_not(&mask, &mask);
  const mica_attr *constant = mica_attr_number(mica_attr_type(shift), &mask);
  mica_number_clear(&mask);
  mica_number_clear(&distance);
  return constant;
}

static bool is_all(const slot *variable, const mica_type *type) {
  return llvm_bit_count(variable->alloca, type) == llvm_bit_count(variable->alloca, variable->type);
}

static mica_value *load_part(mica_builder *builder, const slot *variable, const mica_type *type, int64_t offset) {
  mica_value *value = llvm_build_load(builder, llvm_allocated_place(variable->alloca), variable->type);
  if (!is_all(variable, type)) {
    const mica_type *part = integer_for(variable, type);
    value = llvm_build_cast(builder, value, integer_for(variable, variable->type));
    value = build_with(builder, "llvm.lshr", value, shift_of(variable, part, offset));
    value = MICA_BUILD_VALUE(builder, "llvm.trunc", MICA_OPERANDS(value), MICA_RESULTS(part));
  }
  return llvm_build_cast(builder, value, type);
}

static void store_part(mica_builder *builder, const slot *variable, mica_value *value, int64_t offset) {
  if (!is_all(variable, mica_value_type(value))) {
    const mica_type *whole = integer_for(variable, variable->type),
                    *part = integer_for(variable, mica_value_type(value));
    const mica_attr *shift = shift_of(variable, part, offset);
    mica_value *kept =
        build_with(builder, "llvm.and", load_part(builder, variable, whole, 0), mask_around(part, shift));
    value = llvm_build_cast(builder, value, part);
    value = MICA_BUILD_OR_FOLD(builder, "llvm.zext", MICA_OPERANDS(value), MICA_RESULTS(whole));
    value = build_with(builder, "llvm.shl", value, shift);
    value = MICA_BUILD_OR_FOLD(builder, "llvm.or", MICA_OPERANDS(kept, value));
  }
  llvm_build_store(builder, llvm_allocated_place(variable->alloca), llvm_build_cast(builder, value, variable->type));
}

// Rewriting

// Returns whether there were any. A copy within the slot is listed twice, so none is erased until all are done.
static bool replace_runs(const slot *variable, mica_arena *scratch) {
  mica_map *is_done = mica_map_create(scratch);
  mica_list *runs = mica_list_create(scratch);
  for (size_t i = 0; i < variable->users->count; i++) {
    const user *run = &variable->users->items[i];
    if (!llvm_run_place_count(run->op) || mica_map_set(is_done, run->op, run->op))
      continue;
    const llvm_place places[] = {llvm_run_place(run->op, 0),
                                 llvm_run_place(run->op, llvm_run_place_count(run->op) - 1)};
    llvm_build_run_by_value(mica_builder_before(run->op), run->op, places, run_type(variable, run));
    mica_list_push(runs, run->op);
  }
  for (size_t i = 0; i < mica_list_count(runs); i++)
    mica_op_erase(mica_list_at(runs, i));
  return mica_list_count(runs);
}

static void replace_user(const slot *variable, const user *by) {
  mica_op *op = by->op;
  mica_value *result = mica_op_result(variable->alloca, 0);
  if (llvm_is_marker(op)) {
    llvm_drop_marker(op);
    return;
  }
  if (mica_op_is(op, "llvm.load"))
    result = load_part(mica_builder_before(op), variable, llvm_result_type(op), by->offset);
  else if (mica_op_is(op, "llvm.store"))
    store_part(mica_builder_before(op), variable, mica_op_operand(op, 0), by->offset);
  mica_op_replace(op, &result, mica_op_result_count(op));
}

static void prepare(mica_op *op) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const slot variable = {op, held_type(op), mica_vector_create(scratch)};
  if (!variable.type || !gather_users(&variable) || !variable.users->count ||
      !mica_rewrite_begin(op, "access-whole-slot"))
    return;
  if (replace_runs(&variable, scratch))
    gather_users(&variable);
  for (size_t i = 0; i < variable.users->count; i++)
    replace_user(&variable, &variable.users->items[i]);
  mica_rewrite_end(mica_op_context(op));
}

static mica_value *build_initial(mica_builder *builder, const mica_op *op) {
  return llvm_build_undefined(builder, held_type(op));
}

// A landing pad must stay the first op of its block.
static void describe_value(mica_builder *builder, const mica_op *declaration, mica_value *value) {
  if (mica_op_is(mica_builder_next_op(builder), "llvm.landingpad"))
    mica_builder_set_after(builder, mica_builder_next_op(builder));
  MICA_BUILD(builder, "llvm.intr.dbg.value", MICA_OPERANDS(value),
             MICA_NAMED_ATTRS({"varInfo", mica_op_attr(declaration, "varInfo")},
                              {"locationExpr", mica_op_attr(declaration, "locationExpr")}));
}

const mica_slot_interface llvm_stack_slot = {
    MICA_IMPLEMENT_SLOT, .held_type = held_type,       .build_initial = build_initial,
    .prepare = prepare,  .extent = llvm_alloca_extent, .build_piece = llvm_build_piece};
const mica_access_interface llvm_slot_declaration = {MICA_IMPLEMENT_ACCESS, .address = "addr",
                                                     .observe = describe_value};
const mica_access_interface llvm_slot_load = {MICA_IMPLEMENT_ACCESS, .address = "addr", .must_stay = llvm_is_volatile};
const mica_access_interface llvm_slot_store = {MICA_IMPLEMENT_ACCESS, .address = "addr", .stored = "value",
                                               .must_stay = llvm_is_volatile};
