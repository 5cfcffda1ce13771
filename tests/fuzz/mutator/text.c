// Changes to single bytes seldom leave text that parses, so they reach little beyond the parser. Most changes made here
// keep the syntax instead: they swap a token for one of its sort, or copy or drop a line.
#include "mutator.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
// libFuzzer looks for this among the program's exports.
__attribute__((visibility("default"))) size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                                                                      unsigned seed);

enum { TRIES = 30 };

static const char *const numbers[] = {
    "0",   "1",       "-1",        "2", "-128", "255", "2147483648", "9223372036854775807", "-9223372036854775808",
    "0.0", "1.0e308", "0x7FC00000"};
static const char *const types[] = {"i0",
                                    "i1",
                                    "i7",
                                    "i64",
                                    "i129",
                                    "ui8",
                                    "si1",
                                    "index",
                                    "f16",
                                    "f80",
                                    "f4E2M1FN",
                                    "none",
                                    "complex<f32>",
                                    "vector<i1>",
                                    "vector<[2]xi8>",
                                    "tensor<0xi8>",
                                    "tensor<*xf32>",
                                    "memref<?xi8>",
                                    "!builtin.unknown<any>",
                                    "!far.away"};

size_t sample_below(sample *text, size_t bound) {
  return (size_t)rand_r(&text->seed) % bound;
}

static bool is_in_token(char character) {
  return isalnum((unsigned char)character) || (character && strchr("%^@$_.", character));
}

static bool is_in_line(char character) {
  return character != '\n';
}

// The run of such characters around some place. It may be empty.
static mica_str pick(sample *text, bool (*belongs)(char character)) {
  size_t start = sample_below(text, text->size), end = start;
  while (start && belongs(text->data[start - 1]))
    start--;
  while (end < text->size && belongs(text->data[end]))
    end++;
  return (mica_str){text->data + start, end - start};
}

void sample_replace(sample *text, mica_str old, mica_str new) {
  const size_t start = (size_t)(old.data - text->data);
  if (text->size - old.size + new.size > text->capacity)
    return;
  char *copy = memcpy(malloc(new.size + 1), new.data, new.size);
  memmove(text->data + start + new.size, old.data + old.size, text->size - start - old.size);
  memcpy(text->data + start, copy, new.size);
  text->size += new.size - old.size;
  free(copy);
}

// Everywhere, or from this place on, so that a definition and its uses can change together.
static void replace_all(sample *text, mica_str old, const char *new) {
  char *wanted = strndup(old.data, old.size);
  const size_t size = strlen(wanted);
  const char *at = sample_below(text, 2) ? text->data : old.data;
  while (at < text->data + text->size && (at = memmem(at, (size_t)(text->data + text->size - at), wanted, size))) {
    sample_replace(text, (mica_str){at, size}, mica_str_from(new));
    at += strlen(new);
  }
  free(wanted);
}

static void swap_token(sample *text) {
  const mica_str token = pick(text, is_in_token);
  if (!token.size)
    return;
  if (isdigit((unsigned char)*token.data)) {
    sample_replace(text, token, mica_str_from(numbers[sample_below(text, MICA_COUNT(numbers))]));
  } else if (token.size > 1 && strchr("if", *token.data) && isdigit((unsigned char)token.data[1])) {
    replace_all(text, token, types[sample_below(text, MICA_COUNT(types))]);
  } else {
    mica_str other = pick(text, is_in_token);
    for (int i = 0; i < TRIES && !(other.size && *other.data == *token.data); i++)
      other = pick(text, is_in_token);
    sample_replace(text, token, other);
  }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  sample text = {(char *)data, size, capacity, seed};
  const size_t choice = sample_below(&text, 8);
  if (!size || size > capacity || choice < 2)
    return LLVMFuzzerMutate(data, size, capacity);
  const mica_str line = pick(&text, is_in_line);
  if (mutate_compilation && sample_below(&text, 2))
    mutate_compilation(&text);
  else if (choice == 2)
    sample_replace(&text, line, MICA_STR(""));
  else if (choice == 3)
    sample_replace(&text, (mica_str){line.data, 0}, pick(&text, is_in_line));
  else
    swap_token(&text);
  return text.size;
}
