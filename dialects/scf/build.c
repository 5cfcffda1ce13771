// Builders for loops and conditionals, which know the arguments and terminators that their blocks need.
#include "ops.h"

#define REFUSE(builder, ...)                                                                                           \
  (MICA_ERROR_AT(mica_builder_context(builder), mica_builder_loc(builder), __VA_ARGS__), NULL)

// NULL if a value is. `first` may be NULL, and is otherwise put before the others.
static const mica_type **types_of(const mica_builder *builder, const mica_type *first, mica_value *const *values,
                                  size_t count) {
  mica_context *context = mica_builder_context(builder);
  if (!context)
    return NULL;
  if (count && !values)
    return REFUSE(builder, "a loop cannot be built with NULL for its array of values");
  const mica_type **types = MICA_SCRATCH(context, const mica_type *, 1 + count), **next = types;
  if (first)
    *next++ = first;
  for (size_t i = 0; i < count; i++) {
    if (!values[i])
      return NULL;
    *next++ = mica_value_type(values[i]);
  }
  return types;
}

static mica_op *enter(mica_builder *builder, mica_op *op, const mica_type *const *arguments, size_t count) {
  if (op)
    mica_builder_add_block(builder, mica_op_region(op, 0), arguments, count);
  return op;
}

mica_op *mica_scf_begin_for(mica_builder *builder, mica_value *lower, mica_value *upper, mica_value *step,
                            mica_value *const *initial, size_t count) {
  const mica_type **arguments = lower ? types_of(builder, mica_value_type(lower), initial, count) : NULL;
  if (!arguments)
    return NULL;
  mica_op *loop = MICA_BUILD(builder, "scf.for", .result_types = arguments + 1, .result_count = count,
                             MICA_FIELDS(MICA_FIELD("lower", lower), MICA_FIELD("upper", upper),
                                         MICA_FIELD("step", step), {"initial", initial, count}));
  return enter(builder, loop, arguments, 1 + count);
}

mica_op *mica_scf_begin_if(mica_builder *builder, mica_value *condition, const mica_type *const *types, size_t count) {
  mica_op *op = MICA_BUILD(builder, "scf.if", MICA_OPERANDS(condition), .result_types = types, .result_count = count);
  return enter(builder, op, NULL, 0);
}

mica_block *mica_scf_begin_else(mica_builder *builder, mica_op *op) {
  if (!op || !mica_builder_context(builder))
    return NULL;
  if (!mica_op_is(op, "scf.if") || mica_op_entry(op, IF_ELSE))
    return REFUSE(builder, "mica_scf_begin_else needs an 'scf.if' that has no else region yet");
  return mica_builder_add_block(builder, mica_op_region(op, IF_ELSE), NULL, 0);
}

mica_op *mica_scf_begin_while(mica_builder *builder, mica_value *const *initial, size_t count,
                              const mica_type *const *types, size_t result_count) {
  const mica_type **arguments = types_of(builder, NULL, initial, count);
  if (!arguments)
    return NULL;
  mica_op *loop = MICA_BUILD(builder, "scf.while", .operands = initial, .operand_count = count, .result_types = types,
                             .result_count = result_count);
  return enter(builder, loop, arguments, count);
}

mica_value **mica_scf_begin_do(mica_builder *builder, mica_op *loop, mica_value *condition, mica_value *const *values,
                               size_t count) {
  const mica_type **arguments = loop ? types_of(builder, NULL, values, count) : NULL;
  if (!arguments)
    return NULL;
  if (!mica_op_is(loop, "scf.while") || mica_builder_block(builder) != mica_op_entry(loop, WHILE_BEFORE) ||
      mica_op_entry(loop, WHILE_AFTER))
    return REFUSE(builder, "mica_scf_begin_do needs a builder in the first region of an unfinished 'scf.while'");
  if (!MICA_BUILD(builder, "scf.condition", MICA_FIELDS(MICA_FIELD("condition", condition), {"values", values, count})))
    return NULL;
  return mica_block_arguments(mica_builder_add_block(builder, mica_op_region(loop, WHILE_AFTER), arguments, count));
}

mica_value **mica_scf_end(mica_builder *builder, mica_op *op, mica_value *const *values, size_t count) {
  if (!op || !mica_builder_context(builder))
    return NULL;
  if (!mica_builder_block(builder) || mica_block_parent(mica_builder_block(builder)) != op)
    return REFUSE(builder, "mica_scf_end was given an '{}', but the builder is not in one of its blocks",
                  mica_op_name(op));
  const mica_op *yield = MICA_BUILD(builder, "scf.yield", MICA_FIELDS({"values", values, count}));
  mica_builder_set_after(builder, op);
  return yield ? mica_op_results(op) : NULL;
}

mica_value *mica_scf_counter(const mica_op *loop) {
  if (loop && !mica_op_is(loop, "scf.for"))
    return MICA_OP_ERROR(loop, "is no 'scf.for', so it has no one counter"), NULL;
  return loop ? mica_block_argument(mica_op_entry(loop, 0), 0) : NULL;
}

mica_value **mica_scf_carried(const mica_op *loop) {
  const bool has_counter = mica_op_is(loop, "scf.for");
  if (loop && !has_counter && !mica_op_is(loop, "scf.while"))
    return MICA_OP_ERROR(loop, "is neither 'scf.for' nor 'scf.while', so it carries no values"), NULL;
  mica_value **arguments = loop ? mica_block_arguments(mica_op_entry(loop, 0)) : NULL;
  return arguments ? arguments + has_counter : NULL;
}

// Grids

static bool is_whole(const mica_builder *builder, const mica_scf_grid *grid, bool needs_combine, const char *call) {
  mica_context *context = mica_builder_context(builder);
  if (!context)
    return false;
  const char *missing = !grid || grid->size < offsetof(mica_scf_grid, user_data) + sizeof grid->user_data
                            ? "MICA_SCF_GRID"
                        : !grid->body                                                 ? "a body"
                        : grid->rank && (!grid->lower || !grid->upper || !grid->step) ? "bounds and steps"
                        : grid->count && !grid->initial                               ? "initial values"
                        : grid->count && needs_combine && !grid->combine              ? "a hook that combines"
                                                                                      : NULL;
  return !missing || MICA_ERROR_AT(context, mica_builder_loc(builder), "{} needs a grid with {}", call, missing);
}

static mica_value **new_values(const mica_builder *builder, size_t count) {
  return MICA_SCRATCH(mica_builder_context(builder), mica_value *, count);
}

// Takes back a loop that could not be finished, and is NULL.
static mica_value **abandon(mica_builder *builder, mica_op *loop) {
  if (loop) {
    mica_builder_set_after(builder, loop);
    mica_op_erase(loop);
  }
  return NULL;
}

mica_value **mica_scf_build_nest(mica_builder *builder, const mica_scf_grid *grid) {
  if (!is_whole(builder, grid, false, __func__))
    return NULL;
  mica_op **loops = MICA_SCRATCH(mica_builder_context(builder), mica_op *, grid->rank + 1);
  mica_value **counters = new_values(builder, grid->rank), **values = new_values(builder, grid->count);
  for (size_t i = 0; i < grid->count; i++)
    values[i] = grid->initial[i];
  for (size_t i = 0; i < grid->rank && values; i++) {
    loops[i] = mica_scf_begin_for(builder, grid->lower[i], grid->upper[i], grid->step[i], values, grid->count);
    counters[i] = mica_scf_counter(loops[i]);
    values = mica_scf_carried(loops[i]);
  }
  if (values && !grid->body(builder, counters, values, grid->user_data))
    values = NULL;
  for (size_t i = grid->rank; i-- && values;)
    values = mica_scf_end(builder, loops[i], values, grid->count);
  return values ? values : abandon(builder, loops[0]);
}

static bool build_reduce(mica_builder *builder, const mica_scf_grid *grid, mica_value *const *values) {
  const mica_op *reduce =
      MICA_BUILD(builder, "scf.reduce", .operands = values, .operand_count = grid->count, .region_count = grid->count);
  for (size_t i = 0; reduce && i < grid->count; i++) {
    const mica_type *type = mica_value_type(values[i]);
    mica_value **pair = mica_block_arguments(
        mica_builder_add_block(builder, mica_op_region(reduce, i), (const mica_type *[]){type, type}, 2));
    mica_value *combined = grid->combine(builder, i, pair[0], pair[1], grid->user_data);
    if (!MICA_BUILD(builder, "scf.reduce.return", MICA_OPERANDS(combined)))
      return false;
  }
  return reduce != NULL;
}

// An `scf.parallel` needs a dimension, so with none the only turn is combined with the initial values in place.
static mica_value **build_only_turn(mica_builder *builder, const mica_scf_grid *grid) {
  mica_value **values = new_values(builder, grid->count);
  if (!grid->body(builder, NULL, values, grid->user_data))
    return NULL;
  for (size_t i = 0; i < grid->count; i++)
    if (!values[i] || !(values[i] = grid->combine(builder, i, grid->initial[i], values[i], grid->user_data)))
      return NULL;
  return values;
}

mica_value **mica_scf_build_parallel(mica_builder *builder, const mica_scf_grid *grid) {
  const mica_type **results =
      is_whole(builder, grid, true, __func__) ? types_of(builder, NULL, grid->initial, grid->count) : NULL;
  if (!results)
    return NULL;
  if (!grid->rank)
    return build_only_turn(builder, grid);
  mica_op *loop = MICA_BUILD(builder, "scf.parallel", .result_types = results, .result_count = grid->count,
                             MICA_FIELDS({"lower", grid->lower, grid->rank}, {"upper", grid->upper, grid->rank},
                                         {"step", grid->step, grid->rank}, {"initial", grid->initial, grid->count}));
  if (!loop)
    return NULL;
  enter(builder, loop, mica_value_types(grid->lower, grid->rank), grid->rank);
  mica_value **values = new_values(builder, grid->count);
  if (!grid->body(builder, mica_block_arguments(mica_op_entry(loop, 0)), values, grid->user_data) ||
      !build_reduce(builder, grid, values))
    return abandon(builder, loop);
  mica_builder_set_after(builder, loop);
  return mica_op_results(loop);
}
