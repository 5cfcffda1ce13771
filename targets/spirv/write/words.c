// Adding instructions to the sections of a binary.
#include "writer.h"

#include "utf8.h"

#include <mica/arith.h>

#include <string.h>

// The limits that SPIR-V sets for every consumer.
enum { MOST_IDS = 4194303, MOST_WORDS = 65535, LONGEST_NAME = 65535 };

uint32_t spirv_refuse(writer *w, const char *format, const mica_part *arguments, size_t count) {
  if (!w->has_failed) {
    mica_diagnostic *error = MICA_OP_DIAGNOSTIC(w->op, MICA_ERROR, "cannot be written as SPIR-V: ");
    mica_diagnostic_append(error, format, arguments, count);
    mica_diagnostic_emit(error);
  }
  w->has_failed = true;
  return 0;
}

uint32_t spirv_new_id(writer *w) {
  if (w->last_id + 1 == MOST_IDS)
    REFUSE(w, "the binary would have more than {} ids", MOST_IDS);
  return ++w->last_id;
}

void spirv_append(writer *w, section to, const uint32_t *words, size_t count) {
  MICA_VECTOR_APPEND(w->sections[to], words, count);
}

size_t spirv_begin(writer *w, section to, SpvOp opcode) {
  spirv_append(w, to, WORDS(opcode));
  return w->sections[to]->count - 1;
}

void spirv_append_string(writer *w, section to, mica_str text) {
  if (text.size > LONGEST_NAME || memchr(text.data, 0, text.size))
    text.size = REFUSE(w, "a name has a zero byte, or more than {} bytes", LONGEST_NAME);
  if (text.size && !spirv_is_utf8(text))
    text.size = REFUSE(w, "the name {} is not UTF-8", mica_attr_string(w->context, text));
  for (size_t start = 0; start <= text.size; start += 4) {
    uint32_t word = 0;
    for (size_t i = start; i < start + 4 && i < text.size; i++)
      word |= (uint32_t)(unsigned char)text.data[i] << 8 * (i - start);
    spirv_append(w, to, &word, 1);
  }
}

void spirv_end(writer *w, section to, size_t start) {
  const size_t count = w->sections[to]->count - start;
  if (count > MOST_WORDS)
    REFUSE(w, "an instruction would have more than {} words", MOST_WORDS);
  w->sections[to]->items[start] |= (uint32_t)count << SpvWordCountShift;
}

void spirv_emit(writer *w, section to, SpvOp opcode, const uint32_t *words, size_t count) {
  const size_t start = spirv_begin(w, to, opcode);
  spirv_append(w, to, words, count);
  spirv_end(w, to, start);
}

// Unless it is told not to, a driver may fuse and regroup these.
static bool needs_no_contraction(const writer *w, SpvOp opcode) {
  const bool rounds =
      opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul || opcode == SpvOpFDiv || opcode == SpvOpFRem;
  return rounds && !(mica_attr_int_value(mica_op_attr(w->op, "fastmath")) & MICA_FASTMATH_CONTRACT);
}

uint32_t spirv_define(writer *w, section to, SpvOp opcode, uint32_t type, const uint32_t *words, size_t count) {
  const uint32_t id = spirv_new_id(w);
  const size_t start = spirv_begin(w, to, opcode);
  spirv_append(w, to, WORDS(type, id));
  spirv_append(w, to, words, count);
  spirv_end(w, to, start);
  if (needs_no_contraction(w, opcode))
    EMIT(w, DECORATIONS, SpvOpDecorate, id, SpvDecorationNoContraction);
  return id;
}

void spirv_require(writer *w, SpvCapability capability) {
  const word_list *required = w->sections[CAPABILITIES];
  for (size_t i = 1; i < required->count; i += 2)
    if (required->items[i] == capability)
      return;
  EMIT(w, CAPABILITIES, SpvOpCapability, capability);
}

void spirv_name(writer *w, uint32_t id, mica_str name) {
  if (!name.size)
    return;
  const size_t start = spirv_begin(w, NAMES, SpvOpName);
  spirv_append(w, NAMES, &id, 1);
  spirv_append_string(w, NAMES, name);
  spirv_end(w, NAMES, start);
}

static uint32_t import_glsl(writer *w) {
  if (!w->glsl) {
    w->glsl = spirv_new_id(w);
    const size_t start = spirv_begin(w, IMPORTS, SpvOpExtInstImport);
    spirv_append(w, IMPORTS, &w->glsl, 1);
    spirv_append_string(w, IMPORTS, MICA_STR("GLSL.std.450"));
    spirv_end(w, IMPORTS, start);
  }
  return w->glsl;
}

uint32_t spirv_extended(writer *w, uint32_t instruction, const mica_type *type, const uint32_t *operands,
                        size_t count) {
  uint32_t words[5] = {import_glsl(w), instruction};
  memcpy(words + 2, operands, count * sizeof *operands);
  return spirv_define(w, BODY, SpvOpExtInst, spirv_type(w, type), words, 2 + count);
}
