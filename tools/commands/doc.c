// `mica doc`: checks a dialect's tables and writes its reference.
#include "commands.h"

#include "doc/reference.h"
#include "driver/output.h"
#include "driver/workspace.h"

#include <mica/dialect.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

typedef struct request {
  const char *output_path;
  workspace work;
} request;

static const flag doc_flags[] = {
    {"o", FLAG_TEXT(request, output_path), "FILE", "Write there, and only on success", FLAG_REPLACES},
    {0},
};

static bool check_passes(mica_context *context, const mica_pass_def *passes) {
  mica_pipeline *pipeline = mica_pipeline_create(context);
  bool is_sound = true;
  for (const mica_pass_def *pass = passes; pass && pass->size; pass = (const void *)((const char *)pass + pass->size))
    is_sound &= mica_pipeline_append(pipeline, mica_str_from(pass->name));
  mica_pipeline_destroy(pipeline);
  return is_sound;
}

static bool check_dialect(mica_dialect *dialect) {
  mica_context *context = mica_dialect_context(dialect);
  bool is_sound = mica_dialect_check(dialect) && mica_patterns_canonical(context);
  for (size_t i = 0; is_sound && mica_dialect_part(dialect, i); i++)
    is_sound = check_passes(context, mica_dialect_part(dialect, i)->passes);
  return is_sound;
}

static bool write_page(const command_line *line, const workspace *work, FILE *file) {
  if (!line->operands->count) {
    reference_write_index(work->context, file);
    return true;
  }
  mica_dialect *dialect = workspace_find_dialect(work, line->operands->items[0]);
  if (!dialect || !check_dialect(dialect))
    return false;
  reference_write_dialect(dialect, file);
  return true;
}

static bool run_doc(const command_line *line, void *data) {
  request *wanted = data;
  output out;
  const bool done = workspace_open(&wanted->work) && output_open(&out, wanted->output_path) &&
                    output_close(&out, write_page(line, &wanted->work, out.file));
  workspace_close(&wanted->work);
  return done;
}

bool command_doc(const invocation *call) {
  request wanted = {.work.tool = &call->tool};
  command_line line = {
      .usage = "[flags] [DIALECT]",
      .summary = "Checks every table of a dialect and writes its reference in Markdown, or else lists the dialects.",
      .groups = (const flag_group[]){{"Output", doc_flags, &wanted}, WORKSPACE_FLAGS(&wanted.work), {0}},
      .most = 1,
      .takes_names = true,
  };
  return flags_run(call, &line, run_doc, &wanted);
}
