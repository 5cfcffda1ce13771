// Scans a line for the few characters that matter, and copies the text between them in runs.
#include "diff/scanner.h"

#include "support/hash.h"
#include "text/output.h"

#include <mica/context.h>
#include <mica/location.h>

#include <inttypes.h>
#include <stdio.h>

static const bool MATTERS[UINT8_MAX + 1] = {
    ['"'] = true, ['%'] = true, ['^'] = true, ['#'] = true, ['!'] = true, ['@'] = true, ['/'] = true,
    ['('] = true, [')'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};

static bool is_in_word(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '.';
}

const char *skip_word(const char *next, const char *end) {
  while (next < end && is_in_word(*next))
    next++;
  return next;
}

const char *skip_quoted(const char *next, const char *end) {
  for (const char *quote = next; (quote = memchr(quote + 1, '"', (size_t)(end - quote - 1)));) {
    const char *escapes = quote;
    while (escapes[-1] == '\\')
      escapes--;
    if ((quote - escapes) % 2 == 0)
      return quote + 1;
  }
  return end;
}

// After `%`, `^`, `#` or `!`, a name that is no number may also have dashes.
static const char *skip_name(const char *next, const char *end) {
  const bool is_number = next < end && is_digit(*next);
  while (next < end && (is_number ? is_digit(*next) : is_in_word(*next) || *next == '-'))
    next++;
  return next;
}

const char *find_alias_value(mica_str line) {
  if (!starts_with(line, "#") && !starts_with(line, "!"))
    return NULL;
  const char *end = line.data + line.size, *sign = skip_blanks(skip_name(line.data + 1, end), end);
  return sign < end && *sign == '=' ? sign : NULL;
}

static const alias *find_alias(const scanner *scan, const char *start, const char *end) {
  return scan->aliases ? mica_map_get(scan->aliases, hash_key(hash_bytes(start, (size_t)(end - start)))) : NULL;
}

// Copying

static void append(listing *list, mica_str text) {
  VECTOR_RESERVE(list->context, list->text, text.size + 1);
  memcpy(list->text.items + list->text.count, text.data, text.size);
  list->text.count += text.size;
}

// Copies the piece up to `start`, and leaves out what lies from there to `end`. Returns `end`.
static const char *leave_out(scanner *scan, const char *start, const char *end) {
  append(scan->list, text_between(scan->copied, start));
  return scan->copied = end;
}

static size_t offset_of(const scanner *scan, const char *place) {
  return scan->list->text.count + (size_t)(place - scan->copied);
}

// What matters. Each function takes the first character of something, and returns its end.

static const char *scan_mention(scanner *scan, const char *sigil, const char *end) {
  const char *name_end = skip_name(sigil + 1, end), *after = skip_blanks(name_end, end);
  const bool is_arithmetic =
      sigil > scan->copied && is_in_word(sigil[-1]) && name_end > sigil + 1 && is_digit(sigil[1]);
  if (name_end == sigil + 1 || is_arithmetic) // As in `d0 % 4` and `x^2`.
    return name_end;
  mention found = {.offset = offset_of(scan, sigil + 1)};
  for (const char *c = sigil; c < name_end; c++) {
    found.name = hash_mix(found.name, (uint8_t)*c);
    found.id = is_digit(*c) ? found.id * 10 + (uint32_t)(*c - '0') : found.id;
  }
  const bool is_assigned = starts_with(text_between(after, end), "=") && !starts_with(text_between(after, end), "==");
  found.role = scan->line.kind == LINE_LABEL || sigil < scan->results_end ? MENTION_RESULT
               : is_assigned                                              ? MENTION_ARGUMENT
                                                                          : MENTION_USE;
  VECTOR_PUSH(scan->list->context, scan->list->mentions, found);
  return leave_out(scan, sigil + 1, name_end);
}

static const char *scan_alias(scanner *scan, const char *sigil, const char *end) {
  const char *name_end = skip_name(sigil + 1, end);
  const alias *found = find_alias(scan, sigil, name_end);
  if (found && !mica_context_is_halted(scan->list->context)) {
    leave_out(scan, sigil, name_end);
    append(scan->list, found->text);
  }
  return name_end;
}

static void set_symbol(scanner *scan, const char *start, const char *end, bool may_define) {
  scan->line.symbol = hash_symbol(text_between(start, end));
  scan->line.symbol_start = offset_of(scan, start);
  scan->line.symbol_size = (size_t)(end - start);
  scan->line.may_define_symbol = may_define;
}

static const char *scan_symbol(scanner *scan, const char *sigil, const char *end) {
  const char *start = sigil + 1, *stop = start < end && *start == '"' ? skip_quoted(start, end) : skip_word(start, end);
  if (!scan->line.symbol)
    set_symbol(scan, start, stop,
               !scan->braces && !scan->brackets && scan->list->mentions.count == scan->line.first_mention);
  return stop;
}

static const char *scan_string(scanner *scan, const char *quote, const char *end) {
  enum { SHOWN = 32 };
  const mica_str string = text_between(quote, skip_quoted(quote, end));
  if (scan->braces == 1 && ends_with(text_between(scan->copied, quote), "sym_name = ")) {
    set_symbol(scan, quote, quote + string.size, true);
  } else if (string.size > LONGEST_STRING && !scan->list->keeps_strings) {
    char digest[OUTPUT_SLACK];
    snprintf(digest, sizeof digest, "... (%zu bytes, hash %016" PRIx64 ")\"", string.size - 2,
             hash_bytes(string.data, string.size));
    leave_out(scan, quote + SHOWN, quote + string.size);
    append(scan->list, mica_str_from(digest));
  }
  return quote + string.size;
}

// After the parenthesis that matches the one at `next`, or NULL.
static const char *skip_parentheses(const char *next, const char *end) {
  for (size_t depth = 0; next < end; next = *next == '"' ? skip_quoted(next, end) : next + 1)
    if ((depth += (size_t)(*next == '(') - (*next == ')')) == 0)
      return next + 1;
  return NULL;
}

static const char *scan_parenthesis(scanner *scan, const char *opening, const char *end) {
  mica_str before = text_between(scan->copied, opening);
  const bool is_loc = ends_with(before, "loc") && (!(before.size -= strlen("loc")) || !is_in_word(opening[-4]));
  if (!is_loc) {
    scan->brackets++;
    return opening + 1;
  }
  const char *closed = skip_parentheses(opening, end);
  if (!closed) // The rest is taken as it is, so that no part of the line is searched twice.
    return end;
  if (!scan->brackets && !scan->braces)
    scan->loc = text_between(opening + 1, closed - 1);
  return leave_out(scan, before.data + trim_end(before).size, closed);
}

static const char *scan_token(scanner *scan, const char *next, const char *end) {
  switch (*next) {
  case '%':
  case '^':
    return scan_mention(scan, next, end);
  case '#':
  case '!':
    return scan_alias(scan, next, end);
  case '@':
    return scan_symbol(scan, next, end);
  case '"':
    return scan_string(scan, next, end);
  case '(':
    return scan_parenthesis(scan, next, end);
  case '/':
    return starts_with(text_between(next, end), "//") ? leave_out(scan, next, end) : next + 1;
  default:
    scan->brackets += (size_t)(*next == '[') - (scan->brackets && (*next == ')' || *next == ']'));
    scan->braces += (size_t)(*next == '{') - (scan->braces && *next == '}');
    return next + 1;
  }
}

// Lines

void scanner_begin_line(scanner *scan, line_kind kind, uint32_t depth) {
  const listed_line line = {.start = scan->list->text.count,
                            .first_mention = (uint32_t)scan->list->mentions.count,
                            .depth = depth,
                            .kind = kind};
  *scan = (scanner){scan->list, scan->aliases, scan->file, .line = line};
}

const char *scanner_add(scanner *scan, const char *next, const char *end, bool may_close) {
  listing *list = scan->list;
  const char *start = scan->copied = next;
  if (list->text.count > scan->line.start)
    append(list, MICA_STR(" "));
  while (next < end) {
    if (!MATTERS[(uint8_t)*next])
      next++;
    else if (*next == '}' && may_close && !scan->braces && next > start)
      break;
    else
      next = scan_token(scan, next, end);
  }
  leave_out(scan, next, next);
  while (list->text.count > scan->line.start && is_blank(list->text.items[list->text.count - 1]))
    list->text.count--;
  return next;
}

// Blanks count only in strings and between words. The text is squeezed into the room after the listing's.
static uint64_t hash_shape(listing *list, size_t start) {
  VECTOR_RESERVE(list->context, list->text, list->text.count - start + 1);
  char *const squeezed = list->text.items + list->text.count, *to = squeezed;
  for (const char *next = list->text.items + start; next < squeezed;) {
    if (*next == '"') {
      const char *end = skip_quoted(next, squeezed);
      to = mempcpy(to, next, (size_t)(end - next));
      next = end;
    } else if ((uint8_t)*next > ' ' || !is_blank(*next)) {
      *to++ = *next++;
    } else if (++next < squeezed && to > squeezed && is_in_word(*next) && is_in_word(to[-1])) {
      *to++ = ' ';
    }
  }
  return hash_bytes(squeezed, (size_t)(to - squeezed));
}

void scanner_end_line(scanner *scan) {
  scan->line.size = scan->list->text.count - scan->line.start;
  scan->line.mention_count = (uint32_t)scan->list->mentions.count - scan->line.first_mention;
  scan->line.shape = hash_shape(scan->list, scan->line.start);
}

// Locations

static const char *read_number(const char *next, const char *end, uint32_t *number) {
  if (next < end && *next == ':')
    for (next++; next < end && is_digit(*next); next++)
      *number = *number * 10 + (uint32_t)(*next - '0');
  return next;
}

static mica_loc read_position(scanner *scan, mica_str file, const char *next, const char *end) {
  uint32_t line = 0, column = 0;
  read_number(read_number(next, end, &line), end, &column);
  if (!scan->file || !mica_str_equal(mica_attr_string_value(scan->file), file))
    scan->file = mica_attr_string(scan->list->context, file);
  return mica_loc_file(scan->file, line, column);
}

mica_loc scanner_read_loc(scanner *scan, mica_str text) {
  const mica_attr *name = NULL;
  mica_loc place = MICA_LOC_UNKNOWN;
  for (const char *next = text.data, *end = next + text.size; next < end && place == MICA_LOC_UNKNOWN;) {
    const char *start = next;
    next = *start == '"' ? skip_quoted(start, end) : *start == '#' ? skip_name(start + 1, end) : start + 1;
    const alias *inner = *start == '#' ? find_alias(scan, start, next) : NULL;
    if (inner && mica_loc_kind_of(place = inner->loc) == MICA_LOC_KIND_NAME) {
      name = name ? name : mica_loc_label(place);
      place = mica_loc_part(place, 0);
    } else if (*start == '"' && next - start > 1 && next < end && *next == ':') {
      place = read_position(scan, text_between(start + 1, next - 1), next, end);
    } else if (*start == '"' && next - start > 1 && !name) {
      name = mica_attr_string(scan->list->context, text_between(start + 1, next - 1));
    }
  }
  return name ? mica_loc_name(name, place) : place;
}
