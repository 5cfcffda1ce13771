// Recursion to any depth: when the stack runs low, the next step runs on a fresh one from the heap.
#include "support/compiler.h"
#include "support/heap.h"

#include <mica/context.h>

#include <pthread.h>
#include <ucontext.h>

#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#endif
#ifdef WITH_TSAN
#include <sanitizer/tsan_interface.h>
#endif

enum {
  // What one step may use: enough for hooks, and for types nested to their limit.
  RESERVE = 640 << 10,
  FRESH_STACK_SIZE = 4 << 20,
  // Asking where the main thread's stack ends reads /proc, so shallow recursion takes this much on trust.
  TRUSTED = 32 << 10,
};

typedef struct hop {
  bool (*step)(void *user_data);
  void *user_data;
  bool result;
} hop;

static _Thread_local struct {
  uintptr_t floor; // A step may start above this address. Zero at first.
  bool is_measured;
  hop *pending; // `makecontext` can pass only ints.
} stack __attribute__((tls_model("initial-exec")));

static void measure_stack(void) {
  pthread_attr_t attributes;
  void *lowest = NULL;
  size_t size = 0;
  stack.is_measured = true;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  stack.floor = (uintptr_t)lowest + RESERVE;
}

static void land(void) {
  hop *taken = stack.pending;
#ifdef WITH_ASAN
  const void *origin = NULL;
  size_t origin_size = 0;
  __sanitizer_finish_switch_fiber(NULL, &origin, &origin_size);
#endif
  taken->result = taken->step(taken->user_data);
#ifdef WITH_ASAN
  __sanitizer_start_switch_fiber(NULL, origin, origin_size);
#endif
}

// Runs the pending hop on `memory`. The sanitizers must be told that the stack changes.
static void switch_stack(void *memory) {
  ucontext_t here, there;
  volatile bool is_back = false;
  getcontext(&there);
  there.uc_stack = (stack_t){.ss_sp = memory, .ss_size = FRESH_STACK_SIZE};
  there.uc_link = &here;
  makecontext(&there, land, 0);
#ifdef WITH_ASAN
  void *fake_stack = NULL;
  __sanitizer_start_switch_fiber(&fake_stack, memory, FRESH_STACK_SIZE);
#endif
#ifdef WITH_TSAN
  void *const origin = __tsan_get_current_fiber(), *const fiber = __tsan_create_fiber(0);
  __tsan_switch_to_fiber(fiber, 0);
#endif
  // Not `swapcontext`, about which AddressSanitizer prints a warning.
  getcontext(&here);
  if (!is_back) {
    is_back = true;
    setcontext(&there);
  }
#ifdef WITH_TSAN
  __tsan_switch_to_fiber(origin, 0);
  __tsan_destroy_fiber(fiber);
#endif
#ifdef WITH_ASAN
  __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
#endif
}

static COLD bool descend_from(uintptr_t position, hop *taken) {
  if (!stack.floor)
    stack.floor = position - TRUSTED;
  else if (!stack.is_measured)
    measure_stack();
  if (position > stack.floor)
    return taken->step(taken->user_data);

  const uintptr_t floor = stack.floor;
  void *memory = heap_allocate(NULL, FRESH_STACK_SIZE);
  stack.floor = (uintptr_t)memory + RESERVE;
  stack.pending = taken;
  switch_stack(memory);
  stack.floor = floor;
  heap_free(NULL, memory);
  return taken->result;
}

bool mica_descend(bool (*step)(void *user_data), void *user_data) {
  const uintptr_t position = (uintptr_t)__builtin_frame_address(0);
  if (LIKELY(stack.floor && position > stack.floor))
    return step(user_data);
  return descend_from(position, &(hop){step, user_data, false});
}
