// The probes of rewrites. One canonicalizes a copy of the program and, if that goes wrong, does so again one rewrite at
// a time. The other applies a single rule, which a fold or a pattern of more benefit might otherwise always get ahead
// of.
#include "check/checker.h"

#include "definition/registry.h"
#include "rewrite/rule.h"

#include <stdlib.h>
#include <string.h>

// Naming the culprit

static const pattern *find_pattern(const checker *check, const char *name) {
  const pattern *candidate;
  for (size_t i = 0; (candidate = mica_list_at(check->canonical->all, i)); i++)
    if (strcmp(candidate->def.name, name) == 0)
      return candidate;
  return NULL;
}

static mica_loc locate_pattern(const checker *check, const pattern *wanted) {
  const mica_source *file = wanted->rule ? wanted->rule->source : NULL;
  if (file) {
    const scanner whole = scanner_over(mica_source_text(file));
    return scanner_loc(&whole, check->context, mica_source_name(file), mica_source_first_line(file),
                       wanted->rule->text);
  }
  mica_loc loc = MICA_LOC_UNKNOWN;
  for (const mica_dialect *owner = mica_dialect_first(check->context); wanted->rule && owner;
       owner = mica_dialect_next(owner))
    loc = dialect_locate(owner, wanted->def.rule, NULL, NULL, loc);
  return loc;
}

// An op folds by its hooks or by its laws, and the driver does not say which.
static mica_str name_fold(checker *check, const mica_op_kind *kind) {
  const char *hook = kind->def.fold ? "the `fold` hook" : kind->def.compute ? "the `compute` hook" : "";
  const char *law = kind_has(kind, MICA_TRAIT_IDEMPOTENT)   ? "the trait `idempotent`"
                    : kind_has(kind, MICA_TRAIT_INVOLUTION) ? "the trait `involution`"
                    : kind_has(kind, MICA_TRAIT_CAST)       ? "the trait `cast`"
                    : *hook                                 ? ""
                                                            : "the trait `commutative`";
  return CHECKER_FORMAT(check, "%s%s%s of '%s'", hook, *hook && *law ? " or " : "", law, kind->name.data);
}

typedef struct step {
  const char *name, *op_name;
} step;

static const char *directive_for(checker *check) {
  if (!check->rule_file)
    return "flags: --canonicalize --check-semantics --check-handles";
  const char *path = mica_source_name(check->rule_file), quote = strchr(path, '\'') ? '"' : '\'';
  return CHECKER_FORMAT(check, "flags: --patterns %c%s%c --check-semantics --check-handles", quote, path, quote).data;
}

static mica_str name_pattern(checker *check, const pattern *applied) {
  const bool is_named = !applied->rule || (!applied->rule->source && applied->def.name != applied->def.rule);
  return CHECKER_FORMAT(check, is_named ? "the pattern '%s'" : "the rule %s", applied->def.name);
}

// Returns true.
static bool blame(checker *check, step culprit, const char *offence, finding *found) {
  const pattern *applied = find_pattern(check, culprit.name);
  const mica_op_kind *kind = applied ? NULL : mica_op_kind_get(check->context, mica_str_from(culprit.op_name));
  const bool is_fold = strncmp(culprit.name, "fold ", strlen("fold ")) == 0;
  const mica_str name = applied   ? name_pattern(check, applied)
                        : is_fold ? name_fold(check, kind)
                                  : CHECKER_FORMAT(check, "'%s' on '%s'", culprit.name, culprit.op_name);
  found->message = CHECKER_FORMAT(check, "%s %s", name.data, offence);
  found->loc = applied ? locate_pattern(check, applied) : checker_locate(kind, NULL);
  found->directive = directive_for(check);
  return true;
}

// Judging the outcome

// Erased IR is kept only while others' code runs, since the check itself erases millions of ops.
static bool set_handle_checks(checker *check, bool is_on) {
  const bool was_on = check->context->checks_handles;
  check->context->checks_handles = is_on;
  return was_on;
}

// What is wrong with a rewritten program, to follow the rewrite's name, or NULL. `complaint` is what was reported
// meanwhile.
static const char *find_offence(checker *check, mica_op *before, mica_op *after, mica_str complaint, finding *found,
                                progress *reached) {
  found->detail = complaint;
  if (complaint.size)
    return "is faulty";
  if (!checker_verify(check, after, &found->detail))
    return "leaves invalid IR";
  const verdict meaning = judge_meaning(check, before, after, found);
  *reached = meaning == VERDICT_UNKNOWN ? PROGRESS_MET : PROGRESS_JUDGED;
  return meaning == VERDICT_CHANGED ? "changes what a program does" : NULL;
}

// Canonicalizing

typedef struct history {
  mica_arena *arena;
  MICA_VECTOR(step) * steps;
  mica_op *result;
  mica_str complaint;
} history;

static void record_step(const mica_rewrite_event *event, void *user_data) {
  history *past = user_data;
  if (event->number)
    MICA_VECTOR_PUSH(past->steps, {mica_arena_copy(past->arena, mica_str_from(event->name)).data, event->op_name});
}

static history canonicalize(checker *check, const mica_op *program, uint64_t limit) {
  history past = {check->work, mica_vector_create(check->work), .result = checker_copy(check, program)};
  mica_rewrites_set_limit(check->context, limit);
  mica_rewrites_observe(check->context, record_step, &past);
  mica_capture *capture = mica_capture_begin(check->context);
  const bool was_on = set_handle_checks(check, true);
  mica_rewrite_greedily(past.result, check->canonical, NULL);
  set_handle_checks(check, was_on);
  past.complaint = capture_end_with_message(capture, check->work);
  mica_rewrites_observe(check->context, NULL, NULL);
  mica_rewrites_set_limit(check->context, MICA_NO_REWRITE_LIMIT);
  return past;
}

static uint64_t patience_for(const mica_op *program) {
  enum { BASE_REWRITES = 200, REWRITES_PER_OP = 20 };
  uint64_t rewrites = BASE_REWRITES;
  MICA_EACH_NESTED_OP (op, program)
    rewrites += REWRITES_PER_OP;
  return rewrites;
}

static int compare_steps(const void *a, const void *b) {
  return strcmp(((const step *)a)->name, ((const step *)b)->name);
}

// The cycle is what applied last. Wherever it was entered, the first by name of our own patterns in it takes the blame.
static bool blame_cycle(checker *check, const history *past, finding *found) {
  enum { RECENT = 32 };
  step *recent = past->steps->items + past->steps->count - RECENT;
  qsort(recent, RECENT, sizeof *recent, compare_steps);
  size_t culprit = 0;
  for (size_t i = RECENT; i--;) {
    const pattern *applied = find_pattern(check, recent[i].name);
    culprit = applied && checker_owns(check, applied) ? i : culprit;
  }
  mica_buffer *names = mica_buffer_create(check->work);
  for (size_t i = 0; i < RECENT; i++)
    if (!i || compare_steps(&recent[i - 1], &recent[i]))
      mica_buffer_printf(names, "%s'%s'", i ? ", " : "these keep applying: ", recent[i].name);
  found->detail = mica_buffer_text(names);
  return blame(check, recent[culprit], "never settles", found);
}

// A complaint that comes with no rewrite is from a hook that declined, and names that itself.
static bool blame_first_wrong_step(checker *check, mica_op *program, const history *whole, finding *found) {
  progress reached;
  for (size_t count = 1; count <= whole->steps->count; count++) {
    const history part = canonicalize(check, program, count);
    const char *offence = find_offence(check, program, part.result, part.complaint, found, &reached);
    if (offence)
      return blame(check, whole->steps->items[count - 1], offence, found);
  }
  *found = (finding){whole->complaint, .directive = directive_for(check)};
  return whole->complaint.size;
}

bool probe_rewrites(checker *check, mica_op *program, finding *found) {
  const uint64_t patience = patience_for(program);
  const history past = canonicalize(check, program, patience);
  progress reached = PROGRESS_MET;
  const bool is_endless = past.steps->count == patience;
  const bool is_wrong = !is_endless && (past.steps->count || past.complaint.size) &&
                        find_offence(check, program, past.result, past.complaint, found, &reached);
  for (size_t i = 0; i < past.steps->count; i++)
    checker_note(check, mica_str_from(past.steps->items[i].name), reached);
  return is_endless ? blame_cycle(check, &past, found)
                    : is_wrong && blame_first_wrong_step(check, program, &past, found);
}

// One rule

static bool apply_rule(checker *check, mica_op *program) {
  mica_rewriter rewriter = {.builder = mica_builder_create(check->work)};
  mica_op *last = NULL; // The left side may hold smaller matches.
  MICA_EACH_NESTED_OP (op, program)
    last = mica_op_kind_of(op) == check->rule->rule->match->op ? op : last;
  const bool was_on = set_handle_checks(check, true), has_applied = last && pattern_apply(check->rule, last, &rewriter);
  set_handle_checks(check, was_on);
  return has_applied;
}

bool probe_rule(checker *check, mica_op *program, finding *found) {
  mica_op *result = checker_copy(check, program);
  mica_capture *capture = mica_capture_begin(check->context);
  const bool has_applied = apply_rule(check, result);
  const mica_str complaint = capture_end_with_message(capture, check->work);
  if (!has_applied && !complaint.size)
    return false;
  progress reached = PROGRESS_MET;
  const char *offence = find_offence(check, program, result, complaint, found, &reached);
  checker_note(check, mica_str_from(check->rule->def.name), reached);
  return offence && blame(check, (step){check->rule->def.name, NULL}, offence, found);
}
