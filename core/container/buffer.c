// Byte buffers. A buffer is a vector of bytes that keeps a zero just past its count.
#include "container/vector.h"
#include "ir/misuse.h"

mica_buffer *mica_buffer_create(mica_arena *arena) {
  return USABLE(arena) ? mica_vector_create(arena) : NULL;
}

mica_str mica_buffer_text(const mica_buffer *buffer) {
  const arena_vector *bytes = (const arena_vector *)buffer;
  return USABLE(buffer) && bytes->items ? (mica_str){bytes->items, bytes->count} : MICA_STR("");
}

// NULL stands for zeros.
static char *append(arena_vector *bytes, const char *text, size_t size) {
  mica_vector_append(bytes, text, size, 1);
  char *end = mica_vector_append(bytes, NULL, 1, 1);
  bytes->count--;
  return end - size;
}

void mica_buffer_append(mica_buffer *buffer, mica_str text) {
  if (USABLE(buffer))
    append((arena_vector *)buffer, text.data, text.size);
}

char *mica_buffer_extend(mica_buffer *buffer, size_t size) {
  return USABLE(buffer) ? append((arena_vector *)buffer, NULL, size) : NULL;
}

void mica_buffer_truncate(mica_buffer *buffer, size_t size) {
  arena_vector *bytes = (arena_vector *)buffer;
  if (USABLE(buffer) && size < bytes->count) {
    bytes->count = size;
    bytes->items[size] = '\0';
  }
}

bool mica_write_buffer(mica_str text, void *buffer) {
  arena_vector *bytes = buffer;
  if (!USABLE(buffer) || (bytes->context && context_is_halted(bytes->context)))
    return false;
  append(bytes, text.data, text.size);
  return true;
}
