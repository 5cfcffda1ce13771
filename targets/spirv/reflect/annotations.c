// Names and decorations. They come before what they describe, so they are noted on its record; those of a
// struct's members wait in a list until the struct says how many members there are.
#include "reader.h"

static const struct {
  SpvDecoration decoration;
  bool has_value;
} decorations[NOTE_COUNT] = {
    [NOTE_SPEC_ID] = {SpvDecorationSpecId, true},
    [NOTE_BUFFER_BLOCK] = {SpvDecorationBufferBlock, false},
    [NOTE_ROW_MAJOR] = {SpvDecorationRowMajor, false},
    [NOTE_COLUMN_MAJOR] = {SpvDecorationColMajor, false},
    [NOTE_ARRAY_STRIDE] = {SpvDecorationArrayStride, true},
    [NOTE_MATRIX_STRIDE] = {SpvDecorationMatrixStride, true},
    [NOTE_BUILT_IN] = {SpvDecorationBuiltIn, true},
    [NOTE_NON_WRITABLE] = {SpvDecorationNonWritable, false},
    [NOTE_NON_READABLE] = {SpvDecorationNonReadable, false},
    [NOTE_LOCATION] = {SpvDecorationLocation, true},
    [NOTE_COMPONENT] = {SpvDecorationComponent, true},
    [NOTE_INDEX] = {SpvDecorationIndex, true},
    [NOTE_BINDING] = {SpvDecorationBinding, true},
    [NOTE_SET] = {SpvDecorationDescriptorSet, true},
    [NOTE_OFFSET] = {SpvDecorationOffset, true},
    [NOTE_ATTACHMENT_INDEX] = {SpvDecorationInputAttachmentIndex, true},
};

static void read_decoration(reflect_reader *reader, reflect_notes *notes, size_t index) {
  const uint32_t decoration = reflect_operand(reader, index);
  for (unsigned which = 0; which < NOTE_COUNT; which++) {
    if (decorations[which].decoration != decoration)
      continue;
    notes->present |= 1U << which;
    notes->values[which] = decorations[which].has_value ? reflect_operand(reader, index + 1) : 1;
  }
}

static void read_name(reflect_reader *reader, reflect_notes *notes, size_t index) {
  notes->name = reflect_string_operand(reader, index);
  reflect_take_name(reader, notes->name);
}

// The notes of the member that operands `index` and `index + 1` name.
static reflect_notes *member_notes(reflect_reader *reader, size_t index) {
  reflect_pending *pending = reflect_defer(reader, &reflect_id_operand(reader, index)->members);
  pending->member = reflect_operand(reader, index + 1);
  return &pending->notes;
}

static void apply_group(reflect_reader *reader, bool to_members) {
  reflect_notes group = reflect_id_operand(reader, 0)->notes;
  group.name = MICA_STR("");
  for (size_t i = 1; i < reflect_operand_count(reader); i += to_members ? 2 : 1)
    reflect_merge_notes(to_members ? member_notes(reader, i) : &reflect_id_operand(reader, i)->notes, &group);
}

void reflect_read_annotation(reflect_reader *reader) {
  switch (reflect_opcode(reader)) {
  case SpvOpName:
    read_name(reader, &reflect_id_operand(reader, 0)->notes, 1);
    break;
  case SpvOpMemberName:
    read_name(reader, member_notes(reader, 0), 2);
    break;
  case SpvOpDecorate:
    read_decoration(reader, &reflect_id_operand(reader, 0)->notes, 1);
    break;
  case SpvOpMemberDecorate:
    read_decoration(reader, member_notes(reader, 0), 2);
    break;
  default:
    apply_group(reader, reflect_opcode(reader) == SpvOpGroupMemberDecorate);
  }
}

void reflect_merge_notes(reflect_notes *into, const reflect_notes *from) {
  if (from->name.size)
    into->name = from->name;
  into->present |= from->present;
  for (unsigned which = 0; which < NOTE_COUNT; which++)
    into->values[which] = (uint32_t)reflect_note_or(from, which, into->values[which]);
}

mica_descriptor_access reflect_noted_access(const reflect_notes *notes) {
  return (reflect_has_note(notes, NOTE_NON_READABLE) ? 0 : MICA_DESCRIPTOR_ACCESS_READ) |
         (reflect_has_note(notes, NOTE_NON_WRITABLE) ? 0 : MICA_DESCRIPTOR_ACCESS_WRITE);
}
