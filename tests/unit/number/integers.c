// Narrow integers are checked against the compiler's 128-bit arithmetic, and wide ones against narrow ones and by
// algebra.
#include "numbers.h"

typedef __int128 int128;
typedef mica_flags (*operation)(mica_number *, const mica_number *, const mica_number *);

static int128 value_of(const mica_number *number, mica_sign sign) {
  return sign == MICA_AS_SIGNED ? (int128)mica_int_get(number) : (int128)mica_int_get_unsigned(number);
}

// The result has the low bits of the true value, and the flag says whether that is all of it.
static void expect_wrapped(const mica_number *result, mica_flags flags, int128 truth, mica_sign sign) {
  EXPECT(mica_int_is(result, (int64_t)truth));
  EXPECT(!(flags & (sign == MICA_AS_SIGNED ? SIGNED : UNSIGNED)) == (value_of(result, sign) == truth));
}

static void check_ring(const mica_number *a, const mica_number *b, mica_sign sign) {
  int128 x = value_of(a, sign), y = value_of(b, sign);
  unsigned __int128 product = (unsigned __int128)x * (unsigned __int128)y;
  mica_number result = {0};
  expect_wrapped(&result, mica_int_add(&result, a, b), x + y, sign);
  expect_wrapped(&result, mica_int_sub(&result, a, b), x - y, sign);
  expect_wrapped(&result, mica_int_neg(&result, a), -x, sign);
  expect_wrapped(&result, mica_int_mul(&result, a, b), (int128)product, sign);
  mica_int_mul_high(&result, a, b, sign);
  EXPECT(mica_int_is(&result, (int64_t)(product >> a->width)));
  EXPECT(mica_int_compare(a, b, sign) == (x > y) - (x < y));
}

static void check_division(const mica_number *a, const mica_number *b, mica_sign sign) {
  int128 x = value_of(a, sign), y = value_of(b, sign);
  if (y == 0)
    return;
  mica_number result = {0};
  bool inexact = x % y != 0, negative = (x < 0) != (y < 0);
  int128 floor = x / y - (inexact && negative);
  expect_wrapped(&result, mica_int_div(&result, a, b, sign, MICA_ROUND_TOWARD_ZERO), x / y, sign);
  expect_wrapped(&result, mica_int_div(&result, a, b, sign, MICA_ROUND_DOWN), floor, sign);
  expect_wrapped(&result, mica_int_div(&result, a, b, sign, MICA_ROUND_UP), floor + inexact, sign);
  EXPECT(!(mica_int_div(&result, a, b, sign, MICA_ROUND_UP) & MICA_FLAG_INEXACT) == !inexact);
  mica_int_rem(&result, a, b, sign);
  EXPECT(value_of(&result, sign) == x % y);
}

static void check_shifts(const mica_number *a, uint32_t count, mica_sign sign) {
  int128 x = value_of(a, sign), power = (int128)1 << count;
  mica_number result = {0}, amount = integer(32, count);
  expect_wrapped(&result, mica_int_shl(&result, a, &amount), x * power, sign);
  EXPECT(mica_int_shr(&result, a, &amount, sign) == (x % power ? MICA_FLAG_INEXACT : 0));
  EXPECT(value_of(&result, sign) == x >> count);
  expect_wrapped(&result, mica_int_resize(&result, a, count, sign), x, sign);
  EXPECT(mica_int_fits(a, count, sign) == (value_of(&result, sign) == x));
}

TEST(narrow_operations_match_true_arithmetic) {
  uint64_t seed = 1;
  mica_number a = {0}, b = {0};
  for (uint32_t i = 0; i < 64 * 400; i++) {
    uint32_t width = 1 + i % 64;
    mica_sign sign = i / 64 % 2;
    set_random(&a, width, &seed);
    set_random(&b, width, &seed);
    check_ring(&a, &b, sign);
    check_division(&a, &b, sign);
    check_shifts(&a, (uint32_t)(random_word(&seed) % width), sign);
  }
}

// Moves a narrow integer to the top of a wide one, where it overflows in the same way.
static void raise_to_top(mica_number *result, const mica_number *narrow, uint32_t width) {
  mica_number amount = integer(32, width - narrow->width);
  mica_int_resize(result, narrow, width, MICA_AS_UNSIGNED);
  mica_int_shl(result, result, &amount);
}

TEST(wide_sums_overflow_like_narrow_ones) {
  uint64_t seed = 2;
  mica_number a = {0}, b = {0}, wide_a = {0}, wide_b = {0};
  for (uint32_t width = 65; width < 500; width++) {
    operation apply = width % 2 ? mica_int_add : mica_int_sub;
    set_random(&a, 3, &seed);
    set_random(&b, 3, &seed);
    raise_to_top(&wide_a, &a, width);
    raise_to_top(&wide_b, &b, width);
    for (mica_sign sign = MICA_AS_UNSIGNED; sign <= MICA_AS_SIGNED; sign++)
      EXPECT(mica_int_compare(&wide_a, &wide_b, sign) == mica_int_compare(&a, &b, sign));
    EXPECT(apply(&wide_a, &wide_a, &wide_b) == apply(&a, &a, &b));
    raise_to_top(&wide_b, &a, width);
    EXPECT(mica_number_equal(&wide_a, &wide_b));
  }
  mica_number_clear(&wide_a);
  mica_number_clear(&wide_b);
}

TEST(wide_quotient_and_remainder_rebuild_the_dividend) {
  uint64_t seed = 3;
  mica_number a = {0}, b = {0}, quotient = {0}, rest = {0};
  for (uint32_t width = 65; width < 500; width++) {
    mica_sign sign = width % 2;
    set_random(&a, width, &seed);
    set_random(&b, width, &seed);
    mica_flags flags = mica_int_div(&quotient, &a, &b, sign, MICA_ROUND_TOWARD_ZERO);
    if (mica_int_rem(&rest, &a, &b, sign))
      continue;
    EXPECT(flags == (mica_int_is(&rest, 0) ? 0 : MICA_FLAG_INEXACT));
    EXPECT(!(mica_int_mul(&quotient, &quotient, &b) & (sign == MICA_AS_SIGNED ? SIGNED : UNSIGNED)));
    mica_int_add(&rest, &quotient, &rest);
    EXPECT(mica_number_equal(&rest, &a));
  }
  mica_number *all[] = {&a, &b, &quotient, &rest};
  for (size_t i = 0; i < MICA_COUNT(all); i++)
    mica_number_clear(all[i]);
}

TEST(bitwise_operations_count_up_at_every_width) {
  uint64_t seed = 4;
  mica_number a = {0}, b = {0}, result = {0};
  for (uint32_t width = 0; width < 300; width++) {
    set_random(&a, width, &seed);
    set_random(&b, width, &seed);
    mica_int_and(&result, &a, &b);
    uint32_t both = mica_int_population(&result), total = mica_int_population(&a) + mica_int_population(&b);
    mica_int_or(&result, &a, &b);
    EXPECT(mica_int_population(&result) == total - both);
    mica_int_xor(&result, &a, &b);
    EXPECT(mica_int_population(&result) == total - 2 * both);
    mica_int_not(&result, &a);
    EXPECT(mica_int_population(&result) == width - mica_int_population(&a));
  }
  mica_number_clear(&a);
  mica_number_clear(&b);
  mica_number_clear(&result);
}

TEST(extremes_and_undefined_cases_are_reported_at_every_width) {
  mica_number least = {0}, other = {0}, result = {0};
  for (uint32_t width = 2; width < 200; width++) {
    mica_int_set_min(&least, width, MICA_AS_SIGNED);
    EXPECT(mica_int_is_min(&least, MICA_AS_SIGNED) && !mica_int_is_min(&least, MICA_AS_UNSIGNED));
    mica_int_set_max(&other, width, MICA_AS_SIGNED);
    EXPECT(mica_int_is_max(&other, MICA_AS_SIGNED) && !mica_int_is_max(&other, MICA_AS_UNSIGNED));
    EXPECT(mica_int_leading_zeros(&other) == 1 && mica_int_trailing_zeros(&least) == width - 1);
    mica_int_set_max(&other, width, MICA_AS_UNSIGNED);
    EXPECT(mica_int_div(&result, &least, &other, MICA_AS_SIGNED, MICA_ROUND_DOWN) == SIGNED);
    EXPECT(mica_number_equal(&result, &least));
    EXPECT(mica_int_rem(&result, &least, &other, MICA_AS_SIGNED) == SIGNED && mica_int_is(&result, 0));
    EXPECT(mica_int_shl(&result, &least, &other) == (MICA_FLAG_INVALID | SIGNED | UNSIGNED));
    EXPECT(mica_int_shr(&result, &least, &other, MICA_AS_SIGNED) == (MICA_FLAG_INVALID | MICA_FLAG_INEXACT));
    EXPECT(mica_int_is(&result, -1));
    mica_int_set_unsigned(&other, width, 0);
    EXPECT(mica_int_div(&result, &least, &other, MICA_AS_SIGNED, MICA_ROUND_UP) == MICA_FLAG_DIVIDE_BY_ZERO);
    EXPECT(mica_int_trailing_zeros(&result) == width);
  }
  mica_number_clear(&least);
  mica_number_clear(&other);
  mica_number_clear(&result);
}

TEST(wide_division_and_shifts_round_as_asked) {
  mica_number a = integer(100, -7), b = integer(100, 2), result = {0};
  mica_int_div(&result, &a, &b, MICA_AS_SIGNED, MICA_ROUND_DOWN);
  ck_assert(mica_int_is(&result, -4));
  mica_int_div(&result, &a, &b, MICA_AS_SIGNED, MICA_ROUND_UP);
  ck_assert(mica_int_is(&result, -3));
  ck_assert_uint_eq(mica_int_shr(&result, &a, &b, MICA_AS_SIGNED), MICA_FLAG_INEXACT);
  ck_assert(mica_int_is(&result, -2));
  ck_assert_uint_eq(mica_int_shl(&result, &a, &b), UNSIGNED);
  mica_int_mul_high(&result, &a, &b, MICA_AS_SIGNED);
  ck_assert(mica_int_is(&result, -1));
  mica_int_mul_high(&result, &a, &b, MICA_AS_UNSIGNED);
  ck_assert(mica_int_is(&result, 1));
}

TEST(powers_wrap_and_negative_ones_truncate) {
  static const struct {
    uint32_t width;
    int64_t base, exponent;
    const char *power;
  } cases[] = {{8, 3, 5, "-13"},
               {32, 0, 0, "1"},
               {32, -1, -3, "-1"},
               {32, -1, -4, "1"},
               {32, 2, -1, "0"},
               {100, 1, -9, "1"},
               {128, -3, 51, "-2153693963075557766310747"}};
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number base = integer(cases[i].width, cases[i].base), exponent = integer(cases[i].width, cases[i].exponent);
    ck_assert_uint_eq(mica_int_pow(&base, &base, &exponent), 0);
    assert_decimal(&base, MICA_AS_SIGNED, cases[i].power);
  }
  mica_number zero = integer(8, 0), minus_one = integer(8, -1);
  ck_assert_uint_eq(mica_int_pow(&zero, &zero, &minus_one), MICA_FLAG_DIVIDE_BY_ZERO);
}

TEST(an_integer_of_no_bits_is_zero) {
  mica_number empty = {0}, result = integer(8, 5);
  ck_assert_uint_eq(mica_int_add(&result, &empty, &empty), 0);
  ck_assert(mica_number_equal(&result, &empty));
  assert_decimal(&empty, MICA_AS_SIGNED, "0");
  mica_int_resize(&result, &empty, 100, MICA_AS_SIGNED);
  ck_assert(mica_int_is(&result, 0));
}

TEST(literals_report_how_they_do_not_fit) {
  static const struct {
    const char *text, *hex;
    uint32_t width;
    mica_flags flags;
  } cases[] = {
      {"127", "0x7F", 8, 0},
      {"0xfF", "0xFF", 8, SIGNED},
      {"256", "0x0", 8, SIGNED | UNSIGNED},
      {"-128", "0x80", 8, UNSIGNED},
      {"-129", "0x7F", 8, SIGNED | UNSIGNED},
      {"-0", "0x0", 8, 0},
      {"18446744073709551615", "0xFFFFFFFFFFFFFFFF", 64, SIGNED},
      {"18446744073709551616", "0x0", 64, SIGNED | UNSIGNED},
      {"-0x10000000000000000", "0x10000000000000000", 65, UNSIGNED},
      {"", "0x0", 8, MICA_FLAG_INVALID},
      {"0x", "0x0", 8, MICA_FLAG_INVALID},
      {"12a", "0x0", 8, MICA_FLAG_INVALID},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number number = {0};
    ck_assert_uint_eq(mica_int_parse(&number, cases[i].width, mica_str_from(cases[i].text)), cases[i].flags);
    assert_hex(&number, cases[i].hex);
  }
}

TEST(text_bytes_and_copies_keep_every_bit) {
  uint64_t seed = 5;
  mica_number number = {0}, back = {0};
  for (uint32_t width = 0; width < 500; width++) {
    set_random(&number, width, &seed);
    text printed = {0};
    mica_int_print(&number, width % 2, append_text, &printed);
    mica_int_parse(&back, width, mica_str_from(printed.data));
    EXPECT(mica_number_equal(&number, &back));
    unsigned char bytes[64] = {0};
    mica_number_store(&number, bytes);
    EXPECT(bytes[0] == (mica_number_words(&number)[0] & 0xFF));
    bytes[width / 8] |= (unsigned char)(0xFF << width % 8);
    mica_number_load(&back, width, MICA_FLOAT_NONE, bytes);
    mica_number_copy(&back, &back);
    EXPECT(mica_number_equal(&number, &back));
  }
  mica_number_clear(&number);
  mica_number_clear(&back);
}

TEST(the_widest_integer_wraps) {
  mica_number number = {0};
  mica_int_set_max(&number, MICA_INT_MAX_WIDTH, MICA_AS_SIGNED);
  ck_assert_uint_eq(mica_int_add(&number, &number, &number), SIGNED);
  ck_assert(mica_int_is(&number, -2));
  mica_number_clear(&number);
}
