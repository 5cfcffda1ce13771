// The processor's floating-point mode belongs to the host, which may round another way, flush subnormals to zero or
// trap. So floats are computed only between `float_mode_enter` and `float_mode_leave`, in IEEE 754's default mode, and
// the host gets back its own mode with the flags that it had.
//
// Entering costs one read if the mode is already Mica's. So a long job enters once for itself, to spare its arithmetic
// the switching. That mode has every flag raised, so that no operation changes it.
#ifndef MICA_SUPPORT_FLOAT_MODE_H
#define MICA_SUPPORT_FLOAT_MODE_H

#include "support/compiler.h"

#include <stdint.h>

#ifdef __x86_64__

// Only SSE's register matters to `float` and `double`, and it is many times quicker to reach than a whole `fenv_t`.
typedef uint32_t float_mode;

enum { ALL_TRAPS_MASKED = 0x1F80, ALL_FLAGS_RAISED = 0x3F, OWN_FLOAT_MODE = ALL_TRAPS_MASKED | ALL_FLAGS_RAISED };

static inline float_mode float_mode_enter(void) {
  const float_mode own = OWN_FLOAT_MODE;
  float_mode host;
  __asm__ volatile("stmxcsr %0" : "=m"(host));
  if (UNLIKELY(host != own))
    __asm__ volatile("ldmxcsr %0" : : "m"(own) : "memory");
  return host;
}

static inline void float_mode_leave(float_mode host) {
  if (UNLIKELY(host != OWN_FLOAT_MODE))
    __asm__ volatile("ldmxcsr %0" : : "m"(host) : "memory");
}

#else

#include <fenv.h>

typedef fenv_t float_mode;

static inline float_mode float_mode_enter(void) {
  float_mode host;
  fegetenv(&host);
  fesetenv(FE_DFL_ENV);
  return host;
}

static inline void float_mode_leave(float_mode host) {
  fesetenv(&host);
}

#endif

// Compilers do not know that arithmetic depends on the mode, and may move it past a switch. They cannot if its operands
// and results pass through here, which costs no instruction.
static inline uint64_t float_mode_fence(uint64_t bits) {
  __asm__ volatile("" : "+r"(bits));
  return bits;
}

#endif
