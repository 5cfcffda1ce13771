// Fuzzes the import of TableGen's JSON. Any text is refused with an error, or gives a dialect file that loads.
#include "harness.h"

#include <mica/dialect_file.h>
#include <mica/tablegen.h>

#include <stdio.h>

static void check_loads(mica_str file) {
  mica_context *context = open_context();
  mica_session *session = mica_context_session(context);
  mica_session_set_handler(session, mica_diagnostic_to_file, stderr);
  REQUIRE(mica_dialect_load(context, mica_session_add_source(session, "imported", file, 1), NULL) ||
          mica_context_is_halted(context));
  close_context(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  const mica_source *json =
      mica_session_add_source(mica_context_session(context), "json", (mica_str){(const char *)data, size}, 1);
  mica_buffer *file = mica_buffer_create(mica_context_arena(context));
  const mica_import_options options = {MICA_IMPORT_OPTIONS, .name = "imported"};
  if (check_outcome(context, mica_tablegen_import(context, json, &options, mica_write_buffer, file)))
    check_loads(mica_buffer_text(file));
  close_context(context);
  return 0;
}
