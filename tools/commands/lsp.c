// `mica lsp`: a language server for editors, on standard input and output.
#include "commands.h"

#include "lsp/server.h"

typedef struct service {
  bool uses_stdio;
  workspace work;
} service;

static const flag lsp_flags[] = {
    {"stdio", FLAG_SWITCH(service, uses_stdio), NULL, "Changes nothing, but some editors pass it"},
    {0},
};

static bool run_lsp(const command_line *line, void *data) {
  (void)line;
  service *run = data;
  const bool done = workspace_open(&run->work) && serve_editor(&run->work);
  workspace_close(&run->work);
  return done;
}

bool command_lsp(const invocation *call) {
  service run = {.work.tool = &call->tool};
  command_line line = {
      .usage = "[flags]",
      .summary = "Speaks the Language Server Protocol on standard input and output. An editor starts it.",
      .groups = (const flag_group[]){{"Connection", lsp_flags, &run}, WORKSPACE_FLAGS(&run.work), {0}},
  };
  return flags_run(call, &line, run_lsp, &run);
}
