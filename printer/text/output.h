// Text on its way out, in a buffer that is handed to a `mica_write_fn` whenever it fills.
//
// The buffer has slack past its limit, so a short piece costs one test and then moves of a fixed size.
#ifndef MICA_TEXT_OUTPUT_H
#define MICA_TEXT_OUTPUT_H

#include "support/compiler.h"

#include <mica/base.h>

#include <string.h>

enum { OUTPUT_SIZE = 64 << 10, OUTPUT_SLACK = 128 };

typedef struct output {
  char *next, *limit, *start;
  mica_write_fn write; // NULL drops the text.
  void *user_data;
  uint32_t holds; // While this is not zero, the buffer grows and is not handed on.
  bool has_failed;
  size_t too_long;  // If not zero, a length at which `write` gives up. Held text that reaches it is handed on at once.
  size_t held_from; // The position of the outermost hold.
  mica_context *context; // If not NULL, the output fails once it holds more text than this has room for.
} output;

void output_start(output *out, mica_write_fn write, void *user_data);
// An output that holds all its text, for `output_since(&out, 0)`. Flushing or finishing it drops that.
output output_in_memory(void);
void output_flush(output *out);
// Hands on the rest, and says whether all text was taken.
bool output_finish(output *out);
COLD char *output_make_room(output *out);

// Where up to OUTPUT_SLACK bytes can be written. The caller then sets `next`.
static inline char *output_reserve(output *out) {
  return LIKELY(out->next <= out->limit) ? out->next : output_make_room(out);
}

// Keeps what is written from here on in the buffer, until it is released. Returns the position.
static inline size_t output_hold(output *out) {
  output_reserve(out);
  const size_t position = (size_t)(out->next - out->start);
  out->held_from = out->holds++ ? out->held_from : position;
  return position;
}

// The text since a hold. It is valid until the next write.
static inline mica_str output_since(const output *out, size_t position) {
  return (mica_str){out->start + position, (size_t)(out->next - out->start) - position};
}

static inline void output_release(output *out) {
  out->holds--;
}

static inline void put_char(output *out, char c) {
  char *next = output_reserve(out);
  *next = c;
  out->next = next + 1;
}

// For at most OUTPUT_SLACK bytes.
static inline void put_short(output *out, const char *text, size_t size) {
  char *next = output_reserve(out);
  memcpy(next, text, size);
  out->next = next + size;
}

#define PUT(out, literal) put_short(out, "" literal, sizeof(literal) - 1)

// Writes ", " before all but the first item of a list.
static inline void put_separator(output *out, size_t index) {
  if (index)
    PUT(out, ", ");
}

void put_long(output *out, mica_str text);

static inline void put_str(output *out, mica_str text) {
  if (LIKELY(text.size && text.size <= OUTPUT_SLACK))
    put_short(out, text.data, text.size);
  else
    put_long(out, text);
}

// For text from whose start TEXT_PADDING bytes can be read, however short it is.
enum { TEXT_PADDING = 32 };

static inline void put_padded(output *out, mica_str text) {
  if (LIKELY(text.size <= TEXT_PADDING))
    out->next = (char *)memcpy(output_reserve(out), text.data, TEXT_PADDING) + text.size;
  else
    put_str(out, text);
}

// NULL stands for no text.
static inline void put_text(output *out, const char *text) {
  put_str(out, (mica_str){text, text ? strlen(text) : 0});
}

// A `mica_write_fn` whose user data is an `output`.
bool put_piece(mica_str text, void *out);

static inline void put_spaces(output *out, size_t count) {
  enum { STEP = 32 };
  for (; UNLIKELY(count > STEP); count -= STEP)
    out->next = (char *)memset(output_reserve(out), ' ', STEP) + STEP;
  out->next = (char *)memset(output_reserve(out), ' ', STEP) + count;
}

// Spells a number in decimal, and returns the end. It may write over up to SPELLING_ROOM bytes.
enum { SPELLING_ROOM = 24 };
char *spell_large(char *to, uint64_t value);

// The four digits of a number below 10^4, one in each byte of a little-endian word, by splitting it in halves twice.
static inline uint32_t four_digits(uint32_t value) {
  const uint32_t hundreds = value * 5243 >> 19, twos = hundreds | (value - 100 * hundreds) << 16;
  const uint32_t tens = (twos * 103 >> 10) & 0x000F000FU;
  return tens | (twos - 10 * tens) << 8;
}

static inline char *spell_unsigned(char *to, uint64_t value) {
  if (value >= 10000)
    return spell_large(to, value);
  const uint32_t digits = four_digits((uint32_t)value), zeros = (uint32_t)__builtin_ctz(digits | 1U << 24) / 8;
  const uint32_t text = (digits | 0x30303030U) >> 8 * zeros;
  memcpy(to, &text, sizeof text);
  return to + sizeof text - zeros;
}

static inline void put_unsigned(output *out, uint64_t value) {
  out->next = spell_unsigned(output_reserve(out), value);
}

void put_signed(output *out, int64_t value);
// Two capital digits for each byte.
void put_hex(output *out, mica_str bytes);
// A string literal of the IR.
void put_quoted(output *out, mica_str text);
// A bare identifier, or a string literal if the text is none.
void put_keyword_or_quoted(output *out, mica_str text);

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
  return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

// Spells a suggested name with only letters, digits and `punctuation`, and no digit first. Returns the end. It needs
// room for one byte more than twice the name.
char *spell_legal_name(char *to, mica_str name, const char *punctuation);

#endif
