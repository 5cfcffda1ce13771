// Hints to the compiler.
#ifndef MICA_SUPPORT_COMPILER_H
#define MICA_SUPPORT_COMPILER_H

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// Keeps a rare path out of its caller.
#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
// Inlines all that a hot function calls, but for what is marked as above.
#define FLATTEN __attribute__((flatten))
#define ALWAYS_INLINE inline __attribute__((always_inline))

// In bytes. What one thread writes and another reads should lie at least this far apart.
enum { CACHE_LINE = 64 };

#if defined(__has_feature)
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#define WITH_ASAN
#endif
#if defined(__SANITIZE_THREAD__) || HAS_FEATURE(thread_sanitizer)
#define WITH_TSAN
#endif

#endif
