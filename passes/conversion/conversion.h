// What the files of the conversion framework share.
#ifndef MICA_CONVERSION_CONVERSION_H
#define MICA_CONVERSION_CONVERSION_H

#include "rewrite/patterns.h"

#include <mica/builder.h>
#include <mica/convert.h>

#define CAST_NAME "builtin.unrealized_conversion_cast"

typedef enum legality { LEGALITY_UNSTATED, LEGALITY_LEGAL, LEGALITY_ILLEGAL } legality;

// What has been said of some ops: `is_legal` decides if it is set.
typedef struct legality_rule {
  legality fixed;
  mica_legality_fn is_legal;
  void *user_data;
} legality_rule;

typedef struct type_rule {
  mica_type_rule_fn convert;
  void *user_data;
  const struct type_rule *earlier;
} type_rule;

typedef struct materializer {
  mica_materialize_fn build;
  void *user_data;
  const struct materializer *earlier;
} materializer;

struct mica_conversion {
  mica_arena *arena;
  mica_map *by_name; // From the name of an op or a dialect, as a string attribute, to its `legality_rule`.
  legality_rule rest;
  const type_rule *type_rules;
  const materializer *materializers;
};

// The rule that governs ops of a kind.
const legality_rule *conversion_rule_for(const mica_conversion *conversion, const mica_op_kind *kind);
// An attribute with the types in it converted, but not those of constants. Quietly NULL if one cannot be.
const mica_attr *conversion_try(const mica_conversion *conversion, const mica_attr *attr);

// Removes the casts inside `root` that cancel out or are unused. Returns the others in order, in the scratch arena.
mica_list *casts_reconcile(mica_op *root);

#endif
