// Testing a dialect, or a file of rules, with no test written. Seeded ops and small programs are made from the tables,
// and their syntax, rewrites and declared properties are held against the parser, the verifier and the interpreter.
#ifndef MICA_CHECK_H
#define MICA_CHECK_H

#include <mica/context.h>

#define MICA_CHECK_OPTIONS .size = sizeof(mica_check_options)

typedef struct mica_check_options {
  size_t size;
  const char *host; // Required. The dialect whose function, return and call ops hold the programs, such as "func".
  uint64_t seed;
  uint64_t programs; // How many to make around each op. The work on each rule grows with it. Zero for 200.
  // Valid IR, which is checked too. Its ops go into further programs, which serves those that tables alone cannot
  // build.
  const mica_op *const *samples;
  size_t sample_count;
  // Optional. Receives the smallest input for each fault, as an IR test, and at the end what was and was not exercised.
  mica_write_fn write;
  void *user_data;
} mica_check_options;

// Each reports an error for every fault that it finds, and then returns false. Either clears the context's rewrite
// limit and observer, and no other thread may use the context meanwhile.

MICA_API bool mica_dialect_exercise(mica_dialect *dialect, const mica_check_options *options);
// First adds the rules to the context, as `mica_patterns_extend_canonical` does.
MICA_API bool mica_rules_exercise(mica_context *context, const mica_source *rules, const mica_check_options *options);

#endif
