// Reporting misuse. With checked handles nothing erased is ever recycled, so a stale handle still says what it was, and
// its epitaph says who erased it.
#include "ir/misuse.h"

#include "support/hash.h"

typedef struct epitaph {
  const void *erased;
  const mica_attr *activities[ACTIVITY_COUNT]; // Strings, or NULL.
  UT_hash_handle hh;
} epitaph;

static const char *const activity_words[ACTIVITY_COUNT] = {"pass", "pattern"};

static mica_diagnostic *begin(const char *call, mica_context *context, mica_loc loc) {
  context_thread(context)->misuse_count++;
  return MICA_DIAGNOSTIC(context, MICA_ERROR, loc, "{} ", call);
}

static bool finish(mica_diagnostic *diagnostic) {
  const thread_state *thread = context_thread(mica_diagnostic_context(diagnostic));
  for (size_t i = 0; i < ACTIVITY_COUNT; i++)
    if (thread->activities[i])
      MICA_ADD_NOTE(diagnostic, MICA_LOC_UNKNOWN, "the call came from {} '{}'", activity_words[i],
                    thread->activities[i]);
  return mica_diagnostic_emit(diagnostic);
}

bool misuse_report(const char *call, mica_context *context, mica_loc loc, const char *format,
                   const mica_part *arguments, size_t count) {
  mica_diagnostic *diagnostic = begin(call, context, loc);
  mica_diagnostic_append(diagnostic, format, arguments, count);
  return finish(diagnostic);
}

bool misuse_null(const char *call) {
  return checking_context &&
         misuse_report(call, checking_context, MICA_LOC_UNKNOWN, MICA_MESSAGE("was given a null handle"));
}

bool misuse_index(const char *call, mica_context *context, mica_loc loc, size_t index, size_t count) {
  return misuse_report(call, context, loc, MICA_MESSAGE("was given index {}, which is not below {}", index, count));
}

bool misuse_if_silent(mica_context *context, uint64_t errors_before, mica_loc loc, const char *hook,
                      const char *owner) {
  if (context_thread(context)->error_count != errors_before || context_is_halted(context))
    return false;
  return MICA_ERROR_AT(context, loc, "{} '{}' failed without saying why; a hook must report an error first", hook,
                       owner);
}

static bool finish_with_epitaph(mica_diagnostic *diagnostic, const void *erased) {
  mica_context *context = mica_diagnostic_context(diagnostic);
  const epitaph *found;
  pthread_mutex_lock(&context->lock);
  HASH_FIND_PTR(context->epitaphs, &erased, found);
  pthread_mutex_unlock(&context->lock);
  MICA_APPEND(diagnostic, " that was erased");
  for (size_t i = 0; found && i < ACTIVITY_COUNT; i++)
    if (found->activities[i])
      MICA_APPEND(diagnostic, " {} {} '{}'", i && found->activities[0] ? "in" : "by", activity_words[i],
                  attr_str(found->activities[i]));
  return finish(diagnostic);
}

bool misuse_erased_op(const mica_op *op, const char *call) {
  mica_diagnostic *diagnostic = begin(call, op_context(op), op->loc);
  MICA_APPEND(diagnostic, "was given an op '{}'", op->kind->name);
  return finish_with_epitaph(diagnostic, op);
}

bool misuse_erased_block(const mica_block *block, const char *call) {
  mica_diagnostic *diagnostic = begin(call, block->context, block_loc(block));
  MICA_APPEND(diagnostic, "was given a block");
  return finish_with_epitaph(diagnostic, block);
}

bool misuse_erased_value(const mica_value *value, const char *call) {
  const mica_op *op = value_op(value);
  mica_diagnostic *diagnostic = begin(call, value_context(value), op ? op->loc : value_argument(value)->loc);
  if (op)
    MICA_APPEND(diagnostic, "was given result {} of an op '{}'", (size_t)value->index, op->kind->name);
  else
    MICA_APPEND(diagnostic, "was given a block argument");
  return finish_with_epitaph(diagnostic, op ? (const void *)op : value);
}

void epitaph_write(thread_state *thread, const void *erased) {
  mica_context *context = thread->context;
  epitaph *written;
  pthread_mutex_lock(&context->lock);
  HASH_FIND_PTR(context->epitaphs, &erased, written);
  if (!written) {
    written = MICA_NEW(&thread->lasting, epitaph, 1);
    written->erased = erased;
    HASH_ADD_PTR(context->epitaphs, erased, written);
  }
  for (size_t i = 0; i < ACTIVITY_COUNT; i++)
    written->activities[i] =
        thread->activities[i] ? mica_attr_string(context, mica_str_from(thread->activities[i])) : NULL;
  pthread_mutex_unlock(&context->lock);
}

void epitaphs_free(mica_context *context) {
  HASH_CLEAR(hh, context->epitaphs);
}
