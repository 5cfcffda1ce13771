// The values of specialization constants as text. Floats go through Jansson, which ignores the host's locale.
// It does heed the floating-point mode, so that is the default one meanwhile.
#include "model.h"

#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Of `SpvFPEncoding`, which older headers lack.
enum { ENCODING_BFLOAT16 = 0, ENCODING_E4M3 = 4214, ENCODING_E5M2 = 4215 };

typedef struct float_format {
  const char *name;
  uint64_t encoding;
  unsigned width;
  int fraction_bits, bias, digits;
  bool lacks_infinity; // Its greatest exponent holds numbers too, and one NaN.
} float_format;

static const float_format float_formats[] = {
    {"f16", NONE, 16, 10, 15, 4, false},           {"f32", NONE, 32, 23, 127, 7, false},
    {"f64", NONE, 64, 52, 1023, 15, false},        {"bf16", ENCODING_BFLOAT16, 16, 7, 127, 3, false},
    {"f8E4M3FN", ENCODING_E4M3, 8, 3, 7, 3, true}, {"f8E5M2", ENCODING_E5M2, 8, 2, 15, 5, false},
};

static const float_format *format_of(const mica_reflect_type *type) {
  for (const float_format *format = float_formats; format < float_formats + MICA_COUNT(float_formats); format++)
    if (format->width == type->properties[MICA_REFLECT_WIDTH] &&
        format->encoding == type->properties[MICA_REFLECT_ENCODING])
      return format;
  return NULL;
}

reflect_spelling reflect_spell_float_type(const mica_reflect_type *type) {
  const uint64_t width = type->properties[MICA_REFLECT_WIDTH], encoding = type->properties[MICA_REFLECT_ENCODING];
  return format_of(type)    ? reflect_spell("%s", format_of(type)->name)
         : encoding == NONE ? reflect_spell("f%" PRIu64, width)
                            : reflect_spell("f%" PRIu64 "(%" PRIu64 ")", width, encoding);
}

// The least magnitude that is no number.
static uint64_t end_of_numbers(const float_format *format) {
  return format->lacks_infinity ? reflect_truncate(UINT64_MAX, format->width - 1)
                                : (uint64_t)(2 * format->bias + 1) << format->fraction_bits;
}

// The significand's leading one, and any carry from rounding it, add themselves to the exponent's field.
static bool encode_float(const float_format *format, double value, uint64_t *bits) {
  const int least = 1 - format->bias, exponent = value != 0 && ilogb(value) > least ? ilogb(value) : least;
  const uint64_t significand = (uint64_t)nearbyint(ldexp(fabs(value), format->fraction_bits - exponent));
  const uint64_t magnitude = ((uint64_t)(exponent - least) << format->fraction_bits) + significand;
  *bits = (uint64_t)(signbit(value) != 0) << (format->width - 1) | magnitude;
  return exponent <= format->bias + 1 && magnitude < end_of_numbers(format);
}

static fenv_t enter_default_mode(void) {
  fenv_t host;
  fegetenv(&host);
  fesetenv(FE_DFL_ENV);
  return host;
}

static bool parse_float(const float_format *format, const char *text, uint64_t *bits) {
  const fenv_t host = enter_default_mode();
  json_t *number = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
  const bool parsed = format && json_is_real(number) && encode_float(format, json_real_value(number), bits);
  json_decref(number);
  fesetenv(&host);
  return parsed;
}

static bool parse_integer(bool is_signed, unsigned width, const char *text, uint64_t *bits) {
  const bool negative = is_signed && *text == '-';
  text += negative;
  char *end;
  errno = 0;
  const uint64_t magnitude = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
  const uint64_t largest = (reflect_truncate(UINT64_MAX, width) >> is_signed) + negative;
  *bits = negative ? -magnitude : magnitude;
  return isdigit((unsigned char)*text) && !*end && errno == 0 && magnitude <= largest;
}

bool reflect_parse_scalar(const mica_reflect_type *type, const char *text, uint64_t *bits) {
  if (type->kind == MICA_REFLECT_FLOAT)
    return parse_float(format_of(type), text, bits);
  if (type->kind == MICA_REFLECT_BOOLEAN && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
    text = *text == 't' ? "1" : "0";
  return parse_integer(type->kind == MICA_REFLECT_SIGNED, reflect_width(type), text, bits);
}

static reflect_spelling spell_float(const float_format *format, uint64_t bits) {
  const uint64_t magnitude = reflect_truncate(bits, format->width - 1);
  const char *sign = magnitude == bits ? "" : "-";
  if (magnitude >= end_of_numbers(format))
    return reflect_spell("%s%s", sign, magnitude == end_of_numbers(format) && !format->lacks_infinity ? "inf" : "nan");
  const int field = (int)(magnitude >> format->fraction_bits), steps = field ? field - 1 : 0;
  const uint64_t significand = magnitude - ((uint64_t)steps << format->fraction_bits);
  const fenv_t host = enter_default_mode();
  json_t *number = json_real(ldexp((double)significand, steps + 1 - format->bias - format->fraction_bits));
  reflect_spelling digits = {0};
  json_dumpb(number, digits.text, sizeof digits.text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(format->digits));
  json_decref(number);
  fesetenv(&host);
  return reflect_spell("%s%s", sign, digits.text);
}

reflect_spelling reflect_spell_scalar(const mica_reflect_type *type, uint64_t bits) {
  switch (type->kind) {
  case MICA_REFLECT_BOOLEAN:
    return reflect_spell("%s", bits ? "true" : "false");
  case MICA_REFLECT_SIGNED:
    return reflect_spell("%" PRId64, reflect_sign_extend(bits, reflect_width(type)));
  case MICA_REFLECT_FLOAT:
    return format_of(type) ? spell_float(format_of(type), bits) : reflect_spell("0x%" PRIx64, bits);
  default:
    return reflect_spell("%" PRIu64, bits);
  }
}
