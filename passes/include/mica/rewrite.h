// Rewrite patterns, and the greedy driver that applies them.
//
// A pattern changes the IR with the ordinary calls of mica/ir.h and mica/builder.h; the driver listens. A simple one is
// a line of text, in the language of docs/patterns.md:
//
//     {MICA_RULE("(bits.rotl $x (constant 0)) -> $x")},
//     {MICA_PATTERN("merge-rotations", "bits.rotl"), .rewrite = merge_rotations},
#ifndef MICA_REWRITE_H
#define MICA_REWRITE_H

#include <mica/base.h>

typedef struct mica_rewriter mica_rewriter;

#define MICA_PATTERN(name_, root_) .size = sizeof(mica_pattern_def), .name = (name_), .root = (root_)
#define MICA_RULE(rule_) .size = sizeof(mica_pattern_def), .rule = (rule_)

typedef struct mica_pattern_def {
  size_t size;
  const char *name; // Shown by traces. A rule with none goes by its text.
  const char *root; // The names of the ops to try it on, with commas between. NULL for every op.
  // Changes the IR and returns true, or changes nothing and returns false.
  bool (*rewrite)(mica_op *op, mica_rewriter *rewriter);
  const char *rule; // Stands in for `root` and `rewrite`.
  // Runs once a rule has matched `op`, and may veto it or bind more variables. It must not change the IR.
  bool (*guard)(const mica_op *op, mica_rewriter *rewriter);
  int32_t benefit; // Higher ones are tried first, and equal ones in the order they were added.
  void *user_data;
} mica_pattern_def;

// A builder that starts before the op being rewritten, with its location.
MICA_API mica_builder *mica_rewriter_builder(mica_rewriter *rewriter);
MICA_API void *mica_rewriter_user_data(const mica_rewriter *rewriter);
// Says why the pattern does not apply, for whoever asks, and returns false. The reason is not copied.
MICA_API bool mica_rewriter_decline(mica_rewriter *rewriter, const char *reason);

// For a guard: what the rule's `$name` matched, as a value or as a constant or attribute. NULL if it is not that.
MICA_API mica_value *mica_rewriter_value(const mica_rewriter *rewriter, const char *name);
MICA_API const mica_attr *mica_rewriter_attr(const mica_rewriter *rewriter, const char *name);
// For a guard: gives an attribute to a variable that only the rule's right side has. False if `attr` is NULL.
MICA_API bool mica_rewriter_bind(mica_rewriter *rewriter, const char *name, const mica_attr *attr);

// Pattern sets. Once filled, a set may be applied on several threads at once.

typedef struct mica_patterns mica_patterns;

// An empty set that lives as long as `arena`.
MICA_API mica_patterns *mica_patterns_create(mica_arena *arena);
// Adds an array of tables, which must outlive the set. Returns false after a diagnostic.
MICA_API bool mica_patterns_add(mica_patterns *patterns, const mica_pattern_def *defs);
// The patterns of all registered dialects. The context owns the set.
MICA_API const mica_patterns *mica_patterns_canonical(mica_context *context);

#define MICA_GREEDY_OPTIONS .size = sizeof(mica_greedy_options)

typedef struct mica_greedy_options {
  size_t size;
  bool keep_blocks;  // Leave unreachable blocks and dead block arguments alone.
  bool merge_blocks; // Merge identical blocks, adding arguments where they differ.
} mica_greedy_options;

// Folds, applies patterns and erases dead ops inside `root` until nothing changes, looking again only at what a change
// touched. `patterns` and `options` may be NULL. Returns false after a diagnostic if the patterns never settle.
MICA_API bool mica_rewrite_greedily(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options);

#endif
