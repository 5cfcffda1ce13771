// The part of a large module that a pass on one of its ops can depend on.
#ifndef MICA_WATCH_EXCERPT_H
#define MICA_WATCH_EXCERPT_H

#include <mica/print.h>
#include <mica/symbol.h>

// Prints `root` as a file. If many ops lie beside `op`, it has only `op`, the symbol tables around it and the symbols
// that it refers to, with functions as declarations, provided that this much is valid. Listeners hear nothing of it.
bool excerpt_print(const mica_op *root, const mica_op *op, mica_symbols *symbols, mica_write_fn write, void *user_data);

#endif
