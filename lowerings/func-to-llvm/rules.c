// The rules for `func`, and what a function and its calls must agree on.
#include "rules.h"

#include <mica/pass.h>
#include <string.h>

bool make_own_signature(signature *made, const mica_llvm_site *site, const mica_type *type, const mica_attr *name) {
  if (name && strlen(name_of(name)) != mica_attr_string_value(name).size)
    return mica_rewriter_decline(site->rewriter, "a linker cannot hold a name with a zero byte");
  if (!signature_make(made, site, type, convention_of(site, type)))
    return false;
  const mica_type *status = mica_type_int(mica_type_context(type), 32);
  if (!made->packed && mica_llvm_option(site->pass, "convention") && mica_str_is(mica_attr_string_value(name), "main"))
    made->lowered = mica_type_function(mica_type_context(type), mica_type_inputs(made->lowered),
                                       mica_type_input_count(made->lowered), &status, 1);
  return true;
}

void set_if_admitted(mica_op *op, const char *name, const mica_attr *value) {
  const mica_field *field = mica_op_kind_find_field(mica_op_kind_of(op), name);
  if (!field || mica_field_admits(field, value))
    mica_op_set_attr(op, name, value);
}

void copy_discardable(const mica_op *from, mica_op *to) {
  static const char *const consumed[] = {"llvm.linkage", "llvm.readnone", "llvm.bareptr", "func.varargs"};
  const mica_attr *attrs = mica_op_discardable(from);
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++)
    set_if_admitted(to, name_of(mica_dictionary_name(attrs, i)), mica_dictionary_value(attrs, i));
  for (size_t i = 0; attrs && i < MICA_COUNT(consumed); i++)
    mica_op_set_attr(to, consumed[i], NULL);
  if (mica_op_attr(from, "no_inline"))
    mica_op_set_attr(to, "no_inline", mica_op_attr(from, "no_inline"));
}

static void mark_bare_calls(mica_op *root, mica_symbols *symbols) {
  MICA_EACH_NESTED_OP (op, root) {
    const mica_op *callee =
        mica_op_is(op, "func.call") ? mica_symbols_resolve(symbols, op, mica_op_attr(op, "callee")) : NULL;
    if (callee && mica_op_attr(callee, "llvm.bareptr"))
      mica_op_set_attr(op, "llvm.bareptr", mica_op_attr(callee, "llvm.bareptr"));
  }
}

// Settles what takes a look at other symbols, before any is replaced: the calls of a function that asks for bare
// pointers must know that, and a function whose C interface the module has needs no second one.
static bool prepare_functions(mica_op *root, const mica_pass *pass, void *user_data) {
  (void)pass, (void)user_data;
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(mica_op_context(root)));
  bool may_call_bare = !mica_op_has_trait(root, MICA_TRAIT_SYMBOL_TABLE);
  MICA_EACH_NESTED_OP (op, root) {
    if (!mica_op_region_count(op) || !mica_op_is(op, "func.func"))
      continue;
    may_call_bare |= mica_op_attr(op, "llvm.bareptr") != NULL;
    if (mica_op_attr(op, "llvm.emit_c_interface") &&
        mica_symbols_find(symbols, mica_op_parent(op), c_interface_name(op)))
      mica_op_set_attr(op, "llvm.emit_c_interface", NULL);
  }
  if (may_call_bare)
    mark_bare_calls(root, symbols);
  return true;
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("func.func"), .lower = lower_func_definition},
    {MICA_LLVM_RULE("func.return"), .lower = lower_func_return},
    {MICA_LLVM_RULE("func.call, func.call_indirect"), .lower = lower_func_call},
    {MICA_LLVM_RULE("func.constant"), .build = build_func_address},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("func"), .rules = rules, .expand = prepare_functions};

const mica_pass_def func_to_llvm_passes[] = {
    {MICA_PASS("convert-func-to-llvm", "Turns functions and calls into those of `llvm`, with MLIR's convention."),
     MICA_LLVM_PASS(&lowering), .title = "ConvertFuncToLLVMPass", .anchor = "builtin.module",
     .options = MICA_LLVM_INDEX_OPTION ", use-bare-ptr-memref-call-conv: bool = false", .depends = "func, llvm",
     .gives_way = true},
    {0},
};
