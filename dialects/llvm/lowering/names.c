// Keeping private symbols out of the way. A private `@sin` must not catch the calls of the C library's that a lowering
// or LLVM itself makes, so each gets a name that C cannot spell.
#include "run.h"

// Those of `llvm` already have the linkage that their author wants, and a C interface is found by its function's name.
static bool is_private_definition(const mica_op *op) {
  if (!mica_symbol_name(op) || mica_symbol_visibility(op) == MICA_PUBLIC || mica_op_attr(op, "llvm.emit_c_interface") ||
      mica_op_has_trait(op, MICA_TRAIT_SYMBOL_TABLE) ||
      mica_op_kind_dialect(mica_op_kind_of(op)) == mica_dialect_find(mica_op_context(op), "llvm"))
    return false;
  return mica_op_has_trait(op, MICA_TRAIT_FUNCTION) ? mica_op_entry(op, 0) != NULL
                                                    : mica_op_attr(op, "initial_value") != NULL;
}

static const mica_attr *local_name(const mica_op *symbol, mica_symbols *symbols) {
  mica_context *context = mica_op_context(symbol);
  mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
  for (size_t attempt = 0;; attempt++) {
    mica_buffer_truncate(text, 0);
    mica_buffer_printf(text, "local%.0zu.", attempt);
    mica_buffer_append(text, mica_attr_string_value(mica_symbol_name(symbol)));
    const mica_attr *name = mica_attr_string(context, mica_buffer_text(text));
    if (!mica_symbols_find(symbols, mica_op_parent(symbol), name))
      return name;
  }
}

bool llvm_lowering_rename_private(mica_op *root) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_symbols *symbols = mica_symbols_create(scratch);
  mica_map *names = mica_map_create(scratch);
  MICA_EACH_NESTED_OP (op, root)
    if (is_private_definition(op))
      mica_map_set(names, op, local_name(op, symbols));
  if (!mica_map_count(names) || !mica_rewrite_begin(root, "rename private symbols"))
    return true;
  const bool is_renamed = mica_symbols_rename(symbols, root, names);
  mica_rewrite_end(mica_op_context(root));
  return is_renamed;
}

// The functions of C's library on floats

static const char *library_suffix(const mica_type *type) {
  const uint32_t width = mica_type_width(mica_type_scalar(type));
  return width <= 32 ? "f" : width == 80 ? "l" : width == 128 ? "f128" : "";
}

static bool is_declaration(const mica_op *symbol) {
  return mica_op_has_trait(symbol, MICA_TRAIT_FUNCTION) && !mica_op_entry(symbol, 0);
}

// Symbols are being replaced, so the module is indexed anew. That happens once for each name.
static bool free_name(const mica_llvm_site *site, mica_op *module, const mica_attr *name) {
  const lowering_run *run = run_of(site);
  mica_arena *scratch = mica_context_scratch(run->context);
  mica_symbols *symbols = mica_symbols_create(scratch);
  const mica_op *taker = mica_symbols_find(symbols, module, name);
  const bool is_taken = taker && !is_declaration(taker);
  if (is_taken && mica_symbol_visibility(taker) != MICA_PUBLIC) {
    mica_map *names = mica_map_create(scratch);
    mica_map_set(names, taker, local_name(taker, symbols));
    return mica_symbols_rename(symbols, run->root, names);
  }
  if (is_taken && run->is_full) {
    mica_buffer *reason = mica_buffer_create(run->arena);
    mica_buffer_printf(reason,
                       "it needs the C library's '%s', so the module's own must be private or have another name",
                       mica_attr_string_value(name).data);
    return mica_rewriter_decline(site->rewriter, mica_buffer_text(reason).data);
  }
  mica_map_set(run->free_names, name, module);
  return true;
}

const char *mica_llvm_math_function(const mica_llvm_site *site, const char *name, const mica_type *type) {
  const lowering_run *run = run_of(site);
  mica_buffer *text = mica_buffer_create(mica_context_scratch(run->context));
  mica_buffer_printf(text, "%s%s", name, library_suffix(type));
  const mica_attr *whole = mica_attr_string(run->context, mica_buffer_text(text));
  mica_op *module = mica_symbol_scope(site->op);
  const bool is_settled =
      !module || !mica_op_is_within(module, run->root) || mica_map_get(run->free_names, whole) == module;
  return is_settled || free_name(site, module, whole) ? mica_attr_string_value(whole).data : NULL;
}
