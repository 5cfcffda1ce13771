// Regions.
#include "ir/misuse.h"

mica_op *mica_region_parent(const mica_region *region) {
  return USABLE(region) ? region->op : NULL;
}

size_t mica_region_index(const mica_region *region) {
  return USABLE(region) ? (size_t)(region - op_regions(region->op)) : 0;
}

bool mica_region_is_single_block(const mica_region *region) {
  if (!USABLE(region) || !region->op)
    return false;
  const mica_op *owner = region->op;
  const field_list *fields = &owner->kind->fields[FIELD_REGION];
  for (size_t i = 0; i < fields->count; i++) {
    const mica_range range = op_field_range(owner, &fields->items[i]);
    if (mica_region_index(region) - range.start < range.count && fields->items[i].blocks != BLOCKS_ANY)
      return true;
  }
  return op_has(owner, MICA_TRAIT_GRAPH) || op_has(owner, MICA_TRAIT_NO_TERMINATOR) ||
         op_has(owner, MICA_TRAIT_IMPLICIT_TERMINATOR);
}

mica_block *mica_region_first_block(const mica_region *region) {
  return USABLE(region) ? region->first : NULL;
}

mica_block *mica_region_last_block(const mica_region *region) {
  return USABLE(region) ? region->last : NULL;
}

void mica_region_move_blocks(mica_region *source, mica_region *target, mica_block *before) {
  if (USABLE(source) && USABLE(target) && (!before || USABLE(before)) && source != target)
    MICA_EACH_BLOCK (block, source)
      mica_block_move(block, target, before);
}

void mica_region_clear(mica_region *region) {
  if (!USABLE(region) || !region->first)
    return;
  mica_arena *scratch = mica_context_scratch(region->first->context);
  const mica_mark mark = arena_mark(scratch);
  mica_list *blocks = mica_list_create(scratch);
  MICA_EACH_BLOCK (block, region)
    mica_list_push(blocks, block);
  mica_block_erase_all(mica_list_items(blocks), mica_list_count(blocks));
  arena_rewind(scratch, mark);
}
