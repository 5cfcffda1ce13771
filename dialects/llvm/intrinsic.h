// How a row says that its op is an intrinsic.
#ifndef MICA_LLVM_INTRINSIC_ROW_H
#define MICA_LLVM_INTRINSIC_ROW_H

#include "parts.h"

#include <mica/llvm_intrinsic.h>

// The interface of one, given its name in LLVM and any other members.
#define CALLS(...) (&(const mica_llvm_intrinsic_interface){MICA_IMPLEMENT_LLVM_INTRINSIC, .name = "llvm." __VA_ARGS__})

// Opens the table of the op `llvm.intr.NAME` that calls `llvm.NAME`.
#define INTRINSIC(name, summary) MICA_OP("llvm.intr." name, summary), .interfaces = MICA_INTERFACES(CALLS(name))

#define AS_CALL .format = "`(` operands `)` attr-dict `:` functional-type(operands, results)"

#endif
