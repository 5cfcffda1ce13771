// The framing of messages. Input is buffered here and not by stdio, which could not say whether more is waiting.
#include "channel.h"

#include "unicode.h"

#include <mica/memory.h>

#include <err.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 256 << 20, KEPT_OF_LINE = 64 };

#define LENGTH_FIELD "Content-Length:"

bool channel_open(channel *link) {
  link->next = link->end = 0;
  link->output = fdopen(dup(STDOUT_FILENO), "w");
  if (link->output && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
    return true;
  warn("error: cannot use standard output");
  return false;
}

void channel_close(channel *link) {
  fflush(stdout);
  dup2(fileno(link->output), STDOUT_FILENO);
  fclose(link->output);
}

// Receiving

static bool has_input(channel *link) {
  while (link->next == link->end) {
    const ssize_t size = read(STDIN_FILENO, link->input, sizeof link->input);
    if (size == 0 || (size < 0 && errno != EINTR))
      return false;
    link->next = 0;
    link->end = size < 0 ? 0 : (size_t)size;
  }
  return true;
}

bool channel_is_idle(const channel *link) {
  return link->next == link->end && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) == 0;
}

// Keeps the end of a line: after a message whose length was wrong, the next header follows what is left of that one.
static bool read_line(channel *link, char line[KEPT_OF_LINE]) {
  for (size_t size = 0; has_input(link);) {
    const char byte = link->input[link->next++];
    if (byte == '\n')
      return line[size] = 0, true;
    if (size == KEPT_OF_LINE - 1)
      memmove(line, line + 1, --size);
    if (byte && byte != '\r')
      line[size++] = byte;
  }
  return false;
}

// Passes over all that comes before a header with a length.
static bool read_header(channel *link, size_t *length) {
  bool has_length = false;
  for (char line[KEPT_OF_LINE]; read_line(link, line);) {
    const char *field = strcasestr(line, LENGTH_FIELD);
    if (field) {
      const char *digits = field + strlen(LENGTH_FIELD);
      digits += strspn(digits, " \t");
      has_length = *digits >= '0' && *digits <= '9';
      *length = strtoull(digits, NULL, 10);
    } else if (has_length && !*line) {
      return true;
    }
  }
  return false;
}

static bool read_body(channel *link, size_t length, mica_buffer *body) {
  for (size_t size; length && has_input(link); length -= size, link->next += size) {
    size = length < link->end - link->next ? length : link->end - link->next;
    mica_buffer_append(body, (mica_str){link->input + link->next, size});
  }
  return !length;
}

// The body of a message that is too long is passed over with all else that is no header.
bool channel_receive(channel *link, json_t **message) {
  size_t length = 0;
  *message = NULL;
  if (!read_header(link, &length))
    return false;
  if (!length || length > LONGEST_MESSAGE)
    return true;
  mica_arena *arena = mica_arena_create(NULL);
  mica_buffer *body = mica_buffer_create(arena);
  const bool is_whole = read_body(link, length, body);
  if (is_whole)
    *message = load_json(mica_buffer_extend(body, 0) - length, length);
  mica_arena_destroy(arena);
  return is_whole;
}

// Sending

static int append_json(const char *text, size_t size, void *buffer) {
  mica_buffer_append(buffer, (mica_str){text, size});
  return 0;
}

void channel_send(channel *link, json_t *message, mica_str result) {
  mica_arena *arena = mica_arena_create(NULL);
  mica_buffer *body = mica_buffer_create(arena);
  mica_buffer_append(body, MICA_STR("{\"jsonrpc\":\"2.0\","));
  json_dump_callback(message, append_json, body, JSON_COMPACT | JSON_EMBED);
  if (result.data) {
    mica_buffer_append(body, MICA_STR(",\"result\":"));
    mica_buffer_append(body, result);
  }
  mica_buffer_append(body, MICA_STR("}"));
  fprintf(link->output, LENGTH_FIELD " %zu\r\n\r\n", mica_buffer_text(body).size);
  mica_write_file(mica_buffer_text(body), link->output);
  fflush(link->output);
  mica_arena_destroy(arena);
  json_decref(message);
}
