// Writing and reflecting a module through the C API.
#include "fixture.h"

#include <mica/spirv.h>

static mica_op *example(mica_context *context, const char *path) {
  return mica_parse_source(context, mica_session_open_source(mica_context_session(context), path));
}

static bool reflect_binary(mica_str binary, void *reflection) {
  *(mica_reflection **)reflection = mica_reflection_create(binary.data, binary.size, NULL, NULL);
  return true;
}

TEST_IN_CONTEXT(a_module_reflects_as_its_binary_does_and_is_left_alone) {
  const mica_op *module = example(context, MICA_SOURCE_DIR "/examples/shaders/reduce.mlir");
  const char *before = text_of(module);
  mica_reflection *direct = mica_spirv_reflect(module, NULL, NULL), *written = NULL;
  ck_assert(mica_spirv_write(module, &(mica_spirv_options){MICA_SPIRV_OPTIONS, .unoptimized = true}, reflect_binary,
                             &written));
  ck_assert_uint_eq(mica_reflection_entry_count(direct), 2);
  const mica_reflect_entry *ours = mica_reflection_entry(direct, 1), *theirs = mica_reflection_entry(written, 1);
  ck_assert_uint_eq(mica_reflect_entry_variable_count(ours), 2);
  for (size_t i = 0; i < 2; i++)
    ck_assert(
        mica_reflect_variable_equal(mica_reflect_entry_variable(ours, i), mica_reflect_entry_variable(theirs, i)));
  ck_assert_int_eq(mica_reflect_variable_access(mica_reflect_entry_variable(ours, 0)), MICA_DESCRIPTOR_ACCESS_READ);
  ck_assert(strcmp(text_of(module), before) == 0);
  mica_reflection_destroy(direct);
  mica_reflection_destroy(written);
}

TEST_IN_CONTEXT(what_cannot_be_reflected_is_reported) {
  mica_op *module = example(context, MICA_SOURCE_DIR "/examples/shaders/lit.mlir");
  const mica_reflect_specialization values[] = {{MICA_REFLECT_SPECIALIZATION(9)}, {0}};
  ck_assert_ptr_null(
      mica_spirv_reflect(module, NULL, &(mica_reflect_options){MICA_REFLECT_OPTIONS, .specializations = values}));
  expect_error(context, "cannot be reflected");
  ck_assert_ptr_null(mica_spirv_reflect(find(module, "shader.vertex"), NULL, NULL));
  expect_error(context, "only a module can");
}
