// A reflection as the JSON of spirq's `shader-reflect`. The format spells every type as a tree, which
// pointers can make endless, so a pointer whose target cannot be spelled out is written as "Address".
#include "model.h"

#include <inttypes.h>
#include <jansson.h>

typedef struct json_writer {
  MICA_VECTOR(size_t) * closed; // The numbers of the pointers that are not to be followed again, oldest first.
  size_t *places;               // For each pointer, where it is in `closed`, counting from one, or zero.
  size_t oldest_met;            // The lowest of those places that the target at hand has led back to.
  uint64_t spare_cost;          // What is left for pointers' targets.
  mica_write_fn write;
  void *user_data;
} json_writer;

static json_t *name_json(mica_str name) {
  return name.size ? json_stringn_nocheck(name.data, name.size) : json_null();
}

static json_t *number_json(uint64_t number) {
  return number == NONE ? json_null() : json_integer((json_int_t)number);
}

static json_t *type_json(json_writer *writer, const mica_reflect_type *type, uint64_t depth);

static json_t *matrix_json(const mica_reflect_type *type) {
  const uint64_t row_major = type->properties[MICA_REFLECT_ROW_MAJOR];
  return json_pack("{ss ss? ss so so}", "Kind", "Matrix", "AxisOrder",
                   row_major == NONE ? NULL
                   : row_major       ? "RowMajor"
                                     : "ColumnMajor",
                   "VectorType", reflect_spell_type(type->element).text, "Count",
                   number_json(type->properties[MICA_REFLECT_LENGTH]), "Stride",
                   number_json(type->properties[MICA_REFLECT_STRIDE]));
}

static json_t *array_json(json_writer *writer, const mica_reflect_type *type, uint64_t depth) {
  const uint64_t length = type->properties[MICA_REFLECT_LENGTH];
  return json_pack("{ss so so so}", "Kind", "Array", "ElementType", type_json(writer, type->element, depth + 1),
                   "Count", number_json(length ? length : NONE), "Stride",
                   number_json(type->properties[MICA_REFLECT_STRIDE]));
}

static json_t *member_json(json_writer *writer, const reflect_member *member, uint64_t depth) {
  json_t *object = json_pack("{so so so}", "Name", name_json(member->name), "Offset", number_json(member->offset),
                             "MemberType", type_json(writer, member->type, depth));
  if (member->location != NONE) {
    json_object_set_new(object, "Location", number_json(member->location));
    json_object_set_new(object, "Component", number_json(member->component));
  }
  return object;
}

static json_t *struct_json(json_writer *writer, const mica_reflect_type *type, uint64_t depth) {
  json_t *members = json_array();
  for (size_t i = 0; i < type->member_count; i++)
    json_array_append_new(members, member_json(writer, &type->members[i], depth + 1));
  return json_pack("{ss so}", "Kind", "Struct", "Members", members);
}

static bool afford_target(json_writer *writer, const mica_reflect_type *target, uint64_t depth) {
  if (target->fault.cause || target->cost > writer->spare_cost || depth + target->depth > REFLECT_MAX_DEPTH)
    return false;
  const uint64_t cost = target->cost + target->nodes * depth * REFLECT_INDENT_COST;
  writer->spare_cost -= cost < writer->spare_cost ? cost : writer->spare_cost;
  return writer->spare_cost > 0;
}

// A pointer is closed while its target is being written. If that leads back to an earlier pointer, it stays closed as
// long as that one does, since structs that all point to each other would otherwise be written in every order. This is
// Tarjan's search for strongly connected components.
static json_t *pointer_json(json_writer *writer, const mica_reflect_type *type, uint64_t depth) {
  const size_t known = writer->places[type->pointer_number];
  if (known && known < writer->oldest_met)
    writer->oldest_met = known;
  if (known || !afford_target(writer, type->element, depth + 1))
    return json_string(reflect_spell_type(type).text);
  MICA_VECTOR_PUSH(writer->closed, type->pointer_number);
  const size_t place = writer->places[type->pointer_number] = writer->closed->count, met_before = writer->oldest_met;
  writer->oldest_met = place;
  json_t *target = type_json(writer, type->element, depth + 1);
  while (writer->oldest_met == place && writer->closed->count >= place)
    writer->places[writer->closed->items[--writer->closed->count]] = 0;
  writer->oldest_met = met_before < writer->oldest_met ? met_before : writer->oldest_met;
  return json_pack("{ss so}", "Kind", "Pointer", "TargetType", target);
}

static json_t *type_json(json_writer *writer, const mica_reflect_type *type, uint64_t depth) {
  switch (type->kind) {
  case MICA_REFLECT_MATRIX:
    return matrix_json(type);
  case MICA_REFLECT_ARRAY:
    return array_json(writer, type, depth);
  case MICA_REFLECT_STRUCT:
    return struct_json(writer, type, depth);
  case MICA_REFLECT_POINTER:
    return pointer_json(writer, type, depth);
  default:
    return json_string(reflect_spell_type(type).text);
  }
}

static json_t *variable_json(json_writer *writer, const mica_reflect_variable *variable) {
  const reflect_facts *facts = &variable->facts;
  json_t *name = name_json(variable->name), *type = type_json(writer, variable->type, 0);
  switch (facts->kind) {
  case MICA_VARIABLE_DESCRIPTOR:
    return json_pack("{so so so ss so so}", "Name", name, "Set", number_json(facts->set), "Binding",
                     number_json(facts->binding), "DescriptorType", reflect_spell_descriptor(facts).text, "Type", type,
                     "Count", number_json(facts->count));
  case MICA_VARIABLE_PUSH_CONSTANT:
    return json_pack("{so so}", "Name", name, "Type", type);
  case MICA_VARIABLE_SPEC_CONSTANT:
    return json_pack("{so so so}", "Name", name, "SpecId", number_json(facts->spec_id), "Type", type);
  default:
    return json_pack("{so so so so* so}", "Name", name, "Location", number_json(facts->location), "Component",
                     number_json(facts->component), "Index",
                     facts->blend_index && facts->blend_index != NONE ? number_json(facts->blend_index) : NULL, "Type",
                     type);
  }
}

// A reader of "Inputs" takes a variable to fill consecutive locations from the one given. That is not so of a
// block whose members have their own, so such blocks get groups of their own, which exist only when they are
// needed.
static json_t *block_group(json_t *variables, const mica_reflect_variable *block) {
  const char *name = block->facts.kind == MICA_VARIABLE_INPUT ? "InputBlocks" : "OutputBlocks";
  if (!json_object_get(variables, name))
    json_object_set_new(variables, name, json_array());
  return json_object_get(variables, name);
}

static json_t *variables_json(json_writer *writer, const mica_reflect_entry *entry) {
  static const char *const groups[] = {"Inputs", "Outputs", "Descriptors", "PushConstants", "SpecConstants"};
  json_t *variables = json_object();
  for (size_t kind = 0; kind < MICA_COUNT(groups); kind++)
    json_object_set_new(variables, groups[kind], json_array());
  for (size_t i = 0; i < entry->variable_count; i++) {
    const mica_reflect_variable *variable = entry->variables[i];
    json_t *group = variable->is_located_by_members ? block_group(variables, variable)
                                                    : json_object_get(variables, groups[variable->facts.kind]);
    json_array_append_new(group, variable_json(writer, variable));
  }
  return variables;
}

static json_t *mode_json(const mica_reflect_mode *mode) {
  json_t *operands = json_array();
  for (size_t i = 0; i < mode->operand_count; i++) {
    const reflect_mode_operand *operand = &mode->operands[i];
    json_t *value = operand->value == NONE ? json_null() : json_sprintf("%" PRIu64, operand->value);
    json_array_append_new(operands, json_pack("{so so}", "Value", value, "SpecId", number_json(operand->spec_id)));
  }
  return json_pack("{ss so}", "ExecutionMode", reflect_spell_mode(mode->kind).text, "Operands", operands);
}

static json_t *entry_json(json_writer *writer, const mica_reflect_entry *entry) {
  json_t *modes = json_array();
  for (size_t i = 0; i < entry->mode_count; i++)
    json_array_append_new(modes, mode_json(&entry->modes[i]));
  return json_pack("{ss ss so so}", "EntryPoint", entry->name.data, "ExecutionModel",
                   reflect_spell_model(entry->model).text, "ExecutionModes", modes, "Variables",
                   variables_json(writer, entry));
}

// Jansson does not check every call of its callback, so a refusal is remembered here.
static int pass_on(const char *text, size_t size, void *user_data) {
  json_writer *writer = user_data;
  if (writer->write && !writer->write((mica_str){text, size}, writer->user_data))
    writer->write = NULL;
  return writer->write ? 0 : -1;
}

bool mica_reflection_write_json(const mica_reflection *reflection, mica_write_fn write, void *user_data) {
  if (!write)
    return false;
  mica_arena *arena = mica_arena_create(NULL);
  json_writer writer = {.closed = mica_vector_create(arena),
                        .places = MICA_NEW(arena, size_t, reflection->pointer_count),
                        .spare_cost = REFLECT_MAX_COST,
                        .write = write,
                        .user_data = user_data};
  bool written = true;
  for (size_t i = 0; written && i < reflection->entry_count; i++) {
    json_t *entry = entry_json(&writer, &reflection->entries[i]);
    written = json_dump_callback(entry, pass_on, &writer, JSON_INDENT(2)) == 0 && pass_on("\n", 1, &writer) == 0;
    json_decref(entry);
  }
  mica_arena_destroy(arena);
  return written;
}
