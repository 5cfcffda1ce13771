// `--verify-roundtrip`: whether IR reads back as it was printed.
#ifndef MICA_TOOLS_ROUND_TRIP_H
#define MICA_TOOLS_ROUND_TRIP_H

#include "driver/workspace.h"

// Tries the generic form with locations, and the custom one. Returns false after a diagnostic.
bool round_trip_check(const workspace *work, const mica_op *root);

#endif
