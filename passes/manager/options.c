// A pass's options: how its table declares them, and the values that each type admits.
#include "manager/pipeline.h"
#include "manager/scanner.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name, *default_text, *expectation;
} types[] = {
    [OPTION_INT] = {"int", "0", "an integer"},
    [OPTION_INTS] = {"ints", "", "integers with commas between"},
    [OPTION_BOOL] = {"bool", "false", "true or false"},
    [OPTION_STRING] = {"string", "", "text"},
};

static bool find_choice(mica_str choices, mica_str text, int64_t *index) {
  scanner input = scanner_over(choices);
  for (*index = 0; !mica_str_equal(scanner_word(&input), text); ++*index)
    if (!scanner_accept(&input, "|"))
      return false;
  return true;
}

static bool read_int(mica_str text, int64_t *value) {
  char *end;
  errno = 0;
  const bool is_hexadecimal = strncasecmp(text.data + (*text.data == '-'), "0x", 2) == 0;
  *value = strtoll(text.data, &end, is_hexadecimal ? 16 : 10);
  return text.size && end == text.data + text.size && !errno;
}

static bool read_ints(mica_arena *arena, pass_option *option) {
  option->numbers = MICA_NEW(arena, int64_t, option->text.size);
  option->count = 0;
  for (scanner input = scanner_over(option->text); !scanner_is_done(&input); scanner_accept(&input, ","))
    if (!read_int(scanner_balanced(&input, ", "), &option->numbers[option->count++]))
      return false;
  return true;
}

bool option_set(mica_arena *arena, pass_option *option, mica_str text) {
  option->text = mica_arena_copy(arena, text);
  if (option->type == OPTION_BOOL) {
    const bool is_valid = find_choice(MICA_STR("false|true|0|1|False|True|FALSE|TRUE"), text, &option->number);
    option->number %= 2;
    option->text = mica_str_from(option->number ? "true" : "false");
    return is_valid;
  }
  if (option->type == OPTION_CHOICE)
    return find_choice(option->choices, text, &option->number);
  if (option->type == OPTION_INTS)
    return read_ints(arena, option);
  return option->type == OPTION_STRING || read_int(option->text, &option->number);
}

mica_str option_expectation(const pass_option *option) {
  return option->type == OPTION_CHOICE ? option->choices : mica_str_from(types[option->type].expectation);
}

pass_option *options_find(pass_option *options, mica_str name) {
  while (options && !mica_str_equal(options->name, name))
    options = options->next;
  return options;
}

// `name: type = default`
static bool declare(mica_arena *arena, scanner *input, pass_option *option) {
  option->name = mica_arena_copy(arena, scanner_word(input));
  if (!option->name.size || !scanner_accept(input, ":"))
    return false;
  scanner_peek(input);
  option->choices = scanner_balanced(input, "=,");
  while (option->type < OPTION_CHOICE && !mica_str_is(option->choices, types[option->type].name))
    option->type++;
  if (option->type == OPTION_CHOICE && !memchr(option->choices.data, '|', option->choices.size))
    return false;
  if (scanner_accept(input, "=") && scanner_peek(input))
    return option_set(arena, option, scanner_balanced(input, ","));
  scanner choices = scanner_over(option->choices);
  return option_set(arena, option,
                    option->type == OPTION_CHOICE ? scanner_word(&choices)
                                                  : mica_str_from(types[option->type].default_text));
}

bool options_declare(mica_arena *arena, const mica_pass_def *def, pass_option **options) {
  scanner input = scanner_over(mica_str_from(def->options));
  for (; !scanner_is_done(&input); options = &(*options)->next) {
    const char *start = input.at;
    *options = MICA_NEW(arena, pass_option, 1);
    if (!declare(arena, &input, *options))
      return MICA_ERROR_AT(arena->context, MICA_LOC_UNKNOWN,
                           "the options of the pass '{}' are faulty at '{}': each is 'name: type = default', with the "
                           "type int, ints, bool, string or 'a | b'",
                           def->name, start);
    scanner_accept(&input, ",");
  }
  return true;
}
