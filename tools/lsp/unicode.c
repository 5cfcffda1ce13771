// Mending ill-formed Unicode, which is tried only after Jansson has refused it.
#include "unicode.h"

#include <mica/memory.h>

#include <string.h>
#include <strings.h>

enum { ESCAPE_SIZE = 6 }; // As in \uD83D.

static bool is_well_formed(const char *text, size_t size) {
  json_t *string = json_stringn(text, size);
  const bool is_taken = string != NULL;
  json_decref(string);
  return is_taken;
}

static void mend_bytes(char *text, size_t size) {
  for (size_t i = 0; i < size; i += utf8_size(text[i]))
    if ((uint8_t)text[i] >= 0x80 && (utf8_size(text[i]) > size - i || !is_well_formed(text + i, utf8_size(text[i]))))
      text[i] = '?';
}

// Whether this is the escape of a surrogate whose second digit is one of `digits`.
static bool is_surrogate(const char *text, const char *end, const char *digits) {
  return end - text >= ESCAPE_SIZE && strncasecmp(text, "\\ud", 3) == 0 && text[3] && strchr(digits, text[3]);
}

static void mend_escapes(char *text, const char *end) {
  static const char high[] = "89abAB", low[] = "cdefCDEF", replacement[] = {'F', 'F', 'F', 'D'};
  for (; text < end; text += 1 + (*text == '\\' && text + 1 < end)) {
    if (is_surrogate(text, end, high) && is_surrogate(text + ESCAPE_SIZE, end, low))
      text += ESCAPE_SIZE;
    else if (is_surrogate(text, end, high) || is_surrogate(text, end, low))
      memcpy(text + 2, replacement, sizeof replacement);
  }
}

json_t *string_json(mica_str text) {
  json_t *string = json_stringn(text.size ? text.data : "", text.size);
  if (string)
    return string;
  mica_arena *arena = mica_arena_create(NULL);
  char *copy = memcpy(mica_arena_allocate(arena, text.size), text.data, text.size);
  mend_bytes(copy, text.size);
  string = json_stringn(copy, text.size);
  mica_arena_destroy(arena);
  return string;
}

json_t *load_json(char *text, size_t size) {
  const size_t flags = JSON_ALLOW_NUL | JSON_DECODE_ANY;
  json_t *json = json_loadb(text, size, flags, NULL);
  if (json)
    return json;
  mend_bytes(text, size);
  mend_escapes(text, text + size);
  return json_loadb(text, size, flags, NULL);
}
