// `mica run`: interprets a function, or runs it as native code, and prints its results.
#include "commands.h"

#include "driver/output.h"
#include "native/guard.h"
#include "native/native.h"
#include "opt/passes.h"
#include "run/arguments.h"
#include "run/externals.h"
#include "run/saving.h"

#include <mica/core.h>
#include <mica/print.h>

#include <err.h>

typedef struct run {
  const char *entry;
  text_list *arguments, *result_files, *argument_files;
  uint64_t step_limit, call_limit;
  bool checks_leaks;
  native_settings native;
  workspace work;
  pass_settings passes;
} run;

static const flag run_flags[] = {
    {"entry", FLAG_TEXT(run, entry), "NAME", "The function to run, instead of `main`"},
    {"arg", FLAG_LIST(run, arguments), "VALUE", "Its next argument: a number, `dense<...>` or a .npy file"},
    {"save-result", FLAG_LIST(run, result_files), "FILE", "Save its next result as a .npy file, and do not print it",
     FLAG_WRITES},
    {"save-arg", FLAG_LIST(run, argument_files), "N=FILE", "Save its memref argument N, from 0, after the run",
     FLAG_WRITES},
    {"step-limit", FLAG_NUMBER(run, step_limit), "N", "Stop after N ops instead of ten billion; 0 for never"},
    {"call-limit", FLAG_NUMBER(run, call_limit), "N", "Stop when calls nest N deep instead of 100,000"},
    {"check-leaks", FLAG_SWITCH(run, checks_leaks), NULL, "Fail if memory on the heap is neither freed nor returned"},
    {0},
};

static const mica_op *find_entry(const mica_op *module, const char *typed) {
  const char *name = typed + (*typed == '@');
  mica_list *names = mica_list_create(mica_context_scratch(mica_op_context(module)));
  for (const mica_op *op = mica_op_walk_next(module, module, true); op; op = mica_op_walk_next(op, module, false)) {
    const mica_str defined = mica_attr_string_value(mica_symbol_name(op));
    if (mica_str_is(defined, name))
      return op;
    if (mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && defined.size)
      mica_list_push(names, defined.data);
  }
  const char *nearest = mica_nearest_name(mica_str_from(name), mica_list_items(names), mica_list_count(names));
  if (nearest)
    warnx("error: there is no function @%s; did you mean --entry %s?", name, nearest);
  else
    warnx("error: there is no function @%s; name the one to run with --entry", name);
  return NULL;
}

// One call of the entry function.
typedef struct entry_call {
  const run *settings;
  const mica_op *entry;
  mica_machine *machine;
  mica_datum *arguments, *results;
  saving *files;
  const native_program *program; // NULL to interpret it.
} entry_call;

static bool make_call(void *data) {
  const entry_call *made = data;
  const bool saves_arguments = made->settings->argument_files->count > 0;
  const bool has_finished =
      made->program
          ? native_call(made->program, made->machine, made->arguments, made->results, saves_arguments)
          : mica_machine_call(made->machine, made->entry, made->arguments, made->results) == MICA_RUN_FINISHED;
  const size_t result_count = mica_type_result_count(mica_op_function_type(made->entry));
  for (size_t i = made->settings->result_files->count; has_finished && i < result_count; i++) {
    mica_datum_print(&made->results[i], mica_write_file, stdout);
    putchar('\n');
  }
  return saving_end(made->files, output_flush_standard() && has_finished);
}

// The fork saves the files, and this process only lets go of them.
static bool make_native_call(entry_call *made) {
  made->program = native_compile(&made->settings->native, made->entry);
  const bool is_done = made->program && guard_run(made->entry, make_call, made);
  saving_end(made->files, false);
  return is_done;
}

static bool run_entry(const run *settings, const mica_op *entry) {
  mica_context *context = mica_op_context(entry);
  const mica_type *signature = mica_op_function_type(entry);
  const mica_machine_options options = {MICA_MACHINE_OPTIONS,
                                        .step_limit = settings->step_limit,
                                        .call_limit = settings->call_limit,
                                        .external = call_external,
                                        .write = mica_write_file,
                                        .write_data = stdout,
                                        .checks_leaks = settings->checks_leaks};
  entry_call made = {settings, entry, mica_machine_create(context, &options),
                     .arguments = MICA_NEW(mica_context_arena(context), mica_datum, mica_type_input_count(signature)),
                     .results = MICA_NEW(mica_context_arena(context), mica_datum, mica_type_result_count(signature))};
  if (arguments_read(settings->arguments, made.machine, entry, made.arguments))
    made.files = saving_begin(entry, settings->result_files, made.results, settings->argument_files, made.arguments);
  const bool is_done = made.files && (settings->native.is_wanted ? make_native_call(&made) : make_call(&made));
  mica_machine_destroy(made.machine);
  return is_done;
}

static bool run_program(const command_line *line, void *data) {
  run *settings = data;
  if (!settings->native.is_wanted && (settings->native.libraries->count || settings->native.clang)) {
    warnx("error: --shared-libs and --clang are for compiled code, so add --native");
    return false;
  }
  if (settings->native.is_wanted && settings->checks_leaks) {
    warnx("error: only the interpreter has --check-leaks, so leave out --native");
    return false;
  }
  const mica_op *module = passes_load_program(&settings->passes, line, &settings->work);
  const mica_op *entry = module ? find_entry(module, settings->entry) : NULL;
  const bool has_run = entry && run_entry(settings, entry);
  workspace_close(&settings->work);
  return has_run;
}

bool command_run(const invocation *call) {
  run settings = {.entry = "main", .step_limit = 10000000000, .work.tool = &call->tool, .passes = PASS_DEFAULTS};
  const flag_group groups[] = {
      {"Running", run_flags, &settings},
      {"Native code", native_flags, &settings.native},
      PASS_FLAGS(&settings.passes),
      WORKSPACE_FLAGS(&settings.work),
      {0},
  };
  command_line line = {
      .usage = "[flags] [FILE]",
      .summary = "Runs @main, after any passes that are given as flags, and prints each result on a line.",
      .groups = groups,
      .most = 1,
      .open = true,
  };
  return flags_run(call, &line, run_program, &settings);
}
