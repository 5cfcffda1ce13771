// Rids a `linalg.generic` of the operands that it can do without: inputs that hold one value, repeat another or are not
// read, and inits whose results are not used or repeat another. An operand stays if a loop needs it for its size.
#include "passes/nest.h"

// Operands are compared in pairs with at most this many before them.
enum { FARTHEST_TWIN = 64 };

typedef struct pruning {
  const mica_structure *nest;
  size_t *twins; // For each operand, an earlier one that can stand for it, or else itself.
  bool *is_dropped;
} pruning;

static mica_value *argument_for(const mica_structure *nest, size_t operand) {
  return mica_block_argument(nest->body, operand);
}

// Inputs that hold one value

static mica_value *build_splat_element(mica_op *op, const mica_value *tensor) {
  return mica_builder_constant(mica_builder_before(op), NULL, mica_elements_attr(mica_value_constant(tensor), 0), NULL);
}

static void inline_scalar(mica_op *op, const mica_structure *nest, size_t input) {
  mica_value *operand = mica_op_operand(op, input), *argument = argument_for(nest, input);
  const mica_type *type = mica_value_type(operand);
  mica_value *scalar = is_tensor(type) ? linalg_filling_of(operand) : is_buffer(type) ? NULL : operand;
  const bool is_splat = !scalar && is_tensor(type) && mica_elements_is_splat(mica_value_constant(operand));
  if ((!scalar && !is_splat) || !mica_value_first_use(argument) || !mica_rewrite_begin(op, "inline-scalar-input"))
    return;
  scalar = is_splat ? build_splat_element(op, operand) : scalar;
  if (scalar)
    mica_value_replace_uses(argument, scalar);
  mica_rewrite_end(mica_op_context(op));
}

// Operands that can go

static bool are_twins(const mica_op *op, const mica_structure *nest, size_t a, size_t b) {
  if (nest->maps[a] != nest->maps[b] || (a < nest->input_count) != (b < nest->input_count))
    return false;
  if (a < nest->input_count)
    return mica_op_operand(op, a) == mica_op_operand(op, b);
  return mica_op_result_count(op) && mica_structure_overwrites(nest, a) && mica_structure_overwrites(nest, b) &&
         yielded_for(nest, a) == yielded_for(nest, b) &&
         mica_value_type(mica_op_operand(op, a)) == mica_value_type(mica_op_operand(op, b));
}

static size_t find_twin(const mica_op *op, const pruning *plan, size_t operand) {
  for (size_t i = operand > FARTHEST_TWIN ? operand - FARTHEST_TWIN : 0; i < operand; i++)
    if (!plan->is_dropped[i] && are_twins(op, plan->nest, i, operand))
      return i;
  return operand;
}

// Whether all that is made of an init's element is its own next one, by a chain of ops without effects.
static bool feeds_only_itself(const mica_structure *nest, size_t init) {
  const mica_value *value = argument_for(nest, init);
  const mica_op *terminator = mica_block_last_op(nest->body);
  while (mica_value_has_one_use(value)) {
    const mica_use *use = mica_value_first_use(value);
    const mica_op *user = mica_use_op(use);
    if (user == terminator)
      return mica_use_index(use) == init - nest->input_count;
    if (mica_op_block(user) != nest->body || mica_op_result_count(user) != 1 || mica_op_effects(user))
      return false;
    value = mica_op_result(user, 0);
  }
  return !mica_value_first_use(value);
}

static bool is_unneeded(const mica_op *op, const mica_structure *nest, size_t operand) {
  if (operand < nest->input_count)
    return !mica_value_first_use(argument_for(nest, operand));
  return mica_op_result_count(op) && !mica_value_first_use(mica_op_result(op, operand - nest->input_count)) &&
         feeds_only_itself(nest, operand);
}

static bool sizes_every_loop(const int64_t *sizers, size_t loop_count) {
  for (size_t loop = 0; loop < loop_count; loop++)
    if (sizers[loop] < 1)
      return false;
  return true;
}

// Returns how many operands go. The last stays, since an op without maps has no loops.
static size_t plan_pruning(const mica_op *op, const pruning *plan) {
  const mica_structure *nest = plan->nest;
  int64_t *sizers = MICA_SCRATCH(mica_op_context(op), int64_t, nest->loop_count);
  size_t count = 0;
  for (size_t i = 0; i < nest->operand_count; i++)
    count_sole_loops(nest->maps[i], 1, sizers);
  for (size_t i = 0; i < nest->operand_count && count + 1 < nest->operand_count; i++) {
    plan->twins[i] = find_twin(op, plan, i);
    count_sole_loops(nest->maps[i], -1, sizers);
    plan->is_dropped[i] =
        (plan->twins[i] != i || is_unneeded(op, nest, i)) && sizes_every_loop(sizers, nest->loop_count);
    count_sole_loops(nest->maps[i], !plan->is_dropped[i], sizers);
    count += plan->is_dropped[i];
  }
  return count;
}

static void prune_body(const pruning *plan) {
  const mica_structure *nest = plan->nest;
  mica_op *terminator = mica_block_last_op(nest->body);
  for (size_t i = 0; i < nest->input_count; i++)
    if (plan->is_dropped[i] && plan->twins[i] != i)
      mica_value_replace_uses(argument_for(nest, i), argument_for(nest, plan->twins[i]));
  mica_value **yielded = mica_op_operands(terminator);
  size_t kept = 0;
  for (size_t i = nest->input_count; i < nest->operand_count; i++)
    if (!plan->is_dropped[i])
      yielded[kept++] = yielded[i - nest->input_count];
  mica_op_splice_operands(terminator, 0, mica_op_operand_count(terminator), yielded, kept);
  MICA_EACH_OP_REVERSE (op, nest->body)
    if (mica_op_is_dead(op))
      mica_op_erase(op);
  mica_block_erase_arguments(nest->body, plan->is_dropped);
}

static mica_op *build_pruned(mica_op *op, void *data) {
  const pruning *plan = data;
  const mica_structure *nest = plan->nest;
  draft made = draft_of(op, nest);
  size_t *places = MICA_SCRATCH(mica_op_context(op), size_t, nest->operand_count);
  made.input_count = made.operand_count = 0;
  for (size_t i = 0; i < nest->operand_count; i++) {
    if (plan->is_dropped[i])
      continue;
    made.input_count += i < nest->input_count;
    places[i] = made.operand_count++;
    made.operands[places[i]] = made.operands[i];
    made.maps[places[i]] = made.maps[i];
  }
  prune_body(plan);
  mica_op *pruned = draft_build_for(op, &made);
  mica_value **results = MICA_SCRATCH(mica_op_context(op), mica_value *, mica_op_result_count(op));
  for (size_t i = 0; pruned && i < mica_op_result_count(op); i++) {
    const size_t init = nest->input_count + i, kept = plan->is_dropped[init] ? plan->twins[init] : init;
    results[i] = plan->is_dropped[kept] ? NULL : mica_op_result(pruned, places[kept] - made.input_count);
  }
  if (pruned)
    mica_op_replace(op, results, mica_op_result_count(op));
  return pruned;
}

// Returns NULL if nothing goes.
static mica_op *prune_once(mica_op *op) {
  const mica_structure *nest = mica_op_structure(op);
  for (size_t i = 0; i < nest->input_count; i++)
    inline_scalar(op, nest, i);
  pruning plan = {nest, MICA_SCRATCH(mica_op_context(op), size_t, nest->operand_count),
                  MICA_SCRATCH(mica_op_context(op), bool, nest->operand_count)};
  return plan_pruning(op, &plan) ? attempt_rewrite(op, "prune-operands", build_pruned, &plan) : NULL;
}

// The inputs that only a dropped init was made of go in the second round.
static void prune(mica_op *op, void *data) {
  (void)data;
  op = mica_op_is_dead(op) ? NULL : prune_once(op);
  if (op)
    prune_once(op);
}

void prune_operands(mica_op *root) {
  transform_each(root, is_plain_generic, prune, NULL);
}
