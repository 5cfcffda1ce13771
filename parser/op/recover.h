// Reading on after an error, for the sake of later errors and of a listener.
#ifndef MICA_OP_RECOVER_H
#define MICA_OP_RECOVER_H

#include "lex/parser.h"

// The ops and labels of a region, or all that stands at the top level of a file.
typedef struct item_list {
  bool (*read_item)(mica_parser *parser, void *holder);
  void *holder;
  size_t attrs, entries, sizes, results; // How high the parser's stacks are between two items.
} item_list;

static inline item_list item_list_here(const mica_parser *parser, bool (*read_item)(mica_parser *, void *),
                                       void *holder) {
  return (item_list){
      read_item, holder, parser->attrs.count, parser->entries.count, parser->sizes.count, parser->results.count};
}

// The item at `start` has failed. Reads the rest of the list, with its closing brace, as far as the limits allow.
// Returns whether it came to the end. The list has failed either way.
COLD bool read_past_failure(mica_parser *parser, const item_list *list, const char *start);
// Whether fewer errors have been reported than the options allow.
COLD bool has_room_for_error(const mica_parser *parser);

#endif
