// The machine's inner loop. It does the common case of each opcode on machine words. Poison, a NaN, an index out of
// bounds and all else that is unusual go to the instruction's action, and so the op's own hooks report them.
#include "data/array.h"

#include <math.h>
#include <string.h>

// Slots

static inline bool is_number(mica_datum *slots, slot place) {
  return LIKELY(datum_at(slots, place)->kind == MICA_DATUM_NUMBER);
}

static inline bool has_numbers(const instruction *at, mica_datum *slots) {
  return is_number(slots, at->first) && is_number(slots, at->last);
}

static inline uint64_t word_at(mica_datum *slots, slot place) {
  return datum_at(slots, place)->as.number.bits.words[0];
}

static inline double double_at(mica_datum *slots, slot place) {
  const uint64_t word = word_at(slots, place);
  double value;
  memcpy(&value, &word, sizeof value);
  return value;
}

// With its sign bit flipped, a signed number has the order of an unsigned one.
static inline uint64_t ordinal_at(const instruction *at, mica_datum *slots, slot place) {
  return word_at(slots, place) ^ at->mask;
}

// Going on. From here, a function that returns an instruction has run one, and returns the next.

// Where control goes once the machine has stopped.
static const instruction stopped = {.opcode = OPCODE_LEAVE};

static COLD const instruction *see_to_limits(mica_machine *machine, const instruction *next) {
  machine->running = next;
  return machine_see_to_limits(machine) ? next : &stopped;
}

static inline const instruction *take_edge(mica_machine *machine, const code_edge *edge, mica_datum *slots) {
  for (const code_move *move = edge->moves; UNLIKELY(move); move = move->next)
    datum_move(datum_at(slots, move->to), datum_at(slots, move->from));
  machine->steps += edge->steps;
  return LIKELY(machine->steps <= machine->look_at) ? edge->target : see_to_limits(machine, edge->target);
}

static NOINLINE const instruction *run_in_full(mica_machine *machine, const instruction *at, mica_datum *slots) {
  if (!action_run(machine, at, slots))
    return &stopped;
  return at->action == ACTION_CHOOSE ? take_edge(machine, &at->successors[machine->successor], slots) : at + 1;
}

// Arithmetic

// Takes a result that was computed whatever the operands hold, and counts only if they are numbers.
static inline const instruction *give(mica_machine *machine, const instruction *at, mica_datum *slots, uint64_t word) {
  if (!has_numbers(at, slots))
    return run_in_full(machine, at, slots);
  datum_set_word(datum_at(slots, at->results), &at->scalar.zero, word);
  return at + 1;
}

// Which NaN an op gives is for its hook to say.
static inline const instruction *give_double(mica_machine *machine, const instruction *at, mica_datum *slots,
                                             double value) {
  uint64_t word;
  memcpy(&word, &value, sizeof word);
  return has_numbers(at, slots) && LIKELY(!isnan(value)) ? give(machine, at, slots, word)
                                                         : run_in_full(machine, at, slots);
}

static inline const instruction *take_shortcut(mica_machine *machine, const instruction *at, mica_datum *slots) {
  const uint32_t padding = at->scalar.padding;
  const int64_t first = (int64_t)(word_at(slots, at->first) << padding) >> padding;
  const int64_t last = (int64_t)(word_at(slots, at->last) << padding) >> padding;
  int64_t result;
  return has_numbers(at, slots) && at->scalar.shortcut(first, last, &result)
             ? give(machine, at, slots, (uint64_t)result & at->mask)
             : run_in_full(machine, at, slots);
}

static inline bool is_less(const instruction *at, mica_datum *slots) {
  return ordinal_at(at, slots, at->first) < ordinal_at(at, slots, at->last);
}

static inline bool is_equal(const instruction *at, mica_datum *slots) {
  return word_at(slots, at->first) == word_at(slots, at->last);
}

// Memory

static inline bool locate_in_rows(const instruction *at, mica_datum *slots, const mica_array *array,
                                  uint64_t *position) {
  if (at->rank != array->rank)
    return false;
  *position = 0;
  for (size_t i = 0; i < at->rank; i++) {
    const uint64_t index = word_at(slots, at->indices[i]), size = (uint64_t)array->shape[i];
    if (!is_number(slots, at->indices[i]) || index >= size)
      return false;
    *position = *position * size + index;
  }
  return true;
}

// Whether an access is in bounds, and to one of the array's own words.
static inline bool locate(const instruction *at, mica_datum *slots, mica_array **array, uint64_t *position) {
  if (UNLIKELY(datum_at(slots, at->first)->kind != MICA_DATUM_ARRAY))
    return false;
  *array = datum_at(slots, at->first)->as.array;
  *position = word_at(slots, at->last);
  return (LIKELY(at->rank == 1) ? is_number(slots, at->last) : locate_in_rows(at, slots, *array, position)) &&
         LIKELY(*position < (*array)->word_count);
}

static inline const instruction *load(mica_machine *machine, const instruction *at, mica_datum *slots) {
  mica_array *array;
  uint64_t position;
  if (!locate(at, slots, &array, &position))
    return run_in_full(machine, at, slots);
  array_get_word(array, position, datum_at(slots, at->results));
  return at + 1;
}

static inline const instruction *store(mica_machine *machine, const instruction *at, mica_datum *slots) {
  mica_array *array;
  uint64_t position;
  if (!locate(at, slots, &array, &position) || UNLIKELY(array->is_sealed))
    return run_in_full(machine, at, slots);
  array_set_word(array, position, datum_at(slots, at->results));
  return at + 1;
}

// Control

// An `if` and not an index, so that the processor predicts the way and need not wait for the condition.
static inline const instruction *branch(mica_machine *machine, const instruction *at, mica_datum *slots, bool holds) {
  if (holds)
    return take_edge(machine, &at->edges[0], slots);
  return take_edge(machine, &at->edges[1], slots);
}

static inline const instruction *first_turn(mica_machine *machine, const instruction *at, mica_datum *slots) {
  const slot step = at->counter.step;
  const bool has_step = is_number(slots, step) && ordinal_at(at, slots, step) > at->mask; // That is, above zero.
  if (!has_numbers(at, slots) || UNLIKELY(!has_step))
    return run_in_full(machine, at, slots);
  if (at->counter.stack_height != NO_SLOT)
    datum_set_word(datum_at(slots, at->counter.stack_height), &(const mica_datum){0}, machine->on_stack.count);
  datum_move(datum_at(slots, at->results), datum_at(slots, at->first));
  return branch(machine, at, slots, is_less(at, slots));
}

// The counter's distance from the bound is unsigned, whatever their sign. The edge may pass on its old value.
static inline const instruction *next_turn(mica_machine *machine, const instruction *at, mica_datum *slots) {
  if (UNLIKELY(machine->on_stack.count) && at->counter.stack_height != NO_SLOT)
    stack_release(machine, word_at(slots, at->counter.stack_height));
  const uint64_t counter = word_at(slots, at->results), step = word_at(slots, at->counter.step);
  if (UNLIKELY(((word_at(slots, at->last) - counter) & at->mask) <= step))
    return take_edge(machine, &at->edges[1], slots);
  const instruction *next = take_edge(machine, &at->edges[0], slots);
  datum_at(slots, at->results)->as.number.bits.words[0] = (counter + step) & at->mask;
  return next;
}

// Labels and not a `switch`, since the compiler then copies the jump to the end of each opcode's code.
const instruction *execute_region(mica_machine *machine, const code_region *region) {
  static const void *const labels[] = {
      [OPCODE_NONE] = &&none,
      [OPCODE_SHORTCUT] = &&shortcut,
      [OPCODE_ADD] = &&add,
      [OPCODE_SUBTRACT] = &&subtract,
      [OPCODE_MULTIPLY] = &&multiply,
      [OPCODE_ADD_F64] = &&add_f64,
      [OPCODE_SUBTRACT_F64] = &&subtract_f64,
      [OPCODE_MULTIPLY_F64] = &&multiply_f64,
      [OPCODE_LESS] = &&less,
      [OPCODE_EQUAL] = &&equal,
      [OPCODE_ASSERT_LESS] = &&assert_less,
      [OPCODE_BRANCH_IF_LESS] = &&branch_if_less,
      [OPCODE_BRANCH_IF_EQUAL] = &&branch_if_equal,
      [OPCODE_ASSERT] = &&assertion,
      [OPCODE_LOAD] = &&load,
      [OPCODE_STORE] = &&store,
      [OPCODE_JUMP] = &&jump,
      [OPCODE_BRANCH] = &&branch,
      [OPCODE_FIRST_TURN] = &&first_turn,
      [OPCODE_NEXT_TURN] = &&next_turn,
      [OPCODE_LEAVE] = &&leave,
  };
  mica_datum *slots = machine->frame->slots;
  for (const instruction *at = take_edge(machine, &region->entry, slots);;) {
    goto *labels[at->opcode];
  none:
    at = run_in_full(machine, at, slots);
    continue;
  shortcut:
    at = take_shortcut(machine, at, slots);
    continue;
  add:
    at = give(machine, at, slots, (word_at(slots, at->first) + word_at(slots, at->last)) & at->mask);
    continue;
  subtract:
    at = give(machine, at, slots, (word_at(slots, at->first) - word_at(slots, at->last)) & at->mask);
    continue;
  multiply:
    at = give(machine, at, slots, (word_at(slots, at->first) * word_at(slots, at->last)) & at->mask);
    continue;
  add_f64:
    at = give_double(machine, at, slots, double_at(slots, at->first) + double_at(slots, at->last));
    continue;
  subtract_f64:
    at = give_double(machine, at, slots, double_at(slots, at->first) - double_at(slots, at->last));
    continue;
  multiply_f64:
    at = give_double(machine, at, slots, double_at(slots, at->first) * double_at(slots, at->last));
    continue;
  less:
    at = give(machine, at, slots, is_less(at, slots) != at->scalar.is_negated);
    continue;
  equal:
    at = give(machine, at, slots, is_equal(at, slots) != at->scalar.is_negated);
    continue;
  assert_less:
    at = has_numbers(at, slots) && LIKELY(is_less(at, slots)) ? at + 2 : run_in_full(machine, at, slots);
    continue;
  branch_if_less:
    at = has_numbers(at, slots) ? branch(machine, at, slots, is_less(at, slots)) : run_in_full(machine, at, slots);
    continue;
  branch_if_equal:
    at = has_numbers(at, slots) ? branch(machine, at, slots, is_equal(at, slots)) : run_in_full(machine, at, slots);
    continue;
  assertion:
    at = is_number(slots, at->first) && LIKELY(word_at(slots, at->first)) ? at + 1 : run_in_full(machine, at, slots);
    continue;
  load:
    at = load(machine, at, slots);
    continue;
  store:
    at = store(machine, at, slots);
    continue;
  jump:
    at = take_edge(machine, &at->edges[0], slots);
    continue;
  branch:
    at = is_number(slots, at->first) ? branch(machine, at, slots, word_at(slots, at->first))
                                     : run_in_full(machine, at, slots);
    continue;
  first_turn:
    at = first_turn(machine, at, slots);
    continue;
  next_turn:
    at = next_turn(machine, at, slots);
    continue;
  leave:
    return at == &stopped ? NULL : at;
  }
}
