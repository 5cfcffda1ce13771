// The ops that take LLVM several instructions give the same results once they are lowered.
#include "meaning.h"

static void check(mica_context *context, const char *text, const uint64_t *samples, size_t sample_count) {
  const char *lowered = check_meaning(context, text, "convert-arith-to-llvm", samples, sample_count);
  ck_assert_msg(!strstr(lowered, "arith."), "%s", lowered);
}

TEST_IN_CONTEXT(quotients_and_remainders_hold_for_all_operands) {
  static const char *const ops[] = {"remsi", "ceildivsi", "ceildivui", "floordivsi"};
  static const uint64_t samples[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  for (size_t i = 0; i < MICA_COUNT(ops); i++) {
    mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
    mica_buffer_printf(text, "func.func @f(%%a: i4, %%b: i4) -> i4 { %%r = arith.%s %%a, %%b : i4  return %%r : i4 }",
                       ops[i]);
    check(context, mica_buffer_text(text).data, samples, MICA_COUNT(samples));
  }
}

TEST_IN_CONTEXT(each_rounding_mode_finds_its_neighbour) {
  static const char *const modes[] = {"downward", "upward", "toward_zero", "to_nearest_away"};
  // One, just past it, the next two ties, and just below two. The interpreter runs LLVM's casts on normal numbers
  // alone.
  static const uint32_t magnitudes[] = {0x3F800000, 0x3F800001, 0x3F801000, 0x3F803000, 0x3FFFFFFF};
  uint64_t samples[2 * MICA_COUNT(magnitudes)];
  for (size_t i = 0; i < MICA_COUNT(samples); i++)
    samples[i] = magnitudes[i / 2] | (uint64_t)(i % 2) << 31;
  for (size_t i = 0; i < MICA_COUNT(modes); i++) {
    mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
    mica_buffer_printf(
        text, "func.func @f(%%x: f32) -> f16 { %%r = arith.truncf %%x %s : f32 to f16  return %%r : f16 }", modes[i]);
    check(context, mica_buffer_text(text).data, samples, MICA_COUNT(samples));
  }
}
