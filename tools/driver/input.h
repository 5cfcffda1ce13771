// Reading files that are not IR. IR comes through driver/workspace.h, so that diagnostics can quote it.
#ifndef MICA_TOOLS_INPUT_H
#define MICA_TOOLS_INPUT_H

#include <mica/base.h>

#include <stdio.h>

// The bytes of a file, or of standard input for "-", with a zero byte after them. `data` is NULL after telling the user
// why.
mica_str input_read(const char *path, mica_arena *arena);
// The same for the rest of a stream, whose error flag tells of a failure.
mica_str input_read_stream(FILE *stream, mica_arena *arena);

#endif
