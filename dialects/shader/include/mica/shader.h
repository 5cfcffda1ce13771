// The `shader` dialect: entry points, memory, vectors and textures for GPUs. Structs and generic functions come from
// mica/generic.h, and arithmetic and control flow from `arith`, `math` and `scf`. docs/shaders.md tells the rest.
#ifndef MICA_SHADER_H
#define MICA_SHADER_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_shader_dialect(void);

// Gives a module the attribute `#shader.target`, by which an index has 32 bits in all its functions, as it has in entry
// points. Do so before running passes on it. Returns false after a diagnostic if the dialect is not registered.
MICA_API bool mica_shader_set_target(mica_op *module);

// Types

// The cases of `shader.space`.
typedef enum mica_shader_space {
  MICA_SPACE_THREAD,
  MICA_SPACE_THREADGROUP,
  MICA_SPACE_DEVICE,
  MICA_SPACE_CONSTANT,
} mica_shader_space;

// The element of a pointer, array reference, array, texture or vector, or the column of a matrix. Otherwise NULL.
MICA_API const mica_type *mica_shader_element(const mica_type *type);
// The length of an array or of a vector of one dimension, or a matrix's number of columns. Otherwise zero.
MICA_API uint32_t mica_shader_length(const mica_type *type);
// The address space of a pointer or array reference. Otherwise MICA_SPACE_THREAD.
MICA_API mica_shader_space mica_shader_space_of(const mica_type *type);

// Stages

// Whether a case of the enum `shader.builtin` is an input, or with `is_output` an output, of this entry point.
MICA_API bool mica_shader_has_builtin(const mica_op *entry, const mica_attr *builtin, bool is_output);

// Layout in buffers. A boolean, an enum and an index each take four bytes, and a matrix is an array of its columns.

typedef enum mica_shader_layout { MICA_LAYOUT_STD140, MICA_LAYOUT_STD430 } mica_shader_layout;

// Each is a number of bytes. It is zero for a type that cannot be in a buffer or that takes 4 GiB or more.
MICA_API uint32_t mica_shader_size(const mica_type *type, mica_shader_layout layout);
MICA_API uint32_t mica_shader_alignment(const mica_type *type, mica_shader_layout layout);
// How far apart the elements of an array of this type are.
MICA_API uint32_t mica_shader_stride(const mica_type *element, mica_shader_layout layout);
// Fills in the offset of each field of a struct. Returns false if it has no size.
MICA_API bool mica_shader_offsets(const mica_type *structure, mica_shader_layout layout, uint32_t *offsets);

#endif
