// The ops of `shader`, and those of `generic` that work on structs.
#include "writer.h"

static uint32_t number_in(const writer *w, const char *attribute) {
  return (uint32_t)mica_attr_int_value(mica_op_attr(w->op, attribute));
}

static datum operand_place(const writer *w, const char *field) {
  return spirv_datum(w, mica_op_field(w->op, field));
}

static void need_compute(writer *w, const char *what) {
  if (!mica_op_is(w->entry, "shader.compute"))
    REFUSE(w, "only a compute shader has {}, and @{} is none", what,
           mica_attr_string_value(mica_symbol_name(w->entry)));
}

static uint32_t field_index(const writer *w, const mica_type *structure) {
  uint32_t index = 0;
  while (
      !mica_str_equal(mica_struct_field_name(structure, index), mica_attr_string_value(mica_op_attr(w->op, "field"))))
    index++;
  return index;
}

// Memory

static uint32_t write_variable(writer *w, const translation *how) {
  (void)how;
  const mica_type *type = spirv_result_type(w);
  const mica_str name = mica_attr_string_value(mica_op_attr(w->op, "name"));
  datum place = {.pointee = spirv_handle(w, mica_shader_element(type), PLAIN),
                 .storage = SpvStorageClassFunction,
                 .layout = PLAIN};
  if (mica_shader_space_of(type) == MICA_SPACE_THREADGROUP) {
    need_compute(w, "threadgroup memory");
    place.storage = SpvStorageClassWorkgroup;
    place.id = spirv_global(w, place.pointee, place.storage, name);
  } else {
    place.id = spirv_define(w, LOCALS, SpvOpVariable, spirv_pointer_type(w, place.pointee, place.storage),
                            WORDS(place.storage));
    spirv_name(w, place.id, name);
  }
  spirv_bind(w, mica_op_result(w->op, 0), place);
  return 0;
}

static uint32_t load(writer *w, datum place) {
  return spirv_define(w, BODY, SpvOpLoad, spirv_handle_id(w, place.pointee), &place.id, 1);
}

static uint32_t write_load(writer *w, const translation *how) {
  (void)how;
  const datum place = operand_place(w, "pointer");
  const mica_type_handle plain = spirv_handle(w, spirv_result_type(w), PLAIN);
  return spirv_convert(w, load(w, place), spirv_result_type(w), place.pointee, plain);
}

static uint32_t write_store(writer *w, const translation *how) {
  (void)how;
  const datum place = operand_place(w, "pointer");
  const mica_type *type = spirv_operand_type(w, 0);
  EMIT(w, BODY, SpvOpStore, place.id,
       spirv_convert(w, spirv_operand(w, 0), type, spirv_handle(w, type, PLAIN), place.pointee));
  return 0;
}

static uint32_t write_access(writer *w, const translation *how) {
  (void)how;
  const uint32_t index = mica_op_is(w->op, "shader.member")
                             ? spirv_word(w, field_index(w, mica_shader_element(spirv_operand_type(w, 0))))
                             : spirv_operand(w, 1);
  datum place = operand_place(w, "base");
  place.pointee = spirv_handle(w, mica_shader_element(spirv_result_type(w)), place.layout);
  place.id = spirv_define(w, BODY, SpvOpAccessChain, spirv_pointer_type(w, place.pointee, place.storage),
                          WORDS(place.id, index));
  spirv_bind(w, mica_op_result(w->op, 0), place);
  return 0;
}

static uint32_t write_same(writer *w, const translation *how) {
  (void)how;
  spirv_bind(w, mica_op_result(w->op, 0), spirv_datum(w, mica_op_operand(w->op, 0)));
  return 0;
}

static uint32_t write_count(writer *w, const translation *how) {
  (void)how;
  const datum array = operand_place(w, "array");
  const uint32_t length = mica_type_registry_at(w->registry, array.pointee)->length;
  return length ? spirv_word(w, length) : COMPUTE(w, SpvOpArrayLength, spirv_result_type(w), array.buffer, 0);
}

// Atomics are relaxed.
static uint32_t write_atomic(writer *w, const translation *how) {
  static const SpvOp opcodes[] = {SpvOpAtomicExchange, SpvOpAtomicIAdd, SpvOpAtomicISub, SpvOpAtomicSMin,
                                  SpvOpAtomicUMin,     SpvOpAtomicSMax, SpvOpAtomicUMax, SpvOpAtomicAnd,
                                  SpvOpAtomicOr,       SpvOpAtomicXor};
  const datum place = operand_place(w, "pointer");
  const uint32_t scope = spirv_word(w, place.storage == SpvStorageClassWorkgroup ? SpvScopeWorkgroup : SpvScopeDevice);
  const uint32_t order = spirv_word(w, SpvMemorySemanticsMaskNone);
  if (how->code == SpvOpAtomicCompareExchange)
    return COMPUTE(w, how->code, spirv_result_type(w), place.id, scope, order, order, spirv_operand(w, 2),
                   spirv_operand(w, 1));
  return COMPUTE(w, opcodes[number_in(w, "kind")], spirv_result_type(w), place.id, scope, order, spirv_operand(w, 1));
}

static uint32_t write_barrier(writer *w, const translation *how) {
  (void)how;
  need_compute(w, "barriers");
  w->has_barrier = true;
  const uint32_t scope = spirv_word(w, SpvScopeWorkgroup);
  EMIT(w, BODY, SpvOpControlBarrier, scope, scope,
       spirv_word(w, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask |
                         SpvMemorySemanticsUniformMemoryMask));
  return 0;
}

// Composites

// A vector must be made of at least two parts.
static uint32_t write_construct(writer *w, const translation *how) {
  const bool is_copy = mica_op_operand_count(w->op) == 1 && spirv_operand_type(w, 0) == spirv_result_type(w);
  return is_copy ? spirv_operand(w, 0) : spirv_write_as_is(w, how);
}

static uint32_t write_splat(writer *w, const translation *how) {
  const uint32_t lane = spirv_operand(w, 0), lanes[] = {lane, lane, lane, lane},
                 type = spirv_type(w, spirv_result_type(w));
  return w->has_failed ? 0 : spirv_define(w, BODY, how->code, type, lanes, mica_shader_length(spirv_result_type(w)));
}

static uint32_t write_extract(writer *w, const translation *how) {
  const uint32_t index =
      mica_op_is(w->op, "generic.extract") ? field_index(w, spirv_operand_type(w, 0)) : number_in(w, "index");
  return COMPUTE(w, how->code, spirv_result_type(w), spirv_operand(w, 0), index);
}

static uint32_t write_insert(writer *w, const translation *how) {
  return COMPUTE(w, how->code, spirv_result_type(w), spirv_operand(w, 0), spirv_operand(w, 1), number_in(w, "index"));
}

static uint32_t write_swizzle(writer *w, const translation *how) {
  const mica_attr *lanes = mica_op_attr(w->op, "lanes");
  uint32_t words[6] = {spirv_operand(w, 0), spirv_operand(w, 0)};
  for (size_t i = 0; i < mica_elements_count(lanes); i++)
    words[2 + i] = (uint32_t)mica_elements_int(lanes, i);
  return spirv_define(w, BODY, how->code, spirv_type(w, spirv_result_type(w)), words, 2 + mica_elements_count(lanes));
}

static uint32_t write_case(writer *w, const translation *how) {
  (void)how;
  const mica_attr *cases = mica_type_parameter(spirv_result_type(w), "cases");
  uint32_t index = 0;
  while (mica_attr_child(cases, index) != mica_op_attr(w->op, "name"))
    index++;
  return spirv_word(w, index);
}

static uint32_t write_product(writer *w, const translation *how) {
  (void)how;
  // By whether the left is a matrix, and whether the right is a scalar, a vector or a matrix.
  static const SpvOp opcodes[2][3] = {{SpvOpVectorTimesScalar, SpvOpNop, SpvOpVectorTimesMatrix},
                                      {SpvOpMatrixTimesScalar, SpvOpMatrixTimesVector, SpvOpMatrixTimesMatrix}};
  const mica_type *rhs = spirv_operand_type(w, 1);
  const size_t rank = mica_type_is(rhs, "shader.matrix") ? 2 : mica_type_is_shaped(rhs);
  return COMPUTE(w, opcodes[mica_type_is(spirv_operand_type(w, 0), "shader.matrix")][rank], spirv_result_type(w),
                 spirv_operand(w, 0), spirv_operand(w, 1));
}

// The pipeline

static uint32_t write_builtin(writer *w, const translation *how) {
  (void)how;
  const mica_attr *kind = mica_op_attr(w->op, "kind");
  if (!mica_shader_has_builtin(w->entry, kind, false))
    return REFUSE(w, "{} is no input of @{}", kind, mica_attr_string_value(mica_symbol_name(w->entry)));
  return spirv_load_builtin(w, kind, spirv_result_type(w));
}

static uint32_t write_specialization(writer *w, const translation *how) {
  (void)how;
  return spirv_specialization(w, w->op);
}

static uint32_t write_sample(writer *w, const translation *how) {
  (void)how;
  const mica_type *pair = mica_type_tuple(w->context, mica_value_types(mica_op_operands(w->op), 2), 2);
  const uint32_t image = load(w, operand_place(w, "texture")), sampler = load(w, operand_place(w, "sampler"));
  const uint32_t both =
      spirv_define(w, BODY, SpvOpSampledImage, spirv_handle_id(w, spirv_leaf_handle(w, pair)), WORDS(image, sampler));
  const bool has_level = mica_op_field(w->op, "level") != NULL;
  if (!has_level && mica_op_is(w->entry, "shader.fragment"))
    return COMPUTE(w, SpvOpImageSampleImplicitLod, spirv_result_type(w), both, spirv_operand(w, 2));
  const uint32_t level = has_level ? spirv_operand(w, 3)
                                   : spirv_constant(w, mica_attr_float(mica_type_float(w->context, MICA_FLOAT_F32), 0));
  return COMPUTE(w, SpvOpImageSampleExplicitLod, spirv_result_type(w), both, spirv_operand(w, 2),
                 SpvImageOperandsLodMask, level);
}

const translation spirv_shader_ops[] = {
    {"shader.variable", write_variable, 0, 0},
    {"shader.load", write_load, 0, 0},
    {"shader.store", write_store, 0, 0},
    {"shader.member", write_access, 0, 0},
    {"shader.element", write_access, 0, 0},
    {"shader.reference", write_same, 0, 0},
    {"shader.count", write_count, 0, 0},
    {"shader.atomic", write_atomic, 0, 0},
    {"shader.compare_exchange", write_atomic, SpvOpAtomicCompareExchange, 0},
    {"shader.barrier", write_barrier, 0, 0},
    {"shader.construct", write_construct, SpvOpCompositeConstruct, 0},
    {"generic.construct", spirv_write_as_is, SpvOpCompositeConstruct, 0},
    {"shader.splat", write_splat, SpvOpCompositeConstruct, 0},
    {"shader.extract", write_extract, SpvOpCompositeExtract, 0},
    {"generic.extract", write_extract, SpvOpCompositeExtract, 0},
    {"shader.insert", write_insert, SpvOpCompositeInsert, 0},
    {"shader.swizzle", write_swizzle, SpvOpVectorShuffle, 0},
    {"shader.case", write_case, 0, 0},
    {"shader.ordinal", write_same, 0, 0},
    {"shader.product", write_product, 0, 0},
    {"shader.transpose", spirv_write_as_is, SpvOpTranspose, 0},
    {"shader.dot", spirv_write_as_is, SpvOpDot, 0},
    {"shader.builtin", write_builtin, 0, 0},
    {"shader.specialization", write_specialization, 0, 0},
    {"shader.sample", write_sample, 0, 0},
    {0},
};
