// Finds the functions to judge, runs their trials, and holds those against earlier ones, for pipelines and for logs.
#include "semantics/survey.h"

#include "analysis/references.h"
#include "support/table.h"

mica_semantics_options survey_read_options(const mica_semantics_options *options) {
  enum { DEFAULT_TRIALS = 16, MOST_TRIALS = 1 << 16, DEFAULT_STEP_LIMIT = 200000 };
  mica_semantics_options chosen;
  table_read(&chosen, sizeof chosen, options);
  chosen.trials = !chosen.trials ? DEFAULT_TRIALS : chosen.trials < MOST_TRIALS ? chosen.trials : MOST_TRIALS;
  chosen.step_limit = chosen.step_limit ? chosen.step_limit : DEFAULT_STEP_LIMIT;
  return chosen;
}

static subject *create_subject(mica_op *function, mica_map *namesakes, mica_arena *arena) {
  mica_context *context = mica_op_context(function);
  const mica_attr *name = mica_symbol_name(function);
  const mica_attr *parts[] = {name, mica_type_as_attr(mica_op_function_type(function)), mica_map_get(namesakes, name)};
  subject *added = MICA_NEW(arena, subject, 1);
  const int64_t earlier = mica_attr_int_value(parts[2]);
  parts[2] = mica_attr_int(mica_type_index(context), earlier + 1);
  mica_map_set(namesakes, name, parts[2]);
  *added = (subject){function, mica_attr_array(context, parts, MICA_COUNT(parts)), name, .loc = mica_op_loc(function)};
  return added;
}

bool survey_is_function(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && mica_symbol_name(op) && mica_op_entry(op, 0);
}

mica_list *survey_list_subjects(mica_op *op, mica_arena *arena) {
  mica_list *subjects = mica_list_create(arena);
  mica_map *namesakes = mica_map_create(arena);
  for (mica_op *inner = op; inner; inner = mica_op_walk_next(inner, op, !survey_is_function(inner))) {
    if (!survey_is_function(inner))
      continue;
    subject *found = create_subject(inner, namesakes, arena);
    found->is_private = inner != op && symbol_effective_visibility(inner) != MICA_PUBLIC;
    mica_list_push(subjects, found);
  }
  return subjects;
}

mica_map *survey_by_key(const mica_list *subjects, mica_arena *arena) {
  mica_map *by_key = mica_map_create(arena);
  const subject *next;
  for (size_t i = 0; (next = mica_list_at(subjects, i)); i++)
    mica_map_set(by_key, next->key, next);
  return by_key;
}

static void destroy_arena(void *arena) {
  mica_arena_destroy(arena);
}

void survey_keep_with(mica_arena *keeper, mica_arena *kept) {
  mica_arena_defer(keeper, destroy_arena, kept);
}

// A function that takes nothing in needs one trial. One that never seems to end, or takes huge arrays, gets only a few.
static bool is_worth_more_trials(const subject *tried, const mica_semantics_options *options) {
  enum { PATIENCE = 4, LARGE_INPUT = 4096 };
  size_t costly = 0;
  for (size_t i = 0; i < tried->trial_count && i < PATIENCE; i++)
    costly += tried->trials[i].status == MICA_RUN_EXHAUSTED || tried->trials[i].input_size > LARGE_INPUT;
  return tried->trial_count < options->trials && tried->trials->input_size && costly < PATIENCE;
}

const trial *subject_run_trials(subject *tried, const mica_semantics_options *options, mica_symbols *symbols,
                                mica_arena *arena) {
  tried->trials = MICA_NEW(arena, trial, options->trials);
  const trial *unsupported = NULL;
  bool is_bound = false;
  do {
    trial *run = &tried->trials[tried->trial_count];
    *run = trial_run(tried->function, tried->trial_count++, options, symbols, arena);
    is_bound |= trial_is_binding(run);
    unsupported = run->status == MICA_RUN_UNSUPPORTED ? run : unsupported;
  } while (is_worth_more_trials(tried, options));
  return unsupported || is_bound ? unsupported : tried->trials;
}

bool subject_find_difference(const subject *before, const subject *after, const mica_semantics_options *options,
                             fault *found) {
  for (size_t i = 0; i < before->trial_count && i < after->trial_count; i++)
    if (trial_differs(&before->trials[i], &after->trials[i], options)) {
      *found = (fault){found->pass_run, found->pass, *before, i, before->trials[i], after->trials[i]};
      return true;
    }
  return false;
}

void survey_add_outcomes(mica_diagnostic *error, const trial *before, const trial *after, mica_arena *arena) {
  mica_buffer *call = mica_buffer_create(arena);
  sight_write(before->inputs, NULL, call);
  const mica_str inputs = mica_buffer_text(call);
  MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN, "before, {} {}", inputs, trial_text(before, after, arena));
  MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN, "after, {} {}", inputs, trial_text(after, before, arena));
}
