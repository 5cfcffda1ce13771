// The tables of enums, types and attributes. One whose syntax cannot be followed is opaque, and keeps its text.
#include "importer.h"

#include <inttypes.h>

// Enums

// A case that MLIR never prints may have no spelling.
const char *enum_case_name(const record *enum_case) {
  return record_text(enum_case, *record_text(enum_case, "str") ? "str" : "symbol");
}

// A spelling that would be read as more than one name is quoted, for Mica to refuse.
static const char *spell_case(const importer *job, const record *enum_case) {
  const char *name = enum_case_name(enum_case);
  return strpbrk(name, ",=/ \t\r\n") ? mica_arena_printf(job->arena, "\"%s\"", name) : name;
}

static void set_cases(const importer *job, table *made, const record *enumeration, bool quotes_flags) {
  const bool has_flags = record_is_a(enumeration, "BitEnumBase");
  const record_list *cases = record_defs(&job->records, enumeration, "enumerants");
  string_list *items = mica_vector_create(job->arena);
  uint64_t next = 0;
  EACH_ITEM (item, cases) {
    const uint64_t value = (uint64_t)record_number(*item, "value");
    const char *name = spell_case(job, *item);
    MICA_VECTOR_PUSH(items,
                     value == next && !has_flags ? name : mica_arena_printf(job->arena, "%s = %" PRIu64, name, value));
    next = value + 1;
  }
  table_set_list(job, made, "cases", items);
  if (has_flags)
    table_set(made, "separator", mica_arena_printf(job->arena, "\"%s\"", record_text(enumeration, "separator")));
  if (has_flags && quotes_flags && record_number(enumeration, "printBitEnumQuoted"))
    table_set(made, "quotes_flags", "");
  // ODS makes up a summary that lists the cases, and an enum's table has no description.
  made->summary = cpp_match(job->arena, made->summary, "allowed % cases: %", NULL) ? "" : made->summary;
  made->description = "";
}

const term *integer_enum_term(importer *job, const record *enumeration) {
  if (loss_of(job, enumeration))
    return NULL;
  const char *name = with_dialect(job, record_text(enumeration, "className"));
  while (table_find(job, "enum", name) && table_find(job, "enum", name)->source != enumeration)
    name = mica_arena_printf(job->arena, "%s_", name);
  if (!table_find(job, "enum", name)) {
    table *made = table_start(job, "enum", name, enumeration);
    set_cases(job, made, enumeration, true);
    table_set(made, "integer_width", mica_arena_printf(job->arena, "%" PRId64, record_number(enumeration, "bitwidth")));
  }
  return term_word(job->arena, name, NULL);
}

// Parameters

typedef struct parameter {
  const char *name;
  const record *source; // NULL for a bare C++ type.
  const char *cpp_type; // Of an item, if it is a list.
  bool is_list;
} parameter;

typedef MICA_VECTOR(parameter) parameter_list;

static const parameter_list *parameters_of(const importer *job, const record *def) {
  const dag *arguments = record_dag(&job->records, def, "parameters");
  parameter_list *parameters = mica_vector_create(job->arena);
  EACH_ITEM (argument, arguments) {
    const char *type =
        cpp_simplify(job->arena, argument->value ? record_text(argument->value, "cppType") : argument->text);
    const char *parts[CAPTURE_LIMIT] = {type};
    const bool is_list =
        cpp_match(job->arena, type, "ArrayRef<%>", parts) || cpp_match(job->arena, type, "SmallVector<%>", parts);
    if (!is_list)
      cpp_match(job->arena, type, "std::optional<%>", parts);
    const bool is_own_type = record_is_a(argument->value, "AttributeSelfTypeParameter");
    MICA_VECTOR_PUSH(parameters, {is_own_type ? "type" : argument->name, argument->value, parts[0], is_list});
  }
  return parameters;
}

static bool is_type_parameter(importer *job, const parameter *given) {
  const term *constraint = given->is_list ? NULL : value_term(job, given->cpp_type);
  return constraint && term_find(job->arena, constraint, "type") && !*record_text(given->source, "defaultValue");
}

static bool has_shape_and_element(importer *job, const parameter_list *parameters) {
  return parameters->count == 2 && parameters->items->is_list && is_same(parameters->items->cpp_type, "int64_t") &&
         is_same(parameters->items->name, "shape") && is_type_parameter(job, &parameters->items[1]);
}

// Whether an op of the dialect makes one of its types from this one, or this one from another.
static bool is_transformed(const importer *job, const record *def) {
  const record_list *ops = records_of_class(&job->records, "Op");
  EACH_ITEM (op, ops) {
    const record_list *traits = flatten_traits(job, *op);
    EACH_ITEM (trait, traits)
      if (is_own(job, *op) && strstr(record_text(*trait, "transformer"), record_text(def, "cppClassName")))
        return true;
  }
  return false;
}

// NULL for a parser in C++. Text is always right and a guess may not be, so the usual syntax is guessed only where ops
// need the parameters: for a type that they transform, and for a shaped one.
static const char *format_of(importer *job, const record *def, const parameter_list *parameters) {
  if (record_has_text(def, "assemblyFormat"))
    return snippet_on_one_line(job->arena, record_text(def, "assemblyFormat"));
  if (!record_number(def, "hasCustomAssemblyFormat"))
    return "";
  if (!record_is_a(def, "TypeDef"))
    return NULL;
  if (parameters->count == 1 && is_type_parameter(job, parameters->items) && is_transformed(job, def))
    return mica_arena_printf(job->arena, "`<` qualified($%s) `>`", parameters->items->name);
  return has_shape_and_element(job, parameters)
             ? mica_arena_printf(job->arena, "`<` $shape qualified($%s) `>`", parameters->items[1].name)
             : NULL;
}

static bool is_readable(importer *job, const parameter *given) {
  const bool has_own_parser = *record_text(given->source, "parser") && !record_is_a(given->source, "EnumParameter");
  return !has_own_parser && value_term(job, given->cpp_type);
}

static bool has_usable_format(importer *job, const record *def) {
  const parameter_list *parameters = parameters_of(job, def);
  EACH_ITEM (given, parameters)
    if (!is_readable(job, given))
      return false;
  return loss_of(job, def) == LOSS_NONE && format_of(job, def, parameters);
}

bool has_readable_parameters(importer *job, const record *def) {
  return has_usable_format(job, def) && !strstr(record_text(def, "assemblyFormat"), "custom<");
}

static const record *enum_of(const importer *job, const parameter *given) {
  const record *def = find_class(job, given->cpp_type);
  return record_is_a(def, "EnumInfo") ? def : record_def(&job->records, def, "enum");
}

static const char *spell_parameter(importer *job, table *made, const parameter *given) {
  const term *constraint = value_term(job, given->cpp_type);
  constraint = constraint && made->lost < LOSS_DETAILS ? constraint : term_any();
  if (record_is_a(given->source, "TypeConstraint"))
    constraint = term_wrap(job->arena, "type", import_constraint(job, made, given->name, given->source));
  if (given->is_list)
    return mica_arena_printf(job->arena, "%s*: %s", given->name, constraint->text);
  if (record_is_a(given->source, "AttributeSelfTypeParameter") && is_same(given->cpp_type, "Type"))
    return "type: type = none";
  const char *cpp_default = record_text(given->source, "defaultValue");
  return spell_attribute(job, made, given->name, constraint, enum_of(job, given), cpp_default, false);
}

static void set_parameters(importer *job, table *made, const parameter_list *parameters) {
  const bool is_shaped =
      record_number(made->source, "hasCustomAssemblyFormat") && has_shape_and_element(job, parameters);
  string_list *items = mica_vector_create(job->arena);
  EACH_ITEM (given, parameters)
    MICA_VECTOR_PUSH(items, is_shaped && given->is_list ? "shape: dimensions" : spell_parameter(job, made, given));
  table_set_list(job, made, "parameters", items);
  const record_list *traits = record_defs(&job->records, made->source, "traits");
  EACH_ITEM (trait, traits)
    if (is_shaped && !made->lost && is_same(record_text(*trait, "cppInterfaceName"), "ShapedType")) {
      table_set(made, "shape", "shape");
      table_set(made, "element", parameters->items[1].name);
    }
}

// Tables

static void set_syntax(importer *job, table *made, const parameter_list *parameters) {
  const char *format = format_of(job, made->source, parameters);
  if (!has_usable_format(job, made->source)) {
    if (format && *format)
      table_set(made, "format", format)->is_disabled = true;
    table_set(made, "syntax", "opaque");
    strings_add(made->missing, ".parse");
    made->lacks_syntax = true;
  } else if (!is_same(format, parameters->count ? "`<` params `>`" : "")) {
    set_format(job, made, format);
    if (record_number(made->source, "hasCustomAssemblyFormat"))
      strings_add(made->missing, "a check of its guessed syntax");
  }
}

static void import_enum_attr(importer *job, const record *def) {
  const record *enumeration = record_def(&job->records, def, "enum");
  table *made = table_start(job, "enum", ir_name(job, def), def);
  set_cases(job, made, enumeration, !record_is_a(enumeration, "EnumAttrInfo"));
  set_format(job, made, snippet_on_one_line(job->arena, record_text(def, "assemblyFormat")));
}

static bool is_typed(const importer *job, const record *def) {
  bool has_type = false;
  const record_list *traits = record_defs(&job->records, def, "traits");
  const parameter_list *parameters = parameters_of(job, def);
  EACH_ITEM (trait, traits)
    has_type |= is_same(record_text(*trait, "cppInterfaceName"), "TypedAttr");
  EACH_ITEM (given, parameters)
    has_type |= record_is_a(given->source, "AttributeSelfTypeParameter");
  return has_type;
}

void leave_out_if_typed_text(importer *job, const record *def) {
  static const setback left_out = {LOSS_ALL, "Its text may end in a type, so it is kept as an unknown attribute is."};
  if (is_typed(job, def) && !has_readable_parameters(job, def))
    mica_map_set(job->setbacks, def, &left_out);
}

void import_attr_def(importer *job, const record *def) {
  const char *format = record_text(def, "assemblyFormat");
  if (record_is_a(def, "EnumAttr") && !loss_of(job, def) && *format && !strstr(format, "custom<")) {
    import_enum_attr(job, def);
    return;
  }
  table *made = table_start(job, record_is_a(def, "TypeDef") ? "type" : "attr", ir_name(job, def), def);
  const parameter_list *parameters = parameters_of(job, def);
  set_parameters(job, made, parameters);
  set_syntax(job, made, parameters);
  if (record_number(def, "genVerifyDecl"))
    strings_add(made->missing, ".verify");
}
