// A plugin as it was written for ABI version 1. It is never edited: every release must build and load it.
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

static const mica_enum_def enums[] = {
    {MICA_ENUM("units.unit", "What is measured."), .cases = "metre, second"},
    {MICA_ENUM("units.care", "How exact a sum is."), .cases = "exact, rough"},
    {0},
};

static const mica_attr_def types[] = {
    {MICA_TYPE("units.quantity", "A number with a unit."), .parameters = "unit: units.unit", .format = "`<` $unit `>`"},
    {MICA_TYPE("units.ratio", "A number with none.")},
    {0},
};

static bool fold_negate(const mica_op *op, mica_fold *fold) {
  const mica_op *inner = mica_value_op(mica_op_operand(op, 0));
  return mica_op_is(inner, "units.negate") && mica_fold_to_value(fold, mica_op_operand(inner, 0));
}

static bool verify_scale(const mica_op *op) {
  const mica_attr *factor = mica_op_attr(op, "factor");
  return mica_attr_int_value(factor) > 0 || MICA_OP_ERROR(op, "cannot scale by {}", mica_attr_int_value(factor));
}

#define QUANTITIES .results = "result: T", .where = "T: !units.quantity"

static const mica_op_def ops[] = {
    {MICA_OP("units.add", "Adds."), .operands = "lhs: T, rhs: T", QUANTITIES, .attributes = "care: units.care = exact",
     .traits = "pure, commutative", .format = "$lhs `,` $rhs ($care^)? attr-dict `:` qualified(type($result))"},
    {MICA_OP("units.negate", "Negates."), .operands = "value: T", QUANTITIES, .traits = "pure",
     .format = "$value attr-dict `:` qualified(type($result))", .fold = fold_negate},
    {MICA_OP("units.scale", "Multiplies by a positive constant."), .operands = "value: T", QUANTITIES,
     .attributes = "factor: i64", .traits = "pure",
     .format = "$value `by` $factor attr-dict `:` qualified(type($result))", .verify = verify_scale},
    {0},
};

static bool double_by_scaling(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_operand(op, 0) != mica_op_operand(op, 1))
    return mica_rewriter_decline(rewriter, "the operands differ");
  const mica_attr *two = mica_attr_int(mica_type_int(mica_op_context(op), 64), 2);
  mica_value *scaled = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "units.scale",
                                        MICA_OPERANDS(mica_op_operand(op, 0)), MICA_NAMED_ATTRS({"factor", two}));
  mica_op_replace(op, &scaled, 1);
  return true;
}

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(units.add $x (units.add (units.negate $x) $y)) -> $y")},
    {MICA_PATTERN("double-by-scaling", "units.add"), .rewrite = double_by_scaling},
    {0},
};

static bool set_care(mica_op *root, mica_pass *pass) {
  const uint64_t care = (uint64_t)mica_pass_option_int(pass, "care");
  MICA_EACH_NESTED_OP (op, root) {
    if (mica_op_is(op, "units.add"))
      mica_op_set_attr(op, "care", mica_attr_enum(mica_op_context(op), "units.care", care));
  }
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("units-set-care", "Sets the care of every sum."), .options = "care: exact | rough = exact",
     .run = set_care},
    {0},
};

static bool load(mica_context *context, void *user_data) {
  static const mica_dialect_def dialect = {MICA_DIALECT("units", "Quantities."),
                                           .ops = ops,
                                           .types = types,
                                           .enums = enums,
                                           .patterns = patterns,
                                           .passes = passes};
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("units", load)
