// The canonical patterns of `scf.forall`.
#include "ops.h"

static mica_value *shared_tensor(const mica_op *forall, size_t index) {
  return mica_block_argument(mica_op_entry(forall, 0), scf_forall_rank(forall) + index);
}

// Short dimensions

static bool keep_first_value(mica_op *op, size_t dimension) {
  mica_value *counter = mica_block_argument(mica_op_entry(op, 0), dimension);
  return mica_value_first_use(counter) &&
         scf_replace_if_used(
             counter, mica_builder_index(mica_builder_before(op), mica_op_indices(op, "lower", NULL)[dimension]));
}

static void erase_dimensions(mica_op *op, const bool *erased) {
  static const char *const fields[] = {"lower", "upper", "step"};
  for (size_t field = 0; field < MICA_COUNT(fields); field++) {
    size_t rank, kept = 0;
    mica_index *entries = mica_op_indices(op, fields[field], &rank);
    for (size_t i = 0; i < rank; i++)
      if (!erased[i])
        entries[kept++] = entries[i];
    mica_op_set_indices(op, fields[field], entries, kept);
  }
  mica_block_erase_arguments(mica_op_entry(op, 0), erased);
}

// A mapping needs all its dimensions, but their counters can still be constants.
static bool remove_short_dimensions(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  bool *is_single = MICA_SCRATCH(mica_op_context(op), bool, mica_block_argument_count(mica_op_entry(op, 0)));
  bool has_single = false, has_changed = false;
  for (size_t i = 0; i < scf_forall_rank(op); i++) {
    uint64_t trips;
    if (!scf_count_trips(op, i, &trips) || trips > 1)
      continue;
    if (!trips) {
      mica_op_replace(op, mica_op_field_values(op, "initial", NULL), mica_op_result_count(op));
      return true;
    }
    has_single = is_single[i] = true;
    has_changed |= keep_first_value(op, i);
  }
  if (!has_single || mica_attr_child_count(mica_op_attr(op, "mapping")))
    return has_changed || mica_rewriter_decline(rewriter, "no dimension with a single turn can go");
  erase_dimensions(op, is_single);
  return true;
}

static bool inline_only_turn(mica_op *op, mica_rewriter *rewriter) {
  if (scf_forall_rank(op) || mica_attr_child_count(mica_op_attr(op, "mapping")))
    return mica_rewriter_decline(rewriter, "it has counters or a mapping");
  if (!mica_scf_can_serialize(op) || !scf_can_hoist_stack_memory(op))
    return mica_rewriter_decline(rewriter, "its body cannot stand in its place");
  mica_scf_hoist_stack_memory(op);
  mica_value **tensors = mica_op_field_values(op, "initial", NULL);
  scf_inline_turn(op, mica_rewriter_builder(rewriter), NULL, tensors);
  mica_op_replace(op, tensors, mica_op_result_count(op));
  return true;
}

// Shared tensors

static void stop_sharing(mica_op *op, const bool *is_needed) {
  const size_t rank = scf_forall_rank(op), count = mica_op_result_count(op);
  for (mica_op *write = scf_first_write(op), *next; write; write = next) {
    next = mica_op_next(write);
    if (!is_needed[scf_written_result(op, write)])
      mica_op_erase(write);
  }
  mica_value **initial = mica_op_field_values(op, "initial", NULL), **kept = mica_op_field_values(op, "initial", NULL);
  bool *erased = MICA_SCRATCH(mica_op_context(op), bool, rank + count);
  size_t kept_count = 0;
  for (size_t i = 0; i < count; i++) {
    erased[rank + i] = !is_needed[i];
    if (is_needed[i])
      kept[kept_count++] = initial[i];
    else
      mica_value_replace_uses(shared_tensor(op, i), initial[i]);
  }
  mica_block_erase_arguments(mica_op_entry(op, 0), erased);
  mica_op_set_field(op, "initial", kept, kept_count);
  const mica_op *rebuilt = scf_rebuild(op, mica_value_types(kept, kept_count), kept_count);
  for (size_t i = 0, next = 0; i < count; i++)
    initial[i] = is_needed[i] ? mica_op_result(rebuilt, next++) : initial[i];
  mica_op_replace(op, initial, count);
}

static bool drop_idle_shared_tensors(mica_op *op, mica_rewriter *rewriter) {
  bool *is_needed = MICA_SCRATCH(mica_op_context(op), bool, mica_op_result_count(op));
  size_t needed = 0;
  for (const mica_op *write = scf_first_write(op); write; write = mica_op_next(write)) {
    const size_t index = scf_written_result(op, write);
    if (!is_needed[index] && mica_value_first_use(mica_op_result(op, index))) {
      is_needed[index] = true;
      needed++;
    }
  }
  if (needed == mica_op_result_count(op) || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "each shared tensor is written, and then used");
  stop_sharing(op, is_needed);
  return true;
}

static bool is_written_by(const mica_use *use) {
  const mica_combining_interface *combining = scf_combining(mica_use_op(use));
  mica_range field;
  return combining && mica_op_field_range(mica_use_op(use), combining->destination, &field) &&
         field.start == mica_use_index(use);
}

// Whether the ops that write to a shared tensor would be valid on one with the type of `precise`.
static bool writes_fit(const mica_value *shared, mica_value *precise) {
  MICA_EACH_USE (use, shared) {
    mica_slice slice;
    if (!is_written_by(use))
      continue;
    if (!mica_op_get_slice(mica_use_op(use), &slice))
      return false;
    slice.whole = precise;
    if (!mica_slice_may_fit(&slice))
      return false;
  }
  return true;
}

static void retype_shared_tensor(mica_op *op, mica_value *shared, const mica_type *type) {
  const mica_type *old = mica_value_type(shared);
  mica_value_set_type(shared, type);
  mica_value *cast = mica_builder_cast(mica_builder_before(mica_block_first_op(mica_op_entry(op, 0))), shared, old);
  MICA_EACH_USE (use, shared)
    if (mica_use_op(use) != mica_value_op(cast) && !is_written_by(use))
      mica_use_set(use, cast);
}

static bool absorb_casts(mica_op *op, mica_rewriter *rewriter) {
  bool has_changed = false;
  mica_carried shared;
  for (size_t i = 0; mica_op_loop_carried(op, i, &shared); i++) {
    mica_value *precise = mica_value_before_cast(mica_use_value(shared.initial));
    if (!precise || !writes_fit(shared.argument, precise))
      continue;
    mica_use_set(shared.initial, precise);
    retype_shared_tensor(op, shared.argument, mica_value_type(precise));
    mica_value_retype(shared.result, mica_value_type(precise));
    has_changed = true;
  }
  return has_changed || mica_rewriter_decline(rewriter, "it has no cast to take in");
}

const mica_pattern_def scf_forall_patterns[] = {
    {MICA_PATTERN("remove-short-forall-dimensions", "scf.forall"), .rewrite = remove_short_dimensions},
    {MICA_PATTERN("inline-only-turn", "scf.forall"), .rewrite = inline_only_turn},
    {MICA_PATTERN("drop-idle-shared-tensors", "scf.forall"), .rewrite = drop_idle_shared_tensors},
    {MICA_PATTERN("absorb-casts-into-forall", "scf.forall"), .rewrite = absorb_casts},
    {0},
};
