// Printing a long run of ops or blocks on several threads.
#ifndef MICA_OPS_SHARES_H
#define MICA_OPS_SHARES_H

#include "text/printer.h"

// Whether the text of one op cannot depend on having printed another, and there is enough IR for threads to pay.
bool printer_can_share(const mica_printer *printer);

// Each prints from `first` up to `end`, or returns false with nothing printed if that is too little to share.
bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end);
bool print_blocks_in_shares(mica_printer *printer, const mica_block *first);

#endif
