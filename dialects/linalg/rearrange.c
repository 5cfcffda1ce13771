// The patterns that look through a structured op that computes nothing, but only repeats a scalar or moves the elements
// of a tensor about. Fills, transposes and broadcasts are told by their maps and bodies, whatever their names.
#include "packing.h"

bool linalg_find_rearrangement(const mica_op *op, const mica_structure *nest, size_t init, rearrangement *found) {
  mica_value *element = yielded_for(nest, init);
  *found = (rearrangement){.source = element};
  if (!mica_affine_is_permutation(nest->maps[init]))
    return false;
  if (mica_value_block(element) != nest->body)
    return true;
  if (mica_value_op(element))
    return false;
  const size_t source = mica_value_index(element);
  found->source = mica_op_operand(op, source);
  if (!is_tensor(mica_value_type(found->source)))
    return true;
  found->map = mica_affine_compose(nest->maps[source], mica_affine_invert(nest->maps[init], false));
  // An init whose elements are visited twice has changed by the second time.
  return source < nest->input_count ? mica_affine_is_projected_permutation(nest->maps[source], false)
                                    : mica_affine_is_permutation(nest->maps[source]);
}

static bool find_rearrangement_of(const mica_value *tensor, rearrangement *found) {
  const mica_op *op = mica_value_op(tensor);
  const mica_structure *nest = op ? mica_op_structure(op) : NULL;
  return nest && linalg_find_rearrangement(op, nest, nest->input_count + mica_value_index(tensor), found);
}

mica_value *linalg_filling_of(const mica_value *tensor) {
  rearrangement found;
  return find_rearrangement_of(tensor, &found) && !found.map ? found.source : NULL;
}

// Builds a row, a transpose or a broadcast.
static mica_value *build_named(mica_builder *builder, const char *name, mica_value *input, mica_value *init,
                               mica_named_attr list) {
  const mica_op *op = mica_linalg_add_body(
      MICA_BUILD(builder, name, MICA_FIELDS(MICA_FIELD("inputs", input), MICA_FIELD("outputs", init)), .attrs = &list,
                 .attr_count = list.name != NULL));
  return op ? mica_op_result(op, 0) : NULL;
}

static mica_value *build_fill(mica_builder *builder, mica_value *filling, mica_value *init) {
  return build_named(builder, "linalg.fill", filling, init, (mica_named_attr){0});
}

// Two rearrangements in a row

// The attribute of the transpose or broadcast that reads through a map. It has no name if there is no such op.
static mica_named_attr list_for(const mica_attr *map) {
  mica_context *context = mica_attr_context(map);
  const size_t rank = mica_affine_dimension_count(map), source_rank = mica_attr_child_count(map);
  const mica_type *i64 = mica_type_int(context, 64);
  int64_t *list = MICA_SCRATCH(context, int64_t, rank);
  if (rank == source_rank) {
    for (size_t i = 0; i < rank; i++)
      list[chosen_by(map, i)] = (int64_t)i;
    return (mica_named_attr){"permutation", mica_attr_int_array(i64, list, rank)};
  }
  size_t kept = 0, added = 0;
  for (size_t i = 0; i < rank; i++)
    if (kept < source_rank && chosen_by(map, kept) == i)
      kept++;
    else
      list[added++] = (int64_t)i;
  return (mica_named_attr){kept == source_rank ? "dimensions" : NULL, mica_attr_int_array(i64, list, added)};
}

// Returns NULL, having built nothing, if it takes more than one op.
static mica_value *build_rearrangement(mica_builder *builder, mica_value *source, const mica_attr *map,
                                       mica_value *init) {
  const mica_type *type = linalg_type_through(mica_value_type(source), map, mica_type_shape(mica_value_type(init)));
  const mica_named_attr list = list_for(map);
  if (!list.name || !mica_type_shapes_agree(mica_value_type(source), type))
    return NULL;
  return build_named(builder, mica_affine_is_permutation(map) ? "linalg.transpose" : "linalg.broadcast",
                     mica_builder_cast(builder, source, type), init, list);
}

// A tensor with other users stays anyway, and without them each step removes one, even in a graph region's cycle.
static mica_value *compose(mica_builder *builder, const mica_op *op, const rearrangement *outer) {
  mica_value *init = mica_use_value(mica_value_tied_init(mica_op_result(op, 0)));
  const mica_op *origin = mica_value_op(outer->source);
  rearrangement inner;
  if (origin == op || !find_rearrangement_of(outer->source, &inner))
    return NULL;
  if (!inner.map)
    return build_fill(builder, inner.source, init);
  return mica_value_has_one_use(outer->source) && !is_placed_copy(op) && !is_placed_copy(origin)
             ? build_rearrangement(builder, inner.source, mica_affine_compose(inner.map, outer->map), init)
             : NULL;
}

static bool compose_rearrangements(mica_op *op, mica_rewriter *rewriter) {
  rearrangement outer;
  if (mica_op_result_count(op) != 1 || !find_rearrangement_of(mica_op_result(op, 0), &outer) || !outer.map ||
      mica_op_effects(op))
    return mica_rewriter_decline(rewriter, "it does more than move the elements of a tensor");
  return mica_op_replace_by(op, compose(mica_rewriter_builder(rewriter), op, &outer)) ||
         mica_rewriter_decline(rewriter, "it follows no op with which it makes one");
}

// Other ops on filled tensors

static bool extract_filling(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_replace_by(op, linalg_filling_of(mica_op_field(op, "tensor"))) ||
         mica_rewriter_decline(rewriter, "the tensor is not filled with one value");
}

static bool fill_in_place_of_packing(mica_op *op, mica_rewriter *rewriter) {
  mica_value *filling = linalg_filling_of(mica_op_field(op, "source"));
  const mica_value *padding = packing_padding(op);
  if (!filling || (padding && padding != filling))
    return mica_rewriter_decline(rewriter, "the source and the padding are not all one value");
  return mica_op_replace_by(op, build_fill(mica_rewriter_builder(rewriter), filling, mica_op_field(op, "dest")));
}

// The filling of a tensor that was made from nothing for one user, so that another can be made in its place.
static mica_value *disposable_filling(const mica_value *tensor) {
  mica_value *filling = mica_value_has_one_use(tensor) ? linalg_filling_of(tensor) : NULL;
  return filling && mica_op_is(mica_value_op(mica_use_value(mica_value_tied_init(tensor))), "tensor.empty") ? filling
                                                                                                            : NULL;
}

static bool adds_only(const mica_op *op, const mica_value *filling) {
  if (mica_op_is(op, "tensor.pad")) {
    const mica_op *first = mica_block_first_op(mica_op_entry(op, 0));
    return !mica_op_attr(op, "nofold") && mica_op_is(first, "tensor.yield") && mica_op_operand(first, 0) == filling;
  }
  for (size_t i = 1; mica_op_is(op, "tensor.concat") && i < mica_op_operand_count(op); i++)
    if (disposable_filling(mica_op_operand(op, i)) != filling)
      return false;
  return true;
}

static bool fill_in_final_shape(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  mica_value *filling = disposable_filling(mica_op_operand(op, 0));
  if (!filling || !is_tensor(type) || mica_type_element_count(type) == MICA_DYNAMIC || !adds_only(op, filling))
    return mica_rewriter_decline(rewriter, "it gives no static shape that is filled with one value");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  return mica_op_replace_by(
      op, build_fill(builder, filling, MICA_BUILD_VALUE(builder, "tensor.empty", MICA_RESULTS(type))));
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("compose-rearrangements", ANY_STRUCTURED), .rewrite = compose_rearrangements},
    {MICA_PATTERN("extract-filling", "tensor.extract"), .rewrite = extract_filling},
    {MICA_PATTERN("fill-in-place-of-packing", "linalg.pack, linalg.unpack"), .rewrite = fill_in_place_of_packing},
    {MICA_PATTERN("fill-in-final-shape", "tensor.collapse_shape, tensor.expand_shape, tensor.concat, tensor.pad"),
     .rewrite = fill_in_final_shape},
    {0},
};

const mica_dialect_def linalg_rearranging_part = {MICA_DIALECT_PART, .patterns = patterns};
