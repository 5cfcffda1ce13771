// Bytes and numbers on their way out.
#include "write/sink.h"

#include "encoding.h"

#include <string.h>

static bool write_between(const sink *out, size_t start, size_t end, mica_write_fn write, void *user_data) {
  return start == end || write((mica_str){out->bytes.items + start, end - start}, user_data);
}

bool sink_write(const sink *out, mica_write_fn write, void *user_data) {
  size_t written = 0;
  for (size_t i = 0; i < out->splices.count; written = out->splices.items[i++].position)
    if (!write_between(out, written, out->splices.items[i].position, write, user_data) ||
        !write(out->splices.items[i].data, user_data))
      return false;
  return write_between(out, written, out->bytes.count, write, user_data);
}

void sink_free(sink *out) {
  VECTOR_FREE(out->context, out->bytes);
  VECTOR_FREE(out->context, out->splices);
}

// Bytes

static char *extend(sink *out, size_t size) {
  VECTOR_RESERVE(out->context, out->bytes, size + 1);
  out->bytes.count += size;
  return out->bytes.items + out->bytes.count - size;
}

char *emit_room(sink *out, size_t size) {
  return memset(extend(out, size), 0, size);
}

void emit_byte(sink *out, uint8_t byte) {
  *extend(out, 1) = (char)byte;
}

void emit_bytes(sink *out, mica_str data) {
  if (data.size)
    memcpy(extend(out, data.size), data.data, data.size);
}

void emit_constant(sink *out, mica_str data) {
  if (data.size < LARGE_CONSTANT) {
    emit_bytes(out, data);
    return;
  }
  VECTOR_PUSH(out->context, out->splices, (splice){out->bytes.count, data});
  out->spliced_size += data.size;
}

void emit_padding(sink *out, size_t offset, uint64_t alignment) {
  const size_t size = -(offset + sink_size(out)) & (alignment - 1);
  memset(extend(out, size), PADDING_BYTE, size);
  out->alignment = alignment > out->alignment ? alignment : out->alignment;
}

// Numbers

size_t number_size(uint64_t number) {
  return number >> 56 ? 1 + sizeof number : (size_t)(63 - __builtin_clzll(number | 1)) / 7 + 1;
}

void spell_padded_number(char *to, uint64_t number, size_t size) {
  const uint64_t word = (number << 1 | 1) << (size - 1);
  memcpy(to, &word, size);
}

void emit_number(sink *out, uint64_t number) {
  const size_t size = number_size(number);
  if (size <= sizeof number)
    spell_padded_number(extend(out, size), number, size);
  else
    memcpy(emit_room(out, size) + 1, &number, sizeof number);
}

void emit_flagged(sink *out, uint64_t number, bool flag) {
  emit_number(out, number << 1 | flag);
}

void emit_signed(sink *out, int64_t number) {
  emit_number(out, (uint64_t)number << 1 ^ (uint64_t)(number >> 63));
}
