// Bringing over an MLIR dialect that is defined in TableGen. docs/importing.md says what comes over.
#ifndef MICA_TABLEGEN_H
#define MICA_TABLEGEN_H

#include <mica/context.h>

#define MICA_IMPORT_OPTIONS .size = sizeof(mica_import_options)

// Each field may be zero.
typedef struct mica_import_options {
  size_t size;
  const char *dialect;        // Chooses among several.
  const char *name;           // Renames it.
  mica_write_fn write_report; // Gets what could not come over, after the file.
  void *report_data;
} mica_import_options;

// Writes the dialect file for the records in `json`, which `llvm-tblgen --dump-json` wrote. `options` may be NULL.
// Returns false after a diagnostic, with nothing written, or if a `write` function gave up.
//
// The file may depend on the context's dialects, and is tried out there under other names, so use a context that has no
// other job.
MICA_API bool mica_tablegen_import(mica_context *context, const mica_source *json, const mica_import_options *options,
                                   mica_write_fn write, void *user_data);

#endif
