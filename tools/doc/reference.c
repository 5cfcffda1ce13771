// Renders a dialect's tables as Markdown. Summaries and descriptions are Markdown already. Every other string is shown
// as code, in the language that the table has it in, so the reference also teaches how to write tables.
#include "reference.h"

#include "driver/text.h"

#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

#include <string.h>

static size_t longest_run_of_backticks(const char *text) {
  size_t longest = 0;
  while ((text = strchr(text, '`'))) {
    const size_t run = strspn(text, "`");
    longest = run > longest ? run : longest;
    text += run;
  }
  return longest;
}

static void write_backticks(size_t count, FILE *file) {
  for (size_t i = 0; i < count; i++)
    fputc('`', file);
}

static void write_code(const char *text, FILE *file) {
  const size_t inner = longest_run_of_backticks(text);
  write_backticks(inner + 1, file);
  fputs(inner ? " " : "", file);
  while (*text) {
    const bool ends_line = text[strspn(text, " \t\r")] == '\n';
    fputc(ends_line ? ' ' : *text, file);
    text += ends_line ? strspn(text, " \t\r\n") : 1;
  }
  fputs(inner ? " " : "", file);
  write_backticks(inner + 1, file);
}

static void write_paragraph(const char *text, FILE *file) {
  if (text && *text)
    fprintf(file, "\n%s\n", text);
}

// An entry is a heading, its paragraphs, and a list of facts.
typedef struct entry {
  FILE *file;
  bool has_facts;
} entry;

static entry begin_entry(const char *sigil, const char *name, const char *summary, const char *description,
                         FILE *file) {
  fprintf(file, "\n### `%s%s`\n", sigil, name);
  write_paragraph(summary, file);
  write_paragraph(description, file);
  return (entry){file, false};
}

static void begin_fact(entry *current, const char *label) {
  fprintf(current->file, "%s- %s", current->has_facts ? "" : "\n", label);
  current->has_facts = true;
}

static void write_fact(entry *current, const char *label, const char *code) {
  if (!code || !*code)
    return;
  begin_fact(current, label);
  fputs(": ", current->file);
  write_code(code, current->file);
  fputc('\n', current->file);
}

static void write_remark(entry *current, bool holds, const char *remark) {
  if (!holds)
    return;
  begin_fact(current, remark);
  fputc('\n', current->file);
}

static void write_interfaces(entry *current, const void *const *tables) {
  typedef struct header {
    MICA_INTERFACE_HEADER;
  } header;
  for (; tables && *tables; tables++)
    write_fact(current, "Implements", ((const header *)*tables)->interface);
}

// Each kind of table

typedef union table {
  struct {
    size_t size;
    const char *name, *summary;
  } named; // How the tables of ops, types, attributes and enums all open.
  mica_op_def op;
  mica_attr_def attr;
  mica_enum_def enumeration;
  mica_trait_def trait;
  mica_predicate_def predicate;
  mica_pattern_def pattern;
  mica_pass_def pass;
} table;

static void write_op(const table *def, FILE *file) {
  const mica_op_def *op = &def->op;
  entry current = begin_entry("", op->name, op->summary, op->description, file);
  write_fact(&current, "Syntax", op->format);
  write_remark(&current, op->parse, "Has a syntax of its own");
  write_fact(&current, "Operands", op->operands);
  write_fact(&current, "Results", op->results);
  write_fact(&current, "Where", op->where);
  write_fact(&current, "Relations", op->relations);
  write_fact(&current, "Attributes", op->attributes);
  write_fact(&current, "Regions", op->regions);
  write_fact(&current, "Successors", op->successors);
  write_fact(&current, "Traits", op->traits);
  write_interfaces(&current, op->interfaces);
  write_remark(&current, op->fold || op->compute, "Folds");
}

static void write_parametric(const char *sigil, const mica_attr_def *attr, FILE *file) {
  entry current = begin_entry(sigil, attr->name, attr->summary, attr->description, file);
  write_fact(&current, "Syntax", attr->format);
  write_remark(&current, attr->parse, "Has a syntax of its own");
  write_fact(&current, "Parameters", attr->parameters);
  write_fact(&current, "Shape", attr->shape);
  write_fact(&current, "Element", attr->element);
  write_fact(&current, "Lattice node", attr->node);
  write_interfaces(&current, attr->interfaces);
}

static void write_type(const table *def, FILE *file) {
  write_parametric("!", &def->attr, file);
}

static void write_attr(const table *def, FILE *file) {
  write_parametric("#", &def->attr, file);
}

static void write_enum(const table *def, FILE *file) {
  entry current = begin_entry("", def->enumeration.name, def->enumeration.summary, NULL, file);
  write_fact(&current, "Syntax", def->enumeration.format);
  write_fact(&current, def->enumeration.separator ? "Flags" : "Cases", def->enumeration.cases);
}

static void write_trait(const table *def, FILE *file) {
  begin_entry("", def->trait.name, def->trait.summary, NULL, file);
}

static void write_predicate(const table *def, FILE *file) {
  begin_entry("@", def->predicate.name, NULL, NULL, file);
  if (def->predicate.summary)
    fprintf(file, "\nAdmits %s.\n", def->predicate.summary);
}

static void write_pattern(const table *def, FILE *file) {
  const mica_pattern_def *pattern = &def->pattern;
  fputs("- ", file);
  write_code(pattern->rule ? pattern->rule : pattern->name ? pattern->name : "?", file);
  if (pattern->root) {
    fputs(" on ", file);
    write_code(pattern->root, file);
  }
  fputs(pattern->guard ? ", with a guard\n" : "\n", file);
}

static void write_pass(const table *def, FILE *file) {
  entry current = begin_entry("--", def->pass.name, def->pass.summary, def->pass.description, file);
  write_fact(&current, "Runs on", def->pass.anchor);
  write_fact(&current, "Needs", def->pass.depends);
  write_fact(&current, "Options", def->pass.options);
  write_fact(&current, "Stands for", def->pass.pipeline);
}

// The page

typedef struct section {
  const char *heading;
  size_t field; // Where a dialect's table has the array.
  void (*write)(const table *def, FILE *file);
  const char *sigil; // Before an entry's name in IR. NULL if IR cannot name one.
} section;

static const section sections[] = {
    {"Ops", offsetof(mica_dialect_def, ops), write_op, ""},
    {"Types", offsetof(mica_dialect_def, types), write_type, "!"},
    {"Attributes", offsetof(mica_dialect_def, attrs), write_attr, "#"},
    {"Enums", offsetof(mica_dialect_def, enums), write_enum, "#"},
    {"Traits", offsetof(mica_dialect_def, traits), write_trait, NULL},
    {"Predicates", offsetof(mica_dialect_def, predicates), write_predicate, NULL},
    {"Canonical patterns\n", offsetof(mica_dialect_def, patterns), write_pattern, NULL},
    {"Passes", offsetof(mica_dialect_def, passes), write_pass, NULL},
};

// A walk through one section's tables in all the parts of a dialect.
typedef struct table_walk {
  const mica_dialect *dialect;
  const section *kind;
  size_t part, index;
} table_walk;

static bool next_table(table_walk *walk, table *def) {
  for (const mica_dialect_def *part; (part = mica_dialect_part(walk->dialect, walk->part)); walk->part++) {
    const char *array;
    memcpy(&array, (const char *)part + walk->kind->field, sizeof array);
    const void *found = mica_table_at(array, walk->index++);
    if (found)
      return mica_table_read(def, sizeof *def, found), true;
    walk->index = 0;
  }
  return false;
}

static void write_section(const mica_dialect *dialect, const section *kind, FILE *file) {
  table_walk walk = {dialect, kind, 0, 0};
  table def;
  for (size_t written = 0; next_table(&walk, &def); written++) {
    if (!written)
      fprintf(file, "\n## %s\n", kind->heading);
    kind->write(&def, file);
  }
}

void reference_write_dialect(const mica_dialect *dialect, FILE *file) {
  const mica_dialect_def *def = mica_dialect_part(dialect, 0);
  fprintf(file, "# The `%s` dialect\n", def->name);
  write_paragraph(def->summary, file);
  write_paragraph(def->description, file);
  write_fact(&(entry){file, false}, "Needs", def->depends);
  for (size_t i = 0; i < MICA_COUNT(sections); i++)
    write_section(dialect, &sections[i], file);
}

void reference_write_index(const mica_context *context, FILE *file) {
  fputs("# Dialects\n\n`mica doc DIALECT` writes each page from the dialect's tables.\n\n", file);
  for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect)) {
    const mica_dialect_def *def = mica_dialect_part(dialect, 0);
    fprintf(file, "- [`%s`](%s.md)%s%s\n", def->name, def->name, def->summary ? ": " : "",
            def->summary ? def->summary : "");
  }
}

// Single entries

void reference_visit_entries(const mica_context *context, char sigil, reference_visit_fn visit, void *user_data) {
  table def;
  for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect))
    for (const section *kind = sections; kind->sigil; kind++)
      for (table_walk walk = {dialect, kind, 0, 0}; *kind->sigil == sigil && next_table(&walk, &def);)
        visit(kind->sigil, def.named.name, def.named.summary, user_data);
}

void reference_write_entry(const mica_context *context, mica_str name, FILE *file) {
  table def;
  for (const section *kind = sections; kind->sigil; kind++) {
    mica_str bare = name;
    if (!text_take_prefix(&bare, kind->sigil))
      continue;
    for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect))
      for (table_walk walk = {dialect, kind, 0, 0}; next_table(&walk, &def);)
        if (mica_str_is(bare, def.named.name))
          kind->write(&def, file);
  }
}
