// Fuzzes the language server. Each line of the input is a message, which gets its header here, unless the input opens
// with a header of its own. The server runs in this process, with two files for its standard input and output.
#include "harness.h"

#include <mica/tool.h>

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HEADER "Content-Length: "

static void write_messages(mica_str rest, FILE *file) {
  if (rest.size >= strlen(HEADER) && memcmp(rest.data, HEADER, strlen(HEADER)) == 0) {
    mica_write_file(rest, file);
    return;
  }
  for (const char *line = rest.data, *end = line + rest.size; line < end;) {
    const char *line_break = memchr(line, '\n', (size_t)(end - line));
    const size_t size = (size_t)((line_break ? line_break + 1 : end) - line);
    fprintf(file, HEADER "%zu\r\n\r\n", size);
    mica_write_file((mica_str){line, size}, file);
    line += size;
  }
  const char *const shutdown = "{\"id\":0,\"method\":\"shutdown\"}";
  fprintf(file, HEADER "%zu\r\n\r\n%s", strlen(shutdown), shutdown);
}

static void check_messages(FILE *file) {
  for (char line[64]; fgets(line, sizeof line, file);) {
    REQUIRE(strncmp(line, HEADER, strlen(HEADER)) == 0);
    const size_t size = strtoull(line + strlen(HEADER), NULL, 10);
    char *body = malloc(size);
    REQUIRE(fgets(line, sizeof line, file) && strcmp(line, "\r\n") == 0 && fread(body, 1, size, file) == size);
    json_t *message = json_loadb(body, size, JSON_ALLOW_NUL, NULL);
    REQUIRE(!!json_object_get(message, "method") + !!json_object_get(message, "result") +
                !!json_object_get(message, "error") ==
            1);
    json_decref(message);
    free(body);
  }
}

// Returns the descriptor that gives the stream back.
static int redirect(int stream, FILE *file) {
  const int before = dup(stream);
  REQUIRE(before >= 0 && fseek(file, 0, SEEK_SET) == 0 && dup2(fileno(file), stream) >= 0);
  return before;
}

static void restore(int stream, int before) {
  REQUIRE(dup2(before, stream) >= 0 && close(before) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *arguments[] = {(char[]){"mica"}, (char[]){"lsp"}, (char[]){"--allow-unregistered-dialect"},
                       (char[]){"--threads=1"}, (char[]){"--memory-limit=256M"}};
  FILE *input = tmpfile(), *output = tmpfile();
  REQUIRE(input && output);
  write_messages((mica_str){(const char *)data, size}, input);
  const int own_input = redirect(STDIN_FILENO, input), own_output = redirect(STDOUT_FILENO, output);
  mica_main(MICA_COUNT(arguments), arguments, NULL);
  restore(STDIN_FILENO, own_input);
  restore(STDOUT_FILENO, own_output);
  REQUIRE(fseek(output, 0, SEEK_SET) == 0);
  check_messages(output);
  fclose(input);
  fclose(output);
  return 0;
}
