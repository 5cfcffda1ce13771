// Fuzzes dialect files. The input is a file, a line `// ir`, and IR that uses the dialect and meets its rules.
#include "harness.h"

#include <mica/dialect_file.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  mica_str rest = {(const char *)data, size};
  const mica_str file = mica_str_from(take_field(context, &rest, "\n// ir\n"));
  mica_dialect *dialect =
      mica_dialect_load(context, mica_session_add_source(mica_context_session(context), "file", file, 1), NULL);
  const bool is_sound =
      check_outcome(context, dialect != NULL) && check_outcome(context, mica_dialect_check_loaded(dialect));
  mica_op *root = is_sound ? read_ir(context, rest) : NULL;
  if (root) {
    check_round_trip(root, &(mica_print_options){MICA_PRINT_OPTIONS, .generic = true});
    print_ir(root, NULL); // A format may be ambiguous, so the custom form need not read back.
    check_outcome(context, mica_op_run_passes(root, "canonicalize,cse"));
  }
  close_context(context);
  return 0;
}
