// Formats are in one language on both sides. What is left to do is index lists, and telling Mica where MLIR's choices
// follow from C++ classes.
#include "op.h"

#define INDEX_LIST "custom<DynamicIndexList>("

table_member *set_format(importer *job, table *made, const char *format) {
  for (const char *use = format; (use = strstr(use, "custom<"));) {
    use += strlen("custom<");
    const char *name =
        snippet_on_one_line(job->arena, mica_arena_printf(job->arena, "%.*s", (int)strcspn(use, ">"), use));
    if (!cpp_match(job->arena, name, "@", NULL) || strchr(name, ':'))
      continue;
    if (!table_find(job, "directive", name))
      table_start(job, "directive", name, NULL);
    strings_add(made->missing, mica_arena_printf(job->arena, "custom<%s>", name));
    made->lacks_syntax = true;
  }
  return table_set(made, "format", format);
}

// Index lists

// The brackets for the arguments after the first two, or NULL.
static const char *brackets_of(const string_list *arguments) {
  if (arguments->count == 2)
    return "[]";
  if (arguments->count != 4 || !is_same(arguments->items[2], "\"{}\""))
    return NULL;
  return strstr(arguments->items[3], "Paren") ? "()" : strstr(arguments->items[3], "Square") ? "[]" : NULL;
}

static op_field *field_in(const op_draft *op, const char *argument) {
  return *argument == '$' ? find_field(op, argument + 1) : NULL;
}

// The operands that the directive makes an index list of, or NULL if it does more.
static const op_field *make_index_list(const op_draft *op, const string_list *arguments) {
  op_field *values = brackets_of(arguments) ? field_in(op, arguments->items[0]) : NULL;
  const op_field *entries = values ? field_in(op, arguments->items[1]) : NULL;
  if (!entries || !is_same(values->mark, "*") || record_number(entries->source, "isOptional") ||
      op->made->lost >= LOSS_DETAILS)
    return NULL;
  values->mark = mica_arena_printf(op->job->arena, "[%s]", entries->name);
  return values;
}

// A directive has a space before it, and a bracket may have none.
static const char *rewrite_index_lists(const op_draft *op, const char *format) {
  mica_arena *arena = op->job->arena;
  mica_buffer *rewritten = mica_buffer_create(arena);
  for (const char *use, *end; (use = strstr(format, INDEX_LIST)) && (end = strchr(use, ')')); format = end) {
    const char *inside = use + strlen(INDEX_LIST);
    const string_list *arguments =
        cpp_split(arena, mica_arena_printf(arena, "%.*s", (int)(end++ - inside), inside), ",");
    const op_field *values = make_index_list(op, arguments);
    mica_buffer_append(rewritten, (mica_str){format, (size_t)((values ? use : end) - format)});
    if (!values)
      continue;
    const char *brackets = brackets_of(arguments), *anchor = *end == '^' ? "^" : "";
    const bool clings = cpp_match(arena, mica_buffer_text(rewritten).data, "% `` ", NULL);
    mica_buffer_printf(rewritten, "%s`%c` $%s%s `%c`", clings ? "" : "` ` ", brackets[0], values->name, anchor,
                       brackets[1]);
    end += strlen(anchor);
  }
  mica_buffer_append(rewritten, mica_str_from(format));
  return mica_buffer_text(rewritten).data;
}

// Mica leaves out the `!name` of a type that can only be that. MLIR does so if the field's C++ class is that type's.
static const char *qualify_type(const op_draft *op, const op_field *field, const char *format) {
  mica_arena *arena = op->job->arena;
  const record *def = find_class(op->job, cpp_simplify(arena, record_text(field->source, "cppType")));
  if (!is_value(field) || *field->mark == '*' || record_is_a(def, "TypeDef") ||
      !term_find(arena, field->type->bound, "!%"))
    return format;
  const char *plain = mica_arena_printf(arena, "type($%s)", field->name),
             *qualified = mica_arena_printf(arena, "qualified(%s)", plain);
  return strstr(format, qualified) || strstr(format, mica_arena_printf(arena, "ref(%s)", plain))
             ? format
             : snippet_replace(arena, format, plain, qualified);
}

const char *rewrite_format(const op_draft *op) {
  const char *format =
      rewrite_index_lists(op, snippet_on_one_line(op->job->arena, record_text(op->def, "assemblyFormat")));
  EACH_ITEM (field, op->fields)
    format = qualify_type(op, field, format);
  return format;
}

// Syntax in C++

// A function that needs more than a name and a type has words of its own for that.
static bool has_function_syntax(const op_draft *op) {
  size_t required = 0;
  EACH_ITEM (field, op->fields)
    required +=
        is_value(field) || !(record_number(field->source, "isOptional") || *record_text(field->source, "defaultValue"));
  return strings_contain(op->traits, function_trait(op)) && required == 2;
}

// Such a property is written by C++, unless it is one of ODS's plain ones.
static bool shows_odd_property(const op_draft *op, const char *format) {
  EACH_ITEM (field, op->fields)
    if (record_is_a(field->source, "Property") &&
        strstr(format, mica_arena_printf(op->job->arena, "$%s", field->name)) &&
        (field->constraint == term_any() || *record_text(field->source, "mnemonic") ||
         record_is_a(field->source, "OptionalProp")))
      return true;
  return false;
}

bool has_syntax(const op_draft *op, const char *format) {
  if (!*format)
    return record_number(op->def, "hasCustomAssemblyFormat") && has_function_syntax(op);
  return !op->made->lost && !strstr(format, "custom<") && !shows_odd_property(op, format);
}

static void do_without_syntax(const op_draft *op, const char *format) {
  if (*format)
    table_set(op->made, "format", format)->is_disabled = true;
  strings_add(op->made->missing, ".parse");
  op->made->lacks_syntax = true;
}

void set_op_syntax(const op_draft *op, const char *format) {
  table *made = op->made;
  if (!*format && !record_number(op->def, "hasCustomAssemblyFormat"))
    return;
  if (!*format && has_function_syntax(op)) {
    table_set(made, "syntax", "function");
    strings_add(made->missing, "a check of its guessed syntax");
  } else if (!*format || made->lost >= LOSS_FORMAT || shows_odd_property(op, format)) {
    do_without_syntax(op, format);
  } else {
    set_format(op->job, made, format);
    if (made->lost != LOSS_INFERENCE)
      return;
    made->awaited = op->inferring_hook ? op->inferring_hook : "relate";
    made->lacks_syntax = true;
    table_set(made, "awaits", made->awaited);
    strings_add(made->missing, mica_arena_printf(op->job->arena, ".%s", made->awaited));
  }
}
