// Calling a function of the IR on the host's own memory, as compiled code or in the interpreter.
//
// Either call takes one array, of pointers to the images of the arguments and then to room for those of the results. An
// image is a value's bytes as LLVM lays them out. That of a memref or tensor is its descriptor (docs/lowering.md), and
// one that comes back in new memory is the caller's to `free`.
#ifndef MICA_NATIVE_H
#define MICA_NATIVE_H

#include <mica/run.h>

// The symbol of a compiled function, and its type.
#define MICA_NATIVE_ENTRY "mica.run.entry"
typedef void (*mica_native_fn)(void *const *images);

// Has the newest Clang on PATH compile the valid module around `function`, which is left as it is, into a shared object
// for this processor. The code may overwrite a tensor argument, unless that has `bufferization.writable = false`.
// Returns false after a diagnostic.
MICA_API bool mica_native_compile(const mica_op *function, const char *path);

// Does in a machine what that code would, on copies of the arguments, and then writes the memrefs among them back. Two
// memrefs share their copy only if their types and descriptors are equal. An element that is poison comes back as zero.
// Returns false after a diagnostic, also for a result that is poison or has no rank.
MICA_API bool mica_native_interpret(mica_machine *machine, const mica_op *function, void *const *images);

#endif
