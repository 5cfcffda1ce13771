// What passes share with the core about effects.
#ifndef MICA_IR_EFFECTS_H
#define MICA_IR_EFFECTS_H

#include <mica/base.h>

// Whether erasing the op would be noticed: it does more than read, and allocate its own results.
bool op_has_lasting_effect(const mica_op *op);
// The union of the effects that an op has beside those of the ops inside.
uint32_t op_own_effects(const mica_op *op);

#endif
