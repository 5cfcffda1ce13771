// Each program runs once as it is written, and its machine keeps those results while each pipeline's copy runs.
#include "judge.h"

#include "meaning.h"

#include <mica/pass.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEP_LIMIT = 1 << 24 };

typedef struct program {
  mica_context *context;
  mica_arena *arena;
  const theme *about;
  uint64_t seed;
  const char *text;
} program;

typedef struct outcome {
  mica_machine *machine;
  mica_datum *results;
  size_t count;
} outcome;

static void require(bool holds, const program *tried, const char *culprit, const char *fault) {
  if (holds)
    return;
  fputs(tried->text, stderr);
  ck_abort_msg("%s %s the program above (%s, seed %" PRIu64 ")\n%.2000s", culprit, fault, tried->about->name,
               tried->seed, take_diagnostics(tried->context));
}

static const mica_op *find_main(const mica_op *module) {
  const mica_op *op = module;
  while (op && !mica_str_is(mica_attr_string_value(mica_symbol_name(op)), "main"))
    op = mica_op_walk_next(op, module, op == module);
  ck_assert_ptr_nonnull(op);
  return op;
}

static outcome run_main(const program *tried, const mica_op *module, const char *culprit, bool checks_leaks) {
  const mica_op *entry = find_main(module);
  const mica_machine_options options = {MICA_MACHINE_OPTIONS, .step_limit = STEP_LIMIT, .checks_leaks = checks_leaks};
  const size_t count = mica_type_result_count(mica_op_function_type(entry));
  const outcome run = {mica_machine_create(tried->context, &options), MICA_NEW(tried->arena, mica_datum, count), count};
  require(mica_machine_call(run.machine, entry, NULL, run.results) == MICA_RUN_FINISHED, tried, culprit,
          "causes a stop in");
  return run;
}

// Poison would let a wrong result pass.
static bool has_poison(const mica_datum *datum) {
  mica_datum element;
  for (uint64_t i = 0; datum->kind == MICA_DATUM_ARRAY && i < mica_array_count(datum->as.array); i++)
    if (!mica_array_get(datum->as.array, i, &element) || has_poison(&element))
      return true;
  return datum->kind == MICA_DATUM_POISON;
}

static bool has_op(const mica_op *module, const char *prefix) {
  const mica_op *op = module;
  while (op && strncmp(mica_op_name(op), prefix, strlen(prefix)) != 0)
    op = mica_op_walk_next(op, module, true);
  return op != NULL;
}

static void judge_pipeline(const program *tried, const pipeline *under_test, mica_op *copy, const outcome *before) {
  const char *passes = under_test->passes;
  require(mica_op_run_passes(copy, passes), tried, passes, "fails on");
  require(!under_test->gone || !has_op(copy, under_test->gone), tried, passes, "leaves an op that it should not in");
  const outcome after = run_main(tried, copy, passes, under_test->frees_all);
  require(after.count == before->count, tried, passes, "changes the number of results of");
  for (size_t i = 0; i < after.count; i++)
    require(refines(&after.results[i], &before->results[i]), tried, passes, "changes a result of");
  mica_machine_destroy(after.machine);
}

static void judge_program(const program *tried, const pipeline *pipelines, bool *has_changed) {
  mica_op *module = parse_unverified(tried->context, tried->text);
  require(mica_op_verify(module), tried, "the verifier", "refuses");
  const outcome before = run_main(tried, module, "the author", false);
  for (size_t i = 0; !tried->about->has_poison && i < before.count; i++)
    require(!has_poison(&before.results[i]), tried, "the interpreter", "finds poison in");
  for (size_t i = 0; pipelines[i].passes; i++) {
    mica_op *copy = mica_op_clone(module, NULL);
    judge_pipeline(tried, &pipelines[i], copy, &before);
    has_changed[i] = has_changed[i] || strcmp(text_of(copy), text_of(module)) != 0;
    mica_op_erase(copy);
  }
  mica_machine_destroy(before.machine);
  mica_op_erase(module);
}

uint64_t seed_count(uint64_t usual) {
  const char *wanted = getenv("MICA_TEST_SEEDS");
  return wanted ? strtoull(wanted, NULL, 10) : usual;
}

void judge(mica_context *context, uint64_t seeds, const theme *const *themes, const pipeline *pipelines) {
  size_t count = 0;
  while (pipelines[count].passes)
    count++;
  bool *has_changed = MICA_NEW(mica_context_arena(context), bool, count);
  for (; *themes; themes++)
    for (uint64_t seed = 1; seed <= seed_count(seeds); seed++) {
      mica_arena *arena = mica_arena_create(context);
      judge_program(&(program){context, arena, *themes, seed, write_program(arena, *themes, seed)}, pipelines,
                    has_changed);
      mica_arena_destroy(arena);
    }
  for (size_t i = 0; i < count; i++)
    ck_assert_msg(has_changed[i], "%s changes no program, so nothing was judged", pipelines[i].passes);
}
