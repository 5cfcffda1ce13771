// Reads the text of a format into elements, by recursive descent.
#include "format/compiler.h"

#include <string.h>

enum { DEPTH_LIMIT = 32 };

// Where an element stands, which limits what it may be.
enum { IN_SEQUENCE = 1, IN_CUSTOM = 2, IN_TYPE = 4, IN_REFERENCE = 8, IN_STRUCT = 16, IN_GROUP = 32 };
typedef uint32_t place;

static bool read_element(format_compiler *compiler, place where);

// Tokens

static bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool is_letter_or_digit(char c) {
  return is_letter(c) || (c >= '0' && c <= '9');
}

static char peek(format_compiler *compiler) {
  compiler->next += strspn(compiler->next, " \t\r\n");
  return *compiler->next;
}

static bool accept(format_compiler *compiler, char c) {
  const bool is_next = peek(compiler) == c;
  compiler->next += is_next;
  return is_next;
}

static bool expect(format_compiler *compiler, char c) {
  return accept(compiler, c) || FORMAT_ERROR_HERE(compiler, "needs '{}'", ((mica_str){&c, 1}));
}

static mica_str read_word(format_compiler *compiler, bool with_dashes) {
  const char *start = compiler->next;
  while (is_letter_or_digit(*compiler->next) || (with_dashes && *compiler->next == '-'))
    compiler->next++;
  return (mica_str){start, (size_t)(compiler->next - start)};
}

// Reads up to the closing twin of the quote that is next.
static bool read_quoted(format_compiler *compiler, mica_str *text) {
  const char *start = compiler->next + 1, *end = strchr(start, *compiler->next);
  if (!end)
    return FORMAT_ERROR_HERE(compiler, "has a quote that is never closed");
  *text = (mica_str){start, (size_t)(end - start)};
  compiler->next = end + 1;
  return true;
}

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

static bool refuse_name(const format_compiler *compiler, const char *what, mica_str name, const char *nearest) {
  return nearest ? FORMAT_ERROR(compiler, "has the unknown {} '{}'; did you mean '{}'?", what, name, nearest)
                 : FORMAT_ERROR(compiler, "has the unknown {} '{}'", what, name);
}

static bool add_field(format_compiler *compiler, const field *shown, field_role role, place where) {
  return format_add_field(compiler, shown, role, where & IN_TYPE ? BINDS_TYPE : BINDS_VALUE, where & IN_REFERENCE);
}

static bool read_variable(format_compiler *compiler, place where) {
  const mica_str name = read_word(compiler, false);
  const char *nearest = NULL;
  for (size_t role = 0; role < FIELD_ROLES; role++)
    for (size_t i = 0; i < compiler->fields[role].count; i++) {
      const field *candidate = &compiler->fields[role].items[i];
      if (mica_str_is(name, candidate->name))
        return add_field(compiler, candidate, candidate->role, where);
    }
  for (size_t role = 0; role < FIELD_ROLES; role++)
    for (size_t i = 0; !nearest && i < compiler->fields[role].count; i++)
      nearest = mica_nearest_name(name, &compiler->fields[role].items[i].name, 1);
  return refuse_name(compiler, "field", name, nearest);
}

// Groups

// A unit attribute that follows other text is told by that text, and has none of its own.
static void hide_if_unit(format_element *element) {
  if (element->kind == ELEMENT_ATTR && element->style == STYLE_FULL && format_field_is_unit(element->field))
    element->kind = ELEMENT_UNIT;
}

static bool read_branch(format_compiler *compiler, format_element *group) {
  const format_element *first = compiler->elements + compiler->count;
  while (!accept(compiler, ')')) {
    format_element *element = compiler->elements + compiler->count;
    if (!read_element(compiler, IN_SEQUENCE | IN_GROUP))
      return false;
    if (!accept(compiler, '^'))
      continue;
    if (group->anchor)
      return FORMAT_ERROR_HERE(compiler, "has a second anchor in one optional group");
    group->anchor = element;
    if (element != first)
      hide_if_unit(element);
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

static bool read_clause(format_compiler *compiler) {
  format_element *clause = format_add(compiler, ELEMENT_CLAUSE);
  do {
    if (!read_element(compiler, IN_SEQUENCE | IN_GROUP))
      return false;
    if (clause[1].kind != ELEMENT_LITERAL)
      return FORMAT_ERROR_HERE(compiler, "has an 'oilist' clause that does not start with a literal");
  } while (peek(compiler) != '|' && peek(compiler) != ')');
  format_close(compiler, clause);
  if (clause->length == 3)
    hide_if_unit(clause + 2);
  return true;
}

// Directives. Each is called just after its name.

static bool read_oilist(format_compiler *compiler, place where) {
  (void)where;
  format_element *list = format_add(compiler, ELEMENT_OILIST);
  if (!expect(compiler, '('))
    return false;
  do {
    if (!read_clause(compiler))
      return false;
  } while (accept(compiler, '|'));
  format_close(compiler, list);
  return expect(compiler, ')');
}

static bool read_argument(format_compiler *compiler, place where) {
  return expect(compiler, '(') && read_element(compiler, where) && expect(compiler, ')');
}

static bool read_type(format_compiler *compiler, place where) {
  return read_argument(compiler, IN_TYPE | (where & IN_REFERENCE));
}

static bool read_reference(format_compiler *compiler, place where) {
  (void)where;
  return read_argument(compiler, IN_REFERENCE);
}

static bool read_qualified(format_compiler *compiler, place where) {
  format_element *element = compiler->elements + compiler->count;
  if (!read_argument(compiler, where))
    return false;
  element->style = STYLE_FULL;
  return element->kind == ELEMENT_ATTR || element->kind == ELEMENT_TYPES ||
         FORMAT_ERROR_HERE(compiler, "has a 'qualified' around what is no attribute or type");
}

static bool read_enum(format_compiler *compiler, place where) {
  format_element *element = compiler->elements + compiler->count;
  if (!read_argument(compiler, where))
    return false;
  if (element->style != STYLE_ENUM_CASE && element->style != STYLE_ENUM_ANGLED)
    return FORMAT_ERROR_HERE(compiler, "has an 'enum' around what is no enum");
  element->style = STYLE_ENUM_CASE;
  return true;
}

static bool read_function_type(format_compiler *compiler, place where) {
  (void)where;
  format_element *element = format_add(compiler, ELEMENT_FUNCTION_TYPE);
  if (!expect(compiler, '(') || !read_element(compiler, IN_TYPE) || !expect(compiler, ',') ||
      !read_element(compiler, IN_TYPE) || !expect(compiler, ')'))
    return false;
  element[1].style = element[2].style = STYLE_FULL;
  format_close(compiler, element);
  return true;
}

static bool add_dictionary(format_compiler *compiler, element_kind kind, place where) {
  bool *is_shown = kind == ELEMENT_ATTR_DICT ? &compiler->has_attr_dict : &compiler->has_prop_dict;
  const char *name = kind == ELEMENT_ATTR_DICT ? "attr-dict" : "prop-dict";
  if (where & IN_GROUP)
    return FORMAT_ERROR(compiler, "has '{}' in a group, where it might be skipped", name);
  if (*is_shown != !!(where & IN_REFERENCE))
    return FORMAT_ERROR(compiler, *is_shown ? "has '{}' twice" : "refers to '{}' before showing it", name);
  *is_shown = true;
  format_add(compiler, kind)->is_reference = where & IN_REFERENCE;
  return true;
}

static bool read_attr_dict(format_compiler *compiler, place where) {
  return add_dictionary(compiler, ELEMENT_ATTR_DICT, where);
}

static bool read_keyword_attr_dict(format_compiler *compiler, place where) {
  if (!add_dictionary(compiler, ELEMENT_ATTR_DICT, where))
    return false;
  compiler->elements[compiler->count - 1].has_keyword = true;
  return true;
}

static bool read_prop_dict(format_compiler *compiler, place where) {
  return add_dictionary(compiler, ELEMENT_PROP_DICT, where);
}

static bool read_operands(format_compiler *compiler, place where) {
  return add_field(compiler, NULL, FIELD_OPERAND, where);
}

static bool read_results(format_compiler *compiler, place where) {
  return add_field(compiler, NULL, FIELD_RESULT, where);
}

static bool read_regions(format_compiler *compiler, place where) {
  return add_field(compiler, NULL, FIELD_REGION, where);
}

static bool read_successors(format_compiler *compiler, place where) {
  return add_field(compiler, NULL, FIELD_SUCCESSOR, where);
}

static const char *argument_name(const format_element *argument) {
  static const char *const WHOLE[FIELD_ROLES] = {"operands", "results", NULL, "regions", "successors"};
  if (argument->kind == ELEMENT_ATTR_DICT || argument->kind == ELEMENT_PROP_DICT)
    return argument->kind == ELEMENT_ATTR_DICT ? "attr-dict" : "prop-dict";
  return argument->field ? argument->field->name : WHOLE[argument->role];
}

// A quoted argument goes to the hooks as it is, and covers nothing.
static bool read_custom_argument(format_compiler *compiler, mica_list *names) {
  const format_element *argument = compiler->elements + compiler->count;
  const bool is_quoted = peek(compiler) == '"';
  mica_str text = {0};
  if (!(is_quoted ? read_quoted(compiler, &text) : read_element(compiler, IN_CUSTOM)))
    return false;
  if (is_quoted)
    format_add(compiler, ELEMENT_SPACE);
  mica_list_push(names, is_quoted ? mica_arena_copy(mica_context_arena(compiler->context), text).data
                                  : argument_name(argument));
  return true;
}

static bool read_custom(format_compiler *compiler, place where) {
  (void)where;
  if (!expect(compiler, '<'))
    return false;
  peek(compiler);
  const mica_str name = read_word(compiler, false);
  format_element *element = format_add(compiler, ELEMENT_CUSTOM);
  element->directive = dialect_find_directive(compiler->kind->dialect, name);
  if (!element->directive)
    return FORMAT_ERROR(compiler, "uses 'custom<{}>', which is not among its dialect's directives", name);
  if (!expect(compiler, '>') || !expect(compiler, '('))
    return false;
  mica_list *names = mica_list_create(mica_context_arena(compiler->context));
  for (bool more = peek(compiler) != ')'; more; more = accept(compiler, ','))
    if (!read_custom_argument(compiler, names))
      return false;
  mica_list_push(names, NULL);
  element->arguments = mica_list_items(names);
  format_close(compiler, element);
  return expect(compiler, ')');
}

static bool read_params(format_compiler *compiler, place where) {
  format_element *list = where & IN_STRUCT ? NULL : format_add(compiler, ELEMENT_PARAMS);
  for (size_t i = 0; i < compiler->fields[FIELD_ATTR].count; i++)
    if (!add_field(compiler, &compiler->fields[FIELD_ATTR].items[i], FIELD_ATTR, where))
      return false;
  if (list)
    format_close(compiler, list);
  return true;
}

static bool read_struct(format_compiler *compiler, place where) {
  (void)where;
  format_element *list = format_add(compiler, ELEMENT_STRUCT);
  if (!expect(compiler, '('))
    return false;
  do {
    if (!read_element(compiler, IN_STRUCT))
      return false;
  } while (accept(compiler, ','));
  format_close(compiler, list);
  return expect(compiler, ')');
}

enum { FOR_OPS = 1, FOR_ATTRS = 2, IN_ARGUMENT = IN_SEQUENCE | IN_CUSTOM | IN_REFERENCE };

static const struct directive {
  const char *name;
  bool (*read)(format_compiler *compiler, place where);
  uint32_t users;
  place places;
} DIRECTIVES[] = {
    {"attr-dict", read_attr_dict, FOR_OPS, IN_ARGUMENT},
    {"attr-dict-with-keyword", read_keyword_attr_dict, FOR_OPS, IN_ARGUMENT},
    {"custom", read_custom, FOR_OPS, IN_SEQUENCE},
    {"enum", read_enum, FOR_OPS | FOR_ATTRS, IN_SEQUENCE | IN_STRUCT},
    {"functional-type", read_function_type, FOR_OPS, IN_SEQUENCE},
    {"oilist", read_oilist, FOR_OPS, IN_SEQUENCE},
    {"operands", read_operands, FOR_OPS, IN_ARGUMENT | IN_TYPE},
    {"params", read_params, FOR_ATTRS, IN_SEQUENCE | IN_STRUCT},
    {"prop-dict", read_prop_dict, FOR_OPS, IN_ARGUMENT},
    {"qualified", read_qualified, FOR_OPS | FOR_ATTRS, IN_ARGUMENT | IN_STRUCT},
    {"ref", read_reference, FOR_OPS, IN_CUSTOM},
    {"regions", read_regions, FOR_OPS, IN_ARGUMENT},
    {"results", read_results, FOR_OPS, IN_ARGUMENT | IN_TYPE},
    {"struct", read_struct, FOR_ATTRS, IN_SEQUENCE},
    {"successors", read_successors, FOR_OPS, IN_ARGUMENT},
    {"type", read_type, FOR_OPS, IN_ARGUMENT},
};

static bool read_directive(format_compiler *compiler, place where) {
  const mica_str name = read_word(compiler, true);
  const char *names[MICA_COUNT(DIRECTIVES)];
  for (size_t i = 0; i < MICA_COUNT(DIRECTIVES); i++) {
    const struct directive *directive = &DIRECTIVES[i];
    names[i] = directive->name;
    if (!mica_str_is(name, directive->name))
      continue;
    if (!(directive->users & (compiler->kind ? FOR_OPS : FOR_ATTRS)))
      return FORMAT_ERROR(compiler, "has '{}', which is only for {}", name,
                          compiler->kind ? "types and attributes" : "ops");
    if (!(directive->places & (where & IN_TYPE ? IN_TYPE : where)))
      return FORMAT_ERROR_HERE(compiler, "has '{}' where it cannot stand", name);
    return directive->read(compiler, where);
  }
  return refuse_name(compiler, "directive", name, mica_nearest_name(name, names, MICA_COUNT(names)));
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
    return read_directive(compiler, where);
  return FORMAT_ERROR_HERE(compiler, "needs a `literal`, a $field or a directive");
}

static bool read_element(format_compiler *compiler, place where) {
  if (++compiler->depth > DEPTH_LIMIT)
    return FORMAT_ERROR(compiler, "nests more than {} deep", (int)DEPTH_LIMIT);
  const bool is_read = read_by_first_character(compiler, where);
  compiler->depth--;
  return is_read;
}

bool format_read(format_compiler *compiler) {
  while (peek(compiler))
    if (!read_element(compiler, IN_SEQUENCE))
      return false;
  return true;
}
