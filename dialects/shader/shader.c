// The shader dialect's table.
#include "parts.h"

const mica_type *shader_known_type(const mica_relation *relation, const char *field) {
  const mica_type *type = mica_relation_type(relation, field, 0);
  return mica_type_kind_of(type) == MICA_TYPE_VARIABLE && !mica_type_variable_name(type).size ? NULL : type;
}

static bool initialize(mica_dialect *dialect) {
  static const mica_dialect_def *const parts[] = {&shader_type_part,      &shader_entry_part,   &shader_memory_part,
                                                  &shader_composite_part, &shader_algebra_part, &shader_stage_part};
  for (size_t i = 0; i < MICA_COUNT(parts); i++)
    if (!mica_dialect_extend(dialect, parts[i]))
      return false;
  return true;
}

const mica_dialect_def *mica_shader_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("shader", "Entry points, memory, vectors and textures for GPUs."),
      .parses_in_parallel = true,
      .depends = "generic",
      .initialize = initialize,
  };
  return &dialect;
}
