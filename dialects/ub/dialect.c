// Poison, which folds of any dialect may give, and code that is never reached.
#include <mica/core.h>
#include <mica/run.h>
#include <mica/ub.h>

static const mica_attr *poison(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_attr_get(context, "ub.poison", NULL, 0);
}

static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  return mica_attr_is_poison(value) ? MICA_BUILD_VALUE(builder, "ub.poison", MICA_RESULTS(type)) : NULL;
}

static bool evaluate_unreachable(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                 mica_datum *results) {
  (void)op, (void)operands, (void)results;
  return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "was reached");
}

static const mica_evaluation_interface unreachable_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                 .evaluate = evaluate_unreachable};

static const mica_attr_def attrs[] = {
    {MICA_ATTR("ub.poison", "The constant that stands for poison of any type.")},
    {0},
};

static const mica_op_def ops[] = {
    {MICA_OP("ub.poison", "A value that must not decide anything."),
     .description = "Arithmetic on poison gives poison, and to branch on it is undefined behaviour. An optimizer may "
                    "put any value in its place.",
     .attributes = "value: #ub.poison = <>", .results = "result: any", .traits = "pure, constant",
     .format = "attr-dict (`<` $value^ `>`)? `:` type($result)"},
    {MICA_OP("ub.unreachable", "Ends a block whose end it is undefined behaviour to reach."), .traits = "terminator",
     .format = "attr-dict", .interfaces = MICA_INTERFACES(&unreachable_evaluation)},
    {0},
};

const mica_dialect_def *mica_ub_dialect(void) {
  static const mica_dialect_def def = {MICA_DIALECT("ub", "Undefined behaviour."),
                                       .parses_in_parallel = true,
                                       .rewrites_in_parallel = true,
                                       .ops = ops,
                                       .attrs = attrs,
                                       .materialize = materialize,
                                       .poison = poison};
  return &def;
}
