// Prints an op by interpreting its compiled format.
#include "ops/ops.h"

#include "definition/index_list.h"

#include <mica/elements.h>

static void print_elements(mica_printer *printer, const mica_op *op, const format_element *element,
                           const format_element *end);

static size_t count_of(const mica_op *op, field_role role) {
  if (role == FIELD_OPERAND || role == FIELD_RESULT)
    return role == FIELD_OPERAND ? op_operand_count(op) : op_result_count(op);
  return role == FIELD_REGION ? op_region_count(op) : op_successor_count(op);
}

static mica_range range_of(const mica_op *op, const format_element *element) {
  const size_t count = count_of(op, element->role);
  if (element->position != NO_FIELD)
    return (mica_range){(size_t)element->position, (size_t)element->position < count};
  return element->field ? op_field_range(op, element->field) : (mica_range){0, count};
}

static size_t group_count(const mica_op *op, const field *groups) {
  return mica_elements_count(op_slot(op, (size_t)groups->group_sizes));
}

// Presence

static inline bool has_attr(const mica_op *op, const field *property) {
  const mica_attr *value = op_slot(op, property->index);
  return value && value != property->elided_value;
}

static bool has_field(const mica_op *op, const format_element *element) {
  if (element->kind == ELEMENT_ATTR || element->kind == ELEMENT_UNIT)
    return has_attr(op, element->field);
  if (element->kind < ELEMENT_OPERANDS || element->kind > ELEMENT_SUCCESSORS)
    return false;
  if (element->field && element->field->arity == ARITY_GROUPS)
    return group_count(op, element->field);
  if (element->kind == ELEMENT_OPERANDS && is_index_list(element->field))
    return mica_elements_count(op_slot(op, (size_t)element->field->entries));
  const mica_range range = range_of(op, element);
  const bool is_one_region = element->kind == ELEMENT_REGIONS && element->field && element->field->arity == ARITY_ONE;
  return range.count && (!is_one_region || op_regions(op)[range.start].first);
}

// Whether the op has anything of what an element covers.
static bool is_present(const mica_op *op, const format_element *element) {
  for (const format_element *inner = element; inner < element_next(element); inner++)
    if (!inner->is_reference && has_field(op, inner))
      return true;
  return false;
}

// Values

static void print_run(mica_printer *printer, const mica_op *op, const format_element *element, mica_range range) {
  if (element->kind == ELEMENT_OPERANDS) {
    print_operands(printer, op, range);
  } else if (element->style == STYLE_STRIPPED && range.count == 1) {
    const mica_value *value = element->role == FIELD_OPERAND ? op_operand(op, range.start) : op_result(op, range.start);
    print_styled(printer, element, value ? as_attr(value->type) : NULL);
  } else {
    print_types_of(printer, op, element->role, range);
  }
}

static void print_groups(mica_printer *printer, const mica_op *op, const format_element *element) {
  const mica_attr *sizes = op_slot(op, (size_t)element->field->group_sizes);
  mica_range left = range_of(op, element);
  for (size_t i = 0; i < group_count(op, element->field); i++) {
    const size_t size = (size_t)mica_elements_int(sizes, i), count = size < left.count ? size : left.count;
    put_separator(&printer->out, i);
    put_char(&printer->out, '(');
    print_run(printer, op, element, (mica_range){left.start, count});
    put_char(&printer->out, ')');
    left = (mica_range){left.start + count, left.count - count};
  }
}

static void print_values(mica_printer *printer, const mica_op *op, const format_element *element) {
  if (element->field && element->field->arity == ARITY_GROUPS)
    print_groups(printer, op, element);
  else if (element->kind == ELEMENT_OPERANDS && is_index_list(element->field))
    print_index_list(printer, op, element->field);
  else
    print_run(printer, op, element, range_of(op, element));
}

static void print_function_type(mica_printer *printer, const mica_op *op, const format_element *element) {
  put_char(&printer->out, '(');
  print_types_of(printer, op, element[1].role, range_of(op, element + 1));
  PUT(&printer->out, ") -> ");
  print_output_types_of(printer, op, element[2].role, range_of(op, element + 2));
}

// Regions and successors

// Whether the parser would add just such a terminator.
static bool has_implicit_terminator(const mica_op *op, const mica_region *region) {
  const mica_op *last = op->kind->implicit_terminator && region->first ? region->first->last : NULL;
  if (!last || op_operand_count(last) || op_result_count(last) || !mica_op_is(last, op->kind->implicit_terminator))
    return false;
  for (size_t slot = 0; slot < kind_slot_count(last->kind); slot++)
    if (op_slot(last, slot))
      return false;
  return true;
}

static void print_regions(mica_printer *printer, const mica_op *op, mica_range range) {
  for (size_t i = 0; i < range.count; i++) {
    const mica_region *region = &op_regions(op)[range.start + i];
    put_separator(&printer->out, i);
    mica_print_region(printer, region,
                      has_implicit_terminator(op, region) ? MICA_REGION_NO_TERMINATOR : MICA_REGION_WHOLE);
  }
}

static void print_successors(mica_printer *printer, const mica_op *op, mica_range range) {
  for (size_t i = 0; i < range.count; i++) {
    put_separator(&printer->out, i);
    mica_print_successor(printer, op_edges(op)[range.start + i].block);
  }
}

// The rest

static void print_dictionary(mica_printer *printer, const mica_op *op, const format_element *element) {
  const format *whole = op->kind->format;
  attr_filter filter = {.has_properties = true, .is_left_out = whole->is_shown};
  if (element->kind == ELEMENT_PROP_DICT) {
    print_op_attrs(printer, op, &filter, " <{", "}>");
    return;
  }
  filter.has_properties = !whole->has_prop_dict;
  filter.has_discardable = true;
  print_op_attrs(printer, op, &filter, element->has_keyword ? " attributes {" : " {", "}");
}

static void print_custom(mica_printer *printer, const mica_op *op, const format_element *element) {
  const mica_mark mark = arena_mark(printer->scratch);
  if (element->directive->print)
    element->directive->print(printer, op, element->arguments, element->directive->user_data);
  arena_rewind(printer->scratch, mark);
}

static NOINLINE void print_rare_element(mica_printer *printer, const mica_op *op, const format_element *element) {
  switch ((element_kind)element->kind) {
  case ELEMENT_OPERANDS:
  case ELEMENT_TYPES:
    print_values(printer, op, element);
    break;
  case ELEMENT_AFFINE_EXPRS:
  case ELEMENT_AFFINE_APPLY:
    print_affine_element(printer, op, element);
    break;
  case ELEMENT_NEWLINE:
    mica_print_newline(printer, 0);
    break;
  case ELEMENT_REGIONS:
    print_regions(printer, op, range_of(op, element));
    break;
  case ELEMENT_SUCCESSORS:
    print_successors(printer, op, range_of(op, element));
    break;
  case ELEMENT_FUNCTION_TYPE:
    print_function_type(printer, op, element);
    break;
  case ELEMENT_ATTR_DICT:
  case ELEMENT_PROP_DICT:
    print_dictionary(printer, op, element);
    break;
  case ELEMENT_CUSTOM:
    print_custom(printer, op, element);
    break;
  case ELEMENT_OILIST:
  case ELEMENT_CLAUSE:
    if (is_present(op, element))
      print_elements(printer, op, element + 1, element_next(element));
    break;
  default:
    break;
  }
}

static inline void put_space_before(output *out, const format_element *element) {
  char *next = output_reserve(out);
  *next = ' ';
  out->next = next + element->space_before;
}

_Static_assert((int)LITERAL_PADDING >= (int)TEXT_PADDING, "the text of a literal is padded");

static inline void print_optional(mica_printer *printer, const mica_op *op, const format_element *group) {
  const format_element *middle = group + 1 + group->then_length;
  const format_element *anchor = group->anchor;
  if ((anchor->kind == ELEMENT_ATTR ? has_attr(op, anchor->field) : is_present(op, anchor)) != group->is_inverted)
    print_elements(printer, op, group + 1, middle);
  else if (middle != element_next(group))
    print_elements(printer, op, middle, element_next(group));
}

static inline void print_attr_field(mica_printer *printer, const mica_op *op, const format_element *element) {
  const mica_attr *value = op_slot(op, element->field->index);
  if (!value)
    return;
  put_space_before(&printer->out, element);
  print_styled(printer, element, value);
}

// The commonest elements are told apart first, and handled in line.
static void print_elements(mica_printer *printer, const mica_op *op, const format_element *element,
                           const format_element *end) {
  for (; element < end; element = element_next(element)) {
    const size_t position = (size_t)element->position; // Past any count if it is not fixed.
    if (element->kind == ELEMENT_LITERAL) {
      put_padded(&printer->out, element->text);
    } else if (element->kind == ELEMENT_OPERANDS && position < op_operand_count(op)) {
      put_space_before(&printer->out, element);
      print_value(printer, op_operand(op, position));
    } else if (element->kind == ELEMENT_TYPES && element->style == STYLE_FULL &&
               position < count_of(op, element->role)) {
      put_space_before(&printer->out, element);
      print_type_of(printer, element->role == FIELD_OPERAND ? op_operand(op, position) : op_result(op, position));
    } else if (element->kind == ELEMENT_OPTIONAL) {
      print_optional(printer, op, element);
    } else if (element->kind == ELEMENT_ATTR) {
      print_attr_field(printer, op, element);
    } else if (element->kind != ELEMENT_ATTR_DICT || !op->kind->format->shows_all_properties || op_discardable(op)) {
      put_space_before(&printer->out, element);
      print_rare_element(printer, op, element);
    }
  }
}

void print_op_by_format(mica_printer *printer, const mica_op *op) {
  print_elements(printer, op, op->kind->format->elements, op->kind->format->end);
}
