// Debug information for a variable whose memory is split: each piece is declared as a fragment of it.
#include "places.h"

enum { DW_OP_LLVM_FRAGMENT = 0x1000 };

// Some of a variable's bits.
typedef struct fragment {
  int64_t start, size;
} fragment;

// An alias or a qualified type has the size of the type that it names. Zero if it is not known.
static int64_t size_in_bits(const mica_attr *type) {
  while (mica_attr_is(type, "llvm.di_derived_type") && !mica_attr_int_value(mica_attr_parameter(type, "sizeInBits")))
    type = mica_attr_parameter(type, "baseType");
  const bool has_size = mica_attr_is(type, "llvm.di_derived_type") || mica_attr_is(type, "llvm.di_basic_type") ||
                        mica_attr_is(type, "llvm.di_composite_type") || mica_attr_is(type, "llvm.di_string_type");
  return has_size ? mica_attr_int_value(mica_attr_parameter(type, "sizeInBits")) : 0;
}

// Empty if the declaration's expression does more than name a fragment.
static fragment declared_bits(const mica_op *op) {
  const mica_attr *steps = mica_attr_parameter(mica_op_attr(op, "locationExpr"), "operations");
  if (!mica_attr_child_count(steps))
    return (fragment){0, size_in_bits(mica_attr_parameter(mica_op_attr(op, "varInfo"), "type"))};
  const mica_attr *step = mica_attr_child(steps, 0), *arguments = mica_attr_parameter(step, "arguments");
  if (mica_attr_int_value(mica_attr_parameter(step, "opcode")) != DW_OP_LLVM_FRAGMENT ||
      mica_attr_child_count(arguments) != 2)
    return (fragment){0};
  return (fragment){mica_attr_int_value(mica_attr_child(arguments, 0)),
                    mica_attr_int_value(mica_attr_child(arguments, 1))};
}

int64_t llvm_declared_size(const mica_op *op) {
  const fragment bits = declared_bits(op);
  return bits.start >= 0 && bits.size > 0 && bits.size <= INT64_MAX - bits.start ? bits.size / 8 : 0;
}

static const mica_attr *expression_for(mica_context *context, fragment bits) {
  const mica_type *type = mica_type_integer(context, 64, MICA_UNSIGNED);
  const mica_attr *arguments[] = {mica_attr_int(type, bits.start), mica_attr_int(type, bits.size)};
  const mica_attr *parts[] = {mica_attr_enum(context, "llvm.dwarf_op", DW_OP_LLVM_FRAGMENT),
                              mica_attr_array(context, arguments, MICA_COUNT(arguments))};
  const mica_attr *step = mica_attr_get(context, "llvm.di_expression_elem", parts, MICA_COUNT(parts));
  const mica_attr *steps = mica_attr_array(context, &step, 1);
  return mica_attr_get(context, "llvm.di_expression", &steps, 1);
}

// LLVM refuses a fragment that is all of its variable, or that passes its end.
void llvm_declare_pieces(mica_op *op, const mica_piece *pieces, size_t count) {
  mica_builder *builder = mica_builder_before(op);
  const int64_t first_bit = declared_bits(op).start, size = llvm_declared_size(op);
  for (const mica_piece *piece = pieces; piece < pieces + count; piece++) {
    if (piece->start < 0 || piece->start + piece->size > size)
      continue;
    const fragment bits = {first_bit + 8 * piece->start, 8 * piece->size};
    MICA_BUILD(
        builder, NULL, .like = op, MICA_OPERANDS(piece->address),
        MICA_NAMED_ATTRS({"locationExpr", piece->size < size ? expression_for(mica_op_context(op), bits) : NULL}));
  }
}
