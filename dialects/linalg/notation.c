// The tokens of a row's notations, and the outline of its signature.
#include "notation.h"

#include <string.h>

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
  return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static const char *skip_spaces(const char **text) {
  while (**text == ' ')
    ++*text;
  return *text;
}

bool notation_accept(const char **text, const char *punctuation) {
  const size_t size = strlen(punctuation);
  const bool is_next = !strncmp(skip_spaces(text), punctuation, size);
  *text += is_next ? size : 0;
  return is_next;
}

mica_str notation_accept_word(const char **text) {
  const char *start = skip_spaces(text);
  while (is_letter(**text) || (*text != start && (is_digit(**text) || **text == '.')))
    ++*text;
  return (mica_str){start, (size_t)(*text - start)};
}

mica_str notation_accept_number(const char **text) {
  const char *start = skip_spaces(text);
  if (is_digit(start[*start == '-']))
    for (++*text; is_digit(**text) || **text == '.' || **text == 'e' || (**text == '-' && (*text)[-1] == 'e');)
      ++*text;
  return (mica_str){start, (size_t)(*text - start)};
}

size_t notation_find(const mica_str *names, size_t count, mica_str name) {
  size_t position = 0;
  while (position < count && !mica_str_equal(names[position], name))
    position++;
  return position;
}

bool notation_refuse(mica_context *context, mica_loc loc, const char *whole, const char *rest, const char *expected) {
  return MICA_ERROR_AT(context, loc, "the op's table has a mistake in '{}': expected {} at character {}", whole,
                       expected, skip_spaces(&rest) - whole + 1);
}

// Signatures. Each step returns what it expected and did not find, or NULL.

static const char *read_loops(const char **text, signature *read) {
  do {
    if (!(read->loops[read->loop_count++] = notation_accept_word(text)).size)
      return "the name of a loop";
  } while (notation_accept(text, ","));
  return notation_accept(text, ")") && notation_accept(text, ":") ? NULL : "'):'";
}

static const char *read_operands(const char **text, signature *read) {
  do {
    if (!(read->operands[read->operand_count] = notation_accept_word(text)).size)
      return "the name of an operand";
    if (notation_accept(text, "[")) {
      read->indices[read->operand_count] = *text;
      *text += strcspn(*text, "]");
      if (!notation_accept(text, "]"))
        return "']'";
    }
    read->operand_count++;
  } while (notation_accept(text, ","));
  return NULL;
}

static const char *read_signature(const char **text, signature *read) {
  const char *expected = read->loops ? read_loops(text, read) : NULL;
  if (!expected && !notation_accept(text, "->") && !(expected = read_operands(text, read)))
    expected = notation_accept(text, "->") ? NULL : "'->'";
  read->input_count = read->operand_count;
  expected = expected ? expected : read_operands(text, read);
  return expected || !*skip_spaces(text) ? expected : "the end";
}

bool signature_read(mica_context *context, mica_loc loc, const char *text, signature *read) {
  size_t room = 2;
  for (const char *next = text; *next; next++)
    room += *next == ',';
  const char *rest = text;
  *read = (signature){.loops = notation_accept(&rest, "(") ? MICA_SCRATCH(context, mica_str, room) : NULL,
                      .operands = MICA_SCRATCH(context, mica_str, room),
                      .indices = MICA_SCRATCH(context, const char *, room)};
  const char *expected = read_signature(&rest, read);
  return !expected || notation_refuse(context, loc, text, rest, expected);
}
