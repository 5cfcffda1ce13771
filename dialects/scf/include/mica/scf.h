// The `scf` dialect: loops and conditionals that hold their code in regions.
#ifndef MICA_SCF_H
#define MICA_SCF_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_scf_dialect(void);

#endif
