// The SPIR-V writer. It walks each entry point once, and adds words to the sections of the binary as it goes.
//
// Logical addressing lets pointers pass through neither calls nor branches, so the body of a callee is written in place
// of each call, and a pointer is something that the writer knows rather than a value. After the first error every
// call goes on quietly, so only loops need ask whether there has been one.
#ifndef MICA_SPIRV_WRITER_H
#define MICA_SPIRV_WRITER_H

#include <mica/core.h>
#include <mica/generic.h>
#include <mica/shader.h>
#include <mica/type_registry.h>

#include <spirv/unified1/spirv.h>

// In the binary's order. The last four are gathered for one entry point and then moved.
typedef enum section {
  CAPABILITIES,
  IMPORTS,
  MEMORY_MODEL,
  ENTRY_POINTS,
  MODES,
  NAMES,
  DECORATIONS,
  DECLARATIONS,
  FUNCTIONS,
  LOCALS,
  BODY,
  INTERFACE, // The ids of the entry point's global variables.
  COHERENCE, // The decorations that its buffers need if it has a barrier.
  SECTION_COUNT,
} section;

typedef MICA_VECTOR(uint32_t) word_list;

// How a type is stored. The first two are those of mica/shader.h.
typedef enum layout { STD140 = MICA_LAYOUT_STD140, STD430 = MICA_LAYOUT_STD430, PLAIN, LAYOUT_COUNT } layout;

// What a value of the IR has become.
typedef struct datum {
  uint32_t id;
  // For a pointer, an array reference, a texture or a sampler, `id` is a pointer to:
  mica_type_handle pointee;
  SpvStorageClass storage;
  layout layout;
  uint32_t buffer; // The variable that holds an array whose length is known only at run time.
} datum;

typedef struct writer {
  mica_context *context;
  mica_arena *arena;
  mica_symbols *symbols;
  bool has_failed;
  bool has_barrier;          // In the entry point at hand.
  const mica_op *entry, *op; // What is being written, and where errors go.

  word_list *sections[SECTION_COUNT];
  uint32_t last_id, function, label, depth;
  uint32_t glsl, void_type, function_type; // Zero until they are needed.

  mica_type_registry *registry;
  mica_list *declared;             // What is known of each handle.
  mica_map *handles[LAYOUT_COUNT]; // By type, plus one.
  mica_map *constants;             // Ids by attribute.
  mica_map *specializations;       // By their ids' attributes.
  mica_map *translations;          // By kind of op.
  mica_map *data;                  // By value.
  mica_map *builtins;              // This entry point's input variables, by attribute.
  mica_map *open_functions;
} writer;

// Reports that the op at hand cannot be written, unless something has been reported already. Returns zero.
uint32_t spirv_refuse(writer *w, const char *format, const mica_part *arguments, size_t count);
#define REFUSE(w, ...) spirv_refuse(w, MICA_MESSAGE(__VA_ARGS__))

// Words

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

uint32_t spirv_new_id(writer *w);
void spirv_append(writer *w, section to, const uint32_t *words, size_t count);
// An instruction is begun, added to and ended, with nothing else going to its section meanwhile.
size_t spirv_begin(writer *w, section to, SpvOp opcode);
void spirv_append_string(writer *w, section to, mica_str text);
void spirv_end(writer *w, section to, size_t start);
void spirv_emit(writer *w, section to, SpvOp opcode, const uint32_t *words, size_t count);
#define EMIT(w, to, opcode, ...) spirv_emit(w, to, opcode, WORDS(__VA_ARGS__))
// The same for an instruction that has a type and a result, which is returned.
uint32_t spirv_define(writer *w, section to, SpvOp opcode, uint32_t type, const uint32_t *words, size_t count);
#define COMPUTE(w, opcode, type, ...) spirv_define(w, BODY, opcode, spirv_type(w, type), WORDS(__VA_ARGS__))

void spirv_require(writer *w, SpvCapability capability);
// An empty name is left out.
void spirv_name(writer *w, uint32_t id, mica_str name);
// An instruction of GLSL.std.450.
uint32_t spirv_extended(writer *w, uint32_t instruction, const mica_type *type, const uint32_t *operands, size_t count);

// Types

mica_type_handle spirv_handle(writer *w, const mica_type *type, layout how);
// The handle for an entry whose children have handles.
mica_type_handle spirv_declare(writer *w, const mica_type_entry *entry);
// A struct of its own, for a buffer's variable.
mica_type_handle spirv_declare_block(writer *w, const mica_type_entry *entry, SpvStorageClass storage);
// For a type that has one layout, such as a texture or a sampler, or a tuple of those two for a sampled image.
mica_type_handle spirv_leaf_handle(writer *w, const mica_type *type);
uint32_t spirv_handle_id(const writer *w, mica_type_handle handle);
// The id of the type that a value has.
uint32_t spirv_type(writer *w, const mica_type *type);
uint32_t spirv_pointer_type(writer *w, mica_type_handle pointee, SpvStorageClass storage);
// Changes a value of `type` from one way of storing it to another.
uint32_t spirv_convert(writer *w, uint32_t value, const mica_type *type, mica_type_handle from, mica_type_handle to);
// The parts of a struct, an array, a matrix or a vector.
size_t spirv_part_count(const mica_type *type);
const mica_type *spirv_part_type(const mica_type *type, size_t index);
// The bits of a scalar, or of a vector's lanes. An index has 32.
uint32_t spirv_width(const mica_type *type);
// The type with integers of this width in place of its scalars.
const mica_type *spirv_with_width(const mica_type *type, uint32_t width);

// Constants

uint32_t spirv_constant(writer *w, const mica_attr *value);
// A scalar, or a vector with that in each lane.
uint32_t spirv_integer(writer *w, const mica_type *type, int64_t value);
uint32_t spirv_word(writer *w, uint32_t value);
uint32_t spirv_specialization(writer *w, const mica_op *op);

// Values and ops

datum spirv_datum(const writer *w, const mica_value *value);
void spirv_bind(writer *w, const mica_value *value, datum meaning);
// Of the op at hand. The array is in the writer's arena.
uint32_t spirv_operand(const writer *w, size_t index);
uint32_t *spirv_operands(const writer *w);
const mica_type *spirv_operand_type(const writer *w, size_t index);
const mica_type *spirv_result_type(const writer *w);
void spirv_set_result(writer *w, size_t index, uint32_t id);

// How one kind of op is written. `write` returns the id of its first result, or zero if it binds any itself.
typedef struct translation {
  const char *name;
  uint32_t (*write)(writer *w, const struct translation *how);
  uint32_t code; // What `write` makes of this and of `flags` is its own affair.
  uint32_t flags;
} translation;

// Writes the translation's instruction with the op's own operands and result type.
uint32_t spirv_write_as_is(writer *w, const translation *how);

// Each ends with `{0}`.
extern const translation spirv_control_ops[], spirv_arithmetic_ops[], spirv_math_ops[], spirv_shader_ops[];

// Writes all of a block but its terminator, and returns that.
const mica_op *spirv_write_block(writer *w, const mica_block *block);
void spirv_start_block(writer *w, uint32_t label);
// Changes the width of integers, any of which may be booleans.
uint32_t spirv_resize(writer *w, uint32_t value, const mica_type *from, const mica_type *to, bool is_signed);

// Entry points

void spirv_write_entry(writer *w, const mica_op *entry);
// A variable outside any function, which the entry point at hand lists.
uint32_t spirv_global(writer *w, mica_type_handle type, SpvStorageClass storage, mica_str name);
// The value of an input that is a case of `shader.builtin`.
uint32_t spirv_load_builtin(writer *w, const mica_attr *builtin, const mica_type *type);

// The locations of an entry point's inputs, or of its outputs.
typedef struct stage_side {
  bool is_output;
  uint32_t next_location;
  mica_map *taken;
} stage_side;

// Reads a struct from input variables and returns it, or writes `value` to output variables.
uint32_t spirv_transfer(writer *w, stage_side *side, const mica_type *type, const mica_attr *attrs, uint32_t value);

#endif
