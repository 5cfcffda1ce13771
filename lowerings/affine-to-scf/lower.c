// `lower-affine`: computes each map with `arith`, and hands the results to the op of `scf`, `memref` or `vector` that
// does the same as the affine one.
#include <mica/pass.h>

#include "digits.h"

#include <mica/affine_ops.h>
#include <mica/arith.h>
#include <mica/convert.h>
#include <mica/core.h>
#include <mica/scf.h>

// Maps

// One of an op's maps or its set, with the values of its inputs.
typedef struct applied_map {
  const mica_attr *map;
  mica_value *const *inputs;
} applied_map;

// An op's maps take its operands in turn, so this moves `operands` past the inputs.
static applied_map next_map(const mica_op *op, const char *name, mica_value ***operands) {
  const applied_map applied = {mica_op_attr(op, name), *operands};
  *operands += mica_affine_dimension_count(applied.map) + mica_affine_symbol_count(applied.map);
  return applied;
}

static mica_value *build_result(mica_builder *builder, applied_map applied, size_t index) {
  return mica_arith_expand_affine(builder, mica_attr_child(applied.map, index), applied.inputs,
                                  mica_affine_dimension_count(applied.map), mica_affine_symbol_count(applied.map));
}

// Combines some results of a map by the named op.
static mica_value *build_choice(mica_builder *builder, applied_map applied, mica_range results, const char *name) {
  mica_value **values = MICA_SCRATCH(mica_builder_context(builder), mica_value *, results.count);
  for (size_t i = 0; i < results.count; i++)
    values[i] = build_result(builder, applied, results.start + i);
  for (size_t i = 1; i < results.count; i++)
    values[0] = MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(values[0], values[i]));
  return values[0];
}

static mica_value *build_choice_of_all(mica_builder *builder, applied_map applied, const char *name) {
  return build_choice(builder, applied, (mica_range){0, mica_attr_child_count(applied.map)}, name);
}

static mica_value *build_constant(mica_builder *builder, const mica_type *type, int64_t value) {
  return mica_builder_constant(builder, NULL, mica_attr_int(type, value), NULL);
}

static mica_value *build_index(mica_builder *builder, int64_t value) {
  return build_constant(builder, mica_type_index(mica_builder_context(builder)), value);
}

static bool lower_function(mica_op *op, mica_rewriter *rewriter) {
  mica_value **operands = mica_op_operands(op);
  mica_value *result = build_choice_of_all(mica_rewriter_builder(rewriter), next_map(op, "map", &operands),
                                           mica_op_is(op, "affine.min") ? "arith.minsi" : "arith.maxsi");
  return mica_rewriter_replace(rewriter, op, &result, 1);
}

// Loops and conditions

// Builds the named op with the regions and result types of `op`, and replaces that. The yields are lowered in turn.
static bool replace_holder(mica_op *op, mica_rewriter *rewriter, const char *name, const mica_named_values *fields,
                           size_t field_count) {
  const size_t count = mica_op_result_count(op);
  const mica_op *lowered =
      MICA_BUILD(mica_rewriter_builder(rewriter), name, .fields = fields, .field_count = field_count,
                 .result_types = mica_value_types(mica_op_results(op), count), .result_count = count);
  for (size_t i = 0; lowered && i < mica_op_region_count(op); i++)
    mica_region_move_blocks(mica_op_region(op, i), mica_op_region(lowered, i), NULL);
  return lowered && mica_rewriter_replace(rewriter, op, mica_op_results(lowered), count);
}

static bool lower_yield(mica_op *op, mica_rewriter *rewriter) {
  return MICA_BUILD(mica_rewriter_builder(rewriter), "scf.yield", .operands = mica_op_operands(op),
                    .operand_count = mica_op_operand_count(op)) &&
         mica_rewriter_replace(rewriter, op, NULL, 0);
}

static bool lower_for(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value **operands = mica_op_operands(op);
  mica_value *lower = build_choice_of_all(builder, next_map(op, "lowerBoundMap", &operands), "arith.maxsi");
  mica_value *upper = build_choice_of_all(builder, next_map(op, "upperBoundMap", &operands), "arith.minsi");
  mica_value *step = build_index(builder, mica_attr_int_value(mica_op_attr(op, "step")));
  const mica_named_values fields[] = {
      {"lower", &lower, 1}, {"upper", &upper, 1}, {"step", &step, 1}, {"initial", operands, mica_op_result_count(op)}};
  return replace_holder(op, rewriter, "scf.for", fields, MICA_COUNT(fields));
}

static bool lower_if(mica_op *op, mica_rewriter *rewriter) {
  mica_context *context = mica_op_context(op);
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value **operands = mica_op_operands(op), *zero = build_index(builder, 0);
  const applied_map set = next_map(op, "condition", &operands);
  mica_value *all_hold = mica_attr_child_count(set.map) ? NULL : build_constant(builder, mica_type_int(context, 1), 1);
  for (size_t i = 0; i < mica_attr_child_count(set.map); i++) {
    const mica_cmpi_predicate predicate = mica_affine_is_equality(set.map, i) ? MICA_CMPI_EQ : MICA_CMPI_SGE;
    mica_value *holds = mica_arith_compare(builder, predicate, build_result(builder, set, i), zero);
    all_hold = i ? MICA_BUILD_VALUE(builder, "arith.andi", MICA_OPERANDS(all_hold, holds)) : holds;
  }
  return replace_holder(op, rewriter, "scf.if", &(const mica_named_values){"condition", &all_hold, 1}, 1);
}

// Parallel loops

static mica_reduction reduction_at(const mica_op *op, size_t index) {
  return (mica_reduction)mica_attr_int_value(mica_attr_child(mica_op_attr(op, "reductions"), index));
}

static mica_value *build_combination(mica_builder *builder, size_t index, mica_value *a, mica_value *b, void *op) {
  return MICA_BUILD_VALUE(builder, mica_arith_reduction_op(reduction_at(op, index)), MICA_OPERANDS(a, b));
}

static bool move_body(mica_builder *builder, mica_value *const *counters, mica_value **values, void *op) {
  mica_block *body = mica_op_entry(op, 0);
  mica_op *yield = mica_block_last_op(body);
  mica_block_merge(body, mica_builder_block(builder), mica_builder_next_op(builder), counters,
                   mica_block_argument_count(body));
  mica_op_copy_operands(yield, values, mica_op_operand_count(yield));
  mica_op_erase(yield);
  return true;
}

// Moves `results` on to those of a map that bound the next counter.
static mica_range next_group(mica_range *results, const mica_attr *groups, size_t counter) {
  return *results = (mica_range){results->start + results->count, (size_t)mica_elements_int(groups, counter)};
}

static bool lower_parallel(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const size_t rank = mica_block_argument_count(mica_op_entry(op, 0)), count = mica_op_result_count(op);
  mica_value **lower = MICA_SCRATCH(mica_op_context(op), mica_value *, 3 * rank + count + 1), **upper = lower + rank,
             **step = upper + rank, **initial = step + rank, **operands = mica_op_operands(op);
  const applied_map lowers = next_map(op, "lowerBoundsMap", &operands),
                    uppers = next_map(op, "upperBoundsMap", &operands);
  mica_range from = {0}, to = {0};
  for (size_t i = 0; i < rank; i++) {
    lower[i] =
        build_choice(builder, lowers, next_group(&from, mica_op_attr(op, "lowerBoundsGroups"), i), "arith.maxsi");
    upper[i] = build_choice(builder, uppers, next_group(&to, mica_op_attr(op, "upperBoundsGroups"), i), "arith.minsi");
  }
  for (size_t i = 0; i < rank; i++)
    step[i] = build_index(builder, mica_attr_int_value(mica_attr_child(mica_op_attr(op, "steps"), i)));
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_value_type(mica_op_result(op, i));
    if (!(initial[i] = mica_builder_constant(builder, NULL, mica_reduction_start(reduction_at(op, i), type), NULL)))
      return mica_rewriter_decline(rewriter, "'arith' cannot reduce by \"assign\", nor integers that have a sign");
  }
  mica_value **results = mica_scf_build_parallel(
      builder, &(const mica_scf_grid){MICA_SCF_GRID, .lower = lower, .upper = upper, .step = step, .rank = rank,
                                      .initial = initial, .count = count, .body = move_body,
                                      .combine = build_combination, .user_data = op});
  return results && mica_rewriter_replace(rewriter, op, results, count);
}

// Memory

// Adds a buffer and its indices to the operands of the new op.
static void push_place(mica_builder *builder, mica_list *list, const mica_op *op, const char *map,
                       mica_value ***operands) {
  mica_list_push(list, *(*operands)++);
  const applied_map indices = next_map(op, map, operands);
  for (size_t i = 0; i < mica_attr_child_count(indices.map); i++)
    mica_list_push(list, build_result(builder, indices, i));
}

// Adds the operands from `rest` on, and replaces the op by the one that the pattern names.
static bool replace_access(mica_op *op, mica_rewriter *rewriter, mica_list *list, size_t rest) {
  for (size_t i = rest; i < mica_op_operand_count(op); i++)
    mica_list_push(list, mica_op_operand(op, i));
  const size_t count = mica_op_result_count(op);
  const mica_named_attr hints[] = {{"isWrite", mica_op_attr(op, "isWrite")},
                                   {"localityHint", mica_op_attr(op, "localityHint")},
                                   {"isDataCache", mica_op_attr(op, "isDataCache")}};
  const mica_op *lowered = MICA_BUILD(
      mica_rewriter_builder(rewriter), mica_rewriter_user_data(rewriter), .operands = mica_list_items(list),
      .operand_count = mica_list_count(list), .result_types = mica_value_types(mica_op_results(op), count),
      .result_count = count, .attrs = hints, .attr_count = mica_op_is(op, "affine.prefetch") ? MICA_COUNT(hints) : 0);
  return lowered && mica_rewriter_replace(rewriter, op, mica_op_results(lowered), count);
}

static mica_list *new_list(const mica_op *op) {
  return mica_list_create(mica_context_scratch(mica_op_context(op)));
}

static bool lower_access(mica_op *op, mica_rewriter *rewriter) {
  mica_list *list = new_list(op);
  mica_value **first = mica_op_operands(op), **operands = first;
  if (mica_op_field_range(op, "value", &(mica_range){0}))
    mica_list_push(list, *operands++);
  push_place(mica_rewriter_builder(rewriter), list, op, mica_op_is(op, "affine.dma_wait") ? "tag_map" : "map",
             &operands);
  return replace_access(op, rewriter, list, (size_t)(operands - first));
}

// The count goes from after the tag to before it.
static bool lower_dma_start(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_list *list = new_list(op), *tag = new_list(op);
  mica_value **first = mica_op_operands(op), **operands = first;
  push_place(builder, list, op, "src_map", &operands);
  push_place(builder, list, op, "dst_map", &operands);
  push_place(builder, tag, op, "tag_map", &operands);
  mica_list_push(list, *operands++);
  for (size_t i = 0; i < mica_list_count(tag); i++)
    mica_list_push(list, mica_list_at(tag, i));
  return replace_access(op, rewriter, list, (size_t)(operands - first));
}

// The pass

// What folds needs no arithmetic.
static bool fold_first(mica_op *op, mica_rewriter *rewriter) {
  const size_t count = mica_op_result_count(op);
  mica_folded *folded = MICA_SCRATCH(mica_op_context(op), mica_folded, count);
  const mica_fold_status status = mica_op_fold(op, folded);
  if (status != MICA_FOLDED)
    return status == MICA_FOLDED_IN_PLACE || mica_rewriter_decline(rewriter, "it does not fold");
  mica_value **values = mica_op_results(op);
  for (size_t i = 0; i < count; i++)
    values[i] = folded[i].value ? folded[i].value
                                : mica_builder_constant(mica_rewriter_builder(rewriter), NULL, folded[i].constant,
                                                        mica_value_type(values[i]));
  return mica_rewriter_replace(rewriter, op, values, count);
}

#define LOWER(name) MICA_PATTERN("lower affine." name, "affine." name)

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("fold affine op",
                  "affine.apply, affine.min, affine.max, affine.delinearize_index, affine.linearize_index"),
     .rewrite = fold_first},
    {LOWER("apply"), .rewrite = lower_function},
    {LOWER("min"), .rewrite = lower_function},
    {LOWER("max"), .rewrite = lower_function},
    {LOWER("for"), .rewrite = lower_for},
    {LOWER("if"), .rewrite = lower_if},
    {LOWER("parallel"), .rewrite = lower_parallel},
    {LOWER("yield"), .rewrite = lower_yield},
    {LOWER("load"), .rewrite = lower_access, .user_data = "memref.load"},
    {LOWER("store"), .rewrite = lower_access, .user_data = "memref.store"},
    {LOWER("vector_load"), .rewrite = lower_access, .user_data = "vector.load"},
    {LOWER("vector_store"), .rewrite = lower_access, .user_data = "vector.store"},
    {LOWER("prefetch"), .rewrite = lower_access, .user_data = "memref.prefetch"},
    {LOWER("dma_wait"), .rewrite = lower_access, .user_data = "memref.dma_wait"},
    {LOWER("dma_start"), .rewrite = lower_dma_start, .user_data = "memref.dma_start"},
    {LOWER("delinearize_index"), .rewrite = lower_affine_delinearize},
    {LOWER("linearize_index"), .rewrite = lower_affine_linearize},
    {0},
};

static bool run(mica_op *root, mica_pass *pass) {
  mica_conversion *conversion = mica_conversion_create(mica_context_scratch(mica_op_context(root)));
  mica_conversion_set_legal(conversion, NULL);
  mica_conversion_set_illegal(conversion, "affine");
  return mica_conversion_apply(conversion, root, mica_pass_state(pass), MICA_CONVERT_PARTIALLY);
}

static const void *prepare(mica_pass *pass, mica_arena *arena) {
  (void)pass;
  mica_context *context = mica_arena_context(arena);
  if (mica_dialect_is_substitute(mica_dialect_find(context, "affine"))) {
    MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                  "'lower-affine' is for the built-in 'affine', whose place another dialect has taken");
    return NULL;
  }
  mica_patterns *set = mica_patterns_create(arena);
  return mica_patterns_add(set, patterns) ? set : NULL;
}

const mica_pass_def affine_to_scf_passes[] = {
    {
        MICA_PASS("lower-affine", "Turns affine ops into those of `arith`, `scf`, `memref` and `vector`."),
        .title = "LowerAffinePass",
        .depends = "affine, arith, memref, scf",
        .prepare = prepare,
        .run = run,
        .gives_way = true,
    },
    {0},
};
