// Pipelines: their text, options, verification, instruments, threads and cached analyses.
#include "fixture.h"

#include <mica/analysis.h>
#include <mica/arith.h>
#include <mica/dialects.h>
#include <mica/func.h>
#include <mica/llvm_dialect.h>
#include <mica/scf.h>

#include <stdio.h>
#include <stdlib.h>

static const char two_functions[] = "func.func @a() { return } func.func @b() { return }";

static bool remark(mica_op *op, const char *text) {
  mica_diagnostic_emit(
      MICA_DIAGNOSTIC(mica_op_context(op), MICA_REMARK, MICA_LOC_UNKNOWN, "{} {}", text, mica_op_name(op)));
  return true;
}

static bool tell(mica_op *op, mica_pass *pass) {
  mica_pass_count(pass, "runs", 1);
  return remark(op, mica_pass_user_data(pass));
}

static bool show_options(mica_op *op, mica_pass *pass) {
  mica_diagnostic_emit(MICA_OP_DIAGNOSTIC(op, MICA_REMARK, "{} {} {} [{}]", mica_pass_option_int(pass, "count"),
                                          mica_pass_option_int(pass, "loud"), mica_pass_option_int(pass, "mode"),
                                          mica_pass_option_text(pass, "label")));
  return true;
}

static bool ask_for_missing_option(mica_op *op, mica_pass *pass) {
  (void)op;
  return mica_pass_option_int(pass, "missing") == 0;
}

static bool drop_terminator(mica_op *op, mica_pass *pass) {
  (void)pass;
  mica_op_erase(find(op, "func.return"));
  return true;
}

static bool rename_function(mica_op *op, mica_pass *pass) {
  (void)pass;
  mica_op_set_attr(op, "sym_name", mica_attr_string(mica_op_context(op), MICA_STR("same")));
  return true;
}

static bool rename_if_private(mica_op *op, mica_pass *pass) {
  return mica_symbol_visibility(op) != MICA_PRIVATE || rename_function(op, pass);
}

static bool complain(mica_op *op, mica_pass *pass) {
  (void)pass;
  return MICA_OP_ERROR(op, "is {}", mica_symbol_name(op));
}

static const mica_pass_def passes[] = {
    {MICA_PASS("tell", ""), .run = tell, .user_data = "on"},
    {MICA_PASS("tell-functions", ""), .anchor = "function", .run = tell, .user_data = "anchored on"},
    {MICA_PASS("options", ""), .options = "count: int = -3, loud: bool, mode: a | b | c = b, label: string",
     .run = show_options},
    {MICA_PASS("faulty-options", ""), .options = "count: integer", .run = show_options},
    {MICA_PASS("ask", ""), .run = ask_for_missing_option},
    {MICA_PASS("break", ""), .run = drop_terminator},
    {MICA_PASS("rename", ""), .run = rename_function},
    {MICA_PASS("rename-private", ""), .run = rename_if_private},
    {MICA_PASS("complain", ""), .run = complain},
    {MICA_PASS("both", ""), .pipeline = "tell,func.func(tell)"},
    {MICA_PASS("endless", ""), .pipeline = "endless"},
    {0},
};

static const char *run(mica_context *context, const char *pipeline, bool succeeds) {
  ck_assert(mica_pass_register(context, passes));
  ck_assert_int_eq(mica_op_run_passes(parse(context, two_functions), pipeline), succeeds);
  return take_diagnostics(context);
}

static size_t occurrences(const char *text, const char *part) {
  size_t count = 0;
  for (; (text = strstr(text, part)); text++)
    count++;
  return count;
}

TEST_IN_CONTEXT(a_pipeline_may_be_wrapped_in_its_root_or_not) {
  const char *wrapped = run(context, "builtin.module( tell, func.func(tell) )", true);
  ck_assert_uint_eq(occurrences(wrapped, "on builtin.module"), 1);
  ck_assert_uint_eq(occurrences(wrapped, "on func.func"), 2);
  ck_assert_str_eq(run(context, "tell,any(tell)", true), wrapped);
  ck_assert_str_eq(run(context, "both", true), wrapped);
  ck_assert_str_eq(run(context, "", true), "");
}

TEST_IN_CONTEXT(a_pass_with_an_anchor_finds_its_ops) {
  ck_assert_uint_eq(occurrences(run(context, "tell-functions", true), "anchored on func.func"), 2);
  ck_assert_str_eq(run(context, "canonicalize,any(symbol-dce,tell)", true), "");
}

TEST_IN_CONTEXT(options_have_types_and_defaults) {
  ck_assert_contains(run(context, "options", true), "-3 0 1 []");
  ck_assert_contains(run(context, "options{count=7 loud mode=c label={x, y}}", true), "7 1 2 [x, y]");
  ck_assert_contains(run(context, "options{ label=\"a }\" loud=0 }", true), "-3 0 1 [a }]");
}

TEST_IN_CONTEXT(a_faulty_pipeline_is_refused_at_its_fault) {
  static const char *const faults[][2] = {
      {"tell,tel", "1:6: error: there is no pass 'tel'; did you mean 'tell'?"},
      {"options{cuont=1}", "has no option 'cuont'; did you mean 'count'?"},
      {"options{count=many}", "'count' must be an integer, not 'many'"},
      {"options{count=99999999999999999999}", "must be an integer"},
      {"options{loud=very}", "must be true or false"},
      {"options{mode=d}", "must be a | b | c"},
      {"options{loud", "expected an option or '}'"},
      {"func.func(tell", "expected ')'"},
      {"tell,", "expected the name of a pass"},
      {"tell tell", "expected ',' or the end"},
      {"endless", "names itself"},
      {"faulty-options", "are faulty at 'count: integer'"},
      {"ask", "asked for an option 'missing'"},
      {"inline{default-pipeline=nothing}", "there is no pass 'nothing'"},
  };
  for (size_t i = 0; i < MICA_COUNT(faults); i++)
    ck_assert_contains(run(context, faults[i][0], false), faults[i][1]);
}

TEST_IN_CONTEXT(a_faulty_table_registers_nothing) {
  static const mica_pass_def clashing[] = {
      {MICA_PASS("fine", ""), .run = tell}, {MICA_PASS("cse", ""), .run = tell}, {0}};
  static const mica_pass_def idle[] = {{MICA_PASS("idle", "")}, {0}},
                             spaced[] = {{MICA_PASS("a b", ""), .run = tell}, {0}};
  ck_assert(!mica_pass_register(context, clashing) && !mica_pass_find(context, "fine"));
  expect_error(context, "'cse' has the name of another pass");
  ck_assert(!mica_pass_register(context, idle));
  expect_error(context, "needs either");
  ck_assert(!mica_pass_register(context, spaced));
  expect_error(context, "one word");
  for (size_t i = 1; mica_pass_at(context, i); i++)
    ck_assert_str_lt(mica_pass_at(context, i - 1)->name, mica_pass_at(context, i)->name);
}

static const char *printed(mica_context *context, const char *text) {
  char *buffer = MICA_NEW(mica_context_arena(context), char, 256);
  FILE *file = fmemopen(buffer, 256, "w");
  mica_pipeline *pipeline = mica_pipeline_create(context);
  ck_assert(mica_pipeline_append(pipeline, mica_str_from(text)) &&
            mica_pipeline_print(pipeline, mica_write_file, file));
  mica_pipeline_destroy(pipeline);
  fclose(file);
  return buffer;
}

TEST_IN_CONTEXT(a_printed_pipeline_reads_back) {
  ck_assert(mica_pass_register(context, passes));
  const char *text = printed(context, "both,func.func(options{label='x y'})");
  ck_assert_str_eq(text, "tell,func.func(tell,options{count=-3 loud=false mode=b label={x y}})");
  ck_assert_str_eq(printed(context, text), text);
}

TEST_IN_CONTEXT(the_pass_that_breaks_the_ir_is_named_and_stops_the_rest) {
  const char *errors = run(context, "break,tell", false);
  ck_assert_contains(errors, "left invalid by the pass 'break'");
  ck_assert_ptr_null(strstr(errors, "remark"));
  ck_assert_contains(run(context, "func.func(rename)", false), "a second time");
}

TEST_IN_CONTEXT(a_call_is_checked_after_a_nest_whether_or_not_its_function_changed) {
  static const char *const pipelines[] = {"func.func(rename-private)", "func.func(cse,rename-private)"};
  ck_assert(mica_pass_register(context, passes));
  for (size_t i = 0; i < MICA_COUNT(pipelines); i++) {
    mica_op *module = parse(context, "func.func private @gone() { return }\n"
                                     "func.func @f() { %unused = arith.constant true call @gone() : () -> () return }");
    ck_assert(!mica_op_run_passes(module, pipelines[i]));
    expect_error(context, "gone");
  }
}

static void add_total(const char *name, uint64_t total, void *sum) {
  *(uint64_t *)sum += strcmp(name, "tell/runs") == 0 ? total : 0;
}

TEST_IN_CONTEXT(statistics_add_up_in_the_session) {
  run(context, "both", true);
  uint64_t runs = 0;
  mica_session_visit_statistics(mica_context_session(context), add_total, &runs);
  ck_assert_uint_eq(runs, 3);
}

TEST_IN_CONTEXT(output_and_diagnostics_do_not_depend_on_threads) {
  char *source = NULL;
  FILE *file = open_memstream(&source, &(size_t){0});
  for (int i = 0; i < 200; i++)
    fprintf(file,
            "func.func @f%d(%%x: i32) -> i32 { %%k = arith.constant %d : i32 %%a = arith.addi %%k, %%x : i32\n"
            "%%b = func.call @g(%%a) : (i32) -> i32 %%c = arith.addi %%b, %%k : i32 return %%c : i32 }\n",
            i, i);
  fputs("func.func private @g(%x: i32) -> i32 { return %x : i32 }", file);
  fclose(file);
  ck_assert(mica_pass_register(context, passes));
  const char *texts[2], *errors[2];
  for (size_t i = 0; i < 2; i++) {
    mica_session_set_option(mica_context_session(context), MICA_OPTION_THREADS, i ? 8 : 1);
    mica_op *module = parse(context, source);
    ck_assert(!mica_op_run_passes(module, "inline,func.func(canonicalize,cse,complain)"));
    texts[i] = text_of(module);
    errors[i] = take_diagnostics(context);
  }
  free(source);
  ck_assert(strcmp(texts[0], texts[1]) == 0 && strcmp(errors[0], errors[1]) == 0);
  ck_assert_uint_eq(occurrences(errors[0], "error"), 200);
  ck_assert_contains(texts[0], "arith.constant 398");
}

// Instruments

typedef struct watcher {
  char mark, *log;
  bool refuses;
} watcher;

static bool note(const watcher *self, char event) {
  strncat(self->log, (char[]){self->mark, event, ' '}, 3);
  return true;
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *self) {
  ck_assert_str_eq(mica_context_activity(mica_op_context(op), MICA_ACTIVITY_PASS), mica_pass_def_of(pass)->name);
  return note(self, (char)('0' + mica_pass_position(pass))) && !((const watcher *)self)->refuses;
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *self) {
  (void)op;
  return note(self, !succeeded ? '!' : mica_pass_has_changed(pass) ? '*' : '=');
}

static void release(void *self) {
  note(self, '.');
}

static void watch(mica_context *context, char *log, bool second_refuses) {
  watcher watchers[] = {{'a', log, false}, {'b', log, second_refuses}};
  mica_pipeline *pipeline = mica_pipeline_create(context);
  for (size_t i = 0; i < 2; i++)
    mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .before_pass = before_pass,
                                                              .after_pass = after_pass, .release = release,
                                                              .user_data = &watchers[i]});
  ck_assert(mica_pipeline_append(pipeline, MICA_STR("cse,strip-debuginfo")));
  ck_assert_int_eq(mica_pipeline_run(pipeline, parse(context, two_functions)), !second_refuses);
  mica_pipeline_destroy(pipeline);
}

TEST_IN_CONTEXT(instruments_nest_around_each_pass) {
  char log[64] = "", refused[64] = "";
  watch(context, log, false);
  ck_assert_str_eq(log, "a0 b0 b= a= a1 b1 b* a* b. a. ");
  watch(context, refused, true);
  ck_assert_str_eq(refused, "a0 b0 a! b. a. ");
}

// Cached analyses

static void *compute(mica_op *op, mica_arena *arena, mica_pass *pass, void *user_data) {
  (void)pass, (void)user_data;
  remark(op, "computed for");
  return MICA_NEW(arena, int, 1);
}

static const mica_analysis_def analysis = {MICA_ANALYSIS("test"), .compute = compute};

static bool use_analysis(mica_op *op, mica_pass *pass) {
  ck_assert_ptr_eq(mica_pass_analysis(pass, &analysis), mica_pass_analysis(pass, &analysis));
  if (mica_pass_option_int(pass, "change"))
    mica_op_set_loc(op, MICA_LOC_UNKNOWN);
  if (mica_pass_option_int(pass, "preserve"))
    mica_pass_preserve(pass, &analysis);
  return true;
}

static bool use_outer_analysis(mica_op *op, mica_pass *pass) {
  return remark(op, mica_pass_outer_analysis(pass, mica_op_parent(op), &analysis) ? "found for" : "missing for");
}

TEST_IN_CONTEXT(an_analysis_lasts_until_a_change_that_does_not_preserve_it) {
  static const mica_pass_def users[] = {
      {MICA_PASS("use", ""), .options = "change: bool, preserve: bool", .run = use_analysis},
      {MICA_PASS("outer", ""), .run = use_outer_analysis},
      {0},
  };
  ck_assert(mica_pass_register(context, users));
  ck_assert_uint_eq(occurrences(run(context, "use,cse,use", true), "computed"), 1);
  ck_assert_uint_eq(occurrences(run(context, "use{change},use", true), "computed"), 2);
  ck_assert_uint_eq(occurrences(run(context, "use{change preserve},use", true), "computed"), 1);
  ck_assert_uint_eq(occurrences(run(context, "use,any(strip-debuginfo),use", true), "computed"), 2);
  ck_assert_uint_eq(occurrences(run(context, "use,any(outer)", true), "found"), 2);
  ck_assert_uint_eq(occurrences(run(context, "use{change},any(outer)", true), "missing"), 2);
}

TEST(a_pipeline_does_not_start_without_the_dialects_that_a_pass_builds) {
  mica_session *session = mica_session_create("test");
  mica_context *context = mica_context_create(session);
  ck_assert(mica_dialect_register(context, mica_arith_dialect()) && mica_dialect_register(context, mica_scf_dialect()));
  mica_op *module = parse(context, "%c = arith.constant true scf.if %c {}");
  const char *before = text_of(module);
  ck_assert(!mica_op_run_passes(module, "cse,convert-scf-to-cf"));
  expect_error(context, "the pass 'convert-scf-to-cf' depends on dialect 'cf'");
  ck_assert_str_eq(text_of(module), before);
  mica_context_destroy(context);
  mica_session_destroy(session);
}

TEST_IN_CONTEXT(a_pass_that_gives_way_is_replaced_by_its_namesake_in_either_order) {
  static const mica_pass_def own[] = {{MICA_PASS("print-op-stats", ""), .run = tell, .user_data = "own"}, {0}};
  static const mica_pass_def late[] = {
      {MICA_PASS("print-op-stats", ""), .run = tell, .user_data = "late", .gives_way = true}, {0}};
  ck_assert(mica_pass_register(context, own) && mica_pass_register(context, late));
  ck_assert_str_eq(mica_pass_find(context, "print-op-stats")->user_data, "own");
}

TEST(a_program_that_picks_its_dialects_can_have_the_lowerings) {
  mica_context *context = mica_context_create(NULL);
  ck_assert(mica_dialect_register(context, mica_func_dialect()) &&
            mica_dialect_register(context, mica_arith_dialect()) &&
            mica_dialect_register(context, mica_llvm_dialect()) && mica_pass_register_lowerings(context));
  mica_op *module = parse(context, "func.func @f(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }");
  ck_assert(mica_pass_register_lowerings(context) && !mica_pass_find(context, "lower-affine"));
  ck_assert_msg(mica_op_run_passes(module, "lower-to-llvm"), "%s", take_diagnostics(context));
  ck_assert_str_eq(take_diagnostics(context), "");
  ck_assert_contains(text_of(module), "llvm.mul");
  mica_context_destroy(context);
}
