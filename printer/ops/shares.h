// Printing a long run of ops or blocks on several threads.
#ifndef MICA_OPS_SHARES_H
#define MICA_OPS_SHARES_H

#include "text/printer.h"

// Whether the printer's options allow shares, and there is enough IR for threads to pay.
bool printer_can_share(const mica_printer *printer);

// The printer of the whole text, for what depends on all that is written before. A share waits for its turn.
mica_printer *printer_in_turn(mica_printer *printer);

// Prints the items from `first` up to `end`.
typedef void (*share_fn)(mica_printer *printer, const void *first, const void *end);

// Each prints from `first` up to `end`, or returns false with nothing printed if that is too little to share.
bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end);
bool print_blocks_in_shares(mica_printer *printer, const mica_block *first);
bool print_array_in_shares(mica_printer *printer, const void *items, size_t count, size_t item_size, share_fn print);

#endif
