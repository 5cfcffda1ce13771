// Catching NULL for a name, a hook, a table or an array. Each check is true if the argument is there, and otherwise
// reports it and the calling function. `context` is evaluated only then; if it is NULL, the thread's checking one
// hears.
#ifndef MICA_CONTEXT_MISSING_H
#define MICA_CONTEXT_MISSING_H

#include "support/compiler.h"

#include <mica/diagnostic.h>

// Both return false.
COLD bool missing_report(const char *call, mica_context *context, mica_severity severity, const char *parameter);
COLD bool missing_report_to_session(const char *call, mica_session *session, const char *parameter);

// For a call that cannot go on without it.
#define GIVEN(context, argument) (LIKELY(argument) || missing_report(__func__, context, MICA_ERROR, #argument))
#define GIVEN_ARRAY(context, array, count)                                                                             \
  (LIKELY((array) || !(count)) || missing_report(__func__, context, MICA_ERROR, #array))
#define GIVEN_TO_SESSION(session, argument)                                                                            \
  (LIKELY(argument) || missing_report_to_session(__func__, session, #argument))
// These only warn, for a call that a program may have got away with: one that is left undone, and one that goes on.
#define EXPECTED(context, argument) (LIKELY(argument) || missing_report(__func__, context, MICA_WARNING, #argument))
#define WARN_IF_NULL(context, argument) ((void)EXPECTED(context, argument))

#endif
