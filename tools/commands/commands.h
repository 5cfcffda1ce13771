// The subcommands of `mica`. Each takes its own name as `argv[0]` and returns the exit status.
#ifndef MICA_TOOLS_COMMANDS_H
#define MICA_TOOLS_COMMANDS_H

int command_reflect(int argc, char **argv);

#endif
