// A dialect's reference page, in Markdown, from its tables.
#ifndef MICA_TOOLS_REFERENCE_H
#define MICA_TOOLS_REFERENCE_H

#include <mica/base.h>

#include <stdio.h>

void reference_write_dialect(const mica_dialect *dialect, FILE *file);
// A list of the dialects, which links to the page NAME.md of each.
void reference_write_index(const mica_context *context, FILE *file);

// The entries that IR can name are ops, and after their `sigil` types and attributes.
typedef void (*reference_visit_fn)(const char *sigil, const char *name, const char *summary, void *user_data);
// Visits those of all dialects that have this sigil, or with zero the ops.
void reference_visit_entries(const mica_context *context, char sigil, reference_visit_fn visit, void *user_data);
// Writes the entry for a name such as `arith.addi` or `!llvm.ptr`, if there is one.
void reference_write_entry(const mica_context *context, mica_str name, FILE *file);

#endif
