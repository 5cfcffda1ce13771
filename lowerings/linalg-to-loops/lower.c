// `convert-linalg-to-loops` and its affine and parallel twins. A structured op is seen through its interface alone, so
// a plugin's is lowered too. Ops on tensors stay, for bufferization.
#include <mica/pass.h>

#include "nest.h"

#include <mica/affine_ops.h>
#include <mica/rewrite.h>

static bool is_buffer(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_MEMREF;
}

static bool is_on_buffers(const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (mica_type_kind_of(mica_value_type(mica_op_operand(op, i))) == MICA_TYPE_TENSOR)
      return false;
  return !mica_op_result_count(op);
}

static loop_style style_of(const mica_rewriter *rewriter) {
  return *(const loop_style *)mica_rewriter_user_data(rewriter);
}

// Structured ops

static const mica_index *build_loop_sizes(mica_builder *builder, const mica_structure *structure) {
  mica_index *sizes = MICA_SCRATCH(mica_builder_context(builder), mica_index, structure->loop_count);
  for (size_t i = 0; i < structure->loop_count; i++) {
    const mica_size *size = &structure->sizes[i];
    sizes[i] = size->source ? mica_builder_size(builder, size->source, size->dimension) : size->index;
  }
  return sizes;
}

// Where a map leads from the present point of the nest.
static mica_value **build_indices(const loop_nest *nest, const mica_attr *map) {
  mica_context *context = mica_builder_context(nest->builder);
  const size_t loop_count = mica_affine_dimension_count(map);
  mica_index *point = MICA_SCRATCH(context, mica_index, loop_count);
  for (size_t i = 0; i < loop_count; i++)
    point[i].value = nest->counters[i];
  mica_value **indices = MICA_SCRATCH(context, mica_value *, mica_attr_child_count(map));
  for (size_t i = 0; i < mica_attr_child_count(map); i++) {
    const mica_attr *result = mica_attr_child(map, i), *one = mica_attr_affine_map(context, loop_count, 0, &result, 1);
    indices[i] = mica_builder_index(nest->builder, mica_affine_build_apply(nest->builder, one, point));
  }
  return indices;
}

static void read_elements(const loop_nest *nest, const mica_op *op, const mica_structure *structure) {
  for (size_t i = 0; i < structure->operand_count; i++) {
    mica_value *operand = mica_op_operand(op, i), *argument = mica_block_argument(structure->body, i);
    if (mica_value_first_use(argument))
      mica_value_replace_uses(
          argument, is_buffer(operand) ? nest_load(nest, operand, build_indices(nest, structure->maps[i])) : operand);
  }
}

// The ops that a named op implies have no location of their own.
static void move_body(const loop_nest *nest, const mica_block *body) {
  MICA_EACH_OP (inner, body) {
    if (mica_loc_kind_of(mica_op_loc(inner)) == MICA_LOC_KIND_UNKNOWN)
      mica_op_set_loc(inner, mica_builder_loc(nest->builder));
    if (mica_op_is(inner, "linalg.index"))
      mica_op_replace(inner, &nest->counters[mica_attr_int_value(mica_op_attr(inner, "dim"))], 1);
    else if (mica_op_next(inner))
      mica_op_move(inner, mica_builder_block(nest->builder), mica_builder_next_op(nest->builder));
  }
}

static void write_elements(const loop_nest *nest, const mica_op *op, const mica_structure *structure) {
  const mica_op *yield = mica_block_last_op(structure->body);
  for (size_t i = structure->input_count; i < structure->operand_count; i++)
    nest_store(nest, mica_op_operand(yield, i - structure->input_count), mica_op_operand(op, i),
               build_indices(nest, structure->maps[i]));
}

static bool lower_structured(mica_op *op, mica_rewriter *rewriter) {
  const mica_structure *structure = mica_op_structure(op);
  if (!structure || !is_on_buffers(op))
    return mica_rewriter_decline(rewriter, "it is not on buffers");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const loop_nest nest =
      nest_create(builder, style_of(rewriter), build_loop_sizes(builder, structure), structure->loop_count);
  nest_enter(&nest, (mica_range){0, structure->loop_count}, structure->is_reduction);
  read_elements(&nest, op, structure);
  move_body(&nest, structure->body);
  write_elements(&nest, op, structure);
  mica_op_erase(op);
  return true;
}

// `linalg.softmax` is three loops along each line of its input, which carry their maximum and sum and need no memory.

static mica_value *build_start(mica_builder *builder, mica_reduction reduction, const mica_type *type) {
  return mica_builder_constant(builder, NULL, mica_reduction_start(reduction, type), NULL);
}

static void normalize_line(const loop_nest *nest, size_t along, mica_value *input, mica_value *output) {
  mica_builder *builder = nest->builder;
  const mica_type *type = mica_type_element(mica_value_type(output));
  mica_value *greatest = nest_enter_carrying(nest, along, build_start(builder, MICA_REDUCE_MAXNUMF, type));
  mica_value *element = nest_load(nest, input, nest->counters);
  greatest = nest_yield(nest, MICA_BUILD_VALUE(builder, "arith.maxnumf", MICA_OPERANDS(greatest, element)));

  mica_value *sum = nest_enter_carrying(nest, along, build_start(builder, MICA_REDUCE_ADDF, type));
  element = MICA_BUILD_VALUE(builder, "arith.subf", MICA_OPERANDS(nest_load(nest, input, nest->counters), greatest));
  element = MICA_BUILD_VALUE(builder, "math.exp", MICA_OPERANDS(element));
  nest_store(nest, element, output, nest->counters);
  sum = nest_yield(nest, MICA_BUILD_VALUE(builder, "arith.addf", MICA_OPERANDS(sum, element)));

  nest_enter(nest, (mica_range){along, 1}, NULL);
  element = MICA_BUILD_VALUE(builder, "arith.divf", MICA_OPERANDS(nest_load(nest, output, nest->counters), sum));
  nest_store(nest, element, output, nest->counters);
}

static bool lower_softmax(mica_op *op, mica_rewriter *rewriter) {
  mica_value *input = mica_op_field(op, "inputs"), *output = mica_op_field(op, "outputs");
  const mica_type *type = mica_value_type(input);
  if (!is_buffer(input) || !is_buffer(output) || !mica_type_float_format(mica_type_element(type)))
    return mica_rewriter_decline(rewriter, "it is not on buffers of floats");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const size_t rank = mica_type_rank(type), along = (size_t)mica_attr_int_value(mica_op_attr(op, "dimension"));
  const loop_nest nest = nest_create(builder, style_of(rewriter), mica_builder_sizes(builder, input), rank);
  nest_enter(&nest, (mica_range){0, along}, NULL);
  nest_enter(&nest, (mica_range){along + 1, rank - along - 1}, NULL);
  normalize_line(&nest, along, input, output);
  mica_op_erase(op);
  return true;
}

// The passes

static bool holds_work(const mica_op *root) {
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_interface(op, MICA_INTERFACE_STRUCTURED) || mica_op_is(op, "linalg.softmax"))
      return true;
  return false;
}

// The greedy driver shares the constants among all nests. Other IR is spared its folding.
static bool run(mica_op *root, mica_pass *pass) {
  if (!holds_work(root))
    return true;
  void *style = mica_pass_user_data(pass);
  const mica_pattern_def patterns[] = {
      {MICA_PATTERN("lower structured op", "@mica.structured"), .rewrite = lower_structured, .user_data = style},
      {MICA_PATTERN("lower linalg.softmax", "linalg.softmax"), .rewrite = lower_softmax, .user_data = style},
      {0},
  };
  mica_patterns *set = mica_patterns_create(mica_context_scratch(mica_op_context(root)));
  return mica_patterns_add(set, patterns) && mica_rewrite_greedily(root, set, NULL);
}

#define IN_STYLE(style)                                                                                                \
  .depends = "affine, arith, linalg, math, memref, scf", .run = run, .user_data = (void *)&(const loop_style){style},  \
  .gives_way = true

const mica_pass_def linalg_to_loops_passes[] = {
    {MICA_PASS("convert-linalg-to-loops", "Turns structured ops on buffers into nests of `scf.for`."),
     .title = "ConvertLinalgToLoopsPass", IN_STYLE(STYLE_SEQUENTIAL)},
    {MICA_PASS("convert-linalg-to-affine-loops", "Turns structured ops on buffers into nests of `affine.for`."),
     .description = "An op with a size that may change within its function gets `scf.for` instead.",
     .title = "ConvertLinalgToAffineLoopsPass", IN_STYLE(STYLE_AFFINE)},
    {MICA_PASS("convert-linalg-to-parallel-loops",
               "Turns structured ops on buffers into `scf.parallel`, with `scf.for` for their reductions."),
     .title = "ConvertLinalgToParallelLoopsPass", IN_STYLE(STYLE_PARALLEL)},
    {0},
};
