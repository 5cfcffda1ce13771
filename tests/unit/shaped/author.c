// Chance, and the text of a program.
#include "author.h"

#include "fixture.h"

#include <stdarg.h>
#include <stdio.h>

int below(author *a, int bound) {
  return (int)random_below(&a->seed, (uint64_t)bound);
}

bool one_in(author *a, int odds) {
  return below(a, odds) == 0;
}

void shuffle(author *a, int *order, int count) {
  for (int i = 0; i < count; i++) {
    const int other = below(a, i + 1);
    order[i] = other < i ? order[other] : i;
    order[other] = i;
  }
}

static __attribute__((format(printf, 2, 0))) const char *format_text(author *a, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);
  char *written = MICA_NEW(a->arena, char, size);
  vsnprintf(written, size, format, arguments);
  return written;
}

const char *text(author *a, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *written = format_text(a, format, arguments);
  va_end(arguments);
  return written;
}

const char *extend(author *a, const char *list, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *item = format_text(a, format, arguments);
  va_end(arguments);
  return *list ? text(a, "%s, %s", list, item) : item;
}

const char *list_of(author *a, const int *numbers, int count) {
  const char *list = "";
  for (int i = 0; i < count; i++)
    list = extend(a, list, "%d", numbers[i]);
  return list;
}

const char *projection(author *a, int dimensions, const int *chosen, int count) {
  const char *inputs = "", *results = "";
  for (int i = 0; i < dimensions; i++)
    inputs = extend(a, inputs, "d%d", i);
  for (int i = 0; i < count; i++)
    results = chosen[i] < 0 ? extend(a, results, "0") : extend(a, results, "d%d", chosen[i]);
  return text(a, "affine_map<(%s) -> (%s)>", inputs, results);
}

void line(author *a, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mica_buffer_printf(a->body, "%s\n", format_text(a, format, arguments));
  va_end(arguments);
}

value declare(author *a, form shape) {
  return (value){shape, text(a, "%%v%d", ++a->last_name), type_of(a, shape)};
}

value offer(author *a, value made) {
  if (a->live_count < MOST_LIVE && count_of(made.form) > 0 && count_of(made.form) <= MOST_ELEMENTS)
    a->live[a->live_count++] = made;
  return made;
}

value define(author *a, form shape, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *op = format_text(a, format, arguments);
  va_end(arguments);
  const value result = declare(a, shape);
  for (const char *sign; (sign = strchr(op, '$'));)
    op = text(a, "%.*s%s%s", (int)(sign - op), op, result.type, sign + 1);
  line(a, "%s = %s", result.name, op);
  return offer(a, result);
}
