// Comparing IR as text: the log of any compiler that is built on MLIR, and two files.
//
// Both work from lines, braces and names, so they suit dialects that the context lacks. What the context can parse is
// compared as Mica prints it; let it admit unregistered dialects, and that is all generic IR.
#ifndef MICA_LOG_H
#define MICA_LOG_H

#include <mica/semantics.h>

typedef struct mica_source mica_source;

#define MICA_LOG_OPTIONS .size = sizeof(mica_log_options)

// Each field may be zero.
typedef struct mica_log_options {
  size_t size;
  const mica_source *input;                // The IR before the first pass.
  const mica_semantics_options *semantics; // If set, the dumps are run, and a changed result is an error.
  mica_write_fn write_changes;             // Gets a diff for each dump that differs, and the log's diagnostics.
  void *changes_data;
  bool color;               // In those diffs.
  mica_write_fn write_page; // Gets the web page, also after a changed result.
  void *page_data;
} mica_log_options;

// Reads what `--mlir-print-ir-after-all` and its kin wrote: a file, a folder from `--mlir-print-ir-tree-dir`, or
// standard input for "-". Returns false after a diagnostic, or if a `write` function gave up. A pass that failed in the
// log is no failure of this call.
MICA_API bool mica_log_trace(mica_context *context, const char *path, const mica_log_options *options);

typedef enum mica_diff_result {
  MICA_DIFF_SAME,
  MICA_DIFF_DIFFERENT,
  MICA_DIFF_FAILED, // After a diagnostic, or `write` gave up.
} mica_diff_result;

// Writes how two files of IR differ, but for the names of values, blocks and aliases, locations, comments and white
// space. It writes nothing if they are the same.
MICA_API mica_diff_result mica_source_diff(mica_context *context, const mica_source *before, const mica_source *after,
                                           bool color, mica_write_fn write, void *user_data);

#endif
