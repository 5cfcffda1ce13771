// `linalg-fuse-elementwise-ops`: a structured op computes the elements of an input itself, with the body of the op that
// made that tensor for it alone.
//
// Consumers are taken from last to first, and each takes in its whole tree of producers in one step. So every body
// moves once, however long a chain is, and a producer that is reached by two ways is still computed once.
#include "passes/nest.h"

enum { MOST_USES = 64 };

// One element that the fused body needs at each point.
typedef struct element {
  mica_value *source;
  const mica_attr *map;    // From the consumer's loops.
  struct element *next;    // In the order of the fused op's inputs.
  struct element *sibling; // Another element of the same source.
  mica_value *value;       // In the fused body.
  bool is_computed;        // It is no input, since its producer is taken in.
  const char *obstacle;
} element;

// What is known of a source.
typedef struct demand {
  element *elements;
  size_t use_count; // By the ops that are fused, where those can do without it.
} demand;

typedef struct member {
  mica_op *op;
  const mica_structure *nest;
  const mica_attr *loops; // From the consumer's.
  element **arguments;    // For each operand. NULL for an init that is not read, and for those of the consumer.
  element *result;        // NULL for the consumer.
} member;

typedef struct fusion {
  mica_arena *arena;
  bool may_recompute;
  MICA_VECTOR(member) * members; // The consumer, and then each producer after all its users.
  element inputs;                // Its `next` is the first.
  mica_map *demands;             // By source.
  mica_map *producers;           // The set of those among the members.
  mica_list *pending;            // Elements whose producer may have become free to take in.
  int64_t *sizers;               // For each loop, how many dimensions of operands give its size.
} fusion;

// Planning

static demand *note_use(fusion *self, mica_value *source) {
  demand *known = mica_map_get(self->demands, source);
  if (!known) {
    known = MICA_NEW(self->arena, demand, 1);
    mica_map_set(self->demands, source, known);
  }
  known->use_count++;
  if (known->elements)
    mica_list_push(self->pending, known->elements);
  return known;
}

// Finds an element, or adds it after `*last`. Only a few of a source are compared, as one with two is not fused anyway.
static element *need(fusion *self, mica_value *source, const mica_attr *map, element **last) {
  demand *known = note_use(self, source);
  element *found = known->elements;
  for (size_t i = 0; found && i < MOST_USES; i++, found = found->sibling)
    if (found->map == map)
      return found;
  found = MICA_NEW(self->arena, element, 1);
  *found = (element){source, map, (*last)->next, .sibling = known->elements};
  known->elements = *last = (*last)->next = found;
  count_sole_loops(map, 1, self->sizers);
  mica_list_push(self->pending, found);
  return found;
}

static bool is_read(const mica_structure *nest, size_t operand) {
  return operand < nest->input_count || mica_value_first_use(mica_block_argument(nest->body, operand));
}

static void add_member(fusion *self, member joining) {
  const mica_structure *nest = joining.nest;
  element *last = joining.result ? joining.result : &self->inputs;
  joining.arguments = MICA_NEW(self->arena, element *, nest->operand_count);
  for (size_t i = 0; i < nest->operand_count; i++) {
    mica_value *operand = mica_op_operand(joining.op, i);
    if (joining.result ? is_read(nest, i) : i < nest->input_count)
      joining.arguments[i] = need(self, operand, mica_affine_compose(nest->maps[i], joining.loops), &last);
    else if (joining.result || mica_structure_overwrites(nest, i))
      note_use(self, operand);
  }
  MICA_VECTOR_APPEND(self->members, &joining, 1);
}

const char *producer_obstacle(const mica_op *op, const mica_structure *nest) {
  for (size_t init = nest->input_count; init < nest->operand_count; init++)
    if (!mica_affine_is_permutation(nest->maps[init]))
      return "it does not compute each element at one point of its loops";
  if (!can_consume(op))
    return "it stands for a copy or a call that was asked for";
  if (mica_op_effects(op))
    return "it has effects";
  return body_can_move(nest->body) ? NULL : "its body may depend on its loops";
}

static bool has_other_users(const fusion *self, const mica_op *op) {
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    const demand *known = mica_map_get(self->demands, mica_op_result(op, i));
    size_t count = 0;
    for (const mica_use *use = mica_value_first_use(mica_op_result(op, i)); use; use = mica_use_next(use))
      if (!known || ++count > known->use_count || count > MOST_USES)
        return true;
  }
  return false;
}

static bool is_only_element(const fusion *self, const element *wanted) {
  const mica_op *op = mica_value_op(wanted->source);
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    const demand *known = mica_map_get(self->demands, mica_op_result(op, i));
    if (known && known->elements && (known->elements != wanted || wanted->sibling))
      return false;
  }
  return true;
}

// Whether some element would be computed more than once.
static bool repeats(const fusion *self, const member *producer) {
  const member *consumer = self->members->items;
  int64_t *counts = MICA_NEW(self->arena, int64_t, consumer->nest->loop_count);
  count_sole_loops(producer->result->map, 1, counts);
  for (size_t loop = 0; loop < consumer->nest->loop_count; loop++)
    if (!counts[loop] && consumer->nest->sizes[loop].index.constant != 1)
      return true;
  return mica_op_block(producer->op) != mica_op_block(consumer->op);
}

static bool only_moves_elements(const mica_block *body) {
  return mica_block_first_op(body) == mica_block_last_op(body);
}

// A named product or convolution keeps its name, which says more than a generic one could.
static const char *cost_obstacle(const fusion *self, const member *producer) {
  if (!repeats(self, producer))
    return NULL;
  if (!mica_op_is(self->members->items->op, "linalg.generic"))
    return "its user is a named op, and reads each element several times";
  return self->may_recompute || only_moves_elements(producer->nest->body)
             ? NULL
             : "each element would be computed several times";
}

// A loop has the size of any dimension that it alone indexes. It needs one, and must gain none that may be longer.
static const char *size_obstacle(const fusion *self, const member *producer) {
  const size_t loop_count = self->members->items->nest->loop_count;
  int64_t *change = MICA_NEW(self->arena, int64_t, loop_count);
  count_sole_loops(producer->result->map, -1, change);
  for (size_t i = 0; i < producer->nest->operand_count; i++) {
    if (!is_read(producer->nest, i))
      continue;
    const mica_attr *map = mica_affine_compose(producer->nest->maps[i], producer->loops);
    for (size_t dimension = 0; dimension < mica_attr_child_count(map); dimension++)
      if (sole_loop(map, dimension) != SIZE_MAX && sole_loop(producer->nest->maps[i], dimension) == SIZE_MAX)
        return "a window on one of its inputs would be taken for all of a dimension";
    count_sole_loops(map, 1, change);
  }
  for (size_t loop = 0; loop < loop_count; loop++)
    if (self->sizers[loop] + change[loop] < 1)
      return "nothing else gives the size of one of its user's loops";
  return NULL;
}

static const char *find_obstacle(const fusion *self, member *producer) {
  const mica_op *consumer = self->members->items->op;
  if (has_other_users(self, producer->op) ||
      (mica_op_block(consumer) != mica_op_block(producer->op) && mica_op_is_within(consumer, producer->op)))
    return "it has other users";
  if (!is_only_element(self, producer->result))
    return "its user reads several of its elements at each point";
  const mica_structure *nest = producer->nest = mica_op_structure(producer->op);
  const char *obstacle = producer_obstacle(producer->op, nest);
  if (obstacle)
    return obstacle;
  const mica_attr *written = nest->maps[nest->input_count + mica_value_index(producer->result->source)];
  producer->loops = mica_affine_compose(mica_affine_invert(written, false), producer->result->map);
  obstacle = cost_obstacle(self, producer);
  return obstacle ? obstacle : size_obstacle(self, producer);
}

static bool is_structured(const mica_op *op) {
  return mica_op_interface(op, MICA_INTERFACE_STRUCTURED);
}

static void plan(fusion *self, mica_op *consumer, const mica_structure *nest) {
  for (size_t init = nest->input_count; init < nest->operand_count; init++)
    count_sole_loops(nest->maps[init], 1, self->sizers);
  add_member(self,
             (member){consumer, nest, .loops = mica_affine_identity(mica_op_context(consumer), nest->loop_count)});
  for (element *wanted; (wanted = mica_list_pop(self->pending));) {
    member producer = {mica_value_op(wanted->source), .result = wanted};
    if (wanted->is_computed || !is_structured(producer.op) || producer.op == consumer)
      continue;
    wanted->obstacle = find_obstacle(self, &producer);
    if (wanted->obstacle)
      continue;
    wanted->is_computed = true;
    count_sole_loops(wanted->map, -1, self->sizers);
    mica_map_set(self->producers, producer.op, wanted);
    add_member(self, producer);
  }
}

// Rewriting

static mica_value *add_operand(draft *made, mica_value *operand, const mica_attr *map, mica_loc loc) {
  made->operands[made->operand_count] = operand;
  made->maps[made->operand_count++] = map;
  return mica_block_append_argument(made->body, type_in_body(mica_value_type(operand)), loc);
}

// An init that a producer made gave only its shape, which that producer's own init has too.
static mica_value *surviving_init(const fusion *self, mica_value *init) {
  for (size_t i = 0;
       i < self->members->count && mica_value_op(init) && mica_map_get(self->producers, mica_value_op(init)); i++)
    init = mica_use_value(mica_value_tied_init(init));
  return init;
}

static draft start_draft(const fusion *self) {
  const member *consumer = self->members->items;
  const mica_loc loc = mica_op_loc(consumer->op);
  size_t room = consumer->nest->operand_count;
  for (const element *input = self->inputs.next; input; input = input->next)
    room++;
  draft made = draft_of(consumer->op, consumer->nest);
  made.operands = MICA_NEW(self->arena, mica_value *, room);
  made.maps = MICA_NEW(self->arena, const mica_attr *, room);
  made.body = mica_block_create(mica_op_context(consumer->op), NULL, NULL, 0);
  made.operand_count = 0;
  for (element *input = self->inputs.next; input; input = input->next)
    if (!input->is_computed)
      input->value = add_operand(&made, input->source, input->map, loc);
  made.input_count = made.operand_count;
  for (size_t i = consumer->nest->input_count; i < consumer->nest->operand_count; i++)
    mica_value_replace_uses(
        mica_block_argument(consumer->nest->body, i),
        add_operand(&made, surviving_init(self, mica_op_operand(consumer->op, i)), consumer->nest->maps[i], loc));
  return made;
}

// Only the consumer's terminator comes along.
static void move_body(const member *from, mica_block *target) {
  mica_block *body = from->nest->body;
  for (size_t i = 0; i < from->nest->operand_count; i++)
    if (from->arguments[i])
      mica_value_replace_uses(mica_block_argument(body, i), from->arguments[i]->value);
  if (from->result) {
    body_reindex(body, from->loops, NULL);
    from->result->value = mica_op_operand(mica_block_last_op(body), mica_value_index(from->result->source));
  }
  MICA_EACH_OP (op, body)
    if (mica_op_next(op) || !from->result)
      mica_op_move(op, target, NULL);
}

static mica_op *build_fused(mica_op *consumer, void *data) {
  const fusion *self = data;
  const draft made = start_draft(self);
  for (size_t i = self->members->count; i--;)
    move_body(&self->members->items[i], made.body);
  mica_op *fused = draft_build(mica_builder_before(consumer), &made);
  if (!fused)
    return NULL;
  mica_op_replace(consumer, mica_op_results(fused), mica_op_result_count(fused));
  for (size_t i = 1; i < self->members->count; i++)
    mica_op_erase(self->members->items[i].op);
  return fused;
}

// The pass

typedef struct sweep {
  mica_pass *pass;
  mica_map *is_taken; // The producers that were taken in, and so are gone, or that were tried in vain.
} sweep;

bool can_consume(const mica_op *op) {
  return mica_op_is(op, "linalg.generic") ? is_plain_generic(op) : is_structured(op) && !is_placed_copy(op);
}

static void fuse_into(mica_op *consumer, void *data) {
  const sweep *all = data;
  if (mica_map_get(all->is_taken, consumer))
    return;
  mica_arena *arena = mica_context_scratch(mica_op_context(consumer));
  const mica_structure *nest = mica_op_structure(consumer);
  fusion self = {arena,
                 mica_pass_option_int(all->pass, "recompute"),
                 mica_vector_create(arena),
                 .demands = mica_map_create(arena),
                 .producers = mica_map_create(arena),
                 .pending = mica_list_create(arena),
                 .sizers = MICA_NEW(arena, int64_t, nest->loop_count)};
  plan(&self, consumer, nest);
  for (const element *input = self.inputs.next; input; input = input->next)
    if (input->obstacle && !input->sibling)
      MICA_REMARK_AT(mica_value_op(input->source), MICA_REMARK_MISSED, "is not fused into '{}', since {}",
                     mica_op_name(consumer), input->obstacle);
  const size_t count = self.members->count - 1;
  for (size_t i = 1; i <= count; i++)
    mica_map_set(all->is_taken, self.members->items[i].op, all);
  mica_op *fused = count ? attempt_rewrite(consumer, "fuse-elementwise", build_fused, &self) : NULL;
  if (count && !fused)
    MICA_REMARK_AT(consumer, MICA_REMARK_MISSED, "is not fused with its producers, since their sizes disagree");
  if (!fused)
    return;
  MICA_REMARK_AT(fused, MICA_REMARK_PASSED, "now does the work of {} ops", count + 1);
  mica_pass_count(all->pass, "fused ops", count);
}

// Folding comes first, since a `tensor.dim` of a producer would count as a user.
bool run_elementwise_fusion(mica_op *root, mica_pass *pass) {
  mica_patterns *sinking = mica_patterns_create(mica_context_scratch(mica_op_context(root)));
  prune_operands(root);
  if (!mica_patterns_add(sinking, reshape_sinking_patterns) || !mica_rewrite_greedily(root, sinking, NULL))
    return false;
  sweep all = {pass, mica_map_create(mica_context_scratch(mica_op_context(root)))};
  transform_each(root, can_consume, fuse_into, &all);
  if (!tidy_up(root))
    return false;
  const uint64_t changes = mica_context_change_count(mica_op_context(root));
  prune_operands(root);
  return mica_context_change_count(mica_op_context(root)) == changes || tidy_up(root);
}
