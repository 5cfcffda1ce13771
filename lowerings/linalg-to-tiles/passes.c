// The passes that apply mica/tiles.h to every op, and the pipelines `O3` and `Ofast`, which are built around them.
#include "schedule.h"
#include "vector_plan.h"

#include <mica/pass.h>
#include <mica/tiles.h>

typedef struct sweep {
  const mica_pass *pass;
  void (*transform)(const space *s, const mica_pass *pass);
  const char *only; // The name of the ops to transform, or empty for all.
  bool fuses;       // Consumers then come first, and a producer that they have taken in is erased.
  mica_list *ops;
} sweep;

static mica_walk_step collect(mica_op *op, void *data) {
  const sweep *job = data;
  const mica_interface tiling = mica_interface_get(mica_op_context(op), "mica.tiling");
  if (mica_op_interface(op, MICA_INTERFACE_STRUCTURED) || mica_op_interface(op, tiling))
    mica_list_push(job->ops, op);
  return MICA_WALK_ON;
}

// In either order an op comes after those inside it, which go when it is replaced.
static bool transform_each(mica_op *root, sweep job) {
  mica_context *context = mica_op_context(root);
  mica_arena *arena = mica_arena_create(context), *scratch = mica_context_scratch(context);
  job.ops = mica_list_create(arena);
  mica_op_walk(root, job.fuses ? MICA_PRE_ORDER : MICA_POST_ORDER, collect, &job);
  for (size_t i = 0, count = mica_list_count(job.ops); i < count && !mica_context_is_halted(context); i++) {
    mica_op *op = mica_list_at(job.ops, job.fuses ? count - 1 - i : i);
    const mica_mark mark = mica_arena_mark(scratch);
    space s;
    if (job.fuses && mica_op_is_dead(op))
      mica_op_erase(op);
    else if ((!*job.only || mica_op_is(op, job.only)) && space_require(op, &s))
      job.transform(&s, job.pass);
    mica_arena_rewind(scratch, mark);
  }
  mica_arena_destroy(arena);
  return !mica_context_is_halted(context);
}

// An option's list, with an item for each loop. Those that it lacks are zero.
static int64_t *loop_sizes(const space *s, const mica_pass *pass, const char *option) {
  size_t count;
  const int64_t *given = mica_pass_option_ints(pass, option, &count);
  int64_t *sizes = MICA_SCRATCH(mica_op_context(s->op), int64_t, s->loop_count);
  for (size_t loop = 0; loop < s->loop_count && loop < count; loop++)
    sizes[loop] = given[loop];
  return sizes;
}

// `linalg-tile`

// Those of the loops that `interchange` lists come first.
static mica_cut *list_cuts(const space *s, const mica_pass *pass, size_t *count) {
  size_t listed;
  const int64_t *order = mica_pass_option_ints(pass, "interchange", &listed);
  int64_t *sizes = loop_sizes(s, pass, "tile-sizes");
  mica_cut *cuts = MICA_SCRATCH(mica_op_context(s->op), mica_cut, s->loop_count);
  *count = 0;
  for (size_t i = 0; i < listed + s->loop_count; i++) {
    const size_t loop = i < listed ? (size_t)order[i] : i - listed;
    if (loop < s->loop_count && sizes[loop]) {
      cuts[(*count)++] = (mica_cut){loop, sizes[loop]};
      sizes[loop] = 0;
    }
  }
  return cuts;
}

static void pad_tile(mica_op *tile, const mica_pass *pass) {
  space s;
  if (!space_describe(tile, &s))
    return;
  int64_t *sizes = loop_sizes(&s, pass, "tile-sizes");
  for (size_t loop = 0; loop < s.loop_count; loop++)
    sizes[loop] = s.loops[loop].kind == LOOP_INDEPENDENT && s.loops[loop].size == MICA_DYNAMIC ? sizes[loop] : 0;
  mica_op_pad(tile, sizes);
}

static void tile(const space *s, const mica_pass *pass) {
  mica_tile_spec spec = {MICA_TILE_SPEC, .peels = mica_pass_option_int(pass, "peel"),
                         .fuses = mica_pass_option_int(pass, "fuse")};
  spec.cuts = list_cuts(s, pass, &spec.cut_count);
  mica_context *context = mica_op_context(s->op);
  const uint64_t changes = mica_context_change_count(context);
  const mica_list *tiles = mica_op_tile(s->op, &spec);
  if (tiles && mica_context_change_count(context) != changes)
    MICA_REMARK_AT(mica_list_at(tiles, 0), MICA_REMARK_PASSED, "is tiled");
  for (size_t i = 0; tiles && mica_pass_option_int(pass, "pad") && i < mica_list_count(tiles); i++)
    pad_tile(mica_list_at(tiles, i), pass);
}

static bool has_no_negatives(const mica_op *root, const mica_pass *pass, const char *option) {
  size_t count;
  const int64_t *items = mica_pass_option_ints(pass, option, &count);
  for (size_t i = 0; i < count; i++)
    if (items[i] < 0)
      return MICA_ERROR_AT(mica_op_context(root), MICA_LOC_UNKNOWN, "the option '{}' of '{}' cannot hold {}", option,
                           mica_pass_def_of(pass)->name, items[i]);
  return true;
}

static bool run_tile(mica_op *root, mica_pass *pass) {
  return has_no_negatives(root, pass, "tile-sizes") && has_no_negatives(root, pass, "interchange") &&
         transform_each(
             root, (sweep){pass, tile, mica_pass_option_text(pass, "op"), .fuses = mica_pass_option_int(pass, "fuse")});
}

// `linalg-auto-tile`

static int64_t option_or(const mica_pass *pass, const char *name, int64_t otherwise) {
  const int64_t given = mica_pass_option_int(pass, name);
  return given > 0 && given <= INT32_MAX ? given : otherwise;
}

static void auto_tile(const space *s, const mica_pass *pass) {
  schedule(s->op, mica_pass_state(pass));
}

static const void *choose_processor(mica_pass *pass, mica_arena *arena) {
  const processor here = this_processor();
  processor *target = MICA_NEW(arena, processor, 1);
  *target = (processor){option_or(pass, "vector-bits", here.vector_bits),
                        option_or(pass, "vector-registers", here.vector_registers),
                        option_or(pass, "cache-bytes", here.cache_bytes)};
  return target;
}

static bool run_auto_tile(mica_op *root, mica_pass *pass) {
  return transform_each(root, (sweep){pass, auto_tile, .only = ""});
}

// `linalg-vectorize`

static void vectorize(const space *s, const mica_pass *pass) {
  int64_t *sizes = loop_sizes(s, pass, "vector-sizes");
  const int64_t *usual = s->structure ? usual_vector_sizes(s) : NULL;
  double count = 1;
  for (size_t loop = 0; loop < s->loop_count; loop++) {
    sizes[loop] = sizes[loop] || !usual ? sizes[loop] : usual[loop];
    count *= (double)sizes[loop];
  }
  if (count > (double)mica_pass_option_int(pass, "max-elements"))
    MICA_REMARK_AT(s->op, MICA_REMARK_MISSED, "is not vectorized, since it has more than max-elements; tile it first");
  else
    mica_op_vectorize(s->op, count ? sizes : NULL);
}

static bool run_vectorize(mica_op *root, mica_pass *pass) {
  return has_no_negatives(root, pass, "vector-sizes") &&
         transform_each(root, (sweep){pass, vectorize, .only = mica_pass_option_text(pass, "op")});
}

#define PROCESSOR_OPTIONS "vector-bits: int, vector-registers: int, cache-bytes: int"

// The stages of `O3`. Buffers that the program allocates itself are marked, so that they stay its own to free.
#define CLEAN_UP "canonicalize,cse,loop-invariant-code-motion"
#define FUSE "any(convert-elementwise-to-linalg,linalg-fuse-elementwise-ops{recompute=false},canonicalize,cse)"
#define TILE "any(linalg-auto-tile{$options},linalg-vectorize," CLEAN_UP ",loop-invariant-subset-hoisting,canonicalize)"
#define BUFFERIZE                                                                                                      \
  "buffer-mark-manual-deallocation,one-shot-bufferize{bufferize-function-boundaries allow-unknown-ops "                \
  "function-boundary-type-conversion=identity-layout-map},any(canonicalize,buffer-loop-hoisting),"                     \
  "buffer-deallocation-pipeline{private-function-dynamic-ownership drop-marks}"
#define MAKE_LOOPS "any(convert-linalg-to-loops," CLEAN_UP ",loop-invariant-subset-hoisting,canonicalize)"

const mica_pass_def linalg_to_tiles_passes[] = {
    {MICA_PASS("linalg-tile", "Cuts structured ops, and others that say how, into loops over tiles."),
     .description = "A size of 0 leaves a loop whole. `interchange` lists the loops whose tiles are to be outermost.",
     .options = "tile-sizes: ints, interchange: ints, op: string, fuse: bool, peel: bool, pad: bool",
     .depends = "affine, arith, linalg, memref, scf, tensor", .run = run_tile, .gives_way = true},
    {MICA_PASS("linalg-auto-tile", "Cuts and packs structured ops to fit a processor's registers and cache."),
     .description = "An option that is 0 is taken from this processor.", .options = PROCESSOR_OPTIONS,
     .depends = "affine, arith, linalg, memref, scf, tensor", .prepare = choose_processor, .run = run_auto_tile,
     .gives_way = true},
    {MICA_PASS("linalg-vectorize", "Turns small structured ops into ops on vectors."),
     .description = "A size of 0 is taken from the loop.",
     .options = "vector-sizes: ints, op: string, max-elements: int = 512",
     .depends = "arith, linalg, memref, tensor, vector", .run = run_vectorize, .gives_way = true},
    {MICA_PASS("O3", "Takes tensors to fast loops and vectors, and keeps every bit of every result."),
     .options = PROCESSOR_OPTIONS, .pipeline = "O2," FUSE "," TILE "," BUFFERIZE "," MAKE_LOOPS, .gives_way = true},
    {MICA_PASS("Ofast", "The same, but floats may be contracted, reassociated and approximated."),
     .options = PROCESSOR_OPTIONS, .pipeline = "O3{$options},any(arith-relax-floats,canonicalize)", .gives_way = true},
    {0},
};
