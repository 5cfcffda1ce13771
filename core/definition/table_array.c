// A table without its opening macro has no size, and would otherwise end its array in silence.
#include "definition/table_array.h"

#include "support/table.h"

#include <mica/diagnostic.h>

static bool has_pointer(const char *table, size_t offset) {
  return *(const void *const *)(table + offset) != NULL;
}

bool tables_are_sound(mica_context *context, const void *array, const char *macro, size_t other_offset) {
  if (!array)
    return true;
  const size_t stride = table_size(array);
  const char *table = array;
  size_t index = 0;
  for (; stride && table_size(table) == stride; table += stride)
    index++;
  return (!table_size(table) && !has_pointer(table, sizeof(size_t)) && !has_pointer(table, other_offset)) ||
         MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                       "the table at index {} of an array must open with {}, or be the {0} that ends the array", index,
                       macro);
}
