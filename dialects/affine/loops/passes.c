// The passes that transform loops, and the walk that gives them their loops.
#include "loops.h"

typedef struct collector {
  loop_selection selection;
  mica_list *loops;
  mica_map *holds_loop; // By op.
} collector;

static mica_walk_step collect(mica_op *op, void *user_data) {
  const collector *found = user_data;
  const bool is_loop = mica_op_is(op, "affine.for");
  const bool holds_loop = found->selection == INNERMOST_LOOPS && mica_map_get(found->holds_loop, op);
  if (found->selection == INNERMOST_LOOPS && (is_loop || holds_loop) && mica_op_parent(op))
    mica_map_set(found->holds_loop, mica_op_parent(op), op);
  if (is_loop ? !holds_loop : found->selection == LOOPS_OF_BOTH_KINDS && mica_op_is(op, "affine.parallel"))
    mica_list_push(found->loops, op);
  return is_loop && found->selection == OUTERMOST_LOOPS ? MICA_WALK_SKIP : MICA_WALK_ON;
}

bool loop_visit(mica_op *root, loop_selection selection, void (*visit)(mica_op *loop, mica_pass *pass),
                mica_pass *pass) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  collector found = {selection, mica_list_create(scratch), mica_map_create(scratch)};
  mica_op_walk(root, selection == OUTERMOST_LOOPS || selection == LOOPS_OUTSIDE_IN ? MICA_PRE_ORDER : MICA_POST_ORDER,
               collect, &found);
  for (size_t i = 0; i < mica_list_count(found.loops); i++) {
    const mica_mark mark = mica_arena_mark(scratch);
    visit(mica_list_at(found.loops, i), pass);
    mica_arena_rewind(scratch, mark);
  }
  return true;
}

bool loop_check_option(const mica_op *root, const mica_pass *pass, const char *name, int64_t value, int64_t least) {
  return value >= least ||
         MICA_ERROR_AT(mica_op_context(root), mica_op_loc(root), "{} needs a {} of at least {}, not {}",
                       mica_pass_def_of(pass)->name, name, least, value);
}

void loop_end_rewrite(mica_context *context, mica_pass *pass, const char *statistic) {
  mica_rewrite_end(context);
  mica_pass_count(pass, statistic, 1);
}

#define LOOP_PASS(name, summary, run_) MICA_PASS(name, summary), .anchor = "function", .run = (run_), .gives_way = true

static const mica_pass_def passes[] = {
    {
        LOOP_PASS("affine-loop-tile", "Tiles the outermost bands of perfectly nested loops.", loop_run_tiling),
        .description =
            "Each loop is tiled by `tile-size` turns, or by its entry of `tile-sizes`, or past those by 4. With "
            "neither option, a tile of each memref fits in `cache-size` KiB. If a whole band cannot be tiled, "
            "its outermost two or more loops that can be are. `separate` gives full tiles loops of their own.",
        .options = "tile-size: int = 0, tile-sizes: ints, cache-size: int = 512, separate: bool = false",
    },
    {
        LOOP_PASS("affine-loop-unroll", "Unrolls innermost loops.", loop_run_unrolling),
        .description =
            "An `unroll-factor` of -1 unrolls them fully, or with `unroll-full-threshold` every loop that has at "
            "most so many turns. `unroll-up-to-factor` unrolls fully those with fewer turns than the factor, and "
            "`cleanup-unroll` those that have the turns left over. It all is done `unroll-num-reps` times.",
        .options = "unroll-factor: int = 4, unroll-up-to-factor: bool = false, unroll-full-threshold: int = 0, "
                   "unroll-num-reps: int = 1, cleanup-unroll: bool = false",
    },
    {
        LOOP_PASS("affine-loop-unroll-jam", "Unrolls outermost loops, and merges the copies of their inner loops.",
                  loop_run_jamming),
        .options = "unroll-jam-factor: int = 4",
    },
    {
        LOOP_PASS("affine-loop-normalize", "Has loops count from zero by one.", loop_run_normalizing),
        .description = "`promote-single-iter` replaces a loop that has one turn by that turn.",
        .options = "promote-single-iter: bool = false",
    },
    {
        LOOP_PASS("affine-parallelize", "Turns each loop that carries no dependence into an `affine.parallel`.",
                  loop_run_parallelizing),
        .description =
            "At most `max-nested` parallel loops are nested. With `parallel-reductions` a loop may carry sums and "
            "the like, whose terms then come in any order, which may change how floats round.",
        .options = "max-nested: int = 4294967295, parallel-reductions: bool = false",
    },
    {
        LOOP_PASS("affine-loop-fusion", "Fuses loops that touch the same buffer.", loop_run_fusion),
        .description =
            "A loop joins an earlier one that writes a buffer that it reads (`producer`), or reads it too (`sibling`). "
            "It is delayed if it reads ahead. Unless `maximal` is set, the turns that run only one of the two bodies "
            "are at most `compute-tolerance` of the earlier loop's. It repeats no work and makes no buffers, so "
            "`fast-mem-space` and `local-buf-threshold`, which place such buffers in MLIR, have no effect.",
        .options =
            "mode: greedy | producer | sibling = greedy, maximal: bool = false, compute-tolerance: string = 0.3, "
            "fast-mem-space: int = 0, local-buf-threshold: int = 0",
    },
    {
        LOOP_PASS("affine-loop-invariant-code-motion", "Moves ops that do the same in every turn out of loops.",
                  loop_run_hoisting),
        .description = "Loads, stores and ops that may fail move only if the loop is sure to run them.",
    },
    {
        LOOP_PASS("affine-scalrep", "Replaces loads by values that were stored or loaded before.",
                  loop_run_scalar_replacement),
        .description = "It then erases the stores that are overwritten unread, and the buffers that are only written.",
    },
    {
        LOOP_PASS("affine-simplify-structures", "Simplifies maps and sets by the bounds of their inputs.",
                  loop_run_simplifying),
        .description =
            "It drops the divisions, the results of a minimum or maximum and the conditions that those decide. "
            "On the way it folds ops and erases dead ones, as `canonicalize` does.",
    },
    {0},
};

const mica_dialect_def affine_loop_part = {MICA_DIALECT_PART, .passes = passes, .gives_way = true};
