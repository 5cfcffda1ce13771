// The meet of two partly known types: the two are walked together, and at each place the one that says more is kept.
#include "lattice/builtin.h"

#include "attr/store.h"

// Types that nest deeper may share parts so much that walking them as trees would never end.
enum { DEEPEST_UNREMEMBERED = 6 };

// `met` takes one of a pair to a map from the other to their meet. It is NULL for shallow types.
static const mica_attr *meet(mica_map *met, const mica_attr *a, const mica_attr *b);

static const mica_type *meet_unknown(const mica_type *unknown, const mica_type *other) {
  mica_context *context = type_context(other);
  const lattice_entry *bound = lattice_entry_of(unknown), *entry = lattice_entry_of(other);
  if (lattice_is_under(entry, bound))
    return other;
  if (type_is_unknown(other))
    return lattice_is_under(bound, entry) ? unknown : NULL;
  // A bound such as `tensor.f32` says something about the element.
  const mica_type *element = type_is(other, MICA_TYPE_TENSOR) ? lattice_tensor_element(context, bound) : NULL;
  return element ? mica_type_with_scalar(other, as_type(meet(NULL, as_attr(element), as_attr(type_element(other)))))
                 : NULL;
}

static const mica_attr *meet_children(mica_map *met, const mica_attr *a, const mica_attr *b);

// The sizes of two types of one rank, where either knows them.
static const int64_t *meet_sizes(const mica_type *a, const mica_type *b) {
  int64_t *shape = MICA_SCRATCH(type_context(a), int64_t, mica_type_rank(a));
  for (size_t i = 0; i < mica_type_rank(a); i++)
    shape[i] = mica_type_shape(mica_type_shape(a)[i] == MICA_DYNAMIC ? b : a)[i];
  return shape;
}

// Once both have the same shape, their parameters meet like any children.
static const mica_type *meet_dialect_shaped(mica_map *met, const mica_type *a, const mica_type *b) {
  const size_t rank = mica_type_rank(a);
  const int64_t *shape = mica_type_rank(b) == MICA_UNRANKED ? mica_type_shape(a) : meet_sizes(a, b);
  mica_capture *capture = mica_capture_begin(type_context(a));
  a = type_reshaped(a, type_element(a), shape, rank);
  b = type_reshaped(b, type_element(b), shape, rank);
  mica_capture_end(capture, false);
  return a && b ? as_type(meet_children(met, as_attr(a), as_attr(b))) : NULL;
}

static const mica_type *meet_shaped(mica_map *met, const mica_type *a, const mica_type *b) {
  if (mica_type_rank(a) == MICA_UNRANKED && mica_type_rank(b) != MICA_UNRANKED)
    return meet_shaped(met, b, a);
  const bool both_ranked = mica_type_rank(b) != MICA_UNRANKED;
  if (!mica_type_shapes_agree(a, b) || mica_type_memory_space(a) != mica_type_memory_space(b) ||
      (both_ranked && (mica_type_layout(a) != mica_type_layout(b) || mica_type_encoding(a) != mica_type_encoding(b))))
    return NULL;
  if (type_kind(a) == MICA_TYPE_DIALECT)
    return meet_dialect_shaped(met, a, b);
  const mica_type *element = as_type(meet(met, as_attr(type_element(a)), as_attr(type_element(b))));
  if (!both_ranked || !element)
    return mica_type_with_scalar(a, element);
  return type_reshaped(a, element, meet_sizes(a, b), mica_type_rank(a));
}

static const mica_attr *meet_children(mica_map *met, const mica_attr *a, const mica_attr *b) {
  if (!a->child_count || a->child_count != b->child_count || !mica_str_equal(attr_str(a), attr_str(b)))
    return NULL;
  const mica_attr **children = MICA_SCRATCH(attr_context(a), const mica_attr *, a->child_count);
  for (uint32_t i = 0; i < a->child_count; i++) {
    children[i] = meet(met, a->children[i], b->children[i]);
    if (!children[i] && a->children[i] != b->children[i])
      return NULL;
  }
  // A dialect's type may refuse the mixture, which is a clash like any other.
  mica_capture *capture = mica_capture_begin(attr_context(a));
  const mica_attr *rebuilt = attr_rebuild(a, children);
  mica_capture_end(capture, false);
  return rebuilt;
}

static const mica_attr *meet_once(mica_map *met, const mica_attr *a, const mica_attr *b) {
  mica_map *partners = mica_map_get(met, a);
  if (!partners) {
    partners = mica_map_create(mica_context_scratch(attr_context(a)));
    mica_map_set(met, a, partners);
  }
  if (!mica_map_get(partners, b))
    mica_map_set(partners, b, meet_children(met, a, b));
  return mica_map_get(partners, b);
}

static const mica_attr *meet(mica_map *met, const mica_attr *a, const mica_attr *b) {
  if (a == b || !a || !b)
    return a == b ? a : NULL;
  if (type_is_unknown(as_type(a)) && b->kind == MICA_ATTR_TYPE)
    return as_attr(meet_unknown(as_type(a), as_type(b)));
  if (type_is_unknown(as_type(b)) && a->kind == MICA_ATTR_TYPE)
    return as_attr(meet_unknown(as_type(b), as_type(a)));
  if (a->class != b->class)
    return NULL;
  if (type_is_shaped(as_type(a)))
    return as_attr(meet_shaped(met, as_type(a), as_type(b)));
  return met ? meet_once(met, a, b) : meet_children(NULL, a, b);
}

const mica_type *mica_type_meet(const mica_type *a, const mica_type *b) {
  if (a == b || !a || !b)
    return a == b ? a : NULL;
  mica_arena *scratch = mica_context_scratch(type_context(a));
  const mica_mark mark = arena_mark(scratch);
  mica_map *met = as_attr(a)->depth > DEEPEST_UNREMEMBERED ? mica_map_create(scratch) : NULL;
  const mica_type *both = as_type(meet(met, as_attr(a), as_attr(b)));
  arena_rewind(scratch, mark);
  return both;
}
