// A function, translated once into what the machine runs: each value is a slot in the function's frame, and each op an
// instruction that knows its slots and how it runs.
#ifndef MICA_MACHINE_CODE_H
#define MICA_MACHINE_CODE_H

#include "ir/layout.h"

#include <mica/run.h>

typedef enum action {
  ACTION_COMPUTE_SCALAR, // One result from one or two operands, all numbers that need no heap.
  ACTION_COMPUTE,        // Anything else, and whatever has indices that the data layout makes narrow.
  ACTION_EVALUATE,
  ACTION_FOLD,
  ACTION_CALL,
  ACTION_CHOOSE, // A terminator with an `evaluate` hook.
  ACTION_JUMP,
  ACTION_LEAVE,
  ACTION_REFUSE,
} action;

enum { INLINE_BITS = 128 };

typedef uint32_t slot;

typedef struct code_block {
  const struct instruction *instructions; // The last one is a terminator.
  slot arguments;                         // The first, which the others follow.
  uint32_t steps;
} code_block;

typedef struct code_edge {
  const code_block *target;
  mica_range operands;
} code_edge;

// For an op on one or two scalars.
typedef struct scalar_plan {
  mica_shortcut_fn shortcut; // If there is one, it is tried before the action.
  slot first, last;
  uint32_t padding; // The bits of a word that an operand leaves over.
  uint64_t result_mask;
  mica_datum zero; // Of the result's type.
} scalar_plan;

typedef struct instruction {
  action action;
  uint32_t operand_count;
  const slot *operands;
  slot results;
  slot staging; // Where operands are laid side by side for a hook, or for whoever they are passed to.
  scalar_plan scalar;
  const mica_op *op;
  union {
    mica_compute_fn compute;
    bool (*evaluate)(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results);
  };
  union {
    const code_edge *edges; // For each successor.
    struct {
      const mica_region *regions;
      const code_block *const *bodies; // The first block of each.
    };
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
  const code_block *entry;
  const mica_datum *constants; // They fill the first slots of each frame.
  uint32_t constant_count, slot_count;
  const mica_map *slots; // By value, each plus one.
  struct code *older;
} code;

// The code of a function that has a body. NULL after stopping the machine.
const code *code_of(mica_machine *machine, const mica_op *function);

#endif
