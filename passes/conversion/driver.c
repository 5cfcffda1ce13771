// The conversion driver: a search, with backtracking, for patterns that lead from each op to legal ones.
//
// Each pattern runs under a checkpoint of its own, which also covers the conversion of the ops that it made. Unless
// there is another around that, the journal stays a few steps long, and the next op takes the memory of the last.
#include "conversion/driver.h"

#include "ir/misuse.h"
#include "ir/walk.h"

// A pattern whose ops are being converted.
typedef struct frame {
  const pattern *applied;
  const mica_op_kind *kind;
  const struct frame *outer;
} frame;

static void note_creation(const mica_change *change, void *user_data) {
  driver *run = user_data;
  if (change->kind == MICA_CHANGE_OP_CREATED)
    VECTOR_PUSH(run->context, run->made, change->op);
}

static NOINLINE void find_treatment(driver *run, const mica_op *op) {
  while (run->treatments.count <= op->kind->index)
    VECTOR_PUSH(run->context, run->treatments, (treatment){0});
  treatment *found = &run->treatments.items[op->kind->index];
  found->rule = conversion_rule_for(run->conversion, op->kind);
  if (run->patterns)
    patterns_find(run->patterns, op, true, &found->candidates);
}

// It moves when another kind of op is met.
static const treatment *treatment_of(driver *run, const mica_op *op) {
  if (UNLIKELY(op->kind->index >= run->treatments.count || !run->treatments.items[op->kind->index].rule))
    find_treatment(run, op);
  return &run->treatments.items[op->kind->index];
}

static void focus_on(const driver *run, const mica_op *op) {
  if (run->conversion->focus)
    run->conversion->focus(op, run->conversion->focus_data);
}

static legality legality_of(driver *run, const mica_op *op) {
  const legality_rule *rule = treatment_of(run, op)->rule;
  if (!rule->is_legal)
    return rule->fixed;
  focus_on(run, op);
  return rule->is_legal(op, run->conversion, rule->user_data) ? LEGALITY_LEGAL : LEGALITY_ILLEGAL;
}

static bool may_stay(const driver *run, legality state) {
  return state == LEGALITY_LEGAL || (state == LEGALITY_UNSTATED && run->mode == MICA_CONVERT_PARTIALLY);
}

static bool legalize(driver *run, mica_op *op, const frame *outer);

static bool is_repeat(const frame *step) {
  for (const frame *outer = step->outer; outer; outer = outer->outer)
    if (outer->applied == step->applied && outer->kind == step->kind)
      return true;
  return false;
}

static bool run_pattern(driver *run, const pattern *candidate, mica_op *op) {
  focus_on(run, op);
  const char *before = mica_context_set_activity(run->context, MICA_ACTIVITY_PATTERN, candidate->def.name);
  const bool applied = pattern_apply(candidate, op, &run->rewriter);
  mica_context_set_activity(run->context, MICA_ACTIVITY_PATTERN, before);
  return applied && !run->rewriter.needs_more;
}

// Converts what a pattern made, and its op if that is still there. Returns the name of one that resists, or NULL.
static const char *legalize_products(driver *run, mica_op *op, size_t first_made, const frame *step) {
  VECTOR_PUSH(run->context, run->made, op);
  for (size_t i = first_made, end = run->made.count; i < end; i++)
    if (!legalize(run, run->made.items[i], step))
      return run->made.items[i]->kind->name.data;
  return NULL;
}

static bool try_pattern(driver *run, mica_op *op, const frame *step) {
  const size_t first_made = run->made.count, entry = run->attempts.count;
  attempt failure = {step->applied->def.name, op->kind->name.data, op->loc, "it would go round in a circle", NULL};
  VECTOR_PUSH(run->context, run->attempts, failure);
  if (is_repeat(step))
    return false;
  mica_checkpoint_open(run->context);
  bool succeeded = run_pattern(run, step->applied, op);
  failure.reason = succeeded ? NULL : run->rewriter.reason;
  failure.culprit = succeeded ? legalize_products(run, op, first_made, step) : NULL;
  succeeded = succeeded && !failure.culprit;
  (succeeded ? mica_checkpoint_commit : mica_checkpoint_rollback)(run->context);
  run->attempts.items[entry] = failure;
  run->made.count = first_made;
  return succeeded;
}

// Casts are left until the end, when most have cancelled out.
static bool legalize(driver *run, mica_op *op, const frame *outer) {
  if (op->is_erased || !op->block || op->kind == run->cast)
    return true;
  const legality state = legality_of(run, op);
  if (state == LEGALITY_LEGAL)
    return true;
  const size_t first_attempt = run->attempts.count;
  const pattern_vector candidates = treatment_of(run, op)->candidates;
  bool converted = false;
  for (size_t i = 0; !converted && !run->rewriter.needs_more && i < candidates.count; i++)
    converted = try_pattern(run, op, &(frame){candidates.items[i], op->kind, outer});
  if (!converted && (run->rewriter.needs_more || !may_stay(run, state)))
    return false;
  run->attempts.count = first_attempt;
  return true;
}

static bool report_failure(const driver *run, const mica_op *op) {
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "is not legal, and {}",
                                              run->attempts.count ? "no pattern converts it" : "has no pattern");
  for (size_t i = 0; i < run->attempts.count; i++) {
    const attempt *failure = &run->attempts.items[i];
    mica_diagnostic *note =
        MICA_ADD_NOTE(error, failure->loc, "'{}' on '{}' ", failure->pattern_name, failure->op_name);
    if (failure->culprit)
      MICA_APPEND(note, "left '{}', which could not be converted", failure->culprit);
    else
      MICA_APPEND(note, "declined{}{}", failure->reason ? ": " : "", failure->reason);
  }
  return mica_diagnostic_emit(error);
}

// The ops that the driver is to look at, one after another. The first follows `root`.
static mica_op *next_op(const driver *run, const mica_op *op, const mica_op *root) {
  return walk_next(op, root, op == root || !run->skips_functions || !is_isolated_function(op));
}

static bool legalize_listed(driver *run, mica_op *op) {
  if (context_is_halted(run->context))
    return false;
  mica_arena *scratch = mica_context_scratch(run->context);
  const mica_mark mark = arena_mark(scratch);
  run->attempts.count = 0;
  const bool is_legal = legalize(run, op, NULL) || report_failure(run, op);
  if (is_legal && run->tentative && mica_capture_first(run->tentative)) {
    mica_capture_end(run->tentative, true);
    run->tentative = mica_capture_begin(run->context);
  }
  arena_rewind(scratch, mark);
  return is_legal;
}

// A pattern may erase ops whose turn is still to come. A checkpoint keeps those in memory, and otherwise a pin must.
static bool legalize_all(driver *run, mica_op *root) {
  thread_state *thread = context_thread(run->context);
  const bool pins = !thread->checkpoints.count;
  const uint32_t pin = thread->pin_depth;
  if (pins && pin == OP_PINS)
    return MICA_OP_ERROR(root, "cannot be converted, since rewriting nests at most {} deep", OP_PINS);
  mica_list *list = mica_list_create(&thread->scratch);
  for (mica_op *op = root; (op = next_op(run, op, root));) {
    mica_list_push(list, op);
    if (pins)
      op_pin(op, pin);
  }
  mica_op **ops = mica_list_items(list);
  bool converted = true;
  thread->pin_depth += pins;
  mica_listener_push(run->context, note_creation, run);
  for (size_t i = 0, count = mica_list_count(list); i < count; i++)
    if (!pins || op_unpin(thread, ops[i], pin))
      converted = converted && legalize_listed(run, ops[i]);
  mica_listener_pop(run->context);
  thread->pin_depth -= pins;
  return converted;
}

static bool report_cast(const mica_op *cast) {
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(cast, MICA_ERROR, "is not legal, and no materializer replaces it");
  for (size_t i = 0; i < op_result_count(cast); i++) {
    const mica_value *result = op_result(cast, i);
    if (!result->first_use)
      continue;
    const mica_op *user = use_op(result->first_use);
    mica_diagnostic *note = MICA_ADD_NOTE(error, user->loc, "'{}' needs {}", user->kind->name, result->type);
    if (op_operand_count(cast) == 1)
      MICA_APPEND(note, ", but the value is {}", op_operand(cast, 0)->type);
    else
      MICA_APPEND(note, ", but the value is split into {}", op_operand_count(cast));
  }
  return mica_diagnostic_emit(error);
}

static mica_list *list_casts(const driver *run, const mica_op *root) {
  mica_list *casts = mica_list_create(mica_context_scratch(run->context));
  for (const mica_op *op = root; (op = next_op(run, op, root));)
    if (op->kind == run->cast)
      mica_list_push(casts, op);
  return casts;
}

static void settle_casts(const driver *run, const mica_op *root) {
  mica_list *needed = casts_reconcile(run->context, list_casts(run, root));
  if (!mica_list_count(needed))
    return;
  casts_materialize(run->conversion, needed);
  if (run->shares_casts)
    casts_share(run->context, list_casts(run, root));
}

static bool may_be_left(driver *run, const mica_op *op) {
  const bool is_unnamed_cast = op->kind == run->cast && treatment_of(run, op)->rule == &run->conversion->rest;
  return (is_unnamed_cast && run->mode == MICA_CONVERT_PARTIALLY) || may_stay(run, legality_of(run, op));
}

// Materializers make ops too, and a pattern may change one that was legal when its turn came.
static bool check_result(driver *run, const mica_op *root) {
  const mica_op *op = next_op(run, root, root);
  while (op && may_be_left(run, op))
    op = next_op(run, op, root);
  if (!op)
    return true;
  return op->kind == run->cast ? report_cast(op)
                               : MICA_OP_ERROR(op, "is not legal, and is left when the conversion is done");
}

bool driver_convert(driver *run, mica_op *root) {
  mica_arena *scratch = mica_context_scratch(run->context);
  const mica_mark mark = arena_mark(scratch);
  bool converted = legalize_all(run, root);
  if (converted) {
    settle_casts(run, root);
    converted = check_result(run, root);
  }
  arena_rewind(scratch, mark);
  return converted;
}

static void release(void *data) {
  driver *run = data;
  for (size_t i = 0; i < run->treatments.count; i++)
    VECTOR_FREE(run->context, run->treatments.items[i].candidates);
  VECTOR_FREE(run->context, run->treatments);
  VECTOR_FREE(run->context, run->made);
  VECTOR_FREE(run->context, run->attempts);
}

driver *driver_create(mica_arena *arena, const mica_conversion *conversion, const mica_patterns *patterns,
                      mica_conversion_mode mode) {
  driver *run = MICA_NEW(arena, driver, 1);
  *run = (driver){.context = arena->context,
                  .conversion = conversion,
                  .patterns = patterns,
                  .mode = mode,
                  .cast = mica_op_kind_get(arena->context, MICA_STR(CAST_NAME)),
                  .rewriter = {.builder = mica_builder_create(arena), .conversion = conversion}};
  mica_arena_defer(arena, release, run);
  return run;
}

// The IR is not valid between patterns, so the whole conversion counts as one rewrite.
bool mica_conversion_apply(const mica_conversion *conversion, mica_op *root, const mica_patterns *patterns,
                           mica_conversion_mode mode) {
  if (!USABLE(root))
    return false;
  mica_context *context = op_context(root);
  if (conversion)
    conversion_check_names(conversion, root->loc);
  if (!mica_rewrite_begin(root, "convert"))
    return true;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  driver *run = driver_create(scratch, conversion, patterns, mode);
  mica_checkpoint_open(context);
  const bool converted = driver_convert(run, root);
  (converted ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  arena_rewind(scratch, mark);
  mica_rewrite_end(context);
  return converted;
}
