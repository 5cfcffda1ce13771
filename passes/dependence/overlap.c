// When two accesses touch one element. Those to one buffer are compared subscript by subscript, and those to two views
// of one origin by their addresses. Any others that may alias are taken to meet in all their turns.
#include "analysis/alias.h"
#include "analysis/footprint.h"
#include "dependence/nest.h"

#include <mica/analysis.h>

// Buffers

// After too many views, this is a view itself.
static const mica_value *origin_of(const mica_value *value) {
  for (size_t i = 0; i < VIEW_LIMIT && mica_value_view_source(value); i++)
    value = mica_value_view_source(value);
  return value;
}

buffer *space_buffer(nest_space *space, const mica_value *value) {
  const void *key = !value ? (const void *)space : value_global(value) ? (const void *)value_global(value) : value;
  buffer *found = mica_map_get(space->buffers, key);
  if (found)
    return found;
  found = MICA_NEW(space->arena, buffer, 1);
  mica_map_set(space->buffers, key, found);
  if (!value)
    return found;
  *found = (buffer){value, origin_of(value), footprint_is_injective(value), .strides = footprint_strides(value)};
  if (found->origin != value && value_global(found->origin))
    found->origin = space_buffer(space, found->origin)->value;
  return found;
}

// Whether an op that is not given the buffer can reach it.
static bool is_exposed(buffer *memory) {
  if (!memory->has_asked_escape)
    memory->escapes = !memory->value || !value_is_allocation(memory->origin) || mica_value_escapes(memory->origin);
  memory->has_asked_escape = true;
  return memory->escapes;
}

// An op with an effect on all memory may have it on its operands, whether or not it keeps their addresses.
static bool may_reach(const mica_op *op, buffer *memory) {
  if (is_exposed(memory) || mica_op_region_count(op))
    return true;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (origin_of(mica_op_operand(op, i)) == memory->origin ||
        mica_value_view_source(origin_of(mica_op_operand(op, i))))
      return true;
  return false;
}

bool accesses_may_meet(access *a, access *b) {
  if (!a->buffer->value || !b->buffer->value)
    return a->buffer->value ? may_reach(b->op, a->buffer) : may_reach(a->op, b->buffer);
  return a->buffer == b->buffer || mica_value_alias(a->buffer->value, b->buffer->value) != MICA_NO_ALIAS;
}

// Elements

static isl_space *line(const nest_space *space) {
  return isl.space_set_alloc(space->isl, 0, 1);
}

// From each turn to the numbers between two functions of it. One that is NULL is no bound.
static isl_map *interval(const nest_space *space, isl_pw_aff *low, isl_pw_aff *high) {
  if (low && low == high)
    return isl.map_from_pw_aff(isl.pw_aff_copy(low));
  isl_map *numbers = isl.map_from_domain_and_range(space_everywhere(space), isl.set_universe(line(space)));
  if (low)
    numbers = isl.map_intersect(
        numbers, isl.map_apply_range(isl.map_from_pw_aff(isl.pw_aff_copy(low)), isl.map_lex_le(line(space))));
  if (high)
    numbers = isl.map_intersect(
        numbers, isl.map_apply_range(isl.map_from_pw_aff(isl.pw_aff_copy(high)), isl.map_lex_ge(line(space))));
  return numbers;
}

static isl_map *turns_of(const access *self) {
  return isl.map_from_domain(isl.set_copy(self->scope->turns));
}

static isl_map *elements_of(const nest_space *space, access *self) {
  if (!self->elements) {
    isl_map *elements = turns_of(self);
    for (size_t i = 0; i < self->rank; i++)
      elements = isl.map_flat_range_product(elements, interval(space, self->low[i], self->high[i]));
    self->elements = space_keep_map(space, elements);
  }
  return isl.map_copy(self->elements);
}

// From the subscripts that are within a buffer to their places in its origin.
static isl_map *layout_of(const nest_space *space, const buffer *memory, size_t rank) {
  const nest_space subscripts = {.isl = space->isl, .depth = rank};
  const int64_t *sizes = mica_type_shape(mica_value_type(memory->value));
  isl_set *inside = space_everywhere(&subscripts);
  isl_pw_aff *address = space_constant(&subscripts, memory->strides[rank]);
  for (size_t i = 0; i < rank; i++) {
    inside = isl.set_lower_bound_si(inside, isl_dim_set, (unsigned)i, 0);
    if (sizes[i] != MICA_DYNAMIC)
      inside = isl.set_intersect(
          inside, isl.pw_aff_lt_set(space_coordinate(&subscripts, i), space_constant(&subscripts, sizes[i])));
    address = isl.pw_aff_add(
        address, isl.pw_aff_mul(space_coordinate(&subscripts, i), space_constant(&subscripts, memory->strides[i])));
  }
  return isl.map_flat_range_product(isl.map_from_domain(inside), isl.map_from_pw_aff(address));
}

static isl_map *addresses_of(const nest_space *space, access *self) {
  if (!self->addresses)
    self->addresses = space_keep_map(
        space, isl.map_apply_range(elements_of(space, self), layout_of(space, self->buffer, self->rank)));
  return isl.map_copy(self->addresses);
}

static isl_map *join(isl_map *a, isl_map *b) {
  return isl.map_apply_range(a, isl.map_reverse(b));
}

isl_map *accesses_meet(const nest_space *space, access *a, access *b, bool *is_assumed) {
  const bool is_steady = a->is_steady && b->is_steady;
  *is_assumed = a->is_assumed || b->is_assumed || a->scope->is_assumed || b->scope->is_assumed;
  if (is_steady && a->buffer == b->buffer && a->buffer->is_injective)
    return join(elements_of(space, a), elements_of(space, b));
  if (is_steady && a->buffer->origin == b->buffer->origin && a->buffer->strides && b->buffer->strides)
    return join(addresses_of(space, a), addresses_of(space, b));
  *is_assumed = true;
  return join(turns_of(a), turns_of(b));
}
