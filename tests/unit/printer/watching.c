// The instruments of mica/debug.h that the command cannot show well: diffs of random edits, and progress.
#include "fixture.h"

#include <mica/debug.h>

#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

enum { OP_COUNT = 5, LINE_LIMIT = 64 };

static mica_op *random_op(mica_block *block, uint64_t *seed) {
  mica_op *op = mica_block_first_op(block);
  for (uint64_t left = random_below(seed, OP_COUNT); left && mica_op_next(op); left--)
    op = mica_op_next(op);
  return op;
}

// Moves, changes, copies and erases ops at random, and changes every op's text so that the diff has all lines.
static bool scramble(mica_op *module, mica_pass *pass) {
  uint64_t *seed = mica_pass_user_data(pass);
  mica_block *block = mica_op_entry(module, 0);
  for (size_t i = 0; i < 2; i++) {
    mica_op *moved = random_op(block, seed), *before = random_op(block, seed);
    if (moved != before)
      mica_op_move(moved, block, before);
  }
  mica_op_insert(mica_op_clone(random_op(block, seed), NULL), block, random_op(block, seed));
  mica_op_erase(random_op(block, seed));
  const mica_type *type = mica_type_index(mica_op_context(module));
  for (size_t i = 0; i < 2; i++) {
    mica_op *changed = i ? mica_block_last_op(block) : mica_op_next(mica_block_first_op(block));
    mica_op_set_attr(changed, "n", mica_attr_int(type, (int64_t)random_below(seed, INT64_MAX)));
  }
  return true;
}

// One side of a diff: the lines that do not start with `other`, without their marks.
static const char *side_of(mica_context *context, const char *diff, char other) {
  char *side = MICA_SCRATCH(context, char, strlen(diff) + 1), *end = side;
  for (const char *line = strchr(diff, '\n') + 1, *next; *line != '\n'; line = next) {
    next = strchr(line, '\n') + 1;
    if (*line != other)
      end = mempcpy(end, line + 2, (size_t)(next - line - 2));
  }
  return side;
}

typedef struct follower {
  FILE *file;
  char *diff;
  size_t size;
  const char *before;
} follower;

static bool check_diff(mica_op *module, const mica_pass *pass, bool succeeded, void *data) {
  (void)pass;
  follower *follow = data;
  mica_context *context = mica_op_context(module);
  const char *after =
      mica_op_text(module, &(mica_print_options){MICA_PRINT_OPTIONS, .stable_ids = true}, mica_context_arena(context))
          .data;
  fputc(0, follow->file);
  fflush(follow->file);
  rewind(follow->file);
  if (follow->before)
    ck_assert_str_eq(side_of(context, follow->diff, '+'), follow->before);
  ck_assert_str_eq(side_of(context, follow->diff, '-'), after);
  follow->before = after;
  return succeeded;
}

TEST_IN_CONTEXT(the_sides_of_a_diff_are_the_texts_before_and_after) {
  uint64_t seed = 7;
  const mica_pass_def passes[] = {{MICA_PASS("scramble", "Edits."), .run = scramble, .user_data = &seed}, {0}};
  ck_assert(mica_pass_register(context, passes));
  follower follow = {0};
  follow.file = open_memstream(&follow.diff, &follow.size);
  mica_pipeline *pipeline = mica_pipeline_create(context);
  for (size_t i = 0; i < 200; i++)
    ck_assert(mica_pipeline_append(pipeline, MICA_STR("scramble")));
  mica_pipeline_instrument(pipeline,
                           &(mica_instrument_def){MICA_INSTRUMENT, .after_pass = check_diff, .user_data = &follow});
  mica_pipeline_print_changes(pipeline, NULL, mica_write_file, follow.file);
  ck_assert(mica_pipeline_run(pipeline, parse(context, "%a = \"x.a\"() : () -> i1 %b = \"x.b\"() : () -> i1 "
                                                       "%c = \"x.c\"() : () -> i1 %d = \"x.d\"() : () -> i1 "
                                                       "%e = \"x.e\"() : () -> i1")));
  mica_pipeline_destroy(pipeline);
  fclose(follow.file);
  free(follow.diff);
}

typedef struct terminal {
  sem_t was_drawn;
  char first[LINE_LIMIT], last[LINE_LIMIT];
} terminal;

static bool show(mica_str text, void *data) {
  terminal *screen = data;
  snprintf(screen->last, LINE_LIMIT, "%.*s", (int)text.size, text.data);
  if (!*screen->first)
    memcpy(screen->first, screen->last, LINE_LIMIT);
  return sem_post(&screen->was_drawn) == 0;
}

static bool wait_to_be_shown(mica_op *op, mica_pass *pass) {
  (void)op;
  return sem_wait(&((terminal *)mica_pass_user_data(pass))->was_drawn) == 0;
}

static void run_with_progress(mica_context *context, const char *passes, double delay, terminal *screen) {
  mica_pipeline *pipeline = mica_pipeline_create(context);
  ck_assert(mica_pipeline_append(pipeline, mica_str_from(passes)));
  mica_pipeline_show_progress(pipeline, delay, show, screen);
  ck_assert(mica_pipeline_run(pipeline, parse(context, "")));
  mica_pipeline_destroy(pipeline);
}

TEST_IN_CONTEXT(only_a_long_run_shows_progress_and_it_is_cleared) {
  terminal screen = {0};
  sem_init(&screen.was_drawn, 0, 0);
  const mica_pass_def passes[] = {{MICA_PASS("wait", "Waits."), .run = wait_to_be_shown, .user_data = &screen}, {0}};
  ck_assert(mica_pass_register(context, passes));
  run_with_progress(context, "cse", 1000, &screen);
  ck_assert_str_eq(screen.last, "");
  run_with_progress(context, "wait,func.func(cse,cse)", 0, &screen);
  ck_assert_contains(screen.first, " s, pass 1 of 3, run 1: wait\033[K\r");
  ck_assert_str_eq(screen.last, "\033[K");
  sem_destroy(&screen.was_drawn);
}
