// Where the parts of an op's custom syntax go, and what its table adds to them.
#ifndef MICA_OP_RECIPE_H
#define MICA_OP_RECIPE_H

#include "op/op.h"

enum { SORTED_KINDS = PART_GROUP };

typedef struct op_recipe {
  uint32_t totals[SORTED_KINDS]; // How many of each kind of part the op has.
  uint32_t *indices;             // For each part of the draft, its index among those.
  const mica_type **types;       // Of the operands, and then of the results.
  const mica_attr **sizes;       // For each attribute field, the sizes or the empty index list that it holds, or NULL.
} op_recipe;

// Works out the draft's recipe, in the scratch arena. Returns false after a diagnostic.
bool recipe_derive(mica_parser *parser, op_recipe *recipe);
// Adds to the draft what the op's `infer_results` hook gives, unless its syntax has a place for result types.
bool add_inferred_results(mica_parser *parser);

#endif
