// What the tests of bytecode share.
#ifndef MICA_TESTS_PASSAGE_H
#define MICA_TESTS_PASSAGE_H

#include "fixture.h"

#include <mica/bytecode.h>

// The op's bytecode, which lasts as long as its context. `data` is NULL if it is refused.
mica_str write_version(const mica_op *op, uint64_t version);
// What bytecode reads as, or NULL.
mica_op *read_bytes(mica_context *context, mica_str bytes);
// The op after it has been written and read, both of which must succeed.
mica_op *pass_through(const mica_op *op, uint64_t version);
// The generic form, with locations.
const char *whole_text(const mica_op *op);
// The parts of samples.mlir, and then NULL.
const char *const *samples(mica_context *context);

#endif
