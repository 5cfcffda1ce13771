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
typedef struct mica_source mica_source; // mica/context.h

#define MICA_PATTERN(name_, root_) .size = sizeof(mica_pattern_def), .name = (name_), .root = (root_)
#define MICA_RULE(rule_) .size = sizeof(mica_pattern_def), .rule = (rule_)

typedef struct mica_pattern_def {
  size_t size;
  const char *name; // Shown by traces. A rule with none goes by its text.
  const char *root; // The ops to try it on: names with commas between, `@` and an interface, or NULL for every op.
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
// Here and below, a name that the rule lacks is an error.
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
// Adds a file of rules. Returns false after a diagnostic for each faulty one.
MICA_API bool mica_patterns_add_source(mica_patterns *patterns, const mica_source *source);
// What `canonicalize` applies: the patterns of all registered dialects. The context owns the set. Returns NULL after a
// diagnostic if one is faulty.
MICA_API const mica_patterns *mica_patterns_canonical(mica_context *context);
// Adds a file of rules to those, ahead of the dialects' own. Returns false after a diagnostic.
MICA_API bool mica_patterns_extend_canonical(mica_context *context, const mica_source *source);

#define MICA_GREEDY_OPTIONS .size = sizeof(mica_greedy_options)

typedef struct mica_greedy_options {
  size_t size;
  bool keep_blocks;  // Leave dead block arguments alone. Unreachable blocks go even so, since they may be nonsense.
  bool merge_blocks; // Merge identical blocks, adding arguments where they differ.
  bool bottom_up;    // Start from the last op.
  // A round looks at every op, and then at whatever its rewrites touch. Zero is no limit.
  uint64_t max_rounds;
  uint64_t max_rewrites; // How often patterns may apply in each round.
  bool must_settle;      // Stopping at a limit is an error.
} mica_greedy_options;

// Folds, applies patterns and erases dead ops inside `root` until nothing changes, and gathers constants at the top of
// each isolated region. `patterns` and `options` may be NULL. Returns false after a diagnostic if the patterns never
// settle, or one misreports what it did.
MICA_API bool mica_rewrite_greedily(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options);

// Limiting and observing rewrites. A rewrite is one step of a pass that leaves the IR valid: a fold, a pattern, an
// erasure, an inlined call. While a context has a limit or an observer, it counts them and runs pipelines on one
// thread.

#define MICA_NO_REWRITE_LIMIT UINT64_MAX

// Allows `limit` more rewrites, counting from one again. Passes still run after that, but change nothing.
MICA_API void mica_rewrites_set_limit(mica_context *context, uint64_t limit);
// How many rewrites have been counted.
MICA_API uint64_t mica_rewrites_count(mica_context *context);

// One attempt at a rewrite. Its strings last until the observer returns. Later releases may add fields at the end.
typedef struct mica_rewrite_event {
  const char *name;    // A pattern's name, or "fold arith.addi", "erase dead op" and the like.
  const char *op_name; // Of the op that it was tried on, which may be gone.
  mica_loc loc;
  uint64_t number;    // Which rewrite this was, or zero if it did not apply.
  const char *reason; // Why it did not apply, or NULL.
} mica_rewrite_event;

typedef void (*mica_observer_fn)(const mica_rewrite_event *event, void *user_data);

// Sets the function that hears of each rewrite, and of each pattern that declines. NULL removes it.
MICA_API void mica_rewrites_observe(mica_context *context, mica_observer_fn observer, void *user_data);
// An observer that reports each event as a remark. Its user data is the context.
MICA_API void mica_rewrites_explain(const mica_rewrite_event *event, void *context);

// A pass that changes the IR by itself puts these around each step, which can then be bisected and is named in traces.
// If the first returns false, the limit is reached: skip the step and the second call. Steps do not nest, and the name
// is not copied.
MICA_API bool mica_rewrite_begin(const mica_op *op, const char *name);
MICA_API void mica_rewrite_end(mica_context *context);

#endif
