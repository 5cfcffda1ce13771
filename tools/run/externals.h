// The functions with no body that `mica run` supplies, so that a program can print.
#ifndef MICA_TOOLS_EXTERNALS_H
#define MICA_TOOLS_EXTERNALS_H

#include <mica/run.h>

typedef struct external external;

// The one of this name that may be declared with this type, or NULL.
const external *external_find(mica_str name, const mica_type *type);
// The usual type of the one of this name, or NULL.
const mica_type *external_type(mica_context *context, mica_str name);
// Returns false after stopping the machine.
bool external_call(const external *known, mica_machine *machine, const mica_type *type, const mica_datum *arguments,
                   mica_datum *results);

// A machine's `external` hook.
bool call_external(mica_machine *machine, const mica_op *function, const mica_datum *arguments, mica_datum *results,
                   void *user_data);

#endif
