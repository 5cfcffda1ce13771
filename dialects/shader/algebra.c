// Products of vectors and matrices.
#include "parts.h"

static bool is_matrix(const mica_type *type) {
  return mica_type_is(type, "shader.matrix");
}

static const mica_type *scalar_of(const mica_type *type) {
  return mica_type_scalar(is_matrix(type) ? mica_shader_element(type) : type);
}

static uint32_t rows_of(const mica_type *type) {
  return mica_shader_length(is_matrix(type) ? mica_shader_element(type) : type);
}

// A vector is a row on the left and a column on the right. NULL if the two do not fit.
static const mica_type *product_of(const mica_type *lhs, const mica_type *rhs) {
  const mica_type *scalar = scalar_of(lhs);
  if (rhs == scalar)
    return lhs;
  if (scalar_of(rhs) != scalar || mica_shader_length(lhs) != rows_of(rhs) || !(is_matrix(lhs) || is_matrix(rhs)))
    return NULL;
  if (!is_matrix(lhs))
    return shader_vector(scalar, mica_shader_length(rhs));
  return is_matrix(rhs) ? shader_matrix(scalar, mica_shader_length(rhs), rows_of(lhs)) : mica_shader_element(lhs);
}

static bool relate_product(mica_relation *relation) {
  const mica_type *lhs = shader_known_type(relation, "lhs"), *rhs = shader_known_type(relation, "rhs");
  if (!lhs || !rhs)
    return true;
  const mica_type *product = product_of(lhs, rhs);
  return product ? mica_relation_narrow(relation, "result", 0, product)
                 : MICA_RELATION_ERROR(relation, "cannot multiply {} by {}", lhs, rhs);
}

static bool relate_transpose(mica_relation *relation) {
  const mica_type *matrix = shader_known_type(relation, "matrix");
  return !matrix || mica_relation_narrow(relation, "result", 0,
                                         shader_matrix(scalar_of(matrix), rows_of(matrix), mica_shader_length(matrix)));
}

static bool verify_cross(const mica_op *op) {
  return mica_shader_length(mica_value_type(mica_op_result(op, 0))) == 3 ||
         MICA_OP_ERROR(op, "needs vectors of three lanes");
}

#define FLOATS .where = "V: vector<float> & @composite"
#define BINARY .operands = "lhs: V, rhs: V", FLOATS, .format = "$lhs `,` $rhs attr-dict `:` type($lhs)"

static const mica_op_def ops[] = {
    {MICA_OP("shader.product", "Multiplies matrices, a matrix and a vector, or either by a scalar on its right."),
     .operands = "lhs: !shader.matrix | vector<float> & @composite, rhs: !shader.matrix | like<float>",
     .results = "result: any", .traits = "pure", .format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
     .relate = relate_product},
    {MICA_OP("shader.transpose", "Swaps a matrix's rows and columns."), .operands = "matrix: !shader.matrix",
     .results = "result: !shader.matrix", .traits = "pure, involution",
     .format = "$matrix attr-dict `:` qualified(type($matrix))", .relate = relate_transpose},
    {MICA_OP("shader.dot", "The dot product of two vectors."), BINARY, .results = "result: element(V)",
     .traits = "pure, commutative"},
    {MICA_OP("shader.cross", "The cross product of two vectors."), BINARY, .results = "result: V", .traits = "pure",
     .verify = verify_cross},
    {MICA_OP("shader.normalize", "Scales a vector to a length of one."), .operands = "value: V", .results = "result: V",
     FLOATS, .traits = "pure", .format = "$value attr-dict `:` type($value)"},
    {0},
};

const mica_dialect_def shader_algebra_part = {MICA_DIALECT_PART, .ops = ops};
