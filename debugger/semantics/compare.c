// Holds two programs against each other, function by function, with the trials that judge a pass.
#include "semantics/survey.h"

#include "ir/misuse.h"

typedef struct comparison {
  mica_semantics_options options;
  mica_arena *arena;
  mica_symbols *symbols;
} comparison;

static mica_likeness refuse(const subject *skipped, mica_str reason) {
  MICA_ERROR_AT(mica_op_context(skipped->function), skipped->loc, "could not compare @{}: {}",
                mica_attr_string_value(skipped->name), reason);
  return MICA_LIKENESS_UNKNOWN;
}

static mica_likeness report_difference(const fault *found, const subject *second, mica_arena *arena) {
  mica_buffer *call = mica_buffer_create(arena);
  sight_write(found->before.inputs, NULL, call);
  mica_diagnostic *error = MICA_DIAGNOSTIC(mica_arena_context(arena), MICA_ERROR, second->loc,
                                           "the programs differ on {}", mica_buffer_text(call));
  MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN, "the first {}", trial_text(&found->before, &found->after, arena));
  MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN, "the second {}", trial_text(&found->after, &found->before, arena));
  mica_diagnostic_emit(error);
  return MICA_LIKENESS_DIFFERENT;
}

static mica_likeness compare_functions(const comparison *work, subject *first, subject *second) {
  mica_arena *arena = mica_arena_create(mica_arena_context(work->arena));
  const trial *first_gap = subject_run_trials(first, &work->options, work->symbols, arena);
  const trial *second_gap = subject_run_trials(second, &work->options, work->symbols, arena);
  fault found = {0};
  const mica_likeness likeness = subject_find_difference(first, second, &work->options, &found)
                                     ? report_difference(&found, second, arena)
                                 : first_gap  ? refuse(first, first_gap->reason)
                                 : second_gap ? refuse(second, second_gap->reason)
                                              : MICA_LIKENESS_SAME;
  mica_arena_destroy(arena);
  return likeness;
}

static bool has_public_function(const mica_list *subjects) {
  for (size_t i = 0; i < mica_list_count(subjects); i++)
    if (!((const subject *)mica_list_at(subjects, i))->is_private)
      return true;
  return false;
}

static mica_likeness compare_all(const comparison *work, const mica_list *firsts, const mica_list *seconds) {
  const mica_map *by_key = survey_by_key(seconds, work->arena);
  subject *first;
  const bool skips_private = has_public_function(firsts);
  mica_likeness whole = MICA_LIKENESS_SAME;
  for (size_t i = 0; (first = mica_list_at(firsts, i)); i++) {
    if (first->is_private && skips_private)
      continue;
    subject *second = mica_map_get(by_key, first->key);
    const mica_likeness part = second ? compare_functions(work, first, second)
                                      : refuse(first, MICA_STR("the second program has none of that name and type"));
    whole = whole == MICA_LIKENESS_DIFFERENT || part == MICA_LIKENESS_SAME ? whole : part;
  }
  return whole;
}

mica_likeness mica_op_compare_semantics(mica_op *first, mica_op *second, const mica_semantics_options *options) {
  if (!USABLE(first) || !USABLE(second))
    return MICA_LIKENESS_UNKNOWN;
  mica_context *context = mica_op_context(first);
  mica_arena *arena = mica_arena_create(context);
  const comparison work = {survey_read_options(options), arena, mica_symbols_create(arena)};
  const mica_list *firsts = survey_list_subjects(first, arena);
  mica_likeness likeness = MICA_LIKENESS_UNKNOWN;
  if (mica_list_count(firsts))
    likeness = compare_all(&work, firsts, survey_list_subjects(second, arena));
  else
    MICA_ERROR_AT(context, mica_op_loc(first), "could not compare anything: there is no function with a body");
  mica_arena_destroy(arena);
  return likeness;
}
