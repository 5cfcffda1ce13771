// Runs the registered tests, each in a process of its own. CK_RUN_CASE=name runs only one.
#include "test.h"

#include <stdbool.h>
#include <stdlib.h>

enum { TIMEOUT_SECONDS = 300 };

static Suite *suite;

void test_register(const TTest *test) {
  if (!suite)
    suite = suite_create("mica");
  TCase *group = tcase_create(test->name);
  tcase_set_timeout(group, TIMEOUT_SECONDS);
  tcase_add_test(group, test);
  suite_add_tcase(suite, group);
}

int main(void) {
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
