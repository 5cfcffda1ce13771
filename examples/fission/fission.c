// Loop fission: a loop that does two things becomes two loops. It names no op, so it splits the loops of any dialect.
#include <mica/analysis.h>
#include <mica/core.h>
#include <mica/dependence.h>
#include <mica/pass.h>
#include <mica/remark.h>

// Whether an op of the loop is in the head of its body, which ends with `last`.
static bool is_in_head(const mica_op *op, const mica_op *last) {
  while (mica_op_block(op) != mica_op_block(last))
    op = mica_op_parent(op);
  return op == last || mica_op_is_before(op, last);
}

static bool tail_uses_head(const mica_op *last) {
  for (const mica_op *op = last; op; op = mica_op_previous(op))
    for (size_t i = 0; i < mica_op_result_count(op); i++)
      MICA_EACH_USE (use, mica_op_result(op, i))
        if (!is_in_head(mica_use_op(use), last))
          return true;
  return false;
}

// The head ends with the first op that writes. NULL unless that leaves a tail that can stand alone.
static mica_op *find_head(const mica_op *loop) {
  if (mica_op_may_never_finish(loop)) // An assertion in the tail may be all that keeps the next head from running.
    return NULL;
  mica_op *last = mica_block_first_op(mica_op_entry(loop, 0)), *end = mica_block_last_op(mica_op_entry(loop, 0));
  while (last != end && !(mica_op_effects(last) & MICA_EFFECT_WRITE))
    last = mica_op_next(last);
  return last == end || mica_op_next(last) == end || tail_uses_head(last) ? NULL : last;
}

static bool may_split(const mica_op *loop, const mica_op *last) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(loop));
  for (const mica_dependence *each = mica_dependences_carried(scratch, loop); each; each = each->next)
    if (each->kind == MICA_DEPENDENCE_UNKNOWN || (!is_in_head(each->source, last) && is_in_head(each->target, last)))
      return mica_diagnostic_emit(
          mica_dependence_explain(each, MICA_REMARK_CREATE(loop, MICA_REMARK_MISSED, "is not split, because of ")));
  return true;
}

// Builds a loop like this one before it, and moves the head there.
static void split(mica_op *loop, const mica_op *last) {
  mica_block *body = mica_op_entry(loop, 0);
  mica_builder *builder = mica_builder_before(loop);
  const mica_op *twin = mica_builder_insert(builder, mica_op_clone_without_regions(loop, NULL));
  const size_t count = mica_block_argument_count(body);
  mica_block *head = mica_builder_add_block(builder, mica_op_region(twin, 0),
                                            mica_value_types(mica_block_arguments(body), count), count);
  while (mica_op_block(last) == body)
    mica_op_move(mica_block_first_op(body), head, NULL);
  mica_builder_insert(builder, mica_op_clone(mica_block_last_op(body), NULL));
  for (size_t i = 0; i < count; i++)
    MICA_EACH_USE (use, mica_block_argument(body, i))
      if (mica_op_is_within(mica_use_op(use), twin))
        mica_use_set(use, mica_block_argument(head, i));
}

static mica_walk_step visit(mica_op *op, void *user_data) {
  (void)user_data;
  mica_counter counter;
  const mica_op *last = mica_op_loop_counter(op, 0, &counter) && !mica_op_result_count(op) ? find_head(op) : NULL;
  if (last && may_split(op, last))
    split(op, last);
  return MICA_WALK_ON;
}

static bool split_loops(mica_op *root, mica_pass *pass) {
  (void)pass;
  return mica_op_walk(root, MICA_POST_ORDER, visit, NULL);
}

static const mica_pass_def passes[] = {
    {MICA_PASS("fission", "Splits each loop after its first write."), .run = split_loops},
    {0},
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_pass_register(context, passes);
}

MICA_PLUGIN("fission", load)
