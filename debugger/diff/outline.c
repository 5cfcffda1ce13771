// Nests the lines of a listing into ops, and finds what each name means.
//
// Printers use a name again in each function and in sibling regions, so names have scopes. Custom syntax does not say
// which names define the arguments of a region: those are the ones that are not in scope yet.
#include "diff/outline.h"

#include "diff/scanner.h"
#include "support/hash.h"

// Nesting

static uint32_t add_op(outline *ir, uint32_t line, uint32_t parent) {
  const listed_line *head = &ir->list.lines.items[line];
  VECTOR_PUSH(ir->list.context, ir->ops,
              (outlined_op){line, line + 1, parent, NO_INDEX, .loc = head->loc, .shape = head->shape});
  return (uint32_t)ir->ops.count - 1;
}

// An op with regions has its location on its last line.
static void add_closer(outline *ir, uint32_t index, const listed_line *closer) {
  outlined_op *op = &ir->ops.items[index];
  op->shape = hash_mix(op->shape, closer->shape);
  op->loc = closer->loc == MICA_LOC_UNKNOWN ? op->loc : closer->loc;
}

static void nest(outline *ir) {
  const uint32_t count = (uint32_t)ir->list.lines.count;
  VECTOR_RESERVE(ir->list.context, ir->lines, count);
  ir->lines.count = count;
  ir->lines.items[0] = (outlined_line){add_op(ir, 0, NO_INDEX), NO_INDEX, NO_INDEX};
  uint32_t open = 0;
  for (uint32_t i = 1; i < count; i++) {
    const listed_line *line = &ir->list.lines.items[i];
    const bool is_closer = line->kind == LINE_CLOSER;
    for (; open && outline_head(ir, open)->depth >= line->depth + is_closer; open = ir->ops.items[open].parent)
      ir->ops.items[open].end_line = i;
    if (is_closer && outline_head(ir, open)->depth == line->depth)
      add_closer(ir, open, line);
    else
      open = add_op(ir, i, open);
    ir->lines.items[i] = (outlined_line){open, NO_INDEX, NO_INDEX};
  }
  for (; open != NO_INDEX; open = ir->ops.items[open].parent)
    ir->ops.items[open].end_line = count;
  for (uint32_t i = count; i--;) {
    outlined_line *first = &ir->lines.items[ir->ops.items[ir->lines.items[i].op].line], *line = &ir->lines.items[i];
    if (line != first) {
      line->next = first->next;
      first->next = i;
    }
  }
}

// Names

typedef struct shadowed {
  const void *name, *value;
} shadowed;

typedef struct open_op {
  uint32_t end_line;
  size_t op_mark, region_mark; // How many names were bound before its own, and before those of its latest region.
} open_op;

typedef struct resolver {
  outline *ir;
  mica_map *values; // By name, from one.
  VECTOR(shadowed) bindings;
  VECTOR(open_op) open;
} resolver;

static void define(resolver *names, uint32_t line, uint32_t position) {
  outline *ir = names->ir;
  mention *named = &mentions_on(ir, &ir->list.lines.items[line])[position];
  named->value = (uint32_t)ir->values.count;
  VECTOR_PUSH(ir->list.context, ir->values, (outlined_value){ir->lines.items[line].op, position, NO_INDEX, named->id});
  const void *before = mica_map_set(names->values, hash_key(named->name), (const void *)ir->values.count);
  VECTOR_PUSH(ir->list.context, names->bindings, (shadowed){hash_key(named->name), before});
}

static void unbind(resolver *names, size_t mark) {
  while (names->bindings.count > mark) {
    const shadowed binding = VECTOR_POP(names->bindings);
    mica_map_set(names->values, binding.name, binding.value);
  }
}

// A region may use a result or block before the line that defines it.
static void define_results(resolver *names, uint32_t start, uint32_t end) {
  const outline *ir = names->ir;
  for (uint32_t i = start; i < end; i = ir->ops.items[ir->lines.items[i].op].end_line) {
    const listed_line *line = &ir->list.lines.items[i];
    for (uint32_t k = 0; k < line->mention_count && mentions_on(ir, line)[k].role == MENTION_RESULT; k++)
      define(names, i, k);
  }
}

// An op without regions has no arguments to bind, so in `x.assign %a = %b` both names are uses.
static void resolve_line(resolver *names, uint32_t index) {
  outline *ir = names->ir;
  const listed_line *line = &ir->list.lines.items[index];
  const bool may_bind = outline_has_regions(ir, ir->lines.items[index].op);
  ir->digest = hash_mix(hash_mix(ir->digest, line->shape), line->depth);
  for (uint32_t k = 0; k < line->mention_count; k++) {
    mention *named = &mentions_on(ir, line)[k];
    if (named->role == MENTION_ARGUMENT && !may_bind)
      named->role = MENTION_USE;
    const uintptr_t known =
        named->role == MENTION_USE ? (uintptr_t)mica_map_get(names->values, hash_key(named->name)) : 0;
    if (known) {
      named->value = (uint32_t)known - 1;
    } else if (named->role != MENTION_RESULT) {
      named->role = MENTION_ARGUMENT;
      define(names, index, k);
    }
    ir->digest = hash_mix(ir->digest, named->value);
  }
}

static void resolve(outline *ir, mica_arena *arena) {
  resolver names = {ir, .values = mica_map_create(arena)};
  define_results(&names, 0, 1);
  for (uint32_t i = 0; i < ir->lines.count; i++) {
    const outlined_line *line = &ir->lines.items[i];
    const outlined_op *op = &ir->ops.items[line->op];
    while (names.open.count && VECTOR_LAST(names.open).end_line <= i)
      unbind(&names, VECTOR_POP(names.open).op_mark);
    if (op->line != i)
      unbind(&names, VECTOR_LAST(names.open).region_mark);
    else if (outline_has_regions(ir, line->op))
      VECTOR_PUSH(ir->list.context, names.open, (open_op){op->end_line, .op_mark = names.bindings.count});
    resolve_line(&names, i);
    if (outline_has_regions(ir, line->op)) {
      VECTOR_LAST(names.open).region_mark = names.bindings.count;
      define_results(&names, i + 1, line->next == NO_INDEX ? op->end_line : line->next);
    }
  }
  VECTOR_FREE(ir->list.context, names.bindings);
  VECTOR_FREE(ir->list.context, names.open);
}

// Hashes. Each follows only the uses that come after their definitions, so one sweep is enough.

static const outlined_value *earlier_value(const outline *ir, uint32_t op, uint32_t position) {
  const mention *named = &mentions_on(ir, outline_head(ir, op))[position];
  const outlined_value *value = &ir->values.items[named->value];
  return named->role == MENTION_USE && value->op < op ? value : NULL;
}

// A function's signature is left out of the origin of its arguments, or a new attribute would change all of its body.
static void hash_origin(outline *ir, uint32_t index) {
  outlined_op *ops = ir->ops.items, *op = &ops[index];
  const listed_line *head = outline_head(ir, index);
  if (index) {
    const uint64_t symbol = outline_symbol(ir, op->parent);
    op->scope = symbol ? hash_mix(ops[op->parent].scope, symbol) : ops[op->parent].scope;
  }
  op->origin = outline_symbol(ir, index) ? 0 : op->shape;
  if (index && head->kind == LINE_LABEL)
    op->origin = hash_mix(op->origin, ops[op->parent].origin);
  for (uint32_t k = 0; k < head->mention_count; k++) {
    const outlined_value *value = earlier_value(ir, index, k);
    if (value)
      op->origin = hash_mix(op->origin, ops[value->op].origin + value->position);
  }
}

// The users and the ops inside have added to `future` by now. Sums make their order not matter.
static void hash_future(outline *ir, uint32_t index) {
  outlined_op *ops = ir->ops.items, *op = &ops[index];
  op->future = hash_mix(op->future, op->shape);
  if (index)
    ops[op->parent].future += op->future;
  for (uint32_t k = 0; k < outline_head(ir, index)->mention_count; k++) {
    const outlined_value *value = earlier_value(ir, index, k);
    if (!value)
      continue;
    ops[value->op].future += hash_mix(op->future, k);
    ops[value->op].neighbours += hash_mix(op->shape, k);
    op->neighbours += hash_mix(ops[value->op].shape + value->position, ~(uint64_t)k);
  }
}

void outline_build(outline *ir) {
  mica_arena *arena = mica_arena_create(ir->list.context);
  ir->lines.count = ir->ops.count = ir->values.count = ir->digest = 0;
  nest(ir);
  resolve(ir, arena);
  for (uint32_t i = 0; i < ir->ops.count; i++)
    hash_origin(ir, i);
  for (uint32_t i = (uint32_t)ir->ops.count; i--;)
    hash_future(ir, i);
  mica_arena_destroy(arena);
}

int64_t outline_count_ops(const outline *ir) {
  int64_t count = 0;
  for (size_t i = 0; i < ir->list.lines.count; i++)
    count += ir->list.lines.items[i].kind == LINE_OP;
  return count;
}

void outline_free(outline *ir) {
  listing_free(&ir->list);
  VECTOR_FREE(ir->list.context, ir->lines);
  VECTOR_FREE(ir->list.context, ir->ops);
  VECTOR_FREE(ir->list.context, ir->values);
}
