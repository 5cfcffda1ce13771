// Once values have their names, ops print independently. A long run of them is cut into shares, and each is printed by
// a copy of the printer. A share holds its text until those before it are written, and waits if that grows too long.
// In the rehearsal it holds its visits likewise.
#include "ops/shares.h"

#include "attrs/alias_table.h"
#include "ops/cuts.h"
#include "ops/ops.h"
#include "ops/share_names.h"
#include "support/relay.h"

#include <errno.h>

enum { MOST_HELD_TEXT = 512 << 10, SHARES_PER_THREAD = 4 };

typedef struct share {
  struct team *all;
  size_t index;
  VECTOR(char) held;
  alias_visits visits;
  bool is_whole;
} share;

typedef struct team {
  mica_printer *printer;
  share_names *names; // NULL if the printer's own serve all the shares.
  share_cuts cuts;
  share_fn print;
  aliases table; // The printer's as it was at the start, for the shares to copy.
  relay order;   // The share whose turn it is may use the printer.
  share *open;   // Those that are begun and not yet written, in a ring.
  size_t most_open;
  int write_errno; // Of a failed write, to hand to the calling thread.
} team;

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

// In the usual pieces. For a longer write the system takes large pages, which can be several times slower to come by.
static void write_held(share *own) {
  for (size_t done = 0; done < own->held.count; done += OUTPUT_SIZE) {
    const size_t left = own->held.count - done;
    write_through(own->all, (mica_str){own->held.items + done, left < OUTPUT_SIZE ? left : OUTPUT_SIZE});
  }
  own->held.count = 0;
}

static bool write_share(mica_str text, void *data) {
  share *own = data;
  if (!relay_has_reached(&own->all->order, own->index) && own->held.count < MOST_HELD_TEXT) {
    VECTOR_RESERVE(own->all->printer->context, own->held, text.size);
    memcpy(own->held.items + own->held.count, text.data, text.size);
    own->held.count += text.size;
    return true;
  }
  relay_wait(&own->all->order, own->index);
  write_held(own);
  return write_through(own->all, text);
}

mica_printer *printer_in_turn(mica_printer *printer) {
  if (!printer->share)
    return printer;
  relay_wait(&printer->share->all->order, printer->share->index);
  return printer->share->all->printer;
}

static void finish_share(size_t index, void *data) {
  const team *all = data;
  share *own = &all->open[index % all->most_open];
  if (all->printer->is_rehearsing)
    alias_replay(all->printer->aliases, &own->visits);
  write_held(own);
  all->printer->out.has_failed |= !own->is_whole;
}

// One share

// Opens a printer for one share, which reads the names and options of the original.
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
  copy->tags = original->tags;
}

static share *begin_share(team *all, size_t index) {
  relay_wait(&all->order, index < all->most_open ? 0 : index + 1 - all->most_open);
  share *own = &all->open[index % all->most_open];
  own->all = all;
  own->index = index;
  return own;
}

static bool print_share(size_t index, void *data) {
  team *all = data;
  share *own = begin_share(all, index);
  const bool is_rehearsing = all->printer->is_rehearsing;
  aliases table = all->table; // It has cursors.
  mica_printer copy;
  open_copy(&copy, all->printer, is_rehearsing ? NULL : write_share, own);
  printer_start_cache(&copy);
  copy.share = own;
  copy.visits = is_rehearsing ? &own->visits : NULL;
  copy.aliases = is_rehearsing || !all->printer->aliases ? NULL : &table;
  if (all->names)
    name_share(&copy, all->names, &all->cuts, index);
  all->print(&copy, all->cuts.items[index], all->cuts.items[index + 1]);
  own->is_whole = printer_close(&copy);
  relay_hand_in(&all->order, index);
  return true;
}

// Teams

static void print_on_threads(team *all, size_t count) {
  mica_context *context = all->printer->context;
  const size_t wanted = SHARES_PER_THREAD * context_parallelism(context);
  all->most_open = wanted < RELAY_REACH ? wanted : RELAY_REACH;
  all->open = heap_allocate_zeroed(context, all->most_open * sizeof *all->open);
  output_flush(&all->printer->out);
  relay_open(&all->order, finish_share, all);
  mica_context_run_parallel(context, count, print_share, all);
  relay_close(&all->order);
  for (size_t i = 0; i < all->most_open; i++) {
    VECTOR_FREE(context, all->open[i].held);
    VECTOR_FREE(context, all->open[i].visits.list);
  }
  heap_free(context, all->open);
  errno = all->write_errno ? all->write_errno : errno;
}

static bool print_shares(mica_printer *printer, share_names *names, share_cuts cuts, share_fn print) {
  const size_t count = share_count(&cuts);
  if (!count)
    return false;
  team all = {.printer = printer, .names = names, .cuts = cuts, .print = print};
  if (printer->aliases)
    all.table = *printer->aliases;
  print_on_threads(&all, count);
  VECTOR_FREE(printer->context, all.cuts);
  return true;
}

static void print_op_share(mica_printer *printer, const void *first, const void *end) {
  print_ops(printer, first, end);
}

bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end) {
  share_names *names = printer->share_names && printer->share_names->first == first ? printer->share_names : NULL;
  return print_shares(printer, names, cut_ops(printer->context, first, end), print_op_share);
}

static void print_block_share(mica_printer *printer, const void *first, const void *end) {
  for (const mica_block *block = first; block != end; block = block->next)
    print_block(printer, block, true, true);
}

bool print_blocks_in_shares(mica_printer *printer, const mica_block *first) {
  return print_shares(printer, NULL, cut_blocks(printer->context, first), print_block_share);
}

bool print_array_in_shares(mica_printer *printer, const void *items, size_t count, size_t item_size, share_fn print) {
  return print_shares(printer, NULL, cut_array(printer->context, items, count, item_size), print);
}
