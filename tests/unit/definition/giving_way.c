// Dialects and parts that give way to a plugin's, and cost nothing until they are needed.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/rewrite.h>

static const mica_op_def stock_ops[] = {
    {MICA_OP("base.old", "Stock."), .results = "result: i8"},
    {MICA_OP("base.new", "Stock."), .results = "result: i8"},
    {0},
};
static const mica_pattern_def stock_patterns[] = {{MICA_RULE("(base.old) -> (base.new)")}, {0}};
static const mica_dialect_def stock = {MICA_DIALECT("base", ""), .ops = stock_ops, .patterns = stock_patterns,
                                       .gives_way = true};

static const mica_op_def upper_ops[] = {{MICA_OP("upper.op", "Builds on `base`."), .results = "result: i8"}, {0}};
static const mica_pattern_def upper_patterns[] = {{MICA_RULE("(upper.op) -> (base.new)")}, {0}};
static const mica_dialect_def upper = {MICA_DIALECT("upper", ""), .depends = "base", .ops = upper_ops,
                                       .patterns = upper_patterns, .gives_way = true};

static const mica_op_def own_ops[] = {{MICA_OP("base.old", "Own."), .results = "result: i8"}, {0}};
static const mica_dialect_def own = {MICA_DIALECT("base", ""), .ops = own_ops};

static const char uses_both[] = "%a = \"base.old\"() : () -> i8  %b = \"upper.op\"() : () -> i8";

static const char *canonical_text(mica_context *context) {
  mica_op *module = parse(context, uses_both);
  ck_assert_msg(mica_op_run_passes(module, "canonicalize"), "%s", take_diagnostics(context));
  return text_of(module);
}

static void register_stock(mica_context *context) {
  ck_assert(mica_dialect_register(context, &stock) && mica_dialect_register(context, &upper));
}

static void expect_own_op_and_no_patterns(mica_context *context) {
  ck_assert_str_eq(mica_op_kind_def(mica_op_kind_get(context, MICA_STR("base.old")))->summary, "Own.");
  ck_assert(mica_op_kind_exists(context, MICA_STR("upper.op")));
  ck_assert_ptr_null(strstr(canonical_text(context), "base.new"));
}

TEST_IN_CONTEXT(dialects_that_give_way_work_like_any_other) {
  register_stock(context);
  const char *text = canonical_text(context);
  ck_assert(!strstr(text, "base.old") && !strstr(text, "upper.op"));
}

TEST_IN_CONTEXT(a_later_dialect_takes_the_place) {
  register_stock(context);
  ck_assert(mica_dialect_register(context, &own));
  expect_own_op_and_no_patterns(context);
  ck_assert(!mica_op_kind_exists(context, MICA_STR("base.new")));
}

TEST_IN_CONTEXT(an_earlier_dialect_keeps_its_place) {
  ck_assert(mica_dialect_register(context, &own));
  register_stock(context);
  expect_own_op_and_no_patterns(context);
}

TEST_IN_CONTEXT(a_dialect_that_was_in_use_gives_way_too) {
  register_stock(context);
  ck_assert_contains(canonical_text(context), "base.new");
  ck_assert(mica_dialect_register(context, &own));
  expect_own_op_and_no_patterns(context);
  ck_assert(!mica_op_kind_exists(context, MICA_STR("base.new")));
}

TEST_IN_CONTEXT(one_op_gives_way_and_the_others_stay) {
  register_stock(context);
  ck_assert(
      mica_dialect_extend(mica_dialect_find(context, "base"), &(mica_dialect_def){MICA_DIALECT_PART, .ops = own_ops}));
  expect_own_op_and_no_patterns(context);
  ck_assert(mica_op_kind_exists(context, MICA_STR("base.new")));
}

static bool is_integer(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return mica_type_is_a(mica_attr_as_type(attr), "integer");
}

TEST_IN_CONTEXT(a_plugin_and_a_part_that_gives_way_each_keep_their_words) {
  static const mica_predicate_def predicates[] = {{MICA_PREDICATE("strided", "an integer"), .holds = is_integer}, {0}};
  static const mica_op_def ops[] = {{MICA_OP("memref.own", "Own."), .operands = "x: @strided"}, {0}};
  static const mica_dialect_def part = {MICA_DIALECT_PART, .ops = ops, .predicates = predicates};
  ck_assert(mica_dialect_extend(mica_dialect_find(context, "memref"), &part));
  parse(context, "func.func @f(%x: i8, %m: memref<1xi8>) {\n"
                 "  \"memref.own\"(%x) : (i8) -> ()\n"
                 "  %v = memref.collapse_shape %m [] : memref<1xi8> into memref<i8>\n"
                 "  return\n"
                 "}");
}

static bool refuse(mica_dialect *dialect) {
  return MICA_ERROR_AT(mica_dialect_context(dialect), MICA_LOC_UNKNOWN, "refused");
}

TEST_IN_CONTEXT(a_replacement_that_fails_leaves_the_dialect_as_it_was) {
  register_stock(context);
  ck_assert(!mica_dialect_register(
      context, &(mica_dialect_def){MICA_DIALECT("base", ""), .ops = own_ops, .initialize = refuse}));
  expect_error(context, "refused");
  ck_assert_ptr_null(strstr(canonical_text(context), "base.old"));
}

TEST_IN_CONTEXT(tables_are_not_read_until_one_is_needed) {
  static const mica_op_def misnamed[] = {{MICA_OP("other.op", "")}, {0}};
  static const mica_dialect_def faulty = {MICA_DIALECT("faulty", ""), .ops = misnamed, .gives_way = true};
  ck_assert(mica_dialect_register(context, &faulty));
  ck_assert(
      mica_op_run_passes(parse(context, "%m = memref.alloc() : memref<i8> \"x.use\"(%m) : (memref<i8>) -> ()"), "O2"));
  ck_assert_str_eq(take_diagnostics(context), "");
  ck_assert(!mica_op_kind_exists(context, MICA_STR("faulty.op")));
  expect_error(context, "its name must be 'faulty.NAME'");
}

static bool build_old(mica_op *op, mica_pass *pass) {
  (void)pass;
  return MICA_BUILD(mica_builder_before(mica_block_first_op(mica_op_entry(op, 0))), "base.old") != NULL;
}

TEST_IN_CONTEXT(patterns_join_a_running_pipeline_with_their_first_op) {
  static const mica_pass_def passes[] = {{MICA_PASS("build", ""), .run = build_old}, {0}};
  register_stock(context);
  ck_assert(mica_pass_register(context, passes));
  mica_op *module = parse(context, "func.func @f() { return } func.func @g() { return }");
  ck_assert(mica_op_run_passes(module, "func.func(canonicalize,build,canonicalize)"));
  ck_assert(strstr(text_of(module), "base.new") && !strstr(text_of(module), "base.old"));
}
