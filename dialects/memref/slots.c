// How `mem2reg` and `sroa` see a `memref.alloca`: it is counted in elements, and each piece is one of them.
#include "ops.h"

static const mica_type *allocated_type(const mica_op *op) {
  return mica_value_type(mica_op_result(op, 0));
}

static const mica_type *only_element(const mica_op *op) {
  const mica_type *type = allocated_type(op);
  return is_known(type) && mica_type_element_count(type) == 1 ? mica_type_element(type) : NULL;
}

// Under a layout, two lists of indices may mean one element.
static int64_t element_count(const mica_op *op) {
  const mica_type *type = allocated_type(op);
  return is_known(type) && !mica_type_layout(type) && mica_type_element_count(type) > 0 ? mica_type_element_count(type)
                                                                                        : 0;
}

static mica_value *build_element(mica_builder *builder, const mica_op *op, const mica_piece *piece) {
  const mica_type *type = mica_type_memref(piece->type, NULL, 0, NULL, mica_type_memory_space(allocated_type(op)));
  return MICA_BUILD_VALUE(builder, "memref.alloca", MICA_RESULTS(type));
}

const mica_slot_interface memref_stack_slot = {MICA_IMPLEMENT_SLOT, .held_type = only_element, .extent = element_count,
                                               .build_piece = build_element};

static size_t describe_element(const mica_use *use, mica_touch *touches) {
  const mica_op *op = mica_use_op(use);
  const mica_type *type = mica_op_field_type(op, "memref");
  int64_t place = 0;
  if (mica_use_value(use) != mica_op_field(op, "memref"))
    return 0;
  for (size_t i = 0; i < mica_type_rank(type); i++) {
    int64_t index;
    if (!mica_attr_get_int(mica_value_constant(mica_op_field_at(op, "indices", i)), &index) || index < 0 ||
        index >= mica_type_shape(type)[i])
      return 0;
    place = place * mica_type_shape(type)[i] + index;
  }
  touches[0] = (mica_touch){MICA_TOUCH_VALUE, place, 1, mica_type_element(type)};
  return 1;
}

static void redirect_element(mica_use *use, const mica_piece *pieces, size_t count) {
  (void)count;
  mica_op *op = mica_use_op(use);
  mica_use_set(use, pieces[0].address);
  mica_op_set_field(op, "indices", NULL, 0);
  mica_op_set_attr(op, "alignment", NULL);
}

const mica_split_interface memref_touches_element = {MICA_IMPLEMENT_SPLIT, .describe = describe_element,
                                                     .redirect = redirect_element};
