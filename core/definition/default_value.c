// The default of an attribute field. Its constraint says what the text means, so no parser is needed.
#include "definition/reader.h"
#include "definition/schema.h"

#include <mica/elements.h>

#include <stdlib.h>
#include <string.h>

static const mica_attr *read_enum(table_reader *reader, const attr_schema *schema) {
  uint64_t value = 0;
  do {
    const mica_str word = reader_word(reader);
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
  return reader_expect(reader, '"') ? mica_attr_string(reader->context, text) : NULL;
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

const mica_attr *reader_default_value(table_reader *reader, const constraint *wanted) {
  const constraint_summary summary = constraint_summarize(wanted);
  if (summary.sort == SORT_ENUM)
    return read_enum(reader, summary.schema);
  if (summary.sort == SORT_DIALECT)
    return accept_text(reader, "<>") ? schema_instance(summary.schema, NULL, 0, reader->loc)
                                     : (MISTAKE(reader, "the default of a dialect's attribute can only be '<>'"), NULL);
  const mica_attr *value = reader_accept(reader, '"') ? read_string(reader) : read_literal(reader, summary);
  if (value && constraint_admits(wanted, value))
    return value;
  MISTAKE(reader, "the default is no value of '{}'", constraint_text(wanted));
  return NULL;
}
