// The fold and the patterns of `linalg.pack` and `linalg.unpack`.
#include "packing.h"

#include <string.h>

static bool is_element_of(const mica_attr *scalar, const mica_attr *splat) {
  return scalar && scalar == mica_elements_attr(splat, 0);
}

bool packing_fold(const mica_op *op, mica_fold *fold) {
  const mica_attr *source = mica_fold_field_constant(fold, "source", 0);
  const mica_type *type = mica_op_field_type(op, "result");
  if (mica_attr_kind_of(source) != MICA_ATTR_DENSE || !mica_elements_is_splat(source) ||
      mica_type_element_count(type) == MICA_DYNAMIC)
    return false;
  return (!packing_padding(op) || is_element_of(mica_fold_field_constant(fold, "padding_value", 0), source)) &&
         mica_fold_to_constant(fold, mica_attr_dense(type, mica_elements_data(source)));
}

// One op alone

static bool drop_idle_padding(mica_op *op, mica_rewriter *rewriter) {
  const packing layout = packing_of(op);
  if (!packing_padding(op) || !packing_is_exact(&layout))
    return mica_rewriter_decline(rewriter, "it has no padding value, or may need it");
  mica_op_set_field(op, "padding_value", NULL, 0);
  return true;
}

static bool make_tiles_static(mica_op *op, mica_rewriter *rewriter) {
  const packing layout = packing_of(op);
  if (!mica_indices_absorb_constants(layout.tiles, layout.tile_count, MICA_REFUSE_NEGATIVE | MICA_REFUSE_ZERO))
    return mica_rewriter_decline(rewriter, "no dynamic tile size is a positive constant");
  const mica_type *type = mica_value_type(layout.packed);
  const int64_t *tiles = packing_static_tiles(&layout);
  int64_t *shape = MICA_SCRATCH(mica_op_context(op), int64_t, mica_type_rank(type));
  memcpy(shape, mica_type_shape(type), layout.rank * sizeof *shape);
  memcpy(shape + layout.rank, tiles, layout.tile_count * sizeof *shape);
  size_t dimension;
  if (packing_find_misfit(op, &layout, mica_type_shape(mica_value_type(layout.plain)), shape, tiles, &dimension))
    return mica_rewriter_decline(rewriter, "its constant tile sizes do not fit its types");
  mica_range packed;
  mica_op_field_range(op, layout.is_pack ? "dest" : "source", &packed);
  linalg_cast_operand(mica_rewriter_builder(rewriter), mica_op_use(op, packed.start),
                      mica_type_with_shape(type, shape, mica_type_rank(type)));
  return mica_op_set_indices(op, "inner_tiles", layout.tiles, layout.tile_count);
}

static bool skip_overwritten_writer(mica_op *op, mica_rewriter *rewriter) {
  return linalg_skip_writer(mica_value_tied_init(mica_op_result(op, 0))) ||
         mica_rewriter_decline(rewriter, "it overwrites nothing that was written for it alone");
}

// One that undoes the other

static bool have_same_tiles(const packing *a, const packing *b) {
  bool is_same = a->rank == b->rank && a->tile_count == b->tile_count &&
                 !memcmp(a->outer, b->outer, a->rank * sizeof *a->outer) &&
                 !memcmp(a->tiled, b->tiled, a->tile_count * sizeof *a->tiled);
  for (size_t i = 0; is_same && i < a->tile_count; i++)
    is_same = mica_size_equal(&(mica_size){.index = a->tiles[i]}, &(mica_size){.index = b->tiles[i]});
  return is_same;
}

// An unpacking may keep less of the last tile than was packed.
static bool keeps_all(const packing *pack, const packing *unpack) {
  for (size_t i = 0; i < pack->tile_count; i++) {
    const size_t dimension = (size_t)pack->tiled[i];
    if (!mica_size_equal(&(mica_size){.source = pack->plain, .dimension = dimension},
                         &(mica_size){.source = unpack->plain, .dimension = dimension}))
      return false;
  }
  return true;
}

// With no padding value, a packing has only full tiles, so it puts back all that was unpacked.
static bool undo(mica_op *op, mica_rewriter *rewriter) {
  const packing second = packing_of(op);
  const mica_op *origin = mica_value_op(mica_op_field(op, "source"));
  if (!mica_op_is(origin, second.is_pack ? "linalg.unpack" : "linalg.pack") ||
      mica_op_field_type(origin, "source") != mica_op_field_type(op, "result"))
    return mica_rewriter_decline(rewriter, "it does not follow its opposite, back to the same type");
  const packing first = packing_of(origin);
  const bool restores =
      have_same_tiles(&first, &second) && (second.is_pack ? !packing_padding(op) : keeps_all(&first, &second));
  return (restores && mica_op_replace_by(op, mica_op_field(origin, "source"))) ||
         mica_rewriter_decline(rewriter, "it may not restore every element");
}

#define EITHER "linalg.pack, linalg.unpack"

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("undo-packing", EITHER), .rewrite = undo},
    {MICA_PATTERN("drop-idle-padding", "linalg.pack"), .rewrite = drop_idle_padding},
    {MICA_PATTERN("make-tiles-static", EITHER), .rewrite = make_tiles_static},
    {MICA_PATTERN("skip-writer-before-packing", EITHER), .rewrite = skip_overwritten_writer},
    {0},
};

const mica_dialect_def linalg_pack_simplifying_part = {MICA_DIALECT_PART, .patterns = patterns};
