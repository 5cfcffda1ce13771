// Folding an op by its hook, by its arithmetic on constants, or by its traits.
#include "ir/fold.h"

#include "attr/types.h"
#include "context/missing.h"
#include "ir/change.h"
#include "ir/data_layout.h"
#include "ir/misuse.h"

#include <mica/elements.h>

// Up to this many operands or results need no allocation.
enum { FEW = 4 };

const mica_attr *mica_value_constant(const mica_value *value) {
  const mica_attr *constant = value && USABLE(value) ? value_constant(value) : NULL;
  return constant && context_may_have_layout(op_context(value_op(value))) ? constant_wrap(value_op(value), constant)
                                                                          : constant;
}

bool mica_attr_is_poison(const mica_attr *attr) {
  return attr && attr->kind == MICA_ATTR_DIALECT && attr == registry_poison(attr_context(attr));
}

// Arithmetic

static void *room_for(const mica_op *op, void *few, size_t count, size_t size) {
  return count <= FEW ? few : mica_arena_allocate(mica_context_scratch(op_context(op)), count * size);
}

typedef struct computation {
  const mica_op *op;
  mica_number *operands, *results;
  bool has_narrow_indices;
} computation;

static bool has_elements(const mica_attr *constant) {
  return constant->kind == MICA_ATTR_DENSE && !mica_elements_is_splat(constant);
}

// Computes one element of each result. Scalars and splats have the same value at every index.
static mica_outcome compute_element(const computation *work, const mica_attr *const *constants, uint64_t index) {
  for (size_t i = 0; i < op_operand_count(work->op); i++)
    if (!(has_elements(constants[i]) ? mica_elements_get_number(constants[i], index, &work->operands[i])
                                     : mica_attr_get_number(constants[i], &work->operands[i])))
      return MICA_DECLINED;
  for (size_t i = 0; i < op_result_count(work->op); i++) {
    const mica_type *scalar = mica_type_scalar(op_result(work->op, i)->type);
    if (!mica_type_width(scalar) && mica_type_kind_of(scalar) != MICA_TYPE_INTEGER)
      return MICA_DECLINED;
    mica_number_set_words(&work->results[i], mica_type_width(scalar), mica_type_float_format(scalar), NULL, 0);
  }
  const mica_compute_fn hook = work->op->kind->def.compute;
  return work->has_narrow_indices ? compute_with_narrow_indices(hook, work->op, work->operands, work->results)
                                  : hook(work->op, work->operands, work->results);
}

static bool compute_once(const computation *work, mica_fold *fold) {
  const mica_outcome outcome = compute_element(work, fold->constants, 0);
  for (size_t i = 0; i < op_result_count(work->op); i++) {
    const mica_attr *constant = outcome == MICA_COMPUTED
                                    ? mica_attr_number(op_result(work->op, i)->type, &work->results[i])
                                : outcome == MICA_POISON ? registry_poison(op_context(work->op))
                                                         : NULL;
    if (!mica_fold_to_constant(fold, constant))
      return false;
  }
  return true;
}

static size_t element_size(const mica_op *op, size_t result) {
  return (mica_type_width(mica_type_scalar(op_result(op, result)->type)) + 7U) / 8;
}

// A constant cannot be poison in only some of its elements, so any outcome but a value gives up.
static bool compute_each(const computation *work, mica_fold *fold, uint64_t count) {
  const mica_op *op = work->op;
  char **data = MICA_SCRATCH(op_context(op), char *, op_result_count(op));
  for (size_t i = 0; i < op_result_count(op); i++) {
    if (mica_type_element_count(op_result(op, i)->type) != (int64_t)count)
      return false;
    data[i] = MICA_SCRATCH(op_context(op), char, count *element_size(op, i));
  }
  for (uint64_t index = 0; index < count; index++) {
    if (compute_element(work, fold->constants, index) != MICA_COMPUTED)
      return false;
    for (size_t i = 0; i < op_result_count(op); i++)
      mica_number_store(&work->results[i], data[i] + index * element_size(op, i));
  }
  for (size_t i = 0; i < op_result_count(op); i++)
    if (!mica_fold_to_constant(
            fold, mica_attr_dense(op_result(op, i)->type, (mica_str){data[i], count * element_size(op, i)})))
      return false;
  return true;
}

static NOINLINE bool compute(mica_fold *fold, const mica_attr *with_elements) {
  const mica_op *op = fold->op;
  mica_number operands[FEW] = {0}, results[FEW] = {0};
  const computation work = {op, room_for(op, operands, op_operand_count(op), sizeof(mica_number)),
                            room_for(op, results, op_result_count(op), sizeof(mica_number)), op_has_narrow_indices(op)};
  const bool folded =
      with_elements ? compute_each(&work, fold, mica_elements_count(with_elements)) : compute_once(&work, fold);
  for (size_t i = 0; i < op_operand_count(op); i++)
    mica_number_clear(&work.operands[i]);
  for (size_t i = 0; i < op_result_count(op); i++)
    mica_number_clear(&work.results[i]);
  return folded;
}

static bool fold_by_arithmetic(mica_fold *fold) {
  const mica_attr *with_elements = NULL;
  bool is_constant = true;
  for (size_t i = 0; i < op_operand_count(fold->op); i++) {
    const mica_attr *constant = fold->constants[i];
    if (mica_attr_is_poison(constant)) {
      while (fold->settled < op_result_count(fold->op))
        mica_fold_to_constant(fold, constant);
      return true;
    }
    is_constant &= constant != NULL;
    with_elements = constant && has_elements(constant) ? constant : with_elements;
  }
  return is_constant && compute(fold, with_elements);
}

// Traits

static bool fold_cast(mica_fold *fold) {
  const mica_op *op = fold->op;
  if (op_operand_count(op) != op_result_count(op))
    return false;
  for (size_t i = 0; i < op_result_count(op); i++)
    if (!mica_fold_to_value(fold, op_operand(op, i)))
      return false;
  return true;
}

// The op that defines the only operand, if it is the same function as this one.
static const mica_op *same_inner(const mica_op *op) {
  const mica_op *inner = op_operand_count(op) == 1 ? value_op(op_operand(op, 0)) : NULL;
  return inner && inner->kind == op->kind && op_operand_count(inner) == 1 ? inner : NULL;
}

static bool move_constants_right(mica_fold *fold) {
  const size_t count = op_operand_count(fold->op);
  size_t first = 0, placed = 0;
  while (first + 1 < count && !(fold->constants[first] && !fold->constants[first + 1]))
    first++;
  if (first + 1 >= count || !fold->may_change)
    return false;
  mica_value **operands = mica_op_operands(fold->op);
  for (int wants_constants = 0; wants_constants < 2; wants_constants++)
    for (size_t i = 0; i < count; i++)
      if ((fold->constants[i] != NULL) == wants_constants)
        mica_fold_set_operand(fold, placed++, operands[i]);
  return true;
}

static bool fold_by_traits(mica_fold *fold) {
  const mica_op *op = fold->op;
  if (op_has(op, MICA_TRAIT_COMMUTATIVE) && move_constants_right(fold))
    return true;
  if (op_has(op, MICA_TRAIT_IDEMPOTENT) &&
      (same_inner(op) || (op_operand_count(op) == 2 && op_operand(op, 0) == op_operand(op, 1))))
    return mica_fold_to_value(fold, op_operand(op, 0));
  if (op_has(op, MICA_TRAIT_INVOLUTION) && same_inner(op))
    return mica_fold_to_value(fold, op_operand(same_inner(op), 0));
  return op_has(op, MICA_TRAIT_CAST) && fold_cast(fold);
}

// Putting them together

static bool can_stand_for_results(const mica_fold *fold) {
  const size_t count = op_result_count(fold->op);
  bool is_valid = count && fold->settled == count;
  for (size_t i = 0; i < count && is_valid; i++) {
    const mica_value *value = fold->results[i].value;
    is_valid = !value || (value_op(value) != fold->op && value->type == op_result(fold->op, i)->type);
  }
  return is_valid;
}

// Whether an attempt settled every result with something that can stand for it. If not, the next one starts afresh.
static inline bool has_settled(mica_fold *fold, bool claimed) {
  const bool is_valid = claimed && can_stand_for_results(fold);
  fold->settled = 0;
  return is_valid;
}

static inline bool read_narrow(const mica_attr *constant, mica_number *number) {
  if (!constant || (constant->kind != MICA_ATTR_INTEGER && constant->kind != MICA_ATTR_FLOAT) ||
      constant->size != sizeof(uint64_t))
    return false;
  const scalar_layout *layout = type_scalar_layout(as_type(constant->children[0]));
  *number = (mica_number){layout->width, layout->format, {{*(const uint64_t *)attr_bytes(constant)}}};
  return true;
}

// The commonest fold: one number from one or two, none of which needs the heap. NULL for anything else.
static const mica_attr *compute_narrow(const mica_op *op, const mica_attr *const *constants) {
  const size_t count = op_operand_count(op);
  mica_number operands[2], result;
  if ((count != 1 && count != 2) || op_result_count(op) != 1 || !read_narrow(constants[0], &operands[0]) ||
      !read_narrow(constants[count - 1], &operands[1]))
    return NULL;
  const mica_type *type = op_result(op, 0)->type;
  if (!type_is_number(type) || type_scalar_layout(type)->width > 64)
    return NULL;
  result = (mica_number){.width = type_scalar_layout(type)->width, .format = type_scalar_layout(type)->format};
  return op->kind->def.compute(op, operands, &result) == MICA_COMPUTED ? mica_attr_number(type, &result) : NULL;
}

static COLD const mica_attr *const *wrap_constants(const mica_op *op, const mica_attr *const *constants) {
  const mica_attr **wrapped = MICA_SCRATCH(op_context(op), const mica_attr *, op_operand_count(op));
  for (size_t i = 0; i < op_operand_count(op); i++)
    wrapped[i] = constant_wrap(op, constants[i]);
  return wrapped;
}

// Arithmetic needs constants, and so does the commutative trait.
static bool has_constants(const mica_fold *fold) {
  for (size_t i = op_operand_count(fold->op); i--;)
    if (fold->constants[i])
      return true;
  return !op_operand_count(fold->op);
}

static inline mica_fold_status run(mica_fold *fold) {
  const mica_op_kind *kind = fold->op->kind;
  const bool may_compute = has_constants(fold);
  const mica_attr *computed = NULL;
  if (may_compute && op_has_narrow_indices(fold->op))
    fold->constants = wrap_constants(fold->op, fold->constants);
  else if (may_compute && kind->def.compute)
    computed = compute_narrow(fold->op, fold->constants);
  if (computed) {
    fold->results[0] = (mica_folded){.constant = computed};
    return MICA_FOLDED;
  }
  if (kind->def.fold && has_settled(fold, kind->def.fold(fold->op, fold) && fold_check_hook(fold)))
    return MICA_FOLDED;
  if (!fold->has_changed && may_compute && kind->def.compute && has_settled(fold, fold_by_arithmetic(fold)))
    return MICA_FOLDED;
  const uint64_t traits = may_compute ? FOLDING_TRAITS : FOLDING_TRAITS & ~(1U << MICA_TRAIT_COMMUTATIVE);
  if (!fold->has_changed && kind->traits & traits && has_settled(fold, fold_by_traits(fold)))
    return MICA_FOLDED;
  return fold->has_changed ? MICA_FOLDED_IN_PLACE : MICA_NOT_FOLDED;
}

mica_fold_status op_fold(mica_op *op, mica_folded *results) {
  const size_t count = op_operand_count(op);
  const mica_use *uses = op_uses(op);
  const mica_attr *few[FEW], **constants = room_for(op, few, count, sizeof *constants);
  for (size_t i = 0; i < count; i++)
    constants[i] = value_constant(uses[i].value);
  return run(&(mica_fold){.op = op, .constants = constants, .results = results, .may_change = true});
}

mica_fold_status mica_op_fold(mica_op *op, mica_folded *results) {
  if (!USABLE(op) || !op_can_fold(op))
    return MICA_NOT_FOLDED;
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  const mica_fold_status status = op_fold(op, results);
  arena_rewind(scratch, mark);
  return status;
}

bool mica_op_fold_assuming(const mica_op *op, const mica_attr *const *constants, mica_folded *results) {
  if (!USABLE(op) || !op_can_fold(op))
    return false;
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  if (op_operand_count(op) && !EXPECTED(op_context(op), constants))
    constants = MICA_NEW(scratch, const mica_attr *, op_operand_count(op));
  const mica_fold_status status = run(&(mica_fold){.op = (mica_op *)op, .constants = constants, .results = results});
  arena_rewind(scratch, mark);
  return status == MICA_FOLDED;
}
