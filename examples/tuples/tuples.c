// A plugin with a dialect of tuples, and a conversion that replaces each tuple by its members.
#include <mica/convert.h>
#include <mica/core.h>
#include <mica/pass.h>

static bool split_tuple(const mica_type *type, mica_list *parts, void *user_data) {
  (void)user_data;
  for (size_t i = 0; i < mica_attr_child_count(mica_type_as_attr(type)); i++)
    mica_list_push(parts, mica_attr_child(mica_type_as_attr(type), i));
  return mica_type_kind_of(type) == MICA_TYPE_TUPLE;
}

static bool flatten_make(mica_op *op, mica_rewriter *rewriter) {
  const mica_value_list all = mica_rewriter_split_values(rewriter, mica_op_operands(op), mica_op_operand_count(op));
  return mica_rewriter_replace_lists(rewriter, op, &all, 1);
}

static bool flatten_get(mica_op *op, mica_rewriter *rewriter) {
  const size_t index = (size_t)mica_attr_int_value(mica_op_attr(op, "index"));
  const mica_value_list member = mica_rewriter_split_part(rewriter, mica_op_field(op, "tuple"), index);
  return mica_rewriter_replace_lists(rewriter, op, &member, 1);
}

static bool flatten(mica_op *root, mica_pass *pass) {
  (void)pass;
  static const mica_pattern_def defs[] = {{MICA_PATTERN("make", "tuple.make"), .rewrite = flatten_make},
                                          {MICA_PATTERN("get", "tuple.get"), .rewrite = flatten_get},
                                          {MICA_PATTERN("signature", NULL), .rewrite = mica_convert_signature},
                                          {0}};
  mica_arena *arena = mica_context_scratch(mica_op_context(root));
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_conversion_add_split_rule(conversion, &(mica_split_rule){MICA_SPLIT_RULE, .split = split_tuple});
  mica_conversion_set_dynamic(conversion, NULL, mica_conversion_has_legal_types, NULL);
  mica_patterns *patterns = mica_patterns_create(arena);
  return mica_patterns_add(patterns, defs) && mica_conversion_apply(conversion, root, patterns, MICA_CONVERT_FULLY);
}

static bool verify_make(const mica_op *op) {
  const size_t count = mica_op_operand_count(op);
  const mica_type *type = mica_type_tuple(mica_op_context(op), mica_value_types(mica_op_operands(op), count), count);
  return mica_value_type(mica_op_result(op, 0)) == type || MICA_OP_ERROR(op, "must give {}", type);
}

static bool verify_get(const mica_op *op) {
  const mica_type *tuple = mica_value_type(mica_op_field(op, "tuple"));
  const size_t index = (size_t)mica_attr_int_value(mica_op_attr(op, "index"));
  return mica_attr_as_type(mica_attr_child(mica_type_as_attr(tuple), index)) ==
             mica_value_type(mica_op_result(op, 0)) ||
         MICA_OP_ERROR(op, "must give the type of member {} of {}", index, tuple);
}

static const mica_op_def ops[] = {
    {MICA_OP("tuple.make", "Makes a tuple of its operands."), .operands = "members*: any", .results = "result: tuple",
     .traits = "pure", .format = "`(` $members `)` attr-dict `:` functional-type($members, $result)",
     .verify = verify_make},
    {MICA_OP("tuple.get", "One member of a tuple."), .operands = "tuple: tuple", .results = "result: any",
     .attributes = "index: i64", .traits = "pure",
     .format = "$tuple `[` $index `]` attr-dict `:` type($tuple) `->` type($result)", .verify = verify_get},
    {0},
};

static const mica_pass_def passes[] = {
    {MICA_PASS("flatten-tuples", "Replaces tuples by their members."), .anchor = "builtin.module", .run = flatten},
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("tuple", "Tuples."), .ops = ops, .passes = passes, .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("tuples", load)
