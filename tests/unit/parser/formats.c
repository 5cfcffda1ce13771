// Each element of a format reads what it prints, and says what is wrong with anything else.
#include "fixture.h"

#include <stdio.h>

static bool parse_mark(mica_parser *parser, const char *const *fields, void *user_data) {
  if (mica_parser_accept(parser, user_data))
    mica_parser_set_attr(parser, fields[0], mica_attr_unit(mica_parser_context(parser)));
  return true;
}

static void print_mark(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  if (mica_op_attr(op, fields[0]))
    mica_print_text(printer, user_data);
}

// `<4x?x"label" tone>`
static const mica_attr *parse_grid(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  int64_t *sizes;
  size_t count;
  if (!mica_parse_token(parser, "<") || !mica_parse_dimensions(parser, &sizes, &count))
    return NULL;
  const mica_attr *parameters[3] = {mica_attr_int_array(mica_type_int(context, 64), sizes, count)};
  if (!(parameters[1] = mica_parse_string(parser)) || !(parameters[2] = mica_parse_enum(parser, "f.tone")) ||
      !mica_parse_token(parser, mica_parser_user_data(parser)))
    return NULL;
  return mica_type_as_attr(mica_type_get(context, "f.grid", parameters, 3));
}

static void print_grid(mica_printer *printer, const mica_attr *grid) {
  const mica_attr *sizes = mica_attr_child(grid, 0);
  mica_print_text(printer, "<");
  mica_print_dimensions(printer, (const int64_t *)mica_elements_data(sizes).data, mica_elements_count(sizes));
  mica_print_attr(printer, mica_attr_child(grid, 1));
  mica_print_text(printer, " ");
  mica_print_enum(printer, "f.tone", (uint64_t)mica_attr_int_value(mica_attr_child(grid, 2)));
  mica_print_text(printer, ">");
}

// Makes the mistake that its keyword names.
static bool parse_carelessly(mica_parser *parser) {
  if (mica_parser_accept(parser, "field"))
    mica_parser_add_types(parser, "absent", NULL, 0);
  else if (mica_parser_accept(parser, "twice"))
    return mica_parse_operands(parser, "value", NULL);
  else if (mica_parser_accept(parser, "untyped"))
    return mica_parse_argument(parser) && mica_parse_region(parser, "body");
  else
    return false;
  return true;
}

// Words that set `level`, a property, or `tag`, which is not. `swap` exchanges the two.
static bool parse_settings(mica_parser *parser) {
  for (;;) {
    const mica_attr *level = mica_parser_attr(parser, "level"), *tag = mica_parser_attr(parser, "tag");
    if (mica_parser_accept(parser, "level")) {
      mica_parser_set_attr(parser, "level", mica_parse_attr(parser));
    } else if (mica_parser_accept(parser, "tag")) {
      mica_parser_set_attr(parser, "tag", mica_parse_attr(parser));
    } else if (mica_parser_accept(parser, "swap")) {
      mica_parser_set_attr(parser, "level", tag);
      mica_parser_set_attr(parser, "tag", level);
    } else {
      return true;
    }
  }
}

static void print_settings(mica_printer *printer, const mica_op *op) {
  mica_print_attr_dict(printer, op, NULL, false);
}

static void print_nothing(mica_printer *printer, const mica_op *op) {
  (void)printer, (void)op;
}

static const mica_op_def ops[] = {
    {MICA_OP("f.groups", "."), .operands = "rows**(sizes): any", .attributes = "sizes: dense_array<i32>",
     .format = "$rows `:` type($rows) attr-dict"},
    {MICA_OP("f.clauses", "."), .operands = "left?: i1, right*: any", .attributes = "fast?: unit, tone?: f.tone",
     .format =
         "oilist(`left` $left | `right` `(` $right `:` type($right) `)` | `fast` $fast | `tone` $tone) attr-dict"},
    {MICA_OP("f.all", "."), .operands = "first: any, rest*: any", .results = "one: any, two: any",
     .format = "operands attr-dict `:` type(operands) `->` type(results)"},
    {MICA_OP("f.choice", "."), .attributes = "name?: string, count?: i32, list?: dense_array<i16>, callee?: symbol",
     .format = "($name^):(`anonymous`)? ($count^)? ($list^)? ($callee^)? attr-dict-with-keyword"},
    {MICA_OP("f.marked", "."), .attributes = "flag?: unit, level: i64, kind?: #f.point",
     .format = "(custom<Mark>($flag)^ `on`)? ($kind^)? `with` prop-dict attr-dict"},
    {MICA_OP("f.stripped", "."), .results = "box: !f.box", .regions = "cases*: any", .traits = "no_terminator",
     .format = "type($box) ($cases^)? `end` attr-dict"},
    {MICA_OP("f.careless", "."), .operands = "value: i1", .regions = "body: any", .parse = parse_carelessly,
     .print = print_nothing},
    {MICA_OP("f.settings", "."), .attributes = "level?: any", .parse = parse_settings, .print = print_settings},
    {MICA_OP("f.bare", ".")},
    {0}};

static const mica_attr_def types[] = {{MICA_TYPE("f.box", "."), .parameters = "content: type<any>, tone?: f.tone"},
                                      {MICA_TYPE("f.grid", "."),
                                       .parameters = "sizes: dense_array<i64>, label: string, tone: f.tone",
                                       .parse = parse_grid, .print = print_grid, .user_data = ">"},
                                      {0}};

static const mica_attr_def attrs[] = {
    {MICA_ATTR("f.point", "."), .parameters = "x: i32, y?: i32", .format = "`<` struct(params) `>`"},
    {MICA_ATTR("f.style", "."), .parameters = "bold?: unit, tone?: f.tone, parts?: array",
     .format = "`<` (`bold` $bold^)? ($tone^)? (`,` $parts^)? `>`"},
    {0}};

static const mica_enum_def enums[] = {{MICA_ENUM("f.tone", "."), .cases = "none, red = 1, blue = 2", .separator = ", "},
                                      {0}};
static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Mark"), .parse = parse_mark, .print = print_mark, .user_data = "*"}, {0}};

static const mica_dialect_def dialect = {MICA_DIALECT("f", "."), .ops = ops,     .types = types,
                                         .attrs = attrs,         .enums = enums, .directives = directives};

static const char *around(mica_context *context, const char *line) {
  static char text[512];
  ck_assert(mica_dialect_register(context, &dialect));
  snprintf(text, sizeof text, "module {\n  %%0 = \"t.bit\"() : () -> i1\n  %s\n}\n", line);
  return text;
}

static void reads_as(mica_context *context, const char *line, const char *printed) {
  const char *found = text_of(parse(context, around(context, line)));
  ck_assert_str_eq(found, around(context, printed));
}

static void reads_back(mica_context *context, const char *line) {
  reads_as(context, line, line);
}

static void refuses(mica_context *context, const char *line, const char *message) {
  ck_assert(!mica_parse_text(context, mica_str_from(around(context, line)), "in"));
  expect_error(context, message);
}

TEST_IN_CONTEXT(a_hook_reads_replaces_and_removes_the_attributes_that_it_has_set) {
  reads_as(context, "f.settings tag 1 tag 2", "f.settings {tag = 2 : i64}");
  reads_as(context, "f.settings level 1 tag 2 swap", "f.settings {level = 2 : i64, tag = 1 : i64}");
  reads_as(context, "f.settings tag 1 swap", "f.settings {level = 1 : i64}");
}

TEST_IN_CONTEXT(groups_keep_their_sizes) {
  reads_back(context, "f.groups (%0, %0), (), (%0) : (i1, i1), (), (i1)");
  reads_back(context, "f.groups (%0), (%0) : (i1), (i1)\n  f.groups (%0, %0), () : (i1, i1), ()");
  refuses(context, "f.groups (%0, %0) : (i1)", "lists 1 type for 2 operands");
}

TEST_IN_CONTEXT(clauses_come_in_any_order_and_at_most_once) {
  reads_as(context, "f.clauses fast tone <blue, red> right(%0, %0 : i1, i1) left %0",
           "f.clauses left %0 right(%0, %0 : i1, i1) fast tone <red, blue>");
  refuses(context, "f.clauses fast left %0 fast", "'fast' can be given only once");
}

TEST_IN_CONTEXT(values_of_no_one_field_are_shared_out) {
  reads_back(context, "%1:2 = f.all %0, %0, %0 : i1, i1, i1 -> i8, i16");
  refuses(context, "f.all %0 : i1 -> i8", "cannot have 1 result");
  refuses(context, "f.all %0 : i1, i1 -> i8, i8", "lists 2 types for 1 operand");
}

TEST_IN_CONTEXT(an_optional_group_is_chosen_by_what_is_next) {
  reads_back(context, "f.choice anonymous");
  reads_back(context, "f.choice \"x\" -3 [1, 2] @y attributes {z}");
  reads_as(context, "f.marked * on <y = 2, x = 1> with <{level = 3}>",
           "f.marked * on <x = 1, y = 2> with <{level = 3 : i64}>");
  reads_back(context, "f.marked with <{level = 3 : i64}>");
  reads_back(context, "%1 = f.stripped <i8> {\n  }, {\n  } end");
}

TEST_IN_CONTEXT(types_and_attributes_follow_their_formats_and_hooks) {
  reads_back(context, "\"t.op\"() <[!f.box<i1>, !f.box<f32, red, blue>, !f.grid<4x?x\"a\" red>]> : () -> ()");
  reads_back(context, "\"t.op\"() <[#f.point<x = 1>, #f.style<>, #f.style<bold blue, [1]>]> : () -> ()");
  refuses(context, "\"t.op\"() <#f.point<x = 1, x = 2>> : () -> ()", "'x' is given twice");
  refuses(context, "\"t.op\"() <#f.point<z = 1>> : () -> ()", "expected the name of a parameter");
  refuses(context, "\"t.op\"() <#f<1>> : () -> ()", "expected an attribute's name");
}

TEST_IN_CONTEXT(a_careless_hook_is_an_error) {
  refuses(context, "f.careless", "stopped here without saying why");
  refuses(context, "f.careless field", "has no operand or result 'absent'");
  refuses(context, "f.careless twice %0, %0", "takes one 'value', not 2");
  refuses(context, "f.careless untyped %x {}", "gave this argument no type");
  refuses(context, "f.bare", "there is no custom syntax for 'f.bare'");
}
