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

// The names of a library

static bool is_declaration(const mica_op *symbol) {
  return mica_op_has_trait(symbol, MICA_TRAIT_FUNCTION) && !mica_op_entry(symbol, 0);
}

static bool can_give_way(const mica_op *symbol) {
  return mica_op_has_trait(symbol, MICA_TRAIT_FUNCTION) && mica_symbol_visibility(symbol) != MICA_PUBLIC &&
         !mica_op_attr(symbol, "llvm.emit_c_interface");
}

// Symbols are being replaced, so the module is indexed anew. That happens once for each name.
static bool free_name(const lowering_run *run, mica_op *module, const mica_attr *name) {
  mica_arena *scratch = mica_context_scratch(run->context);
  mica_symbols *symbols = mica_symbols_create(scratch);
  const mica_op *taker = mica_symbols_find(symbols, module, name);
  const bool is_free = !taker || is_declaration(taker);
  if (!is_free && can_give_way(taker)) {
    mica_map *names = mica_map_create(scratch);
    mica_map_set(names, taker, local_name(taker, symbols));
    return mica_symbols_rename(symbols, run->job->root, names);
  }
  mica_map_set(is_free ? run->job->free_names : run->job->taken_names, name, module);
  return is_free;
}

bool mica_llvm_claim_name(const mica_llvm_site *site, const char *name) {
  const lowering_run *run = run_of(site);
  if (!IS_GIVEN(run->context, name) || !mica_rewriter_leave_function(site->rewriter))
    return false;
  const mica_attr *key = mica_attr_string(run->context, mica_str_from(name));
  mica_op *module = mica_symbol_scope(site->op);
  if (!module || !mica_op_is_within(module, run->job->root) || mica_map_get(run->job->free_names, key) == module)
    return true;
  return mica_map_get(run->job->taken_names, key) != module && free_name(run, module, key);
}

static const char *with_suffix(mica_context *context, const char *name, const char *suffix) {
  mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_printf(text, "%s%s", name, suffix);
  return mica_buffer_text(text).data;
}

// The second name is that for `_Float32`, `_Float64` or `_Float64x`, which C23 adds.
const char *mica_llvm_math_function(const mica_llvm_site *site, const char *name, const mica_type *type,
                                    bool *is_usual) {
  static const struct {
    uint32_t width;
    const char *suffixes[2];
  } formats[] = {{32, {"f", "f32"}}, {64, {"", "f64"}}, {80, {"l", "f64x"}}, {UINT32_MAX, {"f128", "f128"}}};
  mica_context *context = run_of(site)->context;
  if (!type || !IS_GIVEN(context, name))
    return NULL;
  size_t format = 0;
  while (formats[format].width < mica_type_width(mica_type_scalar(type)))
    format++;
  for (size_t i = 0; i < MICA_COUNT(formats->suffixes); i++) {
    const char *whole = with_suffix(context, name, formats[format].suffixes[i]);
    if (is_usual)
      *is_usual = i == 0;
    if (mica_llvm_claim_name(site, whole))
      return whole;
  }
  mica_rewriter_decline(site->rewriter, "the module's public symbols take the names of its function in the C library");
  return NULL;
}
