// What a shader gets from the pipeline around it: built-in values, specialization constants and texture samples.
#include "parts.h"

enum { VERTEX_IN = 1, VERTEX_OUT = 2, FRAGMENT_IN = 4, FRAGMENT_OUT = 8, COMPUTE_IN = 16 };

// In the order of the enum's cases.
static const struct builtin {
  uint8_t uses;
  bool is_float;
  uint8_t width, lanes;
} builtins[] = {
    {VERTEX_OUT | FRAGMENT_IN, true, 32, 4}, // position
    {VERTEX_OUT, true, 32, 1},               // point_size
    {VERTEX_IN, false, 32, 1},               // vertex_index
    {VERTEX_IN, false, 32, 1},               // instance_index
    {FRAGMENT_IN, false, 1, 1},              // front_facing
    {FRAGMENT_OUT, true, 32, 1},             // depth
    {COMPUTE_IN, false, 32, 3},              // global_id
    {COMPUTE_IN, false, 32, 3},              // local_id
    {COMPUTE_IN, false, 32, 1},              // local_index
    {COMPUTE_IN, false, 32, 3},              // workgroup_id
    {COMPUTE_IN, false, 32, 3},              // workgroup_count
};

static const mica_type *lanes_of(const mica_type *element, int64_t count) {
  return count == 1 ? element : shader_vector(element, count);
}

const mica_type *shader_builtin_type(const mica_attr *builtin) {
  mica_context *context = mica_attr_context(builtin);
  const struct builtin *facts = &builtins[mica_attr_int_value(builtin)];
  return lanes_of(facts->is_float ? mica_type_float(context, MICA_FLOAT_F32) : mica_type_int(context, facts->width),
                  facts->lanes);
}

bool mica_shader_has_builtin(const mica_op *entry, const mica_attr *builtin, bool is_output) {
  const uint32_t use = mica_op_is(entry, "shader.vertex")                  ? (is_output ? VERTEX_OUT : VERTEX_IN)
                       : mica_op_is(entry, "shader.fragment")              ? (is_output ? FRAGMENT_OUT : FRAGMENT_IN)
                       : mica_op_is(entry, "shader.compute") && !is_output ? COMPUTE_IN
                                                                           : 0;
  return mica_attr_is(builtin, "shader.builtin") && builtins[mica_attr_int_value(builtin)].uses & use;
}

static bool relate_builtin(mica_relation *relation) {
  return mica_relation_narrow(relation, "result", 0, shader_builtin_type(mica_relation_attr(relation, "kind")));
}

static bool relate_sample(mica_relation *relation) {
  static const int64_t coordinates[] = {1, 2, 3, 3};
  const mica_type *texture = shader_known_type(relation, "texture");
  const mica_type *f32 = mica_type_float(mica_relation_context(relation), MICA_FLOAT_F32);
  const int64_t count = coordinates[mica_attr_int_value(mica_type_parameter(texture, "shape"))];
  return !texture || (mica_relation_narrow(relation, "coordinates", 0, lanes_of(f32, count)) &&
                      mica_relation_narrow(relation, "result", 0, shader_vector(mica_shader_element(texture), 4)));
}

static bool verify_specialization(const mica_op *op) {
  return mica_attr_int_value(mica_op_attr(op, "id")) >= 0 || MICA_OP_ERROR(op, "needs an id that is not negative");
}

static const mica_op_def ops[] = {
    {MICA_OP("shader.builtin", "A value that the stage gives each thread."), .results = "result: any",
     .attributes = "kind: shader.builtin", .traits = "pure", .format = "enum($kind) attr-dict",
     .relate = relate_builtin},
    {MICA_OP("shader.specialization", "A constant that is set when a pipeline is made, with its id and its default."),
     .results = "result: T", .attributes = "id: i32, name?: string, value: typed<T> & (int | float)",
     .where = "T: number", .traits = "pure", .format = "$id ($name^)? `=` $value attr-dict",
     .verify = verify_specialization},
    {MICA_OP("shader.sample", "Reads a texture through a sampler."),
     .description = "With no `level` of detail, a fragment shader works it out and other stages take level zero.",
     .operands = "texture: !shader.texture, sampler: !shader.sampler, coordinates: like<f32>, level?: f32",
     .results = "result: vector", .traits = "reads(texture)",
     .format = "$texture `,` $sampler `,` $coordinates (`level` $level^)? attr-dict `:` qualified(type($texture))",
     .relate = relate_sample},
    {MICA_OP("shader.discard", "Ends a fragment's thread, and drops the fragment."), .format = "attr-dict"},
    {0},
};

static const mica_enum_def enums[] = {
    {MICA_ENUM("shader.builtin", "A value that passes between a stage and the pipeline with no location."),
     .cases = "position, point_size, vertex_index, instance_index, front_facing, depth, global_id, local_id, "
              "local_index, workgroup_id, workgroup_count"},
    {0},
};

const mica_dialect_def shader_stage_part = {MICA_DIALECT_PART, .ops = ops, .enums = enums};
