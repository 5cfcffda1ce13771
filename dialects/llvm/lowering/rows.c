// Building the op of `llvm` that is like another. Their attributes are paired by name, once for each two kinds of op.
#include "run.h"

#include <string.h>

enum { NO_PROPERTY = -1 };

// An attribute field of the new op, and the index of the old op's property of that name.
typedef struct pairing {
  const mica_field *field;
  int32_t source;
} pairing;

// The dialects' enums of flags have the same names for other bits.
static const struct {
  const char *from, *to, *enumeration;
} flag_fields[] = {{"fastmath", "fastmathFlags", "llvm.fastmath"},
                   {"overflowFlags", "overflowFlags", "llvm.overflow_flags"}};

typedef struct likeness {
  const mica_op_kind *kind;
  MICA_VECTOR(pairing) * pairings;
  int32_t segments, flags[MICA_COUNT(flag_fields)]; // Properties of the old op.
  const struct likeness *next;                      // Another, for the same kind of old op.
} likeness;

static int32_t find_property(const mica_op *op, const char *name) {
  const mica_field *field;
  for (size_t i = 0; (field = mica_op_kind_field(mica_op_kind_of(op), MICA_FIELD_ATTR, i)); i++)
    if (strcmp(mica_field_name(field), name) == 0)
      return (int32_t)i;
  return NO_PROPERTY;
}

// As `mica_op_attr`, given the answer of `find_property`.
static const mica_attr *attr_at(const mica_op *op, int32_t property, const char *name) {
  if (property != NO_PROPERTY)
    return mica_op_property(op, (size_t)property);
  return mica_op_discardable(op) ? mica_dictionary_find(mica_op_discardable(op), mica_str_from(name)) : NULL;
}

static const likeness *add_likeness(const lowering_run *run, const mica_op *op, const mica_op_kind *kind) {
  likeness *added = MICA_NEW(run->arena, likeness, 1);
  *added = (likeness){kind, mica_vector_create(run->arena), find_property(op, "operandSegmentSizes"),
                      .next = mica_map_set(run->likenesses, mica_op_kind_of(op), added)};
  const mica_field *field;
  for (size_t i = 0; (field = mica_op_kind_field(kind, MICA_FIELD_ATTR, i)); i++)
    MICA_VECTOR_PUSH(added->pairings, {field, find_property(op, mica_field_name(field))});
  for (size_t i = 0; i < MICA_COUNT(flag_fields); i++)
    added->flags[i] = find_property(op, flag_fields[i].from);
  return added;
}

static const likeness *likeness_of(const lowering_run *run, const mica_op *op, const char *name) {
  for (const likeness *known = mica_map_get(run->likenesses, mica_op_kind_of(op)); known; known = known->next)
    if (strcmp(mica_op_kind_name(known->kind), name) == 0)
      return known;
  const mica_op_kind *kind = mica_op_kind_get(run->context, mica_str_from(name));
  return kind ? add_likeness(run, op, kind) : NULL;
}

// Flags

static const mica_attr *translate_flags(const mica_attr *flags, const char *enumeration) {
  mica_context *context = mica_attr_context(flags);
  uint64_t translated = 0, flag;
  for (uint64_t rest = (uint64_t)mica_attr_int_value(flags); rest; rest &= rest - 1)
    if (mica_enum_find_case(context, enumeration,
                            mica_str_from(mica_enum_case_name(context, mica_attr_name(flags), rest & -rest)), &flag))
      translated |= flag;
  return mica_attr_enum(context, enumeration, translated);
}

// `sort` is a row of `flag_fields`.
static void set_flags(mica_op *op, size_t sort, const mica_attr *flags) {
  if (flags && mica_attr_kind_of(flags) == MICA_ATTR_ENUM && mica_attr_int_value(flags) &&
      mica_op_kind_find_field(mica_op_kind_of(op), flag_fields[sort].to))
    mica_op_set_attr(op, flag_fields[sort].to, translate_flags(flags, flag_fields[sort].enumeration));
}

mica_value *mica_llvm_carry_flags(const mica_llvm_site *site, mica_value *value) {
  for (size_t i = 0; value && mica_value_op(value) && i < MICA_COUNT(flag_fields); i++)
    set_flags(mica_value_op(value), i, mica_op_attr(site->op, flag_fields[i].from));
  return value;
}

// Building

static void take_attrs(mica_op_spec *spec, const mica_op *op, const likeness *like) {
  mica_named_attr *attrs = MICA_SCRATCH(mica_op_context(op), mica_named_attr, like->pairings->count);
  for (size_t i = 0; i < like->pairings->count; i++) {
    const pairing pair = like->pairings->items[i];
    const mica_attr *value = attr_at(op, pair.source, mica_field_name(pair.field));
    if (value && mica_field_admits(pair.field, value))
      attrs[spec->attr_count++] = (mica_named_attr){mica_field_name(pair.field), value};
  }
  spec->attrs = attrs;
}

static void take_segments(mica_op_spec *spec, const mica_attr *sizes) {
  spec->segment_count = mica_elements_count(sizes);
  size_t *segments = MICA_SCRATCH(mica_attr_context(sizes), size_t, spec->segment_count);
  for (size_t i = 0; i < spec->segment_count; i++)
    segments[i] = (size_t)mica_elements_int(sizes, i);
  spec->segments = segments;
}

static void take_successors(mica_op_spec *spec, const mica_op *op) {
  spec->successor_count = mica_op_successor_count(op);
  mica_block **successors = MICA_SCRATCH(mica_op_context(op), mica_block *, spec->successor_count);
  for (size_t i = 0; i < spec->successor_count; i++)
    successors[i] = mica_op_successor(op, i);
  spec->successors = successors;
}

static const mica_attr *without_fields(const mica_attr *dictionary, const likeness *like) {
  for (size_t i = 0; i < like->pairings->count; i++) {
    const mica_str name = mica_str_from(mica_field_name(like->pairings->items[i].field));
    if (mica_dictionary_find(dictionary, name))
      dictionary = mica_dictionary_with(dictionary, mica_attr_string(mica_attr_context(dictionary), name), NULL);
  }
  return dictionary;
}

mica_op *mica_llvm_build_like(const mica_llvm_site *site, const char *name) {
  const mica_op *op = site->op;
  const likeness *like = IS_GIVEN(mica_op_context(op), name) ? likeness_of(run_of(site), op, name) : NULL;
  if (!like)
    return NULL;
  mica_op_spec spec = {.size = sizeof spec,
                       .kind = like->kind,
                       .operands = site->operands,
                       .operand_count = mica_op_operand_count(op),
                       .result_types = site->types,
                       .result_count = mica_op_result_count(op)};
  const mica_attr *sizes = attr_at(op, like->segments, "operandSegmentSizes");
  take_attrs(&spec, op, like);
  if (sizes)
    take_segments(&spec, sizes);
  if (mica_op_successor_count(op))
    take_successors(&spec, op);
  mica_op *made = mica_builder_build(site->builder, &spec);
  if (made && mica_op_discardable(op))
    mica_op_set_discardable(made, without_fields(mica_op_discardable(op), like));
  for (size_t i = 0; made && i < MICA_COUNT(flag_fields); i++)
    set_flags(made, i, attr_at(op, like->flags[i], flag_fields[i].from));
  return made;
}
