// Lists, keywords and directives in the formats of types and attributes, and parameters by name.
#include "dialect.h"

// `3/7` or `3`. The arguments are the two numbers, the mark between them, and their type.
static bool parse_span(mica_parser *parser, const mica_attr **values, size_t count, void *user_data) {
  const mica_type *type = mica_attr_as_type(values[count - 1]);
  if (mica_parser_peek(parser, user_data))
    return true;
  values[0] = mica_parse_number(parser, type);
  return values[0] && (!mica_parser_accept(parser, mica_attr_string_value(values[2]).data) ||
                       (values[1] = mica_parse_number(parser, type)));
}

static void print_span(mica_printer *printer, const mica_attr *const *values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  mica_print_attr_without_type(printer, values[0]);
  if (!values[1])
    return;
  mica_print_str(printer, mica_attr_string_value(values[2]));
  mica_print_attr_without_type(printer, values[1]);
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Span"), .parse_parameters = parse_span, .print_parameters = print_span, .user_data = ">"},
    {MICA_DIRECTIVE("ForOps")},
    {0}};

static const mica_enum_def enums[] = {{MICA_ENUM("s.way", "."), .cases = "input, output"}, {0}};

static const mica_attr_def attrs[] = {
    {MICA_ATTR("s.field", "."), .parameters = "name: keyword, of: type", .format = "`` $name `` `:` $of"},
    {MICA_ATTR("s.port", "."), .parameters = "way: s.way, name: keyword, of: type", .format = "`` $way $name `:` $of"},
    {MICA_ATTR("s.info", "."), .parameters = "names*: keyword, line: i32 = 0, notes*: string",
     .format = "`<` struct(params) `>`"},
    {MICA_ATTR("s.range", "."), .parameters = "of: type<integer>, low?: int, high?: int",
     .format = "`<` $of (custom<Span>($low, $high, \"/\", ref($of))^)? `>`"},
    {0}};

static const mica_attr_def types[] = {
    {MICA_TYPE("s.struct", "."), .parameters = "fields*: #s.field", .format = "`<` $fields `>`"},
    {MICA_TYPE("s.module", "."), .parameters = "ports*: #s.port"},
    {MICA_TYPE("s.mixed", "."), .parameters = "name: string, types*: type, sizes*: i64"},
    {MICA_TYPE("s.target", "."), .parameters = "types*: type, sizes*: i32",
     .format = "`<` `(` $types `)` (`,` $sizes^)? `>`"},
    {MICA_TYPE("s.void", ".")},
    {0}};

static void define_all(mica_context *context) {
  ck_assert(mica_dialect_check(DEFINE(.types = types, .attrs = attrs, .enums = enums, .directives = directives)));
}

TEST_IN_CONTEXT(a_list_has_commas_and_may_be_empty) {
  define_all(context);
  reads_back("[!s.struct<a: i32, \"b c\": !s.struct<>>, !s.module<input a : i1, output \"0\" : i8>, !s.module<>]");
  reads_back("[!s.target<()>, !s.target<(i1, f32), 1, -2>]");
  reads_as("!s.struct<\"a\": i32>", "!s.struct<a: i32>");
  ck_assert_str_eq(spelling_of(mica_type_parameter(type_of(context, "!s.target<(i1, i2)>"), "types")), "[i1, i2]");
  ck_assert_ptr_eq(mica_type_get(context, "s.struct", NULL, 0), type_of(context, "!s.struct<>"));
  refuses("!s.struct<a: i32,>", "expected a keyword or a string");
  refuses("!s.target<(), 1.5>", "is no value of the integer type");
}

TEST_IN_CONTEXT(a_list_ends_where_no_item_follows_a_comma) {
  define_all(context);
  reads_back("[!s.mixed<\"a\">, !s.mixed<\"a\", i1, i2>, !s.mixed<\"a\", 1, 2>, !s.mixed<\"a\", i1, i2, 3, 4>]");
  reads_back("[#s.info<>, #s.info<names = a, line, \"b c\", line = 3, notes = \"x\", \"y\">]");
}

TEST_IN_CONTEXT(the_items_of_a_list_fit_its_constraint) {
  define_all(context);
  const mica_attr *numbers = attr_of(context, "[1]");
  ck_assert_ptr_null(mica_type_get(context, "s.target", &numbers, 1));
  expect_error(context, "which must be array<type>");
}

TEST_IN_CONTEXT(a_text_that_starts_with_a_word_is_parted_from_its_name) {
  define_all(context);
  reads_back("[#s<field a: i1>, #s<field\"b c\": i1>, #s<port input a : i1>]");
}

TEST_IN_CONTEXT(a_directive_reads_and_writes_parameters) {
  define_all(context);
  reads_back("[#s.range<i8>, #s.range<i8 3>, #s.range<i16 3/7>]");
  ck_assert_str_eq(spelling_of(mica_attr_parameter(attr_of(context, "#s.range<i16 3/7>"), "high")), "7 : i16");
  refuses("#s.range<i8 3/700>", "is out of range for");
}

TEST_IN_CONTEXT(a_directive_needs_the_hooks_for_its_user) {
  static const mica_attr_def faulty[] = {
      {MICA_ATTR("s.a", "."), .parameters = "x: any", .format = "custom<ForOps>($x)"}, {0}};
  static const mica_op_def ops[] = {{MICA_OP("s.op", "."), .format = "custom<Span>() attr-dict"}, {0}};
  ck_assert(!mica_dialect_check(DEFINE(.attrs = faulty, .ops = ops, .directives = directives)));
  const char *errors = take_diagnostics(context);
  ck_assert_contains(errors, "'custom<ForOps>', which needs .parse_parameters and .print_parameters");
  ck_assert_contains(errors, "'custom<Span>', which needs .parse and .print");
}

TEST_IN_CONTEXT(a_name_that_needs_no_parameters_may_have_empty_brackets) {
  static const mica_attr_def more[] = {{MICA_ATTR("s.none", ".")}, {0}};
  define_all(context);
  DEFINE(.attrs = more);
  reads_as("[!s.void<>, !s.void< >, !s<void<>>, #s.none<>, tuple<!s.void<>>]",
           "[!s.void, !s.void, !s.void, #s.none, tuple<!s.void>]");
  refuses("!s.void<1>", "expected nothing more");
}

TEST_IN_CONTEXT(empty_brackets_after_a_name_go_to_a_format_that_needs_them) {
  static const mica_op_def ops[] = {
      {MICA_OP("s.op", "."), .operands = "a*: i1", .results = "r: any", .format = "type($r) `<` $a `>` attr-dict"},
      {0}};
  define_all(context);
  DEFINE(.ops = ops);
  op_reads_as("%a = s.op !s.void<>\n%b = s.op !s.void<>\n%c = s.op !s.void<><>\n%d = s.op !s.void<>\n",
              "%0 = s.op !s.void<>");
  expect_error(context, "warning: the format of 's.op' may not read what it prints");
}

TEST_IN_CONTEXT(an_optional_attribute_keeps_its_name_where_its_body_could_be_something_else) {
  static const mica_attr_def more[] = {{MICA_ATTR("s.count", "."), .parameters = "n: i64", .format = "$n"},
                                       {MICA_ATTR("s.label", "."), .parameters = "text: string", .format = "$text"},
                                       {0}};
  static const mica_op_def ops[] = {
      {MICA_OP("s.op", "."), .attributes = "a?: #s.count, b: i64", .format = "($a^)? $b attr-dict"},
      {MICA_OP("s.last", "."), .attributes = "a?: #s.label", .format = "($a^)? attr-dict"},
      {0}};
  DEFINE(.attrs = more, .ops = ops);
  op_reads_back("s.op 2");
  op_reads_back("s.op #s<count 1> 2");
  op_reads_as("s.last\n\"s.last\"() <{a = #s<label \"x\">}> : () -> ()", "s.last #s<label \"x\">");
}

TEST_IN_CONTEXT(a_type_that_the_format_leaves_out_follows_the_attribute) {
  static const mica_attr_def typed[] = {
      {MICA_ATTR("s.ref", "."), .parameters = "type: type, name: string", .format = "`<` $name `>`"},
      {MICA_ATTR("s.zero", "."), .parameters = "type: type<integer>", .format = "`bits`"},
      {0}};
  static const mica_op_def ops[] = {{MICA_OP("s.op", "."), .attributes = "a: #s.ref", .format = "$a attr-dict"}, {0}};
  DEFINE(.attrs = typed, .ops = ops);
  reads_back("[#s.ref<\"a\"> : i32, #s<zero bits> : i8]");
  ck_assert_str_eq(spelling_of(mica_attr_type(attr_of(context, "#s<ref<\"a\">> : f32"))), "f32");
  op_reads_back("s.op #s.ref<\"a\"> : i1");
  refuses("#s.ref<\"a\">", "'s.ref' needs a parameter 'type'");
}

TEST_IN_CONTEXT(a_misspelt_parameter_gets_the_nearest_name) {
  define_all(context);
  const mica_attr *info = attr_of(context, "#s.info<line = 3>");
  ck_assert_ptr_null(mica_attr_parameter(info, "lien"));
  expect_error(context, "warning: 's.info' has no parameter 'lien'; did you mean 'line'?");
  ck_assert_ptr_null(mica_attr_parameter(info, "lien"));
  ck_assert_ptr_null(mica_attr_type(info));
  ck_assert_str_eq(take_diagnostics(context), "");
  ck_assert_ptr_null(mica_attr_with_parameter(info, "ntoes", NULL));
  expect_error(context, "error: 's.info' has no parameter 'ntoes'; did you mean 'notes'?");
  refuses("#s.info<lines = 1>", "there is no parameter 'lines'; did you mean 'line'?");
}

TEST_IN_CONTEXT(parameters_are_listed_and_replaced_by_name) {
  define_all(context);
  const mica_attr *info = attr_of(context, "#s.info<line = 3>");
  ck_assert_str_eq(mica_attr_parameter_name(info, 2), "notes");
  ck_assert_ptr_null(mica_attr_parameter_name(info, 3));
  ck_assert_str_eq(spelling_of(mica_attr_with_parameter(info, "names", attr_of(context, "[\"a\"]"))),
                   "#s.info<names = a, line = 3>");
  ck_assert_str_eq(spelling_of(mica_attr_with_parameter(info, "line", NULL)), "#s.info<>");
  ck_assert_ptr_null(mica_attr_with_parameter(info, "line", info));
  expect_error(context, "which must be i32");
}
