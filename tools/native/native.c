// The program becomes a shared object, with a bridge that gives every function one signature for this process to call.
#include "native.h"

#include "bridge.h"
#include "driver/process.h"
#include "image.h"
#include "imports.h"

#include <mica/core.h>
#include <mica/llvm.h>
#include <mica/pass.h>

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const flag native_flags[] = {
    {"native", FLAG_SWITCH(native_settings, is_wanted), NULL, "Compile with Clang for this processor, and run that"},
    {"shared-libs", FLAG_LIST(native_settings, libraries), "FILE,...", "Libraries with functions that it declares"},
    {"clang", FLAG_TEXT(native_settings, clang), "PROGRAM", "Use this Clang, and not the newest on PATH"},
    {0},
};

struct native_program {
  const mica_op *function;
  int object; // A file in memory.
};

// Compiling

static bool load_libraries(const text_list *lists) {
  for (size_t i = 0; i < lists->count; i++) {
    char *rest = lists->items[i];
    for (const char *path; (path = strsep(&rest, ","));)
      if (!dlopen(path, RTLD_NOW | RTLD_GLOBAL)) {
        warnx("error: cannot load %s", dlerror());
        return false;
      }
  }
  return true;
}

static bool has_images(const mica_op *function, const mica_type *const *types, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!image_exists(types[i]))
      return MICA_OP_ERROR(function, "has {} in its signature, which --native cannot pass", types[i]);
  return true;
}

// A copy of the function's module, in the `llvm` dialect and with its bridge. NULL after a diagnostic.
static mica_op *lower(const mica_op *function) {
  const mica_op *module = mica_op_parent(function);
  const mica_attr *name = mica_symbol_name(function);
  mica_arena *scratch = mica_context_scratch(mica_op_context(function));
  mica_op *lowered = mica_op_clone(module, NULL);
  // What is private may be renamed, and so cannot clash with the functions of C that lowered code calls.
  MICA_EACH_OP (op, mica_op_entry(lowered, 0))
    if (mica_op_is(op, "func.func") && mica_op_entry(op, 0))
      mica_symbol_set_visibility(op, mica_symbol_name(op) == name ? MICA_PUBLIC : MICA_PRIVATE);
  if (!mica_op_run_passes(lowered, "lower-to-llvm") ||
      !bridge_add_entry(mica_symbols_find(mica_symbols_create(scratch), lowered, name),
                        mica_op_function_type(function)))
    return NULL;
  imports_define(lowered, module);
  return lowered;
}

// Debian's plain `clang` may be older than the text needs.
static const char *newest_clang(void) {
  static const char *const names[] = {"clang-23", "clang-22", "clang-21", "clang-20", "clang"};
  for (size_t i = 0; i < MICA_COUNT(names); i++)
    if (process_can_find(names[i]))
      return names[i];
  warnx("error: --native needs Clang 20 or later on PATH; on Debian, install clang-22");
  return NULL;
}

// The program's own functions are bound to each other, even if this process has some of the same names.
static bool run_clang(const char *clang, mica_str text, int object, mica_arena *arena) {
  char *path = text_format("/proc/%d/fd/%d", getpid(), object);
  // GCC's library rounds to bf16 only from version 13 on, so LLVM's comes after it.
  const char *runtime = text_find(text, "bfloat") ? "--rtlib=compiler-rt" : NULL;
  const char *arguments[] = {clang, "-O3", "-march=native", "-w",    "-fPIC", "-shared", "-Wl,-Bsymbolic", "-x",
                             "ir",  "-",   "-lm",           "-lgcc", "-o",    path,      runtime,          NULL};
  process_result result;
  const bool has_run = process_run(&(process_request){clang, (char *const *)arguments, .input = text}, arena, &result);
  free(path);
  if (has_run && result.status)
    warnx("error: %s, which must be of version 20 or later, did not compile the program:\n%s", clang,
          result.errors.data);
  return has_run && !result.status;
}

native_program *native_compile(const native_settings *settings, const mica_op *function) {
  mica_arena *arena = mica_context_arena(mica_op_context(function));
  const mica_type *signature = mica_op_function_type(function);
  const char *clang = settings->clang ? settings->clang : newest_clang();
  if (!clang || !load_libraries(&settings->libraries) ||
      !has_images(function, mica_type_inputs(signature), mica_type_input_count(signature)) ||
      !has_images(function, mica_type_results(signature), mica_type_result_count(signature)))
    return NULL;
  const mica_op *lowered = lower(function);
  mica_buffer *text = mica_buffer_create(arena);
  if (!lowered || !mica_llvm_write(lowered, mica_write_buffer, text))
    return NULL;
  native_program *program = MICA_NEW(arena, native_program, 1);
  *program = (native_program){function, memfd_create("program", MFD_CLOEXEC)};
  return run_clang(clang, mica_buffer_text(text), program->object, arena) ? program : NULL;
}

// Calling

static bool call_entry(const native_program *program, void *const *images, void **library) {
  char *path = text_format("/proc/self/fd/%d", program->object);
  *library = dlopen(path, RTLD_NOW);
  free(path);
  if (!*library)
    return MICA_OP_ERROR(program->function, "cannot be linked: {}", (const char *)strchr(dlerror(), ' ') + 1);
  bridge_entry_fn entry;
  *(void **)&entry = dlsym(*library, BRIDGE_ENTRY);
  entry(images);
  return true;
}

bool native_call(const native_program *program, mica_machine *machine, mica_datum *arguments, mica_datum *results,
                 bool updates_arguments) {
  mica_context *context = mica_op_context(program->function);
  const mica_type *signature = mica_op_function_type(program->function);
  const mica_type *const *inputs = mica_type_inputs(signature), *const *outputs = mica_type_results(signature);
  const size_t input_count = mica_type_input_count(signature), result_count = mica_type_result_count(signature);
  const image_format format = {machine, mica_op_index_width(program->function)};
  void **images = MICA_SCRATCH(context, void *, input_count + result_count), *library = NULL;
  for (size_t i = 0; i < input_count + result_count; i++)
    images[i] =
        MICA_SCRATCH(context, char, image_size(&format, i < input_count ? inputs[i] : outputs[i - input_count]));
  bool is_done = true;
  for (size_t i = 0; is_done && i < input_count; i++)
    is_done = image_write(&format, inputs[i], images[i], &arguments[i]);
  is_done = is_done && call_entry(program, images, &library);
  for (size_t i = 0; is_done && i < result_count; i++)
    is_done = image_read(&format, outputs[i], images[input_count + i], &results[i]);
  // A tensor is a value, whatever the function has done with its buffer.
  for (size_t i = 0; is_done && updates_arguments && i < input_count; i++)
    is_done =
        mica_type_kind_of(inputs[i]) == MICA_TYPE_TENSOR || image_read(&format, inputs[i], images[i], &arguments[i]);
  if (library)
    dlclose(library); // Runs its destructors.
  return is_done;
}
