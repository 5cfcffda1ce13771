// Runs the shader compilers for the tests, and turns reflections into text to compare.
#include "shaders.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char output[1 << 20];

static binary *run_compiler(const char *command, const char *source) {
  static binary result;
  char path[] = MICA_BINARY_DIR "/shader-XXXXXX", line[1024];
  FILE *file = fdopen(mkstemp(path), "rb");
  ck_assert_int_eq(setenv("SHADER", path, 1), 0);
  snprintf(line, sizeof line, "%s -o \"$SHADER\"", command);
  FILE *compiler = popen(line, "w");
  fputs(source, compiler);
  const int status = pclose(compiler);
  result.size = fread(result.words, 1, sizeof result.words, file);
  fclose(file);
  unlink(path);
  ck_assert_msg(status == 0, "%s failed", command);
  return &result;
}

binary *compile(const char *stage, const char *flags, const char *glsl) {
  char command[256];
  snprintf(command, sizeof command, "glslangValidator --quiet -w -V --stdin -S %s %s", stage, flags);
  return run_compiler(command, glsl);
}

binary *assemble(const char *text) {
  return run_compiler("spirv-as --preserve-numeric-ids -", text);
}

binary *assemble_compute(const char *annotations, const char *globals, const char *body) {
  snprintf(output, sizeof output,
           "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %%main \"main\"\n%s\n"
           "%%void = OpTypeVoid %%bool = OpTypeBool %%int = OpTypeInt 32 1 %%uint = OpTypeInt 32 0\n"
           "%%float = OpTypeFloat 32 %%action = OpTypeFunction %%void\n"
           "%%one = OpConstant %%uint 1 %%two = OpConstant %%uint 2\n%s\n"
           "%%main = OpFunction %%void None %%action %%start = OpLabel\n%s\nOpReturn OpFunctionEnd",
           annotations, globals, body);
  return assemble(output);
}

const char *repeated(const char *first, const char *format, int count, const char *last) {
  static char text[1 << 19];
  FILE *file = fmemopen(text, sizeof text, "w");
  fputs(first, file);
  for (int i = 1; i <= count; i++)
    fprintf(file, format, i, i - 1);
  fputs(last, file);
  ck_assert_int_eq(fclose(file), 0);
  return text;
}

mica_reflection *reflect(const binary *shader, const mica_reflect_options *options) {
  mica_reflect_error error = {0};
  mica_reflection *reflection = mica_reflection_create(shader->words, shader->size, options, &error);
  ck_assert_msg(reflection, "word %" PRIu64 ": %s", error.word, error.cause);
  return reflection;
}

const mica_reflect_variable *find(const mica_reflection *reflection, const char *name) {
  const mica_reflect_entry *entry = mica_reflection_entry(reflection, 0);
  const mica_reflect_variable *variable;
  for (size_t i = 0; (variable = mica_reflect_entry_variable(entry, i)); i++)
    if (mica_str_is(mica_reflect_variable_name(variable), name))
      break;
  ck_assert_msg(variable, "no variable is named %s", name);
  return variable;
}

const char *names(const binary *shader, const mica_reflect_options *options) {
  mica_reflection *reflection = reflect(shader, options);
  char *end = stpcpy(output, "");
  for (size_t i = 0; i < mica_reflection_entry_count(reflection); i++) {
    const mica_reflect_entry *entry = mica_reflection_entry(reflection, i);
    end = stpcpy(end, i ? "|" : "");
    for (size_t j = 0; j < mica_reflect_entry_variable_count(entry); j++) {
      const mica_str name = mica_reflect_variable_name(mica_reflect_entry_variable(entry, j));
      end = stpcpy(stpcpy(end, j ? " " : ""), name.size ? name.data : "-");
    }
  }
  mica_reflection_destroy(reflection);
  return output;
}

static bool squeeze_json(mica_str text, void *user_data) {
  size_t *size = user_data;
  for (size_t i = 0; i < text.size && *size + 1 < sizeof output; i++)
    if (text.data[i] != ' ' && text.data[i] != '\n')
      output[(*size)++] = text.data[i] == '"' ? '\'' : text.data[i];
  return *size + 1 < sizeof output;
}

static bool squeeze_table(mica_str text, void *user_data) {
  size_t *size = user_data;
  for (size_t i = 0; i < text.size && *size + 1 < sizeof output; i++)
    if (text.data[i] != ' ' || *size == 0 || output[*size - 1] != ' ')
      output[(*size)++] = text.data[i];
  return *size + 1 < sizeof output;
}

static const char *written(mica_reflection *reflection, bool (*write)(const mica_reflection *, mica_write_fn, void *),
                           mica_write_fn squeeze) {
  size_t size = 0;
  ck_assert(write(reflection, squeeze, &size));
  output[size] = '\0';
  mica_reflection_destroy(reflection);
  return output;
}

const char *json(const binary *shader, const mica_reflect_options *options) {
  return written(reflect(shader, options), mica_reflection_write_json, squeeze_json);
}

const char *table(const binary *shader, const mica_reflect_options *options) {
  return written(reflect(shader, options), mica_reflection_write_table, squeeze_table);
}

const char *refusal(const binary *shader, const mica_reflect_options *options) {
  mica_reflect_error error;
  ck_assert_ptr_null(mica_reflection_create(shader->words, shader->size, options, &error));
  if (error.word == MICA_REFLECT_NONE)
    snprintf(output, sizeof output, "%s", error.cause);
  else
    snprintf(output, sizeof output, "word %" PRIu64 ": %s", error.word, error.cause);
  return output;
}
