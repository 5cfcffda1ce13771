// Once values have their names, ops print independently. A long run of them is cut into shares, and each is printed by
// a copy of the printer. A share keeps its text until those before it are written, and waits if that grows too long.
// In the rehearsal it keeps its visits likewise. Where the ops have no results, even their names are independent.
#include "ops/shares.h"

#include "attrs/alias_table.h"
#include "ir/walk.h"
#include "ops/ops.h"

#include <errno.h>

enum {
  // Guesses at how many ops each is worth, since counting them would cost a walk.
  BLOCK_WEIGHT = 8,
  REGION_WEIGHT = 16,
  ISOLATED_WEIGHT = 512,
  SHARE_WEIGHT = 2048,
  FEWEST_SHARES = 4,
  MOST_HELD_TEXT = 512 << 10,
};

// For each share of a module's body, what the codes of its names refer to.
typedef struct share_names {
  mica_context *context;
  const mica_op *first;
  size_t count;
  uint32_t **texts;
  _Atomic bool has_alias_content;
} share_names;

typedef struct team {
  mica_printer *printer;
  share_names *names;        // NULL if the printer's own serve all the shares.
  VECTOR(const void *) cuts; // Share `i` is from cut `i` up to the next.
  share_fn print;
  pthread_mutex_t lock;
  pthread_cond_t has_turned;
  _Atomic size_t turn; // The share that may use the printer's output.
  int write_errno;     // Of a failed write, to hand to the calling thread.
} team;

typedef struct share {
  team *all;
  size_t index;
  output held;
} share;

// A `write` function of the caller's is never called from another thread.
bool printer_can_share(const mica_printer *printer) {
  return printer->out.write == mica_write_file && printer->has_plain_names && !printer->options.users &&
         !printer->lines && context_is_worth_threads(printer->context);
}

// Turns

static bool write_through(team *all, mica_str text) {
  output *out = &all->printer->out;
  if (!out->has_failed && text.size && !out->write(text, out->user_data)) {
    out->has_failed = true;
    all->write_errno = errno;
  }
  return !out->has_failed;
}

static void wait_for_turn(team *all, size_t index) {
  pthread_mutex_lock(&all->lock);
  while (all->turn != index)
    pthread_cond_wait(&all->has_turned, &all->lock);
  pthread_mutex_unlock(&all->lock);
}

static void take_turn(share *own) {
  wait_for_turn(own->all, own->index);
  write_through(own->all, output_since(&own->held, 0));
  output_flush(&own->held);
}

static void pass_turn(team *all) {
  pthread_mutex_lock(&all->lock);
  all->turn++;
  pthread_cond_broadcast(&all->has_turned);
  pthread_mutex_unlock(&all->lock);
}

static bool write_share(mica_str text, void *data) {
  share *own = data;
  if (own->all->turn != own->index && output_since(&own->held, 0).size < MOST_HELD_TEXT)
    return put_piece(text, &own->held);
  take_turn(own);
  return write_through(own->all, text);
}

// One share

static void open_copy(mica_printer *copy, const mica_printer *original, mica_write_fn write, void *user_data) {
  printer_open(copy, original->context, &original->options, write, user_data);
  copy->root = original->root;
  copy->is_checked = false;
  copy->is_self_contained = copy->has_plain_names = true;
  copy->is_rehearsing = original->is_rehearsing;
  copy->has_alias_content = original->has_alias_content;
  copy->indentation = original->indentation;
  copy->default_dialect = original->default_dialect;
  copy->name_texts = original->name_texts;
  copy->known_serials = original->serials;
  copy->tags = original->tags;
}

static void print_items(mica_printer *printer, const team *all, size_t index) {
  if (all->names)
    printer->name_texts = all->names->texts[index];
  all->print(printer, all->cuts.items[index], all->cuts.items[index + 1]);
}

static bool name_share(size_t index, void *data) {
  const team *all = data;
  mica_printer copy;
  open_copy(&copy, all->printer, NULL, NULL);
  if (name_contents(&copy, all->cuts.items[index], all->cuts.items[index + 1], &all->names->texts[index]))
    all->names->has_alias_content = true;
  return printer_close(&copy);
}

static bool rehearse_share(size_t index, void *data) {
  team *all = data;
  alias_visits visits = {0};
  mica_printer copy;
  open_copy(&copy, all->printer, NULL, NULL);
  printer_start_cache(&copy);
  copy.visits = &visits;
  print_items(&copy, all, index);
  wait_for_turn(all, index);
  copy.aliases = all->printer->aliases;
  alias_replay(&copy, &visits);
  pass_turn(all);
  return printer_close(&copy);
}

static bool print_share(size_t index, void *data) {
  team *all = data;
  share own = {all, index, output_in_memory()};
  const aliases *table = all->printer->aliases;
  aliases own_aliases = table ? *table : (aliases){0}; // It has a cursor.
  mica_printer copy;
  open_copy(&copy, all->printer, write_share, &own);
  printer_start_cache(&copy);
  copy.aliases = table ? &own_aliases : NULL;
  print_items(&copy, all, index);
  printer_close(&copy);
  take_turn(&own);
  pass_turn(all);
  return output_finish(&own.held);
}

// Teams

// Starts a share at `item` if the last one is full.
static void add_item(team *all, const void *item, size_t weight, size_t *room) {
  if (!*room) {
    VECTOR_PUSH(all->printer->context, all->cuts, item);
    *room = SHARE_WEIGHT;
  }
  *room -= weight < *room ? weight : *room;
}

// Returns the number of shares, or zero, with the cuts freed, if they are too few.
static size_t end_cuts(team *all, const void *end) {
  const size_t count = all->cuts.count < FEWEST_SHARES ? 0 : all->cuts.count;
  if (count)
    VECTOR_PUSH(all->printer->context, all->cuts, end);
  else
    VECTOR_FREE(all->printer->context, all->cuts);
  return count;
}

static size_t cut_ops(team *all, const mica_op *first, const mica_op *end) {
  size_t room = 0;
  for (const mica_op *op = first; op != end; op = op->next) {
    prefetch_after(op);
    const size_t weight = !op_first_block(op) ? 1 : op_has(op, MICA_TRAIT_ISOLATED) ? ISOLATED_WEIGHT : REGION_WEIGHT;
    add_item(all, op, weight, &room);
  }
  return end_cuts(all, end);
}

static void print_on_threads(team *all, size_t count) {
  output_flush(&all->printer->out);
  pthread_mutex_init(&all->lock, NULL);
  pthread_cond_init(&all->has_turned, NULL);
  mica_context_run_parallel(all->printer->context, count, all->printer->is_rehearsing ? rehearse_share : print_share,
                            all);
  pthread_cond_destroy(&all->has_turned);
  pthread_mutex_destroy(&all->lock);
  errno = all->write_errno ? all->write_errno : errno;
}

static bool print_shares(team *all, size_t count) {
  if (count && !all->printer->keeps_order)
    print_on_threads(all, count);
  for (size_t i = 0; all->printer->keeps_order && i < count; i++)
    print_items(all->printer, all, i);
  VECTOR_FREE(all->printer->context, all->cuts);
  return count != 0;
}

static void print_op_share(mica_printer *printer, const void *first, const void *end) {
  print_ops(printer, first, end);
}

bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end) {
  share_names *names = printer->share_names && printer->share_names->first == first ? printer->share_names : NULL;
  team all = {.printer = printer, .names = names, .print = print_op_share};
  return (names || !printer->keeps_order) && print_shares(&all, cut_ops(&all, first, end));
}

static void print_block_share(mica_printer *printer, const void *first, const void *end) {
  for (const mica_block *block = first; block != end; block = block->next)
    print_block(printer, block, true, true);
}

bool print_blocks_in_shares(mica_printer *printer, const mica_block *first) {
  team all = {.printer = printer, .print = print_block_share};
  size_t room = 0;
  for (const mica_block *block = first; block && !printer->keeps_order; block = block->next)
    add_item(&all, block, BLOCK_WEIGHT, &room);
  return print_shares(&all, end_cuts(&all, NULL));
}

bool print_array_in_shares(mica_printer *printer, const void *items, size_t count, size_t item_size, share_fn print) {
  team all = {.printer = printer, .print = print};
  for (size_t i = 0; i < count; i += SHARE_WEIGHT)
    VECTOR_PUSH(printer->context, all.cuts, (const char *)items + i * item_size);
  return print_shares(&all, end_cuts(&all, (const char *)items + count * item_size));
}

// Naming

// Whether numbering starts afresh in each op of its body, and all of that is printed as a plain region.
static bool is_like_module(const mica_printer *printer, const mica_op *op) {
  const mica_block *body = op_region_count(op) == 1 ? op_regions(op)->first : NULL;
  if (!body || body->next || body->argument_count || op_result_count(op) || op->kind->def.print ||
      op->kind->def.name_values || op_has(op, MICA_TRAIT_WRAPPER))
    return false;
  for (const mica_op *inner = body->first; inner; inner = inner->next)
    if (op_result_count(inner) || op_has(inner, MICA_TRAIT_TERMINATOR))
      return false;
  return !printer->options.generic && !printer->options.unique_ids && !printer->options.skip_regions;
}

static void release_names(void *data) {
  const share_names *names = data;
  for (size_t i = 0; i < names->count; i++)
    heap_free(names->context, names->texts[i]);
}

bool name_op_in_shares(mica_printer *printer, const mica_op *op) {
  team all = {.printer = printer};
  const bool has_tag_words = !context_thread(printer->context)->tag_words_are_taken;
  const size_t count =
      has_tag_words && is_like_module(printer, op) ? cut_ops(&all, op_first_block(op)->first, NULL) : 0;
  if (!count)
    return false;
  all.names = printer->share_names = MICA_NEW(printer_arena(printer), share_names, 1);
  *all.names = (share_names){printer->context, all.cuts.items[0], count, MICA_NEW(printer->arena, uint32_t *, count),
                             name_op_but_contents(printer, op)};
  mica_arena_defer(printer->arena, release_names, all.names);
  mica_context_run_parallel(printer->context, count, name_share, &all);
  printer->has_alias_content = all.names->has_alias_content;
  VECTOR_FREE(printer->context, all.cuts);
  return true;
}
