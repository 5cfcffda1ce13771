// Writing a module: a copy is lowered to branches, and its text is held back until all of it is known to be right.
#include "writer.h"

#include <mica/llvm.h>
#include <mica/pass.h>

static void index_lowerings(const writer *w, const lowering *table) {
  for (; table->op; table++)
    if (mica_op_kind_exists(w->context, mica_str_from(table->op)))
      mica_map_set(w->lowerings, mica_op_kind_get(w->context, mica_str_from(table->op)), table);
}

static void write_symbols(writer *w) {
  mica_arena *scratch = mica_context_scratch(w->context);
  index_lowerings(w, arithmetic_lowerings);
  index_lowerings(w, control_lowerings);
  index_lowerings(w, memory_lowerings);
  const mica_mark mark = mica_arena_mark(scratch);
  for (w->op = mica_op_walk_next(w->module, w->module, true); w->op && !w->has_failed;) {
    const mica_op *symbol = w->op;
    if (mica_op_index_width(symbol) != 64)
      REFUSE(w, "has indices of {} bits, but LLVM IR is written with 64", mica_op_index_width(symbol));
    else if (mica_op_is(symbol, "func.func"))
      write_function(w, symbol);
    else if (mica_op_is(symbol, "memref.global"))
      write_global(w, symbol);
    else
      REFUSE(w, "is neither a function nor a global, so it has no place in a module of LLVM IR");
    mica_arena_rewind(scratch, mark);
    w->op = mica_op_next(symbol);
  }
}

static bool write_lowered(const mica_op *module, mica_write_fn write, void *user_data) {
  mica_arena *arena = mica_arena_create(mica_op_context(module));
  writer w = {.context = mica_op_context(module),
              .module = module,
              .symbols = mica_symbols_create(arena),
              .out = mica_buffer_create(arena),
              .trailer = mica_buffer_create(arena),
              .lowerings = mica_map_create(arena),
              .declared = mica_map_create(arena),
              .numbers = mica_map_create(arena),
              .op = module};
  write_symbols(&w);
  const mica_str trailer = mica_buffer_text(w.trailer);
  const bool is_written = !w.has_failed && !mica_context_is_halted(w.context) &&
                          write(mica_buffer_text(w.out), user_data) &&
                          (!trailer.size || (write(MICA_STR("\n"), user_data) && write(trailer, user_data)));
  mica_arena_destroy(arena);
  return is_written;
}

bool mica_llvm_write(const mica_op *module, mica_write_fn write, void *user_data) {
  if (module && !write)
    return MICA_ERROR_AT(mica_op_context(module), MICA_LOC_UNKNOWN, "mica_llvm_write was given a null 'write'");
  mica_op *copy = mica_op_clone(module, NULL);
  const bool has_loops = copy && mica_pass_find(mica_op_context(copy), "convert-scf-to-cf");
  const bool is_written =
      copy && (!has_loops || mica_op_run_passes(copy, "convert-scf-to-cf")) && write_lowered(copy, write, user_data);
  if (copy)
    mica_op_erase(copy);
  return is_written;
}
