// The `llvm` dialect, put together from its parts.
#include "parts.h"

static bool initialize(mica_dialect *dialect) {
  static const mica_dialect_def *const parts[] = {
      &llvm_types_part,
      &llvm_lowering_part,
      &llvm_attributes_part,
      &llvm_metadata_part,
      &llvm_debug_info_part,
      &llvm_math_intrinsics_part,
      &llvm_memory_intrinsics_part,
      &llvm_constants_part,
      &llvm_arithmetic_part,
      &llvm_casts_part,
      &llvm_aggregates_part,
      &llvm_memory_part,
      &llvm_branches_part,
      &llvm_calls_part,
      &llvm_function_part,
      &llvm_globals_part,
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
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .initialize = initialize,
      .materialize = llvm_materialize,
      .verify_attr = llvm_verify_attr,
      .gives_way = true,
  };
  return &dialect;
}
