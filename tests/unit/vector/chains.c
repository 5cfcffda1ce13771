// Seeded random chains of ops that move elements give the same elements after each pass that rewrites them.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/run.h>

enum { PROGRAMS = 400, OPS = 7, MOST_VALUES = 256, MOST_RANK = 4, MOST_ELEMENTS = 48 };

// A shape of no dimensions is that of a scalar.
typedef struct shape {
  int rank, sizes[MOST_RANK];
} shape;

typedef struct program {
  mica_arena *arena;
  uint64_t seed;
  mica_buffer *body;
  shape shapes[MOST_VALUES]; // Of %v0, %v1 and so on. Their elements are i8.
  int count;
} program;

#define WRITE(p, ...) mica_buffer_printf((p)->body, __VA_ARGS__)

static int below(program *p, int bound) {
  return (int)random_below(&p->seed, (uint64_t)bound);
}

static int element_count(shape s) {
  int count = 1;
  for (int i = 0; i < s.rank; i++)
    count *= s.sizes[i];
  return count;
}

static shape without_leading(shape s, int dropped) {
  shape rest = {.rank = s.rank - dropped};
  memcpy(rest.sizes, s.sizes + dropped, (size_t)rest.rank * sizeof *s.sizes);
  return rest;
}

static const char *type(const program *p, shape s) {
  mica_buffer *text = mica_buffer_create(p->arena);
  mica_buffer_printf(text, "%s", s.rank ? "vector<" : "");
  for (int i = 0; i < s.rank; i++)
    mica_buffer_printf(text, "%dx", s.sizes[i]);
  mica_buffer_printf(text, "i8%s", s.rank ? ">" : "");
  return mica_buffer_text(text).data;
}

// With `has_values`, some entries are the argument %i instead.
static const char *list(program *p, const int *numbers, int count, bool has_values) {
  mica_buffer *text = mica_buffer_create(p->arena);
  mica_buffer_printf(text, "[");
  for (int i = 0; i < count; i++)
    if (has_values && !below(p, 5))
      mica_buffer_printf(text, "%s%%i", i ? ", " : "");
    else
      mica_buffer_printf(text, "%s%d", i ? ", " : "", numbers[i]);
  mica_buffer_printf(text, "]");
  return mica_buffer_text(text).data;
}

static int define(program *p, shape s) {
  WRITE(p, "\n  %%v%d = ", p->count);
  p->shapes[p->count] = s;
  return p->count++;
}

// Mostly a recent value, or else a constant whose elements differ.
static int value_of(program *p, shape s) {
  for (int i = p->count - 1; i >= 0; i--)
    if (strcmp(type(p, p->shapes[i]), type(p, s)) == 0 && below(p, 4))
      return i;
  const int constant = define(p, s);
  if (!below(p, 6)) {
    WRITE(p, "ub.poison");
  } else if (s.rank) {
    WRITE(p, "arith.constant dense<\"0x");
    for (int i = 0; i < element_count(s); i++)
      WRITE(p, "%02X", below(p, 256));
    WRITE(p, "\">");
  } else {
    WRITE(p, "arith.constant %d", below(p, 100));
  }
  WRITE(p, " : %s", type(p, s));
  return constant;
}

// Each of these adds an op on the vector %vN, which has the shape `s`.

static void add_broadcast(program *p, int vector, shape s) {
  const int source = below(p, 4) ? vector : value_of(p, s = (shape){0});
  shape wide = {s.rank < MOST_RANK && (!s.rank || below(p, 2)), {1 + below(p, 3)}};
  for (int i = 0; i < s.rank; i++)
    wide.sizes[wide.rank++] = s.sizes[i] == 1 ? 1 + below(p, 2) : s.sizes[i];
  define(p, wide);
  WRITE(p, "vector.broadcast %%v%d : %s to %s", source, type(p, s), type(p, wide));
}

static void add_shape_cast(program *p, int vector, shape s) {
  shape cast = {.rank = 1 + below(p, MOST_RANK)};
  int left = element_count(s);
  for (int i = cast.rank - 1; i > 0; left /= cast.sizes[i--])
    do
      cast.sizes[i] = 1 + below(p, 4);
    while (left % cast.sizes[i]);
  cast.sizes[0] = left;
  define(p, cast);
  WRITE(p, "vector.shape_cast %%v%d : %s to %s", vector, type(p, s), type(p, cast));
}

static void add_transpose(program *p, int vector, shape s) {
  int order[MOST_RANK] = {0};
  for (int i = 0; i < s.rank; i++) {
    const int other = below(p, i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  shape turned = s;
  for (int i = 0; i < s.rank; i++)
    turned.sizes[i] = s.sizes[order[i]];
  define(p, turned);
  WRITE(p, "vector.transpose %%v%d, %s : %s to %s", vector, list(p, order, s.rank, false), type(p, s), type(p, turned));
}

static void add_extract_or_insert(program *p, int vector, shape s) {
  const int count = below(p, s.rank + 1);
  int entries[MOST_RANK] = {0};
  for (int i = 0; i < count; i++)
    entries[i] = below(p, 30) ? below(p, s.sizes[i]) : -1;
  const char *position = list(p, entries, count, true);
  const shape part = without_leading(s, count);
  if (below(p, 2)) {
    define(p, part);
    WRITE(p, "vector.extract %%v%d%s : %s from %s", vector, position, type(p, part), type(p, s));
    return;
  }
  const int stored = value_of(p, part);
  define(p, s);
  WRITE(p, "vector.insert %%v%d, %%v%d %s : %s into %s", stored, vector, position, type(p, part), type(p, s));
}

static void add_slice(program *p, int vector, shape s) {
  static const int ones[MOST_RANK] = {1, 1, 1, 1};
  shape box = s;
  int starts[MOST_RANK] = {0};
  for (int i = 0; i < s.rank; i++) {
    box.sizes[i] = below(p, 2) ? s.sizes[i] : 1 + below(p, s.sizes[i]);
    starts[i] = below(p, s.sizes[i] - box.sizes[i] + 1);
  }
  const char *offsets = list(p, starts, s.rank, false);
  if (below(p, 2)) {
    define(p, box);
    WRITE(p, "vector.extract_strided_slice %%v%d {offsets = %s, sizes = %s, strides = %s} : %s to %s", vector, offsets,
          list(p, box.sizes, s.rank, false), list(p, ones, s.rank, false), type(p, s), type(p, box));
    return;
  }
  box = without_leading(box, below(p, s.rank));
  const int stored = value_of(p, box);
  define(p, s);
  WRITE(p, "vector.insert_strided_slice %%v%d, %%v%d {offsets = %s, strides = %s} : %s into %s", stored, vector,
        offsets, list(p, ones, box.rank, false), type(p, box), type(p, s));
}

// The rows often form a progression, since that is what patterns look for.
static void add_shuffle(program *p, int vector, shape s) {
  const int other = value_of(p, s), start = below(p, 2 * s.sizes[0]), stride = below(p, 3);
  shape mixed = s;
  int rows[4];
  mixed.sizes[0] = 1 + below(p, 4);
  for (int i = 0; i < mixed.sizes[0]; i++)
    rows[i] = below(p, 6) ? (start + i * stride) % (2 * s.sizes[0]) : below(p, 2 * s.sizes[0]) - 1;
  define(p, mixed);
  WRITE(p, "vector.shuffle %%v%d, %%v%d %s : %s, %s", vector, other, list(p, rows, mixed.sizes[0], false), type(p, s),
        type(p, s));
}

static void add_interleave_or_deinterleave(program *p, int vector, shape s) {
  shape result = s;
  if (s.sizes[s.rank - 1] % 2 || below(p, 2)) {
    const int other = value_of(p, s);
    result.sizes[s.rank - 1] *= 2;
    define(p, result);
    WRITE(p, "vector.interleave %%v%d, %%v%d : %s -> %s", vector, other, type(p, s), type(p, result));
    return;
  }
  result.sizes[s.rank - 1] /= 2;
  WRITE(p, "\n  %%v%d, %%v%d = vector.deinterleave %%v%d : %s -> %s", p->count, p->count + 1, vector, type(p, s),
        type(p, result));
  p->shapes[p->count++] = result;
  p->shapes[p->count++] = result;
}

static void add_elements(program *p, int vector, shape s) {
  const int count = element_count(s), parts = p->count, start = below(p, 2) ? 0 : below(p, count);
  const int stride = below(p, 2) ? 1 : below(p, 4);
  const shape built = without_leading(s, below(p, s.rank));
  WRITE(p, "\n  %%e%d:%d = vector.to_elements %%v%d : %s", parts, count, vector, type(p, s));
  define(p, built);
  WRITE(p, "vector.from_elements ");
  for (int i = 0; i < element_count(built); i++)
    WRITE(p, "%s%%e%d#%d", i ? ", " : "", parts, (start + i * stride) % count);
  WRITE(p, " : %s", type(p, built));
}

static void add_op(program *p) {
  static void (*const makers[])(program *, int, shape) = {
      add_broadcast, add_shape_cast, add_transpose, add_extract_or_insert,         add_extract_or_insert,
      add_slice,     add_shuffle,    add_elements,  add_interleave_or_deinterleave};
  int vector = below(p, 4) ? p->count - 1 : below(p, p->count);
  while (!p->shapes[vector].rank || element_count(p->shapes[vector]) > MOST_ELEMENTS)
    vector--;
  makers[below(p, MICA_COUNT(makers))](p, vector, p->shapes[vector]);
}

// A function of an index, which returns every value. Its first is a constant or, in most programs, unknown to folds.
static const char *make_program(mica_arena *arena, uint64_t seed) {
  program p = {arena, seed, .body = mica_buffer_create(arena)};
  shape s = {.rank = 1 + below(&p, 3)};
  for (int i = 0; i < s.rank; i++)
    s.sizes[i] = 1 + below(&p, s.rank < 3 ? 4 : 3);
  value_of(&p, s);
  if (below(&p, 5)) {
    define(&p, s);
    WRITE(&p, "func.call @hide(%%v0) : (%s) -> %s", type(&p, s), type(&p, s));
  }
  for (int i = 0; i < OPS; i++)
    add_op(&p);
  mica_buffer *types = mica_buffer_create(arena), *text = mica_buffer_create(arena);
  for (int i = 0; i < p.count; i++) {
    WRITE(&p, "%s%%v%d", i ? ", " : "\n  return ", i);
    mica_buffer_printf(types, "%s%s", i ? ", " : "", type(&p, p.shapes[i]));
  }
  mica_buffer_printf(text, "func.func @f(%%i: index) -> (%s) {%s : %s\n}\n", mica_buffer_text(types).data,
                     mica_buffer_text(p.body).data, mica_buffer_text(types).data);
  mica_buffer_printf(text, "func.func @hide(%%v: %s) -> %s {\n  return %%v : %s\n}", type(&p, s), type(&p, s),
                     type(&p, s));
  return mica_buffer_text(text).data;
}

static bool refines(const mica_datum *after, const mica_datum *before) {
  if (before->kind != MICA_DATUM_ARRAY)
    return before->kind == MICA_DATUM_POISON ||
           (after->kind == MICA_DATUM_NUMBER && mica_number_equal(&after->as.number, &before->as.number));
  for (uint64_t i = 0; i < mica_array_count(before->as.array); i++) {
    mica_datum was, is = {0};
    mica_array_get(before->as.array, i, &was);
    if (after->kind == MICA_DATUM_ARRAY)
      mica_array_get(after->as.array, i, &is);
    if (!refines(&is, &was))
      return false;
  }
  return true;
}

// Returns whether the passes changed the program.
static bool check_program(mica_context *context, const char *text, const char *passes) {
  mica_op *original = parse(context, text), *changed = mica_op_clone(original, NULL);
  ck_assert_msg(mica_op_run_passes(changed, passes), "%s\n%.3000s", take_diagnostics(context), text);
  const mica_op *before = find(original, "func.func"), *after = find(changed, "func.func");
  for (int64_t index = 0; index < 3; index++) {
    mica_machine *first = mica_machine_create(context, NULL), *second = mica_machine_create(context, NULL);
    mica_datum argument = {.kind = MICA_DATUM_NUMBER}, wanted[MOST_VALUES] = {0}, got[MOST_VALUES] = {0};
    mica_int_set(&argument.as.number, 64, index);
    ck_assert(mica_machine_call(first, before, &argument, wanted) == MICA_RUN_FINISHED &&
              mica_machine_call(second, after, &argument, got) == MICA_RUN_FINISHED);
    for (size_t i = 0; i < MOST_VALUES; i++)
      if (!refines(&got[i], &wanted[i]))
        ck_abort_msg("%s changes %%v%zu on %d:\n%.1900s\n%.1900s", passes, i, (int)index, text, text_of(after));
    mica_machine_destroy(first);
    mica_machine_destroy(second);
  }
  return strcmp(text_of(before), text_of(after)) != 0;
}

static void check_programs(mica_context *context, const char *passes) {
  size_t changed = 0;
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++)
    changed += check_program(context, make_program(mica_context_arena(context), seed), passes);
  ck_assert_uint_gt(changed, PROGRAMS / 10);
}

TEST_IN_CONTEXT(folds_and_patterns_keep_every_element) {
  check_programs(context, "canonicalize");
}

TEST_IN_CONTEXT(sccp_keeps_every_element) {
  check_programs(context, "sccp");
}

TEST_IN_CONTEXT(ranges_keep_every_element) {
  check_programs(context, "int-range-optimizations");
}

TEST_IN_CONTEXT(the_tables_have_no_mistakes) {
  ck_assert_msg(mica_dialect_check(mica_dialect_find(context, "vector")), "%s", take_diagnostics(context));
}
