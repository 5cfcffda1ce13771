// The public view of the structures in model.h.
#include "model.h"

size_t mica_reflection_entry_count(const mica_reflection *reflection) {
  return reflection->entry_count;
}

const mica_reflect_entry *mica_reflection_entry(const mica_reflection *reflection, size_t index) {
  return index < reflection->entry_count ? &reflection->entries[index] : NULL;
}

mica_str mica_reflect_entry_name(const mica_reflect_entry *entry) {
  return entry->name;
}

uint32_t mica_reflect_entry_model(const mica_reflect_entry *entry) {
  return entry->model;
}

size_t mica_reflect_entry_mode_count(const mica_reflect_entry *entry) {
  return entry->mode_count;
}

const mica_reflect_mode *mica_reflect_entry_mode(const mica_reflect_entry *entry, size_t index) {
  return index < entry->mode_count ? &entry->modes[index] : NULL;
}

size_t mica_reflect_entry_variable_count(const mica_reflect_entry *entry) {
  return entry->variable_count;
}

const mica_reflect_variable *mica_reflect_entry_variable(const mica_reflect_entry *entry, size_t index) {
  return index < entry->variable_count ? entry->variables[index] : NULL;
}

uint32_t mica_reflect_mode_kind(const mica_reflect_mode *mode) {
  return mode->kind;
}

size_t mica_reflect_mode_operand_count(const mica_reflect_mode *mode) {
  return mode->operand_count;
}

uint64_t mica_reflect_mode_operand(const mica_reflect_mode *mode, size_t index) {
  return index < mode->operand_count ? mode->operands[index].value : NONE;
}

uint64_t mica_reflect_mode_operand_spec_id(const mica_reflect_mode *mode, size_t index) {
  return index < mode->operand_count ? mode->operands[index].spec_id : NONE;
}

mica_variable_kind mica_reflect_variable_kind(const mica_reflect_variable *variable) {
  return (mica_variable_kind)variable->facts.kind;
}

mica_str mica_reflect_variable_name(const mica_reflect_variable *variable) {
  return variable->name;
}

const mica_reflect_type *mica_reflect_variable_type(const mica_reflect_variable *variable) {
  return variable->type;
}

uint64_t mica_reflect_variable_location(const mica_reflect_variable *variable) {
  return variable->facts.location;
}

uint64_t mica_reflect_variable_component(const mica_reflect_variable *variable) {
  return variable->facts.component;
}

uint64_t mica_reflect_variable_blend_index(const mica_reflect_variable *variable) {
  return variable->facts.blend_index;
}

uint64_t mica_reflect_variable_set(const mica_reflect_variable *variable) {
  return variable->facts.set;
}

uint64_t mica_reflect_variable_binding(const mica_reflect_variable *variable) {
  return variable->facts.binding;
}

mica_descriptor_type mica_reflect_variable_descriptor_type(const mica_reflect_variable *variable) {
  return (mica_descriptor_type)variable->facts.descriptor_type;
}

uint64_t mica_reflect_variable_descriptor_count(const mica_reflect_variable *variable) {
  return variable->facts.count;
}

mica_descriptor_access mica_reflect_variable_access(const mica_reflect_variable *variable) {
  return (mica_descriptor_access)variable->facts.access;
}

uint64_t mica_reflect_variable_attachment_index(const mica_reflect_variable *variable) {
  return variable->facts.attachment_index;
}

uint64_t mica_reflect_variable_spec_id(const mica_reflect_variable *variable) {
  return variable->facts.spec_id;
}

uint64_t mica_reflect_variable_spec_value(const mica_reflect_variable *variable) {
  return variable->facts.spec_value;
}

mica_reflect_kind mica_reflect_type_kind(const mica_reflect_type *type) {
  return type->kind;
}

mica_str mica_reflect_type_name(const mica_reflect_type *type) {
  return type->name;
}

uint64_t mica_reflect_type_property(const mica_reflect_type *type, mica_reflect_property property) {
  return (size_t)property < REFLECT_PROPERTY_COUNT ? type->properties[property] : NONE;
}

const mica_reflect_type *mica_reflect_type_element(const mica_reflect_type *type) {
  return type->element;
}

mica_str mica_reflect_member_name(const mica_reflect_type *type, size_t index) {
  return index < type->member_count ? type->members[index].name : MICA_STR("");
}

const mica_reflect_type *mica_reflect_member_type(const mica_reflect_type *type, size_t index) {
  return index < type->member_count ? type->members[index].type : NULL;
}

uint64_t mica_reflect_member_offset(const mica_reflect_type *type, size_t index) {
  return index < type->member_count ? type->members[index].offset : NONE;
}

uint64_t mica_reflect_member_location(const mica_reflect_type *type, size_t index) {
  return index < type->member_count ? type->members[index].location : NONE;
}
