// A plugin of tensor ops whose types may be left unknown. Each op only states how its types relate, and from that Mica
// verifies it, infers its results in the builder, and resolves whole functions with --infer-types.
#include <mica/core.h>

static int64_t size_of(const mica_type *matrix, size_t dimension) {
  return mica_type_rank(matrix) == 2 ? mica_type_shape(matrix)[dimension] : MICA_DYNAMIC;
}

static bool narrow_to_matrix(mica_relation *relation, const char *field, int64_t rows, int64_t columns) {
  const mica_type *element = mica_type_variable(mica_relation_context(relation), MICA_STR(""), "any");
  return mica_relation_narrow(relation, field, 0, mica_type_tensor(element, (int64_t[]){rows, columns}, 2, NULL));
}

// MxK times KxN is MxN. Each size occurs in two of the three types, so each type learns from the other two.
static bool relate_matmul(mica_relation *relation) {
  const mica_type *lhs = mica_relation_type(relation, "lhs", 0), *rhs = mica_relation_type(relation, "rhs", 0);
  const mica_type *result = mica_relation_type(relation, "result", 0);
  return narrow_to_matrix(relation, "rhs", size_of(lhs, 1), size_of(result, 1)) &&
         narrow_to_matrix(relation, "lhs", size_of(result, 0), size_of(rhs, 0)) &&
         narrow_to_matrix(relation, "result", size_of(lhs, 0), size_of(rhs, 1));
}

static const mica_op_def ops[] = {
    {
        MICA_OP("nn.weights", "Loads a tensor by name."),
        .results = "result: tensor",
        .attributes = "name: string",
        .traits = "pure",
        .format = "$name attr-dict `:` type($result)",
    },
    {
        MICA_OP("nn.add", "Adds two tensors, repeating each along its sizes of one."),
        .operands = "lhs: tensor, rhs: tensor",
        .results = "result: tensor",
        .relations = "broadcast(result, lhs, rhs), same_element(result, lhs, rhs)",
        .traits = "pure",
        .format = "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)",
    },
    {
        MICA_OP("nn.relu", "Replaces negative elements by zero."),
        .operands = "input: tensor",
        .results = "result: tensor",
        .relations = "elementwise(result, input)",
        .traits = "pure",
        .format = "$input attr-dict `:` functional-type(operands, results)",
    },
    {
        MICA_OP("nn.sum", "Adds up a tensor along some axes."),
        .operands = "input: tensor",
        .results = "result: tensor",
        .attributes = "axes: dense_array<i64>",
        .relations = "reduction(result, input, axes)",
        .traits = "pure",
        .format = "$input `over` $axes attr-dict `:` functional-type(operands, results)",
    },
    {
        MICA_OP("nn.matmul", "Multiplies two matrices."),
        .operands = "lhs: tensor, rhs: tensor",
        .results = "result: tensor",
        .relations = "same_element(result, lhs, rhs)",
        .relate = relate_matmul,
        .traits = "pure",
        .format = "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)",
    },
    {
        MICA_OP("nn.quantize", "Rounds each element to a few bits."),
        .operands = "input: tensor<float>",
        .results = "result: tensor<nn.quantized>",
        .relations = "same_shape(result, input)",
        .traits = "pure",
        .format = "$input attr-dict `:` functional-type(operands, results)",
    },
    {0},
};

// A bound of our own with two leaves, so that an op can ask for either.
static const mica_node_def nodes[] = {
    {MICA_NODE("nn.quantized", "number")},
    {MICA_NODE("nn.q4", "nn.quantized"), .concrete = true, .c_name = "int8_t", .hash = 0x6E6E2E7134},
    {MICA_NODE("nn.q8", "nn.quantized"), .concrete = true, .c_name = "int8_t", .hash = 0x6E6E2E7138},
    {0},
};

static const mica_attr_def types[] = {
    {MICA_TYPE("nn.q4", "A number in four bits."), .node = "nn.q4"},
    {MICA_TYPE("nn.q8", "A number in eight bits."), .node = "nn.q8"},
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("nn", "Tensor ops for small neural networks."),
    .ops = ops,
    .types = types,
    .nodes = nodes,
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("tensor", load)
