// Running compiled code in a fork of this process, so that its crash can be told as the program's and not as Mica's.
#ifndef MICA_TOOLS_GUARD_H
#define MICA_TOOLS_GUARD_H

#include <mica/base.h>

// Returns what `run` returns in the fork. If that ends in any other way, this is false after an error at `function`.
bool guard_run(const mica_op *function, bool (*run)(void *data), void *data);
// In the fork: ends it as if `run` had returned this.
_Noreturn void guard_leave(bool has_succeeded);

#endif
