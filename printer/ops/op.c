// One op: its results, its name, its custom or generic form, and what trails it.
#include "attrs/alias.h"
#include "ops/ops.h"

// The name without the default dialect's, or the empty string if it cannot be shortened so.
static mica_str short_name(mica_str name, mica_str dialect) {
  if (name.size <= dialect.size || name.data[dialect.size] != '.' || name.data[0] != *dialect.data ||
      memcmp(name.data, dialect.data, dialect.size) != 0)
    return (mica_str){0};
  const mica_str rest = {name.data + dialect.size + 1, name.size - dialect.size - 1};
  return memchr(rest.data, '.', rest.size) ? (mica_str){0} : rest;
}

static NOINLINE void spell_op_name(mica_printer *printer, mica_str name, bool is_quoted, const void *key) {
  const size_t start = output_hold(&printer->out);
  paint_begin(printer, PAINT_OP);
  (is_quoted ? put_quoted : put_str)(&printer->out, name);
  paint_end(printer);
  cache_held_text(printer->cache, key, &printer->out, start);
}

// In the cache, a quoted name is known by its kind, and a bare one by its first letter.
static inline void print_name(mica_printer *printer, const mica_op_kind *kind, bool is_quoted) {
  const mica_str shortened =
      is_quoted || !printer->default_dialect.size ? (mica_str){0} : short_name(kind->name, printer->default_dialect);
  const mica_str name = shortened.size ? shortened : kind->name;
  const void *key = is_quoted ? (const void *)kind : name.data;
  if (!put_cached(&printer->out, printer->cache, key))
    spell_op_name(printer, name, is_quoted, key);
}

static void print_successors(mica_printer *printer, const mica_op *op) {
  for (size_t i = 0; i < op_successor_count(op); i++) {
    put_text(&printer->out, i ? ", " : "[");
    mica_print_successor(printer, op_edges(op)[i].block);
  }
  put_short(&printer->out, "]", op_successor_count(op) != 0);
}

static void print_regions(mica_printer *printer, const mica_op *op) {
  for (size_t i = 0; i < op_region_count(op); i++) {
    put_text(&printer->out, i ? ", " : " (");
    mica_print_region(printer, &op_regions(op)[i], REGION_LABEL_IF_EMPTY);
  }
  put_short(&printer->out, ")", op_region_count(op) != 0);
}

static void print_properties(mica_printer *printer, const mica_op *op) {
  if (!op_has(op, MICA_TRAIT_UNREGISTERED)) {
    print_op_attrs(printer, op, &(attr_filter){.has_properties = true, .has_defaults = true}, " <{", "}>");
    return;
  }
  const mica_attr *properties = op_slot(op, kind_discardable_slot(op->kind) + 1);
  if (properties) {
    PUT(&printer->out, " <");
    print_attr(printer, properties, TYPE_ALWAYS);
    put_char(&printer->out, '>');
  }
}

void print_generic_op(mica_printer *printer, const mica_op *op) {
  output *out = &printer->out;
  const mica_range operands = {0, op_operand_count(op)};
  // Types and attributes lie far from their ops, and those of unregistered ops tend to be all different.
  if (op->next && op->next->result_count)
    __builtin_prefetch(op_result(op->next, 0)->type);
  print_name(printer, op->kind, true);
  put_char(out, '(');
  print_operands(printer, op, operands);
  put_char(out, ')');
  if (op->has_tail)
    print_successors(printer, op);
  if (op->has_extra || op->first_slot)
    print_properties(printer, op);
  if (op->has_tail)
    print_regions(printer, op);
  if (op_discardable(op))
    print_op_attrs(printer, op, &(attr_filter){.has_discardable = true}, " {", "}");
  PUT(out, " : (");
  print_types_of(printer, op, FIELD_OPERAND, operands);
  PUT(out, ") -> ");
  print_output_types_of(printer, op, FIELD_RESULT, (mica_range){0, op_result_count(op)});
}

void rehearse_generic_op(mica_printer *printer, const mica_op *op) {
  print_regions(printer, op);
  print_types_of(printer, op, FIELD_OPERAND, (mica_range){0, op_operand_count(op)});
  print_types_of(printer, op, FIELD_RESULT, (mica_range){0, op_result_count(op)});
  print_op_attrs(printer, op, &(attr_filter){.has_properties = true, .has_discardable = true, .has_defaults = true}, "",
                 "");
}

static void print_custom_op(mica_printer *printer, const mica_op *op) {
  print_name(printer, op->kind, false);
  if (!op->kind->def.print) {
    print_op_by_format(printer, op);
    return;
  }
  const mica_mark mark = arena_mark(printer->scratch);
  op->kind->def.print(printer, op);
  arena_rewind(printer->scratch, mark);
}

static bool has_custom_form(const mica_printer *printer, const mica_op *op) {
  return (op->kind->format || op->kind->def.print) &&
         (!printer->options.generic || (printer->keeps_sound_ops && is_sound_alone(op)));
}

static bool may_show_alias(const mica_op *op) {
  uint32_t contents = op_contents(op);
  for (size_t i = 0, count = op_operand_count(op); i < count; i++)
    if (op_operand(op, i) && op_operand(op, i)->type)
      contents |= as_attr(op_operand(op, i)->type)->contents;
  return contents & CONTENT_ALIAS;
}

static void rehearse_op(mica_printer *printer, const mica_op *op) {
  if (printer->options.locations)
    alias_visit_loc(printer, op->loc, true);
  if (op_region_count(op) || (printer->has_alias_content && may_show_alias(op)))
    (has_custom_form(printer, op) ? print_custom_op : rehearse_generic_op)(printer, op);
}

void print_wrapped_op(mica_printer *printer, const mica_op *op) {
  if (printer->is_rehearsing)
    rehearse_op(printer, op);
  else
    (has_custom_form(printer, op) ? print_custom_op : print_generic_op)(printer, op);
}

void print_op(mica_printer *printer, const mica_op *op) {
  if (printer->aliases && printer->options.locations && op->next && op->next->next)
    alias_expect_loc(printer->aliases, op->next->next->loc);
  if (UNLIKELY(printer->is_rehearsing)) {
    rehearse_op(printer, op);
    return;
  }
  if (op->result_count == 1) {
    print_value(printer, op_result(op, 0));
    PUT(&printer->out, " = ");
  } else if (op->result_count) {
    print_results(printer, op);
  }
  if (has_custom_form(printer, op))
    print_custom_op(printer, op);
  else
    print_generic_op(printer, op);
  if (printer->options.locations)
    print_op_loc(printer, op->loc);
  if (UNLIKELY(printer->options.users))
    print_op_users(printer, op);
  if (UNLIKELY(printer->fault))
    print_complaint(printer, op, false);
}
