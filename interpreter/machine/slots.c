// Laying out the frame of a function: a slot for each value, constants first, and room to stage operands. Values share
// a slot where that spares a copy and it is plain, with no analysis of liveness, that they never need it at once.
#include "ir/data_layout.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "machine/translation.h"

static bool is_constant(const mica_op *op) {
  return op_has(op, MICA_TRAIT_CONSTANT) && !op_has(op, MICA_TRAIT_TERMINATOR) && value_constant(op_result(op, 0)) &&
         !evaluation_of(op);
}

static void set_slot(const code *function, const void *key, slot place) {
  mica_map_set(function->slots, key, (void *)((uintptr_t)place + 1));
}

static slot take_slots(code *function, size_t count) {
  const slot start = slot_after(0, function->slot_count);
  function->slot_count += (uint32_t)count;
  return start;
}

static bool place_constants(mica_machine *machine, code *placed, const mica_op *function) {
  for (const mica_op *op = function; op; op = walk_next(op, function, true))
    if (is_constant(op))
      set_slot(placed, op_result(op, 0), take_slots(placed, 1));
  mica_datum *constants = MICA_NEW(&machine->lasting, mica_datum, placed->slot_count);
  placed->constants = constants;
  placed->constant_count = placed->slot_count;
  const instruction *running = machine->running;
  bool is_placed = true;
  for (const mica_op *op = function; op && is_placed; op = walk_next(op, function, true))
    if (is_constant(op)) {
      const instruction placing = {.op = op};
      machine->running = &placing;
      is_placed = mica_datum_set_constant(constants++, machine, value_constant(op_result(op, 0)));
      machine->running = running;
    }
  return is_placed;
}

// Sharing

typedef struct placement {
  code *function;
  mica_arena *scratch;
  mica_map *flattened; // A set of ops.
} placement;

static bool is_identity(const mica_op *op) {
  return op_operand_count(op) == 1 && op_result_count(op) == 1 && primitive_of(op) == MICA_PRIMITIVE_IDENTITY &&
         !op->has_tail && !op_has(op, MICA_TRAIT_TERMINATOR) && !op_has_narrow_indices(op);
}

bool is_settled(const code *function, const mica_op *op) {
  return is_constant(op) ||
         (is_identity(op) && slot_of(function, op_result(op, 0)) == slot_of(function, op_operand(op, 0)));
}

// Whether the results of an op are used only as these operands of the next op, in their order.
static bool hands_results_on(const mica_op *op, mica_range operands) {
  const mica_use *first = op_result(op, 0)->first_use;
  const size_t start = first ? mica_use_index(first) : SIZE_MAX, count = op_result_count(op);
  bool holds = start >= operands.start && start < operands.start + operands.count &&
               count <= operands.start + operands.count - start;
  for (size_t i = 0; holds && i < count; i++)
    holds = op_operand(op->next, start + i) == op_result(op, i) && mica_value_has_one_use(op_result(op, i));
  return holds;
}

// Whether the next op may read one of the slots from `start` on, if the results of this one were there.
static bool would_hide_operand(const code *function, const mica_op *op, slot start) {
  for (size_t i = 0; i < op_operand_count(op->next); i++) {
    const mica_value *operand = op_operand(op->next, i);
    const slot place = slot_of(function, operand);
    if (place == NO_SLOT ? mica_value_op(operand) != op
                         : place >= start && place < slot_after(start, op_result_count(op)))
      return true;
  }
  return false;
}

// The last op of a flattened region can put its results right where the terminator would move them. One that runs
// regions by a hook cannot, since it may set its results before those are done with the old values.
static slot find_destination(const placement *work, const mica_op *op) {
  mica_flow flow;
  if (!op->next || op->next->next || !mica_map_get(work->flattened, op_parent(op)) ||
      (op_region_count(op) && !mica_map_get(work->flattened, op)) || !find_main_flow(op->next, work->scratch, &flow) ||
      !hands_results_on(op, flow.operands))
    return NO_SLOT;
  const size_t position = mica_use_index(op_result(op, 0)->first_use) - flow.operands.start;
  const slot start = slot_after(flow_destination(work->function, op_parent(op), &flow), position);
  return would_hide_operand(work->function, op, start) ? NO_SLOT : start;
}

// An identity takes the slot of its operand, which in SSA form is not set again while the result is in use.
static void place_results(const placement *work, const mica_op *op) {
  slot start = is_identity(op) ? slot_of(work->function, op_operand(op, 0)) : find_destination(work, op);
  if (start == NO_SLOT)
    start = take_slots(work->function, op_result_count(op));
  for (size_t i = 0; i < op_result_count(op); i++)
    set_slot(work->function, op_result(op, i), slot_after(start, i));
}

// The regions of a flattened op run one at a time, so their arguments take the same slots.
static void place_arguments(const placement *work, const mica_op *op) {
  const bool is_flattened = mica_map_get(work->flattened, op);
  size_t most = 0;
  for (const mica_block *block = op_first_block(op); is_flattened && block; block = block_following(block))
    most = block == block->region->first && block->argument_count > most ? block->argument_count : most;
  const slot shared = take_slots(work->function, most);
  for (const mica_block *block = op_first_block(op); block; block = block_following(block)) {
    const bool shares = is_flattened && block == block->region->first;
    const slot start = shares ? shared : take_slots(work->function, block->argument_count);
    set_slot(work->function, block, start);
    for (size_t i = 0; i < block->argument_count; i++)
      set_slot(work->function, &block->arguments[i]->value, slot_after(start, i));
  }
}

// Functions

// Whether its staged operands are still needed while other ops run.
static bool needs_own_staging(const mica_op *op) {
  return op_region_count(op) || (op_has(op, MICA_TRAIT_TERMINATOR) && !op_successor_count(op));
}

static void place_values(code *placed, const mica_op *function, mica_arena *scratch) {
  const mica_mark mark = arena_mark(scratch);
  const placement work = {placed, scratch, mica_map_create(scratch)};
  size_t most_operands = 0;
  for (const mica_op *op = function; op; op = walk_next(op, function, true)) {
    most_operands = op_operand_count(op) > most_operands ? op_operand_count(op) : most_operands;
    if (op != function && can_flatten(op, scratch))
      mica_map_set(work.flattened, op, op);
    if (op_result_count(op) && !is_constant(op))
      place_results(&work, op);
    if (needs_own_staging(op))
      set_slot(placed, op, take_slots(placed, op_operand_count(op)));
    place_arguments(&work, op);
  }
  placed->staging = take_slots(placed, most_operands);
  arena_rewind(scratch, mark);
}

const code *code_of(mica_machine *machine, const mica_op *function) {
  code *found = mica_map_get(machine->codes, function);
  if (found)
    return found;
  found = MICA_NEW(&machine->lasting, code, 1);
  found->slots = mica_map_create(&machine->lasting);
  found->regions = mica_map_create(&machine->lasting);
  if (!place_constants(machine, found, function))
    return NULL;
  place_values(found, function, &machine->stack);
  found->entry = code_of_region(machine, found, op_first_block(function)->region);
  found->older = machine->latest_code;
  mica_map_set(machine->codes, function, found);
  return machine->latest_code = found;
}

const mica_datum *mica_machine_datum(mica_machine *machine, const mica_value *value) {
  const frame *call = machine->frame;
  const slot found = USABLE(value) && call ? slot_of(call->code, value) : NO_SLOT;
  return found != NO_SLOT ? datum_at(call->slots, found) : NULL;
}
