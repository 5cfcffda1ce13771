// The order of a value's uses. Where the file is silent, they run from the last operand of the last op in pre-order
// back to the first. Otherwise it gives, for each use in that order, its true place: all places in turn, or with a flag
// only those that move, each followed by the use that takes it.
#include "read/ops.h"

#include "ir/links.h"

void take_use_orders(decoder *reader, mica_value *const *values, size_t count) {
  for (size_t orders = count > 1 ? take_count(reader) : 1; orders; orders--) {
    const uint64_t index = count > 1 ? take_number(reader) : 0;
    const uint8_t *start = reader->in.at;
    for (size_t numbers = checked_count(reader, take_number(reader) >> 1); numbers; numbers--)
      take_number(reader);
    if (!check_index(reader, "value", index, count) || reader->has_failed)
      return;
    if (values)
      VECTOR_PUSH(reader->context, reader->use_orders, (use_order){values[index], {start, reader->in.at}});
  }
}

static bool take_places(decoder *reader, uint64_t *places, size_t count) {
  bool is_paired;
  const uint64_t numbers = take_flagged(reader, &is_paired);
  if (is_paired ? numbers % 2 : numbers != count)
    return DECODE_FAIL(reader, "{} numbers are no order of {} uses", numbers, count);
  for (size_t i = 0; i < count; i++)
    places[i] = is_paired ? i : take_number(reader);
  for (size_t i = 0; is_paired && i < numbers; i += 2) {
    const uint64_t place = take_number(reader), use = take_number(reader);
    if (!check_index(reader, "use", use, count))
      return false;
    places[use] = place;
  }
  return true;
}

static bool apply_order(decoder *reader, mica_value *value) {
  size_t count = 0;
  for (const mica_use *use = value->first_use; use; use = use->next)
    count++;
  uint64_t *places = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *places);
  if (!decoder_spend(reader, count) || !take_places(reader, places, count))
    return false;
  mica_use **placed = MICA_SCRATCH(reader->context, mica_use *, count);
  for (mica_use *use = value->first_use; use; use = use->next, places++) {
    if (*places >= count || placed[*places])
      return DECODE_FAIL(reader, "an order of {} uses does not give each a place of its own", count);
    placed[*places] = use;
  }
  while (count--)
    use_relink(placed[count], value, NULL);
  return true;
}

bool apply_use_orders(decoder *reader, size_t first) {
  const stretch resume = reader->in;
  while (reader->use_orders.count > first && !reader->has_failed) {
    const use_order order = VECTOR_POP(reader->use_orders);
    const mica_mark mark = arena_mark(&reader->thread->scratch);
    reader->in = order.bytes;
    apply_order(reader, order.value);
    arena_rewind(&reader->thread->scratch, mark);
  }
  reader->in = resume;
  return !reader->has_failed;
}
