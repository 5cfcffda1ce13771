// The exported twins of support/table.h.
#include "support/table.h"

#include "ir/misuse.h"

#include <mica/container.h>

void mica_table_read(void *copy, size_t size, const void *table) {
  if (USABLE(copy))
    table_read(copy, size, table);
}

const void *mica_table_at(const void *array, size_t index) {
  return table_at(array, index);
}
