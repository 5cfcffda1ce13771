// Reads a command line by its tables, and writes its help from them. getopt would do the first half, but it keeps
// global state, takes any prefix for a flag, and cannot leave the flags of a plugin's passes for later.
#include "flags.h"

#include "input.h"
#include "output.h"

#include <mica/diagnostic.h>

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Values

static bool store_switch(const flag *row, const char *value, void *field) {
  (void)row;
  const bool on = strcasecmp(value, "true") == 0 || strcmp(value, "1") == 0;
  *(bool *)field = on;
  return on || strcasecmp(value, "false") == 0 || strcmp(value, "0") == 0;
}

static bool store_text(const flag *row, const char *value, void *field) {
  (void)row;
  *(const char **)field = value;
  return true;
}

static bool store_in_list(const flag *row, const char *value, void *field) {
  (void)row;
  MICA_VECTOR_PUSH(*(text_list **)field, value);
  return true;
}

static bool store_number(const flag *row, const char *value, void *field) {
  static const char units[] = "KMG";
  char *end;
  errno = 0;
  const uint64_t number = strtoull(value, &end, strncasecmp(value, "0x", 2) == 0 ? 16 : 10);
  const char *unit = *end && row->target.kind == FLAG_KIND_BYTES ? strchr(units, toupper((unsigned char)*end)) : NULL;
  const uint64_t scale = unit ? (uint64_t)1 << (10 * (unit - units + 1)) : 1;
  return isdigit((unsigned char)*value) && errno == 0 && !end[unit != NULL] &&
         !__builtin_mul_overflow(number, scale, (uint64_t *)field);
}

static bool store_successor(const flag *row, const char *value, void *field) {
  uint64_t number = UINT64_MAX;
  const bool is_valid = strcmp(value, "-1") == 0 || store_number(row, value, &number);
  *(uint64_t *)field = number + (number < UINT64_MAX);
  return is_valid;
}

static bool store_choice(const flag *row, const char *value, void *field) {
  uint32_t index = 0;
  for (const char *word = row->value; *word; index++) {
    const size_t size = strcspn(word, "|");
    if (mica_str_is((mica_str){word, size}, value)) {
      *(uint32_t *)field = index;
      return true;
    }
    word += size + (word[size] == '|');
  }
  return false;
}

static const struct {
  bool (*store)(const flag *row, const char *value, void *field);
  const char *wanted; // NULL if the flag's own row says it best.
} kinds[] = {
    [FLAG_KIND_SWITCH] = {store_switch, "true or false"},
    [FLAG_KIND_TEXT] = {store_text, NULL},
    [FLAG_KIND_LIST] = {store_in_list, NULL},
    [FLAG_KIND_NUMBER] = {store_number, "a whole number"},
    [FLAG_KIND_BYTES] = {store_number, "a number of bytes, such as 500M"},
    [FLAG_KIND_ABOVE] = {store_successor, "a whole number, or -1 for no limit"},
    [FLAG_KIND_CHOICE] = {store_choice, NULL},
};

static const char *dashes(const char *name) {
  return name[0] && name[1] ? "--" : "-";
}

static void *field_of(const flag_group *group, const flag *row) {
  return (char *)group->settings + row->target.offset;
}

// `value` is NULL if the arguments ended first.
static bool store(const flag_group *group, const flag *row, const char *value) {
  if (value && kinds[row->target.kind].store(row, value, field_of(group, row)))
    return true;
  const char *wanted = kinds[row->target.kind].wanted ? kinds[row->target.kind].wanted : row->value;
  if (value)
    warnx("error: %s%s takes %s, not '%s'", dashes(row->name), row->name, wanted, value);
  else
    warnx("error: %s%s needs a value: %s", dashes(row->name), row->name, wanted);
  return false;
}

// Help

static void print_flag(const flag *row) {
  enum { HELP_COLUMN = 38 };
  int width = printf("  %s%s", dashes(row->name), row->name);
  if (row->alias)
    width += printf(", %s%s", dashes(row->alias), row->alias);
  if (row->value)
    width += printf(row->implied ? "[=%s]" : " %s", row->value);
  if (width + 2 > HELP_COLUMN) {
    putchar('\n');
    width = 0;
  }
  printf("%*s%s\n", HELP_COLUMN - width, "", row->help);
}

static bool print_help(const invocation *call, const command_line *line) {
  printf("usage: %s%s%s %s\n\n%s\n", call->tool.name, call->subcommand ? " " : "",
         call->subcommand ? call->subcommand : "", line->usage, line->summary);
  for (const flag_group *group = line->groups; group->flags; group++) {
    printf("\n%s:\n", group->title);
    for (const flag *row = group->flags; row->name; row++)
      print_flag(row);
  }
  return output_flush_standard();
}

bool flags_print_version(const invocation *call) {
  if (call->tool.version)
    printf("%s %s, on Mica %s\n", call->tool.name, call->tool.version, mica_version());
  else
    printf("%s %s\n", call->tool.name, mica_version());
  return output_flush_standard();
}

bool flags_refuse(const command_line *line, const char *typed, const text_list *more) {
  text_list *names = mica_vector_create(line->arena);
  MICA_VECTOR_PUSH(names, "help");
  MICA_VECTOR_PUSH(names, "version");
  for (const flag_group *group = line->groups; group->flags; group++)
    for (const flag *row = group->flags; row->name; row++)
      MICA_VECTOR_PUSH(names, row->name);
  if (more)
    MICA_VECTOR_APPEND(names, more->items, more->count);
  const mica_str name = {typed, strcspn(typed, "=")};
  const char *nearest = mica_nearest_name(name, names->items, names->count);
  if (nearest)
    warnx("error: there is no flag --%.*s; did you mean %s%s?", (int)name.size, typed, dashes(nearest), nearest);
  else
    warnx("error: there is no flag --%.*s; --help lists them", (int)name.size, typed);
  return false;
}

// Reading

// Reads the flag `text`, which has lost its dashes, and moves `*next` past its value if that is an argument.
static bool read_flag(const invocation *call, command_line *line, const char *text, size_t *next) {
  const mica_str name = {text, strcspn(text, "=")};
  for (const flag_group *group = line->groups; group->flags; group++)
    for (const flag *row = group->flags; row->name; row++) {
      if (!mica_str_is(name, row->name) && !(row->alias && mica_str_is(name, row->alias)))
        continue;
      const char *implied = row->target.kind == FLAG_KIND_SWITCH ? "true" : row->implied;
      if (text[name.size] == '=')
        return store(group, row, text + name.size + 1);
      if (implied)
        return store(group, row, implied);
      return store(group, row, *next < call->count ? call->arguments[(*next)++] : NULL);
    }
  if (!line->open)
    return flags_refuse(line, text, NULL);
  MICA_VECTOR_PUSH(line->others, text);
  return true;
}

typedef enum reading { READ_WRONG, READ_ALL, READ_HELP, READ_VERSION } reading;

static reading read_arguments(const invocation *call, command_line *line, size_t depth);

// Reads the words of a file as if they stood in the place of `@path`.
static reading read_response_file(const invocation *call, command_line *line, const char *path, size_t depth) {
  enum { DEPTH_LIMIT = 16 };
  if (depth == DEPTH_LIMIT)
    return warnx("error: @%s is %d files deep; does it name itself?", path, DEPTH_LIMIT), READ_WRONG;
  mica_str text = input_read(path, line->arena);
  if (!text.data)
    return READ_WRONG;
  MICA_VECTOR_PUSH(line->files[FLAG_READS], path);
  text_skip_byte_order_mark(&text);
  text_list *words = mica_vector_create(line->arena);
  if (memchr(text.data, 0, text.size))
    return warnx("error: the file of arguments %s is not UTF-8 text", path), READ_WRONG;
  if (!text_split_words(text, true, words, line->arena))
    return warnx("error: the file of arguments %s leaves a quote open", path), READ_WRONG;
  return read_arguments(&(invocation){call->tool, .arguments = words->items, words->count}, line, depth + 1);
}

// An input whose own name starts with `@` is still that input.
static bool names_response_file(const char *argument) {
  return argument[0] == '@' && access(argument, F_OK) != 0;
}

static reading read_arguments(const invocation *call, command_line *line, size_t depth) {
  bool only_operands = false;
  for (size_t next = 0; next < call->count;) {
    const char *argument = call->arguments[next++];
    if (!only_operands && names_response_file(argument)) {
      const reading read = read_response_file(call, line, argument + 1, depth);
      if (read != READ_ALL)
        return read;
      continue;
    }
    if (only_operands || argument[0] != '-' || !argument[1]) {
      MICA_VECTOR_PUSH(line->operands, argument);
      continue;
    }
    const char *text = argument + 1 + (argument[1] == '-');
    if (strcmp(text, "help") == 0 || strcmp(text, "h") == 0)
      return READ_HELP;
    if (strcmp(text, "version") == 0)
      return READ_VERSION;
    only_operands = !*text;
    if (*text && !read_flag(call, line, text, &next))
      return READ_WRONG;
  }
  return READ_ALL;
}

static bool check_operands(const command_line *line) {
  if (line->operands->count < line->least)
    warnx("error: an argument is missing: this command takes %s", line->usage);
  else if (line->operands->count > line->most)
    warnx("error: '%s' is one argument too many: this command takes %s", line->operands->items[line->most],
          line->usage);
  else
    return true;
  return false;
}

// The file in a value, which may have the form `N=FILE`.
static const char *file_in(const flag *row, const char *value) {
  return strchr(row->value, '=') && strchr(value, '=') ? strchr(value, '=') + 1 : value;
}

static void note_files(const command_line *line, const flag *row, const void *field) {
  const text_list *values =
      row->target.kind == FLAG_KIND_LIST ? *(text_list *const *)field : &(text_list){(const char **)field, 1};
  for (size_t i = 0; i < values->count; i++)
    if (values->items[i])
      MICA_VECTOR_PUSH(line->files[row->file], file_in(row, values->items[i]));
}

static bool check_files(const command_line *line) {
  for (const flag_group *group = line->groups; group->flags; group++)
    for (const flag *row = group->flags; row->name; row++)
      if (row->file)
        note_files(line, row, field_of(group, row));
  const text_list *read = line->files[FLAG_READS], *written = line->files[FLAG_WRITES];
  const text_list *replacing = line->files[FLAG_REPLACES];
  const text_list *operands = line->operands->count ? line->operands : &(text_list){(const char *[]){"-"}, 1};
  return outputs_spare(written, read) && outputs_spare(replacing, read) &&
         outputs_spare(written, line->files[FLAG_CONSUMES]) &&
         (line->takes_names || outputs_spare(written, operands)) && outputs_differ(written, replacing, line->arena);
}

static void create_lists(command_line *line) {
  for (const flag_group *group = line->groups; group->flags; group++)
    for (const flag *row = group->flags; row->name; row++)
      if (row->target.kind == FLAG_KIND_LIST)
        *(text_list **)field_of(group, row) = mica_vector_create(line->arena);
  for (size_t i = 0; i < MICA_COUNT(line->files); i++)
    line->files[i] = mica_vector_create(line->arena);
  line->operands = mica_vector_create(line->arena);
  line->others = mica_vector_create(line->arena);
}

bool flags_run(const invocation *call, command_line *line, bool (*run)(const command_line *line, void *data),
               void *data) {
  line->arena = mica_arena_create(NULL);
  create_lists(line);
  const reading read = read_arguments(call, line, 0);
  const bool done = read == READ_HELP ? print_help(call, line)
                    : read == READ_VERSION
                        ? flags_print_version(call)
                        : read == READ_ALL && check_operands(line) && check_files(line) && run(line, data);
  mica_arena_destroy(line->arena);
  return done;
}

const char *flags_input(const command_line *line) {
  return line->operands->count ? line->operands->items[0] : "-";
}
