// Keeping private symbols out of the way. A private `@sin` must not catch the calls of the C library's that a lowering
// or LLVM itself makes, so each gets a name that C cannot spell.
#include "run.h"

// Those of `llvm` already have the linkage that their author wants.
static bool is_private_definition(const mica_op *op) {
  if (!mica_symbol_name(op) || mica_symbol_visibility(op) == MICA_PUBLIC ||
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
  return !mica_map_count(names) || mica_symbols_rename(symbols, root, names);
}
