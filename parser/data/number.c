// Number literals. A literal is scanned first and given its value later, since its type comes after it.
#include "data/data.h"

#include <float.h>
#include <stdlib.h>

enum { SAFE_DECIMAL_DIGITS = 19, SAFE_HEX_DIGITS = 16, LARGEST_EXACT_POWER = 22 };

static const double powers_of_ten[LARGEST_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// Appends decimal digits to a magnitude, which may wrap.
static inline const char *append_digits(const char *text, uint64_t *magnitude) {
  static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
  for (size_t count = 8; count == 8; text += count) {
    uint32_t value;
    count = scan_decimal(text, &value);
    *magnitude = *magnitude * scales[count] + value;
  }
  return text;
}

static inline const char *scan_fraction(const char *start, const char *point, literal *number) {
  const char *end = append_digits(point + 1, &number->magnitude);
  number->kind = LITERAL_FLOAT;
  number->is_small = end - start - 1 <= SAFE_DECIMAL_DIGITS;
  number->exponent = number->is_small ? (int32_t)(point + 1 - end) : 0;
  const char *digits = end + 1 + (end[1] == '+' || end[1] == '-');
  if ((*end | 32) != 'e' || !char_is(*digits, CHAR_DIGIT))
    return end;
  uint32_t exponent;
  const size_t count = scan_decimal(digits, &exponent);
  number->exponent += end[1] == '-' ? -(int32_t)exponent : (int32_t)exponent;
  number->is_small &= count < 8;
  return count < 8 ? digits + count : skip_class(digits, CHAR_DIGIT);
}

static NOINLINE const char *scan_hex(const char *digits, literal *number) {
  const char *end = digits;
  for (; char_is(*end, CHAR_HEX); end++)
    number->magnitude = number->magnitude << 4 | hex_value(*end);
  number->kind = LITERAL_HEX;
  number->is_small = end - digits <= SAFE_HEX_DIGITS;
  return end;
}

static inline const char *scan_digits(const char *start, literal *number) {
  const char *end = start + 1;
  number->magnitude = (uint64_t)(*start - '0');
  if (char_is(*end, CHAR_DIGIT))
    end = append_digits(end, &number->magnitude);
  else if (UNLIKELY(*end == 'x') && *start == '0' && char_is(start[2], CHAR_HEX))
    return scan_hex(start + 2, number);
  if (*end == '.')
    return scan_fraction(start, end, number);
  number->kind = LITERAL_DECIMAL;
  number->is_small = end - start <= SAFE_DECIMAL_DIGITS;
  return end;
}

bool parse_literal(mica_parser *parser, literal *number) {
  number->where = here(parser);
  number->is_negative = accept(parser, '-');
  const char *start = parser->cursor.at;
  if (LIKELY(char_is(*start, CHAR_DIGIT))) {
    number->text = str_between(start, scan_digits(start, number));
  } else {
    number->text = peek_word(parser);
    if (number->is_negative || !(IS_WORD(number->text, "true") || IS_WORD(number->text, "false")))
      return fail_wanting(parser, "a number");
    number->kind = LITERAL_BOOL;
    number->is_small = true;
    number->magnitude = *start == 't';
  }
  take(parser, number->text);
  return true;
}

mica_str mica_parser_accept_number(mica_parser *parser) {
  const char *start = parser->cursor.at, *digits = start + (*start == '-');
  if (!char_is(*digits, CHAR_DIGIT))
    return (mica_str){start, 0};
  const mica_str text = str_between(start, scan_digits(digits, &(literal){0}));
  take(parser, text);
  return text;
}

static COLD bool refuse(mica_parser *parser, const literal *number, const char *reason, const mica_type *type) {
  const mica_str shown = {number->text.data, number->text.size < 64 ? number->text.size : 60};
  return FAIL_AT(parser, number->where, "{}{}{} {} {}", number->is_negative ? "-" : "", shown,
                 shown.size < number->text.size ? "..." : "", reason, type);
}

// Sets `value` to the magnitude, and says whether `width` bits hold it.
static bool read_magnitude(const literal *number, uint32_t width, mica_number *value) {
  if (!number->is_small)
    return !(mica_int_parse(value, width, number->text) & MICA_FLAG_UNSIGNED_OVERFLOW);
  mica_int_set_unsigned(value, width, number->magnitude);
  return width >= 64 || number->magnitude >> width == 0;
}

// A signless integer may be written as signed or as unsigned, but an index is signed.
static bool integer_value(mica_parser *parser, const literal *number, const mica_type *type, mica_number *value) {
  const scalar_layout *layout = type_scalar_layout(type);
  if (number->kind == LITERAL_FLOAT || (number->kind == LITERAL_BOOL && layout->width != 1))
    return refuse(parser, number, "is no value of the integer type", type);
  bool fits = read_magnitude(number, layout->width, value);
  if (number->is_negative && !mica_int_is(value, 0)) {
    mica_int_neg(value, value);
    fits = fits && layout->signedness != MICA_UNSIGNED && mica_int_is_negative(value);
  } else if (number->kind != LITERAL_BOOL &&
             (layout->signedness == MICA_SIGNED || type_kind(type) == MICA_TYPE_INDEX)) {
    fits = fits && !mica_int_is_negative(value);
  }
  return fits || refuse(parser, number, "is out of range for", type);
}

static bool float_value(mica_parser *parser, const literal *number, const mica_type *type, mica_number *value) {
  const scalar_layout *layout = type_scalar_layout(type);
  if (LIKELY(number->kind == LITERAL_FLOAT)) {
    mica_float_parse(value, layout->format, number->text);
    if (number->is_negative)
      mica_float_neg(value, value);
    return !number->is_negative || layout->format != MICA_FLOAT_F8E8M0FNU || (number->is_small && !number->magnitude) ||
           refuse(parser, number, "is out of range for", type);
  }
  if (number->kind != LITERAL_HEX)
    return refuse(parser, number,
                  number->kind == LITERAL_BOOL ? "is no value of" : "needs a decimal point to be a value of", type);
  if (number->is_negative)
    return refuse(parser, number, "cannot have a sign, since hex digits are the bits of", type);
  if (!read_magnitude(number, layout->width, value))
    return refuse(parser, number, "has too many bits for", type);
  mica_number_bitcast(value, value, layout->format);
  return true;
}

bool literal_value(mica_parser *parser, const literal *number, const mica_type *type, mica_number *value) {
  if (UNLIKELY(!type_is_number(type)))
    return refuse(parser, number, "needs an integer, index or float type, not", type);
  return (type_kind(type) == MICA_TYPE_FLOAT ? float_value : integer_value)(parser, number, type, value);
}

// Clinger's fast path: if the digits and the power of ten are both exact doubles, one operation rounds correctly. To go
// on to an f32 rounds twice, which is harmless unless the first rounding lands halfway between two of those.
static inline bool float_word(const literal *number, mica_float_format wanted, uint64_t *bits) {
  const uint64_t halfway = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
  const int32_t power = abs(number->exponent);
  if (FLT_EVAL_METHOD != 0 || number->magnitude >> DBL_MANT_DIG || power > LARGEST_EXACT_POWER)
    return false;
  const double digits = (double)(int64_t)number->magnitude;
  const double size = number->exponent < 0 ? digits / powers_of_ten[power] : digits * powers_of_ten[power];
  const double value = number->is_negative ? -size : size;
  memcpy(bits, &value, sizeof value);
  if (wanted != MICA_FLOAT_F32 || *bits % (2 * halfway) == halfway)
    return wanted == MICA_FLOAT_F64;
  uint32_t narrow;
  memcpy(&narrow, &(float){(float)value}, sizeof narrow);
  *bits = narrow;
  return true;
}

inline bool literal_word(const literal *number, const mica_type *type, uint64_t *bits) {
  const scalar_layout *layout = type_scalar_layout(type);
  if (!number->is_small || !type_is_number(type))
    return false;
  if (number->kind == LITERAL_FLOAT)
    return float_word(number, layout->format, bits);
  if (number->kind == LITERAL_BOOL || layout->format || !layout->width || layout->width > 64 ||
      number->magnitude >> (layout->width - 1))
    return false;
  *bits = (number->is_negative ? 0 - number->magnitude : number->magnitude) & UINT64_MAX >> (64 - layout->width);
  return !number->is_negative || layout->signedness != MICA_UNSIGNED;
}

static const mica_type *parse_type_of(mica_parser *parser, const literal *number) {
  if (number->kind == LITERAL_BOOL)
    return mica_type_int(parser->context, 1);
  if (accept(parser, ':'))
    return mica_parse_type(parser);
  return number->kind == LITERAL_FLOAT ? mica_type_float(parser->context, MICA_FLOAT_F64)
                                       : mica_type_int(parser->context, 64);
}

const mica_attr *parse_number_attr(mica_parser *parser, const mica_type *type) {
  literal number;
  if (!parse_literal(parser, &number) || (!type && !(type = parse_type_of(parser, &number))))
    return NULL;
  uint64_t bits;
  if (type_kind(type) != MICA_TYPE_FLOAT && literal_word(&number, type, &bits))
    return mica_attr_int(type, (int64_t)bits);
  mica_number value = {0};
  const mica_attr *attr = literal_value(parser, &number, type, &value) ? mica_attr_number(type, &value) : NULL;
  mica_number_clear(&value);
  return attr;
}

const mica_attr *mica_parse_number(mica_parser *parser, const mica_type *type) {
  return type ? parse_number_attr(parser, type) : NULL;
}

// Reads an integer whose magnitude fits in 64 bits.
static bool parse_word_sized(mica_parser *parser, const char *what, literal *number) {
  if (!parse_literal(parser, number))
    return false;
  mica_number value = {0};
  if (number->kind == LITERAL_FLOAT || number->kind == LITERAL_BOOL)
    return FAIL_AT(parser, number->where, "expected {}, but found '{}'", what, number->text);
  if (LIKELY(number->is_small))
    return true;
  if (!read_magnitude(number, 64, &value))
    return FAIL_AT(parser, number->where, "this is too large for {}", what);
  number->magnitude = mica_int_get_unsigned(&value);
  return true;
}

bool parse_count(mica_parser *parser, const char *what, uint64_t limit, uint64_t *count) {
  literal number;
  if (!char_is(peek(parser), CHAR_DIGIT))
    return fail_expecting(parser, what);
  if (!parse_word_sized(parser, what, &number))
    return false;
  *count = number.magnitude;
  return *count <= limit || FAIL_AT(parser, number.where, "this is too large for {}", what);
}

bool mica_parse_int(mica_parser *parser, int64_t *value) {
  literal number;
  if (peek(parser) != '-' && !char_is(peek(parser), CHAR_DIGIT))
    return fail_wanting(parser, "an integer");
  if (!parse_word_sized(parser, "a 64-bit integer", &number))
    return false;
  *value = (int64_t)(number.is_negative ? 0 - number.magnitude : number.magnitude);
  return number.magnitude <= (uint64_t)INT64_MAX + number.is_negative ||
         FAIL_AT(parser, number.where, "this is too large for a 64-bit integer");
}
