// Reflection: what each entry point of a SPIR-V binary takes from the pipeline around it.
//
// It needs no session or context. A reflection never changes once it is made, so threads may share it. It owns its
// entry points, variables, types and names, and keeps nothing of the binary or the options. A missing name is the empty
// string, and every name is followed by a zero byte. An index out of range gives NULL, the empty string or
// MICA_REFLECT_NONE. Handles must not be NULL, except to destroy them.
#ifndef MICA_REFLECT_H
#define MICA_REFLECT_H

#include <mica/base.h>

typedef struct mica_reflection mica_reflection;
typedef struct mica_reflect_entry mica_reflect_entry;
typedef struct mica_reflect_mode mica_reflect_mode;
typedef struct mica_reflect_variable mica_reflect_variable;
typedef struct mica_reflect_type mica_reflect_type;

// The answer to a question that does not apply, such as the binding of an input.
#define MICA_REFLECT_NONE UINT64_MAX

// Reading a binary

// A value for the specialization constant `id`.
typedef struct mica_reflect_specialization {
  size_t size;
  uint32_t id;
  const char *text; // Read by the constant's type: "true", "-3", "0x10", "1.5".
  uint64_t bits;    // Used when `text` is NULL: the value as Vulkan would be given it.
} mica_reflect_specialization;
#define MICA_REFLECT_SPECIALIZATION(spec_id) .size = sizeof(mica_reflect_specialization), .id = (spec_id)

typedef struct mica_reflect_options {
  size_t size;
  bool reference_all_resources; // Lists what an entry point does not reach, too.
  bool combine_image_samplers;  // Merges a sampled image and a sampler at one binding.
  bool generate_unique_names;   // Names the variables, structs and members that have no name.
  bool ignore_unknown_ids;      // Skips a specialization that names no constant, which is otherwise an error.
  const mica_reflect_specialization *specializations; // Ends with `{0}`. The last value for an id wins.
} mica_reflect_options;
#define MICA_REFLECT_OPTIONS .size = sizeof(mica_reflect_options)

// Why a binary was refused. This layout is fixed.
typedef struct mica_reflect_error {
  uint64_t word; // The offset in 32-bit words, or MICA_REFLECT_NONE if the fault is not in the binary.
  char cause[248];
} mica_reflect_error;

// Reflects `size` bytes of SPIR-V, of either byte order and any alignment. The caller destroys the result. On failure
// it fills `error` and returns NULL. `options` and `error` may be NULL.
MICA_API mica_reflection *mica_reflection_create(const void *binary, size_t size, const mica_reflect_options *options,
                                                 mica_reflect_error *error);

// Frees a reflection and all that it owns.
MICA_API void mica_reflection_destroy(mica_reflection *reflection);

// Writes one JSON object for each entry point, in the format of spirq's `shader-reflect`. Fails if `write` does.
MICA_API bool mica_reflection_write_json(const mica_reflection *reflection, mica_write_fn write, void *user_data);

// Writes a table for a person to read. Fails if `write` does.
MICA_API bool mica_reflection_write_table(const mica_reflection *reflection, mica_write_fn write, void *user_data);

// Entry points

// The entry points, in the binary's order.
MICA_API size_t mica_reflection_entry_count(const mica_reflection *reflection);
MICA_API const mica_reflect_entry *mica_reflection_entry(const mica_reflection *reflection, size_t index);

// The name that a pipeline selects it by.
MICA_API mica_str mica_reflect_entry_name(const mica_reflect_entry *entry);

// Its stage, as a `SpvExecutionModel`.
MICA_API uint32_t mica_reflect_entry_model(const mica_reflect_entry *entry);

// Its execution modes, in the binary's order. A `WorkgroupSize` built-in shows as the `LocalSize` that it overrides.
MICA_API size_t mica_reflect_entry_mode_count(const mica_reflect_entry *entry);
MICA_API const mica_reflect_mode *mica_reflect_entry_mode(const mica_reflect_entry *entry, size_t index);

// Its variables, in order of their SPIR-V ids.
MICA_API size_t mica_reflect_entry_variable_count(const mica_reflect_entry *entry);
MICA_API const mica_reflect_variable *mica_reflect_entry_variable(const mica_reflect_entry *entry, size_t index);

// Which mode it is, as a `SpvExecutionMode`.
MICA_API uint32_t mica_reflect_mode_kind(const mica_reflect_mode *mode);

// A mode's operands, with constants evaluated, and the id of the specialization constant that an operand is.
MICA_API size_t mica_reflect_mode_operand_count(const mica_reflect_mode *mode);
MICA_API uint64_t mica_reflect_mode_operand(const mica_reflect_mode *mode, size_t index);
MICA_API uint64_t mica_reflect_mode_operand_spec_id(const mica_reflect_mode *mode, size_t index);

// Variables

typedef enum mica_variable_kind {
  MICA_VARIABLE_INPUT,
  MICA_VARIABLE_OUTPUT,
  MICA_VARIABLE_DESCRIPTOR,
  MICA_VARIABLE_PUSH_CONSTANT,
  MICA_VARIABLE_SPEC_CONSTANT,
} mica_variable_kind;

// Each has the number of its `VkDescriptorType`.
typedef enum mica_descriptor_type {
  MICA_DESCRIPTOR_NONE = -1,
  MICA_DESCRIPTOR_SAMPLER = 0,
  MICA_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
  MICA_DESCRIPTOR_SAMPLED_IMAGE = 2,
  MICA_DESCRIPTOR_STORAGE_IMAGE = 3,
  MICA_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
  MICA_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
  MICA_DESCRIPTOR_UNIFORM_BUFFER = 6,
  MICA_DESCRIPTOR_STORAGE_BUFFER = 7,
  MICA_DESCRIPTOR_INPUT_ATTACHMENT = 10,
  MICA_DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
} mica_descriptor_type;

typedef enum mica_descriptor_access {
  MICA_DESCRIPTOR_ACCESS_NONE,
  MICA_DESCRIPTOR_ACCESS_READ,
  MICA_DESCRIPTOR_ACCESS_WRITE,
  MICA_DESCRIPTOR_ACCESS_READ_WRITE,
} mica_descriptor_access;

// What every variable has. The type of an array of descriptors is that of one of them.
MICA_API mica_variable_kind mica_reflect_variable_kind(const mica_reflect_variable *variable);
MICA_API mica_str mica_reflect_variable_name(const mica_reflect_variable *variable);
MICA_API const mica_reflect_type *mica_reflect_variable_type(const mica_reflect_variable *variable);

// Where an input or output is. A block that leaves this to its members is where its first member is.
MICA_API uint64_t mica_reflect_variable_location(const mica_reflect_variable *variable);
MICA_API uint64_t mica_reflect_variable_component(const mica_reflect_variable *variable);
// Which input of the blender an output feeds: 1 for the second source of dual-source blending, and otherwise 0.
MICA_API uint64_t mica_reflect_variable_blend_index(const mica_reflect_variable *variable);

// Where a descriptor is bound.
MICA_API uint64_t mica_reflect_variable_set(const mica_reflect_variable *variable);
MICA_API uint64_t mica_reflect_variable_binding(const mica_reflect_variable *variable);

// What a descriptor binds, and how many: 1, the product of its array lengths, or 0 for a runtime array.
MICA_API mica_descriptor_type mica_reflect_variable_descriptor_type(const mica_reflect_variable *variable);
MICA_API uint64_t mica_reflect_variable_descriptor_count(const mica_reflect_variable *variable);

// The declared access of a storage image, storage texel buffer or storage buffer.
MICA_API mica_descriptor_access mica_reflect_variable_access(const mica_reflect_variable *variable);

// The index of an input attachment.
MICA_API uint64_t mica_reflect_variable_attachment_index(const mica_reflect_variable *variable);

// A specialization constant's id, and the bits of its value: the caller's, or else its default.
MICA_API uint64_t mica_reflect_variable_spec_id(const mica_reflect_variable *variable);
MICA_API uint64_t mica_reflect_variable_spec_value(const mica_reflect_variable *variable);

// Whether two variables, of any reflections, agree in all the above and in their types' structure, names and layout.
MICA_API bool mica_reflect_variable_equal(const mica_reflect_variable *a, const mica_reflect_variable *b);

// A hash that equal variables share.
MICA_API uint64_t mica_reflect_variable_hash(const mica_reflect_variable *variable);

// A copy that outlives the reflection, as do its name and types. The caller destroys it.
MICA_API mica_reflect_variable *mica_reflect_variable_copy(const mica_reflect_variable *variable);
MICA_API void mica_reflect_variable_destroy(mica_reflect_variable *copy);

// Types

typedef enum mica_reflect_kind {
  MICA_REFLECT_OPAQUE, // Any type that is not below, such as a ray query.
  MICA_REFLECT_VOID,
  MICA_REFLECT_BOOLEAN,
  MICA_REFLECT_SIGNED,
  MICA_REFLECT_UNSIGNED,
  MICA_REFLECT_FLOAT,
  MICA_REFLECT_VECTOR,
  MICA_REFLECT_MATRIX,
  MICA_REFLECT_ARRAY,
  MICA_REFLECT_STRUCT,
  MICA_REFLECT_POINTER,
  MICA_REFLECT_IMAGE,
  MICA_REFLECT_SAMPLER,
  MICA_REFLECT_COMBINED_IMAGE_SAMPLER,
  MICA_REFLECT_ACCELERATION_STRUCTURE,
} mica_reflect_kind;

typedef enum mica_reflect_property {
  MICA_REFLECT_SIZE,          // In bytes, to the end of the last member. A runtime array counts for nothing.
  MICA_REFLECT_WIDTH,         // A number's bits.
  MICA_REFLECT_LENGTH,        // Components, columns, members or elements; 0 for a runtime array.
  MICA_REFLECT_STRIDE,        // Of an array or matrix in a buffer.
  MICA_REFLECT_ROW_MAJOR,     // 1 or 0, for a matrix in a buffer.
  MICA_REFLECT_STORAGE_CLASS, // A pointer's `SpvStorageClass`.
  MICA_REFLECT_IMAGE_DIM,     // This and the next five are the operands of `OpTypeImage`.
  MICA_REFLECT_IMAGE_DEPTH,
  MICA_REFLECT_IMAGE_ARRAYED,
  MICA_REFLECT_IMAGE_MULTISAMPLED,
  MICA_REFLECT_IMAGE_SAMPLED,
  MICA_REFLECT_IMAGE_FORMAT,
  MICA_REFLECT_ENCODING, // The `SpvFPEncoding` of a float that is not IEEE's, such as bf16.
} mica_reflect_property;

// A type's kind, its name if it is a struct, and a number that describes it.
MICA_API mica_reflect_kind mica_reflect_type_kind(const mica_reflect_type *type);
MICA_API mica_str mica_reflect_type_name(const mica_reflect_type *type);
MICA_API uint64_t mica_reflect_type_property(const mica_reflect_type *type, mica_reflect_property property);

// A vector's component, a matrix's column, an array's element, an image's scalar, a combined sampler's image or a
// pointer's target; otherwise NULL. Following pointers may lead in a circle.
MICA_API const mica_reflect_type *mica_reflect_type_element(const mica_reflect_type *type);

// A struct member's name, type, byte offset in its struct and, in an input or output block, stated location.
MICA_API mica_str mica_reflect_member_name(const mica_reflect_type *type, size_t index);
MICA_API const mica_reflect_type *mica_reflect_member_type(const mica_reflect_type *type, size_t index);
MICA_API uint64_t mica_reflect_member_offset(const mica_reflect_type *type, size_t index);
MICA_API uint64_t mica_reflect_member_location(const mica_reflect_type *type, size_t index);

// Which elements of an array a walk visits. Of a runtime array it is always the first.
typedef enum mica_reflect_elements { MICA_REFLECT_EVERY_ELEMENT, MICA_REFLECT_FIRST_ELEMENT } mica_reflect_elements;

// Receives a path such as `lights[2].colour`, valid during the call, in which a nameless member is its index. The
// offset is from the start of the walked type, or MICA_REFLECT_NONE without a layout. Returning false ends the walk.
typedef bool (*mica_reflect_visit_fn)(mica_str path, uint64_t offset, const mica_reflect_type *type, void *user_data);

// Visits every nested member and element, children before their parent, and last `type` itself with an empty path. It
// does not follow pointers. Fails if `visit` does, or on a pointer's target that is past the limits.
MICA_API bool mica_reflect_type_walk(const mica_reflect_type *type, mica_reflect_elements elements,
                                     mica_reflect_visit_fn visit, void *user_data);

#endif
