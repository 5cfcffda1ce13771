#include "programs.h"

#include "fixture.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum kind { I1, I8, I32, I64, INDEX, F32, F64, KINDS } kind;
enum { MOST_VALUES = 4096, HELPERS = 2 };

static const char *const types[KINDS] = {"i1", "i8", "i32", "i64", "index", "f32", "f64"};
static const uint32_t widths[KINDS] = {1, 8, 32, 64, 64, 32, 64};

// Value `n` is `%vn`. Those in scope are on a stack for each type.
typedef struct author {
  FILE *out;
  uint64_t seed;
  int id, last_name, depth, callable;
  int live[KINDS][MOST_VALUES], live_count[KINDS];
} author;

static int below(author *a, int bound) {
  return (int)random_below(&a->seed, (uint64_t)bound);
}

#define ONE_OF(a, ...) ((const char *[]){__VA_ARGS__})[below(a, MICA_COUNT(((const char *[]){__VA_ARGS__})))]

static int offer(author *a, kind type, int name) {
  return a->live[type][a->live_count[type]++] = name;
}

static __attribute__((format(printf, 3, 4))) int define(author *a, kind type, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(a->out, "%%v%d = ", ++a->last_name);
  vfprintf(a->out, format, arguments);
  fprintf(a->out, " %s\n", types[type]);
  va_end(arguments);
  return offer(a, type, a->last_name);
}

static int integer(author *a, kind type, int64_t value) {
  return define(a, type, "arith.constant %" PRId64 " :", value);
}

static int constant(author *a, kind type) {
  const int64_t largest = (int64_t)((1ULL << (widths[type] - 1)) - 1);
  const int64_t edges[] = {0, 1, -1, 2, largest, -largest - 1, 7, -8};
  if (type >= F32)
    return define(a, type, "arith.constant %s :", ONE_OF(a, "0.0", "-0.0", "1.0", "-1.0", "0.1", "2.0", "3.0e9"));
  return integer(a, type, type == I1 ? below(a, 2) : below(a, 3) ? edges[below(a, 8)] : below(a, 100));
}

// Recent values come up most, so that ops feed each other as patterns like them to.
static int pick(author *a, kind type) {
  const int count = a->live_count[type], reach = below(a, 3) && count > 3 ? 3 : count;
  return count && below(a, 5) ? a->live[type][count - 1 - below(a, reach)] : constant(a, type);
}

// Arithmetic

static void integer_op(author *a, kind type) {
  const int x = pick(a, type), y = pick(a, type), roll = below(a, 20);
  const char *flags = below(a, 12) ? "" : ONE_OF(a, "overflow<nsw>", "overflow<nuw>");
  if (roll < 8) {
    define(a, type, "arith.%s %%v%d, %%v%d %s :", ONE_OF(a, "addi", "subi", "muli"), x, y, flags);
  } else if (roll < 14 || type == I1) {
    define(a, type, "arith.%s %%v%d, %%v%d :", ONE_OF(a, "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"), x,
           y);
  } else if (roll < 16) {
    const int amount = integer(a, type, below(a, (int)widths[type]));
    define(a, type, "arith.%s %%v%d, %%v%d :", ONE_OF(a, "shli", "shrsi", "shrui"), x, amount);
  } else if (roll < 19) {
    const int divisor = below(a, 8) ? integer(a, type, (int64_t[]){1, 2, 3, 8, -2, -7}[below(a, 6)]) : y;
    define(a, type, "arith.%s %%v%d, %%v%d :",
           ONE_OF(a, "divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"), x, divisor);
  } else {
    define(a, type, "math.%s %%v%d :", ONE_OF(a, "absi", "ctlz", "cttz", "ctpop"), x);
  }
}

static void float_op(author *a, kind type) {
  const int x = pick(a, type), y = pick(a, type);
  if (below(a, 4))
    define(a, type, "arith.%s %%v%d, %%v%d :",
           ONE_OF(a, "addf", "subf", "mulf", "divf", "minimumf", "maximumf", "minnumf", "maxnumf"), x, y);
  else
    define(a, type, "%s %%v%d :", ONE_OF(a, "arith.negf", "math.absf", "math.floor", "math.sqrt"), x);
}

static void comparison(author *a, kind type) {
  const int x = pick(a, type), y = pick(a, type);
  const char *predicate = type >= F32 ? ONE_OF(a, "f oeq", "f olt", "f oge", "f one", "f ule", "f une", "f uno")
                                      : ONE_OF(a, "i eq", "i ne", "i slt", "i sle", "i sgt", "i ult", "i ule", "i uge");
  fprintf(a->out, "%%v%d = arith.cmp%s, %%v%d, %%v%d : %s\n", offer(a, I1, ++a->last_name), predicate, x, y,
          types[type]);
}

static void cast(author *a, kind from, kind to) {
  const char *op = from == to || (from >= F32 && to < F32) || (from == INDEX && to >= F32) ? NULL
                   : from >= F32                  ? (from < to ? "extf" : "truncf")
                   : to >= F32                    ? ONE_OF(a, "sitofp", "uitofp")
                   : from == INDEX || to == INDEX ? ONE_OF(a, "index_cast", "index_castui")
                   : from < to                    ? ONE_OF(a, "extsi", "extui")
                                                  : "trunci";
  const int x = pick(a, from);
  if (op)
    define(a, to, "arith.%s %%v%d : %s to", op, x, types[from]);
}

static int small_index(author *a) {
  const int x = pick(a, INDEX), mask = integer(a, INDEX, 3);
  return below(a, 2) ? integer(a, INDEX, below(a, 4)) : define(a, INDEX, "arith.andi %%v%d, %%v%d :", x, mask);
}

static void memory_op(author *a) {
  const int value = pick(a, I32), index = small_index(a);
  char place[64];
  if (below(a, 2))
    snprintf(place, sizeof place, "%%cell[] : memref<i32>");
  else
    snprintf(place, sizeof place, "%%row[%%v%d] : memref<4xi32>", index);
  if (below(a, 2))
    fprintf(a->out, "memref.store %%v%d, %s\n", value, place);
  else
    fprintf(a->out, "%%v%d = memref.load %s\n", offer(a, I32, ++a->last_name), place);
}

// Control flow

static void statements(author *a, int count);

// Writes some ops whose values go out of scope, and then a line in which `%d` stands for one of them.
static void scope(author *a, kind type, int argument, int counter, const char *before, const char *after) {
  int saved[KINDS];
  memcpy(saved, a->live_count, sizeof saved);
  if (argument)
    offer(a, type, argument);
  if (counter)
    offer(a, INDEX, counter);
  a->depth++;
  statements(a, below(a, 7));
  a->depth--;
  const int result = pick(a, type);
  fprintf(a->out, "%s%%v%d%s\n", before, result, after);
  memcpy(a->live_count, saved, sizeof saved);
}

static void region(author *a, kind type, int argument, int counter) {
  fputs("{\n", a->out);
  scope(a, type, argument, counter, "scf.yield ", " :");
  fprintf(a->out, "%s\n} ", types[type]);
}

static void structured(author *a, kind type) {
  const int condition = pick(a, I1), lower = small_index(a), upper = small_index(a), initial = pick(a, type);
  const int step = integer(a, INDEX, 1 + below(a, 2)), result = ++a->last_name;
  const int carried = ++a->last_name, counter = ++a->last_name, roll = below(a, 8);
  if (roll < 3) {
    fprintf(a->out, "%%v%d = scf.if %%v%d -> %s ", result, condition, types[type]);
    region(a, type, 0, 0);
    fputs("else ", a->out);
    region(a, type, 0, 0);
  } else if (roll < 6) {
    fprintf(a->out, "%%v%d = scf.for %%v%d = %%v%d to %%v%d step %%v%d iter_args(%%v%d = %%v%d) -> %s ", result,
            counter, lower, upper, step, carried, initial, types[type]);
    region(a, type, carried, counter);
  } else if (roll < 7) {
    fprintf(a->out, "%%v%d = scf.index_switch %%v%d -> %s case 1 ", result, upper, types[type]);
    region(a, type, 0, 0);
    fputs("default ", a->out);
    region(a, type, 0, 0);
  } else {
    fprintf(
        a->out,
        "%%v%1$d, %%e%1$d = scf.while (%%x%1$d = %%v%2$d, %%i%1$d = %%v%3$d) : (%4$s, index) -> (%4$s, index) {\n"
        "%%c%1$d = arith.cmpi slt, %%i%1$d, %%v%5$d : index\nscf.condition(%%c%1$d) %%x%1$d, %%i%1$d : %4$s, index\n"
        "} do {\n^body(%%v%6$d: %4$s, %%v%7$d: index):\n%%n%1$d = arith.addi %%v%7$d, %%v%8$d : index\n",
        result, initial, lower, types[type], upper, carried, counter, step);
    scope(a, type, carried, counter, "scf.yield ", ",");
    fprintf(a->out, "%%n%d : %s, index\n}", result, types[type]);
  }
  fputc('\n', a->out);
  offer(a, type, result);
}

static void diamond(author *a, kind type) {
  const int condition = pick(a, I1), passed = pick(a, type), label = ++a->last_name;
  char branch[32], ending[16];
  snprintf(branch, sizeof branch, "cf.br ^join%d(", label);
  snprintf(ending, sizeof ending, " : %s)", types[type]);
  fprintf(a->out, "cf.cond_br %%v%1$d, ^left%2$d, ^right%2$d(%%v%3$d : %4$s)\n^left%2$d:\n", condition, label, passed,
          types[type]);
  scope(a, type, 0, 0, branch, ending);
  fprintf(a->out, "^right%d(%%v%d: %s):\n", label, ++a->last_name, types[type]);
  scope(a, type, a->last_name, 0, branch, ending);
  fprintf(a->out, "^join%d(%%v%d: %s):\n", label, offer(a, type, label), types[type]);
}

static const kind returned[] = {I64, I32, I8, I1, F32};
#define SIGNATURE "(i64, i32, i8, i1, f32)"

static void call(author *a) {
  const int x = pick(a, I64), y = pick(a, I32);
  for (size_t i = 0; i < MICA_COUNT(returned); i++)
    fprintf(a->out, "%s%%v%d", i ? ", " : "", offer(a, returned[i], ++a->last_name));
  fprintf(a->out, " = func.call @f%d_%d(%%v%d, %%v%d) : (i64, i32) -> " SIGNATURE "\n", a->id, below(a, a->callable), x,
          y);
}

static void statement(author *a, kind type, int roll) {
  if (roll < 45) {
    (type >= F32 ? float_op : integer_op)(a, type);
  } else if (roll < 55) {
    comparison(a, type);
  } else if (roll < 72) {
    cast(a, below(a, KINDS), type);
  } else if (roll < 80) {
    const int condition = pick(a, I1), x = pick(a, type), y = pick(a, type);
    define(a, type, "arith.select %%v%d, %%v%d, %%v%d :", condition, x, y);
  } else if (roll < 88) {
    memory_op(a);
  } else if (roll < 90 && a->callable) {
    call(a);
  } else if (roll < 94 && !a->depth) {
    diamond(a, type);
  } else if (a->depth < 2) {
    structured(a, type);
  }
}

// A few ops in a row have one type.
static void statements(author *a, int count) {
  for (kind type = below(a, KINDS); count--; type = below(a, 3) ? type : (kind)below(a, KINDS))
    statement(a, type, below(a, 100));
}

static void function(author *a, const char *visibility, int size) {
  memset(a->live_count, 0, sizeof a->live_count);
  const int x = offer(a, I64, ++a->last_name), y = offer(a, I32, ++a->last_name);
  fprintf(a->out, "func.func %s @f%d_%d(%%v%d: i64, %%v%d: i32) -> " SIGNATURE " {\n", visibility, a->id, a->callable,
          x, y);
  fprintf(a->out, "%%cell = memref.alloca() : memref<i32>\nmemref.store %%v%d, %%cell[] : memref<i32>\n", y);
  fputs("%row = memref.alloca() : memref<4xi32>\n", a->out);
  for (int i = 0; i < 4; i++)
    fprintf(a->out, "memref.store %%v%d, %%row[%%v%d] : memref<4xi32>\n", y, integer(a, INDEX, i));
  for (kind type = I1; type < KINDS; type++)
    cast(a, type == I64 ? I32 : I64, type);
  statements(a, size);
  int results[MICA_COUNT(returned)];
  for (size_t i = 0; i < MICA_COUNT(returned); i++)
    results[i] = pick(a, returned[i]);
  fprintf(a->out, "return %%v%d, %%v%d, %%v%d, %%v%d, %%v%d : i64, i32, i8, i1, f32\n}\n", results[0], results[1],
          results[2], results[3], results[4]);
}

mica_op *random_program(mica_context *context, uint64_t seed) {
  char *text = NULL;
  size_t size = 0;
  author *a = calloc(1, sizeof *a);
  a->out = open_memstream(&text, &size);
  a->seed = seed;
  a->id = (int)seed;
  for (; a->callable < HELPERS; a->callable++)
    function(a, "private", 12);
  function(a, "public", 40);
  fclose(a->out);
  mica_op *module = parse(context, text);
  free(text);
  free(a);
  return module;
}

void run_program(const mica_op *module, uint64_t seed, outcome *outcomes) {
  mica_context *context = mica_op_context(module);
  const mica_op *entry = mica_block_last_op(mica_op_entry(module, 0));
  mica_machine *machine =
      mica_machine_create(context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .step_limit = 1 << 24});
  for (size_t i = 0; i < INPUTS; i++) {
    outcome *run = &outcomes[i];
    *run = (outcome){.arguments = {{.kind = MICA_DATUM_NUMBER}, {.kind = MICA_DATUM_NUMBER}}};
    for (size_t j = 0; j < 2; j++)
      mica_int_set(&run->arguments[j].as.number, j ? 32 : 64,
                   (int64_t)(random_below(&seed, i % 2 ? UINT64_MAX : 7) - 3));
    run->status = mica_machine_call(machine, entry, run->arguments, run->results);
  }
  mica_machine_destroy(machine);
  mica_session_clear_diagnostics(mica_context_session(context));
}

bool is_nan(const mica_number *number) {
  return number->format && mica_float_classify(number) == MICA_CLASS_NAN;
}
