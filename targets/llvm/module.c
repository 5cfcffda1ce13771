// Writing a module: a copy is lowered to branches, and its text is held back until all of it is known to be right.
#include "writer.h"

#include <mica/llvm.h>
#include <mica/pass.h>

#include <stdlib.h>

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
    if (mica_op_is(symbol, "func.func"))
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
  char *body = NULL, *trailer = NULL;
  size_t body_size = 0, trailer_size = 0;
  writer w = {.context = mica_op_context(module),
              .module = module,
              .symbols = mica_symbols_create(arena),
              .out = open_memstream(&body, &body_size),
              .trailer = open_memstream(&trailer, &trailer_size),
              .lowerings = mica_map_create(arena),
              .declared = mica_map_create(arena),
              .numbers = mica_map_create(arena),
              .op = module};
  if (w.out && w.trailer)
    write_symbols(&w);
  const bool has_body = w.out && fclose(w.out) == 0, has_trailer = w.trailer && fclose(w.trailer) == 0;
  w.op = module;
  if (!has_body || !has_trailer)
    REFUSE(&w, "does not fit in memory as LLVM IR");
  const bool is_written =
      !w.has_failed && write((mica_str){body, body_size}, user_data) &&
      (!trailer_size || (write(MICA_STR("\n"), user_data) && write((mica_str){trailer, trailer_size}, user_data)));
  free(body);
  free(trailer);
  mica_arena_destroy(arena);
  return is_written;
}

bool mica_llvm_write(const mica_op *module, mica_write_fn write, void *user_data) {
  mica_op *copy = mica_op_clone(module, NULL);
  const bool has_loops = copy && mica_pass_find(mica_op_context(copy), "convert-scf-to-cf");
  const bool is_written =
      copy && (!has_loops || mica_op_run_passes(copy, "convert-scf-to-cf")) && write_lowered(copy, write, user_data);
  if (copy)
    mica_op_erase(copy);
  return is_written;
}
