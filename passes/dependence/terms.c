// Follows an index or a size back through what it is made from. Ranges come from the hooks of the range analysis, but
// on demand, so that a pass can ask as it changes the IR.
#include "dependence/terms.h"

#include "dataflow/ranges.h"

#include <mica/core.h>

// How many loops the size of a carried value is followed through.
enum { LOOP_LIMIT = 16, INDEX_WIDTH = 64 };

term_table terms_create(mica_arena *arena) {
  return (term_table){arena, mica_list_create(arena), mica_map_create(arena),
                      mica_interface_get(mica_arena_context(arena), "mica.size_sum")};
}

static term *add_term(term_table *table, const mica_value *value, uint32_t width) {
  term *added = MICA_NEW(table->arena, term, 1);
  added->value = value;
  mica_int_range_set_full(&added->range, width);
  mica_list_push(table->terms, added);
  return added;
}

static bool is_full(const term_table *table) {
  return mica_list_count(table->terms) > TERM_LIMIT;
}

static bool is_index(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_INDEX;
}

static void set_addends(term *sum, mica_list *addends) {
  mica_int_range total = ((const term *)mica_list_at(addends, 0))->range;
  for (size_t i = 1; i < mica_list_count(addends); i++)
    mica_int_range_apply(&total, MICA_RANGE_ADD, &total, &((const term *)mica_list_at(addends, i))->range,
                         MICA_AS_SIGNED, MICA_FLAG_SIGNED_OVERFLOW);
  mica_int_range_bound(&sum->range, total.smin, total.smax);
  sum->addends = addends;
}

static void set_equal(term_table *table, term *self, const term *other) {
  mica_list *addends = mica_list_create(table->arena);
  mica_list_push(addends, other);
  set_addends(self, addends);
}

// Sizes

static bool find_carried(const mica_value *value, mica_carried *carried) {
  const mica_op *loop = mica_value_op(value) ? mica_value_op(value) : mica_block_parent(mica_value_block(value));
  if (!mica_op_interface(loop, MICA_INTERFACE_LOOP))
    return false;
  const size_t counters =
      mica_value_op(value) ? 0 : mica_block_argument_count(mica_value_block(value)) - mica_op_result_count(loop);
  return mica_op_loop_carried(loop, mica_value_index(value) - counters, carried) && carried->next &&
         (carried->result == value || carried->argument == value);
}

// Goes on from `mica_value_find_size` through the loops whose turns all keep the size, but not past `end`.
static mica_size trace(const mica_value *source, size_t dimension, const mica_value *end, size_t *loops_left) {
  mica_size size = {.index.constant = MICA_DYNAMIC};
  mica_carried carried;
  if (!mica_value_find_size(source, dimension, &size))
    return (mica_size){.index.constant = MICA_DYNAMIC};
  if (!size.source || size.source == end || !*loops_left || !find_carried(size.source, &carried))
    return size;
  --*loops_left;
  const mica_size next = trace(mica_use_value(carried.next), size.dimension, carried.argument, loops_left);
  const bool is_kept = next.source && next.source == carried.argument && next.dimension == size.dimension;
  return is_kept ? trace(mica_use_value(carried.initial), size.dimension, end, loops_left) : size;
}

static void read_sum(term_table *table, term *sum, const mica_size *size) {
  const mica_size_sum_interface *interface = mica_op_interface(mica_value_op(size->source), table->size_sum);
  mica_list *addends = mica_list_create(table->arena);
  for (mica_size addend = {0}; interface && interface->addend &&
                               interface->addend(size->source, size->dimension, mica_list_count(addends), &addend);) {
    if (is_full(table))
      return;
    mica_list_push(addends, term_of_size(table, &addend));
  }
  if (mica_list_count(addends))
    set_addends(sum, addends);
}

static term *add_size(term_table *table) {
  term *added = add_term(table, NULL, INDEX_WIDTH);
  mica_int_range_bound(&added->range, 0, INT64_MAX);
  return added;
}

static const term *term_of_dimension(term_table *table, const mica_size *size) {
  term **dimensions = mica_map_get(table->by_value, size->source);
  if (!dimensions) {
    dimensions = MICA_NEW(table->arena, term *, mica_type_rank(mica_value_type(size->source)));
    mica_map_set(table->by_value, size->source, dimensions);
  }
  if (!dimensions[size->dimension])
    read_sum(table, dimensions[size->dimension] = add_size(table), size);
  return dimensions[size->dimension];
}

static const term *term_of_index(term_table *table, mica_index index) {
  if (index.value && is_index(index.value))
    return term_of_value(table, index.value);
  term *constant = add_term(table, NULL, INDEX_WIDTH);
  if (!index.value && index.constant != MICA_DYNAMIC)
    mica_int_range_bound(&constant->range, index.constant, index.constant);
  return constant;
}

const term *term_of_size(term_table *table, const mica_size *size) {
  if (!size->source)
    return term_of_index(table, size->index);
  const mica_size traced = trace(size->source, size->dimension, NULL, &(size_t){LOOP_LIMIT});
  if (traced.source)
    return term_of_dimension(table, &traced);
  if (!traced.index.value)
    return term_of_index(table, traced.index);
  term *stated = add_size(table);
  set_equal(table, stated, term_of_index(table, traced.index));
  return stated;
}

// Values

// Zero unless it is an integer that a range can hold.
static uint32_t width_of(const mica_value *value) {
  const mica_type_kind kind = mica_type_kind_of(mica_value_type(value));
  const uint32_t width = kind == MICA_TYPE_INDEX || kind == MICA_TYPE_INTEGER ? mica_value_width(value) : 0;
  return width <= INDEX_WIDTH ? width : 0;
}

// Hooks see an index at the width that the data layout gives it. NULL if there are too many to look into.
static const mica_int_range *operand_ranges(term_table *table, const mica_op *op) {
  if (mica_op_operand_count(op) > TERM_LIMIT)
    return NULL;
  mica_int_range *ranges = MICA_NEW(table->arena, mica_int_range, mica_op_operand_count(op) + 1);
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_value *operand = mica_op_operand(op, i);
    if (width_of(operand))
      mica_int_range_resize(&ranges[i], &term_of_value(table, operand)->range, width_of(operand), MICA_AS_SIGNED);
    else if (mica_type_kind_of(mica_value_type(operand)) == MICA_TYPE_VECTOR)
      return NULL;
    else
      mica_int_range_set_full(&ranges[i], 0);
  }
  return ranges;
}

// An op that is an affine function has its operands entered even if it has no ranges to tell.
static void infer_result(term_table *table, const mica_op *op, mica_int_range *range) {
  const mica_int_range_interface *interface = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  const mica_int_range *operands = mica_op_has_trait(op, MICA_TRAIT_NO_EFFECTS) ? operand_ranges(table, op) : NULL;
  if (operands && interface && interface->infer && mica_op_result_count(op) == 1)
    interface->infer(op, operands, range);
}

static void infer_argument(term_table *table, const mica_value *argument, mica_int_range *range) {
  const mica_op *op = mica_block_parent(mica_value_block(argument));
  mica_counter counter;
  if (!op || !mica_op_loop_counter(op, mica_value_index(argument), &counter) || counter.value != argument)
    return;
  const mica_int_range *operands = operand_ranges(table, op);
  if (operands)
    ranges_infer_argument(op, operands, argument, range);
}

static bool is_size(const mica_op *op, mica_size *size) {
  if (!op || mica_op_operand_count(op) != 2)
    return false;
  mica_value *source = mica_op_operand(op, 0);
  const mica_shaped_ops_interface *names =
      mica_attr_interface(mica_type_as_attr(mica_value_type(source)), MICA_INTERFACE_SHAPED_OPS);
  int64_t dimension;
  if (!names || !names->dim || !mica_op_is(op, names->dim) ||
      !mica_attr_get_int(mica_value_constant(mica_op_operand(op, 1)), &dimension))
    return false;
  *size = (mica_size){.source = source, .dimension = (size_t)dimension};
  return true;
}

static void infer(term_table *table, term *self) {
  mica_int_range range;
  mica_int_range_set_full(&range, width_of(self->value));
  if (mica_value_op(self->value))
    infer_result(table, mica_value_op(self->value), &range);
  else
    infer_argument(table, self->value, &range);
  mica_int_range_resize(&self->range, &range, self->range.width, MICA_AS_SIGNED);
}

const term *term_of_value(term_table *table, const mica_value *value) {
  term *self = mica_map_get(table->by_value, value);
  if (self)
    return self;
  self = add_term(table, value, is_index(value) ? INDEX_WIDTH : width_of(value));
  mica_map_set(table->by_value, value, self);
  mica_number constant = {0};
  mica_size size;
  if (!width_of(value))
    return self;
  if (mica_attr_get_number(mica_value_constant(value), &constant))
    mica_int_range_bound(&self->range, mica_int_get(&constant), mica_int_get(&constant));
  else if (!is_full(table) && is_index(value) && is_size(mica_value_op(value), &size))
    set_equal(table, self, term_of_size(table, &size));
  else if (!is_full(table))
    infer(table, self);
  return self;
}
