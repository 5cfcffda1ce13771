// Misspelt names get a diagnostic that says what was meant, and names that may be right get none.
#include "fixture.h"

#include <mica/convert.h>
#include <mica/parse.h>
#include <mica/pass.h>

#define TEST_WITH_ONLY_KNOWN_OPS(name) TEST_WITH_OPTION(name, MICA_OPTION_ALLOW_UNREGISTERED, false)

static const char function[] = "func.func @f(%x: i8) { %y = arith.cmpi eq, %x, %x : i8  return }";

static void convert_with_legal(mica_context *context, const char *names) {
  mica_conversion *conversion = mica_conversion_create(mica_context_arena(context));
  mica_conversion_set_legal(conversion, names);
  ck_assert(mica_conversion_apply(conversion, parse(context, function), NULL, MICA_CONVERT_PARTIALLY));
}

TEST_WITH_ONLY_KNOWN_OPS(a_conversion_target_names_only_what_may_exist) {
  static const char *const cases[][2] = {
      {"func, arith.adddi", "warning: the conversion's target names 'arith.adddi', which is no op; did you mean "
                            "'arith.addi'?"},
      {"airth", "names 'airth', which is no dialect; did you mean 'arith'?"},
      {"airth.addi", "did you mean 'arith.addi'?"},
      {"cond_br", "did you mean 'cf.cond_br'?"},
      {"arith.quux", "names 'arith.quux', which is no op"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    convert_with_legal(context, cases[i][0]);
    expect_error(context, cases[i][1]);
  }
  convert_with_legal(context, "arith, func.func, optional, optional.addi");
}

static bool decline(mica_op *op, mica_rewriter *rewriter) {
  (void)op;
  return mica_rewriter_decline(rewriter, "it never applies");
}

static bool add_pattern(mica_context *context, mica_pattern_def def) {
  return mica_patterns_add(mica_patterns_create(mica_context_arena(context)), (mica_pattern_def[]){def, {0}});
}

TEST_IN_CONTEXT(patterns_rules_and_nests_are_doubted_even_if_any_op_may_exist) {
  ck_assert(add_pattern(context, (mica_pattern_def){MICA_PATTERN("p", "arith.muli, arith.adi"), .rewrite = decline}));
  expect_error(context, "warning: a pattern starts from 'arith.adi', which is no op; did you mean 'arith.addi'?");
  ck_assert(add_pattern(context, (mica_pattern_def){MICA_RULE("(airth.andi $x $x) -> $x")}));
  expect_error(context, "the rule names 'airth.andi', which is no op; did you mean 'arith.andi'?");
  ck_assert(mica_op_run_passes(parse(context, function), "func.fnuc(cse)"));
  expect_error(context, "the pipeline nests passes in 'func.fnuc', which is no op; did you mean 'func.func'?");

  ck_assert(add_pattern(context, (mica_pattern_def){MICA_PATTERN("p", "other.addi"), .rewrite = decline}));
  ck_assert(mica_op_run_passes(parse(context, function), "other.func(cse)"));
  convert_with_legal(context, "other, other.addi, arith.quux");
}

static bool do_nothing(mica_op *op, mica_pass *pass) {
  (void)op, (void)pass;
  return true;
}

TEST_IN_CONTEXT(a_misspelt_anchor_is_told_what_it_meant) {
  static const mica_pass_def passes[] = {{MICA_PASS("op", "."), .anchor = "func.fun", .run = do_nothing},
                                         {MICA_PASS("trait", "."), .anchor = "funtion", .run = do_nothing},
                                         {MICA_PASS("dialect", "."), .anchor = "fnuc.func", .run = do_nothing},
                                         {MICA_PASS("optional", "."), .anchor = "other.func", .run = do_nothing},
                                         {0}};
  ck_assert(mica_pass_register(context, passes));
  mica_op *module = parse(context, function);
  ck_assert(!mica_op_run_passes(module, "op"));
  expect_error(context, "did you mean 'func.func'?");
  ck_assert(!mica_op_run_passes(module, "trait"));
  expect_error(context, "did you mean 'function'?");
  ck_assert(mica_op_run_passes(module, "dialect"));
  expect_error(context, "warning: the pass 'dialect' has the anchor 'fnuc.func'");
  ck_assert(mica_op_run_passes(module, "optional"));
}

static bool hook(mica_dialect *dialect, void *user_data) {
  (void)dialect, (void)user_data;
  return true;
}

TEST_IN_CONTEXT(a_hook_for_a_misspelt_dialect_is_warned_of_once_work_starts) {
  static const mica_dialect_def similar = {MICA_DIALECT("maths", "Registers after its hook is added.")};
  ck_assert(mica_dialect_add_hook(context, "optional", hook, NULL));
  ck_assert(mica_dialect_add_hook(context, "maths", hook, NULL) && mica_dialect_register(context, &similar));
  mica_op *module = parse(context, "");
  ck_assert_str_eq(take_diagnostics(context), "");

  ck_assert(mica_dialect_add_hook(context, "memerf", hook, NULL));
  parse(context, "");
  expect_error(context, "warning: a hook is added to 'memerf', which is no dialect; did you mean 'memref'?");
  ck_assert(mica_dialect_add_hook(context, "indx", hook, NULL) && mica_op_run_passes(module, "cse"));
  const char *second = take_diagnostics(context);
  ck_assert(strstr(second, "did you mean 'index'?") && !strstr(second, "memerf"));
}

typedef struct marker {
  MICA_INTERFACE_HEADER;
} marker;

static void attach(mica_context *context, const char *target, const char *interface) {
  ck_assert(mica_interface_attach(context, target, &(marker){MICA_IMPLEMENT(marker, interface)}));
}

TEST_IN_CONTEXT(what_is_attached_to_a_misspelt_name_is_warned_of) {
  static const mica_op_def ops[] = {{MICA_OP("late.rotate", "Comes later.")}, {0}};
  static const mica_attr_def types[] = {{MICA_TYPE("late.pointer", "Comes later.")}, {0}};
  static const mica_dialect_def late = {MICA_DIALECT("late", "Comes later."), .ops = ops, .types = types};
  ck_assert(mica_trait_attach(context, "late.rotat", "pure"));
  attach(context, "!late.pionter", "t.size");
  attach(context, "!builtin.integer", "t.size");
  ck_assert(mica_dialect_check(mica_dialect_register(context, &late)));
  const char *warnings = take_diagnostics(context);
  ck_assert_contains(warnings, "a trait is attached to 'late.rotat', which is no op; did you mean 'late.rotate'?");
  ck_assert_contains(warnings, "is attached to 'late.pionter', which is no type; did you mean 'late.pointer'?");
  ck_assert(!strstr(warnings, "builtin"));
}

TEST_IN_CONTEXT(a_slip_in_the_name_of_a_built_in_interface_is_warned_of_at_once) {
  attach(context, "arith.addi", "efects");
  expect_error(context, "warning: Mica has no interface 'efects'; did you mean 'effects'?");
  mica_interface_get(context, "region-flow");
  expect_error(context, "did you mean 'region_flow'?");
}

TEST_IN_CONTEXT(a_slip_in_the_name_of_a_new_interface_shows_once_passes_have_run) {
  static const char *const sound[] = {"t.cost", "t.read", "t.real"};
  for (size_t i = 0; i < MICA_COUNT(sound); i++) {
    attach(context, "arith.addi", sound[i]);
    mica_interface_get(context, sound[i]);
  }
  attach(context, "arith.addi", "t.unused");
  mica_op *module = parse(context, "");
  ck_assert(mica_op_run_passes(module, "cse"));
  ck_assert_str_eq(take_diagnostics(context), "");

  attach(context, "arith.muli", "t.cots");
  ck_assert(mica_op_run_passes(module, "cse"));
  expect_error(context, "the interface 't.cots' is implemented but never looked up; did you mean 't.cost'?");
  mica_interface_get(context, "t.reed");
  ck_assert(mica_op_run_passes(module, "cse"));
  expect_error(context, "the interface 't.reed' is looked up but never implemented; did you mean 't.read'?");
  attach(context, "arith.muli", "t.wieght");
  mica_interface_get(context, "t.weight");
  ck_assert(mica_op_run_passes(module, "cse"));
  expect_error(context, "and 't.wieght' is implemented but never looked up; is one misspelt?");
}

TEST_WITH_OPTION(a_misspelt_attribute_is_warned_of_when_handles_are_checked, MICA_OPTION_CHECK_HANDLES, true) {
  mica_op *module = parse(context, function), *compare = find(module, "arith.cmpi");
  ck_assert(!mica_op_attr(compare, "perdicate"));
  expect_error(context, "warning: mica_op_attr was given 'perdicate', which is no attribute of 'arith.cmpi'; did you "
                        "mean 'predicate'?");
  mica_op_set_attr(compare, "predicat", mica_attr_unit(context));
  expect_error(context, "mica_op_set_attr was given 'predicat'");
  ck_assert(mica_op_attr(compare, "predicat") && !mica_op_attr(compare, "note"));
  ck_assert(!mica_op_attr(find(module, "func.func"), "arg_attrs"));
}

TEST_WITH_OPTION(a_misspelt_test_of_a_name_is_warned_of_when_handles_are_checked, MICA_OPTION_CHECK_HANDLES, true) {
  const mica_op *compare = find(parse(context, function), "arith.cmpi");
  ck_assert(!mica_op_is(compare, "arith.cpmi"));
  expect_error(context, "warning: mica_op_is was given 'arith.cpmi', which is no op; did you mean 'arith.cmpi'?");
  ck_assert(!mica_attr_is(mica_attr_enum(context, "arith.overflow", 0), "arith.overflw"));
  expect_error(context, "mica_attr_is was given 'arith.overflw', which is no attribute; did you mean");
  ck_assert(!mica_type_is(mica_type_from_text(context, MICA_STR("!irdl.region")), "irdl.regoin"));
  expect_error(context, "mica_type_is was given 'irdl.regoin', which is no type; did you mean 'irdl.region'?");
  ck_assert(!mica_type_is_a(mica_type_int(context, 16), "intger"));
  expect_error(context, "mica_type_is_a was given 'intger', which is no node; did you mean 'integer'?");

  ck_assert(!mica_op_is(compare, "arith.cmpf") && !mica_op_is(compare, "optional.cmpi"));
  ck_assert(!mica_type_is_a(mica_type_int(context, 16), "f16"));
  ck_assert_str_eq(take_diagnostics(context), "");
}

static bool parse_carelessly(mica_parser *parser) {
  mica_parser_set_attr(parser, "lable", mica_attr_unit(mica_parser_context(parser)));
  return !mica_parser_attr(parser, "labl");
}

static bool relate_carelessly(mica_relation *relation) {
  return !mica_relation_attr(relation, "labels");
}

TEST_WITH_OPTION(a_hook_that_misspells_an_attribute_is_warned_of, MICA_OPTION_CHECK_HANDLES, true) {
  static const mica_op_def ops[] = {{MICA_OP("careless.op", "Has faulty hooks."), .attributes = "label?: unit",
                                     .parse = parse_carelessly, .relate = relate_carelessly},
                                    {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("careless", "Has one op."), .ops = ops};
  ck_assert(mica_dialect_register(context, &dialect));
  ck_assert(mica_op_verify(mica_parse_text(context, MICA_STR("careless.op"), "input")));
  const char *warnings = take_diagnostics(context);
  ck_assert_contains(warnings, "mica_parser_set_attr was given 'lable', which is no attribute of 'careless.op'; did");
  ck_assert_contains(warnings, "mica_parser_attr was given 'labl'");
  ck_assert_contains(warnings, "mica_relation_attr was given 'labels'");
}
