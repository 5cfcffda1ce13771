// Names of values that mean something, as those of a circuit's ports and wires do.
#include "kit.h"

static const mica_attr *string(mica_parser *parser, mica_str text) {
  return mica_attr_string(mica_parser_context(parser), text);
}

// `%a: i32 {...}`, whose port is called "a".
static bool parse_module(mica_parser *parser) {
  mica_argument *port = mica_parse_argument(parser);
  const mica_type *type = port && mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
  if (!type)
    return false;
  mica_argument_set_type(port, type);
  mica_parser_set_attr(parser, "port", string(parser, mica_argument_name(port)));
  if (!mica_parse_region(parser, "body"))
    return false;
  mica_parser_set_attr(parser, "name", string(parser, mica_parser_result_name(parser, 0)));
  return true;
}

static void print_module(mica_printer *printer, const mica_op *op) {
  mica_value *port = mica_block_argument(mica_op_entry(op, 0), 0);
  mica_print_text(printer, " ");
  mica_print_value(printer, port);
  mica_print_text(printer, ": ");
  mica_print_type(printer, mica_value_type(port));
  mica_print_text(printer, " ");
  mica_print_region(printer, mica_op_region(op, 0), MICA_REGION_NO_ARGUMENTS);
}

static void name_result(mica_printer *printer, const mica_op *op) {
  mica_printer_name_value(printer, mica_op_result(op, 0), mica_attr_string_value(mica_op_attr(op, "name")));
}

static void name_port(mica_printer *printer, const mica_op *op) {
  name_result(printer, op);
  mica_printer_name_value(printer, mica_block_argument(mica_op_entry(op, 0), 0),
                          mica_attr_string_value(mica_op_attr(op, "port")));
}

// `name word` or `name "any text"`, which is left out if the result is called so.
static bool parse_name(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_attr *name = mica_parser_accept(parser, "name") ? mica_parse_keyword_or_string(parser)
                                                             : string(parser, mica_parser_result_name(parser, 0));
  mica_parser_set_attr(parser, fields[0], name);
  return name != NULL;
}

static void print_name(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_str name = mica_attr_string_value(mica_op_attr(op, fields[0]));
  if (mica_str_equal(name, mica_printer_value_name(printer, mica_op_result(op, 0))))
    return;
  mica_print_text(printer, " name ");
  mica_print_keyword_or_string(printer, name);
}

// Has as many results as are named, and lists the names of those and of its operands.
static bool parse_roll(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  const mica_type *index = mica_type_index(context);
  mica_list *names = mica_list_create(mica_context_scratch(context));
  if (!mica_parse_operands(parser, "inputs", NULL))
    return false;
  for (size_t i = 0; i < mica_parser_result_count(parser); i++) {
    mica_parser_add_types(parser, "outputs", &index, 1);
    mica_list_push(names, string(parser, mica_parser_result_name(parser, i)));
  }
  for (const mica_str *name = mica_parser_operand_names(parser, "inputs", NULL); name->size; name++)
    mica_list_push(names, string(parser, *name));
  mica_parser_set_attr(parser, "names", mica_attr_array(context, mica_list_items(names), mica_list_count(names)));
  return true;
}

static const mica_op_def ops[] = {
    {MICA_OP("k.module", "Has a port."), .results = "result: i1", .attributes = "name: string, port: string",
     .regions = "body: block", .traits = "no_terminator, graph", .parse = parse_module, .print = print_module,
     .name_values = name_port},
    {MICA_OP("k.wire", "Names a value."), .operands = "input: i32", .results = "result: i32",
     .attributes = "name: string", .format = "$input `` custom<Name>($name) attr-dict", .name_values = name_result},
    {MICA_OP("k.roll", "Lists names."), .operands = "inputs*: index", .results = "outputs*: index",
     .parse = parse_roll},
    {0},
};

static const mica_directive_def directives[] = {{MICA_DIRECTIVE("Name"), .parse = parse_name, .print = print_name},
                                                {0}};

const mica_dialect_def name_ops = {MICA_DIALECT_PART, .ops = ops, .directives = directives};

TEST_IN_CONTEXT(names_of_arguments_and_results_survive) {
  const char *module = "%top = k.module %clock.in: i32 {\n      %sum = k.wire %clock.in\n    }";
  expect_text(context, module, module, "<{name = \"top\", port = \"clock.in\"}>");
}

TEST_IN_CONTEXT(a_hook_sees_the_name_that_the_printer_chose) {
  const char *wires = "%a = k.wire %arg5 %b = k.wire %a name \"a\"";
  expect_text(context, wires, "%a = k.wire %arg5\n    %a_0 = k.wire %a name a\n", "(%0) <{name = \"a\"}>");
  const mica_print_options colored = {MICA_PRINT_OPTIONS, .color = true};
  const char *text = mica_op_text(parse_body(context, "%a = k.wire %arg5"), &colored, mica_context_arena(context)).data;
  ck_assert(!strstr(text, "name"));
}

TEST_IN_CONTEXT(a_name_has_quotes_only_if_it_is_no_keyword) {
  expect_text(context, "%a = k.wire %arg5 name b.c %b = k.wire %a name \"y z\" %c = k.wire %a name b.c",
              "%y_z = k.wire %b.c name \"y z\"\n    %b.c_0 = k.wire %b.c name b.c\n", "<{name = \"y z\"}>");
  expect_refusal(context, "%a = k.wire %arg5 name 4", "expected a keyword or a string");
}

TEST_IN_CONTEXT(a_hook_learns_each_name_as_it_is_written) {
  expect_text(context, "%a, %7:2 = k.roll %arg2", "%0:3 = ", "names = [\"a\", \"7\", \"7\", \"arg2\"]");
  expect_text(context, "%p:2 = k.roll k.roll %p#1, %arg3", "%0:2 = ", "names = [\"p\", \"arg3\"]");
}
