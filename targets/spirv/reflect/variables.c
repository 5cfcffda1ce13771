// Decides what a global is to the pipeline, from its storage class, type and decorations, by Vulkan's rules.
#include "reader.h"

#include <string.h>

static const mica_reflect_type *innermost_element(const mica_reflect_type *type) {
  while (type->kind == MICA_REFLECT_ARRAY)
    type = type->element;
  return type;
}

static bool describe_interface(mica_reflect_variable *variable, const reflect_notes *notes) {
  const mica_reflect_type *block = innermost_element(variable->type);
  reflect_facts *facts = &variable->facts;
  facts->location = reflect_note_or(notes, NOTE_LOCATION, NONE);
  facts->component = reflect_note_or(notes, NOTE_COMPONENT, 0);
  if (facts->kind == MICA_VARIABLE_OUTPUT)
    facts->blend_index = reflect_note_or(notes, NOTE_INDEX, 0);
  if (facts->location == NONE && block->member_count) {
    variable->is_located_by_members = true;
    facts->location = block->members[0].location;
    facts->component = block->members[0].component;
  }
  return facts->location != NONE && !reflect_has_note(notes, NOTE_BUILT_IN) && !block->has_built_in;
}

static mica_descriptor_type image_descriptor(const mica_reflect_type *image, mica_descriptor_type if_sampled) {
  const bool is_storage = image->properties[MICA_REFLECT_IMAGE_SAMPLED] == 2;
  switch (image->properties[MICA_REFLECT_IMAGE_DIM]) {
  case SpvDimSubpassData:
    return MICA_DESCRIPTOR_INPUT_ATTACHMENT;
  case SpvDimBuffer:
    return is_storage ? MICA_DESCRIPTOR_STORAGE_TEXEL_BUFFER : MICA_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
  default:
    return is_storage ? MICA_DESCRIPTOR_STORAGE_IMAGE : if_sampled;
  }
}

static mica_descriptor_type descriptor_type(const mica_reflect_type *type, uint32_t storage) {
  if (storage == SpvStorageClassStorageBuffer || (storage == SpvStorageClassUniform && type->is_buffer_block))
    return MICA_DESCRIPTOR_STORAGE_BUFFER;
  if (storage == SpvStorageClassUniform)
    return MICA_DESCRIPTOR_UNIFORM_BUFFER;
  switch (type->kind) {
  case MICA_REFLECT_IMAGE:
    return image_descriptor(type, MICA_DESCRIPTOR_SAMPLED_IMAGE);
  case MICA_REFLECT_COMBINED_IMAGE_SAMPLER:
    return image_descriptor(type->element, MICA_DESCRIPTOR_COMBINED_IMAGE_SAMPLER);
  case MICA_REFLECT_SAMPLER:
    return MICA_DESCRIPTOR_SAMPLER;
  case MICA_REFLECT_ACCELERATION_STRUCTURE:
    return MICA_DESCRIPTOR_ACCELERATION_STRUCTURE;
  default:
    return MICA_DESCRIPTOR_NONE;
  }
}

// What is neither read nor written can still be asked for its size, which counts as reading.
static mica_descriptor_access storage_access(const mica_reflect_type *type, const reflect_notes *notes) {
  const mica_descriptor_access access =
      reflect_noted_access(notes) & (type->member_count ? type->member_access : MICA_DESCRIPTOR_ACCESS_READ_WRITE);
  return access ? access : MICA_DESCRIPTOR_ACCESS_READ;
}

static bool describe_descriptor(reflect_reader *reader, mica_reflect_variable *variable, const reflect_notes *notes,
                                uint32_t storage) {
  reflect_facts *facts = &variable->facts;
  facts->set = reflect_note_or(notes, NOTE_SET, 0);
  facts->binding = reflect_note_or(notes, NOTE_BINDING, 0);
  for (facts->count = 1; variable->type->kind == MICA_REFLECT_ARRAY; variable->type = variable->type->element)
    if (__builtin_mul_overflow(facts->count, variable->type->properties[MICA_REFLECT_LENGTH], &facts->count) ||
        facts->count > UINT32_MAX)
      variable->fault = variable->fault.cause
                            ? variable->fault
                            : (reflect_fault){reader->at, "the number of descriptors does not fit in 32 bits"};
  const mica_descriptor_type type = facts->descriptor_type = descriptor_type(variable->type, storage);
  if (type == MICA_DESCRIPTOR_INPUT_ATTACHMENT)
    facts->attachment_index = reflect_note_or(notes, NOTE_ATTACHMENT_INDEX, 0);
  if (type == MICA_DESCRIPTOR_STORAGE_BUFFER || type == MICA_DESCRIPTOR_STORAGE_IMAGE ||
      type == MICA_DESCRIPTOR_STORAGE_TEXEL_BUFFER)
    facts->access = storage_access(variable->type, notes);
  return type != MICA_DESCRIPTOR_NONE;
}

static bool describe_pointer(reflect_reader *reader, mica_reflect_variable *variable, const reflect_notes *notes) {
  if (variable->type->kind != MICA_REFLECT_POINTER) {
    reflect_fail(reader, "type %u must be a pointer here", reflect_operand(reader, 0));
    return false;
  }
  variable->type = variable->type->element;
  variable->fault = variable->type->fault;
  const uint32_t storage = reflect_operand(reader, 2);
  switch (storage) {
  case SpvStorageClassInput:
  case SpvStorageClassOutput:
    variable->facts.kind = storage == SpvStorageClassInput ? MICA_VARIABLE_INPUT : MICA_VARIABLE_OUTPUT;
    return describe_interface(variable, notes);
  case SpvStorageClassUniformConstant:
  case SpvStorageClassUniform:
  case SpvStorageClassStorageBuffer:
    variable->facts.kind = MICA_VARIABLE_DESCRIPTOR;
    return describe_descriptor(reader, variable, notes, storage);
  default:
    variable->facts.kind = MICA_VARIABLE_PUSH_CONSTANT;
    return storage == SpvStorageClassPushConstant;
  }
}

static const mica_reflect_variable *keep(reflect_reader *reader, const mica_reflect_variable *draft) {
  return memcpy(MICA_NEW(reader->result->arena, mica_reflect_variable, 1), draft, sizeof *draft);
}

const mica_reflect_variable *reflect_describe_variable(reflect_reader *reader, const reflect_record *record) {
  mica_reflect_variable draft = {
      .owner = reader->result,
      .type = reflect_type_operand(reader, 0),
      .facts = {.location = NONE,
                .component = NONE,
                .blend_index = NONE,
                .set = NONE,
                .binding = NONE,
                .count = NONE,
                .attachment_index = NONE,
                .spec_id = NONE,
                .spec_value = NONE,
                .descriptor_type = MICA_DESCRIPTOR_NONE},
  };
  if (record->constant) {
    draft.facts.kind = MICA_VARIABLE_SPEC_CONSTANT;
    draft.facts.spec_id = record->constant->spec_id;
    draft.facts.spec_value = record->constant->bits;
  } else if (!describe_pointer(reader, &draft, &record->notes)) {
    return NULL;
  }
  draft.name = reflect_name_or(reader, record->notes.name, reflect_spell("var_%u", record->id).text);
  return keep(reader, &draft);
}
