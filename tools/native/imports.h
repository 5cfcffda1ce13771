// The functions that a compiled program declares and no library defines. They lead back to this process, so that the
// interpreter's own `print*` functions serve both.
#ifndef MICA_TOOLS_IMPORTS_H
#define MICA_TOOLS_IMPORTS_H

#include <mica/base.h>

// Defines each such function in `lowered`, which was made from `module`. Calling one that `mica run` does not supply
// ends the program with an error.
void imports_define(mica_op *lowered, const mica_op *module);

#endif
