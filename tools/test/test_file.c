// Reads and rewrites an IR test: directives and input, then the expected output, then the expected errors.
#include "test_file.h"

#include "driver/input.h"
#include "driver/output.h"

#include <stdlib.h>
#include <string.h>

static const char output_heading[] = "// ----- output -----", errors_heading[] = "// ----- errors -----";

// Cuts `text` short at the line `heading`, and returns what follows that line.
static mica_str cut_section(mica_str *text, const char *heading) {
  for (mica_str rest = *text; rest.size;) {
    const mica_str line = text_take_line(&rest);
    if (mica_str_is(line, heading)) {
      text->size = (size_t)(line.data - text->data);
      return rest;
    }
  }
  return MICA_STR("");
}

// Returns what is wrong with the line, or NULL.
static const char *read_directive(test_file *test, mica_str line, mica_arena *arena) {
  text_list *words = text_take_prefix(&line, "// flags:")     ? test->flags
                     : text_take_prefix(&line, "// command:") ? test->command
                                                              : NULL;
  if (words)
    return text_split_words(line, false, words, arena) ? NULL : "a quote is left open";
  if (!text_take_prefix(&line, "// status:"))
    return NULL;
  char *end;
  const long status = strtol(line.data, &end, 10);
  test->status = (int)status;
  return line.size && end == line.data + line.size && status >= 0 && status <= UINT8_MAX
             ? NULL
             : "a status is a number from 0 to 255";
}

bool test_file_read(test_file *test, const char *path, mica_arena *arena) {
  *test = (test_file){input_read(path, arena), .command = mica_vector_create(arena), mica_vector_create(arena)};
  if (!test->input.data)
    return false;
  if (text_ends_lines_in_cr(test->input)) {
    fprintf(stderr, "%s:1:1: error: the lines of this file end in CR alone; save it with LF or CR LF\n", path);
    return false;
  }
  test->errors = cut_section(&test->input, errors_heading);
  test->output = cut_section(&test->input, output_heading);
  mica_str rest = test->input;
  text_skip_byte_order_mark(&rest);
  for (size_t line = 1; rest.size; line++) {
    const char *fault = read_directive(test, text_take_line(&rest), arena);
    if (fault) {
      fprintf(stderr, "%s:%zu:1: error: %s\n", path, line, fault);
      return false;
    }
  }
  return true;
}

static void write_lines(mica_str text, FILE *file) {
  mica_write_file(text, file);
  if (text.size && text.data[text.size - 1] != '\n')
    fputc('\n', file);
}

static void write_section(const char *heading, mica_str text, FILE *file) {
  if (text.size)
    fprintf(file, "%s\n", heading);
  write_lines(text, file);
}

bool test_file_update(const test_file *test, const char *path, mica_str printed, mica_str errors) {
  output out;
  if (!output_open(&out, path))
    return false;
  write_lines(test->input, out.file);
  write_section(output_heading, printed, out.file);
  write_section(errors_heading, errors, out.file);
  return output_close(&out, true);
}
