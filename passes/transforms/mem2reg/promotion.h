// The plan that `mem2reg` makes (plan.c) and then carries out (rename.c), for all slots at once.
#ifndef MICA_TRANSFORMS_MEM2REG_PROMOTION_H
#define MICA_TRANSFORMS_MEM2REG_PROMOTION_H

#include <mica/core.h>
#include <mica/promote.h>

typedef struct slot {
  mica_op *allocation;
  const mica_type *type;
  mica_list *observers; // Its accesses that have an `observe` hook. NULL for none.
  mica_value *initial;
  mica_value *current; // What it holds at the point that renaming has reached.
} slot;

typedef struct promotion {
  mica_context *context;
  mica_arena *arena;
  mica_dominance *dominance;
  bool prunes; // Block arguments that nothing reads are left out.

  mica_list *slots;
  mica_map *slot_at;    // By address.
  mica_map *merged_in;  // By block: a list of the slots whose values meet there, and so need an argument.
  mica_map *carried_by; // By op: a list of the slots that are stored to inside it.

  bool has_stored_address; // A promoted slot held another's address, which may now be promoted too.
  uint64_t added_arguments;
} promotion;

// Whether an op is a terminator that hands control back to its parent.
bool promotion_leaves_region(const mica_op *op);

void slot_find_observers(slot *variable, mica_arena *arena);
// Has each of them say, before an op, what the slot now holds.
void slot_observe(const slot *variable, mica_value *value, mica_op *before);
void slot_erase_observers(const slot *variable);

// The blocks at whose start the value of a slot may still be loaded. With all fields zero, that is any block.
typedef struct liveness {
  const mica_map *blocks; // The set of them, or NULL if that is too costly to find.
  // Then they are those that can lead to a block of the slot's region from the first with a load to the last.
  const mica_map *reaches;
  size_t first_load, last_load;
} liveness;

// All uses of the allocation are accesses. `reaches` starts empty and lasts as long as the promotion.
liveness slot_liveness(const promotion *work, const mica_op *allocation, mica_map *reaches, mica_arena *arena);
bool liveness_includes(const liveness *live, const mica_block *block);

// Finds the slots inside `root` that can be promoted and where their values meet, and builds their initial values.
void promotion_plan(promotion *work, mica_op *root);
// Replaces each load by the value that reaches it, and erases the slots with their accesses.
void promotion_rename(promotion *work, mica_op *root);

#endif
