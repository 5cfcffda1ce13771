// `linalg.pack` and `linalg.unpack`: their tables, their rules, and how they run.
#include "packing.h"

packing packing_of(const mica_op *op) {
  const bool is_pack = mica_op_is(op, "linalg.pack");
  const mica_attr *permutation = mica_op_attr(op, "outer_dims_perm");
  packing layout = {.is_pack = is_pack,
                    .plain = mica_op_field(op, is_pack ? "source" : "dest"),
                    .packed = mica_op_field(op, is_pack ? "dest" : "source"),
                    .tiled = linalg_read_list(mica_op_attr(op, "inner_dims_pos"))};
  layout.rank = indexed_rank(mica_value_type(layout.plain));
  layout.tiles = mica_op_indices(op, "inner_tiles", &layout.tile_count);
  layout.outer = MICA_SCRATCH(mica_op_context(op), int64_t, layout.rank);
  for (size_t i = 0; i < layout.rank; i++)
    layout.outer[i] = i < mica_elements_count(permutation) ? mica_elements_int(permutation, i) : (int64_t)i;
  return layout;
}

mica_value *packing_padding(const mica_op *op) {
  return mica_op_is(op, "linalg.pack") ? mica_op_field(op, "padding_value") : NULL;
}

static int64_t *new_numbers(const packing *layout, size_t count) {
  return MICA_SCRATCH(mica_type_context(mica_value_type(layout->plain)), int64_t, count);
}

// The size of a tile along each plain dimension, given those of `tiles`. It is 1 where there is no tiling.
static int64_t *spread_tiles(const packing *layout, const int64_t *tiles) {
  int64_t *spread = new_numbers(layout, layout->rank);
  for (size_t i = 0; i < layout->rank; i++)
    spread[i] = 1;
  for (size_t i = 0; i < layout->tile_count; i++)
    spread[layout->tiled[i]] = tiles[i];
  return spread;
}

int64_t *packing_static_tiles(const packing *layout) {
  int64_t *tiles = new_numbers(layout, layout->tile_count);
  for (size_t i = 0; i < layout->tile_count; i++)
    tiles[i] = layout->tiles[i].value ? MICA_DYNAMIC : layout->tiles[i].constant;
  return tiles;
}

bool packing_is_exact(const packing *layout) {
  const int64_t *shape = mica_type_shape(mica_value_type(layout->plain)), *tiles = packing_static_tiles(layout);
  for (size_t i = 0; i < layout->tile_count; i++) {
    const int64_t size = shape[layout->tiled[i]];
    if (tiles[i] != 1 && (size == MICA_DYNAMIC || tiles[i] == MICA_DYNAMIC || size % tiles[i]))
      return false;
  }
  return true;
}

// Verifying

static bool verify_lists(const mica_op *op, const packing *layout) {
  const mica_type *plain = mica_value_type(layout->plain), *packed = mica_value_type(layout->packed);
  const mica_attr *tiled = mica_op_attr(op, "inner_dims_pos"), *permutation = mica_op_attr(op, "outer_dims_perm");
  if (!linalg_mark_dimensions(mica_op_context(op), tiled, layout->rank))
    return MICA_OP_ERROR(op, "must tile different dimensions of {}, but tiles {}", plain, tiled);
  if (mica_elements_count(permutation) && (mica_elements_count(permutation) != layout->rank ||
                                           !linalg_mark_dimensions(mica_op_context(op), permutation, layout->rank)))
    return MICA_OP_ERROR(op, "has {}, which is no permutation of the dimensions of {}", permutation, plain);
  if (mica_elements_count(tiled) != layout->tile_count)
    return MICA_OP_ERROR(op, "has {} tile sizes for {} dimensions", layout->tile_count, mica_elements_count(tiled));
  return indexed_rank(packed) == layout->rank + layout->tile_count ||
         MICA_OP_ERROR(op, "needs a packed type of rank {}, but has {}", layout->rank + layout->tile_count, packed);
}

const char *packing_find_misfit(const mica_op *op, const packing *layout, const int64_t *plain, const int64_t *packed,
                                const int64_t *tiles, size_t *dimension) {
  for (size_t i = 0; i < layout->tile_count; i++) {
    *dimension = layout->rank + i;
    if (tiles[i] <= 0 && tiles[i] != MICA_DYNAMIC)
      return "needs a positive tile size for packed dimension {}";
    if (tiles[i] != packed[*dimension] && packed[*dimension] != MICA_DYNAMIC)
      return "has a tile size that is not the size of packed dimension {}";
  }
  const int64_t *spread = spread_tiles(layout, tiles);
  const bool must_divide = layout->is_pack && !packing_padding(op);
  for (size_t i = 0; i < layout->rank; i++) {
    const int64_t size = plain[layout->outer[i]], tile = spread[layout->outer[i]], count = packed[i];
    *dimension = i;
    if (size == MICA_DYNAMIC)
      continue;
    if (must_divide && (tile != MICA_DYNAMIC ? size % tile : count > 0 && size % count))
      return "needs a padding value, since the tiles of packed dimension {} are not all full";
    if (count != MICA_DYNAMIC && tile != MICA_DYNAMIC && count != size / tile + (size % tile != 0))
      return "has the wrong number of tiles in packed dimension {}";
  }
  return NULL;
}

static bool verify(const mica_op *op) {
  const packing layout = packing_of(op);
  if (!verify_lists(op, &layout))
    return false;
  const int64_t *packed = mica_type_shape(mica_value_type(layout.packed)), *tiles = packing_static_tiles(&layout);
  size_t dimension;
  const char *misfit =
      packing_find_misfit(op, &layout, mica_type_shape(mica_value_type(layout.plain)), packed, tiles, &dimension);
  for (size_t i = 0; !misfit && i < layout.tile_count; i++)
    if (tiles[i] != packed[dimension = layout.rank + i])
      misfit = "has a constant tile size for packed dimension {}, which is dynamic";
  return !misfit || MICA_OP_ERROR(op, misfit, dimension);
}

static bool is_speculatable(const mica_op *op) {
  return mica_type_element_count(mica_op_field_type(op, "source")) != MICA_DYNAMIC &&
         mica_type_element_count(mica_op_field_type(op, "dest")) != MICA_DYNAMIC;
}

// Evaluation

enum { SOURCE, DEST, PADDING };

// Where the packed element at `indices` lies in the plain tensor. False if it is padding.
static bool find_plain_position(const packing *layout, const int64_t *shape, const int64_t *spread,
                                const int64_t *indices, int64_t *plain, uint64_t *position) {
  for (size_t i = 0; i < layout->rank; i++)
    plain[layout->outer[i]] = indices[i] * spread[layout->outer[i]];
  for (size_t i = 0; i < layout->tile_count; i++)
    plain[layout->tiled[i]] += indices[layout->rank + i];
  *position = 0;
  for (size_t i = 0; i < layout->rank; i++) {
    if (plain[i] >= shape[i])
      return false;
    *position = *position * (uint64_t)shape[i] + (uint64_t)plain[i];
  }
  return true;
}

typedef struct transfer {
  const packing *layout;
  const int64_t *plain_shape, *packed_shape;
  const mica_datum *source, *padding;
  mica_array *result;
} transfer;

static bool move_element(const transfer *moved, uint64_t from, uint64_t to) {
  mica_datum element;
  return moved->source->kind != MICA_DATUM_ARRAY ||
         (mica_array_get(moved->source->as.array, from, &element) && mica_array_set(moved->result, to, &element));
}

// Goes through the packed elements in order, until none of the result is left to write.
static bool move_elements(const transfer *moved, const int64_t *tiles) {
  const packing *layout = moved->layout;
  const size_t rank = layout->rank + layout->tile_count;
  const int64_t *spread = spread_tiles(layout, tiles);
  int64_t *indices = new_numbers(layout, rank), *plain_indices = new_numbers(layout, layout->rank);
  for (uint64_t at = 0, position, left = mica_array_count(moved->result); left; at++) {
    const bool is_inside = find_plain_position(layout, moved->plain_shape, spread, indices, plain_indices, &position);
    if (is_inside && !move_element(moved, layout->is_pack ? position : at, layout->is_pack ? at : position))
      return false;
    if (!is_inside && layout->is_pack && !mica_array_set(moved->result, at, moved->padding))
      return false;
    left -= is_inside || layout->is_pack;
    for (size_t i = rank; i-- && ++indices[i] == moved->packed_shape[i];)
      indices[i] = 0;
  }
  return true;
}

// A poison tile size comes out as zero.
static const int64_t *read_tiles(const mica_op *op, const packing *layout, const mica_datum *operands) {
  int64_t *tiles = packing_static_tiles(layout);
  mica_range given;
  mica_op_field_range(op, "inner_tiles", &given);
  const mica_datum *next = operands + given.start;
  for (size_t i = 0; i < layout->tile_count; i++)
    if (layout->tiles[i].value) {
      const int64_t size = next->kind == MICA_DATUM_NUMBER ? mica_int_get(&next->as.number) : 0;
      tiles[i] = size < 0 ? 0 : size;
      next++;
    }
  return tiles;
}

static bool run(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *result) {
  const packing layout = packing_of(op);
  const int64_t *tiles = read_tiles(op, &layout, operands);
  const int64_t *from = running_shape(op, operands, SOURCE), *to = running_shape(op, operands, DEST);
  size_t dimension;
  const char *misfit =
      packing_find_misfit(op, &layout, layout.is_pack ? from : to, layout.is_pack ? to : from, tiles, &dimension);
  if (misfit)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, misfit, dimension);
  const mica_type *type = mica_op_field_type(op, "dest");
  mica_array *made = mica_array_create(machine, mica_type_element(type), to, mica_type_rank(type), MICA_STORAGE_VALUE);
  if (!mica_datum_set_array(result, made))
    return false;
  const mica_datum padding = packing_padding(op) ? operands[PADDING] : (mica_datum){0};
  const transfer moved = {&layout, layout.is_pack ? from : to, layout.is_pack ? to : from, &operands[SOURCE], &padding,
                          made};
  return move_elements(&moved, tiles);
}

static bool evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  *results = (mica_datum){0};
  return !has_shape(op, operands, SOURCE) || !has_shape(op, operands, DEST) || run(op, machine, operands, results);
}

static const mica_destination_interface destination = {MICA_IMPLEMENT_DESTINATION, .inits = "dest"};
static const mica_speculation_interface speculation = {MICA_IMPLEMENT_SPECULATION, .is_speculatable = is_speculatable};
static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate};

#define TILING                                                                                                         \
  .results = "result: D", .where = "S: " RANKED_TENSOR ", D: " RANKED_TENSOR,                                          \
  .attributes = "outer_dims_perm?: dense_array<i64> = [], inner_dims_pos: dense_array<i64>",                           \
  .relations = "same_element(source, dest)", .verify = verify, .fold = packing_fold,                                   \
  .interfaces = MICA_INTERFACES(&destination, &speculation, &evaluation)
#define TILING_FORMAT                                                                                                  \
  "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "                                   \
  "`inner_tiles` `=` ` ` `[` $inner_tiles `]` `into` $dest attr-dict `:` type($source) `->` type($dest)"

static const mica_op_def ops[] = {
    {
        MICA_OP("linalg.pack", "Cuts a tensor into tiles, each of which lies together in the result."),
        .description = "The result has a dimension that counts tiles for each of the source's, in the order of "
                       "`outer_dims_perm`, and then one within a tile for each of `inner_dims_pos`. Tiles that are not "
                       "full need a padding value. `dest` gives only the shape.",
        .operands = "source: S, dest: D, padding_value?: element(S), inner_tiles[]: index",
        .traits = "no_effects, result_names(pack)",
        .format = "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " TILING_FORMAT,
        TILING,
    },

    {
        MICA_OP("linalg.unpack",
                "Undoes a `linalg.pack`, and drops the padding that lies outside the shape of `dest`."),
        .operands = "source: S, dest: D, inner_tiles[]: index",
        .traits = "no_effects, result_names(unpack)",
        .format = "$source " TILING_FORMAT,
        TILING,
    },
    {0},
};

const mica_dialect_def linalg_pack_part = {MICA_DIALECT_PART, .ops = ops};
