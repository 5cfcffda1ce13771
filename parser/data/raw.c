// Raw data: numbers read straight into their bytes, hex strings, and dense arrays.
#include "data/data.h"

#include <mica/elements.h>

static NOINLINE bool store_any_number(mica_parser *parser, const literal *number, const mica_type *type, char *bytes) {
  mica_number value = {0};
  const bool fits = literal_value(parser, number, type, &value);
  *bytes = 0; // Even an i0 has a byte.
  if (fits)
    mica_number_store(&value, bytes);
  mica_number_clear(&value);
  return fits;
}

static bool parse_raw_number(mica_parser *parser, const mica_type *type, char *bytes) {
  literal number;
  uint64_t bits;
  if (!parse_literal(parser, &number))
    return false;
  if (!literal_word(&number, type, &bits))
    return store_any_number(parser, &number, type, bytes);
  const size_t size = (type_scalar_layout(type)->width + 7) / 8;
  if (size == sizeof(uint32_t))
    memcpy(bytes, &bits, sizeof(uint32_t));
  else
    memcpy(bytes, &bits, size);
  return true;
}

bool parse_raw_element(mica_parser *parser, const mica_type *element, char *bytes) {
  if (LIKELY(type_kind(element) != MICA_TYPE_COMPLEX))
    return parse_raw_number(parser, element, bytes);
  const mica_type *part = type_element(element);
  return expect(parser, '(') && parse_raw_number(parser, part, bytes) && expect(parser, ',') &&
         parse_raw_number(parser, part, bytes + type_raw_size(part)) && expect(parser, ')');
}

// Hex strings

static COLD bool refuse_hex(mica_parser *parser, place where) {
  return FAIL_AT(parser, where, "data in a string must be 0x and then pairs of hex digits");
}

const char *find_hex_end(const mica_parser *parser, const char *quote) {
  const char *limit = parser->text.data + parser->text.size;
  return strncmp(quote, "\"0x", 3) == 0 ? memchr(quote + 3, '"', (size_t)(limit - quote - 3)) : NULL;
}

bool parse_hex_digits(mica_parser *parser, mica_str *digits) {
  const char *quote = parser->cursor.at, *end = find_hex_end(parser, quote);
  if (!end || (end - quote - 3) % 2)
    return refuse_hex(parser, here(parser));
  *digits = str_between(quote + 3, end);
  advance(parser, end + 1);
  return true;
}

enum { HEX_STEP = 32 };

// It has no branch and a fixed length, so that compilers turn it into vector instructions. Returns zero if all is well.
static inline uint8_t decode_hex_step(const char *restrict digits, char *restrict bytes) {
  uint8_t values[2 * HEX_STEP], faults = 0;
  for (size_t i = 0; i < sizeof values; i++) {
    const uint8_t decimal = (uint8_t)(digits[i] - '0'), letter = (uint8_t)((digits[i] | 32) - 'a');
    faults |= (uint8_t)((decimal > 9) & (letter > 5));
    values[i] = decimal <= 9 ? decimal : (uint8_t)(letter + 10);
  }
  for (size_t i = 0; i < HEX_STEP; i++)
    bytes[i] = (char)(values[2 * i] << 4 | values[2 * i + 1]);
  return faults;
}

bool decode_hex(mica_parser *parser, place where, mica_str digits, char *bytes) {
  const size_t size = digits.size / 2, rest = size % HEX_STEP, whole = size - rest;
  uint8_t faults = 0;
  for (size_t i = 0; i < whole; i += HEX_STEP)
    faults |= decode_hex_step(digits.data + 2 * i, bytes + i);
  char last_digits[2 * HEX_STEP], last_bytes[HEX_STEP];
  memcpy(memset(last_digits, '0', sizeof last_digits), digits.data + 2 * whole, 2 * rest);
  faults |= decode_hex_step(last_digits, last_bytes);
  memcpy(bytes + whole, last_bytes, rest);
  return !faults || refuse_hex(parser, where);
}

// Dense arrays. Their bytes gather on the stack of sizes.

const mica_attr *parse_dense_array_values(mica_parser *parser, const mica_type *element, char close) {
  const place where = here(parser);
  const size_t step = type_raw_size(element), base = parser->sizes.count;
  size_t size = 0;
  for (bool more = peek(parser) != close; more; more = accept(parser, ','), size += step) {
    VECTOR_RESERVE(parser->context, parser->sizes, (size + step) / sizeof(int64_t) + 1);
    if (context_is_halted(parser->context) ||
        !parse_raw_number(parser, element, (char *)(parser->sizes.items + base) + size))
      return NULL;
  }
  const mica_str data = {(const char *)(parser->sizes.items + base), size};
  return expect(parser, close) ? made(parser, where, mica_attr_dense_array(element, data)) : NULL;
}

static bool suits_dense_array(const mica_type *element) {
  const uint32_t width = mica_type_width(element);
  return type_is_number(element) && type_kind(element) != MICA_TYPE_INDEX && (width == 1 || width % 8 == 0);
}

const mica_attr *parse_dense_array(mica_parser *parser, const void *unused) {
  (void)unused;
  mica_parser_accept_keyword(parser);
  if (!expect(parser, '<'))
    return NULL;
  const place where = here(parser);
  const mica_type *element = mica_parse_type(parser);
  if (element && !suits_dense_array(element))
    return FAIL_AT(parser, where, "an array holds i1, or integers or floats of whole bytes, not {}", element), NULL;
  return element && (peek(parser) == '>' || expect(parser, ':')) ? parse_dense_array_values(parser, element, '>')
                                                                 : NULL;
}
