// The flags that say how IR is printed.
#ifndef MICA_TOOLS_PRINTING_H
#define MICA_TOOLS_PRINTING_H

#include "driver/workspace.h"

#include <mica/print.h>

extern const flag printing_flags[];
#define PRINTING_FLAGS(options)                                                                                        \
  { "Printing", printing_flags, options }
// What the group's settings start as.
#define PRINTING_DEFAULTS                                                                                              \
  { MICA_PRINT_OPTIONS, .elide_above = UINT64_MAX }

// The options that the flags ask for, for IR that goes to `file`.
mica_print_options printing_options(const mica_print_options *flagged, const workspace *work, FILE *file);

#endif
