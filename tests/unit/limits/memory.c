// Trips the memory limit at each allocation in turn. The library charges a context what the allocator says a block
// holds, so this program stands in for that function and has it name an enormous size, once. It also hides
// mimalloc, which is opened privately and so would admit no stand-in.
#include "fixture.h"

#include <mica/dialects.h>
#include <mica/pass.h>

#include <dlfcn.h>

#define MEMORY_LIMIT ((size_t)1 << 30)

static size_t countdown; // Zero leaves all sizes true.

__attribute__((visibility("default"))) void *dlopen(const char *file, int mode) {
  (void)file, (void)mode;
  return NULL;
}

__attribute__((visibility("default"))) size_t malloc_usable_size(const void *block);
size_t malloc_usable_size(const void *block) {
  static size_t (*true_size)(const void *block);
  if (!true_size)
    *(void **)&true_size = dlsym(RTLD_NEXT, "malloc_usable_size");
  return countdown && --countdown == 0 ? 2 * MEMORY_LIMIT : true_size(block);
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

// The text of the result, or NULL.
static const char *compile(mica_context *context) {
  mica_op *module = mica_dialect_register_all(context) ? mica_parse_text(context, mica_str_from(program), "in") : NULL;
  const char *text = module && mica_op_verify(module) && mica_op_run_passes(module, pipeline) ? text_of(module) : NULL;
  return mica_context_is_halted(context) ? NULL : text;
}

// Returns whether the run was long enough to reach that allocation.
static bool trip_at(size_t allocation, const char *expected) {
  mica_session *session = mica_session_create("test");
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_session_set_option(session, MICA_OPTION_THREADS, 1);
  mica_session_set_option(session, MICA_OPTION_MEMORY_LIMIT, MEMORY_LIMIT);
  countdown = allocation;
  mica_context *context = mica_context_create(session);
  const char *text = compile(context);
  const bool is_reached = countdown == 0;
  countdown = 0;
  if (text)
    ck_assert_str_eq(text, expected);
  else
    expect_error(context, "memory limit");
  mica_context_destroy(context);
  mica_session_destroy(session);
  return is_reached;
}

TEST_WITH_OPTION(the_memory_limit_may_trip_at_any_allocation, MICA_OPTION_THREADS, 1) {
  const char *expected = compile(context);
  ck_assert_msg(expected != NULL, "%.3000s", take_diagnostics(context));
  size_t allocation = 1;
  while (trip_at(allocation, expected))
    allocation++;
  ck_assert_uint_gt(allocation, 100);
}
