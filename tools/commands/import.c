// `mica import`: writes a dialect file from a dialect's TableGen.
#include "commands.h"

#include "driver/output.h"
#include "import/tablegen.h"

#include <mica/memory.h>

typedef struct request {
  const char *output_path;
  import_settings settings;
  workspace work;
} request;

static const flag output_flags[] = {
    {"o", FLAG_TEXT(request, output_path), "FILE", "Write there, and only on success", FLAG_WRITES},
    {0},
};

static bool write_dialect(const command_line *line, const request *wanted) {
  mica_arena *arena = mica_context_arena(wanted->work.context);
  mica_buffer *file = mica_buffer_create(arena), *report = mica_buffer_create(arena);
  return import_tablegen(&wanted->work, &wanted->settings, line->operands, file, report) &&
         output_save(wanted->output_path, mica_buffer_text(file)) && mica_write_file(mica_buffer_text(report), stderr);
}

static bool run_import(const command_line *line, void *data) {
  request *wanted = data;
  const bool done =
      import_read_other_flags(line, &wanted->settings) && workspace_open(&wanted->work) && write_dialect(line, wanted);
  workspace_close(&wanted->work);
  return done;
}

bool command_import(const invocation *call) {
  request wanted = {.work.tool = &call->tool};
  command_line line = {
      .usage = "[flags] FILE.td... | FILE.json",
      .summary = "Writes a dialect file for an MLIR dialect in TableGen, and reports what could not come over.",
      .groups =
          (const flag_group[]){
              {"Output", output_flags, &wanted}, IMPORT_FLAGS(&wanted.settings), WORKSPACE_FLAGS(&wanted.work), {0}},
      .least = 1,
      .most = SIZE_MAX,
      .open = true,
  };
  return flags_run(call, &line, run_import, &wanted);
}
