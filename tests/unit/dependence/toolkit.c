// The public calls that transform loops: what they return, and what they refuse.
#include "fixture.h"

#include <mica/affine_loops.h>
#include <mica/dependence.h>

static const char transposing[] = "func.func @f(%m: memref<8x8xi32>, %x: i32) {\n"
                                  "affine.for %i = 0 to 8 {\naffine.for %j = 0 to 7 {\n"
                                  "affine.store %x, %m[%j, %i] : memref<8x8xi32>\n}\n}\nreturn\n}";

static uint64_t turns_of(const mica_op *loop) {
  uint64_t turns;
  ck_assert(mica_op_trip_count(loop, &turns));
  return turns;
}

TEST_IN_CONTEXT(transformations_compose_through_the_loops_that_they_return) {
  mica_op *module = parse(context, transposing), *rows = find(module, "affine.for"),
          *columns = mica_affine_loop_inner(rows);
  ck_assert(mica_affine_loop_interchange(rows));
  ck_assert_ptr_eq(mica_affine_loop_inner(columns), rows);
  mica_op *rest = mica_affine_loop_peel(columns, 3);
  ck_assert_uint_eq(turns_of(columns), 6);
  ck_assert(mica_affine_loop_normalize(rest) && mica_affine_loop_unroll_fully(rest));
  mica_op *tiles = mica_affine_loop_tile(columns, (const int64_t[]){3, 4}, 2);
  ck_assert_uint_eq(turns_of(tiles), 2);
  ck_assert(mica_affine_loop_unroll(rows, 2) && mica_affine_loop_unroll_and_jam(columns, 3));
  ck_assert(mica_op_is(mica_affine_loop_parallelize(tiles, false), "affine.parallel"));
  ck_assert(mica_op_verify(module));
}

TEST_IN_CONTEXT(a_transformation_that_is_refused_changes_nothing) {
  mica_op *module = parse(context, transposing), *loop = find(module, "affine.for");
  const char *before = text_of(module);
  ck_assert_ptr_null(mica_affine_loop_tile(loop, (const int64_t[]){2, 2, 2}, 3));
  ck_assert_ptr_null(mica_affine_loop_tile(loop, (const int64_t[]){INT64_MAX}, 1));
  ck_assert(!mica_affine_loop_interchange(mica_affine_loop_inner(loop)) && !mica_affine_loop_unroll(loop, 9));
  ck_assert(!mica_affine_loop_unroll(loop, 0));
  expect_error(context, "mica_affine_loop_unroll, which needs a positive number");
  ck_assert_ptr_null(mica_affine_loop_parallelize(find(module, "affine.store"), false));
  expect_error(context, "needs an 'affine.for'");
  ck_assert_str_eq(text_of(module), before);
}

static const mica_subscripts_interface subscripts = {MICA_IMPLEMENT_SUBSCRIPTS, .memref = "cells", .indices = "at"};

static const mica_op_def ops[] = {
    {MICA_OP("cell.bump", "Adds one to a cell."), .operands = "cells: memref, at*: index",
     .traits = "reads(cells), writes(cells)"},
    {0},
};

TEST_IN_CONTEXT(the_op_of_a_plugin_is_analyzed_once_it_says_where_its_subscripts_are) {
  static const mica_dialect_def dialect = {MICA_DIALECT("cell", "Cells."), .ops = ops};
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_op *loop = find(parse(context, "func.func @f(%m: memref<8xi32>) {\naffine.for %i = 0 to 8 {\n"
                                      "\"cell.bump\"(%m, %i) : (memref<8xi32>, index) -> ()\n}\nreturn\n}"),
                       "affine.for");
  ck_assert_ptr_null(mica_affine_loop_parallelize(loop, false));
  ck_assert(mica_interface_attach(context, "cell.bump", &subscripts));
  ck_assert_ptr_nonnull(mica_affine_loop_parallelize(loop, false));
}
