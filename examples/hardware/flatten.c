// Replaces each port, wire and register of a struct type by one for each leaf of that struct: `b` by `b.x` and `b.y`.
// Other ops keep their structs, which the conversion makes and takes apart for them. Most of that then folds away.
#include "hardware.h"

#include <mica/convert.h>
#include <mica/pass.h>

static bool split_struct(const mica_type *type, mica_list *parts, void *user_data) {
  (void)user_data;
  for (size_t i = 0; i < hw_member_count(type); i++)
    mica_list_push(parts, hw_member_type(type, i));
  return mica_type_is(type, "hw.struct");
}

static mica_value *join_struct(mica_builder *builder, const mica_type *type, mica_value_list parts, void *user_data) {
  (void)user_data;
  return MICA_BUILD_VALUE(builder, "hw.struct_create", MICA_FIELDS({"members", parts.items, parts.count}),
                          MICA_RESULTS(type));
}

static mica_value *extract_member(mica_builder *builder, mica_value *whole, size_t index, void *user_data) {
  (void)user_data;
  return MICA_BUILD_VALUE(builder, "hw.struct_extract", MICA_OPERANDS(whole),
                          MICA_NAMED_ATTRS({"member", hw_member_name(mica_value_type(whole), index)}));
}

// An array stays whole, even one of structs.
static const mica_type *keep_array(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  return mica_type_is(type, "hw.array") ? type : NULL;
}

static void list_leaves(const mica_attr *name, const mica_type *type, mica_list *names) {
  if (!mica_type_is(type, "hw.struct"))
    mica_list_push(names, name);
  for (size_t i = 0; i < hw_member_count(type); i++)
    list_leaves(hw_join_names(name, hw_member_name(type, i)), hw_member_type(type, i), names);
}

static void flatten_names(mica_op *op, const char *side, const mica_type *const *types) {
  mica_context *context = mica_op_context(op);
  const mica_attr *names = mica_op_attr(op, side);
  mica_list *leaves = mica_list_create(mica_context_scratch(context));
  for (size_t i = 0; i < mica_attr_child_count(names); i++)
    list_leaves(mica_attr_child(names, i), types[i], leaves);
  mica_op_set_attr(op, side, mica_attr_array(context, mica_list_items(leaves), mica_list_count(leaves)));
}

static bool flatten_ports(mica_op *op, mica_rewriter *rewriter) {
  flatten_names(op, "input_names", mica_type_inputs(hw_signature(op)));
  flatten_names(op, "output_names", mica_type_results(hw_signature(op)));
  return hw_repeated_port(op) ? mica_rewriter_decline(rewriter, "two ports would have one name")
                              : mica_convert_signature(op, rewriter);
}

// Each copy is like the op in all but its input and its name, so those of a register share its clock.
static bool flatten_signal(mica_op *op, mica_rewriter *rewriter) {
  mica_context *context = mica_op_context(op);
  mica_value *input = mica_op_field(op, "input");
  mica_list *names = mica_list_create(mica_context_scratch(context));
  list_leaves(mica_op_attr(op, "name"), mica_value_type(input), names);
  const mica_value_list leaves = mica_rewriter_split_value(rewriter, input);
  mica_value **copies = MICA_SCRATCH(context, mica_value *, leaves.count);
  for (size_t i = 0; i < leaves.count; i++)
    copies[i] = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), NULL, .like = op,
                                 MICA_FIELDS(MICA_FIELD("input", leaves.items[i])),
                                 MICA_NAMED_ATTRS({"name", mica_list_at(names, i)}));
  return mica_rewriter_replace_lists(rewriter, op, &(mica_value_list){copies, leaves.count}, 1);
}

static const mica_pattern_def flattenings[] = {
    {MICA_PATTERN("flatten-ports", "hw.module, hw.instance"), .rewrite = flatten_ports},
    {MICA_PATTERN("flatten-outputs", "hw.output"), .rewrite = mica_convert_signature},
    {MICA_PATTERN("flatten-signal", "hw.wire, hw.reg"), .rewrite = flatten_signal},
    {0},
};

static const mica_split_rule structs = {MICA_SPLIT_RULE, .split = split_struct, .join = join_struct,
                                        .extract = extract_member};

static bool flatten(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_arena *arena = mica_context_scratch(mica_op_context(root));
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_conversion_add_split_rule(conversion, &structs);
  mica_conversion_add_type_rule(conversion, keep_array, NULL);
  mica_conversion_set_legal(conversion, NULL);
  mica_conversion_set_dynamic(conversion, "hw.module, hw.instance, hw.output, hw.wire, hw.reg",
                              mica_conversion_has_legal_types, NULL);
  mica_patterns *patterns = mica_patterns_create(arena);
  return mica_patterns_add(patterns, flattenings) &&
         mica_conversion_apply(conversion, root, patterns, MICA_CONVERT_FULLY) &&
         mica_rewrite_greedily(root, NULL, NULL);
}

static const mica_pass_def passes[] = {
    {MICA_PASS("hw-flatten-structs", "Replaces ports, wires and registers of structs by their members."),
     .anchor = "builtin.module", .run = flatten},
    {0},
};

const mica_dialect_def hw_flatten = {MICA_DIALECT_PART, .passes = passes};
