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
  output held;
  alias_visits visits;
  bool is_whole;
} share;

typedef struct team {
  mica_printer *printer;
  share_names *names; // NULL if the printer's own serve all the shares.
  share_cuts cuts;
  share_fn print;
  relay order; // The share whose turn it is may use the printer.
  share *open; // Those that are begun and not yet written, in a ring.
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
  const mica_str text = output_since(&own->held, 0);
  for (size_t done = 0; done < text.size; done += OUTPUT_SIZE) {
    const size_t left = text.size - done;
    write_through(own->all, (mica_str){text.data + done, left < OUTPUT_SIZE ? left : OUTPUT_SIZE});
  }
  output_flush(&own->held);
}

static bool write_share(mica_str text, void *data) {
  share *own = data;
  if (!relay_has_reached(&own->all->order, own->index) && output_since(&own->held, 0).size < MOST_HELD_TEXT)
    return put_piece(text, &own->held);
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
  own->index = index;
  return own;
}

static bool print_share(size_t index, void *data) {
  team *all = data;
  share *own = begin_share(all, index);
  const bool is_rehearsing = all->printer->is_rehearsing;
  const aliases *chosen = is_rehearsing ? NULL : all->printer->aliases;
  aliases table = chosen ? *chosen : (aliases){0}; // It has cursors.
  mica_printer copy;
  open_copy(&copy, all->printer, is_rehearsing ? NULL : write_share, own);
  printer_start_cache(&copy);
  copy.share = own;
  copy.visits = is_rehearsing ? &own->visits : NULL;
  copy.aliases = chosen ? &table : NULL;
  if (all->names)
    name_share(&copy, all->names, index);
  all->print(&copy, all->cuts.items[index], all->cuts.items[index + 1]);
  own->is_whole = printer_close(&copy);
  relay_hand_in(&all->order, index);
  return true;
}

// Teams

static void print_on_threads(team *all) {
  mica_context *context = all->printer->context;
  const size_t wanted = SHARES_PER_THREAD * context_parallelism(context);
  all->most_open = wanted < RELAY_REACH ? wanted : RELAY_REACH;
  all->open = heap_allocate(context, all->most_open * sizeof *all->open);
  for (size_t i = 0; i < all->most_open; i++)
    all->open[i] = (share){.all = all, .held = output_in_memory()};
  output_flush(&all->printer->out);
  relay_open(&all->order, finish_share, all);
  mica_context_run_parallel(context, share_count(&all->cuts), print_share, all);
  relay_close(&all->order);
  for (size_t i = 0; i < all->most_open; i++) {
    output_finish(&all->open[i].held);
    VECTOR_FREE(context, all->open[i].visits.list);
  }
  heap_free(context, all->open);
  errno = all->write_errno ? all->write_errno : errno;
}

// Frees the cuts.
static bool print_shares(mica_printer *printer, share_cuts cuts, share_fn print) {
  if (!share_count(&cuts))
    return false;
  print_on_threads(&(team){.printer = printer, .cuts = cuts, .print = print});
  VECTOR_FREE(printer->context, cuts);
  return true;
}

static void print_op_share(mica_printer *printer, const void *first, const void *end) {
  print_ops(printer, first, end);
}

bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end) {
  share_names *names = printer->share_names;
  if (!names || names->cuts.items[0] != first)
    return print_shares(printer, cut_ops(printer->context, first, end), print_op_share);
  print_on_threads(&(team){.printer = printer, .names = names, .cuts = names->cuts, .print = print_op_share});
  return true;
}

static void print_block_share(mica_printer *printer, const void *first, const void *end) {
  for (const mica_block *block = first; block != end; block = block->next)
    print_block(printer, block, true, true);
}

bool print_blocks_in_shares(mica_printer *printer, const mica_block *first) {
  return print_shares(printer, cut_blocks(printer->context, first), print_block_share);
}

bool print_array_in_shares(mica_printer *printer, const void *items, size_t count, size_t item_size, share_fn print) {
  return print_shares(printer, cut_array(printer->context, items, count, item_size), print);
}
