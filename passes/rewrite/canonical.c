// The set of patterns that `canonicalize` applies. It is compiled when it is first asked for, and again if dialects or
// files of rules have come or gone since. An outdated set stays, since a caller may hold it.
#include "rewrite/patterns.h"

#include "definition/registry.h"
#include "support/hash.h"

typedef struct canonical_set {
  mica_arena *arena;
  mica_list *sources;
  const mica_patterns *patterns;
  uint64_t origins; // A hash of the sources and arrays of tables that it was made from.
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
  for (const mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    for (const dialect_part *part = &dialect->parts; part; part = part->next)
      if (part_has_live_patterns(dialect, part))
        mica_list_push(arrays, part->def.patterns);
  return arrays;
}

static uint64_t hash_origins(const canonical_set *set, const mica_list *arrays) {
  uint64_t hash = mica_list_count(set->sources);
  for (size_t i = 0; i < mica_list_count(arrays); i++)
    hash = hash_pointer(hash, mica_list_at(arrays, i));
  return hash;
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
  // Compiling a pattern may wake dialects, which bring patterns of their own.
  for (bool is_current = false; !is_current;) {
    const mica_list *arrays = list_arrays(context, scratch);
    const uint64_t origins = hash_origins(set, arrays);
    is_current = set->patterns && set->origins == origins;
    set->origins = origins;
    if (!is_current && !(set->patterns = compile(set, arrays)))
      break;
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
