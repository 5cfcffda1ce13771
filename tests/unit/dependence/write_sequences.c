// Seeded sequences of loops, conditions and single accesses on a few short rows. The rows have other names: a shifted
// view, and a choice between two of them.
#include "program.h"
#include "writers.h"

enum { DEEPEST = 2 };

// Counters and %n go from 1 to 8, in rows of at least 10.
static void write_place(program *p) {
  const char *row = PICK("%a", "%a", "%a", "%b", "%b", "%c", "%shifted", "%either");
  WRITE("%s[", row);
  if (p->counters && below(p, 4))
    WRITE("%%i%d%s", below(p, p->counters), PICK("", "", "", "", " - 1", " + 1", " floordiv 4", " mod 8"));
  else
    WRITE("%s", PICK("0", "0", "3", "symbol(%n)"));
  WRITE("] : %s\n", strcmp(row, "%shifted") ? "!row" : "!shifted");
}

static void write_load(program *p) {
  const int n = p->next_name++;
  WRITE("%%x%d = affine.load ", n);
  write_place(p);
  WRITE("%%y%d = arith.muli %%v%d, %%v0 : i64\n%%v%d = arith.addi %%x%d, %%y%d : i64\n", n, p->latest, n, n, n);
  p->latest = n;
}

static void write_store(program *p) {
  WRITE("affine.store %%v%d, ", below(p, 3) ? p->latest : 0);
  write_place(p);
}

static void write_ops(program *p, int count);

// Returns the latest value in the region.
static int write_region(program *p) {
  const int latest = p->latest;
  p->depth++;
  write_ops(p, 1 + below(p, 3));
  p->depth--;
  const int inner = p->latest;
  p->latest = latest;
  return inner;
}

static void write_loop(program *p) {
  const int name = p->next_name++, carried = p->next_name++, before = p->latest;
  const bool carries = !below(p, 4);
  if (carries)
    WRITE("%%v%d = ", name);
  WRITE("affine.for %%i%d = %s", p->counters++,
        PICK("1 to 9", "1 to 9", "1 to 8", "2 to 9", "4 to 8", "1 to %n", "2 to %n", "1 to 9 step 2",
             "1 to min affine_map<()[n] -> (n + 1, 7)>()[%n]"));
  if (carries)
    WRITE(" iter_args(%%v%d = %%v%d) -> i64", p->latest = carried, below(p, 2) ? before : 0);
  WRITE(" {\n");
  const int last = write_region(p);
  WRITE(carries ? "affine.yield %%v%d : i64\n}\n" : "}\n", last);
  p->counters--;
  p->latest = carries ? name : before;
}

static void write_if(program *p) {
  WRITE("affine.if affine_set<(i)[n] : (%s)>",
        PICK("i - 4 >= 0", "n - i - 1 >= 0", "i - n == 0", "i - 3 >= 0, 2 - n >= 0"));
  WRITE(p->counters ? "(%%i%d)[%%n] {\n" : "(%%n)[%%n] {\n", p->counters ? below(p, p->counters) : 0);
  write_region(p);
  WRITE("} else {\n");
  write_region(p);
  WRITE("}\n");
}

static void write_copy(program *p) {
  WRITE("memref.copy %s : !row to !row\n", PICK("%a, %b", "%c, %a"));
}

static void write_ops(program *p, int count) {
  static void (*const writers[])(program * p) = {write_load,  write_store, write_load, write_store, write_load,
                                                 write_store, write_loop,  write_loop, write_if,    write_copy};
  while (count--)
    (!p->depth && below(p, 2) ? write_loop : writers[below(p, p->depth < DEEPEST ? MICA_COUNT(writers) : 2)])(p);
}

static const char *write_sequences(mica_context *context, uint64_t seed) {
  program *p = &(program){.text = mica_buffer_create(mica_context_arena(context)), .seed = seed, .next_name = 1};
  WRITE("!row = memref<11xi64>\n!shifted = memref<10xi64, strided<[1], offset: 1>>\n"
        "func.func @f(%%n: index) -> i64 {\n%%v0 = arith.constant 1000003 : i64\n"
        "%%c0 = arith.constant 0 : index\n%%c1 = arith.constant 1 : index\n%%c11 = arith.constant 11 : index\n"
        "%%a = memref.alloca() : !row\n%%b = memref.alloca() : !row\n%%c = memref.alloca() : !row\n"
        "%%shifted = memref.subview %%a[1] [10] [1] : !row to !shifted\n%%is_one = arith.cmpi eq, %%n, %%c1 : index\n"
        "%%either = scf.if %%is_one -> !row { scf.yield %%b : !row } else { scf.yield %%c : !row }\n"
        "scf.for %%k = %%c0 to %%c11 step %%c1 {\n%%x = arith.index_cast %%k : index to i64\n"
        "%%y = arith.xori %%x, %%v0 : i64\n%%z = arith.muli %%y, %%y : i64\n"
        "memref.store %%x, %%a[%%k] : !row\nmemref.store %%y, %%b[%%k] : !row\nmemref.store %%z, %%c[%%k] : !row\n}\n");
  write_ops(p, 10);
  WRITE("%%all = scf.for %%k = %%c0 to %%c11 step %%c1 iter_args(%%h = %%v%d) -> i64 {\n"
        "%%x = memref.load %%a[%%k] : !row\n%%y = memref.load %%b[%%k] : !row\n%%z = memref.load %%c[%%k] : !row\n"
        "%%r = arith.addi %%h, %%x : i64\n%%s = arith.xori %%r, %%y : i64\n%%t = arith.muli %%s, %%v0 : i64\n"
        "%%u = arith.subi %%t, %%z : i64\nscf.yield %%u : i64\n}\nreturn %%all : i64\n}\n",
        p->latest);
  return mica_buffer_text(p->text).data;
}

const writer sequences = {write_sequences, {1, 3, 8}, 3, .changed_one_in = 3};
