// Changes the IR as was chosen. Every tensor first takes the type of its buffer, so the ops can go one by one and in
// any order: each gets its copies and casts, and is then replaced by one whose results have those same types.
#include "transforms/bufferize/body.h"

// New ops go outside an op that may hold only some: a wrapper, or the terminator that holds a turn's writes.
static mica_builder *builder_for(const site *at) {
  mica_op *parent = mica_op_parent(at->op);
  const bool is_confined =
      mica_op_has_trait(parent, MICA_TRAIT_WRAPPER) || mica_op_interface(at->op, MICA_INTERFACE_COMBINING);
  mica_builder *builder = mica_builder_before(is_confined ? parent : at->op);
  mica_builder_set_loc(builder, mica_op_loc(at->op));
  return builder;
}

// Types

// Gives a value that stays a tensor a buffer too, for the ops that want one.
static bool add_buffer(const body *self, const tensor *each) {
  const mica_bufferize_options *options = &self->shared->options;
  mica_op *definer = mica_value_op(each->value);
  mica_block *block = mica_value_block(each->value);
  mica_builder *builder = mica_builder_create(self->arena);
  mica_builder_set_point(builder, block, definer ? mica_op_next(definer) : mica_block_first_op(block));
  mica_builder_set_loc(builder, mica_value_loc(each->value));
  mica_value *buffer = options->convert(builder, each->value, each->buffer_type, options->user_data);
  for (const operand *use = each->uses; buffer && use; use = use->next_use)
    if (use->is_converted)
      mica_op_set_operand(use->site->op, use->index, buffer);
  return buffer != NULL;
}

static bool retype(const body *self, const tensor *each) {
  if (each->value && each->is_converted)
    mica_value_set_type(each->value, each->buffer_type);
  return each->is_converted || !tensor_has_converted_use(each) || add_buffer(self, each);
}

// Copies

static mica_value *allocate_like(const body *self, mica_builder *builder, const operand *each, mica_value *source) {
  const mica_bufferize_options *options = &self->shared->options;
  const mica_type *type = mica_value_type(source), *wanted = each->wanted;
  if (mica_type_rank(type) == MICA_UNRANKED && options->allocate_unranked)
    return options->allocate_unranked(builder, source, options->user_data);
  if (mica_type_rank(type) == MICA_UNRANKED)
    return MICA_OP_ERROR(each->site->op, "needs a copy of operand {}, which has no rank", each->index), NULL;
  mica_value *buffer =
      mica_builder_empty(builder, wanted ? wanted : type, mica_builder_sizes(builder, source), mica_type_rank(type));
  if (buffer && mica_type_layout(wanted) && !mica_type_refines(mica_value_type(buffer), wanted))
    mica_value_set_type(buffer, wanted);
  return buffer;
}

static bool fill_from(const body *self, mica_builder *builder, const operand *each, mica_value *source,
                      mica_value *buffer) {
  return buffer && (!operand_has_contents(each) ||
                    MICA_BUILD(builder, self->shared->options.copy, MICA_OPERANDS(source, buffer)));
}

// The slice is taken in place, and its users get a copy of that. A whole without strides is copied itself.
static bool copy_slice(const body *self, mica_builder *builder, const operand *each) {
  mica_op *op = each->site->op;
  mica_value *whole = mica_op_operand(op, each->index), *part = mica_op_result(op, 0);
  if (!buffer_type_of_slice(each, mica_value_type(whole))) {
    mica_value *plain = allocate_like(self, builder, each, whole);
    if (!fill_from(self, builder, each, whole, plain))
      return false;
    mica_op_set_operand(op, each->index, whole = plain);
  }
  mica_value_set_type(part, buffer_type_of_slice(each, mica_value_type(whole)));
  mica_builder *after = mica_builder_before(op);
  mica_builder_set_after(after, op);
  mica_value *buffer = allocate_like(self, after, each, part);
  if (buffer)
    mica_value_replace_uses(part, buffer);
  return fill_from(self, after, each, part, buffer);
}

// A buffer without a rank is copied more cheaply if it was just cast from one that has.
static mica_value *copy_whole(const body *self, mica_builder *builder, const operand *each, mica_value *given) {
  const mica_type *type = mica_value_type(given);
  const mica_shaped_ops_interface *ops = mica_attr_interface(mica_type_as_attr(type), MICA_INTERFACE_SHAPED_OPS);
  const bool hides_rank = mica_type_rank(type) == MICA_UNRANKED && ops && mica_op_is(mica_value_op(given), ops->cast);
  mica_value *source = hides_rank ? mica_op_operand(mica_value_op(given), 0) : given;
  mica_value *buffer = allocate_like(self, builder, each, source);
  if (!fill_from(self, builder, each, source, buffer))
    return NULL;
  return hides_rank && !each->wanted ? mica_builder_cast(builder, buffer, type) : buffer;
}

static bool prepare_operand(const body *self, mica_builder *builder, const operand *each) {
  const mica_bufferize_options *options = &self->shared->options;
  mica_value *given = mica_op_operand(each->site->op, each->index), *value = given;
  if (each->is_copied && each->targets && each->targets->kind == LINK_SLICE)
    return copy_slice(self, builder, each);
  if (each->is_copied && !(value = copy_whole(self, builder, each, given)))
    return false;
  if (!each->is_converted && each->tensor->is_converted)
    value = options->convert(builder, value, each->tensor->type, options->user_data);
  else if (each->wanted)
    value = mica_builder_cast(builder, value, each->wanted);
  if (value && value != given)
    mica_op_set_operand(each->site->op, each->index, value);
  return value != NULL;
}

// Ops

// Replaces an op by one named `name`, or by its like, which lacks the results that have a value in `known`.
static bool rebuild(mica_op *op, const char *name, mica_value **known, const mica_named_values *emptied) {
  const size_t count = mica_op_result_count(op);
  const mica_type **types = MICA_SCRATCH(mica_op_context(op), const mica_type *, count);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!known[i])
      types[kept++] = mica_value_type(mica_op_result(op, i));
  if (!name && kept == count)
    return true;
  const mica_op *made =
      MICA_BUILD(mica_builder_before(op), name, .like = op, .operands = emptied ? NULL : mica_op_operands(op),
                 .operand_count = emptied ? 0 : mica_op_operand_count(op), .result_types = types, .result_count = kept,
                 .region_count = mica_op_region_count(op), .fields = emptied, .field_count = emptied != NULL);
  if (!made)
    return false;
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    mica_region_move_blocks(mica_op_region(op, i), mica_op_region(made, i), NULL);
  for (size_t i = 0, next = 0; i < count; i++)
    known[i] = known[i] ? known[i] : mica_op_result(made, next++);
  mica_op_replace(op, known, count);
  return true;
}

// For each result of `op`, the buffer of the operand of `at` that is handed on to it, if that has all the bits of
// `use`.
static mica_value **handed_buffers(const site *at, const mica_op *op, uint32_t use) {
  mica_value **buffers = MICA_SCRATCH(mica_op_context(op), mica_value *, mica_op_result_count(op));
  EACH_OPERAND (each, at)
    for (const link *way = each->targets; way && (each->use & use) == use; way = way->next_of_source)
      if (way->kind == LINK_SAME && way->target->value && mica_value_op(way->target->value) == op)
        buffers[mica_value_index(way->target->value)] = mica_op_operand(at->op, each->index);
  return buffers;
}

static bool moves_nothing(const site *at) {
  EACH_OPERAND (each, at)
    if (each->moved && (each->moved->is_undefined || each->is_in_place_already))
      return true;
  return false;
}

static bool rewrite_by_table(const site *at, mica_builder *builder, postponed_vector *postponed) {
  mica_value **tied = handed_buffers(at, at->op, MICA_TENSOR_WRITTEN);
  if (moves_nothing(at)) {
    mica_op_replace(at->op, tied, mica_op_result_count(at->op));
    return true;
  }
  if (at->table->rewrite && at->table->leaves_function) {
    MICA_VECTOR_PUSH(postponed, {at->op, at->table});
    return true;
  }
  return at->table->rewrite ? at->table->rewrite(at->op, builder, at->table->user_data)
                            : rebuild(at->op, at->table->buffer_op, tied, NULL);
}

// The turns of a parallel loop write straight into the buffers that it was given.
static bool drop_shared(const site *at) {
  const mica_destination_interface *destination = mica_op_interface(at->op, MICA_INTERFACE_DESTINATION);
  mica_block *turn = mica_op_entry(at->op, 0);
  mica_value **buffers = handed_buffers(at, at->op, 0);
  bool *is_dropped = MICA_SCRATCH(mica_op_context(at->op), bool, mica_block_argument_count(turn));
  EACH_OPERAND (each, at)
    for (const link *way = each->targets; way; way = way->next_of_source)
      if (way->target->is_shared) {
        mica_value_replace_uses(way->target->value, mica_op_operand(at->op, each->index));
        is_dropped[mica_value_index(way->target->value)] = true;
      }
  mica_block_erase_arguments(turn, is_dropped);
  return rebuild(at->op, NULL, buffers, &(mica_named_values){.name = destination->inits});
}

// A wrapper's op now writes to a buffer from outside, and gives nothing.
static bool drop_wrapped(const site *exit) {
  mica_op *wrapper = mica_op_parent(exit->op);
  mica_value **known = handed_buffers(exit, wrapper, 0);
  for (size_t i = mica_op_result_count(wrapper); i--;)
    if (known[i])
      mica_op_splice_operands(exit->op, i, 1, NULL, 0);
  return rebuild(wrapper, NULL, known, NULL);
}

static bool shares_tensors(const site *at) {
  const operand *first = site_operand_from(at, 0);
  for (const link *way = first ? first->targets : NULL; way; way = way->next_of_source)
    if (way->target->is_shared)
      return true;
  return false;
}

static bool rewrite_op(const body *self, const site *at, postponed_vector *postponed) {
  mica_builder *builder = builder_for(at);
  EACH_OPERAND (each, at)
    if (!prepare_operand(self, builder, each))
      return false;
  if (at->table)
    return rewrite_by_table(at, builder, postponed);
  if (shares_tensors(at))
    return drop_shared(at);
  const bool ends_wrapper =
      mica_op_has_trait(at->op, MICA_TRAIT_TERMINATOR) && mica_op_has_trait(mica_op_parent(at->op), MICA_TRAIT_WRAPPER);
  return !ends_wrapper || drop_wrapped(at);
}

// This asks about values that are about to go.
static void review(const body *self, const site *at) {
  EACH_OPERAND (each, at) {
    each->is_in_place_already = each->moved && place_has_same_elements(&each->moved->place, each->place);
    if (each->is_copied)
      operand_remark_on_copy(self, each);
  }
}

static bool rewrite_all(body *self, postponed_vector *postponed) {
  EACH_IN (site, at, self->sites)
    review(self, at);
  EACH_IN (tensor, each, self->tensors)
    if (!retype(self, each))
      return false;
  EACH_IN (site, at, self->sites) {
    const mica_mark mark = mica_arena_mark(self->arena);
    if ((at->operands || at->table) && !rewrite_op(self, at, postponed))
      return false;
    mica_arena_rewind(self->arena, mark);
  }
  return true;
}

// New allocations

typedef struct allocations {
  mica_list *made;
  mica_map *remaining; // The set of those that have not been erased.
} allocations;

static void note_allocation(const mica_change *change, void *user_data) {
  const allocations *seen = user_data;
  const bool is_created = change->kind == MICA_CHANGE_OP_CREATED;
  if (!(is_created || change->kind == MICA_CHANGE_OP_ERASED) || !mica_op_has_trait(change->op, MICA_TRAIT_ALLOCATES))
    return;
  mica_map_set(seen->remaining, change->op, is_created ? change->op : NULL);
  if (is_created)
    mica_list_push(seen->made, change->op);
}

static allocations *watch_allocations(const bufferizer *shared) {
  mica_arena *scratch = mica_context_scratch(shared->context);
  allocations *seen = MICA_NEW(scratch, allocations, 1);
  *seen = (allocations){mica_list_create(scratch), mica_map_create(scratch)};
  mica_listener_push(shared->context, note_allocation, seen);
  return seen;
}

// Ends the watch, and returns `is_done`.
static bool finish_allocations(const bufferizer *shared, const allocations *seen, bool is_done) {
  const mica_bufferize_options *options = &shared->options;
  mica_listener_pop(shared->context);
  EACH_IN (mica_op, op, seen->made)
    if (is_done && options->finish_allocation && mica_map_set(seen->remaining, op, NULL))
      options->finish_allocation(op, options->user_data);
  return is_done;
}

bool body_rewrite(body *self, postponed_vector *postponed) {
  const allocations *seen = watch_allocations(self->shared);
  return finish_allocations(self->shared, seen, rewrite_all(self, postponed));
}

bool rewrite_postponed(const bufferizer *shared, const postponed_vector *postponed) {
  mica_arena *scratch = mica_context_scratch(shared->context);
  bool is_done = true;
  for (size_t i = 0; i < postponed->count && is_done; i++) {
    const postponed_op *each = &postponed->items[i];
    const mica_mark mark = mica_arena_mark(scratch);
    const allocations *seen = watch_allocations(shared);
    is_done = each->table->rewrite(each->op, mica_builder_before(each->op), each->table->user_data);
    finish_allocations(shared, seen, is_done);
    mica_arena_rewind(scratch, mark);
  }
  return is_done;
}
