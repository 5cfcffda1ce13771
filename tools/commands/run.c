// `mica run`: interprets a function and prints its results.
#include "commands.h"

#include "driver/output.h"
#include "opt/passes.h"
#include "run/externals.h"

#include <mica/core.h>
#include <mica/parse.h>
#include <mica/print.h>

#include <err.h>
#include <stdlib.h>

typedef struct run {
  const char *entry;
  text_list arguments;
  uint64_t step_limit, call_limit;
  workspace work;
  pass_settings passes;
} run;

static const flag run_flags[] = {
    {"entry", FLAG_TEXT(run, entry), "NAME", "The function to run, instead of `main`"},
    {"arg", FLAG_LIST(run, arguments), "VALUE", "Its next argument: a number, or `dense<...>`"},
    {"step-limit", FLAG_NUMBER(run, step_limit), "N", "Stop after N ops instead of ten billion; 0 for never"},
    {"call-limit", FLAG_NUMBER(run, call_limit), "N", "Stop when calls nest N deep instead of 100,000"},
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

// An integer may be written as signed or as unsigned.
static const mica_attr *read_number(const mica_type *type, const char *text) {
  const mica_flags both = MICA_FLAG_SIGNED_OVERFLOW | MICA_FLAG_UNSIGNED_OVERFLOW;
  const mica_float_format format = mica_type_float_format(type);
  mica_number number = {0};
  const mica_flags flags = format ? mica_float_parse(&number, format, mica_str_from(text))
                                  : mica_int_parse(&number, mica_type_width(type), mica_str_from(text));
  const bool is_read = !(flags & MICA_FLAG_INVALID) && (flags & both) != both;
  const mica_attr *value = is_read ? mica_attr_number(type, &number) : NULL;
  mica_number_clear(&number);
  return value;
}

static const mica_attr *read_attribute(const mica_type *type, const char *text) {
  mica_context *context = mica_type_context(type);
  const mica_str spelled = mica_type_text(type, mica_context_scratch(context));
  char *typed = mica_type_is_int(type, 1) ? text_format("%s", text) : text_format("%s : %s", text, spelled.data);
  mica_capture *quiet = mica_capture_begin(context);
  const mica_attr *value = mica_attr_from_text(context, mica_str_from(typed));
  mica_capture_end(quiet, false);
  free(typed);
  return mica_attr_type(value) == type && mica_attr_kind_of(value) != MICA_ATTR_STRING ? value : NULL;
}

static bool read_arguments(const run *settings, mica_machine *machine, const mica_op *entry, mica_datum *arguments) {
  const mica_type *signature = mica_op_function_type(entry);
  const size_t count = mica_type_input_count(signature);
  if (settings->arguments.count != count)
    return MICA_OP_ERROR(entry, "needs one --arg for each of its {} inputs, but was given {}", count,
                         settings->arguments.count);
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_type_inputs(signature)[i];
    const char *text = settings->arguments.items[i];
    const mica_attr *value = mica_type_width(type) ? read_number(type, text) : NULL;
    if (!value && !(value = read_attribute(type, text)))
      return MICA_OP_ERROR(entry, "takes {} as input {}, which '{}' is not", type, i, text);
    if (!mica_datum_set_constant(&arguments[i], machine, value))
      return false;
  }
  return true;
}

static bool interpret(const run *settings, const mica_op *entry) {
  mica_context *context = mica_op_context(entry);
  const mica_type *signature = mica_op_function_type(entry);
  mica_datum *arguments = MICA_NEW(mica_context_arena(context), mica_datum, mica_type_input_count(signature));
  mica_datum *results = MICA_NEW(mica_context_arena(context), mica_datum, mica_type_result_count(signature));
  mica_machine *machine = mica_machine_create(
      context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .step_limit = settings->step_limit,
                                       .call_limit = settings->call_limit, .external = call_external,
                                       .write = mica_write_file, .write_data = stdout});
  const bool has_finished = read_arguments(settings, machine, entry, arguments) &&
                            mica_machine_call(machine, entry, arguments, results) == MICA_RUN_FINISHED;
  for (size_t i = 0; has_finished && i < mica_type_result_count(signature); i++) {
    mica_datum_print(&results[i], mica_write_file, stdout);
    putchar('\n');
  }
  mica_machine_destroy(machine);
  return output_flush_standard() && has_finished;
}

static bool run_program(const command_line *line, void *data) {
  run *settings = data;
  const mica_op *module = passes_load_program(&settings->passes, line, &settings->work);
  const mica_op *entry = module ? find_entry(module, settings->entry) : NULL;
  const bool has_run = entry && interpret(settings, entry);
  workspace_close(&settings->work);
  return has_run;
}

bool command_run(const invocation *call) {
  run settings = {.entry = "main", .step_limit = 10000000000, .work.tool = &call->tool, .passes = PASS_DEFAULTS};
  const flag_group groups[] = {
      {"Running", run_flags, &settings},
      PASS_FLAGS(&settings.passes),
      WORKSPACE_FLAGS(&settings.work),
      {0},
  };
  command_line line = {
      .usage = "[flags] [FILE]",
      .summary = "Interprets @main, after any passes that are given as flags, and prints each result on a line.",
      .groups = groups,
      .most = 1,
      .open = true,
  };
  return flags_run(call, &line, run_program, &settings);
}
