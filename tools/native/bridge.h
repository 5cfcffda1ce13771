// The functions that are added to a lowered program so that it and this process can call each other. A call in either
// direction passes one array, of pointers to the images of its arguments and then of its results.
#ifndef MICA_TOOLS_BRIDGE_H
#define MICA_TOOLS_BRIDGE_H

#include <mica/base.h>

typedef void (*bridge_host_fn)(void *user_data, void *const *images);

// Adds MICA_NATIVE_ENTRY, which calls the `llvm.func` to which a function of this type was lowered.
// Returns false after a diagnostic if that does not follow MLIR's convention.
bool bridge_add_entry(mica_op *function, const mica_type *signature);
// Gives a declared `llvm.func` a body that calls `host`. All its parameters together are one argument. The addresses
// are built in, so the code serves only this process and its forks.
void bridge_define(mica_op *declaration, bridge_host_fn host, void *user_data);

#endif
