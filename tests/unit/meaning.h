// Judges a pass by the interpreter.
#ifndef MICA_TESTS_MEANING_H
#define MICA_TESTS_MEANING_H

#include "fixture.h"

#include <mica/run.h>

// Whether a pass may turn `before` into `after`: element by element, poison may become anything and a NaN any other.
bool refines(const mica_datum *after, const mica_datum *before);

// Checks that after `passes`, the one function in `text` gives what it gave before, wherever that was neither poison
// nor undefined. Each of its arguments takes the low bits of each of `samples` in turn. Any NaN may stand for any
// other. Returns the text after the passes.
const char *check_meaning(mica_context *context, const char *text, const char *passes, const uint64_t *samples,
                          size_t sample_count);

#endif
