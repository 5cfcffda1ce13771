// What the parts of the LLVM writer share. It reads the `llvm` dialect and builds LLVM's text from pieces, which are in
// the scratch arena and last until the op that needed them is done.
#ifndef MICA_LLVM_WRITER_H
#define MICA_LLVM_WRITER_H

#include <mica/core.h>
#include <mica/llvm_dialect.h>

typedef struct writer {
  mica_context *context;
  mica_arena *arena;
  const mica_op *module;
  mica_interface intrinsic;
  mica_map *instructions; // Their forms, by op kind.
  mica_map *labels;       // The number of each block, and the block that each `#llvm.blockaddress` means.
  mica_buffer *out;

  // Identified structs and metadata are named where they are used, and defined later from these lists.
  mica_list *structs, *nodes;
  mica_map *known_structs, *node_numbers;
  uintptr_t node_count;
  mica_buffer *metadata;
  mica_list *units;       // The compile units that have been defined.
  mica_map *unit_globals; // For each, a list of its variables.
  mica_map *subprograms;  // Those that a function has taken.

  // Of the present function.
  mica_map *numbers;           // For its values, from one.
  mica_string_map *detours;    // The edges that pass through a block of their own.
  mica_map *loops;             // The node of each loop annotation.
  const mica_attr *subprogram; // NULL if it has no debug information.

  const mica_op *op; // The one being written.
  bool has_failed;
} writer;

// Reports the first thing that cannot be written, at the current op.
#define REFUSE(w, ...) ((void)((w)->has_failed || ((w)->has_failed = !MICA_OP_ERROR((w)->op, __VA_ARGS__))))

#define PUT(w, ...) mica_buffer_printf((w)->out, __VA_ARGS__)
// A string in the scratch arena.
#define TEXT(w, ...) mica_arena_printf(mica_context_scratch((w)->context), __VA_ARGS__)

// text.c

mica_buffer *new_piece(const writer *w);
// Adds an item to a piece that lists them with commas between.
void add_item(mica_buffer *list, const char *item);
static inline const char *piece_text(const mica_buffer *piece) {
  return mica_buffer_text(piece).data;
}
// `"bytes"`, with the escapes that they need.
const char *quoted_text(const writer *w, mica_str bytes);
const char *string_text(const writer *w, const mica_attr *string);
// `@name` or `$name` for a string, or for the last name of a reference.
const char *symbol_text(writer *w, char sigil, const mica_attr *name);
// A property that this kind of op may not have at all.
const mica_attr *find_attr(const mica_op *op, const char *name);
// The case of an enum, as LLVM spells it.
const char *case_text(const writer *w, const char *enumeration, const mica_attr *value);

// An attribute of an op, and the word that LLVM has for its being there. An array of them ends with `{0}`.
typedef struct keyword {
  const char *attr, *word;
} keyword;
// The words that apply to an op, each after a space.
const char *keywords_text(const writer *w, const mica_op *op, const keyword *keywords);

// types.c

const char *type_text(writer *w, const mica_type *type);
// That of an op's result, or `void`.
const char *result_type_text(writer *w, const mica_op *op);
// ` addrspace(N)`, or nothing for zero.
const char *address_space_text(const writer *w, uint64_t space);
// The definitions of all identified structs that have been named.
const char *struct_definitions_text(writer *w);

// constants.c

// An attribute as a constant of this type.
const char *constant_text(writer *w, const mica_type *type, const mica_attr *value);
// What an op with no operands stands for, or NULL if it is no constant.
const char *constant_op_text(writer *w, const mica_op *op);

// Arrays, structs and vectors alike.
bool has_members(const mica_type *type);
uint64_t member_count(const mica_type *type);
const mica_type *member_type(const mica_type *type, uint64_t index);
typedef struct brackets {
  const char *open, *close;
} brackets;
brackets brackets_of(const mica_type *type);

// initializers.c

// The constant expression that the region of a global or an alias returns.
const char *initializer_text(writer *w, const mica_block *body);

// functions.c

// A value's name, or the constant that it is. The second has its type in front.
const char *value_text(writer *w, const mica_value *value);
const char *typed_text(writer *w, const mica_value *value);
// `label %name` for one of an op's successors.
const char *successor_text(writer *w, const mica_op *branch, size_t index);
// The constant that a `#llvm.blockaddress` means. If a pass has erased the block, it is one, as in LLVM.
const char *block_address_text(writer *w, const mica_attr *address, const mica_type *pointer);
void label_functions(const writer *w);
void write_function(writer *w, const mica_op *function);

// instructions.c

void index_instructions(writer *w);
void write_instruction(writer *w, const mica_op *op);
// The flags that follow an instruction's name, such as ` nsw`.
const char *flags_text(const writer *w, const mica_op *op);
// The indices of an `llvm.getelementptr`, each after a comma, with `operand_text` for those that are values.
const char *indices_text(writer *w, const mica_op *op,
                         const char *(*operand_text)(writer *, const mica_value *, void *), void *user_data);

// calls.c

void write_call(writer *w, const mica_op *op);
void write_named_intrinsic(writer *w, const mica_op *op);
void write_intrinsic(writer *w, const mica_op *op);
void write_assembly(writer *w, const mica_op *op);

// attributes.c

// Those of one argument or result, each after a space, from the array of dictionaries in an op's attribute `list`.
const char *parameter_attrs_text(writer *w, const mica_op *op, const char *list, size_t index);
// Those of a function, or of the call of one.
const char *function_attrs_text(writer *w, const mica_op *op);
// An array of words and of pairs of strings, as attributes.
const char *passthrough_text(writer *w, const mica_attr *array);
// A symbol's linkage, visibility and the like, each after a space. `external` is what to write for that linkage.
const char *linkage_text(const writer *w, const mica_op *symbol, const char *external);
const char *convention_text(const writer *w, const mica_op *op);
// ` unnamed_addr` or its kin.
const char *address_significance_text(const writer *w, const mica_op *symbol);
// Its section, comdat and alignment, each after `separator`.
const char *placement_text(writer *w, const mica_op *symbol, const char *separator);

// metadata.c

// An attribute as an operand of metadata. Most are a number, whose node is defined later.
const char *node_text(writer *w, const mica_attr *attr);
// The same for each of its children, with commas between.
const char *children_text(writer *w, const mica_attr *attr);
// The name of the node that made `node_count` this.
const char *numbered_text(const writer *w, uintptr_t number);
// Defines a node with a new number, and returns that.
const char *define_node(writer *w, const char *body);
// An instruction's metadata, each after a comma.
const char *attachments_text(writer *w, const mica_op *op);
const char *function_attachments_text(writer *w, const mica_op *function);
// Defines all nodes that have been named, in `w->metadata`.
void define_nodes(writer *w);

// loops.c

// The node for a `#llvm.loop_annotation`.
const char *loop_text(writer *w, const mica_attr *annotation);

// debug_info.c

// What tells one node of debug information from another. Several attributes may stand for the same node.
const mica_attr *debug_node_key(const mica_attr *node);
const char *debug_node_text(writer *w, const mica_attr *node);
const char *expression_text(const writer *w, const mica_attr *expression);
// Has the compile unit of a `#llvm.di_global_variable_expression` list it.
void list_global_variable(writer *w, const mica_attr *variable);
// The subprogram in a function's location, unless another function has taken it.
const mica_attr *take_subprogram(writer *w, const mica_op *function);
// `!DILocation(...)`. NULL if that is no place in the present function, or one where the variable or label `subject` is
// unknown. That may be NULL.
const char *location_text(writer *w, mica_loc loc, const mica_attr *subject);
const char *instruction_location_text(writer *w, const mica_op *op);
void write_debug_record(writer *w, const mica_op *op);

// globals.c

// Writes one of a module's ops.
void write_global(writer *w, const mica_op *op);
// Writes what the module's ops and attributes say together: its constructors, flags and the like.
void write_module_lists(writer *w);

// target.c

// One of the module's attributes, or NULL.
const mica_attr *module_attr(const writer *w, const char *name);
// The lines that open the text: the data layout, the triple and the module's assembly.
const char *target_text(writer *w);

// module.c

// Writes a module that holds only the `llvm` dialect and other intrinsics.
bool write_module(const mica_op *module, mica_write_fn write, void *user_data);

#endif
