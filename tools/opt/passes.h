// The flags that choose passes and watch them run, and the pipeline that they describe.
#ifndef MICA_TOOLS_PASSES_H
#define MICA_TOOLS_PASSES_H

#include "driver/workspace.h"

#include <mica/pass.h>
#include <mica/rewrite.h>
#include <mica/semantics.h>

typedef struct pass_settings {
  const char *pipeline;
  text_list *pattern_files;
  uint64_t rewrite_limit;
  bool explain_rewrites, check_semantics;
  mica_semantics_options semantics;
  bool verify_each, dump_pipeline;
  bool (*prepare)(mica_op *module); // Optional. Runs on a program before any pass.
} pass_settings;

extern const flag pass_flags[], semantics_flags[];
#define SEMANTICS_FLAGS(options)                                                                                       \
  { "The trials of --check-semantics", semantics_flags, options }
#define PASS_FLAGS(settings) {"Passes", pass_flags, settings}, SEMANTICS_FLAGS(&(settings)->semantics)
#define PASS_DEFAULTS                                                                                                  \
  {                                                                                                                    \
    .verify_each = true, .rewrite_limit = MICA_NO_REWRITE_LIMIT, .semantics = { MICA_SEMANTICS_OPTIONS }               \
  }

// Whether the command line, whose other flags are taken for passes, asks for any pass.
bool passes_are_requested(const pass_settings *settings, const command_line *line);
// The pipeline that it asks for, which the caller destroys, or NULL once the user has been told why not.
mica_pipeline *passes_create_pipeline(const pass_settings *settings, const command_line *line, workspace *work);
// Opens the workspace, reads the input, runs that pipeline and instantiates generics. NULL once the user has been told
// why not.
mica_op *passes_load_program(const pass_settings *settings, const command_line *line, workspace *work);
// Writes a line or two on each pass.
void passes_list(mica_context *context, FILE *file);

#endif
