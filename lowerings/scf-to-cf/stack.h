// The stack memory of a loop, which is freed after each turn and must not pile up once the loop is branches.
#ifndef MICA_SCF_TO_CF_STACK_H
#define MICA_SCF_TO_CF_STACK_H

#include <mica/core.h>

// Hoists what it can, moves the rest to the heap, and warns of any that it has no place to free.
void release_stack_memory(mica_op *loop);

#endif
