// Applying a rule: each is a pattern that converts the op's operands and types, runs the rule on them or on each of
// their innermost vectors, and replaces the op.
#include "run.h"

typedef struct bound_rule {
  mica_llvm_rule rule;
  lowering_run *run;
} bound_rule;

// Rows

// The dialects' enums of flags have the same names for other bits.
static const mica_attr *translate_flags(const mica_attr *flags, const char *enumeration) {
  mica_context *context = mica_attr_context(flags);
  uint64_t translated = 0, flag;
  for (uint64_t rest = (uint64_t)mica_attr_int_value(flags); rest; rest &= rest - 1)
    if (mica_enum_find_case(context, enumeration,
                            mica_str_from(mica_enum_case_name(context, mica_attr_name(flags), rest & -rest)), &flag))
      translated |= flag;
  return mica_attr_enum(context, enumeration, translated);
}

static const struct {
  const char *from, *to, *enumeration;
} flag_fields[] = {{"fastmath", "fastmathFlags", "llvm.fastmath"},
                   {"overflowFlags", "overflowFlags", "llvm.overflow_flags"}};

static void carry_flags(const mica_op *from, mica_op *to) {
  for (size_t i = 0; to && i < MICA_COUNT(flag_fields); i++) {
    const mica_attr *flags = mica_op_attr(from, flag_fields[i].from);
    if (mica_attr_kind_of(flags) == MICA_ATTR_ENUM && mica_attr_int_value(flags) &&
        mica_op_kind_find_field(mica_op_kind_of(to), flag_fields[i].to))
      mica_op_set_attr(to, flag_fields[i].to, translate_flags(flags, flag_fields[i].enumeration));
  }
}

mica_value *mica_llvm_carry_flags(const mica_llvm_site *site, mica_value *value) {
  carry_flags(site->op, value ? mica_value_op(value) : NULL);
  return value;
}

mica_op *mica_llvm_build_like(const mica_llvm_site *site, const char *name) {
  const mica_op *op = site->op;
  if (!IS_GIVEN(mica_op_context(op), name))
    return NULL;
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_op_kind *kind = mica_op_kind_get(mica_op_context(op), mica_str_from(name));
  MICA_VECTOR(mica_named_attr) *attrs = mica_vector_create(scratch);
  MICA_VECTOR(size_t) *segments = mica_vector_create(scratch);
  mica_block **successors = MICA_NEW(scratch, mica_block *, mica_op_successor_count(op));
  const mica_attr *others = mica_op_discardable(op), *sizes = mica_op_attr(op, "operandSegmentSizes");
  const mica_field *field;
  for (size_t i = 0; kind && (field = mica_op_kind_field(kind, MICA_FIELD_ATTR, i)); i++) {
    const mica_attr *value = mica_op_attr(op, mica_field_name(field));
    if (value && mica_field_admits(field, value))
      MICA_VECTOR_PUSH(attrs, {mica_field_name(field), value});
    if (value && others)
      others = mica_dictionary_with(others,
                                    mica_attr_string(mica_op_context(op), mica_str_from(mica_field_name(field))), NULL);
  }
  for (size_t i = 0; i < mica_elements_count(sizes); i++)
    MICA_VECTOR_PUSH(segments, (size_t)mica_elements_int(sizes, i));
  for (size_t i = 0; i < mica_op_successor_count(op); i++)
    successors[i] = mica_op_successor(op, i);
  mica_op *made =
      !kind ? NULL
            : MICA_BUILD(site->builder, name, .kind = kind, .operands = site->operands,
                         .operand_count = mica_op_operand_count(op), .result_types = site->types,
                         .result_count = mica_op_result_count(op), .attrs = attrs->items, .attr_count = attrs->count,
                         .successors = successors, .successor_count = mica_op_successor_count(op),
                         .segments = segments->items, .segment_count = segments->count);
  if (made && mica_dictionary_count(others))
    mica_op_set_discardable(made, others);
  carry_flags(op, made);
  return made;
}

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

static bool has_foreign_float(mica_value *const *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_type_scalar(mica_value_type(values[i]));
    type = mica_type_kind_of(type) == MICA_TYPE_COMPLEX ? mica_type_element(type) : type;
    if (mica_type_kind_of(type) == MICA_TYPE_FLOAT && !llvm_is_float(type))
      return true;
  }
  return false;
}

static bool convert_types(mica_llvm_site *site) {
  const mica_op *op = site->op;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (!(site->types[i] = mica_llvm_convert_type(site, mica_value_type(mica_op_result(op, i)))))
      return false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!mica_llvm_convert_type(site, mica_value_type(mica_op_operand(op, i))))
      return false;
  site->operands = mica_rewriter_convert_operands(site->rewriter, op);
  return true;
}

static bool apply(mica_op *op, mica_rewriter *rewriter) {
  const bound_rule *bound = mica_rewriter_user_data(rewriter);
  lowering_run *run = bound->run;
  const size_t count = mica_op_result_count(op);
  const bool is_elementwise = count && mica_op_has_trait(op, MICA_TRAIT_ELEMENTWISE);
  if (is_elementwise && !bound->rule.takes_any_float &&
      (has_foreign_float(mica_op_results(op), count) ||
       has_foreign_float(mica_op_operands(op), mica_op_operand_count(op))))
    return mica_rewriter_decline(rewriter, "LLVM cannot compute with floats of this format");
  llvm_lowering_move_to(run, op);
  whole_site whole = {{.op = op,
                       .rewriter = rewriter,
                       .builder = mica_rewriter_builder(rewriter),
                       .pass = run->pass,
                       .index = run->index,
                       .types = MICA_SCRATCH(run->context, const mica_type *, count),
                       .results = MICA_SCRATCH(run->context, mica_value *, count + 1),
                       .user_data = bound->rule.user_data},
                      run};
  if (!convert_types(&whole.site))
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
          run->root, "cannot be lowered, since rule #{} of '{}' needs 'from' and one of 'to', 'build' and 'lower'", i,
          lowering->dialect);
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

static bool has_lowering(const lowering_run *run, const mica_dialect *dialect) {
  for (size_t i = 0; i < run->lowerings->count; i++)
    if (run->lowerings->items[i].dialect &&
        mica_dialect_find(run->context, run->lowerings->items[i].dialect) == dialect)
      return true;
  return false;
}

bool llvm_lowering_add_constants(lowering_run *run, mica_patterns *patterns) {
  MICA_VECTOR(mica_llvm_rule) *rules = mica_vector_create(run->arena);
  mica_map *seen = mica_map_create(run->arena);
  MICA_EACH_NESTED_OP (op, run->root) {
    const mica_op_kind *kind = mica_op_kind_of(op);
    if (mica_op_has_trait(op, MICA_TRAIT_CONSTANT) && mica_op_result_count(op) == 1 &&
        !mica_map_set(seen, kind, kind) && !has_lowering(run, mica_op_kind_dialect(kind)))
      MICA_VECTOR_PUSH(rules, {MICA_LLVM_RULE(mica_op_name(op)), .build = build_constant});
  }
  MICA_VECTOR_PUSH(rules, {0});
  return llvm_lowering_add_rules(run, &(mica_llvm_lowering){.rules = rules->items}, patterns);
}
