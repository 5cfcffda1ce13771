// The inside of pattern sets, and of the rewriter that a pattern is handed.
#ifndef MICA_REWRITE_PATTERNS_H
#define MICA_REWRITE_PATTERNS_H

#include "rewrite/monitor.h"

#include <mica/interfaces.h>

typedef struct pattern {
  mica_pattern_def def;    // With a name.
  const struct rule *rule; // NULL for one that is written in C.
  size_t order;            // In its set.
} pattern;

// The patterns for one kind of op, for the ops with one interface, or for all.
typedef struct pattern_group {
  mica_list *all;
  struct index_node *index;
} pattern_group;

typedef struct interface_group {
  struct interface_group *next;
  mica_interface interface;
  pattern_group group;
} interface_group;

struct mica_patterns {
  mica_arena *arena;
  mica_list *all;
  pattern_group *groups; // By the index of the op's kind.
  size_t group_count;
  interface_group *by_interface;
  pattern_group wildcards;
};

enum { RULE_VARIABLE_LIMIT = 32 };

typedef struct binding {
  mica_value *value;
  const mica_attr *attr;
} binding;

struct mica_rewriter {
  mica_builder *builder;
  const pattern *current;
  const char *reason;
  const struct mica_conversion *conversion; // NULL unless a conversion is at work.
  bool is_confined;                         // To one function, while others are converted on other threads.
  bool needs_more;                          // Whether a pattern has asked to leave it.
  binding bindings[RULE_VARIABLE_LIMIT];
};

typedef VECTOR(const pattern *) pattern_vector;

static inline bool patterns_may_match(const mica_patterns *patterns, const mica_op *op) {
  for (const interface_group *each = patterns->by_interface; each; each = each->next)
    if (kind_interface(op->kind, each->interface))
      return true;
  return patterns->wildcards.all || (op->kind->index < patterns->group_count && patterns->groups[op->kind->index].all);
}

// Fills `found` with the patterns to try on an op, best first. Unless `exhaustive`, it leaves out rules that the index
// shows cannot match.
void patterns_find(const mica_patterns *patterns, const mica_op *op, bool exhaustive, pattern_vector *found);
// Tries one pattern on an op. If it declines, `rewriter->reason` may say why.
bool pattern_apply(const pattern *candidate, mica_op *op, mica_rewriter *rewriter);

// `mica_rewrite_greedily` for patterns that stay within their isolated op. It takes a module's in parallel.
bool rewrite_greedily_in_parallel(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options);

// A set of those patterns whose names `keeps` accepts.
mica_patterns *patterns_filter(const mica_patterns *patterns, mica_arena *arena,
                               bool (*keeps)(const char *name, const void *user_data), const void *user_data);

#endif
