// Constants, wires and registers. The IR keeps no names of values, so a wire or register stores the name of its result
// when it is read, and suggests it when it is printed.
#include "hardware.h"

#include <mica/parse.h>
#include <mica/print.h>

const mica_attr *hw_join_names(const mica_attr *outer, const mica_attr *inner) {
  mica_context *context = mica_attr_context(outer);
  mica_buffer *name = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_append(name, mica_attr_string_value(outer));
  mica_buffer_append(name, MICA_STR("."));
  mica_buffer_append(name, mica_attr_string_value(inner));
  return mica_attr_string(context, mica_buffer_text(name));
}

const mica_attr *hw_parse_name(mica_parser *parser, mica_str value_name) {
  return mica_parser_peek(parser, "\"") ? mica_parse_string(parser)
                                        : mica_attr_string(mica_parser_context(parser), value_name);
}

void hw_print_name(mica_printer *printer, const mica_value *value, const mica_attr *name) {
  if (mica_str_equal(mica_printer_value_name(printer, value), mica_attr_string_value(name)))
    return;
  mica_print_text(printer, " ");
  mica_print_attr(printer, name);
}

static bool parse_signal_name(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_attr *name = hw_parse_name(parser, mica_parser_result_name(parser, 0));
  mica_parser_set_attr(parser, fields[0], name);
  return name != NULL;
}

static void print_signal_name(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  hw_print_name(printer, mica_op_field(op, "result"), mica_op_attr(op, fields[0]));
}

static void name_signal(mica_printer *printer, const mica_op *op) {
  mica_printer_name_value(printer, mica_op_field(op, "result"), mica_attr_string_value(mica_op_attr(op, "name")));
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Name"), .parse = parse_signal_name, .print = print_signal_name},
    {0},
};

static const mica_op_def ops[] = {
    {
        MICA_OP("hw.constant", "An integer or an array that never changes."),
        .results = "result: T",
        .attributes = "value: typed<T>",
        .where = "T: integer | !hw.array",
        .traits = "pure, constant",
        .format = "attr-dict $value",
    },
    {
        MICA_OP("hw.wire", "Gives a value a name. It stays even if nothing reads it, to be seen in waveforms."),
        .operands = "input: T",
        .results = "result: T",
        .attributes = "name: string",
        .format = "`` custom<Name>($name) $input attr-dict `:` type($result)",
        .name_values = name_signal,
    },
    {
        MICA_OP("hw.reg", "The value that its input had when the clock last rose."),
        .operands = "input: T, clock: i1",
        .results = "result: T",
        .attributes = "name: string",
        .traits = "pure",
        .format = "`` custom<Name>($name) $input `clock` $clock attr-dict `:` type($result)",
        .name_values = name_signal,
    },
    {0},
};

const mica_dialect_def hw_signals = {MICA_DIALECT_PART, .ops = ops, .directives = directives};
