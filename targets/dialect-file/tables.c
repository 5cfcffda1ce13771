// Each member of each kind of table is a row that says how its value is read and where in the table it goes.
#include "tables.h"

#include <stdlib.h>
#include <string.h>

typedef enum value_kind {
  TEXT,
  PROSE,  // Its lines lose the indentation that they share.
  QUOTED, // Text in double quotes, whose spaces count.
  WIDTH,
  FLAG,   // It has no value.
  CHOICE, // One of some words. It is no member in C, and chooses a stand-in for hooks.
} value_kind;

struct member_kind {
  const char *key;
  size_t offset;
  value_kind kind;
  const char *const *words; // Of a choice. Ends with NULL.
};

// clang-format off
#define MEMBER(table, key, kind) {#key, offsetof(mica_##table##_def, key), kind, NULL}
#define ONE_OF(key, ...) {#key, 0, CHOICE, (const char *const[]){__VA_ARGS__, NULL}}

static const member_kind dialect_members[] = {
    MEMBER(dialect, description, PROSE), MEMBER(dialect, depends, TEXT), MEMBER(dialect, keeps_unknown, FLAG), {0}};
static const member_kind op_members[] = {
    MEMBER(op, description, PROSE), MEMBER(op, operands, TEXT), MEMBER(op, results, TEXT),
    MEMBER(op, attributes, TEXT),   MEMBER(op, regions, TEXT),  MEMBER(op, successors, TEXT),
    MEMBER(op, where, TEXT),        MEMBER(op, relations, TEXT), MEMBER(op, traits, TEXT),
    MEMBER(op, format, TEXT),       ONE_OF(syntax, "function"),  ONE_OF(awaits, "relate", "infer_results"), {0}};
static const member_kind attr_members[] = {
    MEMBER(attr, description, PROSE), MEMBER(attr, parameters, TEXT), MEMBER(attr, format, TEXT),
    ONE_OF(syntax, "opaque"),         {0}};
static const member_kind type_members[] = {
    MEMBER(attr, description, PROSE), MEMBER(attr, parameters, TEXT), MEMBER(attr, format, TEXT),
    MEMBER(attr, node, TEXT),         MEMBER(attr, shape, TEXT),      MEMBER(attr, element, TEXT),
    ONE_OF(syntax, "opaque"),         {0}};
static const member_kind enum_members[] = {
    MEMBER(enum, cases, TEXT),  MEMBER(enum, separator, QUOTED),  MEMBER(enum, integer_width, WIDTH),
    MEMBER(enum, format, TEXT), MEMBER(enum, quotes_flags, FLAG), {0}};
static const member_kind node_members[] = {MEMBER(node, parent, TEXT), {0}};
static const member_kind predicate_members[] = {MEMBER(predicate, bound, TEXT), {0}};
static const member_kind no_members[] = {{0}};

#define TABLE(table, array) sizeof(mica_##table##_def), offsetof(mica_dialect_def, array)
#define SUMMARY(table) offsetof(mica_##table##_def, summary)

const table_kind table_kinds[] = {
    {"dialect",   sizeof(mica_dialect_def), 0,  SUMMARY(dialect),   dialect_members},
    {"op",        TABLE(op, ops),               SUMMARY(op),        op_members},
    {"type",      TABLE(attr, types),           SUMMARY(attr),      type_members},
    {"attr",      TABLE(attr, attrs),           SUMMARY(attr),      attr_members},
    {"enum",      TABLE(enum, enums),           SUMMARY(enum),      enum_members},
    {"trait",     TABLE(trait, traits),         SUMMARY(trait),     no_members},
    {"predicate", TABLE(predicate, predicates), SUMMARY(predicate), predicate_members},
    {"directive", TABLE(directive, directives), 0,                  no_members},
    {"node",      TABLE(node, nodes),           0,                  node_members},
    {0},
};
// clang-format on

// `words` is an array of structs that each start with one, and ends with NULL.
static const void *find_word(const outline *file, const char *typed, const void *words, size_t size, const char *what) {
  mica_context *context = mica_arena_context(file->arena);
  mica_list *known = mica_list_create(mica_context_scratch(context));
  for (const char *next = words; *(const char *const *)next; next += size) {
    if (strcmp(*(const char *const *)next, typed) == 0)
      return next;
    mica_list_push(known, *(const char *const *)next);
  }
  mica_diagnostic *error = MICA_DIAGNOSTIC(context, MICA_ERROR, outline_loc(file, typed), "'{}' is no {}", typed, what);
  const char *nearest = mica_nearest_name(mica_str_from(typed), mica_list_items(known), mica_list_count(known));
  if (nearest)
    MICA_APPEND(error, "; did you mean '{}'?", nearest);
  for (size_t i = 0; !nearest && i < mica_list_count(known); i++)
    MICA_APPEND(error, "{}{}", i ? ", " : "; expected one of ", (const char *)mica_list_at(known, i));
  mica_diagnostic_emit(error);
  return NULL;
}

const table_kind *find_table_kind(const outline *file, const entry *table) {
  return find_word(file, table->kind, table_kinds, sizeof *table_kinds, "kind of table");
}

// Values

// The text starts at its first word, so the indentation to take off is that word's column.
static const char *unindent(const outline *file, const char *text) {
  const char *start = file->original.data + (text - file->text);
  size_t column = 0;
  while (start - column > file->original.data && start[-1 - (ptrdiff_t)column] != '\n')
    column++;
  mica_buffer *prose = mica_buffer_create(file->arena);
  while (*text) {
    const size_t size = strcspn(text, "\n");
    size_t kept = size;
    while (kept && strchr(" \t", text[kept - 1]))
      kept--;
    mica_buffer_printf(prose, "%.*s%s", (int)kept, text, text[size] ? "\n" : "");
    text += size + (text[size] != 0);
    const size_t indent = strspn(text, " \t");
    text += indent < column ? indent : column;
  }
  return mica_buffer_text(prose).data;
}

static bool read_quoted(const outline *file, const member *given, const char **text) {
  const size_t size = strlen(given->value);
  if (size < 2 || given->value[0] != '"' || given->value[size - 1] != '"')
    return OUTLINE_ERROR(file, given->value, "'{}' takes text in double quotes", given->key);
  *text = mica_arena_copy(file->arena, (mica_str){given->value + 1, size - 2}).data;
  return true;
}

static bool read_width(const outline *file, const member *given, uint32_t *width) {
  char *end;
  const long number = strtol(given->value, &end, 10);
  *width = (uint32_t)number;
  return (!*end && number > 0 && number <= 64) ||
         OUTLINE_ERROR(file, given->value, "'{}' takes a number from 1 to 64", given->key);
}

static bool read_value(const outline *file, const member *given, value_kind kind, void *place) {
  if (kind == QUOTED)
    return read_quoted(file, given, place);
  if (kind == WIDTH)
    return read_width(file, given, place);
  if (kind == FLAG) {
    *(bool *)place = true;
    return !*given->value || OUTLINE_ERROR(file, given->value, "'{}' takes no value", given->key);
  }
  *(const char **)place = kind == PROSE ? unindent(file, given->value) : given->value;
  return true;
}

static bool fill_member(const outline *file, const table_kind *kind, const entry *source, size_t index, char *table) {
  const member *given = &source->members->items[index];
  for (size_t earlier = 0; earlier < index; earlier++)
    if (strcmp(source->members->items[earlier].key, given->key) == 0)
      return OUTLINE_ERROR(file, given->key, "'{}' is given twice; to go on with it, indent this line further",
                           given->key);
  const member_kind *known = find_word(file, given->key, kind->members, sizeof *kind->members, "member of this table");
  if (known && known->kind == CHOICE)
    return find_word(file, given->value, known->words, sizeof *known->words, "value of this member") != NULL;
  return known && read_value(file, given, known->kind, table + known->offset);
}

bool fill_table(const outline *file, const table_kind *kind, const entry *source, void *table) {
  *(named_table *)table = (named_table){kind->size, source->name};
  if (!*source->name || strpbrk(source->name, " \t"))
    return OUTLINE_ERROR(file, source->name, "expected one name after '{}', and then a colon before any summary",
                         kind->word);
  if (kind->summary)
    *(const char **)((char *)table + kind->summary) = source->summary ? source->summary : "";
  for (size_t i = 0; i < source->members->count; i++)
    if (!fill_member(file, kind, source, i, table))
      return false;
  return true;
}
