// Transformations of `affine.for` loops, which keep what the program computes.
//
// Each first checks that it may, by mica/dependence.h. If not it changes nothing, says why in a remark and returns
// false or NULL. Any other op than an `affine.for` in a block is an error. They use the scratch arena.
#ifndef MICA_AFFINE_LOOPS_H
#define MICA_AFFINE_LOOPS_H

#include <mica/base.h>

// The loop that is all of this one's body, or NULL. A run of such loops is a band.
MICA_API mica_op *mica_affine_loop_inner(const mica_op *loop);

// Tiles the `count` loops of a band from this one inwards, each by a positive number of its turns. They stay, to run
// through one tile, inside new loops over the tiles. Returns the outermost of those.
MICA_API mica_op *mica_affine_loop_tile(mica_op *loop, const int64_t *sizes, size_t count);
// Puts a loop inside its inner loop.
MICA_API bool mica_affine_loop_interchange(mica_op *loop);
// Replaces a loop and a later one in its block by one loop, which is returned. Each turn of `second` then comes right
// after the turn of `first` whose counter is greater by `delay`, which is not negative. They must have one step, and
// bounds that are a constant apart.
MICA_API mica_op *mica_affine_loop_fuse(mica_op *first, mica_op *second, int64_t delay);
// Leaves a loop a multiple of so many turns, and returns the copy after it that has the rest.
MICA_API mica_op *mica_affine_loop_peel(mica_op *loop, int64_t multiple);
// Has a loop do so many turns at once, after peeling it if need be.
MICA_API bool mica_affine_loop_unroll(mica_op *loop, int64_t factor);
// The same, with one copy of each inner loop, which does the work of all those turns. One that carries values is
// replaced.
MICA_API bool mica_affine_loop_unroll_and_jam(mica_op *loop, int64_t factor);
// Replaces a loop with a constant number of turns by a copy of its body for each.
MICA_API bool mica_affine_loop_unroll_fully(mica_op *loop);
// Has a loop count from zero by one. This also takes an `affine.parallel`.
MICA_API bool mica_affine_loop_normalize(mica_op *loop);
// Replaces a loop by an `affine.parallel`, which is returned. With `reduces` it may carry sums and the like, whose
// terms then come in any order, even if they are floats.
MICA_API mica_op *mica_affine_loop_parallelize(mica_op *loop, bool reduces);

#endif
