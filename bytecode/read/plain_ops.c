// A shortcut for most ops of any file: those with at most one result, a few operands and nothing else but
// properties, all of whose names, types, values and records have been met before. It keeps its place in a register,
// checks the end once for each op, and has no errors: what it does not like, it leaves to `decode_op`.
#include "read/ops.h"

#include "ir/links.h"

enum { MOST_OPERANDS = 3, MOST_NUMBERS = 4 + MOST_OPERANDS, SINGLE_BYTES = 3 };

_Static_assert(MOST_NUMBERS * sizeof(uint64_t) + SINGLE_BYTES <= SOURCE_PADDING,
               "an op may be read past the file's end");

typedef struct plain_op {
  const mica_op_kind *kind;
  mica_loc loc;
  const mica_attr *const *properties;
  const mica_type *type; // NULL if it has no result.
  size_t operand_count;
  mica_value *operands[MOST_OPERANDS];
} plain_op;

// Each of these passes one part, and says whether it is plain.

static bool pass_result(const decoder *reader, const uint8_t **at, plain_op *found) {
  const uint8_t count = *(*at)++;
  const uint64_t index = pass_small_number(at);
  if (count != one_byte_number(1) || index >= reader->types.count || reader->types.entries[index].state != ENTRY_ATTR)
    return false;
  found->type = as_type(reader->types.entries[index].attr);
  return reader->scope.next_value < reader->values.count;
}

static bool pass_operands(const decoder *reader, const uint8_t **at, plain_op *found) {
  const uint8_t count = *(*at)++;
  if (!(count & 1) || (found->operand_count = count >> 1) > MOST_OPERANDS)
    return false;
  mica_value *const *values = reader->values.items + reader->scope.first_visible;
  for (size_t i = 0; i < found->operand_count; i++) {
    const uint64_t number = pass_number(at);
    if (number >= reader->values.count - reader->scope.first_visible || !(found->operands[i] = values[number]))
      return false;
  }
  return true;
}

static bool pass_op(decoder *reader, const uint8_t **at, plain_op *found) {
  const uint64_t index = pass_small_number(at);
  const uint8_t mask = *(*at)++;
  op_name *name = index < reader->op_names.count ? &reader->op_names.items[index] : NULL;
  if (!name || !(found->kind = name->kind) || mask & ~(OP_HAS_PROPERTIES | OP_HAS_RESULTS | OP_HAS_OPERANDS))
    return false;
  return find_loc(reader, pass_number(at), &found->loc) &&
         (!(mask & OP_HAS_PROPERTIES) || (found->properties = find_properties(reader, name, pass_number(at)))) &&
         (!(mask & OP_HAS_RESULTS) || pass_result(reader, at, found)) &&
         (!(mask & OP_HAS_OPERANDS) || pass_operands(reader, at, found)) && *at <= reader->in.end;
}

static mica_op *make_op(decoder *reader, const plain_op *found) {
  mica_op *op = op_allocate(reader->thread, found->kind, found->loc, found->operand_count, found->type != NULL, 0, 0);
  for (size_t i = 0; i < found->operand_count; i++)
    use_link((mica_use *)(op + 1) + i, found->operands[i]);
  if (found->type) {
    op_result(op, 0)->type = found->type;
    define_value(reader, op_result(op, 0));
  }
  store_properties(reader->thread, op, found->properties);
  return op;
}

FLATTEN NOINLINE uint64_t decode_plain_ops(decoder *reader, mica_block *block, uint64_t most) {
  const uint8_t *at = reader->in.at;
  uint64_t count = 0;
  for (; count < most && !context_is_halted(reader->context); count++) {
    plain_op found = {0};
    if (!pass_op(reader, &at, &found))
      break;
    op_list_link(make_op(reader, &found), block, NULL);
    reader->in.at = at;
  }
  return count;
}
