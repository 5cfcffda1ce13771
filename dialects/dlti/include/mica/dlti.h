// The `dlti` dialect: attributes that describe a target and how it lays out data.
#ifndef MICA_DLTI_H
#define MICA_DLTI_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_dlti_dialect(void);

#endif
