// A job that a hook or listener starts neither disturbs the job around it nor is disturbed by it. Every registered pass
// runs on a few small inputs of tests/ir that it changes, those of its own tests if it has any. So a new pass is
// covered unasked, and the time grows only with the number of passes.
#include "fixture.h"

#include <mica/dataflow.h>
#include <mica/dialects.h>
#include <mica/dominance.h>
#include <mica/pass.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_INPUT = 4000, INPUTS_PER_PASS = 8 };

static struct {
  mica_op *root; // NULL while it is not to meddle.
  size_t count;
} meddler;

static bool discard(mica_str text, void *user_data) {
  (void)text, (void)user_data;
  return true;
}

static void analyze(const mica_op *root) {
  mica_arena *arena = mica_arena_create(mica_op_context(root));
  mica_dominance *dominance = mica_dominance_create_post(arena);
  for (mica_op *op = mica_op_walk_next(root, root, true); op; op = mica_op_walk_next(op, root, true))
    mica_dominance_is_reachable(dominance, mica_op_block(op));
  mica_dataflow_solve_constants(root, arena);
  mica_arena_destroy(arena);
}

// All that leaves the IR as it is.
static void meddle(void) {
  mica_op *root = meddler.root;
  if (!root)
    return;
  meddler.root = NULL;
  meddler.count++;
  mica_capture *capture = mica_capture_begin(mica_op_context(root));
  mica_op_print(root, NULL, discard, NULL);
  if (mica_op_verify(root)) {
    analyze(root);
    mica_op_erase(mica_op_clone(root, NULL));
  }
  mica_capture_end(capture, false);
  meddler.root = root;
}

// An op that meddles in each of its hooks

static bool verify_probe(const mica_op *op) {
  (void)op;
  meddle();
  return true;
}

static bool fold_probe(const mica_op *op, mica_fold *fold) {
  (void)op, (void)fold;
  meddle();
  return false;
}

static void print_probe(mica_printer *printer, const mica_op *op) {
  (void)printer, (void)op;
  meddle();
}

static bool parse_probe(mica_parser *parser) {
  (void)parser;
  return false;
}

static void list_probe_effects(const mica_op *op, mica_effect_fn receive, void *user_data) {
  (void)op;
  meddle();
  receive(MICA_EFFECT_WRITE, NULL, user_data);
}

static const mica_effects_interface effects = {MICA_IMPLEMENT_EFFECTS, .list = list_probe_effects};
static const mica_op_def ops[] = {
    {MICA_OP("meddling.probe", "Meddles."), .results = "out: i1", .interfaces = MICA_INTERFACES(&effects),
     .verify = verify_probe, .fold = fold_probe, .parse = parse_probe, .print = print_probe,
     .name_values = print_probe},
    {0},
};
static const mica_dialect_def dialect = {MICA_DIALECT("meddling", "A test."), .ops = ops};

static void add_probes(mica_op *root) {
  mica_context *context = mica_op_context(root);
  const mica_op *probe = find(parse(context, "%0 = \"meddling.probe\"() : () -> i1"), "meddling.probe");
  for (mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    if (mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) && mica_op_has_trait(mica_op_parent(op), MICA_TRAIT_FUNCTION))
      mica_builder_insert(mica_builder_before(op), mica_op_clone(probe, NULL));
}

// Ways to run a pass

typedef struct trial {
  mica_context *context;
  const char *input, *pass;
  bool has_probes;
  const char *output; // The IR, or the diagnostics of a failure.
  bool has_changed;
} trial;

static const char *text_with_locations(const mica_op *op) {
  const mica_print_options options = {MICA_PRINT_OPTIONS, .locations = true};
  return mica_op_text(op, &options, mica_context_arena(mica_op_context(op))).data;
}

// Does nothing if the input is no valid IR.
static void run(trial *job, bool meddles) {
  mica_op *module = mica_parse_text(job->context, mica_str_from(job->input), "test.mlir");
  if (module && job->has_probes)
    add_probes(module);
  const bool is_valid = module && mica_op_verify(module);
  take_diagnostics(job->context);
  if (!is_valid)
    return;
  const char *before = text_with_locations(module);
  meddler.root = meddles ? module : NULL;
  const bool succeeded = mica_op_run_passes(module, job->pass);
  job->output = succeeded ? text_with_locations(module) : take_diagnostics(job->context);
  job->has_changed = succeeded && strcmp(before, job->output) != 0;
  meddler.root = NULL;
}

static void hear(const mica_change *change, void *user_data) {
  (void)change, (void)user_data;
  meddle();
}

static void run_under_listener(trial *job) {
  mica_listener_push(job->context, hear, NULL);
  run(job, true);
  mica_listener_pop(job->context);
}

static void run_with_hooks(trial *job) {
  run(job, true);
}

static bool run_inside(mica_str text, void *job) {
  (void)text;
  meddler.count++;
  run(job, false);
  return false;
}

// The printer of a long text calls back while it is still at work.
static void run_inside_printer(trial *job) {
  static char text[1 << 18];
  snprintf(text, sizeof text, "\"t.op\"() {text = \"%0*d\"} : () -> ()", (int)sizeof text - 64, 0);
  mica_op_print(parse(job->context, text), NULL, run_inside, job);
}

// Comparing

typedef struct input {
  const char *text;
  const char *head; // The start of its file, which names the passes under test.
} input;

typedef MICA_VECTOR(input) input_list;

static void shuffle(input_list *inputs) {
  uint64_t seed = 1;
  for (size_t i = 0; i < inputs->count; i++) {
    input *other = &inputs->items[random_below(&seed, i + 1)];
    const input moved = *other;
    *other = inputs->items[i];
    inputs->items[i] = moved;
  }
}

// The inputs of the IR tests, cut where they are split.
static input_list *read_inputs(mica_arena *arena) {
  input_list *inputs = mica_vector_create(arena);
  glob_t files;
  ck_assert_int_eq(glob(MICA_SOURCE_DIR "/tests/ir/*/*.mlir", 0, NULL, &files), 0);
  for (size_t i = 0; i < files.gl_pathc; i++) {
    FILE *file = fopen(files.gl_pathv[i], "r");
    char *text = NULL;
    size_t size = 0;
    ck_assert_int_gt(getdelim(&text, &size, '\0', file), 0);
    const char *head = mica_arena_copy(arena, (mica_str){text, strcspn(text, "{")}).data;
    for (const char *start = text, *end; (end = strstr(start + 1, "\n// -----")); start = end) {
      if (end - start < LARGEST_INPUT) {
        const input part = {mica_arena_copy(arena, (mica_str){start, (size_t)(end - start)}).data, head};
        MICA_VECTOR_PUSH(inputs, part);
      }
      if (end[strlen("\n// -----")] != '\n')
        break;
    }
    free(text);
    fclose(file);
  }
  globfree(&files);
  shuffle(inputs);
  return inputs;
}

// Takes the inputs whose head has `word`, and returns how many of them the pass changed.
static size_t compare_where(trial plain, const input_list *inputs, const char *word, void (*way)(trial *job)) {
  size_t changed = 0;
  for (size_t i = 0; i < inputs->count && changed < INPUTS_PER_PASS; i++) {
    if (!strstr(inputs->items[i].head, word))
      continue;
    plain.input = inputs->items[i].text;
    trial expected = plain, found = plain;
    run(&expected, false);
    if (!expected.has_changed)
      continue;
    changed++;
    way(&found);
    ck_assert_msg(found.output && strcmp(found.output, expected.output) == 0, "%s gives\n%.1500s\nand not\n%.1500s",
                  plain.pass, found.output, expected.output);
  }
  return changed;
}

static void compare_on_inputs(trial plain, const input_list *inputs, const char *name, void (*way)(trial *job)) {
  meddler.count = 0;
  if (!compare_where(plain, inputs, name, way) || !meddler.count)
    compare_where(plain, inputs, "", way);
  ck_assert_msg(meddler.count, "no input under tests/ir gives '%s' anything to do", plain.pass);
}

// These write to the standard error, and change nothing.
static bool only_reports(const char *pass) {
  return strcmp(pass, "view-op-graph") == 0 || strcmp(pass, "print-op-stats") == 0;
}

static void compare_every_pass(mica_context *context, bool has_probes, void (*way)(trial *job)) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  const input_list *inputs = read_inputs(mica_context_arena(context));
  trial plain = {context, .pass = "canonicalize{region-simplify=aggressive top-down=false}", .has_probes = has_probes};
  compare_on_inputs(plain, inputs, "aggressive", way);
  for (size_t i = 0; mica_pass_at(context, i); i++) {
    const char *name = mica_pass_at(context, i)->name;
    plain.pass = strcmp(name, "linalg-tile") == 0 ? "linalg-tile{tile-sizes=2,2 fuse}" : name;
    const bool fails_on_probes = has_probes && strcmp(name, "lower-to-llvm") == 0;
    if (!only_reports(name) && !fails_on_probes)
      compare_on_inputs(plain, inputs, name, way);
  }
  take_diagnostics(context);
}

TEST_WITH_OPTION(no_pass_is_disturbed_by_a_listener, MICA_OPTION_THREADS, 1) {
  compare_every_pass(context, false, run_under_listener);
}

TEST_WITH_OPTION(no_pass_is_disturbed_by_hooks, MICA_OPTION_THREADS, 1) {
  compare_every_pass(context, true, run_with_hooks);
}

TEST_WITH_OPTION(every_pass_works_inside_another_job, MICA_OPTION_THREADS, 2) {
  compare_every_pass(context, false, run_inside_printer);
}
