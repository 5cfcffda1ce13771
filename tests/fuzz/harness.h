// What the fuzz targets share. Each target aborts if a property fails, and libFuzzer or replay.c calls it.
#ifndef MICA_FUZZ_HARNESS_H
#define MICA_FUZZ_HARNESS_H

#include <mica/core.h>
#include <mica/pass.h>
#include <mica/print.h>

enum { MEMORY_LIMIT = 256 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) require(condition, #condition)
void require(bool condition, const char *text);

// A context with every dialect, which admits unregistered ones and has a memory limit. Its diagnostics are rendered
// and dropped.
mica_context *open_context(void);
mica_context *open_context_with(uint64_t threads, uint64_t memory_limit);
void close_context(mica_context *context);

// Requires that a call failed exactly if an error has been reported since the last check. Returns `succeeded`.
bool check_outcome(mica_context *context, bool succeeded);
// With its notes.
const char *diagnostic_text(mica_context *context, const mica_diagnostic *diagnostic);

// Removes the text before the next `separator`, and the separator, and returns that text with a zero after it.
const char *take_field(mica_context *context, mica_str *rest, const char *separator);

// The verified IR in `text`, or NULL.
mica_op *read_ir(mica_context *context, mica_str text);
// The op's text, with NULL `data` if it is too long to be worth a test.
mica_str print_ir(const mica_op *op, const mica_print_options *options);
// Requires that the op's text can be read again, and then prints the same once its affine sums have settled.
void check_round_trip(const mica_op *op, const mica_print_options *options);
// Runs the pipeline, and requires that each pass which succeeds leaves valid IR. It fails once the IR is very large.
bool run_pipeline(mica_pipeline *pipeline, mica_op *root);

#endif
