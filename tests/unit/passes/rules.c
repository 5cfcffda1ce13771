// Patterns as text: what they match and build, and how their faults are reported.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/rewrite.h>

#include <stdio.h>
#include <stdlib.h>

static const mica_source *source_of(mica_context *context, const char *rules) {
  return mica_session_add_source(mica_context_session(context), "test.rules", mica_str_from(rules), 1);
}

// Rewrites a function whose `%r` is used.
static const char *apply(mica_context *context, const mica_patterns *patterns, const char *body, const char *type) {
  char text[1024];
  snprintf(text, sizeof text,
           "func.func @f(%%x: i8, %%y: i8, %%w: i32, %%f: f32, %%c: i1) -> %s {\n%s\nreturn %%r : %s }", type, body,
           type);
  mica_op *module = parse(context, text);
  ck_assert(mica_rewrite_greedily(module, patterns, NULL) && mica_op_verify(module));
  return text_of(module);
}

static const char *rewrite(mica_context *context, const char *rules, const char *body, const char *type) {
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert_msg(mica_patterns_add_source(patterns, source_of(context, rules)), "%s", take_diagnostics(context));
  return apply(context, patterns, body, type);
}

TEST_IN_CONTEXT(a_repeated_variable_needs_the_same_value) {
  const char *rule = "(arith.addi $a $a) -> (arith.shli $a (constant 1))";
  ck_assert_contains(rewrite(context, rule, "%r = arith.addi %x, %x : i8", "i8"), "arith.shli %arg0, %c1_i8");
  ck_assert_contains(rewrite(context, rule, "%r = arith.addi %x, %y : i8", "i8"), "arith.addi");
}

TEST_IN_CONTEXT(an_integer_matches_read_as_signed_or_unsigned) {
  const char *body = "%k = arith.constant -2 : i8 %r = arith.subi %x, %k : i8";
  ck_assert_contains(rewrite(context, "(arith.subi $a (constant -2)) -> $a", body, "i8"), "return %arg0");
  ck_assert_contains(rewrite(context, "(arith.subi $a (constant 254)) -> $a", body, "i8"), "return %arg0");
  ck_assert_contains(rewrite(context, "(arith.subi $a (constant 510)) -> $a", body, "i8"), "arith.subi");
}

TEST_IN_CONTEXT(the_two_zeros_are_different_constants) {
  const char *rule = "(arith.divf $a (constant -0.0)) -> (arith.mulf $a (constant 2.5))";
  ck_assert_contains(rewrite(context, rule, "%z = arith.constant -0.0 : f32 %r = arith.divf %f, %z : f32", "f32"),
                     "2.500000e+00 : f32");
  ck_assert_contains(rewrite(context, rule, "%z = arith.constant 0.0 : f32 %r = arith.divf %f, %z : f32", "f32"),
                     "divf");
}

TEST_IN_CONTEXT(attributes_are_matched_and_carried_over) {
  const char *swap = "(arith.cmpi $a $b {predicate = sgt}) -> (arith.cmpi $b $a {predicate = slt})";
  ck_assert_contains(rewrite(context, swap, "%r = arith.cmpi sgt, %x, %y : i8", "i1"), "slt, %arg1, %arg0");
  ck_assert_contains(rewrite(context, swap, "%r = arith.cmpi ugt, %x, %y : i8", "i1"), "ugt, %arg0, %arg1");
  const char *body = "%r = arith.muli %x, %y overflow<nsw, nuw> : i8";
  ck_assert_contains(rewrite(context,
                             "(arith.muli $a $b {overflowFlags = $f}) -> (arith.subi $a $b {overflowFlags = $f})", body,
                             "i8"),
                     "subi %arg0, %arg1 overflow<nsw, nuw>");
  ck_assert_contains(
      rewrite(context, "(arith.muli $a $b {overflowFlags = nsw | nuw}) -> (arith.subi $a $b)", body, "i8"),
      "subi %arg0, %arg1 : i8");
}

TEST_IN_CONTEXT(types_narrow_a_match_and_settle_what_is_built) {
  const char *rule = "(arith.muli $a $b : i8) -> (arith.trunci (arith.muli (arith.extsi $a : i32) (constant 3)))";
  ck_assert_contains(rewrite(context, rule, "%r = arith.muli %x, %y : i8", "i8"), "%c3_i32 : i32");
  ck_assert_contains(rewrite(context, rule, "%r = arith.muli %w, %w : i32", "i32"), "muli %arg2, %arg2");
  ck_assert_contains(
      rewrite(context,
              "(arith.extui $n:(arith.trunci $a) : $a) -> (arith.andi $a (arith.extui (constant -1 : $n) : $a))",
              "%n = arith.trunci %w : i32 to i8 %r = arith.extui %n : i8 to i32", "i32"),
      "andi %arg2, %c255_i32");
}

TEST_IN_CONTEXT(a_rule_that_would_change_a_type_leaves_no_trace) {
  const char *body = "%r = arith.extsi %x : i8 to i32";
  ck_assert_str_eq(rewrite(context, "(arith.extsi $a) -> (arith.addi $a $a : i8)\n(arith.extsi $a) -> $a", body, "i32"),
                   rewrite(context, "", body, "i32"));
}

TEST_IN_CONTEXT(a_rule_declines_where_its_ops_would_not_be_valid) {
  const char *rules = "(arith.andi (arith.extui $a) (arith.extui $b)) -> (arith.extui (arith.andi $a $b))\n"
                      "(arith.extui $a) -> (arith.trunci $a)";
  const char *mixed = "%a = arith.extui %x : i8 to i32 %b = arith.extui %c : i1 to i32 %r = arith.andi %a, %b : i32";
  const char *alike = "%a = arith.extui %x : i8 to i32 %b = arith.extui %y : i8 to i32 %r = arith.andi %a, %b : i32";
  ck_assert_str_eq(rewrite(context, rules, mixed, "i32"), rewrite(context, "", mixed, "i32"));
  ck_assert_contains(rewrite(context, rules, alike, "i32"), "andi %arg0, %arg1 : i8");
}

TEST_IN_CONTEXT(several_results_are_replaced_by_values_or_by_one_op) {
  const char *body = "%low, %r = arith.mului_extended %x, %y : i8";
  ck_assert_contains(rewrite(context, "(arith.mului_extended $a $b) -> $a, $b", body, "i8"), "return %arg1");
  ck_assert_contains(rewrite(context, "(arith.mului_extended $a $b) -> (arith.mulsi_extended $a $b)", body, "i8"),
                     "mulsi");
}

TEST_IN_CONTEXT(operands_that_a_rule_builds_are_folded) {
  ck_assert_contains(rewrite(context, "(arith.muli $a (constant $k)) -> (arith.subi $a (arith.addi $k (constant 1)))",
                             "%k = arith.constant 5 : i8 %r = arith.muli %x, %k : i8", "i8"),
                     "subi %arg0, %c6_i8");
}

static bool bind_half(const mica_op *op, mica_rewriter *rewriter) {
  const int64_t value = mica_attr_int_value(mica_rewriter_attr(rewriter, "k"));
  ck_assert(mica_rewriter_value(rewriter, "$a") == mica_op_operand(op, 0) && !mica_rewriter_attr(rewriter, "a"));
  return value % 2 == 0 &&
         mica_rewriter_bind(rewriter, "half", mica_attr_int(mica_value_type(mica_op_result(op, 0)), value / 2));
}

TEST_IN_CONTEXT(a_guard_vetoes_and_binds) {
  static const mica_pattern_def defs[] = {
      {MICA_RULE("(arith.muli $a (constant $k)) -> (arith.muli (arith.addi $a $a) $half)"), .guard = bind_half},
      {0},
  };
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs));
  ck_assert_contains(apply(context, patterns, "%k = arith.constant 12 : i8 %r = arith.muli %x, %k : i8", "i8"),
                     "muli %1, %c3_i8");
}

TEST_IN_CONTEXT(benefit_comes_before_order) {
  static const mica_pattern_def defs[] = {
      {MICA_RULE("(arith.subi $a $b) -> (constant 1)")},
      {MICA_RULE("(arith.subi (arith.muli $_ $_) $b) -> (constant 2)")},
      {MICA_RULE("(arith.subi $a (arith.muli $_ $_)) -> (constant 3)"), .benefit = 1},
      {0},
  };
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs));
  ck_assert_contains(apply(context, patterns, "%p = arith.muli %x, %y : i8 %r = arith.subi %p, %x : i8", "i8"),
                     "constant 1");
  ck_assert_contains(apply(context, patterns, "%p = arith.muli %x, %y : i8 %r = arith.subi %x, %p : i8", "i8"),
                     "constant 3");
}

TEST_IN_CONTEXT(the_index_finds_one_rule_among_a_thousand) {
  char *rules = NULL;
  FILE *file = open_memstream(&rules, &(size_t){0});
  for (int i = 1; i <= 1000; i++)
    fprintf(file, "(arith.subi $a (constant %d)) -> (constant %d)\n", i, -i);
  fclose(file);
  ck_assert_contains(rewrite(context, rules, "%k = arith.constant 777 : i32 %r = arith.subi %w, %k : i32", "i32"),
                     "constant -777");
  free(rules);
}

TEST_IN_CONTEXT(a_file_may_have_comments_a_byte_order_mark_and_windows_line_ends) {
  const char *rules = "\xEF\xBB\xBF// Doubling.\r\n(arith.addi $a $a) // twice\r\n  -> (arith.shli $a (constant 1))\r\n"
                      "(arith.subi $a $b) -> $a\r\n$s:(arith.muli $a $b) -> $b\r\n";
  ck_assert_contains(rewrite(context, rules, "%p = arith.muli %x, %y : i8 %r = arith.addi %p, %p : i8", "i8"),
                     "shli %arg1");
}

TEST_IN_CONTEXT(each_faulty_rule_is_refused_at_its_fault) {
  static const char *const faults[][2] = {
      {"(arith.addi $a) -> $a", "1:2: error: 'arith.addi' cannot have 1 operand"},
      {"(arith.addi $a $b) -> $c", "1:23: error: nothing has bound '$c'"},
      {"(arith.addi $a $b) -> $_", "no meaning on the right side"},
      {"(arith.addi $a $b) $a", "expected '->'"},
      {"(arith.addi $a $b -> $a", "expected ')'"},
      {"(arith.addi $ $b) -> $b", "expected the name of a variable"},
      {"() -> $b", "expected the name of an op"},
      {"(constant 1) -> (constant 2)", "starts with an op"},
      {"(arith.addi $a $b) -> $a, $b", "as many values"},
      {"(arith.addi $a (constant one)) -> $a", "expected a number, an attribute or a variable"},
      {"(arith.addi $a $b {flags = $f}) -> $a", "has no attribute 'flags'"},
      {"(arith.addi $a $b {overflowFlags = $a}) -> $a", "stands for a value elsewhere"},
      {"(arith.addi $a $b {overflowFlags = nsw, overflowFlags = nuw}) -> $a", "given twice"},
      {"(arith.cmpi $a $b {predicate = less}) -> $a", "less"},
      {"(cf.assert $a {msg = [1]}) -> (cf.assert $a {msg = \"\"})", "'msg' must be string"},
      {"(arith.addi $a $b : 3) -> $a", "expected a type"},
      {"(arith.addi $a $b) -> (arith.cmpi $a $b)", "needs its attribute 'predicate'"},
      {"(arith.addi $a $b) -> (arith.trunci (arith.extsi $a))", "the type of this 'arith.extsi' is unknown"},
      {"(arith.addi $a $b) -> (scf.if $a)", "regions or successors"},
      {"(arith.addi (arith.mului_extended $a $b) $c) -> $a", "does not have one result"},
      {"(arith.addi $a) -> $a\n(arith.subi $a) -> $a", "2:2: error: 'arith.subi'"},
  };
  for (size_t i = 0; i < MICA_COUNT(faults); i++) {
    ck_assert_msg(!mica_patterns_extend_canonical(context, source_of(context, faults[i][0])), "%s", faults[i][0]);
    expect_error(context, faults[i][1]);
  }
  ck_assert_ptr_nonnull(mica_patterns_canonical(context));
}

TEST_IN_CONTEXT(a_faulty_table_is_refused) {
  static const mica_pattern_def defs[] = {
      {MICA_RULE("(arith.addi $a $b) -> $a $b")}, {MICA_PATTERN("idle", NULL)}, {0}};
  ck_assert(!mica_patterns_add(mica_patterns_create(mica_context_arena(context)), defs));
  const char *errors = take_diagnostics(context);
  ck_assert_contains(errors, "<rule>:1:26: error: expected the end of the rule");
  ck_assert_contains(errors, "'idle' needs either");
}

TEST_IN_CONTEXT(the_dialects_patterns_are_sound_and_can_be_extended) {
  const char *body = "%r = arith.addi %x, %x : i8";
  const mica_patterns *before = mica_patterns_canonical(context);
  ck_assert(before && before == mica_patterns_canonical(context));
  ck_assert(mica_patterns_extend_canonical(context,
                                           source_of(context, "(arith.addi $a $a) -> (arith.shli $a (constant 1))")));
  ck_assert_contains(apply(context, mica_patterns_canonical(context), body, "i8"), "shli");
  ck_assert_contains(apply(context, before, body, "i8"), "addi");
}
