// An op's attributes. Those that its table names are properties, wherever the text puts them, but for its
// `native_properties`.
#include "op/op.h"

#include "definition/fields.h"
#include "definition/trait.h"

bool read_properties(mica_parser *parser) {
  const op_draft *draft = parser->draft;
  const mica_attr *dictionary = expect(parser, '<') ? mica_parse_attr(parser) : NULL;
  if (!dictionary || dictionary->kind != MICA_ATTR_DICTIONARY)
    return dictionary && DRAFT_FAIL(parser, "needs its properties in a dictionary, not {}", dictionary);
  for (size_t i = 0; i < dictionary->child_count; i += 2) {
    const field *property = kind_find_property(draft->kind, dictionary->children[i]);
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
    const field *property = kind_find_property(draft->kind, entry->name);
    if (!property || kind_property_is_native(draft->kind, property))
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
