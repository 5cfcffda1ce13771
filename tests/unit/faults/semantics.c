// Checking semantics from the library, with passes that edit the IR by themselves.
#include "fixture.h"

#include <mica/rewrite.h>
#include <mica/semantics.h>

static const char program[] = "func.func private @difference(%x: i32, %y: i32) -> i32 {\n"
                              "  %0 = arith.addi %x, %y : i32\n"
                              "  %1 = arith.subi %0, %y : i32\n"
                              "  return %1 : i32\n"
                              "}\n"
                              "func.func @main(%x: i32) -> i32 {\n"
                              "  %0 = call @difference(%x, %x) : (i32, i32) -> i32\n"
                              "  return %0 : i32\n"
                              "}";

static bool swap_operands(mica_op *root, mica_pass *pass) {
  const bool marks_steps = mica_pass_option_int(pass, "marks-steps");
  MICA_EACH_NESTED_OP (op, root) {
    if (mica_op_operand_count(op) != 2 || (marks_steps && !mica_rewrite_begin(op, "swap")))
      continue;
    mica_op_splice_operands(op, 0, 2, (mica_value *[]){mica_op_operand(op, 1), mica_op_operand(op, 0)}, 2);
    if (marks_steps)
      mica_rewrite_end(mica_op_context(root));
  }
  return true;
}

static bool rename_main(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_op_set_attr(mica_block_last_op(mica_op_entry(root, 0)), "sym_name",
                   mica_attr_string(mica_op_context(root), MICA_STR("start")));
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("swap", "Takes every op for commutative."), .options = "marks-steps: bool = false",
     .run = swap_operands},
    {MICA_PASS("rename", "Renames the last function."), .run = rename_main},
    {0},
};

static mica_pipeline *checked(mica_context *context, const char *text) {
  mica_pipeline *pipeline = mica_pipeline_create(context);
  ck_assert(mica_pass_register(context, passes) && mica_pipeline_append(pipeline, mica_str_from(text)));
  mica_pipeline_check_semantics(pipeline, NULL);
  return pipeline;
}

static bool run_checked(mica_context *context, const char *text) {
  mica_pipeline *pipeline = checked(context, text);
  const bool succeeded = mica_pipeline_run(pipeline, parse(context, program));
  mica_pipeline_destroy(pipeline);
  return succeeded;
}

TEST_IN_CONTEXT(a_pass_with_no_marked_steps_is_named_as_a_whole) {
  ck_assert(!run_checked(context, "cse,swap,canonicalize"));
  expect_error(context, ":6:1: error: the pass 'swap' changed what @main does, outside any named rewrite");
}

TEST_IN_CONTEXT(marked_steps_are_bisected) {
  ck_assert(!run_checked(context, "func.func(swap{marks-steps=true})"));
  expect_error(context, ":3:8: error: the pass 'swap' changed what @difference does, at rewrite 2: swap");
}

TEST_IN_CONTEXT(a_fault_is_found_though_a_later_pass_would_undo_it) {
  ck_assert(!run_checked(context, "swap,swap"));
  expect_error(context, "the pass 'swap' changed");
}

TEST_IN_CONTEXT(a_function_that_goes_missing_gets_a_warning) {
  ck_assert(run_checked(context, "rename"));
  expect_error(context, "warning: could not check @main: a pass has removed it or changed its type");
}

TEST_IN_CONTEXT(a_pipeline_can_run_again_after_a_fault) {
  mica_pipeline *pipeline = checked(context, "swap");
  ck_assert(!mica_pipeline_run(pipeline, parse(context, program)));
  expect_error(context, "the pass 'swap' changed");
  ck_assert(mica_pipeline_run(pipeline, parse(context, "func.func @f(%x: i8, %y: i8) -> i8 {\n"
                                                       "  %0 = arith.addi %x, %y : i8\n"
                                                       "  return %0 : i8\n"
                                                       "}")));
  mica_pipeline_destroy(pipeline);
}
