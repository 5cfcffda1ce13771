// Dialect conversion: rewriting ops until all are legal, and changing types on the way.
//
//     mica_conversion *conversion = mica_conversion_create(arena);
//     mica_conversion_set_legal(conversion, "arith, func, builtin.module");
//     mica_conversion_add_type_rule(conversion, lower_type, NULL);
//     return mica_conversion_apply(conversion, module, patterns, MICA_CONVERT_FULLY);
//
// Patterns are those of mica/rewrite.h, and their changes happen at once. Where converted code meets code that is not
// converted yet, a `builtin.unrealized_conversion_cast` stands between the two until both are.
#ifndef MICA_CONVERT_H
#define MICA_CONVERT_H

#include <mica/rewrite.h>

// What is legal, and how types change. Once it is set up, it may be applied on several threads at once.
typedef struct mica_conversion mica_conversion;

// It lives as long as `arena`.
MICA_API mica_conversion *mica_conversion_create(mica_arena *arena);

// Legality. `names` has ops and dialects, with commas between, or is NULL for all the rest. What is said of an op wins
// over what is said of its dialect, and otherwise the latest counts.

typedef bool (*mica_legality_fn)(const mica_op *op, const mica_conversion *conversion, void *user_data);

MICA_API void mica_conversion_set_legal(mica_conversion *conversion, const char *names);
MICA_API void mica_conversion_set_illegal(mica_conversion *conversion, const char *names);
// Each such op is legal if `is_legal` says so, and illegal otherwise.
MICA_API void mica_conversion_set_dynamic(mica_conversion *conversion, const char *names, mica_legality_fn is_legal,
                                          void *user_data);
// A `mica_legality_fn`: whether the op's operands, results, block arguments and type attributes all keep their types.
MICA_API bool mica_conversion_has_legal_types(const mica_op *op, const mica_conversion *conversion, void *user_data);

// Types

// Gives the type that replaces `type`, or NULL to leave it to the other rules.
typedef const mica_type *(*mica_type_rule_fn)(const mica_type *type, const mica_conversion *conversion,
                                              void *user_data);

// The latest rule is asked first.
MICA_API void mica_conversion_add_type_rule(mica_conversion *conversion, mica_type_rule_fn rule, void *user_data);
// What the rules make of a type. One that no rule takes is rebuilt from its converted parts, so functions and
// containers need no rules. NULL after a diagnostic if that gives no valid type.
MICA_API const mica_type *mica_conversion_type(const mica_conversion *conversion, const mica_type *type);

// Builds ops that turn `value` into one of `type`, or builds nothing and returns NULL.
typedef mica_value *(*mica_materialize_fn)(mica_builder *builder, mica_value *value, const mica_type *type,
                                           void *user_data);

// Materializers replace the casts that are still needed when all patterns are done. The latest is asked first.
MICA_API void mica_conversion_add_materializer(mica_conversion *conversion, mica_materialize_fn materialize,
                                               void *user_data);

// Converting

typedef enum mica_conversion_mode {
  MICA_CONVERT_PARTIALLY, // Only illegal ops must go. Others are converted where they can be, and casts may be left.
  MICA_CONVERT_FULLY,     // Only legal ops may be left.
} mica_conversion_mode;

// Converts the ops inside `root`, outer ones first. A pattern counts only if the ops that it makes can be converted in
// turn; if not, or if it returns false, its changes are undone and the next is tried. Returns false, with the IR as it
// was, after an error that names the op, each pattern that was tried and why it failed.
MICA_API bool mica_conversion_apply(const mica_conversion *conversion, mica_op *root, const mica_patterns *patterns,
                                    mica_conversion_mode mode);

// For the patterns of a conversion. Under any other driver no type changes.

MICA_API const mica_type *mica_rewriter_convert_type(mica_rewriter *rewriter, const mica_type *type);
// A value as one of its converted type, usable at the builder's point. NULL if `value` is, or has no such type.
MICA_API mica_value *mica_rewriter_convert_value(mica_rewriter *rewriter, mica_value *value);
// The same for all the operands of an op, in the scratch arena.
MICA_API mica_value **mica_rewriter_convert_operands(mica_rewriter *rewriter, const mica_op *op);
// Like `mica_op_replace`, but the values may have other types than the results. Returns false if one is NULL.
MICA_API bool mica_rewriter_replace(mica_rewriter *rewriter, mica_op *op, mica_value *const *values, size_t count);
// Gives the arguments of each block of a region their converted types. Returns false if one has none.
MICA_API bool mica_rewriter_convert_region(mica_rewriter *rewriter, mica_region *region);

// A pattern's `rewrite` hook that keeps an op and converts its operands, results, block arguments and type attributes.
// It is all that the signatures of functions, calls, returns, branches and structured control flow need.
MICA_API bool mica_convert_signature(mica_op *op, mica_rewriter *rewriter);

#endif
