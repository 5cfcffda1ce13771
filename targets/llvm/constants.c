// Attributes as LLVM's constants. A constant is no instruction there, so it is written at each of its uses.
#include "writer.h"

#include <inttypes.h>
#include <string.h>

// Numbers

// LLVM writes a float as the double of the same value. Converting would change a NaN's bits, so those are moved.
static uint64_t as_double_bits(const mica_number *single) {
  const uint64_t bits = single->bits.words[0], exponent = 0x7F800000, fraction = 0x7FFFFF;
  if ((bits & exponent) == exponent)
    return bits >> 31 << 63 | (uint64_t)0x7FF << 52 | (bits & fraction) << 29;
  mica_number wide = {0};
  mica_float_convert(&wide, single, MICA_FLOAT_F64, MICA_ROUND_NEAREST_EVEN);
  return wide.bits.words[0];
}

static const char *float_text(const writer *w, const mica_number *number) {
  const uint64_t low = number->bits.words[0], high = number->bits.words[1];
  switch (number->format) {
  case MICA_FLOAT_BF16:
    return TEXT(w, "0xR%04" PRIX64, low);
  case MICA_FLOAT_F16:
    return TEXT(w, "0xH%04" PRIX64, low);
  case MICA_FLOAT_F80:
    return TEXT(w, "0xK%04" PRIX64 "%016" PRIX64, high, low);
  case MICA_FLOAT_F128:
    return TEXT(w, "0xL%016" PRIX64 "%016" PRIX64, low, high);
  default:
    return TEXT(w, "0x%016" PRIX64, number->format == MICA_FLOAT_F32 ? as_double_bits(number) : low);
  }
}

// An integer type takes an integer of any type, an index, and the bits of a float that LLVM lacks. `given` is the type
// that the number was written with.
static const char *number_text(writer *w, const mica_type *type, const mica_type *given, const mica_number *number) {
  if (mica_type_kind_of(type) != MICA_TYPE_INTEGER) {
    if (!number->format || number->format != mica_type_float_format(type))
      REFUSE(w, "has a number that is no constant of type {}", type);
    return w->has_failed ? "" : float_text(w, number);
  }
  mica_number bits = {0};
  mica_buffer *digits = new_piece(w);
  mica_number_bitcast(&bits, number, MICA_FLOAT_NONE);
  const bool is_unsigned = bits.width == 1 || mica_type_signedness(given) == MICA_UNSIGNED;
  mica_int_resize(&bits, &bits, mica_type_width(type), is_unsigned ? MICA_AS_UNSIGNED : MICA_AS_SIGNED);
  if (bits.width == 1)
    mica_buffer_append(digits, mica_str_from(mica_int_is(&bits, 0) ? "false" : "true"));
  else
    mica_int_print(&bits, MICA_AS_SIGNED, mica_write_buffer, digits);
  mica_number_clear(&bits);
  return piece_text(digits);
}

// Aggregates and vectors

brackets brackets_of(const mica_type *type) {
  if (mica_type_is(type, "llvm.struct"))
    return mica_llvm_struct_is_packed(type) ? (brackets){"<{ ", " }>"} : (brackets){"{ ", " }"};
  return mica_type_is(type, "llvm.array") ? (brackets){"[", "]"} : (brackets){"<", ">"};
}

bool has_members(const mica_type *type) {
  return mica_type_is_shaped(type) || mica_type_is(type, "llvm.array") || mica_type_is(type, "llvm.struct");
}

uint64_t member_count(const mica_type *type) {
  return mica_type_is_shaped(type) ? (uint64_t)mica_type_element_count(type) : mica_llvm_member_count(type);
}

const mica_type *member_type(const mica_type *type, uint64_t index) {
  return mica_type_is_shaped(type) ? mica_type_element(type) : mica_llvm_member(type, index);
}

// Raw elements, which fill the scalars of a type in order, however that groups them. One that repeats is read again.
typedef struct element_reader {
  mica_str data;
  size_t offset;
  const mica_type *scalar;
  mica_buffer *out;
} element_reader;

static const char *next_element_text(writer *w, element_reader *reader, const mica_type *type) {
  const uint32_t width = mica_type_width(reader->scalar);
  mica_number number = {0};
  mica_number_load(&number, width, mica_type_float_format(reader->scalar), reader->data.data + reader->offset);
  reader->offset = (reader->offset + (width + 7) / 8) % reader->data.size;
  const char *spelled = number_text(w, type, reader->scalar, &number);
  mica_number_clear(&number);
  return spelled;
}

static void read_elements(writer *w, element_reader *reader, const mica_type *type) {
  const bool is_splat = reader->data.size == (mica_type_width(reader->scalar) + 7) / 8;
  if (!has_members(type)) {
    mica_buffer_append(reader->out, mica_str_from(next_element_text(w, reader, type)));
  } else if (is_splat && mica_type_is_shaped(type)) {
    const mica_type *element = mica_type_element(type);
    mica_buffer_printf(reader->out, "splat (%s %s)", type_text(w, element), next_element_text(w, reader, element));
  } else {
    mica_arena *scratch = mica_context_scratch(w->context);
    const mica_mark mark = mica_arena_mark(scratch);
    mica_buffer_append(reader->out, mica_str_from(brackets_of(type).open));
    for (uint64_t i = 0; i < member_count(type) && !w->has_failed && !mica_context_is_halted(w->context); i++) {
      mica_buffer_printf(reader->out, "%s%s ", i ? ", " : "", type_text(w, member_type(type, i)));
      read_elements(w, reader, member_type(type, i));
      mica_arena_rewind(scratch, mark);
    }
    mica_buffer_append(reader->out, mica_str_from(brackets_of(type).close));
  }
}

static bool is_all_zero(mica_str data) {
  for (size_t i = 0; i < data.size; i++)
    if (data.data[i])
      return false;
  return true;
}

static const char *elements_text(writer *w, const mica_type *type, const mica_type *element, mica_str data) {
  if (is_all_zero(data))
    return "zeroinitializer";
  element_reader reader = {
      data, 0, mica_type_kind_of(element) == MICA_TYPE_COMPLEX ? mica_type_element(element) : element, new_piece(w)};
  read_elements(w, &reader, type);
  return piece_text(reader.out);
}

// The bytes of one element in raw data, or zero if it is no number.
static size_t raw_size(const mica_type *element) {
  return mica_type_kind_of(element) == MICA_TYPE_COMPLEX ? 2 * raw_size(mica_type_element(element))
                                                         : (mica_type_width(element) + 7U) / 8;
}

static const char *resource_text(writer *w, const mica_type *type, const mica_attr *resource) {
  const mica_type *shaped = mica_attr_type(resource), *element = mica_type_element(shaped);
  const size_t size = raw_size(element);
  const mica_str data = mica_resource_get(w->context, mica_resource_name(resource), NULL);
  if (!data.data || !size || data.size % size || data.size / size != (uint64_t)mica_type_element_count(shaped))
    REFUSE(w, "needs the resource '{}' to hold a {}", mica_resource_name(resource), shaped);
  return w->has_failed ? "" : elements_text(w, type, element, data);
}

// Where an index is given twice the first value counts, so they are placed last first.
static const char *sparse_text(writer *w, const mica_type *type, const mica_attr *sparse) {
  const mica_type *shaped = mica_attr_type(sparse), *element = mica_type_element(shaped);
  const mica_attr *indices = mica_attr_child(sparse, 1), *values = mica_attr_child(sparse, 2);
  const size_t size = raw_size(element), rank = mica_type_rank(shaped), count = (size_t)mica_type_element_count(shaped);
  if (!size)
    REFUSE(w, "has {}, whose elements are no numbers", sparse);
  w->has_failed = w->has_failed || !mica_context_has_room(w->context, mica_op_loc(w->op), count, size);
  if (w->has_failed)
    return "";
  char *data = MICA_SCRATCH(w->context, char, count *size);
  const uint64_t rows = mica_elements_count(values);
  const bool has_one_place = !rank || mica_elements_is_splat(indices);
  for (uint64_t row = rows && has_one_place ? 1 : rows; row--;) {
    size_t position = 0;
    for (size_t i = 0; i < rank; i++)
      position = position * (size_t)mica_type_shape(shaped)[i] + (size_t)mica_elements_int(indices, row * rank + i);
    memcpy(data + position * size, mica_elements_data(values).data + (mica_elements_is_splat(values) ? 0 : row * size),
           size);
  }
  return elements_text(w, type, element, (mica_str){data, count * size});
}

static const char *array_text(writer *w, const mica_type *type, const mica_attr *array) {
  mica_buffer *members = new_piece(w);
  if (!has_members(type) || member_count(type) != mica_attr_child_count(array))
    REFUSE(w, "has {} values for a constant of type {}", mica_attr_child_count(array), type);
  for (size_t i = 0; !w->has_failed && i < mica_attr_child_count(array); i++) {
    const mica_type *member = member_type(type, i);
    add_item(members, TEXT(w, "%s %s", type_text(w, member), constant_text(w, member, mica_attr_child(array, i))));
  }
  return TEXT(w, "%s%s%s", brackets_of(type).open, piece_text(members), brackets_of(type).close);
}

// Any constant

static const char *scalar_text(writer *w, const mica_type *type, const mica_attr *value) {
  mica_number number = {0};
  mica_attr_get_number(value, &number);
  const mica_type *scalar = mica_type_scalar(type);
  const char *spelled = number_text(w, scalar, mica_attr_type(value), &number);
  mica_number_clear(&number);
  return scalar == type ? spelled : TEXT(w, "splat (%s %s)", type_text(w, scalar), spelled);
}

static const char *zero_text(const mica_type *type) {
  return mica_type_is(type, "llvm.ptr") ? "null" : mica_type_is(type, "llvm.token") ? "none" : "zeroinitializer";
}

const char *constant_text(writer *w, const mica_type *type, const mica_attr *value) {
  switch (mica_attr_kind_of(value)) {
  case MICA_ATTR_INTEGER:
  case MICA_ATTR_FLOAT:
    return scalar_text(w, type, value);
  case MICA_ATTR_STRING:
    return TEXT(w, "c%s", string_text(w, value));
  case MICA_ATTR_SYMBOL_REF:
    return symbol_text(w, '@', value);
  case MICA_ATTR_ARRAY:
    return array_text(w, type, value);
  case MICA_ATTR_DENSE:
    return elements_text(w, type, mica_elements_type(value), mica_elements_data(value));
  case MICA_ATTR_DENSE_RESOURCE:
    return resource_text(w, type, value);
  case MICA_ATTR_SPARSE:
    return sparse_text(w, type, value);
  default:
    if (mica_attr_is(value, "llvm.zero"))
      return zero_text(type);
    if (!mica_attr_is(value, "llvm.undef") && !mica_attr_is(value, "llvm.poison") && !mica_attr_is_poison(value))
      REFUSE(w, "has {}, which is no constant of LLVM's", value);
    return mica_attr_is(value, "llvm.undef") ? "undef" : "poison";
  }
}

const char *constant_op_text(writer *w, const mica_op *op) {
  if (!op || mica_op_operand_count(op) || mica_op_result_count(op) != 1)
    return NULL;
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  if (mica_op_is(op, "llvm.mlir.constant") || mica_op_is(op, "llvm.mlir.addressof"))
    return constant_text(w, type, mica_op_property(op, 0));
  if (mica_op_is(op, "llvm.mlir.zero") || mica_op_is(op, "llvm.mlir.none"))
    return zero_text(type);
  if (mica_op_is(op, "llvm.dso_local_equivalent"))
    return TEXT(w, "dso_local_equivalent %s", symbol_text(w, '@', mica_op_attr(op, "function_name")));
  if (mica_op_is(op, "llvm.blockaddress"))
    return block_address_text(w, mica_op_attr(op, "block_addr"), mica_value_type(mica_op_result(op, 0)));
  return mica_op_is(op, "llvm.mlir.undef") ? "undef" : mica_op_is(op, "llvm.mlir.poison") ? "poison" : NULL;
}
