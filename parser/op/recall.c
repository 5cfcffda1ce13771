// What a hook can ask about the op so far: the types that were given, and the names that the text uses.
#include "context/missing.h"
#include "op/op.h"

#include <stdlib.h>

// A run of the draft's parts of one kind that have one tag.
typedef struct part_run {
  part_kind kind;
  uint32_t tag;
  mica_range range;
} part_run;

static size_t count_parts(const mica_parser *parser, part_kind kind, uint32_t first_tag, uint32_t last_tag) {
  size_t count = 0;
  for (size_t i = parser->draft->first_part; i < parser->parts.count; i++) {
    const op_part *part = &parser->parts.items[i];
    count += part->kind == kind && part->field >= first_tag && part->field <= last_tag;
  }
  return count;
}

// Syntax such as `type(operands)` gives its parts to no one field, so there the field's own are found by position.
static part_run find_run(const mica_parser *parser, part_kind kind, const field *holder) {
  const size_t untagged = count_parts(parser, kind, ALL_FIELDS, ALL_FIELDS);
  if (!untagged)
    return (part_run){kind, holder->index, {0, count_parts(parser, kind, holder->index, holder->index)}};
  if (kind != PART_OPERAND_TYPE || count_parts(parser, PART_OPERAND, ALL_FIELDS, ALL_FIELDS))
    return (part_run){kind, ALL_FIELDS, field_share(&parser->draft->kind->fields[holder->role], holder, untagged)};
  const size_t own = count_parts(parser, PART_OPERAND, holder->index, holder->index);
  return (part_run){kind, ALL_FIELDS, {count_parts(parser, PART_OPERAND, 0, holder->index) - own, own}};
}

// The parts themselves, in the scratch arena.
static const op_part **find_parts(const mica_parser *parser, part_kind kind, const field *holder, size_t *count) {
  const part_run run = holder ? find_run(parser, kind, holder) : (part_run){0};
  const op_part **found = MICA_NEW(parser->scratch, const op_part *, run.range.count);
  *count = 0;
  for (size_t i = 0, skipped = 0; *count < run.range.count && parser->draft->first_part + i < parser->parts.count;
       i++) {
    const op_part *part = &parser->parts.items[parser->draft->first_part + i];
    if (part->kind == run.kind && part->field == run.tag && skipped++ >= run.range.start)
      found[(*count)++] = part;
  }
  return found;
}

const mica_type **mica_parser_types(mica_parser *parser, const char *name, size_t *count) {
  if (!GIVEN(mica_parser_context(parser), name))
    return NULL;
  const field *holder = require_values(parser, name);
  const part_kind kind = holder && holder->role == FIELD_RESULT ? PART_RESULT_TYPE : PART_OPERAND_TYPE;
  size_t found;
  const op_part *const *parts = find_parts(parser, kind, holder, &found);
  const mica_type **types = MICA_NEW(parser->scratch, const mica_type *, found + 1);
  for (size_t i = 0; i < found; i++)
    types[i] = parts[i]->type;
  if (count)
    *count = found;
  return types;
}

// Names

static mica_str name_after(const char *sigil) {
  return str_between(sigil + 1, skip_name(sigil + 1));
}

mica_str mica_argument_name(const mica_argument *argument) {
  return argument ? name_after(argument->name.text) : (mica_str){0};
}

mica_str *mica_parser_operand_names(mica_parser *parser, const char *name, size_t *count) {
  if (!GIVEN(mica_parser_context(parser), name))
    return NULL;
  size_t found;
  const op_part *const *parts = find_parts(parser, PART_OPERAND, require_field(parser, FIELD_OPERAND, name), &found);
  mica_str *names = MICA_NEW(parser->scratch, mica_str, found + 1);
  for (size_t i = 0; i < found; i++)
    names[i] = name_after(parts[i]->operand.text);
  if (count)
    *count = found;
  return names;
}

mica_loc mica_parser_operand_loc(mica_parser *parser, const char *name, size_t index) {
  if (!GIVEN(mica_parser_context(parser), name))
    return MICA_LOC_UNKNOWN;
  size_t found;
  const op_part *const *parts = find_parts(parser, PART_OPERAND, require_field(parser, FIELD_OPERAND, name), &found);
  const mica_value *value = index < found ? parts[index]->operand.value : NULL;
  if (index < found && !value)
    require_turn(parser); // The leader may know it.
  return value ? mica_value_loc(value) : MICA_LOC_UNKNOWN;
}

// `%a:2000000000` is short to write, so these names are not handed out in an array.

size_t mica_parser_result_count(const mica_parser *parser) {
  return parser->draft && parser->results.count > parser->draft->first_result ? VECTOR_LAST(parser->results).end : 0;
}

static int compare_with_group(const void *key, const void *item) {
  const size_t index = *(const size_t *)key;
  const result_group *group = item;
  return index >= group->end ? 1 : index < group->end - group->count ? -1 : 0;
}

mica_str mica_parser_result_name(const mica_parser *parser, size_t index) {
  if (index >= mica_parser_result_count(parser))
    return (mica_str){0};
  const size_t first = parser->draft->first_result;
  const result_group *group =
      bsearch(&index, parser->results.items + first, parser->results.count - first, sizeof *group, compare_with_group);
  return name_after(group->text);
}
