// Branches and assertions. A block's arguments are converted along with the first branch to it.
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

static bool convert_successors(const mica_llvm_site *site) {
  for (size_t i = 0; i < mica_op_successor_count(site->op); i++)
    if (!convert_arguments(site, mica_op_successor(site->op, i)))
      return false;
  return true;
}

static bool lower_branch(mica_llvm_site *site) {
  return mica_llvm_build_like(site, site->user_data) && convert_successors(site);
}

// The raw value that leads to a successor, which for the default is empty.
static mica_str case_of(const mica_op *op, size_t successor) {
  const mica_attr *cases = mica_op_attr(op, "case_values");
  const size_t size = (mica_type_width(mica_elements_type(cases)) + 7U) / 8;
  return successor
             ? (mica_str){mica_elements_data(cases).data + (mica_elements_is_splat(cases) ? 0 : (successor - 1) * size),
                          size}
             : MICA_STR("");
}

// LLVM's cases are signless. It also refuses a repeated one, of which only the first could be taken.
static bool lower_switch(mica_llvm_site *site) {
  const mica_op *op = site->op;
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  MICA_VECTOR(mica_named_values) *fields = mica_vector_create(scratch);
  mica_list *successors = mica_list_create(scratch);
  mica_string_map *seen = mica_string_map_create(scratch);
  mica_buffer *data = mica_buffer_create(scratch);
  MICA_VECTOR_PUSH(fields, {"value", site->operands, 1});
  for (size_t i = 0; i < mica_op_successor_count(op); i++) {
    mica_range passed;
    if (!mica_branch_operands(op, i, &passed) || mica_string_map_set(seen, case_of(op, i), op))
      continue;
    mica_buffer_append(data, case_of(op, i));
    mica_list_push(successors, mica_op_successor(op, i));
    MICA_VECTOR_PUSH(fields, {i ? "caseOperands" : "defaultOperands", site->operands + passed.start, passed.count});
  }
  const int64_t count = (int64_t)mica_list_count(successors) - 1;
  const mica_type *type = mica_value_type(site->operands[0]);
  const mica_attr *cases =
      count ? mica_attr_dense(mica_type_vector(type, &count, 1, NULL), mica_buffer_text(data)) : NULL;
  return MICA_BUILD(site->builder, "llvm.switch", .fields = fields->items, .field_count = fields->count,
                    .successors = mica_list_items(successors), .successor_count = mica_list_count(successors),
                    MICA_NAMED_ATTRS({"case_values", cases})) &&
         convert_successors(site);
}

// Assertions. The functions that they call have everyday names, so they do without any that the module takes.

enum { STANDARD_ERROR = 2 };

static bool print_formatted(const mica_llvm_site *site, mica_value *descriptor, mica_value *text) {
  const mica_type *integer = mica_value_type(descriptor), *pointer = mica_value_type(text);
  mica_op *print = mica_llvm_call(
      site, "dprintf", (mica_value *[]){descriptor, mica_llvm_string(site, MICA_STR("%s")), text}, 3, integer);
  if (!print)
    return false;
  const mica_type *signature =
      mica_type_function(mica_op_context(print), (const mica_type *[]){integer, pointer}, 2, &integer, 1);
  mica_op_set_attr(print, "var_callee_type", mica_type_as_attr(mica_llvm_type_function(signature, true)));
  return true;
}

static bool print_message(const mica_llvm_site *site) {
  mica_context *context = mica_op_context(site->op);
  mica_buffer *line = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_append(line, mica_attr_string_value(mica_op_attr(site->op, "msg")));
  mica_buffer_append(line, MICA_STR("\n"));
  const bool has_write = mica_llvm_claim_name(site, "write");
  if (!has_write && !mica_llvm_claim_name(site, "dprintf"))
    return true;
  mica_value *descriptor = mica_llvm_int(site->builder, mica_type_int(context, 32), STANDARD_ERROR);
  mica_value *text = mica_llvm_string(site, mica_buffer_text(line));
  if (!text || !has_write)
    return text && print_formatted(site, descriptor, text);
  mica_value *size = mica_llvm_size_of(site, mica_type_int(context, 8),
                                       (mica_index){.constant = (int64_t)mica_buffer_text(line).size});
  return mica_llvm_call(site, "write", (mica_value *[]){descriptor, text, size}, 3, mica_value_type(size)) != NULL;
}

// What was printed before comes out first, and then the message on standard error.
static bool build_failure(const mica_llvm_site *site) {
  mica_context *context = mica_op_context(site->op);
  if (mica_llvm_claim_name(site, "fflush")) {
    mica_value *all_streams =
        MICA_BUILD_VALUE(site->builder, "llvm.mlir.zero", MICA_RESULTS(mica_llvm_type_pointer(context, 0)));
    mica_llvm_call(site, "fflush", &all_streams, 1, mica_type_int(context, 32));
  }
  return print_message(site) &&
         (mica_llvm_claim_name(site, "abort") ? mica_llvm_call(site, "abort", NULL, 0, NULL)
                                              : MICA_BUILD(site->builder, "llvm.intr.trap")) &&
         MICA_BUILD(site->builder, "llvm.unreachable");
}

static bool lower_assertion(mica_llvm_site *site) {
  mica_block *rest = mica_llvm_split_block(site);
  if (!rest)
    return false;
  mica_block *head = mica_builder_block(site->builder);
  mica_block *failure = mica_builder_add_block(site->builder, mica_block_region(rest), NULL, 0);
  if (!build_failure(site))
    return false;
  mica_builder_set_point(site->builder, head, NULL);
  return MICA_BUILD(site->builder, "llvm.cond_br", MICA_FIELDS(MICA_FIELD("condition", site->operands[0])),
                    MICA_SUCCESSORS(rest, failure)) != NULL;
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("cf.br"), .lower = lower_branch, .user_data = "llvm.br"},
    {MICA_LLVM_RULE("cf.cond_br"), .lower = lower_branch, .user_data = "llvm.cond_br"},
    {MICA_LLVM_RULE("cf.switch"), .lower = lower_switch},
    {MICA_LLVM_RULE("cf.assert"), .lower = lower_assertion},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("cf"), .rules = rules};

const mica_pass_def cf_to_llvm_passes[] = {
    {MICA_PASS("convert-cf-to-llvm", "Turns branches and assertions into those of `llvm`."), MICA_LLVM_PASS(&lowering),
     .title = "ConvertControlFlowToLLVMPass", .options = MICA_LLVM_INDEX_OPTION, .depends = "cf, llvm",
     .gives_way = true},
    {0},
};
