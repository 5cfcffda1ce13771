// Vectors, tensors and memrefs. A type variable is admitted as any element, and the rule applies once it is replaced.
#include "attr/store.h"

#include "context/missing.h"
#include "definition/shaped.h"
#include "ir/misuse.h"

#include <mica/affine.h>

#include <string.h>

#define KIND(name) (1U << MICA_TYPE_##name)
#define ANY_ELEMENT (KIND(INTEGER) | KIND(INDEX) | KIND(FLOAT) | KIND(VARIABLE) | KIND(DIALECT))

static const struct {
  const char *name;
  unsigned elements;
  int64_t least_size;
  size_t child_count;
} rules[TYPE_KINDS] = {
    [MICA_TYPE_VECTOR] = {"vector", ANY_ELEMENT, 1, 1},
    [MICA_TYPE_TENSOR] = {"tensor", ANY_ELEMENT | KIND(COMPLEX) | KIND(VECTOR) | KIND(OPAQUE), 0, 2},
    [MICA_TYPE_MEMREF] = {"memref", ANY_ELEMENT | KIND(COMPLEX) | KIND(VECTOR) | KIND(MEMREF), 0, 3},
};

static bool check_shape(mica_context *context, mica_type_kind kind, const int64_t *shape, size_t rank) {
  if (rank == MICA_UNRANKED)
    return kind != MICA_TYPE_VECTOR || MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "a vector must have a rank");
  for (size_t i = 0; i < rank; i++) {
    if (shape[i] == MICA_DYNAMIC && kind == MICA_TYPE_VECTOR)
      return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "a vector cannot have a dynamic size");
    if (shape[i] != MICA_DYNAMIC && shape[i] < rules[kind].least_size)
      return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "a {} cannot have the size {}", rules[kind].name, shape[i]);
  }
  return true;
}

static const mica_type *make_shaped(mica_type_kind kind, const mica_attr *const *children, const int64_t *shape,
                                    size_t rank, const bool *scalable) {
  const mica_attr *element = children[SHAPED_ELEMENT];
  mica_context *context = attr_context(element);
  if (!(rules[kind].elements >> element->type_kind & 1))
    return REFUSE(context, "a {} cannot have elements of type {}", rules[kind].name, element);
  if (!check_shape(context, kind, shape, rank))
    return NULL;
  const size_t count = rank == MICA_UNRANKED ? 0 : rank;
  const size_t flag_count = scalable && memchr(scalable, true, count) ? count : 0;
  const size_t size = sizeof(shaped_layout) + count * sizeof *shape + flag_count;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  shaped_layout *layout = arena_take(scratch, size);
  layout->rank = rank;
  for (size_t i = 0; i < count; i++)
    layout->sizes[i] = shape[i];
  if (flag_count)
    memcpy(layout->sizes + count, scalable, flag_count);
  const mica_type *type = type_make(context, kind, children, rules[kind].child_count, layout, size);
  arena_rewind(scratch, mark);
  return type;
}

const mica_type *mica_type_vector(const mica_type *element, const int64_t *shape, size_t rank, const bool *scalable) {
  if (rank != MICA_UNRANKED && !GIVEN_ARRAY(mica_type_context(element), shape, rank))
    return NULL;
  const mica_attr *children[] = {as_attr(element)};
  return element ? make_shaped(MICA_TYPE_VECTOR, children, shape, rank, scalable) : NULL;
}

const mica_type *mica_type_tensor(const mica_type *element, const int64_t *shape, size_t rank,
                                  const mica_attr *encoding) {
  if (rank != MICA_UNRANKED && !GIVEN_ARRAY(mica_type_context(element), shape, rank))
    return NULL;
  if (element && encoding && rank == MICA_UNRANKED)
    return REFUSE(type_context(element), "a tensor with no rank cannot have an encoding");
  const mica_attr *children[] = {as_attr(element), encoding};
  return element ? make_shaped(MICA_TYPE_TENSOR, children, shape, rank, NULL) : NULL;
}

// How many dimensions a layout is for, given how many it should be for.
static size_t layout_rank(const mica_attr *layout, size_t rank) {
  if (layout->kind == MICA_ATTR_STRIDED)
    return layout->size / sizeof(int64_t) - 1;
  return layout->kind == MICA_ATTR_AFFINE_MAP ? mica_affine_dimension_count(layout) : rank;
}

static bool check_layout(const mica_attr *layout, size_t rank) {
  mica_context *context = attr_context(layout);
  if (layout->kind != MICA_ATTR_STRIDED && layout->kind != MICA_ATTR_AFFINE_MAP && layout->kind != MICA_ATTR_DIALECT)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "{} cannot be the layout of a memref", layout);
  if (rank == MICA_UNRANKED)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "a memref with no rank cannot have a layout");
  return layout_rank(layout, rank) == rank ||
         MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "this memref has rank {}, but its layout is for rank {}", rank,
                       layout_rank(layout, rank));
}

static bool is_identity_map(const mica_attr *layout) {
  if (!attr_is(layout, MICA_ATTR_AFFINE_MAP) || mica_affine_dimension_count(layout) != layout->child_count)
    return false;
  for (uint32_t i = 0; i < layout->child_count; i++)
    if (mica_affine_kind_of(layout->children[i]) != MICA_AFFINE_DIMENSION ||
        mica_affine_value(layout->children[i]) != i)
      return false;
  return true;
}

static bool check_memory_space(const mica_attr *space) {
  const unsigned admitted = 1U << MICA_ATTR_INTEGER | 1U << MICA_ATTR_STRING | 1U << MICA_ATTR_DICTIONARY |
                            1U << MICA_ATTR_ENUM | 1U << MICA_ATTR_DIALECT;
  return admitted >> space->kind & 1 ||
         MICA_ERROR_AT(attr_context(space), MICA_LOC_UNKNOWN,
                       "a memory space must be an integer, a string, a dictionary or a registered dialect's "
                       "attribute, not {}",
                       space);
}

const mica_type *mica_type_memref(const mica_type *element, const int64_t *shape, size_t rank, const mica_attr *layout,
                                  const mica_attr *memory_space) {
  if (rank != MICA_UNRANKED && !GIVEN_ARRAY(mica_type_context(element), shape, rank))
    return NULL;
  if (!element || (layout && !check_layout(layout, rank)) || (memory_space && !check_memory_space(memory_space)))
    return NULL;
  const mica_attr *children[] = {as_attr(element), is_identity_map(layout) ? NULL : layout,
                                 mica_attr_is_int(memory_space, 0) ? NULL : memory_space};
  return make_shaped(MICA_TYPE_MEMREF, children, shape, rank, NULL);
}

const mica_type *type_reshaped(const mica_type *shaped, const mica_type *element, const int64_t *shape, size_t rank) {
  if (type_kind(shaped) == MICA_TYPE_DIALECT)
    return element ? schema_reshaped(shaped, element, shape, rank) : NULL;
  const bool same_rank = rank == type_shaped_layout(shaped)->rank;
  if (type_kind(shaped) == MICA_TYPE_VECTOR)
    return mica_type_vector(element, shape, rank, same_rank ? type_scalable_flags(shaped) : NULL);
  if (type_kind(shaped) == MICA_TYPE_TENSOR)
    return mica_type_tensor(element, shape, rank, rank == MICA_UNRANKED ? NULL : mica_type_encoding(shaped));
  return mica_type_memref(element, shape, rank, same_rank ? mica_type_layout(shaped) : NULL,
                          mica_type_memory_space(shaped));
}

bool mica_type_is_shaped(const mica_type *type) {
  return type && type_is_shaped(type);
}

const mica_type *mica_type_element(const mica_type *type) {
  return mica_type_is_shaped(type) || type_is(type, MICA_TYPE_COMPLEX) ? type_element(type) : NULL;
}

const mica_type *mica_type_scalar(const mica_type *type) {
  return mica_type_is_shaped(type) ? type_element(type) : type;
}

const mica_type *mica_type_with_scalar(const mica_type *type, const mica_type *element) {
  if (!mica_type_is_shaped(type))
    return type ? element : NULL;
  const shaped_layout *layout = type_shaped_layout(type);
  return element == type_element(type) ? type : type_reshaped(type, element, layout->sizes, layout->rank);
}

const mica_type *mica_type_with_shape(const mica_type *type, const int64_t *shape, size_t rank) {
  if (!USABLE(type) || (rank != MICA_UNRANKED && !GIVEN_ARRAY(type_context(type), shape, rank)))
    return NULL;
  return type_is_shaped(type) ? type_reshaped(type, type_element(type), shape, rank)
                              : REFUSE(type_context(type), "{} is not shaped, so it cannot have another shape", type);
}

size_t mica_type_rank(const mica_type *type) {
  return mica_type_is_shaped(type) ? type_shaped_layout(type)->rank : 0;
}

const int64_t *mica_type_shape(const mica_type *type) {
  return mica_type_is_shaped(type) ? type_shaped_layout(type)->sizes : NULL;
}

bool mica_type_is_scalable(const mica_type *vector, size_t dimension) {
  const bool *flags = type_is(vector, MICA_TYPE_VECTOR) ? type_scalable_flags(vector) : NULL;
  return flags && dimension < type_shaped_layout(vector)->rank && flags[dimension];
}

bool type_has_static_shape(const mica_type *shaped) {
  const shaped_layout *layout = type_shaped_layout(shaped);
  if (layout->rank == MICA_UNRANKED)
    return false;
  for (size_t i = 0; i < layout->rank; i++)
    if (layout->sizes[i] == MICA_DYNAMIC)
      return false;
  return true;
}

int64_t mica_type_element_count(const mica_type *type) {
  if (!mica_type_is_shaped(type))
    return 0;
  if (!type_has_static_shape(type))
    return MICA_DYNAMIC;
  const shaped_layout *layout = type_shaped_layout(type);
  int64_t count = 1;
  bool overflows = false;
  for (size_t i = 0; i < layout->rank; i++) {
    if (!layout->sizes[i])
      return 0;
    overflows |= __builtin_mul_overflow(count, layout->sizes[i], &count);
  }
  return overflows ? MICA_DYNAMIC : count;
}

bool mica_type_shapes_agree(const mica_type *a, const mica_type *b) {
  if (!mica_type_is_shaped(a) || !mica_type_is_shaped(b))
    return mica_type_is_shaped(a) == mica_type_is_shaped(b);
  const shaped_layout *left = type_shaped_layout(a), *right = type_shaped_layout(b);
  if (left->rank == MICA_UNRANKED || right->rank == MICA_UNRANKED)
    return true;
  if (left->rank != right->rank)
    return false;
  for (size_t i = 0; i < left->rank; i++) {
    if (left->sizes[i] == MICA_DYNAMIC || right->sizes[i] == MICA_DYNAMIC)
      continue;
    if (left->sizes[i] != right->sizes[i] || mica_type_is_scalable(a, i) != mica_type_is_scalable(b, i))
      return false;
  }
  return true;
}

const mica_attr *mica_type_encoding(const mica_type *tensor) {
  return type_is(tensor, MICA_TYPE_TENSOR) ? as_attr(tensor)->children[SHAPED_ENCODING] : NULL;
}

const mica_attr *mica_type_layout(const mica_type *memref) {
  return type_is(memref, MICA_TYPE_MEMREF) ? as_attr(memref)->children[SHAPED_LAYOUT] : NULL;
}

const mica_attr *mica_type_memory_space(const mica_type *memref) {
  return type_is(memref, MICA_TYPE_MEMREF) ? as_attr(memref)->children[SHAPED_MEMORY_SPACE] : NULL;
}
