// From TableGen's files to a dialect file, for `mica import` and `mica new`.
#ifndef MICA_TOOLS_IMPORT_TABLEGEN_H
#define MICA_TOOLS_IMPORT_TABLEGEN_H

#include "driver/workspace.h"

typedef struct import_settings {
  text_list *folders;
  const char *dialect, *name, *tblgen;
} import_settings;

extern const flag import_flags[];
#define IMPORT_FLAGS(settings)                                                                                         \
  { "TableGen", import_flags, settings }

// Takes each `-IFOLDER` among the flags that an open command line did not know. These return false once the user has
// been told why.
bool import_read_other_flags(const command_line *line, import_settings *settings);
// `paths` are TableGen's files, or one of its JSON. The workspace must be open, and its context is then spent.
bool import_tablegen(const workspace *work, const import_settings *settings, const text_list *paths, mica_buffer *file,
                     mica_buffer *report);

#endif
