// An op's attributes: its properties, each in a slot, and the dictionary of discardable ones.
#include "ir/attributes.h"

#include "context/missing.h"
#include "definition/misspelling.h"
#include "ir/change.h"
#include "ir/misuse.h"

static void set_slot(mica_op *op, size_t slot, const mica_attr *value) {
  change_set_slot(context_thread(op_context(op)), op, slot, value);
}

static const field *find_property(const mica_op_kind *kind, const char *name) {
  const field *found = field_named_from(kind->buckets[field_bucket(name)], name);
  while (found && found->role != FIELD_ATTR)
    found = field_named_from(found->next_in_bucket, name);
  return found;
}

const mica_attr *op_find_attr(const mica_op *op, const char *name) {
  const field *property = find_property(op->kind, name);
  if (property)
    return op_slot(op, property->index);
  return op_discardable(op) ? mica_dictionary_find(op_discardable(op), mica_str_from(name)) : NULL;
}

const mica_attr *mica_op_attr(const mica_op *op, const char *name) {
  if (!USABLE(op) || !EXPECTED(op_context(op), name))
    return NULL;
  const mica_attr *found = op_find_attr(op, name);
  if (!found && UNLIKELY(op_context(op)->checks_handles) && !find_property(op->kind, name))
    misspelling_check_attr(op->kind, name, op->loc, __func__);
  return found;
}

void mica_op_set_attr(mica_op *op, const char *name, const mica_attr *value) {
  if (!USABLE(op) || !EXPECTED(op_context(op), name) || !attr_fits(op_context(op), value, __func__))
    return;
  const field *property = find_property(op->kind, name);
  if (!property && UNLIKELY(op_context(op)->checks_handles) && !op_find_attr(op, name))
    misspelling_check_attr(op->kind, name, op->loc, __func__);
  if (property) {
    mica_op_set_property(op, property->index, value);
  } else if (value || op_discardable(op)) {
    const mica_attr *key = mica_attr_string(op_context(op), mica_str_from(name));
    const mica_attr *dictionary = mica_dictionary_with(op_discardable(op), key, value);
    if (dictionary)
      mica_op_set_discardable(op, dictionary);
  }
}

const mica_attr *mica_op_property(const mica_op *op, size_t index) {
  return USABLE(op) && OP_HAS_INDEX(op, index, op->kind->fields[FIELD_ATTR].count) ? op_slot(op, index) : NULL;
}

void mica_op_set_property(mica_op *op, size_t index, const mica_attr *value) {
  if (USABLE(op) && OP_HAS_INDEX(op, index, op->kind->fields[FIELD_ATTR].count) &&
      attr_fits(op_context(op), value, __func__))
    set_slot(op, index, value ? value : op->kind->fields[FIELD_ATTR].items[index].default_value);
}

const mica_attr *mica_op_properties(const mica_op *op) {
  if (!USABLE(op))
    return NULL;
  if (op_has(op, MICA_TRAIT_UNREGISTERED))
    return op_slot(op, kind_discardable_slot(op->kind) + 1);
  const field_list *attrs = &op->kind->fields[FIELD_ATTR];
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **names = MICA_NEW(scratch, const mica_attr *, attrs->count);
  const mica_attr **values = MICA_NEW(scratch, const mica_attr *, attrs->count);
  size_t count = 0;
  for (size_t i = 0; i < attrs->count; i++) {
    names[count] = attrs->items[i].key;
    values[count] = op_slot(op, i);
    count += values[count] != NULL;
  }
  const mica_attr *dictionary = mica_attr_dictionary(op_context(op), names, values, count);
  arena_rewind(scratch, mark);
  return mica_dictionary_count(dictionary) ? dictionary : NULL;
}

bool mica_op_set_properties(mica_op *op, const mica_attr *properties) {
  if (!USABLE(op) || !attr_fits(op_context(op), properties, __func__))
    return false;
  if (op_has(op, MICA_TRAIT_UNREGISTERED)) {
    set_slot(op, kind_discardable_slot(op->kind) + 1, properties);
    return true;
  }
  if (properties && properties->kind != MICA_ATTR_DICTIONARY)
    return MICA_OP_ERROR(op, "needs its properties in a dictionary, not {}", properties);
  for (size_t i = 0; i < mica_dictionary_count(properties); i++)
    if (!find_property(op->kind, attr_str(mica_dictionary_name(properties, i)).data))
      return MICA_OP_ERROR(op, "has no property {}", mica_dictionary_name(properties, i));
  const field_list *attrs = &op->kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++)
    mica_op_set_property(op, i, mica_dictionary_find(properties, attr_str(attrs->items[i].key)));
  return true;
}

const mica_attr *mica_op_discardable(const mica_op *op) {
  return USABLE(op) ? op_discardable(op) : NULL;
}

void mica_op_set_discardable(mica_op *op, const mica_attr *dictionary) {
  if (!USABLE(op) || !attr_fits(op_context(op), dictionary, __func__))
    return;
  if (dictionary && dictionary->kind != MICA_ATTR_DICTIONARY)
    MISUSE(op_context(op), op->loc, "was given {}, which is no dictionary", dictionary);
  else
    set_slot(op, kind_discardable_slot(op->kind), dictionary && dictionary->child_count ? dictionary : NULL);
}
