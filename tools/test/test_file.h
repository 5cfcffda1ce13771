// The file of one IR test. docs/commands.md describes it.
#ifndef MICA_TOOLS_TEST_FILE_H
#define MICA_TOOLS_TEST_FILE_H

#include "driver/text.h"

typedef struct test_file {
  mica_str input; // All before the expected texts, directives included, so that line numbers are the file's.
  mica_str output, errors;
  text_list command, flags;
  int status;
} test_file;

// Splits a test's text, which must outlive it. Returns false after telling the user why. Release it either way.
bool test_file_parse(test_file *test, const char *path, mica_str text);
void test_file_release(test_file *test);
// Replaces the file by one that expects these texts.
bool test_file_update(const test_file *test, const char *path, mica_str output, mica_str errors);

#endif
