// `mica reflect`: the interface of a SPIR-V binary, as JSON or as a table.
#include "commands.h"

#include "driver/input.h"
#include "driver/output.h"
#include "driver/workspace.h"

#include <mica/reflect.h>
#include <mica/spirv.h>

#include <ctype.h>
#include <err.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct request {
  const char *output_path;
  bool table;
  text_list *specializations;
  mica_reflect_options options;
  workspace work;
  mica_arena *arena;
} request;

static const flag reflect_flags[] = {
    {"o", FLAG_TEXT(request, output_path), "FILE", "Write there, and only on success", FLAG_REPLACES,
     .alias = "out-path"},
    {"table", FLAG_SWITCH(request, table), NULL, "Write a table instead of JSON"},
    {"specialize", FLAG_LIST(request, specializations), "ID=VALUE",
     "Give a specialization constant a value; may be repeated"},
    {"reference-all-resources", FLAG_SWITCH(request, options.reference_all_resources), NULL,
     "List what an entry point does not reach, too"},
    {"combine-image-samplers", FLAG_SWITCH(request, options.combine_image_samplers), NULL,
     "Merge an image and a sampler at one binding"},
    {"generate-unique-names", FLAG_SWITCH(request, options.generate_unique_names), NULL, "Name whatever has no name"},
    {0},
};

static bool parse_specializations(const text_list *texts, mica_reflect_specialization *values) {
  for (size_t i = 0; i < texts->count; i++) {
    const char *text = texts->items[i];
    char *end;
    const unsigned long long id = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '=' || id > UINT32_MAX) {
      warnx("error: --specialize takes ID=VALUE with a numeric id, not '%s'", text);
      return false;
    }
    values[i] = (mica_reflect_specialization){MICA_REFLECT_SPECIALIZATION((uint32_t)id), .text = end + 1};
  }
  values[texts->count] = (mica_reflect_specialization){0};
  return true;
}

static mica_reflection *reflect_module(workspace *work, const char *path, const mica_reflect_options *options) {
  mica_reflection *reflection =
      workspace_open(work) ? mica_spirv_reflect(workspace_load(work, path), NULL, options) : NULL;
  workspace_close(work);
  return reflection;
}

static mica_reflection *reflect_file(request *wanted, const char *path) {
  const mica_reflect_options *options = &wanted->options;
  if (text_has_suffix(path, ".mlir"))
    return reflect_module(&wanted->work, path, options);
  const mica_str bytes = input_read(path, wanted->arena);
  mica_reflection *reflection = NULL;
  mica_reflect_error error;
  if (bytes.data && !(reflection = mica_reflection_create(bytes.data, bytes.size, options, &error))) {
    if (error.word == MICA_REFLECT_NONE)
      fprintf(stderr, "%s: error: %s\n", path, error.cause);
    else
      fprintf(stderr, "%s: word %" PRIu64 ": error: %s\n", path, error.word, error.cause);
  }
  return reflection;
}

static bool write_reflection(const request *wanted, const mica_reflection *reflection) {
  output out;
  return output_open(&out, wanted->output_path) &&
         output_close(&out, wanted->table ? mica_reflection_write_table(reflection, mica_write_file, out.file)
                                          : mica_reflection_write_json(reflection, mica_write_file, out.file));
}

static bool run_reflect(const command_line *line, void *data) {
  request *wanted = data;
  wanted->arena = line->arena;
  mica_reflect_specialization *values =
      MICA_NEW(wanted->arena, mica_reflect_specialization, wanted->specializations->count + 1);
  wanted->options.specializations = values;
  mica_reflection *reflection =
      parse_specializations(wanted->specializations, values) ? reflect_file(wanted, flags_input(line)) : NULL;
  const bool done = reflection && write_reflection(wanted, reflection);
  mica_reflection_destroy(reflection);
  return done;
}

bool command_reflect(const invocation *call) {
  request wanted = {.options = {MICA_REFLECT_OPTIONS}, .work.tool = &call->tool};
  command_line line = {
      .usage = "[flags] FILE",
      .summary = "Describes each entry point of a SPIR-V binary, or of the shaders in FILE.mlir. - is standard input.",
      .groups = (const flag_group[]){{"Flags", reflect_flags, &wanted}, WORKSPACE_FLAGS(&wanted.work), {0}},
      .least = 1,
      .most = 1,
  };
  return flags_run(call, &line, run_reflect, &wanted);
}
