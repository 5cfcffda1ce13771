// Arithmetic on ranges covers what exact arithmetic gives on their members.
#include "fixture.h"

#include <mica/range.h>

enum { ROUNDS = 4000, MEMBERS = 3 };

typedef struct sample {
  mica_number members[MEMBERS];
  mica_int_range range;
} sample;

static mica_int_range range_of(const mica_number *number) {
  const int64_t as_signed = mica_int_get(number);
  const uint64_t as_unsigned = mica_int_get_unsigned(number);
  return (mica_int_range){number->width, as_signed, as_signed, as_unsigned, as_unsigned};
}

static bool covers(mica_int_range range, const mica_number *number) {
  const mica_int_range single = range_of(number);
  return !mica_int_range_include(&range, &single);
}

// A few integers near zero or near the signed limits, and the least range that has them.
static sample draw(uint64_t *seed, uint32_t width) {
  sample drawn = {0};
  const uint64_t base = (random_below(seed, 4) << (width - 1) >> 1) + random_below(seed, 16) - 8,
                 spread = 1 + random_below(seed, 9);
  for (size_t i = 0; i < MEMBERS; i++) {
    mica_int_set_unsigned(&drawn.members[i], width, base + random_below(seed, spread));
    const mica_int_range single = range_of(&drawn.members[i]);
    if (i == 0)
      drawn.range = single;
    mica_int_range_include(&drawn.range, &single);
  }
  return drawn;
}

static uint32_t draw_width(uint64_t *seed) {
  static const uint32_t widths[] = {1, 3, 5, 32, 63, 64};
  return widths[random_below(seed, MICA_COUNT(widths))];
}

static mica_flags compute(mica_number *result, mica_range_operation operation, const mica_number *a,
                          const mica_number *b, mica_sign sign) {
  // clang-format off
  switch (operation) {
  case MICA_RANGE_ADD: return mica_int_add(result, a, b);
  case MICA_RANGE_SUB: return mica_int_sub(result, a, b);
  case MICA_RANGE_MUL: return mica_int_mul(result, a, b);
  case MICA_RANGE_SHL: return mica_int_shl(result, a, b);
  case MICA_RANGE_DIV: return mica_int_div(result, a, b, sign, MICA_ROUND_TOWARD_ZERO);
  case MICA_RANGE_CEIL_DIV: return mica_int_div(result, a, b, sign, MICA_ROUND_UP);
  case MICA_RANGE_FLOOR_DIV: return mica_int_div(result, a, b, sign, MICA_ROUND_DOWN);
  case MICA_RANGE_REM: return mica_int_rem(result, a, b, sign) & MICA_FLAG_DIVIDE_BY_ZERO;
  case MICA_RANGE_SHR: return mica_int_shr(result, a, b, sign);
  case MICA_RANGE_MIN: *result = mica_int_compare(a, b, sign) < 0 ? *a : *b; break;
  case MICA_RANGE_MAX: *result = mica_int_compare(a, b, sign) > 0 ? *a : *b; break;
  case MICA_RANGE_AND: mica_int_and(result, a, b); break;
  case MICA_RANGE_OR: mica_int_or(result, a, b); break;
  case MICA_RANGE_XOR: mica_int_xor(result, a, b); break;
  }
  // clang-format on
  return 0;
}

TEST(an_operation_covers_every_defined_result) {
  uint64_t seed = 1;
  for (int round = 0; round < ROUNDS * (MICA_RANGE_XOR + 1); round++) {
    const mica_range_operation operation = round / ROUNDS;
    const uint32_t width = draw_width(&seed);
    const sample a = draw(&seed, width), b = draw(&seed, width);
    const mica_sign sign = (mica_sign)random_below(&seed, 2);
    const mica_flags ruled_out =
        operation <= MICA_RANGE_SHL ? (mica_flags)random_below(&seed, 4) : MICA_FLAG_SIGNED_OVERFLOW;
    mica_int_range range;
    mica_int_range_apply(&range, operation, &a.range, &b.range, sign, ruled_out);
    for (int pair = 0; pair < MEMBERS * MEMBERS; pair++) {
      mica_number result = {0};
      const mica_flags happened =
          compute(&result, operation, &a.members[pair / MEMBERS], &b.members[pair % MEMBERS], sign);
      if (!(happened & (ruled_out | MICA_FLAG_INVALID | MICA_FLAG_DIVIDE_BY_ZERO)) && !covers(range, &result))
        ck_abort_msg("operation %d misses a result in round %d", operation, round);
    }
  }
}

TEST(resizing_and_comparing_cover_every_member) {
  uint64_t seed = 2;
  for (int round = 0; round < ROUNDS; round++) {
    const uint32_t width = draw_width(&seed), other_width = draw_width(&seed);
    const sample a = draw(&seed, width), b = draw(&seed, width);
    const mica_sign sign = (mica_sign)random_below(&seed, 2);
    mica_int_range range;
    mica_int_range_resize(&range, &a.range, other_width, sign);
    mica_number resized = {0};
    mica_int_resize(&resized, &a.members[0], other_width, sign);
    const int order = mica_int_compare(&a.members[0], &b.members[0], sign);
    if (!covers(range, &resized) || !(mica_int_range_compare(&a.range, &b.range, sign) & 1U << (order + 1)))
      ck_abort_msg("a member is missed in round %d", round);
  }
}

TEST(bounds_of_one_reading_narrow_the_other) {
  mica_int_range range;
  mica_int_range_set_full(&range, 8);
  mica_int_range_bound(&range, -5, -2);
  ck_assert(range.umin == 251 && range.umax == 254);
  mica_int_range_bound_unsigned(&range, 253, 1000);
  ck_assert(range.smin == -3 && range.smax == -2);
  mica_int_range_bound(&range, 7, 9);
  ck_assert(range.smin == -3 && range.smax == -2);
}

TEST(nothing_is_known_of_a_wide_integer) {
  mica_int_range wide, narrow;
  mica_int_range_set_full(&wide, 128);
  mica_int_range_bound(&wide, 1, 1);
  mica_int_range_apply(&wide, MICA_RANGE_AND, &wide, &wide, MICA_AS_SIGNED, 0);
  ck_assert_uint_eq(mica_int_range_compare(&wide, &wide, MICA_AS_SIGNED), 7);
  mica_int_range_resize(&narrow, &wide, 8, MICA_AS_SIGNED);
  ck_assert(narrow.umin == 0 && narrow.umax == 255);
}
