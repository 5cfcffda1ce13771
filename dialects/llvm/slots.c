// How `mem2reg` promotes an `llvm.alloca`. The pass knows only loads and stores of a whole slot at its own type. So a
// slot whose other uses can all be said in those terms is rewritten first: accesses at another type or through a cast,
// `memset` and `memcpy`, and what tells a debugger where a variable lives.
#include "parts.h"

#include <mica/rewrite.h>

// A `memcpy` of more bytes, or of a type that nests deeper, stays one. As a value it would be moved member by member.
enum { LARGEST_COPY = 256, DEEPEST_COPY = 8 };

typedef struct slot {
  mica_op *alloca;
  mica_value *address;
  const mica_type *type;
  mica_list *uses;         // That are to be rewritten, each after the one that makes its address.
  mica_list *declarations; // Each `llvm.intr.dbg.declare`.
} slot;

static const mica_type *held_type(const mica_op *op) {
  const mica_type *type = mica_attr_as_type(mica_op_attr(op, "elem_type"));
  return llvm_is_sized(type) ? type : NULL;
}

static bool is_volatile(const mica_op *op) {
  return mica_op_attr(op, "volatile_") || mica_attr_is_int(mica_op_attr(op, "isVolatile"), 1);
}

// The bits of a type that can be cast to an integer, or zero.
static uint32_t bits_of(const mica_op *at, const mica_type *type) {
  mica_llvm_layout layout;
  if (llvm_is_aggregate(type) || !mica_llvm_type_layout(at, type, &layout) || layout.size > LARGEST_COPY)
    return 0;
  if (llvm_is_pointer(type))
    return (uint32_t)layout.size * 8;
  return mica_type_width(mica_type_scalar(type)) * (uint32_t)(llvm_is_vector(type) ? mica_type_element_count(type) : 1);
}

// The bits that a value of a type holds, which leaves out its padding. Its size must be known to be small.
static uint64_t bits_held(const mica_op *at, const mica_type *type, int depth) {
  uint64_t bits = llvm_is_aggregate(type) ? 0 : bits_of(at, type);
  for (uint64_t i = 0; depth && i < mica_llvm_member_count(type); i++) {
    const uint64_t member = bits_held(at, mica_llvm_member(type, i), depth - 1);
    if (!member)
      return 0;
    bits += member;
  }
  return bits;
}

// Which uses can be rewritten

static bool is_part(const slot *variable, const mica_type *type) {
  const uint32_t whole = bits_of(variable->alloca, variable->type), part = bits_of(variable->alloca, type);
  return part && (part == whole || (part < whole && part % 8 == 0 && whole % 8 == 0));
}

// Whether a `memset` or `memcpy` covers just the slot, all of whose bits a value would hold.
static bool covers(const slot *variable, const mica_op *op) {
  const mica_attr *length = mica_op_attr(op, "len");
  int64_t size;
  mica_llvm_layout layout;
  return mica_attr_get_int(length ? length : mica_value_constant(mica_op_field(op, "len")), &size) && size > 0 &&
         size <= LARGEST_COPY && mica_llvm_type_layout(op, variable->type, &layout) && layout.size == (uint64_t)size &&
         bits_held(op, variable->type, DEEPEST_COPY) == 8 * layout.size;
}

static bool is_same_address(const mica_op *op) {
  const mica_attr *indices = mica_op_attr(op, "rawConstantIndices");
  bool is_same = mica_op_is(op, "llvm.getelementptr") || mica_op_is(op, "llvm.bitcast") ||
                 mica_op_is(op, "llvm.addrspacecast") || mica_op_is(op, "llvm.intr.launder.invariant.group") ||
                 mica_op_is(op, "llvm.intr.strip.invariant.group");
  for (uint64_t i = 0; is_same && i < mica_elements_count(indices); i++)
    is_same = !mica_elements_int(indices, i);
  return is_same && llvm_is_pointer(llvm_result_type(op));
}

static bool is_fill(const mica_op *op) {
  return mica_op_is(op, "llvm.intr.memset") || mica_op_is(op, "llvm.intr.memset.inline");
}

static bool is_copy(const mica_op *op) {
  return mica_op_is(op, "llvm.intr.memcpy") || mica_op_is(op, "llvm.intr.memmove") ||
         mica_op_is(op, "llvm.intr.memcpy.inline");
}

static bool is_marker(const mica_op *op) {
  return mica_op_is(op, "llvm.intr.lifetime.start") || mica_op_is(op, "llvm.intr.lifetime.end") ||
         mica_op_is(op, "llvm.intr.invariant.start") || mica_op_is(op, "llvm.intr.invariant.end") ||
         mica_op_is(op, "llvm.intr.dbg.declare") || mica_op_is(op, "llvm.intr.dbg.value");
}

// The type that a use loads or stores, or NULL.
static const mica_type *accessed_type(const mica_use *use) {
  const mica_op *op = mica_use_op(use);
  if (mica_op_is(op, "llvm.store") && mica_use_index(use) == 1)
    return mica_value_type(mica_op_operand(op, 0));
  return mica_op_is(op, "llvm.load") ? llvm_result_type(op) : NULL;
}

static bool can_rewrite(const slot *variable, const mica_use *use) {
  const mica_op *op = mica_use_op(use);
  const mica_type *type = accessed_type(use);
  if (is_volatile(op))
    return false;
  if (type)
    return type == variable->type || is_part(variable, type);
  if (is_fill(op))
    return covers(variable, op) && bits_of(op, variable->type);
  return is_copy(op) ? covers(variable, op) : is_marker(op) || is_same_address(op);
}

static bool gather_uses(slot *variable) {
  mica_list *addresses = mica_list_create(mica_context_scratch(mica_op_context(variable->alloca)));
  for (const mica_value *address = variable->address; address; address = mica_list_pop(addresses))
    MICA_EACH_USE (use, address) {
      const mica_op *op = mica_use_op(use);
      if (!can_rewrite(variable, use))
        return false;
      if (address != variable->address || accessed_type(use) != variable->type)
        mica_list_push(variable->uses, op);
      if (is_same_address(op))
        mica_list_push(addresses, mica_op_result(op, 0));
    }
  return true;
}

// Rewriting

static mica_value *build_cast(mica_builder *builder, const char *name, mica_value *value, const mica_type *type) {
  return mica_value_type(value) == type ? value
                                        : MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(value), MICA_RESULTS(type));
}

static const mica_type *integer_for(const slot *variable, const mica_type *type) {
  return mica_type_int(mica_type_context(type), bits_of(variable->alloca, type));
}

// Casts between types of the same size.
static mica_value *build_as(mica_builder *builder, const slot *variable, mica_value *value, const mica_type *type) {
  if (mica_value_type(value) == type)
    return value;
  if (llvm_is_pointer(mica_value_type(value)))
    value = build_cast(builder, "llvm.ptrtoint", value, integer_for(variable, type));
  if (!llvm_is_pointer(type))
    return build_cast(builder, "llvm.bitcast", value, type);
  value = build_cast(builder, "llvm.bitcast", value, integer_for(variable, type));
  return build_cast(builder, "llvm.inttoptr", value, type);
}

static mica_value *build_with(mica_builder *builder, const char *name, mica_value *lhs, const mica_attr *rhs) {
  if (mica_attr_is_int(rhs, 0))
    return lhs;
  return MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(lhs, llvm_materialize(builder, rhs, mica_attr_type(rhs), NULL)));
}

// How far the bits of the slot's first bytes are from its lowest.
static const mica_attr *shift_of(const slot *variable, const mica_type *part) {
  const mica_type *whole = integer_for(variable, variable->type);
  const mica_attr *key = mica_attr_string(mica_type_context(part), MICA_STR("dlti.endianness"));
  const bool is_big = mica_str_is(mica_attr_string_value(mica_op_layout_entry(variable->alloca, key)), "big");
  return mica_attr_int(whole, is_big ? mica_type_width(whole) - bits_of(variable->alloca, part) : 0);
}

static mica_value *build_load(mica_builder *builder, const slot *variable) {
  return MICA_BUILD_VALUE(builder, "llvm.load", MICA_OPERANDS(variable->address), MICA_RESULTS(variable->type),
                          MICA_NAMED_ATTRS({"alignment", mica_op_attr(variable->alloca, "alignment")}));
}

static void build_store(mica_builder *builder, const slot *variable, mica_value *value) {
  MICA_BUILD(builder, "llvm.store", MICA_OPERANDS(build_as(builder, variable, value, variable->type), variable->address),
             MICA_NAMED_ATTRS({"alignment", mica_op_attr(variable->alloca, "alignment")}));
}

static mica_value *load_part(mica_builder *builder, const slot *variable, const mica_type *type) {
  const mica_type *whole = integer_for(variable, variable->type), *part = integer_for(variable, type);
  mica_value *value = build_load(builder, variable);
  if (part != whole) {
    value = build_with(builder, "llvm.lshr", build_as(builder, variable, value, whole), shift_of(variable, type));
    value = build_cast(builder, "llvm.trunc", value, part);
  }
  return build_as(builder, variable, value, type);
}

static void store_part(mica_builder *builder, const slot *variable, mica_value *value) {
  const mica_type *type = mica_value_type(value);
  const mica_type *whole = integer_for(variable, variable->type), *part = integer_for(variable, type);
  if (part != whole) {
    mica_number mask = {0}, shift = {0};
    mica_attr_get_number(shift_of(variable, type), &shift);
    mica_int_set_max(&mask, mica_type_width(part), MICA_AS_UNSIGNED);
    mica_int_resize(&mask, &mask, shift.width, MICA_AS_UNSIGNED);
    mica_int_shl(&mask, &mask, &shift);
    mica_int_not(&mask, &mask);
    mica_value *kept = build_with(builder, "llvm.and", load_part(builder, variable, whole), mica_attr_number(whole, &mask));
    value = build_cast(builder, "llvm.zext", build_as(builder, variable, value, part), whole);
    value = build_with(builder, "llvm.shl", value, shift_of(variable, type));
    value = MICA_BUILD_OR_FOLD(builder, "llvm.or", MICA_OPERANDS(kept, value));
    mica_number_clear(&mask);
    mica_number_clear(&shift);
  }
  build_store(builder, variable, value);
}

// A byte times 0x0101... is that byte in each place.
static void store_fill(mica_builder *builder, const slot *variable, mica_value *byte) {
  const mica_type *whole = integer_for(variable, variable->type);
  const mica_attr *known = mica_value_constant(byte);
  const bool is_known = mica_attr_kind_of(known) == MICA_ATTR_INTEGER;
  char bytes[LARGEST_COPY];
  for (size_t i = 0; i < sizeof bytes; i++)
    bytes[i] = (char)(is_known ? mica_attr_int_value(known) : 1);
  mica_number pattern = {0};
  mica_number_load(&pattern, mica_type_width(whole), MICA_FLOAT_NONE, bytes);
  const mica_attr *constant = mica_attr_number(whole, &pattern);
  mica_number_clear(&pattern);
  build_store(builder, variable,
              mica_type_width(whole) == 8 ? byte
              : is_known                  ? llvm_materialize(builder, constant, whole, NULL)
                         : build_with(builder, "llvm.mul", build_cast(builder, "llvm.zext", byte, whole), constant));
}

// What a `memcpy` promises of one of its addresses.
static mica_named_attr alignment_of(const mica_op *copy, size_t operand) {
  const mica_attr *all = mica_op_attr(copy, "arg_attrs");
  const mica_attr *own = operand < mica_attr_child_count(all) ? mica_attr_child(all, operand) : NULL;
  const int64_t bytes = mica_attr_int_value(mica_dictionary_find(own, MICA_STR("llvm.align")));
  return (mica_named_attr){"alignment", mica_attr_int(mica_type_int(mica_op_context(copy), 64), bytes ? bytes : 1)};
}

static void copy_by_value(mica_builder *builder, const slot *variable, const mica_op *copy) {
  mica_value *value = MICA_BUILD_VALUE(builder, "llvm.load", MICA_OPERANDS(mica_op_field(copy, "src")),
                                       MICA_RESULTS(variable->type), MICA_NAMED_ATTRS(alignment_of(copy, 1)));
  MICA_BUILD(builder, "llvm.store", MICA_OPERANDS(value, mica_op_field(copy, "dst")),
             MICA_NAMED_ATTRS(alignment_of(copy, 0)));
}

static mica_value *build_undefined(mica_builder *builder, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, "llvm.mlir.undef", MICA_RESULTS(type));
}

static void rewrite_use(const slot *variable, mica_op *op) {
  mica_builder *builder = mica_builder_before(op);
  mica_value *result = NULL;
  if (mica_op_is(op, "llvm.intr.dbg.value")) {
    mica_op_set_operand(op, 0, build_undefined(builder, mica_value_type(mica_op_operand(op, 0))));
    return;
  }
  if (mica_op_is(op, "llvm.intr.dbg.declare")) {
    mica_list_push(variable->declarations, op);
    return;
  }
  if (mica_op_is(op, "llvm.load"))
    result = load_part(builder, variable, llvm_result_type(op));
  else if (mica_op_is(op, "llvm.store"))
    store_part(builder, variable, mica_op_operand(op, 0));
  else if (is_fill(op))
    store_fill(builder, variable, mica_op_field(op, "val"));
  else if (is_copy(op) && mica_op_operand(op, 0) != mica_op_operand(op, 1))
    copy_by_value(builder, variable, op);
  else if (is_same_address(op))
    result = variable->address;
  else if (mica_op_is_used(op))
    result = build_undefined(builder, llvm_result_type(op));
  mica_op_replace(op, &result, mica_op_result_count(op));
}

// A variable that lived in the slot now takes each value that is stored there.
static void describe_stores(const slot *variable, mica_op *declaration) {
  mica_builder *builder = mica_builder_before(declaration);
  MICA_EACH_USE (use, variable->address) {
    mica_op *store = mica_use_op(use);
    if (!mica_op_is(store, "llvm.store"))
      continue;
    mica_builder_set_after(builder, store);
    MICA_BUILD(builder, "llvm.intr.dbg.value", MICA_OPERANDS(mica_op_operand(store, 0)),
               MICA_NAMED_ATTRS({"varInfo", mica_op_attr(declaration, "varInfo")},
                                {"locationExpr", mica_op_attr(declaration, "locationExpr")}));
  }
  mica_op_erase(declaration);
}

static void prepare(mica_op *op) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  slot variable = {op, mica_op_result(op, 0), held_type(op), mica_list_create(scratch), mica_list_create(scratch)};
  if (!variable.type || !gather_uses(&variable) || !mica_list_count(variable.uses) ||
      !mica_rewrite_begin(op, "access-whole-slot"))
    return;
  // A copy from the slot to itself is listed twice.
  mica_map *done = mica_map_create(scratch);
  for (size_t i = 0; i < mica_list_count(variable.uses); i++)
    if (!mica_map_set(done, mica_list_at(variable.uses, i), op))
      rewrite_use(&variable, mica_list_at(variable.uses, i));
  for (size_t i = 0; i < mica_list_count(variable.declarations); i++)
    describe_stores(&variable, mica_list_at(variable.declarations, i));
  mica_rewrite_end(mica_op_context(op));
}

static mica_value *build_initial(mica_builder *builder, const mica_op *op) {
  return build_undefined(builder, held_type(op));
}

const mica_slot_interface llvm_stack_slot = {MICA_IMPLEMENT_SLOT, .held_type = held_type,
                                             .build_initial = build_initial, .prepare = prepare};
const mica_access_interface llvm_slot_load = {MICA_IMPLEMENT_ACCESS, .address = "addr", .must_stay = is_volatile};
const mica_access_interface llvm_slot_store = {MICA_IMPLEMENT_ACCESS, .address = "addr", .stored = "value",
                                               .must_stay = is_volatile};
