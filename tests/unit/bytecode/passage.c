// Sends IR through bytecode.
#include "passage.h"

#include <mica/container.h>

mica_str write_version(const mica_op *op, uint64_t version) {
  mica_buffer *bytes = mica_buffer_create(mica_context_arena(mica_op_context(op)));
  const mica_bytecode_options options = {MICA_BYTECODE_OPTIONS, .has_version = true, .version = version};
  if (mica_op_write_bytecode(op, &options, mica_write_buffer, bytes))
    return mica_buffer_text(bytes);
  ck_assert_uint_eq(mica_buffer_text(bytes).size, 0);
  return (mica_str){0};
}

mica_op *read_bytes(mica_context *context, mica_str bytes) {
  const mica_source *source = mica_session_add_source(mica_context_session(context), "in.mlirbc", bytes, 1);
  mica_op *root = mica_parse_source(context, source);
  mica_session_remove_source(mica_context_session(context), source);
  return root;
}

mica_op *pass_through(const mica_op *op, uint64_t version) {
  const mica_str bytes = write_version(op, version);
  mica_op *copy = bytes.data ? read_bytes(mica_op_context(op), bytes) : NULL;
  ck_assert_msg(copy, "%s", take_diagnostics(mica_op_context(op)));
  return copy;
}

const char *whole_text(const mica_op *op) {
  const mica_print_options options = {MICA_PRINT_OPTIONS, .generic = true, .locations = true};
  return mica_op_text(op, &options, mica_context_arena(mica_op_context(op))).data;
}

const char *const *samples(mica_context *context) {
  const mica_source *source =
      mica_session_open_source(mica_context_session(context), MICA_SOURCE_DIR "/tests/unit/bytecode/samples.mlir");
  mica_list *parts = mica_list_create(mica_context_arena(context));
  for (const char *start = mica_source_text(source).data, *end; *start; start = end) {
    end = strstr(start + 1, "// -----");
    end = end ? end : start + strlen(start);
    mica_list_push(parts, mica_arena_copy(mica_context_arena(context), (mica_str){start, (size_t)(end - start)}).data);
  }
  mica_list_push(parts, NULL);
  return mica_list_items(parts);
}
