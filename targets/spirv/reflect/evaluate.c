// Evaluates `OpSpecConstantOp`: the integer, logical and composite operations that a length may be computed
// with. Whatever SPIR-V leaves undefined, and any other operation, gives no value.
#include "reader.h"

// The operands of `OpSpecConstantOp` are its type, its id, an opcode, and then that operation's own.
enum { OPCODE_OPERAND = 2, FIRST = 3, MAX_PARTS = 65535 };

static bool divide_signed(SpvOp opcode, int64_t a, int64_t b, unsigned width, uint64_t *result) {
  if (b == 0 || (b == -1 && a == INT64_MIN >> (64 - width)))
    return false;
  const int64_t remainder = a % b;
  const bool follows_divisor = opcode == SpvOpSMod && remainder != 0 && (remainder < 0) != (b < 0);
  *result = (uint64_t)(opcode == SpvOpSDiv ? a / b : follows_divisor ? remainder + b : remainder);
  return true;
}

static bool compute(SpvOp opcode, const reflect_constant *left, const reflect_constant *right, uint64_t *result) {
  const uint64_t a = left->bits, b = right->bits;
  const int64_t signed_a = reflect_sign_extend(a, left->width), signed_b = reflect_sign_extend(b, right->width);
  // clang-format off
  switch (opcode) {
  case SpvOpUConvert:                              *result = a; return true;
  case SpvOpSConvert:                              *result = (uint64_t)signed_a; return true;
  case SpvOpSNegate:                               *result = -a; return true;
  case SpvOpNot: case SpvOpLogicalNot:             *result = ~a; return true;
  case SpvOpIAdd:                                  *result = a + b; return true;
  case SpvOpISub:                                  *result = a - b; return true;
  case SpvOpIMul:                                  *result = a * b; return true;
  case SpvOpUDiv:                                  *result = b ? a / b : 0; return b != 0;
  case SpvOpUMod:                                  *result = b ? a % b : 0; return b != 0;
  case SpvOpSDiv: case SpvOpSRem: case SpvOpSMod:
    return divide_signed(opcode, signed_a, signed_b, left->width, result);
  case SpvOpShiftLeftLogical:                      *result = a << b % 64; return b < left->width;
  case SpvOpShiftRightLogical:                     *result = a >> b % 64; return b < left->width;
  case SpvOpShiftRightArithmetic:                  *result = (uint64_t)(signed_a >> b % 64); return b < left->width;
  case SpvOpBitwiseOr: case SpvOpLogicalOr:        *result = a | b; return true;
  case SpvOpBitwiseAnd: case SpvOpLogicalAnd:      *result = a & b; return true;
  case SpvOpBitwiseXor:                            *result = a ^ b; return true;
  case SpvOpIEqual: case SpvOpLogicalEqual:        *result = a == b; return true;
  case SpvOpINotEqual: case SpvOpLogicalNotEqual:  *result = a != b; return true;
  case SpvOpULessThan:                             *result = a < b; return true;
  case SpvOpULessThanEqual:                        *result = a <= b; return true;
  case SpvOpUGreaterThan:                          *result = a > b; return true;
  case SpvOpUGreaterThanEqual:                     *result = a >= b; return true;
  case SpvOpSLessThan:                             *result = signed_a < signed_b; return true;
  case SpvOpSLessThanEqual:                        *result = signed_a <= signed_b; return true;
  case SpvOpSGreaterThan:                          *result = signed_a > signed_b; return true;
  case SpvOpSGreaterThanEqual:                     *result = signed_a >= signed_b; return true;
  default:                                         return false;
  }
  // clang-format on
}

static const reflect_constant *apply(reflect_reader *reader, const mica_reflect_type *type,
                                     const reflect_constant *const operands[3]) {
  const SpvOp opcode = (SpvOp)reflect_operand(reader, OPCODE_OPERAND);
  if (opcode == SpvOpSelect)
    return operands[0] ? operands[operands[0]->bits ? 1 : 2] : NULL;
  uint64_t bits;
  if (!operands[0] || !operands[1] || !compute(opcode, operands[0], operands[1], &bits))
    return NULL;
  return reflect_make_constant(reader, type, bits, 0);
}

// A composite whose parts are still to be filled in, or NULL if `type` is not one of a size that can be
// written.
static reflect_constant *start_composite(reflect_reader *reader, const mica_reflect_type *type) {
  const uint64_t count = type->properties[MICA_REFLECT_LENGTH];
  return count == 0 || count > MAX_PARTS ? NULL : reflect_make_constant(reader, type, 0, count);
}

static const reflect_constant *evaluate_componentwise(reflect_reader *reader, const mica_reflect_type *type) {
  const reflect_constant *operands[3];
  for (size_t i = 0; i < 3; i++)
    operands[i] = i == 0 || FIRST + i < reflect_operand_count(reader) ? reflect_id_operand(reader, FIRST + i)->constant
                                                                      : operands[0];
  if (type->kind != MICA_REFLECT_VECTOR)
    return apply(reader, type, operands);
  reflect_constant *vector = start_composite(reader, type);
  for (size_t i = 0; vector && i < vector->count; i++) {
    const reflect_constant *components[3];
    for (size_t j = 0; j < 3; j++)
      components[j] = reflect_constant_part(operands[j], i);
    vector->parts[i] = apply(reader, type->element, components);
  }
  return vector;
}

static const reflect_constant *extract(reflect_reader *reader, const mica_reflect_type *type) {
  const reflect_constant *part = reflect_constant_operand(reader, FIRST);
  for (size_t i = FIRST + 1; i < reflect_operand_count(reader); i++)
    part = reflect_constant_part(part, reflect_operand(reader, i));
  return part && reflect_is_scalar(type) && part->spec_id == NONE ? reflect_make_constant(reader, type, part->bits, 0)
                                                                  : part;
}

// Copies `into`, with a new value at the path that starts at operand `index`.
static const reflect_constant *insert(reflect_reader *reader, const mica_reflect_type *type,
                                      const reflect_constant *into, size_t index) {
  if (index >= reflect_operand_count(reader))
    return reflect_constant_operand(reader, FIRST);
  reflect_constant *copy = start_composite(reader, type);
  for (size_t i = 0; copy && i < copy->count; i++) {
    copy->parts[i] = reflect_constant_part(into, i);
    if (i == reflect_operand(reader, index))
      copy->parts[i] = insert(reader, type->members ? type->members[i].type : type->element, copy->parts[i], index + 1);
  }
  return copy;
}

// The length of the vector that an operand names. A null vector does not know it, but its instruction does.
static uint64_t vector_length(reflect_reader *reader, size_t index) {
  const size_t at = reader->at;
  reader->at = reflect_id_operand(reader, index)->start;
  const uint64_t length = reflect_type_operand(reader, 0)->properties[MICA_REFLECT_LENGTH];
  reader->at = at;
  return length;
}

static const reflect_constant *shuffle(reflect_reader *reader, const mica_reflect_type *type) {
  const reflect_constant *left = reflect_constant_operand(reader, FIRST);
  const reflect_constant *right = reflect_constant_operand(reader, FIRST + 1);
  if (reader->failed || !reflect_id_operand(reader, FIRST)->start)
    return NULL;
  const uint64_t split = vector_length(reader, FIRST);
  reflect_constant *vector = start_composite(reader, type);
  for (size_t i = 0; vector && i < vector->count; i++) {
    const uint32_t from = reflect_operand(reader, FIRST + 2 + i);
    vector->parts[i] = from < split ? reflect_constant_part(left, from) : reflect_constant_part(right, from - split);
  }
  return vector;
}

const reflect_constant *reflect_evaluate(reflect_reader *reader, const mica_reflect_type *type) {
  switch (reflect_operand(reader, OPCODE_OPERAND)) {
  case SpvOpCompositeExtract:
    return extract(reader, type);
  case SpvOpCompositeInsert:
    return insert(reader, type, reflect_constant_operand(reader, FIRST + 1), FIRST + 2);
  case SpvOpVectorShuffle:
    return shuffle(reader, type);
  default:
    return evaluate_componentwise(reader, type);
  }
}
