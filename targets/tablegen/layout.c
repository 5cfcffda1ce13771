// Writes the dialect file and the report. Every text from a record is put on one line or indented under its member, so
// none can open a table or a member of its own.
#include "importer.h"

#include <mica/dialect_file.h>

#include <stdlib.h>

enum { WIDTH = 100, KEY_WIDTH = 11, VALUE_COLUMN = 2 + KEY_WIDTH + 1 };

typedef struct page {
  mica_arena *arena;
  mica_buffer *text;
  uint32_t line;
  size_t column;
} page;

static void put(page *out, const char *text, size_t size) {
  mica_buffer_append(out->text, (mica_str){text, size});
  out->column += size;
}

static void start_line(page *out, const char *opening) {
  mica_buffer_printf(out->text, "\n%s", opening);
  out->column = strlen(opening);
  out->line++;
}

// Wrapping

// The size of the text up to its first space outside quotes. For a whole item, that is also outside parentheses, and
// in a list after a comma.
static size_t piece_size(const char *text, bool is_item, bool is_list) {
  char quote = 0;
  int depth = 0;
  size_t size = 0;
  for (; text[size]; size++) {
    const char next = text[size];
    if (next == ' ' && !quote && (!is_item || (depth <= 0 && (!is_list || text[size - 1] == ','))))
      break;
    depth += quote ? 0 : (next == '(') - (next == ')');
    quote = quote ? (next == quote ? '\0' : quote) : next == '"' || next == '`' ? next : '\0';
  }
  return size;
}

// Breaks lines between items, and within one only if it is too long for a line.
static void put_wrapped(page *out, const char *text, const char *indent, bool is_list) {
  const char *item_end = text = snippet_on_one_line(out->arena, text);
  for (bool is_first = true; *text; is_first = false) {
    const size_t word = piece_size(text, false, false);
    size_t wanted = word;
    if (text >= item_end) {
      item_end = text + piece_size(text, true, is_list);
      wanted = (size_t)(item_end - text);
    }
    if (!is_first && out->column + 1 + wanted > WIDTH)
      start_line(out, indent);
    else if (!is_first)
      put(out, " ", 1);
    put(out, text, word);
    text += word + (text[word] == ' ');
  }
}

// Tables

static void write_comment(page *out, const char *text) {
  start_line(out, "  // ");
  put_wrapped(out, text, "  //   ", true);
}

static void write_member(page *out, table_member *member) {
  const char *margin = member->is_disabled ? "  // " : "  ";
  const int key_width = *member->value ? VALUE_COLUMN - 1 - (int)strlen(margin) : 0;
  start_line(out, mica_arena_printf(out->arena, "%s%-*s%s", margin, key_width, member->key, *member->value ? " " : ""));
  member->line = out->line;
  put_wrapped(out, member->value, mica_arena_printf(out->arena, "%-*s", VALUE_COLUMN, margin),
              !is_same(member->key, "format"));
}

static mica_str take_line(const char **text) {
  mica_str line = {*text, strcspn(*text, "\r\n")};
  *text += line.size;
  *text += **text == '\r';
  *text += **text == '\n';
  while (line.size && strchr(" \t", line.data[line.size - 1]))
    line.size--;
  return line;
}

// The first line sets the margin, which the others lose as far as they have it.
static void write_description(page *out, const char *text) {
  size_t margin = SIZE_MAX, blank_lines = 0;
  while (*text) {
    const mica_str line = take_line(&text);
    const size_t indent = strspn(line.data, " \t");
    blank_lines = line.size ? blank_lines : blank_lines + (margin != SIZE_MAX);
    if (!line.size)
      continue;
    if (margin == SIZE_MAX) {
      start_line(out, "  description");
      margin = indent;
    }
    for (; blank_lines; blank_lines--)
      start_line(out, "");
    start_line(out, "    ");
    const size_t dropped = indent < margin ? indent : margin;
    put(out, line.data + dropped, line.size - dropped);
  }
}

static void write_table(page *out, table *made) {
  start_line(out, "");
  start_line(out, mica_arena_printf(out->arena, "%s%s %s%s%s", made->lost == LOSS_ALL ? "// Left out: " : "",
                                    made->kind, made->name, *made->summary ? ": " : "", made->summary));
  made->line = out->line;
  if (made->lost != LOSS_ALL) {
    EACH_ITEM (member, made->members)
      write_member(out, member);
    if (made->missing->count)
      write_comment(out, mica_arena_printf(out->arena, "Missing: %s", strings_join(out->arena, made->missing, ", ")));
  }
  EACH_ITEM (comment, made->comments)
    write_comment(out, *comment);
  if (made->lost != LOSS_ALL)
    write_description(out, made->description);
}

static size_t rank_of(const table *made) {
  static const char *const kinds[] = {"dialect", "type", "attr", "enum", "predicate", "trait", "directive"};
  size_t rank = 0;
  while (rank < MICA_COUNT(kinds) && !is_same(kinds[rank], made->kind))
    rank++;
  return rank;
}

static int compare_tables(const void *a, const void *b) {
  const table *first = *(table *const *)a, *second = *(table *const *)b;
  const int by_kind = (int)rank_of(first) - (int)rank_of(second), by_name = strcmp(first->name, second->name);
  return by_kind   ? by_kind
         : by_name ? by_name
                   : strcmp(record_text(first->source, "!name"), record_text(second->source, "!name"));
}

void write_dialect_file(importer *job, mica_buffer *file) {
  qsort((void *)job->tables->items, job->tables->count, sizeof(table *), compare_tables);
  mica_buffer_printf(file, "mica-dialect %d", MICA_DIALECT_FILE_VERSION);
  page out = {job->arena, file, .line = 1};
  EACH_ITEM (made, job->tables)
    write_table(&out, *made);
  start_line(&out, "");
}

// The report

static bool is_reported(const table *made) {
  return (is_same(made->kind, "op") || is_same(made->kind, "type") || is_same(made->kind, "attr")) &&
         (made->missing->count || made->lost == LOSS_ALL);
}

// The names of the tables that lack something, by what that is.
static const mica_string_map *group_by_missing(const importer *job) {
  mica_string_map *groups = mica_string_map_create(job->arena);
  EACH_ITEM (item, job->tables) {
    const table *made = *item;
    if (!is_reported(made))
      continue;
    const bool is_op = is_same(made->kind, "op");
    const char *form = !made->lacks_syntax ? "" : is_op ? " (generic for now)" : " (opaque for now)";
    const char *missing = mica_arena_printf(job->arena, "%s%s", strings_join(job->arena, made->missing, ", "), form);
    const mica_str key = mica_str_from(made->lost == LOSS_ALL ? "everything" : missing);
    if (!mica_string_map_get(groups, key))
      mica_string_map_set(groups, key, mica_vector_create(job->arena));
    string_list *names = mica_string_map_get(groups, key);
    MICA_VECTOR_PUSH(names, mica_arena_printf(job->arena, "%s%s",
                                              is_op                         ? ""
                                              : is_same(made->kind, "type") ? "!"
                                                                            : "#",
                                              made->name));
  }
  return groups;
}

static void report_missing(const importer *job, page *out) {
  const mica_string_map *groups = group_by_missing(job);
  if (mica_string_map_count(groups))
    start_line(out, "Missing:");
  for (const mica_string_entry *group = mica_string_map_first(groups); group; group = mica_string_entry_next(group)) {
    start_line(out, "  ");
    put_wrapped(out,
                mica_arena_printf(job->arena, "%s: %s", strings_join(job->arena, group->value, ", "), group->key.data),
                "      ", true);
  }
}

void write_report(const importer *job, mica_buffer *report) {
  page out = {job->arena, report, .line = 1};
  size_t ops = 0, whole = 0, with_syntax = 0;
  EACH_ITEM (made, job->tables)
    if (is_same((*made)->kind, "op")) {
      ops++;
      whole += !(*made)->missing->count;
      with_syntax += !(*made)->lacks_syntax && (*made)->lost != LOSS_ALL;
    }
  mica_buffer_printf(report, "Of the %zu op%s of '%s', %zu came over whole, and %zu with their syntax.", ops,
                     mica_plural(ops), job->name, whole, with_syntax);
  report_missing(job, &out);
  if (job->interfaces->count) {
    start_line(&out, "Interfaces left behind: ");
    put_wrapped(&out, strings_join(job->arena, job->interfaces, ", "), "  ", true);
  }
  const mica_dialect *namesake = mica_dialect_find(job->context, job->name);
  if (namesake && !mica_dialect_part(namesake, 0)->gives_way)
    start_line(&out, "Mica has a dialect of this name already. To load this one beside it, import it with --as NAME.");
  start_line(&out, "");
}
