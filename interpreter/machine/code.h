// What the machine runs. Each value of a function is a slot in its frame, and each op an instruction that knows its
// slots. A region is translated when it is first entered, together with the loops and conditionals inside it, which
// become edges between its instructions.
#ifndef MICA_MACHINE_CODE_H
#define MICA_MACHINE_CODE_H

#include "ir/layout.h"

#include <mica/run.h>

// Where a datum lies in a frame. It counts words, by which a processor can scale an index.
typedef uint32_t slot;

enum { INLINE_BITS = 128, SLOT_WORDS = sizeof(mica_datum) / sizeof(uint64_t), NO_SLOT = 1 };

static inline slot slot_after(slot start, size_t count) {
  return start + (slot)count * SLOT_WORDS;
}

static inline mica_datum *datum_at(mica_datum *slots, slot place) {
  return (mica_datum *)((uint64_t *)slots + place);
}

// What the inner loop tries for an instruction. It leaves anything unusual to the instruction's action.
typedef enum opcode {
  OPCODE_NONE,
  OPCODE_SHORTCUT,
  OPCODE_ADD,
  OPCODE_SUBTRACT,
  OPCODE_MULTIPLY,
  OPCODE_ADD_F64,
  OPCODE_SUBTRACT_F64,
  OPCODE_MULTIPLY_F64,
  OPCODE_LESS,
  OPCODE_EQUAL,
  OPCODE_ASSERT_LESS, // This and the next two also do the next instruction, which has the result's only use.
  OPCODE_BRANCH_IF_LESS,
  OPCODE_BRANCH_IF_EQUAL,
  OPCODE_ASSERT,
  OPCODE_LOAD,
  OPCODE_STORE,
  OPCODE_JUMP,
  OPCODE_BRANCH,
  OPCODE_FIRST_TURN,
  OPCODE_NEXT_TURN,
  OPCODE_LEAVE,
} opcode;

// How an instruction runs in full.
typedef enum action {
  ACTION_REFUSE,
  ACTION_COMPUTE_SCALAR, // One result from one or two operands, all numbers that need no heap.
  ACTION_COMPUTE,        // Anything else, and whatever has indices that the data layout makes narrow.
  ACTION_EVALUATE,
  ACTION_FOLD,
  ACTION_CALL,
  ACTION_CHOOSE, // A branch with an `evaluate` hook.
  ACTION_BLAME,  // A condition is poison.
} action;

typedef struct code_move {
  slot to, from;
  const struct code_move *next;
} code_move;

// A way for control to go.
typedef struct code_edge {
  const struct instruction *target;
  const code_move *moves;
  uint64_t steps; // How many ops the block has that it starts, if it starts one.
} code_edge;

typedef struct code_region {
  code_edge entry;
  slot arguments; // The first, which the others follow.
} code_region;

// For an op on one or two scalars.
typedef struct scalar_plan {
  mica_datum zero; // Of the result's type.
  mica_shortcut_fn shortcut;
  uint32_t padding; // The bits of a word that an operand leaves over.
  bool is_negated;  // For a comparison.
} scalar_plan;

// For a loop's counter, which is the instruction's result, and goes from its `first` to its `last`.
typedef struct counter_plan {
  slot step;
  slot stack_height; // Where the loop notes how much stack memory it found. NO_SLOT if it is no allocation scope.
} counter_plan;

typedef struct instruction {
  opcode opcode;
  slot first, last; // Operands. An access has its array as the first.
  slot results;     // For a store, what it stores.
  uint64_t mask;    // The bits of the result, or for an order of operands the sign bit if they have one.
  union {
    scalar_plan scalar;
    struct {
      code_edge edges[2]; // The first is taken if the condition holds.
      counter_plan counter;
    };
    struct {
      const slot *indices;
      size_t rank;
    };
  };

  action action;
  uint32_t operand_count;
  const slot *operands;
  slot staging; // Where operands are laid side by side for a hook, or for whoever they are passed to.
  slot outputs; // Where a hook puts the results.
  const mica_op *op;
  union {
    mica_compute_fn compute;
    bool (*evaluate)(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results);
  };
  union {
    const code_edge *successors;
    const code_region **bodies; // For each region, once it has been entered.
    struct call_site *site;
  };
} instruction;

typedef struct call_site {
  mica_range arguments;
  const mica_attr *reference; // The callee, or NULL if it is this operand:
  size_t callee_operand;
  const mica_op *callee;   // The function that was called last time,
  const struct code *code; // and its code, unless it is external.
} call_site;

typedef struct code {
  const code_region *entry;
  const mica_datum *constants; // They fill the first slots of each frame.
  uint32_t constant_count, slot_count;
  slot staging; // For each op that has none of its own.
  // Each plus one: the slot of a value, the first argument of a block, and the staging of an op that has its own.
  mica_map *slots;
  mica_map *regions; // Those that have been translated.
  struct code *older;
} code;

// The code of a function that has a body. NULL after stopping the machine.
const code *code_of(mica_machine *machine, const mica_op *function);
// NULL if the region is empty or is not in that function.
const code_region *code_of_region(mica_machine *machine, const code *function, const mica_region *region);

#endif
