// Variables as values: comparing, hashing, copying and walking them, with and without cycles.
#include "shaders.h"

#include <inttypes.h>
#include <stdio.h>

static const binary *linked_list(const char *stage, const char *payload) {
  char source[512];
  snprintf(source, sizeof source,
           "#version 450\n#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer Node;"
           "layout(buffer_reference) buffer Node { Node next; %s value; };"
           "layout(push_constant) uniform List { Node head; } list; layout(binding = 0) uniform sampler a, b;"
           "void main() {}",
           payload);
  return compile(stage, "", source);
}

TEST(variables_compare_by_structure_through_cycles) {
  mica_reflection *vertex = reflect(linked_list("vert", "int"), EVERYTHING);
  mica_reflection *fragment = reflect(linked_list("frag", "int"), EVERYTHING);
  mica_reflection *other = reflect(linked_list("frag", "uint"), EVERYTHING);
  ck_assert(mica_reflect_variable_equal(find(vertex, "list"), find(fragment, "list")));
  ck_assert_uint_eq(mica_reflect_variable_hash(find(vertex, "list")),
                    mica_reflect_variable_hash(find(fragment, "list")));
  ck_assert(!mica_reflect_variable_equal(find(vertex, "list"), find(other, "list")));
  ck_assert(!mica_reflect_variable_equal(find(vertex, "a"), find(vertex, "b")));
  ck_assert_uint_ne(mica_reflect_variable_hash(find(vertex, "a")), mica_reflect_variable_hash(find(vertex, "b")));
  mica_reflection_destroy(vertex);
  mica_reflection_destroy(fragment);
  mica_reflection_destroy(other);
}

TEST(a_copy_outlives_its_reflection) {
  const binary *shader = linked_list("vert", "int");
  mica_reflection *reflection = reflect(shader, EVERYTHING);
  mica_reflect_variable *copy = mica_reflect_variable_copy(find(reflection, "list"));
  mica_reflection_destroy(reflection);
  reflection = reflect(shader, EVERYTHING);
  ck_assert(mica_reflect_variable_equal(copy, find(reflection, "list")));
  mica_reflection_destroy(reflection);
  const mica_reflect_type *node =
      mica_reflect_type_element(mica_reflect_member_type(mica_reflect_variable_type(copy), 0));
  ck_assert_str_eq(mica_reflect_type_name(node).data, "Node");
  ck_assert_ptr_eq(mica_reflect_type_element(mica_reflect_member_type(node, 0)), node);
  mica_reflect_variable_destroy(copy);
}

TEST(a_cycle_is_written_once) {
  const binary *shader = linked_list("vert", "int");
  ck_assert_contains(json(shader, EVERYTHING),
                     "'MemberType':{'Kind':'Pointer','TargetType':{'Kind':'Struct','Members':["
                     "{'Name':'next','Offset':0,'MemberType':'Address'},");
  ck_assert_contains(table(shader, EVERYTHING), " list List, 8 bytes\n offset 0 head Node*\n");
}

TEST(structs_that_all_point_to_each_other_are_written_briefly) {
  char pointers[256], format[512], globals[8192];
  snprintf(pointers, sizeof pointers, "%s", repeated("", " %%%%p%1$d", 16, ""));
  snprintf(format, sizeof format,
           "%%%%s%%1$d = OpTypeStruct %s %%%%p%%1$d = OpTypePointer PhysicalStorageBuffer %%%%s%%1$d\n", pointers);
  snprintf(globals, sizeof globals, "%s", repeated("", "OpTypeForwardPointer %%p%1$d PhysicalStorageBuffer\n", 16, ""));
  const binary *shader = assemble_compute(
      "", repeated(globals, format, 16, "%push = OpTypePointer PushConstant %s1 %v = OpVariable %push PushConstant"),
      "");
  // Each of the variable's own pointers shows each struct once.
  ck_assert_uint_lt(strlen(json(shader, EVERYTHING)), 16 * 17 * 16 * 100);
}

static bool note_visit(mica_str path, uint64_t offset, const mica_reflect_type *type, void *text) {
  (void)type;
  sprintf(strchr(text, '\0'), "%s@%" PRId64 " ", path.data, (int64_t)offset);
  return !mica_str_is(path, "stop");
}

static const char *visits(const binary *shader, const char *name, mica_reflect_elements elements, bool finishes) {
  static char text[1024];
  text[0] = '\0';
  mica_reflection *reflection = reflect(shader, EVERYTHING);
  ck_assert(mica_reflect_type_walk(mica_reflect_variable_type(find(reflection, name)), elements, note_visit, text) ==
            finishes);
  mica_reflection_destroy(reflection);
  return text;
}

TEST(a_walk_gives_children_before_their_parent) {
  const binary *shader = compile("vert", "",
                                 "#version 450\nstruct Light { vec2 at; float power; };"
                                 "layout(binding = 0) buffer Scene { int count; Light lights[2]; float rest[]; } scene;"
                                 "layout(binding = 1) buffer Short { int go, stop, never; } cut;"
                                 "layout(location = 0) out Light lit; void main() { scene.rest[scene.count] = 0; }");
  ck_assert_str_eq(visits(shader, "scene", MICA_REFLECT_EVERY_ELEMENT, true),
                   "count@0 lights[0].at@8 lights[0].power@16 lights[0]@8 lights[1].at@24 lights[1].power@32 "
                   "lights[1]@24 lights@8 rest[0]@40 rest@40 @0 ");
  ck_assert_str_eq(visits(shader, "scene", MICA_REFLECT_FIRST_ELEMENT, true),
                   "count@0 lights[0].at@8 lights[0].power@16 lights[0]@8 lights@8 rest[0]@40 rest@40 @0 ");
  ck_assert_str_eq(visits(shader, "cut", MICA_REFLECT_EVERY_ELEMENT, false), "go@0 stop@4 ");
  ck_assert_str_eq(visits(shader, "lit", MICA_REFLECT_EVERY_ELEMENT, true), "at@-1 power@-1 @0 ");
}

TEST(a_nameless_member_is_its_index_in_a_path) {
  const binary *shader =
      assemble_compute("OpMemberDecorate %outer 0 Offset 4 OpMemberDecorate %inner 0 Offset 8",
                       "%inner = OpTypeStruct %int %outer = OpTypeStruct %inner\n"
                       "%pointer = OpTypePointer PushConstant %outer %v = OpVariable %pointer PushConstant",
                       "");
  ck_assert_str_eq(visits(shader, "", MICA_REFLECT_EVERY_ELEMENT, true), "0.0@12 0@4 @0 ");
}

TEST(each_pointer_into_a_cycle_shows_its_target) {
  const binary *shader =
      compile("comp", "",
              "#version 450\n#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer Node;"
              "layout(buffer_reference) buffer Node { Node next; };"
              "layout(buffer_reference) buffer Pair { Node left; Node right; };"
              "layout(push_constant) uniform Roots { Node first; Node second; Pair pair; } roots; void main() {}");
  ck_assert_contains(json(shader, EVERYTHING), "'second','Offset':8,'MemberType':{'Kind':'Pointer'");
  ck_assert_contains(json(shader, EVERYTHING), "'right','Offset':8,'MemberType':{'Kind':'Pointer'");
}

TEST(the_second_source_of_a_blend_has_an_index) {
  const binary *shader = compile("frag", "",
                                 "#version 450\nlayout(location = 0, index = 0) out vec4 a;"
                                 "layout(location = 0, index = 1) out vec4 b; layout(location = 0) in vec4 c;"
                                 "void main() { a = c; b = c; }");
  ck_assert_contains(table(shader, NULL), " Output location 0 a vec4<f32>\n Output location 0 index 1 b vec4<f32>\n");
  ck_assert_contains(json(shader, NULL), "'a','Location':0,'Component':0,'Type'");
  ck_assert_contains(json(shader, NULL), "'b','Location':0,'Component':0,'Index':1,'Type'");
  mica_reflection *reflection = reflect(shader, NULL);
  ck_assert_uint_eq(mica_reflect_variable_blend_index(find(reflection, "b")), 1);
  ck_assert_uint_eq(mica_reflect_variable_blend_index(find(reflection, "c")), MICA_REFLECT_NONE);
  mica_reflection_destroy(reflection);
}
