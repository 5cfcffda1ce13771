// Builtin types: their rules and their accessors.
#include "fixture.h"

TEST_IN_CONTEXT(invalid_types_are_refused_with_the_rule) {
  const mica_type *byte = mica_type_int(context, 8);
  const mica_attr *strided = mica_attr_strided(context, 0, (int64_t[]){1}, 1);
  ck_assert(!mica_type_int(context, MICA_INT_MAX_WIDTH + 1) && !mica_type_float(context, MICA_FLOAT_NONE));
  expect_error(context, "at most 16777215 bits");
  ck_assert_ptr_null(mica_type_complex(mica_type_index(context)));
  expect_error(context, "integers or floats, not index");
  ck_assert_ptr_null(mica_type_vector(byte, (int64_t[]){MICA_DYNAMIC}, 1, NULL));
  expect_error(context, "dynamic size");
  ck_assert_ptr_null(mica_type_vector(byte, NULL, MICA_UNRANKED, NULL));
  expect_error(context, "must have a rank");
  ck_assert_ptr_null(mica_type_tensor(byte, (int64_t[]){-1}, 1, NULL));
  expect_error(context, "the size -1");
  ck_assert_ptr_null(mica_type_tensor(byte, NULL, MICA_UNRANKED, strided));
  expect_error(context, "cannot have an encoding");
  ck_assert_ptr_null(mica_type_memref(byte, (int64_t[]){2, 2}, 2, strided, NULL));
  expect_error(context, "its layout is for rank 1");
  ck_assert_ptr_null(mica_type_memref(byte, NULL, 0, mica_attr_unit(context), NULL));
  expect_error(context, "cannot be the layout");
  ck_assert_ptr_null(mica_type_memref(byte, NULL, 0, NULL, strided));
  expect_error(context, "a memory space must be");
  ck_assert_ptr_null(mica_type_variable(context, MICA_STR("T"), "floot"));
  expect_error(context, "no node of the type lattice");
  ck_assert_ptr_null(mica_type_opaque(context, MICA_STR("9 lives"), MICA_STR("cat")));
  expect_error(context, "cannot be the name of a dialect");
}

TEST_IN_CONTEXT(defaults_are_not_part_of_a_type) {
  ck_assert(parse_type(context, "memref<2xi8, affine_map<(i) -> (i)>, 0>") == parse_type(context, "memref<2xi8>"));
  ck_assert(mica_type_vector(mica_type_int(context, 8), (int64_t[]){2}, 1, (bool[]){false}) ==
            parse_type(context, "vector<2xi8>"));
}

TEST_IN_CONTEXT(shapes_are_counted_and_compared) {
  ck_assert_int_eq(mica_type_element_count(parse_type(context, "tensor<2x3xi8>")), 6);
  ck_assert_int_eq(mica_type_element_count(parse_type(context, "tensor<9000000000x9000000000x0xi8>")), 0);
  ck_assert(mica_type_element_count(parse_type(context, "tensor<9000000000x9000000000xi8>")) == MICA_DYNAMIC);
  ck_assert(mica_type_shapes_agree(parse_type(context, "tensor<?x3xi8>"), parse_type(context, "memref<2x?xf32>")));
  ck_assert(!mica_type_shapes_agree(parse_type(context, "vector<[2]xi8>"), parse_type(context, "vector<2xi8>")));
  ck_assert(!mica_type_shapes_agree(parse_type(context, "tensor<i8>"), parse_type(context, "i8")));
}

TEST_IN_CONTEXT(strides_come_from_every_linear_layout) {
  const struct {
    const char *text;
    int64_t offset, strides[2];
  } cases[] = {
      {"memref<?x4xi8>", 0, {4, 1}},
      {"memref<4x?xi8>", 0, {MICA_DYNAMIC, 1}},
      {"memref<4x4xi8, strided<[?, 2], offset: 3>>", 3, {MICA_DYNAMIC, 2}},
      {"memref<4x4xi8, affine_map<(i, j) -> ((i + 1) * 8 + j * 2)>>", 8, {8, 2}},
      {"memref<4x4xi8, affine_map<(i, j)[n] -> (i * n + j + n)>>", MICA_DYNAMIC, {MICA_DYNAMIC, 1}},
  };
  int64_t offset, strides[2];
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    ck_assert(mica_type_get_strides(parse_type(context, cases[i].text), strides, &offset));
    ck_assert_msg(offset == cases[i].offset && !memcmp(strides, cases[i].strides, sizeof strides), "%s", cases[i].text);
  }
  ck_assert(
      !mica_type_get_strides(parse_type(context, "memref<4xi8, affine_map<(i) -> (i mod 2)>>"), strides, &offset));
  ck_assert(!mica_type_get_strides(parse_type(context, "memref<*xi8>"), strides, &offset));
}

TEST_IN_CONTEXT(a_recursive_type_gets_its_body_once) {
  const mica_type *node = parse_type(context, "!generic.struct<Node {}>");
  const mica_attr *body = mica_type_as_attr(mica_type_tuple(context, &node, 1));
  ck_assert(!mica_type_body(node) && mica_type_set_body(node, body) && mica_type_set_body(node, body));
  ck_assert(mica_type_body(parse_type(context, "!generic.struct<Node {}>")) == body);
  ck_assert(!mica_type_set_body(node, mica_attr_unit(context)));
  expect_error(context, "a different body");
  ck_assert(!mica_type_set_body(mica_type_index(context), body));
  expect_error(context, "only a dialect's type");
}

TEST_IN_CONTEXT(enums_are_made_from_their_values) {
  const mica_attr *flags = mica_attr_enum(context, "arith.overflow", 3);
  ck_assert(mica_attr_is(flags, "arith.overflow") && mica_attr_int_value(flags) == 3);
  ck_assert_ptr_null(mica_attr_enum(context, "arith.overflow", 64));
  expect_error(context, "no case with the value 64");
  ck_assert_ptr_null(mica_attr_get(context, "arith.overflow", NULL, 0));
  expect_error(context, "is an enum");
}
