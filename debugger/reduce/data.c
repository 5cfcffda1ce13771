// Cuts that make data smaller. Shapes must agree from op to op, so a size changes everywhere at once: in types, and in
// the constants that may be its slices' sizes and its loops' bounds.
#include "reduce/cut.h"

#include <mica/affine.h>
#include <mica/elements.h>

#include <limits.h>

enum { SMALL_SIZE = 2 }; // A size of one is a special case to most passes.

static size_t known_rank(const mica_type *type) {
  return mica_type_is_shaped(type) && mica_type_rank(type) != MICA_UNRANKED ? mica_type_rank(type) : 0;
}

static void visit_values(mica_op *root, void (*visit)(mica_value *value, void *user_data), void *user_data) {
  MICA_EACH_NESTED_OP (op, root) {
    for (size_t i = 0; i < mica_op_result_count(op); i++)
      visit(mica_op_result(op, i), user_data);
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      MICA_EACH_BLOCK (block, mica_op_region(op, i))
        for (size_t a = 0; a < mica_block_argument_count(block); a++)
          visit(mica_block_argument(block, a), user_data);
  }
}

// The first of some dense elements, repeated.
static const mica_attr *splat_of(const mica_attr *dense, const mica_type *type) {
  mica_str data = mica_elements_data(dense);
  if (!mica_elements_is_splat(dense) && data.size)
    data.size /= mica_elements_count(dense);
  return mica_attr_dense(type, data);
}

static void substitute_in_attrs(mica_op *op, mica_substitute_fn substitute, void *user_data) {
  const mica_attr *before = mica_op_properties(op);
  const mica_attr *after = before ? mica_attr_substitute(before, substitute, user_data) : NULL;
  if (after && after != before)
    mica_op_set_properties(op, after);
  if (mica_op_discardable(op))
    mica_op_set_discardable(op, mica_attr_substitute(mica_op_discardable(op), substitute, user_data));
}

// Sizes

typedef struct size_search {
  mica_op *root;
  mica_list *sites;
  mica_map *seen;
} size_search;

static void add_large_sizes(mica_value *value, void *user_data) {
  const size_search *search = user_data;
  const mica_type *type = mica_value_type(value);
  for (size_t i = 0; i < known_rank(type); i++) {
    const int64_t size = mica_type_shape(type)[i];
    if (size > SMALL_SIZE && !mica_map_set(search->seen, (const void *)(uintptr_t)size, type))
      cut_add_site(search->sites, (cut_site){search->root, .index = (size_t)size});
  }
}

void find_large_sizes(mica_op *root, mica_list *sites) {
  visit_values(root, add_large_sizes,
               &(size_search){root, sites, mica_map_create(mica_context_scratch(mica_op_context(root)))});
}

typedef struct resizing {
  int64_t from, to;
} resizing;

static const mica_type *resize_shape(const mica_type *type, const resizing *change) {
  int64_t *shape = MICA_SCRATCH(mica_type_context(type), int64_t, known_rank(type));
  for (size_t i = 0; i < known_rank(type); i++)
    shape[i] = mica_type_shape(type)[i] == change->from ? change->to : mica_type_shape(type)[i];
  return mica_type_with_shape(type, shape, known_rank(type));
}

static const mica_attr *resize_array(const mica_attr *array, const resizing *change) {
  const size_t count = mica_elements_count(array);
  int64_t *values = MICA_SCRATCH(mica_attr_context(array), int64_t, count + 1);
  for (size_t i = 0; i < count; i++)
    values[i] = mica_elements_int(array, i) == change->from ? change->to : mica_elements_int(array, i);
  return mica_attr_int_array(mica_elements_type(array), values, count);
}

static const mica_attr *resize(const mica_attr *attr, void *user_data) {
  const resizing *change = user_data;
  mica_context *context = mica_attr_context(attr);
  const mica_type *type = mica_attr_type(attr);
  if (known_rank(mica_attr_as_type(attr)))
    return mica_type_as_attr(resize_shape(mica_attr_as_type(attr), change));
  if (mica_attr_kind_of(attr) == MICA_ATTR_DENSE && known_rank(type))
    return resize_shape(type, change) == type ? attr : splat_of(attr, resize_shape(type, change));
  if (mica_attr_kind_of(attr) == MICA_ATTR_DENSE_ARRAY)
    return mica_type_is_int(mica_elements_type(attr), sizeof(int64_t) * CHAR_BIT) ? resize_array(attr, change) : attr;
  if (attr == mica_attr_int(mica_type_index(context), change->from))
    return mica_attr_int(type, change->to);
  return attr == mica_affine_leaf(context, MICA_AFFINE_CONSTANT, change->from)
             ? mica_affine_leaf(context, MICA_AFFINE_CONSTANT, change->to)
             : NULL;
}

static void resize_value(mica_value *value, void *change) {
  const mica_attr *type = mica_attr_substitute(mica_type_as_attr(mica_value_type(value)), resize, change);
  if (type)
    mica_value_set_type(value, mica_attr_as_type(type));
}

// With CHOOSE_FIRST to the least that is worth having, and else by half.
void shrink_size(const cut_site *site, cut_choice choice) {
  resizing change = {(int64_t)site->index, choice == CHOOSE_FIRST ? SMALL_SIZE : (int64_t)site->index / 2};
  visit_values(site->op, resize_value, &change);
  MICA_EACH_NESTED_OP (op, site->op)
    substitute_in_attrs(op, resize, &change);
}

// Constants

static bool is_varied(const mica_attr *attr) {
  return mica_attr_kind_of(attr) == MICA_ATTR_DENSE && !mica_elements_is_splat(attr);
}

void find_varied_constants(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root) {
    const mica_attr *properties = mica_op_properties(op);
    for (size_t i = 0; i < mica_dictionary_count(properties); i++)
      if (is_varied(mica_dictionary_value(properties, i)))
        cut_add_site(sites, (cut_site){op, .index = i});
  }
}

void make_splat(const cut_site *site, cut_choice choice) {
  (void)choice;
  const mica_attr *properties = mica_op_properties(site->op), *dense = mica_dictionary_value(properties, site->index);
  cut_set_attr(site->op, mica_attr_string_value(mica_dictionary_name(properties, site->index)).data,
               splat_of(dense, mica_attr_type(dense)));
}
