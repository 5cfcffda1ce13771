// A host that runs for long, and calls Mica from outside any hook, must not grow.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/rewrite.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char program[] = "func.func @f(%a: i8, %b: i8, %c: i1) -> i8 {\n"
                              "  %d = arith.select %c, %a, %b : i8\n"
                              "  return %d : i8\n"
                              "}\n";

static size_t memory_of(mica_context *context) {
  return mica_context_memory(context) + mica_session_source_memory(mica_context_session(context));
}

static const mica_source *add(mica_context *context, const char *name, const char *text) {
  return mica_session_add_source(mica_context_session(context), name, mica_str_from(text), 1);
}

TEST_IN_CONTEXT(values_are_copied_as_far_as_there_is_room) {
  mica_op *select = find(parse(context, program), "arith.select");
  mica_value *values[4] = {0};
  ck_assert_uint_eq(mica_op_copy_operands(select, NULL, 0), 3);
  ck_assert_uint_eq(mica_op_copy_operands(select, values, 2), 3);
  ck_assert(values[0] == mica_op_operand(select, 0) && values[1] == mica_op_operand(select, 1) && !values[2]);
  ck_assert_uint_eq(mica_op_copy_results(select, values, 4), 1);
  ck_assert(values[0] == mica_op_result(select, 0) && !values[2]);
  ck_assert_uint_eq(mica_op_copy_field(select, "false_value", values, 4), 1);
  ck_assert(values[0] == mica_op_operand(select, 2) && !values[2]);
  ck_assert_uint_eq(mica_block_copy_arguments(mica_op_block(select), values, 4), 3);
  ck_assert(values[2] == mica_op_operand(select, 0) && !values[3]);
  const mica_type *types[3];
  mica_value_copy_types(values, 3, types);
  ck_assert(types[1] == mica_type_int(context, 8) && types[2] == mica_type_int(context, 1));
}

TEST_IN_CONTEXT(copying_values_takes_no_memory) {
  mica_op *select = find(parse(context, program), "arith.select");
  mica_value *values[3];
  const mica_type *types[3];
  const size_t before = memory_of(context);
  for (int i = 0; i < 100000; i++) {
    mica_op_copy_operands(select, values, 3);
    mica_op_copy_results(select, values, 3);
    mica_op_copy_field(select, "condition", values, 3);
    mica_value_copy_types(values, mica_block_copy_arguments(mica_op_block(select), values, 3), types);
  }
  ck_assert_uint_eq(memory_of(context), before);
}

static void edit(mica_context *context, int times) {
  for (int i = 0; i < times; i++) {
    const mica_source *source = add(context, "edited", program);
    mica_op *module = mica_parse_source(context, source);
    ck_assert(mica_op_verify(module) && mica_op_run_passes(module, "canonicalize,cse"));
    mica_op_erase(module);
    mica_session_remove_source(mica_context_session(context), source);
  }
}

TEST_IN_CONTEXT(parsing_again_and_again_stays_flat) {
  edit(context, 10);
  const size_t before = memory_of(context);
  edit(context, 1000);
  ck_assert_uint_eq(memory_of(context), before);
  add(context, "kept", program);
  ck_assert_uint_gt(memory_of(context), before + strlen(program));
}

static const char nested[] = "func.func @f(%a: i8, %c: i1) -> i8 {\n"
                             "  cf.cond_br %c, ^late, ^early(%a : i8) loc(#place)\n"
                             "^early(%b: i8):\n"
                             "  %d = scf.if %c -> i8 { scf.yield %e : i8 } else { scf.yield %b : i8 } {note}\n"
                             "  \"t.op\"(%d)[^late] ({ ^in(%f: i8): \"t.end\"(%f) : (i8) -> () }) : (i8) -> ()\n"
                             "^late:\n"
                             "  %e = arith.addi %a, %a : i8\n"
                             "  scf.if %c { }\n"
                             "  cf.br ^early(%e : i8)\n"
                             "}\n"
                             "#place = loc(unknown)";

// Reads the text cut short at each place, and with each byte changed. Returns how many readings failed.
static size_t type_badly(mica_context *context) {
  mica_session *session = mica_context_session(context);
  size_t failures = 0;
  for (size_t i = 0; i < 2 * sizeof nested; i++) {
    char text[sizeof nested];
    memcpy(text, nested, sizeof nested);
    text[i / 2] = i % 2 && nested[i / 2] ? '7' : '\0';
    const mica_source *source = add(context, "edited", text);
    mica_op *module = mica_parse_source(context, source);
    if (module)
      mica_op_erase(module);
    failures += !module;
    mica_session_clear_diagnostics(session);
    mica_session_remove_source(session, source);
  }
  return failures;
}

TEST_IN_CONTEXT(failing_to_parse_again_and_again_stays_flat) {
  mica_op_erase(parse_unverified(context, nested));
  ck_assert_uint_gt(type_badly(context), sizeof nested);
  const size_t before = memory_of(context);
  for (int i = 0; i < 40; i++)
    type_badly(context);
  ck_assert_uint_eq(memory_of(context), before);
}

TEST_IN_CONTEXT(a_diagnostic_keeps_its_place_when_its_source_is_removed) {
  const mica_source *older = add(context, "older", "first"), *source = add(context, "edited", program);
  const mica_source *newer = add(context, "newer", "last");
  mica_session *session = mica_context_session(context);
  const mica_op *select = find(mica_parse_source(context, source), "arith.select");
  MICA_OP_ERROR(select, "is early");
  mica_session_remove_source(session, source);
  MICA_OP_ERROR(select, "is late");
  ck_assert_str_eq(take_diagnostics(context), "edited:2:8: error: 'arith.select' is early\n"
                                              "edited:2:8: error: 'arith.select' is late\n");
  ck_assert_ptr_eq(mica_session_find_source(session, MICA_STR("older"), 1), older);
  ck_assert_ptr_eq(mica_session_find_source(session, MICA_STR("newer"), 1), newer);
}

TEST_IN_CONTEXT(a_large_file_can_be_removed) {
  char path[] = "/tmp/mica-source-XXXXXX";
  FILE *file = fdopen(mkstemp(path), "w");
  fprintf(file, "%1000000s%s", "", program);
  fclose(file);
  mica_session *session = mica_context_session(context);
  const mica_source *source = mica_session_open_source(session, path);
  unlink(path);
  const mica_op *module = mica_parse_source(context, source);
  ck_assert_uint_gt(mica_session_source_memory(session), 1000000);
  mica_session_remove_source(session, source);
  ck_assert_uint_eq(mica_session_source_memory(session), 0);
  ck_assert_contains(text_of(module), "arith.select %arg2, %arg0, %arg1");
}

TEST_IN_CONTEXT(only_the_session_that_holds_a_source_removes_it) {
  mica_session *other = mica_session_create("other");
  const mica_source *source = mica_session_add_source(other, "theirs", MICA_STR("text"), 1);
  mica_session_remove_source(mica_context_session(context), NULL);
  mica_session_remove_source(mica_context_session(context), source);
  expect_error(context, "mica_session_remove_source was given a source that this session does not hold");
  ck_assert_ptr_eq(mica_session_find_source(other, MICA_STR("theirs"), 1), source);
  mica_session_destroy(other);
}

// The second file makes the canonical set read the first again.
TEST_IN_CONTEXT(rules_outlast_the_removal_of_their_source) {
  const mica_source *rules = add(context, "first", "(arith.select $c $a $b) -> $b");
  ck_assert(mica_patterns_extend_canonical(context, rules));
  mica_session_remove_source(mica_context_session(context), rules);
  ck_assert(mica_patterns_extend_canonical(context, add(context, "other", "(arith.maxsi $one $two) -> $two")));
  mica_op *module = parse(context, program);
  ck_assert(mica_op_run_passes(module, "canonicalize"));
  ck_assert_contains(text_of(module), "return %arg1");
}

static void refuse_texts(mica_context *context, mica_op *module) {
  static const mica_pattern_def defs[] = {{MICA_RULE("(arith.addi $a $b) -> $c")}, {0}};
  ck_assert(!mica_op_run_passes(module, "first-fault") && !mica_op_run_passes(module, "second-fault"));
  ck_assert(!mica_patterns_add(mica_patterns_create(mica_context_scratch(context)), defs));
  take_diagnostics(context);
}

TEST_IN_CONTEXT(a_refused_pipeline_or_rule_is_kept_once_and_the_latest_is_quoted) {
  mica_session *session = mica_context_session(context);
  mica_op *module = parse(context, program);
  refuse_texts(context, module);
  const size_t before = mica_session_source_memory(session);
  refuse_texts(context, module);
  ck_assert(!mica_op_run_passes(module, "first-fault"));
  expect_error(context, "first-fault");
  ck_assert_str_eq(mica_source_text(mica_session_find_source(session, MICA_STR("<pipeline>"), 1)).data, "first-fault");
  ck_assert_uint_eq(mica_session_source_memory(session), before);
}
