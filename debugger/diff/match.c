// Guesses which op became which, in linear time.
//
// Rules are tried from the surest to the weakest, each on the ops that are still single. A rule names the traits that
// partners must share. All before a change keeps its origin, and all after it its future, so those two settle most.
// What is left lies in gaps between partners, where order decides. A wrong guess makes a diff longer, but never false.
#include "diff/outline.h"

#include "diff/scanner.h"
#include "support/hash.h"

typedef enum trait {
  SCOPE = 1 << 0,
  SYMBOL = 1 << 1,
  NAME = 1 << 2, // And depth, or `tosa.exp` would become the `math.exp` inside the op that it is lowered to.
  SHAPE = 1 << 3,
  LOC = 1 << 4,
  ORIGIN = 1 << 5,
  FUTURE = 1 << 6,
  NEIGHBOURS = 1 << 7,
  OPERANDS = 1 << 8, // They are defined by partners.
  // The nearest op above, or below, that has a partner. Under a rule with either, like ops pair off in order. Under any
  // other, only those that are the one of their kind on each side.
  ABOVE = 1 << 9,
  BELOW = 1 << 10,
  // In place of a key: partners use them in the same place.
  USERS = 1 << 11,
} trait;

static const uint32_t RULES[] = {
    SCOPE | SYMBOL,
    SCOPE | ORIGIN | LOC,
    SCOPE | NAME | LOC,
    SCOPE | ORIGIN,
    SCOPE | FUTURE,
    SHAPE | OPERANDS | ABOVE,
    USERS | SHAPE,
    SCOPE | SHAPE | NEIGHBOURS,
    ORIGIN, // In another function, or one that has a new name.
    SHAPE | OPERANDS | ABOVE,
    SHAPE | OPERANDS | BELOW,
    USERS | SHAPE,
    SHAPE | ABOVE,
    SHAPE | BELOW,
    USERS | NAME,
    NAME | ABOVE,
    NAME | BELOW,
    SCOPE | SHAPE,
    USERS, // From here on, an op may have been lowered to another.
    SCOPE | LOC,
    LOC | BELOW,
};

typedef struct side {
  outline *ir;
  bool is_old;
  uint32_t *singles, single_count;
  uint32_t *gaps; // For each op, the old index of the partners that its gap lies beside.
} side;

typedef struct matcher {
  side old, now;
  mica_map *firsts;  // By key, the first old op that has it, from one.
  uint32_t *nexts;   // For an old op, the next one with its key.
  uint32_t *suitors; // For an old op, the new one with its key.
} matcher;

#define SEVERAL (NO_INDEX - 1)

static void pair(const matcher *match, uint32_t old, uint32_t now) {
  match->old.ir->ops.items[old].partner = now;
  match->now.ir->ops.items[now].partner = old;
}

// What an op and its partner have in common, or NO_INDEX if a new op has none.
static uint32_t old_index(const side *of, uint32_t op) {
  return of->is_old ? op : of->ir->ops.items[op].partner;
}

static void list_singles(side *of) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < of->single_count; i++)
    if (of->ir->ops.items[of->singles[i]].partner == NO_INDEX)
      of->singles[kept++] = of->singles[i];
  of->single_count = kept;
}

static void find_gaps(const side *of, bool is_below) {
  for (uint32_t i = 0; i < of->single_count; i++) {
    const uint32_t op = of->singles[is_below ? of->single_count - 1 - i : i], beside = is_below ? op + 1 : op - 1;
    of->gaps[op] = beside == of->ir->ops.count                     ? NO_INDEX
                   : of->ir->ops.items[beside].partner == NO_INDEX ? of->gaps[beside]
                                                                   : old_index(of, beside);
  }
}

// Keys

static uint64_t hash_operands(const side *of, uint32_t op) {
  const listed_line *head = outline_head(of->ir, op);
  uint64_t hash = 0;
  for (uint32_t k = 0; k < head->mention_count; k++) {
    const mention *named = &mentions_on(of->ir, head)[k];
    const outlined_value *value = &of->ir->values.items[named->value];
    if (named->role == MENTION_USE && value->op < op)
      hash = hash_mix(hash, (uint64_t)old_index(of, value->op) << 32 | value->position);
  }
  return hash;
}

// NULL if the op lacks one of the traits.
static const void *key_of(const side *of, uint32_t index, uint32_t rule) {
  const outlined_op *op = &of->ir->ops.items[index];
  const listed_line *head = outline_head(of->ir, index);
  const uint64_t symbol = outline_symbol(of->ir, index);
  if ((rule & SYMBOL && !symbol) || (rule & LOC && op->loc == MICA_LOC_UNKNOWN))
    return NULL;
  const uint64_t traits[] = {op->scope,       symbol,         head->name + head->depth,
                             op->shape,       op->loc,        op->origin,
                             op->future,      op->neighbours, rule & OPERANDS ? hash_operands(of, index) : 0,
                             of->gaps[index], of->gaps[index]};
  uint64_t key = head->kind;
  for (uint32_t rest = rule; rest; rest &= rest - 1)
    key = hash_mix(key, traits[__builtin_ctz(rest)]);
  return hash_key(key);
}

static void index_old_ops(const matcher *match, uint32_t rule) {
  mica_map_clear(match->firsts);
  for (uint32_t i = match->old.single_count; i--;) {
    const uint32_t op = match->old.singles[i];
    const void *key = key_of(&match->old, op, rule);
    match->suitors[op] = NO_INDEX;
    if (key)
      match->nexts[op] = (uint32_t)(uintptr_t)mica_map_set(match->firsts, key, (const void *)(uintptr_t)(op + 1)) - 1;
  }
}

// Each key is made after the ops above have been paired, so a match spreads along a chain of operands.
static void pair_in_order(const matcher *match, uint32_t rule) {
  find_gaps(&match->old, rule & BELOW);
  find_gaps(&match->now, rule & BELOW);
  index_old_ops(match, rule);
  for (uint32_t i = 0; i < match->now.single_count; i++) {
    const void *key = key_of(&match->now, match->now.singles[i], rule);
    const uint32_t old = (uint32_t)(uintptr_t)mica_map_get(match->firsts, key) - 1;
    if (old == NO_INDEX)
      continue;
    pair(match, old, match->now.singles[i]);
    mica_map_set(match->firsts, key, (const void *)(uintptr_t)(match->nexts[old] + 1));
  }
}

static void pair_unique(const matcher *match, uint32_t rule) {
  index_old_ops(match, rule);
  for (uint32_t i = 0; mica_map_count(match->firsts) && i < match->now.single_count; i++) {
    const uint32_t op = match->now.singles[i];
    const uint32_t old = (uint32_t)(uintptr_t)mica_map_get(match->firsts, key_of(&match->now, op, rule)) - 1;
    if (old != NO_INDEX && match->nexts[old] == NO_INDEX)
      match->suitors[old] = match->suitors[old] == NO_INDEX ? op : SEVERAL;
  }
  for (uint32_t i = 0; i < match->old.single_count; i++)
    if (match->suitors[match->old.singles[i]] < SEVERAL)
      pair(match, match->old.singles[i], match->suitors[match->old.singles[i]]);
}

// Uses

// The uses, or the definitions, on a line and on its partner, side by side.
typedef struct mention_pairs {
  const mention *old, *now;
  // Zero if the lines have different numbers of them, unless one op has been lowered to another. That most often keeps
  // its first operands.
  uint32_t count;
} mention_pairs;

static uint32_t count_mentions(const outline *ir, const listed_line *line, bool are_uses) {
  uint32_t count = 0;
  for (uint32_t k = 0; k < line->mention_count; k++)
    count += (mentions_on(ir, line)[k].role == MENTION_USE) == are_uses;
  return count;
}

static mention_pairs list_pairs(const outline *old, uint32_t old_line, const outline *now, uint32_t line,
                                bool are_uses) {
  const listed_line *before = &old->list.lines.items[old_line], *after = &now->list.lines.items[line];
  const uint32_t old_count = count_mentions(old, before, are_uses), count = count_mentions(now, after, are_uses);
  const bool are_alike = count == old_count || (are_uses && before->name != after->name);
  const uint32_t least = count < old_count ? count : old_count;
  return (mention_pairs){mentions_on(old, before), mentions_on(now, after), are_alike ? least : 0};
}

// The value of the next such mention.
static uint32_t take_value(const mention **next, bool is_use) {
  while (((*next)->role == MENTION_USE) != is_use)
    ++*next;
  return (*next)++->value;
}

static bool can_pair(const matcher *match, uint32_t old, uint32_t now, uint32_t rule) {
  const outlined_op *before = &match->old.ir->ops.items[old], *after = &match->now.ir->ops.items[now];
  return before->partner == NO_INDEX && after->partner == NO_INDEX &&
         key_of(&match->old, old, rule) == key_of(&match->now, now, rule);
}

// From the end, so that a match spreads up a chain of operands.
static void pair_by_users(const matcher *match, uint32_t rule) {
  const outline *old = match->old.ir, *now = match->now.ir;
  for (size_t i = now->ops.count; i--;) {
    const outlined_op *user = &now->ops.items[i];
    if (user->partner == NO_INDEX)
      continue;
    for (mention_pairs uses = list_pairs(old, old->ops.items[user->partner].line, now, user->line, true);
         uses.count--;) {
      const uint32_t before = old->values.items[take_value(&uses.old, true)].op;
      const uint32_t after = now->values.items[take_value(&uses.now, true)].op;
      if (can_pair(match, before, after, rule))
        pair(match, before, after);
    }
  }
}

// Lines and values

static void pair_lines(outline *old, outline *now, const outlined_op *op) {
  for (uint32_t before = old->ops.items[op->partner].line, after = op->line; before != NO_INDEX && after != NO_INDEX;
       before = old->lines.items[before].next, after = now->lines.items[after].next) {
    old->lines.items[before].partner = after;
    now->lines.items[after].partner = before;
  }
}

static void pair_values(outline *old, outline *now, bool by_uses) {
  for (uint32_t i = 0; i < now->lines.count; i++) {
    if (now->lines.items[i].partner == NO_INDEX)
      continue;
    for (mention_pairs both = list_pairs(old, now->lines.items[i].partner, now, i, by_uses); both.count--;) {
      const uint32_t before = take_value(&both.old, by_uses), after = take_value(&both.now, by_uses);
      if (old->values.items[before].partner == NO_INDEX && now->values.items[after].partner == NO_INDEX) {
        old->values.items[before].partner = after;
        now->values.items[after].partner = before;
      }
    }
  }
}

static side open_side(outline *ir, bool is_old, mica_arena *arena) {
  const uint32_t count = (uint32_t)ir->ops.count;
  const side opened = {ir, is_old, MICA_NEW(arena, uint32_t, count), count, MICA_NEW(arena, uint32_t, count)};
  for (uint32_t i = 0; i < count; i++)
    ir->ops.items[opened.singles[i] = i].partner = NO_INDEX;
  for (size_t i = 0; i < ir->lines.count; i++)
    ir->lines.items[i].partner = NO_INDEX;
  for (size_t i = 0; i < ir->values.count; i++)
    ir->values.items[i].partner = NO_INDEX;
  return opened;
}

void outline_match(outline *old, outline *now) {
  mica_arena *arena = mica_arena_create(now->list.context);
  matcher match = {open_side(old, true, arena), open_side(now, false, arena), mica_map_create(arena),
                   MICA_NEW(arena, uint32_t, old->ops.count), MICA_NEW(arena, uint32_t, old->ops.count)};
  pair(&match, 0, 0);
  for (size_t i = 0; i < MICA_COUNT(RULES); i++) {
    list_singles(&match.old);
    list_singles(&match.now);
    if (!match.old.single_count || !match.now.single_count)
      break;
    if (RULES[i] & USERS)
      pair_by_users(&match, RULES[i] & ~(uint32_t)USERS);
    else
      (RULES[i] & (ABOVE | BELOW) ? pair_in_order : pair_unique)(&match, RULES[i]);
  }
  for (size_t i = 0; i < now->ops.count; i++)
    if (now->ops.items[i].partner != NO_INDEX)
      pair_lines(old, now, &now->ops.items[i]);
  // A value is its partner's where the definitions agree. Otherwise it may be one whose uses it has taken over, as a
  // block's argument takes those of a loop's variable.
  pair_values(old, now, false);
  pair_values(old, now, true);
  mica_arena_destroy(arena);
}
