// A narrow index acts as the integer of its width does: when it runs, and under every pass.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/run.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t stated_width(const mica_op *op, const mica_attr *attr) {
  (void)op;
  return (uint32_t)mica_attr_int_value(mica_attr_child(attr, 0));
}

static void register_layout(mica_context *context) {
  static const mica_data_layout_interface layout = {MICA_IMPLEMENT_DATA_LAYOUT, .index_width = stated_width};
  static const void *const interfaces[] = {&layout, NULL};
  static const mica_attr_def attrs[] = {
      {MICA_ATTR("t.bits", "The width of an index."), .parameters = "width: i32", .interfaces = interfaces},
      {0},
  };
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "For tests."), .attrs = attrs};
  ck_assert(mica_dialect_register(context, &dialect));
}

TEST_IN_CONTEXT(the_nearest_op_that_states_a_width_decides) {
  register_layout(context);
  mica_op *module =
      parse(context, "\"a.outside\"() : () -> () module attributes {t.a = #t.bits<48>, t.b = #t.bits<16>} {\n"
                     "  module attributes {t.a = #t.bits<0>} {\n"
                     "    %0:2 = \"a.silent\"() : () -> (vector<2xindex>, i64) }\n"
                     "  module attributes {t.a = #t.bits<64>} { \"a.wide\"() : () -> () }\n"
                     "  shader.compute @main() attributes {workgroup_size = array<i32: 1>} { shader.return } }");
  ck_assert_uint_eq(mica_op_index_width(find(module, "a.outside")), 64);
  ck_assert_uint_eq(mica_op_index_width(find(module, "a.silent")), 16);
  ck_assert_uint_eq(mica_op_index_width(find(module, "a.wide")), 64);
  ck_assert_uint_eq(mica_op_index_width(find(module, "shader.return")), 32);
  ck_assert_uint_eq(mica_value_width(mica_op_result(find(module, "a.silent"), 0)), 16);
  ck_assert_uint_eq(mica_value_width(mica_op_result(find(module, "a.silent"), 1)), 64);
}

// One program, written with indices or with integers. Its values are %v0, the argument, and on.
typedef struct writer {
  FILE *out;
  uint64_t seed;
  uint32_t width;
  bool uses_indices;
  uint64_t count;
} writer;

// Near zero, or near an end of the narrow type, sometimes with high bits that the target drops.
static int64_t draw_number(writer *w) {
  const uint64_t small = random_below(&w->seed, 9) - 4, edge = random_below(&w->seed, 4),
                 dropped = random_below(&w->seed, 4) == 0;
  const uint64_t bits = small + (edge == 0 ? 1ULL << (w->width - 1) : edge == 1 ? 20 : 0) + (dropped << w->width);
  return w->uses_indices ? (int64_t)bits : (int64_t)(bits << (64 - w->width)) >> (64 - w->width);
}

static void write_binary(writer *w, uint64_t a, uint64_t b) {
  static const char *const ops[][2] = {{"addi", "add"},   {"subi", "sub"},           {"muli", "mul"},
                                       {"divui", "divu"}, {"divsi", "divs"},         {"remui", "remu"},
                                       {"remsi", "rems"}, {"shli", "shl"},           {"shrui", "shru"},
                                       {"shrsi", "shrs"}, {"minui", "minu"},         {"maxui", "maxu"},
                                       {"minsi", "mins"}, {"maxsi", "maxs"},         {"andi", "and"},
                                       {"xori", "xor"},   {"ceildivui", "ceildivu"}, {"floordivsi", "floordivs"}};
  const char *const *op = ops[random_below(&w->seed, MICA_COUNT(ops))];
  if (random_below(&w->seed, 2) && w->uses_indices)
    fprintf(w->out, "index.%s %%v%" PRIu64 ", %%v%" PRIu64 "\n", op[1], a, b);
  else
    fprintf(w->out, "arith.%s %%v%" PRIu64 ", %%v%" PRIu64 " : !T\n", op[0], a, b);
}

// The step is an eighth of all that the type holds, so any bounds give few turns.
static void write_loop(writer *w, uint64_t a, uint64_t b) {
  fprintf(w->out,
          "scf.for %s %%i = %%v%" PRIu64 " to %%v%" PRIu64 " step %%eighth iter_args(%%sum = %%v0) -> !T : !T {\n"
          "  %%part = arith.remui %%i, %%seven : !T %%next = arith.addi %%sum, %%part : !T scf.yield %%next : !T }\n",
          random_below(&w->seed, 2) ? "unsigned" : "", a, b);
}

static void write_value(writer *w) {
  static const char *const counts[] = {"ctlz", "cttz", "ctpop", "absi"}, *const orders[] = {"slt", "ult", "eq", "uge"};
  const uint64_t a = random_below(&w->seed, w->count), b = random_below(&w->seed, w->count),
                 kind = random_below(&w->seed, 10), choice = random_below(&w->seed, 4), id = w->count++;
  const char *widen = w->uses_indices ? choice % 2 ? "index_cast" : "index_castui"
                      : choice % 2    ? "extsi"
                                      : "extui",
             *narrow = w->uses_indices ? "index_cast" : "trunci";
  if (kind == 0)
    fprintf(w->out, "%%c%" PRIu64 " = arith.cmpi %s, %%v%" PRIu64 ", %%v%" PRIu64 " : !T\n", id, orders[choice], a, b);
  if (kind == 1)
    fprintf(w->out,
            "%%w%" PRIu64 " = arith.%s %%v%" PRIu64 " : !T to i64 %%h%" PRIu64 " = arith.shrsi %%w%" PRIu64
            ", %%three : i64\n",
            id, widen, a, id, id);
  fprintf(w->out, "%%v%" PRIu64 " = ", id);
  if (kind == 0)
    fprintf(w->out, "arith.select %%c%" PRIu64 ", %%v%" PRIu64 ", %%seven : !T\n", id, a);
  else if (kind == 1)
    fprintf(w->out, "arith.%s %%h%" PRIu64 " : i64 to !T\n", narrow, id);
  else if (kind == 2)
    fprintf(w->out, "math.%s %%v%" PRIu64 " : !T\n", counts[choice], a);
  else if (kind == 3)
    write_loop(w, a, b);
  else if (kind < 7)
    fprintf(w->out, "arith.constant %" PRId64 " : !T\n", draw_number(w));
  else
    write_binary(w, a, b);
}

enum { VALUES = 14 };

static mica_op *make_program(mica_context *context, uint64_t seed, uint32_t width, bool uses_indices) {
  char *text = NULL;
  size_t size = 0;
  writer w = {open_memstream(&text, &size), seed, width, uses_indices, 1};
  fprintf(w.out, uses_indices ? "!T = index\n" : "!T = i%u\n", width);
  fprintf(w.out,
          "module attributes {t.bits = #t.bits<%u>} { func.func @main(%%v0: !T) -> !T {\n"
          "%%eighth = arith.constant %llu : !T %%seven = arith.constant 7 : !T %%three = arith.constant 3 : i64\n"
          "%%t0 = arith.constant 0 : !T\n",
          width, 1ULL << (width - 3));
  for (int i = 1; i <= VALUES; i++) {
    write_value(&w);
    fprintf(w.out, "%%m%d = arith.muli %%t%d, %%seven : !T %%t%d = arith.addi %%m%d, %%v%d : !T\n", i, i - 1, i, i, i);
  }
  fprintf(w.out, "return %%t%d : !T } }", VALUES);
  fclose(w.out);
  mica_op *module = parse(context, text);
  free(text);
  return module;
}

// False if the program gives poison or has undefined behaviour.
static bool run_main(mica_op *module, int64_t argument, int64_t *result) {
  mica_context *context = mica_op_context(module);
  const mica_op *function = find(module, "func.func");
  mica_machine *machine =
      mica_machine_create(context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .step_limit = 9999});
  mica_datum input, output;
  mica_datum_set_constant(&input, machine, mica_attr_int(*mica_type_inputs(mica_op_function_type(function)), argument));
  const bool is_defined =
      mica_machine_call(machine, function, &input, &output) == MICA_RUN_FINISHED && output.kind == MICA_DATUM_NUMBER;
  *result = is_defined ? mica_int_get(&output.as.number) : 0;
  mica_machine_destroy(machine);
  take_diagnostics(context);
  return is_defined;
}

TEST_IN_CONTEXT(programs_on_narrow_indices_give_what_they_give_on_integers) {
  static const char *const pipelines[] = {
      "canonicalize", "sccp", "int-range-optimizations", "scf-unroll{factor=4}", "convert-scf-to-cf", "O2"};
  static const uint32_t widths[] = {32, 16, 32, 48, 32};
  register_layout(context);
  size_t compared = 0;
  for (uint64_t seed = 1; seed <= 400; seed++) {
    const uint32_t width = widths[seed % MICA_COUNT(widths)];
    const int64_t argument = draw_number(&(writer){.seed = ~seed, .width = width, .uses_indices = true});
    int64_t expected, got;
    if (!run_main(make_program(context, seed, width, false), argument, &expected))
      continue;
    mica_op *module = make_program(context, seed, width, true);
    ck_assert_msg(run_main(module, argument, &got) && got == expected, "seed %" PRIu64 " runs wrongly", seed);
    for (size_t i = 0; i < MICA_COUNT(pipelines); i++) {
      mica_op *copy = mica_op_clone(module, NULL);
      ck_assert(mica_op_run_passes(copy, pipelines[i]));
      ck_assert_msg(run_main(copy, argument, &got) && got == expected, "seed %" PRIu64 " after %s", seed, pipelines[i]);
      mica_op_erase(copy);
    }
    compared++;
  }
  ck_assert_uint_gt(compared, 120);
}
