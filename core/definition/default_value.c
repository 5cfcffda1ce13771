// The default of an attribute field: a short form whose meaning follows from the constraint, or else an attribute as
// the IR's text has it. That one is read by the parser which the context was made with.
#include "attr/store.h"
#include "definition/enum.h"
#include "definition/reader.h"
#include "definition/schema.h"

#include <mica/elements.h>

#include <stdlib.h>
#include <string.h>

// Short forms

static const mica_attr *read_enum(table_reader *reader, const attr_schema *schema) {
  uint64_t value = 0;
  do {
    mica_str word;
    if (!enum_read_case_name(reader, &word))
      return NULL;
    const enum_case *found = enum_find_case(schema, word);
    if (!found)
      return MISTAKE(reader, "'{}' has no case '{}'", schema->name, word), NULL;
    value |= found->value;
  } while (schema->separator && reader_accept(reader, '|'));
  return enum_instance(schema, value);
}

static const mica_attr *read_string(table_reader *reader) {
  const mica_str text = {reader->next, strcspn(reader->next, "\"")};
  reader->next += text.size;
  return reader_accept(reader, '"') ? mica_attr_string(reader->context, text) : NULL;
}

static const mica_attr *make_float(const mica_type *type, mica_str text) {
  mica_number number = {0};
  mica_float_parse(&number, mica_type_float_format(type), text);
  const mica_attr *attr = mica_attr_number(type, &number);
  mica_number_clear(&number);
  return attr;
}

static const mica_attr *read_number(table_reader *reader, const mica_type *type) {
  const char *start = reader->next;
  if (mica_type_kind_of(type) == MICA_TYPE_FLOAT) {
    reader->next += strspn(start, "+-.0123456789eE");
    return reader->next == start ? NULL : make_float(type, (mica_str){start, (size_t)(reader->next - start)});
  }
  char *end;
  const uint64_t value = strtoull(start, &end, 0);
  reader->next = end;
  return end == start ? NULL : mica_attr_int(type ? type : mica_type_int(reader->context, 64), (int64_t)value);
}

static bool accept_text(table_reader *reader, const char *text) {
  const bool is_next = !reader_peek(reader, 0) && strncmp(reader->next, text, strlen(text)) == 0;
  reader->next += is_next ? strlen(text) : 0;
  return is_next;
}

static const mica_attr *read_literal(table_reader *reader, constraint_summary summary) {
  mica_context *context = reader->context;
  if (reader_accept(reader, '"'))
    return read_string(reader);
  if (accept_text(reader, "[]"))
    return summary.sort == SORT_DENSE_ARRAY ? mica_attr_int_array(summary.type, NULL, 0)
                                            : mica_attr_array(context, NULL, 0);
  if (accept_text(reader, "{}"))
    return mica_attr_dictionary(context, NULL, NULL, 0);
  if (accept_text(reader, "true"))
    return mica_attr_bool(context, true);
  if (accept_text(reader, "false"))
    return mica_attr_bool(context, false);
  return read_number(reader, summary.type);
}

// The full form

static const char *skip_string(const char *quote) {
  const char *next = quote + 1;
  while (*next && *next != '"')
    next += *next == '\\' && next[1] ? 2 : 1;
  return *next ? next + 1 : next;
}

// The first comma outside strings and brackets, among which `->`, `>=` and `<=` are none.
static const char *find_end(const char *text) {
  for (int depth = 0; *text && (depth > 0 || *text != ',');) {
    if (*text == '"') {
      text = skip_string(text);
    } else if (strncmp(text, "->", 2) == 0 || strncmp(text, ">=", 2) == 0 || strncmp(text, "<=", 2) == 0) {
      text += 2;
    } else {
      depth += (strchr("<[({", *text) != NULL) - (strchr(">])}", *text) != NULL);
      text++;
    }
  }
  return text;
}

static const mica_attr *read_in_full(table_reader *reader) {
  const mica_str text = {reader->next, (size_t)(find_end(reader->next) - reader->next)};
  reader->next += text.size;
  const mica_attr *value = reader->context->attrs->read_text(reader->context, text);
  if (!value)
    MISTAKE(reader, "the default '{}' is no attribute", text);
  return value;
}

static const mica_attr *read_either_form(table_reader *reader, constraint_summary summary) {
  const bool is_full = reader_peek(reader, '#');
  const char *start = reader->next;
  if (summary.sort == SORT_ENUM && !is_full)
    return read_enum(reader, summary.schema);
  if (summary.sort == SORT_DIALECT && accept_text(reader, "<>"))
    return schema_instance(summary.schema, NULL, 0, reader->loc);
  const mica_attr *value = read_literal(reader, summary);
  if (value && (reader_peek(reader, ',') || reader_peek(reader, 0)))
    return value;
  reader->next = start;
  return read_in_full(reader);
}

const mica_attr *reader_default_value(table_reader *reader, const constraint *wanted) {
  const constraint_summary summary = constraint_summarize(wanted);
  const mica_attr *value = read_either_form(reader, summary);
  if (value && !constraint_admits(wanted, value))
    return MISTAKE(reader, "the default is no value of '{}'", constraint_text(wanted)), NULL;
  return value;
}
