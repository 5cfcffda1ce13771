// The loops of a structured op. Every pattern and check asks for them, and a program has many ops but few forms. So all
// that does not depend on sizes is worked out once for each form, as an outline, which the thread keeps.
#include "shape/structured.h"

#include "ir/misuse.h"

#include <mica/affine.h>
#include <mica/container.h>

// The dimension that gives a loop its size.
typedef struct size_source {
  size_t operand, dimension;
} size_source;

typedef struct outline {
  mica_structure structure; // Without its sizes and body.
  size_source sources[];    // For each loop.
} outline;

bool structured_indexes(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR || mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

size_t structured_loop_at(const mica_attr *map, size_t dimension) {
  const mica_attr *index = mica_attr_child(map, dimension);
  return mica_affine_kind_of(index) == MICA_AFFINE_DIMENSION ? (size_t)mica_affine_value(index) : SIZE_MAX;
}

void structured_read_size(mica_value *value, size_t dimension, mica_size *size) {
  size->index.value = NULL;
  size->index.constant = mica_type_shape(value->type)[dimension];
  size->source = size->index.constant == MICA_DYNAMIC ? value : NULL;
  size->dimension = dimension;
}

size_t structured_input_count(const mica_op *op, const mica_structured_interface *interface) {
  mica_range inits;
  mica_op_field_range(op, interface->inits, &inits);
  return op_operand_count(op) - inits.count;
}

static size_t indexed_rank(const mica_value *operand) {
  return structured_indexes(operand->type) ? mica_type_rank(operand->type) : 0;
}

// Making an outline

static bool check_map(const mica_op *op, const mica_attr *map, size_t operand, size_t loop_count) {
  if (mica_attr_kind_of(map) != MICA_ATTR_AFFINE_MAP || mica_affine_symbol_count(map) ||
      mica_affine_dimension_count(map) != loop_count)
    return MICA_OP_ERROR(op, "needs maps from {} loops and no symbols, but operand {} has {}", loop_count, operand,
                         map);
  return mica_attr_child_count(map) == indexed_rank(op_operand(op, operand)) ||
         MICA_OP_ERROR(op, "gives {} indices to operand {}, whose type is {}", mica_attr_child_count(map), operand,
                       op_operand(op, operand)->type);
}

// Goes backwards, so that the first dimension to say has the last word. NULL after a diagnostic.
static const size_source *find_sources(const mica_op *op, const mica_structure *nest) {
  size_source *sources = MICA_SCRATCH(op_context(op), size_source, nest->loop_count);
  bool *is_found = MICA_SCRATCH(op_context(op), bool, nest->loop_count);
  for (size_t i = nest->operand_count; i--;)
    for (size_t dimension = mica_attr_child_count(nest->maps[i]); dimension--;) {
      const size_t loop = structured_loop_at(nest->maps[i], dimension);
      if (loop != SIZE_MAX) {
        sources[loop] = (size_source){i, dimension};
        is_found[loop] = true;
      }
    }
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    if (!is_found[loop])
      return MICA_OP_ERROR(op, "has no size for loop {}: some map must have d{} alone as a result", loop, loop), NULL;
  return sources;
}

static const bool *find_reductions(const mica_op *op, const mica_structured_interface *interface,
                                   const mica_structure *nest) {
  bool *marks = MICA_NEW(mica_context_arena(op_context(op)), bool, nest->loop_count);
  for (size_t i = nest->input_count; i < nest->operand_count; i++)
    mica_affine_mark_used(nest->maps[i], marks);
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    marks[loop] = interface->is_reduction ? interface->is_reduction(op, loop) : !marks[loop];
  return marks;
}

// NULL after a diagnostic.
static COLD const outline *make_outline(const mica_op *op, const mica_structured_interface *interface) {
  const mica_attr *maps = interface->indexing_maps(op);
  if (!maps)
    return NULL;
  if (mica_attr_child_count(maps) != op_operand_count(op))
    return MICA_OP_ERROR(op, "has {} indexing maps for {} operands", mica_attr_child_count(maps), op_operand_count(op)),
           NULL;
  const mica_structure nest = {.input_count = structured_input_count(op, interface),
                               .operand_count = op_operand_count(op),
                               .loop_count = mica_affine_dimension_count(mica_attr_child(maps, 0)),
                               .maps = maps->children};
  for (size_t i = 0; i < nest.operand_count; i++)
    if (!check_map(op, nest.maps[i], i, nest.loop_count))
      return NULL;
  const size_source *sources = find_sources(op, &nest);
  if (!sources)
    return NULL;
  outline *made = arena_take(mica_context_arena(op_context(op)), sizeof *made + nest.loop_count * sizeof *sources);
  made->structure = nest;
  made->structure.is_reduction = find_reductions(op, interface, &nest);
  memcpy(made->sources, sources, nest.loop_count * sizeof *sources);
  return made;
}

// Finding it again

// All that an outline depends on: the op's kind, its attributes, and the ranks of its operands.
static mica_str form_of(const mica_op *op, mica_arena *arena) {
  const size_t slot_count = kind_slot_count(op->kind), operand_count = op_operand_count(op);
  const size_t size = (1 + slot_count + operand_count) * sizeof(uintptr_t);
  uintptr_t *words = arena_take(arena, size), *next = words;
  *next++ = (uintptr_t)op->kind;
  for (size_t i = 0; i < slot_count; i++)
    *next++ = (uintptr_t)op_slot(op, i);
  for (size_t i = 0; i < operand_count; i++)
    *next++ = indexed_rank(op_operand(op, i));
  return (mica_str){(const char *)words, size};
}

static const outline *find_outline(thread_state *thread, const mica_op *op,
                                   const mica_structured_interface *interface) {
  if (!thread->outlines)
    thread->outlines = mica_string_map_create(&thread->lasting);
  const mica_str form = form_of(op, &thread->scratch);
  const outline *found = mica_string_map_get(thread->outlines, form);
  if (!found && (found = make_outline(op, interface)))
    mica_string_map_set(thread->outlines, form, found);
  return found;
}

const mica_structure *mica_op_structure(const mica_op *op) {
  const mica_structured_interface *interface = USABLE(op) ? kind_interface(op->kind, MICA_INTERFACE_STRUCTURED) : NULL;
  if (!interface)
    return NULL;
  thread_state *thread = context_thread(op_context(op));
  const outline *known = find_outline(thread, op, interface);
  if (!known)
    return NULL;
  mica_size *sizes = arena_take(&thread->scratch, known->structure.loop_count * sizeof *sizes);
  for (size_t loop = 0; loop < known->structure.loop_count; loop++)
    structured_read_size(op_operand(op, known->sources[loop].operand), known->sources[loop].dimension, &sizes[loop]);
  mica_structure *nest = arena_take(&thread->scratch, sizeof *nest);
  *nest = known->structure;
  nest->sizes = sizes;
  nest->body = op_region_count(op) ? op_regions(op)->first : NULL;
  return nest;
}

bool mica_structure_overwrites(const mica_structure *nest, size_t operand) {
  return nest && operand >= nest->input_count && operand < nest->operand_count &&
         !nest->body->arguments[operand]->value.first_use && mica_affine_is_permutation(nest->maps[operand]);
}
