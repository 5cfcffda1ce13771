// The `func` dialect. A function's own rules and syntax come with the `function` trait, so what is left here is that
// calls and returns agree with its signature.
#include <mica/func.h>

#include <mica/core.h>
#include <mica/parse.h>
#include <mica/print.h>
#include <mica/rewrite.h>

static const char *name_of(const mica_op *function) {
  return mica_attr_string_value(mica_symbol_name(function)).data;
}

static bool refuse_with_function(const mica_op *function, mica_diagnostic *error) {
  MICA_ADD_NOTE(error, mica_op_loc(function), "@{} is declared here", name_of(function));
  return mica_diagnostic_emit(error);
}

// What an op has where its function's signature has a list of types.
typedef struct agreement {
  const char *noun;
  mica_value *(*value)(const mica_op *op, size_t index);
  size_t (*value_count)(const mica_op *op);
  const char *verb;
  const mica_type *const *(*types)(const mica_type *signature);
  size_t (*type_count)(const mica_type *signature);
} agreement;

static const agreement passed = {"operand", mica_op_operand,  mica_op_operand_count,
                                 "takes",   mica_type_inputs, mica_type_input_count};
static const agreement received = {"result",  mica_op_result,    mica_op_result_count,
                                   "returns", mica_type_results, mica_type_result_count};
static const agreement returned = {"operand", mica_op_operand,   mica_op_operand_count,
                                   "returns", mica_type_results, mica_type_result_count};

static bool agrees(const mica_op *op, const mica_op *function, const agreement *rule) {
  const mica_type *signature = mica_op_function_type(function);
  const size_t count = rule->value_count(op), wanted = rule->type_count(signature);
  if (count != wanted)
    return refuse_with_function(function,
                                MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "has {} {}{}, but @{} {} {}", count, rule->noun,
                                                   mica_plural(count), name_of(function), rule->verb, wanted));
  const mica_type *const *types = rule->types(signature);
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_value_type(rule->value(op, i));
    if (type != types[i])
      return refuse_with_function(function, MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "has {} as {} {}, but @{} {} {}", type,
                                                               rule->noun, i, name_of(function), rule->verb, types[i]));
  }
  return true;
}

// The function that an attribute of `op` names, or NULL after a diagnostic.
static const mica_op *find_function(const mica_op *op, const char *attribute, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_attr(op, attribute);
  const mica_op *found = mica_symbols_resolve(symbols, op, reference);
  if (mica_op_is(found, "func.func"))
    return found;
  if (found)
    refuse_with_function(found, MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "refers to {}, which is no function", reference));
  else
    MICA_OP_ERROR(op, "refers to {}, which is not declared", reference);
  return NULL;
}

static bool verify_return(const mica_op *op) {
  return agrees(op, mica_op_parent(op), &returned);
}

static bool verify_call(const mica_op *op, mica_symbols *symbols) {
  const mica_op *callee = find_function(op, "callee", symbols);
  return callee && agrees(op, callee, &passed) && agrees(op, callee, &received);
}

static bool verify_constant(const mica_op *op, mica_symbols *symbols) {
  const mica_op *function = find_function(op, "value", symbols);
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  if (!function || type == mica_op_function_type(function))
    return function != NULL;
  return refuse_with_function(function, MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "has type {}, but @{} has type {}", type,
                                                           name_of(function), mica_op_function_type(function)));
}

static bool narrow_field(mica_relation *relation, const char *field, const mica_type *const *types, size_t count) {
  bool holds = mica_relation_count(relation, field) == count;
  for (size_t i = 0; holds && i < count; i++)
    holds = mica_relation_narrow(relation, field, i, types[i]);
  return holds;
}

static bool relate_indirect_call(mica_relation *relation) {
  const mica_type *signature = mica_relation_type(relation, "callee", 0);
  if (mica_type_kind_of(signature) != MICA_TYPE_FUNCTION)
    return true;
  return narrow_field(relation, "arguments", mica_type_inputs(signature), mica_type_input_count(signature)) &&
         narrow_field(relation, "results", mica_type_results(signature), mica_type_result_count(signature));
}

static const mica_type *parse_signature(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type *signature = mica_parse_type(parser);
  if (!signature || mica_type_kind_of(signature) == MICA_TYPE_FUNCTION)
    return signature;
  MICA_ERROR_AT(mica_parser_context(parser), loc, "expected a function type, not {}", signature);
  return NULL;
}

// `%callee(%arguments) {attributes} : signature`. A tensor or memref may know more or less of its sizes than the
// signature does, and then `as` and the call's own types follow.
static bool parse_indirect_call(mica_parser *parser) {
  if (!mica_parse_operand(parser, "callee") || !mica_parse_token(parser, "(") ||
      !mica_parse_operands(parser, "arguments", NULL) || !mica_parse_token(parser, ")") ||
      !mica_parse_attr_dict(parser, false) || !mica_parse_token(parser, ":"))
    return false;
  const mica_type *signature = parse_signature(parser);
  const mica_type *own = signature && mica_parser_accept(parser, "as") ? parse_signature(parser) : signature;
  if (!own)
    return false;
  mica_parser_add_types(parser, "callee", &signature, 1);
  mica_parser_add_types(parser, "arguments", mica_type_inputs(own), mica_type_input_count(own));
  mica_parser_add_types(parser, "results", mica_type_results(own), mica_type_result_count(own));
  return true;
}

static const mica_type *own_signature(const mica_op *call) {
  size_t inputs, results = mica_op_result_count(call);
  mica_value **arguments = mica_op_field_values(call, "arguments", &inputs);
  return mica_type_function(mica_op_context(call), mica_value_types(arguments, inputs), inputs,
                            mica_value_types(mica_op_results(call), results), results);
}

static void print_indirect_call(mica_printer *printer, const mica_op *op) {
  const mica_type *signature = mica_op_field_type(op, "callee"), *own = own_signature(op);
  mica_print_text(printer, " ");
  mica_print_value(printer, mica_op_field(op, "callee"));
  mica_print_text(printer, "(");
  mica_print_values(printer, mica_op_field_values(op, "arguments", NULL), mica_type_input_count(own));
  mica_print_text(printer, ")");
  mica_print_attr_dict(printer, op, NULL, false);
  mica_print_text(printer, " : ");
  mica_print_type(printer, signature);
  if (own == signature)
    return;
  mica_print_text(printer, " as ");
  mica_print_type(printer, own);
}

static const void *const return_interfaces[] = {
    &(const mica_inline_interface){MICA_IMPLEMENT_INLINE, .jump = "cf.br"},
    NULL,
};

static const mica_op_def ops[] = {
    {
        MICA_OP("func.func", "Defines a function, or with no body declares one."),
        .attributes = "sym_name: string, function_type: type<function>, sym_visibility?: string, "
                      "arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>, no_inline?: unit",
        .regions = "body: any",
        .traits = "function, symbol, isolated, allocation_scope, default_dialect(func)",
        .parse = mica_parse_function,
        .print = mica_print_function,
    },

    {
        MICA_OP("func.return", "Leaves the function with its results."),
        .operands = "values*: any",
        .traits = "pure, terminator, return, parent(func.func)",
        .format = "attr-dict ($values^ `:` type($values))?",
        .interfaces = return_interfaces,
        .verify = verify_return,
    },

    {
        MICA_OP("func.call", "Calls a function by name."),
        .operands = "arguments*: any",
        .results = "results*: any",
        .attributes =
            "callee: flat_symbol, arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>, no_inline?: unit",
        .traits = "call(callee, arguments)",
        .format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)",
        .verify_symbols = verify_call,
    },

    {
        MICA_OP("func.call_indirect", "Calls a function value."),
        .operands = "callee: function, arguments*: any",
        .results = "results*: any",
        .attributes = "arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>",
        .traits = "call(callee, arguments)",
        .relate = relate_indirect_call,
        .parse = parse_indirect_call,
        .print = print_indirect_call,
    },

    {
        MICA_OP("func.constant", "A function as a value."),
        .results = "result: any",
        .attributes = "value: flat_symbol",
        .traits = "pure, constant, result_names(f)",
        .format = "attr-dict $value `:` type($result)",
        .verify_symbols = verify_constant,
    },
    {0},
};

static bool call_directly(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *callee = mica_value_op(mica_op_operand(op, 0));
  if (!mica_op_is(callee, "func.constant"))
    return mica_rewriter_decline(rewriter, "the callee is not a func.constant");
  if (own_signature(op) != mica_op_field_type(op, "callee"))
    return mica_rewriter_decline(rewriter, "its types are not just those of the function");
  const size_t count = mica_op_result_count(op);
  size_t argument_count;
  mica_value **arguments = mica_op_field_values(op, "arguments", &argument_count);
  const mica_op *call = MICA_BUILD(
      mica_rewriter_builder(rewriter), "func.call", .operands = arguments, .operand_count = argument_count,
      .result_types = mica_value_types(mica_op_results(op), count), .result_count = count,
      MICA_NAMED_ATTRS({"callee", mica_op_attr(callee, "value")}, {"arg_attrs", mica_op_attr(op, "arg_attrs")},
                       {"res_attrs", mica_op_attr(op, "res_attrs")}));
  mica_op_replace(op, mica_op_results(call), count);
  return true;
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("call-directly", "func.call_indirect"), .rewrite = call_directly},
    {0},
};

static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  if (mica_attr_kind_of(value) != MICA_ATTR_SYMBOL_REF || mica_attr_child_count(value) != 1 ||
      !mica_type_is_a(type, "function"))
    return NULL;
  return MICA_BUILD_VALUE(builder, "func.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}));
}

const mica_dialect_def *mica_func_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("func", "Functions and calls."),
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .ops = ops,
      .patterns = patterns,
      .materialize = materialize,
  };
  return &dialect;
}
