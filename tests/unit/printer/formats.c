// The format language: what each element prints, that the text reads back, and what the compiler refuses.
#include "fixture.h"

#include <mica/dialects.h>

#include <stdio.h>

static bool parse_either(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  return mica_parser_accept(parser, fields[1]) || mica_parse_operand(parser, fields[0]);
}

static void print_either(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  if (mica_op_field(op, fields[0]))
    mica_print_value(printer, mica_op_field(op, fields[0]));
  else
    mica_print_text(printer, fields[1]);
}

static const mica_directive_def DIRECTIVES[] = {
    {MICA_DIRECTIVE("Either"), .parse = parse_either, .print = print_either}, {0}};
static const mica_enum_def ENUMS[] = {
    {MICA_ENUM("t.way", "A way."), .cases = "up, down"},
    {MICA_ENUM("t.bits", "Flags."), .cases = "none, a = 1, b = 2", .separator = "|", .integer_width = 32},
    {0}};
static const mica_attr_def TYPES[] = {{MICA_TYPE("t.box", "A box."), .parameters = "element: type<any>, size: i64 = 1"},
                                      {MICA_TYPE("t.unit", "Has no parameters.")},
                                      {0}};
static const mica_attr_def ATTRS[] = {
    {MICA_ATTR("t.named", "By name."), .parameters = "x: i32, way: t.way = up, label?: string",
     .format = "`<` struct(params) `>`"},
    {MICA_ATTR("t.bare", "With no brackets."), .parameters = "x: i32, y?: i32", .format = "$x (`by` $y^) : (`alone`)?"},
    {0}};

// Registers a dialect whose one op is `t.op`.
static mica_dialect *define(mica_context *context, mica_op_def op) {
  mica_op_def *ops = MICA_NEW(mica_context_arena(context), mica_op_def, 2);
  mica_dialect_def *dialect = MICA_NEW(mica_context_arena(context), mica_dialect_def, 1);
  ops[0] = op;
  ops[0].size = sizeof op;
  ops[0].name = "t.op";
  ops[0].summary = "An op.";
  *dialect =
      (mica_dialect_def){MICA_DIALECT("t", "For tests."), .ops = ops, .types = TYPES, .attrs = ATTRS, .enums = ENUMS,
                         .directives = DIRECTIVES};
  return mica_dialect_register(context, dialect);
}

static mica_op *parse_in_function(mica_context *context, const char *line) {
  char text[1024];
  snprintf(text, sizeof text,
           "func.func @f(%%arg0: i32, %%arg1: f32, %%arg2: !t.box<i8>) {\n%s\n\"x.end\"() : () -> ()\n^bb1:\nreturn }",
           line);
  return parse(context, text);
}

typedef struct sample {
  mica_op_def op;
  const char *texts[4]; // Each is printed as it is written.
} sample;

static const sample SAMPLES[] = {
    {{.operands = "a: i32, b: f32", .format = "$a `[` $b `]` `,` `` `tight` ` ` `(` `)` `->` `...` attr-dict"},
     {"t.op %arg0[%arg1],tight () -> ...", "t.op %arg0[%arg1],tight () -> ... {a = 1 : i8, b}"}},
    {{.operands = "all*: any",
      .results = "out*: any",
      .format = "`(` operands `)` attr-dict `:` functional-type(operands, results)"},
     {"t.op() : () -> ()", "%0:2 = t.op(%arg0, %arg1) : (i32, f32) -> (i1, i2)",
      "%0 = t.op(%arg0) : (i32) -> (() -> ())"}},
    {{.operands = "a?: any, b*: i32", .format = "(`first` $a^ `:` type($a))? (`none`) : (`rest` $b^)? attr-dict"},
     {"t.op none", "t.op first %arg1 : f32 rest %arg0, %arg0"}},
    {{.operands = "a?: i32",
      .attributes = "fast?: unit, n: i32 = 4",
      .format = "oilist(`with` `(` $a `)` | `fast` $fast | `n` `=` $n) attr-dict"},
     {"t.op", "t.op with(%arg0) fast n = 5", "t.op fast"}},
    {{.operands = "groups**(sizes): any",
      .attributes = "sizes: dense_array<i32>",
      .format = "(`of` $groups^ `:` type($groups))? attr-dict"},
     {"t.op of (%arg0, %arg1), () : (i32, f32), ()", "t.op"}},
    {{.attributes = "way: t.way, bare: t.way, bits: t.bits, full: t.way",
      .format = "$way enum($bare) $bits qualified($full) attr-dict"},
     {"t.op <down> up a|b #t.way<up>"}},
    {{.attributes = "sym_name: string, at: dense_array<i64>, named: #t.named, on?: unit",
      .format = "$sym_name $at $named (`on` $on^)? attr-dict-with-keyword"},
     {"t.op @\"a b\" [1, -2] <x = 1> on attributes {k}", "t.op @a [] <x = 1, way = down, label = \"l\">"}},
    {{.operands = "box: !t.box",
      .results = "same: !t.box, unit: !t.unit",
      .format = "$box attr-dict `:` type($box) `to` qualified(type($same)) `,` type($unit)"},
     {"%0:2 = t.op %arg2 : <i8> to !t.box<i8, 2>, !t.unit"}},
    {{.attributes = "b: i32, z?: i32, d: i32 = 0", .format = "attr-dict"}, {"t.op {a, b = 1 : i32, c, z = 2 : i32}"}},
    {{.attributes = "b: i32, c: i32", .format = "$b prop-dict attr-dict"},
     {"t.op 1 <{c = 2 : i32}> {a = #t<bare 1 by 2>, d = #t<bare 1 alone>}"}},
    {{.operands = "a?: i32",
      .format = "custom<Either>($a, \"nothing\") `a_keyword_of_more_than_sixteen_letters` attr-dict"},
     {"t.op nothing a_keyword_of_more_than_sixteen_letters", "t.op %arg0 a_keyword_of_more_than_sixteen_letters"}},
    {{.regions = "body: any, more*: any",
      .traits = "no_terminator",
      .format = "($body^)? `\\n` (`also` $more^)? attr-dict-with-keyword"},
     {"t.op {\n      \"x.a\"() : () -> ()\n    }\n     also {\n    }, {\n    }"}},
    {{.results = "low: i32, rest*: i32", .traits = "result_names(low, high)", .format = "attr-dict `:` type($rest)"},
     {"%low, %high:2 = t.op : i32, i32"}},
};

TEST(each_element_prints_what_it_reads) {
  for (const sample *each = SAMPLES; each < SAMPLES + MICA_COUNT(SAMPLES); each++) {
    mica_session *session = mica_session_create("test");
    mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
    mica_context *context = mica_context_create(session);
    ck_assert(mica_dialect_register_all(context));
    ck_assert_msg(mica_dialect_check(define(context, each->op)), "%s", take_diagnostics(context));
    for (const char *const *text = each->texts; *text; text++) {
      char line[256];
      snprintf(line, sizeof line, "    %s\n", *text);
      ck_assert_contains(text_of(parse_in_function(context, *text)), line);
    }
    mica_context_destroy(context);
    mica_session_destroy(session);
  }
}

static const char *const MISTAKES[][2] = {
    {"$a $body", "needs an 'attr-dict'"},
    {"$body attr-dict", "leaves out the operand 'a'; add '$a'"},
    {"$a attr-dict", "leaves out the region 'body'"},
    {"$a $body attr-dict", "neither shows nor implies the type of 'a'; add 'type($a)'"},
    {"$a $a", "shows 'a' twice"},
    {"operands $a", "shows 'a' twice"},
    {"type(results) type(results)", "shows the types of the results twice"},
    {"$bodi", "has the unknown field 'bodi'; did you mean 'body'?"},
    {"atr-dict", "has the unknown directive 'atr-dict'; did you mean 'attr-dict'?"},
    {"zzzzzz", "has the unknown directive 'zzzzzz'"},
    {"$out", "can show 'out' only inside 'type(...)'"},
    {"type($n)", "asks for the type of 'n'"},
    {"type(`x`)", "has a literal inside a directive"},
    {"type(attr-dict)", "has 'attr-dict' where it cannot stand"},
    {"type($a", "needs ')', at its end"},
    {"`two words`", "which is not one keyword or punctuation mark"},
    {"`open and a long way to the end of the text", "is never closed, before \"`open and a long way to ...\""},
    {"%", "needs a `literal`, a $field or a directive"},
    {"attr-dict attr-dict", "has 'attr-dict' twice"},
    {"(`x` $n^ attr-dict)?", "has 'attr-dict' in a group"},
    {"(`x` $n)?", "has an optional group with no anchor"},
    {"(`x`^ $n^)?", "has a second anchor"},
    {"(`x`^)?", "has an anchor that is no field"},
    {"(``) : ($n^)?", "starts with no literal or field"},
    {"(`x` $a^)?", "has 'a' in a group that may be skipped"},
    {"oilist($n)", "clause that does not start with a literal"},
    {"oilist(`x` $n | `x` $body)", "has two 'oilist' clauses that start with `x`"},
    {"qualified($a)", "around what is no attribute or type"},
    {"enum($n)", "around what is no enum"},
    {"params", "only for types and attributes"},
    {"custom<Other>($a)", "uses 'custom<Other>'"},
    {"custom<Either>(ref(type($a)))", "refers to the type of 'a' before showing it"},
    {"custom<Either>(ref(prop-dict))", "refers to 'prop-dict' before showing it"},
    {"$n `` `:`", "would be read as the start of that attribute's type"},
    {"attr-dict $body", "use 'attr-dict-with-keyword'"},
    {"((((((((((((((((((((((((((((((((((((((((", "nests more than 32 deep"},
};

TEST(a_mistake_in_a_format_is_named) {
  for (size_t i = 0; i < MICA_COUNT(MISTAKES); i++) {
    mica_context *context = mica_context_create(NULL);
    const mica_op_def op = {.operands = "a: any",
                            .results = "out: i1",
                            .attributes = "n?: int<integer>",
                            .regions = "body: any",
                            .format = MISTAKES[i][0]};
    ck_assert(!mica_dialect_check(define(context, op)));
    const char *errors = take_diagnostics(context);
    ck_assert_contains(errors, "the format of 't.op' ");
    ck_assert_contains(errors, MISTAKES[i][1]);
    mica_context_destroy(context);
  }
}

// Hooks

static void print_list(mica_printer *printer, const mica_attr *attr) {
  mica_print_text(printer, "<");
  mica_print_attr(printer, mica_attr_child(attr, 0));
  if (!mica_printer_is_recurring(printer)) {
    mica_print_text(printer, ", ");
    mica_print_attr(printer, mica_type_body(mica_attr_as_type(attr)));
  }
  mica_print_text(printer, ">");
}

static const mica_attr *parse_nothing(mica_parser *parser) {
  (void)parser;
  return NULL;
}

static const char *name_alias(const mica_attr *attr) {
  return mica_attr_string_value(mica_attr_child(attr, 0)).data;
}

static const mica_attr_def HOOKED_TYPES[] = {
    {MICA_TYPE("h.list", "Holds itself."), .parameters = "name: string", .parse = parse_nothing, .print = print_list},
    {MICA_TYPE("h.tag", "Has an alias."), .parameters = "name: string, n: i64", .alias = name_alias},
    {0}};
static const mica_dialect_def HOOKED = {MICA_DIALECT("h", "Hooks."), .types = HOOKED_TYPES};

TEST_IN_CONTEXT(a_recursive_type_shows_its_body_once) {
  ck_assert(mica_dialect_register(context, &HOOKED));
  const mica_attr *name = mica_attr_string(context, MICA_STR("node"));
  const mica_type *list = mica_type_get(context, "h.list", &name, 1);
  ck_assert(mica_type_set_body(list, mica_type_as_attr(mica_type_tuple(context, &list, 1))));
  ck_assert_str_eq(mica_type_text(list, mica_context_arena(context)).data,
                   "!h.list<\"node\", tuple<!h.list<\"node\">>>");
}

TEST_IN_CONTEXT(suggested_aliases_are_made_legal_and_never_clash) {
  ck_assert(mica_dialect_register(context, &HOOKED));
  const char *text = text_of(parse(context, "\"x.a\"() {a = [!h.tag<\"v\", 0>, !h.tag<\"v\", 1>, !h.tag<\"v1\", 0>, "
                                            "!h.tag<\"v1\", 1>, !h.tag<\"1.a b\", 0>, !h.tag<\"\", 0>]} : () -> ()"));
  ck_assert_contains(text, "[!v, !v1, !v1_1, !v1_2, !_12Ea_b, !h.tag<\"\", 0>]");
  ck_assert_str_eq(text_of(parse(context, text)), text);
}

// Names the op's results and its region's arguments after the strings in its `names`.
static void name_by_attribute(mica_printer *printer, const mica_op *op) {
  const mica_attr *names = mica_op_attr(op, "names");
  for (size_t i = 0, results = mica_op_result_count(op); i < mica_attr_child_count(names); i++)
    mica_printer_name_value(
        printer, i < results ? mica_op_result(op, i) : mica_block_argument(mica_op_entry(op, 0), i - results),
        mica_attr_string_value(mica_attr_child(names, i)));
}

TEST_IN_CONTEXT(suggested_value_names_are_made_legal_and_never_clash) {
  define(context, (mica_op_def){.results = "all*: i1",
                                .regions = "body: any",
                                .traits = "no_terminator",
                                .name_values = name_by_attribute});
  const char *text =
      text_of(parse(context, "%0:8 = \"t.op\"() ({ ^entry(%a: i1, %b: i1): }) "
                             "{names = [\"x\", \"x\", \"x_0\", \"x_2\", \"x\", \"\", \"1 +\", \"arg0\", \"x\"]} "
                             ": () -> (i1, i1, i1, i1, i1, i1, i1, i1)"));
  ck_assert_contains(text, "%x, %x_0, %x_0_1, %x_2, %x_3, %0, %_1_2B, %arg0_4 = ");
  ck_assert_contains(text, "^bb0(%x_5: i1, %arg0: i1):");
}
