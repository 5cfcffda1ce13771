// What the files that translate a function share.
#ifndef MICA_MACHINE_TRANSLATION_H
#define MICA_MACHINE_TRANSLATION_H

#include "machine/machine.h"

// The work on one region.
typedef struct translation {
  const code *function;
  mica_arena *arena, *scratch;
  mica_map *starts;    // By block, the edge to it.
  mica_map *flattened; // By op, the instruction that leads into its regions.
  mica_list *waiting;  // Blocks that have a start, and no instructions there yet.
  mica_list *endings;  // The last instruction of each of the others. There is room for one more after it.
} translation;

// Takes a key of the function's `slots`. NO_SLOT if it is not there.
static inline slot slot_of(const code *function, const void *key) {
  const uintptr_t found = (uintptr_t)mica_map_get(function->slots, key);
  return found ? (slot)(found - 1) : NO_SLOT;
}

const mica_evaluation_interface *evaluation_of(const mica_op *op);
mica_machine_primitive primitive_of(const mica_op *op);
// Whether the op needs no instruction, since its result is in place from the start or is in the slot of its operand.
bool is_settled(const code *function, const mica_op *op);
// The width of a value that is a number and fits a word, and otherwise zero.
uint32_t word_width(const mica_value *value);
// The bits of a word that such a value takes, and the one to flip so that it can be ordered as if it had no sign.
uint64_t word_mask(const mica_value *value);
uint64_t word_sign_bit(const mica_value *value, mica_sign sign);

// Whether the op's regions become edges. This and the next leave garbage in `scratch`.
bool can_flatten(const mica_op *op, mica_arena *scratch);
// For a terminator of such an op: finds its only flow, or the one to a loop's next turn. Either way, nothing else will
// read what that flow overwrites.
bool find_main_flow(const mica_op *terminator, mica_arena *scratch, mica_flow *flow);
// The first slot that one of the op's flows moves values to.
slot flow_destination(const code *function, const mica_op *op, const mica_flow *flow);

// An edge with no moves. The block is translated in due course.
code_edge edge_to_block(const translation *work, const mica_block *block);

// Gives an instruction the opcode for its op's primitive, if one suits its types.
void plan_primitive(instruction *plan);
// Each gives an instruction its edges: that of an op which can be flattened, of a terminator with successors, and of
// one with none.
void plan_flow(const translation *work, instruction *plan);
void plan_branch(const translation *work, instruction *plan);
void plan_exit(const translation *work, instruction *plan);
// Has a comparison do the instruction after it as well, if it can.
void plan_pair(instruction *plan, const instruction *next);
// If the last instruction of a block only jumps to a decision, puts a copy of that in its place.
void plan_ending(instruction *plan);

#endif
