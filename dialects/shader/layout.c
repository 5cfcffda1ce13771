// std140 and std430. They differ in one rule: std140 aligns arrays and structs to at least 16 bytes.
#include "parts.h"

// A size of zero marks a type that has no layout.
typedef struct extent {
  uint64_t size, alignment;
} extent;

static extent measure(const mica_type *type, mica_shader_layout layout);

static uint64_t round_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

static extent as_aggregate(extent parts, mica_shader_layout layout) {
  if (!parts.size)
    return (extent){0};
  const uint64_t alignment = layout == MICA_LAYOUT_STD140 ? round_up(parts.alignment, 16) : parts.alignment;
  const uint64_t size = round_up(parts.size, alignment);
  return size <= UINT32_MAX ? (extent){size, alignment} : (extent){0};
}

static extent measure_scalar(const mica_type *type) {
  if (mica_type_is_int(type, 1) || mica_type_kind_of(type) == MICA_TYPE_INDEX || mica_type_is(type, "shader.enum"))
    return (extent){4, 4};
  const uint32_t width = mica_type_width(type);
  return width == 8 || width == 16 || width == 32 || width == 64 ? (extent){width / 8, width / 8} : (extent){0};
}

static extent measure_vector(const mica_type *type) {
  const uint64_t length = mica_shader_length(type), size = measure_scalar(mica_type_element(type)).size;
  return length >= 2 && length <= 4 ? (extent){length * size, (length == 2 ? 2 : 4) * size} : (extent){0};
}

static extent measure_struct(const mica_type *type, mica_shader_layout layout, uint32_t *offsets) {
  extent whole = {0, 1};
  for (size_t i = 0; i < mica_struct_field_count(type); i++) {
    const extent field = measure(mica_struct_field_type(type, i), layout);
    if (!field.size)
      return field;
    const uint64_t offset = round_up(whole.size, field.alignment);
    if (offsets)
      offsets[i] = (uint32_t)offset;
    whole = (extent){offset + field.size, field.alignment > whole.alignment ? field.alignment : whole.alignment};
  }
  return as_aggregate(whole, layout);
}

static extent measure(const mica_type *type, mica_shader_layout layout) {
  if (mica_type_kind_of(type) == MICA_TYPE_VECTOR)
    return measure_vector(type);
  if (mica_type_is(type, "generic.struct"))
    return measure_struct(type, layout, NULL);
  if (!mica_shader_length(type))
    return measure_scalar(type);
  const extent element = as_aggregate(measure(mica_shader_element(type), layout), layout);
  return as_aggregate((extent){element.size * mica_shader_length(type), element.alignment}, layout);
}

uint32_t mica_shader_size(const mica_type *type, mica_shader_layout layout) {
  return (uint32_t)measure(type, layout).size;
}

uint32_t mica_shader_alignment(const mica_type *type, mica_shader_layout layout) {
  return (uint32_t)measure(type, layout).alignment;
}

uint32_t mica_shader_stride(const mica_type *element, mica_shader_layout layout) {
  return (uint32_t)as_aggregate(measure(element, layout), layout).size;
}

bool mica_shader_offsets(const mica_type *structure, mica_shader_layout layout, uint32_t *offsets) {
  return measure_struct(structure, layout, offsets).size != 0;
}
