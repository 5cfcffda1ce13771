// Reads whole files.
#include "input.h"

#include <mica/container.h>

#include <err.h>
#include <string.h>

mica_str input_read_stream(FILE *stream, mica_arena *arena) {
  mica_buffer *buffer = mica_buffer_create(arena);
  char chunk[BUFSIZ];
  for (size_t size; (size = fread(chunk, 1, sizeof chunk, stream));)
    mica_buffer_append(buffer, (mica_str){chunk, size});
  return mica_buffer_text(buffer);
}

mica_str input_read(const char *path, mica_arena *arena) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
  const mica_str text = file ? input_read_stream(file, arena) : (mica_str){0};
  const bool complete = file && !ferror(file);
  if (!complete)
    warn("error: cannot read %s", path);
  if (file && file != stdin)
    fclose(file);
  return complete ? text : (mica_str){0};
}
