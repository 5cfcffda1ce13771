// Which values may be the dimensions and symbols of a loop, a condition or an access.
//
// A symbol stays the same throughout its scope: it is defined directly there, or computed from symbols without effects.
// A dimension may also be the counter of an affine loop, or an affine function of dimensions. A search back through the
// definitions takes a bounded number of steps, so verifying is linear. What it leaves in doubt is never refused, and
// never relied on.
#include "ops.h"

#include <mica/analysis.h>

enum { STEP_LIMIT = 128 };

typedef struct search {
  affine_role if_in_doubt;
  size_t steps;
  // If set, the search is in the body of `callee` as it would be in the place of `call`.
  const mica_op *call, *callee;
} search;

// Nothing inside a scope uses a value from outside, so there is no need to find the scope of the user.
static bool is_scope(const mica_op *op) {
  return !op || mica_op_has_trait(op, MICA_TRAIT_ISOLATED) || mica_op_has_trait(op, MICA_TRAIT_FUNCTION) ||
         (mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED) && mica_op_function_type(op));
}

static const mica_op *holder_of(const mica_value *value) {
  return mica_value_block(value) ? mica_block_parent(mica_value_block(value)) : NULL;
}

static bool is_top_level(const search *at, const mica_value *value) {
  const mica_op *holder = holder_of(value);
  return is_scope(holder) && !(at->callee && holder == at->callee);
}

// The operand of the call that takes the place of an argument of the callee, and any other value itself.
static const mica_value *after_inlining(const search *at, const mica_value *value) {
  mica_range passed;
  if (!at->call || mica_value_op(value) || mica_value_block(value) != mica_op_entry(at->callee, 0) ||
      !mica_call_arguments(at->call, &passed))
    return value;
  return mica_op_operand(at->call, passed.start + mica_value_index(value));
}

bool affine_is_counter(const mica_value *value) {
  const mica_op *loop = mica_value_op(value) ? NULL : holder_of(value);
  return mica_op_is(loop, "affine.parallel") || (mica_op_is(loop, "affine.for") && !mica_value_index(value));
}

static bool is_affine_function(const mica_op *op) {
  return mica_op_is(op, "affine.apply") || mica_op_is(op, "affine.delinearize_index") ||
         mica_op_is(op, "affine.linearize_index");
}

static bool is_size(const mica_op *op) {
  if (mica_op_operand_count(op) != 2)
    return false;
  const mica_shaped_ops_interface *names =
      mica_attr_interface(mica_type_as_attr(mica_value_type(mica_op_operand(op, 0))), MICA_INTERFACE_SHAPED_OPS);
  return names && names->dim && mica_op_is(op, names->dim);
}

static affine_role find_role(search *at, const mica_value *value);

static affine_role role_of_size(search *at, const mica_op *op) {
  const mica_value *source = after_inlining(at, mica_op_operand(op, 0));
  if (is_top_level(at, source))
    return ROLE_SYMBOL;
  // A verifier may get here before it has seen the ops that made the source, so it cannot ask them for sizes.
  return mica_value_op(source) && mica_value_constant(mica_op_operand(op, 1)) ? at->if_in_doubt : ROLE_NONE;
}

static affine_role role_of_result(search *at, const mica_op *op) {
  if (is_size(op))
    return role_of_size(at, op);
  const bool is_container = mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS);
  if (!is_container && !mica_op_has_trait(op, MICA_TRAIT_NO_EFFECTS))
    return ROLE_NONE;
  const affine_role needed = is_affine_function(op) ? ROLE_DIMENSION : ROLE_SYMBOL;
  if (at->if_in_doubt == ROLE_NONE && needed == ROLE_SYMBOL &&
      (mica_op_region_count(op) || !mica_op_is_speculatable(op)))
    return ROLE_NONE;
  affine_role role = ROLE_SYMBOL;
  for (size_t i = 0; i < mica_op_operand_count(op) && role >= needed; i++) {
    if (++at->steps > STEP_LIMIT)
      return at->if_in_doubt < role ? at->if_in_doubt : role;
    const affine_role given = find_role(at, mica_op_operand(op, i));
    role = given < role ? given : role;
  }
  return role >= needed ? role : ROLE_NONE;
}

static affine_role find_role(search *at, const mica_value *value) {
  if (!value || mica_type_kind_of(mica_value_type(value)) != MICA_TYPE_INDEX)
    return ROLE_NONE;
  value = after_inlining(at, value);
  if (is_top_level(at, value))
    return ROLE_SYMBOL;
  if (mica_value_op(value))
    return role_of_result(at, mica_value_op(value));
  return affine_is_counter(value) ? ROLE_DIMENSION : ROLE_NONE;
}

affine_role affine_role_of(const mica_value *value) {
  const affine_role sure = find_role(&(search){.if_in_doubt = ROLE_NONE}, value);
  if (sure != ROLE_NONE)
    return sure;
  return find_role(&(search){.if_in_doubt = ROLE_SYMBOL}, value) == ROLE_DIMENSION ? ROLE_DIMENSION : ROLE_NONE;
}

bool mica_affine_is_valid_symbol(const mica_value *value) {
  return affine_role_of(value) == ROLE_SYMBOL;
}

// The first input of the op's maps that cannot have the role that it is given, which is then in `needed`.
static const mica_value *find_misfit(const mica_op *op, search start, affine_role *needed) {
  for (size_t slot = 0; affine_slot_at(op, slot); slot++) {
    const applied_map applied = affine_get_map(op, slot);
    for (size_t i = 0; i < applied.count; i++) {
      search at = start;
      *needed = i < mica_affine_dimension_count(applied.map) ? ROLE_DIMENSION : ROLE_SYMBOL;
      if (find_role(&at, applied.inputs[i]) < *needed)
        return applied.inputs[i];
    }
  }
  return NULL;
}

bool affine_verify_roles(const mica_op *op) {
  affine_role needed;
  const mica_value *misfit = find_misfit(op, (search){.if_in_doubt = ROLE_SYMBOL}, &needed);
  if (!misfit)
    return true;
  mica_diagnostic *error =
      needed == ROLE_SYMBOL
          ? MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "takes as a symbol a value that may change within its function")
          : MICA_OP_DIAGNOSTIC(op, MICA_ERROR,
                               "takes as a dimension a value that is no affine function of counters and symbols");
  MICA_ADD_NOTE(error, mica_value_loc(misfit), "it is defined here");
  return mica_diagnostic_emit(error);
}

// What is defined directly in the callee is a symbol there, but within a loop of the caller it has to earn that.
static bool keeps_roles(const mica_op *op, const mica_op *call, const mica_op *callee) {
  affine_role needed;
  return is_scope(mica_op_parent(call)) ||
         !find_misfit(op, (search){.if_in_doubt = ROLE_NONE, .call = call, .callee = callee}, &needed);
}

const mica_inline_interface affine_keeps_roles = {MICA_IMPLEMENT_INLINE, .stays_valid = keeps_roles};
