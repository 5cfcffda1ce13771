// Running another program on some text, and collecting what it writes.
#ifndef MICA_TOOLS_PROCESS_H
#define MICA_TOOLS_PROCESS_H

#include <mica/base.h>

typedef struct process_request {
  const char *program;          // Looked for in PATH if it has no slash.
  const char *const *arguments; // Starts with the program's name, and ends with NULL.
  const char *folder;           // Where it runs. NULL for here.
  mica_str input;
  double seconds; // After which it is killed, with all that it started. Zero for never.
} process_request;

typedef struct process_result {
  int status; // The exit status, or minus the signal that ended it.
  bool timed_out;
  double seconds;
  mica_str output, errors; // Each with a zero byte after it.
} process_result;

// Runs the program to its end, and keeps its text in `arena`. Returns false, after telling the user why, if it could
// not be started.
bool process_run(const process_request *request, mica_arena *arena, process_result *result);

// The name in PATH of the newest version of one of LLVM's programs, such as `clang-22` for `clang`, or NULL.
const char *process_find_llvm_tool(const char *name, mica_arena *arena);

// From now on an interrupt, or a request to terminate, ends only the program that is being run.
void process_defer_interrupts(void);
// Whether one has come since.
bool process_is_interrupted(void);

#endif
