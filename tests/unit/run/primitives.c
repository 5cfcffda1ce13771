// Each primitive and shortcut does what its op's hooks do, on numbers at the edges and on poison.
#include "both_ways.h"
#include "fixture.h"

// Writes a function of %a, %b and %c that returns %r. Each `T` stands for the type.
static void write_function(source *to, const char *type, const char *result, const char *body) {
  char text[1024];
  snprintf(text, sizeof text, "(%%a: T, %%b: T, %%c: T) -> %s {\n%s\nreturn %%r : %s\n}\n", result, body, result);
  fprintf(to->out, "func.func @f%d", to->functions++);
  for (const char *next = text; *next; next++)
    *next == 'T' ? fputs(type, to->out) : fputc(*next, to->out);
}

static const char *const integers[] = {"i1", "i8", "i37", "i64"};

TEST_IN_CONTEXT(quick_arithmetic_agrees_with_the_hooks) {
  static const char *const on_integers[] = {
      "%r = arith.addi %a, %b : T",  "%r = arith.subi %a, %b : T",  "%r = arith.muli %a, %b : T",
      "%r = arith.divsi %a, %b : T", "%r = arith.remsi %a, %b : T", "%r = arith.andi %a, %b : T",
      "%r = arith.ori %a, %b : T",   "%r = arith.xori %a, %b : T",  "%r = arith.addi %a, %b overflow<nsw> : T"};
  static const char *const on_floats[] = {"%r = arith.addf %a, %b : T", "%r = arith.subf %a, %b : T",
                                          "%r = arith.mulf %a, %b : T", "%r = arith.divf %a, %b : T",
                                          "%r = arith.mulf %a, %b fastmath<ninf> : T"};
  source to = {0};
  to.out = open_memstream(&to.text, &to.size);
  for (size_t i = 0; i < MICA_COUNT(integers); i++) {
    for (size_t j = 0; j < MICA_COUNT(on_integers); j++)
      write_function(&to, integers[i], "T", on_integers[j]);
    write_function(&to, integers[i], "f64", "%r = arith.sitofp %a : T to f64");
    write_function(&to, integers[i], "index", "%r = arith.index_cast %a : T to index");
    write_function(&to, integers[i], "T",
                   "%i = arith.index_cast %a : T to index\n%r = arith.index_cast %i : index to T");
  }
  for (size_t j = 0; j < MICA_COUNT(on_floats); j++) {
    write_function(&to, "f64", "T", on_floats[j]);
    write_function(&to, "f32", "T", on_floats[j]);
  }
  write_function(&to, "i40", "i50", "%r = arith.extsi %a : T to i50");
  write_function(&to, "i40", "i9", "%r = arith.trunci %a : T to i9");
  ck_assert_uint_eq(compare_both_ways(context, &to, 60), 16);
}

TEST_IN_CONTEXT(quick_comparisons_agree_with_the_hooks_whatever_uses_them) {
  static const char *const predicates[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
  static const char *const uses[] = {
      "%r = arith.xori %holds, %yes : i1",
      "cf.assert %holds, \"no\"\n%r = arith.constant true",
      "cf.assert %holds, \"no\"\n%r = arith.andi %holds, %yes : i1",
      "cf.cond_br %holds, ^end(%yes : i1), ^end(%no : i1)\n^end(%r: i1):",
      "%r = scf.if %holds -> i1 { scf.yield %holds : i1 } else { scf.yield %no : i1 }",
  };
  source to = {0};
  to.out = open_memstream(&to.text, &to.size);
  for (size_t i = 0; i < MICA_COUNT(predicates) * MICA_COUNT(uses); i++) {
    char body[256];
    snprintf(body, sizeof body,
             "%%yes = arith.constant true\n%%no = arith.constant false\n%%holds = arith.cmpi %s, %%a, %%b : T\n%s",
             predicates[i % MICA_COUNT(predicates)], uses[i / MICA_COUNT(predicates)]);
    for (size_t j = 0; j < MICA_COUNT(integers); j++)
      write_function(&to, integers[j], "i1", body);
  }
  ck_assert_uint_eq(compare_both_ways(context, &to, 20), 6);
}

TEST_IN_CONTEXT(quick_counters_agree_with_the_hook) {
  source to = {0};
  to.out = open_memstream(&to.text, &to.size);
  for (size_t i = 0; i < MICA_COUNT(integers); i++) {
    write_function(&to, integers[i], "T",
                   "%r = scf.for %i = %a to %b step %c iter_args(%x = %c) -> T : T { scf.yield %i : T }");
    write_function(&to, integers[i], "T",
                   "%r = scf.for unsigned %i = %a to %b step %c iter_args(%x = %c) -> T : T { scf.yield %i : T }");
  }
  ck_assert_uint_eq(compare_both_ways(context, &to, 150), 1);
}

TEST_IN_CONTEXT(quick_accesses_agree_with_the_hooks) {
  static const char *const bodies[] = {
      "%m = memref.alloc() : memref<T>\nmemref.store %a, %m[] : memref<T>\n%r = memref.load %m[] : memref<T>",
      "%m = memref.alloc() : memref<4xT>\nmemref.store %c, %m[%a] : memref<4xT>\n%r = memref.load %m[%b] : memref<4xT>",
      "%m = memref.alloc() : memref<5x3xT>\nmemref.store %c, %m[%a, %a] : memref<5x3xT>\n"
      "%r = memref.load %m[%b, %a] : memref<5x3xT>",
      "%m = memref.alloc() : memref<5xT>\nmemref.store %a, %m[%a] : memref<5xT>\n"
      "memref.store %b, %m[%a] : memref<5xT>\n%r = memref.load %m[%a] : memref<5xT>",
      "%m = memref.alloc() : memref<5xT, strided<[2]>>\nmemref.store %b, %m[%a] : memref<5xT, strided<[2]>>\n"
      "%r = memref.load %m[%a] : memref<5xT, strided<[2]>>",
      "%m = memref.alloc() : memref<4xT>\nmemref.dealloc %m : memref<4xT>\n%r = memref.load %m[%a] : memref<4xT>",
      "%m = ub.poison : memref<4xT>\n%r = memref.load %m[%a] : memref<4xT>",
      // Each turn frees its own stack memory, and none that is older.
      "%m = memref.alloca() : memref<T>\n%z = index.constant 0\n%one = index.constant 1\n%n = index.and %a, %one\n"
      "%last = scf.for %i = %z to %n step %one iter_args(%old = %m) -> memref<T> {\n"
      "%new = memref.alloca() : memref<T>\nmemref.store %b, %old[] : memref<T>\nscf.yield %new : memref<T>\n}\n"
      "%r = memref.load %last[] : memref<T>",
      "%m = memref.alloca() : memref<T>\n%z = index.constant 0\n%one = index.constant 1\n"
      "scf.for %i = %z to %one step %one {\n%new = memref.alloca() : memref<T>\nmemref.store %b, %m[] : memref<T>\n}\n"
      "%r = memref.load %m[] : memref<T>",
  };
  source to = {0};
  to.out = open_memstream(&to.text, &to.size);
  for (size_t i = 0; i < MICA_COUNT(bodies); i++)
    write_function(&to, "index", "T", bodies[i]);
  ck_assert_uint_eq(compare_both_ways(context, &to, 100), 3);
}
