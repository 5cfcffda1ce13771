// What is listed for an entry point, and what is said of each variable.
#include "shaders.h"

static const char every_descriptor[] =
    "#version 460\n#extension GL_EXT_ray_query : require\n#extension GL_EXT_nonuniform_qualifier : require\n"
    "layout(binding = 0) uniform sampler plain;"
    "layout(binding = 1) uniform sampler2DArrayShadow shadows[2][3];"
    "layout(binding = 2) uniform utextureCube cubes[];"
    "layout(binding = 3, rgba8) writeonly uniform image2DMS target;"
    "layout(binding = 4) uniform isamplerBuffer texels;"
    "layout(binding = 5, r32ui) readonly uniform uimageBuffer counts;"
    "layout(binding = 6) uniform Camera { layout(row_major) mat2x3 views[2]; mat4x2 lens; } camera;"
    "layout(binding = 7) buffer Mixed { readonly int a; writeonly int b[]; } mixed;"
    "layout(set = 2, binding = 8, input_attachment_index = 3) uniform subpassInputMS previous;"
    "layout(binding = 9) uniform accelerationStructureEXT scene;"
    "layout(binding = 10) readonly writeonly buffer Sized { int c[]; } sized;"
    "void main() { textureSize(usamplerCube(cubes[mixed.a], plain), 0); }";

TEST(every_descriptor_type_is_told_apart) {
  const char *text = table(compile("frag", "--target-env vulkan1.2", every_descriptor), EVERYTHING);
  ck_assert_contains(text, " Sampler set 0 binding 0 plain Sampler\n");
  ck_assert_contains(
      text, " CombinedImageSampler set 0 binding 1 shadows CombinedImageSampler<SampledImage2DArray<f32,Depth>>[6]\n");
  ck_assert_contains(text, " SampledImage set 0 binding 2 cubes SampledImageCube<u32,Color>[]\n");
  ck_assert_contains(text, " StorageImage(WriteOnly) set 0 binding 3 target StorageImage2DMS<Rgba8>\n");
  ck_assert_contains(text, " UniformTexelBuffer set 0 binding 4 texels ");
  ck_assert_contains(text, " StorageTexelBuffer(ReadOnly) set 0 binding 5 counts StorageImageBuffer<R32ui>\n");
  ck_assert_contains(text,
                     " UniformBuffer set 0 binding 6 camera Camera, 160 bytes\n"
                     " offset 0 views mat2x3<f32>[2], stride 48, row major\n offset 96 lens mat4x2<f32>, stride 16\n");
  ck_assert_contains(text, " StorageBuffer(ReadWrite) set 0 binding 7 mixed ");
  ck_assert_contains(text, " InputAttachment(3) set 2 binding 8 previous SubpassDataMS<f32>\n");
  ck_assert_contains(text, " AccelStruct set 0 binding 9 scene AccelStruct\n");
  ck_assert_contains(text, " StorageBuffer(ReadOnly) set 0 binding 10 sized ");
}

TEST(descriptors_and_types_answer_through_the_api) {
  mica_reflection *reflection = reflect(compile("frag", "--target-env vulkan1.2", every_descriptor), EVERYTHING);
  const mica_reflect_variable *previous = find(reflection, "previous");
  ck_assert_int_eq(mica_reflect_variable_kind(previous), MICA_VARIABLE_DESCRIPTOR);
  ck_assert_int_eq(mica_reflect_variable_descriptor_type(previous), MICA_DESCRIPTOR_INPUT_ATTACHMENT);
  ck_assert_uint_eq(mica_reflect_variable_set(previous), 2);
  ck_assert_uint_eq(mica_reflect_variable_binding(previous), 8);
  ck_assert_uint_eq(mica_reflect_variable_attachment_index(previous), 3);
  ck_assert_uint_eq(mica_reflect_variable_location(previous), MICA_REFLECT_NONE);
  ck_assert_int_eq(mica_reflect_variable_access(previous), MICA_DESCRIPTOR_ACCESS_NONE);
  ck_assert_int_eq(mica_reflect_variable_access(find(reflection, "target")), MICA_DESCRIPTOR_ACCESS_WRITE);
  ck_assert_uint_eq(mica_reflect_variable_descriptor_count(find(reflection, "cubes")), 0);

  const mica_reflect_type *camera = mica_reflect_variable_type(find(reflection, "camera"));
  ck_assert_str_eq(mica_reflect_type_name(camera).data, "Camera");
  ck_assert_str_eq(mica_reflect_member_name(camera, 1).data, "lens");
  ck_assert_uint_eq(mica_reflect_member_offset(camera, 1), 96);
  ck_assert_ptr_null(mica_reflect_member_type(camera, 2));
  const mica_reflect_type *view = mica_reflect_type_element(mica_reflect_member_type(camera, 0));
  ck_assert_int_eq(mica_reflect_type_kind(view), MICA_REFLECT_MATRIX);
  ck_assert_uint_eq(mica_reflect_type_property(view, MICA_REFLECT_SIZE), 48);
  ck_assert_uint_eq(mica_reflect_type_property(view, (mica_reflect_property)99), MICA_REFLECT_NONE);
  mica_reflection_destroy(reflection);
}

TEST(json_has_the_shape_of_shader_reflect) {
  const binary *shader =
      compile("vert", "",
              "#version 450\n"
              "layout(location = 1, component = 2) in vec2 uv; layout(location = 0) out float shade;"
              "layout(constant_id = 4) const bool FLIP = true; layout(push_constant) uniform P { mat2 turn; } p;"
              "layout(binding = 3) readonly buffer B { float values[]; };"
              "void main() { shade = FLIP ? values[gl_VertexIndex] : 0; gl_Position.xy = p.turn * uv; }");
  ck_assert_str_eq(
      json(shader, NULL),
      "{'EntryPoint':'main','ExecutionModel':'Vertex','ExecutionModes':[],'Variables':{"
      "'Inputs':[{'Name':'uv','Location':1,'Component':2,'Type':'vec2<f32>'}],"
      "'Outputs':[{'Name':'shade','Location':0,'Component':0,'Type':'f32'}],"
      "'Descriptors':[{'Name':null,'Set':0,'Binding':3,'DescriptorType':'StorageBuffer(ReadOnly)','Type':"
      "{'Kind':'Struct','Members':[{'Name':'values','Offset':0,'MemberType':"
      "{'Kind':'Array','ElementType':'f32','Count':null,'Stride':4}}]},'Count':1}],"
      "'PushConstants':[{'Name':'p','Type':{'Kind':'Struct','Members':[{'Name':'turn','Offset':0,'MemberType':"
      "{'Kind':'Matrix','AxisOrder':'ColumnMajor','VectorType':'vec2<f32>','Count':2,'Stride':8}}]}}],"
      "'SpecConstants':[{'Name':'FLIP','SpecId':4,'Type':'bool'}]}}");
}

TEST(a_block_may_leave_locations_to_its_members) {
  const binary *shader =
      compile("vert", "",
              "#version 450\n"
              "out Varyings { layout(location = 3, component = 1) float fog; layout(location = 7) vec4 tint; } v;"
              "void main() { v.fog = 1; }");
  ck_assert_contains(json(shader, NULL), "'OutputBlocks':[{'Name':'v','Location':3,'Component':1,");
  ck_assert_contains(json(shader, NULL), "'MemberType':'vec4<f32>','Location':7,'Component':0}");
  mica_reflection *reflection = reflect(shader, NULL);
  ck_assert_uint_eq(mica_reflect_variable_component(find(reflection, "v")), 1);
  ck_assert_uint_eq(mica_reflect_member_location(mica_reflect_variable_type(find(reflection, "v")), 1), 7);
  mica_reflection_destroy(reflection);
}

TEST(only_what_is_reached_is_listed_whatever_debug_information_says) {
  static const char source[] =
      "#version 450\n"
      "layout(binding = 0) uniform sampler2D passed; layout(binding = 1) buffer A { int n; } atomic;"
      "layout(binding = 2) buffer M { int items[]; } measured; layout(binding = 3) uniform sampler2D unused;"
      "layout(constant_id = 0) const int LENGTH = 2; layout(constant_id = 1) const int IDLE = 2;"
      "shared int tile[LENGTH + 1];"
      "int inner(sampler2D s) { return textureSize(s, 0).x + measured.items.length(); }"
      "int outer() { return inner(passed); }"
      "void main() { tile[0] = atomicAdd(atomic.n, outer()); }";
  ck_assert_str_eq(names(compile("comp", "", source), NULL), "measured passed LENGTH atomic");
  ck_assert_str_eq(names(compile("comp", "", source), EVERYTHING), "measured passed LENGTH atomic unused IDLE");
  ck_assert_str_eq(names(compile("comp", "-gV", source), NULL), "measured passed LENGTH atomic");
}

TEST(a_literal_is_not_taken_for_an_id) {
  const binary *shader = assemble_compute(
      "OpName %4 \"four\"",
      "%pointer = OpTypePointer PushConstant %uint %4 = OpVariable %pointer PushConstant\n"
      "%local = OpTypePointer Function %uint %wide = OpTypeVector %uint 4 %zeros = OpConstantNull %wide\n"
      "%constant = OpConstant %uint 4 %folded = OpSpecConstantOp %wide VectorShuffle %zeros %zeros 4 4 4 4",
      "%slot = OpVariable %local Function OpStore %slot %constant Aligned 4\n"
      "%mixed = OpVectorShuffle %wide %folded %zeros 4 4 4 4 OpSwitch %one %next 4 %next %next = OpLabel");
  ck_assert_str_eq(names(shader, NULL), "");
  ck_assert_str_eq(names(shader, EVERYTHING), "four");
}

TEST(each_entry_point_has_its_own_variables_in_id_order) {
  const binary *shader =
      assemble("OpCapability Shader OpMemoryModel Logical GLSL450\n"
               "OpEntryPoint Vertex %first \"vertex\" %91 %90 OpEntryPoint Fragment %second \"fragment\" %92\n"
               "OpName %90 \"a\" OpName %91 \"b\" OpName %92 \"c\" OpName %93 \"push\"\n"
               "OpDecorate %group Location 5 %group = OpDecorationGroup OpGroupDecorate %group %90 %91 %92\n"
               "%void = OpTypeVoid %action = OpTypeFunction %void %float = OpTypeFloat 32\n"
               "%input = OpTypePointer Input %float %pushed = OpTypePointer PushConstant %float\n"
               "%93 = OpVariable %pushed PushConstant %92 = OpVariable %input Input\n"
               "%91 = OpVariable %input Input %90 = OpVariable %input Input\n"
               "%first = OpFunction %void None %action %l1 = OpLabel %x = OpLoad %float %91 OpReturn OpFunctionEnd\n"
               "%second = OpFunction %void None %action %l2 = OpLabel %y = OpLoad %float %93\n"
               "%again = OpFunctionCall %void %second OpReturn OpFunctionEnd");
  ck_assert_str_eq(names(shader, NULL), "b|push");
  ck_assert_str_eq(names(shader, EVERYTHING), "a b push|c push");
  ck_assert_str_eq(table(shader, NULL),
                   "vertex: Vertex\n Input location 5 b f32\n\nfragment: Fragment\n PushConstant push f32\n");
}

TEST(an_image_and_a_sampler_at_one_binding_merge_on_request) {
  const binary *shader =
      compile("frag", "",
              "#version 450\n"
              "layout(binding = 1) uniform sampler paired; layout(binding = 1) uniform texture2D image;"
              "layout(set = 1, binding = 1) uniform sampler apart; layout(binding = 2) uniform texture2D alone;"
              "void main() {}");
  ck_assert_str_eq(names(shader, EVERYTHING), "paired image apart alone");
  const mica_reflect_options *merging = OPTIONS(.reference_all_resources = true, .combine_image_samplers = true);
  ck_assert_str_eq(names(shader, merging), "image apart alone");
  ck_assert_contains(table(shader, merging),
                     " CombinedImageSampler set 0 binding 1 image CombinedImageSampler<SampledImage2D<f32,Color>>\n");
  ck_assert_contains(table(shader, merging), " SampledImage set 0 binding 2 alone ");
}

TEST(made_up_names_avoid_the_binarys_own) {
  const binary *shader =
      assemble_compute("OpName %52 \"var_51\"\n"
                       "OpDecorate %group Offset 8 %group = OpDecorationGroup OpGroupMemberDecorate %group %50 0",
                       "%50 = OpTypeStruct %int %pointer = OpTypePointer PushConstant %50\n"
                       "%51 = OpVariable %pointer PushConstant %52 = OpVariable %pointer PushConstant",
                       "");
  ck_assert_str_eq(names(shader, EVERYTHING), "- var_51");
  ck_assert_contains(table(shader, OPTIONS(.reference_all_resources = true, .generate_unique_names = true)),
                     " var_51_1 type_50, 12 bytes\n offset 8 type_50_member_0 i32\n");
}

TEST(names_stay_text) {
  const binary *shader =
      assemble_compute("OpName %v \"\\\"\033[2J\xc2\x9b\xc3\xa9\"",
                       "%pointer = OpTypePointer PushConstant %int %v = OpVariable %pointer PushConstant", "");
  ck_assert_contains(table(shader, EVERYTHING), " \"?[2J?\xc3\xa9 i32\n");
  ck_assert_contains(json(shader, EVERYTHING), "'\\'\\u001B[2J\xc2\x9b\xc3\xa9'");
}

static bool refuse_in_turn(mica_str text, void *pieces_left) {
  (void)text;
  return (*(int *)pieces_left)-- != 0;
}

TEST(writing_stops_at_the_first_refusal) {
  mica_reflection *reflection = reflect(assemble_compute("OpExecutionMode %main LocalSize 1 2 3", "", ""), NULL);
  for (int pieces = 0; pieces < 6; pieces++) {
    int json_left = pieces, table_left = pieces;
    ck_assert(!mica_reflection_write_json(reflection, refuse_in_turn, &json_left));
    ck_assert(!mica_reflection_write_table(reflection, refuse_in_turn, &table_left));
    ck_assert(json_left == -1 && table_left == -1);
  }
  mica_reflection_destroy(reflection);
}
