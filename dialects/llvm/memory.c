// Stack memory, addresses, loads and stores, and the atomic instructions.
#include "parts.h"

enum { NOT_ATOMIC, UNORDERED, MONOTONIC, ACQUIRE = 4, RELEASE, ACQUIRE_RELEASE };
enum { INBOUNDS_FLAG = 1, NO_SIGNED_WRAP = 2 };

static const mica_type *element_type(const mica_op *op) {
  return mica_attr_as_type(mica_op_attr(op, "elem_type"));
}

mica_named_attr llvm_alignment(mica_context *context, uint64_t bytes) {
  return (mica_named_attr){"alignment", mica_attr_int(mica_type_int(context, 64), (int64_t)bytes)};
}

static bool verify_alloca(const mica_op *op) {
  return !mica_type_is(element_type(op), "llvm.target") || llvm_is_sized(element_type(op)) ||
         MICA_OP_ERROR(op, "cannot put {} on the stack", element_type(op));
}

// Addresses

static bool verify_address(const mica_op *op) {
  size_t count;
  const mica_index *indices = mica_op_indices(op, "dynamicIndices", &count);
  const mica_type *type = element_type(op);
  if ((mica_attr_int_value(mica_op_attr(op, "noWrapFlags")) & (INBOUNDS_FLAG | NO_SIGNED_WRAP)) == INBOUNDS_FLAG)
    return MICA_OP_ERROR(op, "has only a part of the flag 'inbounds'");
  for (size_t i = 1; i < count; i++) {
    const bool is_struct = mica_type_is(type, "llvm.struct");
    if (is_struct && indices[i].value)
      return MICA_OP_ERROR(op, "needs a constant for index #{}, which picks a member of {}", i, type);
    const mica_type *inner = mica_type_kind_of(type) == MICA_TYPE_VECTOR
                                 ? mica_type_element(type)
                                 : mica_llvm_member(type, (uint64_t)indices[i].constant);
    if (!inner)
      return MICA_OP_ERROR(op, "finds nothing at index #{} in {}", i, type);
    type = inner;
  }
  return true;
}

static bool fold_address(const mica_op *op, mica_fold *fold) {
  size_t count, dynamic = 0;
  const mica_index *indices = mica_op_indices(op, "dynamicIndices", &count);
  bool is_zero = llvm_result_type(op) == mica_value_type(mica_op_operand(op, 0)), all_fit = true;
  for (size_t i = 0; i < count; i++) {
    const mica_attr *constant = indices[i].value ? mica_fold_constant(fold, ++dynamic) : NULL;
    int64_t index = indices[i].constant;
    const bool is_known = mica_attr_kind_of(constant) == MICA_ATTR_INTEGER && mica_attr_get_int(constant, &index);
    all_fit &= !constant || (is_known && index >= -LLVM_INDEX_LIMIT && index < LLVM_INDEX_LIMIT);
    is_zero &= !index;
  }
  if (is_zero)
    return mica_fold_to_value(fold, mica_op_operand(op, 0));
  return all_fit && mica_fold_indices(fold, "dynamicIndices", MICA_REFUSE_NONE);
}

// Loads and stores

static int64_t ordering_of(const mica_op *op, const char *name) {
  return mica_attr_int_value(mica_op_attr(op, name));
}

bool llvm_is_volatile(const mica_op *op) {
  return mica_op_attr(op, "volatile_") || mica_attr_is_int(mica_op_attr(op, "isVolatile"), 1);
}

static bool is_plain(const mica_op *op) {
  return !llvm_is_volatile(op) && ordering_of(op, "ordering") <= UNORDERED;
}

// One that is volatile or orders others must keep its place among all that touch memory.
static void list_access_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  receive(mica_op_result_count(op) ? MICA_EFFECT_READ : MICA_EFFECT_WRITE, mica_op_field(op, "addr"), receiver_data);
  if (!is_plain(op))
    receive(MICA_EFFECT_READ | MICA_EFFECT_WRITE, NULL, receiver_data);
}

static bool is_stored(const mica_use *use) {
  return mica_use_index(use) == 0;
}

static bool verify_atomic_type(const mica_op *op, const mica_type *type) {
  const uint32_t width = mica_type_width(type);
  return (width ? width >= 8 && !(width & (width - 1)) : llvm_is_pointer(type) || llvm_is_float(type)) ||
         MICA_OP_ERROR(op, "is atomic, so it needs a pointer or a number of 8, 16, 32 ... bits, not {}", type);
}

static bool refuse_ordering(const mica_op *op, const char *name) {
  return MICA_OP_ERROR(op, "cannot have '{}' as its '{}'",
                       mica_enum_case_name(mica_op_context(op), "llvm.ordering", (uint64_t)ordering_of(op, name)),
                       name);
}

static bool verify_access(const mica_op *op, const mica_type *type, int64_t refused) {
  const int64_t ordering = ordering_of(op, "ordering");
  if (ordering == NOT_ATOMIC)
    return !mica_op_attr(op, "syncscope") || MICA_OP_ERROR(op, "has a 'syncscope', but is not atomic");
  if (ordering == refused || ordering == ACQUIRE_RELEASE)
    return refuse_ordering(op, "ordering");
  return verify_atomic_type(op, type) &&
         (mica_op_attr(op, "alignment") || MICA_OP_ERROR(op, "is atomic, so it needs an 'alignment'"));
}

bool llvm_verify_dereferenceable(const mica_op *op) {
  return !mica_op_attr(op, "dereferenceable") || llvm_is_pointer(llvm_result_type(op)) ||
         MICA_OP_ERROR(op, "gives {}, but only a pointer can be dereferenceable", llvm_result_type(op));
}

static bool verify_load(const mica_op *op) {
  return llvm_verify_dereferenceable(op) && verify_access(op, llvm_result_type(op), RELEASE);
}

static bool verify_store(const mica_op *op) {
  return verify_access(op, mica_value_type(mica_op_operand(op, 0)), ACQUIRE);
}

// Atomic instructions

static bool verify_update_type(const mica_op *op, const mica_type *type) {
  const uint64_t kind = (uint64_t)mica_attr_int_value(mica_op_attr(op, "bin_op"));
  const char *name = mica_enum_case_name(mica_op_context(op), "llvm.atomic_op", kind);
  if (!kind)
    return verify_atomic_type(op, type);
  const bool fits = *name == 'f' ? llvm_is_float(mica_type_scalar(type)) && !mica_type_is_scalable(type, 0)
                                 : llvm_is_integer(type) && mica_type_width(type) <= 64;
  if (!fits)
    return MICA_OP_ERROR(op, "cannot do '{}' on {}", name, type);
  return *name == 'f' || verify_atomic_type(op, type);
}

static bool verify_update(const mica_op *op) {
  return verify_update_type(op, llvm_result_type(op)) &&
         (ordering_of(op, "ordering") >= MONOTONIC || refuse_ordering(op, "ordering"));
}

static bool relate_exchange(mica_relation *relation) {
  mica_context *context = mica_relation_context(relation);
  const mica_type *members[] = {mica_relation_type(relation, "val", 0), mica_type_int(context, 1)};
  return !(llvm_is_integer(members[0]) || llvm_is_pointer(members[0])) ||
         mica_relation_narrow(relation, "res", 0, mica_llvm_type_struct(context, members, 2, false));
}

static bool verify_exchange(const mica_op *op) {
  const int64_t failure = ordering_of(op, "failure_ordering");
  if (ordering_of(op, "success_ordering") < MONOTONIC)
    return refuse_ordering(op, "success_ordering");
  if (failure < MONOTONIC || failure == RELEASE || failure == ACQUIRE_RELEASE)
    return refuse_ordering(op, "failure_ordering");
  return verify_atomic_type(op, mica_value_type(mica_op_field(op, "val")));
}

static bool verify_fence(const mica_op *op) {
  return ordering_of(op, "ordering") >= ACQUIRE || refuse_ordering(op, "ordering");
}

// The table

static const mica_view_interface views_base = {MICA_IMPLEMENT_VIEW, .source = "base"};
static const mica_effects_interface access_effects = {MICA_IMPLEMENT_EFFECTS, .list = list_access_effects};
static const mica_escape_interface keeps_no_address = {MICA_IMPLEMENT_ESCAPE};
static const mica_escape_interface keeps_stored = {MICA_IMPLEMENT_ESCAPE, .escapes = is_stored};

#define ACCESS "alignment?: i64, volatile_?: unit, syncscope?: string, " LLVM_ALIASING
#define PLAIN_ACCESS ACCESS ", nontemporal?: unit, invariantGroup?: unit, ordering: llvm.ordering = not_atomic"
#define VOLATILE "(`volatile` $volatile_^)? "
#define SCOPE " (`syncscope` `(` $syncscope^ `)`)? "
#define ATOMIC " (`atomic`" SCOPE "$ordering^)? "
#define GROUP " (`invariant_group` $invariantGroup^)? "

static const mica_op_def ops[] = {
    {MICA_OP("llvm.alloca", "Makes room for some values on the stack, until the function returns."),
     .operands = "arraySize: integer.signless", .results = "res: !llvm.ptr",
     .attributes = "elem_type: type, alignment?: i64 = 0, inalloca?: unit", .traits = "allocates(res), on_stack",
     .format = "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type($arraySize, $res)",
     .interfaces = MICA_INTERFACES(&llvm_stack_slot), .verify = verify_alloca},
    {MICA_OP("llvm.getelementptr", "The address of a part of what a pointer points to."),
     .description = "The first index steps over whole values of `elem_type`, and each further one goes into a member.",
     .operands = "base: @pointers, dynamicIndices[rawConstantIndices]: @integers", .results = "res: @pointers",
     .attributes = "rawConstantIndices: dense_array<i32>, elem_type: type, noWrapFlags: llvm.no_wrap_flags = none",
     .traits = "pure, native_properties(noWrapFlags)", .interfaces = MICA_INTERFACES(&views_base, &llvm_split_view),
     .format = "($noWrapFlags^)? $base `[` $dynamicIndices `]` attr-dict `:` functional-type(operands, results) `,` "
               "$elem_type",
     .verify = verify_address, .fold = fold_address},
    {MICA_OP("llvm.load", "Reads memory."), .operands = "addr: !llvm.ptr", .results = "res: @sized",
     .attributes = PLAIN_ACCESS ", invariant?: unit, " LLVM_DEREFERENCEABLE,
     .format = VOLATILE "$addr" ATOMIC "(`invariant` $invariant^)?" GROUP LLVM_DEREFERENCEABLE_SYNTAX
                        " attr-dict `:` qualified(type($addr)) `->` type($res)",
     .interfaces = MICA_INTERFACES(&access_effects, &keeps_no_address, &llvm_slot_load, &llvm_split_access),
     .verify = verify_load},
    {MICA_OP("llvm.store", "Writes memory."), .operands = "value: @sized, addr: !llvm.ptr", .attributes = PLAIN_ACCESS,
     .format = VOLATILE "$value `,` $addr" ATOMIC GROUP "attr-dict `:` type($value) `,` qualified(type($addr))",
     .interfaces = MICA_INTERFACES(&access_effects, &keeps_stored, &llvm_slot_store, &llvm_split_access),
     .verify = verify_store},
    {MICA_OP("llvm.atomicrmw", "Combines a value into memory in one step, and gives what was there."),
     .operands = "ptr: !llvm.ptr, val: T", .results = "res: T", .where = "T: @type",
     .attributes = "bin_op: llvm.atomic_op, ordering: llvm.ordering, " ACCESS,
     .format = VOLATILE "$bin_op $ptr `,` $val" SCOPE "$ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
     .verify = verify_update},
    {MICA_OP("llvm.cmpxchg",
             "Stores `val` if memory holds `cmp`, in one step. Gives what was there, and whether it did."),
     .operands = "ptr: !llvm.ptr, cmp: T, val: T", .results = "res: @aggregate",
     .where = "T: integer.signless | !llvm.ptr",
     .attributes = "success_ordering: llvm.ordering, failure_ordering: llvm.ordering, weak?: unit, " ACCESS,
     .format = "(`weak` $weak^)? " VOLATILE "$ptr `,` $cmp `,` $val" SCOPE
               "$success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
     .relate = relate_exchange, .verify = verify_exchange},
    {MICA_OP("llvm.fence", "Orders the accesses before it and after it."),
     .attributes = "ordering: llvm.ordering, syncscope?: string", .format = SCOPE "$ordering attr-dict",
     .verify = verify_fence},
    {MICA_OP("llvm.va_arg", "Takes the next argument from a list of variadic ones."), .operands = "arg: !llvm.ptr",
     .results = "res: @type", .format = "$arg attr-dict `:` functional-type($arg, $res)"},
    {0},
};

const mica_dialect_def llvm_memory_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
