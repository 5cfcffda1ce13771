// Writing the entry points of the `shader` dialect as SPIR-V for Vulkan 1.2. docs/shaders.md says what can be written.
#ifndef MICA_SPIRV_H
#define MICA_SPIRV_H

#include <mica/base.h>
#include <mica/reflect.h>

#define MICA_SPIRV_OPTIONS .size = sizeof(mica_spirv_options)

// Wherever options are taken, NULL means the defaults.
typedef struct mica_spirv_options {
  size_t size;
  bool unoptimized; // Leaves out the `O2` pipeline.
} mica_spirv_options;

// Verifies, instantiates and optimizes a copy of a module, and writes a binary in the machine's byte order. Returns
// false after a diagnostic, with nothing written, or if `write` gave up.
MICA_API bool mica_spirv_write(const mica_op *module, const mica_spirv_options *options, mica_write_fn write,
                               void *user_data);

// Reflects a module as `mica_reflection_create` would the binary that is written of it. NULL after a diagnostic.
MICA_API mica_reflection *mica_spirv_reflect(const mica_op *module, const mica_spirv_options *options,
                                             const mica_reflect_options *reflect_options);

#endif
