// Reads the text of a format into elements, by recursive descent.
#include "format/read.h"

enum { DEPTH_LIMIT = 32 };

// Literals and variables

static bool is_token(mica_str text) {
  if (!is_letter(text.data[0]))
    return text.size == 1 ? strchr(":,=<>()[]{}?+*-|/", text.data[0]) != NULL
                          : mica_str_is(text, "->") || mica_str_is(text, "...");
  for (size_t i = 1; i < text.size; i++)
    if (!is_letter_or_digit(text.data[i]) && text.data[i] != '$' && text.data[i] != '.')
      return false;
  return true;
}

static bool read_literal(format_compiler *compiler, place where) {
  mica_str text = {0};
  if (!(where & IN_SEQUENCE))
    return FORMAT_ERROR_HERE(compiler, "has a literal inside a directive");
  if (!read_quoted(compiler, &text))
    return false;
  if (!text.size || mica_str_is(text, " "))
    format_add(compiler, ELEMENT_SPACE)->space_before = text.size;
  else if (mica_str_is(text, "\\n") || mica_str_is(text, "\n"))
    format_add(compiler, ELEMENT_NEWLINE);
  else if (is_token(text))
    format_add(compiler, ELEMENT_LITERAL)->token = text;
  else
    return FORMAT_ERROR(compiler, "has the literal `{}`, which is not one keyword or punctuation mark", text);
  return true;
}

bool format_refuse_name(const format_compiler *compiler, const char *what, mica_str name, const char *nearest) {
  return nearest ? FORMAT_ERROR(compiler, "has the unknown {} '{}'; did you mean '{}'?", what, name, nearest)
                 : FORMAT_ERROR(compiler, "has the unknown {} '{}'", what, name);
}

bool format_add_in_place(format_compiler *compiler, const field *shown, field_role role, place where) {
  return format_add_field(compiler, shown, role, where & IN_TYPE ? BINDS_TYPE : BINDS_VALUE, where & IN_REFERENCE);
}

static bool read_variable(format_compiler *compiler, place where) {
  const mica_str name = read_word(compiler, false);
  const char *nearest = NULL;
  for (size_t role = 0; role < FIELD_ROLES; role++)
    for (size_t i = 0; i < compiler->fields[role].count; i++) {
      const field *candidate = &compiler->fields[role].items[i];
      if (mica_str_is(name, candidate->name))
        return format_add_in_place(compiler, candidate, candidate->role, where);
    }
  for (size_t role = 0; role < FIELD_ROLES; role++)
    for (size_t i = 0; !nearest && i < compiler->fields[role].count; i++)
      nearest = mica_nearest_name(name, &compiler->fields[role].items[i].name, 1);
  return format_refuse_name(compiler, "field", name, nearest);
}

// Groups

void format_hide_if_unit(format_element *element) {
  if (element->kind == ELEMENT_ATTR && element->style == STYLE_FULL && format_field_is_unit(element->field))
    element->kind = ELEMENT_UNIT;
}

static bool read_branch(format_compiler *compiler, format_element *group) {
  const format_element *first = compiler->elements + compiler->count;
  while (!accept(compiler, ')')) {
    format_element *element = compiler->elements + compiler->count;
    if (!format_read_element(compiler, IN_SEQUENCE | IN_GROUP))
      return false;
    if (!accept(compiler, '^'))
      continue;
    if (group->anchor)
      return FORMAT_ERROR_HERE(compiler, "has a second anchor in one optional group");
    group->anchor = element;
    if (element != first)
      format_hide_if_unit(element);
  }
  return true;
}

static bool read_optional(format_compiler *compiler) {
  format_element *group = format_add(compiler, ELEMENT_OPTIONAL);
  if (!read_branch(compiler, group))
    return false;
  format_close(compiler, group);
  group->then_length = group->length - 1;
  group->is_inverted = !group->anchor;
  if (accept(compiler, ':') && !(expect(compiler, '(') && read_branch(compiler, group)))
    return false;
  format_close(compiler, group);
  return expect(compiler, '?') &&
         (group->anchor || FORMAT_ERROR_HERE(compiler, "has an optional group with no anchor; mark one with '^'"));
}

static bool read_by_first_character(format_compiler *compiler, place where) {
  const char first = peek(compiler);
  if (first == '`')
    return read_literal(compiler, where);
  if (accept(compiler, '$'))
    return read_variable(compiler, where);
  if (where & IN_SEQUENCE && accept(compiler, '('))
    return read_optional(compiler);
  if (is_letter(first))
    return format_read_directive(compiler, where);
  return FORMAT_ERROR_HERE(compiler, "needs a `literal`, a $field or a directive");
}

bool format_read_element(format_compiler *compiler, place where) {
  if (++compiler->depth > DEPTH_LIMIT)
    return FORMAT_ERROR(compiler, "nests more than {} deep", (int)DEPTH_LIMIT);
  const bool is_read = read_by_first_character(compiler, where);
  compiler->depth--;
  return is_read;
}

bool format_read(format_compiler *compiler) {
  while (peek(compiler))
    if (!format_read_element(compiler, IN_SEQUENCE))
      return false;
  return true;
}
