// Writing a module. Its text is held back until all of it is known to be right.
#include "writer.h"

static writer new_writer(const mica_op *module, mica_arena *arena) {
  mica_context *context = mica_op_context(module);
  return (writer){.context = context,
                  .arena = arena,
                  .module = module,
                  .intrinsic = mica_interface_get(context, "llvm.intrinsic"),
                  .instructions = mica_map_create(arena),
                  .labels = mica_map_create(arena),
                  .out = mica_buffer_create(arena),
                  .structs = mica_list_create(arena),
                  .nodes = mica_list_create(arena),
                  .known_structs = mica_map_create(arena),
                  .node_numbers = mica_map_create(arena),
                  .metadata = mica_buffer_create(arena),
                  .units = mica_list_create(arena),
                  .unit_globals = mica_map_create(arena),
                  .subprograms = mica_map_create(arena)};
}

static void write_ops(writer *w) {
  mica_arena *scratch = mica_context_scratch(w->context);
  const mica_mark mark = mica_arena_mark(scratch);
  for (const mica_op *op = mica_block_first_op(mica_op_entry(w->module, 0)); op && !w->has_failed;
       op = mica_op_next(op)) {
    w->op = op;
    write_global(w, op);
    mica_arena_rewind(scratch, mark);
  }
}

bool write_module(const mica_op *module, mica_write_fn write, void *user_data) {
  mica_arena *arena = mica_arena_create(mica_op_context(module));
  writer w = new_writer(module, arena);
  const mica_mark mark = mica_arena_mark(mica_context_scratch(w.context));
  index_instructions(&w);
  label_functions(&w);
  write_ops(&w);
  w.op = module;
  write_module_lists(&w);
  const mica_str parts[] = {mica_str_from(target_text(&w)), mica_str_from(struct_definitions_text(&w)),
                            mica_buffer_text(w.out), mica_buffer_text(w.metadata)};
  bool is_written = !w.has_failed && !mica_context_is_halted(w.context);
  for (size_t i = 0; is_written && i < MICA_COUNT(parts); i++)
    is_written = !parts[i].size || write(parts[i], user_data);
  mica_arena_rewind(mica_context_scratch(w.context), mark);
  mica_arena_destroy(arena);
  return is_written;
}
