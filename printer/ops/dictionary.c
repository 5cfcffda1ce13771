// The dictionaries in an op's text, which merge its properties and its discardable attributes by name.
#include "ops/ops.h"

typedef struct named_attr {
  mica_str name;
  const mica_attr *value;
} named_attr;

static bool is_before(mica_str a, mica_str b) {
  return dictionary_compare_names(a, b) < 0;
}

static bool is_elided(const attr_filter *filter, mica_str name) {
  for (const char *const *elided = filter->elided; elided && *elided; elided++)
    if (mica_str_is(name, *elided))
      return true;
  return false;
}

static bool shows_property(const mica_op *op, const attr_filter *filter, const field *property) {
  const mica_attr *value = op_slot(op, property->index);
  const int32_t index = (int32_t)property->index;
  if (!value || (!filter->has_defaults && value == property->elided_value))
    return false;
  if (filter->omits_segment_sizes && (index == op->kind->operand_segments || index == op->kind->result_segments))
    return false;
  return !(filter->is_left_out && filter->is_left_out[index]) && !is_elided(filter, attr_str(property->key));
}

// A table has few properties, so they are sorted by insertion. Returns their count.
static size_t list_properties(const mica_op *op, const attr_filter *filter, named_attr *list) {
  const field_list *properties = &op->kind->fields[FIELD_ATTR];
  size_t count = 0;
  for (size_t i = 0; i < properties->count; i++) {
    if (!shows_property(op, filter, &properties->items[i]))
      continue;
    const named_attr shown = {attr_str(properties->items[i].key), op_slot(op, i)};
    size_t place = count++;
    for (; place && is_before(shown.name, list[place - 1].name); place--)
      list[place] = list[place - 1];
    list[place] = shown;
  }
  return count;
}

static void print_entry(mica_printer *printer, named_attr entry, const char **separator) {
  put_text(&printer->out, *separator);
  *separator = ", ";
  print_named_attr(printer, entry.name, entry.value);
}

void print_op_attrs(mica_printer *printer, const mica_op *op, const attr_filter *filter, const char *opening,
                    const char *closing) {
  const mica_mark mark = arena_mark(printer->scratch);
  named_attr *property = arena_take(printer->scratch, op->kind->fields[FIELD_ATTR].count * sizeof *property);
  const named_attr *end = property + (filter->has_properties ? list_properties(op, filter, property) : 0);
  const mica_attr *discardable = filter->has_discardable ? op_discardable(op) : NULL;
  const char *separator = opening;
  for (size_t i = 0; discardable && i < discardable->child_count; i += 2) {
    const named_attr entry = {attr_str(discardable->children[i]), discardable->children[i + 1]};
    while (property < end && is_before(property->name, entry.name))
      print_entry(printer, *property++, &separator);
    if (!is_elided(filter, entry.name))
      print_entry(printer, entry, &separator);
  }
  while (property < end)
    print_entry(printer, *property++, &separator);
  if (separator != opening)
    put_text(&printer->out, closing);
  arena_rewind(printer->scratch, mark);
}

void mica_print_attr_dict(mica_printer *printer, const mica_op *op, const char *const *elided, bool keyword) {
  const attr_filter filter = {
      .has_properties = true, .has_discardable = true, .elided = elided, .omits_segment_sizes = true};
  if (op && (op->has_extra || op->first_slot))
    print_op_attrs(printer, op, &filter, keyword ? " attributes {" : " {", "}");
}
