// Seeded random expressions over small integers keep their meaning, on every input, under each pass that rewrites them.
#include "meaning.h"

#include <stdio.h>
#include <stdlib.h>

enum { PROGRAMS = 300, OPS = 9, MOST_VALUES = 64 };

#define PICK(seed, array) ((array)[random_below(seed, MICA_COUNT(array))])

typedef struct program {
  uint64_t seed;
  FILE *body;
  int widths[MOST_VALUES], count; // The value %vN has the type iW, for W at N.
} program;

static int start_op(program *p, int width) {
  fprintf(p->body, "  %%v%d = ", p->count);
  p->widths[p->count] = width;
  return p->count++;
}

// Mostly a recent value, so that ops form chains.
static int pick_value(program *p, int width) {
  for (int i = p->count - 1; i >= 0; i--)
    if (p->widths[i] == width && random_below(&p->seed, 5) < 2)
      return i;
  const int constant = start_op(p, width), choice = (int)random_below(&p->seed, 2U << width);
  fprintf(p->body, "arith.constant %d : i%d\n", choice >> width ? choice % 3 - 1 : choice, width);
  return constant;
}

static void add_binary(program *p, int lhs) {
  static const char *const ops[][2] = {
      {"addi", ""},
      {"addi", ""},
      {"addi", "overflow<nsw>"},
      {"addi", "overflow<nuw>"},
      {"subi", ""},
      {"subi", ""},
      {"subi", "overflow<nsw, nuw>"},
      {"muli", ""},
      {"muli", "overflow<nsw>"},
      {"muli", "overflow<nuw>"},
      {"shli", ""},
      {"shli", "overflow<nsw>"},
      {"shli", "overflow<nuw>"},
      {"shrsi", ""},
      {"shrui", "exact"},
      {"divsi", ""},
      {"divui", ""},
      {"ceildivsi", ""},
      {"ceildivui", ""},
      {"floordivsi", ""},
      {"remsi", ""},
      {"remui", ""},
      {"andi", ""},
      {"ori", ""},
      {"xori", ""},
      {"maxsi", ""},
      {"maxui", ""},
      {"minsi", ""},
      {"minui", ""},
  };
  const char *const *op = PICK(&p->seed, ops);
  const int width = p->widths[lhs], other = pick_value(p, width), swap = !random_below(&p->seed, 3);
  start_op(p, width);
  fprintf(p->body, "arith.%s %%v%d, %%v%d %s : i%d\n", op[0], swap ? other : lhs, swap ? lhs : other, op[1], width);
}

static void add_cast(program *p, int source) {
  static const int widths[] = {1, 2, 3, 5};
  static const char *const extensions[] = {"extsi", "extui"}, *const flags[] = {"", "overflow<nsw>", "overflow<nuw>"};
  const int from = p->widths[source], to = PICK(&p->seed, widths);
  if (from == to)
    return;
  start_op(p, to);
  fprintf(p->body, "arith.%s %%v%d %s : i%d to i%d\n", from < to ? PICK(&p->seed, extensions) : "trunci", source,
          from < to ? "" : PICK(&p->seed, flags), from, to);
}

static void add_comparison(program *p, int lhs) {
  static const char *const predicates[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
  const int width = p->widths[lhs], rhs = pick_value(p, width);
  start_op(p, 1);
  fprintf(p->body, "arith.cmpi %s, %%v%d, %%v%d : i%d\n", PICK(&p->seed, predicates), rhs, lhs, width);
}

static void add_select(program *p, int like) {
  const int width = p->widths[like], condition = pick_value(p, 1), a = pick_value(p, width), b = pick_value(p, width);
  start_op(p, width);
  fprintf(p->body, "arith.select %%v%d, %%v%d, %%v%d : i%d\n", condition, a, b, width);
}

// A function that returns every value. The caller frees it.
static char *make_program(uint64_t seed) {
  static void (*const makers[])(program *, int) = {add_binary, add_binary, add_binary,     add_binary,
                                                   add_cast,   add_cast,   add_comparison, add_select};
  char *body, *text;
  size_t size;
  program p = {seed, open_memstream(&body, &size), {3, 3}, 2};
  for (int i = 0; i < OPS; i++) {
    void (*const make)(program *, int) = PICK(&p.seed, makers);
    const uint64_t reach = random_below(&p.seed, 2) ? 1 : (uint64_t)p.count;
    make(&p, p.count - 1 - (int)random_below(&p.seed, reach));
  }
  fclose(p.body);
  FILE *out = open_memstream(&text, &size);
  fputs("func.func @f(%v0: i3, %v1: i3) -> (i3", out);
  for (int i = 1; i < p.count; i++)
    fprintf(out, ", i%d", p.widths[i]);
  fprintf(out, ") {\n%s  return %%v0", body);
  for (int i = 1; i < p.count; i++)
    fprintf(out, ", %%v%d", i);
  for (int i = 0; i < p.count; i++)
    fprintf(out, "%si%d", i ? ", " : " : ", p.widths[i]);
  fputs("\n}", out);
  fclose(out);
  free(body);
  return text;
}

static void check_programs(mica_context *context, const char *passes) {
  static const uint64_t inputs[] = {0, 1, 2, 3, 4, 5, 6, 7};
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    char *text = make_program(seed);
    check_meaning(context, text, passes, inputs, MICA_COUNT(inputs));
    free(text);
  }
}

TEST_IN_CONTEXT(folds_and_patterns_keep_the_meaning_of_integers) {
  check_programs(context, "canonicalize");
}

TEST_IN_CONTEXT(sccp_keeps_the_meaning_of_integers) {
  check_programs(context, "sccp");
}

TEST_IN_CONTEXT(ranges_keep_the_meaning_of_integers) {
  check_programs(context, "int-range-optimizations");
}

TEST_IN_CONTEXT(expansions_keep_the_meaning_of_integers) {
  check_programs(context, "arith-expand");
}

TEST_IN_CONTEXT(the_tables_have_no_mistakes) {
  static const char *const names[] = {"arith", "math", "index", "ub"};
  for (size_t i = 0; i < MICA_COUNT(names); i++)
    ck_assert_msg(mica_dialect_check(mica_dialect_find(context, names[i])), "%s", take_diagnostics(context));
}

static bool is_speculatable(mica_context *context, const char *op, const char *divisor) {
  char text[200];
  snprintf(text, sizeof text,
           "func.func @f(%%x: index) { %%d = arith.constant %s : index\n"
           "%%r = \"%s\"(%%x, %%d) : (index, index) -> index\nreturn }",
           divisor, op);
  return mica_op_is_speculatable(find(parse(context, text), op));
}

TEST_IN_CONTEXT(an_op_that_may_trap_is_not_speculated) {
  static const char *const signed_ops[] = {"arith.divsi", "arith.ceildivsi", "arith.floordivsi",
                                           "arith.remsi", "index.divs",      "index.rems"};
  for (size_t i = 0; i < MICA_COUNT(signed_ops); i++) {
    ck_assert(is_speculatable(context, signed_ops[i], "3"));
    ck_assert(!is_speculatable(context, signed_ops[i], "0"));
    ck_assert(!is_speculatable(context, signed_ops[i], "-1"));
  }
  ck_assert(is_speculatable(context, "arith.remui", "-1"));
  ck_assert(!is_speculatable(context, "arith.remui", "0"));
  ck_assert(!is_speculatable(context, "index.divu", "4294967296"));
  ck_assert(is_speculatable(context, "math.ipowi", "2"));
  ck_assert(!is_speculatable(context, "math.ipowi", "-2"));
}
