// `mica emit`: writes IR in a format that something else runs.
#include "commands.h"

#include "driver/output.h"
#include "opt/passes.h"

#include <mica/llvm.h>
#include <mica/shader.h>
#include <mica/spirv.h>

#include <err.h>
#include <unistd.h>

typedef struct emit {
  const char *output_path;
  bool llvm, spirv, has_lines;
  mica_spirv_options spirv_options;
  workspace work;
  pass_settings passes;
} emit;

static const flag emit_flags[] = {
    {"llvm", FLAG_SWITCH(emit, llvm), NULL, "Write LLVM IR, as text"},
    {"g", FLAG_SWITCH(emit, has_lines), NULL, "Give LLVM IR debug information from the locations"},
    {"spirv", FLAG_SWITCH(emit, spirv), NULL, "Write a SPIR-V binary for Vulkan 1.2"},
    {"unoptimized", FLAG_SWITCH(emit, spirv_options.unoptimized), NULL, "Write SPIR-V without running --O2 first"},
    {"o", FLAG_TEXT(emit, output_path), "FILE", "Write there, and only on success", FLAG_REPLACES},
    {0},
};

#define ADD_LINES "lower-to-llvm{convention=plain},ensure-debug-info-scope-on-llvm-func{emission-kind=Full}"

static bool write_program(const emit *settings, mica_op *module, FILE *file) {
  if (settings->llvm)
    return (!settings->has_lines || mica_op_run_passes(module, ADD_LINES)) &&
           mica_llvm_write(module, mica_write_file, file);
  if (!isatty(fileno(file)))
    return mica_spirv_write(module, &settings->spirv_options, mica_write_file, file);
  warnx("error: SPIR-V is binary; name a file with -o, or pipe it into spirv-dis");
  return false;
}

static bool emit_program(const command_line *line, void *data) {
  emit *settings = data;
  if (settings->llvm == settings->spirv) {
    warnx("error: choose a format with --llvm or --spirv");
    return false;
  }
  settings->passes.prepare = settings->spirv ? mica_shader_set_target : NULL;
  output out;
  mica_op *module = passes_load_program(&settings->passes, line, &settings->work);
  const bool is_written = module && output_open(&out, settings->output_path) &&
                          output_close(&out, write_program(settings, module, out.file));
  workspace_close(&settings->work);
  return is_written;
}

bool command_emit(const invocation *call) {
  emit settings = {.work.tool = &call->tool, .passes = PASS_DEFAULTS, .spirv_options = {MICA_SPIRV_OPTIONS}};
  const flag_group groups[] = {
      {"Output", emit_flags, &settings},
      PASS_FLAGS(&settings.passes),
      WORKSPACE_FLAGS(&settings.work),
      {0},
  };
  command_line line = {
      .usage = "FORMAT [flags] [FILE]",
      .summary = "Runs any passes that are given as flags, lowers the IR and writes it in another format.",
      .groups = groups,
      .most = 1,
      .open = true,
  };
  return flags_run(call, &line, emit_program, &settings);
}
