// The traits of a kind of op: reading them from its table, and checking what they promise.
#ifndef MICA_DEFINITION_TRAIT_H
#define MICA_DEFINITION_TRAIT_H

#include "definition/reader.h"

// Built-in traits are bits. The last bit says that a dialect's own trait has a `verify` hook.
enum { TRAIT_HAS_HOOK = 63, FIRST_DIALECT_TRAIT = 64 };

#define TRAIT_BIT(name) ((uint64_t)1 << MICA_TRAIT_##name)
#define CHECKED_TRAITS                                                                                                 \
  (TRAIT_BIT(NO_TERMINATOR) | TRAIT_BIT(IMPLICIT_TERMINATOR) | TRAIT_BIT(PARENT) | TRAIT_BIT(NO_REGION_ARGUMENTS) |    \
   TRAIT_BIT(SYMBOL) | TRAIT_BIT(SYMBOL_TABLE) | TRAIT_BIT(FUNCTION) | TRAIT_BIT(WRAPPER) |                            \
   (uint64_t)1 << TRAIT_HAS_HOOK)

typedef struct trait_use {
  const struct trait_use *next;
  mica_trait trait;
  const char *const *arguments;
  mica_trait_def def; // Zero for a built-in trait.
} trait_use;

// Whether this is the name of a built-in trait, or of one that a registered dialect defines.
bool trait_exists(mica_context *context, mica_str name);
// The one of those that `name` is most likely a misspelling of, or NULL.
const char *trait_nearest(mica_context *context, mica_str name);

// Whether the kind has a built-in trait with this field among its arguments.
bool trait_names_field(const mica_op_kind *kind, mica_trait trait, const field *named);

static inline bool kind_property_is_native(const mica_op_kind *kind, const field *property) {
  return trait_names_field(kind, MICA_TRAIT_NATIVE_PROPERTIES, property);
}

// Gives a kind, whose own fields have been read, the traits in a string. Returns false after a diagnostic.
bool traits_read(table_reader *reader, mica_op_kind *kind, const char *text);

// Each returns false after a diagnostic. The op's counts and types must fit its table.
bool op_check_traits(const mica_op *op);
// For an op that has a vector or tensor among its types.
bool op_check_elementwise(const mica_op *op);

#endif
