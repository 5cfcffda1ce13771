// Seeded programs hand buffers about in every way that control can. After deallocation each must read the same numbers,
// and the interpreter must find no leak, no double free and no use after free.
//
// A buffer is written only as it is made, so a copy that a function returns is as good as the original.
#include "judge.h"

#include <mica/pass.h>
#include <mica/run.h>

#include <stdio.h>

#define BUFFER "memref<?xi32, strided<[1], offset: ?>>"
#define PAIR BUFFER ", " BUFFER

enum { MOST_BLOCKS = 6, FUNCTIONS = 3, DEEPEST = 3 };

static const char PRELUDE[] =
    "memref.global @sum : memref<i32> = dense<1>\n"
    "memref.global @fuel : memref<i32> = dense<40>\n"
    "memref.global @fixed : memref<2xi32> = dense<7>\n"
    "func.func private @mix(%x: i32) -> i32 {\n"
    "  %cell = memref.get_global @sum : memref<i32>\n  %old = memref.load %cell[] : memref<i32>\n"
    "  %factor = arith.constant 1103515245 : i32\n  %scaled = arith.muli %old, %factor : i32\n"
    "  %new = arith.addi %scaled, %x : i32\n  memref.store %new, %cell[] : memref<i32>\n  return %new : i32\n}\n"
    "func.func private @toss() -> i1 {\n" // False once the fuel is spent, which ends every loop.
    "  %one = arith.constant 1 : i32\n  %zero = arith.constant 0 : i32\n  %x = call @mix(%one) : (i32) -> i32\n"
    "  %cell = memref.get_global @fuel : memref<i32>\n  %fuel = memref.load %cell[] : memref<i32>\n"
    "  %less = arith.subi %fuel, %one : i32\n  memref.store %less, %cell[] : memref<i32>\n"
    "  %has = arith.cmpi sgt, %fuel, %zero : i32\n  %heads = arith.cmpi sgt, %x, %zero : i32\n"
    "  %both = arith.andi %has, %heads : i1\n  return %both : i1\n}\n";

static const char *new_name(author *a) {
  return text(a, "%%v%d", ++a->last_name);
}

static const char *new_buffer(author *a) {
  return (a->live[a->live_count++] = (value){.name = new_name(a)}).name;
}

// Most are used once, as in real programs, so that not every family has to be counted.
static const char *any_buffer(author *a) {
  const int recent = a->live_count < 3 || one_in(a, 4) ? a->live_count : 3,
            index = a->live_count - 1 - below(a, recent);
  const char *name = a->live[index].name;
  if (index >= a->first_live && index > 0 && !one_in(a, 4))
    a->live[index] = a->live[--a->live_count];
  return name;
}

static const char *any_pair(author *a) {
  const char *first = any_buffer(a);
  return text(a, "%s, %s", first, any_buffer(a));
}

static const char *new_pair(author *a, bool has_types) {
  const char *first = new_buffer(a);
  return text(a, has_types ? "%s: " BUFFER ", %s: " BUFFER : "%s, %s", first, new_buffer(a));
}

static const char *toss(author *a) {
  const char *name = new_name(a);
  line(a, "%s = func.call @toss() : () -> i1", name);
  return name;
}

static void allocate(author *a) {
  const char *memory = new_name(a), *number = new_name(a);
  line(a, "%s = memref.alloc() : memref<2xi32>\n%s = func.call @mix(%%three) : (i32) -> i32", memory, number);
  line(a, "memref.store %s, %s[%%c1] : memref<2xi32>", number, memory);
  line(a, "%s = memref.subview %s[%%c1] [%%c1] [1] : memref<2xi32> to " BUFFER, new_buffer(a), memory);
}

static void read_buffer(author *a) {
  const char *number = new_name(a);
  line(a, "%s = memref.load %s[%%c0] : " BUFFER, number, any_buffer(a));
  line(a, "func.call @mix(%s) : (i32) -> i32", number);
}

static void select_buffer(author *a) {
  const char *which = toss(a), *both = any_pair(a);
  line(a, "%s = arith.select %s, %s : " BUFFER, new_buffer(a), which, both);
}

static void call_earlier(author *a) {
  const int count = a->function_count;
  const char *given = count ? any_pair(a) : NULL;
  if (given)
    line(a, "%s = func.call @f%d(%s) : (" PAIR ") -> (" PAIR ")", new_pair(a, false), below(a, count), given);
}

static void steps(author *a);

// The buffers of a region end with it, and it takes none from those outside.
typedef struct scope {
  int first_live, live_count;
} scope;

static scope open_scope(author *a) {
  const scope outer = {a->first_live, a->live_count};
  a->first_live = enter(a);
  return outer;
}

static void close_scope(author *a, scope outer) {
  leave(a, outer.live_count);
  a->first_live = outer.first_live;
}

static void finish(author *a, scope outer, const char *terminator) {
  steps(a);
  line(a, "%s %s : " PAIR "\n}", terminator, any_pair(a));
  close_scope(a, outer);
}

static void take_results(author *a, const char *name) {
  a->live[a->live_count++] = (value){.name = text(a, "%s#0", name)};
  a->live[a->live_count++] = (value){.name = text(a, "%s#1", name)};
}

static void conditional(author *a) {
  const char *name = new_name(a);
  line(a, "%s:2 = scf.if %s -> (" PAIR ") {", name, toss(a));
  finish(a, open_scope(a), "scf.yield");
  line(a, "else {");
  finish(a, open_scope(a), "scf.yield");
  take_results(a, name);
}

// Like a plugin's op, this says how control flows through it but cannot carry one more value.
static void scope_of_stack(author *a) {
  const char *name = new_name(a);
  line(a, "%s:2 = memref.alloca_scope -> (" PAIR ") {", name);
  finish(a, open_scope(a), "memref.alloca_scope.return");
  take_results(a, name);
}

static void loop(author *a) {
  const char *name = new_name(a), *first = any_buffer(a), *second = any_buffer(a);
  const scope outer = open_scope(a);
  const char *x = new_buffer(a), *y = new_buffer(a), *carried = text(a, "(%s = %s, %s = %s)", x, first, y, second);
  const int style = below(a, 3), turns = below(a, 4);
  if (style == 0) {
    line(a, "%s:2 = scf.for %s_i = %%c0 to %%c%d step %%c1 iter_args%s -> (" PAIR ") {", name, name, turns, carried);
    finish(a, outer, "scf.yield");
  } else if (style == 1) {
    line(a, "%s:2 = affine.for %s_i = 0 to %d iter_args%s -> (" PAIR ") {", name, name, turns, carried);
    finish(a, outer, "affine.yield");
  } else {
    line(a, "%s:2 = scf.while %s : (" PAIR ") -> (" PAIR ") {", name, carried);
    finish(a, outer, text(a, "scf.condition(%s)", toss(a)));
    open_scope(a);
    line(a, "do {\n^body(%s):", new_pair(a, true));
    finish(a, outer, "scf.yield");
  }
  take_results(a, name);
}

// Each block but the last goes to a later one, or by chance to any. Some are never reached, and some cycles have two
// entries. A block uses the buffers of those that dominate it.
static void blocks(author *a, const char *terminator) {
  const int count = 1 + below(a, MOST_BLOCKS), first_live = a->live_count;
  int any[MOST_BLOCKS], later[MOST_BLOCKS], counts[MOST_BLOCKS];
  unsigned dominators[MOST_BLOCKS] = {1};
  value *defined[MOST_BLOCKS];
  for (int i = 0; i + 1 < count; i++) {
    any[i] = 1 + below(a, count - 1), later[i] = i + 1 + below(a, i + 2 < count ? 2 : 1);
    dominators[i + 1] = ~0U;
  }
  for (int i = 0; i < count * count; i++)
    if (i % count + 1 < count) {
      dominators[any[i % count]] &= dominators[i % count] | 1U << any[i % count];
      dominators[later[i % count]] &= dominators[i % count] | 1U << later[i % count];
    }
  const scope outer = open_scope(a);
  for (int i = 0; i < count; i++) {
    a->live_count = first_live;
    for (int j = 0; j < i; j++)
      for (int k = 0; dominators[i] >> j & 1 && k < counts[j]; k++)
        a->live[a->live_count++] = defined[j][k];
    a->first_live = a->live_count;
    if (i)
      line(a, "^b%d(%s):", i, new_pair(a, true));
    steps(a);
    if (i + 1 < count) {
      const char *which = toss(a), *first = any_pair(a), *second = one_in(a, 2) ? first : any_pair(a);
      line(a, "cf.cond_br %s, ^b%d(%s : " PAIR "), ^b%d(%s : " PAIR ")", which, any[i], first, later[i], second);
    }
    counts[i] = a->live_count - a->first_live;
    defined[i] =
        memcpy(MICA_NEW(a->arena, value, counts[i] + 1), a->live + a->first_live, sizeof(value) * (size_t)counts[i]);
  }
  finish(a, outer, terminator);
}

static void region_of_blocks(author *a) {
  const char *name = new_name(a);
  line(a, "%s:2 = scf.execute_region -> (" PAIR ") {", name);
  blocks(a, "scf.yield");
  take_results(a, name);
}

static void steps(author *a) {
  static const maker flat[] = {allocate, allocate, allocate, read_buffer, read_buffer, select_buffer, call_earlier};
  static const maker nested[] = {conditional, conditional, loop, loop, scope_of_stack, region_of_blocks};
  for (int count = below(a, 4); count--;)
    (a->depth < DEEPEST && one_in(a, 4) ? nested[below(a, MICA_COUNT(nested))] : flat[below(a, MICA_COUNT(flat))])(a);
}

static void write_function(author *a, bool is_main) {
  a->live_count = a->first_live = 0;
  if (is_main)
    line(a, "func.func @work() -> (" PAIR ") {");
  else
    line(a, "func.func private @f%d(%s) -> (" PAIR ") {", a->function_count, new_pair(a, true));
  for (int i = 0; i < 4; i++)
    line(a, "%%c%d = arith.constant %d : index", i, i);
  line(a, "%%three = arith.constant 3 : i32\n%%fixed = memref.get_global @fixed : memref<2xi32>");
  if (is_main)
    line(a, "%s = memref.cast %%fixed : memref<2xi32> to " BUFFER, new_buffer(a));
  allocate(a);
  steps(a);
  if (one_in(a, 2))
    blocks(a, "return");
  else
    finish(a, open_scope(a), "return");
}

static const char *write_lifetimes(mica_arena *arena, uint64_t seed) {
  author *a = mica_arena_allocate_uninitialized(arena, sizeof *a);
  *a = (author){arena, .seed = seed, .body = mica_buffer_create(arena)};
  line(a, "func.func @main() -> i32 {\n%%r:2 = call @work() : () -> (" PAIR ")\n%%c0 = arith.constant 0 : index");
  line(a, "%%x = memref.load %%r#0[%%c0] : " BUFFER "\n%%y = memref.load %%r#1[%%c0] : " BUFFER);
  line(a, "call @mix(%%x) : (i32) -> i32\n%%sum = call @mix(%%y) : (i32) -> i32\nreturn %%sum : i32\n}\n%s", PRELUDE);
  for (const int count = below(a, FUNCTIONS); a->function_count < count; a->function_count++)
    write_function(a, false);
  write_function(a, true);
  return mica_buffer_text(a->body).data;
}

static bool run_first_function(const mica_op *module, bool checks_leaks, int64_t *sum) {
  mica_machine *machine = mica_machine_create(
      mica_op_context(module), &(mica_machine_options){MICA_MACHINE_OPTIONS, .checks_leaks = checks_leaks});
  mica_datum result = {0};
  const bool has_finished =
      mica_machine_call(machine, mica_block_first_op(mica_op_entry(module, 0)), NULL, &result) == MICA_RUN_FINISHED &&
      result.kind == MICA_DATUM_NUMBER;
  *sum = has_finished ? mica_int_get(&result.as.number) : 0;
  mica_machine_destroy(machine);
  return has_finished;
}

static void judge_lifetimes(mica_context *context, uint64_t seeds, const char *passes) {
  for (uint64_t seed = 1; seed <= seed_count(seeds); seed++) {
    mica_arena *arena = mica_arena_create(context);
    const char *program = write_lifetimes(arena, seed);
    mica_op *module = parse_unverified(context, program);
    int64_t before, after;
    const bool is_right = mica_op_verify(module) && run_first_function(module, false, &before) &&
                          mica_op_run_passes(module, passes) && run_first_function(module, true, &after) &&
                          before == after;
    if (!is_right)
      fputs(program, stderr);
    ck_assert_msg(is_right, "%s is wrong on the program above\n%.2000s", passes, take_diagnostics(context));
    mica_op_erase(module);
    mica_arena_destroy(arena);
  }
}

#define DEALLOCATE "ownership-based-buffer-deallocation"

TEST_WITH_OPTION(deallocation_frees_each_buffer_once, MICA_OPTION_CHECK_HANDLES, 1) {
  judge_lifetimes(context, 80, DEALLOCATE);
}

TEST_IN_CONTEXT(simplified_deallocation_frees_each_buffer_once) {
  judge_lifetimes(context, 20, "buffer-deallocation-pipeline{private-function-dynamic-ownership}");
}

TEST_IN_CONTEXT(deallocating_twice_frees_nothing_twice) {
  judge_lifetimes(context, 20, DEALLOCATE "," DEALLOCATE);
}

TEST_IN_CONTEXT(buffers_that_are_placed_elsewhere_keep_their_contents) {
  judge_lifetimes(context, 30, "buffer-hoisting,buffer-loop-hoisting," DEALLOCATE);
  judge_lifetimes(context, 30, "promote-buffers-to-stack," DEALLOCATE);
}

// An unused op may stay on tensors, and would keep its buffers from being freed.
#define BUFFERIZE "one-shot-bufferize{bufferize-function-boundaries},canonicalize,"

TEST_IN_CONTEXT(bufferized_programs_leak_nothing) {
  judge(
      context, 15, THEMES(&tensor_theme, &linalg_theme, &crowd_theme),
      PIPELINES({BUFFERIZE DEALLOCATE, .frees_all = true},
                {BUFFERIZE "buffer-hoisting,buffer-loop-hoisting,promote-buffers-to-stack,buffer-results-to-out-params{"
                           "hoist-static-allocs}," DEALLOCATE "{private-function-dynamic-ownership}",
                 .frees_all = true}));
}

// These free some of their buffers themselves, and write through the views that functions return.
TEST_IN_CONTEXT(programs_that_manage_memory_keep_every_result) {
  judge(context, 30, THEMES(&memref_theme), PIPELINES({.passes = "buffer-mark-manual-deallocation," DEALLOCATE}));
}
