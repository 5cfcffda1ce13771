// `mica compare`: runs two files on the same seeded inputs, and shows one on which they differ.
#include "commands.h"

#include "driver/workspace.h"

#include <mica/semantics.h>

typedef struct comparison {
  mica_semantics_options options;
  workspace work;
  bool *has_difference;
} comparison;

static const flag compare_flags[] = {
    {"seed", FLAG_NUMBER(mica_semantics_options, seed), "N", "Choose other inputs"},
    {"trials", FLAG_NUMBER(mica_semantics_options, trials), "N", "Run each function N times; by default 64"},
    {"steps", FLAG_NUMBER(mica_semantics_options, step_limit), "N", "Give up on a run after N ops; by default 200000"},
    {0},
};

static bool run_compare(const command_line *line, void *data) {
  comparison *run = data;
  mica_op *first = workspace_open(&run->work) ? workspace_load(&run->work, line->operands->items[0]) : NULL;
  mica_op *second = first ? workspace_load(&run->work, line->operands->items[1]) : NULL;
  const mica_likeness likeness =
      second ? mica_op_compare_semantics(first, second, &run->options) : MICA_LIKENESS_UNKNOWN;
  workspace_close(&run->work);
  *run->has_difference = likeness == MICA_LIKENESS_DIFFERENT;
  return likeness != MICA_LIKENESS_UNKNOWN;
}

bool command_compare(const invocation *call) {
  enum { TRIALS = 64 };
  comparison run = {{MICA_SEMANTICS_OPTIONS, .trials = TRIALS}, {.tool = &call->tool}, call->has_difference};
  const flag_group groups[] = {{"Comparing", compare_flags, &run.options}, WORKSPACE_FLAGS(&run.work), {0}};
  command_line line = {
      .usage = "[flags] FIRST SECOND",
      .summary =
          "Runs each public function of FIRST, and its namesake in SECOND, on the same inputs. The exit status is\n"
          "0 if they agree, 1 if they differ, and 2 if a file or a function could not be compared.",
      .groups = groups,
      .least = 2,
      .most = 2,
  };
  return flags_run(call, &line, run_compare, &run);
}
