// Any attribute can be a default.
#include "dialect.h"

static const mica_enum_def enums[] = {{MICA_ENUM("s.kind", "."), .cases = "add, mul"}, {0}};

TEST_IN_CONTEXT(an_op_has_its_defaults_and_leaves_them_out) {
  static const mica_attr_def attrs[] = {{MICA_ATTR("s.pair", "."), .parameters = "a: i32, b: i32"}, {0}};
  static const mica_op_def ops[] = {
      {MICA_OP("s.op", "."),
       .attributes = "a: array = [1, \"x,]\\\"\"], b: dense_array<i64> = array<i64: 1, 2>, c: type = (i1, i2) -> i8, "
                     "d: affine_map = affine_map<(d0, d1) -> (d1, d0)>, e: s.kind = #s.kind<mul>, "
                     "f: #s.pair = #s.pair<1, 2>, g: affine_set = affine_set<(d0) : (d0 >= 0, d0 - 4 >= 0)>, "
                     "h: any = 3 : i8, i: dense = dense<[1, 2]> : tensor<2xi8>, j: dictionary = {k, l = @m}, k: i8 = 7",
       .format = "(`of` $c^)? attr-dict"},
      {0}};
  DEFINE(.ops = ops, .attrs = attrs, .enums = enums);
  ck_assert_str_eq(reprinted(context, "s.op", true),
                   "\"s.op\"() <{a = [1, \"x,]\\22\"], b = array<i64: 1, 2>, c = (i1, i2) -> i8, "
                   "d = affine_map<(d0, d1) -> (d1, d0)>, e = #s.kind<mul>, f = #s.pair<1, 2>, "
                   "g = affine_set<(d0) : (d0 >= 0, d0 - 4 >= 0)>, h = 3 : i8, i = dense<[1, 2]> : tensor<2xi8>, "
                   "j = {k, l = @m}, k = 7 : i8}> : () -> ()");
  op_reads_as("s.op of (i1, i2) -> i8 {b = array<i64: 1, 2>, e = #s.kind<mul>, f = #s.pair<1, 2>}", "s.op");
  op_reads_back("s.op of i1 {b = array<i64: 1>, e = #s.kind<add>}");
  ck_assert_str_eq(text_of(parse(context, "s.op")), "module {\n  s.op\n}\n");
}

TEST_IN_CONTEXT(a_parameter_has_its_default_and_leaves_it_out) {
  static const mica_attr_def types[] = {{MICA_TYPE("s.t", "."),
                                         .parameters = "of: type = tuple<i1, f32>, by: array = [1, 2]",
                                         .format = "`<` struct(params) `>`"},
                                        {0}};
  DEFINE(.types = types);
  ck_assert_str_eq(spelling_of(mica_type_parameter(type_of(context, "!s.t<>"), "of")), "tuple<i1, f32>");
  reads_as("!s.t<by = [1, 2], of = i8>", "!s.t<of = i8>");
}

TEST_IN_CONTEXT(a_default_that_is_malformed_or_unfit_is_a_mistake) {
  static const mica_attr_def attrs[] = {{MICA_ATTR("s.a", "."), .parameters = "x: array = [1, 2"},
                                        {MICA_ATTR("s.b", "."), .parameters = "x: type<float> = i32"},
                                        {MICA_ATTR("s.c", "."), .parameters = "x: any = #s.c<1>"},
                                        {0}};
  DEFINE(.attrs = attrs);
  refuses("#s.a<[]>", "the table of 's.a' has a mistake in .parameters, at 'x': the default '[1, 2' is no attribute");
  refuses("#s.b<f32>", "the default is no value of 'type<float>'");
  refuses("#s.c<1>", "'s.c' cannot be in a default that its own table depends on");
}
