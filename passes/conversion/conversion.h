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
  mica_type_rule_fn convert; // NULL if it is `splitter` that counts.
  void *user_data;
  mica_split_rule splitter;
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
  mica_list *names;  // Those, in the order that they were given.
  legality_rule rest;
  const type_rule *type_rules;
  bool may_split;
  const materializer *materializers;
  mica_conversion_focus_fn focus;
  void *focus_data;
};

// Warns of each name in the conversion's target that can match no op and seems mistaken.
void conversion_check_names(const mica_conversion *conversion, mica_loc loc);
// The rule that governs ops of a kind.
const legality_rule *conversion_rule_for(const mica_conversion *conversion, const mica_op_kind *kind);
// An attribute with the types in it converted, but not those of constants. Quietly NULL if one cannot be.
const mica_attr *conversion_try(const mica_conversion *conversion, const mica_attr *attr);
// The rule that splits a type, with the types of its parts in a new list in the scratch arena. NULL if none does.
const mica_split_rule *conversion_find_split(const mica_conversion *conversion, const mica_type *type,
                                             mica_list **parts);

// What a row of types becomes. Those for the one at index `i` lie from `starts[i]` up to `starts[i + 1]`.
typedef struct type_spread {
  const mica_type *const *types;
  const size_t *starts;
  bool is_one_to_one;
} type_spread;

// Converts a row of types, in the scratch arena. Quietly false if one cannot be. `conversion` may be NULL.
bool conversion_spread(const mica_conversion *conversion, mica_context *context, const mica_type *const *types,
                       size_t count, type_spread *spread);

static inline size_t spread_width(const type_spread *spread, size_t index) {
  return spread->starts[index + 1] - spread->starts[index];
}

// The same for a pattern, which declines if this is false.
bool rewriter_spread(mica_rewriter *rewriter, const mica_type *const *types, size_t count, type_spread *spread);
// Like `conversion_try`, for a pattern.
const mica_attr *rewriter_convert(mica_rewriter *rewriter, const mica_attr *attr);

// Whether the values have exactly these types.
bool values_have_types(mica_value_list values, const mica_type *const *types, size_t count);
// The values as one of `type`, or the value as `count` of `types`, through a cast unless they are that already.
mica_value *cast_to_one(mica_builder *builder, mica_value_list values, const mica_type *type);
void cast_to_many(mica_builder *builder, mica_value *value, const mica_type *const *types, size_t count,
                  mica_value **results);

// Replaces what it can of a list of casts by the ops of materializers.
void casts_materialize(const mica_conversion *conversion, mica_list *casts);
// Removes those of a list of casts that cancel out or are unused. Returns the others in order, in the scratch arena.
mica_list *casts_reconcile(mica_context *context, const mica_list *ops);
// Has the first of the listed casts of one value to one type stand for the others.
void casts_share(mica_context *context, const mica_list *casts);

#endif
