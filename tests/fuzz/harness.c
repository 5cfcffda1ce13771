// Contexts for fuzzing, and the properties that every reader must have.
#include "harness.h"

#include <mica/container.h>
#include <mica/dialects.h>
#include <mica/parse.h>
#include <mica/verify.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 256 << 10, MOST_OPS = 10000 };

typedef struct buffer {
  char *data;
  size_t size;
} buffer;

static size_t checked_errors;

void require(bool condition, const char *text) {
  if (condition)
    return;
  fprintf(stderr, "property failed: %s\n", text);
  abort();
}

static bool append(mica_str text, void *data) {
  buffer *out = data;
  if (text.size > LONGEST_TEXT - out->size)
    return false;
  if (out->data && text.size)
    memcpy(out->data + out->size, text.data, text.size);
  out->size += text.size;
  return true;
}

static void render(const mica_diagnostic *diagnostic, void *unused) {
  (void)unused;
  mica_diagnostic_print(diagnostic, MICA_STYLE_PLAIN, append, &(buffer){0});
}

mica_context *open_context_with(uint64_t threads, uint64_t memory_limit) {
  mica_session *session = mica_session_create("fuzz");
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_session_set_option(session, MICA_OPTION_THREADS, threads);
  mica_session_set_option(session, MICA_OPTION_MEMORY_LIMIT, memory_limit);
  mica_session_set_handler(session, render, NULL);
  mica_context *context = mica_context_create(session);
  REQUIRE(mica_dialect_register_all(context));
  checked_errors = 0;
  return context;
}

mica_context *open_context(void) {
  return open_context_with(1, MEMORY_LIMIT);
}

void close_context(mica_context *context) {
  mica_session *session = mica_context_session(context);
  mica_context_destroy(context);
  mica_session_destroy(session);
}

bool check_outcome(mica_context *context, bool succeeded) {
  const bool is_halted = mica_context_is_halted(context);
  const size_t errors = mica_session_error_count(mica_context_session(context));
  REQUIRE(is_halted || succeeded == (errors == checked_errors));
  checked_errors = errors;
  return succeeded && !is_halted;
}

const char *diagnostic_text(mica_context *context, const mica_diagnostic *diagnostic) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_diagnostic_print(diagnostic, MICA_STYLE_PLAIN, mica_write_buffer, text);
  return mica_buffer_text(text).data;
}

const char *take_field(mica_context *context, mica_str *rest, const char *separator) {
  const char *found = memmem(rest->data, rest->size, separator, strlen(separator));
  const mica_str field = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
  const size_t taken = field.size + (found ? strlen(separator) : 0);
  *rest = (mica_str){rest->data + taken, rest->size - taken};
  return mica_arena_copy(mica_context_arena(context), field).data;
}

mica_op *read_ir(mica_context *context, mica_str text) {
  mica_op *root = mica_parse_text(context, text, "input");
  return check_outcome(context, root != NULL) && check_outcome(context, mica_op_verify(root)) ? root : NULL;
}

mica_str print_ir(const mica_op *op, const mica_print_options *options) {
  static char room[LONGEST_TEXT];
  buffer out = {room, 0};
  if (!mica_op_print(op, options, append, &out)) {
    checked_errors = mica_session_error_count(mica_context_session(mica_op_context(op))); // It may have lacked memory.
    return (mica_str){0};
  }
  return mica_arena_copy(mica_context_arena(mica_op_context(op)), (mica_str){room, out.size});
}

// As in MLIR, `d0 + (d1 + 1)` prints without its parentheses, and then reads as another sum, which may be simpler.
static bool differs_first_at_affine_sum(const char *before, const char *after) {
  const char *line = before;
  for (size_t i = 0; before[i] && before[i] == after[i]; i++)
    line = before[i] == '\n' ? &before[i + 1] : line;
  return strstr(before, "affine") && memmem(line, strcspn(line, "\n"), " + ", strlen(" + "));
}

static void check_readings(const mica_op *op, const mica_print_options *options, int chances) {
  mica_context *context = mica_op_context(op);
  const mica_str first = print_ir(op, options);
  if (!first.data)
    return;
  mica_session_set_handler(mica_context_session(context), mica_diagnostic_to_file, stderr);
  const mica_op *again = read_ir(context, first);
  mica_session_set_handler(mica_context_session(context), render, NULL);
  const mica_str second = again ? print_ir(again, options) : MICA_STR("");
  if (mica_str_equal(first, second) || mica_context_is_halted(context))
    return;
  if (again && second.data && chances && differs_first_at_affine_sum(first.data, second.data)) {
    check_readings(again, options, chances - 1);
    return;
  }
  fprintf(stderr, "printed:\n%s\nand then:\n%s\n", first.data, second.data ? second.data : "");
  require(false, "the text reads back and prints the same");
}

void check_round_trip(const mica_op *op, const mica_print_options *options) {
  enum { REGROUPINGS = 4 };
  check_readings(op, options, REGROUPINGS);
}

// Affine ops must be lowered first, since they accept no index that the `llvm` dialect computes.
static void require_affine_fault(const mica_diagnostic *diagnostic, void *context) {
  if (mica_context_is_halted(context) || strstr(diagnostic_text(context, diagnostic), "error: 'affine."))
    return;
  mica_diagnostic_to_file(diagnostic, stderr);
  require(false, "a lowering leaves only affine ops invalid");
}

static bool verify_lowered(mica_op *op) {
  mica_context *context = mica_op_context(op);
  mica_session_set_handler(mica_context_session(context), require_affine_fault, context);
  const bool is_valid = mica_op_verify(op);
  mica_session_set_handler(mica_context_session(context), render, NULL);
  return is_valid;
}

static bool require_valid(mica_op *op, const mica_pass *pass, bool succeeded, void *unused) {
  (void)unused;
  if (!succeeded || !mica_pass_has_changed(pass))
    return true;
  if (strstr(mica_pass_def_of(pass)->name, "-to-llvm"))
    return verify_lowered(op);
  mica_context *context = mica_op_context(op);
  mica_session_set_handler(mica_context_session(context), mica_diagnostic_to_file, stderr);
  if (!mica_op_verify(op) && !mica_context_is_halted(context)) {
    fprintf(stderr, "after %s\n", mica_pass_def_of(pass)->name);
    require(false, "a pass leaves valid IR");
  }
  mica_session_set_handler(mica_context_session(context), render, NULL);
  return true;
}

// Unrolling can make so many ops that the passes after it take a minute under the sanitizers.
static bool refuse_large(mica_op *root, const mica_pass *pass, void *unused) {
  (void)pass, (void)unused;
  size_t count = 0;
  MICA_EACH_NESTED_OP (op, root)
    if (++count > MOST_OPS)
      return MICA_ERROR_AT(mica_op_context(root), mica_op_loc(root), "the IR is too large to be worth a test");
  return true;
}

// The pipeline's own verification would make invalid IR look like a refusal.
bool run_pipeline(mica_pipeline *pipeline, mica_op *root) {
  mica_pipeline_set_verify_each(pipeline, false);
  mica_pipeline_instrument(
      pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .before_pass = refuse_large, .after_pass = require_valid});
  return check_outcome(mica_op_context(root), mica_pipeline_run(pipeline, root));
}
