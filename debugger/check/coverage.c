// Saying what a check reached, and naming what it did not, since silence there would pass for a clean bill.
#include "check/checker.h"

#include <string.h>

static progress progress_of(const checker *check, const char *name) {
  return (progress)(uintptr_t)mica_string_map_get(check->progress, mica_str_from(name));
}

static size_t count_reaching(const checker *check, const mica_list *names, progress least) {
  size_t count = 0;
  for (size_t i = 0; i < mica_list_count(names); i++)
    count += progress_of(check, mica_list_at(names, i)) >= least;
  return count;
}

static void write_names(const checker *check, const char *title, const mica_list *names, progress reached,
                        mica_buffer *text) {
  enum { LINE_WIDTH = 100 };
  size_t column = 0;
  const char *name;
  for (size_t i = 0; (name = mica_list_at(names, i)); i++) {
    if (progress_of(check, name) != reached)
      continue;
    const bool breaks = column + strlen(name) > LINE_WIDTH;
    if (!column)
      mica_buffer_printf(text, "  %s:%s", title, strlen(title) + strlen(name) > LINE_WIDTH ? "\n    " : " ");
    else
      mica_buffer_printf(text, ",%s", breaks ? "\n    " : " ");
    mica_buffer_append(text, mica_str_from(name));
    column = (!column ? strlen(title) : breaks ? 0 : column) + strlen(", ") + strlen(name);
  }
  mica_buffer_append(text, mica_str_from(column ? "\n" : ""));
}

void write_coverage(checker *check, const char *title, const inventory *all) {
  mica_buffer *text = mica_buffer_create(check->arena);
  const size_t faults = mica_string_map_count(check->reported);
  mica_buffer_printf(text, "%s: %zu fault%s in %zu programs;", title, faults, mica_plural(faults),
                     check->program_count);
  if (mica_list_count(all->ops))
    mica_buffer_printf(text, " built %zu of %zu ops and ran %zu;", count_reaching(check, all->ops, PROGRESS_MET),
                       mica_list_count(all->ops), count_reaching(check, all->ops, PROGRESS_JUDGED));
  mica_buffer_printf(text, " applied %zu of %zu rewrites\n", count_reaching(check, all->rewrites, PROGRESS_MET),
                     mica_list_count(all->rewrites));
  write_names(check, "not built", all->ops, PROGRESS_NONE, text);
  write_names(check, "types and attributes not built", all->attrs, PROGRESS_NONE, text);
  write_names(check, "built but not run", all->ops, PROGRESS_MET, text);
  write_names(check, "never applied", all->rewrites, PROGRESS_NONE, text);
  write_names(check, "applied but not run", all->rewrites, PROGRESS_MET, text);
  check->options.write(mica_buffer_text(text), check->options.user_data);
}
