// The `vector` dialect: moving, combining, loading and storing the elements of vectors of any rank.
#ifndef MICA_VECTOR_H
#define MICA_VECTOR_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_vector_dialect(void);

// The cases of the enum `vector.kind`: how a reduction or a contraction combines two elements.
typedef enum mica_combining_kind {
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
} mica_combining_kind;

#endif
