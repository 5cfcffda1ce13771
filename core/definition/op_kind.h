// An op's table, compiled: what all ops of one name share in a context.
#ifndef MICA_DEFINITION_OP_KIND_H
#define MICA_DEFINITION_OP_KIND_H

#include <mica/dialect.h>
#include <mica/interfaces.h>
#include <mica/memory.h>

#include <string.h>

typedef enum field_role { FIELD_OPERAND, FIELD_RESULT, FIELD_ATTR, FIELD_REGION, FIELD_SUCCESSOR } field_role;
#define FIELD_ROLES (FIELD_SUCCESSOR + 1)

// `name`, `name?`, `name*` and `name**`.
typedef enum field_arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_MANY, ARITY_GROUPS } field_arity;

// `any`, `optional_block` and `block`.
typedef enum region_blocks { BLOCKS_ANY, BLOCKS_AT_MOST_ONE, BLOCKS_ONE } region_blocks;
const char *region_blocks_name(region_blocks blocks);

enum { NO_FIELD = -1, FIELD_BUCKETS = 32 };

// A named part of an op, or a parameter of a type or attribute.
typedef struct field {
  const char *name;
  const mica_attr *key; // The name as a string attribute.
  field_role role;
  field_arity arity;
  uint32_t index; // Among the fields of its role. For an attribute, also its slot in the op.
  const struct constraint *constraint;
  const mica_attr *default_value; // What an attribute is when it is not given.
  const mica_attr *elided_value;  // What an attribute dictionary leaves out: the default, also of `name?: C = default`.
  int32_t group_sizes;            // Of `name**(sizes)`: the attribute with the length of each group.
  int32_t entries;                // Of `name[entries]`: the attribute with the list's entries. Otherwise NO_FIELD.
  const mica_type *entry_type;    // Of such a list: i32 or i64.
  int32_t forwarded;              // Of a successor: the operand field that goes to it, or NO_FIELD.
  region_blocks blocks;           // Of a region.
  const struct field *next_in_bucket; // Among the fields of an op.
} field;

typedef struct field_list {
  const field *items;
  uint32_t count;
  uint32_t varying; // How many have an arity other than one.
} field_list;

// Interface tables by id, with NULL for those that are not implemented.
typedef struct interface_list {
  const void *const *tables;
  uint32_t count;
} interface_list;

struct mica_op_kind {
  uint32_t index; // Dense in the context, in order of first use. For tables by kind, never for output.
  mica_context *context;
  uint64_t traits; // A bit for each built-in trait.
  mica_str name;   // With a zero after it.
  mica_dialect *dialect;

  // The attributes end with `operandSegmentSizes` and `resultSegmentSizes` if the op needs them.
  field_list fields[FIELD_ROLES];
  int32_t operand_segments, result_segments; // Those two attributes, or NO_FIELD.

  const void *const *interfaces; // By id.
  uint32_t interface_count;

  const struct format *format; // NULL if it has none: see format/format.h.
  mica_op_def def;             // All zero for an unregistered op.

  const struct op_plan *plan;          // How its types are checked and inferred: see definition/plan.h.
  const struct trait_use *trait_uses;  // Those of its traits that have arguments or are a dialect's own.
  const char *implicit_terminator;     // The argument of that trait, or NULL.
  mica_str default_dialect;            // The argument of that trait, or empty.
  const field *buckets[FIELD_BUCKETS]; // Its fields, by `field_bucket`.
};

static inline bool kind_has(const mica_op_kind *kind, mica_trait trait) {
  return kind->traits >> trait & 1;
}

static inline const void *kind_interface(const mica_op_kind *kind, mica_interface interface) {
  return interface < kind->interface_count ? kind->interfaces[interface] : NULL;
}

// Like `mica_op_kind_get`, with its errors at `loc`.
const mica_op_kind *op_kind_get(mica_context *context, mica_str name, mica_loc loc);

// Hooks ask for fields by name all the time, and the first three letters tell most of an op's apart.
static inline size_t field_bucket(const char *name) {
  const size_t first = (uint8_t)name[0], second = first ? (uint8_t)name[1] : 0, third = second ? (uint8_t)name[2] : 0;
  return (first + 3 * second + 7 * third) % FIELD_BUCKETS;
}

// The first of a bucket's fields, from this one on, that has the name. NULL if there is none.
static inline const field *field_named_from(const field *candidate, const char *name) {
  while (candidate && (*candidate->name != *name || strcmp(candidate->name, name) != 0))
    candidate = candidate->next_in_bucket;
  return candidate;
}

// The field with this name, which may be NULL, or else NULL.
const field *op_kind_field(const mica_op_kind *kind, const char *name);

// Where a field that is not an attribute lies in an op. If the op's counts or segment sizes do not fit its table, the
// range is still within what the op has.
mica_range op_field_range(const mica_op *op, const field *wanted);
// Where it lies among `total` things, if the fields that vary share equally what the others leave.
mica_range field_share(const field_list *list, const field *wanted, size_t total);
// Where one group of a `name**` field lies.
mica_range op_group_range(const mica_op *op, const field *wanted, size_t group);

// What is known of an op that is not made yet.
typedef struct op_sketch {
  const mica_op_kind *kind;
  mica_loc loc;
  const mica_attr *const *properties; // One for each attribute field.
  // For FIELD_OPERAND and FIELD_RESULT: the types of all values, with NULL for those to infer, and the length of each
  // field.
  const mica_type **types[2];
  const uint32_t *lengths[2];
} op_sketch;

// Fills in the missing types from the table's constraints and relations. Returns false after a diagnostic.
bool op_sketch_infer(const op_sketch *sketch);
// Runs the `infer_results` hook. Returns a list of types for each result field, in the scratch arena, or NULL after a
// diagnostic.
mica_list *const *op_sketch_list_results(const op_sketch *sketch);

// Checks all that the op's table says of the op alone: counts, segment sizes, attributes, types, relations, the shape
// of regions, and traits. It calls no `verify` hook of the op. Returns false after a diagnostic.
bool op_verify_table(const mica_op *op);

// The registered dialect of this name, or NULL.
mica_dialect *registry_find_dialect(const mica_context *context, mica_str name);
// The `custom<name>` directive of a dialect or of one that it depends on, with fields that it lacks as zero, or NULL.
// `user` names the table that asks.
const mica_directive_def *dialect_find_directive(const mica_dialect *dialect, const char *user, mica_str name);

// The constant for poison of the first registered dialect that has one, or NULL.
const mica_attr *registry_poison(mica_context *context);

#endif
