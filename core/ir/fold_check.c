// The mistakes of `fold` hooks. They are warnings, since the IR stays right when such a fold is ignored.
#include "ir/fold.h"

#include "attr/types.h"
#include "ir/change.h"
#include "ir/misuse.h"

#include <mica/builder.h>
#include <mica/container.h>

// The ops that have been warned of. Any thread may add one, so they have an arena of their own.
typedef struct warned_ops {
  mica_arena *arena;
  mica_string_map *keys;
} warned_ops;

static void *create_warned(mica_context *context, void *unused) {
  (void)unused;
  mica_arena *arena = mica_arena_create(context);
  warned_ops *warned = MICA_NEW(arena, warned_ops, 1);
  *warned = (warned_ops){arena, mica_string_map_create(arena)};
  return warned;
}

static void release_warned(void *warned) {
  mica_arena_destroy(((warned_ops *)warned)->arena);
}

// A driver may fold an op many times. It is known by its kind and location, which outlast its being cloned or rebuilt.
static COLD bool is_first_warning(const mica_op *op) {
  static const mica_attachment_def attachment = {MICA_ATTACHMENT, .create = create_warned, .release = release_warned};
  mica_context *context = op_context(op);
  const warned_ops *warned = mica_context_attachment(context, &attachment);
  const uint64_t key[] = {(uintptr_t)op->kind, op->loc};
  pthread_mutex_lock(&context->lock);
  const bool is_first = !mica_string_map_set(warned->keys, MICA_BYTES(key), op->kind);
  pthread_mutex_unlock(&context->lock);
  return is_first;
}

// Is false.
#define IGNORE(op, ...)                                                                                                \
  (is_first_warning(op) &&                                                                                             \
   mica_diagnostic_emit(MICA_OP_DIAGNOSTIC(op, MICA_WARNING, "has a fold that is ignored: it " __VA_ARGS__)))

// Builds the constant to find out.
static COLD bool can_materialize(const mica_op *op, const mica_attr *constant, const mica_type *type) {
  mica_context *context = op_context(op);
  thread_state *thread = context_thread(context);
  mica_capture *capture = mica_capture_begin(context);
  const dry_run before = dry_run_begin(thread);
  const mica_value *made =
      mica_builder_constant(mica_builder_create(&thread->scratch), op->kind->dialect, constant, type);
  const bool is_valid = made && made->type == type && (!value_op(made) || op_verify_table(value_op(made)));
  dry_run_end(thread, &before);
  mica_capture_end(capture, false);
  return is_valid;
}

// Such a type may yet turn out to equal another.
static bool is_open(const mica_type *type) {
  return as_attr(type)->contents & MICA_CONTENT_TYPE_VARIABLE;
}

// A dialect says what the constants of its own types look like, and may have a constant op that converts its attribute.
static bool constant_fits(const mica_op *op, const mica_attr *constant, const mica_type *type) {
  const mica_type *own = mica_attr_type(constant);
  if (own == type || type_kind(type) == MICA_TYPE_DIALECT || is_open(type))
    return true;
  const bool has_no_type_to_go_by = !own && (constant->kind == MICA_ATTR_DIALECT || !type_is_number(type));
  return has_no_type_to_go_by || can_materialize(op, constant, type);
}

static bool check_result(const mica_op *op, size_t index, mica_folded result) {
  const mica_type *type = op_result(op, index)->type;
  if (result.constant)
    return constant_fits(op, result.constant, type) ||
           IGNORE(op, "gave the constant {} for result {}, which has type {}", result.constant, index, type);
  return result.value->type == type ||
         (!is_open(type) && !is_open(result.value->type) &&
          IGNORE(op, "gave a value of type {} for result {}, which has type {}", result.value->type, index, type));
}

bool fold_check_hook(const mica_fold *fold) {
  const mica_op *op = fold->op;
  if (!fold->settled)
    return !fold->has_changed && !fold->was_denied &&
           IGNORE(op, "returned true, but gave no result and changed nothing");
  if (fold->settled < op_result_count(op))
    return IGNORE(op, "gave only {} of its {} results", fold->settled, op_result_count(op));
  for (size_t i = 0; i < fold->settled; i++)
    if (!check_result(op, i, fold->results[i]))
      return false;
  return true;
}
