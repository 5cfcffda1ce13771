// The `vector` dialect: moving, combining, loading and storing the elements of vectors of any rank.
#ifndef MICA_VECTOR_H
#define MICA_VECTOR_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_vector_dialect(void);

// The cases of the enum `vector.kind`: how a reduction or a contraction combines two elements.
typedef enum mica_vector_kind {
  MICA_COMBINE_ADD,
  MICA_COMBINE_MUL,
  MICA_COMBINE_MINUI,
  MICA_COMBINE_MINSI,
  MICA_COMBINE_MINNUMF,
  MICA_COMBINE_MAXUI,
  MICA_COMBINE_MAXSI,
  MICA_COMBINE_MAXNUMF,
  MICA_COMBINE_AND,
  MICA_COMBINE_OR,
  MICA_COMBINE_XOR,
  MICA_COMBINE_MINIMUMF,
  MICA_COMBINE_MAXIMUMF,
} mica_vector_kind;

// For lowerings: what the ops do, in terms that many of them share. Arrays are in the scratch arena.

// Stands for a dimension of the base where one of the vector repeats an element.
#define MICA_VECTOR_BROADCAST (-1)

// Which elements of a buffer or tensor an op reads or writes. Later releases may add fields at the end.
typedef struct mica_vector_access {
  const mica_op *op;
  mica_value *base;
  mica_value **indices;
  mica_value *written, *mask; // Each may be NULL.
  const mica_type *type;      // Of the vector.
  // The vector's first `rank` dimensions run through the base. Any others are those of the base's own elements.
  size_t rank;
  // The dimension of the base for each. For an op that is no transfer they are the last, as far as the base has any.
  int64_t *dimensions;
  bool *is_guarded; // Whether it may pass the end of that, which is then neither read nor written.
} mica_vector_access;

// Describes a verified transfer, load, store, gather or scatter. NULL for any other op, and for a transfer that reads
// the bits of the base's elements as another type.
MICA_API const mica_vector_access *mica_vector_access_of(const mica_op *op);

// Stands for an operand where an element is poison.
#define MICA_VECTOR_POISON SIZE_MAX

// One element of one operand, counted in row-major order. This layout is fixed.
typedef struct mica_vector_origin {
  size_t operand;
  uint64_t index;
} mica_vector_origin;

// Where each element of a result comes from at a `vscale` from 1 to 1024, if its op only moves elements about. NULL for
// any other op, for a position that holds values, and after a diagnostic if the answer does not fit in memory.
MICA_API const mica_vector_origin *mica_vector_origins(const mica_value *result, int64_t vscale);

#endif
