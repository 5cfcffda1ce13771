// Builds a function, optimises it and prints it.
#include <mica/core.h>
#include <mica/dialects.h>
#include <mica/pass.h>
#include <mica/print.h>

#include <stdio.h>
#include <stdlib.h>

static mica_value *build_constant(mica_builder *builder, const mica_type *type, int64_t value) {
  return MICA_BUILD_VALUE(builder, "arith.constant", MICA_NAMED_ATTRS({"value", mica_attr_int(type, value)}));
}

// scale(x) = x * (6 * 7) + 0. A call that is given NULL returns NULL, so only the last of a chain needs checking.
static bool build_scale(mica_builder *builder) {
  mica_context *context = mica_builder_context(builder);
  const mica_type *i32 = mica_type_int(context, 32), *signature = mica_type_function(context, &i32, 1, &i32, 1);
  mica_op *function = MICA_BUILD(builder, "func.func",
                                 MICA_NAMED_ATTRS({"sym_name", mica_attr_string(context, MICA_STR("scale"))},
                                                  {"function_type", mica_type_as_attr(signature)}));
  if (!function)
    return false;
  mica_value *x = mica_block_argument(mica_builder_add_block(builder, mica_op_region(function, 0), &i32, 1), 0);
  mica_value *six = build_constant(builder, i32, 6);
  mica_value *factor = MICA_BUILD_VALUE(builder, "arith.muli", MICA_OPERANDS(six, build_constant(builder, i32, 7)));
  mica_value *product = MICA_BUILD_VALUE(builder, "arith.muli", MICA_OPERANDS(x, factor));
  mica_value *sum = MICA_BUILD_VALUE(builder, "arith.addi", MICA_OPERANDS(product, build_constant(builder, i32, 0)));
  return MICA_BUILD(builder, "func.return", MICA_OPERANDS(sum)) != NULL;
}

static mica_op *build_module(mica_context *context) {
  mica_builder *builder = mica_builder_create(mica_context_arena(context));
  mica_op *module = MICA_BUILD(builder, "builtin.module");
  mica_builder_add_block(builder, mica_op_region(module, 0), NULL, 0);
  return build_scale(builder) ? module : NULL;
}

int main(void) {
  mica_context *context = mica_context_create(NULL);
  mica_session_set_handler(mica_context_session(context), mica_diagnostic_to_file, stderr);
  mica_op *module = mica_dialect_register_all(context) ? build_module(context) : NULL;
  const bool done = module && mica_op_verify(module) && mica_op_run_passes(module, "func.func(canonicalize,cse)") &&
                    mica_op_print(module, NULL, mica_write_file, stdout);
  mica_context_destroy(context);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
