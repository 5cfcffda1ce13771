// Fuzzes the text of rewrite rules. The input is rules, a line `// ir`, and IR to apply them to. A rule may well make
// the IR invalid, but then the verifier must say so.
#include "harness.h"

#include <mica/rewrite.h>
#include <mica/verify.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  mica_str rest = {(const char *)data, size};
  const mica_str rules = mica_str_from(take_field(context, &rest, "\n// ir\n"));
  const mica_source *source = mica_session_add_source(mica_context_session(context), "rules", rules, 1);
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  mica_op *root = check_outcome(context, mica_patterns_add_source(patterns, source)) ? read_ir(context, rest) : NULL;
  const mica_greedy_options options = {MICA_GREEDY_OPTIONS, .max_rounds = 4, .max_rewrites = 100};
  if (root && check_outcome(context, mica_rewrite_greedily(root, patterns, &options)))
    check_outcome(context, mica_op_verify(root));
  if (root)
    print_ir(root, NULL);
  close_context(context);
  return 0;
}
