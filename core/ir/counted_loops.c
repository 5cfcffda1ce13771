// What the loop interface says of an op: its counters, the values that it carries, and how often it runs.
#include "ir/misuse.h"
#include "ir/walk.h"

#include <mica/attribute.h>
#include <mica/data_layout.h>

static const mica_loop_interface *loop_interface(const mica_op *op) {
  return kind_interface(op->kind, MICA_INTERFACE_LOOP);
}

bool mica_op_loop_counter(const mica_op *op, size_t index, mica_counter *counter) {
  const mica_loop_interface *loop = USABLE(op) ? loop_interface(op) : NULL;
  if (!loop || !loop->counter)
    return false;
  *counter = (mica_counter){.sign = MICA_AS_SIGNED};
  return loop->counter(op, index, counter);
}

bool mica_op_loop_carried(const mica_op *op, size_t index, mica_carried *carried) {
  const mica_loop_interface *loop = USABLE(op) ? loop_interface(op) : NULL;
  mica_range initial;
  if (!loop || !loop->initial || !mica_op_field_range(op, loop->initial, &initial) || index >= initial.count ||
      index >= op_result_count(op))
    return false;
  *carried = (mica_carried){.initial = &op_uses(op)[initial.start + index], .result = op_result(op, index)};
  const mica_block *body = op_first_block(op);
  mica_counter counter;
  if (!body || body->argument_count < initial.count ||
      mica_op_loop_counter(op, body->argument_count - initial.count, &counter))
    return true;
  carried->argument = &body->arguments[body->argument_count - initial.count + index]->value;
  if (body->last && op_has(body->last, MICA_TRAIT_RETURN) && op_operand_count(body->last) == initial.count)
    carried->next = &op_uses(body->last)[index];
  return true;
}

// Trip counts

static bool read_bound(const mica_counter *counter, mica_folded bound, mica_number *number) {
  const uint32_t width = mica_value_width(counter->value);
  if (!width || !mica_attr_get_number(bound.value ? value_constant(bound.value) : bound.constant, number) ||
      number->format)
    return false;
  mica_int_resize(number, number, width, counter->sign);
  return true;
}

// Finds how far the upper bound is above the lower, as an unsigned number that is zero if it is not above.
static bool find_distance(const mica_counter *counter, mica_number *distance) {
  mica_number lower = {0};
  const bool is_constant = read_bound(counter, counter->lower, &lower) && read_bound(counter, counter->upper, distance);
  if (is_constant && mica_int_compare(&lower, distance, counter->sign) < 0)
    mica_int_sub(distance, distance, &lower);
  else
    mica_int_set(distance, 1, 0);
  mica_number_clear(&lower);
  return is_constant || (counter->lower.value && counter->lower.value == counter->upper.value);
}

static bool is_positive(const mica_number *number, mica_sign sign) {
  return !mica_int_is(number, 0) && (sign == MICA_AS_UNSIGNED || !mica_int_is_negative(number));
}

bool mica_counter_trip_count(const mica_counter *counter, uint64_t *count) {
  if (!USABLE(counter) || !USABLE(counter->value))
    return false;
  mica_number trips = {0}, step = {0};
  bool is_known = find_distance(counter, &trips);
  if (is_known && !mica_int_is(&trips, 0)) {
    is_known = read_bound(counter, counter->step, &step) && is_positive(&step, counter->sign);
    if (is_known)
      mica_int_div(&trips, &trips, &step, MICA_AS_UNSIGNED, MICA_ROUND_UP);
  }
  is_known = is_known && mica_int_fits(&trips, 64, MICA_AS_UNSIGNED);
  *count = is_known ? mica_int_get_unsigned(&trips) : 0;
  mica_number_clear(&trips);
  mica_number_clear(&step);
  return is_known;
}

// One counter that takes no value decides the product, whatever the others do.
static bool multiply_trip_counts(const mica_op *op, uint64_t *count) {
  mica_counter counter;
  uint64_t product = 1, trips;
  bool is_known = true;
  for (size_t i = 0; mica_op_loop_counter(op, i, &counter); i++) {
    const bool is_counted = mica_counter_trip_count(&counter, &trips);
    if (is_counted && !trips) {
      *count = 0;
      return true;
    }
    is_known = is_known && is_counted && !__builtin_mul_overflow(product, trips, &product);
  }
  *count = is_known ? product : 0;
  return is_known;
}

bool mica_op_trip_count(const mica_op *op, uint64_t *count) {
  const mica_loop_interface *loop = USABLE(op) ? loop_interface(op) : NULL;
  return loop && (loop->trip_count ? loop->trip_count(op, count) : loop->counter && multiply_trip_counts(op, count));
}
