// Enums: their cases, and spelling a union of flags.
#include "definition/enum.h"

#include "context/missing.h"
#include "definition/constraint_syntax.h"
#include "format/format.h"
#include "support/table.h"

#include <stdlib.h>
#include <string.h>

bool enum_read_case_name(table_reader *reader, mica_str *name) {
  if (!reader_need_word(reader, "a case", name))
    return false;
  while (*reader->next == '-') {
    reader->next++;
    reader_word(reader);
    name->size = (size_t)(reader->next - name->data);
  }
  return true;
}

static bool read_case(table_reader *reader, void *state) {
  attr_schema *schema = state;
  if (!enum_read_case_name(reader, &reader->item))
    return false;
  if (enum_find_case(schema, reader->item))
    return MISTAKE(reader, "another case has this name");
  uint64_t value = schema->case_count ? schema->cases[schema->case_count - 1].value + 1 : 0;
  if (reader_accept(reader, '=')) {
    char *end;
    value = strtoull(reader->next, &end, 0);
    if (end == reader->next)
      return MISTAKE(reader, "expected a number after '='");
    reader->next = end;
  }
  const uint32_t width = mica_type_width(schema->integer_type);
  if (width && width < 64 && value >> width)
    return MISTAKE(reader, "the value {} does not fit in {} bits", value, width);
  ((enum_case *)schema->cases)[schema->case_count++] = (enum_case){mica_arena_copy(reader->arena, reader->item), value};
  return true;
}

// The format sees one parameter, `value`, which is the case itself.
static bool compile_format(table_reader *reader, attr_schema *schema, const char *text) {
  reader->member = "format";
  if (schema->integer_type)
    return MISTAKE(reader, "an enum that is stored as an integer has no name for a format to follow");
  constraint *itself = syntax_node(reader, FORM_SCHEMA, NULL, NULL);
  itself->schema = schema;
  field *value = MICA_NEW(reader->arena, field, 1);
  *value = (field){.name = "value",
                   .key = mica_attr_string(reader->context, MICA_STR("value")),
                   .role = FIELD_ATTR,
                   .constraint = itself,
                   .group_sizes = NO_FIELD,
                   .entries = NO_FIELD,
                   .forwarded = NO_FIELD};
  schema->format = format_compile_attr(schema, text, &(field_list){.items = value, .count = 1});
  return schema->format != NULL;
}

// The parser knows a separator by one character.
static void check_separator(const table_reader *reader, const char *separator) {
  const char *mark = separator + strspn(separator, " ");
  if (!*mark || !strchr(":,=?+*-|/&;^~", *mark) || mark[1 + strspn(mark + 1, " ")])
    mica_diagnostic_emit(MICA_DIAGNOSTIC(reader->context, MICA_WARNING, reader_loc(reader),
                                         "'{}' may not read the flags that it prints; its .separator should be one "
                                         "mark such as '|' or ',', with or without spaces",
                                         reader->owner));
}

bool enum_compile(table_reader *reader, attr_schema *schema, const mica_enum_def *table) {
  mica_enum_def def;
  table_read(&def, sizeof def, table);
  reader->member = "integer_width";
  if (def.integer_width > 64)
    return MISTAKE(reader, "an enum has at most 64 bits");
  if (def.separator)
    check_separator(reader, def.separator);
  schema->separator = def.separator;
  schema->quotes_flags = def.separator && def.quotes_flags;
  schema->integer_type = def.integer_width ? mica_type_int(reader->context, def.integer_width) : NULL;
  schema->cases = MICA_NEW(reader->arena, enum_case, reader_most_items(def.cases));
  return reader_list(reader, "cases", def.cases, read_case, schema) &&
         (schema->case_count || MISTAKE(reader, "an enum needs a case")) &&
         (!def.format || compile_format(reader, schema, def.format));
}

const enum_case *enum_find_case(const attr_schema *schema, mica_str spelling) {
  for (size_t i = 0; i < schema->case_count; i++)
    if (mica_str_equal(schema->cases[i].name, spelling))
      return &schema->cases[i];
  return NULL;
}

static const enum_case *case_with_value(const attr_schema *schema, uint64_t value) {
  if (value < schema->case_count && schema->cases[value].value == value)
    return &schema->cases[value];
  for (size_t i = 0; i < schema->case_count; i++)
    if (schema->cases[i].value == value)
      return &schema->cases[i];
  return NULL;
}

bool enum_has_value(const attr_schema *schema, uint64_t value) {
  if (!schema->separator)
    return case_with_value(schema, value) != NULL;
  uint64_t covered = 0;
  for (size_t i = 0; i < schema->case_count; i++)
    covered |= schema->cases[i].value & ~value ? 0 : schema->cases[i].value;
  return covered == value;
}

const mica_attr *enum_instance(const attr_schema *schema, uint64_t value) {
  return schema->integer_type ? mica_attr_int(schema->integer_type, (int64_t)value)
                              : attr_intern(&schema->class, NULL, 0, &value, sizeof value);
}

static void spell_case(const enum_case *item, bool is_in_quotes, mica_write_fn write, void *user_data) {
  const bool needs_quotes = !is_in_quotes && (strchr("0123456789.$", *item->name.data) || strchr(item->name.data, '-'));
  if (needs_quotes)
    write(MICA_STR("\""), user_data);
  write(item->name, user_data);
  if (needs_quotes)
    write(MICA_STR("\""), user_data);
}

// Cases of several flags go first, the last in the table before the others, and then single flags in order.
static void spell_flags(const attr_schema *schema, uint64_t value, bool is_in_quotes, mica_write_fn write,
                        void *user_data) {
  uint64_t left = value;
  const size_t count = schema->case_count;
  for (size_t i = 0; i < 2 * count; i++) {
    const enum_case *item = &schema->cases[i < count ? count - 1 - i : i - count];
    const bool is_group = item->value & (item->value - 1);
    if (is_group != (i < count) || item->value & ~value || !(item->value & left))
      continue;
    if (left != value)
      write(mica_str_from(schema->separator), user_data);
    spell_case(item, is_in_quotes, write, user_data);
    left &= ~item->value;
  }
}

void enum_spell(const attr_schema *schema, uint64_t value, mica_write_fn write, void *user_data) {
  const enum_case *whole = case_with_value(schema, value);
  const bool is_in_quotes = schema->separator && !whole && (!value || schema->quotes_flags);
  if (is_in_quotes)
    write(MICA_STR("\""), user_data);
  if (whole)
    spell_case(whole, is_in_quotes, write, user_data);
  else if (schema->separator)
    spell_flags(schema, value, is_in_quotes, write, user_data);
  else
    write(MICA_STR("?"), user_data);
  if (is_in_quotes)
    write(MICA_STR("\""), user_data);
}

bool enum_refuse_case(const attr_schema *schema, mica_str spelling, mica_loc loc) {
  mica_diagnostic *error = MICA_DIAGNOSTIC(
      schema->class.context, MICA_ERROR, loc,
      spelling.size ? "'{}' is no case of '{}'; it has " : "{}expected a case of '{}': ", spelling, schema->name);
  for (size_t i = 0; i < schema->case_count; i++)
    MICA_APPEND(error, "{}{}", i ? ", " : "", schema->cases[i].name);
  return mica_diagnostic_emit(error);
}

static const attr_schema *find_enum(mica_context *context, const char *name) {
  const definition *entry = definition_with_table(context, SPACE_ATTR, mica_str_from(name));
  return entry && entry->meaning.is_enum ? schema_get(context, false, entry->name, MICA_LOC_UNKNOWN) : NULL;
}

bool mica_enum_find_case(mica_context *context, const char *name, mica_str spelling, uint64_t *value) {
  WARN_IF_NULL(context, name);
  const attr_schema *schema = find_enum(context, name);
  const enum_case *found = schema ? enum_find_case(schema, spelling) : NULL;
  if (found)
    *value = found->value;
  return found != NULL;
}

const mica_attr *mica_attr_enum_case(mica_context *context, const char *name, const char *spelling) {
  uint64_t value;
  if (!GIVEN(context, name) || !GIVEN(context, spelling))
    return NULL;
  if (!mica_enum_find_case(context, name, mica_str_from(spelling), &value))
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "'{}' is no enum with a case '{}'", name, spelling), NULL;
  return mica_attr_enum(context, name, value);
}

const char *mica_enum_case_name(mica_context *context, const char *name, uint64_t value) {
  WARN_IF_NULL(context, name);
  const attr_schema *schema = find_enum(context, name);
  const enum_case *found = schema ? case_with_value(schema, value) : NULL;
  return found ? found->name.data : NULL;
}
