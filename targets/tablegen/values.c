// The C++ values that parameters and properties hold, and the C++ that gives defaults.
#include "importer.h"

// Those that MLIR writes as it would the attribute, less its type.
static const struct value_type {
  const char *pattern, *constraint;
} value_types[] = {
    {"bool", "bool"},        {"int", "int<i32>"},       {"unsigned", "int<ui32>"}, {"size_t", "int<ui64>"},
    {"int#_t", "int<i%s>"},  {"uint#_t", "int<ui%s>"},  {"float", "float<f32>"},   {"double", "float<f64>"},
    {"StringRef", "string"}, {"std::string", "string"},
};

// An interface's name is all that tells what it is for.
static const term *interface_term(mica_arena *arena, const char *name) {
  if (cpp_match(arena, name, "@AttrInterface", NULL))
    return term_any();
  return cpp_match(arena, name, "@TypeInterface", NULL) ? term_word(arena, "type", NULL) : NULL;
}

const term *value_term(importer *job, const char *cpp_type) {
  mica_arena *arena = job->arena;
  const char *name = cpp_simplify(arena, cpp_type), *parts[CAPTURE_LIMIT] = {""};
  for (size_t i = 0; i < MICA_COUNT(value_types); i++)
    if (cpp_match(arena, name, value_types[i].pattern, parts))
      return term_read(arena, snippet_replace(arena, value_types[i].constraint, "%s", parts[0]));
  const term *found = class_term(job, name);
  if (!found)
    return interface_term(arena, name);
  const record *def = find_class(job, name);
  const bool is_type = def ? record_is_a(def, "TypeDef") : cpp_match(arena, name, "%Type", NULL);
  return is_type ? term_wrap(arena, "type", found) : found;
}

// Defaults. Each function gives one as a table has it, or NULL.

static const char *spell_cases(const importer *job, const record *enumeration, const char *code) {
  const record_list *cases = record_defs(&job->records, enumeration, "enumerants");
  const string_list *symbols = cpp_split(job->arena, code, "|");
  string_list *names = mica_vector_create(job->arena);
  EACH_ITEM (symbol, symbols)
    EACH_ITEM (known, cases) {
      const char *colon = strrchr(*symbol, ':');
      if (*code ? is_same(colon ? colon + 1 : *symbol, record_text(*known, "symbol")) : !record_number(*known, "value"))
        MICA_VECTOR_PUSH(names, enum_case_name(*known));
    }
  return names->count == symbols->count ? strings_join(job->arena, names, " | ") : NULL;
}

// A table has no octal numbers, and no sums.
static bool is_plain_number(const char *code) {
  for (const char *sign = code; *sign && (sign = strpbrk(sign + 1, "+-"));)
    if (sign[-1] != 'e')
      return false;
  const char *digits = code + (*code == '-');
  return *digits != '0' || strspn(digits, "0123456789") == 1;
}

static const char *spell_number(mica_arena *arena, const char *code) {
  const char *parts[CAPTURE_LIMIT];
  if (cpp_match(arena, code, "static_cast<@>(%)", parts))
    code = parts[1];
  const bool is_hex = strncmp(code, "0x", 2) == 0;
  const size_t size = strspn(code, is_hex ? "0123456789abcdefABCDEFx" : "0123456789+-.e");
  const bool is_literal = size && !code[size + strspn(code + size, "uUlLf")];
  return is_literal && is_plain_number(code) ? mica_arena_printf(arena, "%.*s", (int)size, code) : NULL;
}

static const char *spell_numbers(mica_arena *arena, const term *constraint, const char *code) {
  const string_list *items = cpp_split(arena, code, ",");
  string_list *numbers = mica_vector_create(arena);
  EACH_ITEM (item, items)
    if (spell_number(arena, *item))
      MICA_VECTOR_PUSH(numbers, spell_number(arena, *item));
  const term *array = term_find(arena, constraint, "dense_array"), *dense = term_find(arena, constraint, "dense");
  const char *list = numbers->count == items->count ? strings_join(arena, numbers, ", ") : NULL;
  if (list && array && array->inner)
    return mica_arena_printf(arena, "array<%s: %s>", array->inner->text, list);
  if (list && dense && dense->inner)
    return mica_arena_printf(arena, "dense<[%s]> : tensor<%zux%s>", list, numbers->count, dense->inner->text);
  return list && is_same(constraint->text, "array<i64>") ? mica_arena_printf(arena, "[%s]", list) : NULL;
}

// Escapes differ between the languages, and runs of spaces do not last in a table.
static bool is_plain_text(const char *text) {
  return !strpbrk(text, "\"\\\t\n") && !strstr(text, "  ");
}

// Empty code is C++'s zero, such as `unsigned()`.
static const char *spell_default(const importer *job, const term *constraint, const record *enumeration,
                                 const char *code) {
  mica_arena *arena = job->arena;
  const char *parts[CAPTURE_LIMIT];
  if (enumeration)
    return term_find(arena, constraint, "%.%") ? spell_cases(job, enumeration, code) : NULL;
  if (term_find(arena, constraint, "bool"))
    return !*code ? "false" : is_same(code, "true") || is_same(code, "false") ? code : NULL;
  if (term_find(arena, constraint, "int") || term_find(arena, constraint, "float"))
    return *code ? spell_number(arena, code) : "0";
  if (term_find(arena, constraint, "string"))
    return !*code ? "\"\"" : cpp_match(arena, code, "\"%\"", parts) && is_plain_text(parts[0]) ? code : NULL;
  if (!is_same(code, "{}"))
    return cpp_match(arena, code, "{%}", parts) ? spell_numbers(arena, constraint, parts[0]) : NULL;
  return term_find(arena, constraint, "%array") ? "[]" : term_find(arena, constraint, "dictionary") ? "{}" : NULL;
}

static bool means_absent(mica_arena *arena, const char *code) {
  return is_same(code, "nullptr") || is_same(code, "std::nullopt") ||
         cpp_match(arena, code, "std::optional<%>()", NULL) || cpp_match(arena, code, "%Attr()", NULL) ||
         is_same(code, "Attribute()");
}

// `unsigned()` is empty, and an attribute that is made from a value is that value.
static const char *bare_value(mica_arena *arena, const char *code) {
  const char *parts[CAPTURE_LIMIT];
  if (!cpp_match(arena, code, "@Attr::get(%)", parts))
    return cpp_match(arena, code, "@()", NULL) ? "" : code;
  const string_list *arguments = cpp_split(arena, parts[1], ",");
  return arguments->count == 2 && strchr(arguments->items[0], '$') == arguments->items[0] ? arguments->items[1] : code;
}

const char *spell_attribute(const importer *job, table *user, const char *field, const term *constraint,
                            const record *enumeration, const char *cpp_default, bool is_optional) {
  mica_arena *arena = job->arena;
  const char *code = cpp_simplify(arena, cpp_default);
  const bool has_default = *code && !means_absent(arena, code) && !term_find(arena, constraint, "unit");
  const char *value = has_default ? spell_default(job, constraint, enumeration, bare_value(arena, code)) : NULL;
  if (has_default && !value && *bare_value(arena, code) && !is_same(code, "{}"))
    strings_add(user->missing, mica_arena_printf(arena, "the default of $%s", field));
  return mica_arena_printf(arena, "%s%s: %s%s%s", field, is_optional || (*code && !value) ? "?" : "", constraint->text,
                           value ? " = " : "", value ? value : "");
}
