// What passes have counted: summed for each pass, or for each step of a pipeline.
#include "context/missing.h"
#include "watch/report.h"

#include <mica/debug.h>
#include <mica/ir.h>

static const char TITLE[] = "Pass statistics report";

typedef struct report {
  output out;
  const mica_pass_def *pass;
  bool has_title;
  size_t indentation;
} report;

static void put_statistic(const char *name, uint64_t total, void *data) {
  report *state = data;
  put_spaces(&state->out, state->indentation);
  PUT(&state->out, "  (S) ");
  put_unsigned(&state->out, total);
  put_char(&state->out, ' ');
  put_text(&state->out, name);
  put_char(&state->out, '\n');
}

// By pass

static void put_if_of_pass(const char *name, uint64_t total, void *data) {
  report *state = data;
  const size_t length = strlen(state->pass->name);
  if (strncmp(name, state->pass->name, length) != 0 || name[length] != '/')
    return;
  if (!state->has_title) {
    put_pass_title(&state->out, state->pass);
    put_char(&state->out, '\n');
  }
  state->has_title = true;
  put_statistic(name + length + 1, total, state);
}

bool mica_statistics_print(mica_context *context, mica_write_fn write, void *user_data) {
  if (!EXPECTED(context, write))
    return false;
  report state = {0};
  output_start(&state.out, write, user_data);
  put_report_heading(&state.out, TITLE);
  for (size_t i = 0; (state.pass = mica_pass_at(context, i)); i++) {
    state.has_title = false;
    mica_session_visit_statistics(context->session, put_if_of_pass, &state);
  }
  put_char(&state.out, '\n');
  return output_finish(&state.out);
}

// By step

typedef struct reporter {
  mica_pipeline *pipeline;
  mica_write_fn write;
  void *user_data;
} reporter;

static void renew_tallies(pipeline_step *step, bool is_wanted) {
  for (; step; step = step->next) {
    mica_session_destroy(step->tally);
    step->tally = is_wanted && step->def ? mica_session_create(step->def->name) : NULL;
    renew_tallies(step->inner, is_wanted);
  }
}

static void put_steps(report *state, const pipeline_step *step, size_t indentation) {
  for (; step; step = step->next) {
    put_spaces(&state->out, state->indentation = indentation);
    if (step->def) {
      put_pass_title(&state->out, step->def);
      put_char(&state->out, '\n');
      mica_session_visit_statistics(step->tally, put_statistic, state);
    } else {
      put_char(&state->out, '\'');
      put_str(&state->out, step->anchor);
      PUT(&state->out, "' Pipeline\n");
      put_steps(state, step->inner, indentation + 2);
    }
  }
}

static bool start_counting(mica_op *root, void *data) {
  (void)root;
  renew_tallies(((reporter *)data)->pipeline->steps, true);
  return true;
}

static bool write_report(mica_op *root, bool succeeded, void *data) {
  (void)succeeded;
  const reporter *own = data;
  report state = {0};
  output_start(&state.out, own->write, own->user_data);
  put_report_heading(&state.out, TITLE);
  put_steps(&state, steps_of_root(own->pipeline, mica_str_from(mica_op_name(root))), 0);
  put_char(&state.out, '\n');
  output_finish(&state.out);
  renew_tallies(own->pipeline->steps, false);
  return true;
}

void mica_pipeline_report_statistics(mica_pipeline *pipeline, mica_write_fn write, void *user_data) {
  if (!EXPECTED(pipeline->context, write))
    return;
  reporter *own = MICA_NEW(pipeline->arena, reporter, 1);
  *own = (reporter){pipeline, write, user_data};
  mica_pipeline_instrument(pipeline,
                           &(mica_instrument_def){MICA_INSTRUMENT, .concurrent = true, .before_run = start_counting,
                                                  .after_run = write_report, .user_data = own});
}
