// Telling a misspelling from another name.
#ifndef MICA_SUPPORT_NEAREST_H
#define MICA_SUPPORT_NEAREST_H

#include <mica/base.h>

// Whether the two differ, but so little that one is likely a slip. It is stricter than `mica_nearest_name`, and is for
// where nothing else shows that `typed` is wrong.
bool name_is_slip_of(mica_str typed, mica_str name);

#endif
