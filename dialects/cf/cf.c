// The ops of the `cf` dialect. Their `successors` say which operands go where, so the verifier checks those itself.
#include <mica/cf.h>

#include "ops.h"

cf_target cf_target_of(const mica_op *branch, size_t successor) {
  mica_range range;
  mica_branch_operands(branch, successor, &range);
  mica_value **values = MICA_SCRATCH(mica_op_context(branch), mica_value *, range.count);
  for (size_t i = 0; i < range.count; i++)
    values[i] = mica_op_operand(branch, range.start + i);
  return (cf_target){mica_op_successor(branch, successor), values, range.count};
}

static bool verify_weights(const mica_op *op) {
  const mica_attr *weights = mica_op_attr(op, "branch_weights");
  const uint64_t count = mica_elements_count(weights);
  if (!count)
    return true;
  if (count != 2)
    return MICA_OP_ERROR(op, "needs a weight for each of its 2 successors, but has {}", count);
  return mica_elements_int(weights, 0) || mica_elements_int(weights, 1) ||
         MICA_OP_ERROR(op, "needs a weight that is not zero");
}

static bool choose_by_condition(const mica_op *op, const mica_attr *const *constants, size_t *successor) {
  (void)op;
  *successor = mica_attr_is_int(constants[0], 0);
  return mica_attr_kind_of(constants[0]) == MICA_ATTR_INTEGER;
}

static bool verify_switch(const mica_op *op) {
  const mica_attr *values = mica_op_attr(op, "case_values");
  const mica_type *flag = mica_value_type(mica_op_operand(op, 0));
  const uint64_t cases = mica_op_successor_count(op) - 1;
  const uint64_t groups = mica_elements_count(mica_op_attr(op, "case_operand_segments"));
  if (values && mica_elements_type(values) != flag)
    return MICA_OP_ERROR(op, "switches on {}, but its cases are {}", flag, mica_elements_type(values));
  if (mica_elements_count(values) != cases)
    return MICA_OP_ERROR(op, "has {} case values for {} case successors", mica_elements_count(values), cases);
  return groups == cases || MICA_OP_ERROR(op, "has {} groups of operands for {} case successors", groups, cases);
}

size_t cf_switch_successor(const mica_op *op, const mica_number *flag) {
  const mica_attr *values = mica_op_attr(op, "case_values");
  mica_number value = {0};
  size_t successor = 0;
  for (size_t i = 0; !successor && mica_elements_get_number(values, i, &value); i++)
    successor = mica_number_equal(&value, flag) ? i + 1 : 0;
  mica_number_clear(&value);
  return successor;
}

static bool choose_by_flag(const mica_op *op, const mica_attr *const *constants, size_t *successor) {
  mica_number flag = {0};
  if (!mica_attr_get_number(constants[0], &flag))
    return false;
  *successor = cf_switch_successor(op, &flag);
  mica_number_clear(&flag);
  return true;
}

static const mica_branch_interface conditional_branch = {MICA_IMPLEMENT_BRANCH, .choose = choose_by_condition};
static const mica_branch_interface switch_branch = {MICA_IMPLEMENT_BRANCH, .choose = choose_by_flag};

static const mica_op_def ops[] = {
    {
        MICA_OP("cf.br", "Branches to a block."),
        .operands = "arguments*: any",
        .successors = "dest(arguments)",
        .traits = "pure, terminator",
        .format = "$dest (`(` $arguments^ `:` type($arguments) `)`)? attr-dict",
    },

    {
        MICA_OP("cf.cond_br", "Branches to one of two blocks."),
        .operands = "condition: i1, true_arguments*: any, false_arguments*: any",
        .attributes = "branch_weights?: dense_array<i32>",
        .successors = "true_dest(true_arguments), false_dest(false_arguments)",
        .traits = "pure, terminator",
        .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
                  "$true_dest (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,` "
                  "$false_dest (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict",
        .interfaces = MICA_INTERFACES(&conditional_branch, &cf_conditional_evaluation),
        .verify = verify_weights,
    },

    {
        MICA_OP("cf.switch", "Branches to the block of the first case that equals an integer, or else to the default."),
        .operands = "flag: integer, default_arguments*: any, case_arguments**(case_operand_segments): any",
        .attributes = "case_values?: dense<integer>, case_operand_segments: dense_array<i32>",
        .successors = "default_dest(default_arguments), case_dests*(case_arguments)",
        .traits = "pure, terminator",
        .interfaces = MICA_INTERFACES(&switch_branch, &cf_switch_evaluation),
        .verify = verify_switch,
        .parse = cf_switch_parse,
        .print = cf_switch_print,
    },

    {
        MICA_OP("cf.assert", "Stops the program with a message unless a condition holds."),
        .operands = "condition: i1",
        .attributes = "msg: string",
        .traits = "writes",
        .format = "$condition `,` $msg attr-dict",
        .interfaces = MICA_INTERFACES(&cf_assert_evaluation),
    },
    {0},
};

const mica_dialect_def *mica_cf_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("cf", "Branches between blocks."),
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .depends = "arith",
      .ops = ops,
      .patterns = cf_patterns,
  };
  return &dialect;
}
