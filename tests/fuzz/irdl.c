// Fuzzes dialects that are written in IRDL. The input is their definitions, a line `// ir`, and IR that uses them.
#include "harness.h"

#include <mica/irdl.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  mica_str rest = {(const char *)data, size};
  const mica_op *definitions = read_ir(context, mica_str_from(take_field(context, &rest, "\n// ir\n")));
  const mica_op *root =
      definitions && check_outcome(context, mica_irdl_load(definitions)) ? read_ir(context, rest) : NULL;
  if (root)
    check_round_trip(root, NULL);
  close_context(context);
  return 0;
}
