// Command lines. A flag is one row of a table, which says where its value goes and gives its line of help:
//
//     {"entry", FLAG_TEXT(run_settings, entry), "NAME", "The function to run"},
//
// As with LLVM's tools, a flag takes one dash or two, and its value follows `=` or is the next argument. `@FILE`
// stands for the words in that file.
#ifndef MICA_TOOLS_FLAGS_H
#define MICA_TOOLS_FLAGS_H

#include "driver/text.h"

#include <mica/tool.h>

// How a command was called.
typedef struct invocation {
  mica_tool_def tool;
  const char *subcommand;       // NULL for `mica-opt`.
  const char *const *arguments; // Those after the command's name.
  size_t count;
  bool *has_difference; // For a command that compares, to set if it finds one.
} invocation;

typedef enum flag_kind {
  FLAG_KIND_SWITCH,
  FLAG_KIND_TEXT,
  FLAG_KIND_LIST,
  FLAG_KIND_NUMBER,
  FLAG_KIND_BYTES,
  FLAG_KIND_ABOVE,
  FLAG_KIND_CHOICE,
} flag_kind;

typedef struct flag_target {
  flag_kind kind;
  size_t offset;
} flag_target;

// The field that a flag sets. A field of the wrong type does not compile.
#define FLAG_SWITCH(settings, field) FLAG_TARGET(SWITCH, bool, settings, field)     // Also `=true` and `=false`.
#define FLAG_TEXT(settings, field) FLAG_TARGET(TEXT, const char *, settings, field) // The last one given.
#define FLAG_LIST(settings, field) FLAG_TARGET(LIST, text_list *, settings, field)  // Each one given.
#define FLAG_NUMBER(settings, field) FLAG_TARGET(NUMBER, uint64_t, settings, field) // In decimal, or after 0x in hex.
#define FLAG_BYTES(settings, field) FLAG_TARGET(BYTES, uint64_t, settings, field)   // May end in K, M or G.
#define FLAG_ABOVE(settings, field) FLAG_TARGET(ABOVE, uint64_t, settings, field)   // The least number above it.
#define FLAG_CHOICE(settings, field) FLAG_TARGET(CHOICE, uint32_t, settings, field) // The index in "a|b|c".
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FLAG_TARGET(kind, type, settings, field)                                                                       \
  .target = {_Generic(((settings *)0)->field, type : FLAG_KIND_##kind), offsetof(settings, field)}
// NOLINTEND(bugprone-macro-parentheses)

// What a command does with the file that a flag names. It refuses to write over a file that it reads, or to write one
// twice, except among the last two kinds: scripts written for Mica 0.1 may give those flags one name.
typedef enum flag_file {
  FLAG_NO_FILE,
  FLAG_READS,
  FLAG_WRITES,
  FLAG_CONSUMES, // It is read, as the operand is.
  FLAG_REPLACES, // It is written, even over the operand or a file that is consumed.
} flag_file;

typedef struct flag {
  const char *name;
  flag_target target;
  const char *value; // What help calls the value, or a choice's words. NULL for a switch.
  const char *help;
  flag_file file;
  const char *implied; // If set, the value may be left out and is then this. Any other must follow `=`.
  const char *alias;
} flag;

typedef struct flag_group {
  const char *title;
  const flag *flags; // Ends with {0}.
  void *settings;    // Holds the defaults beforehand.
} flag_group;

typedef struct command_line {
  const char *usage, *summary;
  const flag_group *groups; // Ends with {0}.
  size_t least, most;       // How many operands the command takes.
  bool open;                // Flags that are in no table go to `others` instead of being refused.
  bool takes_names;         // Its operands are no files.

  mica_arena *arena; // Lasts as long as the command.
  text_list *operands;
  text_list *others;                   // Without their dashes.
  text_list *files[FLAG_REPLACES + 1]; // Those that the flags name, by their use.
} command_line;

// Reads the arguments, calls `run(line, data)` unless they are wrong or ask for help or the version, and frees the
// arena. Returns false once the user has been told of a failure.
bool flags_run(const invocation *call, command_line *line, bool (*run)(const command_line *line, void *data),
               void *data);

// The first operand, or "-" for standard input if there is none.
const char *flags_input(const command_line *line);
// Refuses `name` or `name=value`, suggesting the nearest of the flags and of `more`, which may be NULL. Returns false.
bool flags_refuse(const command_line *line, const char *typed, const text_list *more);
bool flags_print_version(const invocation *call);

#endif
