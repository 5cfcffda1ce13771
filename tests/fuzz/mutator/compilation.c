// Gives an input other passes, or a fresh program. Passes and their options come from the registry, so a new one is
// fuzzed with no edit here.
#include "harness.h"
#include "mutator.h"

#include <mica/pass.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_NEW_PASSES = 3, MOST_LISTED = 4, LONGEST_PIPELINE = 300 };

#define BUFFERIZE "one-shot-bufferize{bufferize-function-boundaries},"

// What brings a program to the ops that later passes work on.
static const char *const preludes[] = {"",
                                       "",
                                       "",
                                       "linalg-generalize-named-ops,",
                                       BUFFERIZE,
                                       BUFFERIZE "convert-linalg-to-affine-loops,",
                                       BUFFERIZE "convert-linalg-to-loops,lower-to-llvm,"};

static void write_number(sample *text, mica_buffer *out, const char *before) {
  static const int numbers[] = {0, 1, 2, 2, 3, 3, 4, 7, 64, -1};
  mica_buffer_printf(out, "%s%d", before, numbers[sample_below(text, MICA_COUNT(numbers))]);
}

// `type` is what a pass's table says of the option, without the default. Strings are left to changes of the text.
static void write_option(sample *text, mica_context *context, mica_buffer *out, const char *name, const char *type) {
  if (strcmp(type, "string") == 0)
    return;
  mica_buffer_printf(out, " %s=", name);
  if (strcmp(type, "int") == 0 || strcmp(type, "ints") == 0) {
    write_number(text, out, "");
    for (size_t more = strcmp(type, "ints") == 0 ? sample_below(text, MOST_LISTED) : 0; more--;)
      write_number(text, out, ",");
    return;
  }
  const char *chosen = "";
  mica_str choices = mica_str_from(strcmp(type, "bool") == 0 ? "false | true" : type);
  for (size_t seen = 1; choices.size; seen++) {
    const char *choice = take_field(context, &choices, " | ");
    chosen = sample_below(text, seen) ? chosen : choice;
  }
  mica_buffer_printf(out, "%s", chosen);
}

static void write_pass(sample *text, mica_context *context, mica_buffer *out) {
  size_t count = 0;
  while (mica_pass_at(context, count))
    count++;
  const mica_pass_def *def = mica_pass_at(context, sample_below(text, count));
  mica_buffer_printf(out, "%s{", def->name);
  for (mica_str options = mica_str_from(def->options ? def->options : ""); options.size;) {
    mica_str option = mica_str_from(take_field(context, &options, ", "));
    const char *name = take_field(context, &option, ": "), *type = take_field(context, &option, " = ");
    if (sample_below(text, 2))
      write_option(text, context, out, name, type);
  }
  mica_buffer_printf(out, "}");
}

// Adds passes to the pipeline in the first line, or starts it afresh.
static void change_pipeline(sample *text, mica_context *context) {
  mica_str rest = {text->data, text->size};
  const char *old = take_field(context, &rest, "\n");
  mica_buffer *out = mica_buffer_create(mica_context_arena(context));
  if (strlen(old) < LONGEST_PIPELINE && sample_below(text, 2))
    mica_buffer_printf(out, "%s,", old);
  else
    mica_buffer_printf(out, "%s", preludes[sample_below(text, MICA_COUNT(preludes))]);
  for (size_t left = 1 + sample_below(text, MOST_NEW_PASSES); left--;) {
    write_pass(text, context, out);
    mica_buffer_printf(out, left ? "," : "");
  }
  sample_replace(text, (mica_str){text->data, strlen(old)}, mica_buffer_text(out));
}

static void change_program(sample *text, mica_context *context) {
  mica_str rest = {text->data, text->size};
  take_field(context, &rest, "\n");
  sample_replace(text, rest, mica_str_from(seeded_program(context, sample_below(text, RAND_MAX))));
}

void mutate_compilation(sample *text) {
  mica_context *context = open_context();
  if (!sample_below(text, 3))
    change_program(text, context);
  change_pipeline(text, context);
  close_context(context);
}
