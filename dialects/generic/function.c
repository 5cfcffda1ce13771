// Generic functions, their returns and their calls.
//
// A call lacks the `call` trait on purpose. Its types are not its callee's, so a pass that inlined it or moved values
// across it would be wrong; without the trait, passes see only that the function is referred to.
#include "parts.h"

static const mica_attr *parameters_of(const mica_op *function) {
  return mica_op_attr(function, "type_parameters");
}

static mica_str name_of(const mica_op *function) {
  return mica_attr_string_value(mica_symbol_name(function));
}

static bool verify_function(const mica_op *op) {
  const mica_attr *parameters = parameters_of(op);
  if (!mica_attr_child_count(parameters))
    return MICA_OP_ERROR(op, "needs a type parameter; a function that has none is a 'func.func'");
  mica_map *names = mica_map_create(mica_context_scratch(mica_op_context(op)));
  for (size_t i = 0; i < mica_attr_child_count(parameters); i++) {
    const mica_type *parameter = mica_attr_as_type(mica_attr_child(parameters, i));
    const mica_str name = mica_type_variable_name(parameter);
    if (!name.size)
      return MICA_OP_ERROR(op, "has {} as a type parameter, which is no named type variable", parameter);
    if (mica_map_set(names, mica_attr_string(mica_op_context(op), name), parameter))
      return MICA_OP_ERROR(op, "has two type parameters called {}", name);
  }
  return mica_op_entry(op, 0) || MICA_OP_ERROR(op, "needs a body to instantiate");
}

static bool verify_variables(const mica_op *function) {
  for (const mica_op *op = function; op; op = mica_op_walk_next(op, function, true)) {
    const mica_attr *stray = generic_stray_variable_of_op(op, parameters_of(function));
    if (stray)
      return MICA_OP_ERROR(op, "uses {}, which is no type parameter of @{}", stray, name_of(function));
  }
  return true;
}

static const mica_type *signature_of_values(const mica_op *op) {
  const size_t inputs = mica_op_operand_count(op), results = mica_op_result_count(op);
  return mica_type_function(mica_op_context(op), mica_value_types(mica_op_operands(op), inputs), inputs,
                            mica_value_types(mica_op_results(op), results), results);
}

static bool verify_return(const mica_op *op) {
  const mica_op *function = mica_op_parent(op);
  const mica_type *signature = mica_op_function_type(function);
  const size_t count = mica_type_result_count(signature);
  if (mica_op_operand_count(op) != count)
    return MICA_OP_ERROR(op, "has {} operands, but @{} returns {}", mica_op_operand_count(op), name_of(function),
                         count);
  for (size_t i = 0; i < count; i++)
    if (mica_value_type(mica_op_operand(op, i)) != mica_type_results(signature)[i])
      return MICA_OP_ERROR(op, "has {} as operand {}, but @{} returns {}", mica_value_type(mica_op_operand(op, i)), i,
                           name_of(function), mica_type_results(signature)[i]);
  return true;
}

static const mica_attr *infer_arguments(const mica_op *call, const mica_op *callee, const mica_attr *actual) {
  const mica_attr *parameters = parameters_of(callee);
  const mica_attr **arguments = generic_match(parameters, mica_type_as_attr(mica_op_function_type(callee)), actual);
  for (size_t i = 0; i < mica_attr_child_count(parameters); i++)
    if (!arguments[i]) {
      MICA_OP_ERROR(call, "has types that do not say what {} is; state it, as in @{}<...>",
                    mica_type_variable_name(mica_attr_as_type(mica_attr_child(parameters, i))), name_of(callee));
      return NULL;
    }
  return mica_attr_array(mica_op_context(call), arguments, mica_attr_child_count(parameters));
}

static const mica_attr *fit_call(const mica_op *call, const mica_op *callee) {
  const mica_attr *actual = mica_type_as_attr(signature_of_values(call));
  const mica_attr *arguments = mica_op_attr(call, "type_arguments");
  if (!mica_attr_child_count(arguments))
    arguments = infer_arguments(call, callee, actual);
  if (!arguments || !generic_check_arguments(parameters_of(callee), arguments, mica_op_loc(call)))
    return NULL;
  const mica_attr *wanted = generic_substitute(mica_type_as_attr(mica_op_function_type(callee)), parameters_of(callee),
                                               arguments, mica_op_loc(call));
  if (wanted && wanted != actual)
    MICA_OP_ERROR(call, "has type {}, but @{} has type {}", actual, generic_spell(name_of(callee), arguments), wanted);
  return wanted == actual ? arguments : NULL;
}

mica_op *generic_resolve_call(const mica_op *call, mica_symbols *symbols, const mica_attr **arguments) {
  const mica_attr *reference = mica_op_attr(call, "callee");
  mica_op *callee = mica_symbols_resolve(symbols, call, reference);
  if (!mica_op_is(callee, "generic.func")) {
    MICA_OP_ERROR(call, "refers to {}, which is {}", reference, callee ? "no generic function" : "not declared");
    return NULL;
  }
  mica_capture *capture = mica_capture_begin(mica_op_context(call));
  *arguments = fit_call(call, callee);
  mica_capture_add_note(capture, mica_op_loc(callee), MICA_MESSAGE("{} is declared here", reference));
  mica_capture_end(capture, true);
  return *arguments ? callee : NULL;
}

static bool verify_call(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *arguments;
  return generic_resolve_call(op, symbols, &arguments) != NULL;
}

static bool parse_type_arguments(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  if (!mica_parser_peek(parser, "<"))
    return true;
  const mica_attr *arguments = generic_parse_list(parser);
  mica_parser_set_attr(parser, fields[0], arguments);
  return arguments != NULL;
}

static void print_type_arguments(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  generic_print_list(printer, mica_op_attr(op, fields[0]));
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("TypeArguments"), .parse = parse_type_arguments, .print = print_type_arguments},
    {0},
};

static const mica_op_def ops[] = {
    {
        MICA_OP("generic.func", "Defines a function with type parameters."),
        .description = "The body is verified once as it is written, where a variable has what its bound promises.",
        .attributes = "sym_name: string, function_type: type<function>, type_parameters: array<type<any>>, "
                      "sym_visibility?: string, arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>, "
                      "no_inline?: unit",
        .regions = "body: any",
        .traits = "function, symbol, isolated, allocation_scope",
        .verify = verify_function,
        .verify_regions = verify_variables,
        .parse = mica_parse_function,
        .print = mica_print_function,
    },
    {
        MICA_OP("generic.return", "Leaves the generic function with its results."),
        .operands = "values*: any",
        .traits = "pure, terminator, return, parent(generic.func)",
        .format = "attr-dict ($values^ `:` type($values))?",
        .verify = verify_return,
    },
    {
        MICA_OP("generic.call", "Calls a generic function."),
        .description = "Type arguments that are not stated are inferred from the types of the operands and results.",
        .operands = "arguments*: any",
        .results = "results*: any",
        .attributes = "callee: flat_symbol, type_arguments?: array<type<any>>",
        .format = "$callee `` custom<TypeArguments>($type_arguments) `` `(` $arguments `)` attr-dict `:` "
                  "functional-type($arguments, $results)",
        .verify_symbols = verify_call,
    },
    {0},
};

const mica_dialect_def generic_function_part = {MICA_DIALECT_PART, .ops = ops, .directives = directives};
