// The follower works in a copy of the leader's aliases, which the leader takes for its own in the end.
#include "file/epilogue.h"

#include "data/data.h"
#include "file/alias.h"
#include "lex/follower.h"

typedef struct epilogue {
  const char *start; // NULL if there is none, or it has been joined or given up.
  cursor origin;     // An earlier place, from which to count its lines.
  mica_parser follower;
  draft_bodies bodies;
  size_t alias_count, distinct_count; // The leader's, when the follower started.
} epilogue;

// The first line after `from` that is not blank, or the end of the text.
static const char *line_after(const char *from, const char *text_end) {
  const char *line_break = memchr(from, '\n', (size_t)(text_end - from));
  return line_break ? line_break + strspn(line_break, "\r\n") : text_end;
}

// Its first alias, or NULL if it is short. This bisects, as if the text were ops and then only aliases. So like any
// cut it is a guess.
static const char *find_start(const mica_parser *leader) {
  const char *const text_end = leader->text.data + leader->text.size;
  if (text_end - leader->cursor.at < SHORTEST_STRETCH)
    return NULL;
  const char *before = leader->cursor.at, *within = text_end - SHORTEST_STRETCH;
  if (!may_start_alias(*line_after(within, text_end)))
    return NULL;
  while (within - before > 1) {
    const char *middle = before + (within - before) / 2;
    *(may_start_alias(*line_after(middle, text_end)) ? &within : &before) = middle;
  }
  return line_after(within, text_end);
}

static size_t count_distincts(const mica_parser *parser) {
  return parser->distincts ? mica_map_count(parser->distincts) : 0;
}

static void release(void *follower) {
  parser_close(follower);
}

static epilogue *create(mica_parser *leader) {
  epilogue *made = MICA_NEW(&leader->arena, epilogue, 1);
  if (!(made->start = find_start(leader)))
    return made;
  made->origin = leader->cursor;
  made->alias_count = leader->aliases.count;
  made->distinct_count = count_distincts(leader);
  mica_parser *follower = &made->follower;
  follower_open(follower, leader);
  mica_arena_defer(&leader->arena, release, follower);
  made->bodies = draft_bodies_create(&follower->arena);
  follower->new_distincts = mica_list_create(&follower->arena);
  for (size_t i = 0; i < leader->aliases.count; i++) {
    const name_entry *known = &leader->aliases.entries[i];
    name_push(leader->context, &follower->aliases, name_key_at(known), known->meaning);
  }
  return made;
}

static bool has_begun(const epilogue *self) {
  return self->follower.cursor.at != NULL;
}

static bool is_alias_next(const mica_parser *follower) {
  return may_start_alias(peek(follower));
}

bool epilogue_is_pending(mica_parser *leader) {
  const epilogue *self = leader->epilogue = leader->epilogue ? leader->epilogue : create(leader);
  return self->start && self->start > leader->cursor.at && (!has_begun(self) || is_alias_next(&self->follower));
}

void epilogue_read(const mica_parser *leader, const _Atomic size_t *busy) {
  epilogue *self = leader->epilogue;
  mica_parser *follower = &self->follower;
  if (!has_begun(self)) {
    follower_move_to(follower, cursor_further_on(self->origin, self->start));
    source_release(leader->source, self->origin.at, self->start);
  }
  follower_begin(follower, &self->bodies);
  bool is_read = true;
  while (is_read && is_alias_next(follower) && atomic_load_explicit(busy, memory_order_relaxed))
    is_read = parse_alias_definition(follower);
  if (!follower_end(follower) || !is_read)
    self->start = NULL;
}

static void take_distincts(mica_parser *leader, const mica_parser *follower) {
  for (size_t i = 0; i < mica_list_count(follower->new_distincts); i++) {
    const void *key = mica_list_at(follower->new_distincts, i);
    define_distinct(leader, key, mica_map_get(follower->distincts, key));
  }
}

bool epilogue_join(mica_parser *leader) {
  epilogue *self = leader->epilogue;
  if (!self || self->start != leader->cursor.at)
    return false;
  self->start = NULL;
  mica_parser *follower = &self->follower;
  if (!has_begun(self) || leader->aliases.count != self->alias_count ||
      count_distincts(leader) != self->distinct_count || !draft_bodies_commit(&self->bodies))
    return false;
  const name_table outdated = leader->aliases;
  leader->aliases = follower->aliases;
  follower->aliases = outdated;
  take_distincts(leader, follower);
  leader->cursor = follower->cursor;
  return true;
}
