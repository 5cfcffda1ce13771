// Whether a running op may change a tensor's array in place, which makes a loop of insertions take linear time. It may
// if the array was made for this chain of values alone, and each of them is dead once it has been handed on.
#include "step.h"

// How many loops are looked through, which bounds the work for one op.
enum { MOST_LOOPS = 8 };

// Whether an op is done with an operand's array once it has run.
static bool only_reads(const mica_use *use) {
  const mica_op *op = mica_use_op(use);
  return mica_op_is(op, "tensor.extract") || mica_op_is(op, "tensor.dim") || mica_op_is(op, "tensor.extract_slice");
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
    if (use != last && !(user && only_reads(use) && mica_op_is_before(user, mica_use_op(last))))
      return false;
  }
  return true;
}

static bool makes_own_array(const mica_op *op) {
  return mica_op_is(op, "tensor.insert") || mica_op_is(op, "tensor.insert_slice") || mica_op_is(op, "tensor.empty") ||
         mica_op_is(op, "tensor.splat") || mica_op_is(op, "tensor.extract_slice");
}

bool tensor_find_carried(const mica_value *value, mica_carried *carried) {
  const mica_op *loop = mica_value_op(value) ? mica_value_op(value) : mica_block_parent(mica_value_block(value));
  for (size_t i = 0; mica_op_loop_carried(loop, i, carried); i++)
    if (carried->result == value || carried->argument == value)
      return true;
  return false;
}

// The same, if each turn simply hands the value to the next.
static bool find_carried(const mica_value *value, mica_carried *carried) {
  return tensor_find_carried(value, carried) && carried->argument && carried->next;
}

// Whether a use is the only way left to its array, given that this holds for the value `assumed`.
static bool is_only_way(const mica_use *use, const mica_value *assumed, size_t *loops) {
  const mica_value *value = mica_use_value(use);
  mica_carried carried;
  if (!is_last_use(use))
    return false;
  if (value == assumed || makes_own_array(mica_value_op(value)))
    return true;
  return mica_value_op(value) && ++*loops <= MOST_LOOPS && find_carried(value, &carried) &&
         is_only_way(carried.initial, assumed, loops) && is_only_way(carried.next, carried.argument, loops);
}

// A loop's argument has either the array that the loop started with, or one that an earlier turn made.
bool step_may_overwrite(const step *run, const mica_use *use, const mica_array *array) {
  mica_carried carried;
  for (size_t loops = 0; !is_only_way(use, NULL, &loops); use = carried.initial) {
    const mica_value *value = mica_use_value(use);
    if (mica_value_op(value) || ++loops > MOST_LOOPS || !is_last_use(use) || !find_carried(value, &carried) ||
        !is_only_way(carried.next, value, &loops))
      return false;
    const mica_datum *initial = mica_machine_datum(run->machine, mica_use_value(carried.initial));
    if (!initial || datum_array(initial) != array)
      return initial != NULL;
  }
  return true;
}
