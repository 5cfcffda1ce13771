// Once values have their names, ops print independently. A long run of them is cut into shares, and each is printed by
// a copy of the printer. A share keeps its text until those before it are written, and waits if that grows too long.
#include "ops/shares.h"

#include "attrs/alias_table.h"
#include "ir/walk.h"
#include "ops/ops.h"

#include <errno.h>

enum {
  LEAST_MEMORY = 4 << 20,
  // Guesses at how many ops each is worth, since counting them would cost a walk.
  BLOCK_WEIGHT = 8,
  REGION_WEIGHT = 16,
  ISOLATED_WEIGHT = 512,
  SHARE_WEIGHT = 2048,
  FEWEST_SHARES = 4,
  MOST_HELD_TEXT = 2 << 20,
};

typedef struct team {
  mica_printer *printer;
  VECTOR(const void *) cuts; // Share `i` is from cut `i` up to the next.
  void (*print)(mica_printer *printer, const void *first, const void *end);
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
  return printer->out.write == mica_write_file && printer->has_plain_names && !printer->has_alias_content &&
         !printer->options.users && !printer->lines && mica_context_memory(printer->context) > LEAST_MEMORY &&
         context_parallelism(printer->context) > 1;
}

static bool write_through(team *all, mica_str text) {
  output *out = &all->printer->out;
  if (!out->has_failed && text.size && !out->write(text, out->user_data)) {
    out->has_failed = true;
    all->write_errno = errno;
  }
  return !out->has_failed;
}

static void take_turn(share *own) {
  pthread_mutex_lock(&own->all->lock);
  while (own->all->turn != own->index)
    pthread_cond_wait(&own->all->has_turned, &own->all->lock);
  pthread_mutex_unlock(&own->all->lock);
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

static bool print_share(size_t index, void *data) {
  team *all = data;
  share own = {all, index, output_in_memory()};
  const mica_printer *original = all->printer;
  mica_printer copy;
  printer_open(&copy, original->context, &original->options, write_share, &own);
  copy.root = original->root;
  copy.is_checked = false;
  copy.is_self_contained = copy.has_plain_names = true;
  copy.indentation = original->indentation;
  copy.default_dialect = original->default_dialect;
  copy.names = original->names;
  copy.tags = original->tags; // Only to be read.
  printer_start_cache(&copy);
  aliases own_aliases = original->aliases ? *original->aliases : (aliases){0}; // It has a cursor.
  copy.aliases = original->aliases ? &own_aliases : NULL;

  all->print(&copy, all->cuts.items[index], all->cuts.items[index + 1]);
  printer_close(&copy);
  take_turn(&own);
  pass_turn(all);
  return output_finish(&own.held);
}

// Starts a share at `item` if the last one is full.
static void add_item(team *all, const void *item, size_t weight, size_t *room) {
  if (!*room) {
    VECTOR_PUSH(all->printer->context, all->cuts, item);
    *room = SHARE_WEIGHT;
  }
  *room -= weight < *room ? weight : *room;
}

static bool print_together(team *all, const void *end) {
  const size_t count = all->cuts.count;
  if (count >= FEWEST_SHARES) {
    VECTOR_PUSH(all->printer->context, all->cuts, end);
    output_flush(&all->printer->out);
    pthread_mutex_init(&all->lock, NULL);
    pthread_cond_init(&all->has_turned, NULL);
    mica_context_run_parallel(all->printer->context, count, print_share, all);
    pthread_cond_destroy(&all->has_turned);
    pthread_mutex_destroy(&all->lock);
  }
  VECTOR_FREE(all->printer->context, all->cuts);
  errno = all->write_errno ? all->write_errno : errno;
  return count >= FEWEST_SHARES;
}

static void print_op_share(mica_printer *printer, const void *first, const void *end) {
  print_ops(printer, first, end);
}

bool print_ops_in_shares(mica_printer *printer, const mica_op *first, const mica_op *end) {
  team all = {.printer = printer, .print = print_op_share};
  size_t room = 0;
  for (const mica_op *op = first; op != end; op = op->next) {
    prefetch_after(op);
    add_item(&all, op,
             !op_first_block(op)               ? 1
             : op_has(op, MICA_TRAIT_ISOLATED) ? ISOLATED_WEIGHT
                                               : REGION_WEIGHT,
             &room);
  }
  return print_together(&all, end);
}

static void print_block_share(mica_printer *printer, const void *first, const void *end) {
  for (const mica_block *block = first; block != end; block = block->next)
    print_block(printer, block, true, true);
}

bool print_blocks_in_shares(mica_printer *printer, const mica_block *first) {
  team all = {.printer = printer, .print = print_block_share};
  size_t room = 0;
  for (const mica_block *block = first; block; block = block->next)
    add_item(&all, block, BLOCK_WEIGHT, &room);
  return print_together(&all, NULL);
}
