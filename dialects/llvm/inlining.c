// What a call of an `llvm.func` does besides running the body, and so what inlining must refuse or spell out.
#include "parts.h"

static bool has_argument_with(const mica_op *function, const char *name) {
  for (size_t i = 0; i < mica_attr_child_count(mica_op_attr(function, "arg_attrs")); i++)
    if (llvm_argument_attr(function, i, name))
      return true;
  return false;
}

// `passthrough` has the attributes of LLVM's for which the op has no field.
static bool passes_through(const mica_op *function, const char *name) {
  const mica_attr *all = function ? mica_op_attr(function, "passthrough") : NULL;
  for (size_t i = 0; i < mica_attr_child_count(all); i++)
    if (mica_str_is(mica_attr_string_value(mica_attr_child(all, i)), name))
      return true;
  return false;
}

static bool is_variadic(const mica_op *function) {
  return mica_llvm_is_variadic(mica_attr_as_type(mica_op_attr(function, "function_type")));
}

static bool is_must_tail(const mica_op *op) {
  return mica_op_is(op, "llvm.call") && mica_attr_int_value(mica_op_attr(op, "TailCallKind")) == LLVM_MUST_TAIL;
}

// Even a body that the linker must replace by an equivalent one may have been optimized differently. The result of a
// `musttail` call must itself be returned, and not a constant in its place.
static bool is_exact(const mica_op *call, const mica_op *function) {
  const llvm_linkage linkage = llvm_linkage_of(function);
  if (call)
    return !is_must_tail(call);
  return (linkage == LLVM_EXTERNAL || linkage == LLVM_INTERNAL || linkage == LLVM_PRIVATE) && !is_variadic(function) &&
         !has_argument_with(function, "llvm.byval") && !passes_through(function, "naked");
}

// Obstacles

// A call of `setjmp` or its kin returns again into its caller's frame, and one that is `musttail` replaces that frame.
static bool needs_own_frame(const mica_op *op, mica_symbols *symbols) {
  if (mica_op_is(op, "llvm.call_intrinsic")) {
    const mica_str name = mica_attr_string_value(mica_op_attr(op, "intrin"));
    return mica_str_is(name, "llvm.localescape") || mica_str_is(name, "llvm.eh.sjlj.setjmp");
  }
  const mica_attr *callee = mica_op_has_trait(op, MICA_TRAIT_CALL) ? mica_op_attr(op, "callee") : NULL;
  return is_must_tail(op) || (callee && passes_through(mica_symbols_resolve(symbols, op, callee), "returns_twice"));
}

static const char *body_obstacle(const mica_op *function, mica_symbols *symbols) {
  static const char *const fixed[] = {"noinline", "naked", "noduplicate", "presplitcoroutine", "returns_twice"};
  const llvm_linkage linkage = llvm_linkage_of(function);
  if (linkage == LLVM_WEAK || linkage == LLVM_LINKONCE || linkage == LLVM_EXTERN_WEAK)
    return "the linker may replace it";
  if (is_variadic(function))
    return "it is variadic";
  if (has_argument_with(function, "llvm.inalloca") || has_argument_with(function, "llvm.preallocated"))
    return "its arguments lie in its own frame";
  for (size_t i = 0; i < MICA_COUNT(fixed); i++)
    if (passes_through(function, fixed[i]))
      return "an attribute in its 'passthrough' forbids it";
  MICA_EACH_NESTED_OP (op, function)
    if (needs_own_frame(op, symbols))
      return "it holds a call that depends on its frame";
  return NULL;
}

// The type of the exceptions that a function receives or throws on, or NULL. The search goes round from one of its
// blocks: calls are inlined last first, so what the one before brought in is near.
static const mica_type *exception_type(const mica_block *start) {
  const mica_block *block = start;
  do {
    if (mica_op_is(mica_block_first_op(block), "llvm.landingpad"))
      return llvm_result_type(mica_block_first_op(block));
    if (mica_op_is(mica_block_last_op(block), "llvm.resume"))
      return mica_value_type(mica_op_operand(mica_block_last_op(block), 0));
    block = mica_block_next(block) ? mica_block_next(block) : mica_region_first_block(mica_block_region(block));
  } while (block != start);
  return NULL;
}

static bool can_share_personality(const mica_op *call, const mica_op *function) {
  const mica_op *caller = mica_op_parent(call);
  const mica_attr *own = mica_op_attr(function, "personality");
  if (!own || !mica_op_is(caller, "llvm.func"))
    return !own;
  const mica_attr *other = mica_op_attr(caller, "personality");
  const mica_type *type = other ? exception_type(mica_op_entry(function, 0)) : NULL;
  const mica_type *other_type = type ? exception_type(mica_op_block(call)) : NULL;
  return (!other || other == own) && (!other_type || other_type == type);
}

// Whether the body would mean the same under its caller's attributes. With `mustprogress`, endless loops are undefined.
static bool has_same_modes(const mica_op *caller, const mica_op *function) {
  static const char *const fields[] = {
      "garbageCollector", "target_features",         "denormal_fp_math", "denormal_fp_math_f32",  "no_infs_fp_math",
      "no_nans_fp_math",  "no_signed_zeros_fp_math", "arm_streaming",    "arm_locally_streaming", "arm_new_za"};
  static const char *const others[] = {"strictfp",        "null_pointer_is_valid", "sanitize_address",
                                       "sanitize_memory", "sanitize_thread",       "speculative_load_hardening"};
  for (size_t i = 0; i < MICA_COUNT(fields); i++)
    if (mica_op_attr(function, fields[i]) != (caller ? mica_op_attr(caller, fields[i]) : NULL))
      return false;
  for (size_t i = 0; i < MICA_COUNT(others); i++)
    if (passes_through(function, others[i]) != passes_through(caller, others[i]))
      return false;
  return passes_through(function, "mustprogress") || !passes_through(caller, "mustprogress");
}

static const char *call_obstacle(const mica_op *call, const mica_op *function) {
  if (!mica_op_is(call, "llvm.call") || mica_attr_child_count(mica_op_attr(call, "op_bundle_tags")) ||
      is_must_tail(call))
    return "the call does more than pass its arguments";
  if (!has_same_modes(llvm_enclosing_function(call), function))
    return "it is compiled for another processor or mode than its caller";
  for (size_t i = 0; i < mica_op_operand_count(call); i++) {
    const mica_type *copied = mica_attr_as_type(llvm_argument_attr(function, i, "llvm.byval"));
    if (copied && !mica_llvm_type_layout(call, copied, &(mica_llvm_layout){0}))
      return "an argument that it copies has no size";
  }
  if (!mica_op_allocation_entry(call))
    return "the call is in no function";
  return can_share_personality(call, function) ? NULL : "it handles exceptions otherwise than its caller";
}

// Fitting a copy of the body to its call

// Builds at the start of the caller, with the call's location.
static mica_builder *entry_builder(mica_op *call) {
  mica_builder *builder = mica_builder_before(call);
  mica_builder_set_before(builder, mica_block_first_op(mica_op_allocation_entry(call)));
  return builder;
}

// A function that takes an argument `byval` gets the address of a copy.
static void copy_argument(mica_op *call, const mica_op *function, size_t index, const mica_type *type) {
  mica_context *context = mica_op_context(call);
  mica_value *original = mica_op_operand(call, index);
  mica_llvm_layout layout;
  mica_llvm_type_layout(call, type, &layout);
  const uint64_t promised = (uint64_t)mica_attr_int_value(llvm_argument_attr(function, index, "llvm.align"));
  const uint64_t alignment = promised > layout.alignment ? promised : layout.alignment;
  mica_builder *builder = entry_builder(call);
  mica_value *copy = MICA_BUILD_VALUE(
      builder, "llvm.alloca", MICA_OPERANDS(llvm_build_size(builder, 1)), MICA_RESULTS(mica_value_type(original)),
      MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}, llvm_alignment(context, alignment)));
  mica_builder_set_before(builder, call);
  MICA_BUILD(builder, "llvm.intr.memcpy",
             MICA_OPERANDS(copy, original, llvm_build_size(builder, (int64_t)layout.stride)),
             MICA_NAMED_ATTRS({"isVolatile", mica_attr_bool(context, false)}));
  mica_op_set_operand(call, index, copy);
}

static bool has_fixed_size(const mica_op *op) {
  return mica_op_is(op, "llvm.alloca") && !mica_op_attr(op, "inalloca") && mica_value_constant(mica_op_operand(op, 0));
}

static bool is_static_alloca(const mica_op *op) {
  return has_fixed_size(op) && !mica_block_previous(mica_op_block(op)) && mica_op_is(mica_op_parent(op), "llvm.func");
}

static bool has_lifetime(const mica_value *address) {
  MICA_EACH_USE (use, address)
    if (mica_op_is(mica_use_op(use), "llvm.intr.lifetime.start"))
      return true;
  return false;
}

// Stack memory of a fixed size joins the caller's frame, so that a loop reuses it and `mem2reg` can promote it. Marks
// of its lifetime let it share a place there with that of other calls.
static void hoist_alloca(mica_op *call, mica_op *alloca, const mica_list *returns) {
  mica_value *address = mica_op_result(alloca, 0);
  const bool is_marked = mica_op_block(call) != mica_op_allocation_entry(call) && !has_lifetime(address);
  if (is_marked)
    MICA_BUILD(mica_builder_before(alloca), "llvm.intr.lifetime.start", MICA_OPERANDS(address));
  for (size_t i = 0; is_marked && i < mica_list_count(returns); i++)
    MICA_BUILD(mica_builder_before(mica_list_at(returns, i)), "llvm.intr.lifetime.end", MICA_OPERANDS(address));
  mica_builder *builder = entry_builder(call);
  mica_op *size = mica_builder_insert(builder, mica_op_clone(mica_value_op(mica_op_operand(alloca, 0)), NULL));
  mica_op_move(alloca, mica_builder_block(builder), mica_builder_next_op(builder));
  mica_op_set_operand(alloca, 0, mica_op_result(size, 0));
  mica_op_set_loc(size, mica_op_loc(call));
  mica_op_set_loc(alloca, mica_op_loc(call));
}

// `tail` promises that a call uses nothing on its caller's stack, which has now grown. Alias scopes hold within one run
// of the body, and not between two copies of it.
static void drop_promises(mica_op *op) {
  if (mica_op_is(op, "llvm.call") && mica_attr_int_value(mica_op_attr(op, "TailCallKind")) == LLVM_TAIL)
    mica_op_set_attr(op, "TailCallKind", NULL);
  if (mica_op_is(op, "llvm.inline_asm") && mica_attr_int_value(mica_op_attr(op, "tail_call_kind")) == LLVM_TAIL)
    mica_op_set_attr(op, "tail_call_kind", NULL);
  if (mica_op_attr(op, "alias_scopes"))
    mica_op_set_attr(op, "alias_scopes", NULL);
  if (mica_op_attr(op, "noalias_scopes"))
    mica_op_set_attr(op, "noalias_scopes", NULL);
}

// These would lie in the scope of a function that the loop has left.
static void drop_loop_locations(mica_op *branch) {
  const mica_attr *loop = mica_op_attr(branch, "loop_annotation");
  if (mica_attr_is(loop, "llvm.loop_annotation"))
    mica_op_set_attr(branch, "loop_annotation",
                     mica_attr_with_parameter(mica_attr_with_parameter(loop, "startLoc", NULL), "endLoc", NULL));
}

static void adapt(mica_op *call, const mica_op *function, mica_block *first, mica_block *end) {
  mica_list *returns = mica_list_create(mica_context_scratch(mica_op_context(call)));
  for (const mica_block *block = first; block != end; block = mica_block_next(block)) {
    MICA_EACH_OP (root, block)
      for (mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
        drop_promises(op);
    drop_loop_locations(mica_block_last_op(block));
    if (mica_op_is(mica_block_last_op(block), "llvm.return"))
      mica_list_push(returns, mica_block_last_op(block));
  }
  MICA_EACH_OP (op, first)
    if (has_fixed_size(op))
      hoist_alloca(call, op, returns);
  for (size_t i = 0; i < mica_op_operand_count(call); i++)
    if (llvm_argument_attr(function, i, "llvm.byval"))
      copy_argument(call, function, i, mica_attr_as_type(llvm_argument_attr(function, i, "llvm.byval")));
  if (mica_op_attr(function, "personality"))
    mica_op_set_attr(llvm_enclosing_function(call), "personality", mica_op_attr(function, "personality"));
}

const mica_callable_interface llvm_callable = {
    MICA_IMPLEMENT_CALLABLE,        .is_exact = is_exact, .body_obstacle = body_obstacle,
    .call_obstacle = call_obstacle, .adapt = adapt,       .hoists = is_static_alloca};
