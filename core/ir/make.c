// Making one op: slot by slot, or from a `mica_op_spec` with what its table implies filled in.
#include "ir/make.h"

#include "context/missing.h"
#include "definition/plan.h"
#include "ir/attributes.h"
#include "ir/change.h"
#include "ir/links.h"
#include "ir/misuse.h"

#include <mica/elements.h>

#include <string.h>

mica_op *mica_op_allocate(const mica_op_kind *kind, mica_loc loc, size_t operands, size_t results, size_t successors,
                          size_t regions) {
  return kind ? op_allocate(context_thread(kind->context), kind, loc, operands, results, successors, regions) : NULL;
}

mica_use *mica_op_make_operand(mica_op *op, size_t index, mica_value *value) {
  if (!USABLE(op) || !OP_HAS_INDEX(op, index, op_operand_count(op)) || !value_fits(op_context(op), value, __func__))
    return NULL;
  use_relink(&op_uses(op)[index], value, NULL);
  return &op_uses(op)[index];
}

mica_value *mica_op_make_result(mica_op *op, size_t index, const mica_type *type) {
  if (!USABLE(op) || !OP_HAS_INDEX(op, index, op_result_count(op)) || !attr_fits(op_context(op), type, __func__))
    return NULL;
  op_result(op, index)->type = type;
  return op_result(op, index);
}

mica_edge *mica_op_make_successor(mica_op *op, size_t index, mica_block *block) {
  if (!USABLE(op) || !USABLE(block) || !OP_HAS_INDEX(op, index, op_successor_count(op)) ||
      !context_is_same(op_context(op), block->context, __func__))
    return NULL;
  edge_relink(&op_edges(op)[index], block, NULL);
  return &op_edges(op)[index];
}

void mica_op_finish(mica_op *op) {
  if (USABLE(op))
    change_create_op(context_thread(op_context(op)), op);
}

// From a spec

static size_t required_count(const mica_op_kind *kind, field_role role) {
  return kind->fields[role].count - kind->fields[role].varying;
}

// The first array of a spec that has a count but is NULL, or NULL.
static const char *missing_array(const mica_op_spec *spec) {
  return spec->operand_count && !spec->operands       ? "operands"
         : spec->result_count && !spec->result_types  ? "result_types"
         : spec->attr_count && !spec->attrs           ? "attrs"
         : spec->successor_count && !spec->successors ? "successors"
                                                      : NULL;
}

static bool has_all_parts(mica_context *context, const mica_op_spec *spec) {
  const char *call = "mica_builder_build";
  if (UNLIKELY(missing_array(spec)))
    return missing_report(call, context, MICA_ERROR, missing_array(spec));
  for (size_t i = 0; i < spec->operand_count; i++)
    if (!spec->operands[i] || !value_fits(context, spec->operands[i], call))
      return false;
  for (size_t i = 0; i < spec->result_count; i++)
    if (!spec->result_types[i] || !attr_fits(context, spec->result_types[i], call))
      return false;
  for (size_t i = 0; i < spec->successor_count; i++)
    if (!spec->successors[i] || !USABLE_IN(spec->successors[i], call) ||
        !context_is_same(context, spec->successors[i]->context, call))
      return false;
  return true;
}

static void copy_attributes(thread_state *thread, mica_op *op, const mica_op *like) {
  if (like->kind == op->kind) {
    for (size_t i = 0; i < kind_slot_count(op->kind); i++)
      op_store_slot(thread, op, i, op_slot(like, i));
    return;
  }
  const field_list *attrs = &op->kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++)
    if (op_find_attr(like, attrs->items[i].name))
      op_store_slot(thread, op, i, op_find_attr(like, attrs->items[i].name));
  op_store_slot(thread, op, kind_discardable_slot(op->kind), op_discardable(like));
}

static void store_attributes(thread_state *thread, mica_op *op, const mica_op_spec *spec) {
  if (spec->like)
    copy_attributes(thread, op, spec->like);
  // Nobody knows of the op yet.
  const bool is_watched = thread->is_watched;
  thread->is_watched = false;
  for (size_t i = 0; i < spec->attr_count; i++)
    if (spec->attrs[i].value)
      mica_op_set_attr(op, spec->attrs[i].name, spec->attrs[i].value);
  thread->is_watched = is_watched;
}

// Stores segment sizes from the spec. With none, the first field that varies takes what the others leave.
static bool store_segments(thread_state *thread, mica_op *op, const mica_op_spec *spec) {
  const field_list *fields = &op->kind->fields[FIELD_OPERAND];
  const size_t slot = (size_t)op->kind->operand_segments, required = required_count(op->kind, FIELD_OPERAND);
  if (!spec->segment_count && op_slot(op, slot) && (!spec->like || op_operand_count(spec->like) == spec->operand_count))
    return true;
  if (spec->segment_count && !spec->segments)
    return missing_report("mica_builder_build", thread->context, MICA_ERROR, "segments");
  if (spec->segment_count && spec->segment_count != fields->count)
    return MICA_OP_ERROR(op, "has {} operand fields, but was built with {} segments", fields->count,
                         spec->segment_count);
  const mica_mark mark = arena_mark(&thread->scratch);
  int64_t *lengths = MICA_NEW(&thread->scratch, int64_t, fields->count);
  size_t spare = spec->operand_count > required ? spec->operand_count - required : 0;
  for (size_t i = 0; i < fields->count; i++) {
    const bool varies = fields->items[i].arity != ARITY_ONE;
    lengths[i] = (int64_t)(spec->segment_count ? spec->segments[i] : varies ? spare : 1);
    spare = varies ? 0 : spare;
  }
  op_store_slot(thread, op, slot, mica_attr_int_array(mica_type_int(thread->context, 32), lengths, fields->count));
  arena_rewind(&thread->scratch, mark);
  return true;
}

// Describes an op, in the scratch arena, as one that has just the results that its table requires.
static op_sketch sketch_of(thread_state *thread, const mica_op *op) {
  const field_list *fields = op->kind->fields;
  const size_t operands = op_operand_count(op), results = op_result_count(op), attrs = fields[FIELD_ATTR].count;
  const mica_type **types = arena_take(&thread->scratch, (operands + results) * sizeof *types);
  const mica_attr **properties = arena_take(&thread->scratch, attrs * sizeof *properties);
  uint32_t *lengths =
      arena_take(&thread->scratch, (fields[FIELD_OPERAND].count + fields[FIELD_RESULT].count) * sizeof *lengths);
  const op_sketch sketch = {
      op->kind, op->loc, properties, {types, types + operands}, {lengths, lengths + fields[FIELD_OPERAND].count}};
  for (size_t i = 0; i < operands + results; i++)
    types[i] = i < operands ? op_operand(op, i)->type : NULL;
  for (size_t i = 0; i < attrs; i++)
    properties[i] = op_slot(op, i);
  for (size_t i = 0; i < fields[FIELD_OPERAND].count; i++)
    *lengths++ = (uint32_t)op_field_range(op, &fields[FIELD_OPERAND].items[i]).count;
  for (size_t i = 0; i < fields[FIELD_RESULT].count; i++)
    *lengths++ = fields[FIELD_RESULT].items[i].arity == ARITY_ONE;
  return sketch;
}

static NOINLINE bool infer_by_table(thread_state *thread, mica_op *op) {
  const mica_mark mark = arena_mark(&thread->scratch);
  const op_sketch sketch = sketch_of(thread, op);
  const bool inferred = op_sketch_infer(&sketch);
  for (size_t i = 0; i < op_result_count(op); i++)
    op_result(op, i)->type = sketch.types[FIELD_RESULT][i];
  arena_rewind(&thread->scratch, mark);
  return inferred;
}

// Most ops give what they take.
static inline bool infer_results(thread_state *thread, mica_op *op) {
  if (!op->kind->plan->uniform_bound || op_operand_count(op) != op->kind->fields[FIELD_OPERAND].count ||
      as_attr(op_operand(op, 0)->type)->contents & CONTENT_UNKNOWN)
    return infer_by_table(thread, op);
  op_result(op, 0)->type = op_operand(op, 0)->type;
  return true;
}

static void discard(thread_state *thread, mica_op *op) {
  for (size_t i = 0; i < op_operand_count(op); i++)
    use_relink(&op_uses(op)[i], NULL, NULL);
  op_free(thread, op);
}

// A copy of an unfinished op, with the results in `types`, which has a list for each field.
static mica_op *copy_with_results(thread_state *thread, const mica_op *draft, mica_list *const *types) {
  const size_t fields = draft->kind->fields[FIELD_RESULT].count;
  int64_t *lengths = MICA_NEW(&thread->scratch, int64_t, fields);
  size_t total = 0;
  for (size_t i = 0; i < fields; i++) {
    lengths[i] = (int64_t)mica_list_count(types[i]);
    total += mica_list_count(types[i]);
  }
  mica_op *op = op_allocate(thread, draft->kind, draft->loc, op_operand_count(draft), total, op_successor_count(draft),
                            op_region_count(draft));
  for (size_t i = 0; i < op_operand_count(op); i++)
    use_link(&op_uses(op)[i], op_operand(draft, i));
  for (size_t i = 0, next = 0; i < fields; i++)
    for (size_t j = 0; j < mica_list_count(types[i]); j++)
      op_result(op, next++)->type = mica_list_at(types[i], j);
  copy_attributes(thread, op, draft);
  if (op->kind->result_segments != NO_FIELD)
    op_store_slot(thread, op, (size_t)op->kind->result_segments,
                  mica_attr_int_array(mica_type_int(thread->context, 32), lengths, fields));
  return op;
}

// An op's results are part of its allocation, so one that was only made to be shown to the hook is replaced.
static NOINLINE mica_op *remake_by_hook(thread_state *thread, mica_op *draft) {
  const mica_mark mark = arena_mark(&thread->scratch);
  const op_sketch sketch = sketch_of(thread, draft);
  mica_list *const *types = op_sketch_list_results(&sketch);
  mica_op *op = types ? copy_with_results(thread, draft, types) : NULL;
  arena_rewind(&thread->scratch, mark);
  discard(thread, draft);
  return op;
}

mica_op *op_make(thread_state *thread, const mica_op_spec *spec, mica_loc loc) {
  mica_context *context = thread->context;
  const mica_op_kind *kind = spec->kind                  ? spec->kind
                             : spec->like && !spec->name ? spec->like->kind
                                                         : op_kind_get(context, mica_str_from(spec->name), loc);
  if (!kind || !context_is_same(context, kind->context, "mica_builder_build") || !has_all_parts(context, spec))
    return NULL;
  if (UNLIKELY(spec->field_count || spec->index_list_count))
    return op_make_by_field(thread, kind, spec, loc);
  const size_t results = spec->result_count ? spec->result_count : required_count(kind, FIELD_RESULT);
  const size_t regions = spec->region_count ? spec->region_count : required_count(kind, FIELD_REGION);
  mica_op *op = op_allocate(thread, kind, loc, spec->operand_count, results, spec->successor_count, regions);
  for (size_t i = 0; i < spec->operand_count; i++)
    use_link(&op_uses(op)[i], spec->operands[i]);
  for (size_t i = 0; i < spec->result_count; i++)
    op_result(op, i)->type = spec->result_types[i];
  if (spec->like || spec->attr_count)
    store_attributes(thread, op, spec);
  const bool asks_hook = UNLIKELY(kind->def.infer_results) && !spec->result_count;
  if ((kind->operand_segments != NO_FIELD && !store_segments(thread, op, spec)) ||
      (results != spec->result_count && !asks_hook && !infer_results(thread, op))) {
    discard(thread, op);
    return NULL;
  }
  if (asks_hook && !(op = remake_by_hook(thread, op)))
    return NULL;
  for (size_t i = 0; i < spec->successor_count; i++)
    edge_relink(&op_edges(op)[i], spec->successors[i], NULL);
  change_create_op(thread, op);
  return op;
}
