// Check tests that register themselves: `TEST(states_the_behaviour) { ... }`.
#ifndef MICA_TESTS_TEST_H
#define MICA_TESTS_TEST_H

#include <check.h>

void test_register(const TTest *test);

#define TEST(name)                                                                                                     \
  static void name##_body(void);                                                                                       \
  START_TEST(name) {                                                                                                   \
    name##_body();                                                                                                     \
  }                                                                                                                    \
  END_TEST                                                                                                             \
  __attribute__((constructor)) static void name##_register(void) {                                                     \
    test_register(name);                                                                                               \
  }                                                                                                                    \
  static void name##_body(void)

#endif
