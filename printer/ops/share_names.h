// Naming the values of a module's functions on several threads.
#ifndef MICA_OPS_SHARE_NAMES_H
#define MICA_OPS_SHARE_NAMES_H

#include "text/printer.h"

typedef struct share_names {
  mica_context *context;
  const mica_op *first; // Of the body.
  size_t count;
  uint32_t **texts; // For each share, what the codes of its names refer to.
} share_names;

// Does what `name_op` does and sets `has_alias_content`, if the op is like a module of many functions. Its body must
// then be printed through `print_ops_in_shares`. Otherwise returns false with nothing done.
bool name_op_in_shares(mica_printer *printer, const mica_op *op);

#endif
