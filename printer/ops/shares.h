// Printing a long run of ops or blocks on several threads.
#ifndef MICA_OPS_SHARES_H
#define MICA_OPS_SHARES_H

#include "text/printer.h"

// Whether the printer's options allow shares, and there is enough IR for threads to pay.
bool printer_can_share(const mica_printer *printer);

// Does what `name_op` does and sets `has_alias_content`, if the op is like a module of many functions. Its body must
// then be printed through `print_ops_in_shares`. Otherwise returns false with nothing done.
bool name_op_in_shares(mica_printer *printer, const mica_op *op);

// Prints the items from `first` up to `end`.
typedef void (*share_fn)(mica_printer *printer, const void *first, const void *end);

// Each prints from `first` up to `end`, or returns false with nothing printed if that is too little to share.
bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end);
bool print_blocks_in_shares(mica_printer *printer, const mica_block *first);
bool print_array_in_shares(mica_printer *printer, const void *items, size_t count, size_t item_size, share_fn print);

#endif
