// The IR to run is parsed from the history's own text, which has the latest dump of every function in its place. A line
// of that text has an owner, so a function is known by the same id in each state.
#include "log/check.h"

#include "diff/scanner.h"
#include "log/steps.h"
#include "semantics/survey.h"

#include <mica/parse.h>
#include <mica/verify.h>

// What a function did when it could last be run.
typedef struct record {
  mica_arena *arena;
  subject tried;
  const mica_type *type;
  const char *unchecked_pass; // The first that has changed it since, or NULL.
} record;

// A change after which a function does something else.
typedef struct suspect {
  unit_change change;
  fault found;       // Its `pass` is the first of those before the change that could not be checked, or NULL.
  bool needs_others; // The unit was run with other ops, as they were when they were last dumped.
} suspect;

struct log_checker {
  const unit_index *units;
  history *past;
  mica_semantics_options options;
  mica_map *records; // By id.

  size_t change_count, unchecked_count;
  unit_change first_unchecked;
  mica_str unchecked_reason;

  MICA_VECTOR(suspect) * suspects;
};

// One state of the IR.
typedef struct state {
  unit_change change;
  mica_arena *arena;
  MICA_VECTOR(uint64_t) * owners; // Of each line.
  size_t start, end;              // The lines of the unit that has changed.
  mica_buffer *text;
  bool is_parsed, needs_others;
  mica_op *root;   // NULL unless it is valid.
  mica_str reason; // Why it cannot be judged.
  size_t compared;
} state;

static const char *pass_of(const log_checker *check, unit_change change) {
  return check->past->steps.items[change.step].name;
}

static record *record_of(const log_checker *check, uint64_t id) {
  return mica_map_get(check->records, (const void *)(uintptr_t)id);
}

// Parsing

static void add_text(state *now, uint64_t owner, mica_str text) {
  MICA_VECTOR_PUSH(now->owners, owner);
  mica_buffer_append(now->text, text);
  mica_buffer_append(now->text, MICA_STR("\n"));
}

static void add_unit(const log_checker *check, state *now, const unit *added) {
  history_line *first = history_first_line(check->past, added->id);
  for (history_line *line = first; line; line = history_next_line(check->past, first, line)) {
    const bool is_changed = line->owner == now->change.changed->id;
    now->start = is_changed && !line->ordinal ? now->owners->count : now->start;
    add_text(now, line->owner, line->text);
    now->end = is_changed ? now->owners->count : now->end;
  }
}

// The module's own line comes along, since its attributes may say how wide an index is.
static void add_unit_alone(const log_checker *check, state *now) {
  const unit *parent = now->change.changed->parent;
  const history_line *opening = parent ? history_first_line(check->past, parent->id) : NULL;
  const bool is_wrapped = opening && starts_with(opening->text, "module ");
  if (is_wrapped)
    add_text(now, parent->id, opening->text);
  add_unit(check, now, now->change.changed);
  if (is_wrapped)
    add_text(now, parent->id, MICA_STR("}"));
}

static void parse(const log_checker *check, state *now, bool is_whole) {
  mica_context *context = check->past->context;
  const mica_list *roots = check->units->roots;
  if (now->root)
    mica_op_erase(now->root);
  now->owners->count = 0;
  mica_buffer_truncate(now->text, 0);
  if (!is_whole)
    add_unit_alone(check, now);
  for (size_t i = 0; is_whole && i < mica_list_count(roots); i++)
    if (((const unit *)mica_list_at(roots, i))->lines)
      add_unit(check, now, mica_list_at(roots, i));

  const mica_source *source =
      mica_session_add_source(mica_context_session(context), "<dump>", mica_buffer_text(now->text), 1);
  mica_capture *capture = mica_capture_begin(context);
  now->root = mica_parse_source(context, source);
  now->is_parsed = now->root;
  if (now->root && !mica_op_verify(now->root)) {
    mica_op_erase(now->root);
    now->root = NULL;
  }
  const mica_str complaint = capture_end_with_message(capture, now->arena);
  now->reason = now->root ? MICA_STR("") : complaint;
  mica_session_remove_source(mica_context_session(context), source);
}

// The index of a function's line.
static size_t line_of(const state *now, const subject *tried) {
  mica_span span = {.line = 1};
  mica_loc_find_span(mica_arena_context(now->arena), tried->loc, &span);
  return span.line - 1 < now->owners->count ? span.line - 1 : 0;
}

// Whether the unit that has changed is one.
static bool is_private_function(const state *now) {
  const mica_list *subjects = now->root ? survey_list_subjects(now->root, now->arena) : NULL;
  for (size_t i = 0; subjects && i < mica_list_count(subjects); i++)
    if (line_of(now, mica_list_at(subjects, i)) == now->start)
      return ((const subject *)mica_list_at(subjects, i))->is_private;
  return false;
}

// A function that calls others needs all the IR. So does a private one, which may go wrong only on what callers give.
static void parse_enough(const log_checker *check, state *now) {
  parse(check, now, false);
  const bool is_valid_alone = now->root;
  now->needs_others = !is_valid_alone;
  if (is_valid_alone ? is_private_function(now) : now->is_parsed)
    parse(check, now, true);
  if (is_valid_alone && !now->root)
    parse(check, now, false);
}

// Judging

static void mark_unchecked(const log_checker *check, const state *now, uint64_t id) {
  record *last = record_of(check, id);
  if (last && !last->unchecked_pass)
    last->unchecked_pass = pass_of(check, now->change);
}

static void release_record(void *released) {
  mica_arena_destroy(((record *)released)->arena);
}

static void keep_record(const log_checker *check, uint64_t id, record kept) {
  record *last = record_of(check, id);
  if (!last) {
    mica_map_set(check->records, (const void *)(uintptr_t)id, last = MICA_NEW(check->past->arena, record, 1));
    mica_arena_defer(check->past->arena, release_record, last);
  }
  release_record(last);
  *last = kept;
}

// The trials of a fault are kept to the end.
static void compare(const log_checker *check, state *now, record *last, record *fresh) {
  now->compared++;
  suspect noted = {now->change, {.pass = last->unchecked_pass}, now->needs_others};
  if (!subject_find_difference(&last->tried, &fresh->tried, &check->options, &noted.found))
    return;
  MICA_VECTOR_PUSH(check->suspects, noted);
  survey_keep_with(check->past->arena, last->arena);
  survey_keep_with(check->past->arena, fresh->arena);
  last->arena = fresh->arena = NULL;
}

// A pass that sees all callers of a private function may fit it to them, so then only they are judged.
static void judge(const log_checker *check, state *now, const subject *tried, mica_symbols *symbols) {
  const uint64_t id = now->owners->items[line_of(now, tried)];
  record *last = record_of(check, id);
  record fresh = {mica_arena_create(check->past->context), *tried, .type = mica_op_function_type(tried->function)};
  const trial *unfinished = subject_run_trials(&fresh.tried, &check->options, symbols, fresh.arena);
  const bool is_binding = !tried->is_private || (id == now->change.changed->id && now->change.is_own_pass);
  if (last && now->change.step && is_binding && last->type == fresh.type)
    compare(check, now, last, &fresh);
  else if (last && is_binding)
    now->reason = MICA_STR("it gives a function another type");
  else if (!last && id == now->change.changed->id)
    now->reason = MICA_STR("the function could not be run before it");
  if (unfinished) {
    now->reason = mica_arena_copy(now->arena, unfinished->reason);
    mark_unchecked(check, now, id);
    release_record(&fresh);
  } else {
    keep_record(check, id, fresh);
  }
}

static void judge_all(const log_checker *check, state *now) {
  parse_enough(check, now);
  const bool is_private = is_private_function(now);
  for (size_t i = now->start; !now->root && i < now->end; i++)
    mark_unchecked(check, now, now->owners->items[i]);
  if (!now->root)
    return;
  const mica_list *subjects = survey_list_subjects(now->root, now->arena);
  mica_symbols *symbols = mica_symbols_create(now->arena);
  for (size_t i = 0; i < mica_list_count(subjects); i++) {
    const subject *tried = mica_list_at(subjects, i);
    const size_t line = line_of(now, tried);
    if ((line >= now->start && line < now->end) || (is_private && !tried->is_private))
      judge(check, now, tried, symbols);
  }
}

void log_checker_examine(log_checker *check, unit_change change) {
  mica_arena *arena = mica_arena_create(check->past->context);
  state now = {change, arena, mica_vector_create(arena), .text = mica_buffer_create(arena)};
  judge_all(check, &now);
  check->change_count += change.step > 0;
  if (change.step && (now.reason.size || !now.compared) && !check->unchecked_count++) {
    check->first_unchecked = change;
    check->unchecked_reason = mica_arena_copy(
        check->past->arena, now.reason.size ? now.reason : MICA_STR("no function runs both before and after it"));
  }
  if (now.root)
    mica_op_erase(now.root);
  mica_arena_destroy(arena);
}

// Reporting

static void report(const log_checker *check, mica_diagnostic *diagnostic, uint32_t step) {
  mica_buffer *text = mica_buffer_create(check->past->arena);
  mica_diagnostic_print(diagnostic, MICA_STYLE_PLAIN, mica_write_buffer, text);
  history_add_message(check->past,
                      (history_message){step, mica_diagnostic_severity(diagnostic), trim_end(mica_buffer_text(text))});
  mica_diagnostic_emit(diagnostic);
}

// Whether the difference may only be that between the inputs of two compilations.
static bool is_excused(const suspect *noted, const size_t *compilations) {
  const size_t now = compilations[noted->change.now_seen];
  return now && (noted->needs_others || compilations[noted->change.last_seen] < now);
}

// Each function goes through many passes before the next starts, so the earliest step may not be found first.
static const suspect *find_earliest(const log_checker *check, bool wants_excused) {
  const size_t *compilations = schedule_number_compilations(check->past);
  const suspect *earliest = NULL;
  for (size_t i = 0; i < check->suspects->count; i++) {
    const suspect *next = &check->suspects->items[i];
    if ((!earliest || next->change.step < earliest->change.step) && is_excused(next, compilations) == wants_excused)
      earliest = next;
  }
  return earliest;
}

static mica_diagnostic *doubt(const log_checker *check, const suspect *noted) {
  return MICA_DIAGNOSTIC(
      check->past->context, MICA_WARNING, noted->change.loc,
      "@{} does something else from here on; since the log repeats all its passes, that is put down to "
      "another compilation, but if it has only one, '{}' is at fault",
      mica_attr_string_value(noted->found.changed.name), pass_of(check, noted->change));
}

static mica_diagnostic *accuse(const log_checker *check, const suspect *culprit) {
  const fault *found = &culprit->found;
  mica_diagnostic *error = MICA_DIAGNOSTIC(check->past->context, MICA_ERROR, culprit->change.loc, "");
  if (found->pass)
    MICA_APPEND(error, "one of the passes from '{}' to ", found->pass);
  MICA_APPEND(error, "{}'{}' changed what @{} does", found->pass ? "" : "the pass ", pass_of(check, culprit->change),
              mica_attr_string_value(found->changed.name));
  survey_add_outcomes(error, &found->before, &found->after, check->past->arena);
  if (culprit->change.may_restart)
    MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN,
                  "this dump is of the pass that the log starts with; if another compilation starts here, no pass is "
                  "at fault, and each needs a log of its own");
  return error;
}

bool log_checker_finish(log_checker *check) {
  mica_context *context = check->past->context;
  const unit_change first = check->first_unchecked;
  if (!check->change_count)
    report(check,
           MICA_DIAGNOSTIC(context, MICA_WARNING, MICA_LOC_UNKNOWN,
                           "could not check anything: the log shows no change; give the IR before it with --input"),
           0);
  if (check->unchecked_count)
    report(check,
           MICA_DIAGNOSTIC(context, MICA_WARNING, first.loc,
                           "could not check {} of {} changes, such as this by '{}': {}", check->unchecked_count,
                           check->change_count, pass_of(check, first), check->unchecked_reason),
           first.step);
  const suspect *excused = find_earliest(check, true), *culprit = find_earliest(check, false);
  if (excused)
    report(check, doubt(check, excused), excused->change.step);
  if (!culprit)
    return true;
  check->past->steps.items[culprit->change.step].has_failed = true;
  report(check, accuse(check, culprit), culprit->change.step);
  return false;
}

log_checker *log_checker_create(const unit_index *units, const mica_semantics_options *options) {
  history *past = units->revise.past;
  log_checker *check = MICA_NEW(past->arena, log_checker, 1);
  *check = (log_checker){units, past, survey_read_options(options), mica_map_create(past->arena),
                         .suspects = mica_vector_create(past->arena)};
  return check;
}
