// Uses and definitions of values and blocks, by name.
#include "context/missing.h"
#include "ops/ops.h"

static void spell_name(mica_printer *printer, uint32_t code) {
  output *out = &printer->out;
  if (form_of(code) != NAME_TEXT) {
    char *next = memcpy(output_reserve(out), "%arg", 4);
    out->next = spell_unsigned(next + (form_of(code) == NAME_ARGUMENT ? 4 : 1), payload_of(code));
    return;
  }
  put_char(out, '%');
  put_padded(out, name_text(printer, code));
}

static void spell_use(mica_printer *printer, const mica_value *value) {
  const uint32_t code = code_of(printer, value), member = form_of(code) == NAME_MEMBER ? payload_of(code) : 0;
  const uint32_t leader = code_of(printer, value + member); // Results lie last first.
  spell_name(printer, leader);
  if (leader & NAME_LEADS_GROUP) {
    put_char(&printer->out, '#');
    put_unsigned(&printer->out, member);
  }
}

static const char *value_fault(const mica_printer *printer, const mica_value *value) {
  if (!value)
    return "null value";
  if (value->is_erased)
    return "erased value";
  if (!printer->is_checked || is_named(printer, value))
    return NULL;
  if (!value_block(value))
    return "value of a detached op";
  return printer->is_self_contained ? "value from elsewhere" : NULL;
}

void print_unusual_value(mica_printer *printer, const mica_value *value) {
  if (LIKELY(printer->has_plain_names && value)) {
    spell_use(printer, value);
    return;
  }
  const char *fault = value_fault(printer, value);
  if (fault) {
    print_fault(printer, fault);
    return;
  }
  paint_begin(printer, PAINT_VALUE);
  if (printer->options.stable_ids) {
    put_char(&printer->out, '%');
    put_unsigned(&printer->out, mica_value_id(value));
  } else if (printer->is_checked && !is_named(printer, value)) {
    PUT(&printer->out, "%outer");
    put_unsigned(&printer->out, outer_number(printer, value, false));
  } else {
    spell_use(printer, value);
  }
  paint_end(printer);
}

// Returns how many results the name at `first` stands for.
static size_t print_result_group(mica_printer *printer, const mica_op *op, size_t first) {
  const mica_value *leader = op_result(op, first);
  if (printer->options.stable_ids || !(code_of(printer, leader) & NAME_LEADS_GROUP)) {
    print_value(printer, leader);
    return 1;
  }
  size_t end = first + 1;
  while (end < op_result_count(op) && form_of(code_of(printer, op_result(op, end))) == NAME_MEMBER)
    end++;
  paint_begin(printer, PAINT_VALUE);
  spell_name(printer, code_of(printer, leader));
  put_char(&printer->out, ':');
  put_unsigned(&printer->out, end - first);
  paint_end(printer);
  return end - first;
}

void print_results(mica_printer *printer, const mica_op *op) {
  for (size_t i = 0, count = op_result_count(op); i < count; i += print_result_group(printer, op, i))
    put_separator(&printer->out, i);
  PUT(&printer->out, " = ");
}

void print_operands(mica_printer *printer, const mica_op *op, mica_range range) {
  for (size_t i = 0; i < range.count; i++) {
    put_separator(&printer->out, i);
    print_value(printer, op_operand(op, range.start + i));
  }
}

static const mica_value *value_at(const mica_op *op, field_role role, size_t index) {
  return role == FIELD_OPERAND ? op_operand(op, index) : op_result(op, index);
}

void print_types_of(mica_printer *printer, const mica_op *op, field_role role, mica_range range) {
  for (size_t i = 0; i < range.count; i++) {
    put_separator(&printer->out, i);
    print_type_of(printer, value_at(op, role, range.start + i));
  }
}

void print_output_types_of(mica_printer *printer, const mica_op *op, field_role role, mica_range range) {
  const mica_value *only = range.count == 1 ? value_at(op, role, range.start) : NULL;
  if (only && only->type && as_attr(only->type)->type_kind != MICA_TYPE_FUNCTION) {
    print_type(printer, only->type);
    return;
  }
  put_char(&printer->out, '(');
  print_types_of(printer, op, role, range);
  put_char(&printer->out, ')');
}

void mica_print_value(mica_printer *printer, const mica_value *value) {
  print_value(printer, value);
}

mica_str mica_printer_value_name(mica_printer *printer, const mica_value *value) {
  output *out = &printer->out;
  const bool has_color = printer->options.color;
  const size_t start = output_hold(out);
  printer->options.color = false;
  print_value(printer, value);
  printer->options.color = has_color;
  const mica_str text = output_since(out, start);
  const mica_str name = *text.data == '%' ? (mica_str){text.data + 1, text.size - 1} : MICA_STR("");
  out->next -= text.size;
  output_release(out);
  return mica_arena_copy(printer->scratch, name);
}

void mica_print_values(mica_printer *printer, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(printer->context, values, count))
    return;
  for (size_t i = 0; i < count; i++) {
    put_separator(&printer->out, i);
    print_value(printer, values[i]);
  }
}

void mica_print_value_types(mica_printer *printer, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(printer->context, values, count))
    return;
  for (size_t i = 0; i < count; i++) {
    put_separator(&printer->out, i);
    mica_print_type(printer, values[i] ? values[i]->type : NULL);
  }
}

void mica_print_arrow_types(mica_printer *printer, const mica_op *op) {
  const size_t count = mica_op_result_count(op);
  if (!count)
    return;
  mica_print_text(printer, " -> ");
  mica_print_result_types(printer, mica_value_types(mica_op_results(op), count), count);
}

void mica_print_successor(mica_printer *printer, const mica_block *block) {
  const bool is_outside = block && printer->is_checked && !is_named(printer, block);
  if (!block || block->is_erased || (is_outside && printer->is_self_contained)) {
    print_fault(printer, !block ? "null block" : block->is_erased ? "erased block" : "block from elsewhere");
    return;
  }
  paint_begin(printer, PAINT_BLOCK);
  if (is_outside && !printer->options.stable_ids) {
    PUT(&printer->out, "^outer");
    put_unsigned(&printer->out, outer_number(printer, block, true));
  } else {
    PUT(&printer->out, "^bb");
    put_unsigned(&printer->out, printer->options.stable_ids ? mica_block_id(block) : block_tag(&printer->tags, block));
  }
  paint_end(printer);
}
