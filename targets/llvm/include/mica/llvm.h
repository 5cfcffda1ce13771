// Writing LLVM IR text, for LLVM 20 and later to compile. docs/running.md says how each type is passed to C.
#ifndef MICA_LLVM_H
#define MICA_LLVM_H

#include <mica/base.h>

// Writes a verified module, and leaves it as it is. What is not in the `llvm` dialect is lowered by `lower-to-llvm`,
// with the plain convention. Returns false after a diagnostic, with nothing written, or if `write` gave up.
MICA_API bool mica_llvm_write(const mica_op *module, mica_write_fn write, void *user_data);

#endif
