// One run of a pass that lowers to `llvm`: what its files share.
#ifndef MICA_LLVM_LOWERING_RUN_H
#define MICA_LLVM_LOWERING_RUN_H

#include "../parts.h"

#include <mica/convert.h>
#include <mica/llvm_lowering.h>

typedef struct lowering_run {
  mica_context *context;
  mica_op *root;
  const mica_pass *pass;
  mica_arena *arena;
  MICA_VECTOR(mica_llvm_lowering) * lowerings; // All that are registered.
  bool is_plain;                               // Whether the convention is.
  uint32_t stated_width;                       // Of an index, by the pass's option. Zero if it has none.
  const mica_type *index;                      // At the op that is being lowered.
  mica_map *types;                             // What each has become, with that index.
  size_t depth;                                // Of the type that is being converted.
  mica_symbols *symbols;                       // Only for whether a name is taken, since symbols are being replaced.
  mica_map *library;                           // The references that `mica_llvm_call` has made.
  mica_map *free_names;                        // For each name of a library, the last module that left it free,
  mica_map *taken_names;                       // and the last that did not.
  size_t string_count;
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

// types.c
// Takes up the width that an index has at `op`.
void llvm_lowering_move_to(lowering_run *run, const mica_op *op);
const mica_type *llvm_lowering_type_rule(const mica_type *type, const mica_conversion *conversion, void *run);

// rules.c
bool llvm_lowering_add_rules(lowering_run *run, const mica_llvm_lowering *lowering, mica_patterns *patterns);

// Adds a rule for each op with the `constant` trait whose dialect has no lowering.
bool llvm_lowering_add_constants(lowering_run *run, mica_patterns *patterns);

// library.c
bool llvm_lowering_declare_library(const lowering_run *run);

// names.c
bool llvm_lowering_rename_private(mica_op *root);

#endif
