// The pipeline behind a log, as the steps of a history, and the step that each dump and diagnostic belongs to.
#ifndef MICA_LOG_STEPS_H
#define MICA_LOG_STEPS_H

#include "log/reader.h"
#include "log/units.h"

// Zero but for its history and map, it has seen nothing.
typedef struct schedule {
  history *past;
  mica_map *steps; // Rising lists, by a hash of the pass and the name of its op.
  uint32_t last_step, failed_step;
  bool is_in_pass;        // The last dump came before its pass.
  size_t placed_messages; // The history's later ones have no step yet.
} schedule;

// The step of a dump's own pass. `target` is NULL if the dump has no text to tell by.
uint32_t schedule_place_dump(schedule *plan, unit *target, const dump *found);
// The step that has changed a unit, as a dump before the next pass shows.
uint32_t schedule_place_change(schedule *plan, unit *target);
// The step of the latest dump that has shown all of a unit.
uint32_t schedule_last_sight(const unit *seen);
// A log whose passes are one sequence over and over is taken to have that many compilations. Once all dumps have their
// steps, this says which of them each step is in, from zero. The array has one more entry, for what follows the last.
const size_t *schedule_number_compilations(const history *past);
// Gives steps to the messages since the dump before. `next` is the dump that follows them, at `step`, or NULL at the
// end.
void schedule_place_messages(schedule *plan, const dump *next, uint32_t step);

#endif
