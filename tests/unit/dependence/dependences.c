// What the analysis finds in small nests, in the words of its explanations.
#include "fixture.h"

#include <mica/dependence.h>

static mica_op *parse_body(mica_context *context, const char *body) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(
      text,
      "!row = memref<64xi32>\n!grid = memref<8x8xi32>\n"
      "memref.global @g : !row\nmemref.global @h : !row\n"
      "func.func @f(%%a: !row, %%b: !row, %%alone: !row {llvm.noalias}, %%m: !grid, %%n: index, %%x: i32) {\n"
      "%%c0 = arith.constant 0 : index\n%%c1 = arith.constant 1 : index\n"
      "%%c2 = arith.constant 2 : index\n%%c8 = arith.constant 8 : index\n%s\nreturn\n}\n"
      "func.func private @other()",
      body);
  return parse(context, mica_buffer_text(text).data);
}

static mica_op *first_loop(mica_op *root) {
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_interface(op, MICA_INTERFACE_LOOP))
      return op;
  return NULL;
}

// Such as "flow 1 -1; anti? 1..7 *".
static const char *words_of(mica_context *context, const mica_dependence *list) {
  static const char *const kinds[] = {"flow", "anti", "output", "value", "unknown"};
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (const mica_dependence *each = list; each; each = each->next) {
    mica_buffer_printf(text, "%s%s%s", each == list ? "" : "; ", kinds[each->kind], each->is_assumed ? "?" : "");
    for (const mica_distance *at = each->distances; at < each->distances + each->depth; at++) {
      mica_buffer_printf(text, at->min == INT64_MIN ? " *" : " %ld", at->min);
      if (at->min != at->max)
        mica_buffer_printf(text, at->max == INT64_MAX ? "..*" : "..%ld", at->max);
    }
  }
  return list ? mica_buffer_text(text).data : "";
}

static const char *carried(mica_context *context, const char *body) {
  return words_of(context,
                  mica_dependences_carried(mica_context_arena(context), first_loop(parse_body(context, body))));
}

#define CARRIES(expected, body) ck_assert_str_eq(carried(context, body), expected)
#define FOR(bounds, body) "affine.for %i = " bounds " {\n" body "}\n"
#define NEST(body) FOR("0 to 7", "affine.for %j = 0 to 7 {\n" body "}\n")
#define COPY(from, to, type) "%v = affine.load " from " : " type "\naffine.store %v, " to " : " type "\n"

TEST_IN_CONTEXT(distances_are_exact) {
  CARRIES("", FOR("0 to 8", COPY("%a[%i]", "%a[%i]", "!row")));
  CARRIES("flow 3", FOR("0 to 8", COPY("%a[%i]", "%a[%i + 3]", "!row")));
  CARRIES("anti 1..7", FOR("0 to 15", COPY("%a[%i * 2]", "%a[%i]", "!row")));
  CARRIES("flow 1 -1", NEST(COPY("%m[%i, %j + 1]", "%m[%i + 1, %j]", "!grid")));
  CARRIES("output 1..*", FOR("0 to %n", "affine.store %x, %a[0] : !row\n"));
  CARRIES("output 1..3", FOR("0 to 16", "affine.store %x, %a[%i floordiv 4] : !row\n"));
  CARRIES("output 5..15", FOR("0 to 16", "affine.store %x, %a[%i mod 5] : !row\n"));
}

TEST_IN_CONTEXT(bounds_steps_and_conditions_rule_dependences_out) {
  CARRIES("", FOR("0 to 8", COPY("%a[%i]", "%a[%i + 8]", "!row")));
  CARRIES("", FOR("0 to %n", COPY("%a[%i]", "%a[%i + symbol(%n)]", "!row")));
  CARRIES("", FOR("1 to 32 step 2", COPY("%a[%i]", "%a[%i + 3]", "!row")));
  CARRIES("", FOR("0 to 8", "affine.if affine_set<(i) : (i - 3 == 0)>(%i) {\naffine.store %x, %a[0] : !row\n}\n"));
  CARRIES("output 7", FOR("0 to 8", "affine.if affine_set<(i) : (i - 1 >= 0, 6 - i >= 0)>(%i) {\n} else {\n"
                                    "affine.store %x, %a[0] : !row\n}\n"));
}

TEST_IN_CONTEXT(the_loops_around_a_loop_bound_its_symbols) {
  const mica_op *inner = first_loop(first_loop(
      parse_body(context, FOR("0 to 8", "affine.for %j = 8 to 16 {\n" COPY("%a[%i]", "%a[%j]", "!row") "}\n"))));
  ck_assert_ptr_null(mica_dependences_carried(mica_context_arena(context), inner));
}

#define SCF(body) "scf.for %i = %c0 to %c8 step %c1 {\n" body "}\n"

TEST_IN_CONTEXT(scf_loops_and_arithmetic_on_indices_are_read) {
  CARRIES("flow 2",
          SCF("%k = arith.addi %i, %c2 : index\n%v = memref.load %a[%i] : !row\nmemref.store %v, %a[%k] : !row\n"));
  CARRIES("output 1..5", SCF("%k = arith.minsi %i, %c2 : index\nmemref.store %x, %a[%k] : !row\n"));
  CARRIES("output 1", SCF("%t = arith.cmpi slt, %i, %c2 : index\nscf.if %t {\nmemref.store %x, %a[%c0] : !row\n}\n"));
}

TEST_IN_CONTEXT(what_cannot_be_read_is_assumed_to_depend) {
  CARRIES("output? 1..7", SCF("%k = arith.muli %i, %n : index\nmemref.store %x, %a[%k] : !row\n"));
  CARRIES("", SCF("%k = arith.muli %i, %n : index\nmemref.store %x, %m[%k, %i] : !grid\n"));
  CARRIES("anti? 1..7; flow? 1..7; output? 1..7", SCF("func.call @other() : () -> ()\n"));
  CARRIES("unknown? *..*",
          "scf.while : () -> () {\n%t = arith.cmpi eq, %n, %c0 : index\nscf.condition(%t)\n} do {\nscf.yield\n}");
}

TEST_IN_CONTEXT(arguments_and_globals_may_alias) {
  CARRIES("anti? 1..7; flow? 1..7", FOR("0 to 8", COPY("%a[%i]", "%b[%i]", "!row")));
  CARRIES("", FOR("0 to 8", COPY("%a[%i]", "%alone[%i]", "!row")));
  CARRIES("anti? 1..7; flow? 1..7",
          FOR("0 to 8", "%g = memref.get_global @g : !row\n" COPY("%a[%i]", "%g[%i]", "!row")));
#define GLOBALS(other)                                                                                                 \
  FOR("0 to 8", "%g = memref.get_global @g : !row\n%h = memref.get_global " other                                      \
                " : !row\n" COPY("%g[%i]", "%h[%i + 1]", "!row"))
  CARRIES("", GLOBALS("@h"));
  CARRIES("flow 1", GLOBALS("@g"));
}

TEST_IN_CONTEXT(views_of_one_buffer_are_compared_element_by_element) {
  CARRIES("flow 2",
          "%s = memref.subview %a[2] [8] [1] : !row to memref<8xi32, strided<[1], offset: 2>>\n" FOR(
              "0 to 8",
              "%v = affine.load %a[%i] : !row\naffine.store %v, %s[%i] : memref<8xi32, strided<[1], offset: 2>>\n"));
  CARRIES("anti 7", "%s = memref.collapse_shape %m [[0, 1]] : !grid into !row\n" FOR(
                        "0 to 8", "%v = affine.load %s[%i + 56] : !row\naffine.store %v, %m[%i, 0] : !grid\n"));
  CARRIES(
      "output 1..6 -6..-1",
      "%s = memref.reinterpret_cast %a to offset: [0], sizes: [8, 8], strides: [1, 1] : !row to "
      "memref<8x8xi32, strided<[1, 1]>>\n" NEST("affine.store %x, %s[%i, %j] : memref<8x8xi32, strided<[1, 1]>>\n"));
}

#define FILL(size)                                                                                                     \
  "%s = memref.subview %a[%i] [" size "] [1] : !row to memref<" size "xi32, strided<[1], offset: ?>>\n"                \
  "linalg.fill ins(%x : i32) outs(%s : memref<" size "xi32, strided<[1], offset: ?>>)\n"

TEST_IN_CONTEXT(an_op_on_a_slice_or_a_vector_touches_only_that) {
  CARRIES("output 1..2", SCF("%w = vector.broadcast %x : i32 to vector<3xi32>\n"
                             "vector.transfer_write %w, %a[%i] : vector<3xi32>, !row\n"));
  CARRIES("", FOR("0 to 32 step 4", FILL("4")));
  CARRIES("output? 4", FOR("0 to 32 step 4", FILL("5")));
  CARRIES("output 2", FOR("0 to 32 step 2", "%w = vector.broadcast %x : i32 to vector<3xi32>\n"
                                            "affine.vector_store %w, %a[%i] : !row, vector<3xi32>\n"));
}

TEST_IN_CONTEXT(an_access_without_a_rank_is_to_all_of_its_buffer) {
#define UNRANKED "%u = memref.cast %a : !row to memref<*xi32>\n"
  CARRIES("output? 1..7", UNRANKED FOR("0 to 8", "memref.copy %alone, %u : !row to memref<*xi32>\n"));
  CARRIES(
      "anti? 1..7; flow? 1..7; output? 1..7",
      UNRANKED FOR("0 to 8", "%v = affine.load %a[%i + 8] : !row\nmemref.copy %alone, %u : !row to memref<*xi32>\n"));
  CARRIES("flow 3",
          UNRANKED "%r = memref.cast %u : memref<*xi32> to !row\n" FOR("0 to 8", COPY("%r[%i]", "%r[%i + 3]", "!row")));
}

TEST_IN_CONTEXT(memory_of_one_turn_carries_nothing_unless_it_is_handed_on) {
  CARRIES("",
          FOR("0 to 8", "%t = memref.alloc() : !row\n" COPY("%t[0]", "%t[1]", "!row") "memref.dealloc %t : !row\n"));
  CARRIES("value 1; anti? 1..7; flow? 1..7",
          "affine.for %i = 0 to 8 iter_args(%old = %a) -> !row {\n%t = memref.alloc() : !row\n" COPY(
              "%old[0]", "%t[0]", "!row") "affine.yield %t : !row\n}");
}

static const char *between(mica_context *context, const char *body, size_t depth, bool against_fusion) {
  const mica_op *first = first_loop(parse_body(context, body));
  return words_of(context, (against_fusion ? mica_dependence_against_fusion : mica_dependences_between)(
                               mica_context_arena(context), first, mica_op_next(first), depth));
}

TEST_IN_CONTEXT(nests_fuse_to_the_depth_at_which_nothing_runs_backwards) {
  const char *const body = NEST("affine.store %x, %m[%i, %j] : !grid\n") NEST("affine.load %m[%i, %j + 1] : !grid\n");
  ck_assert_str_eq(between(context, body, 0, false), "flow");
  ck_assert_str_eq(between(context, body, 2, false), "flow 0 -1");
  ck_assert_str_eq(between(context, body, 1, true), "");
  ck_assert_str_eq(between(context, body, 2, true), "flow 0 -1");
}

TEST_IN_CONTEXT(a_call_cannot_reach_memory_that_does_not_escape) {
#define THEN_CALL(memory)                                                                                              \
  "%t = memref.alloca() : !row\n" FOR("0 to 8", "affine.store %x, " memory "[%i] : !row\n") "call @other() : () -> ()"
  ck_assert_str_eq(between(context, THEN_CALL("%t"), 0, false), "");
  ck_assert_str_eq(between(context, THEN_CALL("%a"), 0, false), "flow?; output?");
}

TEST_IN_CONTEXT(past_its_quota_the_analysis_assumes_the_worst) {
  mica_buffer *body = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(body, "affine.for %%i = 0 to 8 {\n");
  for (int i = 0; i < 300; i++)
    mica_buffer_printf(body, "affine.store %%x, %%a[%%i + %d] : !row\n", 8 * i);
  mica_buffer_printf(body, "}");
  CARRIES("unknown? *..*", mica_buffer_text(body).data);
}
