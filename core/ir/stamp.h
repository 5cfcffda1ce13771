// Ending the stamps of IR that is gone. A context that has given none pays one test.
#ifndef MICA_IR_STAMP_H
#define MICA_IR_STAMP_H

#include "context/context.h"

COLD void stamps_end(mica_context *context, const void *handle);
void stamps_free(mica_context *context);

// `handle` is an op, a block or an argument.
static inline void stamp_end(const thread_state *thread, const void *handle) {
  if (UNLIKELY(atomic_load_explicit(&thread->context->stamps, memory_order_relaxed)))
    stamps_end(thread->context, handle);
}

#endif
