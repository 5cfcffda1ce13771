// Mica's commands as calls, so that you can ship a `my-opt` with dialects and passes of your own:
//
//     int main(int argc, char **argv) {
//       return mica_opt_main(argc, argv, &(mica_tool_def){MICA_TOOL("my-opt", "1.0"), .setup = register_mine});
//     }
//
// Unlike the rest of the library these own the process: they use the standard streams, ignore SIGPIPE and SIGXFSZ, and
// leave their memory for the exit to free.
#ifndef MICA_TOOL_H
#define MICA_TOOL_H

#include <mica/base.h>

#define MICA_TOOL(name_, version_) .size = sizeof(mica_tool_def), .name = (name_), .version = (version_)

typedef struct mica_tool_def {
  size_t size;
  const char *name, *version; // For `--help` and `--version`.
  // Registers the tool's dialects and passes in a context that has only `builtin`. Returns false after a diagnostic.
  // With none, the tool has all of Mica's dialects.
  bool (*setup)(mica_context *context, void *user_data);
  void *user_data;
} mica_tool_def;

// Does all that `mica-opt` does, and returns the exit status. `tool` may be NULL.
MICA_API int mica_opt_main(int argc, char **argv, const mica_tool_def *tool);
// The same for `mica` and its subcommands.
MICA_API int mica_main(int argc, char **argv, const mica_tool_def *tool);

#endif
