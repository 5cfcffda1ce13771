// Dialects that are loaded from IRDL. tests/irdl holds the same rules against MLIR's.
#include "fixture.h"

#include <mica/irdl.h>

#include <stdio.h>

// Loads `irdl.dialect @d`, with a type `d.box<any>` and an op `d.op` that has this body.
static bool load(mica_context *context, const char *body) {
  char text[1024];
  snprintf(text, sizeof text,
           "irdl.dialect @first\nirdl.dialect @d { irdl.type @box { %%0 = irdl.any irdl.parameters(value: %%0) }\n"
           "irdl.operation @op { %%any = irdl.any %%i1 = irdl.is i1 %s } }",
           body);
  mica_op *module = parse(context, text);
  const bool is_loaded = mica_irdl_load(module);
  mica_op_erase(module);
  return is_loaded;
}

static const char *verdict(mica_context *context, const char *text) {
  mica_op_verify(parse_unverified(context, text));
  return take_diagnostics(context);
}

TEST_IN_CONTEXT(a_refusal_spells_out_the_constraint) {
  ck_assert(load(context,
                 "%0 = irdl.base \"!builtin.f16\" %1 = irdl.parametric @d::@box<%any> %2 = irdl.any_of(%0, %1, %i1)"
                 "%3 = irdl.all_of(%2, %2) irdl.results(r: %3)"));
  ck_assert_str_eq(verdict(context, "\"d.op\"() : () -> !d.box<[1]>\n\"d.op\"() : () -> f16"), "");
  ck_assert_contains(verdict(context, "\"d.op\"() : () -> f32"),
                     "has f32 for its result 'r', which must be (!builtin.f16 or !d.box<anything> or i1) and (");
}

TEST_IN_CONTEXT(loaded_ops_have_named_fields) {
  ck_assert(load(context, "irdl.results(flag: %i1, rest: variadic %any)"));
  const mica_op *op = find(parse(context, "\"d.op\"() : () -> (i1, f32, f32)"), "d.op");
  ck_assert_ptr_eq(mica_op_field(op, "rest"), mica_op_result(op, 1));
  ck_assert_contains(verdict(context, "\"d.op\"() : () -> (i1, f32, f64)"), "which must be f32");
}

TEST_IN_CONTEXT(several_variadic_fields_need_their_sizes) {
  ck_assert(load(context, "irdl.results(a: optional %i1, b: variadic %any)"));
  ck_assert_str_eq(verdict(context, "\"d.op\"() {resultSegmentSizes = array<i32: 0, 1>} : () -> f32"), "");
  ck_assert_contains(verdict(context, "\"d.op\"() : () -> f32"), "an array<i32> of 2 sizes");
  ck_assert_contains(verdict(context, "\"d.op\"() {resultSegmentSizes = array<i32: 2, 0>} : () -> ()"),
                     "cannot have 2");
  ck_assert_contains(verdict(context, "\"d.op\"() {resultSegmentSizes = array<i32: 1, 1>} : () -> ()"), "add up to 2");
}

TEST_IN_CONTEXT(attributes_and_regions_are_checked) {
  ck_assert(load(context, "%0 = irdl.base \"#builtin.string\" %r = irdl.region(%i1) with size 1 "
                          "irdl.attributes {\"a\" = %0} irdl.regions(body: %r)"));
#define OP(block, attribute) "\"d.op\"() ({" block "}) {" attribute "} : () -> ()"
#define END " \"u.end\"() : () -> ()"
  ck_assert_str_eq(verdict(context, OP("^b(%x: i1):" END, "a = \"\"")), "");
  ck_assert_contains(verdict(context, OP("", "")), "needs an attribute 'a'");
  ck_assert_contains(verdict(context, OP("", "a = 1")), "which must be #builtin.string");
  ck_assert_contains(verdict(context, OP("", "a = \"\"")), "needs 1 blocks");
  ck_assert_contains(verdict(context, OP(END, "a = \"\"")), "needs 1 arguments");
  ck_assert_contains(verdict(context, OP("^b(%x: i8):" END, "a = \"\"")), "which must be i1");
}

TEST_IN_CONTEXT(what_cannot_be_loaded_leaves_no_dialect_behind) {
  static const char *const samples[][2] = {
      {"%0 = irdl.c_pred \"true\" irdl.results(r: %0)", "needs a C++ compiler"},
      {"%0 = irdl.base \"!no.such\"", "which no registered dialect defines"},
      {"%0 = irdl.any_of(%i1, %any)", "admits anything"},
      {"%0 = irdl.parametric @d::@box<%any> %1 = irdl.any_of(%0, %0)", "two alternatives for '!d.box'"},
      {"%0 = \"u.rule\"() : () -> !irdl.attribute irdl.results(r: %0)", "no constraint of its definition"},
      {"} irdl.type @\"!box\" {", "defined twice"},
  };
  for (size_t i = 0; i < MICA_COUNT(samples); i++) {
    ck_assert(!load(context, samples[i][0]));
    expect_error(context, samples[i][1]);
    ck_assert(!mica_dialect_find(context, "first") && !mica_dialect_find(context, "d"));
  }
  ck_assert(load(context, "%0 = irdl.base \"!irdl.region\"") && !load(context, ""));
  expect_error(context, "registered already");
}
