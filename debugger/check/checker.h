// The self-check has two halves. One makes programs (check/draft.h). The other is a set of probes, each of which looks
// at a whole program for one kind of fault, so that the reducer can ask it again of every smaller one.
#ifndef MICA_CHECK_CHECKER_H
#define MICA_CHECK_CHECKER_H

#include "rewrite/patterns.h"
#include "semantics/trial.h"

#include <mica/check.h>

// How far an op or a rewrite has been exercised.
typedef enum progress {
  PROGRESS_NONE,
  PROGRESS_MET,    // The op was in a valid program, or the rewrite applied.
  PROGRESS_JUDGED, // The interpreter could also run that program.
} progress;

enum {
  SMALL_WIDTH = 8,    // A number of at most this many bits may be tried at every value.
  STEP_LIMIT = 20000, // For one run.
};

typedef struct checker {
  mica_context *context;
  mica_check_options options;
  mica_arena *arena; // For the whole check.
  mica_arena *work;  // For one program.
  uint64_t random;
  const mica_op_kind *function, *exit, *call; // Of the host.
  const mica_patterns *canonical;
  const mica_dialect *dialect;  // What is checked: this,
  const mica_source *rule_file; // or else this.

  mica_list *schemas;                      // Of the types that programs may use, beside the builtin ones.
  mica_map *stock_by_kind, *stock_by_type; // Lists of valid ops to copy.
  mica_map *terminators;                   // By kind: a list of those that may end its regions.
  mica_map *numbers[2];                    // By type: its edges, and all its values.

  const char *subject; // The op, type or attribute around which programs are being made.
  const pattern *rule; // The one that `probe_rule` applies.
  size_t row_limit;    // On how many sets of numbers a function is run.
  mica_string_map *progress, *reported;
  size_t program_count;
} checker;

// Of `work` and the scratch arena.
typedef struct marks {
  mica_mark work, scratch;
} marks;

marks checker_mark(const checker *check);
void checker_rewind(const checker *check, marks taken);
// False once the memory limit is passed.
bool checker_goes_on(const checker *check);
// Has an op erased when the arena is rewound or destroyed, and returns it.
mica_op *erase_with(mica_arena *arena, mica_op *op);

// Starts the seeded choices afresh, so that what is made for one name does not depend on the others.
void checker_reseed(checker *check, const char *name);
// A number below `bound`.
size_t checker_roll(checker *check, size_t bound);
bool checker_chance(checker *check, size_t percent);
// NULL if the list is NULL or empty.
void *checker_pick(checker *check, const mica_list *list);
void checker_note(checker *check, mica_str name, progress reached);
void checker_note_ops(checker *check, const mica_op *program, progress reached);
// Whether a pattern belongs to what is being checked.
bool checker_owns(const checker *check, const pattern *candidate);

// Findings

typedef struct finding {
  mica_str message; // Tells one fault from another.
  mica_loc loc;
  mica_str detail;       // May be empty.
  trial before, after;   // Those that there are have inputs.
  const char *directive; // For the first line of its test.
  bool is_generic;       // Whether that test must be in the generic form.
} finding;

// Returns whether it found a fault in a valid module, which it leaves as it is. All that it makes is in `check->work`.
typedef bool probe_fn(checker *check, mica_op *program, finding *found);

probe_fn probe_syntax;                                                      // syntax.c
probe_fn probe_rewrites, probe_rule;                                        // rewrites.c
probe_fn probe_commutation, probe_speculation, probe_effects, probe_ranges; // claims.c

// Runs a probe, and shrinks and reports what it finds if that is new. Returns whether it found anything.
bool examine(checker *check, probe_fn *probe, mica_op *program);
// Text in `check->work`.
#define CHECKER_FORMAT(check, ...) mica_str_from(mica_arena_printf((check)->work, __VA_ARGS__))
// Verifies quietly. `complaint` may be NULL.
bool checker_verify(checker *check, const mica_op *op, mica_str *complaint);
// Where the table of an op is, if its dialect can tell.
mica_loc checker_locate(const mica_op_kind *kind, const char *member);

// Running programs: runner.c

// The numbers to try for an integer or float type, simplest first, as attributes. They are its edges, or with
// `wants_all` every value if it has few.
const mica_list *numbers_of(checker *check, const mica_type *type, bool wants_all);
// Those to try for an argument of a function, in `check->work`: these, more that suit the function, and NULL for
// poison.
const mica_list *inputs_for(checker *check, const mica_op *function, const mica_type *type, bool wants_all);

// The ways to take one choice from each of some lists: all of them in order if there are at most `limit`, and otherwise
// that many seeded ones.
typedef struct grid {
  const mica_list *const *choices;
  size_t width, count;
  bool is_whole;
} grid;

grid grid_create(const mica_list *const *choices, size_t width, size_t limit);
const void *grid_at(const grid *ways, size_t row, size_t column);

// Runs straight-line arithmetic on a grid of numbers and poison, and any other function on seeded trials.
typedef struct runner {
  checker *check;
  const mica_op *function;
  grid inputs;           // Of attributes, with NULL for poison. Only its count holds for seeded trials.
  mica_machine *machine; // NULL for seeded trials.
  bool is_tame;          // Whether it takes only every other trial, which have small numbers.
} runner;

// It lasts until `check->work` is rewound.
runner runner_create(checker *check, const mica_op *function);
trial runner_run(const runner *run, size_t row);

bool works_on_floats(const mica_op *op);
// Whether this is a tensor or a memref.
bool has_bounds(const mica_type *type);

typedef enum verdict { VERDICT_UNKNOWN, VERDICT_KEPT, VERDICT_CHANGED } verdict;

// Whether the functions of `after` do what those of `before` did. If not, it fills in the trials of `found`.
verdict judge_meaning(checker *check, mica_op *before, mica_op *after, finding *found);
// A copy of a program, which lasts until `check->work` is rewound.
mica_op *checker_copy(checker *check, const mica_op *program);

// Rules: rules.c

// Tries a rule on its own left side, at many types and with many constants and attributes.
void exercise_rule(checker *check, const pattern *tried);

// The report: coverage.c

// The names of all that there is to exercise.
typedef struct inventory {
  mica_list *ops, *attrs, *rewrites;
} inventory;

void write_coverage(checker *check, const char *title, const inventory *all);

#endif
