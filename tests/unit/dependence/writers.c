// Runs seeded programs, before and after passes.
#include "writers.h"
#include "meaning.h"

#include <stdlib.h>

enum { PROGRAMS = 30 };

void check_programs(mica_context *context, const writer *kind, const char *passes) {
  const char *const count = getenv("MICA_TEST_SEEDS");
  const uint64_t programs = count ? strtoull(count, NULL, 10) : PROGRAMS;
  uint64_t changed = 0;
  for (uint64_t seed = 1; seed <= programs; seed++) {
    const char *text = kind->write(context, seed);
    const char *after = check_meaning(context, text, passes, kind->arguments, kind->argument_count);
    changed += strcmp(after, text_of(parse(context, text))) != 0;
  }
  ck_assert_msg(kind->changed_one_in * changed > programs, "%s changes only %lu programs", passes, changed);
}

static void check_numbers(mica_context *context, const writer *kind) {
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    const mica_op *function = find(parse(context, kind->write(context, seed)), "func.func");
    mica_datum argument, result = {0};
    mica_datum_set_index(&argument, (int64_t)kind->arguments[seed % kind->argument_count]);
    mica_machine *machine = mica_machine_create(context, NULL);
    ck_assert_int_eq(mica_machine_call(machine, function, &argument, &result), MICA_RUN_FINISHED);
    ck_assert_int_eq(result.kind, MICA_DATUM_NUMBER);
    mica_machine_destroy(machine);
  }
}

// `check_programs` would pass over a program that is undefined or gives poison.
TEST_IN_CONTEXT(seeded_programs_give_numbers) {
  check_numbers(context, &nests);
  check_numbers(context, &sequences);
}
