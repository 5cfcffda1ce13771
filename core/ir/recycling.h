// Sharing the free lists among the threads of one job.
//
// What a helping thread allocates is mostly erased by its caller, and the other way round. Were each to keep its lists,
// one would pile up pieces while the other took fresh memory, and a host that runs many pipelines would grow without
// end.
#ifndef MICA_IR_RECYCLING_H
#define MICA_IR_RECYCLING_H

#include "context/context.h"

typedef struct shared_pieces {
  pthread_mutex_t lock; // Held to change the lists.
  void *_Atomic lists[RECYCLED_WORDS + 1];
  void *ends[RECYCLED_WORDS + 1]; // Of those that are not empty.
} shared_pieces;

// The caller of a job lends its lists before the helpers start, and takes all that is there once they have ended.
void pieces_lend(thread_state *caller, shared_pieces *shared);
void pieces_take_back(thread_state *caller);
// A helper that is done adds its own.
void pieces_return(thread_state *thread);

// Moves some shared pieces of this many words to the thread's empty list.
void pieces_borrow(thread_state *thread, size_t words);

// The first of the thread's free pieces of this many words, or NULL.
static inline void *first_recycled(thread_state *thread, size_t words) {
  if (!thread->recycled[words] && UNLIKELY(thread->shared_pieces) &&
      atomic_load_explicit(&thread->shared_pieces->lists[words], memory_order_relaxed))
    pieces_borrow(thread, words);
  return thread->recycled[words];
}

#endif
