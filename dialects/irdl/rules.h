// An IRDL definition's constraints, copied out of the IR, and the hooks that hold ops, types and attributes to them.
#ifndef MICA_IRDL_RULES_H
#define MICA_IRDL_RULES_H

#include "syntax.h"

#include <mica/core.h>

typedef enum rule_kind {
  RULE_ANY,
  RULE_IS,
  RULE_BASE,
  RULE_PARAMETRIC,
  RULE_ANY_OF,
  RULE_ALL_OF,
  RULE_REGION
} rule_kind;

// One constraint. It is a variable too: within one op or instance, all that it admits must be equal.
typedef struct rule {
  rule_kind kind;
  size_t index; // Dense in its definition.
  const struct rule **parts;
  size_t part_count;
  const mica_attr *expected; // Of RULE_IS.
  const char *base;          // "!dialect.type" or "#dialect.attribute".
  bool has_arguments;        // Of a region: `parts` are its arguments.
  size_t block_count;        // Of a region, or zero for any.
} rule;

typedef struct named_rule {
  const char *name;
  variadicity variadicity;
  const rule *rule;
} named_rule;

typedef struct rule_list {
  named_rule *items;
  size_t count, varying;
} rule_list;

// The `user_data` of a table.
typedef struct rule_set {
  size_t rule_count;
  rule_list parameters, operands, results, attributes, regions;
} rule_set;

bool irdl_verify_op(const mica_op *op);
bool irdl_verify_instance(const mica_attr *attr, mica_loc loc);

// Whether `irdl.base` can name this type or attribute of the builtin dialect.
bool irdl_is_builtin_base(mica_context *context, const char *base);
// Whether a type or attribute has this base.
bool irdl_has_base(const mica_attr *attr, const char *base);

#endif
