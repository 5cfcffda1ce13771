// A line on a terminal that says how far a long run is. A thread redraws it, so it moves on within one long pass too.
// The cursor stays at the start of the line, where any other output writes over it.
#include "context/missing.h"
#include "watch/report.h"

#include <mica/debug.h>

#include <time.h>

#define REDRAW_SECONDS 0.2

typedef struct progress {
  const mica_pipeline *pipeline;
  double delay, start;
  mica_write_fn write;
  void *user_data;

  const pipeline_step *_Atomic step; // The latest to start.
  _Atomic uint64_t runs;
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t has_ended;
  bool is_running;
} progress;

static size_t count_passes(const pipeline_step *step) {
  size_t count = 0;
  for (; step; step = step->next)
    count += step->def ? 1 : count_passes(step->inner);
  return count;
}

static void draw(progress *line, const pipeline_step *step) {
  output out;
  output_start(&out, line->write, line->user_data);
  put_unsigned(&out, (uint64_t)(seconds_now() - line->start));
  PUT(&out, " s, pass ");
  put_unsigned(&out, step->position + 1);
  PUT(&out, " of ");
  put_unsigned(&out, count_passes(line->pipeline->steps));
  PUT(&out, ", run ");
  put_unsigned(&out, line->runs);
  PUT(&out, ": ");
  put_text(&out, step->def->name);
  PUT(&out, "\033[K\r");
  output_finish(&out);
}

// Returns false once the run has ended.
static bool wait_for(progress *line, double seconds) {
  const double end = seconds_now() + seconds;
  const struct timespec deadline = {(time_t)end, (long)((end - (double)(time_t)end) * 1e9)};
  pthread_mutex_lock(&line->lock);
  while (line->is_running && pthread_cond_clockwait(&line->has_ended, &line->lock, CLOCK_MONOTONIC, &deadline) == 0)
    continue;
  const bool is_running = line->is_running;
  pthread_mutex_unlock(&line->lock);
  return is_running;
}

static void *redraw(void *data) {
  progress *line = data;
  const pipeline_step *drawn = NULL;
  for (bool goes_on = wait_for(line, line->delay); goes_on; goes_on = wait_for(line, REDRAW_SECONDS))
    if ((drawn = line->step))
      draw(line, drawn);
  if (drawn)
    line->write(MICA_STR("\033[K"), line->user_data);
  return NULL;
}

static bool before_run(mica_op *root, void *data) {
  (void)root;
  progress *line = data;
  line->start = seconds_now();
  line->step = NULL;
  line->runs = 0;
  line->is_running = true;
  if (!line->pipeline->steps || pthread_create(&line->thread, NULL, redraw, line) != 0)
    line->is_running = false;
  return true;
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *data) {
  (void)op;
  progress *line = data;
  line->runs++;
  line->step = pass->step;
  return true;
}

static bool after_run(mica_op *root, bool succeeded, void *data) {
  (void)root, (void)succeeded;
  progress *line = data;
  if (!line->is_running)
    return true;
  pthread_mutex_lock(&line->lock);
  line->is_running = false;
  pthread_cond_signal(&line->has_ended);
  pthread_mutex_unlock(&line->lock);
  pthread_join(line->thread, NULL);
  return true;
}

void mica_pipeline_show_progress(mica_pipeline *pipeline, double delay, mica_write_fn write, void *user_data) {
  if (!EXPECTED(pipeline->context, write))
    return;
  progress *line = MICA_NEW(pipeline->arena, progress, 1);
  *line = (progress){pipeline,
                     delay,
                     .write = write,
                     .user_data = user_data,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_ended = PTHREAD_COND_INITIALIZER};
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .concurrent = true,
                                                            .before_run = before_run, .before_pass = before_pass,
                                                            .after_run = after_run, .user_data = line});
}
