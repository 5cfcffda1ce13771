// `scf-unroll`: copies the body of an `scf.for`, to run fewer turns or none.
//
// An innermost loop with few enough turns is replaced by a copy for each. With a factor, any other whose step is
// constant becomes a main loop that does that many turns at once, followed by the original for those that are left.
#include "ops.h"

#include <mica/data_layout.h>

// How many ops the copies of one loop may come to.
enum { SIZE_LIMIT = 4096 };

typedef struct unroller {
  mica_pass *pass;
  uint64_t max_trips, factor;
  mica_map *has_loop; // Ops that are, or hold, a loop that stays.
} unroller;

static bool copies_fit(const mica_op *loop, uint64_t copies) {
  uint64_t size = 0;
  MICA_EACH_NESTED_OP (op, loop)
    if (copies > SIZE_LIMIT || (size += copies) > SIZE_LIMIT)
      return false;
  return true;
}

static mica_value *build_binary(mica_builder *builder, const char *name, mica_value *lhs, mica_value *rhs) {
  return MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(lhs, rhs));
}

// Builds turns of a loop from the one that has this counter. `carried` ends as the values of the last turn's yield.
static void build_turns(mica_builder *builder, const mica_op *loop, uint64_t turns, mica_value *counter,
                        mica_value **carried) {
  const mica_op *yield = scf_terminator(loop, 0);
  mica_value *const *arguments = mica_scf_carried(loop);
  mica_map *mapping = mica_map_create(mica_context_scratch(mica_op_context(loop)));
  for (uint64_t turn = 0; turn < turns; turn++) {
    if (turn && mica_value_first_use(mica_scf_counter(loop)))
      counter = build_binary(builder, "arith.addi", counter, mica_op_field(loop, "step"));
    mica_map_clear(mapping);
    mica_map_set(mapping, mica_scf_counter(loop), counter);
    for (size_t i = 0; i < mica_op_result_count(loop); i++)
      mica_map_set(mapping, arguments[i], carried[i]);
    for (const mica_op *op = mica_block_first_op(mica_op_entry(loop, 0)); op != yield; op = mica_op_next(op))
      mica_builder_insert(builder, mica_op_clone(op, mapping));
    for (size_t i = 0; i < mica_op_operand_count(yield); i++) {
      mica_value *copy = mica_map_get(mapping, mica_op_operand(yield, i));
      carried[i] = copy ? copy : mica_op_operand(yield, i);
    }
  }
}

static void unroll_fully(mica_op *loop, uint64_t trips) {
  mica_scf_hoist_stack_memory(loop);
  mica_value **carried = mica_op_field_values(loop, "initial", NULL);
  build_turns(mica_builder_before(loop), loop, trips, mica_op_field(loop, "lower"), carried);
  mica_op_replace(loop, carried, mica_op_result_count(loop));
}

// The loop's step times `factor`, or NULL if that is not a positive constant of its type.
static const mica_attr *scaled_step(const mica_op *loop, uint64_t factor) {
  const mica_value *step = mica_op_field(loop, "step");
  int64_t value, scaled;
  if (!mica_attr_get_int(mica_value_constant(step), &value) || value <= 0 ||
      __builtin_mul_overflow(value, (int64_t)factor, &scaled))
    return NULL;
  const uint32_t width = mica_value_width(step);
  return width >= 64 || (width && !(scaled >> (width - 1))) ? mica_attr_int(mica_value_type(step), scaled) : NULL;
}

// The last `lower + n * stride` that is not above `upper`, or `lower` if there is none. The distance between the bounds
// always fits as an unsigned number, so nothing wraps.
static mica_value *build_split(mica_builder *builder, const mica_op *loop, mica_value *stride) {
  mica_value *lower = mica_op_field(loop, "lower");
  mica_value *upper = build_binary(builder, scf_loop_sign(loop) == MICA_AS_SIGNED ? "arith.maxsi" : "arith.maxui",
                                   mica_op_field(loop, "upper"), lower);
  mica_value *rest = build_binary(builder, "arith.remui", build_binary(builder, "arith.subi", upper, lower), stride);
  return build_binary(builder, "arith.subi", upper, rest);
}

static void unroll_by_factor(mica_op *loop, uint64_t factor, const mica_attr *step) {
  mica_builder *builder = mica_builder_before(loop);
  size_t count;
  mica_value **initial = mica_op_field_values(loop, "initial", &count);
  mica_value *stride = mica_builder_constant(builder, NULL, step, NULL), *split = build_split(builder, loop, stride);
  mica_op *wide = mica_scf_begin_for(builder, mica_op_field(loop, "lower"), split, stride, initial, count);
  mica_op_set_properties(wide, mica_op_properties(loop));
  mica_op_set_discardable(wide, mica_op_discardable(loop));
  mica_value **carried = mica_scf_carried(wide);
  build_turns(builder, loop, factor, mica_scf_counter(wide), carried);
  mica_op_set_field(loop, "initial", mica_scf_end(builder, wide, carried, count), count);
  mica_op_set_field(loop, "lower", &split, 1);
  uint64_t trips;
  if (scf_for_trip_count(loop, &trips) && trips < factor && scf_can_hoist_stack_memory(loop))
    unroll_fully(loop, trips);
}

// Returns whether the loop is gone.
static bool unroll(const unroller *work, mica_op *loop) {
  mica_context *context = mica_op_context(loop);
  uint64_t trips;
  const bool is_short = scf_for_trip_count(loop, &trips) && trips <= work->max_trips &&
                        copies_fit(loop, trips ? trips : 1) && scf_can_hoist_stack_memory(loop);
  const mica_attr *step = work->factor > 1 && copies_fit(loop, work->factor) ? scaled_step(loop, work->factor) : NULL;
  if (!is_short && !step)
    return MICA_REMARK_AT(loop, MICA_REMARK_MISSED, "is not unrolled: {}",
                          work->factor > 1 ? "its step is no constant that can be scaled, or its copies are too large"
                                           : "its trips are unknown or too many, or its copies are too large");
  if (mica_op_is_used_early(loop) || !mica_rewrite_begin(loop, "unroll-loop"))
    return false;
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, is_short ? "is replaced by its {} turns" : "is unrolled {} times",
                 is_short ? trips : work->factor);
  if (is_short)
    unroll_fully(loop, trips);
  else
    unroll_by_factor(loop, work->factor, step);
  mica_rewrite_end(context);
  mica_pass_count(work->pass, is_short ? "loops unrolled fully" : "loops unrolled by the factor", 1);
  return is_short;
}

static mica_walk_step visit(mica_op *op, void *user_data) {
  const unroller *work = user_data;
  if (!mica_op_region_count(op))
    return MICA_WALK_ON;
  const mica_op *parent = mica_op_parent(op);
  const bool has_loop =
      mica_map_set(work->has_loop, op, NULL) ||
      (mica_op_is(op, "scf.for") ? !unroll(work, op) : mica_op_interface(op, MICA_INTERFACE_LOOP) != NULL);
  if (has_loop && parent)
    mica_map_set(work->has_loop, parent, parent);
  return MICA_WALK_ON;
}

bool scf_unroll(mica_op *root, mica_pass *pass) {
  const int64_t max_trips = mica_pass_option_int(pass, "max-trips"), factor = mica_pass_option_int(pass, "factor");
  if (max_trips < 0 || factor < 1)
    return MICA_ERROR_AT(mica_op_context(root), mica_op_loc(root),
                         "scf-unroll needs a max-trips of at least 0 and a factor of at least 1");
  unroller work = {pass, (uint64_t)max_trips, (uint64_t)factor,
                   mica_map_create(mica_context_scratch(mica_op_context(root)))};
  return mica_op_walk(root, MICA_POST_ORDER, visit, &work);
}
