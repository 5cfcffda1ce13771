// NULL for something that a table requires. tests/abi/test_missing.py has the arguments of calls.
#include "fixture.h"

#include <mica/dataflow.h>
#include <mica/debug.h>
#include <mica/pass.h>

TEST_IN_CONTEXT(an_interface_without_its_hook_is_ignored_with_a_warning) {
  static const mica_region_flow_interface no_flows = {MICA_IMPLEMENT_REGION_FLOW};
  static const mica_effects_interface no_list = {MICA_IMPLEMENT_EFFECTS};
  static const void *const interfaces[] = {&no_flows, NULL};
  static const mica_op_def ops[] = {{MICA_OP("t.op", "Has a hole."), .interfaces = interfaces}, {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "Has holes."), .ops = ops};
  ck_assert(mica_dialect_check(mica_dialect_register(context, &dialect)));
  expect_error(context, "warning: the interface 'region_flow' of 't.op' is ignored, since its 'flows' is null");
  ck_assert(mica_interface_attach(context, "t.op", &no_list));
  expect_error(context, "the interface 'effects' of 't.op' is ignored, since its 'list' is null");
  mica_op *module = parse(context, "\"t.op\"() : () -> ()");
  ck_assert(mica_op_run_passes(module, "canonicalize"));
  ck_assert_uint_eq(mica_op_effects(find(module, "t.op")), MICA_EFFECT_ANY);
}

TEST_IN_CONTEXT(a_directive_that_cannot_parse_is_named) {
  static const mica_directive_def directives[] = {{MICA_DIRECTIVE("Mute")}, {0}};
  static const mica_op_def ops[] = {
      {MICA_OP("t.op", "Has a hole."), .attributes = "a: i64", .format = "custom<Mute>($a) attr-dict"}, {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "Has holes."), .ops = ops, .directives = directives};
  ck_assert(mica_dialect_check(mica_dialect_register(context, &dialect)));
  expect_error(context, "warning: the directive 'Mute' has no 'parse' hook");
  ck_assert(!mica_parse_text(context, MICA_STR("t.op 1"), "input"));
  expect_error(context, "error: the directive 'Mute' has no 'parse' hook");
}

TEST_IN_CONTEXT(an_op_is_not_built_from_a_null_array) {
  mica_builder *builder = mica_builder_create(mica_context_arena(context));
  ck_assert(!MICA_BUILD(builder, "func.return", .operand_count = 1));
  expect_error(context, "mica_builder_build was given a null 'operands'");
  ck_assert(!MICA_BUILD(builder, "ub.poison", .result_count = 1));
  expect_error(context, "a null 'result_types'");
  ck_assert(!MICA_BUILD(builder, "func.return", .attr_count = 1));
  expect_error(context, "a null 'attrs'");
  ck_assert(!MICA_BUILD(builder, "cf.br", .successor_count = 1));
  expect_error(context, "a null 'successors'");
  ck_assert(!MICA_BUILD(builder, "cf.cond_br", .segment_count = 3));
  expect_error(context, "a null 'segments'");
  MICA_BUILD(builder, "func.return", MICA_NAMED_ATTRS({NULL, mica_attr_unit(context)}));
  expect_error(context, "was given a null 'name'");
}

static const void *know_nothing(mica_dataflow *flow, const mica_value *value) {
  (void)value;
  return flow;
}

TEST_WITH_OPTION(a_null_that_a_call_has_no_use_for_is_no_error, MICA_OPTION_CHECK_HANDLES, true) {
  mica_op *module = parse(context, "func.func @f(%x: i8) { %y = builtin.unrealized_conversion_cast %x : i8 to i8\n"
                                   "  return }");
  mica_op *cast = find(module, "builtin.unrealized_conversion_cast");
  const mica_type *type = mica_type_index(context);
  mica_block_merge(mica_block_create(context, &type, NULL, 1), mica_op_block(cast), cast, NULL, 1);
  ck_assert(!mica_attr_is(NULL, NULL) && !mica_type_is_a(NULL, NULL) && !mica_attr_substitute(NULL, NULL, NULL));
  ck_assert(mica_context_run_parallel(context, 0, NULL, NULL));
  ck_assert_str_eq(take_diagnostics(context), "");

  mica_folded folded;
  ck_assert(mica_op_fold_assuming(cast, NULL, &folded) && folded.value == mica_op_operand(cast, 0));
  ck_assert(!mica_op_attr(cast, NULL) && !mica_type_parameter(type, NULL));
  ck_assert(mica_dialect_add_hook(context, "absent", NULL, NULL));
  ck_assert(mica_dataflow_solve(&(mica_dataflow_def){MICA_DATAFLOW, .unknown = know_nothing}, module,
                                mica_context_arena(context)));
  const char *reported = take_diagnostics(context);
  ck_assert_contains(reported, "warning: mica_op_fold_assuming was given a null 'constants'");
  ck_assert_msg(!strstr(reported, "error"), "%s", reported);
}

TEST_IN_CONTEXT(dumps_that_go_to_a_folder_need_no_writer) {
  mica_pipeline *pipeline = mica_pipeline_create(context);
  ck_assert(
      mica_pipeline_dump_ir(pipeline, &(mica_dump_options){MICA_DUMP_OPTIONS, .tree_folder = "dumps"}, NULL, NULL));
  ck_assert_str_eq(take_diagnostics(context), "");
  mica_pipeline_destroy(pipeline);
}
