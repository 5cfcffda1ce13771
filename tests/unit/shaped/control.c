// Whole programs: branches, loops, calls and cells around the ops of a theme, which give each pass something to do.
#include "author.h"

#include <limits.h>

enum { DEEPEST = 2, MAIN_STATEMENTS = 12 };

int enter(author *a) {
  a->depth++;
  return a->live_count;
}

void leave(author *a, int mark) {
  a->depth--;
  a->live_count = mark;
}

value digest(author *a, int mark) {
  const int end = a->live_count;
  value sum = pick(a, NUMBER);
  for (int i = mark; i < end; i++) {
    value term = a->live[i];
    if (term.form.kind == SIZE || term.form.kind > NUMBER)
      continue;
    if (term.form.kind != NUMBER)
      term = define(a, sum.form, "arith.index_cast %s : index to $", term.name);
    const value scaled = define(a, sum.form, "arith.muli %s, %%factor : $", sum.name);
    sum = define(a, sum.form, "arith.addi %s, %s : $", scaled.name, term.name);
  }
  return sum;
}

const char *condition(author *a) {
  const char *name = declare(a, SCALAR(NUMBER)).name, *bit = index_below(a, 2);
  line(a, "%s = arith.index_cast %s : index to i1", name, bit);
  return name;
}

// What is passed along is one value of the theme's kind, and a number that sums up the rest.
static value pick_carried(author *a) {
  const value chosen = pick(a, a->theme->carried);
  return chosen.form.kind == MEMREF ? cast_to(a, chosen, loosened(chosen.form)) : chosen;
}

static void finish_region(author *a, int mark, const char *terminator, value like) {
  statements(a, 1 + below(a, 3));
  const value last = pick_typed(a, like.form), carried = like.form.kind == MEMREF ? last : altered(a, last);
  line(a, "%s %s, %s : %s, i32\n}", terminator, one_in(a, 2) ? last.name : carried.name, digest(a, mark).name,
       like.type);
  leave(a, mark);
}

static void branch(author *a) {
  const value result = declare(a, pick_carried(a).form), sum = declare(a, SCALAR(NUMBER));
  line(a, "%s, %s = scf.if %s -> (%s, i32) {", result.name, sum.name, condition(a), result.type);
  finish_region(a, enter(a), "scf.yield", result);
  line(a, "else {");
  finish_region(a, enter(a), "scf.yield", result);
  offer(a, result), offer(a, sum);
}

static void loop(author *a) {
  const value start = pick_carried(a), result = declare(a, start.form), sum = declare(a, SCALAR(NUMBER));
  const char *bounds = text(a, "%s to %s", index_of(a, below(a, 2)), index_of(a, below(a, 4))), *step = index_of(a, 1);
  const int mark = enter(a);
  const value counter = offer(a, declare(a, SCALAR(INDEX))), partial = offer(a, declare(a, sum.form));
  line(a, "%s, %s = scf.for %s = %s step %s iter_args(%s = %s, %s = %%unknown) -> (%s, i32) {", result.name, sum.name,
       counter.name, bounds, step, offer(a, declare(a, start.form)).name, start.name, partial.name, start.type);
  finish_region(a, mark, "scf.yield", result);
  offer(a, result), offer(a, sum);
}

static void allocation_scope(author *a) {
  const value result = declare(a, pick_carried(a).form), sum = declare(a, SCALAR(NUMBER));
  line(a, "%s, %s = memref.alloca_scope -> (%s, i32) {", result.name, sum.name, result.type);
  finish_region(a, enter(a), "memref.alloca_scope.return", result);
  offer(a, result), offer(a, sum);
}

void start_function(author *a) {
  a->body = mica_buffer_create(a->arena);
  line(a, "%%cell = memref.get_global @zero : memref<index>\n%%zero = memref.load %%cell[] : memref<index>");
  line(a, "%%unknown = arith.index_cast %%zero : index to i32\n%%factor = arith.constant 31 : i32");
}

static void call(author *a) {
  const value given = pick_carried(a), number = pick(a, NUMBER);
  const value result = declare(a, given.form), sum = declare(a, number.form);
  const int id = ++a->last_name, first_live = a->first_live, mark = a->first_live = enter(a);
  line(a, "%s, %s = func.call @f%d(%s, %s) : (%s, i32) -> (%s, i32)", result.name, sum.name, id, given.name,
       number.name, given.type, given.type);
  mica_buffer *caller = a->body;
  const value input = offer(a, declare(a, given.form)), other = offer(a, declare(a, number.form));
  start_function(a);
  finish_region(a, mark, "return", given);
  mica_buffer_printf(a->symbols, "func.func private @f%d(%s: %s, %s: i32) -> (%s, i32) {\n%s", id, input.name,
                     input.type, other.name, input.type, mica_buffer_text(a->body).data);
  a->body = caller;
  a->first_live = first_live;
  offer(a, result), offer(a, sum);
}

static void through_cell(author *a) {
  const value stored = pick(a, a->theme->carried == VECTOR ? VECTOR : NUMBER);
  const char *cell = declare(a, stored.form).name, *dialect = ONE_OF(a, "memref", "memref", "affine");
  line(a, "%s = memref.alloca() : memref<%s>", cell, stored.type);
  line(a, "memref.store %s, %s[] : memref<%s>", stored.name, cell, stored.type);
  statements(a, below(a, 2));
  if (one_in(a, 2))
    line(a, "%s.store %s, %s[] : memref<%s>", dialect, altered(a, stored).name, cell, stored.type);
  define(a, stored.form, "%s.load %s[] : memref<$>", dialect, cell);
}

// A chain of six complex numbers, and the bits of a part of each.
static void through_complex(author *a) {
  const char *z = declare(a, SCALAR(NUMBER)).name;
  const value real = pick(a, NUMBER), imaginary = pick(a, NUMBER);
  line(a, "%s_re = arith.sitofp %s : i32 to f64\n%s_im = arith.sitofp %s : i32 to f64", z, real.name, z,
       imaginary.name);
  line(a, "%s_0 = complex.create %s_re, %s_im : complex<f64>", z, z, z);
  line(a, "%s_1 = complex.constant [%s] : complex<f64>", z,
       ONE_OF(a, "0.0, 0.0", "1.0, 0.0", "-0.0, 0.1", "1.0e20, 2.0"));
  for (int i = 2; i < 5; i++)
    if (one_in(a, 3))
      line(a, "%s_%d = complex.%s %s_%d : complex<f64>", z, i, ONE_OF(a, "neg", "conj"), z, i > 2 ? i - 1 : 0);
    else
      line(a, "%s_%d = complex.%s %s_%d, %s_%d : complex<f64>", z, i, ONE_OF(a, "add", "sub", "mul"), z,
           i > 2 ? i - 1 : 0, z, below(a, 2));
  line(a, "%s_bits = complex.bitcast %s_4 : complex<f64> to i128", z, z);
  line(a, "%s_5 = complex.bitcast %s_bits : i128 to complex<f64>", z, z);
  for (int i = 0; i < 6; i++) {
    line(a, "%s_part%d = complex.%s %s_%d : complex<f64>", z, i, ONE_OF(a, "re", "im"), z, i);
    line(a, "%s_narrow%d = arith.truncf %s_part%d : f64 to f32", z, i, z, i);
    define(a, real.form, "arith.bitcast %s_narrow%d : f32 to $", z, i);
  }
}

void borrow(author *a, const theme *other) {
  int choices = 1;
  while (other->makers[choices])
    choices++;
  other->makers[(one_in(a, 4) ? below(a, choices) : a->favourites[below(a, FAVOURITES)]) % choices](a);
}

void statements(author *a, int count) {
  static const maker common[] = {branch, loop, loop, call, call, allocation_scope, through_cell, through_complex};
  while (count--) {
    if (a->depth < DEEPEST && one_in(a, 7))
      common[below(a, MICA_COUNT(common))](a);
    else
      borrow(a, a->theme);
    const value last = a->live_count > a->first_live ? a->live[a->live_count - 1] : (value){0};
    if ((last.form.kind == TENSOR || last.form.kind == MEMREF) && one_in(a, 4))
      inspect(a, last);
  }
}

// Memory may be on the stack, so a copy of it is returned.
static value lasting(author *a, value local) {
  if (local.form.kind != MEMREF)
    return local;
  const value copy = define(a, made_static(as_kind(local.form, MEMREF)), "memref.alloc() : $");
  line(a, "memref.copy %s, %s : %s to %s", local.name, copy.name, local.type, copy.type);
  return copy;
}

// Not every value is returned, since some patterns want an op to have one use, and some passes none.
const char *write_program(mica_arena *arena, const theme *about, uint64_t seed) {
  author *a = mica_arena_allocate_uninitialized(arena, sizeof *a);
  *a = (author){arena, about, seed, .symbols = mica_buffer_create(arena)};
  mica_buffer_printf(a->symbols, "memref.global @zero : memref<index> = dense<0>\n");
  for (int i = 0; i < FAVOURITES; i++)
    a->favourites[i] = below(a, INT_MAX);
  start_function(a);
  statements(a, MAIN_STATEMENTS);
  const char *names = "%unknown", *types = "i32";
  for (int i = a->live_count; i--;)
    if (a->live[i].form.kind != SIZE && one_in(a, 2)) {
      const value result = lasting(a, a->live[i]);
      names = extend(a, names, "%s", result.name);
      types = extend(a, types, "%s", result.type);
    }
  mica_buffer_printf(a->symbols, "func.func @main() -> (%s) {\n%sreturn %s : %s\n}\n", types,
                     mica_buffer_text(a->body).data, names, types);
  return mica_buffer_text(a->symbols).data;
}
