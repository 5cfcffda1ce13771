// Applying a rule: each is a pattern that converts the op's operands and types, runs the rule on them or on each of
// their innermost vectors, and replaces the op.
#include "run.h"

typedef struct bound_rule {
  mica_llvm_rule rule;
  lowering_run *run;
} bound_rule;

static bool run_rule(const mica_llvm_rule *rule, mica_llvm_site *site) {
  if (rule->lower)
    return rule->lower(site);
  if (rule->build)
    return (site->results[0] = rule->build(site)) != NULL;
  const mica_op *made = mica_llvm_build_like(site, rule->to);
  return made &&
         mica_op_copy_results(made, site->results, mica_op_result_count(site->op)) == mica_op_result_count(site->op);
}

// Vectors of several dimensions

static bool is_array_of_vectors(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_VECTOR && mica_type_rank(mica_value_type(value)) > 1;
}

static bool advance(int64_t *position, const int64_t *shape, size_t rank) {
  for (size_t i = rank; i-- > 0; position[i] = 0)
    if (++position[i] < shape[i])
      return true;
  return false;
}

static bool run_unrolled(const mica_llvm_rule *rule, const whole_site *outer) {
  const mica_llvm_site *whole = &outer->site;
  mica_context *context = outer->run->context;
  const size_t operand_count = mica_op_operand_count(whole->op), result_count = mica_op_result_count(whole->op);
  const mica_type *type = mica_value_type(mica_op_result(whole->op, 0));
  const size_t rank = mica_type_rank(type) - 1;
  int64_t *position = MICA_SCRATCH(context, int64_t, rank);
  whole_site inner = *outer;
  mica_llvm_site *piece = &inner.site;
  piece->operands = MICA_SCRATCH(context, mica_value *, operand_count);
  piece->types = MICA_SCRATCH(context, const mica_type *, result_count);
  piece->results = MICA_SCRATCH(context, mica_value *, result_count);
  for (size_t i = 0; i < result_count; i++) {
    whole->results[i] = MICA_BUILD_VALUE(whole->builder, "llvm.mlir.poison", MICA_RESULTS(whole->types[i]));
    for (piece->types[i] = whole->types[i]; mica_type_is(piece->types[i], "llvm.array");)
      piece->types[i] = mica_llvm_member(piece->types[i], 0);
  }
  do {
    for (size_t i = 0; i < operand_count; i++)
      piece->operands[i] = mica_llvm_extract(whole->builder, whole->operands[i], position,
                                             is_array_of_vectors(mica_op_operand(whole->op, i)) ? rank : 0);
    if (mica_context_is_halted(context) || !run_rule(rule, piece))
      return false;
    for (size_t i = 0; i < result_count; i++)
      whole->results[i] = mica_llvm_insert(whole->builder, whole->results[i], piece->results[i], position, rank);
  } while (advance(position, mica_type_shape(type), rank));
  return true;
}

// The pattern

static bool is_foreign_float(const mica_value *value) {
  const mica_type *type = mica_type_scalar(mica_value_type(value));
  type = mica_type_kind_of(type) == MICA_TYPE_COMPLEX ? mica_type_element(type) : type;
  return mica_type_kind_of(type) == MICA_TYPE_FLOAT && !llvm_is_float(type);
}

static bool has_foreign_float(const mica_op *op) {
  bool has_any = false;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    has_any |= is_foreign_float(mica_op_result(op, i));
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    has_any |= is_foreign_float(mica_op_operand(op, i));
  return has_any;
}

// Whether LLVM takes all the op's types as they are, as it mostly does. If so, they and the operands are in the site.
static bool take_unchanged(mica_llvm_site *site) {
  const mica_op *op = site->op;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (!llvm_lowering_keeps(run_of(site), site->types[i] = mica_value_type(mica_op_result(op, i))))
      return false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!llvm_lowering_keeps(run_of(site), mica_value_type(site->operands[i])))
      return false;
  return true;
}

static bool convert_types(mica_llvm_site *site, bool refuses_foreign_floats) {
  const mica_op *op = site->op;
  if (refuses_foreign_floats && has_foreign_float(op))
    return mica_rewriter_decline(site->rewriter, "LLVM cannot compute with floats of this format");
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (!(site->types[i] = mica_llvm_convert_type(site, mica_value_type(mica_op_result(op, i)))))
      return false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!mica_llvm_convert_type(site, mica_value_type(mica_op_operand(op, i))))
      return false;
  site->operands = mica_rewriter_convert_operands(site->rewriter, op);
  return true;
}

// The value that an op such as `x | x` or `x + 0` merely passes on, or NULL. Arithmetic on constants is left to LLVM.
static mica_value *passed_on(const mica_op *op) {
  const mica_attr *constants[3];
  const size_t count = mica_op_operand_count(op);
  if (mica_op_result_count(op) != 1 || count < 2 || count > MICA_COUNT(constants))
    return NULL;
  size_t known = 0;
  bool has_repeat = false;
  for (size_t i = 0; i < count; i++) {
    const mica_value *operand = mica_op_operand(op, i);
    constants[i] = mica_value_constant(operand);
    known += constants[i] != NULL;
    has_repeat |= i && operand == mica_op_operand(op, i - 1);
  }
  mica_folded folded;
  return (has_repeat || (known && known < count)) && mica_op_fold_assuming(op, constants, &folded) ? folded.value
                                                                                                   : NULL;
}

static bool apply(mica_op *op, mica_rewriter *rewriter) {
  const bound_rule *bound = mica_rewriter_user_data(rewriter);
  lowering_run *run = bound->run;
  const size_t count = mica_op_result_count(op);
  const bool is_elementwise = count && mica_op_has_trait(op, MICA_TRAIT_ELEMENTWISE);
  mica_value *same = is_elementwise ? passed_on(op) : NULL;
  if (same)
    return mica_rewriter_replace(rewriter, op, &same, 1);
  whole_site whole = {{.op = op,
                       .rewriter = rewriter,
                       .builder = mica_rewriter_builder(rewriter),
                       .pass = run->job->pass,
                       .index = run->index,
                       .operands = mica_op_operands(op),
                       .types = MICA_SCRATCH(run->context, const mica_type *, count),
                       .results = MICA_SCRATCH(run->context, mica_value *, count + 1),
                       .user_data = bound->rule.user_data},
                      run};
  if (!take_unchanged(&whole.site) && !convert_types(&whole.site, is_elementwise && !bound->rule.takes_any_float))
    return false;
  const bool is_lowered = is_elementwise && is_array_of_vectors(mica_op_result(op, 0))
                              ? run_unrolled(&bound->rule, &whole)
                              : run_rule(&bound->rule, &whole.site);
  return is_lowered && mica_rewriter_replace(rewriter, op, whole.site.results, count);
}

bool llvm_lowering_add_rules(lowering_run *run, const mica_llvm_lowering *lowering, mica_patterns *patterns) {
  MICA_VECTOR(mica_pattern_def) *defs = mica_vector_create(run->arena);
  for (size_t i = 0; mica_table_at(lowering->rules, i); i++) {
    bound_rule *bound = MICA_NEW(run->arena, bound_rule, 1);
    const mica_llvm_rule *rule = &bound->rule;
    bound->run = run;
    mica_table_read(&bound->rule, sizeof bound->rule, mica_table_at(lowering->rules, i));
    if (!rule->from || !!rule->to + !!rule->build + !!rule->lower != 1)
      return MICA_OP_ERROR(
          run->job->root, "cannot be lowered, since rule #{} of '{}' needs 'from' and one of 'to', 'build' and 'lower'",
          i, lowering->dialect);
    MICA_VECTOR_PUSH(defs, {MICA_PATTERN("to-llvm", rule->from), .rewrite = apply, .user_data = bound});
  }
  MICA_VECTOR_PUSH(defs, {0});
  return (!lowering->patterns || mica_patterns_add(patterns, lowering->patterns)) &&
         mica_patterns_add(patterns, defs->items);
}

// Constants of any dialect

static mica_value *build_constant(mica_llvm_site *site) {
  const mica_type *type = site->types[0];
  const mica_value *result = mica_op_result(site->op, 0);
  const mica_attr *value = mica_value_constant(result);
  if (mica_attr_is_poison(value))
    return MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(type));
  if (mica_attr_kind_of(value) == MICA_ATTR_SYMBOL_REF && llvm_is_pointer(type))
    return MICA_BUILD_VALUE(site->builder, "llvm.mlir.addressof", MICA_RESULTS(type),
                            MICA_NAMED_ATTRS({"global_name", value}));
  const bool is_number = mica_attr_kind_of(value) == MICA_ATTR_INTEGER || mica_attr_kind_of(value) == MICA_ATTR_FLOAT;
  if (!is_number || mica_llvm_convert_type(site, mica_attr_type(value)) != type)
    return mica_rewriter_decline(site->rewriter, "its value is no scalar of its type"), NULL;
  return MICA_BUILD_VALUE(site->builder, "llvm.mlir.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}));
}

static bool has_lowering(const lowering_job *job, const mica_dialect *dialect) {
  for (size_t i = 0; i < job->lowerings->count; i++)
    if (job->lowerings->items[i].dialect &&
        mica_dialect_find(job->context, job->lowerings->items[i].dialect) == dialect)
      return true;
  return false;
}

const mica_llvm_rule *llvm_lowering_constant_rules(lowering_job *job) {
  MICA_VECTOR(mica_llvm_rule) *rules = mica_vector_create(job->arena);
  const mica_list *samples = llvm_lowering_samples(job);
  const mica_op *op;
  for (size_t i = 0; (op = mica_list_at(samples, i)); i++)
    if (mica_op_has_trait(op, MICA_TRAIT_CONSTANT) && mica_op_result_count(op) == 1 &&
        !has_lowering(job, mica_op_kind_dialect(mica_op_kind_of(op))))
      MICA_VECTOR_PUSH(rules, {MICA_LLVM_RULE(mica_op_name(op)), .build = build_constant});
  MICA_VECTOR_PUSH(rules, {0});
  return rules->items;
}
