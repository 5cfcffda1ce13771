// C's `putchar`, and the functions that MLIR's runner gives its programs to print and to time themselves.
#include "externals.h"

#include "print_memref.h"

#include <mica/core.h>
#include <mica/parse.h>

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

// A call of one of them. None takes or gives more than one value.
typedef struct call {
  mica_machine *machine;
  const char *text; // From its row in the table.
  const mica_type *input_type;
  const mica_datum *input;
  mica_datum *result;
} call;

static bool put_character(const call *made) {
  *made->result = *made->input;
  putchar((unsigned char)mica_int_get(&made->input->as.number));
  return true;
}

static bool print_text(const call *made) {
  fputs(made->text, stdout);
  return true;
}

static bool print_signed(const call *made) {
  printf("%" PRId64, mica_int_get(&made->input->as.number));
  return true;
}

static bool print_unsigned(const call *made) {
  printf("%" PRIu64, mica_int_get_unsigned(&made->input->as.number));
  return true;
}

// The text names the format, since MLIR passes the narrow ones as their bits.
static bool print_float(const call *made) {
  mica_number number = {0};
  mica_number_bitcast(&number, &made->input->as.number, mica_float_format_find(mica_str_from(made->text)));
  printf("%g", mica_float_get(&number));
  return true;
}

static bool print_string(const call *made) {
  mica_datum character;
  for (uint64_t i = 0; mica_array_get(made->input->as.array, i, &character); i++) {
    if (character.kind != MICA_DATUM_NUMBER)
      return MICA_MACHINE_STOP(made->machine, MICA_RUN_UNDEFINED, "prints a string that has poison at index {}", i);
    if (mica_int_is(&character.as.number, 0))
      return true;
    putchar((unsigned char)mica_int_get(&character.as.number));
  }
  return false;
}

static bool print_shape(const call *made) {
  print_memref_shape(made->input->as.array, made->input_type);
  return true;
}

static bool print_array(const call *made) {
  return print_memref(made->input->as.array, made->input_type);
}

enum { BILLION = 1000000000 };

static bool print_flops(const call *made) {
  fprintf(stderr, "%f GFLOPS\n", mica_float_get(&made->input->as.number) / BILLION);
  return true;
}

static int64_t nanoseconds_now(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (int64_t)now.tv_sec * BILLION + now.tv_nsec;
}

static bool tell_seconds(const call *made) {
  *made->result = (mica_datum){.kind = MICA_DATUM_NUMBER};
  mica_float_set(&made->result->as.number, MICA_FLOAT_F64, (double)nanoseconds_now() / BILLION);
  return true;
}

static bool tell_nanoseconds(const call *made) {
  *made->result = (mica_datum){.kind = MICA_DATUM_NUMBER};
  mica_int_set(&made->result->as.number, 64, nanoseconds_now());
  return true;
}

struct external {
  const char *name, *type;
  bool (*run)(const call *made); // False if the machine has stopped.
  const char *text;
};

// clang-format off
#define ARRAY_PRINTERS(suffix, element)                                              \
  {"printMemref" suffix, "(memref<*x" element ">) -> ()", print_array, NULL},      \
  {"printMemrefShape" suffix, "(memref<*x" element ">) -> ()", print_shape, NULL}, \
  {"printMemref1d" suffix, "(memref<?x" element ">) -> ()", print_array, NULL}
// clang-format on

// A name has a row for each type that it may have.
static const external externals[] = {
    {"putchar", "(i32) -> i32", put_character, NULL},
    {"printI64", "(i64) -> ()", print_signed, NULL},
    {"printU64", "(i64) -> ()", print_unsigned, NULL},
    {"printF16", "(f16) -> ()", print_float, "f16"},
    {"printF16", "(i16) -> ()", print_float, "f16"},
    {"printBF16", "(bf16) -> ()", print_float, "bf16"},
    {"printBF16", "(i16) -> ()", print_float, "bf16"},
    {"printF32", "(f32) -> ()", print_float, "f32"},
    {"printF64", "(f64) -> ()", print_float, "f64"},
    {"printOpen", "() -> ()", print_text, "( "},
    {"printClose", "() -> ()", print_text, " )"},
    {"printComma", "() -> ()", print_text, ", "},
    {"printNewline", "() -> ()", print_text, "\n"},
    {"printString", "(memref<?xi8>) -> ()", print_string, NULL},
    {"printFlops", "(f64) -> ()", print_flops, NULL},
    {"rtclock", "() -> f64", tell_seconds, NULL},
    {"nanoTime", "() -> i64", tell_nanoseconds, NULL},
    ARRAY_PRINTERS("I8", "i8"),
    ARRAY_PRINTERS("I16", "i16"),
    ARRAY_PRINTERS("I32", "i32"),
    ARRAY_PRINTERS("I64", "i64"),
    ARRAY_PRINTERS("Ind", "index"),
    ARRAY_PRINTERS("F16", "f16"),
    ARRAY_PRINTERS("BF16", "bf16"),
    ARRAY_PRINTERS("F32", "f32"),
    ARRAY_PRINTERS("F64", "f64"),
    ARRAY_PRINTERS("C32", "complex<f32>"),
    ARRAY_PRINTERS("C64", "complex<f64>"),
    {"printMemref0dF32", "(memref<f32>) -> ()", print_array, NULL},
    {"printMemref2dF32", "(memref<?x?xf32>) -> ()", print_array, NULL},
    {"printMemref3dF32", "(memref<?x?x?xf32>) -> ()", print_array, NULL},
    {"printMemref4dF32", "(memref<?x?x?x?xf32>) -> ()", print_array, NULL},
    {"printMemrefVector4x4xf32", "(memref<?x?xvector<4x4xf32>>) -> ()", print_array, NULL},
};

static const mica_type *input_of(const mica_type *signature) {
  return mica_type_input_count(signature) == 1 ? mica_type_inputs(signature)[0] : NULL;
}

// A memref in the table stands for any memref or tensor of its rank and element.
static bool has_type(const mica_type *declared, const char *spelling) {
  const mica_type *wanted = mica_type_from_text(mica_type_context(declared), mica_str_from(spelling));
  const mica_type *memref = input_of(wanted), *given = input_of(declared);
  if (mica_type_kind_of(memref) != MICA_TYPE_MEMREF)
    return declared == wanted;
  return (mica_type_kind_of(given) == MICA_TYPE_MEMREF || mica_type_kind_of(given) == MICA_TYPE_TENSOR) &&
         mica_type_rank(given) == mica_type_rank(memref) && mica_type_element(given) == mica_type_element(memref) &&
         !mica_type_result_count(declared);
}

static mica_str name_of(const mica_op *function) {
  return mica_attr_string_value(mica_symbol_name(function));
}

static bool refuse_unknown(mica_machine *machine, mica_str name) {
  const char *names[MICA_COUNT(externals)];
  for (size_t row = 0; row < MICA_COUNT(externals); row++)
    names[row] = externals[row].name;
  const char *nearest = mica_nearest_name(name, names, MICA_COUNT(names));
  return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED,
                           "calls @{}, which has no body and is not one that `mica run` supplies{}{}{}", name,
                           nearest ? "; did you mean @" : "", nearest ? nearest : "", nearest ? "?" : "");
}

const mica_type *external_type(mica_context *context, mica_str name) {
  for (size_t row = 0; row < MICA_COUNT(externals); row++)
    if (mica_str_is(name, externals[row].name))
      return mica_type_from_text(context, mica_str_from(externals[row].type));
  return NULL;
}

const external *external_find(mica_str name, const mica_type *type) {
  for (size_t row = 0; row < MICA_COUNT(externals); row++)
    if (mica_str_is(name, externals[row].name) && has_type(type, externals[row].type))
      return &externals[row];
  return NULL;
}

bool external_call(const external *known, mica_machine *machine, const mica_type *type, const mica_datum *arguments,
                   mica_datum *results) {
  const mica_type *input = input_of(type);
  if (input && arguments->kind == MICA_DATUM_POISON)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "passes poison to @{}", known->name);
  if (input && arguments->kind == MICA_DATUM_ATTR)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "passes {} to @{}, which takes only numbers",
                             arguments->as.attr, known->name);
  return known->run(&(call){machine, known->text, input, arguments, results}) &&
         (!ferror(stdout) || MICA_MACHINE_STOP(machine, MICA_RUN_ABORTED, "cannot write its output"));
}

// Sets `found` to the number of the function's row.
static bool find_row(mica_machine *machine, const mica_op *function, mica_datum *found) {
  const mica_str name = name_of(function);
  const external *known = external_find(name, mica_op_function_type(function));
  if (!known) {
    const mica_type *wanted = external_type(mica_op_context(function), name);
    return wanted ? MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "calls @{}, whose type must be {}", name, wanted)
                  : refuse_unknown(machine, name);
  }
  found->kind = MICA_DATUM_NUMBER;
  mica_int_set(&found->as.number, 64, known - externals);
  return true;
}

bool call_external(mica_machine *machine, const mica_op *function, const mica_datum *arguments, mica_datum *results,
                   void *user_data) {
  (void)user_data;
  mica_datum *row = mica_machine_state(machine, function);
  return (row->kind == MICA_DATUM_NUMBER || find_row(machine, function, row)) &&
         external_call(&externals[mica_int_get(&row->as.number)], machine, mica_op_function_type(function), arguments,
                       results);
}
