// Builds the pipeline of a command line. Every pass is a flag, but plugins bring passes too, so those flags are only
// looked at here, once the context is ready.
#include "passes.h"

#include <mica/debug.h>
#include <mica/verify.h>

#include <err.h>
#include <string.h>

const flag pass_flags[] = {
    {"pass-pipeline", FLAG_TEXT(pass_settings, pipeline), "TEXT", "Run these, as in 'builtin.module(func.func(cse))'",
     .alias = "p"},
    {"patterns", FLAG_LIST(pass_settings, pattern_files), "FILE",
     "Have canonicalize apply these rules too, and run it if no pass is named", FLAG_CONSUMES},
    {"rewrite-limit", FLAG_NUMBER(pass_settings, rewrite_limit), "N", "Make only the first N rewrites"},
    {"explain-rewrites", FLAG_SWITCH(pass_settings, explain_rewrites), NULL,
     "Say what each rewrite is, and why other patterns did not match"},
    {"check-semantics", FLAG_SWITCH(pass_settings, check_semantics), NULL,
     "Run functions around each pass, and name the first wrong rewrite"},
    {"verify-each", FLAG_SWITCH(pass_settings, verify_each), NULL, "Verify after each pass, unless =false"},
    {"dump-pass-pipeline", FLAG_SWITCH(pass_settings, dump_pipeline), NULL, "Show the pipeline with all its options"},
    {0},
};

const flag semantics_flags[] = {
    {"semantics-seed", FLAG_NUMBER(mica_semantics_options, seed), "N", "Choose other inputs"},
    {"semantics-trials", FLAG_NUMBER(mica_semantics_options, trials), "N", "Run each function N times; by default 16"},
    {"semantics-steps", FLAG_NUMBER(mica_semantics_options, step_limit), "N",
     "Give up on a run after N ops; by default 200000"},
    {0},
};

static bool refuse_pass(const command_line *line, mica_context *context, const char *typed) {
  text_list *names = mica_vector_create(line->arena);
  for (const mica_pass_def *pass; (pass = mica_pass_at(context, names->count));)
    MICA_VECTOR_PUSH(names, pass->name);
  return flags_refuse(line, typed, names);
}

// `typed` is `name` or `name=options`.
static bool append_pass(mica_pipeline *pipeline, const command_line *line, mica_context *context, const char *typed) {
  mica_arena *arena = mica_context_arena(context);
  const char *equals = strchrnul(typed, '='), *name = mica_arena_printf(arena, "%.*s", (int)(equals - typed), typed);
  if (!mica_pass_find(context, name))
    return refuse_pass(line, context, typed);
  return mica_pipeline_append(pipeline,
                              mica_str_from(*equals ? mica_arena_printf(arena, "%s{%s}", name, equals + 1) : name));
}

static bool fill(mica_pipeline *pipeline, const pass_settings *settings, const command_line *line,
                 mica_context *context) {
  for (size_t i = 0; i < line->others->count; i++)
    if (!append_pass(pipeline, line, context, line->others->items[i]))
      return false;
  if (settings->pipeline && line->others->count) {
    warnx("error: --pass-pipeline names all the passes, so move --%s into it", line->others->items[0]);
    return false;
  }
  if (!settings->pipeline && !line->others->count && settings->pattern_files->count)
    return mica_pipeline_append(pipeline, MICA_STR("canonicalize"));
  return !settings->pipeline || mica_pipeline_append(pipeline, mica_str_from(settings->pipeline));
}

static bool set_up_rewrites(const pass_settings *settings, const workspace *work) {
  mica_rewrites_set_limit(work->context, settings->rewrite_limit);
  if (settings->explain_rewrites)
    mica_rewrites_observe(work->context, mica_rewrites_explain, work->context);
  for (size_t i = 0; i < settings->pattern_files->count; i++) {
    const mica_source *rules = mica_session_open_source(work->session, settings->pattern_files->items[i]);
    if (!rules || !mica_patterns_extend_canonical(work->context, rules))
      return false;
  }
  return true;
}

bool passes_are_requested(const pass_settings *settings, const command_line *line) {
  return settings->pipeline || line->others->count || settings->pattern_files->count;
}

mica_pipeline *passes_create_pipeline(const pass_settings *settings, const command_line *line, workspace *work) {
  mica_pipeline *pipeline = mica_pipeline_create(work->context);
  if (!set_up_rewrites(settings, work) || !fill(pipeline, settings, line, work->context)) {
    mica_pipeline_destroy(pipeline);
    return NULL;
  }
  mica_pipeline_set_verify_each(pipeline, settings->verify_each);
  // It comes before other instruments, so that they see nothing of its replays.
  if (settings->check_semantics)
    mica_pipeline_check_semantics(pipeline, &settings->semantics);
  if (settings->dump_pipeline) {
    mica_pipeline_print_tree(pipeline, "builtin.module", mica_write_file, stderr);
    fputc('\n', stderr);
  }
  return pipeline;
}

mica_op *passes_load_program(const pass_settings *settings, const command_line *line, workspace *work) {
  mica_pipeline *pipeline = workspace_open(work) ? passes_create_pipeline(settings, line, work) : NULL;
  if (!pipeline)
    return NULL;
  mica_op *module = workspace_load(work, flags_input(line));
  const bool is_ready = module && (!settings->prepare || settings->prepare(module)) &&
                        mica_pipeline_run(pipeline, module) && (settings->verify_each || mica_op_verify(module)) &&
                        (!mica_pass_find(work->context, "instantiate") || mica_op_run_passes(module, "instantiate"));
  mica_pipeline_destroy(pipeline);
  return is_ready && !mica_session_error_count(work->session) ? module : NULL;
}

void passes_list(mica_context *context, FILE *file) {
  const mica_pass_def *pass;
  for (size_t i = 0; (pass = mica_pass_at(context, i)); i++) {
    fprintf(file, "  --%-32s  %s\n", pass->name, pass->summary ? pass->summary : "");
    if (pass->options)
      fprintf(file, "%38s  Options: %s\n", "", pass->options);
  }
}
