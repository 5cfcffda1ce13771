// Ops, blocks and regions. read/regions.c says how values are numbered.
#include "write/encoder.h"

// A nested section's size is filled in afterwards, so it has a fixed width, which is enough for 4 TiB.
enum { NESTED_SIZE_WIDTH = 6 };

static bool encode_regions(void *data);

typedef struct regions_writing {
  encoder *writer;
  const mica_op *op;
} regions_writing;

// Ops

static bool emit_operands(encoder *writer, sink *out, const mica_op *op) {
  emit_number(out, op_operand_count(op));
  for (size_t i = 0; i < op_operand_count(op); i++) {
    const mica_value *value = op_operand(op, i);
    const size_t place = value ? value_tag(&writer->tags, value) : SIZE_MAX;
    if (place < writer->first_visible || place >= writer->values.count || writer->values.items[place] != value)
      return MICA_OP_ERROR(op, "cannot be written as bytecode, since its operand {} is defined out of its sight", i);
    emit_number(out, place - writer->first_visible);
  }
  return true;
}

static bool emit_successors(encoder *writer, sink *out, const mica_op *op) {
  emit_number(out, op_successor_count(op));
  for (size_t i = 0; i < op_successor_count(op); i++) {
    const mica_block *block = op_edges(op)[i].block;
    if (!block || block->region != op->block->region)
      return MICA_OP_ERROR(op, "cannot be written as bytecode, since its successor {} is not in its region", i);
    emit_number(out, block_tag(&writer->tags, block));
  }
  return true;
}

static void emit_results(encoder *writer, sink *out, const mica_op *op) {
  emit_number(out, op_result_count(op));
  for (size_t i = 0; i < op_result_count(op); i++)
    emit_type(writer, out, op_result(op, i)->type);
}

// The orders of the uses of `count` values that were defined together.
static bool emit_orders_from(encoder *writer, sink *out, const mica_value *first, size_t count) {
  return writer->version >= SINCE_USE_ORDERS &&
         encode_use_orders(writer, out, writer->values.items + value_tag(&writer->tags, first), count);
}

static bool encode_op(encoder *writer, sink *out, const mica_op *op) {
  const size_t results = op_result_count(op), regions = op_region_count(op);
  uint8_t mask = (results ? OP_HAS_RESULTS : 0) | (op_operand_count(op) ? OP_HAS_OPERANDS : 0) |
                 (op_successor_count(op) ? OP_HAS_SUCCESSORS : 0) | (regions ? OP_HAS_REGIONS : 0);
  emit_number(out, index_in(&writer->kinds, op->kind));
  const size_t mask_position = sink_size(out);
  emit_byte(out, 0);
  emit_loc(writer, out, op->loc);
  if (context_is_halted(writer->context) || !encode_op_attrs(writer, out, op, &mask))
    return false;
  if (results)
    emit_results(writer, out, op);
  if ((mask & OP_HAS_OPERANDS && !emit_operands(writer, out, op)) ||
      (mask & OP_HAS_SUCCESSORS && !emit_successors(writer, out, op)))
    return false;
  if (results && emit_orders_from(writer, out, op_result(op, 0), results))
    mask |= OP_HAS_USE_ORDERS;
  out->bytes.items[mask_position] = (char)mask;
  return !regions || mica_descend(encode_regions, &(regions_writing){writer, op});
}

// Blocks

static void encode_arguments(encoder *writer, sink *out, const mica_block *block) {
  emit_number(out, block->argument_count);
  for (size_t i = 0; i < block->argument_count; i++) {
    const block_argument *argument = block->arguments[i];
    const uint64_t type = index_in(&writer->types, argument->value.type);
    const bool has_flag = writer->version >= SINCE_OPTIONAL_LOCS;
    emit_number(out, has_flag ? type << 1 | (argument->loc != MICA_LOC_UNKNOWN) : type);
    if (!has_flag || argument->loc != MICA_LOC_UNKNOWN)
      emit_loc(writer, out, argument->loc);
  }
  const size_t mask_position = sink_size(out);
  if (writer->version >= SINCE_USE_ORDERS)
    emit_byte(out, 0);
  if (emit_orders_from(writer, out, &block->arguments[0]->value, block->argument_count))
    out->bytes.items[mask_position] = OP_HAS_USE_ORDERS;
}

static bool encode_block(encoder *writer, sink *out, const mica_block *block) {
  size_t count = 0;
  for (const mica_op *op = block->first; op; op = op->next)
    count++;
  emit_flagged(out, count, block->argument_count);
  if (block->argument_count)
    encode_arguments(writer, out, block);
  for (const mica_op *op = block->first; op; op = op->next)
    if (!encode_op(writer, out, op))
      return false;
  return true;
}

// Regions

static void number_value(encoder *writer, const mica_value *value) {
  value_set_tag(&writer->tags, value, (uint32_t)writer->values.count);
  VECTOR_PUSH(writer->context, writer->values, value);
}

// Returns the number of blocks.
static uint32_t number_region(encoder *writer, const mica_region *region) {
  uint32_t count = 0;
  for (const mica_block *block = region->first; block; block = block->next) {
    block_set_tag(&writer->tags, block, count++);
    for (size_t i = 0; i < block->argument_count; i++)
      number_value(writer, &block->arguments[i]->value);
    for (const mica_op *op = block->first; op; op = op->next)
      for (size_t i = 0; i < op_result_count(op); i++)
        number_value(writer, op_result(op, i));
  }
  return count;
}

static bool encode_region(encoder *writer, sink *out, const mica_region *region) {
  const size_t first_value = writer->values.count;
  emit_number(out, number_region(writer, region));
  if (region->first)
    emit_number(out, writer->values.count - first_value);
  for (const mica_block *block = region->first; block; block = block->next)
    if (!encode_block(writer, out, block))
      return false;
  writer->values.count = first_value;
  return true;
}

static bool encode_regions(void *data) {
  encoder *writer = ((const regions_writing *)data)->writer;
  const mica_op *op = ((const regions_writing *)data)->op;
  sink *out = &writer->sections[SECTION_OPS];
  const bool is_isolated = op_has(op, MICA_TRAIT_ISOLATED);
  const bool is_section = is_isolated && writer->version >= SINCE_NESTED_SECTIONS;
  emit_flagged(out, op_region_count(op), is_isolated);
  if (is_section)
    *emit_room(out, 1 + NESTED_SIZE_WIDTH) = SECTION_OPS;
  const size_t start = sink_size(out), outer_visible = writer->first_visible;
  writer->first_visible = is_isolated ? writer->values.count : outer_visible;
  for (size_t i = 0; i < op_region_count(op); i++)
    if (!encode_region(writer, out, &op_regions(op)[i]))
      return false;
  writer->first_visible = outer_visible;
  if (is_section)
    spell_padded_number(out->bytes.items + start - NESTED_SIZE_WIDTH, sink_size(out) - start, NESTED_SIZE_WIDTH);
  return true;
}

// The section is a block with one op, and belongs to no region that could count values or blocks.
bool encode_ops(encoder *writer, const mica_op *root) {
  if (op_result_count(root) || op_successor_count(root))
    return MICA_OP_ERROR(root, "has results or successors, so it cannot be the outermost op of bytecode");
  if (writer->version >= SINCE_USE_ORDERS)
    number_users(writer, root);
  emit_flagged(&writer->sections[SECTION_OPS], 1, false);
  return encode_op(writer, &writer->sections[SECTION_OPS], root);
}
