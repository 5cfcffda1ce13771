// The ops that compute each element of their output from the elements at the same place, or from scalars.
#include "ops.h"

static bool verify_fill(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "inputs");
  return !(is_tensor(type) || is_buffer(type)) || MICA_OP_ERROR(op, "fills with one element, not with {}", type);
}

// `linalg.elementwise`

static const mica_attr *elementwise_maps(const mica_op *op) {
  const mica_attr *stated = mica_op_attr(op, "indexing_maps");
  return stated ? stated
                : linalg_identity_maps(mica_op_context(op), indexed_rank(mica_op_field_type(op, "outputs")),
                                       mica_op_operand_count(op));
}

static const mica_structured_interface elementwise_structure = {MICA_IMPLEMENT_STRUCTURED, .inits = "outputs",
                                                                .indexing_maps = elementwise_maps};

static bool verify_elementwise(const mica_op *op) {
  const size_t arity = linalg_function_arity(linalg_kind_name(mica_op_attr(op, "kind")));
  if (mica_op_field_count(op, "inputs") != arity || mica_op_field_count(op, "outputs") != 1)
    return MICA_OP_ERROR(op, "takes {} inputs and one output for {}", arity, mica_op_attr(op, "kind"));
  const mica_structure *nest = mica_op_structure(op);
  return nest &&
         (nest->loop_count == indexed_rank(mica_op_field_type(op, "outputs")) ||
          MICA_OP_ERROR(op, "has {} loops, but writes into {}", nest->loop_count, mica_op_field_type(op, "outputs")));
}

#define UNARY(name, summary) MICA_LINALG_OP("linalg." name, summary, "a -> out", name "(a)")
#define BINARY(name, summary, function) MICA_LINALG_OP("linalg." name, summary, "a, b -> out", function "(a, b)")

// Two steps of a linear congruential generator, which take in the row and then the column.
#define SCRAMBLE(x) "add(mul(" x ", 1103515245), 12345)"
#define RANDOM_BITS SCRAMBLE("add(i32(n), " SCRAMBLE("add(i32(m), seed)") ")")

static const mica_op_def ops[] = {
    {MICA_LINALG_OP("linalg.fill", "Sets every element to one value.", "value[] -> out", "value"),
     .verify = verify_fill},
    {MICA_LINALG_OP("linalg.fill_rng_2d", "Fills a matrix with pseudo-random numbers between two bounds.",
                    "(m, n): min[], max[], seed[] -> out[m, n]",
                    "cast(add(mul(add(2147483647, f64(" RANDOM_BITS ")), mul(sub(max, min), 2.3283064e-10)), min))")},
    {MICA_LINALG_OP("linalg.copy", "Copies each element, and casts it to the output's type.", "a -> out", "cast(a)"),
     .attributes = "cast?: linalg.type_fn"},

    {UNARY("exp", "Raises e to each element.")},
    {UNARY("log", "The natural logarithm of each element.")},
    {UNARY("abs", "The magnitude of each float.")},
    {UNARY("ceil", "Rounds each element up.")},
    {UNARY("floor", "Rounds each element down.")},
    {UNARY("negf", "Flips the sign of each float.")},
    {UNARY("reciprocal", "Divides one by each element.")},
    {UNARY("round", "Rounds each element to the nearest whole number, and halves away from zero.")},
    {UNARY("sqrt", "The square root of each element.")},
    {UNARY("rsqrt", "One over the square root of each element.")},
    {UNARY("square", "Multiplies each element by itself.")},
    {UNARY("tanh", "The hyperbolic tangent of each element.")},
    {UNARY("erf", "The error function of each element.")},

    {BINARY("add", "The sum of each pair of elements.", "add")},
    {BINARY("sub", "The difference of each pair of elements.", "sub")},
    {BINARY("mul", "The product of each pair of elements.", "mul")},
    {BINARY("div", "The quotient of each pair of elements. Integers are signed.", "div")},
    {BINARY("div_unsigned", "The quotient of each pair of unsigned integers.", "div_unsigned")},
    {BINARY("max", "The greater of each pair of elements. Integers are signed.", "max_signed")},
    {BINARY("min", "The lesser of each pair of elements. Integers are signed.", "min_signed")},
    {BINARY("powf", "Raises each float to the power of another.", "powf")},
    {MICA_LINALG_OP("linalg.select", "Takes each element from one of two inputs, as a third says.",
                    "condition, a, b -> out", "select(condition, a, b)")},

    {
        MICA_OP("linalg.elementwise",
                "Applies the function that `kind` names, through maps that may transpose or repeat."),
        .operands = "inputs*: any, outputs*: shaped",
        .attributes = "kind: linalg.elementwise_kind, indexing_maps?: array<affine_map>",
        .traits = "recursive_effects",
        STRUCTURED(elementwise_structure),
        .verify = verify_elementwise,
        .parse = linalg_parse_elementwise,
        .print = linalg_print_elementwise,
    },
    {0},
};

const mica_dialect_def linalg_elementwise_part = {MICA_DIALECT_PART, .ops = ops};
