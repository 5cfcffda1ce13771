// Finds what an entry point reaches. A function, type, constant or variable reaches every global id that its
// instructions mention, which covers calls, pointer arguments, atomics and lengths with one rule, and with
// them any instruction that is added to SPIR-V later. The one thing to know about an instruction is which
// operands are plain numbers, since those may look like ids.
#include "reader.h"

// For the opcodes `first` to `last`, the operands from `from` are numbers: one of them, or all the rest.
static const struct literals {
  SpvOp first, last;
  uint8_t from;
  enum { ONE, REST } extent;
} literals[] = {
    {SpvOpLine, SpvOpLine, 0, REST},
    {SpvOpExtInst, SpvOpExtInst, 3, ONE},
    {SpvOpTypeInt, SpvOpTypeImage, 1, REST},
    {SpvOpTypeOpaque, SpvOpTypeOpaque, 1, REST},
    {SpvOpTypePointer, SpvOpTypePointer, 1, ONE},
    {SpvOpTypePipe, SpvOpTypePipe, 1, REST},
    {SpvOpConstant, SpvOpConstant, 2, REST},
    {SpvOpConstantSampler, SpvOpConstantSampler, 2, REST},
    {SpvOpSpecConstant, SpvOpSpecConstant, 2, REST},
    {SpvOpFunction, SpvOpFunction, 2, ONE},
    {SpvOpVariable, SpvOpVariable, 2, ONE},
    {SpvOpLoad, SpvOpLoad, 3, REST},
    {SpvOpStore, SpvOpCopyMemory, 2, REST},
    {SpvOpCopyMemorySized, SpvOpCopyMemorySized, 3, REST},
    {SpvOpArrayLength, SpvOpArrayLength, 3, REST},
    {SpvOpVectorShuffle, SpvOpVectorShuffle, 4, REST},
    {SpvOpCompositeExtract, SpvOpCompositeExtract, 3, REST},
    {SpvOpCompositeInsert, SpvOpCompositeInsert, 4, REST},
    {SpvOpImageSampleImplicitLod, SpvOpImageSampleExplicitLod, 4, ONE},
    {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod, 5, ONE},
    {SpvOpImageSampleProjImplicitLod, SpvOpImageSampleProjExplicitLod, 4, ONE},
    {SpvOpImageSampleProjDrefImplicitLod, SpvOpImageSampleProjDrefExplicitLod, 5, ONE},
    {SpvOpImageFetch, SpvOpImageFetch, 4, ONE},
    {SpvOpImageGather, SpvOpImageDrefGather, 5, ONE},
    {SpvOpImageRead, SpvOpImageRead, 4, ONE},
    {SpvOpImageWrite, SpvOpImageWrite, 3, ONE},
    {SpvOpGenericCastToPtrExplicit, SpvOpGenericCastToPtrExplicit, 3, REST},
    {SpvOpLoopMerge, SpvOpSelectionMerge, 0, REST},
    {SpvOpBranchConditional, SpvOpSwitch, 1, REST},
    {SpvOpLifetimeStart, SpvOpLifetimeStop, 1, REST},
    {SpvOpGroupIAdd, SpvOpGroupSMax, 3, ONE},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleExplicitLod, 4, ONE},
    {SpvOpImageSparseSampleDrefImplicitLod, SpvOpImageSparseSampleDrefExplicitLod, 5, ONE},
    {SpvOpImageSparseFetch, SpvOpImageSparseFetch, 4, ONE},
    {SpvOpImageSparseGather, SpvOpImageSparseDrefGather, 5, ONE},
    {SpvOpImageSparseRead, SpvOpImageSparseRead, 4, ONE},
    {SpvOpGroupNonUniformBallotBitCount, SpvOpGroupNonUniformBallotBitCount, 3, ONE},
    {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformLogicalXor, 3, ONE},
    {SpvOpGroupIAddNonUniformAMD, SpvOpGroupSMaxNonUniformAMD, 3, ONE},
    {SpvOpImageSampleFootprintNV, SpvOpImageSampleFootprintNV, 6, ONE},
    {SpvOpCooperativeMatrixLoadNV, SpvOpCooperativeMatrixLoadNV, 5, REST},
    {SpvOpCooperativeMatrixStoreNV, SpvOpCooperativeMatrixStoreNV, 4, REST},
    {SpvOpGroupIMulKHR, SpvOpGroupLogicalXorKHR, 3, ONE},
};

// The table is in order of opcode.
static bool is_literal(SpvOp opcode, size_t index) {
  for (const struct literals *row = literals; row < literals + MICA_COUNT(literals) && row->first <= opcode; row++)
    if (opcode <= row->last)
      return row->extent == ONE ? index == row->from : index >= row->from;
  return false;
}

// `OpSpecConstantOp` has the operands of another instruction, with that one's opcode put in third place.
static bool is_literal_here(reflect_reader *reader, size_t index) {
  if (reflect_opcode(reader) != SpvOpSpecConstantOp || index < 2)
    return is_literal(reflect_opcode(reader), index);
  return index == 2 || is_literal((SpvOp)reflect_operand(reader, 2), index - 1);
}

void reflect_reach(reflect_records *reached, reflect_record *record, size_t number) {
  if (!record->start || record->reached_by == number)
    return;
  record->reached_by = number;
  reached->items[reached->count++] = record;
}

static void reach_from_instruction(reflect_reader *reader, reflect_records *reached, size_t number) {
  if (reflect_opcode(reader) == SpvOpExtInst && reflect_id_operand(reader, 2)->is_debug_set)
    return;
  if (reflect_opcode(reader) == SpvOpFunctionCall && !reflect_id_operand(reader, 2)->start)
    reflect_fail(reader, "function %u is called, but the binary ends without it", reflect_operand(reader, 2));
  for (size_t i = 0; i < reflect_operand_count(reader); i++) {
    const uint32_t id = reflect_operand(reader, i);
    reflect_record *record = id < reader->records->count ? reader->records->items[id] : NULL;
    if (record && record->start && record->reached_by != number && !is_literal_here(reader, i))
      reflect_reach(reached, record, number);
  }
}

void reflect_reach_onwards(reflect_reader *reader, reflect_records *reached, size_t number) {
  const size_t entry_point = reader->at;
  for (size_t i = 0; i < reached->count; i++) {
    const reflect_record *record = reached->items[i];
    reader->at = entry_point;
    if (!reflect_spend(reader, record->end - record->start))
      break;
    for (reader->at = record->start; reader->at < record->end; reader->at += 1 + reflect_operand_count(reader))
      reach_from_instruction(reader, reached, number);
  }
  reader->at = entry_point;
}
