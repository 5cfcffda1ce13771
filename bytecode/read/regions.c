// Blocks and regions. A region opens with its counts of blocks and values, and its values are numbered after those of
// the regions around it, up to the nearest isolated op. So the values in sight are a stack, and an operand is an index
// into that.
#include "read/ops.h"

#include "ir/links.h"
#include "ir/storage.h"

// Values

static NOINLINE void move_uses(const mica_value *stand_in, mica_value *value) {
  for (mica_use *use = value->first_use = stand_in->first_use; use; use = use->next)
    use->value = value;
  if (value->first_use)
    value->first_use->link = (uintptr_t)&value->first_use;
}

bool check_room_for_values(decoder *reader, size_t count) {
  return LIKELY(count <= reader->values.count - reader->scope.next_value) ||
         DECODE_FAIL(reader, "a region has more values than it has counted");
}

void define_value(decoder *reader, mica_value *value) {
  mica_value **place = &reader->values.items[reader->scope.next_value++];
  if (UNLIKELY(*place))
    move_uses(*place, value);
  *place = value;
}

size_t claim_room(decoder *reader, uint64_t count) {
  if (count > reader->unclaimed)
    return DECODE_FAIL(reader, "there is no room in the file for {} more regions, blocks or values", count);
  reader->unclaimed -= count;
  return count;
}

// Blocks

static bool decode_argument(decoder *reader, mica_block *block) {
  bool has_loc = true;
  const mica_type *type =
      type_at(reader, reader->version >= SINCE_OPTIONAL_LOCS ? take_flagged(reader, &has_loc) : take_number(reader));
  const mica_loc loc = has_loc ? take_loc(reader) : MICA_LOC_UNKNOWN;
  if (reader->has_failed || context_is_halted(reader->context))
    return false;
  block_argument *argument = argument_allocate(reader->thread, type, loc);
  argument->block = block;
  argument->value.index = block->argument_count;
  block->arguments[block->argument_count++] = argument;
  define_value(reader, &argument->value);
  return true;
}

static NOINLINE bool decode_arguments(decoder *reader, mica_block *block) {
  const size_t count = take_count(reader), first = reader->scope.next_value;
  if (!check_room_for_values(reader, count))
    return false;
  block_reserve_arguments(reader->thread, block, count);
  for (size_t i = 0; i < count; i++)
    if (!decode_argument(reader, block))
      return false;
  if (reader->version >= SINCE_USE_ORDERS && take_byte(reader))
    take_use_orders(reader, reader->values.items + first, count);
  return !reader->has_failed;
}

static bool decode_block(decoder *reader, mica_block *block) {
  bool has_arguments;
  uint64_t count = take_flagged(reader, &has_arguments);
  if (has_arguments && !decode_arguments(reader, block))
    return false;
  for (; (count -= decode_plain_ops(reader, block, count)); count--)
    if (!decode_op(reader, block))
      return false;
  return !reader->has_failed;
}

// Regions

static bool open_region(decoder *reader, mica_region *region, size_t blocks, size_t values) {
  mica_context *context = reader->context;
  if (!mica_context_has_room(context, reader->loc, blocks * sizeof(mica_block) + values * sizeof(mica_value *), 1))
    return decoder_adopt_failure(reader);
  reader->scope.next_value = reader->values.count;
  reader->scope.first_block = reader->blocks.count;
  VECTOR_RESERVE(context, reader->values, values);
  memset((void *)(reader->values.items + reader->values.count), 0, values * sizeof *reader->values.items);
  reader->values.count += values;
  for (size_t i = 0; i < blocks; i++) {
    block_list_link(block_allocate(reader->thread), region, NULL);
    VECTOR_PUSH(context, reader->blocks, region->last);
  }
  return true;
}

static bool decode_region(decoder *reader, mica_region *region) {
  const size_t blocks = claim_room(reader, take_number(reader));
  if (!blocks)
    return !reader->has_failed;
  const size_t first_value = reader->values.count, first_order = reader->use_orders.count;
  if (!open_region(reader, region, blocks, claim_room(reader, take_number(reader))))
    return false;
  for (mica_block *block = region->first; block; block = block->next)
    if (!decode_block(reader, block))
      return false;
  if (reader->scope.next_value != reader->values.count)
    return DECODE_FAIL(reader, "a region has fewer values than it has counted");
  reader->values.count = first_value;
  reader->blocks.count -= blocks;
  return reader->use_orders.count == first_order || apply_use_orders(reader, first_order);
}

typedef struct regions_reading {
  decoder *reader;
  mica_op *op;
  bool is_isolated;
} regions_reading;

static bool decode_each_region(void *data) {
  const regions_reading *reading = data;
  decoder *reader = reading->reader;
  const region_scope outer = reader->scope;
  const bool is_section = reading->is_isolated && reader->version >= SINCE_NESTED_SECTIONS;
  const uint8_t *end = reader->in.end;
  if (is_section)
    reader->in = take_nested_section(reader, SECTION_OPS);
  if (reading->is_isolated)
    reader->scope.first_visible = reader->values.count;
  for (size_t i = 0; i < op_region_count(reading->op); i++)
    if (!decode_region(reader, &op_regions(reading->op)[i]))
      return false;
  if (is_section && !expect_end(reader, "the section of an op's regions"))
    return false;
  reader->in.end = end;
  reader->scope = outer;
  return true;
}

NOINLINE bool decode_regions(decoder *reader, mica_op *op, bool is_isolated) {
  return mica_descend(decode_each_region, &(regions_reading){reader, op, is_isolated});
}

// The stand-ins go with the decoder, and what a failure leaves may outlive that.
static void drop_stand_ins(decoder *reader) {
  for (size_t i = 0; i < reader->values.count; i++)
    for (mica_value *value = reader->values.items[i]; value && !value->type && value->first_use;)
      use_relink(value->first_use, NULL, NULL);
}

bool decode_top_level(decoder *reader, mica_block *block) {
  reader->unclaimed = bytes_left(reader);
  VECTOR_RESERVE(reader->context, reader->values, 1); // So that it has an address.
  if (decode_block(reader, block) && expect_end(reader, "the section of ops"))
    return true;
  drop_stand_ins(reader);
  return false;
}
