// Building loops that count up from zero, and accesses within them, in any of three styles.
#ifndef MICA_LINALG_TO_LOOPS_NEST_H
#define MICA_LINALG_TO_LOOPS_NEST_H

#include <mica/core.h>

typedef enum loop_style { STYLE_SEQUENTIAL, STYLE_AFFINE, STYLE_PARALLEL } loop_style;

typedef struct loop_nest {
  mica_builder *builder;
  loop_style style;
  const mica_index *sizes; // For each loop.
  mica_value **counters;   // For each loop that has been entered.
} loop_nest;

// A nest that has no loops yet. It is sequential in place of affine if a size may change within the function.
loop_nest nest_create(mica_builder *builder, loop_style style, const mica_index *sizes, size_t count);

// Builds a run of loops, one inside another, and leaves the builder before the innermost terminator. `is_reduction` has
// an entry for each loop of the nest, or is NULL if none is one.
void nest_enter(const loop_nest *nest, mica_range loops, const bool *is_reduction);
// The same for one sequential loop that carries a value, which is returned. It yields that until `nest_yield`.
mica_value *nest_enter_carrying(const loop_nest *nest, size_t loop, mica_value *initial);
// Has that loop yield `next`, moves the builder to after it, and returns its result.
mica_value *nest_yield(const loop_nest *nest, mica_value *next);

// `indices` has one for each dimension of the buffer.
mica_value *nest_load(const loop_nest *nest, mica_value *buffer, mica_value *const *indices);
void nest_store(const loop_nest *nest, mica_value *element, mica_value *buffer, mica_value *const *indices);

#endif
