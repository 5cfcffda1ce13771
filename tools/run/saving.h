// Saving what a run leaves as NumPy files. They are opened first, so that no long run is lost to a mistyped flag, and
// replace the old ones only if the run finishes and every value can be written.
#ifndef MICA_TOOLS_SAVING_H
#define MICA_TOOLS_SAVING_H

#include "driver/text.h"

#include <mica/run.h>

typedef struct saving saving;

// `result_files` are for the first results of `function`, and each of `argument_files` is `N=FILE`. The datums are
// read only at the end. NULL after telling the user why.
saving *saving_begin(const mica_op *function, const text_list *result_files, const mica_datum *results,
                     const text_list *argument_files, const mica_datum *arguments);
// Writes the files if `keep`, and otherwise drops them. Returns whether all were kept.
bool saving_end(saving *files, bool keep);

#endif
