// What follows for one op from knowing where its elements come from: running it, its range, and folding constants.
#include "movement.h"

#include "evaluate.h"

#include <string.h>

// A fold makes no constant with more distinct elements than this, unless it only rearranges those of a larger one.
enum { LARGEST_NEW_CONSTANT = 256 };

static size_t operand_number(const mica_op *op, const char *field) {
  mica_range range;
  mica_op_field_range(op, field, &range);
  return range.start;
}

// The operands that hold elements come before those of a position.
static size_t source_count(const mica_op *op) {
  mica_range position;
  return mica_op_field_range(op, "dynamic_position", &position) ? position.start : mica_op_operand_count(op);
}

bool movement_describe(movement *move) {
  const mica_op *op = move->op;
  const movement_interface *table = mica_op_interface(op, mica_interface_get(mica_op_context(op), VECTOR_MOVEMENT));
  if (!table)
    return false;
  const mica_type *type = mica_value_type(mica_op_result(op, move->result));
  if (!window_can_measure(type) || !window_can_measure(operand_type(op, 0)) ||
      !window_can_measure(operand_type(op, source_count(op) - 1)))
    return false;
  move->origin = (origin){0, window_whole(type, move->vscale)};
  return table->describe(move);
}

void movement_patch(movement *move, const int64_t *start) {
  const window stored = movement_operand(move, "value");
  window patch = movement_operand(move, "dest");
  const size_t added = patch.rank - stored.rank;
  int64_t *sizes = MICA_SCRATCH(mica_op_context(move->op), int64_t, patch.rank);
  for (size_t i = 0; i < patch.rank; i++) {
    sizes[i] = i < added ? 1 : stored.sizes[i - added];
    patch.strides[i] = i < added ? 0 : stored.strides[i - added];
  }
  patch.offset = -window_index(patch, start);
  move->origin.operand = operand_number(move->op, "dest");
  move->patch = (origin){operand_number(move->op, "value"), patch};
  move->patch_start = start;
  move->patch_sizes = sizes;
}

bool movement_locate(const movement *move, const int64_t *first, const int64_t *last, origin *found) {
  *found = move->origin;
  if (move->pick) {
    move->pick(move, first[move->picking_dimension], found);
    return first[move->picking_dimension] == last[move->picking_dimension];
  }
  if (!move->patch_start)
    return true;
  bool is_inside = true;
  for (size_t i = 0; i < found->elements.rank; i++) {
    const int64_t start = move->patch_start[i], end = start + move->patch_sizes[i];
    if (last[i] < start || first[i] >= end)
      return true;
    is_inside &= first[i] >= start && last[i] < end;
  }
  *found = move->patch;
  return is_inside;
}

// Goes through the elements of a result in order.
typedef struct cursor {
  const movement *move;
  int64_t *position;
  bool is_done;
  size_t operand; // These two say where the current element comes from.
  uint64_t index;
} cursor;

static cursor cursor_start(const movement *move) {
  return (cursor){move, .position = window_position(mica_op_context(move->op), move->origin.elements, 0)};
}

static bool cursor_next(cursor *at) {
  if (at->is_done)
    return false;
  origin found;
  movement_locate(at->move, at->position, at->position, &found);
  at->operand = found.operand;
  at->index = (uint64_t)window_index(found.elements, at->position);
  at->is_done = !window_advance(found.elements, at->position);
  return true;
}

const mica_vector_origin *mica_vector_origins(const mica_value *result, int64_t vscale) {
  movement move = {mica_value_op(result), mica_value_index(result), .vscale = vscale};
  if (!move.op || vscale < 1 || vscale > LARGEST_VSCALE || !movement_describe(&move))
    return NULL;
  mica_context *context = mica_op_context(move.op);
  const size_t count = (size_t)window_count(move.origin.elements);
  if (!mica_context_has_room(context, mica_op_loc(move.op), count, sizeof(mica_vector_origin)))
    return NULL;
  mica_vector_origin *const origins = MICA_SCRATCH(context, mica_vector_origin, count), *next = origins;
  for (cursor at = cursor_start(&move); cursor_next(&at);)
    *next++ = (mica_vector_origin){at.operand, at.index};
  return origins;
}

// Running

static bool evaluate_result(movement *move, mica_machine *machine, mica_datum *result) {
  const mica_type *type = mica_value_type(mica_op_result(move->op, move->result));
  if (!movement_describe(move))
    return MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "works on a vector that does not fit in memory");
  if (!vector_datum_create(result, machine, type))
    return false;
  uint64_t written = 0;
  for (cursor at = cursor_start(move); cursor_next(&at); written++)
    if (at.operand != MICA_VECTOR_POISON)
      vector_datum_set(result, type, written,
                       vector_datum_get(&move->operands[at.operand], operand_type(move->op, at.operand), at.index));
  return true;
}

static bool evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (!evaluate_result(&(movement){op, i, .vscale = 1, .operands = operands}, machine, &results[i]))
      return false;
  return true;
}

const mica_evaluation_interface movement_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate};

// Ranges

static void infer_range(const mica_op *op, const mica_int_range *operands, mica_int_range *results) {
  results[0] = operands[0];
  for (size_t i = 1, count = source_count(op); i < count; i++)
    mica_int_range_include(&results[0], &operands[i]);
  for (size_t i = 1; i < mica_op_result_count(op); i++)
    results[i] = results[0];
}

const mica_int_range_interface movement_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_range};

// Constants. A constant cannot be poison in only some of its elements, so those get the first number in the operands.

// The constant operands of an op, as raw data.
typedef struct constants {
  mica_str *data;     // For each source. It has one element for a splat, and none for poison.
  mica_str filler;    // The first element of any of them, or none if all are poison.
  bool is_splat;      // Whether all elements are that one.
  bool is_scalable;   // Whether any source is.
  size_t total_bytes; // In all sources.
} constants;

static size_t element_size(const mica_type *type) {
  return (mica_type_width(mica_type_scalar(type)) + 7U) / 8;
}

static mica_str raw_data(const mica_attr *constant, size_t size) {
  if (mica_attr_kind_of(constant) == MICA_ATTR_DENSE)
    return mica_elements_data(constant);
  mica_number number = {0};
  if (!mica_attr_get_number(constant, &number))
    return (mica_str){0};
  char *bytes = MICA_SCRATCH(mica_attr_context(constant), char, size);
  mica_number_store(&number, bytes);
  mica_number_clear(&number);
  return (mica_str){bytes, size};
}

static bool gather_constants(const mica_op *op, const mica_fold *fold, constants *known) {
  const size_t count = source_count(op), size = element_size(operand_type(op, 0));
  if (!mica_fold_constant(fold, 0))
    return false;
  *known = (constants){MICA_SCRATCH(mica_op_context(op), mica_str, count), .is_splat = true};
  for (size_t i = 0; i < count; i++) {
    const mica_attr *constant = mica_fold_constant(fold, i);
    if (mica_attr_is_poison(constant))
      continue;
    const mica_str data = known->data[i] = raw_data(constant, size);
    if (!size || !data.size)
      return false;
    if (!known->filler.size)
      known->filler = (mica_str){data.data, size};
    known->is_splat &= mica_str_equal(data, known->filler);
    known->is_scalable |= vector_scalable_count(operand_type(op, i)) > 0;
    known->total_bytes += data.size;
  }
  return true;
}

static const mica_attr *constant_from_data(const mica_type *type, mica_str data) {
  if (is_vector_type(type))
    return mica_attr_dense(type, data);
  mica_number number = {0};
  mica_number_load(&number, mica_type_width(type), mica_type_float_format(type), data.data);
  const mica_attr *constant = mica_attr_number(type, &number);
  mica_number_clear(&number);
  return constant;
}

static const mica_attr *move_constants(movement *move, const constants *known) {
  const mica_type *type = mica_value_type(mica_op_result(move->op, move->result));
  if (known->is_scalable || vector_scalable_count(type) || !movement_describe(move))
    return NULL;
  const size_t size = known->filler.size, count = (size_t)window_count(move->origin.elements);
  if (count > LARGEST_NEW_CONSTANT && (move->patch_start || count > known->total_bytes / size))
    return NULL;
  char *const start = MICA_SCRATCH(mica_op_context(move->op), char, (count * size)), *end = start;
  for (cursor at = cursor_start(move); cursor_next(&at); end += size) {
    const bool is_poison = at.operand == MICA_VECTOR_POISON || !known->data[at.operand].size;
    const mica_str source = is_poison ? known->filler : known->data[at.operand];
    memcpy(end, source.data + (source.size == size ? 0 : at.index * size), size);
  }
  return constant_from_data(type, (mica_str){start, count * size});
}

static const mica_attr *fold_constants(const mica_op *op, size_t result, const constants *known) {
  if (!known->filler.size)
    return mica_attr_get(mica_op_context(op), "ub.poison", NULL, 0);
  if (known->is_splat)
    return constant_from_data(mica_value_type(mica_op_result(op, result)), known->filler);
  return move_constants(&(movement){op, result, .vscale = 1}, known);
}

bool movement_fold(const mica_op *op, mica_fold *fold) {
  constants known;
  const bool is_constant = gather_constants(op, fold, &known);
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_folded folded = {0};
    if (!chain_fold(mica_op_result(op, i), &folded) && is_constant)
      folded.constant = fold_constants(op, i, &known);
    if (!mica_fold_to_value(fold, folded.value) && !mica_fold_to_constant(fold, folded.constant))
      return false;
  }
  return true;
}
