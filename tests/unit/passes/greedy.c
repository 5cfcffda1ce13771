// The greedy driver: how much work it does, what it catches in patterns, and how its rewrites are limited and observed.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/rewrite.h>

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static const char sum[] = "func.func @f(%x: i32, %y: i32) -> i32 { %r = arith.addi %x, %y : i32 return %r : i32 }";

static bool rewrite_with(mica_context *context, mica_op *root, const mica_pattern_def *defs) {
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs));
  return mica_rewrite_greedily(root, patterns, NULL);
}

// `link` is a format that is given its number and that of the next, and `tail` one that is given the length.
static mica_op *parse_chain(mica_context *context, const char *head, const char *link, const char *tail, int length) {
  char *text = NULL;
  FILE *file = open_memstream(&text, &(size_t){0});
  fputs(head, file);
  for (int i = 0; i < length; i++)
    fprintf(file, link, i, i + 1);
  fprintf(file, tail, length);
  fclose(file);
  mica_op *module = parse(context, text);
  free(text);
  return module;
}

static bool count_visit(mica_op *op, mica_rewriter *rewriter) {
  (void)op;
  ++*(size_t *)mica_rewriter_user_data(rewriter);
  return false;
}

// How often an op that could not be folded was looked at.
static size_t visits_to_settle(mica_context *context, mica_op *module, bool bottom_up) {
  size_t visits = 0;
  const mica_pattern_def defs[] = {
      {MICA_PATTERN("count", NULL), .rewrite = count_visit, .user_data = &visits, .benefit = 9}, {0}};
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs));
  const mica_dialect *branches = mica_dialect_find(context, "cf");
  for (size_t i = 0; mica_dialect_part(branches, i); i++)
    ck_assert(mica_patterns_add(patterns, mica_dialect_part(branches, i)->patterns));
  ck_assert(
      mica_rewrite_greedily(module, patterns, &(mica_greedy_options){MICA_GREEDY_OPTIONS, .bottom_up = bottom_up}));
  return visits;
}

TEST_IN_CONTEXT(a_chain_of_folds_takes_linear_work_in_either_direction) {
  for (int bottom_up = 0; bottom_up < 2; bottom_up++) {
    mica_op *module = parse_chain(context, "func.func @f() -> i32 { %v0 = arith.constant 1 : i32\n",
                                  "%%v%2$d = arith.addi %%v%1$d, %%v0 : i32\n", "return %%v%d : i32 }", 2000);
    ck_assert_uint_lt(visits_to_settle(context, module, bottom_up), 10 * 2000);
    ck_assert_contains(text_of(module), "constant 2001");
  }
}

TEST_IN_CONTEXT(a_chain_of_branches_that_decide_each_other_takes_linear_work) {
  mica_op *module = parse_chain(context, "func.func @f() -> i1 { %true = arith.constant true cf.br ^j0(%true : i1)\n",
                                "^j%1$d(%%c%1$d: i1): cf.cond_br %%c%1$d, ^j%2$d(%%true : i1), ^b%1$d\n"
                                "^b%1$d: %%u%1$d = \"a.b\"() : () -> i1 cf.br ^j%2$d(%%u%1$d : i1)\n",
                                "^j%d(%%r: i1): return %%r : i1 }", 1000);
  ck_assert_uint_lt(visits_to_settle(context, module, false), 40 * 1000);
  ck_assert_contains(text_of(module), "return %true");
}

TEST_IN_CONTEXT(patterns_that_undo_each_other_are_named) {
  static const mica_pattern_def defs[] = {
      {MICA_RULE("(arith.addi $a $b) -> (arith.subi $a $b)"), .name = "there"},
      {MICA_RULE("(arith.subi $a $b) -> (arith.addi $a $b)"), .name = "back"},
      {0},
  };
  ck_assert(!rewrite_with(context, parse(context, sum), defs));
  const char *errors = take_diagnostics(context);
  ck_assert_contains(errors, "never settles");
  ck_assert_contains(errors, "'there' keeps applying");
  ck_assert_contains(errors, "'back' keeps applying");
}

// Turns `x + y` into a long chain that folds to `x`.
static bool expand(mica_op *op, mica_rewriter *rewriter) {
  mica_value *value = mica_op_operand(op, 0);
  for (int i = 0; i < 60000; i++)
    value = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "arith.andi", MICA_OPERANDS(value, value));
  mica_op_replace(op, &value, 1);
  return true;
}

TEST_IN_CONTEXT(a_large_expansion_is_not_taken_for_a_loop) {
  mica_op *module = parse(context, sum);
  ck_assert(rewrite_with(context, module,
                         (const mica_pattern_def[]){{MICA_PATTERN("expand", "arith.addi"), .rewrite = expand}, {0}}));
  ck_assert_contains(text_of(module), "return %arg0");
}

static bool erase_all_functions(mica_op *op, mica_rewriter *rewriter) {
  (void)rewriter;
  MICA_EACH_OP (function, mica_op_block(mica_op_parent(op)))
    mica_op_erase(function);
  return true;
}

TEST_IN_CONTEXT(a_pattern_may_erase_any_function_of_a_module) {
  mica_op *module = parse(context, "func.func @a() { return } func.func @b() { return }");
  ck_assert(rewrite_with(
      context, module,
      (const mica_pattern_def[]){{MICA_PATTERN("erase", "func.return"), .rewrite = erase_all_functions}, {0}}));
  ck_assert_ptr_null(mica_block_first_op(mica_op_entry(module, 0)));
}

static mica_op *parse_many_functions(mica_context *context) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (int i = 0; i < 100; i++)
    mica_buffer_printf(text,
                       "func.func @f%d() -> i32 { %%k = arith.constant %d : i32 %%a = arith.addi %%k, %%k : i32\n"
                       "return %%a : i32 }\n",
                       i, i);
  return parse(context, mica_buffer_text(text).data);
}

TEST_WITH_OPTION(a_canonical_pattern_that_promises_nothing_has_the_module_to_itself, MICA_OPTION_THREADS, 8) {
  static const mica_pattern_def patterns[] = {{MICA_PATTERN("erase", "func.return"), .rewrite = erase_all_functions},
                                              {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("reaching", ""), .patterns = patterns};
  ck_assert(mica_dialect_register(context, &dialect));
  mica_op *module = parse_many_functions(context);
  ck_assert(mica_op_run_passes(module, "canonicalize"));
  ck_assert_ptr_null(mica_block_first_op(mica_op_entry(module, 0)));
}

static _Atomic size_t questions;
static _Thread_local size_t own_questions;

static void count_question(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  (void)op;
  questions++;
  own_questions++;
  sched_yield(); // Any other thread gets its chance.
  receive(MICA_EFFECT_WRITE, NULL, receiver_data);
}

TEST_WITH_OPTION(an_attached_interface_that_promises_nothing_stays_on_one_thread, MICA_OPTION_THREADS, 8) {
  static const mica_effects_interface effects = {MICA_IMPLEMENT_EFFECTS, .list = count_question};
  ck_assert(mica_interface_attach(context, "func.call", &effects));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (int i = 0; i < 200; i++)
    mica_buffer_printf(text, "func.func @f%d() { call @f0() : () -> () return }\n", i);
  ck_assert(mica_op_run_passes(parse(context, mica_buffer_text(text).data), "canonicalize,cse"));
  ck_assert_uint_ge(questions, 400);
  ck_assert_uint_eq(own_questions, questions);
}

TEST_IN_CONTEXT(a_module_is_canonicalized_alike_on_any_number_of_threads) {
  const char *texts[2];
  for (size_t i = 0; i < 2; i++) {
    mica_session_set_option(mica_context_session(context), MICA_OPTION_THREADS, i ? 8 : 1);
    mica_op *module = parse_many_functions(context);
    ck_assert(mica_op_run_passes(module, "canonicalize"));
    texts[i] = text_of(module);
  }
  ck_assert(strcmp(texts[0], texts[1]) == 0);
  ck_assert_contains(texts[0], "arith.constant 198");
  ck_assert_ptr_null(strstr(texts[0], "arith.addi"));
}

static bool claim_without_change(mica_op *op, mica_rewriter *rewriter) {
  (void)op, (void)rewriter;
  return true;
}

static bool change_without_claim(mica_op *op, mica_rewriter *rewriter) {
  (void)rewriter;
  mica_op_set_operand(op, 0, mica_op_operand(op, 1));
  return false;
}

static bool try_and_take_back(mica_op *op, mica_rewriter *rewriter) {
  mica_checkpoint_open(mica_op_context(op));
  change_without_claim(op, rewriter);
  mica_checkpoint_rollback(mica_op_context(op));
  return false;
}

static bool erase_while_used(mica_op *op, mica_rewriter *rewriter) {
  (void)rewriter;
  mica_op_erase(op);
  return false;
}

static bool rewrite_sum(mica_context *context, bool (*hook)(mica_op *op, mica_rewriter *rewriter)) {
  return rewrite_with(
      context, parse(context, sum),
      (const mica_pattern_def[]){{MICA_PATTERN("suspect", "arith.muli, arith.addi"), .rewrite = hook}, {0}});
}

TEST_IN_CONTEXT(a_pattern_that_misreports_is_caught) {
  ck_assert(!rewrite_sum(context, claim_without_change));
  expect_error(context, "'suspect' reported a match, but changed nothing");
  ck_assert(!rewrite_sum(context, change_without_claim));
  expect_error(context, "'suspect' changed the IR, but reported no match");
  ck_assert(!rewrite_sum(context, erase_while_used));
  expect_error(context, "still used");
  ck_assert(rewrite_sum(context, try_and_take_back));
}

TEST_IN_CONTEXT(ops_outside_a_root_that_is_not_isolated_are_left_alone) {
  mica_op *module = parse(context, "func.func @f(%x: i32, %c: i1) { %outside = arith.muli %x, %x : i32\n"
                                   "scf.if %c { %inside = arith.subi %outside, %x : i32 } return }");
  ck_assert(mica_rewrite_greedily(find(module, "scf.if"), NULL, NULL));
  ck_assert_contains(text_of(module), "arith.muli");
  ck_assert_ptr_null(strstr(text_of(module), "arith.subi"));
}

static const char program[] =
    "func.func private @twice(%x: i32, %idle: i32) -> i32 { %c = arith.cmpi eq, %x, %x : i32 "
    "cf.cond_br %c, ^a(%x : i32), ^b\n"
    "^a(%unused: i32): %r = arith.addi %x, %x : i32 return %r : i32 ^b: return %x : i32 }\n"
    "func.func private @once(%x: i32) -> i32 { %r = call @twice(%x, %x) : (i32, i32) -> i32 return %r : i32 }\n"
    "func.func private @unneeded()\n"
    "func.func @main(%x: i32) -> i32 { %a = call @once(%x) : (i32) -> i32 %one = arith.constant 1 : i32\n"
    "%b = call @twice(%x, %one) : (i32, i32) -> i32 %same = arith.constant 1 : i32 %c = arith.addi %a, %one : i32\n"
    "%d = arith.addi %c, %same : i32 %e = arith.muli %d, %b : i32 return %e : i32 }";

static const char *optimized_up_to(mica_context *context, uint64_t limit) {
  mica_op *module = parse(context, program);
  mica_rewrites_set_limit(context, limit);
  ck_assert(mica_op_run_passes(module, "remove-dead-values,inline,symbol-dce,canonicalize,cse"));
  return text_of(module);
}

TEST_IN_CONTEXT(the_ir_is_valid_after_every_number_of_rewrites) {
  const char *whole = optimized_up_to(context, MICA_NO_REWRITE_LIMIT);
  ck_assert_str_eq(optimized_up_to(context, 1000), whole);
  const uint64_t total = mica_rewrites_count(context);
  const char *before = optimized_up_to(context, 0);
  ck_assert_str_eq(before, text_of(parse(context, program)));
  for (uint64_t limit = 1; limit <= total; limit++) {
    const char *after = optimized_up_to(context, limit);
    ck_assert_uint_eq(mica_rewrites_count(context), limit);
    ck_assert_str_ne(after, before);
    before = after;
  }
  ck_assert_str_eq(before, whole);
}

TEST_IN_CONTEXT(explanations_say_why_each_pattern_declined) {
  static const mica_pattern_def defs[] = {
      {MICA_RULE("(arith.addi $a (constant 0)) -> $a"), .name = "zero"},
      {MICA_RULE("(arith.addi $a $a) -> $a"), .name = "twin"},
      {MICA_RULE("(arith.addi $a $b) -> $a"), .name = "any"},
      {0},
  };
  mica_rewrites_observe(context, mica_rewrites_explain, context);
  ck_assert(rewrite_with(context, parse(context, sum), defs));
  const char *remarks = take_diagnostics(context);
  ck_assert_contains(remarks, "does not match zero: an operand is not constant");
  ck_assert_contains(remarks, "does not match twin: a repeated variable");
  ck_assert_contains(remarks, "rewrite 1 of 'arith.addi': any");
}

typedef struct activity_log {
  mica_context *context;
  mica_map *names;
} activity_log;

static void check_activity(const mica_change *change, void *user_data) {
  (void)change;
  const activity_log *log = user_data;
  const char *name = mica_context_activity(log->context, MICA_ACTIVITY_PATTERN);
  ck_assert(name && mica_context_activity(log->context, MICA_ACTIVITY_PASS));
  mica_map_set(log->names, mica_attr_string(log->context, mica_str_from(name)), name);
}

TEST_IN_CONTEXT(every_change_has_a_name_for_traces) {
  mica_op *module = parse(context, program);
  activity_log log = {context, mica_map_create(mica_context_arena(context))};
  mica_listener_push(context, check_activity, &log);
  ck_assert(mica_op_run_passes(module, "inline,symbol-dce,canonicalize,cse"));
  mica_listener_pop(context);
  ck_assert(mica_map_get(log.names, mica_attr_string(context, MICA_STR("fold arith.cmpi"))));
  ck_assert(mica_map_get(log.names, mica_attr_string(context, MICA_STR("inline call"))));
  ck_assert(!mica_context_activity(context, MICA_ACTIVITY_PATTERN) &&
            !mica_context_activity(context, MICA_ACTIVITY_PASS));
}

TEST_IN_CONTEXT(a_whole_pipeline_can_be_rolled_back) {
  mica_op *module = parse(context, program);
  const char *before = text_of(module);
  mica_checkpoint_open(context);
  ck_assert(mica_op_run_passes(module, "remove-dead-values,O2"));
  ck_assert_str_ne(text_of(module), before);
  mica_checkpoint_rollback(context);
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(a_chain_of_private_functions_is_inlined_with_linear_work) {
  mica_op *module =
      parse_chain(context, "func.func @main(%x: i32) -> i32 { %r = call @f0(%x) : (i32) -> i32 return %r : i32 }\n",
                  "func.func private @f%d(%%x: i32) -> i32 { %%s = arith.muli %%x, %%x : i32\n"
                  "%%r = call @f%d(%%s) : (i32) -> i32 return %%r : i32 }\n",
                  "func.func private @f%d(%%x: i32) -> i32 { return %%x : i32 }", 2000);
  const uint64_t changes = mica_context_change_count(context);
  ck_assert(mica_op_run_passes(module, "inline"));
  ck_assert_uint_lt(mica_context_change_count(context) - changes, 30 * 2000);
  ck_assert_contains(text_of(module), "return %1999");
}

TEST_IN_CONTEXT(a_wide_switch_is_rewritten_once_for_all_its_dead_arguments) {
  char *text = NULL;
  FILE *file = open_memstream(&text, &(size_t){0});
  fputs("func.func @f(%x: i32, %y: i32) -> i32 { cf.switch %x : i32, [default: ^b0(%x, %y : i32, i32)", file);
  for (int i = 1; i < 500; i++)
    fprintf(file, ", %d: ^b%d(%%x, %%y : i32, i32)", i, i);
  for (int i = 0; i < 500; i++)
    fprintf(file, "%s ^b%d(%%idle%d: i32, %%r%d: i32): return %%r%d : i32", i ? "" : "]", i, i, i, i);
  fputs("}", file);
  fclose(file);
  mica_op *module = parse(context, text);
  free(text);
  const uint64_t changes = mica_context_change_count(context);
  ck_assert(mica_rewrite_greedily(module, NULL, NULL) && mica_op_verify(module));
  ck_assert_uint_lt(mica_context_change_count(context) - changes, 10 * 500);
  ck_assert_contains(text_of(module), "499: ^bb500(%arg1 : i32)");
}
