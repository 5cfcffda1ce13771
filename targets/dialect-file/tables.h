// The kinds of table that a dialect file has, and how an entry fills one in.
#ifndef MICA_DIALECT_FILE_TABLES_H
#define MICA_DIALECT_FILE_TABLES_H

#include "outline.h"

typedef struct member_kind member_kind;

typedef struct table_kind {
  const char *word;
  size_t size;
  size_t array;   // Where a dialect's table has the array of them. Zero for the dialect itself.
  size_t summary; // Where each has its summary, or zero.
  const member_kind *members;
} table_kind;

// Every table starts so.
typedef struct named_table {
  size_t size;
  const char *name;
} named_table;

// The dialect's comes first, and `{0}` last.
extern const table_kind table_kinds[];

// NULL after a diagnostic.
const table_kind *find_table_kind(const outline *file, const entry *table);
// Fills in a table of zeros. Returns false after a diagnostic.
bool fill_table(const outline *file, const table_kind *kind, const entry *source, void *table);

#endif
