// Each formula is held to the interpreter, on numbers from both ends of the range and on both sides of each axis.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/run.h>

#include <math.h>

enum { MOST_PARTS = 4 };

typedef struct trial {
  const char *op;    // Makes `%r` of `%z` and perhaps `%w`.
  size_t part_count; // Two for each operand.
  const char *passes;
  double tolerance; // As a share of the result's greater part.
} trial;

static mica_op *parse_function(mica_context *context, const char *op) {
  mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_printf(text,
                     "!C = complex<f32>\n"
                     "func.func @f(%%a: f32, %%b: f32, %%c: f32, %%d: f32) -> (f32, f32) {\n"
                     "  %%z = complex.create %%a, %%b : !C\n  %%w = complex.create %%c, %%d : !C\n  %s\n"
                     "  %%re = complex.re %%r : !C\n  %%im = complex.im %%r : !C\n  return %%re, %%im : f32, f32\n}",
                     op);
  return parse(context, mica_buffer_text(text).data);
}

static void run(mica_machine *machine, const mica_op *function, const double *parts, double *results) {
  mica_datum arguments[MOST_PARTS] = {0}, given[2] = {0};
  for (size_t i = 0; i < MOST_PARTS; i++) {
    arguments[i].kind = MICA_DATUM_NUMBER;
    mica_float_set(&arguments[i].as.number, MICA_FLOAT_F32, parts[i]);
  }
  ck_assert(mica_machine_call(machine, function, arguments, given) == MICA_RUN_FINISHED);
  for (size_t i = 0; i < 2; i++)
    results[i] = mica_float_get(&given[i].as.number);
}

static bool is_near(const double *got, const double *wanted, double tolerance) {
  const double finite[] = {isfinite(wanted[0]) ? fabs(wanted[0]) : 0, isfinite(wanted[1]) ? fabs(wanted[1]) : 0};
  const double slack = tolerance * (fmax(finite[0], finite[1]) + 0x1p-126);
  bool holds = true;
  for (size_t i = 0; i < 2; i++)
    holds &= got[i] == wanted[i] || (isnan(got[i]) && isnan(wanted[i])) || fabs(got[i] - wanted[i]) <= slack;
  return holds;
}

static void check(mica_context *context, trial what, const double *samples, size_t sample_count) {
  mica_op *original = parse_function(context, what.op), *lowered = mica_op_clone(original, NULL);
  ck_assert_msg(mica_op_run_passes(lowered, what.passes), "%s", take_diagnostics(context));
  const mica_op *before = find(original, "func.func"), *after = find(lowered, "func.func");
  mica_machine *machine = mica_machine_create(context, NULL);
  for (size_t choice = 0; choice < (size_t)pow((double)sample_count, (double)what.part_count); choice++) {
    double parts[MOST_PARTS] = {0}, wanted[2], got[2];
    for (size_t i = 0, rest = choice; i < what.part_count; i++, rest /= sample_count)
      parts[i] = samples[rest % sample_count];
    run(machine, before, parts, wanted);
    run(machine, after, parts, got);
    ck_assert_msg(is_near(got, wanted, what.tolerance), "%s on (%g, %g), (%g, %g) is (%.9g, %.9g), not (%.9g, %.9g)",
                  what.op, parts[0], parts[1], parts[2], parts[3], got[0], got[1], wanted[0], wanted[1]);
  }
  mica_machine_destroy(machine);
}

#define UNARY(name) "%r = complex." name " %z : !C", 2
#define TO_REAL(name) "%x = complex." name " %z : !C  %r = complex.create %x, %x : !C", 2
#define BINARY(name) "%r = complex." name " %z, %w : !C", 4
#define POWI "%n = arith.constant -3 : i8  %r = complex.powi %z, %n : !C, i8", 2
#define EXACTLY "convert-complex-to-standard{keep-library-functions}", 0
#define NEARLY "convert-complex-to-standard", 2e-6

TEST_IN_CONTEXT(sums_products_and_derived_functions_are_exact) {
  static const double samples[] = {0, -0.0, 1, -0.3, 2.5, INFINITY};
  static const trial trials[] = {
      {BINARY("add"), EXACTLY},  {BINARY("sub"), EXACTLY}, {BINARY("mul"), EXACTLY},  {UNARY("neg"), EXACTLY},
      {UNARY("conj"), EXACTLY},  {UNARY("sign"), EXACTLY}, {UNARY("rsqrt"), EXACTLY}, {UNARY("expm1"), EXACTLY},
      {UNARY("log1p"), EXACTLY}, {BINARY("pow"), EXACTLY}, {POWI, EXACTLY},           {BINARY("atan2"), EXACTLY},
  };
  for (size_t i = 0; i < MICA_COUNT(trials); i++)
    check(context, trials[i], samples, MICA_COUNT(samples));
}

TEST_IN_CONTEXT(roots_and_logarithms_hold_over_the_whole_range) {
  static const double samples[] = {0, -0.0, 1, -4, 3, 1e-44, -1e-30, 1e30, -3e38, INFINITY, -INFINITY, NAN};
  static const trial trials[] = {
      {TO_REAL("abs"), NEARLY}, {TO_REAL("angle"), NEARLY}, {UNARY("sqrt"), NEARLY}, {UNARY("log"), NEARLY}};
  for (size_t i = 0; i < MICA_COUNT(trials); i++)
    check(context, trials[i], samples, MICA_COUNT(samples));
}

TEST_IN_CONTEXT(exponentials_do_not_overflow_before_their_result) {
  static const double samples[] = {0, -0.0, 1, -0.3, 1e-20, 1.5707964, -11, 89, -200, 200};
  static const trial trials[] = {{UNARY("exp"), NEARLY}, {UNARY("sin"), NEARLY},  {UNARY("cos"), NEARLY},
                                 {UNARY("tan"), NEARLY}, {UNARY("tanh"), NEARLY}, {UNARY("sign"), NEARLY}};
  for (size_t i = 0; i < MICA_COUNT(trials); i++)
    check(context, trials[i], samples, MICA_COUNT(samples));
}

TEST_IN_CONTEXT(quotients_keep_their_infinities_and_do_not_overflow_early) {
  static const double special[] = {0, -3, 2, INFINITY, NAN}, extreme[] = {0, -3e-25, 1e-25, 2e25, -7e25};
  check(context, (trial){BINARY("div"), NEARLY}, special, MICA_COUNT(special));
  check(context, (trial){BINARY("div"), NEARLY}, extreme, MICA_COUNT(extreme));
}
