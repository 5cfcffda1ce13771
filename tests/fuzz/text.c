// Fuzzes the parser, the verifier and the printer. Any text is refused with an error, or prints in every form as text
// that reads back and prints the same.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  const mica_op *root = read_ir(context, (mica_str){(const char *)data, size});
  if (root) {
    check_round_trip(root, &(mica_print_options){MICA_PRINT_OPTIONS, .verified = true});
    check_round_trip(root,
                     &(mica_print_options){MICA_PRINT_OPTIONS, .verified = true, .generic = true, .locations = true});
  }
  close_context(context);
  return 0;
}
