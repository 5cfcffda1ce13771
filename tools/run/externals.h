// The functions with no body that `mica run` supplies, so that a program can print.
#ifndef MICA_TOOLS_EXTERNALS_H
#define MICA_TOOLS_EXTERNALS_H

#include <mica/run.h>

// A machine's `external` hook.
bool call_external(mica_machine *machine, const mica_op *function, const mica_datum *arguments, mica_datum *results,
                   void *user_data);

#endif
