// The state of reading one binary. A single pass records what each global id is; then each entry point is
// followed through the ids that it reaches.
//
// The first error sticks. After it, the functions here give harmless stand-ins (zero, an opaque type, a spare
// record), so the code that reads an instruction needs no check after each operand.
#ifndef MICA_REFLECT_READER_H
#define MICA_REFLECT_READER_H

#include "model.h"

enum { REFLECT_MAX_ID = 4194302 };

// The decorations that matter to reflection.
typedef enum reflect_decoration {
  NOTE_SPEC_ID,
  NOTE_BUFFER_BLOCK,
  NOTE_ROW_MAJOR,
  NOTE_COLUMN_MAJOR,
  NOTE_ARRAY_STRIDE,
  NOTE_MATRIX_STRIDE,
  NOTE_BUILT_IN,
  NOTE_NON_WRITABLE,
  NOTE_NON_READABLE,
  NOTE_LOCATION,
  NOTE_COMPONENT,
  NOTE_INDEX,
  NOTE_BINDING,
  NOTE_SET,
  NOTE_OFFSET,
  NOTE_ATTACHMENT_INDEX,
  NOTE_COUNT,
} reflect_decoration;

// The name and decorations of an id or a member.
typedef struct reflect_notes {
  mica_str name;
  uint32_t present, values[NOTE_COUNT];
} reflect_notes;

// Instructions that wait for their subject, by their word offsets.
typedef struct reflect_pending {
  struct reflect_pending *next;
  size_t word;
  uint32_t member;
  reflect_notes notes;
} reflect_pending;

// A scalar, or a composite of `count` parts. A null composite has none, and stands for each of its own parts.
typedef struct reflect_constant {
  uint64_t bits, spec_id;
  unsigned width;
  bool is_signed;
  size_t count;
  const struct reflect_constant **parts; // NULL, here and elsewhere, is a constant with no defined value.
} reflect_constant;

// What is known about an id.
typedef struct reflect_record {
  uint32_t id;
  size_t start, end; // The words that define it: one instruction, or a whole function. Zero until then.
  reflect_notes notes;
  reflect_pending *members, *modes; // Latest first.
  mica_reflect_type *type;
  const reflect_constant *constant;
  const mica_reflect_variable *variable;
  size_t reached_by; // The latest entry point, counting from 1, to reach it.
  size_t listed_by;  // The latest to have it in its interface.
  bool is_debug_set; // An imported set of instructions that only describe the source.
  bool is_foreign;   // Perhaps defined by an instruction that we do not know.
} reflect_record;

// A list that holds each record at most once.
typedef struct reflect_records {
  reflect_record **items;
  size_t count;
} reflect_records;

typedef struct reflect_reader {
  mica_reflection *result;
  mica_reflect_options options;
  mica_reflect_error error;
  bool failed;
  mica_arena *scratch;
  uint64_t steps, cost;

  uint32_t *words; // In the host's byte order.
  size_t word_count;
  size_t at; // The current instruction.

  MICA_VECTOR(reflect_record *) * records; // By id.
  size_t record_count;
  reflect_record spare;
  const mica_reflect_type *opaque;

  reflect_record *function, *workgroup_size;
  reflect_pending *entries, *globals, *forward_pointers; // Latest first.
  bool has_memory_model, is_library;
  mica_string_map *taken_names;
} reflect_reader;

// reader.c. Errors are placed at the current instruction, whose operands count from 0.
void reflect_fail(reflect_reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool reflect_spend(reflect_reader *reader, uint64_t steps);
uint32_t reflect_operand(reflect_reader *reader, size_t index);
mica_str reflect_string_operand(reflect_reader *reader, size_t index);
reflect_record *reflect_id_operand(reflect_reader *reader, size_t index);
reflect_record *reflect_define(reflect_reader *reader, size_t index);
reflect_pending *reflect_defer(reflect_reader *reader, reflect_pending **list);

static inline SpvOp reflect_opcode(const reflect_reader *reader) {
  return (SpvOp)(reader->words[reader->at] & SpvOpCodeMask);
}

static inline size_t reflect_operand_count(const reflect_reader *reader) {
  return (reader->words[reader->at] >> SpvWordCountShift) - 1;
}

// binary.c
void reflect_read_binary(reflect_reader *reader, const void *binary, size_t size);

// annotations.c
void reflect_read_annotation(reflect_reader *reader);
void reflect_merge_notes(reflect_notes *into, const reflect_notes *from);
mica_descriptor_access reflect_noted_access(const reflect_notes *notes);

static inline uint64_t reflect_note_or(const reflect_notes *notes, reflect_decoration which, uint64_t otherwise) {
  return notes->present >> which & 1 ? notes->values[which] : otherwise;
}

static inline bool reflect_has_note(const reflect_notes *notes, reflect_decoration which) {
  return notes->present >> which & 1;
}

// names.c. `reflect_name_or` gives `name`, or one made from `stem` if it is empty and the caller asked for
// that.
void reflect_take_name(reflect_reader *reader, mica_str name);
mica_str reflect_name_or(reflect_reader *reader, mica_str name, const char *stem);

// types.c
void reflect_read_type(reflect_reader *reader);
void reflect_read_forward_pointer(reflect_reader *reader);
const mica_reflect_type *reflect_type_operand(reflect_reader *reader, size_t index);
mica_reflect_type reflect_blank_type(mica_reflect_kind kind);

// measure.c. Gives a type its size and the figures that sum it up, and moves it into the reflection.
mica_reflect_type *reflect_finish_type(reflect_reader *reader, const mica_reflect_type *draft);

// constants.c
void reflect_read_constant(reflect_reader *reader);
reflect_constant *reflect_make_constant(reflect_reader *reader, const mica_reflect_type *type, uint64_t bits,
                                        size_t count);
const reflect_constant *reflect_constant_operand(reflect_reader *reader, size_t index);
const reflect_constant *reflect_constant_part(const reflect_constant *composite, size_t index);
void reflect_check_specializations(reflect_reader *reader);

// evaluate.c. The value of the current `OpSpecConstantOp`.
const reflect_constant *reflect_evaluate(reflect_reader *reader, const mica_reflect_type *type);

// variables.c. Describes the current global variable or specialization constant, if reflection lists it.
const mica_reflect_variable *reflect_describe_variable(reflect_reader *reader, const reflect_record *record);

// combine.c. Merges the images and samplers of an entry point that share a binding.
void reflect_combine_samplers(reflect_reader *reader, mica_reflect_entry *entry);

// reach.c. The first adds one record to what entry point `number` reaches, and the second all that those
// refer to.
void reflect_reach(reflect_records *reached, reflect_record *record, size_t number);
void reflect_reach_onwards(reflect_reader *reader, reflect_records *reached, size_t number);

// entries.c
void reflect_build_entries(reflect_reader *reader);

#endif
