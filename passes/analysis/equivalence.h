// The parts of equivalence that leave operands out, for merging blocks whose operands may differ.
#ifndef MICA_ANALYSIS_EQUIVALENCE_H
#define MICA_ANALYSIS_EQUIVALENCE_H

#include "ir/layout.h"
#include "support/hash.h"

// An op's form is its name, attributes and result types, and how many operands, successors and regions it has.
static inline uint64_t op_form_hash(const mica_op *op) {
  uint64_t hash = hash_pointer((uintptr_t)op->kind << 16, op_slot(op, 0));
  if (op->has_extra)
    for (size_t i = 1; i < kind_slot_count(op->kind); i++)
      hash = op_slot(op, i) ? hash_pointer(hash, op_slot(op, i)) : hash;
  return op_result_count(op) ? hash + (uintptr_t)op_result(op, 0)->type : hash;
}

bool ops_have_same_form(const mica_op *a, const mica_op *b);
bool blocks_have_same_argument_types(const mica_block *a, const mica_block *b);

#endif
