// The interpreter. It runs verified IR of any dialect, tracks poison, and stops at undefined behaviour.
//
// An op runs by the first of these that it has: the `evaluation` interface; being structured; the `constant` or `call`
// trait; a `compute` hook; being a terminator with at most one successor; a `fold` hook that settles it on constants.
#ifndef MICA_RUN_H
#define MICA_RUN_H

#include <mica/diagnostic.h>
#include <mica/fold.h>
#include <mica/interfaces.h>
#include <mica/symbol.h>

typedef struct mica_machine mica_machine;
typedef struct mica_array mica_array;

typedef enum mica_datum_kind {
  MICA_DATUM_POISON,
  MICA_DATUM_NUMBER, // An integer, a float, or an index, extended with its sign to 64 bits if it has fewer.
  MICA_DATUM_ARRAY,  // A vector, a tensor, memory, the two parts of a complex number, or the members of another type.
  MICA_DATUM_ATTR,   // Any other constant, such as the name of a function.
} mica_datum_kind;

// What a value holds while a program runs. Copy it by assignment and never clear it: the machine owns what it points
// to, and frees that while it runs code, once no value refers to it. Zero is poison. This layout is fixed.
typedef struct mica_datum {
  mica_datum_kind kind;
  union {
    mica_number number;
    mica_array *array;
    const mica_attr *attr;
  } as;
} mica_datum;

// Running a program

typedef enum mica_run_status {
  MICA_RUN_FINISHED,
  MICA_RUN_UNDEFINED,   // The program has undefined behaviour.
  MICA_RUN_ABORTED,     // It stopped itself, as a failed assertion does.
  MICA_RUN_EXHAUSTED,   // It passed the limit on steps, calls or memory.
  MICA_RUN_UNSUPPORTED, // It reached something that the machine cannot run.
  MICA_RUN_LEAKED,      // It finished, with its results, but `checks_leaks` found memory that was never freed.
} mica_run_status;

#define MICA_MACHINE_OPTIONS .size = sizeof(mica_machine_options)

typedef struct mica_machine_options {
  size_t size;
  uint64_t step_limit; // How many ops may run in all. Zero for no limit.
  uint64_t call_limit; // How deep calls may nest. Zero for 100,000.
  // Stands in for each function that has no body. Returns false through `mica_machine_stop`.
  bool (*external)(mica_machine *machine, const mica_op *function, const mica_datum *arguments, mica_datum *results,
                   void *user_data);
  void *user_data;
  mica_symbols *symbols; // A cache that outlives the machine, to spare many machines from each making one. May be NULL.
  mica_write_fn write;   // Receives what ops print, with `write_data`. If it is NULL, that is dropped.
  void *write_data;
  // Whether it is an error, at the op that allocated it, if heap memory outlasts a call from the host. What the call's
  // arguments or results or a global lead to is no leak.
  bool checks_leaks;
  uint64_t element_limit; // How many elements an array may have, if it has over 1,024. Zero for all that fit in memory.
} mica_machine_options;

// A machine belongs to one thread, and the IR must not change while it lives. `options` may be NULL.
MICA_API mica_machine *mica_machine_create(mica_context *context, const mica_machine_options *options);
// Frees a machine and all its data, before its context. NULL is ignored.
MICA_API void mica_machine_destroy(mica_machine *machine);

// Runs an op with the `function` trait, given a datum for each of its inputs, and fills in one for each result. Any
// status but the first comes with an error at the op that stopped, which has the call stack as its notes.
MICA_API mica_run_status mica_machine_call(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                                           mica_datum *results);
// How many ops have run.
MICA_API uint64_t mica_machine_steps(const mica_machine *machine);

// Data

// Sets a datum to a copy of a number.
MICA_API void mica_datum_set_number(mica_datum *datum, mica_machine *machine, const mica_number *number);
// Sets a datum to an index.
MICA_API void mica_datum_set_index(mica_datum *datum, int64_t index);
// Sets a datum to an array and returns true. Given the NULL of a call that stopped the machine, it sets poison and
// returns false.
MICA_API bool mica_datum_set_array(mica_datum *datum, mica_array *array);
// Sets a datum to the value of a constant. Returns false after stopping the machine if it is too large.
MICA_API bool mica_datum_set_constant(mica_datum *datum, mica_machine *machine, const mica_attr *constant);
// Writes integers as signed decimals (an i1 as 0 or 1), floats as the IR spells them, arrays in brackets, and `poison`.
MICA_API bool mica_datum_print(const mica_datum *datum, mica_write_fn write, void *user_data);

typedef enum mica_storage {
  MICA_STORAGE_VALUE, // Lasts while anything refers to it.
  MICA_STORAGE_HEAP,  // Lasts until it is freed.
  MICA_STORAGE_STACK, // Lasts until control leaves the nearest op with the `allocation_scope` trait.
} mica_storage;

// An array of poison, whose elements have the type `element`, or any types if that is NULL. Returns NULL after stopping
// the machine if a size is negative or the array is too large.
MICA_API mica_array *mica_array_create(mica_machine *machine, const mica_type *element, const int64_t *shape,
                                       size_t rank, mica_storage storage);
MICA_API size_t mica_array_rank(const mica_array *array);
MICA_API const int64_t *mica_array_shape(const mica_array *array);
MICA_API uint64_t mica_array_count(const mica_array *array);
// Makes it undefined to change the array from now on.
MICA_API void mica_array_seal(mica_array *array);
// Elements are counted in row-major order. Each of these returns false after stopping the machine if what it does is
// undefined: an index out of bounds, memory that has been freed, or freeing what is not on the heap.
MICA_API bool mica_array_get(const mica_array *array, uint64_t index, mica_datum *element);
MICA_API bool mica_array_set(mica_array *array, uint64_t index, const mica_datum *element);
MICA_API bool mica_array_free(mica_array *array);
// Sets the first elements of `target` to all those of `source`, whatever their shapes, and fails likewise.
MICA_API bool mica_array_copy(mica_array *target, const mica_array *source);

// Turns an index for each dimension of an array into the `position` that those calls take. Returns false after stopping
// the machine if the array or an index is poison, or an index is out of bounds.
MICA_API bool mica_array_locate(mica_machine *machine, const mica_datum *array, const mica_datum *indices,
                                uint64_t *position);

// A view is an array with no elements of its own. It shows those of its base, which it keeps alive, and its element
// (i, j) lies `offset + i * strides[0] + j * strides[1]` elements past its origin. Reading, writing, sealing or freeing
// it does that to the base. Any other array is its own base, with row-major strides and no offset.

#define MICA_VIEW_SPEC .size = sizeof(mica_view_spec)

typedef struct mica_view_spec {
  size_t size;
  // NULL for that of the source. Otherwise both are numbers, or vectors or complex numbers of them, and the base must
  // hold bytes or the same kind of number. Each number takes whole bytes, the lowest first, and nothing is padded.
  const mica_type *element;
  size_t rank;
  const int64_t *shape, *strides; // NULL strides are row-major.
  int64_t offset;                 // From the origin, whatever the offset of the source is.
  int64_t byte_shift;             // How far the origin is past that of the source.
  bool is_stray;                  // It was cut from outside its source, so that every access is undefined.
} mica_view_spec;

// A view of the memory of `source`. It may reach outside that memory, and an access there is then undefined. Returns
// NULL after stopping the machine if a size is negative.
MICA_API mica_array *mica_array_view(mica_array *source, const mica_view_spec *spec);
// Memory of poison for a memref type, which is a view if the type has a strided layout. `shape` has every size, and
// `symbols` those of the layout, or is NULL to have the elements lie close together. Fails as `mica_array_create` does.
MICA_API mica_array *mica_array_allocate(mica_machine *machine, const mica_type *memref, const int64_t *shape,
                                         size_t rank, const int64_t *symbols, mica_storage storage);
MICA_API mica_array *mica_array_base(mica_array *array);
MICA_API int64_t mica_array_offset(const mica_array *array);
MICA_API int64_t mica_array_stride(const mica_array *array, size_t dimension);
// A number that stands for the address of the origin. No two bases overlap, and each starts at a multiple of 4096.
MICA_API uint64_t mica_array_address(mica_array *array);

// Teaching the machine an op

// Does what an op's hook would, but faster, or returns false to leave these operands to it. The operands are
// the bits of the op's first and last, extended with the top one. The result is cut to its width.
typedef bool (*mica_shortcut_fn)(int64_t first, int64_t last, int64_t *result);

// What the machine can do by itself, without calling a hook. It does so in the common case, and leaves to the op's
// hooks whatever has poison, a NaN, a type of more than 64 bits or anything to report. So the two must agree.
typedef enum mica_machine_primitive {
  MICA_PRIMITIVE_NONE,
  MICA_PRIMITIVE_IDENTITY, // Its result is the same datum as its operand.
  MICA_PRIMITIVE_ADD,      // These three wrap on integers, and round to nearest on floats.
  MICA_PRIMITIVE_SUBTRACT,
  MICA_PRIMITIVE_MULTIPLY,
  MICA_PRIMITIVE_EQ, // These ten compare integers, as signed or unsigned.
  MICA_PRIMITIVE_NE,
  MICA_PRIMITIVE_SLT,
  MICA_PRIMITIVE_SLE,
  MICA_PRIMITIVE_SGT,
  MICA_PRIMITIVE_SGE,
  MICA_PRIMITIVE_ULT,
  MICA_PRIMITIVE_ULE,
  MICA_PRIMITIVE_UGT,
  MICA_PRIMITIVE_UGE,
  MICA_PRIMITIVE_ASSERT, // It does nothing if its operand is true.
  MICA_PRIMITIVE_LOAD,   // It takes an array and an index for each dimension, and gives that element.
  MICA_PRIMITIVE_STORE,  // It takes a value before those, and sets that element.
  // It only passes control and values on, to its successors or as its `region_flow` interface lists. Where there are
  // two ways, an op with a loop counter takes the first while that is in range. Any other takes the first if the op
  // that control leaves has true as its first operand, where poison is undefined behaviour.
  MICA_PRIMITIVE_FLOW,
} mica_machine_primitive;

#define MICA_IMPLEMENT_EVALUATION MICA_IMPLEMENT(mica_evaluation_interface, "evaluation")

typedef struct mica_evaluation_interface {
  MICA_INTERFACE_HEADER;
  // Fills in every result. Returns false if the machine has stopped, here or in a call that this hook made. The
  // scratch arena is rewound afterwards.
  bool (*evaluate)(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results);
  // Stands in for `evaluate`, for arithmetic that differs from what may be folded, such as that of a 64-bit target.
  mica_compute_fn compute;
  // Optional. Asked once for an op with one or two operands of one width and at most one result, all scalars of up to
  // 64 bits, that has no regions or successors.
  mica_shortcut_fn (*shortcut)(const mica_op *op);
  void *user_data;
  // Optional. Which primitive the op is, if any. That is tried in place of a shortcut.
  mica_machine_primitive (*primitive)(const mica_op *op);
  // Whether it is done with the arrays of its tensor operands once it has run, and nothing else has those of its
  // tensor results: each is new, or is one that `mica_machine_may_overwrite` allowed it.
  bool shares_no_tensors;
} mica_evaluation_interface;

// Stops the machine, with a message about the op that is running. Returns false.
MICA_API bool mica_machine_stop(mica_machine *machine, mica_run_status status, const char *format,
                                const mica_part *arguments, size_t count);
#define MICA_MACHINE_STOP(machine, status, ...) mica_machine_stop(machine, status, MICA_MESSAGE(__VA_ARGS__))

// Prints text for the running op. Returns false after stopping the machine if the `write` of its options gives up.
MICA_API bool mica_machine_write(mica_machine *machine, mica_str text);

// Returns false after stopping the machine unless these data, which decide where control goes, are all numbers.
MICA_API bool mica_machine_check_control(mica_machine *machine, const mica_datum *data, size_t count);

// For a branch: goes on at this successor once the hook returns, with the operands that the op's table passes to it.
// Returns true.
MICA_API bool mica_machine_jump(mica_machine *machine, size_t successor);

// The arguments of a region that is not empty and is inside the running op, to fill in before entering it.
MICA_API mica_datum *mica_machine_arguments(mica_machine *machine, const mica_region *region);
// Runs that region. Returns the operands of the terminator that left it, which last until it is entered again, or NULL
// if the machine has stopped.
MICA_API const mica_datum *mica_machine_enter(mica_machine *machine, const mica_region *region);

// The datum of a value of the running function, or NULL for any other value. Values share their room, so it is right
// only for one that is used again after the running op, or for a result that a hook which is still running has set.
MICA_API const mica_datum *mica_machine_datum(mica_machine *machine, const mica_value *value);

// Whether the running op may change the array of this operand of its own: a tensor that nothing will look at again.
// Only the ops that have `shares_no_tensors`, and loops, are known not to keep one.
MICA_API bool mica_machine_may_overwrite(mica_machine *machine, const mica_use *use);

// For an op in the body of a structured op: how far one of that op's loops has counted.
MICA_API int64_t mica_machine_loop_index(const mica_machine *machine, size_t loop);

// The symbol tables of the program.
MICA_API mica_symbols *mica_machine_symbols(mica_machine *machine);
// The datum that the machine keeps for an op, such as a global variable. It is poison at first.
MICA_API mica_datum *mica_machine_state(mica_machine *machine, const mica_op *op);

#endif
