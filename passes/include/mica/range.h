// Integer ranges: arithmetic on intervals, the interface by which an op states its own, and the analysis.
//
// An integer is signless, so a range bounds it both as signed and as unsigned. It covers every element of a vector or
// tensor, and says nothing about poison.
#ifndef MICA_RANGE_H
#define MICA_RANGE_H

#include <mica/dataflow.h>
#include <mica/interfaces.h>
#include <mica/number.h>

// The bounds are inclusive. This layout is fixed.
typedef struct mica_int_range {
  uint32_t width; // From 1 to 64. Zero for a wider integer or another type, of which nothing is known.
  int64_t smin, smax;
  uint64_t umin, umax;
} mica_int_range;

// The result of each call may be one of its operands.

// Sets a range to all integers of a width.
MICA_API void mica_int_range_set_full(mica_int_range *range, uint32_t width);
// Each narrows a range to those of its integers that lie between two bounds. If none does, it stays as it is.
MICA_API void mica_int_range_bound(mica_int_range *range, int64_t min, int64_t max);
MICA_API void mica_int_range_bound_unsigned(mica_int_range *range, uint64_t min, uint64_t max);
// Grows a range to cover another of its width, and returns whether it grew.
MICA_API bool mica_int_range_include(mica_int_range *range, const mica_int_range *other);
// Extends by the sign or by zeros, or truncates.
MICA_API void mica_int_range_resize(mica_int_range *result, const mica_int_range *a, uint32_t width, mica_sign sign);
// The `mica_order`s in which an integer of `a` may stand to one of `b`.
MICA_API uint32_t mica_int_range_compare(const mica_int_range *a, const mica_int_range *b, mica_sign sign);

typedef enum mica_range_operation {
  MICA_RANGE_ADD,
  MICA_RANGE_SUB,
  MICA_RANGE_MUL,
  MICA_RANGE_SHL,
  MICA_RANGE_DIV,
  MICA_RANGE_CEIL_DIV,
  MICA_RANGE_FLOOR_DIV,
  MICA_RANGE_REM,
  MICA_RANGE_SHR,
  MICA_RANGE_MIN,
  MICA_RANGE_MAX,
  MICA_RANGE_AND,
  MICA_RANGE_OR,
  MICA_RANGE_XOR,
} mica_range_operation;

// Covers the wrapped results of an operation on two ranges of one width, leaving out those that are poison or
// undefined. `sign` matters from DIV to MAX. `ruled_out` has the overflows that make a result poison, for those before.
MICA_API void mica_int_range_apply(mica_int_range *result, mica_range_operation operation, const mica_int_range *a,
                                   const mica_int_range *b, mica_sign sign, mica_flags ruled_out);

#define MICA_IMPLEMENT_INT_RANGE MICA_IMPLEMENT(mica_int_range_interface, "int_range")

// Each hook is optional, and is given the range of each operand. A constant op needs none.
typedef struct mica_int_range_interface {
  MICA_INTERFACE_HEADER;
  // Narrows the range of each result, which comes full.
  void (*infer)(const mica_op *op, const mica_int_range *operands, mica_int_range *results);
  // The same for an argument of one of the op's regions that no operand is passed to, such as an induction variable.
  void (*infer_argument)(const mica_op *op, const mica_int_range *operands, const mica_value *argument,
                         mica_int_range *range);
  // An operand that the op's one result always equals, or NULL.
  mica_value *(*simplify)(const mica_op *op, const mica_int_range *operands);
  void *user_data;
} mica_int_range_interface;

// Solves for ranges, as `mica_dataflow_solve` does. Each fact is a `const mica_int_range *`.
MICA_API mica_dataflow *mica_dataflow_solve_ranges(const mica_op *root, mica_arena *arena);

#endif
