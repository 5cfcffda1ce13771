// The shared object is a file in memory, which only the fork that runs it opens.
#include "native.h"

#include "compile.h"
#include "image.h"
#include "imports.h"

#include <mica/core.h>
#include <mica/native.h>

#include <dlfcn.h>
#include <err.h>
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
  const char *path; // Of a file in memory, which stays open.
};

// Compiling

static bool load_libraries(const text_list *lists, mica_arena *arena) {
  for (size_t i = 0; i < lists->count; i++) {
    char *rest = mica_arena_printf(arena, "%s", lists->items[i]);
    for (const char *path; (path = strsep(&rest, ","));)
      if (!dlopen(path, RTLD_NOW | RTLD_GLOBAL)) {
        warnx("error: cannot load %s", dlerror());
        return false;
      }
  }
  return true;
}

native_program *native_compile(const native_settings *settings, const mica_op *function) {
  mica_arena *arena = mica_context_arena(mica_op_context(function));
  if (!load_libraries(settings->libraries, arena))
    return NULL;
  const int object = memfd_create("program", MFD_CLOEXEC);
  native_program *program = MICA_NEW(arena, native_program, 1);
  *program = (native_program){function, mica_arena_printf(arena, "/proc/self/fd/%d", object)};
  const char *path_for_clang = mica_arena_printf(arena, "/proc/%d/fd/%d", getpid(), object);
  return compile_function(function, path_for_clang, settings->clang, imports_define) ? program : NULL;
}

// Calling

static bool call_entry(const native_program *program, void *const *images, void **library) {
  *library = dlopen(program->path, RTLD_NOW);
  if (!*library)
    return MICA_OP_ERROR(program->function, "cannot be linked: {}", (const char *)strchr(dlerror(), ' ') + 1);
  mica_native_fn entry;
  *(void **)&entry = dlsym(*library, MICA_NATIVE_ENTRY);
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
