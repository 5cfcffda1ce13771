// Pieces of text: strings, names and keywords as LLVM spells them.
#include "writer.h"

#include <string.h>

mica_buffer *new_piece(const writer *w) {
  return mica_buffer_create(mica_context_scratch(w->context));
}

void add_item(mica_buffer *list, const char *item) {
  if (mica_buffer_text(list).size)
    mica_buffer_append(list, MICA_STR(", "));
  mica_buffer_append(list, mica_str_from(item));
}

const char *quoted_text(const writer *w, mica_str bytes) {
  mica_buffer *quoted = new_piece(w);
  mica_buffer_append(quoted, MICA_STR("\""));
  for (size_t i = 0; i < bytes.size; i++) {
    const unsigned char byte = (unsigned char)bytes.data[i];
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
      mica_buffer_printf(quoted, "\\%02X", byte);
    else
      mica_buffer_append(quoted, (mica_str){bytes.data + i, 1});
  }
  mica_buffer_append(quoted, MICA_STR("\""));
  return piece_text(quoted);
}

const char *string_text(const writer *w, const mica_attr *string) {
  return quoted_text(w, mica_attr_string_value(string));
}

static bool needs_quotes(mica_str name) {
  return (*name.data >= '0' && *name.data <= '9') ||
         strspn(name.data, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") != name.size;
}

const char *symbol_text(writer *w, char sigil, const mica_attr *name) {
  if (mica_attr_kind_of(name) == MICA_ATTR_SYMBOL_REF)
    name = mica_attr_child(name, mica_attr_child_count(name) - 1);
  const mica_str bytes = mica_attr_string_value(name);
  if (!bytes.size || strlen(bytes.data) != bytes.size) {
    REFUSE(w, "uses the name {}, which LLVM cannot hold", name);
    return "";
  }
  return TEXT(w, "%c%s", sigil, needs_quotes(bytes) ? quoted_text(w, bytes) : bytes.data);
}

const mica_attr *find_attr(const mica_op *op, const char *name) {
  const mica_field *field = mica_op_kind_find_field(mica_op_kind_of(op), name);
  return field && mica_field_role_of(field) == MICA_FIELD_ATTR ? mica_op_attr(op, name) : NULL;
}

// The dialect puts an underscore before the cases that are words of C++.
const char *case_text(const writer *w, const char *enumeration, const mica_attr *value) {
  const char *name = mica_enum_case_name(w->context, enumeration, (uint64_t)mica_attr_int_value(value));
  return name + (*name == '_');
}

const char *keywords_text(const writer *w, const mica_op *op, const keyword *keywords) {
  const char *words = "";
  for (; keywords->attr; keywords++)
    if (find_attr(op, keywords->attr))
      words = TEXT(w, "%s %s", words, keywords->word);
  return words;
}
