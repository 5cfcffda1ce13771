// What the evaluations of the `tensor` ops share. Their arrays of numbers are in the scratch arena.
#ifndef MICA_TENSOR_STEP_H
#define MICA_TENSOR_STEP_H

#include "ops.h"

// An op that is running. Its result is poison until it is set.
typedef struct step {
  const mica_op *op;
  mica_machine *machine;
  const mica_datum *operands;
  mica_datum *result;
} step;

// A slice at run time. NULL strides are 1.
typedef struct window {
  const int64_t *offsets, *sizes, *strides;
} window;

// Runs one kind of op. Returns false if the machine has stopped.
typedef struct runner {
  bool (*run)(const step *run);
  bool accesses; // It picks elements of its tensors, which are then never poison as a whole.
} runner;

// Each defines `tensor_NAME_evaluation` from the function `run_NAME`. Only the last may give an operand's own array.
#define EVALUATION(name) RUNNER(name, false, true)
#define ACCESS_EVALUATION(name) RUNNER(name, true, true)
#define SHARING_EVALUATION(name) RUNNER(name, false, false)
#define RUNNER(name, accesses, copies)                                                                                 \
  const mica_evaluation_interface tensor_##name##_evaluation = {                                                       \
      MICA_IMPLEMENT_EVALUATION, .evaluate = step_evaluate,                                                            \
      .user_data = (void *)&(const runner){run_##name, accesses}, .shares_no_tensors = (copies)}

bool step_evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results);

const mica_datum *step_operands(const step *run, const char *field);
// NULL for poison.
mica_array *datum_array(const mica_datum *datum);
mica_array *step_tensor(const step *run, const char *field);
// MICA_DYNAMIC for poison, which is thus negative as a size and out of bounds as an index.
int64_t datum_integer(const mica_datum *datum);
int64_t *step_new_numbers(const step *run, size_t count);
int64_t *step_list(const step *run, const char *field);
// The product of some sizes, or -1 if one is negative or that overflows.
int64_t sizes_product(const int64_t *sizes, size_t count);
// Reads `count` integers of an array from `start` on.
int64_t *step_read_integers(const step *run, const mica_array *array, uint64_t start, size_t count);
bool sizes_equal(const int64_t *a, const int64_t *b, size_t count);
bool sizes_fit(const mica_type *type, const int64_t *shape, size_t rank);
// Makes the result an array of poison, unless the shape does not fit its type. False if the machine has stopped.
bool step_make_result(const step *run, const int64_t *shape, size_t rank);
// The same with the elements of `source`, unless that is poison or has another number of them.
bool step_copy_result(const step *run, const mica_array *source, const int64_t *shape, size_t rank);
// Starts the result as the tensor that the op changes.
bool step_take_destination(const step *run, const char *field);

// Runs the body for each element of the result that is outside `skipped`, which may be NULL.
bool step_fill_from_body(const step *run, const window *skipped);

#endif
