// Holding ops, types and attributes to IRDL's constraints. What a constraint first admits is final, with no
// backtracking, so the order of checks is MLIR's: attributes, operands, results, regions.
#include "rules.h"

// What each rule has met within one op or instance.
typedef struct matcher {
  const mica_attr **admitted, **refused;
} matcher;

static matcher matcher_create(mica_context *context, const rule_set *rules) {
  return (matcher){MICA_SCRATCH(context, const mica_attr *, rules->rule_count),
                   MICA_SCRATCH(context, const mica_attr *, rules->rule_count)};
}

typedef struct match {
  const matcher *state;
  const rule *wanted;
  const mica_attr *attr;
} match;

static bool matches(const matcher *state, const rule *wanted, const mica_attr *attr);

static bool parts_match(void *user_data) {
  const match *at = user_data;
  const bool needs_all = at->wanted->kind != RULE_ANY_OF;
  for (size_t i = 0; i < at->wanted->part_count; i++) {
    const mica_attr *attr = at->wanted->kind == RULE_PARAMETRIC ? mica_attr_child(at->attr, i) : at->attr;
    if (matches(at->state, at->wanted->parts[i], attr) != needs_all)
      return !needs_all;
  }
  return needs_all;
}

static bool fits(const matcher *state, const rule *wanted, const mica_attr *attr) {
  if (wanted->kind == RULE_IS)
    return attr == wanted->expected;
  if (wanted->base && !irdl_has_base(attr, wanted->base))
    return false;
  if (wanted->kind == RULE_PARAMETRIC && mica_attr_child_count(attr) != wanted->part_count)
    return false;
  return mica_descend(parts_match, &(match){state, wanted, attr});
}

// Remembering a refusal keeps rules that share parts from taking exponential time.
static bool matches(const matcher *state, const rule *wanted, const mica_attr *attr) {
  if (state->admitted[wanted->index] || state->refused[wanted->index] == attr)
    return state->admitted[wanted->index] == attr;
  const bool is_admitted = fits(state, wanted, attr);
  (is_admitted ? state->admitted : state->refused)[wanted->index] = attr;
  return is_admitted;
}

// Messages

enum { DESCRIBED_DEPTH = 4 };

static void describe(mica_diagnostic *error, const matcher *state, const rule *wanted, size_t depth) {
  const mica_attr *only = state->admitted[wanted->index] ? state->admitted[wanted->index] : wanted->expected;
  if (only || wanted->kind == RULE_ANY || depth == DESCRIBED_DEPTH) {
    only ? MICA_APPEND(error, "{}", only) : MICA_APPEND(error, wanted->kind == RULE_ANY ? "anything" : "...");
    return;
  }
  const bool has_parameters = wanted->kind == RULE_PARAMETRIC, is_nested = !wanted->base && depth;
  MICA_APPEND(error, "{}{}", wanted->base, has_parameters ? "<" : is_nested ? "(" : "");
  for (size_t i = 0; i < wanted->part_count; i++) {
    MICA_APPEND(error, !i ? "" : has_parameters ? ", " : wanted->kind == RULE_ANY_OF ? " or " : " and ");
    describe(error, state, wanted->parts[i], depth + 1);
  }
  MICA_APPEND(error, has_parameters ? ">" : is_nested ? ")" : "");
}

// What is being checked, for messages.
typedef struct subject {
  mica_context *context;
  const char *name;
  mica_loc loc;
  matcher state;
} subject;

static bool check(const subject *whole, const char *what, const char *name, const rule *wanted, const mica_attr *attr) {
  if (matches(&whole->state, wanted, attr))
    return true;
  mica_diagnostic *error =
      MICA_DIAGNOSTIC(whole->context, MICA_ERROR, whole->loc, "'{}' has {} for its {} '{}', which must be ",
                      whole->name, attr, what, name);
  describe(error, &whole->state, wanted, 0);
  return mica_diagnostic_emit(error);
}

bool irdl_verify_instance(const mica_attr *attr, mica_loc loc) {
  const rule_set *rules = mica_attr_user_data(attr);
  mica_context *context = mica_attr_context(attr);
  const subject whole = {context, mica_attr_name(attr), loc, matcher_create(context, rules)};
  for (size_t i = 0; i < rules->parameters.count; i++) {
    const named_rule *parameter = &rules->parameters.items[i];
    if (!check(&whole, "parameter", parameter->name, parameter->rule, mica_attr_child(attr, i)))
      return false;
  }
  return true;
}

// Ops

static bool check_attributes(const subject *whole, const mica_op *op, const rule_list *list) {
  for (const named_rule *item = list->items; item != list->items + list->count; item++) {
    const mica_attr *attr = mica_op_attr(op, item->name);
    if (!attr)
      return MICA_OP_ERROR(op, "needs an attribute '{}'", item->name);
    if (!check(whole, "attribute", item->name, item->rule, attr))
      return false;
  }
  return true;
}

// The operands or the results of an op.
typedef struct value_list {
  const char *what, *sizes_name;
  mica_value **values;
  size_t count;
} value_list;

static bool check_sizes(const mica_op *op, const rule_list *list, const value_list *given, const mica_attr *sizes) {
  if (mica_attr_kind_of(sizes) != MICA_ATTR_DENSE_ARRAY || !mica_type_is_int(mica_elements_type(sizes), 32) ||
      mica_elements_count(sizes) != list->count)
    return MICA_OP_ERROR(op, "needs an attribute '{}' that is an array<i32> of {} sizes", given->sizes_name,
                         list->count);
  uint64_t sum = 0;
  for (size_t i = 0; i < list->count; i++) {
    const int64_t size = mica_elements_int(sizes, i);
    const variadicity allowed = list->items[i].variadicity;
    if (size < (allowed == SINGLE) || (size > 1 && allowed != VARIADIC))
      return MICA_OP_ERROR(op, "cannot have {} values for its {} '{}'", size, given->what, list->items[i].name);
    sum += (uint64_t)size;
  }
  return sum == given->count ||
         MICA_OP_ERROR(op, "has {} {}s, but its '{}' add up to {}", given->count, given->what, given->sizes_name, sum);
}

// With at most one field that varies, the op's table has checked the counts.
static bool check_values(const subject *whole, const mica_op *op, const rule_list *list, value_list given) {
  const mica_attr *sizes = list->varying > 1 ? mica_op_attr(op, given.sizes_name) : NULL;
  if (list->varying > 1 && !check_sizes(op, list, &given, sizes))
    return false;
  for (size_t i = 0; i < list->count; i++) {
    const named_rule *item = &list->items[i];
    const size_t spare = item->variadicity == SINGLE ? 1 : given.count + 1 - list->count;
    for (size_t left = sizes ? (size_t)mica_elements_int(sizes, i) : spare; left; left--)
      if (!check(whole, given.what, item->name, item->rule, mica_type_as_attr(mica_value_type(*given.values++))))
        return false;
  }
  return true;
}

static bool check_region(const subject *whole, const mica_op *op, size_t index, const named_rule *item) {
  const rule *wanted = item->rule;
  size_t blocks = 0;
  MICA_EACH_BLOCK (block, mica_op_region(op, index))
    blocks++;
  if (wanted->block_count && blocks != wanted->block_count)
    return MICA_OP_ERROR(op, "needs {} blocks in its region '{}', but has {}", wanted->block_count, item->name, blocks);
  const mica_block *entry = mica_op_entry(op, index);
  const size_t arguments = entry ? mica_block_argument_count(entry) : 0;
  if (wanted->has_arguments && arguments != wanted->part_count)
    return MICA_OP_ERROR(op, "needs {} arguments in its region '{}', but has {}", wanted->part_count, item->name,
                         arguments);
  for (size_t i = 0; wanted->has_arguments && i < arguments; i++)
    if (!check(whole, "argument of region", item->name, wanted->parts[i],
               mica_type_as_attr(mica_value_type(mica_block_argument(entry, i)))))
      return false;
  return true;
}

bool irdl_verify_op(const mica_op *op) {
  const rule_set *rules = mica_op_user_data(op);
  mica_context *context = mica_op_context(op);
  const subject whole = {context, mica_op_name(op), mica_op_loc(op), matcher_create(context, rules)};
  const value_list operands = {"operand", "operandSegmentSizes", mica_op_operands(op), mica_op_operand_count(op)};
  const value_list results = {"result", "resultSegmentSizes", mica_op_results(op), mica_op_result_count(op)};
  bool holds = check_attributes(&whole, op, &rules->attributes) &&
               check_values(&whole, op, &rules->operands, operands) &&
               check_values(&whole, op, &rules->results, results);
  for (size_t i = 0; holds && i < rules->regions.count; i++)
    holds = check_region(&whole, op, i, &rules->regions.items[i]);
  return holds;
}
