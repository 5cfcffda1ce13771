// Where the ops of a body have no results, the names inside one do not depend on those in another. So each share names
// its own values just before it is first printed, and the walk that names them brings them into the cache for that.
#include "ops/share_names.h"

#include "ir/walk.h"
#include "ops/names.h"

void name_share(mica_printer *copy, share_names *names, size_t index) {
  struct named_share *own = &names->shares[index];
  const void *const *cut = &names->cuts.items[index];
  if (!own->is_named && name_contents(copy, cut[0], cut[1], &own->texts))
    names->has_alias_content = true;
  own->is_named = true;
  copy->name_texts = own->texts;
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
  share_names *names = data;
  for (size_t i = 0; i < share_count(&names->cuts); i++)
    heap_free(names->context, names->shares[i].texts);
  VECTOR_FREE(names->context, names->cuts);
}

bool name_op_in_shares(mica_printer *printer, const mica_op *op) {
  if (context_thread(printer->context)->tag_words_are_taken || !is_like_module(printer, op))
    return false;
  const share_cuts cuts = cut_ops(printer->context, op_first_block(op)->first, NULL);
  const size_t count = share_count(&cuts);
  if (!count)
    return false;
  share_names *names = printer->share_names = MICA_NEW(printer_arena(printer), share_names, 1);
  *names = (share_names){printer->context, cuts, MICA_NEW(printer->arena, struct named_share, count),
                         name_op_but_contents(printer, op)};
  mica_arena_defer(printer->arena, release_names, names);
  return true;
}
