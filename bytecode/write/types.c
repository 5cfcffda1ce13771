// The builtin types that have a code.
#include "write/encoder.h"

#include "attr/types.h"

#include <mica/affine.h>

static void emit_types(encoder *writer, sink *out, const mica_type *const *types, size_t count) {
  emit_number(out, count);
  for (size_t i = 0; i < count; i++)
    emit_type(writer, out, types[i]);
}

static bool encode_float(sink *out, const mica_type *type) {
  for (size_t i = 0; i < MICA_COUNT(CODED_FLOATS); i++)
    if (CODED_FLOATS[i] == mica_type_float_format(type))
      return emit_number(out, CODE_BF16 + i), true;
  return false;
}

static type_code shaped_code(const mica_type *type, bool has_extra) {
  const bool is_ranked = mica_type_rank(type) != MICA_UNRANKED;
  if (type_kind(type) == MICA_TYPE_VECTOR)
    return type_scalable_flags(type) ? CODE_SCALABLE_VECTOR : CODE_VECTOR;
  if (type_kind(type) == MICA_TYPE_TENSOR)
    return !is_ranked ? CODE_UNRANKED_TENSOR : has_extra ? CODE_ENCODED_TENSOR : CODE_TENSOR;
  if (is_ranked)
    return has_extra ? CODE_MEMREF_IN_SPACE : CODE_MEMREF;
  return has_extra ? CODE_UNRANKED_MEMREF_IN_SPACE : CODE_UNRANKED_MEMREF;
}

static void encode_shaped(encoder *writer, sink *out, const mica_type *type) {
  const bool is_memref = type_kind(type) == MICA_TYPE_MEMREF;
  const mica_attr *extra = is_memref ? mica_type_memory_space(type) : mica_type_encoding(type);
  const type_code code = shaped_code(type, extra);
  const size_t rank = mica_type_rank(type);
  emit_number(out, code);
  if (extra)
    emit_attr(writer, out, extra);
  if (code == CODE_SCALABLE_VECTOR) {
    emit_number(out, rank);
    emit_bytes(out, (mica_str){(const char *)type_scalable_flags(type), rank});
  }
  if (rank != MICA_UNRANKED)
    emit_number(out, rank);
  for (size_t i = 0; rank != MICA_UNRANKED && i < rank; i++)
    emit_signed(out, mica_type_shape(type)[i]);
  emit_type(writer, out, type_element(type));
  if (is_memref && rank != MICA_UNRANKED)
    emit_attr(writer, out,
              mica_type_layout(type) ? mica_type_layout(type) : mica_affine_identity(writer->context, rank));
}

bool encode_builtin_type(encoder *writer, sink *out, const mica_type *type) {
  switch (type_kind(type)) {
  case MICA_TYPE_INTEGER:
    emit_number(out, CODE_INTEGER_TYPE);
    emit_number(out, (uint64_t)mica_type_width(type) << 2 | mica_type_signedness(type));
    return true;
  case MICA_TYPE_INDEX:
    return emit_number(out, CODE_INDEX), true;
  case MICA_TYPE_NONE:
    return emit_number(out, CODE_NONE), true;
  case MICA_TYPE_FLOAT:
    return encode_float(out, type);
  case MICA_TYPE_COMPLEX:
    emit_number(out, CODE_COMPLEX);
    emit_type(writer, out, type_element(type));
    return true;
  case MICA_TYPE_TUPLE:
    emit_number(out, CODE_TUPLE);
    emit_types(writer, out, (const mica_type *const *)as_attr(type)->children, as_attr(type)->child_count);
    return true;
  case MICA_TYPE_FUNCTION:
    emit_number(out, CODE_FUNCTION);
    emit_types(writer, out, mica_type_inputs(type), mica_type_input_count(type));
    emit_types(writer, out, mica_type_results(type), mica_type_result_count(type));
    return true;
  case MICA_TYPE_VECTOR:
  case MICA_TYPE_TENSOR:
  case MICA_TYPE_MEMREF:
    return encode_shaped(writer, out, type), true;
  default:
    return false;
  }
}
