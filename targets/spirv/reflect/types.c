// Type declarations. A type may only use those before it, except through a pointer that was announced ahead,
// so every cycle passes through a pointer and everything else is a finite tree.
#include "reader.h"

mica_reflect_type reflect_blank_type(mica_reflect_kind kind) {
  mica_reflect_type type = {.kind = kind, .name = MICA_STR("")};
  for (size_t i = 0; i < REFLECT_PROPERTY_COUNT; i++)
    type.properties[i] = NONE;
  return type;
}

const mica_reflect_type *reflect_type_operand(reflect_reader *reader, size_t index) {
  const reflect_record *record = reflect_id_operand(reader, index);
  if (!record->type && !record->is_foreign)
    reflect_fail(reader, "id %u is used as a type, but no type before here has that id", record->id);
  return record->type ? record->type : reader->opaque;
}

static void read_element(reflect_reader *reader, mica_reflect_type *type, mica_reflect_kind first,
                         mica_reflect_kind last, const char *expected) {
  type->element = reflect_type_operand(reader, 1);
  if (type->element->kind < first || type->element->kind > last)
    reflect_fail(reader, "type %u must be %s here", reflect_operand(reader, 1), expected);
}

static uint32_t positive_operand(reflect_reader *reader, size_t index, const char *what) {
  const uint32_t value = reflect_operand(reader, index);
  if (value == 0)
    reflect_fail(reader, "%s is zero", what);
  return value;
}

static void read_number(reflect_reader *reader, mica_reflect_type *type) {
  type->properties[MICA_REFLECT_WIDTH] = positive_operand(reader, 1, "the width of a number");
  if (type->kind == MICA_REFLECT_UNSIGNED && reflect_operand(reader, 2))
    type->kind = MICA_REFLECT_SIGNED;
  if (type->kind == MICA_REFLECT_FLOAT && reflect_operand_count(reader) > 2)
    type->properties[MICA_REFLECT_ENCODING] = reflect_operand(reader, 2);
}

static void read_vector(reflect_reader *reader, mica_reflect_type *type) {
  read_element(reader, type, MICA_REFLECT_BOOLEAN, MICA_REFLECT_FLOAT, "a scalar");
  type->properties[MICA_REFLECT_LENGTH] = positive_operand(reader, 2, "the length of a vector");
}

static void read_matrix(reflect_reader *reader, mica_reflect_type *type) {
  read_element(reader, type, MICA_REFLECT_VECTOR, MICA_REFLECT_VECTOR, "a vector");
  type->properties[MICA_REFLECT_LENGTH] = positive_operand(reader, 2, "the number of columns");
}

static void read_image(reflect_reader *reader, mica_reflect_type *type) {
  read_element(reader, type, MICA_REFLECT_VOID, MICA_REFLECT_FLOAT, "a scalar or void");
  for (size_t i = 0; i <= MICA_REFLECT_IMAGE_FORMAT - MICA_REFLECT_IMAGE_DIM; i++)
    type->properties[MICA_REFLECT_IMAGE_DIM + i] = reflect_operand(reader, 2 + i);
}

static void read_combined_image(reflect_reader *reader, mica_reflect_type *type) {
  read_element(reader, type, MICA_REFLECT_IMAGE, MICA_REFLECT_IMAGE, "an image");
}

static void read_runtime_array(reflect_reader *reader, mica_reflect_type *type) {
  type->element = reflect_type_operand(reader, 1);
  type->properties[MICA_REFLECT_STRIDE] =
      reflect_note_or(&reflect_id_operand(reader, 0)->notes, NOTE_ARRAY_STRIDE, NONE);
  type->properties[MICA_REFLECT_LENGTH] = 0;
}

static void read_array(reflect_reader *reader, mica_reflect_type *type) {
  read_runtime_array(reader, type);
  const reflect_constant *length = reflect_constant_operand(reader, 2);
  if (!length)
    type->fault = (reflect_fault){reader->at, "the array's length has no defined value"};
  else if (length->bits == 0 || (length->is_signed && reflect_sign_extend(length->bits, length->width) < 0))
    type->fault = (reflect_fault){reader->at, "the array's length is less than 1"};
  else if (length->bits > INT64_MAX)
    type->fault = (reflect_fault){reader->at, "the array's length does not fit in 63 bits"};
  type->properties[MICA_REFLECT_LENGTH] = type->fault.cause ? NONE : length->bits;
}

// SPIR-V states a matrix's layout on the member that holds it, perhaps inside arrays. Here it is part of the
// type.
static const mica_reflect_type *with_matrix_layout(reflect_reader *reader, const mica_reflect_type *type,
                                                   const reflect_notes *notes) {
  if ((type->kind != MICA_REFLECT_MATRIX && type->kind != MICA_REFLECT_ARRAY) || !reflect_spend(reader, sizeof *type))
    return type;
  mica_reflect_type draft = *type;
  if (type->kind == MICA_REFLECT_ARRAY) {
    draft.element = with_matrix_layout(reader, type->element, notes);
  } else {
    draft.properties[MICA_REFLECT_STRIDE] = reflect_note_or(notes, NOTE_MATRIX_STRIDE, NONE);
    draft.properties[MICA_REFLECT_ROW_MAJOR] =
        reflect_note_or(notes, NOTE_ROW_MAJOR, reflect_has_note(notes, NOTE_COLUMN_MAJOR) ? 0 : NONE);
  }
  return reflect_finish_type(reader, &draft);
}

static reflect_member read_member(reflect_reader *reader, uint32_t id, size_t index, const reflect_notes *notes) {
  const mica_reflect_type *type = reflect_type_operand(reader, 1 + index);
  const bool has_layout = notes->present & (1U << NOTE_MATRIX_STRIDE | 1U << NOTE_ROW_MAJOR | 1U << NOTE_COLUMN_MAJOR);
  return (reflect_member){
      .name = reflect_name_or(reader, notes->name, reflect_spell("type_%u_member_%zu", id, index).text),
      .type = has_layout ? with_matrix_layout(reader, type, notes) : type,
      .offset = reflect_note_or(notes, NOTE_OFFSET, NONE),
      .location = reflect_note_or(notes, NOTE_LOCATION, NONE),
      .component = reflect_note_or(notes, NOTE_COMPONENT, 0),
  };
}

// A name for a member that is gone is harmless, and optimizers leave them behind. A decoration is not.
static const reflect_notes *gather_member_notes(reflect_reader *reader, const reflect_record *record, size_t count) {
  reflect_notes *notes = MICA_NEW(reader->scratch, reflect_notes, count);
  for (const reflect_pending *pending = record->members; pending; pending = pending->next) {
    if (pending->member < count)
      reflect_merge_notes(&notes[pending->member], &pending->notes);
    else if (pending->notes.present)
      reflect_fail(reader, "word %zu decorates member %u of this struct, which has %zu", pending->word, pending->member,
                   count);
  }
  return notes;
}

static void read_struct(reflect_reader *reader, mica_reflect_type *type) {
  const reflect_record *record = reflect_id_operand(reader, 0);
  const size_t count = reflect_operand_count(reader) - 1;
  const reflect_notes *notes = gather_member_notes(reader, record, count);
  reflect_member *members = MICA_NEW(reader->result->arena, reflect_member, count);
  for (size_t i = 0; i < count; i++) {
    members[i] = read_member(reader, record->id, i, &notes[i]);
    type->has_built_in |= reflect_has_note(&notes[i], NOTE_BUILT_IN);
    type->member_access |= reflect_noted_access(&notes[i]);
  }
  type->name = reflect_name_or(reader, record->notes.name, reflect_spell("type_%u", record->id).text);
  type->is_buffer_block = reflect_has_note(&record->notes, NOTE_BUFFER_BLOCK);
  type->members = members;
  type->properties[MICA_REFLECT_LENGTH] = type->member_count = count;
}

// A pointer without its target, which nothing that sums up a type depends on.
static mica_reflect_type *start_pointer(reflect_reader *reader) {
  mica_reflect_type draft = reflect_blank_type(MICA_REFLECT_POINTER);
  draft.properties[MICA_REFLECT_STORAGE_CLASS] = reflect_operand(reader, 1);
  draft.pointer_number = reader->result->pointer_count++;
  return reflect_finish_type(reader, &draft);
}

void reflect_read_forward_pointer(reflect_reader *reader) {
  reflect_record *record = reflect_id_operand(reader, 0);
  if (record->type)
    return;
  record->type = start_pointer(reader);
  reflect_defer(reader, &reader->forward_pointers);
}

static const struct type_form {
  SpvOp opcode;
  mica_reflect_kind kind;
  void (*read)(reflect_reader *reader, mica_reflect_type *type);
} forms[] = {
    {SpvOpTypeVoid, MICA_REFLECT_VOID, NULL},
    {SpvOpTypeBool, MICA_REFLECT_BOOLEAN, NULL},
    {SpvOpTypeInt, MICA_REFLECT_UNSIGNED, read_number},
    {SpvOpTypeFloat, MICA_REFLECT_FLOAT, read_number},
    {SpvOpTypeVector, MICA_REFLECT_VECTOR, read_vector},
    {SpvOpTypeMatrix, MICA_REFLECT_MATRIX, read_matrix},
    {SpvOpTypeArray, MICA_REFLECT_ARRAY, read_array},
    {SpvOpTypeRuntimeArray, MICA_REFLECT_ARRAY, read_runtime_array},
    {SpvOpTypeStruct, MICA_REFLECT_STRUCT, read_struct},
    {SpvOpTypeImage, MICA_REFLECT_IMAGE, read_image},
    {SpvOpTypeSampler, MICA_REFLECT_SAMPLER, NULL},
    {SpvOpTypeSampledImage, MICA_REFLECT_COMBINED_IMAGE_SAMPLER, read_combined_image},
    {SpvOpTypeAccelerationStructureKHR, MICA_REFLECT_ACCELERATION_STRUCTURE, NULL},
};

static mica_reflect_type *read_by_form(reflect_reader *reader) {
  mica_reflect_type draft = reflect_blank_type(MICA_REFLECT_OPAQUE);
  for (const struct type_form *form = forms; form < forms + MICA_COUNT(forms); form++) {
    if (form->opcode != reflect_opcode(reader))
      continue;
    draft.kind = form->kind;
    if (form->read)
      form->read(reader, &draft);
  }
  return reader->failed ? NULL : reflect_finish_type(reader, &draft);
}

void reflect_read_type(reflect_reader *reader) {
  reflect_record *record = reflect_define(reader, 0);
  if (reader->failed)
    return;
  if (reflect_opcode(reader) == SpvOpTypePointer) {
    const mica_reflect_type *target = reflect_type_operand(reader, 2);
    record->type = record->type ? record->type : start_pointer(reader);
    record->type->element = target;
  } else if (record->type) {
    reflect_fail(reader, "type %u was announced as a pointer, but is not one", record->id);
  } else {
    record->type = read_by_form(reader);
  }
}
