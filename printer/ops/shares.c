// Once values have their names, ops print independently. A long run of them is cut into shares, and each is printed by
// a copy of the printer. A share keeps its text until those before it are written, and waits if that grows too long.
// In the rehearsal it keeps its visits likewise.
#include "ops/shares.h"

#include "attrs/alias_table.h"
#include "ops/cuts.h"
#include "ops/ops.h"
#include "ops/share_names.h"

#include <errno.h>

enum { MOST_HELD_TEXT = 512 << 10 };

typedef struct team {
  mica_printer *printer;
  const share_names *names; // NULL if the printer's own serve all the shares.
  share_cuts cuts;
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

void printer_open_copy(mica_printer *copy, const mica_printer *original, mica_write_fn write, void *user_data) {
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

static bool rehearse_share(size_t index, void *data) {
  team *all = data;
  alias_visits visits = {0};
  mica_printer copy;
  printer_open_copy(&copy, all->printer, NULL, NULL);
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
  printer_open_copy(&copy, all->printer, write_share, &own);
  printer_start_cache(&copy);
  copy.aliases = table ? &own_aliases : NULL;
  print_items(&copy, all, index);
  const bool is_whole = printer_close(&copy);
  take_turn(&own);
  all->printer->out.has_failed |= !is_whole;
  pass_turn(all);
  return output_finish(&own.held);
}

// Teams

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

static bool print_shares(mica_printer *printer, const share_names *names, share_cuts cuts, share_fn print) {
  const size_t count = share_count(&cuts);
  if (!count)
    return false;
  team all = {.printer = printer, .names = names, .cuts = cuts, .print = print};
  if (printer->keeps_order)
    for (size_t i = 0; i < count; i++)
      print_items(printer, &all, i);
  else
    print_on_threads(&all, count);
  VECTOR_FREE(printer->context, all.cuts);
  return true;
}

static void print_op_share(mica_printer *printer, const void *first, const void *end) {
  print_ops(printer, first, end);
}

bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end) {
  const share_names *names = printer->share_names && printer->share_names->first == first ? printer->share_names : NULL;
  return (names || !printer->keeps_order) &&
         print_shares(printer, names, cut_ops(printer->context, first, end), print_op_share);
}

static void print_block_share(mica_printer *printer, const void *first, const void *end) {
  for (const mica_block *block = first; block != end; block = block->next)
    print_block(printer, block, true, true);
}

bool print_blocks_in_shares(mica_printer *printer, const mica_block *first) {
  return !printer->keeps_order && print_shares(printer, NULL, cut_blocks(printer->context, first), print_block_share);
}

bool print_array_in_shares(mica_printer *printer, const void *items, size_t count, size_t item_size, share_fn print) {
  return print_shares(printer, NULL, cut_array(printer->context, items, count, item_size), print);
}
