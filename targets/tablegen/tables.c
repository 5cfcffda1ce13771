// The tables of a draft.
#include "importer.h"

static mica_str key_of(const importer *job, const char *kind, const char *name) {
  return mica_str_from(mica_arena_printf(job->arena, "%s %s", kind, name));
}

table *table_start(importer *job, const char *kind, const char *name, const record *source) {
  table *made = MICA_NEW(job->arena, table, 1);
  *made = (table){.kind = kind,
                  .name = snippet_on_one_line(job->arena, name),
                  .source = source,
                  .summary = snippet_on_one_line(job->arena, record_text(source, "summary")),
                  .description = record_text(source, "description"),
                  .lost = loss_of(job, source),
                  .members = mica_vector_create(job->arena),
                  .missing = mica_vector_create(job->arena),
                  .comments = mica_vector_create(job->arena)};
  if (made->lost > LOSS_INFERENCE)
    strings_add(made->comments, ((const setback *)mica_map_get(job->setbacks, source))->reason);
  MICA_VECTOR_PUSH(job->tables, made);
  mica_string_map_set(job->table_names, key_of(job, kind, name), made);
  return made;
}

table *table_find(const importer *job, const char *kind, const char *name) {
  return mica_string_map_get(job->table_names, key_of(job, kind, name));
}

table_member *table_set(table *made, const char *key, const char *value) {
  return MICA_VECTOR_PUSH(made->members, {.key = key, .value = value});
}

void table_set_list(const importer *job, table *made, const char *key, const string_list *items) {
  if (items->count)
    table_set(made, key, strings_join(job->arena, items, ", "));
}

loss loss_of(const importer *job, const record *def) {
  const setback *suffered = def ? mica_map_get(job->setbacks, def) : NULL;
  return suffered ? suffered->lost : LOSS_NONE;
}

const char *with_dialect(const importer *job, const char *name) {
  return mica_arena_printf(job->arena, "%s.%s", job->name, name);
}
