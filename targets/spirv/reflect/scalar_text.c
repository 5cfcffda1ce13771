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

typedef struct float_format {
  unsigned width;
  int fraction_bits, bias, digits;
} float_format;

static const float_format float_formats[] = {{16, 10, 15, 4}, {32, 23, 127, 7}, {64, 52, 1023, 15}};

static const float_format *format_of(const mica_reflect_type *type) {
  for (size_t i = 0; i < MICA_COUNT(float_formats); i++)
    if (float_formats[i].width == type->properties[MICA_REFLECT_WIDTH])
      return &float_formats[i];
  return NULL;
}

static uint64_t infinity_bits(const float_format *format) {
  return (uint64_t)(2 * format->bias + 1) << format->fraction_bits;
}

// The significand's leading one, and any carry from rounding it, add themselves to the exponent's field.
static bool encode_float(const float_format *format, double value, uint64_t *bits) {
  const int least = 1 - format->bias, exponent = value != 0 && ilogb(value) > least ? ilogb(value) : least;
  const uint64_t significand = (uint64_t)nearbyint(ldexp(fabs(value), format->fraction_bits - exponent));
  const uint64_t magnitude = ((uint64_t)(exponent - least) << format->fraction_bits) + significand;
  *bits = (uint64_t)(signbit(value) != 0) << (format->width - 1) | magnitude;
  return exponent <= format->bias && magnitude < infinity_bits(format);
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
  if (magnitude >= infinity_bits(format))
    return reflect_spell("%s%s", sign, magnitude == infinity_bits(format) ? "inf" : "nan");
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
