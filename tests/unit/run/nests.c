// Flattened loops and conditionals do what their hooks do. Seeded nests pass three values round in any order, which
// tries each way for values to share slots.
#include "both_ways.h"
#include "fixture.h"

typedef struct weaver {
  FILE *out;
  uint64_t seed;
  int names, visible[256], visible_count;
} weaver;

#define THREE "i64, i64, i64"

static int define(weaver *nest) {
  return nest->visible[nest->visible_count++] = nest->names++;
}

static int pick(weaver *nest) {
  const uint64_t reach = random_below(&nest->seed, 4) && nest->visible_count > 5 ? 5 : (uint64_t)nest->visible_count;
  return nest->visible[nest->visible_count - 1 - (int)random_below(&nest->seed, reach)];
}

// The latest three in their order, or any.
static void pass_three(weaver *nest, const char *before, const char *after) {
  const bool is_straight = random_below(&nest->seed, 2);
  fputs(before, nest->out);
  for (int i = 0; i < 3; i++)
    fprintf(nest->out, "%s%%v%d", i ? ", " : " ",
            is_straight ? nest->visible[nest->visible_count - 3 + i] : pick(nest));
  fprintf(nest->out, " : " THREE "\n%s", after);
}

static void start_three(weaver *nest) {
  const int initial[] = {pick(nest), pick(nest), pick(nest)};
  for (int i = 0; i < 3; i++)
    fprintf(nest->out, "%s%%v%d = %%v%d", i ? ", " : "(", define(nest), initial[i]);
  fputs(")", nest->out);
}

static void weave_block(weaver *nest, int depth);

static void weave_if(weaver *nest, int depth, int condition) {
  const int outside = nest->visible_count;
  fprintf(nest->out, "scf.if %%c%d -> (" THREE ") {\n", condition);
  weave_block(nest, depth);
  pass_three(nest, "scf.yield", "} else {\n");
  nest->visible_count = outside;
  weave_block(nest, depth);
  pass_three(nest, "scf.yield", "}\n");
}

static void weave_for(weaver *nest, int depth) {
  const int counter = nest->names++;
  fprintf(nest->out, "scf.for %%v%d = %%zero to %%three step %%one iter_args", counter);
  start_three(nest);
  fputs(" -> (" THREE ") : i64 {\n", nest->out);
  if (random_below(&nest->seed, 2))
    nest->visible[nest->visible_count++] = counter;
  weave_block(nest, depth);
  pass_three(nest, "scf.yield", "}\n");
}

// It turns while the fuel in memory lasts.
static void weave_while(weaver *nest, int depth) {
  const int outside = nest->visible_count;
  fputs("scf.while ", nest->out);
  start_three(nest);
  fputs(" : (" THREE ") -> (" THREE ") {\n", nest->out);
  weave_block(nest, depth);
  fputs("%old = memref.load %fuel[] : memref<i64>\n%new = arith.subi %old, %one : i64\n"
        "memref.store %new, %fuel[] : memref<i64>\n%more = arith.cmpi sgt, %new, %zero : i64\n",
        nest->out);
  pass_three(nest, "scf.condition(%more)", "} do {\n^body");
  nest->visible_count = outside;
  for (int i = 0; i < 3; i++)
    fprintf(nest->out, "%s%%v%d: i64%s", i ? ", " : "(", define(nest), i < 2 ? "" : "):\n");
  weave_block(nest, depth);
  pass_three(nest, "scf.yield", "}\n");
}

static void weave_nest(weaver *nest, int depth) {
  const int outside = nest->visible_count, first = (nest->names += 3) - 3, lhs = pick(nest), rhs = pick(nest);
  const uint64_t kind = random_below(&nest->seed, 3);
  if (!kind)
    fprintf(nest->out, "%%c%d = arith.cmpi slt, %%v%d, %%v%d : i64\n", first, lhs, rhs);
  fprintf(nest->out, "%%v%d, %%v%d, %%v%d = ", first, first + 1, first + 2);
  if (kind)
    (kind == 1 ? weave_for : weave_while)(nest, depth + 1);
  else
    weave_if(nest, depth + 1, first);
  nest->visible_count = outside;
  for (int i = 0; i < 3; i++)
    nest->visible[nest->visible_count++] = first + i;
}

static void weave_block(weaver *nest, int depth) {
  static const char *const ops[] = {"addi", "subi", "xori", "maxui"};
  for (uint64_t count = random_below(&nest->seed, 3) + !depth; count--;) {
    const int lhs = pick(nest), rhs = pick(nest), name = nest->names;
    const uint64_t roll = random_below(&nest->seed, depth < 3 ? 10 : 5);
    if (roll < MICA_COUNT(ops))
      fprintf(nest->out, "%%v%d = arith.%s %%v%d, %%v%d : i64\n", define(nest), ops[roll], lhs, rhs);
    else if (roll == MICA_COUNT(ops))
      fprintf(nest->out,
              "%%i%d = arith.index_cast %%v%d : i64 to index\n%%v%d = arith.index_cast %%i%d : index to i64\n", name,
              lhs, define(nest), name);
    else
      weave_nest(nest, depth);
  }
}

TEST_IN_CONTEXT(flattened_nests_agree_with_the_hooks) {
  source to = {0};
  to.out = open_memstream(&to.text, &to.size);
  for (int i = 0; i < 150; i++) {
    weaver nest = {to.out, .seed = (uint64_t)i + 1, .names = 3, .visible = {0, 1, 2}, .visible_count = 3};
    fprintf(to.out, "func.func @f%d(%%v0: i64, %%v1: i64, %%v2: i64) -> (" THREE ") {\n", i);
    fputs("%zero = arith.constant 0 : i64\n%one = arith.constant 1 : i64\n%three = arith.constant 3 : i64\n"
          "%fuel = memref.alloca() : memref<i64>\n%full = arith.constant 5 : i64\n"
          "memref.store %full, %fuel[] : memref<i64>\n",
          to.out);
    weave_block(&nest, 0);
    pass_three(&nest, "return", "}\n");
  }
  ck_assert_uint_ge(compare_both_ways(context, &to, 6), 9);
}
