// Whether a running op may change a tensor's array in place, which makes a loop of insertions take linear time. It may
// if the array was made for this chain of values alone, and each of them is dead once it has been handed on.
#include "ir/misuse.h"
#include "machine/translation.h"

// How many loops are looked through, which bounds the work for one op.
enum { MOST_LOOPS = 8 };

static bool shares_no_tensors(const mica_op *op) {
  const mica_evaluation_interface *evaluation = op ? evaluation_of(op) : NULL;
  return evaluation && evaluation->shares_no_tensors;
}

static bool is_last_use(const mica_use *last) {
  const mica_value *value = mica_use_value(last);
  const mica_block *block = mica_op_block(mica_use_op(last));
  if (mica_value_block(value) != block)
    return false;
  MICA_EACH_USE (use, value) {
    const mica_op *user = mica_use_op(use);
    while (user && mica_op_block(user) != block)
      user = mica_op_parent(user);
    if (use != last && !(user && shares_no_tensors(mica_use_op(use)) && mica_op_is_before(user, mica_use_op(last))))
      return false;
  }
  return true;
}

// Finds the value that a loop hands from turn to turn, of which this is the result or the argument.
static bool find_carried(const mica_value *value, mica_carried *carried) {
  const mica_op *loop = mica_value_op(value) ? mica_value_op(value) : mica_block_parent(mica_value_block(value));
  for (size_t i = 0; mica_op_loop_carried(loop, i, carried); i++)
    if (carried->result == value || carried->argument == value)
      return carried->argument && carried->next;
  return false;
}

// Whether a use is the only way left to its array, given that this holds for the value `assumed`.
static bool is_only_way(const mica_use *use, const mica_value *assumed, size_t *loops) {
  const mica_value *value = mica_use_value(use);
  mica_carried carried;
  if (!is_last_use(use))
    return false;
  if (value == assumed || shares_no_tensors(mica_value_op(value)))
    return true;
  return mica_value_op(value) && ++*loops <= MOST_LOOPS && find_carried(value, &carried) &&
         is_only_way(carried.initial, assumed, loops) && is_only_way(carried.next, carried.argument, loops);
}

// A loop's argument has either the array that the loop started with, or one that an earlier turn made.
static bool is_unshared(mica_machine *machine, const mica_use *use, const mica_array *array) {
  mica_carried carried;
  for (size_t loops = 0; !is_only_way(use, NULL, &loops); use = carried.initial) {
    const mica_value *value = mica_use_value(use);
    if (mica_value_op(value) || ++loops > MOST_LOOPS || !is_last_use(use) || !find_carried(value, &carried) ||
        !is_only_way(carried.next, value, &loops))
      return false;
    const mica_datum *initial = mica_machine_datum(machine, mica_use_value(carried.initial));
    if (!initial || initial->kind != MICA_DATUM_ARRAY || initial->as.array != array)
      return initial != NULL;
  }
  return true;
}

// The operand is read where it is staged, since its own slot may be that of a result which the hook has begun to set.
bool mica_machine_may_overwrite(mica_machine *machine, const mica_use *use) {
  if (!USABLE(use) || !machine->frame || mica_use_op(use) != machine->running->op ||
      mica_type_kind_of(mica_value_type(mica_use_value(use))) != MICA_TYPE_TENSOR)
    return false;
  const mica_datum *held = datum_at(machine->frame->slots, machine->running->staging) + mica_use_index(use);
  return held->kind == MICA_DATUM_ARRAY && is_unshared(machine, use, held->as.array);
}
