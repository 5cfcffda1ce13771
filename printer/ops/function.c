// The syntax that all functions share: `private @name(%arg0: type {...}) -> type attributes {...} {...}`.
#include "ops/ops.h"

// The dictionary of one argument or result, or NULL if it has none or an empty one.
static const mica_attr *attrs_at(const mica_attr *all, size_t index) {
  const mica_attr *dictionary = all && index < all->child_count ? all->children[index] : NULL;
  return dictionary && dictionary->kind == MICA_ATTR_DICTIONARY && dictionary->child_count ? dictionary : NULL;
}

static void print_attrs(mica_printer *printer, const mica_attr *dictionary) {
  if (!dictionary)
    return;
  put_char(&printer->out, ' ');
  print_attr(printer, dictionary, TYPE_ALWAYS);
}

static void print_declared(mica_printer *printer, const mica_type *const *types, size_t count, const mica_attr *attrs) {
  for (size_t i = 0; i < count; i++) {
    put_separator(&printer->out, i);
    print_type(printer, types[i]);
    print_attrs(printer, attrs_at(attrs, i));
  }
}

static void print_arguments(mica_printer *printer, const mica_block *entry, const mica_attr *attrs) {
  for (size_t i = 0; i < entry->argument_count; i++) {
    const mica_value *argument = &entry->arguments[i]->value;
    put_separator(&printer->out, i);
    print_value(printer, argument);
    PUT(&printer->out, ": ");
    print_type(printer, argument->type);
    // MLIR makes no aliases for what only these hold.
    if (!printer->is_rehearsing)
      print_attrs(printer, attrs_at(attrs, i));
    mica_print_argument_loc(printer, argument);
  }
}

static void print_function_results(mica_printer *printer, const mica_type *type, const mica_attr *attrs) {
  const size_t count = mica_type_result_count(type);
  if (!count)
    return;
  const mica_type *const *results = mica_type_results(type);
  const bool is_wrapped = count > 1 || mica_type_kind_of(results[0]) == MICA_TYPE_FUNCTION || attrs_at(attrs, 0);
  PUT(&printer->out, " -> ");
  put_short(&printer->out, "(", is_wrapped);
  print_declared(printer, results, count, attrs);
  put_short(&printer->out, ")", is_wrapped);
}

void mica_print_signature(mica_printer *printer, const mica_op *op, const mica_type *type, bool is_variadic) {
  output *out = &printer->out;
  const mica_block *entry = op_region_count(op) ? op_regions(op)->first : NULL;
  put_char(out, '(');
  if (entry)
    print_arguments(printer, entry, mica_op_attr(op, "arg_attrs"));
  else
    print_declared(printer, mica_type_inputs(type), mica_type_input_count(type), mica_op_attr(op, "arg_attrs"));
  if (is_variadic)
    put_text(out, mica_type_input_count(type) ? ", ..." : "...");
  put_char(out, ')');
  print_function_results(printer, type, mica_op_attr(op, "res_attrs"));
}

static void print_type_parameters(mica_printer *printer, const mica_attr *parameters) {
  put_char(&printer->out, '<');
  mica_print_types(printer, (const mica_type *const *)parameters->children, parameters->child_count);
  put_char(&printer->out, '>');
}

void mica_print_function(mica_printer *printer, const mica_op *op) {
  static const char *const SHOWN[] = {"type_parameters", "sym_name", "sym_visibility", "function_type", "arg_attrs",
                                      "res_attrs",       NULL};
  static const char *const *const SHOWN_IF_PLAIN = SHOWN + 1;
  output *out = &printer->out;
  const field *generic = op_kind_field(op->kind, "type_parameters");
  const mica_attr *parameters = generic && generic->role == FIELD_ATTR ? op_slot(op, generic->index) : NULL;
  const mica_type *type = mica_op_function_type(op);
  const mica_attr *visibility = mica_op_attr(op, "sym_visibility");
  const mica_block *entry = op_region_count(op) ? op_regions(op)->first : NULL;
  put_char(out, ' ');
  if (visibility) {
    put_str(out, mica_attr_string_value(visibility));
    put_char(out, ' ');
  }
  mica_print_symbol_name(printer, mica_attr_string_value(mica_op_attr(op, "sym_name")));
  if (parameters)
    print_type_parameters(printer, parameters);
  mica_print_signature(printer, op, type, false);
  mica_print_attr_dict(printer, op, parameters ? SHOWN : SHOWN_IF_PLAIN, true);
  if (entry) {
    put_char(out, ' ');
    mica_print_region(printer, op_regions(op), MICA_REGION_NO_ARGUMENTS);
  }
}
