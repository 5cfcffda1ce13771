// The reductions of `affine.parallel`, by the numbers that it stores.
#include "ops.h"

typedef struct reduction {
  const char *name;
  const char *admitted; // A node of the lattice.
} reduction;

static const reduction reductions[] = {
    {"addf", "float"},     {"addi", "integer"},  {"andi", "integer"}, {"assign", "any"},
    {"maximumf", "float"}, {"maxnumf", "float"}, {"maxs", "integer"}, {"maxu", "integer"},
    {"minimumf", "float"}, {"minnumf", "float"}, {"mins", "integer"}, {"minu", "integer"},
    {"mulf", "float"},     {"muli", "integer"},  {"ori", "integer"},  {"xori", "integer"},
};

const char *affine_reduction_name(int64_t kind) {
  return (uint64_t)kind < MICA_COUNT(reductions) ? reductions[kind].name : NULL;
}

bool affine_reduction_admits(int64_t kind, const mica_type *type) {
  return mica_type_is_a(type, reductions[kind].admitted);
}
