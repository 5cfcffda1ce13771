// The syntax of ports, as a module declares them and as an instance connects them.
#include "hardware.h"

#include <mica/parse.h>
#include <mica/print.h>

typedef MICA_VECTOR(const mica_attr *) name_vector;
typedef MICA_VECTOR(const mica_type *) type_vector;

// The inputs or the outputs that have been read so far.
typedef struct ports {
  name_vector *names;
  type_vector *types;
} ports;

static ports no_ports(const mica_parser *parser) {
  mica_arena *arena = mica_context_scratch(mica_parser_context(parser));
  return (ports){mica_vector_create(arena), mica_vector_create(arena)};
}

// `: i8`, which ends a port. NULL if that or the name could not be read.
static const mica_type *parse_port_type(mica_parser *parser, const mica_attr *name, ports side) {
  const mica_type *type = name && mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
  MICA_VECTOR_PUSH(side.names, name);
  MICA_VECTOR_PUSH(side.types, type);
  return type;
}

// `%a: i8`
static bool parse_argument(mica_parser *parser, ports inputs) {
  mica_argument *argument = mica_parse_argument(parser);
  if (!argument)
    return false;
  const mica_type *type = parse_port_type(parser, hw_parse_name(parser, mica_argument_name(argument)), inputs);
  mica_argument_set_type(argument, type);
  return type && mica_parse_argument_loc(parser, argument);
}

// `a: %p: i8`
static bool parse_connection(mica_parser *parser, ports inputs) {
  const mica_attr *name = mica_parse_keyword_or_string(parser);
  return name && mica_parse_token(parser, ":") && mica_parse_operand(parser, "inputs") &&
         parse_port_type(parser, name, inputs);
}

// `sum: i8`
static bool parse_output(mica_parser *parser, ports outputs) {
  return parse_port_type(parser, mica_parse_keyword_or_string(parser), outputs);
}

// Whether a list that is open goes on, after so many ports.
static bool has_next(mica_parser *parser, size_t count) {
  return count ? mica_parser_accept(parser, ",") : !mica_parser_peek(parser, ")");
}

static bool parse_list(mica_parser *parser, bool (*parse_port)(mica_parser *parser, ports side), ports side) {
  if (!mica_parse_token(parser, "("))
    return false;
  while (has_next(parser, side.names->count))
    if (!parse_port(parser, side))
      return false;
  return mica_parse_token(parser, ")");
}

static void set_names(mica_parser *parser, ports inputs, ports outputs) {
  mica_context *context = mica_parser_context(parser);
  mica_parser_set_attr(parser, "input_names", mica_attr_array(context, inputs.names->items, inputs.names->count));
  mica_parser_set_attr(parser, "output_names", mica_attr_array(context, outputs.names->items, outputs.names->count));
}

// `@adder(in %a: i8, out sum: i8) {...}`, with the inputs first.
bool hw_parse_module(mica_parser *parser) {
  const ports inputs = no_ports(parser), outputs = no_ports(parser);
  const mica_attr *name = mica_parse_symbol_name(parser);
  if (!name || !mica_parse_token(parser, "("))
    return false;
  while (has_next(parser, inputs.names->count + outputs.names->count)) {
    const bool is_input = !outputs.names->count && mica_parser_accept(parser, "in");
    if (!(is_input ? parse_argument(parser, inputs) : mica_parse_token(parser, "out") && parse_output(parser, outputs)))
      return false;
  }
  const mica_type *signature = mica_type_function(mica_parser_context(parser), inputs.types->items, inputs.types->count,
                                                  outputs.types->items, outputs.types->count);
  mica_parser_set_attr(parser, "sym_name", name);
  mica_parser_set_attr(parser, "signature", mica_type_as_attr(signature));
  set_names(parser, inputs, outputs);
  return mica_parse_token(parser, ")") && mica_parse_attr_dict(parser, true) && mica_parse_region(parser, "body");
}

// `(a: %p: i8) -> (sum: i8)`
bool hw_parse_connections(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  const ports inputs = no_ports(parser), outputs = no_ports(parser);
  if (!parse_list(parser, parse_connection, inputs) || !mica_parse_token(parser, "->") ||
      !parse_list(parser, parse_output, outputs))
    return false;
  mica_parser_add_types(parser, "inputs", inputs.types->items, inputs.types->count);
  mica_parser_add_types(parser, "outputs", outputs.types->items, outputs.types->count);
  set_names(parser, inputs, outputs);
  return true;
}

static void print_port_type(mica_printer *printer, const mica_type *type) {
  mica_print_text(printer, ": ");
  mica_print_type(printer, type);
}

static void print_outputs(mica_printer *printer, const mica_op *op, const char *first, const char *later) {
  const mica_type *signature = hw_signature(op);
  for (size_t i = 0; i < mica_type_result_count(signature); i++) {
    mica_print_text(printer, i ? later : first);
    mica_print_keyword_or_string(printer, mica_attr_string_value(mica_attr_child(mica_op_attr(op, "output_names"), i)));
    print_port_type(printer, mica_type_results(signature)[i]);
  }
}

void hw_print_module(mica_printer *printer, const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  mica_print_text(printer, " ");
  mica_print_symbol_name(printer, mica_attr_string_value(mica_symbol_name(op)));
  mica_print_text(printer, "(");
  for (size_t i = 0; i < mica_block_argument_count(body); i++) {
    const mica_value *input = mica_block_argument(body, i);
    mica_print_text(printer, i ? ", in " : "in ");
    mica_print_value(printer, input);
    hw_print_name(printer, input, mica_attr_child(mica_op_attr(op, "input_names"), i));
    print_port_type(printer, mica_value_type(input));
    mica_print_argument_loc(printer, input);
  }
  print_outputs(printer, op, mica_block_argument_count(body) ? ", out " : "out ", ", out ");
  mica_print_text(printer, ")");
  static const char *const shown[] = {"sym_name", "signature", "input_names", "output_names", NULL};
  mica_print_attr_dict(printer, op, shown, true);
  mica_print_text(printer, " ");
  mica_print_region(printer, mica_block_region(body), MICA_REGION_NO_ARGUMENTS);
}

void hw_print_connections(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  mica_print_text(printer, "(");
  for (size_t i = 0; i < mica_op_field_count(op, "inputs"); i++) {
    const mica_value *input = mica_op_field_at(op, "inputs", i);
    mica_print_text(printer, i ? ", " : "");
    mica_print_keyword_or_string(printer, mica_attr_string_value(mica_attr_child(mica_op_attr(op, "input_names"), i)));
    mica_print_text(printer, ": ");
    mica_print_value(printer, input);
    print_port_type(printer, mica_value_type(input));
  }
  mica_print_text(printer, ") -> (");
  print_outputs(printer, op, "", ", ");
  mica_print_text(printer, ")");
}
