// Views: arrays that show the memory of another, and memory with a layout, which is a view of its own allocation.
// Positions wrap as addresses do, and are checked against the base at each access.
#include "context/missing.h"
#include "data/array.h"
#include "data/reinterpret.h"
#include "support/table.h"

#include <mica/affine.h>

static void set_row_major(int64_t *strides, const int64_t *shape, size_t rank) {
  uint64_t stride = 1;
  for (size_t i = rank; i--; stride *= (uint64_t)shape[i])
    strides[i] = (int64_t)stride;
}

mica_array *mica_array_view(mica_array *source, const mica_view_spec *spec) {
  mica_machine *machine = source->machine;
  mica_view_spec wanted;
  table_read(&wanted, sizeof wanted, spec);
  const size_t rank = wanted.rank;
  if (!GIVEN(machine->context, spec) || !GIVEN_ARRAY(machine->context, wanted.shape, rank))
    return NULL;
  mica_array *array = array_create_empty(machine, wanted.element ? wanted.element : source->element, wanted.shape, rank,
                                         sizeof(view) + rank * sizeof(int64_t));
  if (!array)
    return NULL;
  view *made = (view *)(array->shape + rank);
  const int64_t size = element_bytes(array->element);
  made->base = mica_array_base(source);
  made->origin = (int64_t)((uint64_t)wanted.byte_shift + (uint64_t)(source->view ? source->view->origin : 0));
  made->offset = wanted.offset;
  made->first = (uint64_t)(made->origin / size) + (uint64_t)made->offset;
  made->is_direct = array->element == made->base->element && made->origin % size == 0;
  made->is_stray = wanted.is_stray || (source->view && source->view->is_stray);
  if (wanted.strides)
    memcpy(made->strides, wanted.strides, rank * sizeof(int64_t));
  else
    set_row_major(made->strides, array->shape, rank);
  array->view = made;
  return array;
}

mica_array *mica_array_base(mica_array *array) {
  return array->view ? array->view->base : array;
}

int64_t mica_array_offset(const mica_array *array) {
  return array->view ? array->view->offset : 0;
}

int64_t mica_array_stride(const mica_array *array, size_t dimension) {
  if (array->view && dimension < array->rank)
    return array->view->strides[dimension];
  uint64_t stride = dimension < array->rank;
  while (++dimension < array->rank)
    stride *= (uint64_t)array->shape[dimension];
  return (int64_t)stride;
}

uint64_t mica_array_address(mica_array *array) {
  enum { PAGE = 4096 };
  mica_array *base = mica_array_base(array);
  if (!base->address) {
    base->address = (base->machine->pages_given + 1) * PAGE;
    base->machine->pages_given += base->count * (uint64_t)element_bytes(base->element) / PAGE + 1;
  }
  return base->address + (uint64_t)(array->view ? array->view->origin : 0);
}

// Access

// How many elements the one at a row-major index lies past the view's first.
static uint64_t distance_to(const mica_array *array, uint64_t index) {
  uint64_t distance = 0;
  for (size_t i = array->rank; i-- > 1; index /= (uint64_t)array->shape[i])
    distance += index % (uint64_t)array->shape[i] * (uint64_t)array->view->strides[i];
  return array->rank ? distance + index * (uint64_t)array->view->strides[0] : 0;
}

// Finds an element in the base: its position there if the view is direct, and otherwise its first byte.
static bool find(const mica_array *array, uint64_t index, const char *verb, uint64_t *place) {
  const view *seen = array->view;
  uint64_t size = 1, room = seen->base->count;
  if (UNLIKELY(seen->is_stray))
    return array_refuse(array, verb, "through a view that reaches outside its source");
  if (LIKELY(seen->is_direct)) {
    *place = seen->first + distance_to(array, index);
  } else {
    size = (uint64_t)element_bytes(array->element);
    room *= (uint64_t)element_bytes(seen->base->element);
    *place = (uint64_t)seen->origin + size * ((uint64_t)seen->offset + distance_to(array, index));
  }
  return (*place < room && size <= room - *place) || array_refuse(array, verb, "outside the memory under its view");
}

bool view_get(const mica_array *array, uint64_t index, mica_datum *element) {
  uint64_t place = 0;
  return find(array, index, "reads", &place) &&
         (array->view->is_direct ? mica_array_get(array->view->base, place, element)
                                 : reinterpret_read(array->view->base, place, array->element, element));
}

bool view_set(const mica_array *array, uint64_t index, const mica_datum *element) {
  uint64_t place = 0;
  return find(array, index, "writes", &place) &&
         (array->view->is_direct ? mica_array_set(array->view->base, place, element)
                                 : reinterpret_write(array->view->base, place, array->element, element));
}

// Memory with a layout

// A map that is strided is linear, so its values at zero and at each unit step tell all.
static void apply_map(const mica_attr *map, size_t rank, const int64_t *symbols, int64_t *strides, int64_t *offset) {
  const size_t count = mica_affine_symbol_count(map);
  int64_t *inputs = MICA_SCRATCH(mica_attr_context(map), int64_t, rank + count + 1);
  memcpy(inputs + rank, symbols, count * sizeof *inputs);
  mica_affine_evaluate(map, inputs, offset);
  for (size_t i = 0; i < rank; inputs[i++] = 0) {
    inputs[i] = 1;
    mica_affine_evaluate(map, inputs, &strides[i]);
    strides[i] = (int64_t)((uint64_t)strides[i] - (uint64_t)*offset);
  }
}

static void apply_symbols(const mica_attr *layout, size_t rank, const int64_t *symbols, int64_t *strides,
                          int64_t *offset) {
  if (mica_attr_kind_of(layout) != MICA_ATTR_STRIDED) {
    apply_map(layout, rank, symbols, strides, offset);
    return;
  }
  *offset = *offset == MICA_DYNAMIC ? *symbols++ : *offset;
  for (size_t i = 0; i < rank; i++)
    strides[i] = strides[i] == MICA_DYNAMIC ? *symbols++ : strides[i];
}

// How many elements lie from the lowest that a layout reaches to the highest, and how many of them before its first.
typedef struct extent {
  int64_t count, before;
} extent;

static void extend(extent *reached, int64_t size, int64_t stride) {
  int64_t span;
  if (size <= 1)
    return;
  if (__builtin_mul_overflow(size - 1, stride, &span) || span == INT64_MIN ||
      __builtin_add_overflow(reached->count, span < 0 ? -span : span, &reached->count))
    reached->count = INT64_MAX;
  else if (span < 0)
    reached->before -= span;
}

// A stride that is still unknown becomes the least that steps over all the others.
static extent settle_strides(const int64_t *shape, size_t rank, int64_t *strides) {
  extent reached = {1, 0};
  for (size_t i = 0; i < rank; i++)
    if (strides[i] != MICA_DYNAMIC)
      extend(&reached, shape[i], strides[i]);
  for (size_t i = rank; i--;)
    if (strides[i] == MICA_DYNAMIC)
      extend(&reached, shape[i], strides[i] = reached.count);
  return reached;
}

// The memory starts at the origin, unless the layout reaches below that.
static mica_array *allocate_strided(mica_machine *machine, mica_view_spec *spec, int64_t *strides,
                                    mica_storage storage) {
  const extent reached = settle_strides(spec->shape, spec->rank, strides);
  int64_t lowest, count;
  if (__builtin_sub_overflow(spec->offset, reached.before, &lowest) ||
      __builtin_add_overflow(reached.count, lowest > 0 ? lowest : 0, &count))
    count = INT64_MAX;
  spec->strides = strides;
  spec->byte_shift = lowest < 0 ? (int64_t)(-(uint64_t)lowest * (uint64_t)element_bytes(spec->element)) : 0;
  mica_array *base = mica_array_create(machine, spec->element, &count, 1, storage);
  return base ? mica_array_view(base, spec) : NULL;
}

// No view can be made of a layout that is not strided, so nothing can tell it from row-major order.
mica_array *mica_array_allocate(mica_machine *machine, const mica_type *memref, const int64_t *shape, size_t rank,
                                const int64_t *symbols, mica_storage storage) {
  if (!GIVEN_ARRAY(machine->context, shape, rank))
    return NULL;
  mica_view_spec spec = {MICA_VIEW_SPEC, .element = mica_type_element(memref), .rank = rank, .shape = shape};
  const mica_attr *layout = mica_type_rank(memref) == rank ? mica_type_layout(memref) : NULL;
  if (!layout)
    return mica_array_create(machine, spec.element, shape, rank, storage);
  mica_arena *scratch = mica_context_scratch(machine->context);
  const mica_mark mark = mica_arena_mark(scratch);
  int64_t *strides = MICA_NEW(scratch, int64_t, rank + 1);
  const bool is_strided = mica_type_get_strides(memref, strides, &spec.offset);
  if (is_strided && symbols)
    apply_symbols(layout, rank, symbols, strides, &spec.offset);
  spec.offset = spec.offset == MICA_DYNAMIC ? 0 : spec.offset;
  mica_array *array = is_strided ? allocate_strided(machine, &spec, strides, storage)
                                 : mica_array_create(machine, spec.element, shape, rank, storage);
  mica_arena_rewind(scratch, mark);
  return array;
}
