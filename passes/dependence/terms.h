// The numbers that a question about bounds involves, each with a range of constants.
#ifndef MICA_DEPENDENCE_TERMS_H
#define MICA_DEPENDENCE_TERMS_H

#include <mica/bounds.h>
#include <mica/memory.h>
#include <mica/range.h>

// How many terms are looked into. Those that are met later have their whole range.
enum { TERM_LIMIT = 64 };

typedef struct term {
  const mica_value *value; // NULL for a constant or a size.
  mica_int_range range;    // That of an index or a size has 64 bits.
  mica_list *addends;      // If not NULL, it is the sum of these terms.
} term;

typedef struct term_table {
  mica_arena *arena;
  mica_list *terms;
  mica_map *by_value; // A scalar's term, or an array with one or NULL for each dimension of a shaped value.
  mica_interface size_sum;
} term_table;

term_table terms_create(mica_arena *arena);
// Each also enters the terms that this one is made from.
const term *term_of_value(term_table *table, const mica_value *value);
const term *term_of_size(term_table *table, const mica_size *size);

#endif
