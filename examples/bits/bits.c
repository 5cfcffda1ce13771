// A plugin with one op, its folds and a pass that lowers it.
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

// Stated once, this folds constants of any width and lets the interpreter run the op.
static mica_outcome compute_rotate(const mica_op *op, const mica_number *operands, mica_number *results) {
  (void)op;
  mica_number width = {0}, amount = {0}, wrapped = {0};
  mica_int_set_unsigned(&width, operands[0].width, operands[0].width);
  mica_int_rem(&amount, &operands[1], &width, MICA_AS_UNSIGNED);
  mica_int_shl(&results[0], &operands[0], &amount);
  mica_int_sub(&amount, &width, &amount);
  mica_int_shr(&wrapped, &operands[0], &amount, MICA_AS_UNSIGNED);
  mica_int_or(&results[0], &results[0], &wrapped);
  mica_number_clear(&width);
  mica_number_clear(&amount);
  mica_number_clear(&wrapped);
  return MICA_COMPUTED;
}

// All zeros and all ones look the same however far they are turned.
static bool fold_rotate(const mica_op *op, mica_fold *fold) {
  const mica_attr *value = mica_fold_constant(fold, 0);
  return (mica_attr_is_int(value, 0) || mica_attr_is_int(value, -1)) &&
         mica_fold_to_value(fold, mica_op_operand(op, 0));
}

static const mica_op_def ops[] = {
    {
        MICA_OP("bits.rotl", "Rotates left, by an unsigned amount modulo the width."),
        .operands = "value: T, amount: T",
        .results = "result: T",
        .where = "T: integer.signless",
        .traits = "pure",
        .format = "$value `,` $amount attr-dict `:` type($result)",
        .compute = compute_rotate,
        .fold = fold_rotate,
    },
    {0},
};

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(bits.rotl $x (constant 0)) -> $x")},
    {0},
};

static mica_value *build_binary(mica_builder *builder, const char *name, mica_value *left, mica_value *right) {
  return MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(left, right));
}

// Both shifts stay below the width, since a longer one would give poison.
static bool lower_rotate(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *value = mica_op_field(op, "value");
  const mica_type *type = mica_value_type(value);
  if (!mica_type_width(type))
    return mica_rewriter_decline(rewriter, "the width is not known");
  mica_value *width = mica_builder_constant(builder, NULL, mica_attr_int(type, mica_type_width(type)), type);
  mica_value *left = build_binary(builder, "arith.remui", mica_op_field(op, "amount"), width);
  mica_value *right = build_binary(builder, "arith.remui", build_binary(builder, "arith.subi", width, left), width);
  mica_value *high = build_binary(builder, "arith.shli", value, left);
  mica_value *result = build_binary(builder, "arith.ori", high, build_binary(builder, "arith.shrui", value, right));
  mica_op_replace(op, &result, 1);
  return true;
}

static bool run_lowering(mica_op *root, mica_pass *pass) {
  (void)pass;
  static const mica_pattern_def lowerings[] = {{MICA_PATTERN("lower-rotl", "bits.rotl"), .rewrite = lower_rotate}, {0}};
  mica_patterns *set = mica_patterns_create(mica_context_scratch(mica_op_context(root)));
  return mica_patterns_add(set, lowerings) && mica_rewrite_greedily(root, set, NULL);
}

static const mica_pass_def passes[] = {
    {MICA_PASS("lower-bits", "Replaces rotations by shifts."), .run = run_lowering},
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("bits", "Bit tricks."), .depends = "arith", .ops = ops, .patterns = patterns, .passes = passes,
    .parses_in_parallel = true,   // No parse hook keeps state of its own.
    .rewrites_in_parallel = true, // No hook or pattern reaches into another function.
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("bits", load)
