// A last step runs outside the lock. The turn moves on only after it, so no other thread can start one meanwhile.
#include "support/relay.h"

void relay_open(relay *order, void (*last_step)(size_t index, void *user_data), void *user_data) {
  *order = (relay){.last_step = last_step, .user_data = user_data};
  pthread_mutex_init(&order->lock, NULL);
  pthread_cond_init(&order->has_turned, NULL);
}

void relay_close(relay *order) {
  pthread_cond_destroy(&order->has_turned);
  pthread_mutex_destroy(&order->lock);
}

static uint64_t bit_of(size_t index) {
  return (uint64_t)1 << index % RELAY_REACH;
}

void relay_hand_in(relay *order, size_t index) {
  pthread_mutex_lock(&order->lock);
  order->handed_in |= bit_of(index);
  while (index == order->turn && order->handed_in & bit_of(index)) {
    pthread_mutex_unlock(&order->lock);
    order->last_step(index, order->user_data);
    pthread_mutex_lock(&order->lock);
    order->handed_in &= ~bit_of(index);
    order->turn = ++index;
    pthread_cond_broadcast(&order->has_turned);
  }
  pthread_mutex_unlock(&order->lock);
}

void relay_wait(relay *order, size_t index) {
  if (relay_has_reached(order, index))
    return;
  pthread_mutex_lock(&order->lock);
  while (!relay_has_reached(order, index))
    pthread_cond_wait(&order->has_turned, &order->lock);
  pthread_mutex_unlock(&order->lock);
}
