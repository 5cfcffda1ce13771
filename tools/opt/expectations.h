// `--verify-diagnostics`: holds the diagnostics of a run against the `expected-error {{...}}` comments of its input.
#ifndef MICA_TOOLS_EXPECTATIONS_H
#define MICA_TOOLS_EXPECTATIONS_H

#include "driver/workspace.h"

#define EXPECT_MODES "none|all|only-expected|lines"
typedef enum expect_mode {
  EXPECT_NONE,
  EXPECT_ALL,
  EXPECT_ONLY_EXPECTED, // Other diagnostics are let pass.
  EXPECT_LINES,         // Wording and notes are ignored.
} expect_mode;

typedef struct expectations expectations;

// Reads the comments of `source`, and takes over the session's diagnostics.
expectations *expectations_begin(workspace *work, const mica_source *source, expect_mode mode);
// Gives the diagnostics back, reports each difference as an error, and says whether there was none.
bool expectations_end(expectations *expected);

#endif
