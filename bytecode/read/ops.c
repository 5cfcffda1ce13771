// Any one op. It links its operands before its regions are read, which leaves every list of uses in the order that the
// format takes for granted: see use_order.c.
#include "read/ops.h"

#include "ir/links.h"

// A value that is used before its definition has a stand-in with no type until then.
static NOINLINE mica_value *make_stand_in(decoder *reader, size_t index) {
  return reader->values.items[index] = MICA_NEW(&reader->arena, mica_value, 1);
}

static ALWAYS_INLINE void *take_operand(decoder *reader) {
  const uint64_t number = take_number(reader);
  const size_t first = reader->scope.first_visible;
  if (!check_index(reader, "value", number, reader->values.count - first))
    return NULL;
  mica_value *value = reader->values.items[first + number];
  return LIKELY(value) ? value : make_stand_in(reader, first + number);
}

static COLD bool find_kind(decoder *reader, op_name *name) {
  const mica_str dialect = name->dialect->name;
  if (!decoder_spend(reader, dialect.size))
    return false;
  const mica_mark mark = arena_mark(&reader->thread->scratch);
  const size_t size = dialect.size + (name->name.size ? 1 + name->name.size : 0);
  char *full = memcpy(arena_take(&reader->thread->scratch, size + 1), dialect.data, dialect.size);
  full[dialect.size] = '.';
  memcpy(full + dialect.size + 1, name->name.data, name->name.size);
  if ((size && !memchr(full, 0, size)) || DECODE_FAIL(reader, "an op's name cannot be empty or hold a zero byte"))
    name->kind = op_kind_get(reader->context, (mica_str){full, size}, reader->loc);
  arena_rewind(&reader->thread->scratch, mark);
  return name->kind || decoder_adopt_failure(reader);
}

static op_name *take_op_name(decoder *reader) {
  const uint64_t index = take_number(reader);
  if (!check_index(reader, "op name", index, reader->op_names.count))
    return NULL;
  op_name *name = &reader->op_names.items[index];
  return LIKELY(name->kind) || find_kind(reader, name) ? name : NULL;
}

static ALWAYS_INLINE void *take_result_type(decoder *reader) {
  return (void *)take_type(reader);
}

static void *take_successor(decoder *reader) {
  const uint64_t number = take_number(reader);
  const size_t first = reader->scope.first_block;
  return check_index(reader, "block", number, reader->blocks.count - first) ? reader->blocks.items[first + number]
                                                                            : NULL;
}

// One byte of the file may become a whole use, so an op of many parts asks before it takes the memory.
static NOINLINE bool grow_parts(decoder *reader, size_t count) {
  if (!mica_context_has_room(reader->context, reader->loc, count, sizeof(void *) + sizeof(mica_use)))
    return decoder_adopt_failure(reader);
  VECTOR_RESERVE(reader->context, reader->parts, count);
  return true;
}

// An op can be made only once all its counts are known, so its parts wait from `first` on. Returns their number.
static ALWAYS_INLINE size_t take_parts(decoder *reader, size_t first, void *(*take)(decoder *reader)) {
  const size_t count = take_count(reader);
  if (UNLIKELY(first + count > reader->parts.capacity) && !grow_parts(reader, first + count))
    return 0;
  void **parts = reader->parts.items;
  for (size_t i = first; i < first + count; i++)
    parts[i] = take(reader);
  return count;
}

// What the file says of an op before its regions.
typedef struct op_head {
  const mica_op_kind *kind;
  mica_loc loc;
  const mica_attr *dictionary;
  const mica_attr *const *properties;
  size_t results, operands, successors, regions;
  const uint8_t *use_orders;
  bool is_isolated;
} op_head;

static NOINLINE void take_rare_parts(decoder *reader, op_head *head, uint8_t mask) {
  if (mask & OP_HAS_SUCCESSORS)
    head->successors = take_parts(reader, head->results + head->operands, take_successor);
  if (head->successors && !kind_has(head->kind, MICA_TRAIT_UNREGISTERED) &&
      !kind_has(head->kind, MICA_TRAIT_TERMINATOR))
    (void)DECODE_FAIL(reader, "'{}' is no terminator, so it cannot have successors", head->kind->name);
  if (mask & OP_HAS_USE_ORDERS) {
    head->use_orders = reader->in.at;
    take_use_orders(reader, NULL, head->results);
  }
  if (mask & OP_HAS_REGIONS)
    head->regions = claim_room(reader, take_flagged(reader, &head->is_isolated));
  if (mask >= 2 * OP_HAS_PROPERTIES)
    (void)DECODE_FAIL(reader, "an op has a part that bytecode does not know");
  if (!mica_context_has_room(reader->context, reader->loc, head->successors + head->regions, sizeof(mica_edge)))
    decoder_adopt_failure(reader);
}

static bool take_head(decoder *reader, op_head *head) {
  op_name *name = take_op_name(reader);
  if (!name)
    return false;
  const uint8_t mask = take_byte(reader);
  *head = (op_head){.kind = name->kind, .loc = take_loc(reader)};
  if (mask & OP_HAS_ATTRS)
    head->dictionary = take_attr_of_kind(reader, MICA_ATTR_DICTIONARY, "a dictionary");
  if (mask & OP_HAS_PROPERTIES)
    head->properties = take_properties(reader, name);
  if (mask & OP_HAS_RESULTS)
    head->results = take_parts(reader, 0, take_result_type);
  if (mask & OP_HAS_OPERANDS)
    head->operands = take_parts(reader, head->results, take_operand);
  if (mask & ~(OP_HAS_ATTRS | OP_HAS_PROPERTIES | OP_HAS_RESULTS | OP_HAS_OPERANDS))
    take_rare_parts(reader, head, mask);
  return check_room_for_values(reader, head->results) && !reader->has_failed;
}

static mica_op *make_op(decoder *reader, const op_head *head) {
  thread_state *thread = reader->thread;
  mica_op *op =
      op_allocate(thread, head->kind, head->loc, head->operands, head->results, head->successors, head->regions);
  void *const *parts = reader->parts.items;
  mica_use *uses = op_uses(op);
  for (size_t i = 0; i < head->operands; i++)
    use_link(&uses[i], parts[head->results + i]);
  for (size_t i = 0; i < head->results; i++) {
    op_result(op, i)->type = parts[i];
    define_value(reader, op_result(op, i));
  }
  for (size_t i = 0; i < head->successors; i++)
    edge_relink(&op_edges(op)[i], parts[head->results + head->operands + i], NULL);
  store_properties(thread, op, head->properties);
  return op;
}

static NOINLINE void note_use_orders(decoder *reader, const op_head *head) {
  const uint8_t *resume = reader->in.at;
  reader->in.at = head->use_orders;
  take_use_orders(reader, reader->values.items + reader->scope.next_value - head->results, head->results);
  reader->in.at = resume;
}

FLATTEN bool decode_op(decoder *reader, mica_block *block) {
  op_head head;
  if (context_is_halted(reader->context) || !take_head(reader, &head))
    return false;
  mica_op *op = make_op(reader, &head);
  op_list_link(op, block, NULL);
  if (head.use_orders)
    note_use_orders(reader, &head);
  return (!head.dictionary || store_dictionary(reader, op, head.dictionary)) &&
         (!head.regions || decode_regions(reader, op, head.is_isolated));
}
