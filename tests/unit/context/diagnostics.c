// Making, receiving and holding back diagnostics.
#include "fixture.h"

TEST_IN_CONTEXT(arguments_keep_their_types_and_text_is_never_a_format) {
  const mica_type *type = mica_type_int(context, 9);
  mica_diagnostic *warning =
      MICA_DIAGNOSTIC(context, MICA_WARNING, MICA_LOC_UNKNOWN, "{} of {} in {}", -3, type, "{}%s");
  MICA_APPEND(warning, ", {}", UINT64_MAX);
  MICA_ADD_NOTE(warning, MICA_LOC_UNKNOWN, "see {}", MICA_STR("here"));
  mica_diagnostic_emit(warning);

  const mica_diagnostic *kept = mica_session_first_diagnostic(mica_context_session(context));
  ck_assert_int_eq(mica_diagnostic_severity(kept), MICA_WARNING);
  ck_assert_int_eq(mica_diagnostic_severity(mica_diagnostic_first_note(kept)), MICA_NOTE);
  ck_assert_uint_eq(mica_session_error_count(mica_context_session(context)), 0);
  size_t types = 0;
  for (size_t i = 0; mica_diagnostic_part(kept, i); i++)
    types += mica_diagnostic_part(kept, i)->kind == MICA_PART_ATTR;
  ck_assert_uint_eq(types, 1);
  expect_error(context, " in {}%s, 18446744073709551615");
}

static void count(const mica_diagnostic *diagnostic, void *total) {
  *(int *)total += mica_diagnostic_severity(diagnostic) == MICA_ERROR;
}

TEST_IN_CONTEXT(a_handler_gets_what_would_be_kept) {
  int total = 0;
  mica_session_set_handler(mica_context_session(context), count, &total);
  ck_assert(!MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "heard"));
  ck_assert_int_eq(total, 1);
}

TEST_IN_CONTEXT(captures_nest_and_forward_or_drop) {
  mica_capture *outer = mica_capture_begin(context), *inner = mica_capture_begin(context);
  MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "dropped");
  ck_assert_ptr_nonnull(mica_capture_first(inner));
  mica_capture_end(inner, false);
  inner = mica_capture_begin(context);
  MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "forwarded");
  mica_capture_end(inner, true);
  ck_assert_uint_eq(mica_session_error_count(mica_context_session(context)), 0);
  mica_capture_end(outer, true);
  ck_assert_uint_eq(mica_session_error_count(mica_context_session(context)), 1);
  expect_error(context, "forwarded");
}

TEST(the_nearest_name_is_offered_only_if_it_is_near) {
  static const char *const names[] = {"canonicalize", "cse", "inline"};
  ck_assert_str_eq(mica_nearest_name(MICA_STR("canonicalise"), names, 3), "canonicalize");
  ck_assert_str_eq(mica_nearest_name(MICA_STR("inlien"), names, 3), "inline");
  ck_assert_ptr_null(mica_nearest_name(MICA_STR("vectorize"), names, 3));
}

TEST_IN_CONTEXT(a_float_is_shown_with_the_digits_that_it_needs) {
  MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "{} {} {} {} {} {}", 2.5, 0.25F, 0.1 + 0.2, 1234567.0, -1e300, 1 / 0.0);
  expect_error(context, "2.5 0.25 0.30000000000000004 1234567 -1e+300 inf");
}

TEST_IN_CONTEXT(a_value_is_described_in_words_that_outlast_it) {
  mica_op *module = parse(context, "func.func @f(%a: i1, %b: i8) { %y = arith.addi %b, %b : i8  return }");
  const mica_op *sum = find(module, "arith.addi");
  MICA_OP_ERROR(sum, "{}; {}; {}", mica_op_result(sum, 0), mica_op_operand(sum, 0), (const mica_value *)NULL);
  mica_op_erase(module);
  expect_error(context, "result 0 of 'arith.addi'; argument 1 of a block in 'func.func'; a null value");
}
