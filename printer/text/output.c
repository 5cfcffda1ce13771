// The output buffer, and the spelling of numbers, strings and names.
#include "text/output.h"

#include "support/heap.h"

#include <mica/memory.h>

static const char HEX_DIGITS[] = "0123456789ABCDEF";

// The buffer is outside any context's memory limit, so that passing the limit can be reported.
static void resize(output *out, size_t used, size_t size) {
  out->start = heap_resize(NULL, out->start, size);
  out->next = out->start + used;
  out->limit = out->start + size - OUTPUT_SLACK;
}

void output_start(output *out, mica_write_fn write, void *user_data) {
  *out = (output){.write = write, .user_data = user_data};
  resize(out, 0, OUTPUT_SIZE);
}

output output_in_memory(void) {
  output out;
  output_start(&out, NULL, NULL);
  output_hold(&out);
  return out;
}

void output_flush(output *out) {
  if (out->write && !out->has_failed && out->next != out->start)
    out->has_failed = !out->write(output_since(out, 0), out->user_data);
  out->next = out->start;
}

bool output_finish(output *out) {
  output_flush(out);
  heap_free(NULL, out->start);
  return !out->has_failed;
}

// An attribute that is spelt without its aliases can be exponentially longer than the IR.
static bool may_hold_more(const output *out, size_t used) {
  if (out->too_long)
    return used < out->too_long || out->write(output_since(out, 0), out->user_data);
  const size_t held = used - out->held_from;
  return !out->context || held < OUTPUT_SIZE || mica_context_has_room(out->context, MICA_LOC_UNKNOWN, held, 1);
}

char *output_make_room(output *out) {
  const size_t used = (size_t)(out->next - out->start);
  if (out->holds && !out->has_failed)
    out->has_failed = !may_hold_more(out, used);
  if (out->holds)
    resize(out, used, 2 * used);
  else
    output_flush(out);
  return out->next;
}

// How many of `wanted` bytes fit at `next`, which is at least OUTPUT_SLACK of them.
static size_t room_for(output *out, size_t wanted) {
  const char *next = output_reserve(out);
  const size_t room = (size_t)(out->limit - next) + OUTPUT_SLACK;
  return wanted < room ? wanted : room;
}

void put_long(output *out, mica_str text) {
  while (text.size) {
    const size_t size = room_for(out, text.size);
    out->next = mempcpy(out->next, text.data, size);
    text = (mica_str){text.data + size, text.size - size};
  }
}

bool put_piece(mica_str text, void *out) {
  put_str(out, text);
  return true;
}

char *spell_large(char *to, uint64_t value) {
  const uint32_t text = four_digits(value % 10000) | 0x30303030U;
  return mempcpy(spell_unsigned(to, value / 10000), &text, sizeof text);
}

void put_signed(output *out, int64_t value) {
  if (value < 0)
    put_char(out, '-');
  put_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static char *spell_hex(char *to, unsigned char byte) {
  to[0] = HEX_DIGITS[byte >> 4];
  to[1] = HEX_DIGITS[byte & 15];
  return to + 2;
}

// Spreads the half bytes of four bytes over a word, and turns each into its digit.
static uint64_t eight_hex_digits(uint32_t bytes) {
  uint64_t spread = (bytes | (uint64_t)bytes << 16) & 0x0000FFFF0000FFFFU;
  spread = (spread | spread << 8) & 0x00FF00FF00FF00FFU;
  spread = (spread >> 4 | spread << 8) & 0x0F0F0F0F0F0F0F0FU;
  const uint64_t letters = (spread + 0x0606060606060606U) >> 4 & 0x0101010101010101U;
  return spread + 0x3030303030303030U + letters * ('A' - '9' - 1);
}

void put_hex(output *out, mica_str bytes) {
  enum { STEP = OUTPUT_SLACK / 2 };
  size_t done = 0;
  for (; bytes.size - done >= STEP; done += STEP) {
    uint32_t words[STEP / sizeof(uint32_t)];
    uint64_t digits[MICA_COUNT(words)];
    memcpy(words, bytes.data + done, STEP);
    for (size_t i = 0; i < MICA_COUNT(words); i++)
      digits[i] = eight_hex_digits(words[i]);
    put_short(out, (const char *)digits, sizeof digits);
  }
  for (; done < bytes.size; done++)
    out->next = spell_hex(output_reserve(out), (unsigned char)bytes.data[done]);
}

static bool is_plain(char c) {
  return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static COLD char *spell_escape(char *to, char c) {
  to[0] = to[1] = '\\';
  return c == '\\' ? to + 2 : spell_hex(to + 1, (unsigned char)c);
}

static char *spell_quoted(char *to, char c) {
  *to = c;
  return LIKELY(is_plain(c)) ? to + 1 : spell_escape(to, c);
}

// Whether none of eight bytes needs an escape. Each term sets a top bit for one sort of byte that does.
static bool are_plain(uint64_t bytes) {
  const uint64_t ones = 0x0101010101010101U;
  const uint64_t low = bytes - ' ' * ones, high = (bytes + ones) | bytes;
  return !((low | high | ((bytes ^ '"' * ones) - ones) | ((bytes ^ '\\' * ones) - ones)) & 0x80 * ones);
}

void put_quoted(output *out, mica_str text) {
  put_char(out, '"');
  for (size_t done = 0; done < text.size;) {
    char *next = output_reserve(out);
    uint64_t word = 0;
    if (text.size - done >= sizeof word && (memcpy(&word, text.data + done, sizeof word), are_plain(word))) {
      next = mempcpy(next, &word, sizeof word);
      done += sizeof word;
    } else {
      for (size_t left = sizeof word; left && done < text.size; left--)
        next = spell_quoted(next, text.data[done++]);
    }
    out->next = next;
  }
  put_char(out, '"');
}

static bool is_bare_identifier(mica_str text) {
  for (size_t i = 0; i < text.size; i++) {
    const char c = text.data[i];
    if (!is_letter(c) && c != '_' && !(i && (is_digit(c) || c == '$' || c == '.')))
      return false;
  }
  return text.size;
}

void put_keyword_or_quoted(output *out, mica_str text) {
  if (is_bare_identifier(text))
    put_str(out, text);
  else
    put_quoted(out, text);
}

static bool is_legal(char c, const char *punctuation) {
  return is_letter(c) || is_digit(c) || (c && strchr(punctuation, c));
}

char *spell_legal_name(char *to, mica_str name, const char *punctuation) {
  if (name.size && (is_digit(name.data[0]) || (!is_legal(name.data[0], punctuation) && name.data[0] != ' ')))
    *to++ = '_';
  for (size_t i = 0; i < name.size; i++) {
    const char c = name.data[i];
    if (c == '_' || is_legal(c, punctuation))
      *to++ = c;
    else if (c == ' ')
      *to++ = '_';
    else if ((unsigned char)c < 16)
      *to++ = HEX_DIGITS[(unsigned char)c];
    else
      to = spell_hex(to, (unsigned char)c);
  }
  return to;
}
