// Running structured ops.
#ifndef MICA_MACHINE_STRUCTURED_H
#define MICA_MACHINE_STRUCTURED_H

#include <mica/run.h>

// For one that has no evaluation of its own.
extern const mica_evaluation_interface structured_evaluation;

#endif
