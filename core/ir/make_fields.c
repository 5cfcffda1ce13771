// Making an op from operands that are given by field: they are put in the table's order, and their segments counted.
#include "ir/make.h"

#include "definition/fields.h"
#include "definition/index_list.h"
#include "ir/field.h"
#include "ir/misuse.h"

#include <mica/elements.h>

#include <string.h>

static const char call[] = "mica_builder_build";

// The spec with operands by position, as it grows.
typedef struct flat_spec {
  const mica_op_kind *kind;
  mica_loc loc;
  mica_value **operands;
  mica_named_attr *attrs;
  size_t operand_count, attr_count;
} flat_spec;

static bool has_index_arrays(const mica_op_spec *spec) {
  for (size_t i = 0; i < spec->index_list_count; i++)
    if (!spec->index_lists || (spec->index_lists[i].count && !spec->index_lists[i].indices))
      return false;
  return true;
}

static bool has_known_fields(const mica_op_kind *kind, const mica_op_spec *spec, mica_loc loc) {
  if (spec->field_count && !spec->fields)
    return misuse_report(call, kind->context, loc, MICA_MESSAGE("was given a null array of fields"));
  if (!has_index_arrays(spec))
    return misuse_report(call, kind->context, loc, MICA_MESSAGE("was given a null array of index lists or of indices"));
  if (spec->operand_count || spec->segment_count)
    return misuse_report(call, kind->context, loc,
                         MICA_MESSAGE("was given the operands of '{}' both by field and by position", kind->name));
  for (size_t i = 0; i < spec->field_count; i++)
    if (!field_list_find(&kind->fields[FIELD_OPERAND], mica_str_from(spec->fields[i].name))) {
      field_refuse_name(kind, loc, spec->fields[i].name, false, call);
      return false;
    }
  for (size_t i = 0; i < spec->index_list_count; i++)
    if (!kind_need_index_list(kind, loc, spec->index_lists[i].name, call))
      return false;
  return true;
}

// Returns whether `like` has a field of this name.
static bool add_from_like(flat_spec *flat, const mica_op *like, const field *wanted) {
  const field *same = like ? field_list_find(&like->kind->fields[FIELD_OPERAND], mica_str_from(wanted->name)) : NULL;
  const mica_range range = same ? op_field_range(like, same) : (mica_range){0};
  for (size_t i = 0; i < range.count; i++)
    flat->operands[flat->operand_count++] = op_operand(like, range.start + i);
  return same != NULL;
}

// Each mention of a field adds to it, and is one group if the field has groups.
static void add_field(flat_spec *flat, const mica_op_spec *spec, const field *wanted) {
  mica_context *context = flat->kind->context;
  int64_t *lengths = wanted->arity == ARITY_GROUPS ? MICA_SCRATCH(context, int64_t, spec->field_count) : NULL;
  size_t mentions = 0;
  for (size_t entry = 0; entry < spec->field_count; entry++) {
    const mica_named_values *given = &spec->fields[entry];
    if (strcmp(given->name, wanted->name) != 0)
      continue;
    for (size_t i = 0; i < given->count; i++)
      flat->operands[flat->operand_count++] = given->values ? given->values[i] : NULL;
    if (lengths)
      lengths[mentions] = (int64_t)given->count;
    mentions++;
  }
  if ((mentions || !add_from_like(flat, spec->like, wanted)) && lengths)
    flat->attrs[flat->attr_count++] =
        (mica_named_attr){flat->kind->fields[FIELD_ATTR].items[wanted->group_sizes].name,
                          mica_attr_int_array(mica_type_int(context, 32), lengths, mentions)};
}

// The entries that `like` has in a list of this name, or else `count` places for values.
static const mica_attr *implied_entries(const flat_spec *flat, const mica_op *like, const field *list, size_t count) {
  const field *same = like ? op_kind_field(like->kind, list->name) : NULL;
  if (is_index_list(same))
    return op_slot(like, (size_t)same->entries);
  int64_t *marks = MICA_SCRATCH(flat->kind->context, int64_t, count);
  for (size_t i = 0; i < count; i++)
    marks[i] = index_list_mark(list);
  return index_list_attr(list, marks, count);
}

static bool add_index_list(flat_spec *flat, const mica_op_spec *spec, const field *list) {
  const mica_named_indices *given = NULL;
  size_t mentions = 0;
  for (size_t i = 0; i < spec->index_list_count; i++)
    if (strcmp(spec->index_lists[i].name, list->name) == 0)
      given = &spec->index_lists[i], mentions++;
  for (size_t i = 0; given && i < spec->field_count; i++)
    mentions += strcmp(spec->fields[i].name, list->name) == 0;
  if (mentions > 1)
    return misuse_report(call, flat->kind->context, flat->loc, MICA_MESSAGE("was given '{}' twice", list->name));
  const size_t start = flat->operand_count;
  stored_indices stored = {0};
  if (!given) {
    add_field(flat, spec, list);
    stored.entries = implied_entries(flat, spec->like, list, flat->operand_count - start);
  } else if (!index_list_split(flat->kind, list, flat->loc, given->indices, given->count, &stored)) {
    return false;
  }
  for (size_t i = 0; i < stored.value_count; i++)
    flat->operands[flat->operand_count++] = stored.values[i];
  flat->attrs[flat->attr_count++] = (mica_named_attr){index_list_entries(flat->kind, list)->name, stored.entries};
  return true;
}

// With no segment sizes to tell them apart, the fields that vary must all have one length.
static bool has_telling_lengths(const flat_spec *flat, const size_t *lengths) {
  const field_list *fields = &flat->kind->fields[FIELD_OPERAND];
  const field *first = NULL;
  for (size_t i = 0; i < fields->count && flat->kind->operand_segments == NO_FIELD; i++) {
    if (fields->items[i].arity == ARITY_ONE)
      continue;
    first = first ? first : &fields->items[i];
    if (lengths[i] != lengths[first->index])
      return misuse_report(call, flat->kind->context, flat->loc,
                           MICA_MESSAGE("was given fields '{}' and '{}' of different lengths, which '{}' cannot have",
                                        first->name, fields->items[i].name, flat->kind->name));
  }
  return true;
}

static mica_op *flatten_and_make(thread_state *thread, flat_spec *flat, const mica_op_spec *spec) {
  const field_list *fields = &flat->kind->fields[FIELD_OPERAND];
  size_t *lengths = MICA_NEW(&thread->scratch, size_t, fields->count);
  for (size_t i = 0; i < fields->count; i++) {
    const size_t start = flat->operand_count;
    if (!is_index_list(&fields->items[i]))
      add_field(flat, spec, &fields->items[i]);
    else if (!add_index_list(flat, spec, &fields->items[i]))
      return NULL;
    lengths[i] = flat->operand_count - start;
    if (!field_admits_count(flat->kind, flat->loc, &fields->items[i], lengths[i], call))
      return NULL;
  }
  for (size_t i = 0; i < spec->attr_count; i++)
    flat->attrs[flat->attr_count++] = spec->attrs[i];
  mica_op_spec by_position = *spec;
  by_position.kind = flat->kind;
  by_position.field_count = by_position.index_list_count = 0;
  by_position.operands = flat->operands;
  by_position.operand_count = flat->operand_count;
  by_position.segments = lengths;
  by_position.segment_count = fields->count;
  by_position.attrs = flat->attrs;
  by_position.attr_count = flat->attr_count;
  return has_telling_lengths(flat, lengths) ? op_make(thread, &by_position, flat->loc) : NULL;
}

mica_op *op_make_by_field(thread_state *thread, const mica_op_kind *kind, const mica_op_spec *spec, mica_loc loc) {
  if (!has_known_fields(kind, spec, loc))
    return NULL;
  size_t most = spec->like ? op_operand_count(spec->like) : 0;
  for (size_t i = 0; i < spec->field_count; i++)
    most += spec->fields[i].count;
  for (size_t i = 0; i < spec->index_list_count; i++)
    most += spec->index_lists[i].count;
  const mica_mark mark = arena_mark(&thread->scratch);
  flat_spec flat = {
      .kind = kind,
      .loc = loc,
      .operands = MICA_NEW(&thread->scratch, mica_value *, most),
      .attrs = MICA_NEW(&thread->scratch, mica_named_attr, spec->attr_count + kind->fields[FIELD_OPERAND].count),
  };
  mica_op *op = flatten_and_make(thread, &flat, spec);
  arena_rewind(&thread->scratch, mark);
  return op;
}
