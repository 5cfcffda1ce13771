// Branches and assertions. A block's arguments are converted along with the first branch to it.
#include <mica/cf_to_llvm.h>
#include <mica/convert.h>
#include <mica/core.h>
#include <mica/llvm_lowering.h>

// Users that are not converted yet get a cast back.
static bool convert_arguments(const mica_llvm_site *site, mica_block *block) {
  mica_builder *builder = mica_builder_create(mica_context_scratch(mica_block_context(block)));
  mica_builder_set_point(builder, block, mica_block_first_op(block));
  for (size_t i = 0; i < mica_block_argument_count(block); i++) {
    mica_value *argument = mica_block_argument(block, i);
    const mica_type *type = mica_value_type(argument), *converted = mica_llvm_convert_type(site, type);
    if (!converted)
      return false;
    if (converted == type)
      continue;
    mica_builder_set_loc(builder, mica_value_loc(argument));
    mica_op *cast =
        MICA_BUILD(builder, "builtin.unrealized_conversion_cast", MICA_OPERANDS(argument), MICA_RESULTS(type));
    mica_value_replace_uses(argument, mica_op_result(cast, 0));
    mica_value_set_type(argument, converted);
    mica_op_set_operand(cast, 0, argument);
  }
  return true;
}

static mica_op *build_branch(const mica_llvm_site *site, const char *name) {
  for (size_t i = 0; i < mica_op_successor_count(site->op); i++)
    if (!convert_arguments(site, mica_op_successor(site->op, i)))
      return NULL;
  return mica_llvm_build_like(site, name);
}

static bool lower_branch(mica_llvm_site *site) {
  return build_branch(site, site->user_data) != NULL;
}

// LLVM's cases are signless. It also refuses a repeated one, of which only the first could be taken.
static bool lower_switch(mica_llvm_site *site) {
  const mica_op *op = build_branch(site, "llvm.switch");
  if (!op)
    return false;
  mica_context *context = mica_op_context(op);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_attr *cases = mica_op_attr(site->op, "case_values");
  const mica_type *type = mica_value_type(site->operands[0]);
  const size_t count = mica_op_successor_count(op), size = (mica_type_width(type) + 7U) / 8;
  mica_named_values *fields = MICA_NEW(scratch, mica_named_values, count + 1);
  mica_block **successors = MICA_NEW(scratch, mica_block *, count);
  mica_string_map *seen = mica_string_map_create(scratch);
  mica_buffer *data = mica_buffer_create(scratch);
  mica_value **operands = mica_op_operands(op);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const mica_str value = {
        i ? mica_elements_data(cases).data + (mica_elements_is_splat(cases) ? 0 : (i - 1) * size) : "", i ? size : 0};
    mica_range passed;
    if (!mica_branch_operands(op, i, &passed) || mica_string_map_set(seen, value, op))
      continue;
    mica_buffer_append(data, value);
    successors[kept++] = mica_op_successor(op, i);
    fields[kept] = (mica_named_values){i ? "caseOperands" : "defaultOperands", operands + passed.start, passed.count};
  }
  fields[0] = (mica_named_values){"value", operands, 1};
  const int64_t length = (int64_t)kept - 1;
  cases = length ? mica_attr_dense(mica_type_vector(type, &length, 1, NULL), mica_buffer_text(data)) : NULL;
  mica_op_erase((mica_op *)op);
  return MICA_BUILD(site->builder, "llvm.switch", .fields = fields, .field_count = kept + 1, .successors = successors,
                    .successor_count = kept, MICA_NAMED_ATTRS({"case_values", cases})) != NULL;
}

// What was printed before comes out first, and then the message on standard error.
static bool build_failure(const mica_llvm_site *site) {
  enum { STANDARD_ERROR = 2 };
  mica_context *context = mica_op_context(site->op);
  const mica_type *integer = mica_type_int(context, 32), *pointer = mica_llvm_pointer(context, 0);
  mica_buffer *format = mica_buffer_create(mica_context_scratch(context));
  const mica_str message = mica_attr_string_value(mica_op_attr(site->op, "msg"));
  for (size_t i = 0; i < message.size; i++)
    mica_buffer_append(format,
                       message.data[i] == '%' ? MICA_STR("%%") : (mica_str){message.data + i, message.data[i] != 0});
  mica_buffer_append(format, MICA_STR("\n"));
  mica_value *all_streams = MICA_BUILD_VALUE(site->builder, "llvm.mlir.zero", MICA_RESULTS(pointer));
  mica_llvm_call(site, "fflush", &all_streams, 1, integer);
  mica_value *descriptor = mica_llvm_int(site->builder, integer, STANDARD_ERROR);
  mica_op *print = mica_llvm_call(
      site, "dprintf", (mica_value *[]){descriptor, mica_llvm_string(site, mica_buffer_text(format))}, 2, integer);
  if (!print)
    return false;
  const mica_type *signature = mica_type_function(context, (const mica_type *[]){integer, pointer}, 2, &integer, 1);
  mica_op_set_attr(print, "var_callee_type", mica_type_as_attr(mica_llvm_function(signature, true)));
  return mica_llvm_call(site, "abort", NULL, 0, NULL) && MICA_BUILD(site->builder, "llvm.unreachable");
}

// The ops before the assertion move, and not those after it, so that a block of many takes linear time.
static bool lower_assertion(mica_llvm_site *site) {
  mica_block *rest = mica_op_block(site->op);
  mica_region *region = mica_block_region(rest);
  if (mica_region_is_single_block(region))
    return mica_rewriter_decline(site->rewriter, "it needs a branch, but its region can have only one block");
  mica_value **arguments = mica_block_arguments(rest);
  const size_t count = mica_block_argument_count(rest);
  mica_block *head = mica_block_create(mica_block_context(rest), NULL, NULL, 0);
  mica_block_insert(head, region, rest);
  mica_block_replace_uses(rest, head);
  for (size_t i = 0; i < count; i++)
    mica_value_replace_uses(
        arguments[i], mica_block_append_argument(head, mica_value_type(arguments[i]), mica_value_loc(arguments[i])));
  for (size_t i = count; i-- > 0;)
    mica_block_erase_argument(rest, i);
  while (mica_block_first_op(rest) != site->op)
    mica_op_move(mica_block_first_op(rest), head, NULL);
  mica_block *failure = mica_builder_add_block(site->builder, region, NULL, 0);
  if (!build_failure(site))
    return false;
  mica_builder_set_point(site->builder, head, NULL);
  mica_value *holds = mica_rewriter_convert_value(site->rewriter, mica_op_field(site->op, "condition"));
  return MICA_BUILD(site->builder, "llvm.cond_br", MICA_FIELDS(MICA_FIELD("condition", holds)),
                    MICA_SUCCESSORS(rest, failure)) != NULL;
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("cf.br"), .lower = lower_branch, .user_data = "llvm.br"},
    {MICA_LLVM_RULE("cf.cond_br"), .lower = lower_branch, .user_data = "llvm.cond_br"},
    {MICA_LLVM_RULE("cf.switch"), .lower = lower_switch},
    {MICA_LLVM_RULE("cf.assert"), .lower = lower_assertion},
    {0},
};

const mica_pass_def *mica_cf_to_llvm_passes(void) {
  static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("cf"), .rules = rules};
  static const mica_pass_def passes[] = {
      {MICA_PASS("convert-cf-to-llvm", "Turns branches and assertions into those of `llvm`."),
       MICA_LLVM_PASS(&lowering), .title = "ConvertControlFlowToLLVMPass", .options = MICA_LLVM_INDEX_OPTION,
       .depends = "cf, llvm", .gives_way = true},
      {0},
  };
  return passes;
}
