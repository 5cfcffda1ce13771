// The tables through which passes cache Mica's own analyses.
#include <mica/analysis.h>

static void *compute(mica_op *op, mica_arena *arena, mica_pass *pass, void *kind) {
  (void)pass;
  switch ((mica_analysis_kind)(uintptr_t)kind) {
  case MICA_ANALYSIS_DOMINANCE:
    return mica_dominance_create(arena);
  case MICA_ANALYSIS_POST_DOMINANCE:
    return mica_dominance_create_post(arena);
  case MICA_ANALYSIS_LOOPS:
    return mica_loops_create(arena);
  case MICA_ANALYSIS_LIVENESS:
    return mica_liveness_create(arena);
  case MICA_ANALYSIS_SYMBOL_USES:
    return mica_symbol_uses_create(arena, op);
  default:
    return mica_call_graph_create(arena, op);
  }
}

#define BUILTIN(kind, name) [kind] = {MICA_ANALYSIS(name), .compute = compute, .user_data = (void *)(kind)}

const mica_analysis_def *mica_analysis_builtin(mica_analysis_kind kind) {
  static const mica_analysis_def defs[] = {
      BUILTIN(MICA_ANALYSIS_DOMINANCE, "mica.dominance"),
      BUILTIN(MICA_ANALYSIS_POST_DOMINANCE, "mica.post_dominance"),
      BUILTIN(MICA_ANALYSIS_LOOPS, "mica.loops"),
      BUILTIN(MICA_ANALYSIS_LIVENESS, "mica.liveness"),
      BUILTIN(MICA_ANALYSIS_SYMBOL_USES, "mica.symbol_uses"),
      BUILTIN(MICA_ANALYSIS_CALL_GRAPH, "mica.call_graph"),
  };
  return (size_t)kind < MICA_COUNT(defs) ? &defs[kind] : NULL;
}
