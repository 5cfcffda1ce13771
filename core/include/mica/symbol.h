// Symbols: ops that are referred to by name.
#ifndef MICA_SYMBOL_H
#define MICA_SYMBOL_H

#include <mica/base.h>
#include <mica/memory.h>

typedef enum mica_visibility { MICA_PUBLIC, MICA_PRIVATE, MICA_NESTED } mica_visibility;

// The string that names a symbol, or NULL for any other op.
MICA_API const mica_attr *mica_symbol_name(const mica_op *op);
MICA_API mica_visibility mica_symbol_visibility(const mica_op *op);
MICA_API void mica_symbol_set_visibility(mica_op *op, mica_visibility visibility);
// The nearest op around `op` that is a symbol table or, being unregistered with one region, might be. NULL for none.
MICA_API mica_op *mica_symbol_scope(const mica_op *op);

// A cache of symbol tables, each indexed on first use. It may be read from several threads, and stays right while
// symbols are added, renamed and erased only through it.
typedef struct mica_symbols mica_symbols;

// It lives as long as `arena`.
MICA_API mica_symbols *mica_symbols_create(mica_arena *arena);
// The symbol directly in the op `table` with this name, a string. NULL if there is none.
MICA_API mica_op *mica_symbols_find(mica_symbols *symbols, const mica_op *table, const mica_attr *name);
// The symbol that a reference in the op `user` means, or NULL.
MICA_API mica_op *mica_symbols_resolve(mica_symbols *symbols, const mica_op *user, const mica_attr *reference);
// Puts a detached symbol into a table, before the op `before` or else last, adding a suffix if its name is taken.
MICA_API void mica_symbols_insert(mica_symbols *symbols, mica_op *table, mica_op *symbol, mica_op *before);
// Erases a symbol, as `mica_op_erase` does, and takes it out of the cache.
MICA_API void mica_symbols_erase(mica_symbols *symbols, mica_op *symbol);

// Both of these take a map from symbols to names, as strings, and walk the ops inside `root` once, however many there
// are. After a diagnostic they return false, with nothing changed.

// Has each reference that leads to or through one of the symbols say its name in `names` instead, at any depth in
// attributes and in the types of values.
MICA_API bool mica_symbols_replace_uses(mica_symbols *symbols, mica_op *root, const mica_map *names);
// The same, and those of the symbols that are inside `root` take their new names. Fails if two in a table then clash.
MICA_API bool mica_symbols_rename(mica_symbols *symbols, mica_op *root, const mica_map *names);

#endif
