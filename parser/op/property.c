// An op's attributes. Those that its table names are properties, wherever the text puts them, unless it has
// `native_properties`.
#include "op/op.h"

static const field *find_property(const mica_op_kind *kind, const mica_attr *name) {
  const field_list *attrs = &kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++)
    if (attrs->items[i].key == name)
      return &attrs->items[i];
  // Files from before properties spell it so.
  if (kind->operand_segments != NO_FIELD && IS_WORD(attr_str(name), "operand_segment_sizes"))
    return &attrs->items[kind->operand_segments];
  return NULL;
}

bool read_properties(mica_parser *parser) {
  const op_draft *draft = parser->draft;
  const mica_attr *dictionary = expect(parser, '<') ? mica_parse_attr(parser) : NULL;
  if (!dictionary || dictionary->kind != MICA_ATTR_DICTIONARY)
    return dictionary && DRAFT_FAIL(parser, "needs its properties in a dictionary, not {}", dictionary);
  for (size_t i = 0; i < dictionary->child_count; i += 2) {
    const field *property = find_property(draft->kind, dictionary->children[i]);
    if (!property)
      return DRAFT_FAIL(parser, "has no property '{}'", attr_str(dictionary->children[i]));
    draft->properties[property->index] = dictionary->children[i + 1];
  }
  return expect(parser, '>');
}

bool claim_entries(mica_parser *parser) {
  const op_draft *draft = parser->draft;
  size_t kept = draft->first_entry;
  for (size_t i = kept; i < parser->entries.count; i++) {
    const named_entry *entry = &parser->entries.items[i];
    const field *property = find_property(draft->kind, entry->name);
    if (!property || kind_has(draft->kind, MICA_TRAIT_NATIVE_PROPERTIES))
      parser->entries.items[kept++] = *entry;
    else if (draft->properties[property->index] && draft->properties[property->index] != entry->value)
      return FAIL_AT(parser, entry->where, "the attribute '{}' is given twice", property->name);
    else
      draft->properties[property->index] = entry->value;
  }
  parser->entries.count = kept;
  return true;
}

NOINLINE bool store_discardable(mica_parser *parser, mica_op *op) {
  const mica_attr *dictionary = pop_dictionary(parser, parser->draft->first_entry);
  op_store_slot(parser->thread, op, kind_discardable_slot(op->kind), dictionary);
  return dictionary != NULL;
}
