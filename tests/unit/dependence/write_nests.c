// Seeded nests of loops on two names for one grid and a second grid. Their bounds may be symbols, steps, other counters
// or several at once, and may leave no turns.
#include "program.h"
#include "writers.h"

enum { DEEPEST = 3 };

// Counters go from 1 to 6, on a grid of 8 by 8.
static void write_place(program *p) {
  WRITE("%s[", PICK("%a", "%a", "%b", "%b", "%flipped"));
  for (int i = 0; i < 2; i++) {
    const int counter = below(p, 5) ? i * (p->depth - 1) : below(p, p->depth);
    WRITE("%%i%d%s%s", counter, PICK("", "", "", "", "", " - 1", " + 1", " floordiv 2", " mod 3"), i ? "]" : ", ");
  }
}

static void end_access(program *p) {
  const bool is_flipped = strstr(strrchr(mica_buffer_text(p->text).data, '\n'), "%flipped");
  WRITE(is_flipped ? " : !flipped\n" : " : !grid\n");
}

// Returns the name of a value that mixes an element into another value.
static int write_load(program *p, const char *mixer, const char *other) {
  const int n = p->next_name++;
  WRITE("%%x%d = affine.load ", n);
  write_place(p);
  end_access(p);
  WRITE("%%y%d = arith.muli %%x%d, %%prime : i64\n%%v%d = arith.%s %%y%d, %s : i64\n", n, n, n, mixer, n, other);
  return n;
}

static void write_store(program *p, int name) {
  WRITE("affine.store %%v%d, ", name);
  write_place(p);
  end_access(p);
}

static void write_statement(program *p) {
  const bool is_guarded = !below(p, 6);
  if (is_guarded)
    WRITE("affine.if affine_set<(i, j) : (i + j - 6 >= 0)>(%%i0, %%i%d) {\n", p->depth - 1);
  write_store(p, write_load(p, "addi", "%prime"));
  WRITE("%s", is_guarded ? "}\n" : "");
}

static void open_loop(program *p) {
  WRITE("affine.for %%i%d = %s to ", p->depth,
        PICK("1", "1", "1", "2", "%n", "max affine_map<()[n] -> (n - 2, 1)>()[%n]"));
  if (p->depth && !below(p, 8))
    WRITE("affine_map<(i) -> (i)>(%%i%d)", p->depth - 1);
  else
    WRITE("%s", PICK("7", "7", "7", "5", "2", "%n", "min affine_map<()[n] -> (n + 2, 7)>()[%n]"));
  WRITE("%s", PICK("", "", "", " step 2"));
  p->depth++;
}

static void write_reduction(program *p) {
  const int name = p->next_name++;
  WRITE("%%v%d = ", name);
  open_loop(p);
  WRITE(" iter_args(%%sum = %%prime) -> i64 {\n");
  WRITE("affine.yield %%v%d : i64\n}\n", write_load(p, PICK("addi", "xori", "maxui", "subi"), "%sum"));
  p->depth--;
  write_store(p, name);
}

static void write_nest(program *p, int depth) {
  open_loop(p);
  WRITE(" {\n");
  if (depth > 1 && !below(p, 5))
    write_statement(p);
  if (depth > 1)
    write_nest(p, depth - 1);
  if (depth == 1 || !below(p, 5))
    (below(p, 4) ? write_statement : write_reduction)(p);
  WRITE("}\n");
  p->depth--;
}

static const char *write_nests(mica_context *context, uint64_t seed) {
  program *p = &(program){.text = mica_buffer_create(mica_context_arena(context)), .seed = seed};
  WRITE("!grid = memref<8x8xi64>\n!flipped = memref<8x8xi64, strided<[1, 8]>>\n"
        "func.func @f(%%n: index) -> i64 {\n%%prime = arith.constant 1000003 : i64\n"
        "%%a = memref.alloca() : !grid\n%%b = memref.alloca() : !grid\n"
        "%%flipped = memref.transpose %%a (i, j) -> (j, i) : !grid to !flipped\n"
        "%%c0 = arith.constant 0 : index\n%%c1 = arith.constant 1 : index\n%%c64 = arith.constant 64 : index\n");
  WRITE("scf.for %%k = %%c0 to %%c64 step %%c1 {\n%%at:2 = affine.delinearize_index %%k into (8, 8) : index, index\n"
        "%%x = arith.index_cast %%k : index to i64\n"
        "memref.store %%x, %%a[%%at#0, %%at#1] : !grid\nmemref.store %%x, %%b[%%at#1, %%at#0] : !grid\n}\n");
  for (int i = 0; i < 3; i++)
    write_nest(p, i ? 1 + below(p, DEEPEST) : 2);
  WRITE("%%all = scf.for %%k = %%c0 to %%c64 step %%c1 iter_args(%%h = %%prime) -> i64 {\n"
        "%%at:2 = affine.delinearize_index %%k into (8, 8) : index, index\n"
        "%%x = memref.load %%a[%%at#0, %%at#1] : !grid\n%%y = memref.load %%b[%%at#0, %%at#1] : !grid\n"
        "%%s = arith.addi %%h, %%x : i64\n%%t = arith.muli %%s, %%prime : i64\n%%u = arith.xori %%t, %%y : i64\n"
        "scf.yield %%u : i64\n}\nreturn %%all : i64\n}\n");
  return mica_buffer_text(p->text).data;
}

const writer nests = {write_nests, {1, 6}, 2, .changed_one_in = 2};
