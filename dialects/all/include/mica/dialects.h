// All the dialects that come with Mica. Each also has a header of its own, such as mica/arith.h.
#ifndef MICA_DIALECTS_H
#define MICA_DIALECTS_H

#include <mica/base.h>

// Registers them, and the passes that lower one to others. Returns false after a diagnostic if one of their names is
// taken.
MICA_API bool mica_dialect_register_all(mica_context *context);
// For a program that picks its dialects: registers just those of the passes whose dialects are there by now. Returns
// false after a diagnostic.
MICA_API bool mica_pass_register_lowerings(mica_context *context);

#endif
