// Giving an op other operands to work on: padded ones, whose sizes are static, or packed ones, whose elements lie in
// the order in which they are read.
#include "space.h"

#include <mica/linalg.h>
#include <mica/tiles.h>

// Padding

static bool may_pad(const space *s, const window *windows) {
  if (!mica_op_result_count(s->op) || !space_is_speculatable(s))
    return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not padded, since it works on buffers or may fail on zeros");
  for (size_t loop = 0; loop < s->loop_count; loop++) {
    const int64_t bound = space_bound(s, loop), size = windows[loop].size.constant;
    if (windows[loop].is_cut && s->loops[loop].kind != LOOP_INDEPENDENT)
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not padded, since more turns of loop {} would change it",
                            loop);
    if (windows[loop].is_cut && (bound == MICA_DYNAMIC || bound > size))
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not padded, since loop {} may be longer than {}", loop,
                            size);
  }
  for (size_t i = 0; i < s->operand_count; i++)
    if (space_rank(s, i) && (!is_tensor(mica_op_operand(s->op, i)) ||
                             !has_zero(mica_type_element(mica_value_type(mica_op_operand(s->op, i))))))
      return MICA_REMARK_AT(s->op, MICA_REMARK_MISSED,
                            "is not padded, since operand {} is no tensor of signless numbers", i);
  return true;
}

// Windows that are longer than their loops give a slice that is larger than its whole. This builds that.
static mica_value *build_pad(mica_builder *builder, const mica_slice *grown) {
  mica_context *context = mica_builder_context(builder);
  mica_index *high = mica_builder_sizes(builder, grown->whole);
  const mica_type **indices = MICA_SCRATCH(context, const mica_type *, grown->rank);
  for (size_t i = 0; i < grown->rank; i++) {
    high[i] = add_scaled(builder, grown->sizes[i], high[i], -1);
    indices[i] = mica_type_index(context);
  }
  mica_value *zero = build_zero(builder, mica_type_element(mica_value_type(grown->whole)));
  mica_op *pad = MICA_BUILD(builder, "tensor.pad", MICA_FIELDS(MICA_FIELD("source", grown->whole)),
                            MICA_INDEX_LISTS({"low", grown->offsets, grown->rank}, {"high", high, grown->rank}),
                            MICA_RESULTS(mica_slice_type(grown)));
  mica_builder_add_block(builder, mica_op_region(pad, 0), indices, grown->rank);
  MICA_BUILD(builder, "tensor.yield", MICA_OPERANDS(zero));
  mica_builder_set_after(builder, pad);
  return mica_op_result(pad, 0);
}

bool mica_op_pad(mica_op *op, const int64_t *sizes) {
  space s;
  if (!ARE_GIVEN(op, sizes) || !space_require(op, &s))
    return false;
  mica_context *context = mica_op_context(op);
  window *windows = MICA_SCRATCH(context, window, s.loop_count);
  for (size_t loop = 0; loop < s.loop_count; loop++)
    windows[loop] = (window){sizes[loop] && sizes[loop] != s.loops[loop].size, .size.constant = sizes[loop]};
  if (!may_pad(&s, windows))
    return false;
  mica_builder *builder = mica_builder_before(op);
  mica_slice *slices = MICA_SCRATCH(context, mica_slice, s.operand_count);
  mica_value **operands = MICA_SCRATCH(context, mica_value *, s.operand_count);
  for (size_t i = 0; i < s.operand_count; i++)
    operands[i] = space_slice(&s, builder, i, windows, &slices[i]) ? build_pad(builder, &slices[i]) : slices[i].whole;
  mica_value **results = mica_op_results(space_build_tile(&s, builder, windows, operands));
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_slice *slice = &slices[mica_use_index(mica_value_tied_init(mica_op_result(op, i)))];
    if (mica_value_type(slice->whole) == mica_value_type(results[i]))
      continue;
    slice->sizes = mica_builder_sizes(builder, slice->whole);
    slice->whole = results[i];
    results[i] = build_slice(builder, slice);
  }
  mica_op_replace(op, results, mica_op_result_count(op));
  return true;
}

// Packing

// The operand's dimensions, with the one that a loop runs through moved to the end. Says whether any has moved.
static bool order_dimensions(const space *s, size_t input, size_t last_loop, int64_t *order) {
  const size_t rank = space_rank(s, input);
  size_t last = rank - 1;
  while (last > 0 && !space_stride(s, input, last, last_loop))
    last--;
  for (size_t i = 0; i < rank; i++)
    order[i] = (int64_t)(i == rank - 1 ? last : i + (i >= last));
  return last != rank - 1;
}

static mica_op *build_copy(mica_builder *builder, mica_value *source, const int64_t *order, bool moves) {
  mica_context *context = mica_builder_context(builder);
  const size_t rank = mica_type_rank(mica_value_type(source));
  mica_index *sizes = MICA_SCRATCH(context, mica_index, rank);
  for (size_t i = 0; i < rank; i++)
    sizes[i] = mica_builder_size(builder, source, (size_t)order[i]);
  mica_value *target = mica_builder_empty(builder, mica_value_type(source), sizes, rank);
  const mica_attr *permutation = moves ? mica_attr_int_array(mica_type_int(context, 64), order, rank) : NULL;
  return mica_linalg_add_body(MICA_BUILD(builder, moves ? "linalg.transpose" : "linalg.copy",
                                         MICA_FIELDS(MICA_FIELD("inputs", source), MICA_FIELD("outputs", target)),
                                         MICA_NAMED_ATTRS({"permutation", permutation})));
}

static mica_op *reorder_map(const space *s, size_t input, const int64_t *order) {
  mica_context *context = mica_op_context(s->op);
  const size_t rank = space_rank(s, input);
  const mica_attr **maps = MICA_SCRATCH(context, const mica_attr *, s->operand_count);
  for (size_t i = 0; i < s->operand_count; i++)
    maps[i] =
        i == input ? mica_affine_compose(mica_affine_projection(context, rank, order, rank), s->maps[i]) : s->maps[i];
  mica_op *generic = mica_linalg_generalize(s->op);
  mica_op_set_attr(generic, "indexing_maps", mica_attr_array(context, maps, s->operand_count));
  return generic;
}

mica_op *mica_op_pack_input(mica_op *op, size_t input, size_t last_loop, mica_op **copy) {
  space s;
  if (!ARE_GIVEN(op, copy) || !space_require(op, &s))
    return NULL;
  if (!s.structure || s.hazard || s.may_read_own_writes || input >= s.structure->input_count ||
      !space_uses(&s, input, last_loop)) {
    MICA_REMARK_AT(op, MICA_REMARK_MISSED, "has no input {} that can be packed along loop {}", input, last_loop);
    return NULL;
  }
  int64_t *order = MICA_SCRATCH(mica_op_context(op), int64_t, space_rank(&s, input));
  const bool moves = order_dimensions(&s, input, last_loop, order);
  mica_builder *builder = mica_builder_before(op);
  *copy = build_copy(builder, mica_op_operand(op, input), order, moves);
  mica_value *packed = mica_op_result_count(*copy) ? mica_op_result(*copy, 0) : mica_op_field(*copy, "outputs");
  op = moves ? reorder_map(&s, input, order) : op;
  mica_op_set_operand(op, input, packed);
  mica_builder_set_after(builder, op);
  if (!is_tensor(packed))
    MICA_BUILD(builder, "memref.dealloc", MICA_OPERANDS(packed));
  return op;
}
