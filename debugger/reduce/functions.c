// Cuts that change what a function takes and returns. They hold only once its callers have gone.
#include "reduce/cut.h"

// NULL if the op is no function with a body. An unregistered op is one if it has a `function_type`.
static const mica_type *signature(const mica_op *op) {
  const mica_type *type = mica_op_has_trait(op, MICA_TRAIT_FUNCTION) ? mica_op_function_type(op)
                          : mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED)
                              ? mica_attr_as_type(cut_attr(op, "function_type"))
                              : NULL;
  return mica_type_kind_of(type) == MICA_TYPE_FUNCTION && mica_op_region_count(op) && mica_op_entry(op, 0) ? type
                                                                                                           : NULL;
}

static void set_type(mica_op *function, const mica_type *const *results, size_t count) {
  const mica_block *entry = mica_op_entry(function, 0);
  const size_t input_count = mica_block_argument_count(entry);
  const mica_type **inputs = mica_value_types(mica_block_arguments(entry), input_count), *old = signature(function);
  if (input_count != mica_type_input_count(old))
    cut_set_attr(function, "arg_attrs", NULL);
  if (count != mica_type_result_count(old))
    cut_set_attr(function, "res_attrs", NULL);
  const mica_attr *stated = cut_attr(function, "function_type");
  const mica_attr *type =
      mica_type_as_attr(mica_type_function(mica_op_context(function), inputs, input_count, results, count));
  if (stated != mica_type_as_attr(old)) // A dialect's type, which wraps it.
    type = mica_attr_with_parameter(stated, mica_attr_parameter_name(stated, 0), type);
  if (type)
    cut_set_attr(function, "function_type", type);
}

void cut_retype_function(mica_op *function) {
  const mica_type *type = signature(function);
  if (type)
    set_type(function, mica_type_results(type), mica_type_result_count(type));
}

// An unregistered op is taken for a return if it could be one.
static bool is_return(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_RETURN) ||
         (mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED) && !mica_op_successor_count(op) && !mica_op_result_count(op) &&
          mica_op_operand_count(op) == mica_type_result_count(signature(mica_op_parent(op))));
}

static mica_op *last_return(const mica_op *op) {
  if (!signature(op))
    return NULL;
  for (mica_block *block = mica_region_last_block(mica_op_region(op, 0)); block; block = mica_block_previous(block))
    if (is_return(mica_block_last_op(block)))
      return mica_block_last_op(block);
  return NULL;
}

void find_function_results(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    for (size_t i = 0; last_return(op) && i < mica_type_result_count(signature(op)); i++)
      cut_add_site(sites, (cut_site){op, .index = i});
}

void erase_function_result(const cut_site *site, cut_choice choice) {
  (void)choice;
  const mica_op *exit = last_return(site->op);
  MICA_EACH_BLOCK (block, mica_op_region(site->op, 0))
    if (is_return(mica_block_last_op(block)))
      mica_op_splice_operands(mica_block_last_op(block), site->index, 1, NULL, 0);
  const size_t count = mica_op_operand_count(exit);
  set_type(site->op, mica_value_types(mica_op_operands(exit), count), count);
}

// A wrong value shows only while it reaches a result, often through a long chain of ops that cannot go one by one.
// Returning every value of a run of ops, right after the run, finds it by halving instead.

void find_returnable_ops(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (function, root) {
    if (!last_return(function))
      continue;
    MICA_EACH_BLOCK (block, mica_op_region(function, 0))
      MICA_EACH_OP (op, block)
        if (mica_op_result_count(op) && mica_op_next(op) && !mica_op_has_trait(op, MICA_TRAIT_CONSTANT))
          cut_add_site(sites, (cut_site){.op = op});
  }
}

void return_early(const cut_site *const *sites, size_t count, cut_choice choice) {
  (void)choice;
  mica_op *last = sites[count - 1]->op, *function = mica_op_parent(last);
  mica_arena *scratch = mica_context_scratch(mica_op_context(last));
  mica_dominance *dominance = mica_dominance_create(scratch);
  mica_list *values = mica_list_create(scratch);
  for (size_t i = 0; i < count; i++)
    if (mica_op_parent(sites[i]->op) == function && mica_dominance_ops(dominance, sites[i]->op, last))
      for (size_t r = 0; r < mica_op_result_count(sites[i]->op); r++)
        mica_list_push(values, mica_op_result(sites[i]->op, r));
  mica_op *exit = mica_op_clone(last_return(function), NULL);
  mica_op_splice_operands(exit, 0, mica_op_operand_count(exit), mica_list_items(values), mica_list_count(values));
  mica_block_split(mica_op_block(last), mica_op_next(last));
  mica_op_insert(exit, mica_op_block(last), NULL);
  set_type(function, mica_value_types(mica_list_items(values), mica_list_count(values)), mica_list_count(values));
  cut_unreachable_blocks(function);
}
