// Rewrites of float ops give the interpreter's results, on the values where formats have their edges.
#include "meaning.h"

#include <stdio.h>

#define ALL_FORMATS "arith-expand{include-bf16=true include-f8e8m0=true include-f4e2m1=true}"

typedef struct samples {
  uint64_t bits[400];
  size_t count;
} samples;

// The bits of f32s with exponents at both ends and around one, and fractions at and beside ties.
static samples edges_of_f32(void) {
  static const uint64_t exponents[] = {0, 1, 124, 125, 126, 127, 128, 129, 130, 254, 255},
                        fractions[] = {0,        1,        0x7FFF,   0x8000,   0x8001,   0x18000,  0x200000, 0x200001,
                                       0x3FFFFF, 0x400000, 0x400001, 0x5FFFFF, 0x600000, 0x600001, 0x7FFFFF};
  samples found = {0};
  for (uint64_t sign = 0; sign < 2; sign++)
    for (size_t i = 0; i < MICA_COUNT(exponents); i++)
      for (size_t j = 0; j < MICA_COUNT(fractions); j++)
        found.bits[found.count++] = sign << 31 | exponents[i] << 23 | fractions[j];
  return found;
}

// Each value of a byte, in both halves of 16 bits.
static samples all_bytes(void) {
  samples found = {0};
  for (; found.count < 256; found.count++)
    found.bits[found.count] = found.count * 0x101;
  return found;
}

static void check_conversion(mica_context *context, const char *op, const char *from, const char *to, samples inputs) {
  char text[200];
  snprintf(text, sizeof text, "func.func @f(%%x: %s) -> %s { %%r = %s : %s to %s\nreturn %%r : %s }", from, to, op,
           from, to, to);
  ck_assert_contains(check_meaning(context, text, ALL_FORMATS, inputs.bits, inputs.count), "arith.bitcast");
}

TEST_IN_CONTEXT(widening_by_integer_ops_is_exact) {
  static const char *const formats[] = {"bf16", "f8E8M0FNU", "f4E2M1FN"};
  for (size_t i = 0; i < MICA_COUNT(formats); i++) {
    check_conversion(context, "arith.extf %x", formats[i], "f32", all_bytes());
    check_conversion(context, "arith.extf %x", formats[i], "f64", all_bytes());
  }
  check_conversion(context, "arith.extf %x", "f8E8M0FNU", "f16", all_bytes());
}

TEST_IN_CONTEXT(narrowing_by_integer_ops_rounds_as_the_op_does) {
  check_conversion(context, "arith.truncf %x", "f32", "bf16", edges_of_f32());
  check_conversion(context, "arith.truncf %x", "f32", "f4E2M1FN", edges_of_f32());
  check_conversion(context, "arith.truncf %x", "f16", "f4E2M1FN", all_bytes());
  check_conversion(context, "arith.truncf %x", "f32", "f8E8M0FNU", edges_of_f32());
  check_conversion(context, "arith.truncf %x toward_zero", "f32", "f8E8M0FNU", edges_of_f32());
}

static const uint64_t special_f32[] = {0,          0x80000000, 0x3F800000, 0xBFC00000, 0x40E00000,
                                       0x7F800000, 0xFF800000, 0x7FC00000, 1};

TEST_IN_CONTEXT(expanded_extrema_keep_nans_and_signed_zeros) {
  const char *after = check_meaning(context,
                                    "func.func @f(%x: f32, %y: f32) -> (f32, f32, f32, f32) {\n"
                                    "  %a = arith.maximumf %x, %y : f32\n"
                                    "  %b = arith.minimumf %x, %y : f32\n"
                                    "  %c = arith.maxnumf %x, %y : f32\n"
                                    "  %d = arith.minnumf %x, %y : f32\n"
                                    "  return %a, %b, %c, %d : f32, f32, f32, f32 }",
                                    "arith-expand", special_f32, MICA_COUNT(special_f32));
  ck_assert(!strstr(after, "arith.m"));
}

TEST_IN_CONTEXT(expanded_scaling_keeps_its_results) {
  const char *after = check_meaning(context,
                                    "func.func @f(%x: f32, %scale: f32) -> (f64, f8E5M2) {\n"
                                    "  %a = arith.scaling_extf %x, %scale : f32, f32 to f64\n"
                                    "  %b = arith.scaling_truncf %x, %scale upward : f32, f32 to f8E5M2\n"
                                    "  return %a, %b : f64, f8E5M2 }",
                                    ALL_FORMATS, special_f32, MICA_COUNT(special_f32));
  ck_assert(!strstr(after, "scaling"));
}

TEST_IN_CONTEXT(comparing_before_converting_keeps_the_answer) {
  static const char *const predicates[] = {"oeq", "ogt", "oge", "ult", "ule", "une", "ord"};
  static const char *const bounds[] = {"-40000.0", "-3.5",  "-0.0",  "3.0",     "3.25",
                                       "255.0",    "256.0", "260.0", "32768.0", "0x7F80"};
  static const uint64_t inputs[] = {0, 3, 4, 254, 255, 256, 257, 259, 261, 0x7FFF, 0x8000, 0xFFFC, 0xFFFD, 0xFFFF};
  size_t rewritten = 0;
  for (size_t i = 0; i < 2 * MICA_COUNT(predicates) * MICA_COUNT(bounds); i++) {
    char text[300];
    snprintf(text, sizeof text,
             "func.func @f(%%x: i16) -> i1 { %%f = arith.%citofp %%x : i16 to bf16\n%%c = arith.constant %s : bf16\n"
             "%%r = arith.cmpf %s, %%f, %%c : bf16\nreturn %%r : i1 }",
             "su"[i % 2], bounds[i / 2 % MICA_COUNT(bounds)], predicates[i / 2 / MICA_COUNT(bounds)]);
    rewritten += !strstr(check_meaning(context, text, "canonicalize", inputs, MICA_COUNT(inputs)), "cmpf");
  }
  ck_assert_uint_eq(rewritten, 2 * MICA_COUNT(predicates) * 7); // All but the three bounds from 256 to 32768.
}
