// Sessions, contexts and what they own.
#include "fixture.h"

#include <stdio.h>

TEST(a_context_without_a_session_has_its_own) {
  mica_context *context = mica_context_create(NULL);
  ck_assert_str_eq(mica_session_name(mica_context_session(context)), "mica");
  ck_assert_uint_eq(mica_context_option(context, MICA_OPTION_ALLOW_UNREGISTERED), 0);
  ck_assert_ptr_nonnull(mica_dialect_find(context, "builtin"));
  ck_assert_str_eq(mica_version(), MICA_VERSION);
  mica_context_destroy(context);
}

TEST(a_session_serves_several_contexts_and_drops_the_diagnostics_of_each_with_it) {
  mica_session *session = mica_session_create("shared");
  mica_session_set_option(session, MICA_OPTION_THREADS, 3);
  mica_context *first = mica_context_create(session), *second = mica_context_create(session);
  ck_assert_uint_eq(mica_context_option(second, MICA_OPTION_THREADS), 3);
  ck_assert_ptr_ne(mica_type_index(first), mica_type_index(second));
  MICA_ERROR_AT(first, MICA_LOC_UNKNOWN, "one");
  MICA_ERROR_AT(second, MICA_LOC_UNKNOWN, "two");
  mica_context_destroy(first);
  ck_assert_uint_eq(mica_session_error_count(session), 2);
  ck_assert_ptr_eq(mica_diagnostic_context(mica_session_first_diagnostic(session)), second);
  mica_context_destroy(second);
  ck_assert_ptr_null(mica_session_first_diagnostic(session));
  mica_session_destroy(session);
}

static void list_statistic(const char *name, uint64_t total, void *text) {
  snprintf((char *)text + strlen(text), 32, "%s=%d ", name, (int)total);
}

TEST_IN_CONTEXT(statistics_add_up_and_come_in_order_of_name) {
  char text[128] = "";
  mica_session *session = mica_context_session(context);
  mica_session_add_statistic(session, "pears", 2);
  mica_session_add_statistic(session, "apples", 1);
  mica_session_add_statistic(session, "pears", 5);
  mica_session_visit_statistics(session, list_statistic, text);
  ck_assert_str_eq(text, "apples=1 pears=7 ");
}

TEST_IN_CONTEXT(a_source_gives_its_lines_in_any_order) {
  mica_session *session = mica_context_session(context);
  const mica_source *source = mica_session_add_source(session, "part", MICA_STR("ten\r\neleven\n\nthirteen"), 10);
  ck_assert(mica_str_is(mica_source_line(source, 13), "thirteen"));
  ck_assert(mica_str_is(mica_source_line(source, 10), "ten"));
  ck_assert(mica_str_is(mica_source_line(source, 12), ""));
  ck_assert_ptr_null(mica_source_line(source, 9).data);
  ck_assert_ptr_null(mica_source_line(source, 14).data);
  ck_assert_ptr_eq(mica_session_find_source(session, MICA_STR("part"), 11), source);
  ck_assert_ptr_null(mica_session_find_source(session, MICA_STR("other"), 11));
}

TEST_IN_CONTEXT(a_file_that_cannot_be_read_is_named_with_the_cause) {
  ck_assert_ptr_null(mica_session_open_source(mica_context_session(context), MICA_SOURCE_DIR "/absent.mlir"));
  expect_error(context, "absent.mlir");
  ck_assert_ptr_null(mica_session_open_source(mica_context_session(context), MICA_SOURCE_DIR));
  expect_error(context, "directory");
}

TEST_IN_CONTEXT(the_pool_gives_equal_bytes_one_dense_id) {
  const size_t before = mica_pool_count(context);
  const mica_constant_id first = mica_pool_insert(context, MICA_STR("a\0b"));
  const mica_constant_id second = mica_pool_insert(context, MICA_STR("a\0c"));
  ck_assert_uint_eq(first, before);
  ck_assert_uint_eq(second, before + 1);
  ck_assert_uint_eq(mica_pool_insert(context, MICA_STR("a\0b")), first);
  ck_assert(mica_str_equal(mica_pool_bytes(context, second), MICA_STR("a\0c")));
  ck_assert_ptr_null(mica_pool_bytes(context, second + 1).data);
  for (uint64_t i = 0; i < 5000; i++)
    ck_assert(mica_pool_insert(context, (mica_str){(const char *)&i, sizeof i}) == second + 1 + i);
  ck_assert_uint_eq(*(const uint64_t *)mica_pool_bytes(context, second + 4001).data, 4000);
}

TEST_IN_CONTEXT(dense_attributes_keep_their_data_in_the_pool) {
  const mica_attr *dense = mica_attr_from_text(context, MICA_STR("dense<[1, 2, 3]> : tensor<3xi8>"));
  ck_assert_ptr_eq(mica_elements_data(dense).data,
                   mica_pool_bytes(context, mica_pool_insert(context, MICA_STR("\1\2\3"))).data);
}

static void *count_creation(mica_context *context, void *counter) {
  (void)context;
  ++*(int *)counter;
  return counter;
}

static void count_release(void *counter) {
  *(int *)counter += 10;
}

TEST(an_attachment_is_made_once_and_released_with_its_context) {
  int counter = 0;
  const mica_attachment_def def = {MICA_ATTACHMENT, .create = count_creation, .release = count_release,
                                   .user_data = &counter};
  mica_context *context = mica_context_create(NULL);
  ck_assert_ptr_eq(mica_context_attachment(context, &def), mica_context_attachment(context, &def));
  ck_assert_int_eq(counter, 1);
  mica_context_destroy(context);
  ck_assert_int_eq(counter, 11);
}

TEST_WITH_OPTION(passing_the_memory_limit_halts_the_context_and_is_said_once, MICA_OPTION_MEMORY_LIMIT, 1 << 20) {
  ck_assert(!mica_context_has_room(context, MICA_LOC_UNKNOWN, 1 << 20, 1));
  expect_error(context, "passes the memory limit");
  ck_assert(!mica_context_is_halted(context));
  ck_assert_ptr_nonnull(mica_arena_allocate(mica_context_arena(context), 1 << 20));
  ck_assert(mica_context_is_halted(context));
  expect_error(context, "stopped at the memory limit");
  ck_assert(mica_context_is_halted(context));
}

static bool report_index(size_t index, void *context) {
  mica_attr_int(mica_type_int(context, 7 + (uint32_t)index), 1);
  return index % 50 != 7 || MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "task {}", index);
}

TEST_WITH_OPTION(parallel_tasks_all_run_and_report_in_order, MICA_OPTION_THREADS, 4) {
  ck_assert(!mica_context_run_parallel(context, 200, report_index, context));
  size_t wanted = 7;
  const mica_diagnostic *kept = mica_session_first_diagnostic(mica_context_session(context));
  for (; kept; kept = mica_diagnostic_next(kept), wanted += 50)
    ck_assert_uint_eq(mica_diagnostic_part(kept, 1)->as.unsigned_value, wanted);
  ck_assert_uint_eq(wanted, 207);
  expect_error(context, "task 157");
}

static bool count_down(void *depth) {
  volatile char padding[512];
  padding[0] = 1;
  return !--*(size_t *)depth || (mica_descend(count_down, depth) && padding[0]);
}

TEST(recursion_through_descend_outgrows_the_stack) {
  size_t depth = 40000;
  ck_assert(mica_descend(count_down, &depth));
  ck_assert_uint_eq(depth, 0);
}
