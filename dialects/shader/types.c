// The types of shaders. Each has its element as its first parameter.
#include "parts.h"

static const mica_type *first_parameter(const mica_type *type) {
  return mica_attr_as_type(mica_attr_child(mica_type_as_attr(type), 0));
}

static int64_t number_in(const mica_type *type, const char *parameter) {
  return mica_attr_int_value(mica_type_parameter(type, parameter));
}

static bool is_reference(const mica_type *type) {
  return mica_type_is(type, "shader.pointer") || mica_type_is(type, "shader.array_ref");
}

const mica_type *mica_shader_element(const mica_type *type) {
  if (mica_type_kind_of(type) == MICA_TYPE_VECTOR)
    return mica_type_element(type);
  if (mica_type_is(type, "shader.matrix"))
    return shader_vector(first_parameter(type), number_in(type, "rows"));
  const bool has_one = is_reference(type) || mica_type_is(type, "shader.array") || mica_type_is(type, "shader.texture");
  return has_one ? first_parameter(type) : NULL;
}

uint32_t mica_shader_length(const mica_type *type) {
  if (mica_type_kind_of(type) == MICA_TYPE_VECTOR) {
    const bool is_plain = mica_type_rank(type) == 1 && !mica_type_is_scalable(type, 0);
    return is_plain && *mica_type_shape(type) <= INT32_MAX ? (uint32_t)*mica_type_shape(type) : 0;
  }
  if (mica_type_is(type, "shader.matrix"))
    return (uint32_t)number_in(type, "columns");
  return mica_type_is(type, "shader.array") ? (uint32_t)number_in(type, "length") : 0;
}

mica_shader_space mica_shader_space_of(const mica_type *type) {
  return is_reference(type) ? (mica_shader_space)number_in(type, "space") : MICA_SPACE_THREAD;
}

const mica_type *shader_vector(const mica_type *element, int64_t length) {
  return mica_type_vector(element, &length, 1, NULL);
}

static const mica_type *with_numbers(const char *name, const mica_type *element, const int64_t *numbers, size_t count) {
  if (!element)
    return NULL;
  mica_context *context = mica_type_context(element);
  const mica_attr *parameters[3] = {mica_type_as_attr(element)};
  for (size_t i = 0; i < count; i++)
    parameters[1 + i] = mica_attr_int(mica_type_int(context, 32), numbers[i]);
  return mica_type_get(context, name, parameters, 1 + count);
}

const mica_type *shader_matrix(const mica_type *element, int64_t columns, int64_t rows) {
  return with_numbers("shader.matrix", element, (const int64_t[]){columns, rows}, 2);
}

const mica_type *shader_reference(const char *name, const mica_type *element, mica_shader_space space) {
  return with_numbers(name, element, (const int64_t[]){space}, 1);
}

size_t shader_find_field(const mica_type *structure, const mica_attr *name) {
  size_t index = 0;
  while (index < mica_struct_field_count(structure) &&
         !mica_str_equal(mica_struct_field_name(structure, index), mica_attr_string_value(name)))
    index++;
  return index;
}

// Rules

static bool verify_array(const mica_attr *attr, mica_loc loc) {
  return number_in(mica_attr_as_type(attr), "length") > 0 ||
         MICA_ERROR_AT(mica_attr_context(attr), loc, "an array needs at least one element");
}

static bool verify_matrix(const mica_attr *attr, mica_loc loc) {
  const int64_t columns = number_in(mica_attr_as_type(attr), "columns"),
                rows = number_in(mica_attr_as_type(attr), "rows");
  return (columns >= 2 && columns <= 4 && rows >= 2 && rows <= 4) ||
         MICA_ERROR_AT(mica_attr_context(attr), loc, "a matrix has two to four columns and rows, not {} and {}",
                       columns, rows);
}

static bool verify_enum(const mica_attr *attr, mica_loc loc) {
  mica_context *context = mica_attr_context(attr);
  const mica_attr *cases = mica_attr_parameter(attr, "cases");
  mica_map *seen = mica_map_create(mica_context_scratch(context));
  for (size_t i = 0; i < mica_attr_child_count(cases); i++)
    if (mica_map_set(seen, mica_attr_child(cases, i), cases))
      return MICA_ERROR_AT(context, loc, "an enum has the case {} twice", mica_attr_child(cases, i));
  return mica_attr_child_count(cases) || MICA_ERROR_AT(context, loc, "an enum needs at least one case");
}

static bool verify_shared_element(const mica_attr *attr, mica_loc loc) {
  mica_context *context = mica_attr_context(attr);
  const mica_type *type = mica_attr_as_type(attr);
  const mica_shader_space space = mica_shader_space_of(type);
  return space == MICA_SPACE_THREAD || mica_type_is_primitive(first_parameter(type)) ||
         MICA_ERROR_AT(context, loc, "{} memory can hold only primitive types, which {} is not",
                       mica_enum_case_name(context, "shader.space", space), first_parameter(type));
}

static bool verify_texel(const mica_attr *attr, mica_loc loc) {
  const mica_type *element = first_parameter(mica_attr_as_type(attr));
  return mica_type_is_a(element, "f32") || mica_type_is_int(element, 32) ||
         MICA_ERROR_AT(mica_attr_context(attr), loc, "a texture is read as f32 or i32, not {}", element);
}

static const mica_primitive_interface primitive = {MICA_IMPLEMENT_PRIMITIVE};

static const mica_attr_def types[] = {
    {MICA_TYPE("shader.array", "A fixed number of elements."), .description = "`!shader.array<f32, 64>`",
     .parameters = "element: type, length: i32", .interfaces = MICA_INTERFACES(&primitive), .verify = verify_array},
    {MICA_TYPE("shader.matrix", "Columns of floats."),
     .description = "`!shader.matrix<f32, 4, 3>` has four columns, each a `vector<3xf32>`.",
     .parameters = "element: type<float>, columns: i32, rows: i32", .interfaces = MICA_INTERFACES(&primitive),
     .verify = verify_matrix},
    {MICA_TYPE("shader.enum", "One of some named cases, which count from zero."),
     .description = "`!shader.enum<\"Mode\", [\"flat\", \"lit\"]>`", .parameters = "name: string, cases: array<string>",
     .interfaces = MICA_INTERFACES(&primitive), .verify = verify_enum},
    {MICA_TYPE("shader.pointer", "The place of one value."), .description = "`!shader.pointer<f32, device>`",
     .parameters = "element: type, space: shader.space", .verify_late = verify_shared_element},
    {MICA_TYPE("shader.array_ref", "The place of an array, and its length."),
     .description = "`!shader.array_ref<f32, device>`", .parameters = "element: type, space: shader.space",
     .verify_late = verify_shared_element},
    {MICA_TYPE("shader.texture", "An image to sample."), .description = "`!shader.texture<f32, d2>`",
     .parameters = "element: type<number>, shape: shader.shape", .verify_late = verify_texel},
    {MICA_TYPE("shader.sampler", "A way to filter and wrap a texture.")},
    {0},
};

static const mica_enum_def enums[] = {
    {MICA_ENUM("shader.space", "Who shares some memory. `constant` memory is only read."),
     .cases = "thread, threadgroup, device, constant", .integer_width = 32},
    {MICA_ENUM("shader.shape", "A texture's dimensions."), .cases = "d1, d2, d3, cube", .integer_width = 32},
    {0},
};

const mica_dialect_def shader_type_part = {MICA_DIALECT_PART, .types = types, .enums = enums};
