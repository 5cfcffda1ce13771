// Text to and from JSON. Jansson takes only well-formed Unicode, which neither an editor's buffer nor a message about
// IR need be. What is ill formed gets a stand-in of the same length, so positions keep their meaning.
#ifndef MICA_LSP_UNICODE_H
#define MICA_LSP_UNICODE_H

#include <mica/base.h>

#include <jansson.h>

// The code units of the character that opens with this byte.
static inline uint32_t utf8_size(char first) {
  return (uint8_t)first < 0xC0 ? 1 : (uint8_t)first < 0xE0 ? 2 : (uint8_t)first < 0xF0 ? 3 : 4;
}

static inline uint32_t utf16_size(char first) {
  return utf8_size(first) == 4 ? 2 : 1;
}

// The text of a JSON string. For anything else, `data` is NULL.
static inline mica_str string_of(const json_t *string) {
  return (mica_str){json_string_value(string), json_string_length(string)};
}

// A new JSON string, with `?` for each byte that is not UTF-8.
json_t *string_json(mica_str text);
// Reads JSON, which it may change, with that for such bytes and U+FFFD for half a surrogate pair. NULL if it is no
// JSON.
json_t *load_json(char *text, size_t size);

#endif
