// Compiling a function to a shared object, for the library's hosts and for `mica run --native`.
#ifndef MICA_TOOLS_COMPILE_H
#define MICA_TOOLS_COMPILE_H

#include <mica/base.h>

// Adds to `lowered`, the copy of `module` that is about to be compiled. That copy is then kept, so the code may refer
// to it.
typedef void (*compile_hook_fn)(mica_op *lowered, const mica_op *module);

// `mica_native_compile`, with a Clang and a hook of your choice. Either may be NULL.
bool compile_function(const mica_op *function, const char *path, const char *clang, compile_hook_fn complete);

#endif
