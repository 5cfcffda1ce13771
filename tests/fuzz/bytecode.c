// Fuzzes the reader and the writer of bytecode. Any bytes are refused with an error, or give IR which, if it verifies,
// can be written again and reads back the same.
#include "harness.h"

#include <mica/bytecode.h>
#include <mica/container.h>

#include <string.h>

static void check_written_again(mica_context *context, const mica_op *root) {
  const mica_print_options options = {MICA_PRINT_OPTIONS, .verified = true, .locations = true};
  const mica_str text = print_ir(root, &options);
  mica_buffer *bytes = mica_buffer_create(mica_context_arena(context));
  if (!text.data || !check_outcome(context, mica_op_write_bytecode(root, NULL, mica_write_buffer, bytes)))
    return;
  const mica_op *again = read_ir(context, mica_buffer_text(bytes));
  REQUIRE((again && mica_str_equal(print_ir(again, &options), text)) || mica_context_is_halted(context));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const mica_str magic = MICA_STR(MICA_BYTECODE_MAGIC);
  if (size < magic.size || memcmp(data, magic.data, magic.size) != 0)
    return 0;
  mica_context *context = open_context();
  const mica_op *root = read_ir(context, (mica_str){(const char *)data, size});
  if (root)
    check_written_again(context, root);
  close_context(context);
  return 0;
}
