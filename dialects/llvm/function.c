// `llvm.func`, the attributes of its parameters, and the addresses of its blocks.
#include "parts.h"

mica_op *llvm_enclosing_function(const mica_op *op) {
  mica_op *outer = mica_op_parent(op);
  while (outer && !mica_op_is(outer, "llvm.func"))
    outer = mica_op_parent(outer);
  return outer;
}

// Parameters

const mica_attr *llvm_argument_attr(const mica_op *op, size_t index, const char *name) {
  const mica_attr *all = mica_op_attr(op, "arg_attrs");
  return index < mica_attr_child_count(all) ? mica_dictionary_find(mica_attr_child(all, index), mica_str_from(name))
                                            : NULL;
}

typedef struct parameter_rule {
  const char *name;
  mica_attr_kind kind;
  bool (*suits)(const mica_type *type); // NULL for any type.
  bool is_for_results;
} parameter_rule;

static const parameter_rule parameter_rules[] = {
    {"llvm.noundef", MICA_ATTR_UNIT, NULL, true},
    {"llvm.inreg", MICA_ATTR_UNIT, NULL, true},
    {"llvm.returned", MICA_ATTR_UNIT, NULL, false},
    {"llvm.signext", MICA_ATTR_UNIT, llvm_is_integer, true},
    {"llvm.zeroext", MICA_ATTR_UNIT, llvm_is_integer, true},
    {"llvm.allocalign", MICA_ATTR_UNIT, llvm_is_integer, false},
    {"llvm.noalias", MICA_ATTR_UNIT, llvm_is_pointer, true},
    {"llvm.nonnull", MICA_ATTR_UNIT, llvm_is_pointer, true},
    {"llvm.allocptr", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.nest", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.nocapture", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.nofree", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.readnone", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.readonly", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.writeonly", MICA_ATTR_UNIT, llvm_is_pointer, false},
    {"llvm.align", MICA_ATTR_INTEGER, llvm_is_pointer, true},
    {"llvm.dereferenceable", MICA_ATTR_INTEGER, llvm_is_pointer, true},
    {"llvm.dereferenceable_or_null", MICA_ATTR_INTEGER, llvm_is_pointer, true},
    {"llvm.alignstack", MICA_ATTR_INTEGER, NULL, false},
    {"llvm.byref", MICA_ATTR_TYPE, llvm_is_pointer, false},
    {"llvm.byval", MICA_ATTR_TYPE, llvm_is_pointer, false},
    {"llvm.elementtype", MICA_ATTR_TYPE, llvm_is_pointer, true},
    {"llvm.inalloca", MICA_ATTR_TYPE, llvm_is_pointer, false},
    {"llvm.preallocated", MICA_ATTR_TYPE, llvm_is_pointer, false},
    {"llvm.sret", MICA_ATTR_TYPE, llvm_is_pointer, false},
};

bool llvm_verify_attr(const mica_op *op, mica_str name, const mica_attr *value, mica_attr_holder holder,
                      const mica_type *type) {
  const parameter_rule *rule = parameter_rules, *end = rule + MICA_COUNT(parameter_rules);
  while (rule < end && !mica_str_is(name, rule->name))
    rule++;
  if (holder == MICA_HELD_BY_OP || rule == end)
    return true;
  if (holder == MICA_HELD_BY_RESULT && !rule->is_for_results)
    return MICA_OP_ERROR(op, "cannot have '{}' on its result", name);
  if (mica_attr_kind_of(value) != rule->kind)
    return MICA_OP_ERROR(op, "needs {} for '{}'",
                         rule->kind == MICA_ATTR_UNIT   ? "no value"
                         : rule->kind == MICA_ATTR_TYPE ? "a type"
                                                        : "an integer",
                         name);
  // A type that is yet to be lowered may become one that suits.
  return !rule->suits || rule->suits(type) || !mica_llvm_type_is_compatible(type) ||
         MICA_OP_ERROR(op, "cannot have '{}' on {}", name, type);
}

static bool verify_signature(const mica_op *op) {
  const mica_type *signature = mica_op_function_type(op);
  for (size_t i = 0; i < mica_attr_child_count(mica_type_as_attr(signature)); i++) {
    const mica_type *type = mica_attr_as_type(mica_attr_child(mica_type_as_attr(signature), i));
    if (!mica_llvm_type_is_compatible(type))
      return MICA_OP_ERROR(op, "{} {}, which LLVM does not have",
                           i < mica_type_input_count(signature) ? "takes" : "returns", type);
  }
  return true;
}

// Functions

static bool verify_body(const mica_op *function) {
  mica_map *tagged = mica_map_create(mica_context_scratch(mica_op_context(function)));
  const bool has_personality = mica_op_attr(function, "personality");
  const mica_op_kind *tag_kind = mica_op_kind_get(mica_op_context(function), MICA_STR("llvm.blocktag"));
  const mica_type *exception = NULL;
  MICA_EACH_BLOCK (block, mica_op_region(function, 0)) {
    MICA_EACH_OP (op, block) {
      const mica_attr *tag = mica_op_kind_of(op) == tag_kind ? mica_op_attr(op, "tag") : NULL;
      if (tag && mica_map_set(tagged, tag, op))
        return MICA_OP_ERROR(op, "repeats {}, which another block of this function has", tag);
      const mica_value *thrown = !has_personality                    ? NULL
                                 : mica_op_is(op, "llvm.landingpad") ? mica_op_field(op, "res")
                                 : mica_op_is(op, "llvm.resume")     ? mica_op_field(op, "value")
                                                                     : NULL;
      if (thrown && exception && mica_value_type(thrown) != exception)
        return MICA_OP_ERROR(function, "has both {} and {} as the type of its exceptions", exception,
                             mica_value_type(thrown));
      exception = thrown ? mica_value_type(thrown) : exception;
    }
  }
  return true;
}

static bool verify_function(const mica_op *op) {
  const llvm_linkage linkage = llvm_linkage_of(op);
  if (linkage == LLVM_COMMON)
    return MICA_OP_ERROR(op, "cannot have 'common' linkage, which is for data");
  if (!mica_op_entry(op, 0) && linkage != LLVM_EXTERNAL && linkage != LLVM_EXTERN_WEAK)
    return MICA_OP_ERROR(op, "has no body, so its linkage must be 'external' or 'extern_weak'");
  if (mica_op_entry(op, 0) && mica_op_attr(op, "no_inline") && mica_op_attr(op, "always_inline"))
    return MICA_OP_ERROR(op, "cannot be both 'no_inline' and 'always_inline'");
  if (mica_op_entry(op, 0) && mica_op_attr(op, "optimize_none") && !mica_op_attr(op, "no_inline"))
    return MICA_OP_ERROR(op, "is 'optimize_none', so it must be 'no_inline' too");
  return verify_signature(op);
}

// Addresses of blocks

// The tag need not be there, since any pass may erase a block that control no longer reaches.
static bool verify_block_address(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_attr_parameter(mica_op_attr(op, "block_addr"), "function");
  const mica_op *function = mica_symbols_resolve(symbols, op, reference);
  return (mica_op_is(function, "llvm.func") && mica_op_entry(function, 0)) ||
         MICA_OP_ERROR(op, "refers to {}, which is no 'llvm.func' with a body", reference);
}

static const mica_op_def ops[] = {
    {MICA_OP("llvm.func", "Defines a function, or with no body declares one."),
     .attributes =
         "sym_name: string, function_type: type<!llvm.func>, linkage: llvm.linkage = external, " LLVM_VISIBLE
         ", unnamed_addr?: llvm.unnamed_addr, "
         "CConv: llvm.cconv = ccc, comdat?: symbol, section?: string, alignment?: i64, personality?: flat_symbol, "
         "garbageCollector?: string, passthrough?: array, function_entry_count?: i64, "
         "memory_effects?: #llvm.memory_effects, convergent?: unit, no_inline?: unit, always_inline?: unit, "
         "inline_hint?: unit, no_unwind?: unit, will_return?: unit, optimize_none?: unit, "
         "frame_pointer?: llvm.framePointerKind, uwtable_kind?: llvm.uwtableKind, vscale_range?: #llvm.vscale_range, "
         "target_cpu?: string, tune_cpu?: string, reciprocal_estimates?: string, prefer_vector_width?: string, "
         "no_infs_fp_math?: bool, no_nans_fp_math?: bool, no_signed_zeros_fp_math?: bool, denormal_fp_math?: string, "
         "denormal_fp_math_f32?: string, fp_contract?: string, instrument_function_entry?: string, "
         "instrument_function_exit?: string, arm_streaming?: unit, arm_locally_streaming?: unit, "
         "arm_streaming_compatible?: unit, arm_new_za?: unit, arm_in_za?: unit, arm_out_za?: unit, "
         "arm_inout_za?: unit, arm_preserves_za?: unit, work_group_size_hint?: dense_array<i32>, "
         "reqd_work_group_size?: dense_array<i32>, intel_reqd_sub_group_size?: i32, "
         "target_features?: #llvm.target_features, vec_type_hint?: #llvm.vec_type_hint",
     .regions = "body: any", .traits = "function, symbol, isolated, allocation_scope",
     .interfaces = MICA_INTERFACES(&llvm_callable, &llvm_linked), .verify = verify_function,
     .verify_regions = verify_body, .verify_symbols = llvm_verify_comdat, .parse = llvm_parse_function,
     .print = llvm_print_function},
    {MICA_OP("llvm.blocktag", "Names its block, so that its address can be taken."),
     .attributes = "tag: #llvm.blocktag", .traits = "no_inline", .format = "$tag attr-dict"},
    {MICA_OP("llvm.blockaddress", "The address of a tagged block, for `llvm.indirectbr`."),
     .description = "Once the block is erased, it is some address that is not null.", .results = "res: !llvm.ptr",
     .attributes = "block_addr: #llvm.blockaddress", .traits = "pure, constant",
     .format = "$block_addr attr-dict `:` qualified(type($res))", .verify_symbols = verify_block_address},
    {0},
};

const mica_dialect_def llvm_function_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
