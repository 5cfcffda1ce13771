// Constant ops whose table lets their value have another type than their result. The folds of other dialects read a
// number by the type of their operand, so they are shown only values that suit it.
#include "ir/layout.h"

static bool has_parts_of(const mica_attr *array, const mica_type *type) {
  return mica_attr_child_count(array) == 2 && mica_attr_type(mica_attr_child(array, 0)) == type &&
         mica_attr_type(mica_attr_child(array, 1)) == type;
}

// Only numbers are read by ops of other dialects. Any other type means what its own dialect says.
const mica_attr *constant_fit(const mica_attr *constant, const mica_type *type) {
  const mica_type *own = mica_attr_type(constant), *scalar = mica_type_scalar(type);
  const bool is_complex = mica_type_kind_of(scalar) == MICA_TYPE_COMPLEX;
  if (is_complex && constant->kind == MICA_ATTR_ARRAY)
    return has_parts_of(constant, mica_type_element(scalar)) ? constant : NULL;
  if (!own || constant->kind == MICA_ATTR_DIALECT || !(is_complex || mica_type_width(scalar)))
    return constant;
  if (mica_type_scalar(own) == scalar) {
    const int64_t count = mica_type_element_count(type);
    return !mica_type_is_shaped(own) || count == MICA_DYNAMIC || count == mica_type_element_count(own) ? constant
                                                                                                       : NULL;
  }
  return constant->kind == MICA_ATTR_INTEGER && mica_type_width(own) <= 64 && !mica_type_float_format(scalar)
             ? mica_attr_int(type, mica_attr_int_value(constant))
             : NULL;
}
