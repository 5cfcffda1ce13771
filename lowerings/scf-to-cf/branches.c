// `convert-scf-to-cf`: turns each structured op into blocks and branches.
//
// The op's block is split after it, into a head and a tail whose arguments stand for its results. Its regions' blocks
// move in between, and its terminators become branches. Regions are lowered from the outside in and blocks from their
// end, so that each op and block moves once.
#include <mica/pass.h>

#include "stack.h"

#include <mica/arith.h>
#include <mica/rewrite.h>
#include <mica/scf.h>

enum { IF_THEN, IF_ELSE };
enum { WHILE_BEFORE, WHILE_AFTER };
enum { SWITCH_DEFAULT, SWITCH_CASES };

static mica_op *terminator_of(const mica_op *op, size_t region) {
  return mica_block_last_op(mica_op_entry(op, region));
}

static mica_sign sign_of(const mica_op *loop) {
  return mica_op_attr(loop, "unsignedCmp") ? MICA_AS_UNSIGNED : MICA_AS_SIGNED;
}

// Where an op stood.
typedef struct gap {
  mica_op *op;
  mica_builder *builder;
  mica_block *tail;
} gap;

static gap open_gap(mica_op *op) {
  return (gap){op, mica_builder_before(op), mica_block_split(mica_op_block(op), mica_op_next(op))};
}

// Moves a region's blocks into the gap, and returns the first.
static mica_block *move_region(const gap *at, size_t index) {
  mica_block *entry = mica_op_entry(at->op, index);
  mica_region_move_blocks(mica_op_region(at->op, index), mica_block_region(at->tail), at->tail);
  return entry;
}

static void jump(mica_builder *builder, mica_block *target, mica_value *const *values, size_t count) {
  MICA_BUILD(builder, "cf.br", .operands = values, .operand_count = count, MICA_SUCCESSORS(target));
}

// Passes values only if the condition holds.
static void branch(mica_builder *builder, mica_value *condition, mica_block *then, mica_value *const *values,
                   size_t count, mica_block *otherwise) {
  MICA_BUILD(builder, "cf.cond_br", MICA_SUCCESSORS(then, otherwise),
             MICA_FIELDS(MICA_FIELD("condition", condition), {"true_arguments", values, count}));
}

static void replace_with_jump(mica_builder *builder, mica_op *terminator, mica_block *target) {
  mica_builder_set_before(builder, terminator);
  jump(builder, target, mica_op_operands(terminator), mica_op_operand_count(terminator));
  mica_op_erase(terminator);
}

// Moves a region whose yields go to the tail. Returns where it starts, which for an empty one is the tail.
static mica_block *move_yielding_region(const gap *at, size_t index) {
  MICA_EACH_BLOCK (block, mica_op_region(at->op, index))
    if (mica_op_is(mica_block_last_op(block), "scf.yield"))
      replace_with_jump(at->builder, mica_block_last_op(block), at->tail);
  mica_builder_set_before(at->builder, at->op);
  return mica_op_entry(at->op, index) ? move_region(at, index) : at->tail;
}

static void replace_with_tail_arguments(const gap *at) {
  const size_t count = mica_op_result_count(at->op);
  for (size_t i = 0; i < count; i++)
    mica_block_append_argument(at->tail, mica_value_type(mica_op_result(at->op, i)), mica_op_loc(at->op));
  mica_op_replace(at->op, mica_block_arguments(at->tail), count);
}

static void lower_execute_region(mica_op *op) {
  const gap at = open_gap(op);
  jump(at.builder, move_yielding_region(&at, 0), NULL, 0);
  replace_with_tail_arguments(&at);
}

static void lower_if(mica_op *op) {
  const gap at = open_gap(op);
  mica_block *then = move_yielding_region(&at, IF_THEN), *otherwise = move_yielding_region(&at, IF_ELSE);
  branch(at.builder, mica_op_field(op, "condition"), then, NULL, 0, otherwise);
  replace_with_tail_arguments(&at);
}

// The selector becomes an i64, since in any narrower type two cases could be the same.
static void lower_index_switch(mica_op *op) {
  mica_context *context = mica_op_context(op);
  const gap at = open_gap(op);
  const size_t cases = mica_op_region_count(op) - SWITCH_CASES;
  mica_block **targets = MICA_SCRATCH(context, mica_block *, cases + 1);
  for (size_t i = 0; i < cases; i++)
    targets[SWITCH_CASES + i] = move_yielding_region(&at, SWITCH_CASES + i);
  targets[SWITCH_DEFAULT] = move_yielding_region(&at, SWITCH_DEFAULT);
  const mica_type *i64 = mica_type_int(context, 64);
  const mica_attr *values = cases ? mica_attr_dense(mica_type_vector(i64, &(int64_t){(int64_t)cases}, 1, NULL),
                                                    mica_elements_data(mica_op_attr(op, "cases")))
                                  : NULL;
  const mica_attr *sizes =
      mica_attr_int_array(mica_type_int(context, 32), MICA_SCRATCH(context, int64_t, cases), cases);
  mica_value *flag =
      MICA_BUILD_VALUE(at.builder, "arith.index_cast", MICA_OPERANDS(mica_op_operand(op, 0)), MICA_RESULTS(i64));
  MICA_BUILD(at.builder, "cf.switch", MICA_FIELDS(MICA_FIELD("flag", flag)), .successors = targets,
             .successor_count = cases + 1, MICA_NAMED_ATTRS({"case_values", values}, {"case_operand_segments", sizes}));
  replace_with_tail_arguments(&at);
}

static void lower_while(mica_op *op) {
  const gap at = open_gap(op);
  mica_op *condition = terminator_of(op, WHILE_BEFORE), *yield = terminator_of(op, WHILE_AFTER);
  mica_block *before = move_region(&at, WHILE_BEFORE), *after = move_region(&at, WHILE_AFTER);
  jump(at.builder, before, mica_op_operands(op), mica_op_operand_count(op));
  replace_with_jump(at.builder, yield, before);
  size_t count;
  mica_value **values = mica_op_field_values(condition, "values", &count);
  mica_builder_set_before(at.builder, condition);
  branch(at.builder, mica_op_field(condition, "condition"), after, values, count, at.tail);
  mica_op_erase(condition);
  mica_op_replace(op, values, count);
}

static mica_flags overflows_of_sum(mica_number *a, mica_number *b, uint32_t width) {
  mica_int_resize(a, a, width, MICA_AS_SIGNED);
  mica_int_resize(b, b, width, MICA_AS_SIGNED);
  return mica_int_add(a, a, b);
}

// Whether a step from below the upper bound may pass the end of the counter's type.
static bool may_wrap(const mica_op *loop) {
  const mica_attr *step = mica_value_constant(mica_op_field(loop, "step"));
  if (mica_attr_is_int(step, 1))
    return false;
  const mica_flags wrapped = sign_of(loop) == MICA_AS_SIGNED ? MICA_FLAG_SIGNED_OVERFLOW : MICA_FLAG_UNSIGNED_OVERFLOW;
  mica_number upper = {0}, stride = {0};
  const mica_value *bound = mica_op_field(loop, "upper");
  const bool is_safe = mica_attr_get_number(mica_value_constant(bound), &upper) &&
                       mica_attr_get_number(step, &stride) &&
                       !(overflows_of_sum(&upper, &stride, mica_value_width(bound)) & wrapped);
  mica_number_clear(&upper);
  mica_number_clear(&stride);
  return !is_safe;
}

// A step that might wrap goes no further than the bound, whose distance always fits as an unsigned number.
static mica_value *build_next_counter(mica_builder *builder, const mica_op *loop, mica_value *counter) {
  mica_value *step = mica_op_field(loop, "step");
  if (may_wrap(loop)) {
    mica_value *left = MICA_BUILD_VALUE(builder, "arith.subi", MICA_OPERANDS(mica_op_field(loop, "upper"), counter));
    step = MICA_BUILD_VALUE(builder, "arith.minui", MICA_OPERANDS(left, step));
  }
  return MICA_BUILD_VALUE(builder, "arith.addi", MICA_OPERANDS(counter, step));
}

static void jump_to_turn(mica_builder *builder, mica_block *test, mica_value *counter, mica_value *const *carried,
                         size_t count) {
  MICA_BUILD(builder, "cf.br", MICA_SUCCESSORS(test),
             MICA_FIELDS(MICA_FIELD("arguments", counter), {"arguments", carried, count}));
}

static void lower_for(mica_op *op) {
  release_stack_memory(op);
  const gap at = open_gap(op);
  size_t count;
  mica_value **initial = mica_op_field_values(op, "initial", &count), **carried = mica_scf_carried(op);
  mica_value *counter = mica_scf_counter(op);
  mica_op *yield = terminator_of(op, 0);
  mica_block *test = move_region(&at, 0), *body = mica_block_split(test, mica_block_first_op(test));

  mica_builder_set_before(at.builder, yield);
  jump_to_turn(at.builder, test, build_next_counter(at.builder, op, counter), mica_op_operands(yield), count);
  mica_op_erase(yield);

  mica_builder_set_point(at.builder, test, NULL);
  const mica_cmpi_predicate below = sign_of(op) == MICA_AS_SIGNED ? MICA_CMPI_SLT : MICA_CMPI_ULT;
  branch(at.builder, mica_arith_compare(at.builder, below, counter, mica_op_field(op, "upper")), body, NULL, 0,
         at.tail);

  mica_builder_set_before(at.builder, op);
  jump_to_turn(at.builder, test, mica_op_field(op, "lower"), initial, count);
  mica_op_replace(op, carried, count);
}

// Makes the body of the parallel loop `grid` the innermost turn of a nest.
static bool move_body(mica_builder *builder, mica_value *const *counters, mica_value **carried, void *grid) {
  mica_block *body = mica_op_entry(grid, 0);
  mica_op *reduce = mica_block_last_op(body);
  mica_block_merge(body, mica_builder_block(builder), NULL, counters, mica_block_argument_count(body));
  mica_value **combined = mica_scf_inline_reductions(reduce, carried);
  for (size_t i = 0; i < mica_op_result_count(grid); i++)
    carried[i] = combined[i];
  mica_op_erase(reduce);
  return true;
}

// A parallel loop may run in any order, so it becomes a nest of `scf.for`, which is lowered in turn.
static void lower_parallel(mica_op *op) {
  const mica_scf_grid grid = {
      MICA_SCF_GRID,
      .lower = mica_op_field_values(op, "lower", NULL),
      .upper = mica_op_field_values(op, "upper", NULL),
      .step = mica_op_field_values(op, "step", NULL),
      .rank = mica_op_field_count(op, "step"),
      .initial = mica_op_field_values(op, "initial", NULL),
      .count = mica_op_result_count(op),
      .body = move_body,
      .user_data = op,
  };
  mica_value **results = mica_scf_build_nest(mica_builder_before(op), &grid);
  mica_op *outermost = mica_op_previous(op);
  mica_op_replace(op, results, grid.count);
  lower_for(outermost);
}

static void lower_forall(mica_op *op) {
  lower_for(mica_scf_serialize(op));
}

// The pass

typedef void (*lowering)(mica_op *op);

static lowering lowering_of(const mica_op *op) {
  static const struct {
    const char *name;
    lowering lower;
  } lowerings[] = {
      {"scf.for", lower_for},
      {"scf.if", lower_if},
      {"scf.while", lower_while},
      {"scf.index_switch", lower_index_switch},
      {"scf.execute_region", lower_execute_region},
      {"scf.parallel", lower_parallel},
  };
  for (size_t i = 0; i < MICA_COUNT(lowerings); i++)
    if (mica_op_is(op, lowerings[i].name))
      return lowerings[i].lower;
  return mica_scf_can_serialize(op) ? lower_forall : NULL;
}

// New blocks come right after this one, so the caller meets them next. Other ops with regions go on `holders`.
static bool lower_block(mica_block *block, mica_list *holders) {
  mica_arena *scratch = mica_context_scratch(mica_block_context(block));
  for (mica_op *op = mica_block_last_op(block), *previous; op; op = previous) {
    previous = mica_op_previous(op);
    const lowering lower = mica_op_region_count(op) ? lowering_of(op) : NULL;
    if (!lower)
      continue;
    if (mica_region_is_single_block(mica_block_region(block)) || !mica_op_next(op))
      return MICA_OP_ERROR(op, "cannot become branches inside '{}', which holds a single block",
                           mica_op_name(mica_block_parent(block)));
    if (!mica_rewrite_begin(op, "lower-to-branches"))
      continue;
    const mica_mark mark = mica_arena_mark(scratch);
    lower(op);
    mica_rewrite_end(mica_block_context(block));
    mica_arena_rewind(scratch, mark);
  }
  MICA_EACH_OP (op, block)
    if (mica_op_region_count(op) && !lowering_of(op))
      mica_list_push(holders, op);
  return true;
}

// If there is a list `isolated`, ops of that trait go on it and are not entered.
static bool lower_inside(const mica_op *root, mica_list *isolated) {
  mica_list *holders = mica_list_create(mica_context_scratch(mica_op_context(root)));
  mica_list_push(holders, root);
  const mica_op *op;
  for (size_t next = 0; (op = mica_list_at(holders, next)); next++) {
    if (isolated && op != root && mica_op_has_trait(op, MICA_TRAIT_ISOLATED)) {
      mica_list_push(isolated, op);
      continue;
    }
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      for (mica_block *block = mica_op_entry(op, i); block; block = mica_block_next(block))
        if (!lower_block(block, holders))
          return false;
  }
  return true;
}

static bool lower_isolated(size_t index, void *isolated) {
  return lower_inside(mica_list_at(isolated, index), NULL);
}

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_context *context = mica_op_context(root);
  mica_list *isolated = mica_list_create(mica_context_scratch(context));
  return lower_inside(root, isolated) &&
         mica_context_run_parallel(context, mica_list_count(isolated), lower_isolated, isolated);
}

const mica_pass_def scf_to_cf_passes[] = {
    {
        MICA_PASS("convert-scf-to-cf", "Turns structured loops and conditionals into branches."),
        .title = "SCFToControlFlowPass",
        .description =
            "Stack memory that a loop freed after each turn is allocated once if its size is fixed, and otherwise "
            "on the heap. Where neither is safe it lasts until the function returns, with a warning. "
            "`allow-pattern-rollback` is accepted for MLIR's sake, and changes nothing.",
        .options = "allow-pattern-rollback: bool = true",
        .depends = "scf, arith, cf",
        .run = run,
    },
    {0},
};
