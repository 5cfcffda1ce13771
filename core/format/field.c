// The element for a field: how it is spelled, where its values lie, and the record that the format has shown it.
#include "definition/constraint.h"
#include "definition/index_list.h"
#include "definition/schema.h"
#include "format/compiler.h"

static const char *const ROLE_NAMES[FIELD_ROLES] = {"operands", "results", "attributes", "regions", "successors"};

static void strip(format_element *element, element_style style, const attr_schema *schema) {
  element->style = style;
  element->name = schema->name.data;
  element->schema = schema;
}

// An enum has no format yet while that is being compiled, so its own `$value` is a bare case.
static element_style enum_style(const format_compiler *compiler, const attr_schema *schema) {
  if (schema->format)
    return STYLE_STRIPPED;
  return schema->integer_type || !compiler->kind ? STYLE_ENUM_CASE : STYLE_ENUM_ANGLED;
}

static void choose_attr_style(const format_compiler *compiler, format_element *element, constraint_summary summary) {
  // A string's type is `none`, so that a colon after it belongs to the format.
  element->type = summary.sort == SORT_STRING ? mica_type_none(mica_attr_context(element->field->key)) : summary.type;
  if (summary.sort == SORT_SYMBOL_NAME)
    element->style = STYLE_SYMBOL_NAME;
  else if (summary.sort == SORT_KEYWORD)
    element->style = STYLE_KEYWORD;
  else if (summary.sort == SORT_DIMENSIONS)
    element->style = STYLE_DIMENSIONS;
  else if ((summary.sort == SORT_NUMBER || summary.sort == SORT_STRING) && element->type)
    element->style = STYLE_WITHOUT_TYPE;
  else if (summary.sort == SORT_DENSE_ARRAY && summary.type)
    element->style = STYLE_DENSE_ARRAY;
  else if (summary.sort == SORT_ENUM)
    strip(element, enum_style(compiler, summary.schema), summary.schema);
  else if (summary.schema && (summary.sort == SORT_DIALECT || !compiler->kind))
    strip(element, STYLE_STRIPPED, summary.schema);
}

static void choose_style(const format_compiler *compiler, format_element *element) {
  if (!element->field || !element->field->constraint)
    return;
  if (element->kind == ELEMENT_ATTR) {
    choose_attr_style(compiler, element, constraint_summarize(constraint_of_item(element->field)));
  } else if (element->kind == ELEMENT_TYPES && element->field->arity <= ARITY_OPTIONAL) {
    const attr_schema *schema = constraint_summarize(element->field->constraint).schema;
    if (schema)
      strip(element, STYLE_STRIPPED, schema);
  }
}

static int32_t fixed_position(const field_list *list, const field *wanted) {
  for (size_t i = 0; i <= wanted->index; i++)
    if (list->items[i].arity != ARITY_ONE)
      return NO_FIELD;
  return (int32_t)wanted->index;
}

static bool bind(format_compiler *compiler, const field *shown, binding way, bool is_reference) {
  bool *is_bound = &compiler->is_bound[way][shown->role][shown->index];
  const char *what = way == BINDS_TYPE ? "the type of " : "";
  if (is_reference)
    return *is_bound || FORMAT_ERROR(compiler, "refers to {}'{}' before showing it", what, shown->name);
  if (*is_bound)
    return FORMAT_ERROR(compiler, "shows {}'{}' twice", what, shown->name);
  *is_bound = true;
  return true;
}

static bool bind_all(format_compiler *compiler, field_role role, binding way, bool is_reference) {
  if (!is_reference && compiler->has_all[way][role])
    return FORMAT_ERROR(compiler, "shows {}the {} twice", way == BINDS_TYPE ? "the types of " : "", ROLE_NAMES[role]);
  compiler->has_all[way][role] |= !is_reference;
  for (size_t i = 0; i < compiler->fields[role].count; i++)
    if (!bind(compiler, &compiler->fields[role].items[i], way, is_reference))
      return false;
  return true;
}

bool format_add_field(format_compiler *compiler, const field *shown, field_role role, binding way, bool is_reference) {
  static const element_kind KINDS[FIELD_ROLES] = {[FIELD_OPERAND] = ELEMENT_OPERANDS,
                                                  [FIELD_ATTR] = ELEMENT_ATTR,
                                                  [FIELD_REGION] = ELEMENT_REGIONS,
                                                  [FIELD_SUCCESSOR] = ELEMENT_SUCCESSORS};
  const char *name = shown ? shown->name : ROLE_NAMES[role];
  if (way == BINDS_TYPE && role != FIELD_OPERAND && role != FIELD_RESULT)
    return FORMAT_ERROR(compiler, "asks for the type of '{}', but only operands and results have one", name);
  if (way == BINDS_VALUE && role == FIELD_RESULT)
    return FORMAT_ERROR(compiler, "can show '{}' only inside 'type(...)', since results come before the op", name);
  if (!(shown ? bind(compiler, shown, way, is_reference) : bind_all(compiler, role, way, is_reference)))
    return false;
  if (way == BINDS_VALUE && is_index_list(shown) &&
      !bind(compiler, index_list_entries(compiler->kind, shown), way, is_reference))
    return false;
  format_element *element = format_add(compiler, way == BINDS_TYPE ? ELEMENT_TYPES : KINDS[role]);
  element->field = shown;
  element->role = role;
  element->is_reference = is_reference;
  if (shown && role != FIELD_ATTR)
    element->position = fixed_position(&compiler->fields[role], shown);
  choose_style(compiler, element);
  return true;
}

bool format_field_is_unit(const field *attribute) {
  return attribute->constraint && constraint_summarize(attribute->constraint).sort == SORT_UNIT;
}
