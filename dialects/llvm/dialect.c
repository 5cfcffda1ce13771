// The `llvm` dialect, put together from its parts.
#include "parts.h"

static bool initialize(mica_dialect *dialect) {
  static const mica_dialect_def *const parts[] = {
      &llvm_types_part,
      &llvm_attributes_part,
      &llvm_metadata_part,
      &llvm_debug_info_part,
      &llvm_math_intrinsics_part,
      &llvm_memory_intrinsics_part,
      NULL,
  };
  for (size_t i = 0; parts[i]; i++)
    if (!mica_dialect_extend(dialect, parts[i]))
      return false;
  return true;
}

const mica_dialect_def *mica_llvm_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("llvm", "LLVM's types, instructions, globals and metadata."),
      .initialize = initialize,
      .gives_way = true,
  };
  return &dialect;
}
