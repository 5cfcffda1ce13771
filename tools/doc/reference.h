// A dialect's reference page, in Markdown, from its tables.
#ifndef MICA_TOOLS_REFERENCE_H
#define MICA_TOOLS_REFERENCE_H

#include <mica/base.h>

#include <stdio.h>

void reference_write_dialect(const mica_dialect *dialect, FILE *file);
// A list of the dialects, which links to the page NAME.md of each.
void reference_write_index(const mica_context *context, FILE *file);

#endif
