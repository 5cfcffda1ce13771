// A tile of an op: the same op, on the slices of its operands that some windows on its loops reach.
#include "space.h"

#include <mica/affine_ops.h>

bool has_zero(const mica_type *type) {
  return mica_type_width(type) && mica_type_signedness(type) == MICA_SIGNLESS;
}

mica_value *build_zero(mica_builder *builder, const mica_type *type) {
  mica_number zero = {0};
  mica_number_set_words(&zero, mica_type_width(type), mica_type_float_format(type), NULL, 0);
  const mica_attr *constant = mica_attr_number(type, &zero);
  mica_number_clear(&zero);
  return mica_builder_constant(builder, mica_dialect_find(mica_type_context(type), "arith"), constant, type);
}

mica_index add_scaled(mica_builder *builder, mica_index a, mica_index b, int64_t factor) {
  mica_context *context = mica_builder_context(builder);
  const mica_attr *scaled = mica_affine_binary(MICA_AFFINE_MUL, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 1),
                                               mica_affine_leaf(context, MICA_AFFINE_CONSTANT, factor));
  const mica_attr *sum =
      mica_affine_binary(MICA_AFFINE_ADD, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0), scaled);
  return mica_affine_build_apply(builder, mica_attr_affine_map(context, 2, 0, &sum, 1), (mica_index[]){a, b});
}

// A dynamic size stays so even if it is known, since some ops want the types of their operands to be alike.
static mica_index build_whole_size(mica_builder *builder, mica_value *whole, size_t dimension) {
  const mica_index size = mica_builder_size(builder, whole, dimension);
  const bool is_dynamic = mica_type_shape(mica_value_type(whole))[dimension] == MICA_DYNAMIC;
  return is_dynamic ? (mica_index){mica_builder_index(builder, size), MICA_DYNAMIC} : size;
}

// A dimension that several loops index loses as many elements as the turns that are left out would have passed.
static void narrow(const space *s, mica_builder *builder, size_t operand, const window *windows, size_t dimension,
                   mica_slice *slice) {
  mica_index *offset = &slice->offsets[dimension], *size = &slice->sizes[dimension];
  size_t only;
  if (space_find_loop(s, operand, dimension, &only) && windows[only].is_cut) {
    *offset = windows[only].offset;
    *size = windows[only].size;
    return;
  }
  *size = build_whole_size(builder, slice->whole, dimension);
  for (size_t loop = 0; loop < s->loop_count; loop++) {
    const int64_t stride = windows[loop].is_cut ? space_stride(s, operand, dimension, loop) : 0;
    if (!stride)
      continue;
    *offset = add_scaled(builder, *offset, windows[loop].offset, stride);
    *size = add_scaled(builder, *size, add_scaled(builder, windows[loop].size, space_build_size(s, builder, loop), -1),
                       stride);
  }
}

bool space_slice(const space *s, mica_builder *builder, size_t operand, const window *windows, mica_slice *slice) {
  bool is_cut = false;
  for (size_t loop = 0; loop < s->loop_count; loop++)
    is_cut |= windows[loop].is_cut && space_uses(s, operand, loop);
  const size_t rank = space_rank(s, operand);
  mica_index *lists = MICA_SCRATCH(mica_op_context(s->op), mica_index, 3 * rank);
  *slice = (mica_slice){mica_op_operand(s->op, operand), .rank = rank, .offsets = lists, .sizes = lists + rank,
                        .strides = lists + 2 * rank};
  for (size_t dimension = 0; is_cut && dimension < rank; dimension++) {
    slice->strides[dimension].constant = 1;
    narrow(s, builder, operand, windows, dimension, slice);
  }
  return is_cut;
}

mica_value *build_slice(mica_builder *builder, const mica_slice *slice) {
  return MICA_BUILD_VALUE(builder, is_tensor(slice->whole) ? "tensor.extract_slice" : "memref.subview",
                          MICA_FIELDS(MICA_FIELD("source", slice->whole)), MICA_SLICE_LISTS(*slice),
                          MICA_RESULTS(mica_slice_type(slice)));
}

static void shift_index(mica_op *index, mica_index offset) {
  mica_builder *builder = mica_builder_before(index);
  mica_value *within = mica_op_result(mica_builder_insert(builder, mica_op_clone(index, NULL)), 0);
  mica_value *shifted =
      MICA_BUILD_OR_FOLD(builder, "arith.addi", MICA_OPERANDS(within, mica_builder_index(builder, offset)));
  mica_op_replace(index, &shifted, 1);
}

mica_op *space_build_tile(const space *s, mica_builder *builder, const window *windows, mica_value *const *operands) {
  mica_op *tile = mica_builder_insert(builder, mica_op_clone(s->op, NULL));
  for (size_t i = 0; i < s->operand_count; i++) {
    mica_value *result = mica_use_tied_result(mica_op_use(tile, i));
    mica_op_set_operand(tile, i, operands[i]);
    if (result)
      mica_value_set_type(result, mica_value_type(operands[i]));
  }
  if (!s->structure)
    return tile;
  MICA_EACH_OP (op, mica_op_structure(tile)->body) {
    const window *part = mica_op_is(op, "linalg.index") ? &windows[mica_attr_int_value(mica_op_attr(op, "dim"))] : NULL;
    if (part && part->is_cut)
      shift_index(op, part->offset);
  }
  return tile;
}
