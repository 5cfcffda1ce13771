// Checked access to the operands of the current instruction. Every number in a binary is untrusted, and this
// is where each is held against the instruction's length and SPIR-V's limits.
#include "reader.h"

#include "utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// About a second of work. A step is a word looked at again or a byte copied, which a binary can ask for
// repeatedly.
enum { MAX_STEPS = 1 << 27 };

void reflect_fail(reflect_reader *reader, const char *format, ...) {
  if (reader->failed)
    return;
  reader->failed = true;
  reader->error.word = reader->at;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reader->error.cause, sizeof reader->error.cause, format, arguments);
  va_end(arguments);
}

bool reflect_spend(reflect_reader *reader, uint64_t steps) {
  reader->steps += steps;
  if (reader->steps > MAX_STEPS)
    reflect_fail(reader, "reflecting this module takes more than the limit of %d steps", MAX_STEPS);
  return !reader->failed;
}

uint32_t reflect_operand(reflect_reader *reader, size_t index) {
  if (index < reflect_operand_count(reader))
    return reader->words[reader->at + 1 + index];
  reflect_fail(reader, "the instruction with opcode %u is too short: it lacks operand %zu",
               (unsigned)reflect_opcode(reader), index + 1);
  return 0;
}

// Text is packed from the low end of each word, whatever the byte order.
static char string_byte(const uint32_t *words, size_t index) {
  return (char)(words[index / 4] >> (index % 4 * 8));
}

mica_str reflect_string_operand(reflect_reader *reader, size_t index) {
  reflect_operand(reader, index);
  if (reader->failed)
    return MICA_STR("");
  const uint32_t *words = &reader->words[reader->at + 1 + index];
  const size_t room = (reflect_operand_count(reader) - index) * 4;
  char *text = MICA_NEW(reader->result->arena, char, room);
  size_t size = 0;
  while (size < room && (text[size] = string_byte(words, size)) != 0)
    size++;
  if (size == room)
    reflect_fail(reader, "a string runs past the end of its instruction");
  else if (!spirv_is_utf8((mica_str){text, size}))
    reflect_fail(reader, "a string is not valid UTF-8");
  return (mica_str){text, size};
}

// Some assemblers understate the bound in the header, so the table of records follows the ids that are really used.
reflect_record *reflect_id_operand(reflect_reader *reader, size_t index) {
  const uint32_t id = reflect_operand(reader, index);
  if (id == 0 || id > REFLECT_MAX_ID) {
    reflect_fail(reader, "id %u is outside SPIR-V's range of 1 to %d", id, REFLECT_MAX_ID);
    return &reader->spare;
  }
  if (id >= reader->records->count)
    MICA_VECTOR_APPEND(reader->records, NULL, id + 1 - reader->records->count);
  reflect_record **record = &reader->records->items[id];
  if (!*record) {
    *record = MICA_NEW(reader->scratch, reflect_record, 1);
    (*record)->id = id;
    reader->record_count++;
  }
  return *record;
}

reflect_record *reflect_define(reflect_reader *reader, size_t index) {
  reflect_record *record = reflect_id_operand(reader, index);
  if (record->start)
    reflect_fail(reader, "id %u is already defined at word %zu", record->id, record->start);
  record->start = reader->at;
  record->end = reader->at + 1 + reflect_operand_count(reader);
  return record;
}

reflect_pending *reflect_defer(reflect_reader *reader, reflect_pending **list) {
  reflect_pending *pending = MICA_NEW(reader->scratch, reflect_pending, 1);
  pending->word = reader->at;
  pending->next = *list;
  return *list = pending;
}
