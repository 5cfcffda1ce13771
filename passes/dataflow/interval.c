// Arithmetic on integer ranges. An operation is monotonic in each operand over the intervals that it is given, so its
// bounds are found at their corners, in 128 bits where nothing overflows, and are then wrapped to the width.
#include <mica/range.h>

__extension__ typedef __int128 wide;

// Integers as mathematics has them. It is empty if `min > max`.
typedef struct interval {
  wide min, max;
} interval;

#define FAR ((wide)1 << 125) // Beyond any bound, with room to add and subtract.
#define EMPTY ((interval){FAR - 1, 1 - FAR})

static wide least(wide a, wide b) {
  return a < b ? a : b;
}

static wide greatest(wide a, wide b) {
  return a > b ? a : b;
}

static interval overlap(interval a, interval b) {
  return (interval){greatest(a.min, b.min), least(a.max, b.max)};
}

static interval hull(interval a, interval b) {
  return (interval){least(a.min, b.min), greatest(a.max, b.max)};
}

static interval all_of(uint32_t width, mica_sign sign) {
  const wide count = (wide)1 << width, min = sign == MICA_AS_SIGNED ? -count / 2 : 0;
  return (interval){min, min + count - 1};
}

static interval view(const mica_int_range *range, mica_sign sign) {
  return sign == MICA_AS_SIGNED ? (interval){range->smin, range->smax} : (interval){range->umin, range->umax};
}

// Covers what the integers become in `width` bits.
static interval wrap(interval exact, uint32_t width, mica_sign sign) {
  const interval all = all_of(width, sign);
  const wide min = all.min + ((exact.min - all.min) & (all.max - all.min)), max = min + (exact.max - exact.min);
  return max <= all.max ? (interval){min, max} : all;
}

// Narrows both views of a range to integers that `exact` wraps to.
static void narrow(mica_int_range *range, interval exact) {
  if (!range->width || exact.min > exact.max)
    return;
  const interval as_signed = overlap(view(range, MICA_AS_SIGNED), wrap(exact, range->width, MICA_AS_SIGNED)),
                 as_unsigned = overlap(view(range, MICA_AS_UNSIGNED), wrap(exact, range->width, MICA_AS_UNSIGNED));
  if (as_signed.min <= as_signed.max && as_unsigned.min <= as_unsigned.max)
    *range = (mica_int_range){range->width, (int64_t)as_signed.min, (int64_t)as_signed.max, (uint64_t)as_unsigned.min,
                              (uint64_t)as_unsigned.max};
}

// Lets each view learn from the other.
static void reconcile(mica_int_range *range) {
  narrow(range, view(range, MICA_AS_SIGNED));
  narrow(range, view(range, MICA_AS_UNSIGNED));
}

void mica_int_range_set_full(mica_int_range *range, uint32_t width) {
  if (!width || width > 64) {
    *range = (mica_int_range){0, INT64_MIN, INT64_MAX, 0, UINT64_MAX};
    return;
  }
  const uint64_t ones = UINT64_MAX >> (64 - width);
  *range = (mica_int_range){width, -(int64_t)(ones >> 1) - 1, (int64_t)(ones >> 1), 0, ones};
}

void mica_int_range_bound(mica_int_range *range, int64_t min, int64_t max) {
  narrow(range, overlap(view(range, MICA_AS_SIGNED), (interval){min, max}));
}

void mica_int_range_bound_unsigned(mica_int_range *range, uint64_t min, uint64_t max) {
  narrow(range, overlap(view(range, MICA_AS_UNSIGNED), (interval){min, max}));
}

bool mica_int_range_include(mica_int_range *range, const mica_int_range *other) {
  if (range->smin <= other->smin && range->smax >= other->smax && range->umin <= other->umin &&
      range->umax >= other->umax)
    return false;
  *range = (mica_int_range){range->width, (int64_t)least(range->smin, other->smin),
                            (int64_t)greatest(range->smax, other->smax), (uint64_t)least(range->umin, other->umin),
                            (uint64_t)greatest(range->umax, other->umax)};
  return true;
}

void mica_int_range_resize(mica_int_range *result, const mica_int_range *a, uint32_t width, mica_sign sign) {
  const mica_int_range source = *a;
  mica_int_range_set_full(result, width);
  if (!source.width)
    return;
  narrow(result, view(&source, sign));
  if (width <= source.width)
    narrow(result, view(&source, sign == MICA_AS_SIGNED ? MICA_AS_UNSIGNED : MICA_AS_SIGNED));
}

static bool may_meet(const mica_int_range *a, const mica_int_range *b, mica_sign sign) {
  const interval common = overlap(view(a, sign), view(b, sign));
  return common.min <= common.max;
}

uint32_t mica_int_range_compare(const mica_int_range *a, const mica_int_range *b, mica_sign sign) {
  const interval x = view(a, sign), y = view(b, sign);
  return (x.min < y.max ? MICA_ORDER_LESS : 0U) | (x.max > y.min ? MICA_ORDER_GREATER : 0U) |
         (may_meet(a, b, MICA_AS_SIGNED) && may_meet(a, b, MICA_AS_UNSIGNED) ? MICA_ORDER_EQUAL : 0U);
}

// Operations

// Returns false for a product that is too large to hold.
static bool evaluate(mica_range_operation operation, wide a, wide b, wide *result) {
  // clang-format off
  switch (operation) {
  case MICA_RANGE_ADD: *result = a + b; break;
  case MICA_RANGE_SUB: *result = a - b; break;
  case MICA_RANGE_MUL: return !__builtin_mul_overflow(a, b, result) && *result < FAR && *result > -FAR;
  case MICA_RANGE_SHL: return evaluate(MICA_RANGE_MUL, a, (wide)1 << b, result);
  case MICA_RANGE_DIV: *result = a / b; break;
  case MICA_RANGE_CEIL_DIV: *result = a / b + (a % b && (a < 0) == (b < 0)); break;
  case MICA_RANGE_FLOOR_DIV: *result = a / b - (a % b && (a < 0) != (b < 0)); break;
  case MICA_RANGE_SHR: *result = a >> b; break;
  case MICA_RANGE_MIN: *result = least(a, b); break;
  default: *result = greatest(a, b); break;
  }
  // clang-format on
  return true;
}

static interval over_corners(mica_range_operation operation, interval a, interval b) {
  interval found = EMPTY;
  for (int corner = 0; corner < 4 && b.min <= b.max; corner++) {
    wide result;
    if (!evaluate(operation, corner & 1 ? a.max : a.min, corner & 2 ? b.max : b.min, &result))
      return (interval){1 - FAR / 2, FAR / 2};
    found = hull(found, (interval){result, result});
  }
  return found;
}

static interval quotient(mica_range_operation operation, interval a, interval b) {
  return hull(over_corners(operation, a, overlap(b, (interval){-FAR, -1})),
              over_corners(operation, a, overlap(b, (interval){1, FAR})));
}

// A remainder is nearer to zero than either operand, and follows the dividend as long as the quotient stays the same.
static interval remainder_of(interval a, interval b) {
  const interval times = quotient(MICA_RANGE_DIV, a, b);
  if (times.min == times.max && (b.min == b.max || !times.min))
    return (interval){a.min - times.min * b.min, a.max - times.min * b.min};
  const wide limit = greatest(-b.min, b.max) - 1;
  return overlap(hull(a, (interval){0, 0}), (interval){-limit, limit});
}

// The integers of an unsigned interval share the bits above the highest in which its ends differ. So as a set of bits,
// each has all of `min` and nothing outside `max`.
static interval known_bits(interval a) {
  const uint64_t differing = (uint64_t)(a.min ^ a.max),
                 varying = differing ? UINT64_MAX >> __builtin_clzll(differing) : 0;
  return (interval){a.min & ~varying, a.min | varying};
}

static interval bitwise(mica_range_operation operation, interval a, interval b) {
  const interval x = known_bits(a), y = known_bits(b);
  if (operation == MICA_RANGE_AND)
    return (interval){x.min & y.min, least(x.max & y.max, least(a.max, b.max))};
  if (operation == MICA_RANGE_OR)
    return (interval){greatest(x.min | y.min, greatest(a.min, b.min)), x.max | y.max};
  const wide varying = (x.min ^ x.max) | (y.min ^ y.max);
  return (interval){(x.min ^ y.min) & ~varying, (x.min ^ y.min) | varying};
}

static interval exact_result(mica_range_operation operation, const mica_int_range *a, const mica_int_range *b,
                             mica_sign sign) {
  switch (operation) {
  case MICA_RANGE_SHL:
  case MICA_RANGE_SHR:
    return over_corners(operation, view(a, sign), overlap(view(b, MICA_AS_UNSIGNED), (interval){0, a->width - 1}));
  case MICA_RANGE_DIV:
  case MICA_RANGE_CEIL_DIV:
  case MICA_RANGE_FLOOR_DIV:
    return overlap(quotient(operation, view(a, sign), view(b, sign)), all_of(a->width, sign));
  case MICA_RANGE_REM:
    return remainder_of(view(a, sign), view(b, sign));
  case MICA_RANGE_AND:
  case MICA_RANGE_OR:
  case MICA_RANGE_XOR:
    return bitwise(operation, view(a, MICA_AS_UNSIGNED), view(b, MICA_AS_UNSIGNED));
  default:
    return over_corners(operation, view(a, sign), view(b, sign));
  }
}

// The wrapping operations have the same result however their operands are read, so both readings narrow it.
static void narrow_by_reading(mica_int_range *result, mica_range_operation operation, const mica_int_range *a,
                              const mica_int_range *b, mica_sign sign, bool may_wrap) {
  const interval exact = exact_result(operation, a, b, sign);
  narrow(result, may_wrap ? exact : overlap(exact, all_of(a->width, sign)));
}

void mica_int_range_apply(mica_int_range *result, mica_range_operation operation, const mica_int_range *a,
                          const mica_int_range *b, mica_sign sign, mica_flags ruled_out) {
  mica_int_range found;
  mica_int_range_set_full(&found, a->width);
  if (found.width && operation <= MICA_RANGE_SHL) {
    narrow_by_reading(&found, operation, a, b, MICA_AS_SIGNED, !(ruled_out & MICA_FLAG_SIGNED_OVERFLOW));
    narrow_by_reading(&found, operation, a, b, MICA_AS_UNSIGNED, !(ruled_out & MICA_FLAG_UNSIGNED_OVERFLOW));
    reconcile(&found);
  } else if (found.width) {
    narrow(&found, exact_result(operation, a, b, sign));
  }
  *result = found;
}
