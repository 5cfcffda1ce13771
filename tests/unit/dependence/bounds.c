// Bounds on indices and sizes. An op named "ask.here" takes what is asked about: an index, or a shaped value's first
// dimension.
#include "fixture.h"

#include <mica/bounds.h>

static const mica_op *question_in(mica_context *context, const char *body) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(text,
                     "!t = tensor<?xi32>\nfunc.func @f(%%t: !t, %%m: memref<?xi32>, %%n: index, %%x: i32) {\n"
                     "%%c0 = arith.constant 0 : index\n%%c1 = arith.constant 1 : index\n"
                     "%%c8 = arith.constant 8 : index\n%%size = tensor.dim %%t, %%c0 : !t\n%s\nreturn\n}",
                     body);
  return find(parse(context, mica_buffer_text(text).data), "ask.here");
}

static mica_size size_at(const mica_op *op, size_t operand) {
  mica_value *value = mica_op_operand(op, operand);
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_INDEX ? (mica_size){.index.value = value}
                                                                      : (mica_size){.source = value};
}

static void check_bounds(mica_context *context, const char *body, int64_t min, int64_t max) {
  const mica_op *op = question_in(context, body);
  const mica_size size = size_at(op, 0);
  mica_affine_bounds bounds;
  mica_size_find_bounds(&size, op, &bounds);
  ck_assert_msg(bounds.min == min && bounds.max == max, "from %ld to %ld in: %s", bounds.min, bounds.max, body);
}

// What can be proved of the two operands.
static const char *order_in(mica_context *context, const char *body) {
  const mica_op *op = question_in(context, body);
  const mica_size a = size_at(op, 0), b = size_at(op, 1);
  return (const char *[]){"?",
                          "<=", ">=", "=="}[mica_size_is_at_most(&a, &b, op) + 2 * mica_size_is_at_most(&b, &a, op)];
}

#define ASK(values, types) "\"ask.here\"(" values ") : (" types ") -> ()\n"
#define ORDER(expected, body) ck_assert_str_eq(order_in(context, body), expected)
#define TILES(body)                                                                                                    \
  "scf.for %i = %c0 to %size step %c8 {\n%rest = arith.subi %size, %i : index\n"                                       \
  "%tile = arith.minsi %rest, %c8 : index\n%slice = tensor.extract_slice %t[%i] [%tile] [1] : !t to !t\n" body "}"
#define PAD(source, low, high)                                                                                         \
  "%padded = tensor.pad " source " low[" low "] high[" high                                                            \
  "] {\n^bb0(%j: index):\ntensor.yield %x : i32\n} : !t to !t\n"
#define CARRY(body)                                                                                                    \
  "%last = scf.for %i = %c0 to %n step %c1 iter_args(%each = %t) -> !t {\n" body "scf.yield %next : !t\n}\n"

TEST_IN_CONTEXT(indices_are_bounded_through_counters_and_arithmetic) {
  check_bounds(context, ASK("%n", "index"), INT64_MIN, INT64_MAX);
  check_bounds(context, ASK("%m", "memref<?xi32>"), 0, INT64_MAX);
  check_bounds(context, "affine.for %i = 3 to 20 step 5 {\n" ASK("%i", "index") "}", 3, 18);
  check_bounds(context, "%r = arith.remui %n, %c8 : index\n%s = arith.muli %r, %r : index\n" ASK("%s", "index"), 0, 49);
  check_bounds(context, "%b = arith.trunci %x : i32 to i8\n%r = arith.index_cast %b : i8 to index\n" ASK("%r", "index"),
               -128, 127);
  check_bounds(context,
               "affine.for %i = 0 to 9 {\naffine.for %j = affine_map<(i) -> (i)>(%i) to 9 {\n"
               "%r = arith.subi %j, %i : index\n" ASK("%r", "index") "}\n}",
               0, 8);
}

TEST_IN_CONTEXT(conditions_hold_only_in_their_own_regions) {
#define IF "%less = arith.cmpi slt, %size, %c8 : index\nscf.if %less {\n"
  check_bounds(context, IF ASK("%t", "!t") "}", 0, 7);
  check_bounds(context, IF "} else {\n" ASK("%t", "!t") "}", 8, INT64_MAX);
  check_bounds(context, IF "}\n" ASK("%t", "!t"), 0, INT64_MAX);
  ck_assert(mica_op_may_run(question_in(context, IF "scf.for %i = %c1 to %size step %c1 {\n" ASK("", "") "}\n}")));
  ck_assert(!mica_op_may_run(question_in(context, IF "scf.for %i = %c8 to %size step %c1 {\n" ASK("", "") "}\n}")));
}

TEST_IN_CONTEXT(sizes_are_bounded_through_slices_pads_and_joins) {
  check_bounds(context, TILES(ASK("%slice", "!t")), 1, 8);
  check_bounds(context, TILES(PAD("%slice", "2", "%c1") ASK("%padded", "!t")), 4, 11);
  check_bounds(context,
               TILES("%lack = arith.subi %c8, %tile : index\n" PAD("%slice", "0", "%lack") ASK("%padded", "!t")), 8, 8);
  check_bounds(context, TILES("%both = tensor.concat dim(0) %slice, %slice : (!t, !t) -> !t\n" ASK("%both", "!t")), 2,
               16);
}

TEST_IN_CONTEXT(orders_are_proved_where_no_constant_bounds_either_side) {
  ORDER("<=", TILES(ASK("%slice, %t", "!t, !t")));
  ORDER("<=", TILES("%end = arith.addi %i, %tile : index\n" ASK("%end, %t", "index, !t")));
  ORDER("?", TILES("%end = arith.addi %i, %c8 : index\n" ASK("%end, %t", "index, !t")));
  ORDER("==", ASK("%size, %t", "index, !t"));
  ORDER("?", ASK("%m, %t", "memref<?xi32>, !t"));
  ORDER(">=", PAD("%t", "1", "0") ASK("%padded, %t", "!t, !t"));
}

TEST_IN_CONTEXT(a_carried_value_has_its_first_size_only_if_each_turn_keeps_it) {
  ORDER("==", CARRY("%next = tensor.insert %x into %each[%i] : !t\n") ASK("%last, %t", "!t, !t"));
  ORDER("==", CARRY("%next = tensor.insert %x into %each[%i] : !t\n" ASK("%next, %t", "!t, !t")));
  ORDER("?", CARRY("%next = tensor.empty(%i) : !t\n") ASK("%last, %t", "!t, !t"));
  ORDER("?", CARRY("%next = tensor.empty(%i) : !t\n" ASK("%each, %t", "!t, !t")));
}

TEST_IN_CONTEXT(what_is_no_index_or_dimension_has_no_bounds) {
  const mica_op *op = question_in(context, ASK("%t, %x", "!t, i32"));
  const mica_size sizes[] = {{.source = mica_op_operand(op, 0), .dimension = 1},
                             {.source = mica_op_operand(op, 1)},
                             {.index.value = mica_op_operand(op, 0)}};
  for (size_t i = 0; i < MICA_COUNT(sizes); i++) {
    mica_affine_bounds bounds;
    mica_size_find_bounds(&sizes[i], op, &bounds);
    ck_assert(bounds.min == INT64_MIN && bounds.max == INT64_MAX);
  }
  ck_assert(!mica_size_is_at_most(&sizes[0], NULL, op));
  expect_error(context, "mica_size_is_at_most");
}
