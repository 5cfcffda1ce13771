// Where the ops of a body have no results, the names inside one do not depend on those in another. So each share names
// its own values, and keeps their texts for when the same share is printed.
#include "ops/share_names.h"

#include "ir/walk.h"
#include "ops/cuts.h"
#include "ops/names.h"
#include "ops/shares.h"

typedef struct naming {
  const mica_printer *printer;
  share_cuts cuts;
  _Atomic bool has_alias_content;
} naming;

static bool name_share(size_t index, void *data) {
  naming *work = data;
  const void *const *cut = &work->cuts.items[index];
  mica_printer copy;
  printer_open_copy(&copy, work->printer, NULL, NULL);
  if (name_contents(&copy, cut[0], cut[1], &work->printer->share_names->texts[index]))
    work->has_alias_content = true;
  return printer_close(&copy);
}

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
  if (context_thread(printer->context)->tag_words_are_taken || !is_like_module(printer, op))
    return false;
  const mica_op *first = op_first_block(op)->first;
  naming work = {.printer = printer, .cuts = cut_ops(printer->context, first, NULL)};
  const size_t count = share_count(&work.cuts);
  if (!count)
    return false;
  share_names *names = printer->share_names = MICA_NEW(printer_arena(printer), share_names, 1);
  *names = (share_names){printer->context, first, count, MICA_NEW(printer->arena, uint32_t *, count)};
  mica_arena_defer(printer->arena, release_names, names);
  work.has_alias_content = name_op_but_contents(printer, op);
  mica_context_run_parallel(printer->context, count, name_share, &work);
  printer->has_alias_content = work.has_alias_content;
  VECTOR_FREE(printer->context, work.cuts);
  return true;
}
