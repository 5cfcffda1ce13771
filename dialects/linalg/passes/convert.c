// `convert-elementwise-to-linalg`: an op with the trait `elementwise` on tensors becomes a `linalg.generic` whose body
// is that same op on scalars.
#include "passes/nest.h"

static bool is_ranked_tensor(const mica_value *value) {
  return is_tensor(mica_value_type(value)) && mica_type_rank(mica_value_type(value)) != MICA_UNRANKED;
}

static bool works_on_tensors(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_ELEMENTWISE) && mica_op_result_count(op) && !mica_op_region_count(op) &&
         is_tensor(mica_value_type(mica_op_result(op, 0)));
}

// The operand whose sizes the results have. NULL if there is none, or if any tensor has no rank.
static mica_value *find_shape(const mica_op *op) {
  mica_value *found = NULL;
  for (size_t i = mica_op_operand_count(op); i--;) {
    mica_value *operand = mica_op_operand(op, i);
    if (mica_type_is_shaped(mica_value_type(operand)) && !is_ranked_tensor(operand))
      return NULL;
    found = is_ranked_tensor(operand) ? operand : found;
  }
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (!is_ranked_tensor(mica_op_result(op, i)))
      return NULL;
  return found;
}

// An operand of the right type gives the shape, so that bufferization may write over it.
static mica_value *build_init(mica_builder *builder, const mica_op *op, const mica_type *type) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (mica_value_type(mica_op_operand(op, i)) == type)
      return mica_op_operand(op, i);
  mica_index *sizes = MICA_SCRATCH(mica_op_context(op), mica_index, mica_type_rank(type));
  for (size_t i = 0; i < mica_type_rank(type); i++) {
    sizes[i].constant = mica_type_shape(type)[i];
    if (sizes[i].constant == MICA_DYNAMIC)
      sizes[i].value = mica_builder_index(builder, mica_builder_size(builder, find_shape(op), i));
  }
  return mica_builder_empty(builder, type, sizes, mica_type_rank(type));
}

static bool build_body(const mica_op *op, const draft *made) {
  mica_builder *builder = mica_builder_create(mica_context_scratch(mica_op_context(op)));
  mica_builder_set_point(builder, made->body, NULL);
  mica_builder_set_loc(builder, mica_op_loc(op));
  mica_value **arguments = mica_block_arguments(made->body);
  const size_t count = mica_op_result_count(op);
  const mica_op *scalar =
      MICA_BUILD(builder, NULL, .like = op, .operands = arguments, .operand_count = made->input_count,
                 .result_types = mica_value_types(arguments + made->input_count, count), .result_count = count);
  return scalar && MICA_BUILD(builder, "linalg.yield", .operands = mica_op_results(scalar), .operand_count = count);
}

static mica_op *build_generic(mica_op *op, void *data) {
  (void)data;
  mica_context *context = mica_op_context(op);
  mica_builder *builder = mica_builder_before(op);
  const size_t inputs = mica_op_operand_count(op), count = inputs + mica_op_result_count(op);
  const size_t rank = mica_type_rank(mica_value_type(mica_op_result(op, 0)));
  const draft made = {inputs,
                      count,
                      rank,
                      MICA_SCRATCH(context, mica_value *, count),
                      MICA_SCRATCH(context, const mica_attr *, count),
                      MICA_SCRATCH(context, bool, rank),
                      mica_block_create(context, NULL, NULL, 0)};
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_value_type(i < inputs ? mica_op_operand(op, i) : mica_op_result(op, i - inputs));
    made.operands[i] = i < inputs ? mica_op_operand(op, i) : build_init(builder, op, type);
    made.maps[i] = mica_affine_minor_identity(context, rank, is_tensor(type) ? rank : 0);
    mica_block_append_argument(made.body, type_in_body(type), mica_op_loc(op));
  }
  mica_op *generic = build_body(op, &made) ? draft_build(builder, &made) : NULL;
  if (!generic || !mica_op_verify(mica_block_first_op(made.body)))
    return NULL;
  mica_op_replace(op, mica_op_results(generic), mica_op_result_count(op));
  return generic;
}

static void convert(mica_op *op, void *data) {
  (void)data;
  const char *name = mica_op_name(op);
  const mica_op *generic = find_shape(op) ? attempt_rewrite(op, "elementwise-to-generic", build_generic, NULL) : NULL;
  if (generic)
    MICA_REMARK_AT(generic, MICA_REMARK_PASSED, "takes the place of '{}'", name);
  else
    MICA_REMARK_AT(op, MICA_REMARK_MISSED, "stays, since {}",
                   find_shape(op) ? "it would not be valid on scalars" : "its tensors have no known shape");
}

bool run_elementwise_conversion(mica_op *root, mica_pass *pass) {
  (void)pass;
  transform_each(root, works_on_tensors, convert, NULL);
  return true;
}
