// Check tests that register themselves: `TEST(states_the_behaviour) { ... }`.
#ifndef MICA_TESTS_TEST_H
#define MICA_TESTS_TEST_H

#include <check.h>
#include <string.h>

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

#define ck_assert_contains(text, part)                                                                                 \
  do {                                                                                                                 \
    const char *whole_ = (text);                                                                                       \
    ck_assert_msg(strstr(whole_, part) != NULL, "no \"%s\" in: %.3000s", part, whole_);                                \
  } while (0)

#endif
