// Reads the directives of a format. Each `read_` function in the table is called just after its name.
#include "definition/schema.h"
#include "format/read.h"

static bool read_clause(format_compiler *compiler) {
  format_element *clause = format_add(compiler, ELEMENT_CLAUSE);
  do {
    if (!format_read_element(compiler, IN_SEQUENCE | IN_GROUP))
      return false;
    if (clause[1].kind != ELEMENT_LITERAL)
      return FORMAT_ERROR_HERE(compiler, "has an 'oilist' clause that does not start with a literal");
  } while (peek(compiler) != '|' && peek(compiler) != ')');
  format_close(compiler, clause);
  if (clause->length == 3)
    format_hide_if_unit(clause + 2);
  return true;
}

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
  return expect(compiler, '(') && format_read_element(compiler, where) && expect(compiler, ')');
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
  if (element->kind != ELEMENT_ATTR || !element->schema || element->schema->kind != SCHEMA_ENUM ||
      element->style == STYLE_FULL)
    return FORMAT_ERROR_HERE(compiler, "has an 'enum' around what is no enum");
  element->style = STYLE_ENUM_CASE;
  return true;
}

static bool read_function_type(format_compiler *compiler, place where) {
  (void)where;
  format_element *element = format_add(compiler, ELEMENT_FUNCTION_TYPE);
  if (!expect(compiler, '(') || !format_read_element(compiler, IN_TYPE) || !expect(compiler, ',') ||
      !format_read_element(compiler, IN_TYPE) || !expect(compiler, ')'))
    return false;
  element[1].style = element[2].style = STYLE_FULL;
  format_close(compiler, element);
  return true;
}

static bool read_affine(format_compiler *compiler, element_kind kind) {
  format_element *element = format_add(compiler, kind);
  const format_element *map = element + 1, *inputs = element + 2;
  if (!expect(compiler, '(') || !format_read_element(compiler, IN_CUSTOM) || !expect(compiler, ',') ||
      !format_read_element(compiler, IN_CUSTOM))
    return false;
  format_close(compiler, element);
  if (map->kind != ELEMENT_ATTR || inputs->kind != ELEMENT_OPERANDS || !inputs->field ||
      inputs->field->arity != ARITY_MANY || inputs->field->entries != NO_FIELD || map->is_reference ||
      inputs->is_reference)
    return FORMAT_ERROR_HERE(compiler, "needs an attribute and then a 'name*' operand field in an affine directive");
  return expect(compiler, ')');
}

static bool read_affine_exprs(format_compiler *compiler, place where) {
  (void)where;
  return read_affine(compiler, ELEMENT_AFFINE_EXPRS);
}

static bool read_affine_apply(format_compiler *compiler, place where) {
  (void)where;
  return read_affine(compiler, ELEMENT_AFFINE_APPLY);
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
  return format_add_in_place(compiler, NULL, FIELD_OPERAND, where);
}

static bool read_results(format_compiler *compiler, place where) {
  return format_add_in_place(compiler, NULL, FIELD_RESULT, where);
}

static bool read_regions(format_compiler *compiler, place where) {
  return format_add_in_place(compiler, NULL, FIELD_REGION, where);
}

static bool read_successors(format_compiler *compiler, place where) {
  return format_add_in_place(compiler, NULL, FIELD_SUCCESSOR, where);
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
  if (!(is_quoted ? read_quoted(compiler, &text) : format_read_element(compiler, IN_CUSTOM)))
    return false;
  if (is_quoted)
    format_add(compiler, ELEMENT_SPACE);
  mica_list_push(names, is_quoted ? mica_arena_copy(mica_context_arena(compiler->context), text).data
                                  : argument_name(argument));
  return true;
}

static bool check_hooks(const format_compiler *compiler, const mica_directive_def *directive) {
  if (!compiler->kind)
    return (directive->parse_parameters && directive->print_parameters) ||
           FORMAT_ERROR(compiler,
                        "uses 'custom<{}>', which needs .parse_parameters and .print_parameters for a type "
                        "or an attribute",
                        directive->name);
  if (!directive->parse && directive->parse_parameters)
    return FORMAT_ERROR(compiler, "uses 'custom<{}>', which needs .parse and .print for an op", directive->name);
  if (!directive->parse)
    mica_diagnostic_emit(MICA_DIAGNOSTIC(compiler->context, MICA_WARNING, format_loc(compiler, true),
                                         "the directive '{}' has no 'parse' hook, so the format of '{}' cannot be read",
                                         directive->name, compiler->name));
  return true;
}

static bool read_custom(format_compiler *compiler, place where) {
  (void)where;
  if (!expect(compiler, '<'))
    return false;
  peek(compiler);
  const mica_str name = read_word(compiler, false);
  format_element *element = format_add(compiler, ELEMENT_CUSTOM);
  element->directive = dialect_find_directive(compiler->dialect, compiler->name, name);
  if (!element->directive)
    return FORMAT_ERROR(compiler, "uses 'custom<{}>', which is not among its dialect's directives", name);
  if (!check_hooks(compiler, element->directive) || !expect(compiler, '>') || !expect(compiler, '('))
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
    if (!format_add_in_place(compiler, &compiler->fields[FIELD_ATTR].items[i], FIELD_ATTR, where))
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
    if (!format_read_element(compiler, IN_STRUCT))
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
    {"affine-apply", read_affine_apply, FOR_OPS, IN_SEQUENCE},
    {"affine-exprs", read_affine_exprs, FOR_OPS, IN_SEQUENCE},
    {"attr-dict", read_attr_dict, FOR_OPS, IN_ARGUMENT},
    {"attr-dict-with-keyword", read_keyword_attr_dict, FOR_OPS, IN_ARGUMENT},
    {"custom", read_custom, FOR_OPS | FOR_ATTRS, IN_SEQUENCE},
    {"enum", read_enum, FOR_OPS | FOR_ATTRS, IN_SEQUENCE | IN_STRUCT},
    {"functional-type", read_function_type, FOR_OPS, IN_SEQUENCE},
    {"oilist", read_oilist, FOR_OPS, IN_SEQUENCE},
    {"operands", read_operands, FOR_OPS, IN_ARGUMENT | IN_TYPE},
    {"params", read_params, FOR_ATTRS, IN_SEQUENCE | IN_STRUCT},
    {"prop-dict", read_prop_dict, FOR_OPS, IN_ARGUMENT},
    {"qualified", read_qualified, FOR_OPS | FOR_ATTRS, IN_ARGUMENT | IN_STRUCT},
    {"ref", read_reference, FOR_OPS | FOR_ATTRS, IN_CUSTOM},
    {"regions", read_regions, FOR_OPS, IN_ARGUMENT},
    {"results", read_results, FOR_OPS, IN_ARGUMENT | IN_TYPE},
    {"struct", read_struct, FOR_ATTRS, IN_SEQUENCE},
    {"successors", read_successors, FOR_OPS, IN_ARGUMENT},
    {"type", read_type, FOR_OPS, IN_ARGUMENT},
};

bool format_read_directive(format_compiler *compiler, place where) {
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
  const char *nearest = mica_nearest_name(name, names, MICA_COUNT(names));
  return nearest ? format_refuse_name(compiler, "directive", name, nearest)
                 : FORMAT_ERROR(compiler, "has the unknown directive '{}'; a keyword is `{}`, and a field ${}", name,
                                name, name);
}
