// Warnings of names that nothing defines. Such a name may be meant for a dialect that is not loaded, so it is doubted
// only if it is a slip away from one that is known.
#ifndef MICA_DEFINITION_MISSPELLING_H
#define MICA_DEFINITION_MISSPELLING_H

#include "definition/registry.h"

// The defined name that `name` is likely a slip for, or NULL.
const char *misspelling_of(mica_context *context, name_space space, mica_str name);
// Warns if there is one. The message opens with `subject`, such as "a hook is added to". Returns whether it did.
bool misspelling_warn(mica_context *context, name_space space, mica_str name, mica_loc loc, const char *subject);

// These two are for when handles are checked and `call` has found nothing by `name`.

// Any name may be a discardable attribute's, so it is doubted only if it is a slip away from one in the op's table.
COLD void misspelling_check_attr(const mica_op_kind *kind, const char *name, mica_loc loc, const char *call);
// A thing called `actual` was asked if it is a `name`. Warns if that is not defined and is a slip away.
COLD void misspelling_check_test(mica_context *context, name_space space, const char *name, const char *actual,
                                 mica_loc loc, const char *call);

// Notes that something is added to a name that no dialect defines yet. The context's lock must be held.
void misspelling_await(mica_context *context, const definition *entry);
// Warns, once each, of such names that are still not defined. It is for when the host seems done with registering.
void misspelling_check_awaited(mica_context *context);

// No table defines an interface. A misspelt name shows in that it is only implemented, or only looked up.
typedef enum interface_use { INTERFACE_IMPLEMENTED = 1, INTERFACE_LOOKED_UP = 2 } interface_use;

// The context's lock must be held.
void misspelling_note_interface(mica_context *context, const definition *entry, interface_use use);
// Warns, once each, of names that lack a use which a similar name has. It is for after passes have run.
void misspelling_check_interfaces(mica_context *context);

#endif
