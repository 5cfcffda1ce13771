// A trial is one run of one function on seeded inputs, and a record of all that its caller could see.
#ifndef MICA_SEMANTICS_TRIAL_H
#define MICA_SEMANTICS_TRIAL_H

#include <mica/core.h>
#include <mica/run.h>
#include <mica/semantics.h>

// A datum as it was seen, or a group of them. It outlives its machine.
typedef struct sight {
  mica_list *parts; // NULL for a datum, which is then no array.
  mica_datum datum;
  mica_str opening;
  const char *closing;
  bool is_freed; // Memory that nobody may look at any more.
} sight;

typedef struct trial {
  mica_run_status status;
  uint64_t steps, input_size;
  mica_str reason;           // Why it did not finish.
  bool has_met_whole_poison; // A tensor or memref was poison, not just its elements.
  const sight *inputs, *results, *memory, *calls;
} trial;

// Runs trial number `index` of a function with a body, and records it in `arena`. It reports nothing.
trial trial_run(const mica_op *function, uint64_t index, const mica_semantics_options *options, mica_symbols *symbols,
                mica_arena *arena);
// Whether the trial shows what the function means, so that a later one can be held against it.
bool trial_is_binding(const trial *run);
// Whether a pass may not turn `before` into `after`.
bool trial_differs(const trial *before, const trial *after, const mica_semantics_options *options);
// What happened, to follow "it": "returns (3) and calls log(1)". `other` is what it is compared with.
mica_str trial_text(const trial *run, const trial *other, mica_arena *arena);

// Ends a capture, and gives the message of the first diagnostic that it held, or an empty one. The diagnostics are
// dropped, unless the memory limit has been passed.
mica_str capture_end_with_message(mica_capture *capture, mica_arena *arena);

// sight.c
sight *sight_create_group(mica_arena *arena, mica_str opening, const char *closing);
void sight_add(sight *group, const mica_datum *datum, mica_arena *arena);
// `@name(arguments)`, and `(results)`.
const sight *sight_of_call(const mica_op *function, const mica_datum *arguments, mica_arena *arena);
const sight *sight_of_results(const mica_op *function, const mica_datum *results, mica_arena *arena);
// Whether `after` may stand for `before`. They must be the same, but poison and freed memory may have become anything,
// and a NaN any other NaN.
bool sight_is_refined_by(const sight *before, const sight *after);
// Long groups are cut short, but show the place where they differ from `other`, which may be NULL.
void sight_write(const sight *seen, const sight *other, mica_buffer *words);

// inputs.c
typedef enum sizing { SIZING_SAME, SIZING_BY_DIMENSION, SIZING_RANDOM } sizing;

typedef struct input_source {
  uint64_t state;
  bool is_tame;  // Small numbers only.
  sizing sizing; // Of dynamic dimensions.
  uint64_t made; // How many numbers.
} input_source;

input_source input_source_for(uint64_t seed, uint64_t index);
// Returns false after stopping the machine if the type has no values that could be made up.
bool input_make(input_source *source, mica_machine *machine, const mica_type *type, mica_datum *datum);
// What is filled and compared of an input: the gaps in its layout too, unless they are vast.
mica_array *input_memory(mica_array *array);

#endif
