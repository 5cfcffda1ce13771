// `convert-scf-to-cf`: turns each structured op into blocks and branches.
//
// The op's block is split after it, into a head and a tail whose arguments stand for its results. Its regions' blocks
// move in between, and its terminators become branches. Regions are lowered from the outside in and blocks from their
// end, so that each op and block moves once.
#include <mica/scf_to_cf.h>

#include "stack.h"

#include <mica/arith.h>
#include <mica/rewrite.h>
#include <mica/scf.h>

enum { FOR_LOWER, FOR_UPPER, FOR_STEP, FOR_INITIAL };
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
  MICA_BUILD(at.builder, "cf.cond_br", MICA_OPERANDS(mica_op_operand(op, 0)), MICA_SEGMENTS(1, 0, 0),
             MICA_SUCCESSORS(then, otherwise));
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
  MICA_BUILD(at.builder, "cf.switch", MICA_OPERANDS(flag), MICA_SEGMENTS(1, 0, 0), .successors = targets,
             .successor_count = cases + 1, MICA_NAMED_ATTRS({"case_values", values}, {"case_operand_segments", sizes}));
  replace_with_tail_arguments(&at);
}

static void lower_while(mica_op *op) {
  const gap at = open_gap(op);
  mica_op *condition = terminator_of(op, WHILE_BEFORE), *yield = terminator_of(op, WHILE_AFTER);
  mica_block *before = move_region(&at, WHILE_BEFORE), *after = move_region(&at, WHILE_AFTER);
  jump(at.builder, before, mica_op_operands(op), mica_op_operand_count(op));
  replace_with_jump(at.builder, yield, before);
  const size_t count = mica_op_result_count(op);
  mica_value **values = mica_op_operands(condition);
  mica_builder_set_before(at.builder, condition);
  MICA_BUILD(at.builder, "cf.cond_br", .operands = values, .operand_count = 1 + count, MICA_SEGMENTS(1, count, 0),
             MICA_SUCCESSORS(after, at.tail));
  mica_op_erase(condition);
  mica_op_replace(op, values + 1, count);
}

static mica_value *build_is_below(mica_builder *builder, mica_value *lhs, mica_value *rhs, mica_sign sign) {
  mica_context *context = mica_builder_context(builder);
  const mica_cmpi_predicate predicate = sign == MICA_AS_SIGNED ? MICA_CMPI_SLT : MICA_CMPI_ULT;
  return MICA_BUILD_VALUE(builder, "arith.cmpi", MICA_OPERANDS(lhs, rhs),
                          MICA_NAMED_ATTRS({"predicate", mica_attr_enum(context, "arith.cmpi_predicate", predicate)}));
}

static mica_flags overflows_of_sum(mica_number *a, mica_number *b, uint32_t width) {
  mica_int_resize(a, a, width, MICA_AS_SIGNED);
  mica_int_resize(b, b, width, MICA_AS_SIGNED);
  return mica_int_add(a, a, b);
}

// Whether a step from below the upper bound may pass the end of the counter's type.
static bool may_wrap(const mica_op *loop) {
  const mica_attr *step = mica_value_constant(mica_op_operand(loop, FOR_STEP));
  if (mica_attr_is_int(step, 1))
    return false;
  const mica_flags wrapped = sign_of(loop) == MICA_AS_SIGNED ? MICA_FLAG_SIGNED_OVERFLOW : MICA_FLAG_UNSIGNED_OVERFLOW;
  mica_number upper = {0}, stride = {0};
  const mica_value *bound = mica_op_operand(loop, FOR_UPPER);
  const bool is_safe = mica_attr_get_number(mica_value_constant(bound), &upper) &&
                       mica_attr_get_number(step, &stride) &&
                       !(overflows_of_sum(&upper, &stride, mica_value_width(bound)) & wrapped);
  mica_number_clear(&upper);
  mica_number_clear(&stride);
  return !is_safe;
}

// A step that might wrap goes no further than the bound, whose distance always fits as an unsigned number.
static mica_value *build_next_counter(mica_builder *builder, const mica_op *loop, mica_value *counter) {
  mica_value *step = mica_op_operand(loop, FOR_STEP);
  if (may_wrap(loop)) {
    mica_value *left =
        MICA_BUILD_VALUE(builder, "arith.subi", MICA_OPERANDS(mica_op_operand(loop, FOR_UPPER), counter));
    step = MICA_BUILD_VALUE(builder, "arith.minui", MICA_OPERANDS(left, step));
  }
  return MICA_BUILD_VALUE(builder, "arith.addi", MICA_OPERANDS(counter, step));
}

static void lower_for(mica_op *op) {
  release_stack_memory(op);
  const gap at = open_gap(op);
  const size_t carried = mica_op_result_count(op);
  mica_op *yield = terminator_of(op, 0);
  mica_block *test = move_region(&at, 0), *body = mica_block_split(test, mica_block_first_op(test));
  mica_value **operands = mica_op_operands(op), **arguments = mica_block_arguments(test);

  mica_builder_set_before(at.builder, yield);
  mica_value *next = build_next_counter(at.builder, op, arguments[0]);
  mica_op_splice_operands(yield, 0, 0, &next, 1);
  replace_with_jump(at.builder, yield, test);

  mica_builder_set_point(at.builder, test, NULL);
  MICA_BUILD(at.builder, "cf.cond_br",
             MICA_OPERANDS(build_is_below(at.builder, arguments[0], operands[FOR_UPPER], sign_of(op))),
             MICA_SEGMENTS(1, 0, 0), MICA_SUCCESSORS(body, at.tail));

  mica_builder_set_before(at.builder, op);
  operands[FOR_INITIAL - 1] = operands[FOR_LOWER];
  jump(at.builder, test, operands + FOR_INITIAL - 1, 1 + carried);
  mica_op_replace(op, arguments + 1, carried);
}

// Builds the loop over one dimension of a grid, and leaves the builder in its empty body.
static mica_op *build_dimension(mica_builder *builder, const mica_op *grid, size_t index, mica_value *const *initial) {
  const size_t rank = mica_block_argument_count(mica_op_entry(grid, 0)), carried = mica_op_result_count(grid);
  mica_value **operands = MICA_SCRATCH(mica_op_context(grid), mica_value *, FOR_INITIAL + carried);
  for (size_t i = 0; i < FOR_INITIAL + carried; i++)
    operands[i] = i < FOR_INITIAL ? mica_op_operand(grid, i * rank + index) : initial[i - FOR_INITIAL];
  const mica_type **types = mica_value_types(operands + FOR_STEP, 1 + carried);
  mica_op *loop = MICA_BUILD(builder, "scf.for", .operands = operands, .operand_count = FOR_INITIAL + carried,
                             .result_types = types + 1, .result_count = carried);
  mica_builder_add_block(builder, mica_op_region(loop, 0), types, 1 + carried);
  return loop;
}

// A parallel loop may run in any order, so it becomes a nest of `scf.for`, which is lowered in turn.
static void lower_parallel(mica_op *op) {
  mica_builder *builder = mica_builder_before(op);
  mica_block *body = mica_op_entry(op, 0);
  const size_t rank = mica_block_argument_count(body), count = mica_op_result_count(op);
  mica_value **counters = mica_block_arguments(body), **carried = mica_op_field_values(op, "initial", NULL);
  mica_op *outermost = NULL;
  for (size_t i = 0; i < rank; i++) {
    mica_op *loop = build_dimension(builder, op, i, carried);
    if (outermost) {
      mica_builder_set_after(builder, loop);
      MICA_BUILD(builder, "scf.yield", .operands = mica_op_results(loop), .operand_count = count);
      mica_builder_set_point(builder, mica_op_entry(loop, 0), NULL);
    }
    outermost = outermost ? outermost : loop;
    counters[i] = mica_block_argument(mica_op_entry(loop, 0), 0);
    carried = mica_block_arguments(mica_op_entry(loop, 0)) + 1;
  }
  mica_op *reduce = mica_block_last_op(body);
  mica_block_merge(body, mica_builder_block(builder), NULL, counters, rank);
  MICA_BUILD(builder, "scf.yield", .operands = mica_scf_inline_reductions(reduce, carried), .operand_count = count);
  mica_op_erase(reduce);
  mica_op_replace(op, mica_op_results(outermost), count);
  lower_for(outermost);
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
  return NULL;
}

static bool holds_one_block(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_NO_TERMINATOR) || mica_op_has_trait(op, MICA_TRAIT_GRAPH) ||
         mica_op_has_trait(op, MICA_TRAIT_IMPLICIT_TERMINATOR);
}

// New blocks come right after this one, so the caller meets them next. Other ops with regions go on `holders`.
static bool lower_block(mica_block *block, mica_list *holders) {
  mica_arena *scratch = mica_context_scratch(mica_block_context(block));
  for (mica_op *op = mica_block_last_op(block), *previous; op; op = previous) {
    previous = mica_op_previous(op);
    const lowering lower = mica_op_region_count(op) ? lowering_of(op) : NULL;
    if (!lower)
      continue;
    if (holds_one_block(mica_block_parent(block)) || !mica_op_next(op))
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

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_list *holders = mica_list_create(mica_context_scratch(mica_op_context(root)));
  for (const mica_op *op = root; op; op = mica_list_pop(holders))
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      for (mica_block *block = mica_op_entry(op, i); block; block = mica_block_next(block))
        if (!lower_block(block, holders))
          return false;
  return true;
}

const mica_pass_def *mica_scf_to_cf_passes(void) {
  static const mica_pass_def passes[] = {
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
  return passes;
}
