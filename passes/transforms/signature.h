// Taking arguments and results away from a function and all its calls.
#ifndef MICA_TRANSFORMS_SIGNATURE_H
#define MICA_TRANSFORMS_SIGNATURE_H

#include <mica/analysis.h>

size_t signature_result_count(const mica_op *function);
// Whether the function has a body, and every reference to it is the callee of a plain call.
bool signature_can_change(const mica_op *function, const mica_symbol_uses *uses);
// Removes the arguments and results that the arrays mark. Either may be NULL. Calls are made anew if results go, and
// what still uses a removed value is left with NULL.
void signature_shrink(mica_op *function, mica_op *const *calls, size_t call_count, const bool *arguments,
                      const bool *results);

#endif
