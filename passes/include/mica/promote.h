// The interfaces by which `mem2reg` turns memory into values. A slot is an allocation that holds one value. It is
// promoted if every use of it is an access, and every op between the two is understood.
//
// `sroa` makes such slots of a larger allocation, by splitting it into the pieces that are used. It counts in units
// that the allocation and its users agree on, such as bytes or elements.
#ifndef MICA_PROMOTE_H
#define MICA_PROMOTE_H

#include <mica/interfaces.h>

// A run of an allocation's memory that becomes an allocation of its own. This layout is fixed.
typedef struct mica_piece {
  int64_t start, size;
  const mica_type *type; // Of a value that is loaded from all of it or stored there. NULL if there is none.
  mica_value *address;
} mica_piece;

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
  // Optional, for `sroa`, both or neither. The size of the memory, or zero if it must stay whole.
  int64_t (*extent)(const mica_op *op);
  // Builds the allocation of a piece, and returns its address.
  mica_value *(*build_piece)(mica_builder *builder, const mica_op *op, const mica_piece *piece);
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
  // Optional, for an op that tells a debugger of the slot. Builds what tells it that from here on the slot holds
  // `value`.
  void (*observe)(mica_builder *builder, const mica_op *op, mica_value *value);
} mica_access_interface;

typedef enum mica_touch_kind {
  MICA_TOUCH_VALUE,   // It is loaded or stored as one value, and so stays within one piece.
  MICA_TOUCH_READ,    // It is read, as by a copy, which can go piece by piece.
  MICA_TOUCH_WRITE,   // It is written, likewise. What nothing else touches is left out.
  MICA_TOUCH_MENTION, // The op only speaks of it, as debug information does. It may pass the allocation's ends.
  MICA_TOUCH_VIEW,    // The op's one result is the address of its start.
} mica_touch_kind;

// What an op does to a run of memory, which is counted from the address that the op is given. This layout is fixed.
typedef struct mica_touch {
  mica_touch_kind kind;
  int64_t start, size;
  const mica_type *type; // Of a value.
} mica_touch;

#define MICA_TOUCH_LIMIT 16
#define MICA_IMPLEMENT_SPLIT MICA_IMPLEMENT(mica_split_interface, "mica.split")

// For an op that does not keep the memory that it is given from being split.
typedef struct mica_split_interface {
  MICA_INTERFACE_HEADER;
  // Lists up to MICA_TOUCH_LIMIT runs that the op touches through a use, in order, and returns their count. Zero keeps
  // the memory whole.
  size_t (*describe)(const mica_use *use, mica_touch *touches);
  // Has the op use those of the pieces that it touches, or replaces it by ops that do. The pieces are in order, and
  // their starts are counted from the use's address. A view needs no such hook.
  void (*redirect)(mica_use *use, const mica_piece *pieces, size_t count);
  void *user_data;
} mica_split_interface;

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
