// Regions and blocks.
#include "ir/walk.h"
#include "ops/ops.h"
#include "ops/shares.h"
#include "trace/lines.h"

#include <stdlib.h>

static uint64_t number_of(const mica_printer *printer, const mica_block *block) {
  return printer->options.stable_ids ? block->id : block_tag(&printer->tags, block);
}

static int compare_blocks(const void *left, const void *right, void *printer) {
  const uint64_t a = number_of(printer, *(const mica_block *const *)left);
  const uint64_t b = number_of(printer, *(const mica_block *const *)right);
  return (a > b) - (a < b);
}

static void sort_blocks(const mica_printer *printer, const mica_block **blocks, size_t count) {
  bool are_numbered = true;
  for (size_t i = 0; i < count; i++) {
    if (printer->options.stable_ids)
      mica_block_id(blocks[i]);
    else
      are_numbered &= !printer->is_checked || is_named(printer, blocks[i]);
  }
  if (count > 1 && are_numbered)
    qsort_r((void *)blocks, count, sizeof(mica_block *), compare_blocks, (void *)printer);
}

// Leaves out edges from ops that are in no block.
static size_t list_predecessors(const mica_block *block, const mica_block **list) {
  size_t count = 0;
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next) {
    if (list)
      list[count] = edge->op->block;
    count += edge->op->block != NULL;
  }
  return count;
}

static void print_predecessors(mica_printer *printer, const mica_block *block) {
  output *out = &printer->out;
  const size_t count = list_predecessors(block, NULL);
  if (!count && !block->previous)
    return;
  const mica_mark mark = arena_mark(printer->scratch);
  const mica_block **list = arena_take(printer->scratch, (count + 1) * sizeof(mica_block *));
  list_predecessors(block, list);
  sort_blocks(printer, list, count);
  paint_begin(printer, PAINT_COMMENT);
  PUT(out, "  // ");
  if (count > 1)
    put_unsigned(out, count);
  put_text(out, count > 1 ? " preds: " : count ? "pred: " : "no predecessors");
  for (size_t i = 0; i < count; i++) {
    put_separator(out, i);
    mica_print_successor(printer, list[i]);
  }
  paint_end(printer);
  arena_rewind(printer->scratch, mark);
}

// The line is the op's, or else the block's label.
static inline void start_line(mica_printer *printer, const mica_op *op, const mica_block *label) {
  if (UNLIKELY(printer->lines))
    lines_set_owner(printer, op, label);
  put_spaces(&printer->out, printer->is_rehearsing ? 0 : printer->indentation);
}

static void print_label(mica_printer *printer, const mica_block *block) {
  output *out = &printer->out;
  start_line(printer, NULL, block);
  mica_print_successor(printer, block);
  for (size_t i = 0; i < block->argument_count; i++) {
    put_short(out, i ? ", " : "(", i ? 2 : 1);
    print_value(printer, &block->arguments[i]->value);
    PUT(out, ": ");
    print_type(printer, block->arguments[i]->value.type);
    if (printer->options.locations)
      print_argument_loc(printer, block->arguments[i]->loc);
  }
  put_short(out, ")", block->argument_count != 0);
  put_char(out, ':');
  print_predecessors(printer, block);
  put_char(out, '\n');
}

void print_ops(mica_printer *printer, const mica_op *first, const mica_op *end) {
  for (const mica_op *op = first; op != end && !printer->out.has_failed; op = op->next) {
    prefetch_after(op);
    start_line(printer, op, NULL);
    print_op(printer, op);
    put_char(&printer->out, '\n');
  }
}

void print_block(mica_printer *printer, const mica_block *block, bool has_label, bool has_terminator) {
  if (has_label)
    print_label(printer, block);
  printer->indentation += 2;
  if (printer->options.users)
    print_argument_users(printer, block);
  const mica_op *end =
      !has_terminator && block->last && op_has(block->last, MICA_TRAIT_TERMINATOR) ? block->last : NULL;
  if (!printer->can_share || !print_ops_in_shares(printer, block->first, end))
    print_ops(printer, block->first, end);
  if (printer->is_checked)
    print_missing_terminator(printer, block);
  printer->indentation -= 2;
}

typedef struct region_visit {
  mica_printer *printer;
  const mica_region *region;
  uint32_t style;
} region_visit;

static bool print_blocks(void *data) {
  const region_visit *visit = data;
  mica_printer *printer = visit->printer;
  const mica_block *entry = visit->region->first;
  const mica_str outer_dialect = printer->default_dialect;
  printer->default_dialect = visit->region->op ? visit->region->op->kind->default_dialect : (mica_str){0};
  const bool has_label = (visit->style & REGION_LABEL_IF_EMPTY && !entry->first) ||
                         (!(visit->style & MICA_REGION_NO_ARGUMENTS) && entry->argument_count) ||
                         (printer->is_broken && entry->first_edge);
  print_block(printer, entry, has_label, !(visit->style & MICA_REGION_NO_TERMINATOR));
  if (!printer->can_share || !print_blocks_in_shares(printer, entry->next))
    for (const mica_block *block = entry->next; block; block = block->next)
      print_block(printer, block, true, true);
  printer->default_dialect = outer_dialect;
  return true;
}

static bool print_wrapped(void *data) {
  const region_visit *visit = data;
  PUT(&visit->printer->out, "{ ");
  print_wrapped_op(visit->printer, visit->region->first->first);
  PUT(&visit->printer->out, " }");
  return true;
}

// Broken IR is shown in full, with its faults.
static bool is_shown_inline(const mica_printer *printer, const mica_region *region, uint32_t style) {
  return region->op && op_has(region->op, MICA_TRAIT_WRAPPER) && region->op->kind->implicit_terminator &&
         !(style & REGION_LABEL_IF_EMPTY) && !printer->is_broken && region->first && region->first->first;
}

void mica_print_region(mica_printer *printer, const mica_region *region, uint32_t style) {
  if (!region) {
    print_fault(printer, "null region");
    return;
  }
  if (printer->options.skip_regions) {
    PUT(&printer->out, "{...}");
    return;
  }
  if (is_shown_inline(printer, region, style)) {
    mica_descend(print_wrapped, &(region_visit){printer, region, style});
    return;
  }
  const size_t extra = style & MICA_REGION_INDENTED ? 2 : 0;
  printer->indentation += extra;
  PUT(&printer->out, "{\n");
  if (region->first)
    mica_descend(print_blocks, &(region_visit){printer, region, style});
  start_line(printer, region->op, NULL);
  put_char(&printer->out, '}');
  printer->indentation -= extra;
}
