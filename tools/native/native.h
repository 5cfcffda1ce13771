// `mica run --native`: compiling a function with Clang, and calling it on the interpreter's data.
#ifndef MICA_TOOLS_NATIVE_H
#define MICA_TOOLS_NATIVE_H

#include "driver/flags.h"

#include <mica/run.h>

typedef struct native_settings {
  bool is_wanted;
  text_list *libraries;
  const char *clang;
} native_settings;

extern const flag native_flags[];

typedef struct native_program native_program;

// Compiles the module that `function` is in, which is left as it is. NULL after telling the user why.
native_program *native_compile(const native_settings *settings, const mica_op *function);
// Does what `mica_machine_call` would, and is best called under `guard_run`. With `updates_arguments`, the memrefs
// among those then show what the function left in them.
bool native_call(const native_program *program, mica_machine *machine, mica_datum *arguments, mica_datum *results,
                 bool updates_arguments);

#endif
