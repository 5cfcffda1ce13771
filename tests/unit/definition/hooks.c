// The slips that a plugin's author makes in C, and not in a table's strings, each get a message.
#include "tables.h"

#include <mica/pass.h>
#include <mica/rewrite.h>

static bool refuse_op(const mica_op *op) {
  (void)op;
  return false;
}

static bool refuse_attr(const mica_attr *attr, mica_loc loc) {
  (void)attr, (void)loc;
  return false;
}

static bool refuse_to_run(mica_op *op, mica_pass *pass) {
  (void)op, (void)pass;
  return false;
}

TEST_IN_CONTEXT(a_verifier_that_fails_in_silence_is_named) {
  ADD_OP("t.early", .verify = refuse_op);
  ADD_OP("t.late", .verify_regions = refuse_op);
  refuses("a verifier of 't.early' failed without saying why", "t.early", "", "", "");
  refuses("a verifier of 't.late' failed without saying why", "t.late", "", "", "");
  static const mica_attr_def types[] = {{MICA_TYPE("u.never", ""), .verify = refuse_attr}, {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("u", ""), .types = types};
  ck_assert(mica_dialect_register(context, &dialect) && !mica_type_get(context, "u.never", NULL, 0));
  expect_error(context, "the verifier of 'u.never' failed without saying why");
}

static bool refuse_dialect(mica_dialect *dialect) {
  (void)dialect;
  return false;
}

TEST_IN_CONTEXT(a_dialect_that_fails_in_silence_is_named) {
  ck_assert(!mica_dialect_register(context, &(mica_dialect_def){MICA_DIALECT("u", ""), .initialize = refuse_dialect}));
  expect_error(context, "a hook of the dialect 'u' failed without saying why");
}

TEST_IN_CONTEXT(a_silent_pass_and_a_mistyped_anchor_are_named) {
  static const mica_pass_def passes[] = {{MICA_PASS("mute", ""), .run = refuse_to_run},
                                         {MICA_PASS("lost", ""), .anchor = "func.fun", .run = refuse_to_run},
                                         {MICA_PASS("vague", ""), .anchor = "func", .run = refuse_to_run},
                                         {MICA_PASS("idle", ""), .anchor = "gpu.module", .run = refuse_to_run},
                                         {0}};
  mica_op *module = parse(context, "");
  ck_assert(mica_pass_register(context, passes) && !mica_op_run_passes(module, "mute"));
  expect_error(context, "the pass 'mute' failed without saying why");
  ck_assert(!mica_op_run_passes(module, "lost"));
  expect_error(context, "has the anchor 'func.fun'");
  ck_assert(!mica_op_run_passes(module, "vague"));
  expect_error(context, "has the anchor 'func'");
  ck_assert(mica_op_run_passes(module, "idle"));
}

TEST_IN_CONTEXT(a_pass_may_be_anchored_on_a_trait_of_a_dialect) {
  static const mica_trait_def traits[] = {{MICA_TRAIT("u.kernel", "")}, {0}};
  static const mica_op_def ops[] = {{MICA_OP("u.launch", ""), .traits = "isolated, u.kernel"}, {0}};
  static const mica_pass_def passes[] = {{MICA_PASS("u-mute", ""), .anchor = "u.kernel", .run = refuse_to_run}, {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("u", ""), .ops = ops, .traits = traits, .passes = passes};
  ck_assert(mica_dialect_register(context, &dialect));
  ck_assert(!mica_op_run_passes(parse(context, "\n\"u.launch\"() : () -> ()"), "u-mute"));
  expect_error(context, ":2:1: error: the pass 'u-mute'");
}

TEST_IN_CONTEXT(a_table_without_its_macro_does_not_end_the_array) {
  static const mica_op_def bare[] = {{MICA_OP("u.a", "")}, {.name = "u.b"}, {0}};
  static const mica_op_def mixed[] = {{MICA_OP("u.a", "")}, {MICA_ATTR("u.b", "")}, {0}};
  static const mica_pattern_def rules[] = {{.rule = "(arith.addi $x $x) -> $x"}, {0}};
  static const mica_pass_def passes[] = {{.name = "bare", .run = refuse_to_run}, {0}};
  ck_assert(!mica_dialect_register(context, &(mica_dialect_def){MICA_DIALECT("u", ""), .ops = bare}));
  expect_error(context, "the table at index 1 of an array must open with MICA_OP");
  ck_assert(!mica_dialect_register(context, &(mica_dialect_def){MICA_DIALECT("u", ""), .ops = mixed}));
  expect_error(context, "the table at index 1 of an array must open with MICA_OP");
  ck_assert(!mica_patterns_add(mica_patterns_create(mica_context_arena(context)), rules));
  expect_error(context, "must open with MICA_RULE or MICA_PATTERN");
  ck_assert(!mica_pass_register(context, passes));
  expect_error(context, "must open with MICA_PASS");
}

static bool read_wrong_variable(const mica_op *op, mica_rewriter *rewriter) {
  (void)op;
  return mica_rewriter_value(rewriter, "y") != NULL;
}

TEST_IN_CONTEXT(a_guard_that_mistypes_a_variable_fails_the_rewrite) {
  static const mica_pattern_def rules[] = {{MICA_RULE("(arith.addi $x $x) -> $x"), .guard = read_wrong_variable}, {0}};
  mica_patterns *set = mica_patterns_create(mica_context_arena(context));
  mica_op *module = parse(context, "func.func @f(%x: i8) -> i8 { %y = arith.addi %x, %x : i8 return %y : i8 }");
  ck_assert(mica_patterns_add(set, rules) && !mica_rewrite_greedily(module, set, NULL));
  expect_error(context, "mica_rewriter_value was given '$y', which the rule lacks");
}

typedef struct cost_interface {
  MICA_INTERFACE_HEADER;
  int cycles;
} cost_interface;

static const cost_interface slow = {MICA_IMPLEMENT(cost_interface, "t.cost"), .cycles = 3};

TEST_IN_CONTEXT(attaching_to_a_mistyped_op_is_warned_of) {
  ck_assert(mica_interface_attach(context, "arith.mulii", &slow));
  expect_error(context,
               "warning: an interface is attached to 'arith.mulii', which is no op; did you mean 'arith.muli'?");
}
