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

#include <mica/memory.h>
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
// containers need no rules. NULL after a diagnostic if that gives no valid type, or not exactly one.
MICA_API const mica_type *mica_conversion_type(const mica_conversion *conversion, const mica_type *type);

typedef void (*mica_conversion_focus_fn)(const mica_op *op, void *user_data);

// For rules whose answers depend on where an op is, as on its data layout: `focus` is called with each op just before a
// legality hook or a pattern is.
MICA_API void mica_conversion_set_focus(mica_conversion *conversion, mica_conversion_focus_fn focus, void *user_data);

// Builds ops that turn `value` into one of `type`, or builds nothing and returns NULL.
typedef mica_value *(*mica_materialize_fn)(mica_builder *builder, mica_value *value, const mica_type *type,
                                           void *user_data);

// Materializers replace the casts that are still needed when all patterns are done. The latest is asked first.
MICA_API void mica_conversion_add_materializer(mica_conversion *conversion, mica_materialize_fn materialize,
                                               void *user_data);

// Splitting: one type becomes many, or none

// Some values that someone else owns. This layout is fixed.
typedef struct mica_value_list {
  mica_value *const *items;
  size_t count;
} mica_value_list;

#define MICA_SPLIT_RULE .size = sizeof(mica_split_rule)

// How the values of some types come apart. The hooks see one level only: each part is converted in turn.
typedef struct mica_split_rule {
  size_t size;
  // Pushes the type of each part on `parts` and returns true, or returns false to leave `type` to the other rules.
  bool (*split)(const mica_type *type, mica_list *parts, void *user_data);
  // Optional materializers, for the casts that are still needed when all patterns are done. They build a value of
  // `type` from its parts, and one part of a value. NULL leaves the cast.
  mica_value *(*join)(mica_builder *builder, const mica_type *type, mica_value_list parts, void *user_data);
  mica_value *(*extract)(mica_builder *builder, mica_value *whole, size_t index, void *user_data);
  void *user_data;
} mica_split_rule;

// Adds a copy of `rule` to the type rules. A function type has its inputs and results split in place; any other type
// that holds a split one needs a rule of its own.
MICA_API void mica_conversion_add_split_rule(mica_conversion *conversion, const mica_split_rule *rule);
// Pushes on `types` all that the rules make of a type. Returns false after a diagnostic if one is not valid.
MICA_API bool mica_conversion_split_type(const mica_conversion *conversion, const mica_type *type, mica_list *types);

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

// Fills in a conversion and its patterns, which one thread will use. Returns false after a diagnostic.
typedef bool (*mica_conversion_setup_fn)(mica_conversion *conversion, mica_patterns *patterns, void *user_data);

// The same for large modules: it converts what is outside the functions, and then their bodies on several threads. It
// keeps no record of the IR as it was, so a failure leaves that partly converted, and perhaps invalid. `set_up` is
// called for each thread, by one at a time, and must do the same each time. A pattern for a function must leave its
// body in a function. Equal casts that are left become one.
MICA_API bool mica_convert_by_function(mica_op *root, mica_conversion_mode mode, mica_conversion_setup_fn set_up,
                                       void *user_data);
// A pattern calls this before it changes anything outside its function, and declines if it is false. It is then tried
// again when no other thread is at work, with the conversion and patterns that were set up first. Even then it must not
// erase or replace a function that has a body.
MICA_API bool mica_rewriter_leave_function(mica_rewriter *rewriter);

// For the patterns of a conversion. Under any other driver no type changes.

MICA_API const mica_type *mica_rewriter_convert_type(mica_rewriter *rewriter, const mica_type *type);
// A value as one of its converted type, usable at the builder's point. NULL if `value` is, or has no such type.
MICA_API mica_value *mica_rewriter_convert_value(mica_rewriter *rewriter, mica_value *value);
// The same for all the operands of an op, in the scratch arena.
MICA_API mica_value **mica_rewriter_convert_operands(mica_rewriter *rewriter, const mica_op *op);
// Like `mica_op_replace`, but the values may have other types than the results. Returns false if one is NULL.
MICA_API bool mica_rewriter_replace(mica_rewriter *rewriter, mica_op *op, mica_value *const *values, size_t count);
// Gives the arguments of each block of a region their converted types. Returns false if one has no valid type. Where
// one becomes many or none, all the arguments of its block are made anew.
MICA_API bool mica_rewriter_convert_region(mica_rewriter *rewriter, mica_region *region);

// The same where types may be split. The lists are in the scratch arena, and one that could not be made holds a single
// NULL, which builders and replacements refuse.

// As `mica_conversion_split_type`, by the rules of the running conversion.
MICA_API bool mica_rewriter_split_type(mica_rewriter *rewriter, const mica_type *type, mica_list *types);
// The values that stand for one value, for several one after another, and for one part of a value that a rule splits.
MICA_API mica_value_list mica_rewriter_split_value(mica_rewriter *rewriter, mica_value *value);
MICA_API mica_value_list mica_rewriter_split_values(mica_rewriter *rewriter, mica_value *const *values, size_t count);
MICA_API mica_value_list mica_rewriter_split_part(mica_rewriter *rewriter, mica_value *whole, size_t index);
// Replaces each result by a list, and erases the op.
MICA_API bool mica_rewriter_replace_lists(mica_rewriter *rewriter, mica_op *op, const mica_value_list *lists,
                                          size_t count);
// Has a list stand for one value in all its uses. It serves a pattern that lays out a block's arguments by itself.
MICA_API bool mica_rewriter_replace_value(mica_rewriter *rewriter, mica_value *value, mica_value_list list);

// A pattern's `rewrite` hook that keeps an op and converts its operands, results, block arguments and type attributes.
// It is all that the signatures of functions, calls, returns, branches and structured control flow need.
//
// Only variadic operands and results can be split. Segment sizes follow them, and each part of a function's or call's
// argument or result gets the whole's attributes. If a result becomes many or none, the op is made anew.
MICA_API bool mica_convert_signature(mica_op *op, mica_rewriter *rewriter);

#endif
