// Specialization constants: the caller's values, and the lengths and modes that are computed from them.
#include "shaders.h"

#include <fenv.h>
#include <stdio.h>

// A push constant whose length is `%length`, which `definitions` computes from -7, 3 and a few others.
static const binary *with_length(const char *definitions) {
  char globals[2048];
  snprintf(
      globals, sizeof globals,
      "%%minus7 = OpSpecConstant %%int -7 %%three = OpConstant %%int 3 %%zero = OpConstantNull %%int\n"
      "%%minus1 = OpConstant %%int -1 %%least = OpConstant %%int -2147483648 %%yes = OpSpecConstantTrue %%bool\n"
      "%%no = OpConstantFalse %%bool %%long = OpTypeInt 64 0 %%byte = OpTypeInt 8 1 %%pair = OpTypeVector %%int 2\n"
      "%%v = OpSpecConstantComposite %%pair %%minus7 %%three %%zeros = OpConstantNull %%pair\n%s\n"
      "%%array = OpTypeArray %%float %%length %%pointer = OpTypePointer PushConstant %%array\n"
      "%%push = OpVariable %%pointer PushConstant",
      definitions);
  return assemble_compute("OpDecorate %minus7 SpecId 0", globals, "");
}

static void assert_length(const char *definitions, unsigned long long expected) {
  char type[64];
  snprintf(type, sizeof type, " f32[%llu]\n", expected);
  const char *text = table(with_length(definitions), EVERYTHING);
  ck_assert_msg(strstr(text, type), "%s gives %s", definitions, text);
}

TEST(integer_operations_give_lengths) {
  static const struct {
    const char *operation;
    int32_t value;
  } cases[] = {
      {"IAdd %minus7 %three", -4},
      {"ISub %three %minus7", 10},
      {"IMul %minus7 %three", -21},
      {"SDiv %minus7 %three", -2},
      {"SRem %minus7 %three", -1},
      {"SMod %minus7 %three", 2},
      {"SMod %three %minus7", -4},
      {"UDiv %minus7 %three", 1431655763},
      {"UMod %minus7 %two", 1},
      {"SNegate %minus7", 7},
      {"Not %minus7", 6},
      {"ShiftLeftLogical %minus7 %two", -28},
      {"ShiftRightLogical %minus7 %two", 1073741822},
      {"ShiftRightArithmetic %minus7 %two", -2},
      {"BitwiseOr %minus7 %three", -5},
      {"BitwiseAnd %minus7 %three", 1},
      {"BitwiseXor %minus7 %three", -6},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    char text[128];
    snprintf(text, sizeof text, "%%length = OpSpecConstantOp %%uint %s", cases[i].operation);
    assert_length(text, (uint32_t)cases[i].value);
  }
  assert_length("%length = OpSpecConstantOp %long UConvert %minus7", 4294967289);
  assert_length("%wide = OpConstant %long 0x1000001f9 %b = OpSpecConstantOp %byte SConvert %wide\n"
                "%length = OpSpecConstantOp %uint SConvert %b",
                4294967289);
}

TEST(conditions_select_lengths) {
  static const struct {
    const char *condition;
    bool holds;
  } cases[] = {
      {"IEqual %minus7 %three", false},
      {"INotEqual %minus7 %three", true},
      {"ULessThan %minus7 %three", false},
      {"SLessThan %minus7 %three", true},
      {"UGreaterThan %minus7 %three", true},
      {"SGreaterThan %minus7 %three", false},
      {"ULessThanEqual %three %three", true},
      {"SLessThanEqual %three %minus7", false},
      {"UGreaterThanEqual %three %minus7", false},
      {"SGreaterThanEqual %three %three", true},
      {"LogicalNot %yes", false},
      {"LogicalOr %yes %no", true},
      {"LogicalAnd %yes %no", false},
      {"LogicalEqual %no %no", true},
      {"LogicalNotEqual %no %no", false},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    char text[256];
    snprintf(text, sizeof text,
             "%%c = OpSpecConstantOp %%bool %s %%length = OpSpecConstantOp %%uint Select %%c %%two %%one",
             cases[i].condition);
    assert_length(text, 1 + cases[i].holds);
  }
}

TEST(composite_operations_give_lengths) {
  assert_length(
      "%square = OpSpecConstantOp %pair IMul %v %v %length = OpSpecConstantOp %int CompositeExtract %square 0", 49);
  assert_length(
      "%s = OpSpecConstantOp %pair VectorShuffle %zeros %v 3 0 %length = OpSpecConstantOp %int CompositeExtract %s 0",
      3);
  assert_length("%box = OpTypeStruct %float %pair %empty = OpConstantNull %box\n"
                "%full = OpSpecConstantOp %box CompositeInsert %three %empty 1 1\n"
                "%length = OpSpecConstantOp %int CompositeExtract %full 1 1",
                3);
}

TEST(a_bad_length_matters_only_if_its_variable_is_listed) {
  static const char *const undefined[] = {
      "%length = OpSpecConstantOp %int SDiv %three %zero",
      "%length = OpSpecConstantOp %int UMod %three %zero",
      "%length = OpSpecConstantOp %int SDiv %least %minus1",
      "%length = OpSpecConstantOp %int ShiftLeftLogical %three %minus1",
      "%length = OpSpecConstantOp %int CompositeExtract %v 2",
      "%length = OpUndef %int",
  };
  for (size_t i = 0; i < MICA_COUNT(undefined); i++) {
    const binary *shader = with_length(undefined[i]);
    ck_assert_contains(refusal(shader, EVERYTHING), "the array's length has no defined value");
    ck_assert_str_eq(names(shader, NULL), "");
  }
  const binary *shader = with_length("%length = OpSpecConstantOp %int IAdd %minus7 %three");
  ck_assert_contains(refusal(shader, EVERYTHING), "the array's length is less than 1");
  ck_assert_contains(table(shader, OPTIONS(.reference_all_resources = true, .specializations = GIVEN(0, .bits = 5))),
                     "f32[8]");
}

TEST(values_are_read_by_the_constants_type) {
  const binary *shader = assemble_compute(
      "OpDecorate %a SpecId 0 OpDecorate %b SpecId 1 OpDecorate %c SpecId 2 OpDecorate %d SpecId 3\n"
      "OpDecorate %e SpecId 4 OpDecorate %f SpecId 5",
      "%byte = OpTypeInt 8 1 %long = OpTypeInt 64 0 %half = OpTypeFloat 16 %double = OpTypeFloat 64\n"
      "%a = OpSpecConstantFalse %bool %b = OpSpecConstant %byte -1 %c = OpSpecConstant %long 0x100000000\n"
      "%d = OpSpecConstant %half -0x1p16 %e = OpSpecConstant %float 0.1 %f = OpSpecConstant %double -2.5",
      "");
  ck_assert_str_eq(
      table(shader, EVERYTHING),
      "main: GLCompute\n SpecConstant id 0 - bool = false\n SpecConstant id 1 - i8 = -1\n"
      " SpecConstant id 2 - u64 = 4294967296\n SpecConstant id 3 - f16 = -inf\n SpecConstant id 4 - f32 = 0.1\n"
      " SpecConstant id 5 - f64 = -2.5\n");
  static const struct {
    uint32_t id;
    const char *text, *too_much;
    uint64_t bits;
  } cases[] = {
      {0, "true", "2", 1},
      {1, "-128", "-129", 0x80},
      {1, "0x7f", "128", 0x7f},
      {1, "010", "", 10},
      {2, "18446744073709551615", "18446744073709551616", UINT64_MAX},
      {2, "0", "-1", 0},
      {3, "65504", "65520", 0x7bff},
      {3, "6e-8", "1,5", 1},
      {4, "-0.1", "1e39", 0xbdcccccd},
      {4, "0", "true", 0},
      {5, "1.5", "1e999", 0x3ff8000000000000},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    const uint32_t id = cases[i].id;
    mica_reflection *reflection =
        reflect(shader, OPTIONS(.reference_all_resources = true, .specializations = GIVEN(id, .text = cases[i].text)));
    const mica_reflect_variable *constant = mica_reflect_entry_variable(mica_reflection_entry(reflection, 0), id);
    ck_assert_uint_eq(mica_reflect_variable_spec_id(constant), id);
    ck_assert_uint_eq(mica_reflect_variable_spec_value(constant), cases[i].bits);
    mica_reflection_destroy(reflection);
    ck_assert_contains(refusal(shader, OPTIONS(.specializations = GIVEN(id, .text = cases[i].too_much))),
                       "cannot hold");
  }
}

TEST(an_unknown_id_is_refused_unless_ignored) {
  const binary *shader = assemble_compute("", "", "");
  ck_assert_str_eq(refusal(shader, OPTIONS(.specializations = GIVEN(9, .bits = 1))),
                   "no specialization constant has the id 9");
  ck_assert_str_eq(names(shader, OPTIONS(.ignore_unknown_ids = true, .specializations = GIVEN(9, .bits = 1))), "");
}

TEST(the_workgroup_size_follows_its_constants) {
  const binary *shader =
      compile("comp", "", "#version 450\nlayout(local_size_x_id = 7, local_size_y = 2) in; void main() {}");
  mica_reflection *reflection = reflect(shader, OPTIONS(.specializations = GIVEN(7, .bits = 32)));
  const mica_reflect_entry *entry = mica_reflection_entry(reflection, 0);
  ck_assert_str_eq(mica_reflect_entry_name(entry).data, "main");
  ck_assert_uint_eq(mica_reflect_entry_model(entry), 5);
  ck_assert_uint_eq(mica_reflect_entry_mode_count(entry), 1);
  const mica_reflect_mode *mode = mica_reflect_entry_mode(entry, 0);
  ck_assert_uint_eq(mica_reflect_mode_kind(mode), 17);
  ck_assert_uint_eq(mica_reflect_mode_operand_count(mode), 3);
  ck_assert_uint_eq(mica_reflect_mode_operand(mode, 0), 32);
  ck_assert_uint_eq(mica_reflect_mode_operand(mode, 1), 2);
  ck_assert_uint_eq(mica_reflect_mode_operand_spec_id(mode, 0), 7);
  ck_assert_uint_eq(mica_reflect_entry_variable_count(entry), 1);
  mica_reflection_destroy(reflection);

  shader = assemble_compute("OpExecutionModeId %main LocalSizeId %x %two %one OpDecorate %x SpecId 3",
                            "%x = OpSpecConstant %uint 8", "");
  ck_assert_contains(
      json(shader, NULL),
      "{'ExecutionMode':'LocalSizeId','Operands':[{'Value':'8','SpecId':3},{'Value':'2','SpecId':null},");
  ck_assert_contains(table(shader, NULL), "LocalSizeId 8 (id 3) 2 1\n SpecConstant id 3 ");
}

TEST(float_values_ignore_the_hosts_rounding) {
  const binary *shader = assemble_compute("OpDecorate %scale SpecId 0", "%scale = OpSpecConstant %float 1", "");
  fesetenv(FE_DFL_ENV);
  fesetround(FE_UPWARD);
  const char *text = table(shader, OPTIONS(.reference_all_resources = true, .specializations = GIVEN(0, "0.7")));
  const int rounding = fegetround(), flags = fetestexcept(FE_ALL_EXCEPT);
  fesetenv(FE_DFL_ENV);
  ck_assert_contains(text, "0.7");
  ck_assert_ptr_null(strstr(text, "0.70"));
  ck_assert_int_eq(rounding, FE_UPWARD);
  ck_assert_int_eq(flags, 0);
}

// The assembler may not know these encodings, so `OpTypeFloat` and `OpSpecConstant` are given as their first words.
TEST(a_float_is_read_by_its_encoding) {
  const binary *shader = assemble_compute(
      "OpDecorate %a SpecId 0 OpDecorate %b SpecId 1 OpDecorate %c SpecId 2 OpDecorate %d SpecId 3\n"
      "OpDecorate %e SpecId 4",
      "!0x40016 %brain 16 0 !0x40016 %e4m3 8 4214 !0x40016 %e5m2 8 4215 !0x40016 %future 16 9\n"
      "!0x40032 %brain %a 0x3F80 !0x40032 %e4m3 %b 0x7E !0x40032 %e4m3 %c 0x7F !0x40032 %e5m2 %d 0x7C\n"
      "!0x40032 %future %e 0x3F80",
      "");
  ck_assert_str_eq(table(shader, EVERYTHING),
                   "main: GLCompute\n SpecConstant id 0 - bf16 = 1.0\n SpecConstant id 1 - f8E4M3FN = 448.0\n"
                   " SpecConstant id 2 - f8E4M3FN = nan\n SpecConstant id 3 - f8E5M2 = inf\n"
                   " SpecConstant id 4 - f16(9) = 0x3f80\n");
  ck_assert_contains(
      table(shader, OPTIONS(.reference_all_resources = true, .specializations = GIVEN(0, .text = "-2.5"))),
      "bf16 = -2.5");
  ck_assert_contains(refusal(shader, OPTIONS(.specializations = GIVEN(1, .text = "480"))), "cannot hold");
}
