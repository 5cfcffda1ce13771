// `scf.forall`, whose turns build tensors together: its tables, its rules and how it runs. It knows the ops that write
// to those tensors only by their interface.
#include "ops.h"

size_t scf_forall_rank(const mica_op *forall) {
  return mica_elements_count(mica_op_attr(forall, "staticUpperBound"));
}

mica_op *scf_first_write(const mica_op *forall) {
  return mica_block_first_op(mica_op_entry(scf_terminator(forall, 0), 0));
}

const mica_combining_interface *scf_combining(const mica_op *op) {
  return mica_op_interface(op, MICA_INTERFACE_COMBINING);
}

static mica_value *written_tensor(const mica_op *op) {
  return scf_combining(op) ? mica_op_field(op, scf_combining(op)->destination) : NULL;
}

size_t scf_written_result(const mica_op *forall, const mica_op *write) {
  return mica_value_index(written_tensor(write)) - scf_forall_rank(forall);
}

// Rules

static bool verify_arguments(const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  const size_t rank = scf_forall_rank(op), count = mica_op_field_count(op, "initial");
  if (mica_op_result_count(op) != count)
    return MICA_OP_ERROR(op, "needs a result for each shared tensor, but has {} for {}", mica_op_result_count(op),
                         count);
  if (mica_block_argument_count(body) != rank + count)
    return MICA_OP_ERROR(op, "needs a body that takes each counter and then each shared tensor");
  for (size_t i = 0; i < rank; i++)
    if (mica_type_kind_of(mica_value_type(mica_block_argument(body, i))) != MICA_TYPE_INDEX)
      return MICA_OP_ERROR(op, "needs counters of type index, not {}", mica_value_type(mica_block_argument(body, i)));
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_value_type(mica_op_field_at(op, "initial", i));
    if (mica_value_type(mica_block_argument(body, rank + i)) != type || mica_value_type(mica_op_result(op, i)) != type)
      return MICA_OP_ERROR(op, "shares {}, which must also be the type of its argument and of result {}", type, i);
  }
  return true;
}

static bool verify_forall(const mica_op *op) {
  const size_t rank = scf_forall_rank(op);
  if (mica_elements_count(mica_op_attr(op, "staticLowerBound")) != rank ||
      mica_elements_count(mica_op_attr(op, "staticStep")) != rank)
    return MICA_OP_ERROR(op, "needs as many lower bounds and steps as upper bounds");
  // One more may be a mask, which only its own dialect could tell from the others.
  const size_t mapped = mica_attr_child_count(mica_op_attr(op, "mapping"));
  if (mapped && mapped != rank && mapped != rank + 1)
    return MICA_OP_ERROR(op, "needs a mapping with an entry for each counter, but has {} for {}", mapped, rank);
  return verify_arguments(op);
}

static bool verify_in_parallel(const mica_op *op) {
  for (const mica_op *inner = mica_block_first_op(mica_op_entry(op, 0)); inner; inner = mica_op_next(inner)) {
    const mica_value *tensor = written_tensor(inner);
    if (!tensor)
      return MICA_OP_ERROR(op, "holds '{}', which does not write to a shared tensor", mica_op_name(inner));
    if (mica_value_op(tensor) || mica_value_block(tensor) != mica_op_block(op))
      return MICA_OP_ERROR(inner, "must write to one of the 'shared_outs' of its loop");
  }
  return true;
}

// Counters

static mica_folded bound_of(const mica_op *op, const char *field, size_t dimension) {
  const mica_index entry = mica_op_indices(op, field, NULL)[dimension];
  return entry.value ? (mica_folded){.value = entry.value}
                     : (mica_folded){.constant = mica_attr_int(mica_type_index(mica_op_context(op)), entry.constant)};
}

static bool describe_counter(const mica_op *op, size_t index, mica_counter *counter) {
  if (index >= scf_forall_rank(op))
    return false;
  *counter = (mica_counter){mica_block_argument(mica_op_entry(op, 0), index), bound_of(op, "lower", index),
                            bound_of(op, "upper", index), bound_of(op, "step", index), MICA_AS_SIGNED};
  return true;
}

static bool fold_bounds(const mica_op *op, mica_fold *fold) {
  (void)op;
  const bool lower = mica_fold_indices(fold, "lower", MICA_REFUSE_NONE);
  const bool upper = mica_fold_indices(fold, "upper", MICA_REFUSE_NONE);
  return mica_fold_indices(fold, "step", MICA_REFUSE_NEGATIVE | MICA_REFUSE_ZERO) || lower || upper;
}

// Running

static const mica_datum *read_grid(const mica_op *op, const mica_datum *operands) {
  static const char *const fields[] = {"lower", "upper", "step"};
  const size_t rank = scf_forall_rank(op);
  mica_datum *grid = MICA_SCRATCH(mica_op_context(op), mica_datum, 3 * rank), *next = grid;
  for (size_t field = 0; field < MICA_COUNT(fields); field++) {
    const mica_index *entries = mica_op_indices(op, fields[field], NULL);
    for (size_t i = 0; i < rank; i++, next++)
      if (entries[i].value)
        *next = *operands++;
      else
        mica_datum_set_index(next, entries[i].constant);
  }
  return grid;
}

// Poison with static sizes becomes a tensor whose elements are poison.
static bool copy_tensor(mica_machine *machine, const mica_type *type, const mica_datum *tensor, mica_datum *copy) {
  *copy = *tensor;
  const mica_array *old = tensor->kind == MICA_DATUM_ARRAY ? tensor->as.array : NULL;
  if (!old && mica_type_element_count(type) == MICA_DYNAMIC)
    return true;
  mica_array *array =
      mica_array_create(machine, mica_type_element(type), old ? mica_array_shape(old) : mica_type_shape(type),
                        mica_type_rank(type), MICA_STORAGE_VALUE);
  return mica_datum_set_array(copy, array) && (!old || mica_array_copy(array, old));
}

static bool run_turn(const mica_op *op, mica_machine *machine, mica_datum *results) {
  (void)results;
  return mica_machine_enter(machine, mica_op_region(op, 0)) &&
         mica_machine_enter(machine, mica_op_region(scf_terminator(op, 0), 0));
}

// Every turn reads the shared tensors as they came in, and writes to the results, which start as copies.
static bool evaluate_forall(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const size_t rank = scf_forall_rank(op), count = mica_op_result_count(op);
  const mica_datum *initial = operands + mica_op_operand_count(op) - count;
  mica_datum *shared = mica_machine_arguments(machine, mica_op_region(op, 0)) + rank;
  for (size_t i = 0; i < count; i++) {
    shared[i] = initial[i];
    if (!copy_tensor(machine, mica_value_type(mica_op_result(op, i)), &initial[i], &results[i]))
      return false;
  }
  return scf_run_grid(op, machine, read_grid(op, operands), rank, run_turn, results);
}

static const mica_loop_interface loops = {MICA_IMPLEMENT_LOOP, .counter = describe_counter, .initial = "initial"};
static const mica_destination_interface writes_shared = {MICA_IMPLEMENT_DESTINATION, .inits = "initial"};
static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_forall};

static const mica_op_def ops[] = {
    {
        MICA_OP("scf.forall", "Runs its body for each point of a grid, in any order, to build tensors from parts."),
        .description =
            "The body takes the counters and then the shared tensors. Each result is such a tensor with what "
            "the turns write to it, and no turn may read or write a part that another writes. A `mapping` "
            "assigns each counter to some hardware, in attributes of another dialect.",
        .operands = "lower[staticLowerBound]: index, upper[staticUpperBound]: index, step[staticStep]: index, "
                    "initial*: tensor & @ranked",
        .results = "results*: any",
        .attributes = "mapping?: array",
        .regions = "body: block",
        .traits = "recursive_effects, allocation_scope, implicit_terminator(scf.forall.in_parallel)",
        .interfaces = MICA_INTERFACES(&scf_grid_flow, &loops, &writes_shared, &evaluation),
        .verify = verify_forall,
        .parse = scf_parse_forall,
        .print = scf_print_forall,
        .fold = fold_bounds,
    },

    {
        MICA_OP("scf.forall.in_parallel", "Ends a turn with the ops that write its parts of the shared tensors."),
        .description = "Those ops, such as `tensor.parallel_insert_slice`, have the interface `mica.combining`.",
        .regions = "body: block",
        .traits = "no_effects, terminator, no_terminator, no_region_arguments, parent(scf.forall)",
        .format = "$body attr-dict",
        .verify = verify_in_parallel,
    },
    {0},
};

static const mica_pass_def passes[] = {
    {
        MICA_PASS("scf-forall-to-for", "Turns each `scf.forall` into a nest of `scf.for`."),
        .description = "The loops carry the shared tensors. An `scf.forall` stays if an op that writes to one has "
                       "no sequential twin.",
        .depends = "scf, arith",
        .run = scf_serialize_foralls,
    },
    {0},
};

const mica_dialect_def scf_forall_part = {MICA_DIALECT_PART, .ops = ops, .patterns = scf_forall_patterns,
                                          .passes = passes, .gives_way = true};
