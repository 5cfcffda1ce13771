// C's `putchar`, and the printing functions that MLIR's runner gives its programs.
#include "externals.h"

#include <mica/core.h>
#include <mica/print.h>

#include <inttypes.h>
#include <stdio.h>

static bool put_character(const mica_datum *arguments, mica_datum *results) {
  results[0] = arguments[0];
  return putchar((unsigned char)mica_int_get(&arguments[0].as.number)) != EOF;
}

static bool print_integer(const mica_datum *arguments, mica_datum *results) {
  (void)results;
  return printf("%" PRId64, mica_int_get(&arguments[0].as.number)) > 0;
}

static bool print_float(const mica_datum *arguments, mica_datum *results) {
  (void)results;
  return printf("%g", mica_float_get(&arguments[0].as.number)) > 0;
}

static bool print_newline(const mica_datum *arguments, mica_datum *results) {
  (void)arguments, (void)results;
  return putchar('\n') != EOF;
}

static const struct external {
  const char *name, *type;
  bool (*call)(const mica_datum *arguments, mica_datum *results);
} externals[] = {
    {"putchar", "(i32) -> i32", put_character},  {"printI64", "(i64) -> ()", print_integer},
    {"printF32", "(f32) -> ()", print_float},    {"printF64", "(f64) -> ()", print_float},
    {"printNewline", "() -> ()", print_newline},
};

static bool has_type(const mica_type *type, const char *spelling) {
  mica_arena *scratch = mica_context_scratch(mica_type_context(type));
  const mica_mark mark = mica_arena_mark(scratch);
  const bool is_same = mica_str_is(mica_type_text(type, scratch), spelling);
  mica_arena_rewind(scratch, mark);
  return is_same;
}

bool call_external(mica_machine *machine, const mica_op *function, const mica_datum *arguments, mica_datum *results,
                   void *user_data) {
  (void)user_data;
  const mica_str name = mica_attr_string_value(mica_symbol_name(function));
  const mica_type *type = mica_op_function_type(function);
  for (const struct external *known = externals; known < externals + MICA_COUNT(externals); known++) {
    if (!mica_str_is(name, known->name))
      continue;
    if (!has_type(type, known->type))
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "calls @{}, whose type must be {}", name, known->type);
    if (mica_type_input_count(type) && arguments[0].kind == MICA_DATUM_POISON)
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "passes poison to @{}", name);
    return known->call(arguments, results) || MICA_MACHINE_STOP(machine, MICA_RUN_ABORTED, "cannot write its output");
  }
  return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED,
                           "calls @{}, which has no body and is none of putchar, printI64, printF32, printF64 and "
                           "printNewline",
                           name);
}
