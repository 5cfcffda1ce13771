// Fuzzes the passes under the semantic check. The input is a line with a pipeline, and then IR. A pass may refuse the
// IR, but what it leaves must compute the same.
#include "harness.h"

#include <mica/semantics.h>

#include <stdio.h>
#include <string.h>

enum { TRIALS = 3, STEP_LIMIT = 50000 };

static bool mentions(mica_str input, const char *word) {
  return memmem(input.data, input.size, word, strlen(word)) != NULL;
}

// Whether the check could report a change that is allowed.
static bool has_licence(mica_str input) {
  const bool relaxes_floats = mentions(input, "fastmath") || mentions(input, "Ofast") ||
                              mentions(input, "relax-floats") || mentions(input, "reassociate-fp");
  const bool calls_library = mentions(input, "to-libm") || (mentions(input, "math.") && mentions(input, "to-llvm"));
  const bool makes_unchecked_promise = mentions(input, "restrict");
  return relaxes_floats || calls_library || makes_unchecked_promise;
}

typedef struct trial {
  mica_context *context;
  // In the input. What bufferization makes of a call must give the same results after deallocation.
  bool calls_for_memref, calls_for_tensor;
} trial;

static bool calls_for(mica_op *root, const char *type) {
  MICA_EACH_NESTED_OP (op, root) {
    for (size_t i = 0; strstr(mica_op_name(op), ".call") && i < mica_op_result_count(op); i++)
      if (strstr(mica_type_name(mica_value_type(mica_op_result(op, i))), type))
        return true;
  }
  return false;
}

static bool blames_affine_rewrite(const char *report) {
  const char *rewrite = strstr(report, "at rewrite ");
  return rewrite && memmem(rewrite, strcspn(rewrite, "\n"), "affine", strlen("affine"));
}

static mica_str results_in(const char *note) {
  const char *start = strstr(note, " returns "), *end = start ? strstr(start, " and leaves in memory") : NULL;
  return end ? (mica_str){start, (size_t)(end - start)} : MICA_STR("");
}

static bool differs_only_in_memory(const char *report, const char *after) {
  return results_in(after).size && mica_str_equal(results_in(report), results_in(after));
}

// Whether it reports one of the changes that limits.md admits.
static bool is_admitted(const trial *run, const mica_diagnostic *error) {
  const char *report = diagnostic_text(run->context, error), *after = strstr(report, "note: after");
  if (!after)
    return false;
  const bool simplifies = blames_affine_rewrite(report) || strstr(report, "'affine-simplify-structures' changed");
  const bool overflows_map = simplifies && (strstr(after, "overflows") || strstr(after, "poison"));
  const bool deallocates = strstr(report, "buffer-deallocation' changed");
  const bool copies_poison = strstr(after, "'bufferization.clone' uses poison");
  const bool returns_copy = (run->calls_for_memref && !strstr(after, "stops: ")) ||
                            (run->calls_for_tensor && differs_only_in_memory(report, after));
  return overflows_map || (deallocates && (copies_poison || returns_copy));
}

static void refuse_errors(const mica_diagnostic *diagnostic, void *data) {
  const trial *run = data;
  if (mica_diagnostic_severity(diagnostic) != MICA_ERROR || mica_context_is_halted(run->context) ||
      is_admitted(run, diagnostic))
    return;
  mica_diagnostic_to_file(diagnostic, stderr);
  require(false, "the passes keep every result");
}

// The check reports only when the run has ended, just after this hook.
static bool await_verdict(mica_op *root, bool succeeded, void *run) {
  (void)succeeded;
  mica_session_set_handler(mica_context_session(mica_op_context(root)), refuse_errors, run);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_str rest = {(const char *)data, size};
  if (has_licence(rest))
    return 0;
  mica_context *context = open_context();
  mica_pipeline *pipeline = mica_pipeline_create(context);
  const mica_str passes = mica_str_from(take_field(context, &rest, "\n"));
  mica_op *root = check_outcome(context, mica_pipeline_append(pipeline, passes)) ? read_ir(context, rest) : NULL;
  trial run = {context, root && calls_for(root, "memref"), root && calls_for(root, "tensor")};
  if (root) {
    mica_pipeline_check_semantics(
        pipeline, &(mica_semantics_options){MICA_SEMANTICS_OPTIONS, .trials = TRIALS, .step_limit = STEP_LIMIT});
    mica_pipeline_instrument(pipeline,
                             &(mica_instrument_def){MICA_INSTRUMENT, .after_run = await_verdict, .user_data = &run});
    run_pipeline(pipeline, root);
  }
  mica_pipeline_destroy(pipeline);
  close_context(context);
  return 0;
}
