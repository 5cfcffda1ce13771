// Taking arguments and results away from a function and all its calls.
#include "transforms/signature.h"

#include "ir/change.h"
#include "ir/walk.h"

size_t signature_result_count(const mica_op *function) {
  return mica_type_result_count(mica_op_function_type(function));
}

static bool is_plain_call(const mica_op *call, const mica_op *function) {
  mica_range passed;
  size_t references = 0;
  if (!mica_call_arguments(call, &passed) || call->has_tail)
    return false;
  for (size_t i = 0; i < kind_slot_count(call->kind); i++) {
    const mica_attr *attr = op_slot(call, i);
    if (mica_attr_contains(attr, MICA_CONTENT_SYMBOL_REF))
      references += attr == mica_call_callee(call) ? 1 : 2;
  }
  const mica_type *signature = mica_op_function_type(function);
  return references == 1 && passed.count == mica_type_input_count(signature) &&
         op_result_count(call) == mica_type_result_count(signature) && call->kind->result_segments == NO_FIELD;
}

bool signature_can_change(const mica_op *function, const mica_symbol_uses *uses) {
  if (op_region_count(function) != 1 || !op_first_block(function) || !mica_symbol_uses_are_complete(uses, function) ||
      mica_attr_contains(as_attr(mica_op_function_type(function)), MICA_CONTENT_TYPE_VARIABLE))
    return false;
  // Only its dialect knows what else a function type of its own ties to the signature.
  if (mica_op_attr(function, "function_type") != as_attr(mica_op_function_type(function)))
    return false;
  for (const mica_block *block = op_first_block(function); block; block = block->next)
    if (!block->last || op_has(block->last, MICA_TRAIT_UNREGISTERED) ||
        (op_has(block->last, MICA_TRAIT_RETURN) ? op_operand_count(block->last) != signature_result_count(function)
                                                : !op_successor_count(block->last) && op_operand_count(block->last)))
      return false;
  size_t count;
  mica_op *const *users = mica_symbol_uses_of(uses, function, &count);
  while (count && is_plain_call(users[count - 1], function))
    count--;
  return !count;
}

// The pointers of an array that `drop`, which may be NULL, does not mark, in the scratch arena.
static void *without(mica_context *context, const void *array, size_t *count, const bool *drop) {
  const void **kept = MICA_SCRATCH(context, const void *, *count);
  const size_t total = *count;
  *count = 0;
  for (size_t i = 0; i < total; i++)
    if (!drop || !drop[i])
      kept[(*count)++] = ((const void *const *)array)[i];
  return kept;
}

static void shrink_attr_list(mica_op *op, const char *name, size_t count, const bool *drop) {
  const mica_attr *list = drop ? mica_op_attr(op, name) : NULL;
  if (!list || list->child_count != count)
    return;
  const mica_attr **kept = without(op_context(op), list->children, &count, drop);
  mica_op_set_attr(op, name, count ? mica_attr_array(op_context(op), kept, count) : NULL);
}

static void shrink_attr_lists(mica_op *op, const mica_type *signature, const bool *arguments, const bool *results) {
  shrink_attr_list(op, "arg_attrs", mica_type_input_count(signature), arguments);
  shrink_attr_list(op, "res_attrs", mica_type_result_count(signature), results);
}

static void drop_call_results(mica_op *call, const bool *drop) {
  thread_state *thread = context_thread(op_context(call));
  size_t count = op_result_count(call);
  mica_value **kept = without(thread->context, mica_op_results(call), &count, drop);
  mica_op *copy = op_allocate(thread, call->kind, call->loc, op_operand_count(call), count, 0, 0);
  for (size_t i = 0; i < kind_slot_count(call->kind); i++)
    op_store_slot(thread, copy, i, op_slot(call, i));
  for (size_t i = 0; i < op_operand_count(call); i++)
    use_link(&op_uses(copy)[i], op_operand(call, i));
  for (size_t i = 0; i < count; i++)
    op_result(copy, i)->type = kept[i]->type;
  change_create_op(thread, copy);
  change_insert_op(thread, copy, call->block, call);
  for (size_t i = 0; i < count; i++)
    mica_value_replace_uses(kept[i], op_result(copy, i));
  change_erase_op(thread, call);
}

static void shrink_call(mica_op *call, const mica_type *signature, const bool *arguments, const bool *results) {
  mica_range passed;
  mica_call_arguments(call, &passed);
  mica_value **kept = without(op_context(call), mica_op_operands(call) + passed.start, &passed.count, arguments);
  mica_op_set_field(call, mica_op_trait_arguments(call, MICA_TRAIT_CALL)[1], kept, passed.count);
  shrink_attr_lists(call, signature, arguments, results);
  if (results)
    drop_call_results(call, results);
}

static void shrink_body(mica_op *function, const bool *arguments, const bool *results) {
  mica_block *entry = op_first_block(function);
  for (const mica_block *block = entry; block && results; block = block->next) {
    if (!op_has(block->last, MICA_TRAIT_RETURN))
      continue;
    size_t count = op_operand_count(block->last);
    mica_value **kept = without(block->context, mica_op_operands(block->last), &count, results);
    mica_op_splice_operands(block->last, 0, op_operand_count(block->last), kept, count);
  }
  if (arguments)
    change_erase_arguments(context_thread(entry->context), entry, 0, arguments, entry->argument_count);
}

void signature_shrink(mica_op *function, mica_op *const *calls, size_t call_count, const bool *arguments,
                      const bool *results) {
  if (!arguments && !results)
    return;
  mica_context *context = op_context(function);
  const mica_mark mark = arena_mark(mica_context_scratch(context));
  const mica_type *signature = mica_op_function_type(function);
  for (size_t i = 0; i < call_count; i++)
    shrink_call(calls[i], signature, arguments, results);
  shrink_body(function, arguments, results);
  shrink_attr_lists(function, signature, arguments, results);
  size_t input_count = mica_type_input_count(signature), result_count = mica_type_result_count(signature);
  const mica_type **inputs = without(context, mica_type_inputs(signature), &input_count, arguments);
  const mica_type **outputs = without(context, mica_type_results(signature), &result_count, results);
  mica_op_set_attr(function, "function_type",
                   as_attr(mica_type_function(context, inputs, input_count, outputs, result_count)));
  arena_rewind(mica_context_scratch(context), mark);
}
