// What rules add to the module: strings, and declarations of the functions that they call. The latter wait until the
// conversion is over, when it is known which calls have lasted and what the module's own functions have become.
#include "run.h"

static mica_op *module_of(const mica_llvm_site *site) {
  mica_op *module = mica_symbol_scope(site->op);
  if (module && mica_op_is_within(module, run_of(site)->job->root))
    return module;
  mica_rewriter_decline(site->rewriter, "it needs a new symbol, so the pass must run on the whole module");
  return NULL;
}

static mica_builder *builder_at_start(const mica_op *module, mica_loc loc) {
  mica_builder *builder = mica_builder_create(mica_context_scratch(mica_op_context(module)));
  mica_builder_set_point(builder, mica_op_entry(module, 0), mica_block_first_op(mica_op_entry(module, 0)));
  mica_builder_set_loc(builder, loc);
  return builder;
}

mica_value *mica_llvm_string(const mica_llvm_site *site, mica_str text) {
  const lowering_run *run = run_of(site);
  const mica_op *module = module_of(site);
  if (!module || !mica_rewriter_leave_function(site->rewriter))
    return NULL;
  mica_buffer *buffer = mica_buffer_create(mica_context_scratch(run->context));
  const mica_attr *name;
  do {
    mica_buffer_truncate(buffer, 0);
    mica_buffer_printf(buffer, "mica.string.%zu", run->job->string_count++);
    name = mica_attr_string(run->context, mica_buffer_text(buffer));
  } while (mica_symbols_find(run->job->symbols, module, name));
  const mica_attr *value = mica_attr_string(
      run->context, (mica_str){mica_arena_copy(mica_context_scratch(run->context), text).data, text.size + 1});
  MICA_BUILD(builder_at_start(module, mica_op_loc(site->op)), "llvm.mlir.global",
             MICA_NAMED_ATTRS({"sym_name", name}, {"global_type", mica_type_as_attr(llvm_string_type(value))},
                              {"value", value}, {"constant", mica_attr_unit(run->context)},
                              {"linkage", mica_attr_enum(run->context, "llvm.linkage", LLVM_PRIVATE)}));
  return MICA_BUILD_VALUE(site->builder, "llvm.mlir.addressof", MICA_RESULTS(mica_llvm_type_pointer(run->context, 0)),
                          MICA_NAMED_ATTRS({"global_name", mica_attr_symbol_ref(&name, 1)}));
}

mica_op *mica_llvm_call(const mica_llvm_site *site, const char *name, mica_value *const *arguments, size_t count,
                        const mica_type *result) {
  const lowering_run *run = run_of(site);
  if (!IS_GIVEN(run->context, name) || (count && !IS_GIVEN(run->context, arguments)))
    return NULL;
  const mica_attr *string = mica_attr_string(run->context, mica_str_from(name));
  const mica_attr *callee = mica_attr_symbol_ref(&string, 1);
  mica_map_set(run->library, callee, callee);
  return module_of(site)
             ? MICA_BUILD(site->builder, "llvm.call", MICA_FIELDS({"callee_operands", arguments, count}),
                          .result_types = &result, .result_count = result != NULL, MICA_NAMED_ATTRS({"callee", callee}))
             : NULL;
}

// Declarations

static const mica_type *type_of_callee(const mica_op *call) {
  size_t count;
  mica_value **arguments = mica_op_field_values(call, "callee_operands", &count);
  const mica_type *result = llvm_result_type(call),
                  *variadic = mica_attr_as_type(mica_op_attr(call, "var_callee_type"));
  return variadic
             ? variadic
             : mica_llvm_type_function(mica_type_function(mica_op_context(call), mica_value_types(arguments, count),
                                                          count, &result, result != NULL),
                                       false);
}

static void call_by_address(mica_op *call) {
  mica_value *address = MICA_BUILD_VALUE(mica_builder_before(call), "llvm.mlir.addressof",
                                         MICA_RESULTS(mica_llvm_type_pointer(mica_op_context(call), 0)),
                                         MICA_NAMED_ATTRS({"global_name", mica_op_attr(call, "callee")}));
  mica_op_splice_field(call, "callee_operands", 0, 0, &address, 1);
  mica_op_set_attr(call, "callee", NULL);
}

static void report_clash(const mica_op *call, const mica_op *callee, mica_severity severity) {
  mica_diagnostic *clash = MICA_DIAGNOSTIC(mica_op_context(call), severity, mica_op_loc(call),
                                           "this is lowered to a call of the library's {}, but that name is taken",
                                           mica_op_attr(call, "callee"));
  MICA_ADD_NOTE(clash, mica_op_loc(callee), "by this '{}'", mica_op_name(callee));
  mica_diagnostic_emit(clash);
}

// A program may declare the same function in other words, as `@free(i64)` does. One that is linked with C may define it
// so too, and then stands in for the library's.
static bool declare_callee(const lowering_job *job, mica_op *call, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_attr(call, "callee"), *type = mica_type_as_attr(type_of_callee(call));
  mica_op *module = mica_symbol_scope(call), *callee = mica_symbols_resolve(symbols, call, reference);
  if (!callee) {
    callee = MICA_BUILD(mica_builder_create(mica_context_scratch(mica_op_context(call))), "llvm.func",
                        MICA_NAMED_ATTRS({"sym_name", mica_attr_child(reference, 0)}, {"function_type", type}));
    mica_op_set_loc(callee, mica_op_loc(module));
    mica_symbols_insert(symbols, module, callee, mica_block_first_op(mica_op_entry(module, 0)));
  }
  const bool is_function = mica_op_is(callee, "llvm.func");
  if (is_function && mica_op_attr(callee, "function_type") == type)
    return true;
  if (is_function && mica_op_function_type(callee) == mica_llvm_signature(mica_attr_as_type(type)) &&
      !mica_op_attr(call, "var_callee_type")) {
    mica_op_set_attr(call, "var_callee_type", mica_op_attr(callee, "function_type"));
    return true;
  }
  const bool can_call = is_function && (job->is_plain || !mica_op_entry(callee, 0));
  if (!can_call || mica_op_entry(callee, 0))
    report_clash(call, callee, can_call ? MICA_WARNING : MICA_ERROR);
  if (can_call)
    call_by_address(call);
  return can_call;
}

static bool is_in_library(const mica_list *libraries, const mica_attr *callee) {
  for (size_t i = 0; callee && i < mica_list_count(libraries); i++)
    if (mica_map_get(mica_list_at(libraries, i), callee))
      return true;
  return false;
}

bool llvm_lowering_declare_library(const lowering_job *job) {
  mica_list *libraries = mica_list_create(job->arena);
  const lowering_run *run;
  for (size_t i = 0; (run = mica_list_at(job->runs, i)); i++)
    if (mica_map_count(run->library))
      mica_list_push(libraries, run->library);
  if (!mica_list_count(libraries))
    return true;
  mica_symbols *symbols = mica_symbols_create(job->arena);
  MICA_EACH_NESTED_OP (op, job->root)
    if (mica_op_is(op, "llvm.call") && is_in_library(libraries, mica_op_attr(op, "callee")) &&
        !declare_callee(job, op, symbols))
      return false;
  return true;
}
