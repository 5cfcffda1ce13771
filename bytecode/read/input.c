// The smallest things in bytecode, the limits on reading it, and its errors, each of which gives an offset in the file.
#include "read/decoder.h"

static size_t offset_of(const decoder *reader) {
  return (size_t)((const char *)reader->in.at - reader->source->text.data);
}

// Failing

static bool stop(decoder *reader) {
  reader->has_failed = true;
  reader->in.at = reader->in.end;
  return false;
}

void decoder_fail(decoder *reader, const char *format, const mica_part *arguments, size_t count) {
  if (!reader->has_failed) {
    mica_diagnostic *error =
        MICA_DIAGNOSTIC(reader->context, MICA_ERROR, reader->loc, "at byte {}: ", offset_of(reader));
    mica_diagnostic_append(error, format, arguments, count);
    mica_diagnostic_emit(error);
  }
  stop(reader);
}

bool decoder_adopt_failure(decoder *reader) {
  if (!reader->has_failed)
    mica_capture_add_note(reader->capture, reader->loc,
                          MICA_MESSAGE("the reading stopped at byte {}", offset_of(reader)));
  return stop(reader);
}

bool refuse_index(decoder *reader, const char *what, uint64_t index, size_t count) {
  return DECODE_FAIL(reader, "there is no {} {}, since there are only {}", what, index, count);
}

uint64_t refuse_size(decoder *reader, uint64_t size) {
  const bool is_file_end = (const char *)reader->in.end == reader->source->text.data + reader->source->text.size;
  return DECODE_FAIL(reader, "this needs {} byte{}, but {} ends after {}", size, mica_plural(size),
                     is_file_end ? "the file" : "the part that holds it", bytes_left(reader));
}

bool expect_end(decoder *reader, const char *what) {
  if (bytes_left(reader))
    return DECODE_FAIL(reader, "{} should end here, but goes on for {} more bytes", what, bytes_left(reader));
  return !reader->has_failed;
}

// Memory

bool decoder_spend(decoder *reader, uint64_t bytes) {
  if (bytes > reader->allowance)
    return DECODE_FAIL(reader, "what this file repeats takes more than {} MiB", EXPANSION_LIMIT >> 20);
  reader->allowance -= bytes;
  return !reader->has_failed;
}

void *decoder_allocate(decoder *reader, mica_arena *arena, size_t count, size_t size) {
  if (reader->has_failed || !mica_context_has_room(reader->context, reader->loc, count, size))
    return decoder_adopt_failure(reader), NULL;
  return arena_take(arena, count * size);
}

bool decoder_lends(decoder *reader, mica_str data) {
  if (data.size < LARGE_CONSTANT)
    return false;
  if (!reader->holds_source)
    source_hold(reader->source, mica_context_arena(reader->context));
  return reader->holds_source = true;
}

// Numbers and bytes

// One that is cut short, or that has all 64 bits after a zero byte.
uint64_t take_rare_number(decoder *reader) {
  const size_t size = bytes_left(reader) ? (size_t)__builtin_ctz(*reader->in.at | 256U) + 1 : 1;
  uint64_t number = 0;
  if (checked_count(reader, size))
    memcpy(&number, take_stretch(reader, size).at + 1, sizeof number);
  return number;
}

int64_t take_signed(decoder *reader) {
  const uint64_t zigzag = take_number(reader);
  return (int64_t)(zigzag >> 1 ^ -(zigzag & 1));
}

stretch take_stretch(decoder *reader, uint64_t size) {
  size = checked_count(reader, size);
  reader->in.at += size;
  return (stretch){reader->in.at - size, reader->in.at};
}

mica_str take_blob(decoder *reader) {
  const stretch bytes = take_stretch(reader, take_number(reader));
  return (mica_str){(const char *)bytes.at, (size_t)(bytes.end - bytes.at)};
}

void take_padding(decoder *reader, uint64_t alignment) {
  if (!alignment || alignment & (alignment - 1) || alignment > UINT32_MAX)
    (void)DECODE_FAIL(reader, "{} cannot be an alignment", alignment);
  while (!reader->has_failed && offset_of(reader) % alignment)
    if (take_byte(reader) != PADDING_BYTE)
      (void)DECODE_FAIL(reader, "expected padding up to a multiple of {} bytes", alignment);
}

// Sections and references

stretch take_section(decoder *reader, uint8_t *id) {
  const uint8_t first = take_byte(reader);
  const uint64_t size = take_number(reader);
  if (first & SECTION_IS_ALIGNED)
    take_padding(reader, take_number(reader));
  *id = first & ~SECTION_IS_ALIGNED;
  return take_stretch(reader, size);
}

stretch take_nested_section(decoder *reader, section_id wanted) {
  uint8_t id;
  const uint8_t *start = reader->in.at;
  const stretch section = take_section(reader, &id);
  if (id == wanted || reader->has_failed)
    return section;
  reader->in.at = start;
  (void)DECODE_FAIL(reader, "expected section {}, but found section {}", wanted, id);
  return reader->in;
}

mica_str string_at(decoder *reader, uint64_t index) {
  if (!check_index(reader, "string", index, reader->string_count) ||
      !decoder_spend(reader, reader->strings[index].size))
    return MICA_STR("");
  reader->weight += reader->strings[index].size;
  return reader->strings[index];
}

mica_str take_string(decoder *reader) {
  return string_at(reader, take_number(reader));
}

const file_dialect *take_dialect(decoder *reader) {
  const uint64_t index = take_number(reader);
  return check_index(reader, "dialect", index, reader->dialect_count) && !reader->has_failed ? &reader->dialects[index]
                                                                                             : NULL;
}
