// Building a `linalg.generic` from the parts of other structured ops, and the table of the passes that do so.
#include "passes/nest.h"

#include <mica/arith.h>

// Drafts

draft draft_of(const mica_op *op, const mica_structure *nest) {
  mica_context *context = mica_op_context(op);
  const draft made = {nest->input_count,
                      nest->operand_count,
                      nest->loop_count,
                      mica_op_operands(op),
                      MICA_SCRATCH(context, const mica_attr *, nest->operand_count),
                      MICA_SCRATCH(context, bool, nest->loop_count),
                      nest->body};
  for (size_t i = 0; i < nest->operand_count; i++)
    made.maps[i] = nest->maps[i];
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    made.is_reduction[loop] = nest->is_reduction[loop];
  return made;
}

static const mica_attr *iterator_types(mica_context *context, const draft *made) {
  const mica_attr **kinds = MICA_SCRATCH(context, const mica_attr *, made->loop_count);
  for (size_t loop = 0; loop < made->loop_count; loop++)
    kinds[loop] = mica_attr_enum(context, "linalg.iterator_type", made->is_reduction[loop]);
  return mica_attr_array(context, kinds, made->loop_count);
}

static void use_own_terminator(mica_op *terminator) {
  if (!mica_op_is(terminator, "linalg.yield") &&
      MICA_BUILD(mica_builder_before(terminator), "linalg.yield", .operands = mica_op_operands(terminator),
                 .operand_count = mica_op_operand_count(terminator)))
    mica_op_erase(terminator);
}

mica_op *draft_build(mica_builder *builder, const draft *made) {
  mica_context *context = mica_builder_context(builder);
  mica_op *generic =
      MICA_BUILD(builder, "linalg.generic", .operands = made->operands, .operand_count = made->operand_count,
                 MICA_SEGMENTS(made->input_count, made->operand_count - made->input_count),
                 MICA_NAMED_ATTRS({"indexing_maps", mica_attr_array(context, made->maps, made->operand_count)},
                                  {"iterator_types", iterator_types(context, made)}));
  if (!generic)
    return NULL;
  mica_block_move(made->body, mica_op_region(generic, 0), NULL);
  use_own_terminator(mica_block_last_op(made->body));
  return generic;
}

mica_op *draft_build_for(mica_op *op, const draft *made) {
  mica_op *generic = draft_build(mica_builder_before(op), made);
  if (generic)
    mica_op_set_discardable(generic, mica_op_discardable(op));
  return generic;
}

bool is_plain_generic(const mica_op *op) {
  return mica_op_is(op, "linalg.generic") && !mica_op_attr(op, "library_call");
}

// Maps and bodies

size_t sole_loop(const mica_attr *map, size_t dimension) {
  return mica_affine_kind_of(mica_attr_child(map, dimension)) == MICA_AFFINE_DIMENSION ? chosen_by(map, dimension)
                                                                                       : SIZE_MAX;
}

void count_sole_loops(const mica_attr *map, int64_t amount, int64_t *counts) {
  for (size_t i = 0; i < mica_attr_child_count(map); i++)
    if (sole_loop(map, i) != SIZE_MAX)
      counts[sole_loop(map, i)] += amount;
}

bool body_can_move(const mica_block *body) {
  MICA_EACH_OP (op, body)
    if (!mica_op_operand_count(op) && mica_op_next(op) && !mica_op_has_trait(op, MICA_TRAIT_CONSTANT) &&
        !mica_op_is(op, "linalg.index"))
      return false;
  return true;
}

void body_reindex(mica_block *body, const mica_attr *map, mica_value *const *symbols) {
  const size_t loop_count = mica_affine_dimension_count(map), symbol_count = mica_affine_symbol_count(map);
  MICA_EACH_OP (op, body) {
    if (!mica_op_is(op, "linalg.index"))
      continue;
    mica_builder *builder = mica_builder_before(op);
    const mica_attr *index = mica_attr_child(map, (size_t)mica_attr_int_value(mica_op_attr(op, "dim")));
    mica_value **inputs = MICA_SCRATCH(mica_op_context(op), mica_value *, loop_count + symbol_count);
    // A loop that the expression does not use needs some index all the same, and gets the old one.
    for (size_t i = 0; i < loop_count + symbol_count; i++)
      inputs[i] = i >= loop_count                                     ? symbols[i - loop_count]
                  : mica_affine_uses(index, MICA_AFFINE_DIMENSION, i) ? linalg_build_index(builder, i)
                                                                      : mica_op_result(op, 0);
    mica_op_replace_by(op, mica_arith_expand_affine(builder, index, inputs, loop_count, symbol_count));
  }
}

// Passes

mica_op *attempt_rewrite(mica_op *op, const char *name, mica_op *(*change)(mica_op *op, void *data), void *data) {
  mica_context *context = mica_op_context(op);
  if (!mica_rewrite_begin(op, name))
    return NULL;
  mica_checkpoint_open(context);
  mica_capture *capture = mica_capture_begin(context);
  mica_op *built = change(op, data);
  const bool is_valid = built && mica_structured_verify(built) && !mica_capture_first(capture);
  mica_capture_end(capture, false);
  (is_valid ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  mica_rewrite_end(context);
  return is_valid ? built : NULL;
}

mica_list *gather_ops(mica_op *root, bool (*is_wanted)(const mica_op *op)) {
  mica_list *ops = mica_list_create(mica_context_scratch(mica_op_context(root)));
  MICA_EACH_NESTED_OP (op, root)
    if (is_wanted(op))
      mica_list_push(ops, op);
  return ops;
}

void transform_each(mica_op *root, bool (*is_wanted)(const mica_op *op), void (*transform)(mica_op *op, void *data),
                    void *data) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_list *ops = gather_ops(root, is_wanted);
  for (mica_op *op; (op = mica_list_pop(ops));) {
    const mica_mark mark = mica_arena_mark(scratch);
    transform(op, data);
    mica_arena_rewind(scratch, mark);
  }
}

bool tidy_up(mica_op *root) {
  return mica_rewrite_greedily(root, NULL, &(mica_greedy_options){MICA_GREEDY_OPTIONS, .merge_blocks = true});
}

#define RESOLVING(name)                                                                                                \
  {                                                                                                                    \
    MICA_PASS(name, "Computes the sizes of results from the operands that they are made of."),                         \
        .options = "error-on-pattern-iteration-limit: bool = true", .run = run_size_resolution, .gives_way = true      \
  }

static const mica_pass_def passes[] = {
    {MICA_PASS("linalg-fuse-elementwise-ops", "Computes the elements of a tensor in the one op that reads them."),
     .description = "Without `recompute`, no arithmetic is done more often than it was.",
     .options = "recompute: bool = true", .title = "LinalgElementwiseOpFusionPass", .run = run_elementwise_fusion,
     .gives_way = true},
    {MICA_PASS("convert-elementwise-to-linalg", "Rewrites each elementwise op on tensors as a `linalg.generic`."),
     .title = "ConvertElementwiseToLinalgPass", .run = run_elementwise_conversion, .gives_way = true},
    {MICA_PASS("linalg-fold-unit-extent-dims", "Drops the loops and dimensions of size 1 from each `linalg.generic`."),
     .options = "use-rank-reducing-slices: bool", .title = "LinalgFoldUnitExtentDimsPass", .run = run_unit_folding,
     .gives_way = true},
    RESOLVING("resolve-shaped-type-result-dims"),
    RESOLVING("resolve-ranked-shaped-type-result-dims"),
    {0},
};

const mica_dialect_def linalg_transforming_part = {MICA_DIALECT_PART, .passes = passes};
