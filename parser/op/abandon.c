// What a failed reading has made. A hook may read on after a failure, and names still lead to this IR, so it only
// gathers in a region of the parser's, and is erased when the reading is over.
#include "op/op.h"

#include "ir/change.h"
#include "ir/links.h"
#include "ir/storage.h"

void abandon_block(mica_parser *parser, mica_block *block) {
  if (block->region)
    block_list_unlink(block);
  block_list_link(block, &parser->abandoned, NULL);
}

mica_op *abandon_op(mica_parser *parser, mica_op *op) {
  mica_block *block = block_allocate(parser->thread);
  op_list_link(op, block, NULL);
  abandon_block(parser, block);
  return NULL;
}

void abandon_region(mica_parser *parser, mica_region *stand_in) {
  while (stand_in->first && stand_in->first->region == stand_in)
    abandon_block(parser, stand_in->first);
}

void abandon_parts(mica_parser *parser, size_t first) {
  for (size_t i = first; i < parser->parts.count; i++)
    if (parser->parts.items[i].kind == PART_REGION)
      abandon_region(parser, parser->parts.items[i].region);
}

void abandon_undefined_blocks(mica_parser *parser) {
  for (size_t i = parser->first_block; i < parser->blocks.count; i++) {
    mica_block *block = parser->blocks.entries[i].meaning;
    if (!block->region)
      abandon_block(parser, block);
  }
}

// No listener has heard of this IR, and no checkpoint could take it back, so under one it is left to the context.
void erase_abandoned(mica_parser *parser) {
  thread_state *thread = parser->thread;
  const bool is_watched = thread->is_watched;
  thread->is_watched = false;
  for (mica_block *block; !thread->checkpoints.count && (block = parser->abandoned.first);)
    change_erase_blocks(thread, &block, 1);
  thread->is_watched = is_watched;
}
