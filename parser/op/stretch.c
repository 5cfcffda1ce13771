// Once a list has proved long, it is read in a round. Each thread cuts the next stretch off the text, has a follower
// read it, hands it in to be joined to the leader's IR in its turn, and cuts another. A follower shares its leader's
// aliases and knows none of its values or blocks.
//
// A cut is only a guess, made from indentation, at where an item starts. It is confirmed when the stretch before ends
// just there. The first stretch that is not confirmed, or has any fault, is dropped with all after it, and the leader
// reads on by itself. So all that a user hears comes from the leader, and nothing depends on the number of threads.
#include "op/stretch.h"

#include "file/epilogue.h"
#include "ir/links.h"
#include "ir/storage.h"
#include "op/op.h"
#include "support/relay.h"

enum { LONGEST_STRETCH = 512 << 10, FARTHEST_CUT = 4 << 20, MOST_THREADS = 16 };

// With a second follower, a thread can read on while the stretch of its first waits to be joined.
enum { FOLLOWERS_PER_THREAD = 2, MOST_FOLLOWERS = FOLLOWERS_PER_THREAD * MOST_THREADS };

// Followers last from round to round, for the sake of their phrases and recipes.
typedef struct crew {
  size_t count;
  stretch stretches[MOST_FOLLOWERS];
} crew;

// What is left of the list. A thread holds the lock while it cuts.
typedef struct remainder_of_list {
  pthread_mutex_t lock;
  cursor start; // At NULL if there is no cut to start from.
  size_t cut_count;
  stretch *by_index[MOST_FOLLOWERS]; // Those that are not yet joined, in a ring.
} remainder_of_list;

typedef struct reading_round {
  mica_parser *leader;
  const char *list_start;
  size_t indent;
  bool takes_labels, lists_inner_names, has_epilogue;
  remainder_of_list rest;
  relay joins;       // The stretch whose turn it is may change the leader's values, blocks and cursor.
  mica_block *block; // The one that ends the list so far.
  _Atomic bool has_fallen_short;
  _Atomic size_t busy_count; // Threads that may yet read a stretch.
} reading_round;

static void dismiss(void *data) {
  crew *all = data;
  for (; all->count; all->count--)
    parser_close(&all->stretches[all->count - 1].follower);
}

static void gather_crew(mica_parser *leader, size_t count) {
  if (!leader->crew) {
    leader->crew = MICA_NEW(&leader->arena, crew, 1);
    mica_arena_defer(&leader->arena, dismiss, leader->crew);
  }
  for (crew *all = leader->crew; all->count < count; all->count++)
    all->stretches[all->count] = (stretch){.follower.context = leader->context};
}

// Cutting

static bool may_start_op(char first) {
  return first == '%' || first == '"' || char_is(first, CHAR_LETTER);
}

// Stretches grow with the list, which bounds what is wasted if it soon ends.
static const char *aim_from(const reading_round *round, const char *start) {
  const size_t half = (size_t)(start - round->list_start) / 2, size = half < LONGEST_STRETCH ? half : LONGEST_STRETCH;
  const char *const text_end = round->leader->text.data + round->leader->text.size;
  return (size_t)(text_end - start) > size ? start + size : text_end;
}

// The first op after `from` that is indented like those of the list. NULL if there is none nearby.
static const char *find_cut(const reading_round *round, const char *from) {
  const size_t rest = (size_t)(round->leader->text.data + round->leader->text.size - from);
  const char *const end = from + (rest < FARTHEST_CUT ? rest : FARTHEST_CUT);
  for (const char *line = from; (line = memchr(line, '\n', (size_t)(end - line)));) {
    const char *first = line + 1;
    while (*first == ' ' || *first == '\t')
      first++;
    const size_t depth = (size_t)(first - ++line);
    if (depth == round->indent && may_start_op(*first))
      return first;
    if (depth < round->indent && *first == '}')
      return NULL;
  }
  return NULL;
}

// Returns false if the round has no more.
static bool cut_stretch(reading_round *round, stretch *own) {
  remainder_of_list *rest = &round->rest;
  pthread_mutex_lock(&rest->lock);
  const bool has_more = rest->start.at && !round->has_fallen_short;
  if (has_more) {
    own->is_open = true;
    own->start = rest->start;
    own->end = aim_from(round, own->start.at);
    own->index = rest->cut_count++;
    rest->by_index[own->index % MOST_FOLLOWERS] = own;
    const char *cut = find_cut(round, own->end);
    own->end = cut ? cut : own->end;
    rest->start = cut ? cursor_further_on(own->start, cut) : (cursor){0};
  }
  pthread_mutex_unlock(&rest->lock);
  return has_more;
}

// Following

static void start_following(const reading_round *round, stretch *own) {
  mica_parser *follower = &own->follower;
  if (!follower->leader) {
    follower_open(follower, round->leader);
    prepare_for_ops(follower);
  }
  follower->default_dialect = round->leader->default_dialect;
  follower->lists_inner_names = round->lists_inner_names;
  follower_move_to(follower, own->start);
}

static bool read_items(stretch *own, bool takes_labels) {
  mica_parser *follower = &own->follower;
  while (follower->cursor.at < own->end) {
    const bool is_label = takes_labels && peek(follower) == '^';
    if (!is_label && !may_start_op(peek(follower)))
      break;
    if (!(is_label ? parse_label(follower, &own->blocks) : parse_op(follower, own->blocks.last)))
      return false;
  }
  return true;
}

static void read_stretch(const reading_round *round, stretch *own) {
  mica_parser *follower = &own->follower;
  start_following(round, own);
  own->bodies = draft_bodies_create(&follower->early_arena);
  follower_begin(follower, &own->bodies);
  follower->tags = tagger_open_part(follower->thread, &round->leader->tags);
  own->blocks = (mica_region){0};
  block_list_link(block_allocate(follower->thread), &own->blocks, NULL);
  follower->aliases = round->leader->aliases; // Only borrowed, since a stretch defines none.
  const bool is_read = read_items(own, round->takes_labels);
  follower->aliases = (name_table){0};
  own->is_sound = follower_end(follower) && is_read;
}

static void clear(mica_parser *follower) {
  name_table_truncate(&follower->values, 0);
  name_table_truncate(&follower->early_uses, 0);
  name_table_truncate(&follower->blocks, 0);
  follower->block_uses.count = follower->late_locs.count = follower->inner_names.count = follower->early_use_count = 0;
  arena_rewind(&follower->early_arena, 0);
}

static void join(size_t index, void *data) {
  reading_round *round = data;
  stretch *read = round->rest.by_index[index % MOST_FOLLOWERS];
  mica_block *last = round->has_fallen_short ? NULL : stretch_join(round->leader, read, round->block);
  if (!last) {
    round->has_fallen_short = true;
    return;
  }
  round->block = last;
  read->is_open = false;
  source_release(read->follower.source, read->follower.released, read->follower.cursor.at);
  clear(&read->follower);
}

// Keeps to one follower, whose phrases are in the cache, for as long as its stretches are joined at once.
static void follow(reading_round *round, stretch *pair) {
  size_t turns[FOLLOWERS_PER_THREAD] = {0}; // At which each is free again.
  for (size_t i = 0;; i = relay_has_reached(&round->joins, turns[i]) ? i : (i + 1) % FOLLOWERS_PER_THREAD) {
    relay_wait(&round->joins, turns[i]);
    if (!cut_stretch(round, &pair[i]))
      break;
    read_stretch(round, &pair[i]);
    turns[i] = pair[i].index + 1;
    relay_hand_in(&round->joins, pair[i].index);
  }
  round->busy_count--;
}

// The first task reads the epilogue, if there is one, for as long as the others take.
static bool run_task(size_t index, void *data) {
  reading_round *round = data;
  if (round->has_epilogue && index == 0)
    epilogue_read(round->leader, &round->busy_count);
  else
    follow(round, &round->leader->crew->stretches[FOLLOWERS_PER_THREAD * (index - round->has_epilogue)]);
  return true;
}

// Rounds

static void drop(stretch *unwanted) {
  mica_parser *follower = &unwanted->follower;
  parser_take_over(follower);
  abandon_region(follower, &unwanted->blocks);
  abandon_undefined_blocks(follower);
  erase_abandoned(follower);
}

// The follower of a stretch that is dropped may remember what never came to be.
static void drop_unjoined(crew *all) {
  for (size_t i = 0; i < all->count; i++)
    if (all->stretches[i].is_open)
      drop(&all->stretches[i]);
  dismiss(all);
}

// What followers hold would count towards a limit on memory, which one thread might have kept to.
static size_t count_threads(const mica_parser *parser) {
  if (parser->leader || parser->options.listener || parser->failure_count || !parser->tags.uses_words ||
      parser->context->memory_limit)
    return 1;
  const size_t threads = context_parallelism(parser->context);
  return threads < MOST_THREADS ? threads : MOST_THREADS;
}

// Each of many nested lists is as long as all that it holds, and could have its own setbacks for the same text.
static bool can_afford_setback(const mica_parser *parser) {
  return parser->setback_bytes / 2 <= (size_t)(parser->cursor.at - parser->text.data);
}

static void run_round(reading_round *round, size_t threads) {
  mica_parser *leader = round->leader;
  gather_crew(leader, FOLLOWERS_PER_THREAD * threads);
  round->busy_count = threads;
  pthread_mutex_init(&round->rest.lock, NULL);
  relay_open(&round->joins, join, round);
  mica_context_run_parallel(leader->context, threads + round->has_epilogue, run_task, round);
  relay_close(&round->joins);
  pthread_mutex_destroy(&round->rest.lock);
  if (round->has_fallen_short)
    drop_unjoined(leader->crew);
  release_passed_text(leader);
}

// After a round that falls short the list must double before the next. That bounds the waste.
bool read_round(mica_parser *parser, list_progress *progress, mica_block *block) {
  if (!may_start_op(peek(parser)))
    return false;
  const char *const start = parser->cursor.at;
  const size_t threads = !parser->early_use_count && can_afford_setback(parser) ? count_threads(parser) : 1;
  reading_round round = {.leader = parser,
                         .list_start = progress->start,
                         .indent = (size_t)(start - parser->cursor.line_start),
                         .takes_labels = block->region != NULL,
                         .lists_inner_names = parser->values.count != 0,
                         .has_epilogue = threads > 1 && epilogue_is_pending(parser),
                         .rest.start = parser->cursor,
                         .block = block};
  const bool has_company = round.has_epilogue || (threads > 1 && find_cut(&round, aim_from(&round, start)));
  if (has_company)
    run_round(&round, threads);
  if (round.has_fallen_short)
    parser->setback_bytes += (size_t)(aim_from(&round, parser->cursor.at) - parser->cursor.at);
  if (round.has_fallen_short || !has_company)
    progress->next_try = 2 * (size_t)(parser->cursor.at - progress->start);
  return parser->cursor.at != start;
}
