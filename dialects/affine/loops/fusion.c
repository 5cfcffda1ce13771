// `affine-loop-fusion`: fuses each loop with the nearest earlier ones of its block that touch the same buffer, from the
// outside in, so that the inner loops of two nests meet once the outer ones have. A loop looks back a bounded way.
#include "accesses.h"
#include "fuse.h"

enum {
  CANDIDATE_LIMIT = 8, // How many earlier loops are considered.
  SIZE_LIMIT = 512,    // How many ops there may be from the start of one loop to the end of the other.
  ASSUMED_TURNS = 64,  // Of a loop whose number of turns is no constant.
};

enum { MODE_GREEDY, MODE_PRODUCER, MODE_SIBLING };

typedef struct fuser {
  mica_pass *pass;
  double tolerance;
  access_log log;
} fuser;

// Choosing

// Takes an op and all inside it from `room`, and says whether there was enough.
static bool fits(const mica_op *root, size_t *room) {
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    if (!(*room)--)
      return false;
  return true;
}

static bool is_reuse(fuser *self, const logged_access *earlier, const logged_access *later) {
  const int64_t mode = mica_pass_option_int(self->pass, "mode");
  return !later->writes && later->memory && earlier->memory &&
         mode != (earlier->writes ? MODE_SIBLING : MODE_PRODUCER) &&
         memory_is_same(log_origin(&self->log, earlier->memory), log_origin(&self->log, later->memory));
}

// Whether the second loop reads a buffer that the first, its producer, writes, or that the first, its sibling, reads.
static bool shares_buffer(fuser *self, const fusion *plan) {
  log_clear(&self->log);
  log_add(&self->log, plan->first);
  const size_t middle = mica_list_count(self->log.accesses);
  log_add(&self->log, plan->second);
  for (size_t i = middle; i < mica_list_count(self->log.accesses); i++) {
    const logged_access *later = mica_list_at(self->log.accesses, i), *earlier;
    for (size_t j = 0; (earlier = mica_list_at(later->pool->accesses, j))->position < middle; j++)
      if (is_reuse(self, earlier, later))
        return true;
  }
  return false;
}

static int64_t magnitude(int64_t number) {
  return number < 0 ? -number : number;
}

// Whether few enough of the new loop's turns would run just one of the two bodies.
static bool is_tolerable(const fuser *self, const fusion *plan, int64_t delay) {
  const int64_t span = magnitude(plan->gaps[LOWER_BOUND] + delay) + magnitude(plan->gaps[UPPER_BOUND] + delay);
  uint64_t turns;
  if (!loop_count_turns(plan->first, &turns))
    turns = ASSUMED_TURNS;
  return mica_pass_option_int(self->pass, "maximal") ||
         (double)span <= self->tolerance * (double)turns * (double)affine_counter_step(plan->first, 0);
}

// A delay that does not pay is not taken, which leaves the dependence to be named.
static bool should_fuse(fuser *self, fusion *plan) {
  if (!shares_buffer(self, plan) || !fusion_align(plan))
    return false;
  const mica_dependence *obstacle = fusion_find_obstacle(plan);
  if (obstacle && obstacle->distances[0].min >= -GAP_LIMIT && !obstacle->is_assumed) {
    const int64_t needed = -obstacle->distances[0].min;
    plan->delay = needed % affine_counter_step(plan->first, 0) == 0 && is_tolerable(self, plan, needed) ? needed : 0;
  }
  if (!obstacle && !is_tolerable(self, plan, 0))
    return REFUSE(plan->second, FUSED, "too many turns would run only one of the two");
  return fusion_is_legal(plan, obstacle);
}

static bool find_partner(fuser *self, fusion *plan) {
  mica_op *second = plan->second;
  size_t room = SIZE_LIMIT, candidates = 0;
  if (!mica_op_previous(second) || !fits(second, &room))
    return false;
  for (mica_op *op = mica_op_previous(second); op && candidates < CANDIDATE_LIMIT && fits(op, &room);
       op = mica_op_previous(op)) {
    if (!mica_op_is(op, "affine.for"))
      continue;
    candidates++;
    *plan = (fusion){.first = op, .second = second};
    if (should_fuse(self, plan))
      return true;
  }
  return false;
}

// The pass

// Returns the new loop, or NULL.
static mica_op *fuse_with_earlier(fuser *self, mica_op *loop) {
  mica_context *context = mica_op_context(loop);
  const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
  fusion plan = {.second = loop};
  mica_op *fused = NULL;
  if (find_partner(self, &plan) && mica_rewrite_begin(loop, "fuse-loops")) {
    fused = fusion_apply(&plan);
    if (mica_op_result_count(fused)) // A carried value that has gone may have been the origin of a view.
      mica_map_clear(self->log.origins);
    loop_end_rewrite(context, self->pass, "loops fused");
  }
  mica_arena_rewind(mica_context_scratch(context), mark);
  return fused;
}

static void fuse_in(fuser *self, const mica_op *holder) {
  if (mica_op_has_trait(holder, MICA_TRAIT_GRAPH) || mica_op_has_trait(holder, MICA_TRAIT_UNREGISTERED))
    return;
  for (size_t i = 0; i < mica_op_region_count(holder); i++)
    MICA_EACH_BLOCK (block, mica_op_region(holder, i))
      MICA_EACH_OP (op, block)
        for (mica_op *loop = op; mica_op_is(loop, "affine.for");)
          loop = fuse_with_earlier(self, loop);
}

static bool read_tolerance(const mica_op *root, const mica_pass *pass, double *tolerance) {
  const char *text = mica_pass_option_text(pass, "compute-tolerance");
  mica_number number = {0};
  const bool is_number = !(mica_float_parse(&number, MICA_FLOAT_F64, mica_str_from(text)) & MICA_FLAG_INVALID);
  *tolerance = is_number ? mica_float_get(&number) : -1;
  return *tolerance >= 0 || MICA_ERROR_AT(mica_op_context(root), mica_op_loc(root),
                                          "affine-loop-fusion needs a compute-tolerance of at least 0, not '{}'", text);
}

bool loop_run_fusion(mica_op *root, mica_pass *pass) {
  fuser self = {.pass = pass};
  if (!read_tolerance(root, pass, &self.tolerance))
    return false;
  self.log = log_create(mica_op_context(root));
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    fuse_in(&self, op);
  mica_arena_destroy(self.log.arena);
  return true;
}
