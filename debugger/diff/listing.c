// Finds where ops begin and end, with no grammar. A brace that ends a line opens a region, and one that nothing on its
// line has opened closes it. A line goes on with the op before it unless it looks like the start of one.
#include "diff/listing.h"

#include "diff/scanner.h"
#include "support/hash.h"
#include "text/output.h"

#include <mica/context.h>
#include <mica/location.h>

#include <inttypes.h>
#include <stdio.h>

// Each level of aliases can double the text, so a longer one is listed as a digest.
enum { LONGEST_ALIAS = 8192 };

typedef struct reader {
  scanner scan;
  mica_arena *arena;
  const mica_attr *file;
  uint32_t depth, line_number;
  const char *margin;    // The start of the line of text.
  VECTOR(mica_str) locs; // For each listed line. They are read last, since their aliases may follow the ops.

  bool is_open; // A listed line is under way.
  size_t indentation;
  mica_str alias_name; // If that line defines one.
} reader;

uint64_t hash_op_name(mica_str name) {
  const char *dot = memrchr(name.data, '.', name.size), *start = dot ? dot + 1 : name.data;
  return hash_bytes(start, (size_t)(name.data + name.size - start));
}

uint64_t hash_symbol(mica_str symbol) {
  return hash_bytes(unquoted(symbol).data, unquoted(symbol).size) | 1;
}

// Where the name is in `%a, %b:2 = name`, or `next` if the text does not start so.
static const char *skip_results(const char *next, const char *end) {
  const char *sign = next;
  if (next == end || *next != '%')
    return next;
  while (sign < end && *sign && strchr("%:,- \t", *sign))
    sign = skip_word(sign + 1, end);
  return sign < end && *sign == '=' ? skip_blanks(sign + 1, end) : next;
}

static mica_str op_name_at(const char *next, const char *end) {
  next += next < end && *next == '"';
  return text_between(next, skip_word(next, end));
}

static void begin_line(scanner *scan, line_kind kind, uint32_t depth, const char *next, const char *end) {
  scanner_begin_line(scan, kind, depth);
  scan->results_end = skip_results(next, end);
  scan->line.name = hash_op_name(op_name_at(scan->results_end, end));
}

// Reading

static void define_alias(reader *read) {
  listing *list = read->scan.list;
  const listed_line *line = &read->scan.line;
  char digest[OUTPUT_SLACK];
  mica_str text = {list->text.items + line->start, line->size};
  if (text.size > LONGEST_ALIAS)
    text = (mica_str){digest, (size_t)snprintf(digest, sizeof digest, "%celided<hash %016" PRIx64 ">",
                                               *read->alias_name.data, line->shape)};
  alias *defined = MICA_NEW(read->arena, alias, 1);
  *defined = (alias){mica_arena_copy(read->arena, text), scanner_read_loc(&read->scan, read->scan.loc)};
  if (!read->scan.aliases)
    read->scan.aliases = mica_map_create(read->arena);
  mica_map_set(read->scan.aliases, hash_key(hash_bytes(read->alias_name.data, read->alias_name.size)), defined);
  list->text.count = line->start;
  list->mentions.count = line->first_mention;
}

static void end_line(reader *read) {
  listing *list = read->scan.list;
  if (!read->is_open)
    return;
  read->is_open = false;
  scanner_end_line(&read->scan);
  if (read->alias_name.size) {
    define_alias(read);
  } else {
    VECTOR_PUSH(list->context, list->lines, read->scan.line);
    VECTOR_PUSH(list->context, read->locs, read->scan.loc);
  }
}

// A bare word may be either: `return` is an op, and the `ins(...)` under `linalg.map` is none.
static bool continues_line(const reader *read, const char *next, const char *end) {
  const mica_str text = text_between(next, end), word = text_between(next, skip_word(next, end));
  if (!read->is_open || (*next == '}' && read->depth && !read->scan.braces))
    return false;
  if (read->scan.braces || read->scan.brackets)
    return true;
  if (*next == '^' || *next == '"' || read->scan.line.kind == LINE_LABEL || starts_with(text, "{-#") ||
      skip_results(next, end) > next || find_alias_value(text) || memchr(word.data, '.', word.size))
    return false;
  return !word.size || (size_t)(next - read->margin) > read->indentation;
}

// Returns where the text to list starts. The resources at a file's end are listed as a line of the op before them.
static const char *open_line(reader *read, const char *next, const char *end) {
  const bool closes = *next == '}' && read->depth;
  const char *value = read->depth ? NULL : find_alias_value(text_between(next, end));
  const line_kind kind = closes || starts_with(text_between(next, end), "{-#") ? LINE_CLOSER
                         : *next == '^' && read->depth                         ? LINE_LABEL
                                                                               : LINE_OP;
  end_line(read);
  begin_line(&read->scan, kind, read->depth -= closes, next, end);
  read->is_open = true;
  read->indentation = (size_t)(next - read->margin);
  read->alias_name = value ? trim_end(text_between(next, value)) : (mica_str){0};
  if (read->file && kind == LINE_OP)
    read->scan.line.loc =
        mica_loc_file(read->file, read->line_number, (uint32_t)(read->scan.results_end - read->margin) + 1);
  return value ? skip_blanks(value + 1, end) : next;
}

// An op may follow a label on its line.
static const char *label_end(const char *next, const char *end, size_t depth) {
  for (; next < end; next = *next == '"' ? skip_quoted(next, end) : next + 1)
    if ((depth += (size_t)(*next == '(') - (*next == ')')) == 0 && *next == ':')
      return next + 1;
  return end;
}

static void read_line(reader *read, const char *next, const char *end) {
  scanner *scan = &read->scan;
  read->margin = next;
  read->line_number++;
  while ((next = skip_blanks(next, end)) < end && !starts_with(text_between(next, end), "//")) {
    if (!continues_line(read, next, end))
      next = open_line(read, next, end);
    const char *stop = scan->line.kind == LINE_LABEL ? label_end(next, end, scan->brackets) : end;
    next = scanner_add(scan, next, stop, read->depth);
    if (scan->braces == 1 && !read->alias_name.size && scan->list->text.items[scan->list->text.count - 1] == '{') {
      end_line(read);
      read->depth++;
    }
  }
}

void listing_read(listing *list, mica_str text, const char *file) {
  mica_context *context = list->context;
  reader read = {.scan.list = list, .arena = mica_arena_create(context)};
  read.file = file ? mica_attr_string(context, mica_str_from(file)) : NULL;
  listing_clear(list);
  while (text.size && !mica_context_is_halted(context)) {
    const mica_str line = take_line(&text);
    read_line(&read, line.data, line.data + line.size);
  }
  end_line(&read);
  for (size_t i = 0; i < read.locs.count; i++)
    if (read.locs.items[i].size)
      list->lines.items[i].loc = scanner_read_loc(&read.scan, read.locs.items[i]);
  VECTOR_FREE(context, read.locs);
  mica_arena_destroy(read.arena);
}

void listing_add(listing *list, mica_str text, line_kind kind, uint32_t depth, mica_loc loc) {
  scanner scan = {.list = list};
  begin_line(&scan, kind, depth, text.data, text.data + text.size);
  scanner_add(&scan, text.data, text.data + text.size, false);
  scanner_end_line(&scan);
  scan.line.loc = loc;
  VECTOR_PUSH(list->context, list->lines, scan.line);
}

// Whole ops

size_t listing_op_end(const listing *list, size_t first) {
  const listed_line *lines = list->lines.items;
  size_t end = first + 1;
  while (end < list->lines.count && lines[end].depth + (lines[end].kind == LINE_CLOSER) > lines[first].depth)
    end++;
  return end;
}

void listing_keep_op(listing *list, size_t first) {
  const uint32_t depth = list->lines.items[first].depth;
  list->lines.count = listing_op_end(list, first) - first;
  for (size_t i = 0; first && i < list->lines.count; i++) {
    list->lines.items[i] = list->lines.items[first + i];
    list->lines.items[i].depth -= depth;
  }
}

void listing_wrap(listing *list) {
  const size_t count = list->lines.count;
  if (count && listing_is_module(list) && listing_op_end(list, 0) == count)
    return;
  for (size_t i = 0; i < count; i++)
    list->lines.items[i].depth++;
  listing_add(list, MICA_STR("module {"), LINE_OP, 0, MICA_LOC_UNKNOWN);
  const listed_line opening = VECTOR_LAST(list->lines);
  memmove(list->lines.items + 1, list->lines.items, count * sizeof opening);
  list->lines.items[0] = opening;
  listing_add(list, MICA_STR("}"), LINE_CLOSER, 0, MICA_LOC_UNKNOWN);
}

mica_str listing_op_name(const listing *list, const listed_line *line) {
  const char *start = list->text.items + line->start, *end = start + line->size;
  const mica_str name = op_name_at(skip_results(start, end), end);
  return mica_str_is(name, "module") ? MICA_STR("builtin.module") : name;
}

bool listing_is_module(const listing *list) {
  return mica_str_is(listing_op_name(list, list->lines.items), "builtin.module");
}

void listing_clear(listing *list) {
  list->text.count = list->lines.count = list->mentions.count = 0;
}

void listing_free(listing *list) {
  VECTOR_FREE(list->context, list->text);
  VECTOR_FREE(list->context, list->lines);
  VECTOR_FREE(list->context, list->mentions);
}
