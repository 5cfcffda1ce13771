// The set of patterns that `canonicalize` applies. It is compiled when it is first asked for, and again if dialects or
// files of rules have been added since. An outdated set stays, since a caller may hold it.
#include "rewrite/patterns.h"

typedef struct canonical_set {
  mica_arena *arena;
  mica_list *sources;
  const mica_patterns *patterns;
  size_t origin_count; // How many sources and arrays of tables it was made from.
} canonical_set;

static void *create(mica_context *context, void *user_data) {
  (void)user_data;
  mica_arena *arena = mica_arena_create(context);
  canonical_set *set = MICA_NEW(arena, canonical_set, 1);
  *set = (canonical_set){.arena = arena, .sources = mica_list_create(arena)};
  return set;
}

static void release(void *set) {
  mica_arena_destroy(((canonical_set *)set)->arena);
}

static canonical_set *set_of(mica_context *context) {
  static const mica_attachment_def attachment = {MICA_ATTACHMENT, .create = create, .release = release};
  return mica_context_attachment(context, &attachment);
}

static mica_list *list_arrays(mica_context *context, mica_arena *arena) {
  mica_list *arrays = mica_list_create(arena);
  for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect)) {
    const mica_dialect_def *part;
    for (size_t i = 0; (part = mica_dialect_part(dialect, i)); i++)
      if (part->patterns)
        mica_list_push(arrays, part->patterns);
  }
  return arrays;
}

static const mica_patterns *compile(const canonical_set *set, const mica_list *arrays) {
  mica_patterns *patterns = mica_patterns_create(set->arena);
  bool succeeded = true;
  for (size_t i = 0; i < mica_list_count(set->sources); i++)
    succeeded &= mica_patterns_add_source(patterns, mica_list_at(set->sources, i));
  for (size_t i = 0; i < mica_list_count(arrays); i++)
    succeeded &= mica_patterns_add(patterns, mica_list_at(arrays, i));
  return succeeded ? patterns : NULL;
}

const mica_patterns *mica_patterns_canonical(mica_context *context) {
  canonical_set *set = set_of(context);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  pthread_mutex_lock(&context->lock);
  const mica_list *arrays = list_arrays(context, scratch);
  const size_t origin_count = mica_list_count(arrays) + mica_list_count(set->sources);
  if (!set->patterns || set->origin_count != origin_count) {
    set->patterns = compile(set, arrays);
    set->origin_count = origin_count;
  }
  const mica_patterns *patterns = set->patterns;
  pthread_mutex_unlock(&context->lock);
  arena_rewind(scratch, mark);
  return patterns;
}

bool mica_patterns_extend_canonical(mica_context *context, const mica_source *source) {
  mica_list *sources = set_of(context)->sources;
  mica_list_push(sources, source);
  if (mica_patterns_canonical(context))
    return true;
  mica_list_pop(sources);
  return false;
}
