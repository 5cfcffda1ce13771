// Reading the tables that plugins fill, which may be shorter or longer than this release's.
#ifndef MICA_SUPPORT_TABLE_H
#define MICA_SUPPORT_TABLE_H

#include <mica/base.h>

#include <string.h>

static inline size_t table_size(const void *table) {
  return *(const size_t *)table;
}

// Copies a table, with zero for the fields that it lacks. NULL lacks them all.
static inline void table_read(void *copy, size_t size, const void *table) {
  memset(copy, 0, size);
  if (table)
    memcpy(copy, table, table_size(table) < size ? table_size(table) : size);
}

// The table at an index of an array, or NULL at its end. The array may be NULL.
static inline const void *table_at(const void *array, size_t index) {
  const char *table = array ? (const char *)array + index * table_size(array) : NULL;
  return table && table_size(table) ? table : NULL;
}

#endif
