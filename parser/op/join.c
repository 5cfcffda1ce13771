// Joins a stretch to what its leader has read, with the result of reading it in turn, down to the order of uses. All is
// checked before anything changes.
#include "op/stretch.h"

#include "ir/links.h"
#include "ir/storage.h"
#include "op/op.h"

// Values. The follower took each use of the leader's for an early one.

static bool can_link(const mica_parser *leader, const name_entry *waiting) {
  const name_entry *known = name_find(&leader->values, name_key_at(waiting));
  const mica_value *first = known ? known->meaning : NULL;
  for (const early_use *early = waiting->meaning; early; early = early->earlier)
    if (!first || early->index >= value_tag(&leader->tags, first) ||
        !types_agree((first - early->index)->type, early->type))
      return false;
  return true;
}

static bool can_join_values(const mica_parser *leader, const mica_parser *follower) {
  if (leader->values.count && !follower->lists_inner_names)
    return false;
  for (size_t i = 0; i < follower->inner_names.count; i++)
    if (name_find(&leader->values, follower->inner_names.items[i]))
      return false;
  for (size_t i = 0; i < follower->values.count; i++)
    if (name_find(&leader->values, name_key_at(&follower->values.entries[i])))
      return false;
  for (size_t i = 0; i < follower->early_uses.count; i++)
    if (!can_link(leader, &follower->early_uses.entries[i]))
      return false;
  return true;
}

static void link_in_order(early_use *latest, mica_value *first) {
  early_use *earliest = NULL;
  for (early_use *next; latest; earliest = latest, latest = next) {
    next = latest->earlier;
    latest->earlier = earliest;
  }
  for (const early_use *early = earliest; early; early = early->earlier)
    use_link(early->use, first - early->index);
}

static void join_values(mica_parser *leader, const mica_parser *follower) {
  for (size_t i = 0; i < follower->early_uses.count; i++) {
    const name_entry *waiting = &follower->early_uses.entries[i];
    if (waiting->meaning)
      link_in_order(waiting->meaning, name_find(&leader->values, name_key_at(waiting))->meaning);
  }
  for (size_t i = 0; i < follower->values.count; i++) {
    const name_entry *defined = &follower->values.entries[i];
    name_push(leader->context, &leader->values, name_key_at(defined), defined->meaning);
  }
}

// Blocks. Each parser has its own block for a name, and at most one of them has come to its label.

static bool can_join_blocks(const mica_parser *leader, const mica_parser *follower) {
  for (size_t i = 0; i < follower->blocks.count; i++) {
    const name_entry *named = &follower->blocks.entries[i], *known = find_block(leader, name_key_at(named));
    if (known && ((const mica_block *)known->meaning)->region && ((const mica_block *)named->meaning)->region)
      return false;
  }
  return true;
}

// Puts the edges of one block after `neighbour` among those of another, or first if that is NULL.
static void move_edges(mica_block *from, mica_block *to, mica_edge *neighbour) {
  for (mica_edge *edge; (edge = from->first_edge); neighbour = edge)
    edge_relink(edge, to, neighbour);
}

static mica_edge *last_edge(const mica_block *block) {
  mica_edge *edge = block->first_edge;
  while (edge && edge->next)
    edge = edge->next;
  return edge;
}

// Returns the one that stays. Later edges come first.
static mica_block *merge_blocks(thread_state *thread, mica_block *earlier, mica_block *later) {
  const bool keeps_later = later->region != NULL;
  if (keeps_later)
    move_edges(earlier, later, last_edge(later));
  else
    move_edges(later, earlier, NULL);
  block_free(thread, keeps_later ? earlier : later);
  return keeps_later ? later : earlier;
}

static void join_blocks(thread_state *thread, mica_parser *leader, const mica_parser *follower) {
  for (size_t i = 0; i < follower->blocks.count; i++) {
    const name_entry *named = &follower->blocks.entries[i];
    name_entry *known = find_block(leader, name_key_at(named));
    if (known)
      known->meaning = merge_blocks(thread, known->meaning, named->meaning);
    else
      add_block_name(leader, name_key_at(named), named->meaning, follower->block_uses.items[i]);
  }
}

// The IR itself

static mica_block *append(thread_state *thread, mica_region *blocks, mica_block *last) {
  mica_block *unlabelled = blocks->first;
  for (mica_op *op = unlabelled->first, *next; op; op = next) {
    next = op->next;
    op_list_link(op, last, NULL);
  }
  for (mica_block *block = unlabelled->next, *next; block; last = block, block = next) {
    next = block->next;
    block_list_link(block, last->region, NULL);
  }
  block_free(thread, unlabelled);
  return last;
}

mica_block *stretch_join(mica_parser *leader, stretch *read, mica_block *block) {
  const mica_parser *follower = &read->follower;
  if (!read->is_sound || leader->cursor.at != read->start.at || !can_join_values(leader, follower) ||
      !can_join_blocks(leader, follower) || !draft_bodies_commit(&read->bodies))
    return NULL;
  thread_state *thread = context_thread(leader->context);
  join_values(leader, follower);
  join_blocks(thread, leader, follower);
  for (size_t i = 0; i < follower->late_locs.count; i++)
    VECTOR_PUSH(leader->context, leader->late_locs, follower->late_locs.items[i]);
  leader->cursor = follower->cursor;
  return append(thread, &read->blocks, block);
}
