// Stepping through the small languages of pipelines, options and rules.
#include "manager/scanner.h"

#include <mica/location.h>

#include <string.h>

static bool is_one_of(char byte, const char *set) {
  return byte && strchr(set, byte);
}

static bool is_space(char byte) {
  return is_one_of(byte, " \t\r\n");
}

static bool starts_with(const scanner *input, const char *token) {
  return (size_t)(input->end - input->at) >= strlen(token) && memcmp(input->at, token, strlen(token)) == 0;
}

scanner scanner_over(mica_str text) {
  const char *start = text.data ? text.data : "";
  return (scanner){start, start, start + text.size};
}

char scanner_peek(scanner *input) {
  for (bool in_comment = false; input->at < input->end; input->at++) {
    in_comment = (in_comment || starts_with(input, "//")) && *input->at != '\n';
    if (!in_comment && !is_space(*input->at))
      return *input->at;
  }
  return '\0';
}

bool scanner_is_done(scanner *input) {
  scanner_peek(input);
  return input->at == input->end;
}

bool scanner_accept(scanner *input, const char *token) {
  const bool is_next = scanner_peek(input) == *token && starts_with(input, token);
  if (is_next)
    input->at += strlen(token);
  return is_next;
}

static bool is_in_word(char byte) {
  return ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') || (byte >= '0' && byte <= '9') || is_one_of(byte, "_.-");
}

mica_str scanner_word(scanner *input) {
  scanner_peek(input);
  const char *start = input->at;
  while (input->at < input->end && is_in_word(*input->at) && !starts_with(input, "->"))
    input->at++;
  return (mica_str){start, (size_t)(input->at - start)};
}

mica_str scanner_balanced(scanner *input, const char *stops) {
  const char *start = input->at;
  size_t depth = 0;
  for (char quote = '\0'; input->at < input->end; input->at++) {
    const char byte = *input->at;
    if (starts_with(input, "->") || (quote && byte == '\\' && input->at + 1 < input->end))
      input->at++;
    else if (quote)
      quote = byte == quote ? '\0' : quote;
    else if (!depth && is_one_of(byte, stops))
      break;
    else if (is_one_of(byte, "\"'"))
      quote = byte;
    else if (is_one_of(byte, "([{<"))
      depth++;
    else if (depth && is_one_of(byte, ")]}>"))
      depth--;
  }
  const char *end = input->at;
  while (end > start && is_space(end[-1]))
    end--;
  return (mica_str){start, (size_t)(end - start)};
}

mica_loc scanner_loc(const scanner *input, mica_context *context, const char *name, uint32_t line, const char *at) {
  uint32_t column = 1;
  for (const char *byte = input->start; byte < at; byte++) {
    line += *byte == '\n';
    column = *byte == '\n' ? 1 : column + 1;
  }
  return mica_loc_file(mica_attr_string(context, mica_str_from(name)), line, column);
}
