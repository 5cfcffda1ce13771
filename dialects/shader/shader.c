// The shader dialect's table.
#include "parts.h"

const mica_type *shader_known_type(const mica_relation *relation, const char *field) {
  const mica_type *type = mica_relation_type(relation, field, 0);
  return mica_type_kind_of(type) == MICA_TYPE_VARIABLE && !mica_type_variable_name(type).size ? NULL : type;
}

static const mica_dialect_def table = {
    MICA_DIALECT("shader", "Entry points, memory, vectors and textures for GPUs."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .depends = "generic",
    .parts = MICA_DIALECT_PARTS(&shader_type_part, &shader_entry_part, &shader_memory_part, &shader_composite_part,
                                &shader_algebra_part, &shader_stage_part),
};

const mica_dialect_def *mica_shader_dialect(void) {
  return &table;
}
