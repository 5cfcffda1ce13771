// `flintc FILE`: writes a Flint program as IR, with locations, so that later errors point into its source.
#include "compiler.h"

#include <mica/dialects.h>
#include <mica/print.h>

#include <stdio.h>

// Returns the module, or NULL after a diagnostic.
static mica_op *compile(mica_context *context, const mica_source *source) {
  mica_arena *arena = mica_context_arena(context);
  compiler self = {.context = context,
                   .builder = mica_builder_create(arena),
                   .bool_type = mica_type_int(context, 1),
                   .int_type = mica_type_int(context, 64),
                   .float_type = mica_type_float(context, MICA_FLOAT_F64),
                   .functions = mica_symbols_create(arena),
                   .values = mica_map_create(arena)};
  self.module = MICA_BUILD(self.builder, "builtin.module");
  mica_builder_add_block(self.builder, mica_op_region(self.module, 0), NULL, 0);
  start_reading(&self, source);
  while (self.next.kind != TOKEN_END)
    if (!read_function(&self))
      return NULL;
  return mica_op_verify(self.module) ? self.module : NULL;
}

static bool translate(mica_context *context, const char *path) {
  const mica_source *source = mica_session_open_source(mica_context_session(context), path);
  const mica_op *module = source ? compile(context, source) : NULL;
  const mica_print_options options = {MICA_PRINT_OPTIONS, .locations = true, .verified = true};
  return module && mica_op_print(module, &options, mica_write_file, stdout) && fflush(stdout) == 0;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: flintc FILE\n", stderr);
    return 1;
  }
  mica_context *context = mica_context_create(NULL);
  mica_session_set_handler(mica_context_session(context), mica_diagnostic_to_file, stderr);
  const bool succeeded = mica_dialect_register_all(context) && flint_register(context) && translate(context, argv[1]);
  mica_context_destroy(context);
  return succeeded ? 0 : 1;
}
