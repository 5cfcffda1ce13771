// Recursion to any depth: when the stack runs low, the next step runs on a fresh one from the heap.
//
// Nothing tells where a stack ends. The host may be on a fiber, whose stack can lie anywhere, even inside the thread's.
// So the outermost step takes some room below itself on trust, and a step that starts anywhere else gets a fresh stack.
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
  // Too small for the heap to map by itself, which would be slow for a loop of steps that each need one.
  FRESH_STACK_SIZE = HUGE_PAGE - (64 << 10),
  TRUSTED = 32 << 10,
  // If the thread's stack has the room. Asking that of the main thread reads /proc, so shallow recursion does not.
  TRUSTED_ON_THREAD = 256 << 10,
};

typedef struct hop {
  bool (*step)(void *user_data);
  void *user_data;
  bool result;
} hop;

typedef struct extent {
  uintptr_t low, high;
} extent;

static _Thread_local struct {
  extent safe;  // Where a step may start.
  size_t users; // How many calls have set `safe` and not returned. Those of different fibers may return in any order.
  extent of_thread;
  bool is_measured;
  hop *pending; // `makecontext` can pass only ints.
} stack __attribute__((tls_model("initial-exec")));

static bool is_in(extent range, uintptr_t position) {
  return position > range.low && position <= range.high;
}

// Empty if it is unknown.
static extent thread_stack(void) {
  pthread_attr_t attributes;
  if (!stack.is_measured && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *lowest = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    stack.of_thread = (extent){(uintptr_t)lowest, (uintptr_t)lowest + size};
  }
  stack.is_measured = true;
  return stack.of_thread;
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

static extent trust(extent safe) {
  const extent before = stack.safe;
  stack.safe = safe;
  stack.users++;
  return before;
}

static void end_trust(extent before) {
  stack.safe = --stack.users ? before : (extent){0};
}

static NOINLINE bool descend_first(uintptr_t position, bool (*step)(void *user_data), void *user_data) {
  const extent before = trust((extent){position - TRUSTED, position});
  const bool result = step(user_data);
  end_trust(before);
  return result;
}

static bool extend_trust_to(uintptr_t position) {
  const extent thread = thread_stack(), longer = {stack.safe.high - TRUSTED_ON_THREAD, stack.safe.high};
  const bool has_room = is_in(thread, longer.high) && longer.low > thread.low + RESERVE && is_in(longer, position);
  if (has_room)
    stack.safe = longer;
  return has_room;
}

static COLD bool descend_further(uintptr_t position, bool (*step)(void *user_data), void *user_data) {
  if (extend_trust_to(position))
    return step(user_data);
  hop taken = {step, user_data, false};
  char *memory = heap_allocate(NULL, FRESH_STACK_SIZE);
  const extent before = trust((extent){(uintptr_t)(memory + RESERVE), (uintptr_t)(memory + FRESH_STACK_SIZE)});
  stack.pending = &taken;
  switch_stack(memory);
  stack.pending = NULL;
  end_trust(before);
  heap_free(NULL, memory);
  return taken.result;
}

bool mica_descend(bool (*step)(void *user_data), void *user_data) {
  if (!step)
    return false;
  const uintptr_t position = (uintptr_t)__builtin_frame_address(0);
  if (LIKELY(is_in(stack.safe, position)))
    return step(user_data);
  return (stack.users ? descend_further : descend_first)(position, step, user_data);
}
