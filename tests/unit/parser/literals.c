// The parser's short cuts give what the long way does.
#include "fixture.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static void check_float(mica_context *context, const char *literal, mica_float_format format) {
  char text[128];
  mica_number exact = {0}, found = {0};
  snprintf(text, sizeof text, "array<%s: %s>", mica_float_format_name(format), literal);
  mica_float_parse(&exact, format, mica_str_from(literal));
  ck_assert(mica_elements_get_number(parse_attr(context, text), 0, &found));
  ck_assert_msg(mica_number_equal(&found, &exact), "%s", text);
}

TEST_IN_CONTEXT(floats_in_bulk_are_rounded_once) {
  for (uint64_t seed = 1, i = 0; i < 3000; i++) {
    char literal[80];
    const uint64_t whole = random_below(&seed, (uint64_t)1 << random_below(&seed, 40));
    const uint64_t fraction = random_below(&seed, (uint64_t)1 << random_below(&seed, 30));
    snprintf(literal, sizeof literal, "%s%" PRIu64 ".%" PRIu64 "e%d", i % 3 ? "" : "-", whole, fraction,
             (int)random_below(&seed, 60) - 30);
    check_float(context, literal, i % 2 ? MICA_FLOAT_F32 : MICA_FLOAT_F64);
  }
}

// Some of these are nearer to the midpoint between two floats than to any other double, without being it.
TEST_IN_CONTEXT(floats_near_a_midpoint_are_not_rounded_twice) {
  for (int i = 0; i < 2000; i++) {
    char literal[80];
    snprintf(literal, sizeof literal, "%.15f", 8 + (2 * i + 1) * 0x1p-21);
    check_float(context, literal, MICA_FLOAT_F32);
  }
}

TEST_IN_CONTEXT(a_locale_with_decimal_commas_changes_nothing) {
  ck_assert_int_eq(system("localedef -i de_DE -f ISO-8859-1 '" MICA_BINARY_DIR "/commas'"), 0);
  setenv("LOCPATH", MICA_BINARY_DIR, 1);
  ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "commas"));
  ck_assert_str_eq(localeconv()->decimal_point, ",");
  const char *text = "[1.500000e+00 : f32, 0.33333333333333331, 1.250000e+300 : f128, 1234567]";
  ck_assert_str_eq(mica_attr_text(parse_attr(context, text), mica_context_arena(context)).data, text);
}

TEST_IN_CONTEXT(names_that_differ_only_in_zeros_or_length_are_different) {
  static const char *const names[] = {"0",          "00",         "1",        "01",        "a",        "a0",
                                      "a00",        "a1",         "a01",      "a1b1",      "12345678", "123456789",
                                      "1234567890", "2234567890", "sevenab1", "eightabc1", "nightabc1"};
  char text[4096] = "";
  for (size_t i = 0; i < 2 * MICA_COUNT(names); i++)
    snprintf(text + strlen(text), sizeof text - strlen(text),
             i < MICA_COUNT(names) ? "%%%s = \"t.make\"() : () -> i%zu\n" : "\"t.use\"(%%%s) : (i%zu) -> ()\n",
             names[i % MICA_COUNT(names)], i % MICA_COUNT(names));
  MICA_EACH_OP (op, mica_op_entry(parse(context, text), 0))
    ck_assert(mica_op_is(op, "t.use") || mica_value_has_one_use(mica_op_result(op, 0)));
}

TEST_IN_CONTEXT(a_short_name_is_completed_anew_in_each_place) {
  ck_assert(!mica_parse_text(context, MICA_STR("func.func @f() { return\n}\nreturn\n"), "in"));
  expect_error(context, "in:3:1: error: no registered dialect defines 'return'");
}

TEST_IN_CONTEXT(a_lone_type_or_attribute_must_be_the_whole_text) {
  ck_assert_ptr_eq(mica_type_from_text(context, MICA_STR(" i8 ")), mica_type_int(context, 8));
  ck_assert(!mica_type_from_text(context, MICA_STR("i8 i8")));
  expect_error(context, "<type>:1:4: error: expected nothing more");
  ck_assert(!mica_attr_from_text(context, (mica_str){0}));
  expect_error(context, "expected an attribute, but the text ends");
}
