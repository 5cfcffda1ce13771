// Constants, each declared once, and specialization constants. The lanes of a vector are read from the constant pool.
#include "writer.h"

static uint64_t bits_of(writer *w, const mica_attr *value) {
  mica_number number = {0};
  mica_attr_get_number(value, &number);
  const uint64_t bits = *mica_number_words(&number);
  mica_number_clear(&number);
  const bool is_index = mica_type_kind_of(mica_attr_type(value)) == MICA_TYPE_INDEX;
  if (is_index && ((int64_t)bits < INT32_MIN || (int64_t)bits > UINT32_MAX))
    REFUSE(w, "an index has 32 bits, and {} does not fit", (int64_t)bits);
  return bits;
}

static uint32_t declare_scalar(writer *w, const mica_attr *value, bool is_specialization) {
  const uint32_t type = spirv_type(w, mica_attr_type(value)), width = spirv_width(mica_attr_type(value));
  const uint64_t bits = bits_of(w, value);
  if (width == 1 && is_specialization)
    return spirv_define(w, DECLARATIONS, bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, type, NULL, 0);
  if (width == 1)
    return spirv_define(w, DECLARATIONS, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, NULL, 0);
  const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
  return spirv_define(w, DECLARATIONS, is_specialization ? SpvOpSpecConstant : SpvOpConstant, type, words,
                      1 + (width == 64));
}

static uint32_t declare_vector(writer *w, const mica_attr *value) {
  const mica_type *type = mica_attr_type(value);
  const uint32_t type_id = spirv_type(w, type);
  uint32_t lanes[4];
  mica_number number = {0};
  for (size_t i = 0; !w->has_failed && i < mica_shader_length(type); i++) {
    mica_elements_get_number(value, i, &number);
    lanes[i] = spirv_constant(w, mica_attr_number(mica_type_element(type), &number));
  }
  mica_number_clear(&number);
  return w->has_failed
             ? 0
             : spirv_define(w, DECLARATIONS, SpvOpConstantComposite, type_id, lanes, mica_shader_length(type));
}

uint32_t spirv_constant(writer *w, const mica_attr *value) {
  const mica_attr_kind kind = mica_attr_kind_of(value);
  if (kind != MICA_ATTR_INTEGER && kind != MICA_ATTR_FLOAT && kind != MICA_ATTR_DENSE)
    return REFUSE(w, "a constant must be a number or a dense vector");
  uint32_t id = (uint32_t)(uintptr_t)mica_map_get(w->constants, value);
  if (!id) {
    id = kind == MICA_ATTR_DENSE ? declare_vector(w, value) : declare_scalar(w, value, false);
    mica_map_set(w->constants, value, (const void *)(uintptr_t)id);
  }
  return id;
}

uint32_t spirv_integer(writer *w, const mica_type *type, int64_t value) {
  return spirv_constant(w, mica_attr_int(spirv_with_width(type, spirv_width(type)), value));
}

uint32_t spirv_word(writer *w, uint32_t value) {
  return spirv_integer(w, mica_type_int(w->context, 32), value);
}

typedef struct specialization {
  const mica_attr *value;
  uint32_t id;
} specialization;

uint32_t spirv_specialization(writer *w, const mica_op *op) {
  const mica_attr *number = mica_op_attr(op, "id"), *value = mica_op_attr(op, "value");
  specialization *known = mica_map_get(w->specializations, number);
  if (known && known->value != value)
    return REFUSE(w, "the id {} has the default {} elsewhere", mica_attr_int_value(number), known->value);
  if (known)
    return known->id;
  known = MICA_NEW(w->arena, specialization, 1);
  *known = (specialization){value, declare_scalar(w, value, true)};
  mica_map_set(w->specializations, number, known);
  EMIT(w, DECORATIONS, SpvOpDecorate, known->id, SpvDecorationSpecId, (uint32_t)mica_attr_int_value(number));
  spirv_name(w, known->id, mica_attr_string_value(mica_op_attr(op, "name")));
  return known->id;
}
