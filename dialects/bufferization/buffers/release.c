// Builds what deallocation has planned.
//
// A buffer's flag, or the address of its count, is its token. A join gets its token through a cell on the stack, which
// is written where a buffer is handed over and read where the join is defined. So no op need be able to carry one more
// value, and `mem2reg` makes plain values of the cells wherever one can.
//
// A count is an i64 on the heap, which is changed atomically since the turns of a parallel loop may share it. Memory
// that is not to be freed has the count of its function, which starts at one and so never falls to zero.
#include "buffers/lifetime.h"

#include <mica/arith.h>
#include <mica/scf.h>

typedef struct writer {
  mica_builder *builder;
  mica_context *context;
  mica_map *tokens, *cells; // By buffer.
  mica_map *lasting_counts; // By function, and by each op that was passed on the way to one.
  mica_map *edge_blocks;    // Those that were made here, each as itself.
} writer;

// Places

static void go_before(const writer *w, mica_op *op) {
  mica_builder_set_before(w->builder, op);
  mica_builder_set_loc(w->builder, mica_op_loc(op));
}

static void go_to_start(const writer *w, mica_block *block) {
  mica_builder_set_point(w->builder, block, mica_block_first_op(block));
}

static void go_to_edge(const writer *w, mica_op *from, size_t successor) {
  go_before(w, from);
  if (mica_op_successor_count(from) < 2)
    return;
  mica_block *next = mica_op_successor(from, successor);
  if (!mica_map_get(w->edge_blocks, next)) {
    const size_t count = mica_block_argument_count(next);
    mica_block *between = mica_builder_add_block(w->builder, mica_op_parent_region(from),
                                                 mica_value_types(mica_block_arguments(next), count), count);
    MICA_BUILD(w->builder, "cf.br", .operands = mica_block_arguments(between), .operand_count = count,
               MICA_SUCCESSORS(next));
    mica_block_move(between, mica_op_parent_region(from), mica_block_next(mica_op_block(from)));
    mica_op_set_successor(from, successor, between);
    mica_map_set(w->edge_blocks, between, next = between);
  }
  mica_builder_set_before(w->builder, mica_block_last_op(next));
}

// Counts

static mica_value *build_integer(const writer *w, uint32_t width, int64_t value) {
  return mica_builder_constant(w->builder, NULL, mica_attr_int(mica_type_int(w->context, width), value), NULL);
}

static const mica_type *cell_of(const mica_type *held) {
  return mica_type_memref(held, NULL, 0, NULL, NULL);
}

static const mica_type *count_type(const writer *w) {
  return cell_of(mica_type_int(w->context, 64));
}

static mica_value *build_count(const writer *w, const char *allocation) {
  mica_value *count = MICA_BUILD_VALUE(w->builder, allocation, MICA_RESULTS(count_type(w)));
  MICA_BUILD(w->builder, "memref.store", MICA_OPERANDS(build_integer(w, 64, 1), count));
  return count;
}

static mica_value *lasting_count(const writer *w, const mica_op *user) {
  const mica_op *scope = mica_op_parent(user);
  while (!mica_map_get(w->lasting_counts, scope) && !mica_op_has_trait(scope, MICA_TRAIT_ISOLATED))
    scope = mica_op_parent(scope);
  mica_value *count = mica_map_get(w->lasting_counts, scope);
  if (!count) {
    writer at_entry = *w;
    at_entry.builder = mica_builder_before(mica_block_first_op(mica_op_entry(scope, 0)));
    count = build_count(&at_entry, "memref.alloca");
  }
  while (user != scope)
    mica_map_set(w->lasting_counts, user = mica_op_parent(user), count);
  return count;
}

// Gives what the count was before.
static mica_value *add_to_count(const writer *w, mica_value *count, int64_t amount) {
  enum { ATOMIC_ADDI = 1 };
  return MICA_BUILD_VALUE(w->builder, "memref.atomic_rmw", MICA_OPERANDS(build_integer(w, 64, amount), count),
                          MICA_NAMED_ATTRS({"kind", mica_attr_int(mica_type_int(w->context, 64), ATOMIC_ADDI)}));
}

// Tokens

static void define_token(const writer *w, const buffer *owner) {
  mica_op *definer = mica_value_op(owner->value);
  mica_block *block = mica_value_block(owner->value);
  mica_op *next = definer ? mica_op_next(definer) : mica_block_first_op(block);
  mica_value *cell = NULL;
  mica_builder_set_loc(w->builder, mica_value_loc(owner->value));
  if (owner->kind == BUFFER_JOIN) {
    // The cell of a region's argument is written outside that region.
    const mica_op *user = definer ? definer : mica_block_previous(block) ? next : mica_block_parent(block);
    const mica_type *held = owner->marks & HAS_COUNT ? count_type(w) : mica_type_int(w->context, 1);
    go_to_start(w, mica_op_allocation_entry(user));
    mica_map_set(w->cells, owner, cell = MICA_BUILD_VALUE(w->builder, "memref.alloca", MICA_RESULTS(cell_of(held))));
  }
  mica_builder_set_point(w->builder, block, next);
  mica_map_set(w->tokens, owner,
               cell ? MICA_BUILD_VALUE(w->builder, "memref.load", MICA_OPERANDS(cell))
                    : build_count(w, "memref.alloc"));
}

// The token that goes to `join` with a buffer.
static mica_value *token_for(const writer *w, const buffer_use *source, const buffer *join) {
  mica_value *token = mica_map_get(w->tokens, source->root);
  if (token)
    return token;
  return join->marks & HAS_COUNT ? lasting_count(w, source->op)
                                 : build_integer(w, 1, source->root->marks & OWNS ? -1 : 0);
}

// A select never moves a buffer, so it has a count.
static void pass_chosen_token(const writer *w, const buffer *join) {
  mica_op *select = mica_value_op(join->value);
  go_before(w, select);
  mica_value *first = token_for(w, mica_list_at(join->sources, 0), join);
  mica_value *second = token_for(w, mica_list_at(join->sources, 1), join);
  mica_value *token =
      MICA_BUILD_VALUE(w->builder, "arith.select", MICA_OPERANDS(mica_op_field(select, "condition"), first, second));
  add_to_count(w, token, 1);
  MICA_BUILD(w->builder, "memref.store", MICA_OPERANDS(token, mica_map_get(w->cells, join)));
}

static void pass_tokens(const writer *w, const buffer *join) {
  EACH_IN (const buffer_use, source, join->sources) {
    go_to_edge(w, source->op, source->successor);
    mica_value *token = token_for(w, source, join);
    if (join->marks & HAS_COUNT && !source->is_move && join == mica_list_at(source->targets, 0))
      add_to_count(w, token, 1);
    MICA_BUILD(w->builder, "memref.store", MICA_OPERANDS(token, mica_map_get(w->cells, join)));
  }
}

// Gives up a root's hold on its memory, and enters an `scf.if` that runs if that was the last. NULL if it surely was.
static mica_op *begin_if_last(const writer *w, const buffer *owner, const mica_type *const *types, size_t count) {
  mica_value *token = mica_map_get(w->tokens, owner);
  if (!(owner->marks & HAS_COUNT))
    return token ? mica_scf_begin_if(w->builder, token, types, count) : NULL;
  mica_value *before = add_to_count(w, token, -1);
  mica_value *is_last = mica_arith_compare(w->builder, MICA_CMPI_EQ, before, build_integer(w, 64, 1));
  mica_op *conditional = mica_scf_begin_if(w->builder, is_last, types, count);
  MICA_BUILD(w->builder, "memref.dealloc", MICA_OPERANDS(token));
  return conditional;
}

static void build_release(const writer *w, const release *place) {
  if (place->block)
    mica_builder_set_point(w->builder, place->block, place->op);
  else
    go_to_edge(w, place->op, place->successor);
  EACH_IN (const buffer, owner, place->buffers) {
    mica_builder_set_loc(w->builder, mica_value_loc(owner->value));
    mica_op *conditional = begin_if_last(w, owner, NULL, 0);
    MICA_BUILD(w->builder, "memref.dealloc", MICA_OPERANDS(owner->value));
    if (conditional)
      mica_scf_end(w->builder, conditional, NULL, 0);
  }
}

// Returning

// New memory with the strides and offset that a type fixes, cut from a flat buffer since no lowering allocates a
// layout. The dynamic strides step over all that the static ones reach.
static mica_value *build_strided(const writer *w, const mica_type *type, mica_index *sizes, const int64_t *fixed,
                                 int64_t fixed_offset) {
  const size_t rank = mica_type_rank(type);
  mica_index *strides = MICA_SCRATCH(w->context, mica_index, rank), reach = {.constant = 1};
  for (size_t i = 0; i < rank; i++)
    if (fixed[i] != MICA_DYNAMIC)
      reach = mica_arith_multiply_add(w->builder, sizes[i], strides[i] = (mica_index){.constant = fixed[i]}, reach);
  for (size_t i = rank; i--;)
    if (fixed[i] == MICA_DYNAMIC)
      reach = mica_arith_multiply_add(w->builder, sizes[i], strides[i] = reach, (mica_index){0});
  mica_index offset = {.constant = fixed_offset};
  if (fixed_offset == MICA_DYNAMIC)
    offset.value = mica_builder_index(w->builder, (mica_index){0});
  reach = mica_arith_multiply_add(w->builder, reach, (mica_index){.constant = 1}, offset);
  return MICA_BUILD_VALUE(w->builder, "memref.reinterpret_cast",
                          MICA_FIELDS(MICA_FIELD("source", mica_builder_empty(w->builder, type, &reach, 1))),
                          MICA_INDEX_LISTS({"offsets", &offset, 1}, {"sizes", sizes, rank}, {"strides", strides, rank}),
                          MICA_RESULTS(type));
}

// A clone is lowered as plain memory that is cast to its type, which not every layout allows.
static mica_value *build_copy(const writer *w, mica_value *source) {
  const mica_type *type = mica_value_type(source);
  const size_t rank = mica_type_layout(type) ? mica_type_rank(type) : 0;
  int64_t *strides = MICA_SCRATCH(w->context, int64_t, rank + 1);
  bool is_cut = mica_type_layout(type) && !mica_type_refines(type_without_layout(type), type) &&
                mica_type_get_strides(type, strides, &strides[rank]);
  for (size_t i = 0; i <= rank; i++)
    is_cut &= strides[i] >= 0 || strides[i] == MICA_DYNAMIC;
  if (!is_cut)
    return MICA_BUILD_VALUE(w->builder, "bufferization.clone", MICA_OPERANDS(source), MICA_RESULTS(type));
  mica_value *copy = build_strided(w, type, mica_builder_sizes(w->builder, source), strides, strides[rank]);
  MICA_BUILD(w->builder, "memref.copy", MICA_OPERANDS(source, copy));
  return copy;
}

// The caller must own what it gets.
static void build_return(const writer *w, const buffer_use *use) {
  mica_value *value = mica_op_operand(use->op, use->operand);
  const mica_type *type = mica_value_type(value);
  go_before(w, use->op);
  mica_op *conditional = use->is_move ? begin_if_last(w, use->root, &type, 1) : NULL;
  if (use->is_move && !conditional)
    return;
  MICA_REMARK_AT(use->op, MICA_REMARK_PASSED, "{} a copy as result {}, since the caller is to own it",
                 (const char *)(conditional ? "may return" : "returns"), use->operand);
  if (conditional) {
    mica_scf_end(w->builder, conditional, &value, 1);
    mica_scf_begin_else(w->builder, conditional);
  }
  value = build_copy(w, value);
  mica_op_set_operand(use->op, use->operand, conditional ? *mica_scf_end(w->builder, conditional, &value, 1) : value);
}

// Each step builds before ops of the original IR, so at one place they come in this order.
void build_releases(const buffer_graph *graph, const release_vector *releases) {
  mica_arena *arena = graph->arena;
  const writer w = {mica_builder_create(arena), mica_arena_context(arena), mica_map_create(arena),
                    mica_map_create(arena),     mica_map_create(arena),    mica_map_create(arena)};
  EACH_IN (const buffer, root, graph->roots)
    if (root->marks & (HAS_FLAG | HAS_COUNT))
      define_token(&w, root);
  EACH_IN (const buffer, root, graph->roots)
    if (mica_map_get(w.cells, root))
      (mica_op_is(mica_value_op(root->value), "arith.select") ? pass_chosen_token : pass_tokens)(&w, root);
  for (size_t i = 0; i < releases->count; i++)
    build_release(&w, &releases->items[i]);
  EACH_IN (const buffer, root, graph->roots)
    if (root->kind == BUFFER_RESULT && !root->obstacle.culprit)
      EACH_IN (const buffer_use, use, root->sources)
        build_return(&w, use);
}
