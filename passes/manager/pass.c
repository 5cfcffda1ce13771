// What a running pass can ask for: its options, statistics and analyses.
//
// Nothing tells the cache of a change. Each analysis notes the thread's count of changes, and is right while that
// stands still, so a pass cannot forget to invalidate.
#include "manager/pipeline.h"

#include "context/missing.h"
#include "ir/layout.h"
#include "support/table.h"

typedef struct cached_analysis {
  struct cached_analysis *older;
  const char *name;
  mica_arena *arena; // Holds this entry too.
  void *result;
  uint64_t right_at;
} cached_analysis;

const mica_pass_def *mica_pass_def_of(const mica_pass *pass) {
  return pass->step->def;
}

void *mica_pass_user_data(const mica_pass *pass) {
  return pass->step->def->user_data;
}

const void *mica_pass_state(const mica_pass *pass) {
  return pass->step->state;
}

size_t mica_pass_position(const mica_pass *pass) {
  return pass->step->position;
}

bool mica_pass_has_changed(const mica_pass *pass) {
  return pass->thread->change_count != pass->changes_before;
}

static const pass_option *need_option(const mica_pass *pass, const char *name) {
  const pass_option *option = options_find(pass->step->options, mica_str_from(name));
  if (!option) {
    pass->thread->misuse_count++;
    MICA_ERROR_AT(pass->thread->context, MICA_LOC_UNKNOWN, "the pass '{}' asked for an option '{}' that it lacks",
                  pass->step->def->name, name);
  }
  return option;
}

int64_t mica_pass_option_int(const mica_pass *pass, const char *name) {
  const pass_option *option = need_option(pass, name);
  return option ? option->number : 0;
}

const int64_t *mica_pass_option_ints(const mica_pass *pass, const char *name, size_t *count) {
  const pass_option *option = need_option(pass, name);
  if (count)
    *count = option ? option->count : 0;
  return option ? option->numbers : NULL;
}

const char *mica_pass_option_text(const mica_pass *pass, const char *name) {
  const pass_option *option = need_option(pass, name);
  return option ? option->text.data : "";
}

void mica_pass_count(mica_pass *pass, const char *statistic, uint64_t amount) {
  if (!GIVEN(pass->thread->context, statistic))
    return;
  mica_arena *scratch = &pass->thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  char *name = arena_take(scratch, strlen(pass->step->def->name) + strlen(statistic) + 2);
  stpcpy(stpcpy(stpcpy(name, pass->step->def->name), "/"), statistic);
  mica_session_add_statistic(pass->thread->context->session, name, amount);
  if (pass->step->tally)
    mica_session_add_statistic(pass->step->tally, statistic, amount);
  arena_rewind(scratch, mark);
}

// Analyses

static cached_analysis *latest(const analysis_cache *cache, const mica_analysis_def *def) {
  cached_analysis *entry = cache ? cache->entries : NULL;
  while (entry && strcmp(entry->name, def->name) != 0)
    entry = entry->older;
  return entry;
}

void *mica_pass_analysis(mica_pass *pass, const mica_analysis_def *table) {
  if (!GIVEN(pass->thread->context, table))
    return NULL;
  cached_analysis *entry = latest(pass->cache, table);
  if (entry && entry->right_at == pass->thread->change_count)
    return entry->result;
  if (!pass->cache)
    return NULL;
  mica_analysis_def def;
  table_read(&def, sizeof def, table);
  if (!GIVEN(pass->thread->context, def.compute))
    return NULL;
  mica_arena *arena = mica_arena_create(pass->thread->context);
  void *result = def.compute(pass->cache->op, arena, pass, def.user_data);
  entry = MICA_NEW(arena, cached_analysis, 1);
  *entry = (cached_analysis){pass->cache->entries, def.name, arena, result, pass->thread->change_count};
  pass->cache->entries = entry;
  return result;
}

const void *mica_pass_outer_analysis(mica_pass *pass, const mica_op *outer, const mica_analysis_def *def) {
  WARN_IF_NULL(pass->thread->context, def);
  const analysis_cache *cache = pass->cache ? pass->cache->outer : NULL;
  while (cache && cache->op != outer)
    cache = cache->outer;
  const cached_analysis *entry = latest(cache, def);
  return entry ? entry->result : NULL;
}

void mica_pass_preserve(mica_pass *pass, const mica_analysis_def *def) {
  WARN_IF_NULL(pass->thread->context, def);
  cached_analysis *entry = latest(pass->cache, def);
  if (entry)
    entry->right_at = pass->thread->change_count;
}

void analysis_cache_trim(analysis_cache *cache, bool all) {
  for (cached_analysis **link = &cache->entries; *link;) {
    cached_analysis *entry = *link;
    if (!all && entry->right_at == context_thread(op_context(cache->op))->change_count) {
      link = &entry->older;
      continue;
    }
    *link = entry->older;
    mica_arena_destroy(entry->arena);
  }
}
