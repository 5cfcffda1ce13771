// Bringing over an MLIR dialect that is defined in TableGen. docs/importing.md says what comes over.
#ifndef MICA_TABLEGEN_H
#define MICA_TABLEGEN_H

#include <mica/container.h>
#include <mica/context.h>

// Appends to `file` the dialect file for the records in `json`, which `llvm-tblgen --dump-json` wrote, and to `report`
// what could not come over. Returns false after a diagnostic.
//
// `dialect` chooses among several, and `name` renames it. Both may be NULL. The file may depend on the context's
// dialects, and is tried out there under other names, so use a context that has no other job.
MICA_API bool mica_tablegen_import(mica_context *context, const mica_source *json, const char *dialect,
                                   const char *name, mica_buffer *file, mica_buffer *report);

#endif
