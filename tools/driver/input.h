// Reading files that are not IR. IR comes through driver/workspace.h, so that diagnostics can quote it.
#ifndef MICA_TOOLS_INPUT_H
#define MICA_TOOLS_INPUT_H

#include <mica/base.h>

#include <stdio.h>

// The bytes of a file, or of standard input for "-", with a zero byte after them. The caller frees them. Returns NULL
// after telling the user why.
char *input_read(const char *path, size_t *size);
// Copies the rest of one stream to another, and says whether all went well.
bool input_copy(FILE *from, FILE *to);

#endif
