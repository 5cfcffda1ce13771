// What the files of the shader dialect share.
#ifndef MICA_SHADER_PARTS_H
#define MICA_SHADER_PARTS_H

#include <mica/core.h>
#include <mica/generic.h>
#include <mica/shader.h>

extern const mica_dialect_def shader_type_part, shader_entry_part, shader_memory_part, shader_composite_part,
    shader_algebra_part, shader_stage_part;

// Each gives NULL if its element is.
const mica_type *shader_vector(const mica_type *element, int64_t length);
const mica_type *shader_matrix(const mica_type *element, int64_t columns, int64_t rows);
// `name` is "shader.pointer" or "shader.array_ref".
const mica_type *shader_reference(const char *name, const mica_type *element, mica_shader_space space);

// The index of a struct's field, or its number of fields if it has none of this name.
size_t shader_find_field(const mica_type *structure, const mica_attr *name);
// The type of the values of a case of `shader.builtin`.
const mica_type *shader_builtin_type(const mica_attr *builtin);

// The type of a field's one value, or NULL while it is unknown, when a `relate` hook has nothing to say yet.
const mica_type *shader_known_type(const mica_relation *relation, const char *field);

// Ends a format that shows the type of the field `shown`, from which that of `field` nearly always follows.
#define UNLESS_IMPLIED(field, shown) " `` custom<UnlessImplied>(type($" field "), ref(type($" shown ")))"

#endif
