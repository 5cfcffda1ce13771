// The search for smaller IR, after Zeller's delta debugging. Each kind of cut has its sites divided into pieces, and is
// tried on one piece at a time under a checkpoint. Pieces are halved only when no kind makes headway, so that the
// judge's first calls, which are its slowest, each take away much.
#include "reduce/cut.h"

#include "context/missing.h"
#include "ir/misuse.h"
#include "support/hash.h"
#include "support/table.h"

#include <mica/reduce.h>

#include <string.h>

typedef struct cut {
  cut_find_fn *find;
  cut_make_fn *make;
  cut_choice choice;
  cut_run_fn *make_run; // Stands in for `make`.
} cut;

static const cut cuts[] = {
    {.find = find_unused_symbols, .make = erase_op},
    {.find = find_private_symbols, .make = publish_symbol},
    {.find = find_symbol_users, .make = erase_op},
    {.find = find_unused_ops, .make = erase_unused_op},
    {.find = find_returnable_ops, .make_run = return_early},
    {.find = find_function_results, .make = erase_function_result},
    {.find = find_forks, .make_run = take_one_way, .choice = CHOOSE_LAST},
    {.find = find_forks, .make_run = take_one_way, .choice = CHOOSE_FIRST},
    {.find = find_side_ways, .make_run = close_ways},
    {.find = find_unreachable_blocks, .make_run = erase_blocks},
    {.find = find_chained_blocks, .make = merge_chained_block},
    {.find = find_inner_regions, .make = hoist_region, .choice = CHOOSE_FIRST},
    {.find = find_inner_regions, .make = hoist_region, .choice = CHOOSE_ARGUMENT},
    {.find = find_inner_regions, .make = clear_region},
    {.find = find_region_results, .make = erase_region_result, .choice = CHOOSE_ARGUMENT},
    {.find = find_region_results, .make = erase_region_result},
    {.find = find_erasable_ops, .make = erase_op, .choice = CHOOSE_ARGUMENT},
    {.find = find_erasable_ops, .make = erase_op, .choice = CHOOSE_FIRST},
    {.find = find_erasable_ops, .make = erase_op, .choice = CHOOSE_LAST},
    {.find = find_erasable_ops, .make = erase_op, .choice = CHOOSE_CONSTANT},
    {.find = find_operands, .make = erase_operand},
    {.find = find_erasable_arguments, .make = erase_argument, .choice = CHOOSE_ARGUMENT},
    {.find = find_discardable_attrs, .make = erase_discardable_attr},
    {.find = find_optional_properties, .make = erase_property},
    {.find = find_large_sizes, .make = shrink_size, .choice = CHOOSE_FIRST},
    {.find = find_large_sizes, .make = shrink_size, .choice = CHOOSE_LAST},
    {.find = find_varied_constants, .make = make_splat},
};

// Size

// Compared in this order, and then by the text. Every step must lessen it, so the search ends.
enum { SIZE_STRUCTURE, SIZE_CONSTANTS, SIZE_DETAILS, SIZE_PARTS };
typedef struct ir_size {
  size_t parts[SIZE_PARTS];
} ir_size;

static void measure_op(const mica_op *op, ir_size *size) {
  size->parts[mica_op_has_trait(op, MICA_TRAIT_CONSTANT) ? SIZE_CONSTANTS : SIZE_STRUCTURE]++;
  size->parts[SIZE_DETAILS] += mica_op_operand_count(op) + mica_dictionary_count(mica_op_discardable(op)) +
                               (mica_symbol_name(op) && mica_symbol_visibility(op) != MICA_PUBLIC);
  for (size_t i = 1; i < mica_op_successor_count(op); i++)
    size->parts[SIZE_STRUCTURE] += mica_op_successor(op, i) != mica_op_successor(op, 0);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i)) {
      size->parts[SIZE_STRUCTURE]++;
      size->parts[SIZE_DETAILS] += mica_block_argument_count(block);
    }
}

static ir_size measure(const mica_op *root) {
  ir_size size = {0};
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    measure_op(op, &size);
  return size;
}

static int compare_sizes(const ir_size *a, const ir_size *b) {
  size_t part = 0;
  while (part + 1 < SIZE_PARTS && a->parts[part] == b->parts[part])
    part++;
  return (a->parts[part] > b->parts[part]) - (a->parts[part] < b->parts[part]);
}

// By length and then by bytes, which puts numbers in their order.
static bool is_shorter(mica_str a, mica_str b) {
  return a.size != b.size ? a.size < b.size : memcmp(a.data, b.data, a.size) < 0;
}

// One attempt

typedef struct search {
  mica_op *root;
  mica_context *context;
  mica_print_options printing;
  mica_judge_fn judge;
  void *user_data;
  mica_map *judged; // By the hash of the text.
  ir_size best;
  mica_buffer *best_text;
  size_t most_sites; // That any kind had in this round.
  bool stopped;
} search;

static void note_erasure(const mica_change *change, void *erased) {
  if (change->kind == MICA_CHANGE_OP_ERASED)
    mica_map_set(erased, change->op, erased);
}

// Returns whether the result is valid.
static bool make_cut(const search *run, const cut *kind, const cut_site *const *sites, size_t count) {
  mica_map *erased = mica_map_create(mica_context_scratch(run->context));
  mica_capture *capture = mica_capture_begin(run->context);
  mica_listener_push(run->context, note_erasure, erased);
  if (kind->make_run)
    kind->make_run(sites, count, kind->choice);
  for (size_t i = count; kind->make && i-- > 0;)
    if (!mica_map_get(erased, sites[i]->op))
      kind->make(sites[i], kind->choice);
  mica_listener_pop(run->context);
  const bool valid = !mica_capture_first(capture) && mica_op_verify(run->root);
  mica_capture_end(capture, mica_context_is_halted(run->context));
  return valid;
}

static bool shows_fault(search *run, mica_str text) {
  if (mica_map_set(run->judged, (const void *)(uintptr_t)(hash_bytes(text.data, text.size) | 1), run))
    return false;
  const mica_verdict verdict = run->judge(run->root, text, run->user_data);
  run->stopped = verdict == MICA_VERDICT_STOP;
  return verdict == MICA_VERDICT_SHOWS;
}

static bool keep_if_better(search *run) {
  const ir_size size = measure(run->root);
  const int order = compare_sizes(&size, &run->best);
  if (order > 0)
    return false;
  const mica_str text = mica_op_text(run->root, &run->printing, mica_context_scratch(run->context));
  if ((order == 0 && !is_shorter(text, mica_buffer_text(run->best_text))) || !shows_fault(run, text))
    return false;
  run->best = size;
  mica_buffer_truncate(run->best_text, 0);
  mica_buffer_append(run->best_text, text);
  return true;
}

static bool attempt(search *run, const cut *kind, const cut_site *const *sites, size_t count) {
  mica_arena *scratch = mica_context_scratch(run->context);
  const mica_mark mark = mica_arena_mark(scratch);
  mica_checkpoint_open(run->context);
  const bool kept = make_cut(run, kind, sites, count) && keep_if_better(run);
  (kept ? mica_checkpoint_commit : mica_checkpoint_rollback)(run->context);
  mica_arena_rewind(scratch, mark);
  run->stopped |= mica_context_is_halted(run->context);
  return kept;
}

// Rounds

// Goes on from the piece that ends at site `*end` to the first, until one can be cut. `*length` is set if it is zero.
static bool cut_one_piece(search *run, const cut *kind, size_t pieces, size_t *length, size_t *end) {
  mica_arena *scratch = mica_context_scratch(run->context);
  const mica_mark mark = mica_arena_mark(scratch);
  mica_list *list = mica_list_create(scratch);
  kind->find(run->root, list);
  const cut_site *const *sites = mica_list_items(list);
  const size_t count = mica_list_count(list);
  run->most_sites = count > run->most_sites ? count : run->most_sites;
  *length = *length ? *length : (count + pieces - 1) / pieces;
  bool kept = false;
  for (*end = *end < count ? *end : count; *end && !kept && !run->stopped;) {
    const size_t taken = *length < *end ? *length : *end;
    *end -= taken;
    kept = attempt(run, kind, sites + *end, taken);
  }
  mica_arena_rewind(scratch, mark);
  return kept;
}

static bool run_round(search *run, size_t pieces) {
  bool has_shrunk = false;
  run->most_sites = 0;
  for (size_t i = 0; i < MICA_COUNT(cuts); i++)
    for (size_t length = 0, end = SIZE_MAX; cut_one_piece(run, &cuts[i], pieces, &length, &end);)
      has_shrunk = true;
  return has_shrunk;
}

bool mica_op_reduce(mica_op *root, const mica_print_options *printing, mica_judge_fn judge, void *user_data) {
  if (!USABLE(root) || !EXPECTED(mica_op_context(root), judge))
    return false;
  mica_arena *arena = mica_arena_create(mica_op_context(root));
  search run = {root,
                mica_op_context(root),
                .judge = judge,
                .user_data = user_data,
                .judged = mica_map_create(arena),
                .best = measure(root),
                .best_text = mica_buffer_create(arena)};
  table_read(&run.printing, sizeof run.printing, printing);
  run.printing.size = sizeof run.printing;
  run.printing.verified = true;
  mica_op_print(root, &run.printing, mica_write_buffer, run.best_text);
  for (size_t pieces = 1; !run.stopped;) {
    const size_t before = run.best.parts[SIZE_STRUCTURE];
    if (!run_round(&run, pieces) && pieces >= run.most_sites)
      break;
    // Coarse pieces are worth another round only while they pay well.
    enum { WORTHWHILE_SHARE = 8 };
    if ((before - run.best.parts[SIZE_STRUCTURE]) * WORTHWHILE_SHARE < before && pieces < run.most_sites)
      pieces *= 2;
  }
  mica_arena_destroy(arena);
  return !run.stopped;
}
