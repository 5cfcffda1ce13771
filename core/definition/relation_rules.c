// The built-in relations. Each narrows what it can in both directions, and fails only on what can never hold.
#include "attr/types.h"
#include "definition/plan.h"

#include <mica/elements.h>
#include <mica/lattice.h>

// Visits the position of each value in the fields `first` up to `end` of a relation.
#define EACH_POSITION(position, relation, use, first, end)                                                             \
  for (size_t which = (first); which < (end); which++)                                                                 \
    for (size_t position = range_of(relation, use, which).start,                                                       \
                position##_end = (position) + range_of(relation, use, which).count;                                    \
         (position) < position##_end; (position)++)

static mica_range range_of(const mica_relation *relation, const relation_use *use, size_t which) {
  return relation->ranges[use->fields[which]->role][use->fields[which]->index];
}

static const mica_type *unknown(const mica_relation *relation) {
  return mica_type_variable(relation->kind->context, (mica_str){0}, "any");
}

static const mica_type *unify(const mica_relation *relation, const mica_type *a, const mica_type *b) {
  if (!a || a == b)
    return b;
  return relation->is_exact ? NULL : mica_type_meet(a, b);
}

static bool same_type(mica_relation *relation, const relation_use *use) {
  const mica_type *common = NULL;
  EACH_POSITION(i, relation, use, 0, use->field_count) {
    const mica_type *met = unify(relation, common, relation->types[i]);
    if (!met)
      return relation_update(relation, i, NULL, common);
    common = met;
  }
  EACH_POSITION(i, relation, use, 0, use->field_count) {
    relation_update(relation, i, common, NULL);
  }
  return true;
}

// A bare unknown may be a container or not, so nothing is known of its element.
static bool share_element(mica_relation *relation, const relation_use *use, size_t end) {
  const mica_type *common = NULL;
  EACH_POSITION(i, relation, use, 0, end) {
    const mica_type *type = relation->types[i];
    if (type_is_unknown(type))
      continue;
    const mica_type *met = unify(relation, common, mica_type_scalar(type));
    if (!met)
      return relation_update(relation, i, NULL, NULL);
    common = met;
  }
  EACH_POSITION(i, relation, use, 0, end) {
    const mica_type *type = relation->types[i];
    if (!type_is_unknown(type) && mica_type_scalar(type) != common &&
        !relation_update(relation, i, mica_type_with_scalar(type, common), NULL))
      return false;
  }
  return true;
}

static bool same_element(mica_relation *relation, const relation_use *use) {
  return share_element(relation, use, use->field_count);
}

// Shapes

// The sizes that a value must have, and a type that has the right kind of container.
typedef struct shape {
  const mica_type *model;
  const int64_t *sizes;
  size_t rank;
} shape;

static shape shape_of(const mica_type *type) {
  return (shape){type, mica_type_shape(type), type_is_shaped(type) ? mica_type_rank(type) : 0};
}

static const mica_type *merge_sizes(const mica_type *type, shape wanted) {
  const shape own = shape_of(type);
  if (wanted.rank == MICA_UNRANKED || (own.rank != MICA_UNRANKED && own.rank != wanted.rank))
    return wanted.rank == MICA_UNRANKED ? type : NULL;
  int64_t *sizes = MICA_SCRATCH(mica_type_context(type), int64_t, wanted.rank);
  bool is_new = own.rank == MICA_UNRANKED;
  for (size_t i = 0; i < wanted.rank; i++) {
    const int64_t size = own.rank == MICA_UNRANKED ? MICA_DYNAMIC : own.sizes[i];
    if (size != MICA_DYNAMIC && wanted.sizes[i] != MICA_DYNAMIC && size != wanted.sizes[i])
      return NULL;
    sizes[i] = size == MICA_DYNAMIC ? wanted.sizes[i] : size;
    is_new |= sizes[i] != size;
  }
  return is_new ? type_reshaped(type, type_element(type), sizes, wanted.rank) : type;
}

static bool give_shape(mica_relation *relation, size_t position, shape wanted) {
  const mica_type *type = relation->types[position];
  if (type_is_unknown(type)) {
    const mica_type *shaped = type_reshaped(wanted.model, unknown(relation), wanted.sizes, wanted.rank);
    return relation_update(relation, position, shaped ? mica_type_meet(type, shaped) : NULL, NULL);
  }
  return relation_update(relation, position, type_is_shaped(type) ? merge_sizes(type, wanted) : NULL, NULL);
}

// Each value takes the shape of the one before, and then all take that of the last.
static bool share_shape(mica_relation *relation, const relation_use *use, size_t first_repeated) {
  const mica_type *model = NULL;
  for (size_t round = 0; round < 2; round++)
    EACH_POSITION(i, relation, use, 0, use->field_count) {
      const mica_type *type = relation->types[i];
      const bool may_be_scalar = !type_is_shaped(type) && which >= first_repeated;
      if (model && !may_be_scalar && !give_shape(relation, i, shape_of(model)))
        return false;
      if (model && type_is_shaped(type) && !mica_type_shapes_agree(type, model))
        return relation_update(relation, i, NULL, NULL);
      model = type_is_shaped(relation->types[i]) ? relation->types[i] : model;
    }
  return true;
}

static bool same_shape(mica_relation *relation, const relation_use *use) {
  return share_shape(relation, use, use->field_count);
}

// If no input has or may have a shape, the result is a scalar like them.
static bool follow_scalars(mica_relation *relation, const relation_use *use) {
  const mica_type *scalar = NULL;
  EACH_POSITION(i, relation, use, 1, use->field_count) {
    scalar = relation->types[i];
    if (type_is_shaped(scalar) || type_is_unknown(scalar))
      return true;
  }
  EACH_POSITION(i, relation, use, 0, scalar != NULL) {
    if (!relation_update(relation, i, unify(relation, relation->types[i], scalar), scalar))
      return false;
  }
  return true;
}

static bool elementwise(mica_relation *relation, const relation_use *use) {
  return share_shape(relation, use, 1) && same_element(relation, use) && follow_scalars(relation, use);
}

// NumPy's rule, on sizes that are aligned at their ends.
static bool stretch(int64_t *sizes, size_t rank, shape input) {
  for (size_t i = 0; i < input.rank; i++) {
    int64_t *size = &sizes[rank - input.rank + i];
    if (*size == 1 || (*size == MICA_DYNAMIC && input.sizes[i] != 1))
      *size = input.sizes[i];
    else if (input.sizes[i] != 1 && input.sizes[i] != MICA_DYNAMIC && input.sizes[i] != *size)
      return false;
  }
  return true;
}

static bool give_results(mica_relation *relation, const relation_use *use, shape wanted) {
  EACH_POSITION(i, relation, use, 0, 1) {
    if (!give_shape(relation, i, wanted))
      return false;
  }
  return true;
}

static bool broadcast(mica_relation *relation, const relation_use *use) {
  shape result = {0};
  bool is_open = false;
  EACH_POSITION(i, relation, use, 1, use->field_count) {
    const shape input = shape_of(relation->types[i]);
    is_open |= input.rank == MICA_UNRANKED || type_is_unknown(input.model);
    result.model = type_is_shaped(input.model) && !result.model ? input.model : result.model;
    result.rank = input.rank != MICA_UNRANKED && input.rank > result.rank ? input.rank : result.rank;
  }
  int64_t *sizes = MICA_SCRATCH(relation->kind->context, int64_t, result.rank);
  for (size_t i = 0; i < result.rank; i++)
    sizes[i] = 1;
  EACH_POSITION(i, relation, use, 1, use->field_count) {
    const shape input = shape_of(relation->types[i]);
    if (input.rank != MICA_UNRANKED && !stretch(sizes, result.rank, input))
      return relation_update(relation, i, NULL, NULL);
  }
  result.sizes = sizes;
  return is_open || !result.model || give_results(relation, use, result);
}

// Leaves out of a shape the axes in an integer or a dense array. False if one is repeated or out of range.
static bool drop_axes(mica_context *context, const mica_attr *axes, shape *kept) {
  bool *is_dropped = MICA_SCRATCH(context, bool, kept->rank);
  const bool is_one = axes->kind == MICA_ATTR_INTEGER;
  for (uint64_t i = 0; i < (is_one ? 1 : mica_elements_count(axes)); i++) {
    const uint64_t axis = (uint64_t)(is_one ? mica_attr_int_value(axes) : mica_elements_int(axes, i));
    if (axis >= kept->rank || is_dropped[axis])
      return false;
    is_dropped[axis] = true;
  }
  int64_t *sizes = MICA_SCRATCH(context, int64_t, kept->rank);
  size_t rank = 0;
  for (size_t i = 0; i < kept->rank; i++)
    if (!is_dropped[i])
      sizes[rank++] = kept->sizes[i];
  *kept = (shape){kept->model, sizes, rank};
  return true;
}

static bool reduction(mica_relation *relation, const relation_use *use) {
  const mica_attr *axes = use->field_count > 2 ? relation->properties[use->fields[2]->index] : NULL;
  EACH_POSITION(i, relation, use, 1, axes ? 2 : 1) {
    shape kept = shape_of(relation->types[i]);
    if (!type_is_shaped(kept.model) || kept.rank == MICA_UNRANKED)
      continue;
    if (!drop_axes(relation->kind->context, axes, &kept))
      return relation_update(relation, i, NULL, NULL);
    if (!give_results(relation, use, kept))
      return false;
  }
  return share_element(relation, use, 2);
}

const relation_rule *relation_rules(void) {
  static const relation_rule rules[] = {
      {"same_type", same_type, false},
      {"same_element", same_element, false},
      {"same_shape", same_shape, false},
      {"broadcast", broadcast, true},
      {"elementwise", elementwise, true},
      {"reduction", reduction, true},
      {0},
  };
  return rules;
}
