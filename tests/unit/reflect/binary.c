// The binary itself: its byte order, what is refused, and both sides of the limits.
#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>

#define PUSH(type) " %pointer = OpTypePointer PushConstant " type " %v = OpVariable %pointer PushConstant"

static binary *with_a_call(void) {
  return compile("frag", "",
                 "#version 450\nlayout(location = 2) out vec4 colour;"
                 "void paint() { colour = vec4(1); } void main() { paint(); }");
}

TEST(either_byte_order_and_any_alignment_give_one_answer) {
  binary *shader = with_a_call();
  char *expected = strdup(json(shader, NULL));
  ck_assert_contains(expected, "'colour'");
  for (size_t i = 0; i < shader->size / 4; i++)
    shader->words[i] = __builtin_bswap32(shader->words[i]);
  ck_assert_str_eq(json(shader, NULL), expected);
  free(expected);

  char *odd = memmove((char *)shader->words + 1, shader->words, shader->size);
  mica_reflection *reflection = mica_reflection_create(odd, shader->size, NULL, NULL);
  ck_assert_uint_eq(mica_reflect_variable_location(find(reflection, "colour")), 2);
  mica_reflection_destroy(reflection);
}

TEST(every_truncation_is_refused) {
  binary *shader = with_a_call();
  while (shader->size--)
    ck_assert_contains(refusal(shader, NULL), "the binary ends");
  ck_assert_ptr_null(mica_reflection_create(NULL, 0, NULL, NULL));
}

TEST(a_damaged_header_or_length_is_refused_at_its_word) {
  binary *shader = assemble_compute("", "", "");
  shader->words[3] = 1;
  ck_assert_str_eq(names(shader, NULL), "");
  shader->words[5] &= 0xffff;
  ck_assert_str_eq(refusal(shader, NULL), "word 5: an instruction has a length of zero words");
  shader->words[1] = 0x20100;
  ck_assert_str_eq(refusal(shader, NULL), "word 1: SPIR-V version 2.1 is unknown");
  shader->words[0] = 0x12345678;
  ck_assert_str_eq(refusal(shader, NULL),
                   "word 0: not a SPIR-V binary: it starts with 0x12345678 instead of 0x07230203");
}

TEST(malformed_instructions_are_refused_with_their_cause) {
  // `!N` is a raw word: the instruction's length in its high half, and its opcode in the low.
  static const char *const cases[][2] = {
      {"!0x00020015 !90", "word 41: the instruction with opcode 21 is too short: it lacks operand 2"},
      {"!0x00020014 !0", "id 0 is outside"},
      {"!0x00020014 !4194303", "id 4194303 is outside"},
      {"%90 = OpTypeSampler !0x00020014 !90", "id 90 is already defined at word 41"},
      {"!0x00030005 !90 !0x61616161", "a string runs past the end"},
      {"!0x00030005 !90 !0xff", "not valid UTF-8"},
      {"%90 = OpTypeStruct %90", "id 90 is used as a type"},
      {"%a = OpTypeArray %int %90", "id 90 is used as a constant"},
      {"%a = OpTypeVector %void 2", "must be a scalar"},
      {"%a = OpTypeMatrix %float 2", "must be a vector"},
      {"%a = OpTypeSampledImage %float", "must be an image"},
      {"%a = OpTypeVector %int 0", "the length of a vector is zero"},
      {"%a = OpVariable %int Input", "must be a pointer"},
      {"%a = OpConstantTrue %void", "must be a scalar"},
      {"OpMemberDecorate %a 1 Offset 0 %a = OpTypeStruct %int", "word 41 decorates member 1"},
      {"OpTypeForwardPointer %90 Uniform", "word 41: pointer type 90 is announced but never defined"},
      {"OpTypeForwardPointer %a Uniform %a = OpTypeSampler", "but is not one"},
      {"%a = OpLabel", "outside any function"},
      {"%a = OpFunction %void None %action", "a function starts inside the one at word 41"},
      {"OpEntryPoint Vertex %int \"x\"", "which is not a function"},
      {"%a = OpUndef %int OpExecutionModeId %main LocalSizeId %a %a %a", "execution mode has no defined value"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    ck_assert_contains(refusal(assemble_compute("", cases[i][0], ""), NULL), cases[i][1]);
}

TEST(what_is_newer_than_the_reader_is_opaque) {
  const binary *shader = assemble_compute("OpName %main \"main\" !0x00030010 %main !60000",
                                          "!0x0002fff0 %90 !0x0003fff1 %90 %91\n"
                                          "%unused = OpTypeArray %int %91" PUSH("%90"),
                                          "");
  ck_assert_str_eq(table(shader, EVERYTHING), "main: GLCompute, 60000\n PushConstant - Opaque\n");
}

TEST(a_library_has_no_entry_points) {
  ck_assert_str_eq(json(assemble("OpCapability Linkage OpMemoryModel Logical GLSL450"), NULL), "");
}

TEST(ids_reach_the_limit_of_spirv) {
  ck_assert_str_eq(names(assemble_compute("", "!0x0002001a !4194302", ""), NULL), "");
}

TEST(types_nest_to_the_limit_and_no_further) {
  static const char first[] = "%t0 = OpTypeSampler\n", next[] = "%%t%1$d = OpTypeStruct %%t%2$d\n";
  ck_assert_contains(json(assemble_compute("", repeated(first, next, 511, PUSH("%t511")), ""), EVERYTHING),
                     "'Sampler'");
  ck_assert_contains(refusal(assemble_compute("", repeated(first, next, 512, ""), ""), NULL), "limit of 512");
}

TEST(a_long_chain_of_pointers_is_cut_short) {
  const char *chain =
      repeated("%t0 = OpTypeSampler\n", "%%t%1$d = OpTypePointer Uniform %%t%2$d\n", 5000, PUSH("%t5000"));
  ck_assert_contains(json(assemble_compute("", chain, ""), EVERYTHING), "'TargetType':'Address'");
}

static bool keep_walking(mica_str path, uint64_t offset, const mica_reflect_type *type, void *user_data) {
  (void)path, (void)offset, (void)type, (void)user_data;
  return true;
}

TEST(a_type_that_doubles_at_each_level_is_never_expanded) {
  static const char first[] = "%t0 = OpTypeSampler\n", next[] = "%%t%1$d = OpTypeStruct %%t%2$d %%t%2$d\n";
  ck_assert_str_eq(names(assemble_compute("", repeated(first, next, 16, PUSH("%t16")), ""), EVERYTHING), "-");
  ck_assert_contains(refusal(assemble_compute("", repeated(first, next, 17, PUSH("%t17")), ""), EVERYTHING), "64 MiB");
  ck_assert_contains(refusal(assemble_compute("", repeated(first, next, 99, PUSH("%t99")), ""), EVERYTHING), "64 MiB");

  const binary *shader =
      assemble_compute("", repeated(first, next, 99, "%far = OpTypePointer Uniform %t99" PUSH("%far")), "");
  ck_assert_contains(json(shader, EVERYTHING), "'Type':'Address'");
  mica_reflection *reflection = reflect(shader, EVERYTHING);
  const mica_reflect_type *target = mica_reflect_type_element(mica_reflect_variable_type(find(reflection, "")));
  ck_assert(!mica_reflect_type_walk(target, MICA_REFLECT_FIRST_ELEMENT, keep_walking, NULL));
  mica_reflection_destroy(reflection);
}

TEST(copying_large_constants_over_and_over_is_refused) {
  static const char first[] = "%n = OpConstant %uint 65535 %big = OpTypeArray %uint %n %c0 = OpConstantNull %big\n";
  static const char next[] = "%%c%1$d = OpSpecConstantOp %%big CompositeInsert %%one %%c%2$d 0\n";
  ck_assert_str_eq(names(assemble_compute("", repeated(first, next, 40, ""), ""), NULL), "");
  ck_assert_contains(refusal(assemble_compute("", repeated(first, next, 60, ""), ""), NULL), "steps");
}

TEST(sizes_and_counts_do_not_wrap) {
  ck_assert_contains(
      refusal(assemble_compute("OpDecorate %a ArrayStride 16",
                               "%long = OpTypeInt 64 0\n"
                               "%n = OpConstant %long 0x1000000000000000 %a = OpTypeArray %int %n" PUSH("%a"),
                               ""),
              EVERYTHING),
      "62 bits");
  ck_assert_contains(
      refusal(
          assemble_compute(
              "",
              "%n = OpConstant %uint 65536 %s = OpTypeSampler %row = OpTypeArray %s %n\n"
              "%grid = OpTypeArray %row %n %p = OpTypePointer UniformConstant %grid %v = OpVariable %p UniformConstant",
              ""),
          EVERYTHING),
      "32 bits");
}
