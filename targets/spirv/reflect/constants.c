// Constants, with the caller's values put in for specialization constants. Each is evaluated where it is
// declared. One that has no defined value, such as a quotient by zero, is no error until a length or a mode
// needs it.
#include "reader.h"

#include <inttypes.h>

// The table after `given` in the caller's array, whose first table states the stride.
static const mica_reflect_specialization *next_given(const reflect_reader *reader,
                                                     const mica_reflect_specialization *given) {
  const mica_reflect_specialization *first = reader->options.specializations;
  given = given ? (const void *)((const char *)given + first->size) : first;
  return given && given->size ? given : NULL;
}

static void blame_options(reflect_reader *reader) {
  reader->error.word = NONE;
}

static uint64_t specialize(reflect_reader *reader, const mica_reflect_type *type, uint64_t id, uint64_t bits) {
  for (const mica_reflect_specialization *given = NULL; !reader->failed && (given = next_given(reader, given));) {
    if (given->id != id)
      continue;
    if (!given->text) {
      bits = type->kind == MICA_REFLECT_BOOLEAN ? given->bits != 0 : given->bits;
    } else if (!reflect_parse_scalar(type, given->text, &bits)) {
      reflect_fail(reader, "specialization constant %" PRIu64 " has type %s, which cannot hold '%.64s'", id,
                   reflect_spell_type(type).text, given->text);
      blame_options(reader);
    }
  }
  return bits;
}

static bool has_spec_constant(reflect_reader *reader, uint32_t id) {
  for (const reflect_pending *global = reader->globals; global; global = global->next) {
    reader->at = global->word;
    const reflect_constant *constant = reflect_id_operand(reader, 1)->constant;
    if (constant && constant->spec_id == id)
      return true;
  }
  return false;
}

void reflect_check_specializations(reflect_reader *reader) {
  for (const mica_reflect_specialization *given = NULL; (given = next_given(reader, given));) {
    if (reader->options.ignore_unknown_ids || has_spec_constant(reader, given->id))
      continue;
    reflect_fail(reader, "no specialization constant has the id %u", given->id);
    blame_options(reader);
  }
}

reflect_constant *reflect_make_constant(reflect_reader *reader, const mica_reflect_type *type, uint64_t bits,
                                        size_t count) {
  reflect_constant *constant = MICA_NEW(reader->scratch, reflect_constant, 1);
  constant->width = reflect_width(type);
  constant->bits = reflect_truncate(bits, constant->width);
  constant->is_signed = type->kind == MICA_REFLECT_SIGNED;
  constant->spec_id = NONE;
  if (count && reflect_spend(reader, count * sizeof *constant)) {
    constant->count = count;
    constant->parts = MICA_NEW(reader->scratch, const reflect_constant *, count);
  }
  return constant;
}

const reflect_constant *reflect_constant_operand(reflect_reader *reader, size_t index) {
  const reflect_record *record = reflect_id_operand(reader, index);
  if (!record->start && !record->is_foreign)
    reflect_fail(reader, "id %u is used as a constant, but nothing before here has that id", record->id);
  return record->constant;
}

const reflect_constant *reflect_constant_part(const reflect_constant *composite, size_t index) {
  if (!composite || composite->count == 0)
    return composite;
  return index < composite->count ? composite->parts[index] : NULL;
}

static uint64_t literal_bits(reflect_reader *reader, const mica_reflect_type *type) {
  const SpvOp opcode = reflect_opcode(reader);
  if (opcode != SpvOpConstant && opcode != SpvOpSpecConstant)
    return opcode == SpvOpConstantTrue || opcode == SpvOpSpecConstantTrue;
  const uint64_t low = reflect_operand(reader, 2);
  return reflect_width(type) > 32 ? (uint64_t)reflect_operand(reader, 3) << 32 | low : low;
}

static const reflect_constant *read_scalar(reflect_reader *reader, const mica_reflect_type *type, uint64_t spec_id) {
  if (!reflect_is_scalar(type)) {
    reflect_fail(reader, "type %u must be a scalar here", reflect_operand(reader, 0));
    return NULL;
  }
  const uint64_t bits = specialize(reader, type, spec_id, literal_bits(reader, type));
  reflect_constant *constant = reflect_make_constant(reader, type, bits, 0);
  constant->spec_id = spec_id;
  if (spec_id != NONE)
    reflect_defer(reader, &reader->globals);
  return constant;
}

static const reflect_constant *read_composite(reflect_reader *reader, const mica_reflect_type *type) {
  reflect_constant *composite = reflect_make_constant(reader, type, 0, reflect_operand_count(reader) - 2);
  for (size_t i = 0; i < composite->count; i++)
    composite->parts[i] = reflect_id_operand(reader, 2 + i)->constant;
  return composite;
}

static const reflect_constant *read_value(reflect_reader *reader, const mica_reflect_type *type,
                                          const reflect_notes *notes) {
  switch (reflect_opcode(reader)) {
  case SpvOpConstantTrue:
  case SpvOpConstantFalse:
  case SpvOpConstant:
    return read_scalar(reader, type, NONE);
  case SpvOpSpecConstantTrue:
  case SpvOpSpecConstantFalse:
  case SpvOpSpecConstant:
    return read_scalar(reader, type, reflect_note_or(notes, NOTE_SPEC_ID, NONE));
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
    return read_composite(reader, type);
  case SpvOpConstantNull:
    return reflect_make_constant(reader, type, 0, 0);
  case SpvOpSpecConstantOp:
    return reflect_evaluate(reader, type);
  default:
    return NULL;
  }
}

void reflect_read_constant(reflect_reader *reader) {
  const mica_reflect_type *type = reflect_type_operand(reader, 0);
  reflect_record *record = reflect_define(reader, 1);
  if (reader->failed)
    return;
  record->constant = read_value(reader, type, &record->notes);
  if (reflect_note_or(&record->notes, NOTE_BUILT_IN, NONE) == SpvBuiltInWorkgroupSize)
    reader->workgroup_size = record;
}
