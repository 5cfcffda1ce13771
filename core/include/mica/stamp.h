// Stamps tell a host whose users keep handles, as a binding's do, which of those are still good.
//
// A stamp is a word that keeps its value for as long as its op, block or value is there, and never has that value
// again. So keep the word's address and its value beside the handle, and compare them before each use. The word can be
// read as long as the context lives, and needs no freeing. Unlike checked handles, stamps let erased IR's memory be
// used again.
//
// What is erased under a checkpoint keeps its stamp until it can no longer come back, and with checked handles for
// good. Until then, to use it is reported as misuse. These calls are safe on any thread, and leave no mark on the IR.
#ifndef MICA_STAMP_H
#define MICA_STAMP_H

#include <mica/base.h>

// The address of the stamp, or NULL for NULL. That of an op serves its regions too.
MICA_API const uint64_t *mica_op_stamp(const mica_op *op);
MICA_API const uint64_t *mica_block_stamp(const mica_block *block);
MICA_API const uint64_t *mica_value_stamp(const mica_value *value);

#endif
