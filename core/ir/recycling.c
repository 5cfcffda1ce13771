// Each list knows its end, so that joining two takes one step. Only the pieces that are borrowed are ever walked.
#include "ir/recycling.h"

enum { BORROWED_AT_ONCE = 64 };

// A free piece is poisoned, and its first word leads to the next.

static void *next_piece(void **piece) {
  UNPOISON(piece, sizeof *piece);
  void *next = *piece;
  POISON(piece, sizeof *piece);
  return next;
}

static void set_next_piece(void **piece, void *next) {
  UNPOISON(piece, sizeof *piece);
  *piece = next;
  POISON(piece, sizeof *piece);
}

// The piece at this place in a list that is not empty, counting from one, or else the last.
static void *piece_at(void *piece, size_t place) {
  while (--place && next_piece(piece))
    piece = next_piece(piece);
  return piece;
}

void pieces_lend(thread_state *caller, shared_pieces *shared) {
  caller->shared_pieces = shared;
  pthread_mutex_init(&shared->lock, NULL);
  for (size_t words = 0; words <= RECYCLED_WORDS; words++) {
    atomic_init(&shared->lists[words], caller->recycled[words]);
    shared->ends[words] = caller->last_recycled[words];
    caller->recycled[words] = NULL;
  }
}

void pieces_borrow(thread_state *thread, size_t words) {
  void *_Atomic *list = &thread->shared_pieces->lists[words];
  pthread_mutex_lock(&thread->shared_pieces->lock);
  if ((thread->recycled[words] = *list)) {
    void *last = thread->last_recycled[words] = piece_at(*list, BORROWED_AT_ONCE);
    *list = next_piece(last);
    set_next_piece(last, NULL);
  }
  pthread_mutex_unlock(&thread->shared_pieces->lock);
}

void pieces_return(thread_state *thread) {
  shared_pieces *shared = thread->shared_pieces;
  for (size_t words = 0; words <= RECYCLED_WORDS; words++) {
    if (!thread->recycled[words])
      continue;
    pthread_mutex_lock(&shared->lock);
    if (!shared->lists[words])
      shared->ends[words] = thread->last_recycled[words];
    set_next_piece(thread->last_recycled[words], shared->lists[words]);
    shared->lists[words] = thread->recycled[words];
    pthread_mutex_unlock(&shared->lock);
    thread->recycled[words] = NULL;
  }
  thread->shared_pieces = NULL;
}

void pieces_take_back(thread_state *caller) {
  shared_pieces *shared = caller->shared_pieces;
  pieces_return(caller);
  for (size_t words = 0; words <= RECYCLED_WORDS; words++) {
    caller->recycled[words] = shared->lists[words];
    caller->last_recycled[words] = shared->ends[words];
  }
  pthread_mutex_destroy(&shared->lock);
}
