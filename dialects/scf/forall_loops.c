// Taking an `scf.forall` apart, so that its turns run one after another and hand their tensors on.
#include "ops.h"

bool mica_scf_can_serialize(const mica_op *op) {
  // The name alone may be that of a plugin's op.
  if (!mica_op_is(op, "scf.forall") || !mica_op_interface(op, MICA_INTERFACE_DESTINATION))
    return false;
  for (const mica_op *write = scf_first_write(op); write; write = mica_op_next(write))
    if (!scf_combining(write)->sequential)
      return false;
  return !mica_op_is_used_early(op);
}

void scf_inline_turn(mica_op *forall, mica_builder *builder, mica_value *const *counters, mica_value **tensors) {
  const size_t rank = scf_forall_rank(forall), count = mica_op_result_count(forall);
  mica_block *body = mica_op_entry(forall, 0);
  mica_op *terminator = mica_block_last_op(body);
  mica_value **arguments = mica_block_arguments(body);
  for (size_t i = 0; i < rank + count; i++)
    arguments[i] = i < rank ? counters[i] : tensors[i - rank];
  mica_builder *writer = mica_builder_before(terminator);
  for (const mica_op *write = scf_first_write(forall); write; write = mica_op_next(write)) {
    mica_value **tensor = &tensors[scf_written_result(forall, write)];
    mica_builder_set_loc(writer, mica_op_loc(write));
    *tensor = MICA_BUILD_VALUE(writer, scf_combining(write)->sequential, .like = write,
                               MICA_FIELDS(MICA_FIELD(scf_combining(write)->destination, *tensor)),
                               MICA_RESULTS(mica_value_type(*tensor)));
  }
  mica_op_erase(terminator);
  mica_block_merge(body, mica_builder_block(builder), mica_builder_next_op(builder), arguments, rank + count);
}

static bool build_turn(mica_builder *builder, mica_value *const *counters, mica_value **carried, void *forall) {
  scf_inline_turn(forall, builder, counters, carried);
  return true;
}

// With no counters there is still one loop, of one turn, to free the turn's stack memory.
static mica_value **build_bounds(mica_builder *builder, const mica_op *op, const char *field, int64_t otherwise) {
  size_t rank;
  const mica_index *entries = mica_op_indices(op, field, &rank);
  mica_value **values = MICA_SCRATCH(mica_op_context(op), mica_value *, rank + 1);
  if (!rank)
    values[0] = mica_builder_index(builder, (mica_index){.constant = otherwise});
  for (size_t i = 0; i < rank; i++)
    values[i] = mica_builder_index(builder, entries[i]);
  return values;
}

mica_op *mica_scf_serialize(mica_op *forall) {
  if (!mica_scf_can_serialize(forall))
    return NULL;
  mica_builder *builder = mica_builder_before(forall);
  mica_scf_grid grid = {
      MICA_SCF_GRID,
      .rank = scf_forall_rank(forall) ? scf_forall_rank(forall) : 1,
      .initial = mica_op_field_values(forall, "initial", NULL),
      .count = mica_op_result_count(forall),
      .body = build_turn,
      .user_data = forall,
  };
  grid.lower = build_bounds(builder, forall, "lower", 0);
  grid.upper = build_bounds(builder, forall, "upper", 1);
  grid.step = build_bounds(builder, forall, "step", 1);
  mica_value **results = mica_scf_build_nest(builder, &grid);
  mica_op *outermost = results ? mica_op_previous(forall) : NULL;
  if (outermost)
    mica_op_replace(forall, results, grid.count);
  return outermost;
}

static mica_walk_step visit(mica_op *op, void *root) {
  if (op != root && mica_scf_can_serialize(op) && mica_rewrite_begin(op, "serialize-forall")) {
    mica_context *context = mica_op_context(op);
    const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
    mica_scf_serialize(op);
    mica_arena_rewind(mica_context_scratch(context), mark);
    mica_rewrite_end(context);
  }
  return MICA_WALK_ON;
}

bool scf_serialize_foralls(mica_op *root, mica_pass *pass) {
  (void)pass;
  return mica_op_walk(root, MICA_POST_ORDER, visit, root);
}
