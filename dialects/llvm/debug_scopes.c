// `ensure-debug-info-scope-on-llvm-func`: line tables from locations, so that a debugger steps through the IR's own
// text.
//
// A location becomes LLVM's only within a scope. So each function gets a subprogram, which is fused into its location,
// and each op that came from another file than its function gets a scope that names that file.
#include "metadata.h"

#include <string.h>

static const mica_attr *number(mica_context *context, uint32_t value) {
  return mica_attr_int(mica_type_integer(context, 32, MICA_UNSIGNED), value);
}

// Where a location starts, or line one of an unknown file.
static mica_span start_of(mica_context *context, mica_loc loc) {
  mica_span span;
  return mica_loc_find_span(context, loc, &span)
             ? span
             : (mica_span){mica_attr_string(context, MICA_STR("<unknown>")), .line = 1};
}

static const mica_attr *file_node(mica_context *context, const mica_attr *path) {
  const mica_str text = mica_attr_string_value(path);
  const char *slash = strrchr(text.data, '/');
  const size_t folder = slash ? (size_t)(slash - text.data) + 1 : 0;
  const mica_attr *parts[] = {mica_attr_string(context, (mica_str){text.data + folder, text.size - folder}),
                              mica_attr_string(context, (mica_str){text.data, folder - (folder > 1)})};
  return mica_attr_get(context, "llvm.di_file", parts, MICA_COUNT(parts));
}

static const mica_attr *unit_node(const mica_op *module, const char *emission) {
  mica_context *context = mica_op_context(module);
  const mica_op *first = mica_block_first_op(mica_op_entry(module, 0));
  const mica_attr *parts[] = {mica_attr_distinct(mica_attr_unit(context)),
                              mica_attr_enum_case(context, "llvm.dwarf_language", "DW_LANG_C"),
                              file_node(context, start_of(context, mica_op_loc(first ? first : module)).file),
                              mica_attr_string(context, MICA_STR("Mica")),
                              mica_attr_bool(context, true),
                              mica_attr_enum_case(context, "llvm.di_emission", emission)};
  return mica_attr_get(context, "llvm.di_compile_unit", parts, MICA_COUNT(parts));
}

static const mica_attr *subprogram_node(const mica_op *function, const mica_attr *unit, mica_span start) {
  mica_context *context = mica_op_context(function);
  const mica_attr *file = file_node(context, start.file), *line = number(context, start.line);
  const mica_named_attr parameters[] = {
      {"id", mica_attr_distinct(mica_attr_unit(context))},
      {"compileUnit", unit},
      {"scope", file},
      {"name", mica_symbol_name(function)},
      {"file", file},
      {"line", line},
      {"scopeLine", line},
      {"subprogramFlags", mica_attr_enum_case(context, "llvm.di_subprogram_flags", "Definition")},
      {"type", mica_attr_get(context, "llvm.di_subroutine_type", NULL, 0)},
  };
  const mica_attr *subprogram = mica_attr_get(context, "llvm.di_subprogram", NULL, 0);
  for (size_t i = 0; i < MICA_COUNT(parameters); i++)
    subprogram = mica_attr_with_parameter(subprogram, parameters[i].name, parameters[i].value);
  return subprogram;
}

static void set_scope(mica_op *op, const mica_attr *scope) {
  const mica_loc loc = mica_op_loc(op);
  mica_op_set_loc(op, mica_loc_fused(mica_op_context(op), &loc, 1, scope));
}

// What was inlined has no subprogram of its own here, so it is shown at its call.
static mica_loc outermost_call(mica_loc loc) {
  while (mica_loc_kind_of(loc) == MICA_LOC_KIND_CALL_SITE)
    loc = mica_loc_part(loc, 1);
  return loc;
}

static void describe_function(mica_op *function, const mica_attr *unit) {
  mica_context *context = mica_op_context(function);
  const mica_span start = start_of(context, mica_op_loc(function));
  const mica_attr *subprogram = subprogram_node(function, unit, start);
  set_scope(function, subprogram);
  MICA_EACH_NESTED_OP (op, function) {
    mica_span span;
    if (!mica_loc_find_span(context, outermost_call(mica_op_loc(op)), &span) || span.file == start.file)
      continue;
    const mica_attr *parts[] = {subprogram, file_node(context, span.file), number(context, 0)};
    set_scope(op, mica_attr_get(context, "llvm.di_lexical_block_file", parts, MICA_COUNT(parts)));
  }
}

static bool has_subprogram(mica_loc loc) {
  bool is_found = mica_attr_is(mica_loc_label(loc), "llvm.di_subprogram");
  for (size_t i = 0; !is_found && i < mica_loc_part_count(loc); i++)
    is_found = has_subprogram(mica_loc_part(loc, i));
  return is_found;
}

static bool ensure_scopes(mica_op *module, mica_pass *pass) {
  const mica_attr *unit = unit_node(module, mica_pass_option_text(pass, "emission-kind"));
  MICA_EACH_OP (op, mica_op_entry(module, 0))
    if (mica_op_is(op, "llvm.func") && mica_op_entry(op, 0) && !has_subprogram(mica_op_loc(op)))
      describe_function(op, unit);
  return true;
}

const mica_pass_def llvm_debug_passes[] = {
    {MICA_PASS("ensure-debug-info-scope-on-llvm-func", "Gives each function debug information from its locations."),
     .description = "A function that has some already is left as it is.", .anchor = "builtin.module",
     .options = "emission-kind: None | Full | LineTablesOnly | DebugDirectivesOnly = LineTablesOnly",
     .run = ensure_scopes, .title = "DIScopeForLLVMFuncOp", .gives_way = true},
    {0},
};
