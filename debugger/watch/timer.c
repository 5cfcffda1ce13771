// Times, in a tree of phases, nests and passes. A row's wall time is how long any thread was in it, and its user time
// the sum over threads.
#include "context/missing.h"
#include "ir/layout.h"
#include "watch/report.h"

#include <mica/debug.h>

typedef struct timer_row {
  struct timer_row *parent, *first, *next;
  char *name;
  size_t position;  // Tells apart two runs of one pass in a pipeline.
  uint32_t threads; // How many are in it now.
  double since, wall, user;
} timer_row;

struct mica_timer {
  pthread_mutex_t lock;
  timer_row root, *phase;
};

static void add_threads(timer_row *row, int change, double now) {
  row->wall += row->threads ? now - row->since : 0;
  row->user += row->threads * (now - row->since);
  row->threads += (uint32_t)change;
  row->since = now;
}

static timer_row *row_in(timer_row *parent, mica_str name, size_t position) {
  timer_row **link = &parent->first;
  while (*link && !((*link)->position == position && mica_str_is(name, (*link)->name)))
    link = &(*link)->next;
  if (!*link) {
    *link = heap_allocate(NULL, sizeof **link);
    **link = (timer_row){.parent = parent, .name = heap_copy(NULL, name), .position = position};
  }
  return *link;
}

static void free_rows(timer_row *row) {
  for (timer_row *next; row; row = next) {
    next = row->next;
    free_rows(row->first);
    heap_free(NULL, row->name);
    heap_free(NULL, row);
  }
}

mica_timer *mica_timer_create(void) {
  mica_timer *timer = heap_allocate_zeroed(NULL, sizeof *timer);
  pthread_mutex_init(&timer->lock, NULL);
  add_threads(&timer->root, 1, seconds_now());
  return timer;
}

void mica_timer_destroy(mica_timer *timer) {
  if (!timer)
    return;
  free_rows(timer->root.first);
  pthread_mutex_destroy(&timer->lock);
  heap_free(NULL, timer);
}

void mica_timer_set_phase(mica_timer *timer, const char *name) {
  if (!timer)
    return;
  pthread_mutex_lock(&timer->lock);
  if (timer->phase)
    add_threads(timer->phase, -1, seconds_now());
  timer->phase = name ? row_in(&timer->root, mica_str_from(name), 0) : NULL;
  if (timer->phase)
    add_threads(timer->phase, 1, seconds_now());
  pthread_mutex_unlock(&timer->lock);
}

// The instrument

typedef struct timed_pipeline {
  mica_timer *timer;
  const mica_pipeline *pipeline;
  mica_map *rows; // By step.
} timed_pipeline;

static void add_rows(const timed_pipeline *timed, timer_row *parent, const pipeline_step *step) {
  for (size_t position = 1; step; step = step->next, position++) {
    output name = output_in_memory();
    if (step->def) {
      put_pass_title(&name, step->def);
    } else {
      put_char(&name, '\'');
      put_str(&name, step->anchor);
      PUT(&name, "' Pipeline");
    }
    timer_row *row = row_in(parent, output_since(&name, 0), position);
    output_finish(&name);
    mica_map_set(timed->rows, step, row);
    add_rows(timed, row, step->inner);
  }
}

static bool before_run(mica_op *root, void *data) {
  const timed_pipeline *timed = data;
  pthread_mutex_lock(&timed->timer->lock);
  add_rows(timed, &timed->timer->root, steps_of_root(timed->pipeline, root->kind->name));
  pthread_mutex_unlock(&timed->timer->lock);
  return true;
}

static bool count_pass(const timed_pipeline *timed, const mica_pass *pass, int change) {
  pthread_mutex_lock(&timed->timer->lock);
  const double now = seconds_now();
  for (timer_row *row = mica_map_get(timed->rows, pass->step); row && row->parent; row = row->parent)
    add_threads(row, change, now);
  pthread_mutex_unlock(&timed->timer->lock);
  return true;
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *timed) {
  (void)op;
  return count_pass(timed, pass, 1);
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *timed) {
  (void)op, (void)succeeded;
  return count_pass(timed, pass, -1);
}

void mica_pipeline_time(mica_pipeline *pipeline, mica_timer *timer) {
  if (!timer)
    return;
  timed_pipeline *timed = MICA_NEW(pipeline->arena, timed_pipeline, 1);
  *timed = (timed_pipeline){timer, pipeline, mica_map_create(pipeline->arena)};
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .concurrent = true,
                                                            .before_run = before_run, .before_pass = before_pass,
                                                            .after_pass = after_pass, .user_data = timed});
}

// The report

typedef struct timer_report {
  output out;
  timer_row total;
  bool has_user_time; // More than one thread was at work.
} timer_report;

// As "%*.*f" would in the C locale.
static void put_decimal(output *out, double value, size_t width, size_t decimals) {
  uint64_t scale = 1;
  for (size_t i = 0; i < decimals; i++)
    scale *= 10;
  const uint64_t units = value > 0 ? (uint64_t)(value * (double)scale + 0.5) : 0;
  char text[2 * SPELLING_ROOM], *point = spell_unsigned(text, units / scale);
  const size_t size = (size_t)(spell_unsigned(point, scale + units % scale) - text);
  *point = '.';
  put_spaces(out, width > size ? width - size : 0);
  put_short(out, text, size);
}

static void put_time(output *out, double seconds, double total) {
  put_decimal(out, seconds, 10, 4);
  PUT(out, " (");
  put_decimal(out, total > 0 ? 100 * seconds / total : 0, 5, 1);
  PUT(out, "%)");
}

static void put_row(timer_report *report, const timer_row *row, const char *name, size_t depth) {
  if (report->has_user_time)
    put_time(&report->out, row->user, report->total.user);
  put_time(&report->out, row->wall, report->total.wall);
  put_spaces(&report->out, 2 + 2 * depth);
  put_text(&report->out, name);
  put_char(&report->out, '\n');
}

static void put_tree(timer_report *report, const timer_row *row, size_t depth) {
  for (; row; row = row->next) {
    put_row(report, row, row->name, depth);
    put_tree(report, row->first, depth + 1);
  }
}

static void merge_by_name(timer_row *merged, const timer_row *row) {
  for (; row; row = row->next) {
    timer_row *sum = row_in(merged, mica_str_from(row->name), 0);
    sum->wall += row->wall;
    sum->user += row->user;
    merge_by_name(merged, row->first);
  }
}

static void put_list(timer_report *report, const timer_row *first) {
  timer_row merged = {0};
  merge_by_name(&merged, first);
  while (merged.first) {
    timer_row **slowest = &merged.first;
    for (timer_row **link = slowest; *link; link = &(*link)->next)
      slowest = (*link)->wall > (*slowest)->wall ? link : slowest;
    timer_row *row = *slowest;
    *slowest = row->next;
    row->next = NULL;
    put_row(report, row, row->name, 0);
    free_rows(row);
  }
}

bool mica_timer_print(mica_timer *timer, mica_timer_layout layout, mica_write_fn write, void *user_data) {
  if (!EXPECTED(NULL, write))
    return false;
  pthread_mutex_lock(&timer->lock);
  add_threads(&timer->root, 0, seconds_now());
  timer_report report = {.total = timer->root};
  timer_row rest = timer->root;
  for (const timer_row *row = timer->root.first; row; row = row->next) {
    rest.user = rest.wall -= row->wall;
    report.total.user += row->user - row->wall;
    report.has_user_time |= row->user > row->wall;
  }
  output_start(&report.out, write, user_data);
  put_report_heading(&report.out, "Execution time report");
  PUT(&report.out, "  Total Execution Time: ");
  put_decimal(&report.out, report.total.wall, 0, 4);
  put_text(&report.out, report.has_user_time ? " seconds\n\n  ----User Time----" : " seconds\n\n");
  PUT(&report.out, "  ----Wall Time----  ----Name----\n");
  if (layout == MICA_TIMER_LIST)
    put_list(&report, timer->root.first);
  else
    put_tree(&report, timer->root.first, 0);
  put_row(&report, &rest, "Rest", 0);
  put_row(&report, &report.total, "Total", 0);
  pthread_mutex_unlock(&timer->lock);
  return output_finish(&report.out);
}
