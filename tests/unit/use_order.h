// What printing does not show of IR: the order in which values and blocks are used.
#ifndef MICA_TESTS_USE_ORDER_H
#define MICA_TESTS_USE_ORDER_H

#include <mica/core.h>

// Text that is the same for two copies of some IR only if they have the same orders. It lasts as long as the context.
const char *use_order_of(mica_op *root);

#endif
