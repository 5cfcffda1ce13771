// The values that `--arg` gives to a function: numbers, literals and NumPy files.
#ifndef MICA_TOOLS_ARGUMENTS_H
#define MICA_TOOLS_ARGUMENTS_H

#include "driver/text.h"

#include <mica/run.h>

// Makes a datum for each input of `function`. Returns false after telling the user why.
bool arguments_read(const text_list *texts, mica_machine *machine, const mica_op *function, mica_datum *arguments);

#endif
