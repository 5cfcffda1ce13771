// The bytes of a section in the making. Its size must be known before it goes out, so it is gathered whole, but for
// large constants, which are only pointed at.
#ifndef MICA_WRITE_SINK_H
#define MICA_WRITE_SINK_H

#include "support/vector.h"

typedef struct splice {
  size_t position; // Among the sink's own bytes.
  mica_str data;
} splice;

typedef struct sink {
  mica_context *context;
  VECTOR(char) bytes;
  VECTOR(splice) splices;
  size_t spliced_size;
  uint64_t alignment; // That its start needs in the file, or zero.
} sink;

static inline size_t sink_size(const sink *out) {
  return out->bytes.count + out->spliced_size;
}

// What a sink with no splices holds.
static inline mica_str sink_text(const sink *out) {
  return (mica_str){out->bytes.count ? out->bytes.items : "", out->bytes.count};
}

// Returns false if `write` gave up.
bool sink_write(const sink *out, mica_write_fn write, void *user_data);
void sink_free(sink *out);

// The bytes that a number takes at the least.
size_t number_size(uint64_t number);
// Spells a number in `size` bytes, which may be more than it needs but at most eight.
void spell_padded_number(char *to, uint64_t number, size_t size);

void emit_byte(sink *out, uint8_t byte);
void emit_bytes(sink *out, mica_str data);
// The same for data that outlasts the sink.
void emit_constant(sink *out, mica_str data);
// `size` zero bytes, to be filled.
char *emit_room(sink *out, size_t size);
void emit_number(sink *out, uint64_t number);
void emit_flagged(sink *out, uint64_t number, bool flag);
void emit_signed(sink *out, int64_t number);
// Pads so that a multiple of `alignment` lies before what comes next, if `offset` bytes lie before the sink.
void emit_padding(sink *out, size_t offset, uint64_t alignment);

#endif
