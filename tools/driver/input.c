// Reads whole files.
#include "input.h"

#include "text.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

bool input_copy(FILE *from, FILE *to) {
  char chunk[BUFSIZ];
  for (size_t size; (size = fread(chunk, 1, sizeof chunk, from));)
    if (!mica_write_file((mica_str){chunk, size}, to))
      return false;
  return !ferror(from);
}

char *input_read(const char *path, size_t *size) {
  text_buffer buffer;
  text_buffer_open(&buffer);
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
  const bool complete = file && input_copy(file, buffer.file);
  if (!complete)
    warn("error: cannot read %s", path);
  if (file && file != stdin)
    fclose(file);
  *size = text_buffer_close(&buffer).size;
  if (complete)
    return buffer.data;
  free(buffer.data);
  return NULL;
}
