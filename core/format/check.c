// Checks a format as a whole: that nothing of an op is lost in its text, and that the text has only one reading.
#include "definition/constraint.h"
#include "format/compiler.h"

static bool may_be_absent(const field *shown) {
  return shown->arity != ARITY_ONE || shown->elided_value || shown->role == FIELD_REGION ||
         (shown->role == FIELD_ATTR && format_field_is_unit(shown));
}

// Nothing is lost

static bool check_shown(const format_compiler *compiler, field_role role, const char *what) {
  for (size_t i = 0; i < compiler->fields[role].count; i++) {
    const char *name = compiler->fields[role].items[i].name;
    if (!compiler->is_bound[BINDS_VALUE][role][i] && &compiler->fields[role].items[i] != compiler->own_type)
      return FORMAT_ERROR(compiler, "leaves out the {} '{}'; add '${}'", what, name, name);
  }
  return true;
}

static bool check_types_known(const format_compiler *compiler) {
  bool *const *known = compiler->is_bound[BINDS_TYPE];
  op_kind_mark_inferable(compiler->kind, known);
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++)
    for (size_t i = 0; i < compiler->fields[role].count; i++) {
      const char *name = compiler->fields[role].items[i].name;
      if (!known[role][i])
        return FORMAT_ERROR(compiler, "neither shows nor implies the type of '{}'; add 'type(${})'", name, name);
    }
  return true;
}

static bool check_complete(const format_compiler *compiler) {
  if (!compiler->kind)
    return check_shown(compiler, FIELD_ATTR, "parameter");
  return (compiler->has_attr_dict || FORMAT_ERROR(compiler, "needs an 'attr-dict'")) &&
         check_shown(compiler, FIELD_OPERAND, "operand") && check_shown(compiler, FIELD_REGION, "region") &&
         check_shown(compiler, FIELD_SUCCESSOR, "successor") && check_types_known(compiler);
}

// Groups

static bool shows_field(const format_element *element) {
  for (const format_element *inner = element; inner < element_next(element); inner++)
    if (inner->field || shows_whole_role(inner))
      return true;
  return false;
}

// Whether a parser can tell from the next token that an element is there.
static bool announces_itself(const format_element *element) {
  return element->kind == ELEMENT_LITERAL || element->kind == ELEMENT_CUSTOM ||
         (shows_field(element) && element->kind != ELEMENT_OPTIONAL && element->kind != ELEMENT_OILIST);
}

static bool check_members_optional(const format_compiler *compiler, const format_element *group) {
  for (const format_element *inner = group + 1; inner < element_next(group); inner++)
    if (inner->field && !inner->is_reference && !may_be_absent(inner->field))
      return FORMAT_ERROR(compiler, "has '{}' in a group that may be skipped, but the table requires it",
                          inner->field->name);
  return true;
}

static bool check_optional(const format_compiler *compiler, const format_element *group) {
  const format_element *first = group + 1, *end = first + group->then_length;
  while (first < end && is_blank(first))
    first++;
  if (first == end || !announces_itself(first))
    return FORMAT_ERROR(compiler, "has an optional group that starts with no literal or field");
  if (!shows_field(group->anchor))
    return FORMAT_ERROR(compiler, "has an anchor that is no field");
  return check_members_optional(compiler, group);
}

static bool check_oilist(const format_compiler *compiler, const format_element *list) {
  const format_element *end = element_next(list);
  for (const format_element *clause = list + 1; clause < end; clause = element_next(clause))
    for (const format_element *other = element_next(clause); other < end; other = element_next(other))
      if (mica_str_equal(clause[1].token, other[1].token))
        return FORMAT_ERROR(compiler, "has two 'oilist' clauses that start with `{}`", clause[1].token);
  return check_members_optional(compiler, list);
}

// One reading

static bool may_end_in_type(const format_element *element) {
  if (element->kind != ELEMENT_ATTR || element->style != STYLE_FULL || !element->field->constraint)
    return false;
  return constraint_summarize(element->field->constraint).sort == SORT_NUMBER;
}

// `after` is NULL at the end of the format.
static bool check_neighbours(const format_compiler *compiler, const format_element *element,
                             const format_element *after) {
  if (after && may_end_in_type(element) && is_literal(after, ":"))
    return FORMAT_ERROR(compiler, "has `:` after '{}', where it would be read as the start of that attribute's type",
                        element->field->name);
  if (after && element->kind == ELEMENT_ATTR_DICT && !element->has_keyword && after->kind == ELEMENT_REGIONS)
    return FORMAT_ERROR(compiler, "has a region after 'attr-dict', and both start with '{'; "
                                  "use 'attr-dict-with-keyword'");
  return true;
}

static const format_element *next_visible(const format_element *element, const format_element *end) {
  do
    element = element_next(element);
  while (element < end && is_blank(element));
  return element < end ? element : NULL;
}

bool format_check(const format_compiler *compiler) {
  const format_element *end = compiler->elements + compiler->count;
  for (const format_element *element = compiler->elements; element < end; element++)
    if ((element->kind == ELEMENT_OPTIONAL && !check_optional(compiler, element)) ||
        (element->kind == ELEMENT_OILIST && !check_oilist(compiler, element)))
      return false;
  for (const format_element *element = compiler->elements; element < end; element = element_next(element))
    if (!check_neighbours(compiler, element, next_visible(element, end)))
      return false;
  return check_complete(compiler);
}
