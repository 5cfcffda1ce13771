// Making a dialect's table from a file's outline and from the hooks that C adds to it.
#include "stand_ins.h"
#include "tables.h"

#include <mica/dialect_file.h>
#include <mica/rewrite.h>

#include <string.h>

typedef struct loaded_file {
  mica_dialect_def def;
  outline file;
  const struct loaded_file *older;
} loaded_file;

// Locating mistakes

static void *create_list(mica_context *context, void *user_data) {
  (void)user_data;
  return MICA_NEW(mica_context_arena(context), const loaded_file *, 1);
}

static const loaded_file **newest_file(mica_context *context) {
  static const mica_attachment_def attachment = {MICA_ATTACHMENT, .create = create_list};
  return mica_context_attachment(context, &attachment);
}

static const outline *file_of(const mica_dialect *dialect) {
  const loaded_file *loaded = *newest_file(mica_dialect_context(dialect));
  while (loaded && loaded->def.name != mica_dialect_part(dialect, 0)->name)
    loaded = loaded->older;
  return loaded ? &loaded->file : NULL;
}

// The character if it is in the file, or else the member, or else the table.
static mica_loc locate(const mica_dialect *dialect, const char *name, const char *key, const char *at) {
  const outline *file = file_of(dialect);
  if ((uintptr_t)at - (uintptr_t)file->text <= file->original.size)
    return outline_loc(file, at);
  const char *found = NULL;
  for (const entry *table = file->entries->items; table < file->entries->items + file->entries->count; table++)
    if (strcmp(table->name, name) == 0) {
      const char *value = key ? entry_member(table, key) : NULL;
      found = value ? value : found ? found : table->name;
    }
  return found ? outline_loc(file, found) : MICA_LOC_UNKNOWN;
}

// Hooks

// Each word of `hooks` that is not zero goes over that of `table`.
static void lay_over(void *table, const void *hooks, size_t size, mica_arena *arena) {
  uintptr_t *words = MICA_NEW(arena, uintptr_t, size / sizeof *words);
  mica_table_read(words, size, hooks);
  for (size_t i = sizeof(named_table) / sizeof *words; i < size / sizeof *words; i++)
    if (words[i])
      memcpy((char *)table + i * sizeof *words, &words[i], sizeof *words);
}

static const void **array_in(const mica_dialect_def *def, const table_kind *kind) {
  return (const void **)((char *)def + kind->array);
}

static size_t count_tables(const void *array) {
  size_t count = 0;
  while (mica_table_at(array, count))
    count++;
  return count;
}

static bool refuse_hooks(const outline *file, const table_kind *kind, const char *name, const char *array) {
  mica_list *names = mica_list_create(file->arena);
  for (const named_table *table; (table = mica_table_at(array, mica_list_count(names)));)
    mica_list_push(names, table->name);
  const char *nearest = mica_nearest_name(mica_str_from(name), mica_list_items(names), mica_list_count(names));
  return OUTLINE_ERROR(file, file->entries->items[0].name, "C has hooks for the {} '{}', which this file lacks{}{}{}",
                       kind->word, name, nearest ? "; did you mean '" : "", nearest ? nearest : "",
                       nearest ? "'?" : "");
}

// `array` has room for them all.
static bool add_hooks(const outline *file, const table_kind *kind, char *array, const void *hooks) {
  const named_table *added;
  for (size_t i = 0; (added = mica_table_at(hooks, i)); i++) {
    named_table *table = (named_table *)array;
    while (table->size && strcmp(table->name, added->name) != 0)
      table = (named_table *)((char *)table + kind->size);
    if (!table->size && kind->summary && !*(const char *const *)((const char *)added + kind->summary))
      return refuse_hooks(file, kind, added->name, array);
    *table = (named_table){kind->size, table->size ? table->name : added->name};
    lay_over(table, added, kind->size, file->arena);
  }
  return true;
}

// Tables

static bool check_name(const outline *file, const table_kind *kind, const entry *table, mica_string_map *seen) {
  const char *dialect = file->entries->items[0].name;
  const size_t size = strlen(dialect);
  const bool needs_prefix = kind->summary && kind->array != offsetof(mica_dialect_def, predicates);
  if (needs_prefix && (strncmp(table->name, dialect, size) != 0 || table->name[size] != '.' || !table->name[size + 1]))
    return OUTLINE_ERROR(file, table->name, "this {} is in the dialect '{}', so its name must be '{}.NAME'", kind->word,
                         dialect, dialect);
  return !mica_string_map_set(seen, mica_str_from(table->name), table) ||
         OUTLINE_ERROR(file, table->name, "the {} '{}' is defined twice", kind->word, table->name);
}

// Replaces the array of C's hooks in `def` by that of all tables of their kind.
static bool make_array(const outline *file, const table_kind *kind, mica_dialect_def *def) {
  const void *hooks = *array_in(def, kind);
  const entry *end = file->entries->items + file->entries->count;
  size_t count = count_tables(hooks);
  for (const entry *table = file->entries->items; table < end; table++)
    count += entry_is(table, kind->word);
  char *array = MICA_NEW(file->arena, char, (count + 1) * kind->size), *next = array;
  *array_in(def, kind) = array;
  mica_string_map *seen = mica_string_map_create(file->arena);
  bool is_sound = true;
  for (const entry *table = file->entries->items; table < end; table++)
    if (entry_is(table, kind->word)) {
      is_sound &= fill_table(file, kind, table, next) && check_name(file, kind, table, seen);
      next += kind->size;
    }
  return is_sound && add_hooks(file, kind, array, hooks);
}

static const mica_pattern_def *make_patterns(const outline *file, const mica_pattern_def *added) {
  mica_pattern_def *patterns = MICA_NEW(file->arena, mica_pattern_def, file->entries->count + count_tables(added) + 1);
  mica_pattern_def *next = patterns;
  for (size_t i = 0; i < file->entries->count; i++)
    if (!file->entries->items[i].kind)
      *next++ = (mica_pattern_def){MICA_RULE(file->entries->items[i].name)};
  for (size_t i = 0; mica_table_at(added, i); i++, next++) {
    mica_table_read(next, sizeof *next, mica_table_at(added, i));
    next->size = sizeof *next;
  }
  return patterns;
}

static bool has_one_dialect(const outline *file) {
  const entry *first = file->entries->count ? file->entries->items : NULL;
  if (!first || !entry_is(first, table_kinds->word) || strchr(first->name, '.'))
    return OUTLINE_ERROR(file,
                         !first        ? file->text
                         : first->kind ? first->kind
                                       : first->name,
                         "expected 'dialect' and a name with no dot, before all other tables");
  bool is_sound = true;
  for (const entry *table = first + 1; table < first + file->entries->count; table++)
    if (entry_is(table, table_kinds->word))
      is_sound = OUTLINE_ERROR(file, table->kind, "a file holds one dialect, so give this a file of its own");
    else if (table->kind)
      is_sound &= find_table_kind(file, table) != NULL;
  return is_sound;
}

static bool make_dialect(loaded_file *loaded, const mica_dialect_def *hooks) {
  const outline *file = &loaded->file;
  mica_dialect_def *def = &loaded->def;
  if (!has_one_dialect(file) || !fill_table(file, table_kinds, file->entries->items, def))
    return false;
  const bool keeps_unknown = def->keeps_unknown; // It shares a word with a flag that the hooks may set.
  lay_over(def, hooks, sizeof *def, file->arena);
  def->keeps_unknown |= keeps_unknown;
  def->parses_in_parallel |= !hooks;
  def->rewrites_in_parallel |= !hooks;
  def->locate = locate;
  def->patterns = make_patterns(file, def->patterns);
  bool is_sound = true;
  for (const table_kind *kind = table_kinds + 1; kind->word; kind++)
    is_sound &= make_array(file, kind, def);
  if (is_sound)
    do_without_hooks(file, def);
  return is_sound;
}

// Whatever goes wrong with no location of its own is the file's doing.
static void end_capture(mica_capture *capture, const outline *file) {
  mica_capture_locate(capture, outline_loc(file, file->entries->items[0].name));
  mica_capture_end(capture, true);
}

mica_dialect *mica_dialect_load(mica_context *context, const mica_source *source, const mica_dialect_def *hooks) {
  if (!source)
    return NULL;
  loaded_file *loaded = MICA_NEW(mica_context_arena(context), loaded_file, 1);
  if (!outline_read(&loaded->file, mica_context_arena(context), source) || !make_dialect(loaded, hooks))
    return NULL;
  loaded->older = *newest_file(context);
  *newest_file(context) = loaded;
  mica_capture *capture = mica_capture_begin(context);
  mica_dialect *dialect = mica_dialect_register(context, &loaded->def);
  end_capture(capture, &loaded->file);
  return dialect;
}

// Each rule is read as a file of its own lines, which locates its mistakes.
static bool check_rule(const outline *file, const char *rule, mica_patterns *patterns) {
  mica_context *context = mica_arena_context(file->arena);
  mica_span start;
  mica_loc_find_span(context, outline_loc(file, rule), &start);
  const mica_source *lines = mica_session_add_source(
      mica_context_session(context), mica_attr_string_value(file->file).data, mica_str_from(rule), start.line);
  const bool is_sound = mica_patterns_add_source(patterns, lines);
  mica_session_remove_source(mica_context_session(context), lines);
  return is_sound;
}

bool mica_dialect_check_loaded(mica_dialect *dialect) {
  const outline *file = dialect ? file_of(dialect) : NULL;
  if (!file)
    return mica_dialect_check(dialect);
  mica_context *context = mica_dialect_context(dialect);
  mica_capture *capture = mica_capture_begin(context);
  const bool has_tables = mica_dialect_check(dialect);
  end_capture(capture, file);
  mica_arena *arena = mica_arena_create(context);
  bool has_rules = true;
  for (size_t i = 0; has_tables && i < file->entries->count; i++)
    has_rules &=
        file->entries->items[i].kind || check_rule(file, file->entries->items[i].name, mica_patterns_create(arena));
  mica_arena_destroy(arena);
  return has_tables && has_rules;
}
