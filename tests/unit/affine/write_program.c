// Seeded programs of affine ops. Every value goes into a checksum in memory, and none is poison, so that any wrong one
// shows.
#include "write_program.h"

enum { MOST_VALUES = 256, MOST_DIGITS = 4, DEEPEST = 2 };

typedef struct value {
  unsigned name;
  bool is_symbol, is_dimension;
} value;

typedef struct program {
  mica_buffer *text;
  uint64_t seed;
  value values[MOST_VALUES]; // Those in scope.
  unsigned count, next_name, depth;
} program;

#define WRITE(...) mica_buffer_printf(p->text, __VA_ARGS__)

static int below(program *p, int bound) {
  return (int)random_below(&p->seed, (uint64_t)bound);
}

static unsigned pick(program *p, bool needs_symbol) {
  for (;;) {
    const value *chosen = &p->values[p->count - 1 - (unsigned)below(p, 1 + below(p, (int)p->count))];
    if (needs_symbol ? chosen->is_symbol : chosen->is_dimension)
      return chosen->name;
  }
}

static void add_value(program *p, unsigned name, bool is_dimension) {
  p->values[p->count++] = (value){name, !p->depth, is_dimension || !p->depth};
}

static void observe(program *p, unsigned name, bool is_dimension) {
  const unsigned n = p->next_name++;
  WRITE("%%old%u = affine.load %%sum[0] : memref<1xindex>\n%%scaled%u = arith.muli %%old%u, %%prime : index\n", n, n,
        n);
  WRITE("%%new%u = arith.addi %%scaled%u, %%v%u : index\naffine.store %%new%u, %%sum[0] : memref<1xindex>\n", n, n,
        name, n);
  add_value(p, name, is_dimension);
}

// Maps

static void write_expression(program *p, int depth) {
  static const char *const leaves[] = {"d0", "d1", "s0", "d0", "3", "-2"};
  static const char *const scalings[] = {"*", "* -", "mod", "floordiv", "ceildiv"};
  if (!depth || !below(p, 4)) {
    WRITE("%s", leaves[below(p, MICA_COUNT(leaves))]);
    return;
  }
  WRITE("(");
  write_expression(p, depth - 1);
  if (below(p, 2)) {
    WRITE(below(p, 2) ? " + " : " - ");
    write_expression(p, depth - 1);
  } else {
    WRITE(" %s", scalings[below(p, MICA_COUNT(scalings))]);
    WRITE(below(p, 5) ? " %d" : " (s0 mod 3 + %d)", 1 + below(p, 4));
  }
  WRITE(")");
}

static void write_inputs(program *p) {
  const unsigned first = pick(p, false), second = pick(p, false);
  WRITE("(%%v%u, %%v%u)[%%v%u]", first, second, pick(p, true));
}

static void write_map(program *p, int results, const char *ending) {
  WRITE("affine_map<(d0, d1)[s0] -> (");
  for (int i = 0; i < results; i++) {
    WRITE("%s", i ? ", " : "");
    write_expression(p, 3);
  }
  WRITE("%s)>", ending);
  write_inputs(p);
}

static void write_function(program *p) {
  const int kind = below(p, 4);
  const unsigned name = p->next_name++;
  WRITE("%%v%u = affine.%s ", name, kind == 0 ? "min" : kind == 1 ? "max" : "apply");
  write_map(p, kind < 2 ? 1 + below(p, 3) : 1, "");
  WRITE("\n");
  observe(p, name, kind >= 2);
}

// Digits

static void write_basis(program *p, const int *bounds, int count, bool has_first) {
  WRITE("(");
  for (int i = !has_first; i < count; i++)
    WRITE(bounds[i] == 2 && below(p, 2) ? "%s%%c%d" : "%s%d", i > !has_first ? ", " : "", bounds[i]);
  WRITE(")");
}

// Splits a value that is less than the product of the bounds.
static unsigned write_split(program *p, unsigned linear, const int *bounds, int count) {
  const unsigned first = p->next_name;
  for (int i = 0; i < count; i++)
    WRITE("%s%%v%u", i ? ", " : "", p->next_name++);
  WRITE(" = affine.delinearize_index %%v%u into ", linear);
  write_basis(p, bounds, count, below(p, 2));
  for (int i = 0; i < count; i++)
    WRITE("%s index", i ? "," : " :");
  WRITE("\n");
  return first;
}

// Splits a value, joins the digits with some of them moved or widened, and splits that with some bounds merged.
static void write_digits(program *p) {
  int bounds[MOST_DIGITS], order[MOST_DIGITS], widened[MOST_DIGITS], product = 1;
  const int count = 1 + below(p, MOST_DIGITS), turn = below(p, 2) * below(p, count);
  for (int i = 0; i < count; i++)
    product *= bounds[i] = 1 + below(p, 4);
  const unsigned linear = p->next_name++, joined = p->next_name++;
  WRITE("%%v%u = affine.apply affine_map<(d0) -> (d0 mod %d)>(%%v%u)\n", linear, product, pick(p, false));
  const unsigned first = write_split(p, linear, bounds, count);
  WRITE("%%v%u = affine.linearize_index %s[", joined, below(p, 3) ? "disjoint " : "");
  for (int i = 0; i < count; i++) {
    order[i] = (i + turn) % count;
    widened[i] = bounds[order[i]] * (below(p, 4) ? 1 : 2);
    WRITE("%s%%v%u", i ? ", " : "", first + (unsigned)order[i]);
  }
  WRITE("] by ");
  write_basis(p, widened, count, below(p, 2));
  WRITE(" : index\n");
  const int merged = below(p, count);
  if (merged && widened[merged] % 2 == 0) {
    widened[merged - 1] *= 2;
    widened[merged] /= 2;
  }
  const unsigned again = write_split(p, joined, widened, count);
  observe(p, below(p, 4) ? again + (unsigned)below(p, count) : first, true);
  if (below(p, 2))
    observe(p, joined, true);
}

// Regions

static void write_ops(program *p, int count);

// The values from `scope` on go out of scope with the region.
static void write_region(program *p, unsigned scope, int yielded) {
  WRITE(" {\n");
  write_ops(p, below(p, 4));
  WRITE("affine.yield");
  for (int i = 0; i < yielded; i++)
    WRITE("%s %%v%u", i ? "," : "", p->values[p->count - 1 - (unsigned)below(p, 3)].name);
  WRITE(" : index%s\n}", yielded > 1 ? ", index" : "");
  p->count = scope;
}

static void write_if(program *p, unsigned name) {
  WRITE("%%v%u = affine.if affine_set<(d0, d1)[s0] : (", name);
  for (int left = 1 + below(p, 2); left--;) {
    write_expression(p, 2);
    WRITE(" %s 0%s", below(p, 4) ? ">=" : "==", left ? ", " : ")>");
  }
  write_inputs(p);
  WRITE(" -> index");
  write_region(p, p->count, 1);
  WRITE(" else");
  write_region(p, p->count, 1);
}

static void write_bound(program *p, const char *keyword, const char *limit) {
  if (below(p, 2)) {
    WRITE("%d", below(p, 4) + (keyword[1] == 'i' ? 1 : -2));
    return;
  }
  WRITE("%s ", keyword);
  write_map(p, 1, limit);
}

static void write_for(program *p, unsigned name) {
  const unsigned counter = p->next_name, scope = p->count, initial = pick(p, false);
  p->next_name += 3;
  WRITE("%%v%u, %%unused%u = affine.for %%v%u = ", name, name, counter);
  write_bound(p, "max", ", -2");
  WRITE(" to ");
  write_bound(p, "min", ", 4");
  WRITE(" step %d", 1 + below(p, 3));
  WRITE(" iter_args(%%v%u = %%v%u, %%v%u = %%v%u) -> (index, index)", counter + 1, initial, counter + 2,
        pick(p, false));
  for (unsigned i = 3; i--;)
    add_value(p, counter + i, !i);
  write_region(p, scope, 2);
}

static void write_parallel(program *p, unsigned name) {
  static const char *const reductions[] = {"addi", "muli", "andi", "ori", "xori", "maxs", "maxu", "mins", "minu"};
  const unsigned symbol = pick(p, true);
  WRITE("%%total%u = affine.parallel (%%i%u, %%j%u) = (-1, max(%%v%u, -2)) to ", name, name, name, pick(p, false));
  WRITE("(min(symbol(%%v%u), 3), 4) step (1, 2) reduce (\"%s\") -> i8 {\n", symbol,
        reductions[below(p, MICA_COUNT(reductions))]);
  WRITE("%%each = affine.apply affine_map<(d0, d1) -> (d0 * 5 + d1)>(%%i%u, %%j%u)\n", name, name);
  WRITE("%%narrow = arith.index_cast %%each : index to i8\naffine.yield %%narrow : i8\n}\n");
  WRITE("%%v%u = arith.index_cast %%total%u : i8 to index", name, name);
}

static void write_holder(program *p) {
  static void (*const writers[])(program * p, unsigned name) = {write_if, write_if, write_for, write_for,
                                                                write_parallel};
  const unsigned name = p->next_name++;
  p->depth++;
  writers[below(p, MICA_COUNT(writers))](p, name);
  p->depth--;
  WRITE("\n");
  observe(p, name, false);
}

static void write_ops(program *p, int count) {
  while (count--) {
    const int kind = below(p, p->depth < DEEPEST ? 6 : 4);
    (kind < 3 ? write_function : kind < 4 ? write_digits : write_holder)(p);
  }
}

const char *write_affine_program(mica_context *context, uint64_t seed) {
  program *p = &(program){.text = mica_buffer_create(mica_context_arena(context)), .seed = seed};
  WRITE("func.func @f(%%v0: index, %%v1: index) -> index {\n%%v2 = arith.constant %d : index\n", below(p, 9) - 3);
  WRITE("%%c2 = arith.constant 2 : index\n%%prime = arith.constant 1000003 : index\n");
  WRITE("%%sum = memref.alloca() : memref<1xindex>\naffine.store %%prime, %%sum[0] : memref<1xindex>\n");
  while (p->next_name < 3)
    add_value(p, p->next_name++, true);
  write_ops(p, 6);
  WRITE("%%result = affine.load %%sum[0] : memref<1xindex>\nreturn %%result : index\n}\n");
  return mica_buffer_text(p->text).data;
}
