// Naming the values of a module's functions on several threads.
#ifndef MICA_OPS_SHARE_NAMES_H
#define MICA_OPS_SHARE_NAMES_H

#include "ops/cuts.h"
#include "text/printer.h"

typedef struct share_names {
  mica_context *context;
  share_cuts cuts; // Of the body.
  struct named_share {
    bool is_named;
    uint32_t *texts; // What the codes of its names refer to.
  } * shares;
  _Atomic bool has_alias_content; // In what has been named so far.
} share_names;

// Leaves the naming of an op to the shares of its body, if it is like a module of many functions. Its body must then be
// printed through `print_ops_in_shares`. Otherwise returns false with nothing done.
bool name_op_in_shares(mica_printer *printer, const mica_op *op);
// Gives the printer of a share the names of its values, which are chosen the first time.
void name_share(mica_printer *copy, share_names *names, size_t index);

#endif
