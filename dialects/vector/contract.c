// `vector.contract`. Like a structured op it is a nest of loops with a map for each operand, but it has no body and its
// operands are no destinations, so it runs on the loop that it shares with the reductions.
#include "combine.h"

#include <mica/parse.h>
#include <mica/print.h>

enum { LHS, RHS, ACC, CONTRACT_OPERANDS };

// The syntax opens with a dictionary, in which the iterator types are strings.

static const mica_attr *iterators_from_strings(mica_parser *parser, mica_loc loc, const mica_attr *strings) {
  mica_context *context = mica_parser_context(parser);
  if (mica_attr_kind_of(strings) != MICA_ATTR_ARRAY)
    return MICA_ERROR_AT(context, loc, "expected a dictionary with an array 'iterator_types'"), NULL;
  const size_t count = mica_attr_child_count(strings);
  const mica_attr **iterators = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++) {
    const mica_attr *name = mica_attr_child(strings, i);
    uint64_t value;
    if (mica_attr_kind_of(name) != MICA_ATTR_STRING ||
        !mica_enum_find_case(context, "vector.iterator_type", mica_attr_string_value(name), &value))
      return MICA_ERROR_AT(context, loc, "expected \"parallel\" or \"reduction\", but found {}", name), NULL;
    iterators[i] = mica_attr_enum(context, "vector.iterator_type", value);
  }
  return mica_attr_array(context, iterators, count);
}

static bool parse_loops(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *dictionary = mica_parse_attr(parser);
  if (!dictionary)
    return false;
  const bool is_dictionary = mica_attr_kind_of(dictionary) == MICA_ATTR_DICTIONARY;
  const mica_attr *iterators = iterators_from_strings(
      parser, loc, is_dictionary ? mica_dictionary_find(dictionary, MICA_STR("iterator_types")) : NULL);
  if (!iterators)
    return false;
  for (size_t i = 0; i < mica_dictionary_count(dictionary); i++)
    mica_parser_set_attr(parser, mica_attr_string_value(mica_dictionary_name(dictionary, i)).data,
                         mica_dictionary_value(dictionary, i));
  mica_parser_set_attr(parser, "iterator_types", iterators);
  return true;
}

static void print_loops(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  const mica_attr *iterators = mica_op_attr(op, "iterator_types");
  mica_print_text(printer, "{indexing_maps = ");
  mica_print_attr(printer, mica_op_attr(op, "indexing_maps"));
  mica_print_text(printer, ", iterator_types = [");
  for (size_t i = 0; i < mica_attr_child_count(iterators); i++) {
    mica_print_text(printer, i ? ", \"" : "\"");
    mica_print_text(printer, mica_enum_case_name(mica_op_context(op), "vector.iterator_type",
                                                 (uint64_t)mica_attr_int_value(mica_attr_child(iterators, i))));
    mica_print_text(printer, "\"");
  }
  mica_print_text(printer, "], kind = ");
  mica_print_attr(printer, mica_op_attr(op, "kind"));
  mica_print_text(printer, "}");
}

// The loops

static size_t loop_count(const mica_op *op) {
  return mica_attr_child_count(mica_op_attr(op, "iterator_types"));
}

static bool is_reduction(const mica_op *op, size_t loop) {
  return mica_attr_int_value(mica_attr_child(mica_op_attr(op, "iterator_types"), loop)) != 0;
}

static const mica_attr *map_of(const mica_op *op, size_t operand) {
  return mica_attr_child(mica_op_attr(op, "indexing_maps"), operand);
}

// An operand's type, and the loop that runs through each of its dimensions.
static indexed index_operand(const mica_op *op, size_t operand, const mica_datum *datum) {
  const mica_attr *map = map_of(op, operand);
  int64_t *loops = MICA_SCRATCH(mica_op_context(op), int64_t, mica_attr_child_count(map));
  for (size_t i = 0; i < mica_attr_child_count(map); i++)
    loops[i] = mica_affine_value(mica_attr_child(map, i));
  return (indexed){datum, operand_type(op, operand), loops};
}

// Each loop has the size of the first dimension of a factor that it runs through, or 0 if there is none.
static vector_shape nest_shape(const mica_op *op) {
  vector_shape nest = vector_shape_create(mica_op_context(op), loop_count(op));
  nest.rank = loop_count(op);
  for (size_t operand = ACC; operand-- > 0;) {
    const indexed factor = index_operand(op, operand, NULL);
    for (size_t i = 0; i < vector_rank(factor.type); i++) {
      nest.sizes[factor.dimensions[i]] = mica_type_shape(factor.type)[i];
      nest.scalable[factor.dimensions[i]] = mica_type_is_scalable(factor.type, i);
    }
  }
  return nest;
}

static const mica_type *mask_type(const mica_op *op) {
  return vector_shape_type(nest_shape(op), mica_type_int(mica_op_context(op), 1));
}

static bool verify_maps(const mica_op *op) {
  const size_t count = mica_attr_child_count(mica_op_attr(op, "indexing_maps"));
  if (count != CONTRACT_OPERANDS)
    return MICA_OP_ERROR(op, "needs a map for each of its three operands, but has {}", count);
  for (size_t i = 0; i < count; i++) {
    const mica_attr *map = map_of(op, i);
    if (mica_affine_dimension_count(map) != loop_count(op) ||
        mica_attr_child_count(map) != vector_rank(operand_type(op, i)))
      return MICA_OP_ERROR(op, "needs a map from its {} loops to the dimensions of {}, but has {}", loop_count(op),
                           operand_type(op, i), map);
    if (!mica_affine_is_projected_permutation(map, false))
      return MICA_OP_ERROR(op, "has the map {}, but a map may only choose different loops, and has no symbols", map);
  }
  return true;
}

// As in MLIR, the dimensions of one loop need not agree on being scalable.
static bool verify_sizes(const mica_op *op) {
  const vector_shape nest = nest_shape(op);
  for (size_t loop = 0; loop < nest.rank; loop++)
    if (!nest.sizes[loop])
      return MICA_OP_ERROR(op, "has no dimension in either factor for loop {}", loop);
  for (size_t operand = RHS; operand <= ACC; operand++) {
    const indexed value = index_operand(op, operand, NULL);
    for (size_t i = 0; i < vector_rank(value.type); i++) {
      const int64_t loop = value.dimensions[i];
      if (mica_type_shape(value.type)[i] != nest.sizes[loop])
        return MICA_OP_ERROR(op, "runs loop {} through dimension {} of {}, which differs in size from that of a factor",
                             loop, i, value.type);
    }
  }
  return true;
}

// A loop is contracted if it is a reduction that runs through both factors.
static bool verify_contracted_loops(const mica_op *op) {
  size_t contracted = 0;
  for (size_t loop = 0; loop < loop_count(op); loop++)
    contracted += is_reduction(op, loop) && mica_affine_uses(map_of(op, LHS), MICA_AFFINE_DIMENSION, loop) &&
                  mica_affine_uses(map_of(op, RHS), MICA_AFFINE_DIMENSION, loop);
  if (!contracted)
    return MICA_OP_ERROR(op, "needs a reduction that runs through both factors");
  const bool leaves_loops = contracted < loop_count(op);
  return is_vector_type(mica_op_field_type(op, "acc")) == leaves_loops ||
         MICA_OP_ERROR(op, "contracts {} of its {} loops, so it needs a {} as its accumulator", contracted,
                       loop_count(op), leaves_loops ? "vector" : "scalar");
}

static bool verify_contract(const mica_op *op) {
  const mica_type *element = mica_type_element(mica_op_field_type(op, "lhs"));
  if (mica_type_is_a(element, "integer") && !mica_type_is_a(element, "integer.signless"))
    return MICA_OP_ERROR(op, "needs integers to be signless, but has {}", element);
  return verify_maps(op) && verify_sizes(op) && verify_contracted_loops(op) &&
         combining_verify(op, mica_op_field_type(op, "result"));
}

static bool evaluate_contract(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                              mica_datum *results) {
  const accumulation work = {mask_type(op), .lhs = index_operand(op, LHS, &operands[LHS]),
                             .rhs = index_operand(op, RHS, &operands[RHS]),
                             .acc = index_operand(op, ACC, &operands[ACC])};
  return accumulation_run(op, machine, &work, &results[0]);
}

static const vector_maskable_interface maskable = {VECTOR_IMPLEMENT_MASKABLE, .mask_type = mask_type};
static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_contract};

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Loops"), .parse = parse_loops, .print = print_loops},
    {0},
};

static const mica_op_def ops[] = {
    {MICA_OP("vector.contract", "A nest of loops that combines products of two vectors' elements into an accumulator."),
     .description = "Each map gives the loops that run through the dimensions of one operand. The factors are first "
                    "converted to the accumulator's element type, integers as signed. The interpreter takes the loops "
                    "in order, and rounds each product.",
     .operands = "lhs: vector & rank(1..), rhs: vector & rank(1..), acc: T", .results = "result: T",
     .attributes = "indexing_maps: array<affine_map>, iterator_types: array<vector.iterator_type>, "
                   "kind: vector.kind = add",
     .relations = "same_element(lhs, rhs)", .traits = "pure",
     .format = "custom<Loops>($indexing_maps, $iterator_types, $kind) $lhs `,` $rhs `,` $acc attr-dict `:` type($lhs) "
               "`,` type($rhs) `into` type($result)",
     .verify = verify_contract, .interfaces = MICA_INTERFACES(&evaluation, &maskable)},
    {0},
};

const mica_dialect_def vector_contract_part = {MICA_DIALECT_PART, .ops = ops, .directives = directives};
