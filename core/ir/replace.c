// The replacements that patterns have in common. In a graph region an op may depend on its own result, and these keep a
// pattern from replacing that by itself.
#include "context/missing.h"
#include "ir/misuse.h"

bool mica_op_replace_by(mica_op *op, mica_value *value) {
  if (!USABLE(op) || !value || !USABLE(value) || value_op(value) == op)
    return false;
  mica_op_replace(op, &value, 1);
  return true;
}

static bool is_early(const mica_use *use, const mica_op *op) {
  const mica_op *user = mica_use_op(use);
  while (user && user->block != op->block)
    user = mica_op_parent(user);
  return user && (user == op || mica_op_is_before(user, op));
}

static bool takes_own_result(const mica_op *op) {
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (mica_value_op(op_operand(op, i)) == op)
      return true;
  return false;
}

bool mica_op_is_used_early(const mica_op *op) {
  const mica_op *parent = USABLE(op) ? mica_op_parent(op) : NULL;
  if (!parent)
    return false;
  if (!op_has(parent, MICA_TRAIT_GRAPH) && !op_has(parent, MICA_TRAIT_UNREGISTERED))
    return mica_block_previous(op->block) && takes_own_result(op); // An entry block is never unreachable.
  for (size_t i = 0; i < op_result_count(op); i++)
    MICA_EACH_USE (use, op_result(op, i))
      if (is_early(use, op))
        return true;
  return false;
}

mica_value **mica_block_inline(mica_block *block, mica_op *before, mica_value *const *arguments) {
  if (!USABLE(block) || !USABLE(before))
    return NULL;
  mica_op *terminator = mica_block_last_op(block);
  if (!terminator || !before->block) {
    MISUSE(op_context(before), before->loc, "needs a block that has a terminator, and an op that is in another");
    return NULL;
  }
  mica_block_merge(block, before->block, before, arguments, mica_block_argument_count(block));
  if (terminator->block == block) // Merging was refused.
    return NULL;
  mica_value **values = mica_op_operands(terminator);
  mica_op_erase(terminator);
  return values;
}
