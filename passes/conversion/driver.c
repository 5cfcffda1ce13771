// The conversion driver: a search, with backtracking, for patterns that lead from each op to legal ones.
//
// Each pattern runs under a checkpoint of its own, which also covers the conversion of the ops that it made, and one
// more is around the whole. That outer one keeps erased ops in memory, so a list of ops can simply be checked for them.
#include "conversion/conversion.h"
#include "ir/misuse.h"

// A pattern that failed on an op. Those that failed on what it made come after it.
typedef struct attempt {
  const char *pattern_name, *op_name;
  mica_loc loc;
  const char *reason;  // Why it declined, if it says.
  const char *culprit; // The name of an op that it left and that could not be converted, or NULL.
} attempt;

// A pattern whose ops are being converted.
typedef struct frame {
  const pattern *applied;
  const mica_op_kind *kind;
  const struct frame *outer;
} frame;

typedef struct driver {
  mica_context *context;
  const mica_conversion *conversion;
  const mica_patterns *patterns;
  mica_conversion_mode mode;
  const mica_op_kind *cast;
  mica_map *rules; // By op kind.
  mica_rewriter rewriter;
  VECTOR(mica_op *) made;
  VECTOR(attempt) attempts;
} driver;

static void note_creation(const mica_change *change, void *user_data) {
  driver *run = user_data;
  if (change->kind == MICA_CHANGE_OP_CREATED)
    VECTOR_PUSH(run->context, run->made, change->op);
}

static legality legality_of(const driver *run, const mica_op *op) {
  const legality_rule *rule = mica_map_get(run->rules, op->kind);
  if (!rule) {
    rule = conversion_rule_for(run->conversion, op->kind);
    mica_map_set(run->rules, op->kind, rule);
  }
  if (!rule->is_legal)
    return rule->fixed;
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
  const char *before = mica_context_set_activity(run->context, MICA_ACTIVITY_PATTERN, candidate->def.name);
  const bool applied = pattern_apply(candidate, op, &run->rewriter);
  mica_context_set_activity(run->context, MICA_ACTIVITY_PATTERN, before);
  return applied;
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
  pattern_vector candidates = {0};
  if (run->patterns)
    patterns_find(run->patterns, op, true, &candidates);
  bool converted = false;
  for (size_t i = 0; !converted && i < candidates.count; i++)
    converted = try_pattern(run, op, &(frame){candidates.items[i], op->kind, outer});
  VECTOR_FREE(run->context, candidates);
  if (!converted && !may_stay(run, state))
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

static bool legalize_all(driver *run, mica_op *root) {
  mica_arena *scratch = mica_context_scratch(run->context);
  mica_list *ops = mica_list_create(scratch);
  MICA_EACH_NESTED_OP (op, root)
    mica_list_push(ops, op);
  const mica_mark mark = arena_mark(scratch);
  for (size_t i = 0; i < mica_list_count(ops); i++) {
    if (context_is_halted(run->context))
      return false;
    if (!legalize(run, mica_list_at(ops, i), NULL))
      return report_failure(run, mica_list_at(ops, i));
    arena_rewind(scratch, mark);
  }
  return true;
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

// Materializers make ops too, and a pattern may change one that was legal when its turn came.
static bool finish(driver *run, mica_op *root) {
  casts_materialize(run->conversion, casts_reconcile(root));
  MICA_EACH_NESTED_OP (op, root) {
    const bool is_cast = op->kind == run->cast;
    if (is_cast && run->mode == MICA_CONVERT_PARTIALLY &&
        conversion_rule_for(run->conversion, op->kind) == &run->conversion->rest)
      continue;
    if (!may_stay(run, legality_of(run, op)))
      return is_cast ? report_cast(op) : MICA_OP_ERROR(op, "is not legal, and is left when the conversion is done");
  }
  return true;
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
  driver run = {.context = context,
                .conversion = conversion,
                .patterns = patterns,
                .mode = mode,
                .cast = mica_op_kind_get(context, MICA_STR(CAST_NAME)),
                .rules = mica_map_create(scratch),
                .rewriter = {.builder = mica_builder_create(scratch), .conversion = conversion}};
  mica_checkpoint_open(context);
  mica_listener_push(context, note_creation, &run);
  bool converted = legalize_all(&run, root);
  mica_listener_pop(context);
  converted = converted && finish(&run, root);
  (converted ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  VECTOR_FREE(context, run.made);
  VECTOR_FREE(context, run.attempts);
  arena_rewind(scratch, mark);
  mica_rewrite_end(context);
  return converted;
}
