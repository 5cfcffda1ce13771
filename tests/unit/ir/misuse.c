// Misuse of the API is a diagnostic that names the call, and changes nothing.
#include "fixture.h"

static const char pair[] = "%0 = \"x.def\"() ({^entry(%a: i8): \"x.end\"(%a) : (i8) -> ()}) : () -> i8\n"
                           "\"x.use\"(%0) : (i8) -> ()";

#define TEST_WITH_CHECKED_HANDLES(name) TEST_WITH_OPTION(name, MICA_OPTION_CHECK_HANDLES, true)

TEST_IN_CONTEXT(what_is_still_used_cannot_be_erased) {
  mica_op *module = parse(context, pair), *definer = find(module, "x.def");
  const char *before = text_of(module);
  mica_op_erase(definer);
  expect_error(context, "mica_op_erase ");
  mica_block_erase_argument(mica_op_entry(definer, 0), 0);
  expect_error(context, "mica_block_erase_argument ");
  mica_op_replace(definer, NULL, 0);
  expect_error(context, "mica_op_replace was given 0 values");
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(nothing_is_inserted_twice_or_into_itself) {
  mica_op *module = parse(context, pair), *definer = find(module, "x.def");
  const char *before = text_of(module);
  mica_op_insert(definer, mica_op_block(definer), NULL);
  expect_error(context, "mica_op_insert was given an op 'x.def' that is in a block already");
  mica_block_insert(mica_op_entry(definer, 0), mica_op_region(definer, 0), NULL);
  expect_error(context, "mica_block_insert ");
  mica_op_move(find(module, "x.use"), mica_op_entry(definer, 0), definer);
  expect_error(context, "mica_op_move ");
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(an_index_out_of_range_is_named) {
  mica_op *definer = find(parse(context, pair), "x.def");
  ck_assert_ptr_null(mica_op_operand(definer, 0));
  expect_error(context, "mica_op_operand was given index 0, which is not below 0");
  ck_assert_ptr_null(mica_op_result(definer, 1));
  expect_error(context, "mica_op_result ");
  ck_assert_ptr_null(mica_op_region(definer, 1));
  expect_error(context, "mica_op_region ");
  ck_assert_ptr_null(mica_op_successor(definer, 0));
  expect_error(context, "mica_op_successor ");
  ck_assert_ptr_null(mica_block_argument(mica_op_entry(definer, 0), 1));
  expect_error(context, "mica_block_argument ");
  ck_assert_ptr_null(mica_op_field(definer, "lhs"));
  expect_error(context, "mica_op_field was given 'lhs'");
}

TEST_IN_CONTEXT(closing_what_is_not_open_is_named) {
  mica_checkpoint_commit(context);
  expect_error(context, "mica_checkpoint_commit ");
  mica_checkpoint_rollback(context);
  expect_error(context, "mica_checkpoint_rollback ");
  mica_listener_pop(context);
  expect_error(context, "mica_listener_pop ");
}

TEST_WITH_CHECKED_HANDLES(a_null_handle_is_named) {
  ck_assert_uint_eq(mica_op_operand_count(NULL), 0);
  expect_error(context, "mica_op_operand_count was given a null handle");
  ck_assert_ptr_null(mica_value_type(NULL));
  expect_error(context, "mica_value_type was given a null handle");
  ck_assert_ptr_null(mica_block_first_op(NULL));
  expect_error(context, "mica_block_first_op was given a null handle");
}

TEST_WITH_CHECKED_HANDLES(an_erased_handle_names_itself_and_the_pass_that_erased_it) {
  mica_op *module = parse(context, pair), *definer = find(module, "x.def");
  mica_block *block = mica_op_entry(definer, 0);
  mica_value *result = mica_op_result(definer, 0), *argument = mica_block_argument(block, 0);
  mica_context_set_activity(context, MICA_ACTIVITY_PASS, "tidy");
  mica_op_erase(find(module, "x.use"));
  mica_op_erase(definer);
  ck_assert_str_eq(mica_context_set_activity(context, MICA_ACTIVITY_PASS, NULL), "tidy");

  ck_assert_ptr_null(mica_op_next(definer));
  expect_error(context, "mica_op_next was given an op 'x.def' that was erased by pass 'tidy'");
  ck_assert_ptr_null(mica_value_type(result));
  expect_error(context, "result 0 of an op 'x.def' that was erased by pass 'tidy'");
  ck_assert_ptr_null(mica_block_first_op(block));
  expect_error(context, "a block that was erased by pass 'tidy'");
  ck_assert_ptr_null(mica_value_type(argument));
  expect_error(context, "a block argument that was erased by pass 'tidy'");
}

TEST_WITH_CHECKED_HANDLES(two_contexts_do_not_mix) {
  mica_context *other = mica_context_create(mica_context_session(context));
  mica_op *user = find(parse(context, pair), "x.use"), *stranger = find(parse(other, pair), "x.def");
  mica_op_set_operand(user, 0, mica_op_result(stranger, 0));
  expect_error(context, "mica_op_set_operand was given things of two different contexts");
  mica_op_set_attr(user, "x.flag", mica_attr_unit(other));
  expect_error(context, "two different contexts");
  mica_op_move(stranger, mica_op_block(user), NULL);
  expect_error(context, "two different contexts");
  mica_context_destroy(other);
}

TEST_WITH_CHECKED_HANDLES(a_block_does_not_move_inside_itself) {
  mica_op *module = parse(context, pair);
  mica_block_move(mica_op_entry(module, 0), mica_op_region(find(module, "x.def"), 0), NULL);
  expect_error(context, "mica_block_move would put a block inside itself");
  ck_assert(mica_op_verify(module));
}

TEST_IN_CONTEXT(asking_for_the_value_of_an_op_without_results_is_named) {
  mica_op *user = find(parse(context, pair), "x.use");
  mica_builder *builder = mica_builder_before(user);
  ck_assert_ptr_null(MICA_BUILD_VALUE(builder, "ub.unreachable"));
  expect_error(context, "mica_builder_build_value made an op 'ub.unreachable' that has no result");
  ck_assert_ptr_eq(mica_builder_next_op(builder), user);
}
