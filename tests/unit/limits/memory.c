// Trips the memory limit at each allocation in turn. The library charges a context what the allocator says a block
// holds, so this program stands in for that function and has it name an enormous size, once. It also hides
// mimalloc, which is opened privately and so would admit no stand-in.
#include "fixture.h"

#include <mica/dialects.h>
#include <mica/pass.h>

#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>

#define MEMORY_LIMIT ((size_t)1 << 30)

static size_t countdown; // Zero leaves all sizes true.

__attribute__((visibility("default"))) void *dlopen(const char *file, int mode) {
  void *(*true_open)(const char *file, int mode);
  *(void **)&true_open = dlsym(RTLD_NEXT, "dlopen");
  return file && strstr(file, "mimalloc") ? NULL : true_open(file, mode);
}

// The size of a block is asked twice: as it is taken, and as it is given back.
static bool is_given_back(const void *block) {
  static const void *taken[8191];
  const void **slot = &taken[(uintptr_t)block % MICA_COUNT(taken)];
  *slot = *slot == block ? NULL : block;
  return !*slot;
}

__attribute__((visibility("default"))) size_t malloc_usable_size(const void *block);
size_t malloc_usable_size(const void *block) {
  static size_t (*true_size)(const void *block);
  if (!true_size)
    *(void **)&true_size = dlsym(RTLD_NEXT, "malloc_usable_size");
  return !is_given_back(block) && countdown && --countdown == 0 ? 2 * MEMORY_LIMIT : true_size(block);
}

static const char program[] =
    "#rows = affine_map<(i, j) -> (i * 4 + j)>\n"
    "func.func private @twice(%x: i256) -> i256 { %0 = arith.addi %x, %x : i256  return %0 : i256 }\n"
    "func.func @main(%n: index) -> i256 {\n"
    "  \"t.data\"() {a = dense<[1, 2]> : tensor<2xi8>, b = dense<\"0x0102\"> : tensor<2xi8>, c = #rows,\n"
    "    d = sparse<[[0]], [1.0]> : tensor<4xf32>, e = dense_resource<blob> : tensor<1xi8>,\n"
    "    f = distinct[0]<>} : () -> () loc(#late)\n"
    "  %one = arith.constant 1 : index\n"
    "  %seven = arith.constant 7 : i256\n"
    "  %cell = memref.alloca() : memref<i256>\n"
    "  memref.store %seven, %cell[] : memref<i256>\n"
    "  cf.br ^loop\n"
    "^loop:\n"
    "  %start = memref.load %cell[] : memref<i256>\n"
    "  %sum = scf.for %i = %one to %n step %one iter_args(%so_far = %start) -> i256 {\n"
    "    %square = arith.muli %seven, %seven : i256\n"
    "    %more = func.call @twice(%square) : (i256) -> i256\n"
    "    %next = arith.addi %so_far, %more : i256\n"
    "    scf.yield %next : i256\n"
    "  }\n"
    "  return %sum : i256\n"
    "}\n"
    "#late = loc(fused[\"a\", \"b\":1:2])\n"
    "{-# dialect_resources: {builtin: {blob: \"0x0100000007\"}} #-}";

static const char pipeline[] = "inline,mem2reg,sccp,loop-invariant-code-motion,int-range-optimizations,canonicalize,"
                               "cse,remove-dead-values,symbol-dce,convert-scf-to-cf";

typedef struct compilation {
  const char *program, *pipeline;
  bool spares_reading; // The countdown then starts with the passes, and counts their new ops too.
  const char *expected;
} compilation;

// Arenas seldom call the allocator, but any new op could be the one that makes them.
static void count_change(const mica_change *change, void *context) {
  if (change->kind != MICA_CHANGE_OP_CREATED)
    return;
  if (countdown == 1)
    mica_arena_destroy(mica_arena_create(context));
  else if (countdown)
    countdown--;
}

static mica_op *read_program(mica_context *context, const char *text) {
  mica_op *module = mica_parse_text(context, mica_str_from(text), "in");
  return module && mica_op_verify(module) ? module : NULL;
}

// The text of the result, or NULL.
static const char *compile(mica_context *context, const compilation *job, size_t allocation) {
  mica_op *module = mica_dialect_register_all(context) ? read_program(context, job->program) : NULL;
  if (!module)
    return NULL;
  if (job->spares_reading) {
    countdown = allocation;
    mica_listener_push(context, count_change, context);
  }
  const bool succeeded = mica_op_run_passes(module, job->pipeline);
  if (job->spares_reading)
    mica_listener_pop(context);
  const char *text = succeeded ? text_of(module) : NULL;
  return mica_context_is_halted(context) ? NULL : text;
}

// Returns whether the run was long enough to reach that allocation.
static bool trip_at(const compilation *job, size_t allocation) {
  mica_session *session = mica_session_create("test");
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_session_set_option(session, MICA_OPTION_THREADS, 1);
  mica_session_set_option(session, MICA_OPTION_MEMORY_LIMIT, MEMORY_LIMIT);
  countdown = job->spares_reading ? 0 : allocation;
  mica_context *context = mica_context_create(session);
  const char *text = compile(context, job, allocation);
  const bool is_reached = countdown == 0;
  countdown = 0;
  const char *errors = take_diagnostics(context);
  ck_assert_msg(text ? strcmp(text, job->expected) == 0 : strstr(errors, "memory limit") != NULL,
                "%s goes wrong at allocation %zu: %.3000s", job->pipeline, allocation, text ? text : errors);
  mica_context_destroy(context);
  mica_session_destroy(session);
  return is_reached;
}

// Returns how many there were.
static size_t trip_at_each(const compilation *job) {
  size_t count = 0;
  while (trip_at(job, count + 1))
    count++;
  return count;
}

TEST_WITH_OPTION(the_memory_limit_may_trip_at_any_allocation, MICA_OPTION_THREADS, 1) {
  compilation job = {.program = program, .pipeline = pipeline};
  job.expected = compile(context, &job, 0);
  ck_assert_msg(job.expected != NULL, "%.3000s", take_diagnostics(context));
  ck_assert_uint_gt(trip_at_each(&job), 100);
}

// Every pass, on an IR test of its own

// The pass with the options that a test's first line gives it, as `--name=a`, `--name="a b"` or `name{a b}`, or NULL.
static const char *pass_in_flags(mica_arena *arena, const char *test, const char *name) {
  const char *at = memmem(test, strcspn(test, "\n"), name, strlen(name)), *after = at ? at + strlen(name) : "";
  if (!at || !*after || !strchr(" \n,)={", *after))
    return NULL;
  const char *options = after + strspn(after, "={\"'");
  const size_t size = options == after ? 0 : strcspn(options, options[-1] == '=' ? " \n" : "}\"'");
  mica_buffer *text = mica_buffer_create(arena);
  mica_buffer_printf(text, "%s{%.*s}", name, (int)size, options);
  return mica_buffer_text(text).data;
}

static int by_length(const void *left, const void *right) {
  const char *a = *(const char *const *)left, *b = *(const char *const *)right;
  return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

// The flags and first input of each IR test, the shortest first, and then NULL.
static const char **read_ir_tests(mica_context *context) {
  glob_t paths;
  ck_assert_int_eq(glob(MICA_SOURCE_DIR "/tests/ir/*/*.mlir", 0, NULL, &paths), 0);
  const char **tests = MICA_NEW(mica_context_arena(context), const char *, paths.gl_pathc + 1);
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    mica_str text = mica_source_text(mica_session_open_source(mica_context_session(context), paths.gl_pathv[i]));
    const char *end = memmem(text.data, text.size, "// -----", strlen("// -----"));
    text.size = end ? (size_t)(end - text.data) : text.size;
    tests[i] = mica_arena_copy(mica_context_arena(context), text).data;
  }
  qsort(tests, paths.gl_pathc, sizeof *tests, by_length);
  globfree(&paths);
  return tests;
}

// Finds the first of `tests` that names the pass and is changed by it.
static bool find_work(mica_context *context, const char *const *tests, const char *name, compilation *job) {
  for (; *tests; tests++) {
    *job = (compilation){*tests, pass_in_flags(mica_context_arena(context), *tests, name), .spares_reading = true};
    mica_op *module = job->pipeline ? read_program(context, *tests) : NULL;
    const uint64_t changes = mica_context_change_count(context);
    job->expected = module && mica_op_run_passes(module, job->pipeline) ? text_of(module) : NULL;
    mica_session_clear_diagnostics(mica_context_session(context));
    if (job->expected && mica_context_change_count(context) != changes)
      return true;
  }
  return false;
}

// Those that only name other passes, only print, or are another pass under a second name.
static bool is_spared(const mica_pass_def *def) {
  return def->pipeline || strcmp(def->name, "print-op-stats") == 0 || strcmp(def->name, "view-op-graph") == 0 ||
         strcmp(def->name, "resolve-ranked-shaped-type-result-dims") == 0;
}

TEST_WITH_OPTION(the_memory_limit_may_trip_anywhere_in_any_pass, MICA_OPTION_THREADS, 1) {
  const char *const *tests = read_ir_tests(context);
  const mica_pass_def *def;
  for (size_t i = 0; (def = mica_pass_at(context, i)); i++) {
    if (is_spared(def))
      continue;
    compilation job;
    ck_assert_msg(find_work(context, tests, def->name, &job), "'%s' changes no IR test that names it", def->name);
    ck_assert_uint_gt(trip_at_each(&job), 0);
  }
}
