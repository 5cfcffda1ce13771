// Modules and their instances. A module's body is a graph, so a value may be used above its definition, as the loop
// through a register needs. An instance repeats its module's ports, so that it can be read and converted by itself.
#include "hardware.h"

#include <mica/print.h>

static const mica_type **field_types(const mica_op *op, const char *field) {
  return mica_value_types(mica_op_field_values(op, field, NULL), mica_op_field_count(op, field));
}

const mica_type *hw_signature(const mica_op *op) {
  if (mica_op_is(op, "hw.module"))
    return mica_attr_as_type(mica_op_attr(op, "signature"));
  return mica_type_function(mica_op_context(op), field_types(op, "inputs"), mica_op_field_count(op, "inputs"),
                            field_types(op, "outputs"), mica_op_field_count(op, "outputs"));
}

const mica_attr *hw_repeated_port(const mica_op *op) {
  mica_map *seen = mica_map_create(mica_context_scratch(mica_op_context(op)));
  const mica_attr *sides[] = {mica_op_attr(op, "input_names"), mica_op_attr(op, "output_names")};
  for (size_t side = 0; side < MICA_COUNT(sides); side++)
    for (size_t i = 0; i < mica_attr_child_count(sides[side]); i++)
      if (mica_map_set(seen, mica_attr_child(sides[side], i), op))
        return mica_attr_child(sides[side], i);
  return NULL;
}

static bool verify_ports(const mica_op *op) {
  const mica_type *signature = hw_signature(op);
  if (mica_attr_child_count(mica_op_attr(op, "input_names")) != mica_type_input_count(signature) ||
      mica_attr_child_count(mica_op_attr(op, "output_names")) != mica_type_result_count(signature))
    return MICA_OP_ERROR(op, "needs one name for each port of {}", signature);
  const mica_attr *repeated = hw_repeated_port(op);
  return !repeated || MICA_OP_ERROR(op, "has two ports called {}", repeated);
}

static bool verify_body(const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  const mica_op *output = mica_block_last_op(body);
  const size_t count = mica_block_argument_count(body);
  const mica_type *found =
      mica_type_function(mica_op_context(op), mica_value_types(mica_block_arguments(body), count), count,
                         field_types(output, "outputs"), mica_op_field_count(output, "outputs"));
  return found == hw_signature(op) || MICA_OP_ERROR(op, "has the ports {}, but a body of {}", hw_signature(op), found);
}

static bool refuse_instance(const mica_op *op, const mica_op *module, const mica_attr *found, const mica_attr *wanted) {
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "has the ports {}, but its module has {}", found, wanted);
  MICA_ADD_NOTE(error, mica_op_loc(module), "this is the module");
  return mica_diagnostic_emit(error);
}

static bool verify_instance(const mica_op *op, mica_symbols *symbols) {
  const mica_op *module = mica_symbols_resolve(symbols, op, mica_op_attr(op, "module"));
  if (!mica_op_is(module, "hw.module"))
    return MICA_OP_ERROR(op, "names {}, which is no 'hw.module'", mica_op_attr(op, "module"));
  const mica_attr *pairs[][2] = {
      {mica_op_attr(op, "input_names"), mica_op_attr(module, "input_names")},
      {mica_op_attr(op, "output_names"), mica_op_attr(module, "output_names")},
      {mica_type_as_attr(hw_signature(op)), mica_type_as_attr(hw_signature(module))},
  };
  for (size_t i = 0; i < MICA_COUNT(pairs); i++)
    if (pairs[i][0] != pairs[i][1])
      return refuse_instance(op, module, pairs[i][0], pairs[i][1]);
  return true;
}

static void name_inputs(mica_printer *printer, const mica_op *op) {
  const mica_attr *names = mica_op_attr(op, "input_names");
  for (size_t i = 0; i < mica_attr_child_count(names); i++)
    mica_printer_name_value(printer, mica_block_argument(mica_op_entry(op, 0), i),
                            mica_attr_string_value(mica_attr_child(names, i)));
}

static void name_outputs(mica_printer *printer, const mica_op *op) {
  for (size_t i = 0; i < mica_op_field_count(op, "outputs"); i++) {
    const mica_attr *name =
        hw_join_names(mica_op_attr(op, "name"), mica_attr_child(mica_op_attr(op, "output_names"), i));
    mica_printer_name_value(printer, mica_op_field_at(op, "outputs", i), mica_attr_string_value(name));
  }
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Connections"), .parse = hw_parse_connections, .print = hw_print_connections},
    {0},
};

static const mica_op_def ops[] = {
    {
        MICA_OP("hw.module", "A circuit with named inputs and outputs."),
        .attributes = "signature: type<function>, input_names: array<string>, output_names: array<string>",
        .regions = "body: block",
        .traits = "symbol, isolated, graph, implicit_terminator(hw.output)",
        .verify = verify_ports,
        .verify_regions = verify_body,
        .parse = hw_parse_module,
        .print = hw_print_module,
        .name_values = name_inputs,
    },
    {
        MICA_OP("hw.output", "Drives the outputs of its module."),
        .operands = "outputs*: any",
        .traits = "pure, terminator, parent(hw.module)",
        .format = "attr-dict ($outputs^ `:` type($outputs))?",
    },
    {
        MICA_OP("hw.instance", "A copy of a module, with its ports connected."),
        .operands = "inputs*: any",
        .results = "outputs*: any",
        .attributes = "name: string, module: flat_symbol, input_names: array<string>, output_names: array<string>",
        .format = "$name $module `` custom<Connections>($input_names, $inputs, type($inputs), $output_names, "
                  "type($outputs)) attr-dict",
        .verify = verify_ports,
        .verify_symbols = verify_instance,
        .name_values = name_outputs,
    },
    {0},
};

const mica_dialect_def hw_modules = {MICA_DIALECT_PART, .ops = ops, .directives = directives};
