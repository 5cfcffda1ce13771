// `canonicalize`: the greedy driver with every dialect's patterns.
#include "analysis/tasks.h"
#include "manager/scanner.h"
#include "rewrite/patterns.h"

#include <mica/pass.h>

typedef struct canonicalizer {
  const mica_patterns *all, *enabled;
  mica_greedy_options options;
} canonicalizer;

typedef enum region_simplification { SIMPLIFY_NOTHING, SIMPLIFY_NORMALLY, SIMPLIFY_AGGRESSIVELY } region_simplification;

static bool list_has(const char *list, const char *name) {
  scanner input = scanner_over(mica_str_from(list));
  do {
    scanner_peek(&input);
    if (mica_str_is(scanner_balanced(&input, ","), name))
      return true;
  } while (scanner_accept(&input, ","));
  return false;
}

static bool is_enabled(const char *name, const void *pass) {
  const char *enabled = mica_pass_option_text(pass, "enable-patterns");
  return (!*enabled || list_has(enabled, name)) && !list_has(mica_pass_option_text(pass, "disable-patterns"), name);
}

// MLIR writes -1 for no limit.
static uint64_t limit_option(const mica_pass *pass, const char *name) {
  const int64_t limit = mica_pass_option_int(pass, name);
  return limit < 0 ? 0 : (uint64_t)limit;
}

static const mica_patterns *enabled_among(const mica_patterns *all, const mica_pass *pass, mica_arena *arena) {
  const bool chooses =
      *mica_pass_option_text(pass, "enable-patterns") || *mica_pass_option_text(pass, "disable-patterns");
  return chooses ? patterns_filter(all, arena, is_enabled, pass) : all;
}

static const void *prepare(mica_pass *pass, mica_arena *arena) {
  const mica_patterns *patterns = mica_patterns_canonical(mica_arena_context(arena));
  if (!patterns)
    return NULL;
  const int64_t simplification = mica_pass_option_int(pass, "region-simplify");
  canonicalizer *state = MICA_NEW(arena, canonicalizer, 1);
  *state = (canonicalizer){
      patterns,
      enabled_among(patterns, pass, arena),
      {MICA_GREEDY_OPTIONS, .keep_blocks = simplification == SIMPLIFY_NOTHING,
       .merge_blocks = simplification == SIMPLIFY_AGGRESSIVELY, .bottom_up = !mica_pass_option_int(pass, "top-down"),
       .max_rounds = limit_option(pass, "max-iterations"), .max_rewrites = limit_option(pass, "max-num-rewrites"),
       .must_settle = mica_pass_option_int(pass, "test-convergence")}};
  return state;
}

// An earlier pass may have built the first op of a dialect that was dormant, and so brought in its patterns.
static bool run(mica_op *op, mica_pass *pass) {
  const canonicalizer *state = mica_pass_state(pass);
  mica_context *context = mica_op_context(op);
  const mica_patterns *all = mica_patterns_canonical(context);
  if (!all)
    return false;
  const mica_patterns *enabled =
      all == state->all ? state->enabled : enabled_among(all, pass, mica_context_scratch(context));
  if (op_has(op, MICA_TRAIT_SYMBOL_TABLE) && dialects_rewrite_in_parallel(context))
    return rewrite_greedily_in_parallel(op, enabled, &state->options);
  return mica_rewrite_greedily(op, enabled, &state->options);
}

const mica_pass_def canonicalize_pass = {
    MICA_PASS("canonicalize", "Folds ops, applies every dialect's patterns and erases dead code."),
    .title = "Canonicalizer",
    .options = "max-iterations: int = 10, max-num-rewrites: int = -1, "
               "region-simplify: disabled | normal | aggressive = normal, test-convergence: bool = false, "
               "top-down: bool = true, disable-patterns: string, enable-patterns: string",
    .prepare = prepare,
    .run = run,
};
