// A large file is read on several threads, with the IR and the errors that one would give.
#include "fixture.h"
#include "use_order.h"

#include <mica/dialects.h>

#include <stdatomic.h>

enum { LINES = 9000 };

static void write_item(mica_buffer *text, uint64_t *seed, int line, int *blocks) {
  const int near = line - (int)random_below(seed, line < 9 ? (uint64_t)line : 9) - 1;
  const int far = (int)random_below(seed, (uint64_t)line);
  switch (random_below(seed, 40)) {
  case 0:
    mica_buffer_printf(text, "  \"x.jump\"()[^b%d, ^b%d, ^exit] : () -> ()\n", *blocks + 1,
                       (int)random_below(seed, (uint64_t)*blocks + 1));
    mica_buffer_printf(text, "^b%d(%%argument%d: i8 loc(#late1)):\n", *blocks + 1, line);
    ++*blocks;
    break;
  case 1:
    mica_buffer_printf(text, "  scf.if %%yes {\n    %%inner = arith.addi %%v%d, %%v%d#1 : index\n  }\n", near, far);
    break;
  case 2:
    mica_buffer_printf(text, "  affine.load %%buffer[%%v%d + %%v%d#0] : memref<4xi8> // Twice the same.\n", far, far);
    break;
  case 3:
    mica_buffer_printf(text, "  llvm.mlir.undef : !llvm.struct<\"s%d\", (i8, ptr)> loc(#late%d)\n", line / 500,
                       line % 2);
    break;
  case 4:
    mica_buffer_printf(text, "  \"x.note\"() {map = #map, mark = distinct[0]<>} : () -> ()\n");
    break;
  default:
    break;
  }
  mica_buffer_printf(text, "  %%v%d:2 = \"x.op\"(%%v%d#1, %%v%d) : (index, index) -> (index, index)\n", line, near,
                     far);
}

// One long function. `intruder` is a line near its end.
static mica_str long_function(mica_arena *arena, const char *intruder) {
  mica_buffer *text = mica_buffer_create(arena);
  mica_buffer_printf(text, "#map = affine_map<(d0) -> (d0)>\n#mark = distinct[0]<>\n"
                           "func.func @f(%%yes: i1, %%buffer: memref<4xi8>) {\n"
                           "  %%v0:2 = \"x.op\"() : () -> (index, index)\n  cf.br ^b0\n^b0:\n");
  uint64_t seed = 1;
  for (int line = 1, blocks = 0; line < LINES; line++) {
    if (line == LINES - 500)
      mica_buffer_printf(text, "  %s\n", intruder);
    write_item(text, &seed, line, &blocks);
  }
  mica_buffer_printf(text, "  cf.br ^exit\n^exit:\n  %%last = index.constant 0\n  return\n}\n"
                           "#late0 = loc(\"a\":1:2)\n#late1 = loc(\"b\")\n");
  return mica_buffer_text(text);
}

// All that can be seen of a reading.
static const char *outcome(mica_arena *arena, mica_str text, uint64_t threads) {
  mica_session *session = mica_session_create("test");
  mica_session_set_option(session, MICA_OPTION_THREADS, threads);
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_context *context = mica_context_create(session);
  ck_assert(mica_dialect_register_all(context));
  mica_buffer *out = mica_buffer_create(arena);
  mica_op *root = mica_parse_text(context, text, "long.mlir");
  mica_buffer_printf(out, "%s", take_diagnostics(context));
  if (root) {
    const mica_print_options options = {MICA_PRINT_OPTIONS, .locations = true, .verified = true};
    mica_buffer_append(out, mica_op_text(root, &options, mica_context_scratch(context)));
    mica_buffer_printf(out, "%s", use_order_of(root));
  }
  mica_context_destroy(context);
  mica_session_destroy(session);
  return mica_arena_copy(arena, mica_buffer_text(out)).data;
}

static void expect_same_outcome(mica_arena *arena, mica_str text, const char *part) {
  const char *alone = outcome(arena, text, 1);
  ck_assert_contains(alone, part);
  ck_assert_msg(strcmp(alone, outcome(arena, text, 3)) == 0, "threads change the outcome with \"%s\"", part);
}

TEST_IN_CONTEXT(threads_read_what_one_does) {
  static const char *const sound[] = {"", "\"x.early\"(%last) : (index) -> ()",
                                      "\"x.new\"() {a = distinct[1]<>} : () -> ()"};
  mica_arena *arena = mica_context_arena(context);
  for (size_t i = 0; i < MICA_COUNT(sound); i++)
    expect_same_outcome(arena, long_function(arena, sound[i]), "func.func @f");
}

TEST_IN_CONTEXT(threads_report_what_one_does) {
  static const char *const faults[][2] = {
      {"%v7 = index.constant 0", "%v7 is defined twice"},
      {"scf.if %yes { %v7 = index.constant 0 }", "%v7 is defined twice"},
      {"arith.addi %v7, %v7 : i8", "%v7 is used as"},
      {"arith.addi %v7#2, %v7 : index", "%v7 has no result #2"},
      {"arith.addi %none, %v7 : index", "%none is not defined"},
      {"cf.br ^b1\n^b1:", "^b1 is defined twice"},
      {"cf.br ^nowhere", "no block of this name"},
      {"llvm.mlir.undef : !llvm.struct<\"s16\", (i16)>", "s16"},
      {"index.constant 0 loc(#never)", "#never is never defined"},
      {"arith.addi ?", "expected a value"},
  };
  mica_arena *arena = mica_context_arena(context);
  for (size_t i = 0; i < MICA_COUNT(faults); i++)
    expect_same_outcome(arena, long_function(arena, faults[i][0]), faults[i][1]);
}

// Many functions whose locations are defined after them. `in_op` and `in_alias` each stand once, late.
static mica_str with_epilogue(mica_arena *arena, const char *in_op, const char *in_alias) {
  enum { FUNCTIONS = LINES / 2, LATE = FUNCTIONS - 100 };
  mica_buffer *text = mica_buffer_create(arena);
  mica_buffer_printf(text, "#scope = distinct[0]<1>\n");
  for (int i = 0; i < FUNCTIONS; i++)
    mica_buffer_printf(text, "func.func @f%d() attributes {x.a = distinct[0]<1>} {\n  return loc(#loc%d)\n}\n%s", i,
                       i + 1, i == LATE ? in_op : "");
  mica_buffer_printf(text, "#loc0 = loc(fused<#scope>[\"a\":1:1])\n");
  for (int i = 0; i < FUNCTIONS; i++)
    mica_buffer_printf(text, "#loc%d = loc(fused<distinct[%d]<1>>[#loc0, \"a\":%d:1])\n%s", i + 1, i % 9, i,
                       i == 20 ? in_alias : "");
  return mica_buffer_text(text);
}

TEST_IN_CONTEXT(the_aliases_at_the_end_mean_the_same_if_they_are_read_early) {
  static const char *const cases[][3] = {
      {"", "", "module {"},
      {"\"x.same\"() {a = distinct[5]<1>} : () -> ()\n", "", "x.same"},
      {"\"x.other\"() {a = distinct[5]<2>} : () -> ()\n", "", "distinct[5] was first given as 2"},
      {"#loc7 = loc(unknown)\n", "", "#loc7 is defined twice"},
      {"\"x.early\"() {a = #loc7} : () -> ()\n", "", "#loc7 is not defined before"},
      {"", "#broken = loc(?)\n", "expected a location"},
      {"llvm.mlir.undef : !llvm.struct<\"s\", (i8)>\n", "!s = !llvm.struct<\"s\", (i1)>\n", "error"},
  };
  mica_arena *arena = mica_context_arena(context);
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    expect_same_outcome(arena, with_epilogue(arena, cases[i][0], cases[i][1]), cases[i][2]);
}

TEST_IN_CONTEXT(indentation_that_misleads_changes_nothing) {
  static const char *const layouts[] = {"func.func @f%d() {\n  %%0 = index.constant 1\n  return\n}\n",
                                        "func.func @f%d() {\n%%0 =\nindex.constant 1\nreturn\n}\n",
                                        "func.func @f%d() {\r\n\treturn\r\n}\r\n// func.func @g()\r\n"};
  mica_arena *arena = mica_context_arena(context);
  for (size_t i = 0; i < MICA_COUNT(layouts); i++) {
    mica_buffer *text = mica_buffer_create(arena);
    for (int function = 0; function < LINES; function++)
      mica_buffer_printf(text, layouts[i], function);
    expect_same_outcome(arena, mica_buffer_text(text), "module {");
  }
}

// Hooks

typedef struct hook_calls {
  const mica_parser *first_parser;
  _Atomic int by_others;
} hook_calls;

static bool count_call(mica_parser *parser) {
  hook_calls *calls = mica_parser_user_data(parser);
  if (!calls->first_parser)
    calls->first_parser = parser;
  calls->by_others += parser != calls->first_parser;
  return true;
}

static void print_nothing(mica_printer *printer, const mica_op *op) {
  (void)printer, (void)op;
}

static void repeat(mica_buffer *text, const char *line, int count) {
  for (int i = 0; i < count; i++)
    mica_buffer_append(text, mica_str_from(line));
}

static int count_calls_by_followers(bool parses_in_parallel, uint64_t memory_limit) {
  hook_calls calls = {0};
  const mica_op_def ops[] = {
      {MICA_OP("t.counted", "Counts."), .parse = count_call, .print = print_nothing, .user_data = &calls}, {0}};
  const mica_dialect_def dialect = {MICA_DIALECT("t", "A test."), .ops = ops, .parses_in_parallel = parses_in_parallel};
  mica_session *session = mica_session_create("test");
  mica_session_set_option(session, MICA_OPTION_THREADS, 3);
  mica_session_set_option(session, MICA_OPTION_MEMORY_LIMIT, memory_limit);
  mica_context *context = mica_context_create(session);
  ck_assert(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  repeat(text, "t.counted\n", 4 * LINES);
  ck_assert(mica_parse_text(context, mica_buffer_text(text), "counted.mlir"));
  mica_context_destroy(context);
  mica_session_destroy(session);
  return calls.by_others;
}

TEST(parse_hooks_run_in_parallel_only_if_their_dialect_allows_it) {
  ck_assert_int_eq(count_calls_by_followers(false, 0), 0);
  ck_assert_int_gt(count_calls_by_followers(true, 0), LINES);
}

TEST(one_thread_reads_under_a_memory_limit) {
  ck_assert_int_eq(count_calls_by_followers(true, 1 << 30), 0);
}

// Counts the calls for ops after deeply nested regions, where a guess at the end of each region finds them.
TEST_WITH_OPTION(nested_lists_do_not_each_read_ahead_in_vain, MICA_OPTION_THREADS, 2) {
  enum { DEPTH = 100, OPS = 2 * LINES };
  hook_calls calls = {0};
  const mica_op_def ops[] = {
      {MICA_OP("t.counted", "Counts."), .parse = count_call, .print = print_nothing, .user_data = &calls},
      {MICA_OP("t.nest", "Holds ops."), .regions = "body: any", .traits = "no_terminator", .format = "$body attr-dict"},
      {0}};
  const mica_dialect_def dialect = {MICA_DIALECT("t", "A test."), .ops = ops, .parses_in_parallel = true};
  ck_assert(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  repeat(text, "t.nest {\n", DEPTH);
  repeat(text, "t.counted\n", OPS);
  repeat(text, "}\nt.counted\n", DEPTH);
  repeat(text, "t.counted\n", OPS);
  ck_assert(mica_parse_text(context, mica_buffer_text(text), "nested.mlir"));
  ck_assert_int_lt(calls.by_others, 8 * OPS);
}

TEST_WITH_OPTION(a_table_that_is_first_used_far_into_a_file_still_warns, MICA_OPTION_THREADS, 3) {
  static const mica_op_def ops[] = {
      {MICA_OP("t.plain", "Does nothing."), .format = "attr-dict"},
      {MICA_OP("t.unclear", "Has two lists."), .operands = "a*: i8, b*: i8", .format = "$a `,` $b attr-dict"},
      {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "A test."), .ops = ops, .parses_in_parallel = true};
  ck_assert(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  repeat(text, "t.plain\n", 3 * LINES);
  repeat(text, "t.unclear ,\n", 1);
  repeat(text, "t.plain\n", LINES);
  ck_assert(mica_parse_text(context, mica_buffer_text(text), "late.mlir"));
  ck_assert_contains(take_diagnostics(context), "the format of 't.unclear' may not read what it prints");
}

// Text that is remembered

TEST_IN_CONTEXT(a_type_that_starts_like_a_remembered_one_is_read_whole) {
  static const mica_attr_def types[] = {{MICA_ATTR("t.pair", "One or two."), .parameters = "a: i64, b?: i64",
                                         .format = "`<` $a `>` (`less` `<` $b^ `>`)?"},
                                        {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "A test."), .types = types};
  ck_assert(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (int i = 0; i < 500; i++)
    mica_buffer_printf(text, "\"x.short\"() : () -> !t.pair<1> loc(unknown)\n");
  mica_buffer_printf(text, "\"x.long\"() : () -> !t.pair<1> less<2>");
  mica_op *module = mica_parse_text(context, mica_buffer_text(text), "pairs.mlir");
  ck_assert_contains(text_of(find(module, "x.long")), "less<2>");
}

// Each `!t.serial` has the next number, but two running share one.
static const mica_attr *parse_serial(mica_parser *parser) {
  int *calls = mica_parser_user_data(parser);
  mica_context *context = mica_parser_context(parser);
  const mica_attr *number = mica_attr_int(mica_type_int(context, 64), (*calls)++ / 2);
  return mica_type_as_attr(mica_type_get(context, "t.serial", &number, 1));
}

static void print_no_parameters(mica_printer *printer, const mica_attr *attr) {
  (void)printer, (void)attr;
}

TEST_IN_CONTEXT(the_hook_of_a_dialect_that_parses_in_turn_runs_for_every_type) {
  int calls = 0;
  const mica_attr_def types[] = {{MICA_ATTR("t.serial", "Counts."), .parameters = "number: i64", .parse = parse_serial,
                                  .print = print_no_parameters, .user_data = &calls},
                                 {0}};
  const mica_dialect_def dialect = {MICA_DIALECT("t", "A test."), .types = types};
  ck_assert(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  repeat(text, "\"x.op\"() : () -> !t.serial\n", 1000);
  ck_assert(mica_parse_text(context, mica_buffer_text(text), "serials.mlir"));
  ck_assert_int_eq(calls, 1000);
}
