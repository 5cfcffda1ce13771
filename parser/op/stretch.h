// Reading a long list of ops on several threads.
#ifndef MICA_OP_STRETCH_H
#define MICA_OP_STRETCH_H

#include "lex/follower.h"

// How far the reading of a region, or of a file's top level, has come.
typedef struct list_progress {
  const char *start;
  size_t next_try; // The length at which it is worth trying to read in stretches.
} list_progress;

static inline list_progress list_progress_here(const mica_parser *parser) {
  return (list_progress){parser->cursor.at, 2 * SHORTEST_STRETCH};
}

bool read_round(mica_parser *parser, list_progress *progress, mica_block *block);

// Reads any number of items, from the cursor on, as if one by one: ops go to the end of `block`, and labels after it.
// Returns whether there were any. Errors are left to be met again.
static inline bool read_in_stretches(mica_parser *parser, list_progress *progress, mica_block *block) {
  return UNLIKELY((size_t)(parser->cursor.at - progress->start) >= progress->next_try) &&
         read_round(parser, progress, block);
}

// Some items of a list, and the parser that reads them.
typedef struct stretch {
  mica_parser follower;
  cursor start;
  const char *end;    // The reading stops at the first item from here on, or where the list does.
  size_t index;       // In its round.
  mica_region blocks; // The first has the ops before any label.
  draft_bodies bodies;
  bool is_open;  // It has been cut, and not joined.
  bool is_sound; // It was read with no diagnostic.
} stretch;

// Gives the leader a stretch that starts at its cursor, unless reading it in turn might have had another result.
// Returns the block that now ends the list, or NULL with the stretch as it was.
mica_block *stretch_join(mica_parser *leader, stretch *read, mica_block *block);

#endif
