// The `linalg` dialect, and those of its ops that are no rows: the ones that spell out a body, and the ones inside it.
#include "ops.h"

bool mica_linalg_infer_results(mica_relation *relation) {
  for (size_t i = 0; i < mica_relation_count(relation, "outputs"); i++) {
    const mica_type *type = mica_relation_type(relation, "outputs", i);
    if (mica_type_is_a(type, "tensor"))
      mica_relation_add_result(relation, "results", type);
  }
  return true;
}

// `linalg.generic`

static const mica_attr *stated_maps(const mica_op *op) {
  return mica_op_attr(op, "indexing_maps");
}

static bool is_stated_reduction(const mica_op *op, size_t loop) {
  return mica_attr_int_value(mica_attr_child(mica_op_attr(op, "iterator_types"), loop));
}

static const mica_structured_interface generic_structure = {MICA_IMPLEMENT_STRUCTURED, .indexing_maps = stated_maps,
                                                            .inits = "outputs", .is_reduction = is_stated_reduction};

static bool verify_generic(const mica_op *op) {
  const size_t stated = mica_attr_child_count(mica_op_attr(op, "iterator_types"));
  const size_t mapped = mica_affine_dimension_count(mica_attr_child(stated_maps(op), 0));
  return stated == mapped || MICA_OP_ERROR(op, "has {} iterator types, but maps from {} loops", stated, mapped);
}

// The ops in a body

static bool verify_parent(const mica_op *op) {
  return mica_op_interface(mica_op_parent(op), MICA_INTERFACE_STRUCTURED) ||
         MICA_OP_ERROR(op, "must be directly in the body of a structured op");
}

static int64_t loop_of(const mica_op *index) {
  return mica_attr_int_value(mica_op_property(index, 0));
}

mica_value *linalg_build_index(mica_builder *builder, size_t loop) {
  const mica_attr *position = mica_attr_int(mica_type_int(mica_builder_context(builder), 64), (int64_t)loop);
  return MICA_BUILD_VALUE(builder, "linalg.index", MICA_NAMED_ATTRS({"dim", position}));
}

static bool verify_index(const mica_op *op) {
  const mica_structure *nest = verify_parent(op) ? mica_op_structure(mica_op_parent(op)) : NULL;
  return nest && ((uint64_t)loop_of(op) < nest->loop_count ||
                  MICA_OP_ERROR(op, "asks for loop {}, but is inside {} loops", loop_of(op), nest->loop_count));
}

static bool fold_index(const mica_op *op, mica_fold *fold) {
  const mica_structure *nest = mica_op_parent(op) ? mica_op_structure(mica_op_parent(op)) : NULL;
  return nest && (uint64_t)loop_of(op) < nest->loop_count && nest->sizes[loop_of(op)].index.constant == 1 &&
         mica_fold_to_constant(fold, mica_attr_int(mica_op_field_type(op, "result"), 0));
}

static bool evaluate_index(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)operands;
  mica_datum_set_index(results, mica_machine_loop_index(machine, (size_t)loop_of(op)));
  return true;
}

static const mica_evaluation_interface index_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_index};

static const mica_op_def ops[] = {
    {
        MICA_OP("linalg.generic", "A nest of loops with any indexing maps and any scalar body."),
        .description = "Each operand has a map, and the body takes one element of each. The turns of a `parallel` loop "
                       "may run in any order.",
        .operands = "inputs*: any, outputs*: shaped",
        .attributes = "indexing_maps: array<affine_map>, iterator_types: array<linalg.iterator_type>, doc?: string, "
                      "library_call?: string",
        .traits = "recursive_effects",
        STRUCTURED(generic_structure),
        .verify = verify_generic,
        .parse = linalg_parse_generic,
        .print = linalg_print_generic,
        .name_values = linalg_name_generic_values,
    },

    {
        MICA_OP("linalg.yield", "Gives the new element of each output."),
        .operands = "values*: any",
        .traits = "pure, terminator, return",
        .format = "($values^)? attr-dict (`:` type($values)^)?",
        .verify = verify_parent,
    },

    {
        MICA_OP("linalg.index", "How far one loop of the enclosing structured op has counted."),
        .results = "result: index",
        .attributes = "dim: i64",
        .traits = "pure",
        .format = "$dim attr-dict `:` type($result)",
        .verify = verify_index,
        .fold = fold_index,
        .interfaces = MICA_INTERFACES(&index_evaluation),
    },

    {
        MICA_OP("linalg.map", "Applies its body to the elements of operands that have one shape."),
        .description = "A body of one op is written by its name: `linalg.map { arith.addf } ins(...) outs(...)`.",
        .operands = "inputs*: " RANKED ", outputs: " RANKED,
        .traits = "recursive_effects",
        STRUCTURED(linalg_map_structure),
        .verify = linalg_verify_map,
        .parse = linalg_parse_map,
        .print = linalg_print_map,
        .name_values = linalg_name_map_values,
    },

    {
        MICA_OP("linalg.reduce", "Combines the elements along some dimensions of each input into an output."),
        .description = "A body of one op is written by its name, and that op takes the output's element first.",
        .operands = "inputs*: " RANKED ", outputs*: " RANKED,
        .attributes = "dimensions: dense_array<i64>",
        .traits = "recursive_effects, same_operand_sizes",
        STRUCTURED(linalg_reduce_structure),
        .verify = linalg_verify_reduce,
        .parse = linalg_parse_reduce,
        .print = linalg_print_reduce,
        .name_values = linalg_name_reduce_values,
    },

    {
        MICA_OP("linalg.transpose",
                "Copies elements so that dimension `i` of the output is `permutation[i]` of the input."),
        MICA_LINALG_ROW("a -> out", "a"),
        .operands = "inputs: " RANKED ", outputs: " RANKED,
        .attributes = "permutation: dense_array<i64>",
        .traits = "recursive_effects, result_names(transposed)",
        STRUCTURED(linalg_transpose_structure),
        .verify = linalg_verify_transpose,
        .parse = linalg_parse_transpose,
        .print = linalg_print_transpose,
    },

    {
        MICA_OP("linalg.broadcast", "Repeats the input along the dimensions that only the output has."),
        MICA_LINALG_ROW("a -> out", "a"),
        .operands = "inputs: " RANKED ", outputs: " RANKED,
        .attributes = "dimensions: dense_array<i64>",
        .traits = "recursive_effects, result_names(broadcasted)",
        STRUCTURED(linalg_broadcast_structure),
        .verify = linalg_verify_broadcast,
        .parse = linalg_parse_broadcast,
        .print = linalg_print_broadcast,
    },
    {0},
};

#define UNARY "exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf"
#define BINARY "add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf"

static const mica_enum_def enums[] = {
    {MICA_ENUM("linalg.iterator_type", "Whether a loop's turns are independent."), .cases = "parallel, reduction"},
    {MICA_ENUM("linalg.type_fn", "How a cast reads and writes integers."), .cases = "cast_signed, cast_unsigned"},
    {MICA_ENUM("linalg.unary_fn", "A function of one element."), .cases = UNARY},
    {MICA_ENUM("linalg.binary_fn", "A function of two elements."), .cases = BINARY},
    {MICA_ENUM("linalg.ternary_fn", "A function of three elements."), .cases = "select"},
    {MICA_ENUM("linalg.elementwise_kind", "Any of those functions."), .cases = UNARY ", " BINARY ", select"},
    {0},
};

static const mica_dialect_def table = {
    MICA_DIALECT("linalg", "Loop nests over whole tensors and buffers: products, convolutions, maps and reductions."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .description = "Most of these ops are [structured](../structured.md), and that page explains their signatures and "
                   "formulas. An op on buffers writes into its outputs. One on tensors gives a result for each. Sizes "
                   "that disagree, and an index that is out of bounds, are undefined behaviour.",
    .depends = "arith, math, complex, tensor",
    .ops = ops,
    .enums = enums,
    .parts =
        MICA_DIALECT_PARTS(&linalg_elementwise_part, &linalg_contraction_part, &linalg_window_part, &linalg_pack_part,
                           &linalg_softmax_part, &linalg_simplifying_part, &linalg_rearranging_part,
                           &linalg_pack_simplifying_part, &linalg_generalizing_part, &linalg_transforming_part),
    .gives_way = true,
};

const mica_dialect_def *mica_linalg_dialect(void) {
  return &table;
}
