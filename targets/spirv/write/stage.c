// An entry point's inputs and outputs. A struct is taken apart down to scalars and vectors, each a variable at the next
// location, which is where Vulkan would put it as a part of the whole.
#include "writer.h"

#include <stdio.h>

// Far beyond any device, so that a huge array is an error and not a huge binary.
enum { LOCATION_LIMIT = 4096 };

static SpvBuiltIn builtin_number(const mica_attr *builtin, bool is_output) {
  static const SpvBuiltIn numbers[] = {
      SpvBuiltInPosition,           SpvBuiltInPointSize,         SpvBuiltInVertexIndex,
      SpvBuiltInInstanceIndex,      SpvBuiltInFrontFacing,       SpvBuiltInFragDepth,
      SpvBuiltInGlobalInvocationId, SpvBuiltInLocalInvocationId, SpvBuiltInLocalInvocationIndex,
      SpvBuiltInWorkgroupId,        SpvBuiltInNumWorkgroups};
  const SpvBuiltIn number = numbers[mica_attr_int_value(builtin)];
  return number == SpvBuiltInPosition && !is_output ? SpvBuiltInFragCoord : number;
}

static uint32_t declare_builtin(writer *w, const mica_attr *builtin, const mica_type *type, bool is_output) {
  const char *name = mica_enum_case_name(w->context, "shader.builtin", (uint64_t)mica_attr_int_value(builtin));
  const uint32_t variable = spirv_global(w, spirv_handle(w, type, PLAIN),
                                         is_output ? SpvStorageClassOutput : SpvStorageClassInput, mica_str_from(name));
  EMIT(w, DECORATIONS, SpvOpDecorate, variable, SpvDecorationBuiltIn, builtin_number(builtin, is_output));
  return variable;
}

uint32_t spirv_load_builtin(writer *w, const mica_attr *builtin, const mica_type *type) {
  uint32_t variable = (uint32_t)(uintptr_t)mica_map_get(w->builtins, builtin);
  variable = variable ? variable : declare_builtin(w, builtin, type, false);
  mica_map_set(w->builtins, builtin, (const void *)(uintptr_t)variable);
  return COMPUTE(w, SpvOpLoad, type, variable);
}

static void store_builtin(writer *w, stage_side *side, const mica_attr *builtin, const mica_type *type,
                          uint32_t value) {
  if (mica_map_set(side->taken, builtin, builtin))
    REFUSE(w, "two of its outputs are {}", builtin);
  EMIT(w, BODY, SpvOpStore, declare_builtin(w, builtin, type, true), value);
  if (builtin_number(builtin, true) == SpvBuiltInFragDepth)
    EMIT(w, MODES, SpvOpExecutionMode, w->function, SpvExecutionModeDepthReplacing);
}

static uint32_t take_location(writer *w, stage_side *side, const char *name) {
  const char *other = mica_map_set(side->taken, (const void *)((uintptr_t)side->next_location + 1), name);
  if (other)
    REFUSE(w, "its {} '{}' and '{}' are both at location {}", side->is_output ? "outputs" : "inputs", other, name,
           side->next_location);
  if (side->next_location >= LOCATION_LIMIT)
    REFUSE(w, "'{}' is past the last location", name);
  return side->next_location++;
}

static uint32_t declare_port(writer *w, stage_side *side, const mica_type *type, mica_type_handle stored,
                             const char *name) {
  const uint32_t width = spirv_width(type);
  const bool is_fragment = mica_op_is(w->entry, "shader.fragment");
  if (width == 8 || (width == 64 && is_fragment && side->is_output))
    REFUSE(w, "'{}' is {}, which cannot enter or leave the stage", name, type);
  if (width == 16)
    spirv_require(w, SpvCapabilityStorageInputOutput16);
  const uint32_t variable =
      spirv_global(w, stored, side->is_output ? SpvStorageClassOutput : SpvStorageClassInput, mica_str_from(name));
  EMIT(w, DECORATIONS, SpvOpDecorate, variable, SpvDecorationLocation, take_location(w, side, name));
  if (width == 64 && mica_shader_length(type) > 2)
    take_location(w, side, name);
  if (is_fragment && !side->is_output && (width == 64 || !mica_type_is_a(mica_type_scalar(type), "float")))
    EMIT(w, DECORATIONS, SpvOpDecorate, variable, SpvDecorationFlat);
  return variable;
}

// Booleans are words here, as in a buffer.
static uint32_t transfer_leaf(writer *w, stage_side *side, const mica_type *type, const char *name, uint32_t value) {
  const mica_type_handle plain = spirv_handle(w, type, PLAIN), stored = spirv_handle(w, type, STD430);
  const uint32_t variable = declare_port(w, side, type, stored, name);
  if (!side->is_output)
    return spirv_convert(w, spirv_define(w, BODY, SpvOpLoad, spirv_handle_id(w, stored), &variable, 1), type, stored,
                         plain);
  EMIT(w, BODY, SpvOpStore, variable, spirv_convert(w, value, type, plain, stored));
  return 0;
}

// "light.colour" or "model[2]".
static const char *part_name(const writer *w, const mica_type *whole, const char *name, size_t index) {
  const mica_str field = mica_struct_field_name(whole, index), prefix = mica_str_from(name);
  const size_t size = prefix.size + field.size + sizeof "[4294967295]";
  char *text = MICA_NEW(w->arena, char, size);
  if (mica_shader_length(whole))
    snprintf(text, size, "%s[%u]", name, (unsigned)index);
  else
    snprintf(text, size, "%s%s%s", name, prefix.size ? "." : "", field.data);
  return text;
}

// `places` is the `shader.fields` of the outermost struct, and NULL within.
static uint32_t transfer(writer *w, stage_side *side, const mica_type *type, const char *name, const mica_attr *places,
                         uint32_t value) {
  if (mica_type_kind_of(type) != MICA_TYPE_DIALECT || mica_type_is(type, "shader.enum"))
    return transfer_leaf(w, side, type, name, value);
  const size_t count = spirv_part_count(type);
  if (count > LOCATION_LIMIT)
    return REFUSE(w, "'{}' has more parts than there are locations", name);
  uint32_t *parts = MICA_NEW(w->arena, uint32_t, count);
  for (uint32_t i = 0; i < count && !w->has_failed; i++) {
    const mica_type *part = spirv_part_type(type, i);
    const mica_attr *place = mica_dictionary_find(places, mica_struct_field_name(type, i));
    parts[i] = side->is_output ? COMPUTE(w, SpvOpCompositeExtract, part, value, i) : 0;
    if (mica_attr_kind_of(place) == MICA_ATTR_INTEGER)
      side->next_location = (uint32_t)mica_attr_int_value(place);
    if (!mica_attr_is(place, "shader.builtin"))
      parts[i] = transfer(w, side, part, part_name(w, type, name, i), NULL, parts[i]);
    else if (side->is_output)
      store_builtin(w, side, place, part, parts[i]);
    else
      parts[i] = spirv_load_builtin(w, place, part);
  }
  return side->is_output ? 0 : spirv_define(w, BODY, SpvOpCompositeConstruct, spirv_type(w, type), parts, count);
}

uint32_t spirv_transfer(writer *w, stage_side *side, const mica_type *type, const mica_attr *attrs, uint32_t value) {
  return transfer(w, side, type, "", mica_dictionary_find(attrs, MICA_STR("shader.fields")), value);
}
