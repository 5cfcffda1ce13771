// Erasing values that only keep each other alive. Any such cycle passes through a block argument or a graph region, so
// the search starts from those and follows uses forwards. It stops at the first op with an effect, and so sees only a
// thin part of the IR.
#include "rewrite/regions.h"

#include "ir/change.h"
#include "ir/walk.h"
#include "verify/tree.h"

// An argument, or an op by its first result. It is dead unless it is found to be live.
typedef struct suspect {
  mica_value *value;
  const mica_use *next_use;
  uint32_t next_result;
  bool is_live;
} suspect;

typedef struct search {
  const stepper *steps;
  tagger *tags;
  const mica_op *root;
  VECTOR(suspect) suspects; // The tag of each is its place here.
  VECTOR(uint32_t) path;
} search;

static mica_value *representative(mica_value *value) {
  return value->is_argument ? value : op_result(value_op(value), 0);
}

static suspect *suspect_for(const search *state, const mica_value *value) {
  const size_t place = value_tag(state->tags, value);
  suspect *found = place < state->suspects.count ? &state->suspects.items[place] : NULL;
  return found && found->value == value ? found : NULL;
}

static uint32_t add_suspect(search *state, mica_value *value, bool is_live) {
  const uint32_t place = (uint32_t)state->suspects.count;
  value_set_tag(state->tags, value, place);
  VECTOR_PUSH(state->steps->thread->context, state->suspects, (suspect){value, value->first_use, 1, is_live});
  return place;
}

// An argument that must stay for the sake of some edge is noted as live, so that each edge does not search them all.
static bool could_go(search *state, mica_value *value) {
  if (!value->is_argument)
    return op_is_removable(state->tags, value_op(value));
  if (!value_block(value)->previous)
    return false;
  const bool has_only_branches = block_has_only_branches(value_block(value));
  if (!has_only_branches)
    add_suspect(state, value, true);
  return has_only_branches;
}

static void enter(search *state, mica_value *value) {
  const uint32_t place = add_suspect(state, value, false);
  VECTOR_PUSH(state->steps->thread->context, state->path, place);
}

static const mica_use *take_use(suspect *holder) {
  const mica_op *op = value_op(holder->value);
  while (!holder->next_use && op && holder->next_result < op_result_count(op))
    holder->next_use = op_result(op, holder->next_result++)->first_use;
  const mica_use *use = holder->next_use;
  holder->next_use = use ? use->next : NULL;
  return use;
}

static bool leaves_region(const mica_op *op) {
  return op && op_has(op, MICA_TRAIT_TERMINATOR) && !op_successor_count(op);
}

// What needs the used value: an argument that it is passed to, or the result of the op, or of the op that this one
// leaves. NULL if there is no such thing.
static mica_value *dependent_of(const search *state, const mica_use *use) {
  const mica_op *op = use_op(use);
  mica_value *argument = use_passed_argument(use);
  if (argument)
    return argument;
  op = leaves_region(op) ? op_parent(op) : op;
  return op != state->root && op_result_count(op) ? op_result(op, 0) : NULL;
}

typedef void (*source_fn)(search *state, mica_value *source);

static void visit_operands(search *state, const mica_op *op, source_fn visit) {
  for (size_t i = op_operand_count(op); i--;)
    visit(state, representative(op_operand(op, i)));
}

// The reverse of `dependent_of`.
static void visit_sources(search *state, const mica_value *value, source_fn visit) {
  const mica_op *op = value_op(value);
  if (op)
    visit_operands(state, op, visit);
  for (const mica_block *block = op ? op_first_block(op) : NULL; block; block = block_following(block))
    if (leaves_region(block->last))
      visit_operands(state, block->last, visit);
  for (const mica_edge *edge = op ? NULL : value_block(value)->first_edge; edge; edge = edge->next)
    visit(state, representative(edge_passed_value(edge, value->index)));
}

static void push_if_suspected(search *state, mica_value *value) {
  const suspect *found = suspect_for(state, value);
  if (found && !found->is_live)
    VECTOR_PUSH(state->steps->thread->context, state->path, value_tag(state->tags, value));
}

// All on the path is live, and so is whatever was given up on because it led only back to the path.
static void acquit_path(search *state, bool has_given_up) {
  while (state->path.count) {
    suspect *cleared = &state->suspects.items[VECTOR_POP(state->path)];
    const bool is_news = !cleared->is_live;
    cleared->is_live = true;
    if (is_news && has_given_up)
      visit_sources(state, cleared->value, push_if_suspected);
  }
}

// Settles whether a value is live, depth first.
static void investigate(search *state, mica_value *start) {
  if (suspect_for(state, start) || !could_go(state, start))
    return;
  enter(state, start);
  for (bool has_given_up = false; state->path.count;) {
    const mica_use *use = take_use(&state->suspects.items[VECTOR_LAST(state->path)]);
    mica_value *dependent = use ? dependent_of(state, use) : NULL;
    const suspect *known = dependent ? suspect_for(state, dependent) : NULL;
    if (!use) {
      state->path.count--;
      has_given_up = true;
    } else if (known ? known->is_live : !dependent || !could_go(state, dependent)) {
      acquit_path(state, has_given_up);
    } else if (!known) {
      enter(state, dependent);
    }
  }
}

static void investigate_inside(search *state, mica_value *value) {
  if (op_has(state->root, MICA_TRAIT_ISOLATED) || mica_value_is_within(value, state->root))
    investigate(state, value);
}

static void investigate_block(search *state, const mica_block *block) {
  for (size_t i = 0; i < block->argument_count; i++)
    investigate(state, &block->arguments[i]->value);
  for (const mica_op *op = block_is_graph(block) ? block->first : NULL; op; op = op->next)
    if (op_result_count(op))
      investigate(state, op_result(op, 0));
}

// Erasing

// A dead op may hold others, so those with regions go last, once none of them is inside another.
static void sweep(const search *state) {
  thread_state *thread = state->steps->thread;
  mica_list *arguments = mica_list_create(&thread->scratch), *leaves = mica_list_create(&thread->scratch),
            *holders = mica_list_create(&thread->scratch);
  for (size_t i = 0; i < state->suspects.count; i++) {
    const mica_value *value = state->suspects.items[i].value;
    if (state->suspects.items[i].is_live)
      continue;
    if (value->is_argument)
      mica_list_push(arguments, value);
    else
      mica_list_push(op_region_count(value_op(value)) ? holders : leaves, value_op(value));
  }
  erase_passed_arguments(thread, arguments);
  for (mica_op *op; (op = mica_list_pop(leaves));)
    change_erase_op(thread, op);
  for (size_t i = 0; i < mica_list_count(holders); i++)
    change_detach_op(thread, mica_list_at(holders, i));
  for (mica_op *op; (op = mica_list_pop(holders));)
    change_erase_op(thread, op);
}

bool erase_dead_values(const stepper *steps, tagger *tags, const mica_op *root, const mica_list *owners) {
  const mica_mark mark = arena_mark(&steps->thread->scratch);
  search state = {.steps = steps, .tags = tags, .root = root};
  for (size_t i = 0; i < mica_list_count(owners); i++)
    for (const mica_block *block = op_first_block(mica_list_at(owners, i)); block; block = block_following(block))
      investigate_block(&state, block);
  bool has_dead = false;
  for (size_t i = 0; i < state.suspects.count; i++)
    if (!state.suspects.items[i].is_live) {
      has_dead = true;
      visit_sources(&state, state.suspects.items[i].value, investigate_inside);
    }
  const bool erases = has_dead && step_begin(steps, root, "erase dead values");
  if (erases) {
    sweep(&state);
    step_end(steps);
  }
  VECTOR_FREE(steps->thread->context, state.suspects);
  VECTOR_FREE(steps->thread->context, state.path);
  arena_rewind(&steps->thread->scratch, mark);
  return erases;
}
