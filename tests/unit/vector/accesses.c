// Seeded random programs of transfers, masked loads and stores, and masks print the same after each pass.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/run.h>

enum { PROGRAMS = 150, STEPS = 10, SIDE = 4, UNKNOWN = SIDE + 1, BROADCAST = -1 };

// Where a vector with two dimensions lies in a square. An index of UNKNOWN is the function's argument, from 0 to 2.
typedef struct place {
  int indices[2], sizes[2], dimensions[2];
} place;

typedef struct program {
  mica_arena *arena;
  uint64_t seed;
  mica_buffer *text;
  int count;                  // Of the values %v0, %v1 and so on.
  int tensor;                 // The latest version of the square.
  place last;                 // That of the latest transfer.
  int vector, mask;           // The latest that a transfer read, and took.
  const char *read, *masking; // Their types.
} program;

#define WRITE(p, ...) mica_buffer_printf((p)->text, __VA_ARGS__)

static int below(program *p, int bound) {
  return (int)random_below(&p->seed, (uint64_t)bound);
}

static int define(program *p) {
  WRITE(p, "\n  %%v%d = ", p->count);
  return p->count++;
}

// A size of zero stands for no dimension.
static const char *vector_type(const program *p, int rows, int columns, const char *element) {
  mica_buffer *text = mica_buffer_create(p->arena);
  mica_buffer_printf(text, "vector<%.0d%s%dx%s>", rows, rows ? "x" : "", columns, element);
  return mica_buffer_text(text).data;
}

static int add_constant(program *p, const char *type, int count) {
  const int constant = define(p);
  WRITE(p, "arith.constant dense<\"0x");
  for (int i = 0; i < count; i++)
    WRITE(p, "%02X", below(p, 100));
  WRITE(p, "\"> : %s", type);
  return constant;
}

static void add_print(program *p, int value, const char *type) {
  WRITE(p, "\n  vector.print %%v%d : %s", value, type);
}

static int add_mask(program *p, int rows, int columns) {
  const int mask = define(p);
  WRITE(p, "vector.create_mask ");
  if (rows)
    WRITE(p, "%%i%d, ", below(p, UNKNOWN + 1));
  WRITE(p, "%%i%d : %s", below(p, UNKNOWN + 1), vector_type(p, rows, columns, "i1"));
  return mask;
}

// Transfers

// Most places are like the last, since that is what patterns look for.
static place choose_place(program *p, bool may_broadcast) {
  place at = p->last;
  for (int i = 0; i < 2; i++) {
    at.indices[i] = below(p, 5) ? at.indices[i] : below(p, 4) ? below(p, SIDE) : UNKNOWN;
    at.sizes[i] = below(p, 8) ? at.sizes[i] : 1 + below(p, SIDE);
  }
  if (!below(p, 4))
    at = (place){{at.indices[0], at.indices[1]}, {at.sizes[1], at.sizes[0]}, {at.dimensions[1], at.dimensions[0]}};
  p->last = at;
  if (may_broadcast && !below(p, 5))
    at.dimensions[below(p, 2)] = BROADCAST;
  return at;
}

static void choose_mask(program *p, place at) {
  const int inner = at.dimensions[1] > at.dimensions[0];
  const int rows = at.dimensions[!inner] == BROADCAST ? 0 : at.sizes[!inner];
  const char *type = vector_type(p, rows, at.sizes[inner], "i1");
  if (strcmp(type, p->masking) != 0 || !below(p, 3))
    p->mask = add_mask(p, rows, at.sizes[inner]);
  p->masking = type;
}

static void write_attributes(program *p, place at) {
  static const char *const results[] = {"0", "d0", "d1"};
  WRITE(p, " {permutation_map = affine_map<(d0, d1) -> (%s, %s)>, in_bounds = [", results[at.dimensions[0] + 1],
        results[at.dimensions[1] + 1]);
  for (int i = 0; i < 2; i++) {
    const int start = at.dimensions[i] == BROADCAST ? 0 : at.indices[at.dimensions[i]];
    const bool fits = (start == UNKNOWN ? 2 : start) + at.sizes[i] <= SIDE;
    WRITE(p, "%s%s", fits && below(p, 2) ? "true" : "false", i ? "]} : " : ", ");
  }
}

static void add_transfer(program *p) {
  enum { OPERAND, WRAPPER, WAYS = 6 };
  const bool is_write = below(p, 2), is_tensor = below(p, 5);
  const int masking = below(p, WAYS), base = !is_tensor ? 1 : below(p, 8) ? p->tensor : 0;
  const place at = choose_place(p, !is_write);
  const char *type = vector_type(p, at.sizes[0], at.sizes[1], "i8");
  const char *square = is_tensor ? "tensor<4x4xi8>" : "memref<4x4xi8>";
  const bool is_new = is_write && (strcmp(type, p->read) != 0 || below(p, 2));
  const int stored = is_new ? add_constant(p, type, at.sizes[0] * at.sizes[1]) : p->vector;
  if (masking <= WRAPPER)
    choose_mask(p, at);
  const int result = is_write && !is_tensor ? (WRITE(p, "\n  "), -1) : define(p);
  if (masking == WRAPPER)
    WRITE(p, "vector.mask %%v%d { ", p->mask);
  if (is_write)
    WRITE(p, "vector.transfer_write %%v%d, %%v%d[%%i%d, %%i%d]", stored, base, at.indices[0], at.indices[1]);
  else
    WRITE(p, "vector.transfer_read %%v%d[%%i%d, %%i%d], %%padding", base, at.indices[0], at.indices[1]);
  if (masking == OPERAND)
    WRITE(p, ", %%v%d", p->mask);
  write_attributes(p, at);
  WRITE(p, "%s, %s", is_write ? type : square, is_write ? square : type);
  if (masking == WRAPPER)
    WRITE(p, " } : %s -> (%s)", p->masking, !is_write ? type : is_tensor ? square : "");
  if (is_write) {
    p->tensor = is_tensor ? result : p->tensor;
    return;
  }
  add_print(p, p->vector = result, p->read = type);
}

// Others

static void add_masked_access(program *p) {
  static const char *const names[][2] = {
      {"maskedload", "maskedstore"}, {"expandload", "compressstore"}, {"gather", "scatter"}};
  const int kind = below(p, 3), is_write = below(p, 2), offsets = define(p);
  WRITE(p, "arith.constant dense<[0, 1, %d]> : vector<3xi32>", below(p, 3));
  const int mask = add_mask(p, 0, 3), vector = add_constant(p, "vector<3xi8>", 3);
  const int result = is_write ? (WRITE(p, "\n  "), -1) : define(p);
  WRITE(p, "vector.%s %%v1[%%i%d, %%i%d]", names[kind][is_write], below(p, SIDE), below(p, 2));
  if (kind == 2)
    WRITE(p, " [%%v%d]", offsets);
  WRITE(p, ", %%v%d, %%v%d : memref<4x4xi8>, %svector<3xi1>, vector<3xi8>%s", mask, vector,
        kind == 2 ? "vector<3xi32>, " : "", is_write ? "" : " into vector<3xi8>");
  if (!is_write)
    add_print(p, result, "vector<3xi8>");
}

static void add_moved_mask(program *p) {
  const int rows = 1 + below(p, SIDE), columns = 1 + below(p, SIDE), row = below(p, rows), column = below(p, columns);
  const int height = 1 + below(p, rows - row), width = 1 + below(p, columns - column), kind = below(p, 5);
  const char *source = vector_type(p, rows, columns, "i1");
  const char *const results[] = {vector_type(p, columns, rows, "i1"), vector_type(p, columns, rows, "i1"),
                                 vector_type(p, 0, rows * columns, "i1"), vector_type(p, 0, columns, "i1"),
                                 vector_type(p, height, width, "i1")};
  const int mask = add_mask(p, rows, columns), moved = define(p);
  if (kind == 0)
    WRITE(p, "vector.transpose %%v%d, [1, 0] : %s to %s", mask, source, results[kind]);
  else if (kind <= 2)
    WRITE(p, "vector.shape_cast %%v%d : %s to %s", mask, source, results[kind]);
  else if (kind == 3)
    WRITE(p, "vector.extract %%v%d[%d] : %s from %s", mask, row, results[kind], source);
  else
    WRITE(p, "vector.extract_strided_slice %%v%d {offsets = [%d, %d], sizes = [%d, %d], strides = [1, 1]} : %s to %s",
          mask, row, column, height, width, source, results[kind]);
  add_print(p, moved, results[kind]);
}

// %v0 is a tensor and %v1 a buffer. Both are printed at the end.
static const char *make_program(mica_arena *arena, uint64_t seed) {
  program p = {arena, seed, mica_buffer_create(arena), .read = "", .masking = ""};
  const int side = below(&p, 4) ? 2 : SIDE;
  p.last = (place){{0, 0}, {side, side}, {0, 1}};
  WRITE(&p, "func.func @f(%%i%d: index) {\n  %%padding = arith.constant -1 : i8", UNKNOWN);
  for (int i = 0; i < UNKNOWN; i++)
    WRITE(&p, "\n  %%i%d = arith.constant %d : index", i, i);
  add_constant(&p, "tensor<4x4xi8>", SIDE * SIDE);
  define(&p);
  WRITE(&p, "memref.alloca() : memref<4x4xi8>");
  const int contents = add_constant(&p, "vector<4x4xi8>", SIDE * SIDE);
  WRITE(&p, "\n  vector.store %%v%d, %%v1[%%i0, %%i0] : memref<4x4xi8>, vector<4x4xi8>", contents);
  for (int i = 0; i < STEPS; i++)
    (below(&p, 4) ? add_transfer : below(&p, 2) ? add_masked_access : add_moved_mask)(&p);
  for (int i = 0; i < 2; i++) {
    const int whole = define(&p);
    WRITE(&p, "vector.transfer_read %%v%d[%%i0, %%i0], %%padding : %s<4x4xi8>, vector<4x4xi8>", i ? 1 : p.tensor,
          i ? "memref" : "tensor");
    add_print(&p, whole, "vector<4x4xi8>");
  }
  WRITE(&p, "\n  return\n}");
  return mica_buffer_text(p.text).data;
}

static const char *output_of(mica_op *module) {
  mica_context *context = mica_op_context(module);
  mica_buffer *output = mica_buffer_create(mica_context_arena(context));
  mica_machine *machine = mica_machine_create(
      context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .write = mica_write_buffer, .write_data = output});
  for (int64_t index = 0; index < 3; index++) {
    mica_datum argument = {.kind = MICA_DATUM_NUMBER};
    mica_int_set(&argument.as.number, 64, index);
    if (mica_machine_call(machine, find(module, "func.func"), &argument, NULL) != MICA_RUN_FINISHED)
      ck_abort_msg("%.500s\n%.3000s", take_diagnostics(context), text_of(module));
  }
  mica_machine_destroy(machine);
  return mica_buffer_text(output).data;
}

TEST_IN_CONTEXT(passes_keep_what_accesses_and_masks_print) {
  static const char *const passes[] = {"cse", "sccp", "int-range-optimizations", "canonicalize"};
  size_t changes = 0;
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    const char *text = make_program(mica_context_arena(context), seed);
    mica_op *module = parse(context, text);
    const char *wanted = output_of(module);
    for (size_t i = 0; i < MICA_COUNT(passes); i++) {
      const char *before = text_of(module);
      ck_assert_msg(mica_op_run_passes(module, passes[i]), "%.500s\n%.3000s", take_diagnostics(context), text);
      ck_assert_msg(strcmp(output_of(module), wanted) == 0, "%s changes:\n%.3800s", passes[i], text);
      changes += strcmp(text_of(module), before) != 0;
    }
  }
  ck_assert_uint_gt(changes, PROGRAMS);
}
