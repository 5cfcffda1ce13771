// Results are the same in every floating-point mode of the host, which keeps its mode and its flags.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/run.h>

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <xmmintrin.h>
// The bits that flush subnormal results and operands to zero, as linking with -ffast-math does.
enum { FLUSHING = 0x8040 };
#else
enum { FLUSHING = 0 };
#define _mm_getcsr() 0U
#define _mm_setcsr(bits) ((void)(bits))
#endif

typedef struct mode {
  int rounding, traps, flags;
  unsigned flushing;
} mode;

static const mode modes[] = {
    {.rounding = FE_TONEAREST},
    {.rounding = FE_UPWARD},
    {.rounding = FE_DOWNWARD},
    {.rounding = FE_TOWARDZERO, .flags = FE_DIVBYZERO},
    {.rounding = FE_TONEAREST, .flushing = FLUSHING},
    {.rounding = FE_TONEAREST, .traps = FE_ALL_EXCEPT},
};

typedef void (*job_fn)(mica_context *context, FILE *out);

static char *output_in_mode(mica_context *context, job_fn job, const mode *host) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  fesetenv(FE_DFL_ENV);
  fesetround(host->rounding);
  feraiseexcept(host->flags);
  feenableexcept(host->traps);
  _mm_setcsr(_mm_getcsr() | host->flushing);
  const unsigned before = _mm_getcsr();
  job(context, out);
  const unsigned after = _mm_getcsr();
  const int rounding = fegetround(), flags = fetestexcept(FE_ALL_EXCEPT);
  fesetenv(FE_DFL_ENV);
  ck_assert_uint_eq(after, before);
  ck_assert_int_eq(rounding, host->rounding);
  ck_assert_int_eq(flags, host->flags);
  fclose(out);
  return text;
}

static void check_in_every_mode(mica_context *context, job_fn job, const char *expected_part) {
  char *expected = output_in_mode(context, job, &modes[0]);
  ck_assert_contains(expected, expected_part);
  for (size_t i = 1; i < MICA_COUNT(modes); i++) {
    char *found = output_in_mode(context, job, &modes[i]);
    ck_assert_msg(strcmp(found, expected) == 0, "mode %zu gives %.2000s", i, found);
    free(found);
  }
  free(expected);
}

// Numbers

static void show(FILE *out, mica_flags flags, const mica_number *number) {
  char text[MICA_FLOAT_TEXT_SIZE];
  fprintf(out, "%.*s/%u ", (int)mica_float_spell(number, text), text, (unsigned)flags);
}

static void compute_with(FILE *out, const mica_number *a, const mica_number *b) {
  const mica_rounding nearest = MICA_ROUND_NEAREST_EVEN;
  mica_number result = {0}, integer = {0};
  show(out, mica_float_add(&result, a, b, nearest), &result);
  show(out, mica_float_sub(&result, a, b, nearest), &result);
  show(out, mica_float_mul(&result, a, b, nearest), &result);
  show(out, mica_float_div(&result, a, b, nearest), &result);
  show(out, mica_float_fma(&result, a, b, a, nearest), &result);
  show(out, mica_float_rem(&result, a, b), &result);
  show(out, mica_float_convert(&result, a, MICA_FLOAT_F32, nearest), &result);
  show(out, mica_float_set(&result, b->format, mica_float_get(a)), &result);
  mica_float_to_int(&integer, b, 8, MICA_AS_SIGNED, nearest);
  show(out, mica_float_from_int(&result, &integer, MICA_AS_SIGNED, a->format, nearest), &result);
  fprintf(out, "%d %d ", mica_float_compare(a, b), mica_float_is(a, mica_float_get(b)));
  for (mica_math_function function = a == b ? 0 : MICA_MATH_POW; function <= MICA_MATH_ATAN2; function++)
    show(out, mica_float_apply(&result, function, a, function == MICA_MATH_POWI ? &integer : b), &result);
}

static void compute(mica_context *context, FILE *out) {
  (void)context;
  static const char *const texts[] = {"0", "-0", "0.3", "-3", "1e-40", "1e-310", "1e38", "1e308", "1e9999"};
  static const mica_float_format formats[] = {MICA_FLOAT_F32, MICA_FLOAT_F64, MICA_FLOAT_BF16, MICA_FLOAT_F128};
  for (size_t i = 0; i < MICA_COUNT(formats); i++) {
    mica_number numbers[MICA_COUNT(texts) + 1] = {0}, *signalling = &numbers[MICA_COUNT(texts)];
    for (size_t j = 0; j < MICA_COUNT(texts); j++)
      show(out, mica_float_parse(&numbers[j], formats[i], mica_str_from(texts[j])), &numbers[j]);
    *signalling = signalling[-1]; // The infinity.
    signalling->bits.words[0]++;
    for (size_t j = 0; j < MICA_COUNT(numbers) * MICA_COUNT(numbers); j++)
      compute_with(out, &numbers[j / MICA_COUNT(numbers)], &numbers[j % MICA_COUNT(numbers)]);
  }
}

TEST_IN_CONTEXT(arithmetic_ignores_the_hosts_float_mode) {
  check_in_every_mode(context, compute, "9.999940e-41");
}

// IR

#define EXTERNAL "func.func private @host()\n"
#define FUNCTION(name)                                                                                                 \
  "func.func @" name "() -> (f64, f64, f64, i1, f32) {\n"                                                              \
  "  %zero = arith.constant 0.0 : f64\n  %tiny = arith.constant 1.0e-310 : f64\n"                                      \
  "  %one = arith.constant 1.0 : f64\n  %three = arith.constant 3.0 : f64\n  %narrow = arith.constant 0.7 : f32\n"     \
  "  call @host() : () -> ()\n"                                                                                        \
  "  %third = arith.divf %one, %three : f64\n  %sum = arith.addf %tiny, %tiny : f64\n"                                 \
  "  %infinity = arith.divf %one, %zero : f64\n  %is_zero = arith.cmpf oeq, %tiny, %zero : f64\n"                      \
  "  return %third, %sum, %infinity, %is_zero, %narrow : f64, f64, f64, i1, f32\n}\n"

static void optimize(mica_context *context, FILE *out) {
  mica_op *module = parse(context, FUNCTION("a") FUNCTION("b") FUNCTION("c") FUNCTION("d") EXTERNAL);
  mica_op_run_passes(module, "func.func(canonicalize)");
  mica_op_print(module, NULL, mica_write_file, out);
  mica_attr_print(mica_attr_from_text(context, MICA_STR("dense<[0.3, 0.7]> : tensor<2xf32>")), mica_write_file, out);
}

TEST_WITH_OPTION(reading_folding_and_printing_ignore_the_hosts_float_mode, MICA_OPTION_THREADS, 4) {
  check_in_every_mode(context, optimize, "arith.constant 0.33333333333333331 : f64");
}

static bool start_flushing(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                           mica_datum *results, void *user_data) {
  (void)machine, (void)function, (void)arguments, (void)results, (void)user_data;
  _mm_setcsr(_mm_getcsr() | FLUSHING);
  return true;
}

static void interpret(mica_context *context, FILE *out) {
  mica_machine *machine =
      mica_machine_create(context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .external = start_flushing});
  mica_datum results[5];
  mica_machine_call(machine, find(parse(context, FUNCTION("main") EXTERNAL), "func.func"), NULL, results);
  for (size_t i = 0; i < MICA_COUNT(results); i++)
    mica_datum_print(&results[i], mica_write_file, out);
  mica_machine_destroy(machine);
}

TEST_IN_CONTEXT(the_interpreter_ignores_the_hosts_float_mode) {
  check_in_every_mode(context, interpret, "0.333333333333333312.000000e-310");
}
