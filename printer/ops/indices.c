// Operands that are mixed with other text: index lists, and affine expressions over the names of values.
#include "ops/ops.h"

#include "context/missing.h"
#include "definition/index_list.h"

#include <mica/affine.h>
#include <mica/elements.h>

void mica_print_indices(mica_printer *printer, const mica_index *indices, size_t count) {
  for (size_t i = 0; i < count; i++) {
    put_separator(&printer->out, i);
    if (indices[i].value)
      print_value(printer, indices[i].value);
    else
      put_signed(&printer->out, indices[i].constant);
  }
}

// Affine expressions

typedef struct affine_inputs {
  mica_printer *printer;
  const mica_attr *map;
  mica_value *const *operands;
  size_t count;
} affine_inputs;

static void print_input(const void *state, bool is_symbol, size_t position) {
  const affine_inputs *inputs = state;
  const size_t index = position + (is_symbol ? mica_affine_dimension_count(inputs->map) : 0);
  put_text(&inputs->printer->out, is_symbol ? "symbol(" : "");
  if (index < inputs->count)
    print_value(inputs->printer, inputs->operands[index]);
  else
    print_fault(inputs->printer, "missing operand");
  put_text(&inputs->printer->out, is_symbol ? ")" : "");
}

// Those of the map's results that lie in `range`.
static void print_results_of(const affine_inputs *inputs, mica_range range) {
  output *out = &inputs->printer->out;
  const size_t total = mica_attr_kind_of(inputs->map) == MICA_ATTR_AFFINE_MAP ? inputs->map->child_count : 0;
  for (size_t i = 0; i < range.count && range.start + i < total; i++) {
    put_separator(out, i);
    spell_affine_expression(&(affine_spelling){out, print_input, inputs}, inputs->map->children[range.start + i]);
  }
}

void mica_print_affine_exprs(mica_printer *printer, const mica_attr *map, mica_value *const *operands, size_t count) {
  if (!GIVEN_ARRAY(printer->context, operands, count))
    return;
  print_results_of(&(affine_inputs){printer, map, operands, count}, (mica_range){0, mica_attr_child_count(map)});
}

void mica_print_affine_bounds(mica_printer *printer, const mica_attr *map, mica_value *const *operands, size_t count,
                              const char *keyword, const mica_attr *groups) {
  if (!GIVEN_ARRAY(printer->context, operands, count))
    return;
  WARN_IF_NULL(printer->context, keyword);
  mica_range group = {0};
  for (size_t i = 0; i < mica_elements_count(groups); i++) {
    group = (mica_range){group.start + group.count, (uint32_t)mica_elements_int(groups, i)};
    put_separator(&printer->out, i);
    if (group.count != 1) {
      put_text(&printer->out, keyword);
      put_char(&printer->out, '(');
    }
    print_results_of(&(affine_inputs){printer, map, operands, count}, group);
    put_text(&printer->out, group.count != 1 ? ")" : "");
  }
}

void mica_print_affine_operands(mica_printer *printer, const mica_attr *map_or_set, mica_value *const *operands,
                                size_t count) {
  if (!GIVEN_ARRAY(printer->context, operands, count))
    return;
  const size_t wanted = mica_affine_dimension_count(map_or_set), dimensions = wanted < count ? wanted : count;
  put_char(&printer->out, '(');
  mica_print_values(printer, operands, dimensions);
  put_char(&printer->out, ')');
  if (count == dimensions)
    return;
  put_char(&printer->out, '[');
  mica_print_values(printer, operands + dimensions, count - dimensions);
  put_char(&printer->out, ']');
}

// For formats

void print_index_list(mica_printer *printer, const mica_op *op, const field *list) {
  const mica_mark mark = arena_mark(printer->scratch);
  size_t count;
  const mica_index *indices = index_list_join(op, list, &count);
  mica_print_indices(printer, indices, count);
  arena_rewind(printer->scratch, mark);
}

void print_affine_element(mica_printer *printer, const mica_op *op, const format_element *element) {
  const mica_attr *map = op_slot(op, element[1].field->index);
  const mica_mark mark = arena_mark(printer->scratch);
  size_t count;
  mica_value *const *operands = mica_op_field_values(op, element[2].field->name, &count);
  if (element->kind == ELEMENT_AFFINE_EXPRS) {
    mica_print_affine_exprs(printer, map, operands, count);
  } else if (map) {
    mica_print_attr(printer, map);
    mica_print_affine_operands(printer, map, operands, count);
  }
  arena_rewind(printer->scratch, mark);
}
