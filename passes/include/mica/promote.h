// The interfaces by which `mem2reg` turns memory into values. A slot is an allocation that holds one value. It is
// promoted if every use of it is an access, and every op between the two is understood.
#ifndef MICA_PROMOTE_H
#define MICA_PROMOTE_H

#include <mica/interfaces.h>

#define MICA_IMPLEMENT_SLOT MICA_IMPLEMENT(mica_slot_interface, "slot")

// For an op whose one result points to new memory, and that may be erased with its accesses.
typedef struct mica_slot_interface {
  MICA_INTERFACE_HEADER;
  // The type of the one value that the memory holds, or NULL if it is no slot.
  const mica_type *(*held_type)(const mica_op *op);
  // Optional. Builds what the slot holds until the first store, which is otherwise poison.
  mica_value *(*build_initial)(mica_builder *builder, const mica_op *op);
  void *user_data;
  // Optional. Runs on all slots before any is judged, to turn other uses of this one into whole loads and stores. It
  // may add and erase ops that have no regions, but no allocations.
  void (*prepare)(mica_op *op);
} mica_slot_interface;

#define MICA_IMPLEMENT_ACCESS MICA_IMPLEMENT(mica_access_interface, "access")

// For an op that does nothing but load the whole of a slot as its result, or store to it, or mark its lifetime.
typedef struct mica_access_interface {
  MICA_INTERFACE_HEADER;
  const char *address; // The operand field that points to the memory.
  const char *stored;  // The operand field that is stored, or NULL.
  // Optional. Whether this op must stay an access to memory, as a volatile one must.
  bool (*must_stay)(const mica_op *op);
  void *user_data;
} mica_access_interface;

#define MICA_IMPLEMENT_CARRY MICA_IMPLEMENT(mica_carry_interface, "carry")

// For an op with the region flow interface that can carry one more value, so that stores inside it can be promoted. The
// value is appended to its results and to the operands of each terminator that leaves its regions. If the op is a loop,
// it is also appended to its operands and to the arguments of each region.
typedef struct mica_carry_interface {
  MICA_INTERFACE_HEADER;
  // Optional. Fills in the regions that an op with results cannot leave empty.
  void (*prepare)(mica_op *op);
  void *user_data;
} mica_carry_interface;

#endif
