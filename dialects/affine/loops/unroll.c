// Peeling and unrolling, which keep the order of all turns and so need no dependences.
#include "loops.h"

// How many ops the copies of one loop may come to.
enum { SIZE_LIMIT = 1 << 18 };

// Peeling

static bool can_peel(const mica_op *loop, const char *done) {
  // Where the rest starts would be the least of several bounds, and a loop starts at the greatest.
  return (mica_attr_child_count(affine_map_at(loop, LOWER_BOUND)) == 1 &&
          mica_attr_child_count(affine_map_at(loop, UPPER_BOUND)) == 1) ||
         REFUSE(loop, done, "it has several bounds at one end, so the turns that are left over make no loop");
}

static mica_op *peel(mica_op *loop, int64_t multiple) {
  input_list inputs = affine_new_inputs(mica_op_context(loop));
  const loop_bounds bounds = loop_read_bounds(&inputs, loop);
  const mica_attr *lower = mica_attr_child(bounds.lower, 0);
  const mica_attr *groups = expression_by(MICA_AFFINE_FLOOR_DIV, loop_turns_to(&bounds, 0), multiple);
  const mica_attr *split =
      mica_affine_binary(MICA_AFFINE_ADD, expression_by(MICA_AFFINE_MUL, groups, multiple * bounds.step), lower);
  // If the upper bound is below the lower one, so is the split.
  const applied_map start = loop_make_map(&inputs, (const mica_attr *[]){split, lower}, 2, TAKES_GREATEST);
  const applied_map end = loop_make_map(&inputs, &split, 1, TAKES_LEAST);
  mica_op *rest = mica_op_clone(loop, NULL);
  mica_op_insert(rest, mica_op_block(loop), mica_op_next(loop));
  for (size_t i = 0; i < mica_op_result_count(loop); i++)
    mica_value_replace_uses(mica_op_result(loop, i), mica_op_result(rest, i));
  mica_op_set_field(rest, "initial", mica_op_results(loop), mica_op_result_count(loop));
  affine_set_map(rest, LOWER_BOUND, &start);
  affine_set_map(loop, UPPER_BOUND, &end);
  return rest;
}

mica_op *loop_peel_if_needed(mica_op *loop, int64_t multiple) {
  return loop_turns_divide_by(loop, multiple) ? NULL : peel(loop, multiple);
}

mica_op *mica_affine_loop_peel(mica_op *loop, int64_t multiple) {
  if (!loop_expect(loop, multiple, __func__) || !can_peel(loop, "peeled") ||
      !(loop_can_scale_step(loop, multiple) || REFUSE(loop, "peeled", "the multiple is too large")))
    return NULL;
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, "is peeled to a multiple of {} turns", multiple);
  return peel(loop, multiple);
}

// Copying turns

static bool copies_fit(const mica_op *loop, uint64_t copies) {
  uint64_t size = 0;
  MICA_EACH_NESTED_OP (op, loop)
    if (copies > SIZE_LIMIT || (size += copies) > SIZE_LIMIT)
      return false;
  return true;
}

mica_value *loop_copy_of(const mica_map *mapping, mica_value *value) {
  mica_value *copy = mica_map_get(mapping, value);
  return copy ? copy : value;
}

// Builds the turns from `from` to below `to`, perhaps at the end of the body itself. The first of all turns has the
// counter `first`. `carried` comes and goes as the values between turns.
static void build_turns(mica_builder *builder, const mica_op *loop, mica_value *first, uint64_t from, uint64_t to,
                        mica_value **carried) {
  const mica_block *body = mica_op_entry(loop, 0);
  const mica_op *yield = loop_yield(loop), *last = mica_op_previous(yield);
  const bool counts = mica_value_first_use(loop_counter(loop));
  mica_map *mapping = mica_map_create(mica_context_scratch(mica_op_context(loop)));
  for (uint64_t turn = from; turn < to; turn++) {
    mica_map_clear(mapping);
    if (counts)
      mica_map_set(mapping, loop_counter(loop),
                   loop_build_offset(builder, first, (int64_t)(turn * (uint64_t)affine_counter_step(loop, 0))));
    for (size_t i = 0; i < mica_op_result_count(loop); i++)
      mica_map_set(mapping, mica_block_argument(body, 1 + i), carried[i]);
    for (const mica_op *op = last ? mica_block_first_op(body) : NULL; op; op = op == last ? NULL : mica_op_next(op))
      mica_builder_insert(builder, mica_op_clone(op, mapping));
    for (size_t i = 0; i < mica_op_result_count(loop); i++)
      carried[i] = loop_copy_of(mapping, mica_op_operand(yield, i));
  }
}

// Unrolling fully

// A loop frees its stack memory after each turn, and its copies would not.
static bool takes_stack_memory(const mica_op *loop) {
  for (const mica_op *op = mica_op_walk_next(loop, loop, true); op;
       op = mica_op_walk_next(op, loop, !mica_op_may_be_allocation_scope(op)))
    if (mica_op_has_trait(op, MICA_TRAIT_ON_STACK))
      return true;
  return false;
}

static const char *find_reason_to_stay(const mica_op *loop) {
  uint64_t turns;
  return !loop_has_modest_steps(loop)      ? "its step is too large"
         : !loop_count_turns(loop, &turns) ? "its number of turns is no constant"
         : !copies_fit(loop, turns)        ? "its copies would be too large"
         : takes_stack_memory(loop)        ? "its stack memory would pile up"
         : mica_op_is_used_early(loop)     ? "a result is used before it"
                                           : NULL;
}

bool loop_can_unroll_fully(const mica_op *loop) {
  const char *reason = find_reason_to_stay(loop);
  return !reason || REFUSE(loop, "unrolled fully", reason);
}

static void replace_by_turns(mica_op *loop, uint64_t turns) {
  mica_builder *builder = mica_builder_before(loop);
  const applied_map lower = affine_get_map(loop, LOWER_BOUND);
  mica_value **carried = mica_op_field_values(loop, "initial", NULL), *first = NULL;
  if (turns && mica_value_first_use(loop_counter(loop)))
    first = MICA_BUILD_OR_FOLD(builder, "affine.apply", MICA_NAMED_ATTRS({"map", lower.map}),
                               MICA_FIELDS({"inputs", lower.inputs, lower.count}));
  build_turns(builder, loop, first, 0, turns, carried);
  mica_op_replace(loop, carried, mica_op_result_count(loop));
}

void loop_unroll_fully(mica_op *loop) {
  uint64_t turns;
  loop_count_turns(loop, &turns);
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, turns == 1 ? "is replaced by its one turn" : "is replaced by its {} turns",
                 turns);
  replace_by_turns(loop, turns);
}

void loop_promote_if_single(mica_op *loop) {
  uint64_t turns;
  if (loop && loop_count_turns(loop, &turns) && turns <= 1 && !find_reason_to_stay(loop))
    replace_by_turns(loop, turns);
}

bool mica_affine_loop_unroll_fully(mica_op *loop) {
  if (!loop_expect(loop, 1, __func__) || !loop_can_unroll_fully(loop))
    return false;
  loop_unroll_fully(loop);
  return true;
}

// Unrolling by a factor

bool loop_can_unroll(const mica_op *loop, int64_t factor, const char *done) {
  uint64_t turns;
  if (loop_count_turns(loop, &turns) && turns < (uint64_t)factor)
    return REFUSE(loop, done, "it has fewer turns than the factor");
  if (!loop_can_scale_step(loop, factor) || !copies_fit(loop, (uint64_t)factor))
    return REFUSE(loop, done, "its step or its copies would be too large");
  return loop_turns_divide_by(loop, factor) || can_peel(loop, done);
}

void loop_repeat_body(mica_op *loop, int64_t factor) {
  mica_op *yield = loop_yield(loop);
  mica_value **carried = mica_op_operands(yield);
  mica_builder *builder = mica_builder_before(yield);
  mica_builder_set_loc(builder, mica_op_loc(loop));
  build_turns(builder, loop, loop_counter(loop), 1, (uint64_t)factor, carried);
  mica_op_set_field(yield, "values", carried, mica_op_result_count(loop));
  loop_set_step(loop, affine_counter_step(loop, 0) * factor);
}

static mica_op *unroll(mica_op *loop, int64_t factor) {
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, "is unrolled {} times", factor);
  mica_op *rest = loop_peel_if_needed(loop, factor);
  loop_repeat_body(loop, factor);
  return rest;
}

bool mica_affine_loop_unroll(mica_op *loop, int64_t factor) {
  if (!loop_expect(loop, factor, __func__) || !loop_can_unroll(loop, factor, "unrolled"))
    return false;
  unroll(loop, factor);
  return true;
}

// The pass

static void visit_fully(mica_op *loop, mica_pass *pass) {
  mica_context *context = mica_op_context(loop);
  if (!loop_can_unroll_fully(loop) || !mica_rewrite_begin(loop, "unroll-loop"))
    return;
  loop_unroll_fully(loop);
  loop_end_rewrite(context, pass, "loops unrolled fully");
}

static bool has_at_most(const mica_op *loop, int64_t most) {
  uint64_t turns;
  return loop_count_turns(loop, &turns) && turns <= (uint64_t)most;
}

static void visit_if_short(mica_op *loop, mica_pass *pass) {
  if (has_at_most(loop, mica_pass_option_int(pass, "unroll-full-threshold")))
    visit_fully(loop, pass);
  else
    REFUSE(loop, "unrolled fully", "it may have more turns than the threshold");
}

static void visit_by_factor(mica_op *loop, mica_pass *pass) {
  mica_context *context = mica_op_context(loop);
  const int64_t factor = mica_pass_option_int(pass, "unroll-factor");
  const bool takes_short_loops = factor == 1 || mica_pass_option_int(pass, "unroll-up-to-factor");
  if (factor < 0 || has_at_most(loop, takes_short_loops ? factor : 0)) {
    visit_fully(loop, pass);
    return;
  }
  if (factor == 1 || !loop_can_unroll(loop, factor, "unrolled") || !mica_rewrite_begin(loop, "unroll-loop"))
    return;
  mica_op *rest = unroll(loop, factor);
  if (rest && mica_pass_option_int(pass, "cleanup-unroll") && loop_can_unroll_fully(rest))
    loop_unroll_fully(rest);
  else
    loop_promote_if_single(rest);
  loop_promote_if_single(loop);
  loop_end_rewrite(context, pass, "loops unrolled by the factor");
}

bool loop_run_unrolling(mica_op *root, mica_pass *pass) {
  // By then every step or body is too large to grow.
  enum { ROUND_LIMIT = 64 };
  const int64_t factor = mica_pass_option_int(pass, "unroll-factor"),
                rounds = mica_pass_option_int(pass, "unroll-num-reps");
  if (factor != -1 && !loop_check_option(root, pass, "unroll-factor", factor, 1))
    return false;
  if (factor == -1 && mica_pass_option_int(pass, "unroll-full-threshold") > 0)
    return loop_visit(root, LOOPS_INSIDE_OUT, visit_if_short, pass);
  for (int64_t round = 0; round < rounds && round < ROUND_LIMIT; round++)
    loop_visit(root, INNERMOST_LOOPS, visit_by_factor, pass);
  return true;
}
