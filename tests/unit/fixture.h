// A context for a test to work in. It has every dialect, admits unregistered ops and keeps its diagnostics:
//
//     TEST_IN_CONTEXT(states_the_behaviour) {
//       mica_op *module = parse(context, "...");
//     }
//
// The test fails if it ends with a diagnostic that `expect_error` has not taken.
#ifndef MICA_TESTS_FIXTURE_H
#define MICA_TESTS_FIXTURE_H

#include "random.h"
#include "test.h"

#include <mica/core.h>
#include <mica/parse.h>
#include <mica/print.h>

#define TEST_IN_CONTEXT(name) TEST_WITH_OPTION(name, MICA_OPTION_THREADS, 0)
#define TEST_WITH_OPTION(name, option, value)                                                                          \
  static void name##_in(mica_context *context);                                                                        \
  TEST(name) {                                                                                                         \
    fixture_run(name##_in, option, value);                                                                             \
  }                                                                                                                    \
  static void name##_in(mica_context *context)

void fixture_run(void (*body)(mica_context *context), mica_option option, uint64_t value);

// Parses text that must be well formed. Only the first also verifies it.
mica_op *parse(mica_context *context, const char *text);
mica_op *parse_unverified(mica_context *context, const char *text);
const mica_type *parse_type(mica_context *context, const char *text);
const mica_attr *parse_attr(mica_context *context, const char *text);
// The first op of this name in or at `root`, which must be there.
mica_op *find(mica_op *root, const char *name);
// The text of an op, which lasts as long as its context.
const char *text_of(const mica_op *op);

// Takes the diagnostics so far, as the command would print them.
const char *take_diagnostics(mica_context *context);
// Takes them, and checks that they have this part.
#define expect_error(context, part) ck_assert_contains(take_diagnostics(context), part)

#endif
