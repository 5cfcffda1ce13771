// A reflection as a table for a person: a heading for each entry point, a row for each variable and, indented
// below it, one for each member. The rows are produced twice, first to measure the columns and then to write
// them.
#include "model.h"

#include <inttypes.h>

// A longer cell pushes the rest of its own row along, not the whole column.
enum { COLUMN_COUNT = 4, MAX_COLUMN_WIDTH = 40, MAX_TARGET_NAME = 256, GAP = 2 };

typedef struct table {
  mica_write_fn write;
  void *user_data;
  bool failed, measuring;
  size_t widths[COLUMN_COUNT];
  size_t column, filled; // The cell in hand, and the characters in it.
} table;

static void put_raw(table *out, mica_str text) {
  if (!out->measuring && !out->failed && text.size)
    out->failed = !out->write(text, out->user_data);
}

// The bytes of the control character that `text` starts with, or 0. The text is valid UTF-8.
static size_t control_size(const char *text) {
  const unsigned char first = (unsigned char)text[0];
  return first < ' ' || first == 0x7f ? 1 : first == 0xc2 && (unsigned char)text[1] < 0xa0 ? 2 : 0;
}

// Names come from the binary, so control characters are shown as `?` and never reach the terminal.
static void put(table *out, const char *text) {
  while (*text) {
    size_t size = 0;
    for (; !control_size(text + size); size++)
      out->filled += (text[size] & 0xc0) != 0x80;
    put_raw(out, (mica_str){text, size});
    text += size;
    if (*text) {
      put(out, "?");
      text += control_size(text);
    }
  }
}

static void put_spaces(table *out, size_t count) {
  while (count--)
    put(out, " ");
}

static void end_cell(table *out, const char *text) {
  put(out, text);
  size_t *width = &out->widths[out->column++];
  if (out->filled > *width && out->filled <= MAX_COLUMN_WIDTH)
    *width = out->filled;
  put_spaces(out, (out->filled < *width ? *width - out->filled : 0) + GAP);
  out->filled = 0;
}

static void end_line(table *out) {
  put_raw(out, MICA_STR("\n"));
  out->column = out->filled = 0;
}

static const mica_reflect_type *without_arrays(const mica_reflect_type *type) {
  return type->kind == MICA_REFLECT_ARRAY ? without_arrays(type->element) : type;
}

static void put_length(table *out, uint64_t length) {
  put(out, length ? reflect_spell("[%" PRIu64 "]", length).text : "[]");
}

static void put_type(table *out, const mica_reflect_type *type) {
  const mica_reflect_type *inner = without_arrays(type);
  const mica_reflect_type *named = inner->kind == MICA_REFLECT_POINTER ? inner->element : inner;
  // The limits count a type's name wherever the type appears, but not wherever it is pointed to.
  const bool by_name = named->name.size && (named == inner || named->name.size <= MAX_TARGET_NAME);
  put(out, by_name ? named->name.data : reflect_spell_type(named).text);
  put(out, named == inner ? "" : "*");
  for (; type != inner; type = type->element)
    put_length(out, type->properties[MICA_REFLECT_LENGTH]);
}

static void put_figure(table *out, const char *prefix, uint64_t figure, const char *unit) {
  if (figure != NONE)
    put(out, reflect_spell("%s%" PRIu64 "%s", prefix, figure, unit).text);
}

static void put_name_cell(table *out, mica_str name, size_t depth) {
  put_spaces(out, 2 * depth);
  end_cell(out, name.size ? name.data : "-");
}

static void put_members(table *out, const mica_reflect_type *type, uint64_t base, size_t depth) {
  type = without_arrays(type);
  for (size_t i = 0; i < type->member_count; i++) {
    const reflect_member *member = &type->members[i];
    const uint64_t offset = base == NONE || member->offset == NONE ? NONE : base + member->offset;
    end_cell(out, "");
    put_figure(out, member->location == NONE ? "  offset " : "  location ",
               member->location == NONE ? offset : member->location, "");
    end_cell(out, "");
    put_name_cell(out, member->name, depth);
    put_type(out, member->type);
    put_figure(out, ", stride ", member->type->properties[MICA_REFLECT_STRIDE], "");
    put(out, without_arrays(member->type)->properties[MICA_REFLECT_ROW_MAJOR] == 1 ? ", row major" : "");
    end_line(out);
    put_members(out, member->type, offset, depth + 1);
  }
}

static void put_variable(table *out, const mica_reflect_variable *variable) {
  static const char *const kinds[] = {"Input", "Output", NULL, "PushConstant", "SpecConstant"};
  const reflect_facts *facts = &variable->facts;
  put(out, "  ");
  end_cell(out, kinds[facts->kind] ? kinds[facts->kind] : reflect_spell_descriptor(facts).text);
  put_figure(out, "location ", facts->location, "");
  put_figure(out, " component ", facts->component ? facts->component : NONE, "");
  put_figure(out, " index ", facts->blend_index ? facts->blend_index : NONE, "");
  put_figure(out, "set ", facts->set, "");
  put_figure(out, " binding ", facts->binding, "");
  put_figure(out, "id ", facts->spec_id, "");
  end_cell(out, "");
  put_name_cell(out, variable->name, 0);
  put_type(out, variable->type);
  if (facts->count != NONE && facts->count != 1)
    put_length(out, facts->count);
  if (facts->kind == MICA_VARIABLE_SPEC_CONSTANT)
    put(out, reflect_spell(" = %s", reflect_spell_scalar(variable->type, facts->spec_value).text).text);
  if (variable->type->kind == MICA_REFLECT_STRUCT && variable->type->properties[MICA_REFLECT_SIZE])
    put_figure(out, ", ", variable->type->properties[MICA_REFLECT_SIZE], " bytes");
  end_line(out);
  put_members(out, variable->type, 0, 1);
}

static void put_variables(table *out, const mica_reflect_entry *entry) {
  for (uint64_t kind = 0; kind <= MICA_VARIABLE_SPEC_CONSTANT; kind++)
    for (size_t i = 0; i < entry->variable_count; i++)
      if (entry->variables[i]->facts.kind == kind)
        put_variable(out, entry->variables[i]);
}

static void put_heading(table *out, const mica_reflect_entry *entry) {
  put(out, entry->name.data);
  put(out, reflect_spell(": %s", reflect_spell_model(entry->model).text).text);
  for (const mica_reflect_mode *mode = entry->modes; mode < entry->modes + entry->mode_count; mode++) {
    put(out, reflect_spell(", %s", reflect_spell_mode(mode->kind).text).text);
    for (size_t i = 0; i < mode->operand_count; i++) {
      put_figure(out, " ", mode->operands[i].value, "");
      put_figure(out, " (id ", mode->operands[i].spec_id, ")");
    }
  }
  end_line(out);
}

bool mica_reflection_write_table(const mica_reflection *reflection, mica_write_fn write, void *user_data) {
  if (!write)
    return false;
  for (size_t i = 0; i < reflection->entry_count; i++) {
    table out = {.write = write, .user_data = user_data, .measuring = true};
    put_variables(&out, &reflection->entries[i]);
    out.measuring = false;
    if (i > 0)
      end_line(&out);
    put_heading(&out, &reflection->entries[i]);
    put_variables(&out, &reflection->entries[i]);
    if (out.failed)
      return false;
  }
  return true;
}
