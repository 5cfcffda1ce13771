// What stands in for the hooks that C has not supplied.
#ifndef MICA_DIALECT_FILE_STAND_INS_H
#define MICA_DIALECT_FILE_STAND_INS_H

#include "outline.h"

#include <mica/dialect.h>

// Changes the tables of `def`, whose arrays each start with the file's tables, in its order.
void do_without_hooks(const outline *file, const mica_dialect_def *def);

#endif
