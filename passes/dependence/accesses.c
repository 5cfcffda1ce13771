// Finds the reads and writes in a nest. The walk enters loops that have counters, and ops that run a region at most
// once. Any other op is one access to the whole of each buffer that it has an effect on.
#include "analysis/alias.h"
#include "dependence/nest.h"

#include <mica/analysis.h>

// How many of the ops around a root say which values its parameters have.
enum { CONTEXT_LIMIT = 6 };

// Which ops are entered

size_t nest_count_counters(const mica_op *op) {
  size_t count = 0;
  for (mica_counter counter; mica_op_loop_counter(op, count, &counter);)
    count++;
  return count;
}

// Whether control leaves the op at the end of this block.
static bool runs_once(const mica_op *op, const mica_block *block) {
  const mica_region_flow_interface *interface = mica_op_interface(op, MICA_INTERFACE_REGION_FLOW);
  if (!interface || !mica_block_last_op(block) || mica_op_successor_count(mica_block_last_op(block)))
    return false;
  mica_flow *flows = MICA_SCRATCH(mica_op_context(op), mica_flow, mica_op_region_count(op) + 1);
  return interface->flows(op, mica_block_last_op(block), NULL, flows) == 1 && !flows->target;
}

bool nest_enters(const mica_op *op) {
  if (!mica_op_region_count(op) || mica_op_own_effects(op))
    return false;
  if (mica_op_interface(op, MICA_INTERFACE_LOOP))
    return nest_count_counters(op) && mica_op_region_count(op) == 1 && !mica_block_next(mica_op_entry(op, 0));
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    if (mica_op_entry(op, i) && !runs_once(op, mica_op_entry(op, i)))
      return false;
  return true;
}

static size_t measure(const mica_op *op, size_t regions_left) {
  size_t deepest = 0;
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i))
      MICA_EACH_OP (inner, block) {
        const size_t depth = regions_left ? measure(inner, regions_left - 1) : SIZE_MAX;
        if (depth > DEPTH_LIMIT)
          return SIZE_MAX;
        deepest = depth > deepest ? depth : deepest;
      }
  return deepest + nest_count_counters(op);
}

size_t nest_measure(const mica_op *root) {
  return measure(root, DEPTH_LIMIT);
}

// Subscripts

static bool is_ranked_buffer(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF && mica_type_rank(type) != MICA_UNRANKED;
}

// Any other memory is taken as one element.
static void set_rank(const nest *self, access *found, const mica_value *memory) {
  found->rank = memory && is_ranked_buffer(mica_value_type(memory)) ? mica_type_rank(mica_value_type(memory)) : 0;
  found->low = MICA_NEW(self->space->arena, isl_pw_aff *, 2 * found->rank);
  found->high = found->low + found->rank;
}

static isl_pw_aff *plus(const nest *self, isl_pw_aff *function, int64_t constant) {
  return isl.pw_aff_add(function, space_constant(self->space, constant));
}

static bool read_subscripts(nest *self, access *found, const mica_value *memory) {
  const mica_op *op = found->op;
  const mica_subscripts_interface *interface = mica_op_interface(op, self->space->subscripts);
  if (!interface || !interface->memref || !interface->indices || mica_op_field(op, interface->memref) != memory)
    return false;
  size_t count;
  mica_value *const *indices = mica_op_field_values(op, interface->indices, &count);
  const mica_attr *map = interface->map ? mica_op_attr(op, interface->map) : NULL;
  const mica_applied_map applied = {map ? map : mica_affine_identity(mica_op_context(op), count), indices};
  if (mica_attr_child_count(applied.map) != found->rank ||
      mica_affine_dimension_count(applied.map) + mica_affine_symbol_count(applied.map) != count)
    return false;
  for (size_t i = 0; i < found->rank; i++) {
    isl_pw_aff *low =
        space_keep_function(self->space, nest_expression(self, &applied, mica_attr_child(applied.map, i)));
    const int64_t extent = interface->extent ? interface->extent(op, i) : 1;
    found->low[i] = found->high[i] = low;
    if (extent != 1)
      found->high[i] =
          extent < 1 ? NULL : space_keep_function(self->space, plus(self, isl.pw_aff_copy(low), extent - 1));
    found->is_assumed |= !found->high[i];
  }
  return true;
}

static isl_pw_aff *read_index(nest *self, mica_index index) {
  return index.value ? nest_value(self, index.value) : space_constant(self->space, index.constant);
}

// Where a subscript of a slice's part lies in its whole.
static isl_pw_aff *within_whole(nest *self, const mica_slice *slice, size_t dimension, isl_pw_aff *subscript) {
  mica_indices_absorb_constants(&slice->strides[dimension], 1, MICA_REFUSE_NONE);
  const mica_index stride = slice->strides[dimension];
  isl_pw_aff *scaled = isl.pw_aff_mul(subscript, stride.value || stride.constant < 0 ? NULL : read_index(self, stride));
  return space_keep_function(self->space, isl.pw_aff_add(read_index(self, slice->offsets[dimension]), scaled));
}

// Restates an access to the part of a slice as one to its whole. A subscript that is unknown is still within the part.
static void leave_slice(nest *self, access *found, const mica_slice *slice) {
  const access part = *found;
  set_rank(self, found, slice->whole);
  for (size_t i = 0, kept = 0; i < slice->rank; i++) {
    isl_pw_aff *low = slice->is_dropped[i] ? NULL : part.low[kept],
               *high = slice->is_dropped[i] ? NULL : part.high[kept];
    const bool is_point = slice->is_dropped[i] || (low && low == high);
    kept += !slice->is_dropped[i];
    found->low[i] = within_whole(self, slice, i, low ? isl.pw_aff_copy(low) : space_constant(self->space, 0));
    found->high[i] = is_point ? found->low[i]
                     : high   ? within_whole(self, slice, i, isl.pw_aff_copy(high))
                              : within_whole(self, slice, i, plus(self, read_index(self, slice->sizes[i]), -1));
    found->is_assumed |= !found->high[i] || (!is_point && slice->strides[i].constant != 1);
  }
}

// Looks through slices and casts, and returns the value that the access is then to.
static const mica_value *leave_views(nest *self, access *found, const mica_value *memory) {
  const mica_value *source;
  for (size_t i = 0; i < VIEW_LIMIT && (source = mica_value_view_source(memory)); i++, memory = source) {
    const mica_type *from = mica_value_type(source), *to = mica_value_type(memory);
    mica_slice slice;
    if (!is_ranked_buffer(from) || !is_ranked_buffer(to))
      break;
    if (mica_op_get_slice(mica_value_op(memory), &slice) && slice.whole == source && slice.part == memory)
      leave_slice(self, found, &slice);
    else if (!mica_op_has_trait(mica_value_op(memory), MICA_TRAIT_CAST) || mica_type_rank(from) != found->rank ||
             mica_type_element(from) != mica_type_element(to))
      break;
  }
  return memory;
}

// Effects

typedef struct effect_reader {
  nest *nest;
  const mica_op *op;
  const scope *scope;
} effect_reader;

static void set_buffer(nest *self, access *found, const mica_value *memory) {
  found->buffer = space_buffer(self->space, memory);
  if (!memory)
    return;
  const mica_value *origin = found->buffer->origin;
  found->is_private = mica_value_is_within(origin, self->root) && value_is_allocation(origin);
  found->is_steady = nest_is_invariant(self, memory);
}

static void add_access(const effect_reader *reader, const mica_value *memory, mica_effect effect) {
  nest *self = reader->nest;
  access *found = MICA_NEW(self->space->arena, access, 1);
  *found = (access){.op = reader->op, .scope = reader->scope, .writes = effect != MICA_EFFECT_READ};
  // To free a view frees all of its origin.
  if (memory && effect == MICA_EFFECT_FREE)
    memory = space_buffer(self->space, memory)->origin;
  set_rank(self, found, memory);
  if (effect != MICA_EFFECT_FREE && (!memory || !read_subscripts(self, found, memory)))
    found->is_assumed = true;
  set_buffer(self, found, memory ? leave_views(self, found, memory) : NULL);
  mica_list_push(self->accesses, found);
}

static void read_effects(uint32_t effects, mica_value *target, void *reader) {
  if (effects & MICA_EFFECT_READ)
    add_access(reader, target, MICA_EFFECT_READ);
  if (effects & (MICA_EFFECT_WRITE | MICA_EFFECT_FREE))
    add_access(reader, target, effects & MICA_EFFECT_FREE ? MICA_EFFECT_FREE : MICA_EFFECT_WRITE);
}

// The walk

static const scope *enter(nest *self, const mica_block *block, const scope *outer) {
  const mica_op *op = mica_block_parent(block);
  scope *inner = MICA_NEW(self->space->arena, scope, 1);
  *inner = *outer;
  // An unsigned counter has its level, but is no affine function of it.
  mica_counter counter;
  for (size_t i = 0; mica_op_loop_counter(op, i, &counter); i++) {
    if (counter.sign == MICA_AS_SIGNED)
      nest_define_counter(self, counter.value, inner->depth);
    *inner = (scope){outer, op, inner->depth + 1, inner->turns, inner->is_assumed};
  }
  nest_constrain(self, block, inner);
  return inner;
}

static void read_op(nest *self, const mica_op *op, const scope *within) {
  if (!nest_enters(op)) {
    mica_op_list_effects(op, read_effects, &(effect_reader){self, op, within});
    return;
  }
  for (size_t i = 0; i < mica_op_region_count(op); i++) {
    const mica_block *block = mica_op_entry(op, i);
    const scope *inner = block ? enter(self, block, within) : NULL;
    for (const mica_op *each = block ? mica_block_first_op(block) : NULL; each && !space_has_failed(self->space);
         each = mica_op_next(each))
      read_op(self, each, inner);
  }
}

nest nest_read(nest_space *space, const mica_op *root) {
  nest self = {space, root, .functions = mica_map_create(space->arena), .accesses = mica_list_create(space->arena)};
  scope *around = MICA_NEW(space->arena, scope, 1);
  around->turns = space_keep_set(space, space_everywhere(space));
  const mica_op *op = root;
  for (size_t i = 0; i < CONTEXT_LIMIT && mica_op_parent(op); i++, op = mica_op_parent(op))
    nest_constrain(&self, mica_op_block(op), around);
  around->is_assumed = false;
  read_op(&self, root, around);
  return self;
}
