// The one pass over a binary: its header, then each instruction, handed to the file that understands it.
// SPIR-V puts names and decorations before types, and types before their uses, so each global is complete
// when it is met. Function bodies are only delimited here. This is no validator: it checks what reflection
// relies on.

// The header's table of result ids is an inline function. This file holds its definition, under a name of
// ours.
#define SPV_ENABLE_UTILITY_CODE
#define SpvHasResultAndType reflect_opcode_results
#include <stdbool.h>

#include "reader.h"

#include <string.h>

extern inline void reflect_opcode_results(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { VERSION_WORD = 1, HEADER_WORDS = 5, MAX_BYTES = 1 << 28 };

static void check_size(reflect_reader *reader, size_t size) {
  reader->at = size / 4;
  if (size % 4)
    reflect_fail(reader, "the binary ends in the middle of a word");
  else if (size / 4 < HEADER_WORDS)
    reflect_fail(reader, "the binary ends inside its header of %d words", HEADER_WORDS);
  else if (size > MAX_BYTES)
    reflect_fail(reader, "the binary is larger than the limit of %d MiB", MAX_BYTES >> 20);
}

static void load_words(reflect_reader *reader, const void *binary, size_t size) {
  uint32_t magic = SpvMagicNumber;
  if (size >= sizeof magic)
    memcpy(&magic, binary, sizeof magic);
  if (magic != SpvMagicNumber && __builtin_bswap32(magic) != SpvMagicNumber)
    reflect_fail(reader, "not a SPIR-V binary: it starts with 0x%08x instead of 0x%08x", magic, SpvMagicNumber);
  check_size(reader, size);
  if (reader->failed)
    return;
  reader->words = memcpy(mica_arena_allocate_uninitialized(reader->scratch, size), binary, size);
  reader->word_count = size / 4;
  if (magic != SpvMagicNumber)
    for (size_t i = 0; i < reader->word_count; i++)
      reader->words[i] = __builtin_bswap32(reader->words[i]);
}

static void check_version(reflect_reader *reader) {
  reader->at = VERSION_WORD;
  const uint32_t version = reader->words[VERSION_WORD];
  if (version >> 16 != 1)
    reflect_fail(reader, "SPIR-V version %u.%u is unknown", version >> 16, version >> 8 & 0xff);
}

static void read_import(reflect_reader *reader) {
  const mica_str name = reflect_string_operand(reader, 1);
  reflect_define(reader, 0)->is_debug_set = !reader->failed && strstr(name.data, "DebugInfo");
}

// An opcode from an extension that is newer than our SPIRV-Headers. If it starts with a fresh id, that is a
// type for all we know; if it starts with a type, a constant follows. Either may be used, but not looked
// into.
static void read_unknown(reflect_reader *reader) {
  for (size_t i = 0; i < 2 && i < reflect_operand_count(reader); i++) {
    const uint32_t id = reflect_operand(reader, i);
    if (id == 0 || id > REFLECT_MAX_ID)
      return;
    reflect_record *record = reflect_id_operand(reader, i);
    if (i == 0 && (record->type || record->is_foreign))
      continue;
    record->is_foreign = true;
    return;
  }
}

// The types, and the values with a type, that have no case of their own.
static void read_definition(reflect_reader *reader) {
  bool has_result, has_type;
  reflect_opcode_results(reflect_opcode(reader), &has_result, &has_type);
  if (has_type)
    reflect_read_constant(reader);
  else if (has_result)
    reflect_read_type(reader);
  else if (reflect_opcode(reader) > SpvOpPtrDiff)
    read_unknown(reader);
}

static void read_global(reflect_reader *reader) {
  switch (reflect_opcode(reader)) {
  case SpvOpCapability:
    reader->is_library |= reflect_operand(reader, 0) == SpvCapabilityLinkage;
    break;
  case SpvOpExtInstImport:
    read_import(reader);
    break;
  case SpvOpMemoryModel:
    reader->has_memory_model = true;
    break;
  case SpvOpEntryPoint:
    reflect_defer(reader, &reader->entries);
    reader->result->entry_count++;
    break;
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    reflect_defer(reader, &reflect_id_operand(reader, 0)->modes);
    break;
  case SpvOpName:
  case SpvOpMemberName:
  case SpvOpDecorate:
  case SpvOpMemberDecorate:
  case SpvOpGroupDecorate:
  case SpvOpGroupMemberDecorate:
    reflect_read_annotation(reader);
    break;
  case SpvOpString:
  case SpvOpDecorationGroup:
  case SpvOpExtInst:
    break;
  case SpvOpTypeForwardPointer:
    reflect_read_forward_pointer(reader);
    break;
  case SpvOpVariable:
    reflect_define(reader, 1);
    reflect_defer(reader, &reader->globals);
    break;
  case SpvOpFunction:
    reader->function = reflect_define(reader, 1);
    break;
  case SpvOpLabel:
  case SpvOpFunctionEnd:
    reflect_fail(reader, "part of a function stands outside any function");
    break;
  default:
    read_definition(reader);
  }
}

static void read_in_function(reflect_reader *reader) {
  if (reflect_opcode(reader) == SpvOpFunction)
    reflect_fail(reader, "a function starts inside the one at word %zu", reader->function->start);
  if (reflect_opcode(reader) == SpvOpFunctionEnd) {
    reader->function->end = reader->at;
    reader->function = NULL;
  }
}

static void read_instructions(reflect_reader *reader) {
  for (reader->at = HEADER_WORDS; reader->at < reader->word_count && !reader->failed;) {
    const size_t length = reader->words[reader->at] >> SpvWordCountShift, left = reader->word_count - reader->at;
    if (length == 0)
      reflect_fail(reader, "an instruction has a length of zero words");
    else if (length > left)
      reflect_fail(reader, "the binary ends after %zu of this instruction's %zu words", left, length);
    else if (reader->function)
      read_in_function(reader);
    else
      read_global(reader);
    reader->at += length;
  }
}

// These catch a binary that was cut between two instructions.
static void check_complete(reflect_reader *reader) {
  if (reader->function)
    reflect_fail(reader, "the binary ends inside the function at word %zu", reader->function->start);
  if (!reader->has_memory_model)
    reflect_fail(reader, "the binary ends without an OpMemoryModel");
  if (!reader->entries && !reader->is_library)
    reflect_fail(reader, "the binary ends without an entry point, and is not a library");
  for (const reflect_pending *pointer = reader->forward_pointers; pointer && !reader->failed; pointer = pointer->next) {
    reader->at = pointer->word;
    if (!reflect_type_operand(reader, 0)->element)
      reflect_fail(reader, "pointer type %u is announced but never defined", reflect_operand(reader, 0));
  }
}

void reflect_read_binary(reflect_reader *reader, const void *binary, size_t size) {
  load_words(reader, binary, size);
  if (reader->failed)
    return;
  check_version(reader);
  read_instructions(reader);
  check_complete(reader);
}
