// A plugin with one pass, which is a dialect conversion: it turns indices into 32-bit integers.
#include <mica/convert.h>
#include <mica/core.h>
#include <mica/pass.h>

static const mica_type *narrow_index(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  return mica_type_kind_of(type) == MICA_TYPE_INDEX ? mica_type_int(mica_type_context(type), 32) : NULL;
}

static mica_value *cast_index(mica_builder *builder, mica_value *value, const mica_type *type, void *user_data) {
  (void)user_data;
  if (!mica_type_is_a(type, "fixed"))
    return NULL;
  return MICA_BUILD_VALUE(builder, "arith.index_cast", MICA_OPERANDS(value), MICA_RESULTS(type));
}

static bool lower_binary(mica_op *op, mica_rewriter *rewriter) {
  mica_value **operands = mica_rewriter_convert_operands(rewriter, op);
  mica_value *result = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), mica_rewriter_user_data(rewriter),
                                        MICA_OPERANDS(operands[0], operands[1]));
  return mica_rewriter_replace(rewriter, op, &result, 1);
}

static bool lower_constant(mica_op *op, mica_rewriter *rewriter) {
  const int64_t value = mica_attr_int_value(mica_op_attr(op, "value"));
  if (value < INT32_MIN || value > INT32_MAX)
    return mica_rewriter_decline(rewriter, "the value needs more than 32 bits");
  const mica_type *type = mica_rewriter_convert_type(rewriter, mica_value_type(mica_op_result(op, 0)));
  mica_value *result = mica_builder_constant(mica_rewriter_builder(rewriter), NULL, mica_attr_int(type, value), type);
  return mica_rewriter_replace(rewriter, op, &result, 1);
}

static const mica_pattern_def lowerings[] = {
    {MICA_PATTERN("lower-add", "index.add"), .rewrite = lower_binary, .user_data = "arith.addi"},
    {MICA_PATTERN("lower-mul", "index.mul"), .rewrite = lower_binary, .user_data = "arith.muli"},
    {MICA_PATTERN("lower-constant", "index.constant"), .rewrite = lower_constant},
    {MICA_PATTERN("narrow-signature", "func.func, func.call, func.return"), .rewrite = mica_convert_signature},
    {0},
};

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_arena *arena = mica_context_scratch(mica_op_context(root));
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_conversion_set_illegal(conversion, "index");
  mica_conversion_set_dynamic(conversion, "func", mica_conversion_has_legal_types, NULL);
  mica_conversion_add_type_rule(conversion, narrow_index, NULL);
  mica_conversion_add_materializer(conversion, cast_index, NULL);
  mica_patterns *patterns = mica_patterns_create(arena);
  return mica_patterns_add(patterns, lowerings) &&
         mica_conversion_apply(conversion, root, patterns, MICA_CONVERT_PARTIALLY);
}

static const mica_pass_def passes[] = {
    {MICA_PASS("narrow-indices", "Replaces indices by 32-bit integers."), .anchor = "builtin.module", .run = run},
    {0},
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_pass_register(context, passes);
}

MICA_PLUGIN("narrow", load)
