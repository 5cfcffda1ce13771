// The ops of a module, other than functions.
#include "writer.h"

#include <inttypes.h>
#include <string.h>

static const char *attr_type_text(writer *w, const mica_op *op, const char *attr) {
  return type_text(w, mica_attr_as_type(mica_op_attr(op, attr)));
}

static void put_head(writer *w, const mica_op *symbol, const char *external) {
  PUT(w, "%s =%s%s", symbol_text(w, '@', mica_op_attr(symbol, "sym_name")), linkage_text(w, symbol, external),
      address_significance_text(w, symbol));
}

// NULL for a declaration.
static const char *initial_value_text(writer *w, const mica_op *global) {
  const char *linkage = case_text(w, "llvm.linkage", mica_op_attr(global, "linkage"));
  if (!strcmp(linkage, "extern_weak"))
    return NULL;
  if (mica_op_attr(global, "value"))
    return constant_text(w, mica_attr_as_type(mica_op_attr(global, "global_type")), mica_op_attr(global, "value"));
  if (mica_op_entry(global, 0))
    return initializer_text(w, mica_op_entry(global, 0));
  return !strcmp(linkage, "external") ? NULL : !strcmp(linkage, "common") ? "zeroinitializer" : "undef";
}

static void write_variable(writer *w, const mica_op *global) {
  const mica_attr *variables = mica_op_attr(global, "dbg_exprs");
  const char *value = initial_value_text(w, global);
  put_head(w, global, value ? "" : " external");
  PUT(w, "%s%s %s %s%s", address_space_text(w, (uint64_t)mica_attr_int_value(mica_op_attr(global, "addr_space"))),
      mica_op_attr(global, "externally_initialized") ? " externally_initialized" : "",
      mica_op_attr(global, "constant") ? "constant" : "global", attr_type_text(w, global, "global_type"),
      value ? " " : "");
  mica_buffer_append(w->out, mica_str_from(value));
  PUT(w, "%s", placement_text(w, global, ","));
  for (size_t i = 0; i < mica_attr_child_count(variables); i++) {
    PUT(w, ", !dbg %s", node_text(w, mica_attr_child(variables, i)));
    list_global_variable(w, mica_attr_child(variables, i));
  }
  PUT(w, "%s\n", passthrough_text(w, mica_op_attr(global, "target_specific_attrs")));
}

// An alias of an expression, unlike one of a symbol, does not repeat its type.
static void write_alias(writer *w, const mica_op *alias) {
  const mica_block *body = mica_op_entry(alias, 0);
  const char *target = initializer_text(w, body);
  const mica_type *pointer = mica_value_type(mica_op_operand(mica_block_last_op(body), 0));
  put_head(w, alias, "");
  PUT(w, " alias %s, %s %s\n", attr_type_text(w, alias, "alias_type"), *target == '@' ? type_text(w, pointer) : "",
      target);
}

static void write_ifunc(writer *w, const mica_op *ifunc) {
  put_head(w, ifunc, "");
  PUT(w, " ifunc %s, ptr %s\n", attr_type_text(w, ifunc, "i_func_type"),
      symbol_text(w, '@', mica_op_attr(ifunc, "resolver")));
}

static void write_comdats(writer *w, const mica_op *table) {
  MICA_EACH_OP (selector, mica_op_entry(table, 0))
    PUT(w, "%s = comdat %s\n", symbol_text(w, '$', mica_op_attr(selector, "sym_name")),
        case_text(w, "llvm.comdat_kind", mica_op_attr(selector, "comdat")));
}

// Ops that add to a list of the module's. Each of these writes all of them at once.

static void write_structors(writer *w, const char *name, const char *functions) {
  mica_buffer *entries = new_piece(w);
  size_t count = 0;
  MICA_EACH_OP (op, mica_op_entry(w->module, 0))
    for (size_t i = 0; mica_op_is(op, name) && i < mica_attr_child_count(mica_op_attr(op, functions)); i++, count++) {
      const mica_attr *data = mica_attr_child(mica_op_attr(op, "data"), i);
      add_item(entries, TEXT(w, "{ i32, ptr, ptr } { %s, %s, %s }",
                             node_text(w, mica_attr_child(mica_op_attr(op, "priorities"), i)),
                             node_text(w, mica_attr_child(mica_op_attr(op, functions), i)),
                             mica_attr_is(data, "llvm.zero") ? "ptr null" : node_text(w, data)));
    }
  if (count)
    PUT(w, "\n@llvm.global_%s = appending global [%zu x { i32, ptr, ptr }] [%s]\n", functions, count,
        piece_text(entries));
}

static void write_named_nodes(writer *w, const char *name, const mica_buffer *nodes) {
  if (mica_buffer_text(nodes).size)
    PUT(w, "!%s = !{%s}\n", name, piece_text(nodes));
}

static const char *flag_text(writer *w, const mica_attr *flag) {
  const char *key = node_text(w, mica_attr_parameter(flag, "key"));
  return define_node(w,
                     TEXT(w, "!{i32 %" PRId64 ", %s, %s}", mica_attr_int_value(mica_attr_parameter(flag, "behavior")),
                          key, node_text(w, mica_attr_parameter(flag, "value"))));
}

// LLVM ignores debug information that does not state its version.
static void write_flags(writer *w) {
  mica_buffer *nodes = new_piece(w);
  bool has_version = false;
  MICA_EACH_OP (op, mica_op_entry(w->module, 0))
    for (size_t i = 0; mica_op_is(op, "llvm.module_flags") && i < mica_attr_child_count(mica_op_attr(op, "flags"));
         i++) {
      const mica_attr *flag = mica_attr_child(mica_op_attr(op, "flags"), i);
      has_version |= mica_str_is(mica_attr_string_value(mica_attr_parameter(flag, "key")), "Debug Info Version");
      add_item(nodes, flag_text(w, flag));
    }
  if (!has_version && (mica_map_count(w->subprograms) || mica_map_count(w->unit_globals)))
    add_item(nodes, define_node(w, "!{i32 2, !\"Debug Info Version\", i32 3}"));
  write_named_nodes(w, "llvm.module.flags", nodes);
}

static void write_linker_options(writer *w) {
  mica_buffer *nodes = new_piece(w);
  MICA_EACH_OP (op, mica_op_entry(w->module, 0))
    if (mica_op_is(op, "llvm.linker_options"))
      add_item(nodes, define_node(w, node_text(w, mica_op_attr(op, "options"))));
  write_named_nodes(w, "llvm.linker.options", nodes);
}

// An attribute of the module that is a string or an array of them.
static void write_strings(writer *w, const char *attr, const char *name) {
  const mica_attr *value = module_attr(w, attr);
  mica_buffer *nodes = new_piece(w);
  if (mica_attr_kind_of(value) == MICA_ATTR_STRING)
    value = mica_attr_array(w->context, &value, 1);
  for (size_t i = 0; i < mica_attr_child_count(value); i++)
    add_item(nodes, define_node(w, TEXT(w, "!{%s}", node_text(w, mica_attr_child(value, i)))));
  write_named_nodes(w, name, nodes);
}

void write_module_lists(writer *w) {
  write_structors(w, "llvm.mlir.global_ctors", "ctors");
  write_structors(w, "llvm.mlir.global_dtors", "dtors");
  if (w->node_count)
    PUT(w, "\n");
  write_flags(w);
  write_linker_options(w);
  write_strings(w, "llvm.ident", "llvm.ident");
  write_strings(w, "llvm.commandline", "llvm.commandline");
  write_strings(w, "llvm.dependent_libraries", "llvm.dependent-libraries");
  define_nodes(w);
  mica_buffer *units = new_piece(w);
  for (size_t i = 0; i < mica_list_count(w->units); i++)
    add_item(units, node_text(w, mica_list_at(w->units, i)));
  write_named_nodes(w, "llvm.dbg.cu", units);
}

void write_global(writer *w, const mica_op *op) {
  static const struct {
    const char *op;
    void (*write)(writer *w, const mica_op *op); // NULL for those that are written as lists.
  } forms[] = {
      {"llvm.func", write_function},    {"llvm.mlir.global", write_variable}, {"llvm.mlir.alias", write_alias},
      {"llvm.mlir.ifunc", write_ifunc}, {"llvm.comdat", write_comdats},       {"llvm.mlir.global_ctors", NULL},
      {"llvm.mlir.global_dtors", NULL}, {"llvm.module_flags", NULL},          {"llvm.linker_options", NULL},
  };
  size_t i = 0;
  while (i < MICA_COUNT(forms) && !mica_op_is(op, forms[i].op))
    i++;
  if (i == MICA_COUNT(forms))
    REFUSE(w, "is neither a function nor a global, so it has no place in a module of LLVM IR");
  else if (forms[i].write)
    forms[i].write(w, op);
}
