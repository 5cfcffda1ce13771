// The entry points of the commands, and the table of subcommands.
#include "commands.h"

#include "driver/output.h"

#include <mica/container.h>
#include <mica/diagnostic.h>

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct subcommand {
  const char *name, *summary;
  bool (*run)(const invocation *call);
  bool compares; // Its exit status is that of diff.
} subcommand;

static const subcommand subcommands[] = {
    {"opt", "Read IR, run passes on it and print it", .run = command_opt},
    {"run", "Interpret a function", .run = command_run},
    {"emit", "Write LLVM IR or SPIR-V", .run = command_emit},
    {"reflect", "Describe the interface of a SPIR-V binary", .run = command_reflect},
    {"trace", "Show what each pass did, from any MLIR compiler's log", .run = command_trace},
    {"diff", "Show how two files of IR differ", .run = command_diff, .compares = true},
    {"compare", "Find an input on which two programs differ", .run = command_compare, .compares = true},
    {"reduce", "Shrink IR that shows a fault", .run = command_reduce},
    {"new", "Start a plugin project", .run = command_new},
    {"import", "Bring over a dialect from TableGen", .run = command_import},
    {"doc", "Write a dialect's reference", .run = command_doc},
    {"check", "Test a dialect or rules on programs that it makes up", .run = command_check},
    {"lsp", "Serve an editor, as a language server", .run = command_lsp},
    {"test", "Run IR tests, or update what they expect", .run = command_test},
};

static void print_overview(const char *program, FILE *file) {
  fprintf(file, "usage: %s COMMAND [flags]\n\nCommands:\n", program);
  for (size_t i = 0; i < MICA_COUNT(subcommands); i++)
    fprintf(file, "  %-9s %s\n", subcommands[i].name, subcommands[i].summary);
  fprintf(file, "\n`%s COMMAND --help` lists a command's flags.\n", program);
}

static bool refuse_subcommand(const invocation *call, const char *typed) {
  const char *names[MICA_COUNT(subcommands)];
  for (size_t i = 0; i < MICA_COUNT(subcommands); i++)
    names[i] = subcommands[i].name;
  const char *nearest = mica_nearest_name(mica_str_from(typed), names, MICA_COUNT(names));
  if (nearest)
    warnx("error: there is no command '%s'; did you mean '%s'?", typed, nearest);
  else
    warnx("error: there is no command '%s'; `%s --help` lists them", typed, call->tool.name);
  return false;
}

static int status_of(bool has_succeeded) {
  return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_subcommand(const subcommand *command, const invocation *call) {
  enum { EXIT_TROUBLE = 2 };
  bool has_difference = false;
  const bool done =
      command->run(&(invocation){call->tool, command->name, call->arguments + 1, call->count - 1, &has_difference});
  return command->compares && !done ? EXIT_TROUBLE : status_of(done && !has_difference);
}

static int run_opt(const invocation *call) {
  return status_of(command_opt(call));
}

static int dispatch(const invocation *call) {
  if (call->count == 0) {
    print_overview(call->tool.name, stderr);
    return EXIT_FAILURE;
  }
  const char *word = call->arguments[0], *bare = word + strspn(word, "-");
  if (strcmp(bare, "help") == 0 || strcmp(word, "-h") == 0) {
    print_overview(call->tool.name, stdout);
    return status_of(output_flush_standard());
  }
  if (strcmp(bare, "version") == 0)
    return status_of(flags_print_version(call));
  for (size_t i = 0; i < MICA_COUNT(subcommands); i++)
    if (strcmp(word, subcommands[i].name) == 0)
      return run_subcommand(&subcommands[i], call);
  return status_of(refuse_subcommand(call, word));
}

static int start(int argc, char **argv, const mica_tool_def *tool, const char *name, int (*run)(const invocation *)) {
  invocation call = {.arguments = (const char *const *)argv + 1, .count = argc > 0 ? (size_t)argc - 1 : 0};
  mica_table_read(&call.tool, sizeof call.tool, tool);
  if (!call.tool.name)
    call.tool.name = name;
  // A write that cannot finish should fail like any other, so that the old output is kept and nothing is left behind.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  return run(&call);
}

int mica_main(int argc, char **argv, const mica_tool_def *tool) {
  return start(argc, argv, tool, "mica", dispatch);
}

int mica_opt_main(int argc, char **argv, const mica_tool_def *tool) {
  return start(argc, argv, tool, "mica-opt", run_opt);
}
