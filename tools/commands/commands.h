// The subcommands of `mica`. To add one, declare it here and list it in dispatch.c.
#ifndef MICA_TOOLS_COMMANDS_H
#define MICA_TOOLS_COMMANDS_H

#include "driver/flags.h"

// Each returns false after telling the user why.
bool command_check(const invocation *call);
bool command_compare(const invocation *call);
bool command_diff(const invocation *call);
bool command_doc(const invocation *call);
bool command_lsp(const invocation *call);
bool command_new(const invocation *call);
bool command_emit(const invocation *call);
bool command_import(const invocation *call);
bool command_opt(const invocation *call);
bool command_reduce(const invocation *call);
bool command_reflect(const invocation *call);
bool command_run(const invocation *call);
bool command_test(const invocation *call);
bool command_trace(const invocation *call);

#endif
