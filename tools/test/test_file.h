// The file of one IR test. docs/commands.md describes it.
#ifndef MICA_TOOLS_TEST_FILE_H
#define MICA_TOOLS_TEST_FILE_H

#include "driver/text.h"

typedef struct test_file {
  mica_str input; // All before the expected texts, directives included, so that line numbers are the file's.
  mica_str output, errors;
  text_list *command, *flags;
  int status;
} test_file;

// Returns false after telling the user why.
bool test_file_read(test_file *test, const char *path, mica_arena *arena);
// Replaces the file by one that expects these texts.
bool test_file_update(const test_file *test, const char *path, mica_str output, mica_str errors);

#endif
