// A relay puts in order what threads finish out of order. Items are numbered from zero, and each has a last step that
// must follow that of the one before. A thread that is early hands its item in and goes on to other work; whoever hands
// in the item whose turn it is takes that step, for it and for all that are waiting after it.
#ifndef MICA_SUPPORT_RELAY_H
#define MICA_SUPPORT_RELAY_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An item that is handed in must be fewer than this past the one whose turn it is.
enum { RELAY_REACH = 64 };

typedef struct relay {
  void (*last_step)(size_t index, void *user_data);
  void *user_data;
  pthread_mutex_t lock;
  pthread_cond_t has_turned;
  _Atomic size_t turn; // The first item whose last step is not done.
  uint64_t handed_in;  // A bit for each item within reach, by its index.
} relay;

void relay_open(relay *order, void (*last_step)(size_t index, void *user_data), void *user_data);
void relay_close(relay *order);
void relay_hand_in(relay *order, size_t index);
// Returns once all the items before `index` have had their last steps. Until that item is handed in, no other has its.
void relay_wait(relay *order, size_t index);

static inline bool relay_has_reached(const relay *order, size_t index) {
  return order->turn >= index;
}

#endif
