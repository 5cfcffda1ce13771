// How an op of any dialect says that it is a call of one of LLVM's intrinsics. `mica emit --llvm` then needs no
// lowering for it, as long as LLVM has the types of its operands and result.
#ifndef MICA_LLVM_INTRINSIC_H
#define MICA_LLVM_INTRINSIC_H

#include <mica/interfaces.h>

#define MICA_IMPLEMENT_LLVM_INTRINSIC MICA_IMPLEMENT(mica_llvm_intrinsic_interface, "llvm.intrinsic")

typedef struct mica_llvm_intrinsic_interface {
  MICA_INTERFACE_HEADER;
  const char *name; // "llvm.x86.rdtsc", without the types that end the name of an overloaded one.
  // Optional. The fields that are passed, ending with NULL. By default they are all operands, and then the attributes
  // that the op must have and that have no default. An operand that is absent is passed as poison of the result's type.
  const char *const *arguments;
  // Optional. The operand that is a pointer with the op's `alignment`, which is then not passed itself.
  const char *aligned;
  void *user_data;
} mica_llvm_intrinsic_interface;

#endif
