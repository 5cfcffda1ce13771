// Fuzzes tables and their formats. The input is a line for each string of the op `f.op` and of the type and attribute
// `f.data`, and then IR. A format may be ambiguous, so only the generic form has to read back.
#include "harness.h"

static const char *take_line(mica_context *context, mica_str *rest) {
  const char *line = take_field(context, rest, "\n");
  return *line ? line : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const mica_enum_def enums[] = {{MICA_ENUM("f.flags", "."), .cases = "none, a = 1, b = 2", .separator = "|"},
                                        {MICA_ENUM("f.choice", "."), .cases = "x, y", .integer_width = 32},
                                        {0}};
  mica_context *context = open_context();
  mica_str rest = {(const char *)data, size};
  mica_op_def ops[2] = {{MICA_OP("f.op", ".")}};
  mica_attr_def kinds[2] = {{MICA_TYPE("f.data", ".")}};
  const char **strings[] = {&ops->operands,   &ops->results,      &ops->attributes, &ops->regions,
                            &ops->successors, &ops->where,        &ops->relations,  &ops->traits,
                            &ops->format,     &kinds->parameters, &kinds->format};
  for (size_t i = 0; i < MICA_COUNT(strings); i++)
    *strings[i] = take_line(context, &rest);
  const mica_dialect_def def = {MICA_DIALECT("f", "."), .depends = "arith", .ops = ops,
                                .types = kinds,         .attrs = kinds,     .enums = enums};
  mica_dialect *dialect = mica_dialect_register(context, &def);
  const mica_op *root = check_outcome(context, dialect && mica_dialect_check(dialect)) ? read_ir(context, rest) : NULL;
  const mica_str custom = root ? print_ir(root, NULL) : (mica_str){0};
  if (custom.data)
    read_ir(context, custom);
  if (root && !kinds->parameters && !kinds->format)
    check_round_trip(root, &(mica_print_options){MICA_PRINT_OPTIONS, .generic = true});
  close_context(context);
  return 0;
}
