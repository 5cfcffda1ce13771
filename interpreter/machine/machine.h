// The state of a running program.
#ifndef MICA_MACHINE_MACHINE_H
#define MICA_MACHINE_MACHINE_H

#include "machine/code.h"

// One call of a function.
typedef struct frame {
  const struct frame *caller;
  const mica_op *call; // NULL if the host made it.
  mica_datum *slots;
  const code *code;
} frame;

// The header of whatever the collector owns: an array, or the words of a wide integer.
typedef struct box {
  struct box *older;
  size_t size;
  bool is_array, is_marked;
} box;

// How far each loop of a structured op has counted.
typedef struct loop_point {
  const int64_t *indices;
  size_t loop_count;
} loop_point;

// How often the memory from one op was lost without being freed.
typedef struct leak {
  const mica_op *maker;
  uint64_t count;
} leak;

struct mica_machine {
  mica_context *context;
  mica_machine_options options;
  mica_run_status status;

  const frame *frame;
  const instruction *running;
  size_t successor; // The one that the running branch chose.
  uint64_t steps, call_depth;
  uint64_t look_at; // The step after which to see to limits and garbage.
  uint32_t depth;   // Of calls and regions together.

  mica_arena lasting, stack;
  mica_arena *scratch; // That of the thread which is running the machine.
  mica_symbols *symbols;
  mica_map *codes; // By function.
  code *latest_code;
  mica_map *state_by_op;
  VECTOR(mica_datum *) states;

  VECTOR(mica_array *) on_stack; // Of the allocation scopes that are open, outermost first.
  box *boxes;
  size_t box_bytes, collect_at;
  mica_list *leaks; // Those not yet reported. NULL unless they are checked for.
  mica_map *leak_by_op;
  loop_point point;     // Of the innermost structured op that is running.
  uint64_t pages_given; // To the arrays whose address was asked for.
  // For the semantic check: whether an op has given a tensor or memref that is poison as a whole, as it does for sizes
  // that do not fit, or has taken poison with no shape.
  bool watches_whole_poison, has_met_whole_poison;
};

// Whether a datum of this type is poison in its very shape. A poison tensor with a static shape is as good as one of
// poison elements.
static inline bool datum_is_shapeless(const mica_datum *datum, const mica_type *type) {
  const mica_type_kind kind = datum->kind == MICA_DATUM_POISON ? mica_type_kind_of(type) : MICA_TYPE_NONE;
  return kind == MICA_TYPE_MEMREF || (kind == MICA_TYPE_TENSOR && mica_type_element_count(type) == MICA_DYNAMIC);
}

static inline bool has_shapeless_operand(const mica_op *op, const mica_datum *operands, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (datum_is_shapeless(&operands[i], op_operand(op, i)->type))
      return true;
  return false;
}

// These two go piece by piece: the kind with the type, and then each word. A processor stalls on a load that spans
// several recent stores, as a copy of the whole struct would, and is quickest with words that stay out of vectors.
typedef uint64_t datum_head __attribute__((vector_size(16), aligned(8), may_alias));

// Sets a datum to a number of up to 64 bits with the type of `model`.
static inline void datum_set_word(mica_datum *datum, const mica_datum *model, uint64_t word) {
  datum->as.number.bits.words[0] = word;
  *(datum_head *)datum = *(const datum_head *)model;
  datum->as.number.bits.words[1] = 0;
}

static inline void datum_move(mica_datum *to, const mica_datum *from) {
  to->as.number.bits.words[0] = from->as.number.bits.words[0];
  *(datum_head *)to = *(const datum_head *)from;
  to->as.number.bits.words[1] = from->as.number.bits.words[1];
}

// Collects garbage if that is due, and sets `look_at`. Returns false after stopping the machine if it is past a limit.
bool machine_see_to_limits(mica_machine *machine);
// Starts an error about the running op, and stops the machine with it. The second returns false.
mica_diagnostic *machine_error(mica_machine *machine, const char *format, const mica_part *arguments, size_t count);
bool machine_fail(mica_machine *machine, mica_run_status status, mica_diagnostic *error);

// A zeroed box that lives until the collector finds it out of reach.
void *box_create(mica_machine *machine, size_t size, bool is_array);
// Counts bytes that a box holds besides itself, or no longer holds.
void box_resize(mica_machine *machine, box *holder, size_t size);
// Frees the boxes that no frame, constant or state leads to.
void boxes_collect(mica_machine *machine);
void boxes_free(mica_machine *machine);
// Reports the heap memory that a call of `function` from the host has lost. Returns false if there is any.
bool boxes_check_leaks(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                       const mica_datum *results);

// Fits a datum of this type, which comes from outside the program, to the width that an index has at `op`.
void datum_wrap_indices(mica_datum *datum, const mica_type *type, const mica_op *op);

// Runs an instruction that computes or folds, on operands side by side. Returns false if the machine has stopped.
bool arithmetic_compute(mica_machine *machine, const instruction *running, const mica_datum *operands,
                        mica_datum *results);
bool arithmetic_fold(mica_machine *machine, const mica_op *op, const mica_datum *operands, mica_datum *results);

// Lays an instruction's operands side by side.
mica_datum *operands_stage(const instruction *running, mica_datum *slots);
// Runs an instruction in full. Returns false if the machine has stopped.
bool action_run(mica_machine *machine, const instruction *running, mica_datum *slots);
// Frees the stack memory that was allocated since `on_stack` had this height.
void stack_release(mica_machine *machine, size_t height);

// Runs a region in the current frame. Returns the terminator that left it, or NULL if the machine has stopped.
const instruction *execute_region(mica_machine *machine, const code_region *region);
// Returns false if the machine has stopped. `body` is NULL for an external function.
bool execute_call(mica_machine *machine, const mica_op *function, const code *body, const mica_datum *arguments,
                  mica_datum *results);

#endif
