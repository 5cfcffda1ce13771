// What every command that reads IR shares: the flags for plugins, limits and diagnostics, and the session and context
// that they describe. A command lists WORKSPACE_FLAGS among its groups, and then:
//
//     mica_op *module = workspace_open(&work) ? workspace_load(&work, flags_input(line)) : NULL;
//     ...
//     workspace_close(&work);
#ifndef MICA_TOOLS_WORKSPACE_H
#define MICA_TOOLS_WORKSPACE_H

#include "driver/flags.h"
#include "driver/remarks.h"

#include <mica/context.h>
#include <mica/diagnostic.h>

typedef struct workspace {
  const mica_tool_def *tool; // The only field that a command sets.

  text_list *plugins, *dialect_files, *irdl_files;
  bool allow_unregistered, single_thread, check_handles, shows_ops, no_implicit_module;
  uint64_t threads, memory_limit;
  uint32_t diagnostics, color;
  remark_filters remarks;

  bool stops_at_first_error; // Otherwise the parser goes on to later functions.

  mica_session *session;
  mica_context *context;
} workspace;

extern const flag workspace_flags[];
#define WORKSPACE_FLAGS(work)                                                                                          \
  { "Dialects, limits and diagnostics", workspace_flags, work }

// Makes the session, and a context with the tool's dialects and the plugins. These return false or NULL once the user
// has been told why.
bool workspace_open(workspace *work);
// Replaces the context by a fresh one.
bool workspace_renew(workspace *work);
// Gives a context the dialects that the tool has before any flag adds to them.
bool workspace_register_own(const workspace *work, mica_context *context);
// Parses and verifies a source, or the file at `path` ("-" for standard input).
mica_op *workspace_read(workspace *work, const mica_source *source);
mica_op *workspace_load(workspace *work, const char *path);
// The registered dialect that the user has named.
mica_dialect *workspace_find_dialect(const workspace *work, const char *name);
// Ends the work, also if opening failed. It takes the time to free memory only if someone could tell.
void workspace_close(workspace *work);

// The session's handler, whose user data is the workspace. It prints to standard error as the flags ask.
void workspace_report(const mica_diagnostic *diagnostic, void *work);
// Whether what goes to `file` should be in colour.
bool workspace_has_color(const workspace *work, FILE *file);

#endif
