// Once a list has proved long, the text after the cursor is cut into a round of stretches, one for each thread. Each
// is read by a follower, which shares its leader's aliases and knows none of its values or blocks. The leader
// then joins the stretches in order.
//
// A cut is only a guess, made from indentation, at where an item starts. It is confirmed when the stretch before ends
// just there. The first stretch that is not confirmed, or has any fault, is dropped with all after it, and the leader
// reads on by itself. So all that a user hears comes from the leader, and nothing depends on the number of threads.
#include "op/stretch.h"

#include "file/epilogue.h"
#include "ir/links.h"
#include "ir/storage.h"
#include "op/op.h"

enum { LONGEST_STRETCH = 1 << 20, FARTHEST_CUT = 4 << 20, MOST_STRETCHES = 32 };

// Followers last from round to round, for the sake of their phrases and recipes.
typedef struct crew {
  mica_parser *leader;
  bool takes_labels;
  size_t count, round_size;
  _Atomic size_t unfinished;
  stretch stretches[MOST_STRETCHES];
} crew;

static void dismiss(void *data) {
  crew *all = data;
  for (; all->count; all->count--)
    parser_close(&all->stretches[all->count - 1].follower);
}

static crew *crew_of(mica_parser *leader, size_t count) {
  if (!leader->crew) {
    leader->crew = MICA_NEW(&leader->arena, crew, 1);
    leader->crew->leader = leader;
    mica_arena_defer(&leader->arena, dismiss, leader->crew);
  }
  crew *all = leader->crew;
  for (; all->count < count; all->count++)
    all->stretches[all->count].follower = (mica_parser){.context = leader->context};
  return all;
}

// Cutting

static bool may_start_op(char first) {
  return first == '%' || first == '"' || char_is(first, CHAR_LETTER);
}

// The first op after `from` that is indented like the one at the cursor. NULL if there is none nearby.
static const char *find_cut(const mica_parser *leader, const char *from) {
  const size_t indent = (size_t)(leader->cursor.at - leader->cursor.line_start);
  const size_t rest = (size_t)(leader->text.data + leader->text.size - from);
  const char *const end = from + (rest < FARTHEST_CUT ? rest : FARTHEST_CUT);
  for (const char *line = from; (line = memchr(line, '\n', (size_t)(end - line)));) {
    const char *first = line + 1;
    while (*first == ' ' || *first == '\t')
      first++;
    const size_t depth = (size_t)(first - ++line);
    if (depth == indent && may_start_op(*first))
      return first;
    if (depth < indent && *first == '}')
      return NULL;
  }
  return NULL;
}

// Returns how many stretches of about `size` bytes start at `cuts`, which has where the last ends too.
static size_t find_cuts(const mica_parser *leader, size_t size, size_t most, const char **cuts) {
  const char *const text_end = leader->text.data + leader->text.size;
  size_t count = 0;
  for (const char *cut = leader->cursor.at; cut && count < most;) {
    cuts[count++] = cut;
    cuts[count] = (size_t)(text_end - cut) > size ? cut + size : text_end;
    cut = count < most ? find_cut(leader, cuts[count]) : NULL;
  }
  return count;
}

// Following

static void start_following(mica_parser *follower, const mica_parser *leader, const char *start) {
  if (!follower->leader) {
    follower_open(follower, leader);
    prepare_for_ops(follower);
  }
  follower->default_dialect = leader->default_dialect;
  follower->lists_inner_names = leader->values.count != 0;
  follower_move_to(follower, start);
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

static void read_stretch(const crew *all, stretch *own) {
  mica_parser *follower = &own->follower;
  start_following(follower, all->leader, own->start);
  own->bodies = draft_bodies_create(&follower->early_arena);
  follower_begin(follower, &own->bodies);
  follower->tags = tagger_open_part(follower->thread, &all->leader->tags);
  own->blocks = (mica_region){0};
  block_list_link(block_allocate(follower->thread), &own->blocks, NULL);
  follower->aliases = all->leader->aliases; // Only borrowed, since a stretch defines none.
  const bool is_read = read_items(own, all->takes_labels);
  follower->aliases = (name_table){0};
  own->is_sound = follower_end(follower) && is_read;
}

// One more task than there are stretches reads the epilogue for as long as they take.
static bool run_task(size_t index, void *data) {
  crew *all = data;
  if (index == all->round_size) {
    epilogue_read(all->leader, &all->unfinished);
  } else {
    read_stretch(all, &all->stretches[index]);
    all->unfinished--;
  }
  return true;
}

// Ending a round

static void clear(mica_parser *follower) {
  name_table_truncate(&follower->values, 0);
  name_table_truncate(&follower->early_uses, 0);
  name_table_truncate(&follower->blocks, 0);
  follower->block_uses.count = follower->late_locs.count = follower->inner_names.count = follower->early_use_count = 0;
  arena_rewind(&follower->early_arena, 0);
}

static void drop(stretch *unwanted) {
  mica_parser *follower = &unwanted->follower;
  parser_take_over(follower);
  abandon_region(follower, &unwanted->blocks);
  abandon_undefined_blocks(follower);
  erase_abandoned(follower);
}

// Returns how many stretches were joined. After one is dropped its follower may remember what never came to be.
static size_t join_in_order(crew *all, size_t count, mica_block *block) {
  size_t joined = 0;
  while (joined < count && (block = stretch_join(all->leader, &all->stretches[joined], block)))
    clear(&all->stretches[joined++].follower);
  for (size_t i = joined; i < count; i++)
    drop(&all->stretches[i]);
  if (joined < count)
    dismiss(all);
  return joined;
}

// What followers hold would count towards a limit on memory, which one thread might have kept to.
static size_t count_threads(const mica_parser *parser) {
  if (parser->leader || parser->options.listener || parser->failure_count || !parser->tags.uses_words ||
      parser->context->memory_limit)
    return 1;
  const size_t threads = context_parallelism(parser->context);
  return threads < MOST_STRETCHES ? threads : MOST_STRETCHES;
}

// Each of many nested lists is as long as all that it holds, and could have its own setbacks for the same text.
static bool can_afford_setback(const mica_parser *parser) {
  return parser->setback_bytes / 2 <= (size_t)(parser->cursor.at - parser->text.data);
}

// Returns how many of its stretches were joined.
static size_t run_round(mica_parser *leader, const char *const *cuts, size_t count, bool has_epilogue,
                        mica_block *block) {
  crew *all = crew_of(leader, count);
  all->takes_labels = block->region != NULL;
  all->unfinished = all->round_size = count;
  for (size_t i = 0; i < count; i++) {
    all->stretches[i].start = cuts[i];
    all->stretches[i].end = cuts[i + 1];
  }
  mica_context_run_parallel(leader->context, count + has_epilogue, run_task, all);
  const size_t joined = join_in_order(all, count, block);
  release_passed_text(leader);
  return joined;
}

// Stretches grow with the list, and after a round that falls short it must double before the next. That bounds the
// waste.
bool read_round(mica_parser *parser, list_progress *progress, mica_block *block) {
  if (!may_start_op(peek(parser)))
    return false;
  const size_t length = (size_t)(parser->cursor.at - progress->start);
  const size_t size = length / 2 < LONGEST_STRETCH ? length / 2 : LONGEST_STRETCH;
  const size_t threads = !parser->early_use_count && can_afford_setback(parser) ? count_threads(parser) : 1;
  const bool has_epilogue = threads > 1 && epilogue_is_pending(parser);
  const char *cuts[MOST_STRETCHES + 1];
  const size_t count = find_cuts(parser, size, threads - has_epilogue, cuts);
  const bool has_company = count + has_epilogue > 1;
  const size_t joined = has_company ? run_round(parser, cuts, count, has_epilogue, block) : 0;
  if (joined < count) {
    progress->next_try = 2 * length;
    parser->setback_bytes += has_company ? size : 0;
  }
  return joined != 0;
}
