// Dialect files: the tables of mica/dialect.h, as text that needs no compiler. docs/dialect-files.md gives the format.
#ifndef MICA_DIALECT_FILE_H
#define MICA_DIALECT_FILE_H

#include <mica/context.h>
#include <mica/dialect.h>

// The newest version of the format. Every earlier one is read too.
#define MICA_DIALECT_FILE_VERSION 1

// Opens a table of this kind, such as `op` or `attr`, that adds hooks to the file's table of that name.
#define MICA_HOOKS(kind, name_) .size = sizeof(mica_##kind##_def), .name = (name_)

// Registers the dialect in a file, whose text is copied. Returns NULL after a diagnostic.
//
// `hooks` may be NULL, and must otherwise last as any dialect's table does. What it sets goes over what the file says,
// table by table and member by member. Its other tables, which must have a summary, and its patterns are added.
MICA_API mica_dialect *mica_dialect_load(mica_context *context, const mica_source *source,
                                         const mica_dialect_def *hooks);

// Does what `mica_dialect_check` does, and checks the rules of a dialect that was loaded so. Call it once all the
// dialects that it depends on are there. Mistakes are located in the file.
MICA_API bool mica_dialect_check_loaded(mica_dialect *dialect);

#endif
