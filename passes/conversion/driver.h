// The conversion driver, as one thread holds it.
#ifndef MICA_CONVERSION_DRIVER_H
#define MICA_CONVERSION_DRIVER_H

#include "conversion/conversion.h"

// A pattern that failed on an op. Those that failed on what it made come after it.
typedef struct attempt {
  const char *pattern_name, *op_name;
  mica_loc loc;
  const char *reason;  // Why it declined, if it says.
  const char *culprit; // The name of an op that it left and that could not be converted, or NULL.
} attempt;

// What holds for all ops of a kind.
typedef struct treatment {
  const legality_rule *rule; // NULL until such an op is met.
  pattern_vector candidates;
} treatment;

typedef struct driver {
  mica_context *context;
  const mica_conversion *conversion;
  const mica_patterns *patterns;
  mica_conversion_mode mode;
  bool skips_functions; // Whether it leaves alone what is inside them.
  bool shares_casts;    // Whether it leaves only one cast of a value to each type.
  // Set while a failure would be tried again later. It holds back an op's diagnostics until the op is converted, so
  // that none is reported twice.
  mica_capture *tentative;
  const mica_op_kind *cast;
  mica_rewriter rewriter;
  VECTOR(treatment) treatments; // By the index of the op's kind.
  VECTOR(mica_op *) made;
  VECTOR(attempt) attempts;
} driver;

// It lives as long as `arena`.
driver *driver_create(mica_arena *arena, const mica_conversion *conversion, const mica_patterns *patterns,
                      mica_conversion_mode mode);
// Converts the ops inside `root`. A failure keeps what was converted before it.
bool driver_convert(driver *run, mica_op *root);

static inline bool is_isolated_function(const mica_op *op) {
  return op_has(op, MICA_TRAIT_FUNCTION) && op_has(op, MICA_TRAIT_ISOLATED);
}

#endif
