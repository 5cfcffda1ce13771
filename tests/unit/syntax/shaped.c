// The types of dialects that have a shape and an element.
#include "dialect.h"

static const mica_attr_def types[] = {{MICA_TYPE("s.tile", "."),
                                       .parameters = "sizes?: dimensions, of: type, space: i32 = 0", .shape = "sizes",
                                       .element = "of", .format = "`<` $sizes $of (`,` $space^)? `>`"},
                                      {MICA_TYPE("s.array", "."), .parameters = "size: i32, of: type<integer>",
                                       .shape = "size", .element = "of", .format = "`<` $size `` `x` `` $of `>`"},
                                      {0}};

TEST_IN_CONTEXT(dimensions_are_written_as_a_tensor_has_them) {
  ck_assert(mica_dialect_check(DEFINE(.types = types)));
  reads_back("[!s.tile<4x?xi8>, !s.tile<f32, 3>, !s.tile<*xf32>, !s.tile<0xf32>, !s.tile<2x!s.array<0xi8>>]");
  const mica_attr *parameters[] = {attr_of(context, "array<i64: -1>"), attr_of(context, "i8")};
  ck_assert_ptr_null(mica_type_get(context, "s.tile", parameters, 2));
  expect_error(context, "which must be dimensions");
  refuses("!s.array<-1xi8>", "'s.array' cannot have the size -1");
}

TEST_IN_CONTEXT(the_queries_of_shaped_types_answer) {
  DEFINE(.types = types);
  const mica_type *tile = type_of(context, "!s.tile<4x?xi8, 3>"), *array = type_of(context, "!s.array<6xi1>");
  ck_assert(mica_type_is_shaped(tile) && mica_type_is_a(tile, "shaped"));
  ck_assert_uint_eq(mica_type_rank(tile), 2);
  ck_assert(mica_type_shape(tile)[0] == 4 && mica_type_shape(tile)[1] == MICA_DYNAMIC);
  ck_assert_str_eq(spelling_of(mica_type_element(tile)), "i8");
  ck_assert_uint_eq(mica_type_rank(type_of(context, "!s.tile<*xi8>")), MICA_UNRANKED);
  ck_assert_int_eq(mica_type_element_count(array), 6);
  ck_assert(mica_type_shapes_agree(tile, type_of(context, "tensor<?x2xf32>")) && !mica_type_shapes_agree(tile, array));
}

TEST_IN_CONTEXT(a_shaped_type_is_cloned_with_its_other_parameters) {
  DEFINE(.types = types);
  const mica_type *tile = type_of(context, "!s.tile<4x?xi8, 3>"), *array = type_of(context, "!s.array<6xi1>");
  const int64_t sizes[] = {7, 8};
  ck_assert_str_eq(spelling_of(mica_type_with_scalar(tile, type_of(context, "f32"))), "!s.tile<4x?xf32, 3>");
  ck_assert_str_eq(spelling_of(mica_type_with_shape(tile, sizes, 1)), "!s.tile<7xi8, 3>");
  ck_assert_str_eq(spelling_of(mica_type_with_shape(tile, NULL, MICA_UNRANKED)), "!s.tile<*xi8, 3>");
  ck_assert_str_eq(spelling_of(mica_type_with_shape(array, sizes, 1)), "!s.array<7xi1>");
  ck_assert_str_eq(spelling_of(mica_type_with_shape(type_of(context, "memref<1xi8, 2>"), sizes, 2)),
                   "memref<7x8xi8, 2>");
  ck_assert_ptr_null(mica_type_with_shape(array, sizes, 2));
  expect_error(context, "'s.array' must have one size");
  ck_assert_ptr_null(mica_type_with_shape(array, &(int64_t){(int64_t)1 << 40}, 1));
  expect_error(context, "'s.array' cannot have the size 1099511627776");
  ck_assert_ptr_null(mica_type_with_shape(type_of(context, "i8"), sizes, 1));
  expect_error(context, "i8 is not shaped");
}

TEST_IN_CONTEXT(shaped_types_meet_in_every_parameter) {
  DEFINE(.types = types);
  const mica_type *open = type_of(context, "!s.tile<4x?x!builtin.unknown<any>, 3>");
  ck_assert_str_eq(spelling_of(mica_type_meet(open, type_of(context, "!s.tile<?x2xi8, 3>"))), "!s.tile<4x2xi8, 3>");
  ck_assert_str_eq(spelling_of(mica_type_meet(type_of(context, "!s.tile<*xi8, 3>"), open)), "!s.tile<4x?xi8, 3>");
  ck_assert_ptr_null(mica_type_meet(open, type_of(context, "!s.tile<4x2xi8>")));
}

TEST_IN_CONTEXT(constraints_and_relations_see_the_shape) {
  static const mica_op_def ops[] = {{MICA_OP("s.test", "."), .operands = "a: T, b: shaped<integer> & @static",
                                     .results = "mask: shape(T, i1)", .where = "T: shaped<float>",
                                     .relations = "same_shape(a, b)",
                                     .format = "$a `,` $b attr-dict `:` type($a) `,` type($b)"},
                                    {0}};
  DEFINE(.types = types, .ops = ops);
  mica_op *module = parse(context, "%a, %b = \"u.op\"() : () -> (!s.tile<4xf32, 3>, !s.array<4xi8>)\n"
                                   "%m = s.test %a, %b : !s.tile<4xf32, 3>, !s.array<4xi8>");
  ck_assert_str_eq(spelling_of(mica_value_type(mica_op_result(find(module, "s.test"), 0))), "!s.tile<4xi1, 3>");
  ck_assert(!mica_op_verify(
      parse_unverified(context, "%a, %b = \"u.op\"() : () -> (!s.tile<4xf32>, !s.array<5xi8>)\n"
                                "%m = \"s.test\"(%a, %b) : (!s.tile<4xf32>, !s.array<5xi8>) -> !s.tile<4xi1>")));
  expect_error(context, "same_shape");
  ck_assert(!mica_op_verify(
      parse_unverified(context, "%a, %b = \"u.op\"() : () -> (!s.tile<4xf32>, !s.array<4xi8>)\n"
                                "%m = \"s.test\"(%a, %b) : (!s.tile<4xf32>, !s.array<4xi8>) -> !s.tile<4xi1, 2>")));
  expect_error(context, "'mask'");
}

TEST_IN_CONTEXT(dense_elements_may_have_such_a_type) {
  DEFINE(.types = types);
  reads_back("[dense<[[1, 2], [3, 4]]> : !s.tile<2x2xi8, 3>, dense<true> : !s.array<9xi1>]");
  ck_assert_int_eq(mica_elements_int(attr_of(context, "dense<[5, 6]> : !s.array<2xi8>"), 1), 6);
}

TEST_IN_CONTEXT(a_table_must_name_a_fit_shape_and_element) {
  static const mica_attr_def faulty[] = {
      {MICA_TYPE("s.a", "."), .parameters = "sizes: dimensions, of: type", .shape = "sizse", .element = "of"},
      {MICA_TYPE("s.b", "."), .parameters = "sizes: dimensions", .shape = "sizes"},
      {MICA_TYPE("s.c", "."), .parameters = "sizes: array, of: type", .shape = "sizes", .element = "of"},
      {MICA_TYPE("s.d", "."), .parameters = "n: i64, of?: type", .shape = "n", .element = "of"},
      {MICA_TYPE("s.e", "."), .parameters = "n: i64, of: type", .shape = "n", .element = "of", .node = "number"},
      {0}};
  DEFINE(.types = faulty);
  refuses("!s.a", "in .shape: there is no parameter 'sizse'; did you mean 'sizes'?");
  refuses("!s.b", "needs both .shape and .element");
  refuses("!s.c", "'sizes' must be 'dimensions'");
  refuses("!s.d", "'of' must be a 'type<...>' that is always there");
  refuses("!s.e", "must be under 'shaped'");
}

TEST_IN_CONTEXT(a_type_refines_another_only_by_its_sizes) {
  static const mica_attr_def sheets[] = {
      {MICA_TYPE("r.a", "."), .parameters = "sizes: dimensions, of: type, space: i32", .shape = "sizes",
       .element = "of", .format = "`<` $sizes $of `,` $space `>`"},
      {MICA_TYPE("r.b", "."), .parameters = "sizes: dimensions, of: type, space: i32", .shape = "sizes",
       .element = "of", .format = "`<` $sizes $of `,` $space `>`"},
      {0},
  };
  static const mica_dialect_def dialect_of_sheets = {MICA_DIALECT("r", ""), .types = sheets};
  static const struct {
    const char *precise, *vague;
    bool refines;
  } pairs[] = {
      {"!r.a<4xf32, 0>", "!r.a<?xf32, 0>", true},  {"!r.a<?xf32, 0>", "!r.a<4xf32, 0>", false},
      {"!r.a<4xf32, 0>", "!r.a<?xf32, 1>", false}, {"!r.a<4xf32, 0>", "!r.b<?xf32, 0>", false},
      {"vector<4xf32>", "vector<[4]xf32>", false}, {"tensor<4xf32>", "tensor<?xf32>", true},
  };
  ck_assert(mica_dialect_register(context, &dialect_of_sheets));
  for (size_t i = 0; i < MICA_COUNT(pairs); i++) {
    const mica_type *precise = mica_type_from_text(context, mica_str_from(pairs[i].precise));
    const mica_type *vague = mica_type_from_text(context, mica_str_from(pairs[i].vague));
    ck_assert_msg(precise && vague && mica_type_refines(precise, vague) == pairs[i].refines, "pair %zu", i);
  }
}
