// Catching misuse of the API. Each check is true if the call may go on, and otherwise reports the calling function.
#ifndef MICA_IR_MISUSE_H
#define MICA_IR_MISUSE_H

#include "ir/layout.h"

// All return false.
COLD bool misuse_report(const char *call, mica_context *context, mica_loc loc, const char *format,
                        const mica_part *arguments, size_t count);
COLD bool misuse_null(const char *call);
COLD bool misuse_erased_op(const mica_op *op, const char *call);
COLD bool misuse_erased_block(const mica_block *block, const char *call);
COLD bool misuse_erased_value(const mica_value *value, const char *call);
COLD bool misuse_index(const char *call, mica_context *context, mica_loc loc, size_t index, size_t count);

// For a hook of `owner` that has failed: reports that, unless the thread has emitted more than `errors_before` errors.
COLD bool misuse_if_silent(mica_context *context, uint64_t errors_before, mica_loc loc, const char *hook,
                           const char *owner);

// Notes which pass and pattern are erasing an op, block or argument.
void epitaph_write(thread_state *thread, const void *erased);
void epitaphs_free(mica_context *context);

static inline bool op_is_usable(const mica_op *op, const char *call) {
  return UNLIKELY(!op) ? misuse_null(call) : LIKELY(!op->is_erased) || misuse_erased_op(op, call);
}

static inline bool block_is_usable(const mica_block *block, const char *call) {
  return UNLIKELY(!block) ? misuse_null(call) : LIKELY(!block->is_erased) || misuse_erased_block(block, call);
}

static inline bool value_is_usable(const mica_value *value, const char *call) {
  return UNLIKELY(!value) ? misuse_null(call) : LIKELY(!value->is_erased) || misuse_erased_value(value, call);
}

static inline bool region_is_usable(const mica_region *region, const char *call) {
  return UNLIKELY(!region) ? misuse_null(call) : !region->op || op_is_usable(region->op, call);
}

static inline bool pointer_is_usable(const void *pointer, const char *call) {
  return LIKELY(pointer) || misuse_null(call);
}

static inline bool context_is_same(mica_context *context, const mica_context *other, const char *call) {
  return LIKELY(context == other) ||
         misuse_report(call, context, MICA_LOC_UNKNOWN, MICA_MESSAGE("was given things of two different contexts"));
}

// These let NULL through.

static inline bool value_fits(mica_context *context, const mica_value *value, const char *call) {
  return LIKELY(!context->checks_handles) || !value ||
         (value_is_usable(value, call) && context_is_same(context, value_context(value), call));
}

static inline bool attr_fits(mica_context *context, const void *attr_or_type, const char *call) {
  return LIKELY(!context->checks_handles) || !attr_or_type ||
         context_is_same(context, attr_context(attr_or_type), call);
}

// clang-format off
#define USABLE_IN(handle, call) _Generic((handle), \
    mica_op *: op_is_usable, const mica_op *: op_is_usable, \
    mica_block *: block_is_usable, const mica_block *: block_is_usable, \
    mica_value *: value_is_usable, const mica_value *: value_is_usable, \
    mica_region *: region_is_usable, const mica_region *: region_is_usable, \
    default: pointer_is_usable)(handle, call)
// clang-format on
#define USABLE(handle) USABLE_IN(handle, __func__)
#define MISUSE(context, loc, ...) misuse_report(__func__, context, loc, MICA_MESSAGE(__VA_ARGS__))
#define OP_HAS_INDEX(op, index, count)                                                                                 \
  (LIKELY((index) < (count)) || misuse_index(__func__, op_context(op), (op)->loc, index, count))
#define BLOCK_HAS_INDEX(block, index, count)                                                                           \
  (LIKELY((index) < (count)) || misuse_index(__func__, (block)->context, block_loc(block), index, count))

// The nearest location there is to a block's own.
static inline mica_loc block_loc(const mica_block *block) {
  return block->first ? block->first->loc : block_parent(block) ? block_parent(block)->loc : MICA_LOC_UNKNOWN;
}

#endif
