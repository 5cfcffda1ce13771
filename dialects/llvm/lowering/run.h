// What the files that lower to `llvm` share.
#ifndef MICA_LLVM_LOWERING_RUN_H
#define MICA_LLVM_LOWERING_RUN_H

#include "../parts.h"

#include <mica/convert.h>
#include <mica/llvm_lowering.h>

// One pass on one root.
typedef struct lowering_job {
  mica_context *context;
  mica_op *root;
  const mica_pass *pass;
  mica_arena *arena;
  MICA_VECTOR(mica_llvm_lowering) * lowerings; // All that are registered.
  const char *dialects;                        // Those to lower, with commas between, or empty for all.
  mica_conversion_mode mode;
  bool is_plain;                   // Whether the convention is.
  uint32_t stated_width;           // Of an index, by the pass's option. Zero if it has none.
  const mica_llvm_rule *constants; // For the dialects that have no lowering.
  mica_list *runs;
  mica_list *samples; // See census.c.
  uint64_t sampled_at;

  // These are only for a rule that has been allowed to leave its function.
  mica_symbols *symbols; // Only for whether a name is taken, since symbols are being replaced.
  mica_map *free_names;  // For each name of a library, the last module that left it free,
  mica_map *taken_names; // and the last that did not.
  size_t string_count;
} lowering_job;

// The part of a job that each thread has to itself.
typedef struct lowering_run {
  lowering_job *job;
  mica_context *context;
  mica_arena *arena;
  uint32_t index_width;   // At the op that is being lowered.
  const mica_type *index; // The integer of that width.
  mica_map *types;        // What each has become, with that index.
  size_t depth;           // Of the type that is being converted.
  mica_map *likenesses;   // See rows.c.
  mica_map *library;      // The references that `mica_llvm_call` has made.
} lowering_run;

// What each `mica_llvm_site` is the start of.
typedef struct whole_site {
  mica_llvm_site site;
  lowering_run *run;
} whole_site;

static inline lowering_run *run_of(const mica_llvm_site *site) {
  return ((const whole_site *)site)->run;
}

// Whether a public call has an argument that it needs. Reports it otherwise.
#define IS_GIVEN(context, argument)                                                                                    \
  ((argument) || MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "{} was given a null '{}'", __func__, #argument))

// census.c
// The first op of each kind inside the root.
const mica_list *llvm_lowering_samples(lowering_job *job);
// Whether the root holds an op of a dialect.
bool llvm_lowering_meets(lowering_job *job, const char *dialect);

// types.c
// Takes up the width that an index has at `op`.
void llvm_lowering_focus(const mica_op *op, void *user_data);
// Whether a type becomes itself.
bool llvm_lowering_keeps(lowering_run *run, const mica_type *type);
const mica_type *llvm_lowering_type_rule(const mica_type *type, const mica_conversion *conversion, void *run);

// rules.c
bool llvm_lowering_add_rules(lowering_run *run, const mica_llvm_lowering *lowering, mica_patterns *patterns);
// A rule for each kind of `constant` op inside the root whose dialect has no lowering.
const mica_llvm_rule *llvm_lowering_constant_rules(lowering_job *job);

// library.c
bool llvm_lowering_declare_library(const lowering_job *job);

// names.c
bool llvm_lowering_rename_private(mica_op *root);

#endif
