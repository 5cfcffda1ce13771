// Compiles a format: sets up the steps, runs them, and keeps the result in the context.
#include "definition/fields.h"
#include "definition/schema.h"
#include "format/compiler.h"

#include <string.h>

enum { QUOTED_LENGTH = 24 };

mica_loc format_loc(const format_compiler *compiler, bool is_at_next) {
  return dialect_locate(compiler->dialect, compiler->name, "format", is_at_next ? compiler->next : compiler->text,
                        MICA_LOC_UNKNOWN);
}

bool format_report(const format_compiler *compiler, bool show_place, const char *message, const mica_part *arguments,
                   size_t count) {
  mica_diagnostic *error = MICA_DIAGNOSTIC(compiler->context, MICA_ERROR, format_loc(compiler, show_place),
                                           "the format of '{}' ", compiler->name);
  mica_diagnostic_append(error, message, arguments, count);
  const mica_str rest = {compiler->next, strnlen(compiler->next, QUOTED_LENGTH)};
  if (show_place && rest.size)
    MICA_APPEND(error, ", before \"{}{}\"", rest, rest.data[rest.size] ? "..." : "");
  else if (show_place)
    MICA_APPEND(error, ", at its end");
  return mica_diagnostic_emit(error);
}

format_element *format_add(format_compiler *compiler, element_kind kind) {
  format_element *element = &compiler->elements[compiler->count++];
  *element = (format_element){.kind = kind, .length = 1, .position = NO_FIELD};
  return element;
}

void format_close(const format_compiler *compiler, format_element *parent) {
  parent->length = (uint32_t)(compiler->elements + compiler->count - parent);
}

static void imply(bool *is_shown, int32_t attribute) {
  if (attribute != NO_FIELD)
    is_shown[attribute] = true;
}

// The lengths of fields follow from the text, unless it has all values in one list.
static void imply_lengths(const format_compiler *compiler, bool *is_shown) {
  if (!compiler->has_all[BINDS_TYPE][FIELD_RESULT])
    imply(is_shown, compiler->kind->result_segments);
  if (compiler->has_all[BINDS_VALUE][FIELD_OPERAND])
    return;
  imply(is_shown, compiler->kind->operand_segments);
  const field_list *operands = &compiler->fields[FIELD_OPERAND];
  for (size_t i = 0; i < operands->count; i++)
    if (operands->items[i].arity == ARITY_GROUPS)
      imply(is_shown, operands->items[i].group_sizes);
}

static const format *keep(const format_compiler *compiler) {
  mica_arena *arena = mica_context_arena(compiler->context);
  format_element *elements = MICA_NEW(arena, format_element, compiler->count);
  for (size_t i = 0; i < compiler->count; i++) {
    elements[i] = compiler->elements[i];
    if (elements[i].kind == ELEMENT_OPTIONAL)
      elements[i].anchor = elements + (elements[i].anchor - compiler->elements);
  }
  const size_t attr_count = compiler->fields[FIELD_ATTR].count;
  bool *is_shown = MICA_NEW(arena, bool, attr_count + 1);
  memcpy(is_shown, compiler->is_bound[BINDS_VALUE][FIELD_ATTR], attr_count);
  if (compiler->kind)
    imply_lengths(compiler, is_shown);
  format *result = MICA_NEW(arena, format, 1);
  *result = (format){.elements = elements,
                     .end = elements + compiler->count,
                     .is_shown = is_shown,
                     .has_prop_dict = compiler->has_prop_dict,
                     .has_all_operands = compiler->has_all[BINDS_VALUE][FIELD_OPERAND],
                     .shows_all_properties = !memchr(is_shown, false, attr_count)};
  if (compiler->own_type && !is_shown[compiler->own_type->index])
    result->trailing_type = compiler->own_type;
  return result;
}

static const format *compile(format_compiler *compiler, const char *text) {
  mica_arena *arena = compiler->arena = mica_arena_create(compiler->context);
  compiler->text = compiler->next = text;
  compiler->elements = MICA_NEW(arena, format_element, strlen(text) + compiler->fields[FIELD_ATTR].count + 1);
  for (size_t way = 0; way < BINDING_COUNT; way++)
    for (size_t role = 0; role < FIELD_ROLES; role++)
      compiler->is_bound[way][role] = MICA_NEW(arena, bool, compiler->fields[role].count + 1);
  const format *result = NULL;
  if (format_read(compiler) && format_check(compiler)) {
    format_place_spaces(compiler);
    format_study_neighbours(compiler);
    result = keep(compiler);
  }
  mica_arena_destroy(arena);
  return result;
}

const format *format_compile_op(const mica_op_kind *kind) {
  format_compiler compiler = {
      .context = kind->context, .name = kind->name.data, .kind = kind, .dialect = kind->dialect};
  memcpy(compiler.fields, kind->fields, sizeof compiler.fields);
  return compile(&compiler, kind->def.format);
}

static const field *find_own_type(const attr_schema *schema) {
  const field *found = schema->kind == SCHEMA_ATTR ? field_list_find(&schema->parameters, MICA_STR("type")) : NULL;
  return found && found->arity == ARITY_ONE && constraint_summarize(found->constraint).sort == SORT_TYPE ? found : NULL;
}

const format *format_compile_attr(const attr_schema *schema, const char *text, const field_list *parameters) {
  format_compiler compiler = {.context = schema->class.context,
                              .name = schema->name.data,
                              .dialect = schema->dialect,
                              .own_type = find_own_type(schema),
                              .fields[FIELD_ATTR] = *parameters};
  return compile(&compiler, text ? text : parameters->count ? "`<` params `>`" : "");
}
