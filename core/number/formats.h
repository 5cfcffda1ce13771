// How many float formats this release has, which is not public because a later one may add more.
#ifndef MICA_NUMBER_FORMATS_H
#define MICA_NUMBER_FORMATS_H

#include <mica/number.h>

enum { FLOAT_FORMAT_COUNT = MICA_FLOAT_F128 + 1 };

#endif
